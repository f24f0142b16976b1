"""Versions: the date that a page gets when it is first fetched, when it is edited, and when a clock has been wrong."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from crawler.parse.dates import CLOCK_SLACK_SECONDS, timestamp_of
from crawler.parse.page import ChangedBlock, Page
from crawler.store.record import DAY_SECONDS, Change, Record, Version

Dated = tuple[str | None, str | None]  # a lastmod and its source
UNDATED: Dated = None, None
# The stored name of each source, and the words in which `why` gives it.
SOURCES = {
    "page": "the page's own modified date",
    "sitemap": "the sitemap that listed it before",
    "feed": "the site's feed",
    "moved": "the address that it has moved from",
    "header": "its Last-Modified header",
    "published": "the page's own date of publication",
    "time": "the latest time that its content shows",
    "appeared": "when it appeared on the site",
    "seen": "when a change to its main content was seen",
    "earlier": "the earlier version that it has gone back to",
}

_WEB_BEGAN = "1991"  # reproducible builds date their files 1970 or 1980
_EARLIEST_ZONE_SECONDS = 14 * 3600
_LONG_AGO = 1.7e9  # no run was before this, whatever its clock said
_YEAR_SECONDS = 366 * DAY_SECONDS
_LONGEST_PAUSE_SECONDS = 3 * _YEAR_SECONDS  # after a longer one, the next run has to confirm the time
_VERSIONS_KEPT = 3


def is_comparable(base: Page, page: Page) -> bool:
    """Both were read in the same way. If not, the new reading becomes the baseline."""
    return _reading(base) == _reading(page)


def true_time(now: float, sent_at: float, old: Record) -> float:
    """The time by our clock, or by the server's where that follows on better from the last check. 0 if neither will do.

    Ours is wrong if it has gone backwards, or is more than a day ahead of the server's.
    """
    if sent_at >= old.checked_at and not old.checked_at <= now <= sent_at + DAY_SECONDS:
        now = sent_at
    has_jumped = old.checked_at > _LONG_AGO and now - old.checked_at > _LONGEST_PAUSE_SECONDS
    return 0 if now < _LONG_AGO or has_jumped else now


def first_version(page: Page, header_date: str | None, now: float) -> Version:
    """By the page alone. `FirstDates` may know better, once the whole site has been seen."""
    dates = [*_modified(page), (header_date, "header"), (page.first_published, "published")]
    return Version(page.signature, *first_true(dates, now), now)


def unchanged_version(version: Version, page: Page, now: float) -> Version:
    """The same content keeps its date. It may gain one, or lose one that a fast clock put in the future."""
    # If it seems to be earlier than when the page was first seen, the clock may as well be slow tonight.
    is_after_first = _LONG_AGO < version.first_seen_at < now
    doubt = 0 if is_after_first or version.source == "appeared" else _YEAR_SECONDS
    if now < _LONG_AGO or (version.lastmod and is_true(version.lastmod, now + DAY_SECONDS + doubt)):
        return version
    if version.source in ("seen", "appeared"):
        return replace(version, lastmod=as_lastmod(now))
    found = first_version(page, None, version.first_seen_at if is_after_first else now)
    return replace(version, lastmod=found.lastmod, source=found.source)


def edited_version(version: Version, page: Page, change: Change, edits: Sequence[ChangedBlock]) -> Version:
    """An edit adds its new blocks to the signature and subtracts the lost ones, so undoing it gives the earlier one.

    Each block counts with its place, or a text that comes back elsewhere would pass for an undoing.
    """
    difference = sum(block.hash * (block.place | 1) * (1 if block.is_added else -1) for block in edits)
    signature = (version.signature + difference) % 2**64 if difference else page.signature
    since = timestamp_of(version.lastmod) if version.lastmod else version.first_seen_at - CLOCK_SLACK_SECONDS
    stated = _true_dates([*_modified(page), (change.header_date, "header")], change.seen_at)
    newer: Iterator[Dated] = (dated for dated in stated if timestamp_of(dated[0]) > since)
    lastmod, source = next(newer, (as_lastmod(change.seen_at), "seen"))
    earlier = dict(version.earlier)
    if signature in earlier:
        lastmod, source = earlier.pop(signature), "earlier"
    history = ((version.signature, version.lastmod), *earlier.items())
    return Version(signature, lastmod, source, version.first_seen_at, version.changes + 1, history[:_VERSIONS_KEPT])


def first_true(dates: Iterable[Dated], now: float, otherwise: Dated = UNDATED) -> Dated:
    return next(_true_dates(dates, now), otherwise)


def is_true(date: str, now: float) -> bool:
    """Neither in the future nor just the time of asking."""
    latest = now - CLOCK_SLACK_SECONDS if "T" in date else now + _EARLIEST_ZONE_SECONDS
    return date >= _WEB_BEGAN and timestamp_of(date) < latest


def as_lastmod(moment: float) -> str:
    return datetime.fromtimestamp(int(moment), UTC).isoformat()


def _reading(page: Page) -> tuple[int, bool]:
    """A document has no blocks, and only a signature."""
    return page.blocks.reader if page.blocks else bool(page.signature), page.rendered


def _modified(page: Page) -> list[Dated]:
    return [(date, "page") for date in page.modified]


def _true_dates(dates: Iterable[Dated], now: float) -> Iterator[tuple[str, str | None]]:
    return ((date, source) for date, source in dates if date and is_true(date, now))
