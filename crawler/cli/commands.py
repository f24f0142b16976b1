"""What each command does once its words are parsed."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from crawler import api
from crawler.cli.console import log_requests, progress_bar, run_until_signalled, say
from crawler.errors import CrawlerError
from crawler.report import terminal
from crawler.settings.load import load_settings
from crawler.settings.options import Settings

if TYPE_CHECKING:
    from crawler.jobs.why import Why

_LASTMOD_SOURCES = {
    "page": "the page's own modified date",
    "header": "its Last-Modified header",
    "seen": "when a change to its main content was seen",
}


def build(source: str | None, options: dict[str, Any]) -> None:
    settings = _talking(options)
    try:
        with progress_bar("pages", wanted=not (settings.quiet or settings.verbose)) as show:
            report = run_until_signalled(api.build_async(source, on_progress=show, **options))
    except CrawlerError as error:
        say(terminal.build_lines(error.report) if error.report else ())
        raise
    say(() if settings.quiet else terminal.build_lines(report))


def why(url: str, options: dict[str, Any]) -> None:
    say(_why_lines(api.why(url, **options)), sys.stdout)


def _talking(options: dict[str, Any]) -> Settings:
    """-q and -v may come from the environment or the file too."""
    settings = load_settings(None, options)
    if settings.verbose:
        log_requests()
    return settings


def _why_lines(why: "Why") -> Iterator[str]:
    row = why.row
    yield row.url
    if row.listed:
        yield f"Listed: {row.detail}." if row.detail else "Listed."
        source = _LASTMOD_SOURCES.get(why.lastmod_source or "")
        yield (f"lastmod: {row.lastmod}, from {source}." if row.lastmod else "lastmod: none; no true date is known.")
    else:
        yield f"Not listed ({row.reason}): {row.detail}." if why.click_path else f"Not listed: {row.detail}."
    if why.click_path:
        yield "Reached from a seed:" if row.depth is None else f"Click path (depth {row.depth}):"
        yield from (f"  {step}" for step in why.click_path)
    written = "" if why.run_published else ", which was not written"
    yield f"From the run of {why.run_ended_at:%Y-%m-%d %H:%M} UTC for {why.output}{written}."
