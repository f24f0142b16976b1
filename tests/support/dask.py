"""A real Dask scheduler and workers, each a process, on loopback."""

import os
import subprocess
import sys

from tests.support.many import wait_until
from tests.support.ports import free_port, is_listening

# Dask finds its own address by aiming a socket at a public one, unless every address is given to it.
_DASK = """
import sys

def loopback_only(event, arguments):
    if event == "socket.connect" and isinstance(arguments[1], tuple) and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"{arguments[1]} is not on loopback")

sys.addaudithook(loopback_only)
from dask.__main__ import main
main()
"""
NO_DASHBOARD = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    """Its processes have their own working folder, so they see none of a test's relative paths."""

    def __init__(self, folder, scheme="tcp"):
        self.folder, self.port, self.processes = folder, free_port(), []
        self.address = f"{scheme}://127.0.0.1:{self.port}"
        self._scheme = scheme

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
            process.wait()

    @property
    def log(self):
        return (self.folder / "dask.log").read_text()

    def start(self, *arguments):
        environment = os.environ | {"TMPDIR": str(self.folder), "SITEMAP_CRAWLER_STATE": str(self.folder / "unused")}
        with (self.folder / "dask.log").open("a") as log:
            command = [sys.executable, "-c", _DASK, *arguments]
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log))
        return self.processes[-1]

    def start_scheduler(self):
        return self.start("scheduler", "--host", self.address, *NO_DASHBOARD)

    def start_worker(self):
        where = ["--host", "127.0.0.1", "--protocol", self._scheme]
        return self.start("worker", self.address, *where, "--nthreads", "4", "--no-nanny", *NO_DASHBOARD)

    def wait_for(self, workers):
        def is_ready():
            assert all(process.poll() is None for process in self.processes), f"Dask did not start:\n{self.log}"
            return is_listening(self.port) and self.log.count("Registered to:") >= workers

        wait_until(is_ready)
