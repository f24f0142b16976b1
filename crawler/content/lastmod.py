"""lastmod: the date of each version of a page."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from crawler.parse.dates import CLOCK_SLACK_SECONDS, timestamp_of
from crawler.parse.page import ChangedBlock, Page
from crawler.store.record import GRACE_SECONDS, Change, Record, Version

_WEB_BEGAN = "1991"  # reproducible builds date their files 1970 or 1980
_EARLIEST_ZONE_SECONDS = 14 * 3600
_LONG_AGO = 1.7e9  # no run was before this, whatever its clock said
_YEAR_SECONDS = 366 * 86_400
_LONGEST_PAUSE_SECONDS = 3 * _YEAR_SECONDS  # after a longer one, the next run has to confirm the time
_VERSIONS_KEPT = 3


def is_comparable(base: Page, page: Page) -> bool:
    """Both were read in the same way. If not, the new reading becomes the baseline."""
    if not page.blocks:
        return bool(base.signature) and not base.blocks
    return bool(base.blocks and base.blocks.reader == page.blocks.reader) and base.rendered == page.rendered


def seen_at(now: float, sent_at: float | None, old: Record) -> float:
    """When a change was seen: by our clock, or the server's if that shows ours to be wrong. 0 if neither will do."""
    if sent_at and sent_at > max(_LONG_AGO, old.changed_at - GRACE_SECONDS) and abs(now - sent_at) > _YEAR_SECONDS:
        now = sent_at
    has_jumped = old.checked_at > _LONG_AGO and now - old.checked_at > _LONGEST_PAUSE_SECONDS
    return 0 if now < _LONG_AGO or has_jumped else now


def first_version(page: Page, header_date: str | None, now: float) -> Version:
    dates = [*((date, "page") for date in page.modified), (header_date, "header"), (page.first_published, "published")]
    lastmod, source = next(((date, source) for date, source in dates if date and is_true(date, now)), (None, None))
    return Version(page.signature, lastmod, source, now)


def unchanged_version(version: Version, page: Page, now: float, *, is_upgrade: bool = False) -> Version:
    """The same content may still give a date where we had none or an impossible one, or, if read anew, a newer one."""
    if now < _LONG_AGO:
        return version
    if version.lastmod and is_true(version.lastmod, now + _YEAR_SECONDS):
        stated = (date for date in page.modified if is_upgrade and is_true(date, now) and _is_newer(date, version))
        return replace(version, lastmod=date, source="page") if (date := next(stated, None)) else version
    found = first_version(
        page, None, version.first_seen_at if not version.lastmod and _LONG_AGO < version.first_seen_at < now else now
    )
    return replace(version, lastmod=found.lastmod, source=found.source)


def edited_version(version: Version, page: Page, change: Change, edits: Sequence[ChangedBlock]) -> Version:
    """An edit adds its new blocks to the signature and subtracts the lost ones, so undoing it gives the earlier one."""
    difference = sum(block.hash if block.is_added else -block.hash for block in edits)
    signature = (version.signature + difference) % 2**64 if edits else page.signature
    dates = [*((date, "page") for date in page.modified), (change.header_date, "header")]
    newer = (
        (date, source) for date, source in dates if date and is_true(date, change.seen_at) and _is_newer(date, version)
    )
    lastmod: str | None
    lastmod, source = next(newer, (datetime.fromtimestamp(int(change.seen_at), UTC).isoformat(), "seen"))
    for earlier, date in version.earlier:
        if earlier == signature:
            lastmod, source = date, "earlier"
    history = ((version.signature, version.lastmod), *(pair for pair in version.earlier if pair[0] != signature))
    return Version(signature, lastmod, source, version.first_seen_at, version.changes + 1, history[:_VERSIONS_KEPT])


def is_true(date: str, now: float) -> bool:
    """Neither in the future nor just the time of asking."""
    latest = now - CLOCK_SLACK_SECONDS if "T" in date else now + _EARLIEST_ZONE_SECONDS
    return date >= _WEB_BEGAN and timestamp_of(date) < latest


def _is_newer(date: str, version: Version) -> bool:
    if version.lastmod:
        return timestamp_of(date) > timestamp_of(version.lastmod)
    return timestamp_of(date) >= version.first_seen_at - CLOCK_SLACK_SECONDS
