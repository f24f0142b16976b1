"""Runs Debian's software as it is installed, yet apart from the machine: own network, own folders and own clock."""

import ctypes
import os
import shlex
import socket
import subprocess
import sysconfig
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

DAY = 86_400
_CLONE_NEWNET = 0x40000000
_FAKETIME = {
    "LD_PRELOAD": f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/faketime/libfaketime.so.1",
    "FAKETIME_CACHE_DURATION": str(DAY),  # or it would read its variables again, which nginx clears
    "FAKETIME_DONT_FAKE_MONOTONIC": "1",  # with the next, keeps timed waits from spinning
    "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    "NO_FAKE_STAT": "1",  # files keep their dates
    "FAKE_UTIME": "0",
}


@contextmanager
def loopback_only() -> Iterator[None]:
    """Moves this thread, and what it starts, into a network of its own. There every port is free."""
    libc = ctypes.CDLL(None, use_errno=True)
    with Path("/proc/thread-self/ns/net").open() as outside:
        if libc.unshare(_CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), "Only root can make the network namespace that real software runs in")
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield
        finally:
            libc.setns(outside.fileno(), _CLONE_NEWNET)


@dataclass
class Sandbox:
    """Shell commands start in /srv, which is `folder`, and see its copy of each of the `private` folders."""

    folder: Path
    private: Sequence[str]
    environment: Mapping[str, str]
    days_ahead: float = 0

    def path(self, inside: str) -> Path:
        return self.folder / inside.removeprefix("/srv").lstrip("/")

    def now(self) -> int:
        return int(time.time() + self.days_ahead * DAY)

    def write(self, inside: str, text: str) -> None:
        path = self.path(inside)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        os.utime(path, (self.now(), self.now()))

    def replace(self, inside: str, old: str, new: str) -> None:
        text = self.path(inside).read_text()
        if old not in text:
            raise LookupError(f"{inside} does not have {old!r}")
        self.write(inside, text.replace(old, new, 1))

    def run(self, command: str, given: str = "") -> str:
        done = subprocess.run(self._confined(command), input=given, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"`{command}` failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
        return done.stdout

    @contextmanager
    def serving(self, command: str, port: int) -> Iterator[None]:
        log = self.path("servers.log")
        with log.open("a") as output:
            # Apache signals its whole process group when it stops, so it must not share ours.
            server = subprocess.Popen(self._confined(command), stdout=output, stderr=output, start_new_session=True)
        try:
            while not _is_listening(port):
                if server.poll() is not None:
                    raise RuntimeError(f"`{command}` ended:\n{log.read_text()[-3000:]}")
                time.sleep(0.05)
            yield
        finally:
            server.terminate()
            server.wait()

    def _confined(self, command: str) -> list[str]:
        variables = dict(self.environment)
        if self.days_ahead:
            variables |= {**_FAKETIME, "FAKETIME": f"{self.days_ahead * DAY:+.0f}"}
        script = [
            *(shlex.join(["mount", "--bind", str(self.path(inside)), inside]) for inside in (*self.private, "/srv")),
            "mount -t tmpfs tmpfs /dev/shm",  # where libfaketime leaves files behind
            "cd /srv",
            *(f"export {name}={shlex.quote(value)}" for name, value in variables.items()),
            f"exec {command}",
        ]
        return ["setpriv", "--pdeathsig", "TERM", "unshare", "--mount", "sh", "-ec", "\n".join(script)]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
