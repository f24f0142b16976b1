"""Settling a crawl's dates. A change is judged once the whole site has been seen, and kept once the guard agrees."""

import asyncio
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import islice
from time import time

from msgspec.structs import replace

from crawler.content.boilerplate import Boilerplate
from crawler.content.changes import Changes
from crawler.content.lastmod import edited_version, is_comparable, is_true, unchanged_version
from crawler.crawl.worker_pool import WorkerPool
from crawler.parse.dates import timestamp_of
from crawler.store.crawl_result import Column, Reason
from crawler.store.record import Record, Version
from crawler.urls.templates import template_of

_AT_ONCE = 16
_HOUR = len("2027-01-02T03")
_FEW = 5  # so few dates may well be alike


class Dating:
    """The pages of one walk whose dates are still open."""

    def __init__(self, site: Boilerplate, runs: Collection[int]) -> None:
        """`runs` are those of this night."""
        self._site, self._store, self._runs = site, site.store, runs
        self._checked, self._changed, self._with_publication = Column("I"), Column("I"), Column("I")
        self._header_hours: Counter[str] = Counter()
        self._versions: dict[int, Version] = {}

    def note(self, url_id: int, record: Record) -> None:
        if record.run in self._runs:
            self._checked.append(url_id)
        if record.change and not record.trouble:
            self._changed.append(url_id)
            self.__dict__.pop("_changes", None)
        elif (version := record.version) and version.source == "header" and version.lastmod:
            self._header_hours[version.lastmod[:_HOUR]] += 1
            if record.page and record.page.first_published and not version.changes:
                self._with_publication.append(url_id)

    def placeholders(self) -> list[int]:
        """The pages that show a notice, such as "Back soon", in place of their content."""
        now = time()
        return [
            i
            for i in self._changed
            if (record := self._store.record(i)) and self._changes.is_placeholder(i, record, now)
        ]

    async def judge(self, pool: WorkerPool, only: set[int] | None = None) -> None:
        """Give each edited page a new signature in the result. Nothing is stored yet.

        A quick run has seen too little of the site to judge by. So the changes of all but `only` those pages wait.
        """
        changed = self._changed if only is None else sorted(only.intersection(self._changed))
        records = ((url_id, self._store.record(url_id)) for url_id in changed)
        pending = ((i, record) for i, record in records if record and i not in self._site.result.unknown)
        doubts = (pair for pair in pending if not self._settle(*pair, is_sure=False))
        edited = []
        while batch := list(islice(doubts, _AT_ONCE)):
            answers = await asyncio.gather(*(pool.unsteady_blocks(*pair) for pair in batch))
            for (url_id, record), hashes in zip(batch, answers, strict=True):
                self._changes.note_unsteady(record, hashes)
                edited.append(url_id)
        for url_id in edited:
            if confirmed := self._store.record(url_id):
                self._settle(url_id, confirmed, is_sure=True)

    def save(self) -> None:
        for count, (url_id, version) in enumerate(self._versions.items()):
            if record := self._store.record(url_id):
                self._store.put(url_id, replace(record, version=version, change=None))
            if not count % 5000:
                self._store.commit()
        self._store.commit()

    def take_first_dates(self, in_sitemaps: Mapping[int, str], listed_before: Collection[int]) -> None:
        """For pages that are new to us: the date in a sitemap, or that of publication if a deploy dated them all."""
        now, result = time(), self._site.result
        hour, count = self._header_hours.most_common(1)[0] if self._header_hours else ("", 0)
        deployed = self._with_publication if 2 * count > result.listed else ()
        known = set(listed_before) if in_sitemaps or deployed else set()
        for url_id in deployed:
            record = self._store.record(url_id)
            if (
                url_id not in known
                and record
                and record.page
                and ((record.version and record.version.lastmod) or "")[:_HOUR] == hour
            ):
                self._redate(url_id, record, record.page.first_published, "published", now)
        for url_id, date in in_sitemaps.items():
            if url_id not in known and (record := self._store.record(url_id)) and (version := record.version):
                stated = version.lastmod if version.source == "page" else None
                if not version.changes and not (stated and timestamp_of(stated) >= timestamp_of(date)):
                    self._redate(url_id, record, date, "sitemap", now)

    @cached_property
    def _changes(self) -> Changes:
        return Changes(self._site, self._changed, Counter(template_of(self._site.names[i]) for i in self._checked))

    def _settle(self, url_id: int, record: Record, *, is_sure: bool) -> bool:
        """False if it seems to be an edit, which a second fetch has yet to confirm."""
        change, page, version, result = record.change, record.page, record.version, self._site.result
        if not (change and page and version and change.seen_at):
            return True
        if not is_comparable(change.base, page):
            version = unchanged_version(version, page, change.seen_at, is_upgrade=True)
        elif (found := self._changes.edits(url_id, record))[0] or not page.blocks:
            if page.blocks and not is_sure and result.reasons[url_id] == Reason.LISTED:
                return False
            version = edited_version(version, page, change, found[0])
        else:
            version = replace(unchanged_version(version, page, max(time(), change.seen_at)), kept=found[1])
        self._versions[url_id], result.signatures[url_id] = version, version.signature
        return True

    def _redate(self, url_id: int, record: Record, date: str | None, source: str, now: float) -> None:
        if record.version and date and is_true(date, now):
            self._store.put(url_id, replace(record, version=replace(record.version, lastmod=date, source=source)))


def telling(dates: Mapping[int, str]) -> Mapping[int, str]:
    """A sitemap's dates, without the one that nearly all share: that says when the sitemap was made."""
    hours = Counter(date[:_HOUR] for date in dates.values())
    return {url_id: date for url_id, date in dates.items() if hours[date[:_HOUR]] < max(_FEW, 0.8 * len(dates))}
