"""The recheck: if little has changed since the last walk, another walk would only reach the same result.

On most nights a site is unchanged, or a few of its listed pages have had some words edited. Asking for every URL then
costs far less than judging the whole site again.
"""

import asyncio
from array import array
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from time import time

from xxhash import xxh3_64_intdigest

from crawler.crawl.dating import Dating
from crawler.crawl.scope import Scope
from crawler.crawl.walk import STEPS_BETWEEN_BREATHS
from crawler.crawl.worker_pool import WorkerPool
from crawler.parse.page import Page, ParseOptions
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.record import DAY_SECONDS, Record
from crawler.version import __version__

_MAX_AGE_SECONDS = 7 * DAY_SECONDS  # then the answers to made-up URLs are checked too, well before they are pruned
_MOST_EDITS = 50  # pages; more are likely to be a change of the whole site, which is best judged while it is fetched


def inputs_of(scope: Scope, options: ParseOptions, roots: Iterable[int]) -> int:
    """A hash of all that a walk depends on besides the site's answers. The settings' text holds no secret."""
    settings = replace(scope.settings, quick=False, max_time=0)
    rules = __version__, settings, scope.login.is_given, options.hash, scope.robots.rules.content
    return xxh3_64_intdigest(array("I", roots).tobytes(), xxh3_64_intdigest(ascii(rules).encode()))


class Recheck:
    """Asks for each URL that the last walk fetched, until one could alter a verdict. A walk can use the answers."""

    def __init__(self, last: CrawlResult, store: Store, scope: Scope, pool: WorkerPool, dating: Dating) -> None:
        self._last, self._names, self._scope, self._pool, self._dating = last, store.names, scope, pool, dating
        self._ids = array("I", filter(last.was_fetched, last.seen()))
        self._edited: dict[int, int] = {}  # pages, by their new content's hash
        self.taken = 0

    @property
    def queued(self) -> int:
        return len(self._ids) - self.taken

    async def finds_no_change(self) -> bool:
        """But for small edits, which the result is then given. Their dates are still to be judged."""
        if self._last.unknown or not (self._last.complete and 0 <= time() - self._last.settled_at < _MAX_AGE_SECONDS):
            return False
        if any(self._scope.login.is_ended_by(self._names[url_id]) for url_id in self._ids):
            return False
        upcoming = iter(self._ids)
        for url_id in self._ids:
            record = await self._pool.record_of(url_id, upcoming)
            if not record or self._pool.stopped or not self._keeps_its_verdict(url_id, record):
                return False
            self._dating.note(url_id, record)
            self.taken += 1
            if not self.taken % STEPS_BETWEEN_BREATHS:
                await asyncio.sleep(0)
        return self._take_in_the_edits()

    def _keeps_its_verdict(self, url_id: int, record: Record) -> bool:
        last, page = self._last, record.page or Page()
        signature = record.version.signature if record.version else 0
        if record.trouble or page.unavailable_after or last.signatures[url_id] not in (0, signature):
            return False
        if record.changed_in <= last.run and not record.change:
            return True
        if record.reshaped_in > last.run or last.reason(url_id) is not Reason.LISTED:
            return False
        return self._edited.setdefault(page.content_hash, url_id) == url_id and len(self._edited) <= _MOST_EDITS

    def _take_in_the_edits(self) -> bool:
        """False if a verdict rests on an edited page, if one has become a copy, or if only a walk can date them."""
        last, edited = self._last, self._edited
        if not edited:
            return True
        passed_over = chain(last.ids(Reason.TRAP), last.ids(Reason.SKIPPED))
        witnesses = chain(last.witnesses.values(), last.successors.values(), map(last.parents.__getitem__, passed_over))
        for url_id in edited.values():
            last.content_hashes[url_id] = 0
        are_alone = set(edited.values()).isdisjoint(witnesses) and edited.keys().isdisjoint(last.content_hashes)
        for content_hash, url_id in edited.items():
            last.content_hashes[url_id] = content_hash
        return are_alone and not self._dating.edits.have_much_in_common
