"""`check`: one sitemap, or an index and its files, against the protocol."""

import os
from datetime import UTC, datetime
from pathlib import Path

from crawler.checks.protocol import Checked, check_sitemaps
from crawler.errors import UsageError
from crawler.jobs.audit.grading import grading
from crawler.jobs.frame import reporting
from crawler.result import Report
from crawler.settings.load import settings_of
from crawler.settings.options import Settings
from crawler.urls.typed import starts_as_url


async def check(source: str, settings: Settings) -> Report:
    is_url = ("://" in source or starts_as_url(source)) and not os.path.exists(Path(source).parts[0])  # noqa: PTH110
    if is_url:
        settings = settings_of(vars(settings) | {"source": source})
    with reporting("check", settings) as report, grading(report, settings):
        report.summary.site = settings.source if is_url else source
        if is_url:
            from crawler.jobs.audit.check_url import check_url  # a file needs no HTTP client, which is slow to import

            checked = await check_url(settings, report.summary)
        else:
            checked = await check_sitemaps([readable(source)], now=datetime.now(UTC))
        describe_sitemaps(report, checked)
        report.summary.complete = checked.complete
        if not checked.complete:
            report.summary.unchecked.append("The sitemaps could not be read whole.")
    return report


def describe_sitemaps(report: Report, checked: Checked) -> None:
    report.findings += checked.findings
    report.summary.sitemaps, report.summary.sitemap_urls = checked.files, checked.url_count if checked.files else None


def readable(source: str | Path) -> Path:
    path = Path(os.path.expanduser(source))  # noqa: PTH111
    try:
        if not path.is_fifo():  # opening a pipe twice would lose what is in it
            path.open("rb").close()
    except (OSError, ValueError) as error:
        raise UsageError(
            f"Cannot read {source}: {getattr(error, 'strerror', error)}. Give a sitemap file or its full URL. "
            "To find a site's sitemaps, give its address to sitemap-crawler audit."
        ) from None
    return path
