"""The event loop, and the settings of a process that is all ours."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from importlib import import_module
from typing import Any, TypeVar

from crawler.errors import UsageError

T = TypeVar("T")
OnProgress = Callable[[int, int], None]

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_MOST_DESCRIPTORS = 10_240  # what macOS allows a process
_LEAST_DESCRIPTORS = 24  # for the loop, the lock, the state, a connection and a draft


def run(job: Coroutine[Any, Any, T]) -> T:
    with closing(job), _runner() as runner:
        return runner.run(job)


def run_with_progress(start: Callable[[OnProgress], Coroutine[Any, Any, T]], on_progress: OnProgress) -> T:
    """The loop stops for each call of `on_progress`: blocking code, such as Django's ORM, refuses to run in one."""
    calls: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()
    with _runner() as runner:
        job = runner.get_loop().create_task(start(lambda done, queued: calls.put_nowait((done, queued))))
        job.add_done_callback(lambda _: calls.put_nowait(None))
        try:
            while counts := runner.run(calls.get()):
                on_progress(*counts)
        finally:
            if job.cancel():  # it saves its work
                runner.run(asyncio.wait([job]))
        return job.result()


def _runner() -> asyncio.Runner:
    if (lacking := _LEAST_DESCRIPTORS - free_descriptors()) > 0:
        raise UsageError(
            f"The limit on open files is too low, by {lacking}. Raise it, as with: ulimit -n 1024 "
            "(LimitNOFILE in a systemd unit)."
        )
    if sys.platform == "win32":
        return asyncio.Runner()
    import uvloop

    return asyncio.Runner(loop_factory=uvloop.new_event_loop)


def free_descriptors() -> int:
    """How many more files and connections this process may open."""
    if sys.platform == "win32":
        return _MOST_DESCRIPTORS
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if limit == resource.RLIM_INFINITY:
        return _MOST_DESCRIPTORS
    with suppress(OSError):
        limit -= len(os.listdir("/dev/fd"))  # noqa: PTH208
    return limit


def raise_descriptor_limit() -> None:
    """The usual limit is for `select`, which we do not use. Workers inherit the new one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        limit = _MOST_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, _MOST_DESCRIPTORS)
        if 0 < soft < limit:
            resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))


def import_aiohttp() -> None:
    """Without the certificates that it would load twice, for defaults that we never use. Not for a library call."""
    given = dict(os.environ)
    os.environ["SSL_CERT_FILE"] = os.devnull
    import_module("aiohttp")
    del os.environ["SSL_CERT_FILE"]
    os.environ.update(given)


def tune_process() -> None:
    """Not for a library call, whose process is the caller's."""
    raise_descriptor_limit()
    # A crawl makes few cycles, and the collector would walk a million names over and over to find them.
    gc.set_threshold(50_000, 20, 100)
    gc.freeze()
    gc.enable()
    if sys.platform == "linux":
        import ctypes

        # Each page's tree would else be handed back to the kernel, and the next one's faulted in again.
        set_option = getattr(ctypes.CDLL(None), "mallopt", lambda *_: None)
        set_option(_M_TRIM_THRESHOLD, 32 << 20)
        set_option(_M_MMAP_THRESHOLD, 2 << 20)
