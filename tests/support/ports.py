"""Ports for servers that cannot be told to pick their own, and for addresses where nothing listens."""

import atexit
import socket
import time
from contextlib import ExitStack, suppress

_PORTS = iter(range(20_000, 32_768))  # below those that the system gives to connections and to port 0


def free_port():
    """A TCP port that no other caller gets, in any process, for as long as this process lives."""
    for port in _PORTS:
        with suppress(OSError), ExitStack() as attempt:
            lock = attempt.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            lock.bind(("127.0.0.1", port))  # only one process can hold the UDP port of the same number
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
            atexit.register(attempt.pop_all().close)
            return port
    raise RuntimeError("No port is free.")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for_server(process, port):
    """Fails as soon as the process ends without having listened."""
    while not is_listening(port):
        if process.poll() is not None:
            raise RuntimeError(f"{process.args[0]} ended with code {process.returncode} before it listened on {port}.")
        time.sleep(0.01)
