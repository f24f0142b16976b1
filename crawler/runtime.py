"""The event loop, and the settings of a process that is all ours."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3

process_is_ours = False


def run(job: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(job)
    import uvloop

    return uvloop.run(job)


def tune_process() -> None:
    """Not for a library call, whose process is the caller's."""
    global process_is_ours
    process_is_ours = True
    # A crawl makes few cycles, and the collector would walk a million names over and over to find them.
    gc.set_threshold(50_000, 20, 100)
    if sys.platform == "linux":
        import ctypes

        # Each page's tree would else be handed back to the kernel, and the next one's faulted in again.
        set_option = getattr(ctypes.CDLL(None), "mallopt", lambda *_: None)
        set_option(_M_TRIM_THRESHOLD, 32 << 20)
        set_option(_M_MMAP_THRESHOLD, 2 << 20)
