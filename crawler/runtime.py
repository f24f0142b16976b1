"""The event loop, and the settings of a process that is all ours."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run(job: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(job)
    import uvloop

    return uvloop.run(job)


def tune_process() -> None:
    """Not for a library call, whose process is the caller's."""
    # A crawl makes few cycles, and the collector would walk a million names over and over to find them.
    gc.set_threshold(50_000, 20, 100)
