"""Starting a worker process, in a process group of its own so that Ctrl-C reaches the parent alone.

A new interpreter spends a quarter of a second on imports, and a fork is safe only while there is no thread and no event
loop. So a command forks spare workers before it starts its loop, and a new interpreter serves when none is left.
"""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Main = Callable[[socket.socket], None]

# The parent's import path, and not the working folder, says where the package is. The caller's script is not run again.
_PROGRAM = "import socket, sys; sys.path[:] = sys.argv[1:]; from {} import {} as main; main(socket.socket(fileno={}))"


@dataclass
class Fork:
    """A forked process, with the two methods of `Popen` that end one."""

    pid: int

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)  # until it is waited for, the number is still its own

    def wait(self) -> None:
        os.waitpid(self.pid, 0)


_spares: list[tuple[Fork, socket.socket]] = []


def fork_spares(main: Main, count: int) -> None:
    """Only for a process that is all ours, before its event loop. A spare sleeps, and ends when its parent does."""
    for _ in range(count if sys.platform == "linux" else 0):
        try:
            ours, theirs = socket.socketpair()
            pid = os.fork()
        except OSError:
            return
        if not pid:
            try:
                _detach([ours, *(line for _, line in _spares)])
                main(theirs)
            finally:
                os._exit(0)
        theirs.close()
        _spares.append((Fork(pid), ours))


def launch(main: Main) -> tuple[Fork | subprocess.Popen[bytes], socket.socket]:
    """A process that runs `main`, and our end of its socket. Raises OSError if it cannot start."""
    if _spares:
        return _spares.pop()
    ours, theirs = socket.socketpair()
    with theirs:
        options: dict[str, Any] = {"pass_fds": [theirs.fileno()], "start_new_session": True}
        if sys.platform == "win32":
            theirs.set_inheritable(True)
            options = {"close_fds": False, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        program, null = _PROGRAM.format(main.__module__, main.__name__, theirs.fileno()), subprocess.DEVNULL
        command = [sys.executable, "-c", program, *sys.path]
        return subprocess.Popen(command, stdin=null, stdout=null, stderr=null, **options), ours


def _detach(parents_lines: list[socket.socket]) -> None:
    os.setsid()
    _spares.clear()
    for line in parents_lines:
        line.close()
    with open(os.devnull, "r+b") as null:  # noqa: PTH123
        for number in range(3):
            os.dup2(null.fileno(), number)
