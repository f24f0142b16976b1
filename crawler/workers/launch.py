"""Starting a module's `main(ticket)` in a process group of its own, so that Ctrl-C reaches the parent alone."""

import os
import signal
import stat
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from crawler import runtime

# The parent's import path, and not the working folder, says where the package is.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from {} import main; main(sys.stdin.buffer.read())"


class Fork:
    """A copy of this process. It saves the quarter of a second, and the memory, that a new one spends on imports."""

    def __init__(self, module: str, ticket: bytes) -> None:
        self.returncode: int | None = None
        self._pid = os.fork() or _become(module, ticket)

    def poll(self, options: int | None = None) -> int | None:
        if self.returncode is None:
            pid, status = os.waitpid(self._pid, os.WNOHANG if options is None else options)
            self.returncode = os.waitstatus_to_exitcode(status) if pid else None
        return self.returncode

    def kill(self) -> None:
        if self.poll() is None:
            os.kill(self._pid, signal.SIGKILL)

    def wait(self) -> None:
        self.poll(options=0)


Process = Fork | subprocess.Popen[bytes]


def launch(module: str, ticket: bytes, *, may_fork: bool) -> Process:
    """Either way, the caller's script is not run again, and no other user can read the ticket."""
    if may_fork and sys.platform == "linux" and runtime.process_is_ours and threading.active_count() == 1:
        return Fork(module, ticket)
    process = subprocess.Popen(
        [sys.executable, "-c", _PROGRAM.format(module), *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin
    with suppress(BrokenPipeError), process.stdin:  # its early end is noticed by whoever waits for it
        process.stdin.write(ticket)
    return process


def _become(module: str, ticket: bytes) -> NoReturn:
    try:
        os.setsid()
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        _let_go_of_files()
        import_module(module).main(ticket)
    finally:
        os._exit(1)


def _let_go_of_files() -> None:
    """The parent's lock and connections must end when it ends them. Its numbers stay taken, by harmless files."""
    null = os.open(os.devnull, os.O_RDWR)
    for number in [int(path.name) for path in Path("/proc/self/fd").iterdir()]:
        with suppress(OSError):
            if number <= 2 or not stat.S_ISFIFO(os.fstat(number).st_mode):  # libuv keeps a pipe across a fork
                os.dup2(null, number)
