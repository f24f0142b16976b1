"""The jobs as library calls. The keyword options are the command line's, with underscores.

Each job is imported when it is called, so that a command pays only for what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from crawler.errors import UsageError
from crawler.settings.load import load_settings

if TYPE_CHECKING:
    from crawler.jobs.why import Why
    from crawler.report.model import Report

T = TypeVar("T")
Source = str | os.PathLike[str]
OnProgress = Callable[[int, int], None]


async def build_async(source: Source | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """Crawl a site or a folder, and write its sitemap. A failure raises a `CrawlerError`."""
    settings = load_settings(source, options)
    from crawler.jobs.build import build

    return await build(settings, on_progress)


def build(source: Source | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """`build_async`, blocking."""
    return _blocking(build_async(source, on_progress=on_progress, **options))


def why(url: str, **options: Any) -> Why:
    """What the last build made of one URL."""
    from crawler.jobs.why import why

    return why(load_settings(url, options))


def _blocking(job: Coroutine[Any, Any, T]) -> T:
    import asyncio

    from crawler.runtime import run

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        job.close()
        raise UsageError("An event loop is running here, as in a notebook: await the _async form of this call.")
    return run(job)
