"""A whole crawl: as many walks as the time allows, with the work saved as it goes."""

import asyncio
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, takewhile, tee
from time import time
from typing import Self

from crawler.content.corpus import Corpus
from crawler.crawl.dating import Dating
from crawler.crawl.history import History
from crawler.crawl.page_fetcher import PageFetcher
from crawler.crawl.plan import Plan
from crawler.crawl.quick import QuickRun
from crawler.crawl.recheck import Recheck, inputs_of
from crawler.crawl.scope import Scope
from crawler.crawl.walk import Walk
from crawler.crawl.worker_pool import WorkerPool
from crawler.fetch.response import MAX_REDIRECTS
from crawler.render.sampler import Sampler
from crawler.render.script_files import ScriptFiles
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Store
from crawler.store.metadata import LastRun
from crawler.store.record import Record

# Called with how many URLs are done and how many are queued.
OnProgress = Callable[[int, int], None]

_TICK_SECONDS = 0.04
_TICKS_BETWEEN_COMMITS = 10  # what a kill can lose


class Crawl:
    """The walks of one run, with the worker pool that they share and the clock that stops them."""

    dating: Dating  # of the latest result

    def __init__(
        self, fetcher: PageFetcher, store: Store, scope: Scope, plan: Plan, on_progress: OnProgress | None
    ) -> None:
        self._page_fetcher, self._scope, self._plan, self._on_progress = fetcher, scope, plan, on_progress
        self._store = store
        self._checks_known = True  # else only new URLs are fetched, and the others stay as they are stored
        self._pool = WorkerPool(fetcher, History(store, fetcher.options, plan, scope), store, self._is_due)
        self._scripts = ScriptFiles(fetcher.renderer.needs, fetcher.relay, fetcher.site)
        self._current: Walk | Recheck | None = None
        self._last_result: CrawlResult | None = None  # the next `run` uses it up
        self._detours: Collection[int] = ()
        self._warnings: list[str] = []  # of the latest walk
        self.quick: QuickRun | None = None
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
    def is_cut_short(self) -> bool:
        return self.out_of_time or bool(self.stall)

    def go_on_from(self, last_run: LastRun, leads: Sequence[int]) -> None:
        """Before `run`: the last result may still hold, and shows what to ask first."""
        self._last_result, self._detours = last_run.result, last_run.result.detours()
        if not last_run.published:
            last_run.result.inputs = 0
        if self._scope.settings.quick:
            self.quick = QuickRun(self._store, last_run.result, leads)

    async def run(self, start: int, seeds: Collection[int] = (), listed_before: Collection[int] = ()) -> CrawlResult:
        self._start, self._seeds, self._listed_before = start, seeds, listed_before
        result = await self._quick_run() or await self._full_run()
        self.notes += self._warnings
        await self.dating.judge(self._pool, only=self.quick.said_to_have_changed if self.quick else None)
        self._pool.raise_any_error()
        self.out_of_time = (self._pool.stopped or self._plan.seconds_left <= 0) and not self.stall
        if self.out_of_time:  # a recheck would spend every run on the same pages
            result.inputs = 0
        return result

    async def _quick_run(self) -> CrawlResult | None:
        """None if the run is not quick, or turns out to need every page."""
        if not (quick := self.quick):
            return None
        await quick.ask(self._start, self.check)
        inputs = self._inputs(self._seeds)
        if quick.last.inputs == inputs and quick.finds_no_change():
            self.dating, self._last_result = self._dating_of(quick.last), None
            return quick.last
        result = await self._walk_site(self._listed_before, checks_known=False)  # no page goes for want of a link
        result.inputs, result.settled_at = inputs, 0
        if quick.has_broken(result):
            self.quick = None
            self.notes.append("Most of the pages that --quick asked have broken, so all were checked.")
            return None
        return result

    async def _full_run(self) -> CrawlResult:
        return await self._last_result_if_it_holds() or await self._in_rounds() or await self._walk_site()

    async def _walk_site(self, more_seeds: Collection[int] = (), *, checks_known: bool = True) -> CrawlResult:
        roots = dict.fromkeys([*more_seeds, *self._seeds]) if more_seeds else self._seeds  # an audit's may be millions
        self._current = walk = Walk(self._store, self._scope, self._plan, self._pool, self._new_sampler())
        self._checks_known, self.dating = checks_known, walk.dating
        with closing(walk.sampler) as sampler:
            result = await walk.run(self._start, roots, self._listed_before, self._detours)
        if sampler.learn(result):  # a whole kind of page has proved to need the browser, and is due again
            return await self._walk_site(more_seeds, checks_known=checks_known)
        self._checks_known, self._warnings = True, sampler.warnings
        result.run, result.inputs = self._plan.run, self._inputs(roots)
        result.reader = self._page_fetcher.options.reader
        return result

    def _new_sampler(self) -> Sampler:
        def seconds_left() -> float:
            return self._plan.seconds_left if self._checks_known and not self._pool.stopped else 0

        fetcher = self._page_fetcher
        return Sampler(fetcher.renderer, fetcher.relay, self._scripts, self._store, self._scope.settings, seconds_left)

    def _inputs(self, roots: Iterable[int]) -> int:
        return inputs_of(self._scope, self._page_fetcher.options, chain([self._start], roots))

    def _dating_of(self, last: CrawlResult) -> Dating:
        """For a result that is kept, since a walk would only reach the same."""
        return Dating(Corpus(self._store, last, is_folder=self._scope.settings.is_folder), self._plan.same_night)

    async def _last_result_if_it_holds(self) -> CrawlResult | None:
        last = self._last_result
        if not last or last.inputs != self._inputs(self._seeds) or self._plan.fresh:
            return None
        self.dating = self._dating_of(last)
        self._current = recheck = Recheck(last, self._store, self._scope, self._pool, self.dating)
        if not (await recheck.finds_no_change() and await self._new_sampler().finds_no_change()):
            return None
        last.run, self._last_result = self._plan.run, None
        return last

    async def _in_rounds(self) -> CrawlResult | None:
        """Under --max-time: the known pages for their share of it, then the new ones, then the other known ones.

        It gives a result only if the time runs out among the new ones. If the share is enough, it costs no walk.
        """
        plan, last, self._last_result = self._plan, self._last_result, None
        if not (last and plan.in_rounds):
            return None
        known = iter(plan.most_urgent(last, self._store, self._page_fetcher.options.hash))
        del last  # a million URLs' worth of memory
        for_new_pages = plan.seconds_left * (1 - plan.known_share)
        await self._check_in_turn(known, until_left=for_new_pages)
        if plan.seconds_left > for_new_pages:
            return None
        result = await self._walk_site(checks_known=False)
        if self._pool.stopped:
            return result
        await self._check_in_turn(known, until_left=0)
        return None

    async def _check_in_turn(self, ids: Iterator[int], until_left: float) -> None:
        """Bring records up to date, until only so many seconds are left."""
        wanted = (url_id for url_id in ids if not self._scope.refusal(self._store.names[url_id]))
        turns, upcoming = tee(takewhile(lambda _: self._plan.seconds_left > until_left, wanted))
        for url_id in turns:
            await self._pool.record_of(url_id, upcoming)

    async def check(self, ids: Iterable[int]) -> None:
        """Bring some records up to date, and those that they redirect to, without following their links."""
        names = self._store.names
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
        return self._checks_known and not self._plan.is_current(record, self._page_fetcher.options.hash, time())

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
