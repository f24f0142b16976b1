"""Settling a crawl's dates. A change is judged once the whole site has been seen, and kept once the guard agrees."""

import asyncio
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice
from time import time

from msgspec.structs import replace

from crawler.content.corpus import Corpus
from crawler.crawl.worker_pool import WorkerPool
from crawler.dates.changed_pages import ChangedPage, ChangedPages
from crawler.dates.edits import Edits
from crawler.dates.first_dates import FirstDates
from crawler.dates.placeholders import placeholders
from crawler.dates.versions import edited_version, is_comparable, unchanged_version
from crawler.store.crawl_result import Column
from crawler.store.record import Record, Version

_AT_ONCE = 16  # second fetches
_BETWEEN_COMMITS = 5000


class Dating:
    """The pages of one walk whose dates are still open."""

    def __init__(self, corpus: Corpus, runs: Collection[int]) -> None:
        """`runs` are those of this night."""
        self._corpus, self._store, self._runs = corpus, corpus.store, runs
        self._checked, self._changed = Column("I"), ChangedPages(corpus.store)
        self._versions: dict[int, Version] = {}
        self.first_dates = FirstDates(corpus.store, corpus.result)

    def note(self, url_id: int, record: Record) -> None:
        if record.run in self._runs:
            self._checked.append(url_id)
        if record.change and not record.trouble:
            self._changed.ids.append(url_id)
        if record.page and record.version:
            self.first_dates.note(url_id, record.page, record.version)

    @cached_property
    def edits(self) -> Edits:
        """Once every page has been noted and has its verdict."""
        return Edits(self._corpus, self._checked, self._changed)

    def placeholders(self) -> list[int]:
        return placeholders(self._changed, len(self._checked), time())

    async def judge(self, pool: WorkerPool, only: set[int] | None = None) -> None:
        """Give each edited page a new signature in the result. Nothing is stored yet.

        A quick run has seen too little of the site to judge by. So the changes of all but `only` those pages wait.
        """
        result, edits = self._corpus.result, self.edits
        ids = set(self._changed.ids) - result.unknown
        ids = ids if only is None else ids & only
        seem_edited = (it.id for it in edits.listed(self._changed) if it.id in ids and edits.of(it)[0])
        unconfirmed = await self._fetch_again(seem_edited, edits, pool)
        for changed in map(self._changed.__getitem__, ids):
            if version := self._next_version(changed, edits, is_confirmed=changed.id not in unconfirmed):
                self._versions[changed.id], result.signatures[changed.id] = version, version.signature

    def save(self) -> None:
        for count, (url_id, version) in enumerate(self._versions.items()):
            if record := self._store.record(url_id):
                self._store.put(url_id, replace(record, version=version, change=None))
            if not count % _BETWEEN_COMMITS:
                self._store.commit()
        self._store.commit()

    async def _fetch_again(self, ids: Iterator[int], edits: Edits, pool: WorkerPool) -> set[int]:
        """Fetch the pages that seem edited a second time. Gives those that it failed for, whose changes must wait."""
        unconfirmed = set()
        while batch := list(islice(ids, _AT_ONCE)):
            for url_id, changes in zip(batch, await asyncio.gather(*map(pool.fetch_again, batch)), strict=True):
                if changes is None:
                    unconfirmed.add(url_id)
                else:
                    edits.note_second_fetch(self._changed[url_id], changes)
        return unconfirmed

    def _next_version(self, changed: ChangedPage, edits: Edits, *, is_confirmed: bool) -> Version | None:
        """None if the change must wait: for a clock that is right, or for another fetch that shows it too."""
        _, page, version, change = changed
        if not change.seen_at:
            return None
        same, (blocks, rule) = unchanged_version(version, page, change.seen_at), edits.of(changed)
        if not is_comparable(change.base, page):  # as after an upgrade. It keeps its date, or gains one.
            lastmod, source = (same.lastmod, same.source) if same.lastmod else self.first_dates.own_date(same, page)
            return replace(same, lastmod=lastmod, source=source, signature=same.signature or page.signature)
        if page.blocks and not blocks:
            return replace(same, kept=rule)
        # That an old block is still gone says little, if a new one has come with each fetch.
        is_confirmed |= any(block.was_seen_before for block in [it for it in blocks if it.is_added] or blocks)
        return edited_version(version, page, change, blocks) if is_confirmed else None
