"""A URL's new record, from its old one and a visit."""

from operator import attrgetter
from time import time

from msgspec.structs import replace

from crawler.crawl.plan import Plan
from crawler.crawl.scope import Scope
from crawler.dates.versions import first_version, is_comparable, true_time, unchanged_version
from crawler.fetch.visit import Visit
from crawler.parse.blocks import shown_blocks
from crawler.parse.page import Page, ParseOptions
from crawler.store.database import Store
from crawler.store.record import Change, Record, Streak, Trouble
from crawler.urls.normal import normal_escapes

_standing = attrgetter("title", "noindex", "nofollow", "canonical", "refresh")
_facts_around_the_page = attrgetter("status", "media_type", "location", "links", "nofollow_links")
_outline = attrgetter("name", "fields", "is_search")
_reset_by_a_304 = attrgetter("trouble", "spelling", "is_setback", "version")
_SMALL_EDIT = 0.2  # of a page's text, at most


class History:
    """Keeps each visit in the store, together with what still holds of the URL's past."""

    def __init__(self, store: Store, options: ParseOptions, plan: Plan, scope: Scope) -> None:
        self._store, self._options, self._plan, self._robots = store, options, plan, scope.robots

    def save(self, url_id: int, old: Record | None, visit: Visit) -> None:
        """`old` is used up."""
        outcome, now = visit.outcome, time()
        record, keep = old or Record(0, now, 0), self._store.put
        is_new_night = record.run not in self._plan.same_night
        if outcome.unknown:
            streak = _longer(record.trouble.streak if record.trouble else None, is_new_night, now)
            record.trouble = Trouble(outcome.status, outcome.failure, str(outcome), streak)
        elif outcome.status == 304 and record.validators:
            before = _reset_by_a_304(record)
            record.trouble, record.spelling, record.is_setback = None, visit.spelling, False
            if record.version and record.page and (now < record.checked_at or not record.version.lastmod):
                # A clock was wrong, then or now.
                record.version = unchanged_version(record.version, record.page, true_time(now, visit.sent_at, record))
            if _reset_by_a_304(record) == before:
                keep = self._store.confirm
        else:
            record = self._answered(self._store.names[url_id], record, visit, now, is_new_night)
        record.run, record.checked_at = self._plan.run, now
        keep(url_id, record)

    def _answered(self, name: str, old: Record, visit: Visit, now: float, is_new_night: bool) -> Record:
        outcome, page, pack = visit.outcome, visit.page, self._store.pack
        record = Record(0, now, self._options.hash, outcome.status, visit.media_type, version=old.version)
        record.location = self._name_of(visit.location, name) if visit.location else page.refresh if page else None
        record.spelling, record.validators, record.page = visit.spelling, visit.validators, page
        if outcome.status in (404, 410):
            record.gone = _longer(old.gone, is_new_night, now)
        if visit.links:
            record.links = pack(visit.links.followed)
            record.nofollow_links = pack(visit.links.nofollow) if visit.links.nofollow else b""
        if page:
            self._compare(record, old, page, visit, now)
        elif base := old.confirmed_page:  # for when it comes back
            record.change = Change(base, now)
        record.is_setback = _is_setback(old, record)
        record.changed_in = record.reshaped_in = self._plan.run
        if _facts_around_the_page(old) == _facts_around_the_page(record):
            if old.page == page:
                record.changed_in, record.reshaped_in = old.changed_in, old.reshaped_in
            elif _is_a_small_edit(old.page, page):
                record.reshaped_in = old.reshaped_in
        return record

    def _compare(self, record: Record, old: Record, page: Page, visit: Visit, now: float) -> None:
        if not (old.version and self._plan.has_published):
            record.version = first_version(page, visit.header_date, now)
            return
        base, now = old.confirmed_page or Page(), true_time(now, visit.sent_at, old)
        is_the_same = not visit.changes if page.blocks else page.signature == base.signature
        if is_the_same and is_comparable(base, page):
            record.version = unchanged_version(old.version, page, now)
            return
        record.change = Change(base, now, visit.header_date, visit.changes)
        if old.change and old.page:
            earlier = {block.identity for block in old.change.blocks}
            for block in visit.changes:
                block.was_seen_before = block.identity in earlier
            if old.page.signature == page.signature:
                record.change.seen_at = min(old.change.seen_at or now, now)

    def _name_of(self, location: str, name: str) -> str:
        """Another spelling of the same page is a URL of its own if robots.txt forbids it."""
        site = self._options.site
        there, target = site.name_of(location), site.written_target(location) or name
        return normal_escapes(target) if there == name and not self._robots.allows(target) else there


def _is_setback(old: Record, new: Record) -> bool:
    """A page has gone, lost links, or become another, as it may for a moment during a deploy."""
    if not (old.page and new.page):
        return bool(old.page or (old.location and old.location != new.location))
    return len(new.links) < len(old.links) or _standing(old.page) != _standing(new.page)


def _is_a_small_edit(old: Page | None, new: Page | None) -> bool:
    """The page has kept most of its text, its heading and its forms, and all that it says of itself but its dates."""
    if not (old and old.blocks and new and new.blocks):
        return False
    edited = replace(old, blocks=new.blocks, content_hash=new.content_hash, signature=new.signature)
    if replace(edited, modified=new.modified, times=new.times) != new or _outline(old.blocks) != _outline(new.blocks):
        return False
    before, after = ({block: size for block, _, size in shown_blocks(blocks)} for blocks in (old.blocks, new.blocks))
    return sum(before[block] for block in before.keys() - after) < _SMALL_EDIT * sum(before.values())


def _longer(streak: Streak | None, is_new_night: bool, now: float) -> Streak:
    return Streak(streak.since, streak.runs + is_new_night) if streak else Streak(now)
