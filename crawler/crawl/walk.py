"""The only crawl loop: a breadth-first walk that gives every URL its depth and its reason.

Pages are fetched ahead and in any order, but taken strictly in turn. So the result does not depend on which
response came first, nor on whether a record was fetched just now or before an interruption.
"""

import asyncio
from collections.abc import Collection, Iterable, Iterator
from time import time

from crawler.content.duplicates import settle_canonicals, settle_duplicates
from crawler.crawl.conclusion import hold_over, leave_out_traps
from crawler.crawl.frontier import Frontier
from crawler.crawl.scope import Scope
from crawler.crawl.traps.budget import Traps
from crawler.crawl.traps.noise import Noise
from crawler.crawl.worker_pool import WorkerPool
from crawler.fetch.response import MAX_REDIRECTS
from crawler.parse.page import Page
from crawler.store.crawl_result import UNLINKED, CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.store.record import Record

_DEEP = 4
_STEPS_BETWEEN_BREATHS = 500  # a walk of stored records must still notice a signal
_MAX_GUESSES = 500
_NO_ANSWER = (Reason.HTTP_ERROR, Reason.UNREACHABLE)


class Walk:
    def __init__(self, store: Store, scope: Scope, scheduler: WorkerPool, noise: Noise) -> None:
        self._store, self._scope, self._scheduler, self._noise = store, scope, scheduler, noise
        self._settings = scope.settings
        self._now = time()
        self.result = CrawlResult()
        self.frontier = Frontier(self.result, store.names, scope)
        self._traps = Traps(store.names, scope, self._is_met)
        self._hops: dict[int, tuple[int, int]] = {}  # how many led to a URL without a click, and from where
        self._canonicals: dict[int, int | None] = {}  # None: it names another site
        self._never_read: set[int] = set()
        self._pages_left = self._settings.max_pages or float("inf")
        self._guesses = self._guess()
        self.taken = 0
        noise.begin_walk()
        scheduler.upcoming = self._upcoming

    async def run(self, start: int, seeds: Iterable[int], listed_before: Collection[int]) -> CrawlResult:
        self.frontier.add([start], parent=0)
        await self._drain()
        await self._walk_unlinked(seeds)
        # Only a walk that has seen every link can show that none leads to a page.
        if self.result.unvisited or not self._never_read.isdisjoint(listed_before):
            await self._walk_unlinked(listed_before)
        hold_over(self.result, self._store, self._scope, listed_before, self._never_read)
        leave_out_traps(self.result, self._store, self._scope, self._traps.fetched_on_the_way(), self._canonicals)
        settle_duplicates(self.result, self._store.names, settle_canonicals(self.result, self._canonicals))
        return self.result

    async def _walk_unlinked(self, roots: Iterable[int]) -> None:
        self._traps.vouch_for(roots := list(roots))
        self.frontier.depth = UNLINKED
        self.frontier.add(self.frontier.unseen(roots), parent=0)
        await self._drain()

    async def _drain(self) -> None:
        while url_id := self.frontier.pop():
            self._scheduler.deep = self.frontier.clicks >= _DEEP
            if self._traps.cuts(url_id):
                self.frontier.drop(url_id, Reason.TRAP)
            elif self._pages_left <= 0:
                self.result.reasons[url_id] = Reason.LIMIT
                self.result.limits.add("--max-pages")
            elif record := await self._scheduler.record_of(url_id):
                await self._take(url_id, record)
            else:
                self.result.reasons[url_id] = Reason.LIMIT
                self.result.unvisited += 1
            self.taken += 1
            if not self.taken % _STEPS_BETWEEN_BREATHS:
                await asyncio.sleep(0)

    async def _take(self, url_id: int, record: Record) -> None:
        name, result = self._store.names[url_id], self.result
        result.reasons[url_id] = reason = self._scope.verdict(name, record, self._now)
        if record.trouble:
            result.unknown.add(url_id)
            if not record.status and record.trouble.is_recent(self._now):
                self._never_read.add(url_id)
        if reason is Reason.REDIRECT:
            self._follow_redirect(url_id, record)
        elif (page := record.page) and reason not in _NO_ANSWER:
            if page.lines is not None and not record.fetched_twice:
                await self._rule_out_noise(url_id, record, page)
            self._pages_left -= reason is Reason.LISTED and page.canonical in (None, "", name)
            result.content_hashes[url_id], result.signatures[url_id] = (
                page.content_hash,
                page.signature,
            )
            result.shells += page.shell
            if page.cut:
                result.cut_pages.add(url_id)
            self._follow_links(url_id, record, page)
            if page.canonical is not None:
                self._follow_canonical(url_id, page.canonical)

    async def _rule_out_noise(self, url_id: int, record: Record, page: Page) -> None:
        name, traps = self._store.names[url_id], self._traps
        followed, _ = self._links_of(record, page)
        await self._noise.rule_out(
            name,
            self.frontier.clicks,
            has_new_text=lambda: traps.has_new_text(name, page),
            has_new_link=lambda: traps.has_new_link(name, page, record.steady_among(unpack(followed))),
            look_again=lambda: self._scheduler.look_again(url_id, record),
        )

    def _follow_links(self, url_id: int, record: Record, page: Page) -> None:
        frontier = self.frontier
        followed, shunned = self._links_of(record, page)
        links = unpack(followed)
        unseen = frontier.unseen(links)
        self._traps.weigh(url_id, page, links, record.steady_among(links), unseen)
        if unseen and frontier.clicks == self._settings.max_depth:
            if frontier.skip(unseen, url_id, Reason.LIMIT):
                self.result.limits.add("--max-depth")
        elif unseen:
            frontier.add(unseen, url_id, clicked=True)
        if shunned:
            frontier.skip(frontier.unseen(unpack(shunned)), url_id, Reason.NOFOLLOW)

    def _links_of(self, record: Record, page: Page) -> tuple[bytes, bytes]:
        """Those to follow, and the others."""
        if self._settings.follow_nofollow:
            return record.links + record.nofollow_links, b""
        # A staging copy says "noindex, nofollow", and means the two as one.
        if page.nofollow and not (page.noindex and self._settings.ignore_noindex):
            return b"", record.links + record.nofollow_links
        return record.links, record.nofollow_links

    def _follow_redirect(self, url_id: int, record: Record) -> None:
        if not record.location or not record.location.startswith("/"):
            return
        self.result.successors[url_id] = target = self._store.id_of(record.location)
        if not self._is_too_far(url_id, target):
            self._go_without_a_click(url_id, target)

    def _follow_canonical(self, url_id: int, canonical: str) -> None:
        if canonical.startswith("/"):
            self._canonicals[url_id] = target = self._store.id_of(canonical)
            if target == url_id:
                return
            if self._is_too_far(url_id, target):  # each names the next for ever, so the first is the page
                first = self._hops[url_id][1]
                if first in self._canonicals:
                    del self._canonicals[first]
                    self.result.broken_canonicals.add(first)
            else:
                self._go_without_a_click(url_id, target)
        elif canonical:
            self._canonicals[url_id] = None
        else:
            self.result.broken_canonicals.add(url_id)

    def _is_too_far(self, url_id: int, target: int) -> bool:
        """Counts one more hop, by redirect or canonical, and stops at the limit."""
        if not self.frontier.unseen([target]):
            return False
        hops, first = self._hops.get(url_id, (0, url_id))
        if hops < MAX_REDIRECTS:
            self._hops[target] = hops + 1, first
            return False
        self.frontier.skip([target], url_id, Reason.LIMIT)
        return True

    def _go_without_a_click(self, url_id: int, target: int) -> None:
        if self.frontier.unseen([target]):
            self._traps.pass_on(url_id, target)
            self.frontier.add([target], url_id)
        else:
            if not self._traps.doubts(url_id):
                self._traps.vouch_for([target])
            self.frontier.bring_forward(target, url_id)

    def _is_met(self, name: str) -> bool:
        return bool(self.result.reason(self._store.find(name) or 0))

    def _upcoming(self) -> int | None:
        """The next URL that is worth fetching before its turn."""
        while self.frontier.prefetched < self._pages_left - 1 and (url_id := self.frontier.prefetch()):
            if not self._traps.cuts(url_id):
                return url_id
        has_limits = self._settings.max_pages or self._settings.max_depth is not None
        return None if has_limits else next(self._guesses)

    def _guess(self) -> Iterator[int | None]:
        """While a slow page holds the walk up, the links of the pages that have come since keep the slots full."""
        arrivals, guessed = self._scheduler.arrivals, set[int]()
        while True:
            if len(guessed) >= _MAX_GUESSES:
                guessed = set(self.frontier.unseen(guessed))
            if not arrivals or len(guessed) >= _MAX_GUESSES:
                yield None
                continue
            url_id = arrivals.popleft()
            waiting = url_id in guessed or self.result.reason(url_id) is Reason.QUEUED
            record = self._store.record(url_id) if waiting and not self._traps.doubts(url_id) else None
            if record and record.page and not record.location:
                for link in self.frontier.unseen(unpack(self._links_of(record, record.page)[0])):
                    if link not in guessed and not self._scope.refusal(self._store.names[link]):
                        guessed.add(link)
                        yield link
