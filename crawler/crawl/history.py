"""A URL's new record, from its old one and a visit. Pure, so that years can be tested in moments."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec.structs import replace

from crawler.fetch.visit import Visit
from crawler.parse.dates import CLOCK_SLACK_SECONDS, timestamp_of
from crawler.parse.page import Page
from crawler.store.record import Record, Streak, Trouble, Version
from crawler.urls.site import Site

_WEB_BEGAN = "1991"  # reproducible builds date their files 1970 or 1980
_EARLIEST_ZONE_SECONDS = 14 * 3600


@dataclass(frozen=True)
class History:
    site: Site
    options_hash: int
    run: int
    same_night: Collection[int]  # this run and those that it resumes, which count as one
    unpublished: Collection[int]
    pack: Callable[[Iterable[str]], bytes]

    def after(self, old: Record | None, visit: Visit, now: float) -> Record:
        """`old` is used up."""
        outcome = visit.outcome
        record = old or Record(0, now, 0)
        another_run = record.run not in self.same_night
        if record.run not in self.unpublished:
            record.published_version = record.version
        if outcome.unknown:
            streak = _longer(record.trouble.streak if record.trouble else None, another_run, now)
            record.trouble = Trouble(outcome.status, outcome.failure, str(outcome), streak)
        elif outcome.status == 304 and record.validators:
            record.trouble = None
        else:
            record = self._answered(record, visit, now, another_run)
        record.run, record.checked_at = self.run, now
        return record

    def _answered(self, old: Record, visit: Visit, now: float, another_run: bool) -> Record:
        outcome, page = visit.outcome, visit.page
        record = Record(self.run, now, self.options_hash, outcome.status, visit.media_type)
        record.location = self.site.name_of(visit.location) if visit.location else page.refresh if page else None
        record.validators, record.page = visit.validators, page
        record.version, record.published_version = old.version, old.published_version
        if outcome.status in (404, 410):
            record.gone = _longer(old.gone, another_run, now)
        if visit.links:
            record.links = self.pack(visit.links.followed)
            record.nofollow_links = self.pack(visit.links.nofollow) if visit.links.nofollow else b""
        if page:
            record.version = next_version(old, page, visit, now)
            if old.fetched_twice and old.page and old.page.content_hash == page.content_hash:
                record.fetched_twice, page.lines, record.steady_links = True, old.page.lines, old.steady_links
        return record


def next_version(old: Record, page: Page, visit: Visit, now: float) -> Version:
    published = old.published_version
    for known in (published, old.version):
        if known and known.signature == page.signature:
            for date in () if known.lastmod else page.modified:
                if _is_true(date, known.first_seen_at):
                    return replace(known, lastmod=date, source="page")
            return known
    offered = [*((date, "page") for date in page.modified), (visit.header_date, "header")]
    true = [(date, source) for date, source in offered if date and _is_true(date, now)]
    if not published:
        lastmod, source = true[0] if true else (None, None)
        return Version(page.signature, lastmod, source, now, 0, visit.line_hashes)
    seen = datetime.fromtimestamp(int(now), UTC).isoformat(), "seen"
    lastmod, source = next((pair for pair in true if _is_newer(pair[0], published)), seen)
    return Version(page.signature, lastmod, source, published.first_seen_at, published.changes + 1, visit.line_hashes)


def _is_true(date: str, now: float) -> bool:
    """Neither in the future nor just the time of asking."""
    latest = now - CLOCK_SLACK_SECONDS if "T" in date else now + _EARLIEST_ZONE_SECONDS
    return date >= _WEB_BEGAN and timestamp_of(date) < latest


def _is_newer(date: str, version: Version) -> bool:
    if version.lastmod:
        return timestamp_of(date) > timestamp_of(version.lastmod)
    return timestamp_of(date) >= version.first_seen_at - CLOCK_SLACK_SECONDS


def _longer(streak: Streak | None, another_run: bool, now: float) -> Streak:
    return Streak(streak.since, streak.runs + another_run) if streak else Streak(now)
