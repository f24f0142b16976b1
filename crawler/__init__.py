"""Crawl a site and build, audit and publish its XML sitemaps."""

from importlib import import_module
from typing import TYPE_CHECKING

from crawler.errors import CrawlerError, DeliveryError, LockedError, UntrustedResultError, UsageError
from crawler.version import __version__

if TYPE_CHECKING:
    from crawler.api import (
        audit,
        audit_async,
        audit_many,
        audit_many_async,
        build,
        build_async,
        check,
        check_async,
        patterns,
        rollback,
        rollback_async,
        run,
        run_async,
        status,
        why,
    )
    from crawler.findings import Finding
    from crawler.jobs.why import Why
    from crawler.report.status.standing import Status
    from crawler.result import Alert, Changes, PatternRow, Report, Summary, UrlRow
    from crawler.sitemap.entry import Alternate, Entry, News, Video
    from crawler.sitemap.reader.load import read_sitemap
    from crawler.sitemap.writer.library import write_sitemap

__all__ = [
    "Alert",
    "Alternate",
    "Changes",
    "CrawlerError",
    "DeliveryError",
    "Entry",
    "Finding",
    "LockedError",
    "News",
    "PatternRow",
    "Report",
    "Status",
    "Summary",
    "UntrustedResultError",
    "UrlRow",
    "UsageError",
    "Video",
    "Why",
    "__version__",
    "audit",
    "audit_async",
    "audit_many",
    "audit_many_async",
    "build",
    "build_async",
    "check",
    "check_async",
    "patterns",
    "read_sitemap",
    "rollback",
    "rollback_async",
    "run",
    "run_async",
    "status",
    "why",
    "write_sitemap",
]

_HOMES = {
    **dict.fromkeys(("Alternate", "Entry", "News", "Video"), "sitemap.entry"),
    **dict.fromkeys(("Alert", "Changes", "PatternRow", "Report", "Summary", "UrlRow"), "result"),
    "Finding": "findings",
    "Status": "report.status.standing",
    "Why": "jobs.why",
    "read_sitemap": "sitemap.reader.load",
    "write_sitemap": "sitemap.writer.library",
}


def __getattr__(name: str) -> object:
    """Imported on first use, because `--help` passes through here too."""
    if name not in __all__:
        raise AttributeError(f"module 'crawler' has no attribute {name!r}")
    return getattr(import_module(f"crawler.{_HOMES.get(name, 'api')}"), name)
