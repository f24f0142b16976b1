"""A whole crawl: as many walks as the time allows, with the work saved as it goes."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain
from time import time
from typing import Self

from crawler.crawl.dating import Dating
from crawler.crawl.history import History
from crawler.crawl.page_fetcher import PageFetcher
from crawler.crawl.plan import Plan, rounds, urgency
from crawler.crawl.recheck import Recheck, inputs_of
from crawler.crawl.scope import Scope
from crawler.crawl.walk import Walk
from crawler.crawl.worker_pool import WorkerPool
from crawler.fetch.response import MAX_REDIRECTS
from crawler.render.sampler import Sampler
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Store
from crawler.store.record import Record

# Called with how many URLs are done and how many are queued.
OnProgress = Callable[[int, int], None]

_TICK_SECONDS = 0.04
_TICKS_BETWEEN_COMMITS = 10  # what a kill can lose


class Crawl:
    """The walks of one run, with the worker pool that they share and the clock that stops them."""

    def __init__(
        self, fetcher: PageFetcher, store: Store, scope: Scope, plan: Plan, on_progress: OnProgress | None
    ) -> None:
        self._page_fetcher, self._scope, self._plan, self._on_progress = fetcher, scope, plan, on_progress
        self._store = store
        self._round: Collection[int] | None = None  # the stored pages to check; None: all
        self._pool = WorkerPool(fetcher, History(store, fetcher.options, plan, scope), store, self._is_due)
        self._walk: Walk | None = None
        self._current: Walk | Recheck | None = None
        self.last_result: CrawlResult | None = None  # one that was published, and may still hold
        self.out_of_time = False
        self.notes: list[str] = []

    async def __aenter__(self) -> Self:
        self._ticker = asyncio.create_task(self._tick())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._ticker.cancel()
        try:
            await self._pool.close()
            await self._page_fetcher.close()
        finally:
            self._store.commit()

    @property
    def stall(self) -> str | None:
        """Why the host was given up on, if it was."""
        return self._pool.stall

    @property
    def dating(self) -> Dating:
        assert self._walk
        return self._walk.dating

    async def run(self, start: int, seeds: Collection[int] = (), listed_before: Collection[int] = ()) -> CrawlResult:
        async def walk(round_: Collection[int] | None, more_seeds: Collection[int] = ()) -> CrawlResult:
            self._round = round_
            roots = dict.fromkeys([*more_seeds, *seeds]) if more_seeds else seeds  # an audit's may be millions
            return await self._walk_from(start, roots, listed_before)

        result = await walk(() if self._plan.in_rounds else None)
        for round_ in rounds(self._stale(result)) if self._plan.in_rounds else ():
            if not self._pool.stopped:
                result = await walk(round_)
        fetcher = self._page_fetcher
        sampler = Sampler(fetcher.renderer, fetcher.relay, self._store, self._scope.settings, partial(walk, None))
        result = await sampler.extend(result, listed_before, 0 if self._pool.stopped else self._plan.seconds_left)
        self.notes += sampler.notes
        if self._walk and self._walk.result is not result:  # the dates must not come from a trial
            result = await walk(None)
        result.reader = fetcher.options.reader
        await self.dating.judge(self._pool)
        self._pool.raise_any_error()
        self.out_of_time = (self._pool.stopped or self._plan.seconds_left <= 0) and not self.stall
        return result

    async def _walk_from(self, start: int, roots: Collection[int], listed_before: Collection[int]) -> CrawlResult:
        inputs = inputs_of(self._scope, self._page_fetcher.options, chain([start], roots))
        self._walk = walk = Walk(self._store, self._scope, self._plan, self._pool)
        if result := await self._last_result_if_it_holds(inputs):
            walk.result = result
        else:
            self._current = walk
            await walk.run(start, roots, listed_before)
        walk.result.run, walk.result.inputs = self._plan.run, inputs
        return walk.result

    async def _last_result_if_it_holds(self, inputs: int) -> CrawlResult | None:
        last, self.last_result = self.last_result, None
        if not last or last.inputs != inputs or self._plan.fresh or self._plan.in_rounds:
            return None
        self._current = recheck = Recheck(last, self._store, self._scope, self._pool)
        return last if await recheck.finds_no_change() else None

    async def check(self, ids: Iterable[int]) -> None:
        """Bring some records up to date, and those that they redirect to, without following their links."""
        self._round, names = None, self._store.names
        for _ in range(MAX_REDIRECTS):
            wanted = [url_id for url_id in ids if not self._scope.refusal(names[url_id])]
            upcoming = iter(wanted)
            records = [await self._pool.record_of(url_id, upcoming) for url_id in wanted]
            ids = {self._store.id_of(record.location) for record in records if record and record.location}

    async def probe(self, name: str, changed_at: float) -> int | None:
        """Ask for a made-up URL as a walk would."""
        return await self._pool.probe(name, changed_at, self._scope)

    def _is_due(self, url_id: int, record: Record) -> bool:
        if self._page_fetcher.renderer.needs.is_owed(self._store.names[url_id], record):
            return True
        if self._plan.is_current(record, self._page_fetcher.options.hash, time()):
            return False
        return self._round is None or url_id in self._round

    def _stale(self, result: CrawlResult) -> list[tuple[float, int]]:
        now, options_hash = time(), self._page_fetcher.options.hash
        return [
            (urgency(record, now) if record.options_hash == options_hash else float("inf"), url_id)
            for url_id, record in self._store.records()
            if result.reason(url_id) and not self._plan.is_current(record, options_hash, now)
        ]

    async def _tick(self) -> None:
        try:
            while True:
                for _ in range(_TICKS_BETWEEN_COMMITS):
                    await asyncio.sleep(_TICK_SECONDS)
                    self._keep_going()
                self._store.commit()
        except Exception as error:
            self._pool.stop(error)

    def _keep_going(self) -> None:
        if self._plan.seconds_left <= 0:
            self._pool.stop()
        self._pool.fill()
        if self._current and not self._pool.stopped:
            self._page_fetcher.pool.grow_if_busy(self._current.queued)
            if self._on_progress:
                self._on_progress(self._current.taken, self._current.queued)
