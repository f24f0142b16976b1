"""The recheck: if no URL has changed since the last walk, another walk would only reach the same result."""

import asyncio
from array import array
from collections.abc import Iterable
from dataclasses import replace
from time import time

from xxhash import xxh3_64_intdigest

from crawler.crawl.scope import Scope
from crawler.crawl.walk import STEPS_BETWEEN_BREATHS
from crawler.crawl.worker_pool import WorkerPool
from crawler.parse.page import ParseOptions
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Store
from crawler.store.record import DAY_SECONDS, Record
from crawler.version import __version__

_MAX_AGE_SECONDS = 7 * DAY_SECONDS  # then the answers to made-up URLs are checked too, well before they are pruned


def inputs_of(scope: Scope, options: ParseOptions, roots: Iterable[int]) -> int:
    """A hash of all that a walk depends on besides the site's answers. The settings' text holds no secret."""
    settings = replace(scope.settings, quick=False)
    rules = __version__, settings, scope.login.is_given, options.hash, scope.robots.rules.content
    return xxh3_64_intdigest(array("I", roots).tobytes(), xxh3_64_intdigest(ascii(rules).encode()))


class Recheck:
    """Asks for each URL that the last walk fetched, up to the first that has changed. A walk can use the answers."""

    def __init__(self, last: CrawlResult, store: Store, scope: Scope, pool: WorkerPool) -> None:
        self._last, self._names, self._scope, self._pool = last, store.names, scope, pool
        self._ids = array("I", filter(last.was_fetched, last.seen()))
        self.taken = 0

    @property
    def queued(self) -> int:
        return len(self._ids) - self.taken

    async def finds_no_change(self) -> bool:
        if self._last.unknown or not (self._last.complete and 0 <= time() - self._last.settled_at < _MAX_AGE_SECONDS):
            return False
        if any(self._scope.login.is_ended_by(self._names[url_id]) for url_id in self._ids):
            return False
        upcoming = iter(self._ids)
        for url_id in self._ids:
            if not self._is_as_it_was(url_id, await self._pool.record_of(url_id, upcoming)) or self._pool.stopped:
                return False
            self.taken += 1
            if not self.taken % STEPS_BETWEEN_BREATHS:
                await asyncio.sleep(0)
        return True

    def _is_as_it_was(self, url_id: int, record: Record | None) -> bool:
        if not record or record.trouble or record.change or (record.page and record.page.unavailable_after):
            return False
        signature = record.version.signature if record.version else 0
        return record.changed_in <= self._last.run and self._last.signatures[url_id] in (0, signature)
