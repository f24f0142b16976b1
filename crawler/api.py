"""The jobs as library calls. The keyword options are the command line's, with underscores.

Each job is imported when it is called, so that a command pays only for what it uses.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from crawler.errors import UsageError
from crawler.settings.load import load_settings

if TYPE_CHECKING:
    from crawler.crawl.crawl import OnProgress
    from crawler.jobs.why import Why
    from crawler.report.status.standing import Status
    from crawler.result import PatternRow, Report

T = TypeVar("T")
Source = str | os.PathLike[str]


async def build_async(source: Source | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """Crawl a site or a folder, and write its sitemap. A failure raises a `CrawlerError`."""
    from crawler.jobs.alone import build_alone

    return await build_alone(os.fspath(source or ""), options, on_progress)


def build(source: Source | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """`build_async`, blocking."""
    return _blocking(partial(build_async, source, **options), on_progress)


async def check_async(source: Source, **options: Any) -> Report:
    """Check a sitemap file or URL against the protocol. Faults are findings, and raise nothing."""
    from crawler.jobs.audit.check import check

    return await check(os.fspath(source), load_settings(None, options))


def check(source: Source, **options: Any) -> Report:
    """`check_async`, blocking."""
    return _blocking(partial(check_async, source, **options))


async def audit_async(source: str | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """Find a site's sitemaps, check them, and compare them with a crawl. Faults are findings, and raise nothing."""
    from crawler.jobs.audit.job import audit
    from crawler.jobs.many.audited import audited_site

    return await audit(audited_site(source, options), on_progress)


def audit(source: str | None, *, on_progress: OnProgress | None = None, **options: Any) -> Report:
    """`audit_async`, blocking."""
    return _blocking(partial(audit_async, source, **options), on_progress)


async def audit_many_async(
    sources: Iterable[str] = (), *, on_progress: OnProgress | None = None, **options: Any
) -> list[Report]:
    """Audit these sites and those in the file `input`, or in a sites file. A site that fails has a `summary.error`."""
    from crawler.jobs.many.audited import audited_sites
    from crawler.jobs.many.job import run_sites

    named = [os.fspath(sources)] if isinstance(sources, str | os.PathLike) else list(sources)
    sites, overall = audited_sites(named, options)
    return await run_sites("audit", sites, overall, on_progress)


def audit_many(sources: Iterable[str] = (), *, on_progress: OnProgress | None = None, **options: Any) -> list[Report]:
    """`audit_many_async`, blocking."""
    return _blocking(partial(audit_many_async, sources, **options), on_progress)


async def run_async(config_path: Source, *, on_progress: OnProgress | None = None, **options: Any) -> list[Report]:
    """Build every site of a TOML file. A site that fails has a `summary.error`."""
    from crawler.jobs.many.schedule import run_file

    return await run_file(Path(config_path), options, on_progress)


def run(config_path: Source, *, on_progress: OnProgress | None = None, **options: Any) -> list[Report]:
    """`run_async`, blocking."""
    return _blocking(partial(run_async, config_path, **options), on_progress)


async def rollback_async(source: Source | None, **options: Any) -> Report:
    """Put back the sitemap before the last one written. `source` is a site, or a TOML file with `only`."""
    from crawler.jobs.rollback import rollback, settings_to_roll_back

    return await rollback(settings_to_roll_back(os.fspath(source) if source else None, options))


def rollback(source: Source | None, **options: Any) -> Report:
    """`rollback_async`, blocking."""
    return _blocking(partial(rollback_async, source, **options))


def status(source: Source | None = None, **options: Any) -> list[Status]:
    """How the sites of a TOML file stand, or those of a URL's host, or all that the state knows. The gravest first."""
    from crawler.jobs.status import status

    return status(os.fspath(source) if source else None, options)


def why(url: str, **options: Any) -> Why:
    """What the last build made of one URL."""
    from crawler.jobs.why import why

    return why(url, options)


def patterns(url: str, **options: Any) -> list[PatternRow]:
    """The URL patterns that the last build of this URL's site found. Those that list most come first."""
    from crawler.jobs.why import last_build
    from crawler.report.patterns import PatternTable

    with last_build(url, options) as build:
        return PatternTable(build.view).rows()


def _blocking(job: Callable[..., Coroutine[Any, Any, T]], on_progress: OnProgress | None = None) -> T:
    import asyncio

    from crawler import runtime

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        raise UsageError("An event loop is running here, as in a notebook: await the _async form of this call.")
    if on_progress:
        return runtime.run_with_progress(lambda relay: job(on_progress=relay), on_progress)
    return runtime.run(job())
