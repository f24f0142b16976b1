"""The crawl's one loop: a breadth-first walk that gives every URL its depth and its reason.

Pages are fetched ahead and in any order, but taken strictly in turn. So the result does not depend on which
response came first, nor on whether a record was fetched just now or before an interruption.
"""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain, filterfalse
from time import time

from msgspec.structs import replace

from crawler.content.corpus import Corpus
from crawler.content.duplicates import settle_canonicals, settle_duplicates
from crawler.content.judge import Judge
from crawler.content.sampling import Sampling
from crawler.crawl.dating import Dating
from crawler.crawl.frontier import Frontier
from crawler.crawl.plan import Plan
from crawler.crawl.prefetch import Prefetcher
from crawler.crawl.scope import Scope
from crawler.crawl.turns import Turns
from crawler.crawl.worker_pool import WorkerPool
from crawler.fetch.response import MAX_REDIRECTS
from crawler.parse.page import Page
from crawler.render.sampler import Sampler
from crawler.store.crawl_result import UNLINKED, CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.store.record import Record

STEPS_BETWEEN_BREATHS = 50  # a walk of stored records must still feed the workers, and notice a signal
_NO_ANSWER = (Reason.HTTP_ERROR, Reason.UNREACHABLE)
_MANY_PLACEHOLDERS = 10  # fewer may be pages that are gone, and say so with status 200


class Walk:
    """One pass over a site, from its start page and its seeds to a result."""

    def __init__(self, store: Store, scope: Scope, plan: Plan, pool: WorkerPool, sampler: Sampler) -> None:
        self._store, self._scope, self._pool, self._settings = store, scope, pool, scope.settings
        self.sampler, self._now = sampler, time()
        self.result = CrawlResult(settled_at=self._now)
        self.frontier = Frontier(self.result, store.names, scope)
        self._corpus = Corpus(store, self.result, is_folder=scope.settings.is_folder)
        is_never_sampled = (lambda _: True) if plan.checks_every_link else scope.is_never_a_trap
        self._sampling = Sampling(self._corpus, plan.sample, is_never_sampled, self._is_known)
        self._judge = Judge(self._corpus, self._probe, scope.is_never_a_trap)
        self._turns = Turns(self._corpus)
        self._traps = self._judge.traps
        self.dating = Dating(self._corpus, plan.same_night)
        self._hops: dict[int, tuple[int, int]] = {}  # how many led to a URL without a click, and from where
        self._canonicals: dict[int, int | None] = {}  # None: it names another site
        self._doubtful_canonicals: list[int] = []
        self._waiting_for: Counter[int] = Counter()  # how many pages give way to each canonical, if it works
        self._never_read: set[int] = set()
        self._pages_left = self._settings.max_pages or float("inf")
        self._past_max_pages: list[int] = []
        prefetcher = Prefetcher(self._corpus, scope, self.frontier, self._traps)
        self._upcoming = prefetcher.upcoming(pool, lambda: self._pages_left)
        self.taken = self._taken_at_trial = 0

    @property
    def queued(self) -> int:
        return len(self.frontier)

    async def run(
        self, start: int, seeds: Collection[int], listed_before: Collection[int], detours: Collection[int] = ()
    ) -> CrawlResult:
        """`detours` are the URLs that the last walk did not list, but passed on its way to pages that it did."""
        self._known_ways = seeds, listed_before, detours
        self.frontier.add([start], parent=0)
        await self._drain()
        await self._follow_scripts()
        await self._walk_unlinked(seeds)
        await self._follow_scripts(listed_before)
        # Only a walk that has seen every link can show that none leads to a page.
        may_lack_links = self.result.unvisited or self.sampler.may_lack_links
        if may_lack_links or not self._never_read.isdisjoint(listed_before) or self.dating.placeholders():
            self.result.settled_at = 0
            await self._walk_unlinked(listed_before)
        await self._conclude(listed_before)
        return self.result

    async def _walk_unlinked(self, roots: Collection[int]) -> None:
        self._traps.vouch_for(roots)
        self.frontier.depth = UNLINKED
        self.frontier.add(self.frontier.unseen(roots), parent=0)
        await self._drain()

    async def _follow_scripts(self, listed_before: Collection[int] = ()) -> None:
        """Go on with the links that only scripts add, as if their pages had been sent with them."""
        async for url_id, links in self.sampler.more_links(self.result, listed_before):
            record = self._store.record(url_id)
            assert record
            assert record.page
            followed, shunned = self._scope.links_of(replace(record, links=links), record.page)
            self.frontier.depth = self.result.depths[url_id]
            self._queue(url_id, self.frontier.unseen(unpack(followed)), shunned)
            await self._drain()

    async def _drain(self) -> None:
        while url_id := self.frontier.pop() or await self._go_on():
            if self._traps.is_parked(url_id):
                self._traps.park(url_id)
                self.frontier.drop(url_id, Reason.TRAP)
            elif self._pages_left <= 0:
                self.result.reasons[url_id] = Reason.LIMIT
                self._past_max_pages.append(url_id)
            elif record := await self._pool.record_of(url_id, self._upcoming):
                await self._take(url_id, record)
            else:
                self.result.reasons[url_id] = Reason.LIMIT
                self.result.unvisited += 1
            self.taken += 1
            if not self.taken % STEPS_BETWEEN_BREATHS:
                await asyncio.sleep(0)

    async def _go_on(self) -> int | None:
        """The frontier is empty, but some of what was passed over may be wanted after all."""
        wanted = self._traps.release() or self._sampling.of_fertile_patterns() or await self._trial()
        if not wanted and (wanted := self.frontier.resume()):
            self._turns.begin_next()
        self.frontier.take_back(wanted)
        return self.frontier.pop()

    async def _trial(self) -> Sequence[int]:
        """Judge the site as it stands, to learn which patterns yield, or how far --max-pages is from being reached."""
        if not (self._sampling.needs_a_trial or self._past_max_pages) or self.taken == self._taken_at_trial:
            return ()
        self._taken_at_trial, fetched = self.taken, self.result.listed
        with self.result.on_trial():
            await self._judge.leave_out_soft_404s()
            self._leave_out_copies_and_junk()
            listed, wanted = self.result.listed, self._sampling.after_a_trial()
        if self._past_max_pages and (shortfall := (self._settings.max_pages or 0) - listed) > 0:
            self._pages_left = shortfall * fetched / max(1, listed)  # as many will be junk as so far
            wanted, self._past_max_pages = self._past_max_pages, []
        return wanted

    @cached_property
    def _known(self) -> bytearray:
        known = bytearray(len(self._store.names))
        for url_id in chain(*self._known_ways):
            known[url_id] = True
        return known

    def _is_known(self, url_id: int) -> bool:
        """A seed, a page of the last sitemap, or a way to one."""
        return any(self._known[url_id : url_id + 1])

    async def _take(self, url_id: int, record: Record) -> None:
        """Give a fetched URL its reason, and queue what it leads to. `_conclude` may still leave a listed one out."""
        name, result = self._store.names[url_id], self.result
        result.reasons[url_id] = reason = self._scope.verdict(name, record, self._now)
        if record.trouble:
            result.unknown.add(url_id)
            if not record.status and record.trouble.is_recent(self._now):
                self._never_read.add(url_id)
        if reason is Reason.NOT_FOUND:
            self._pages_left -= self._waiting_for.pop(url_id, 0)
        elif reason is Reason.REDIRECT:
            self._follow_redirect(url_id, record)
        elif (page := record.page) and reason not in _NO_ANSWER:
            result.content_hashes[url_id] = page.content_hash
            result.signatures[url_id] = record.version.signature if record.version else 0
            result.shells += page.shell
            if page.cut:
                result.cut_pages.add(url_id)
            if not page.shell and await self._judge.is_the_home_page_again(url_id):
                return
            self.dating.note(url_id, record)
            self.sampler.see(url_id, record, page)
            await self._follow_links(url_id, record, page)
            if page.canonical is not None:
                self._follow_canonical(url_id, page.canonical, page.canonical_in_body)
            elif "?" in name and (cleaned := self._scope.cleaned(name)) != name:
                self._go_without_a_click(url_id, self._store.id_of(cleaned))
            self._count(url_id, reason)

    def _count(self, url_id: int, reason: Reason) -> None:
        canonical = self._canonicals.get(url_id, url_id)
        if reason is not Reason.LISTED or not canonical:
            return
        if canonical == url_id or self.result.reason(canonical) is Reason.NOT_FOUND:
            self._pages_left -= 1
        elif self._settings.max_pages:
            self._waiting_for[canonical] += 1

    async def _follow_links(self, url_id: int, record: Record, page: Page) -> None:
        followed, shunned = self._scope.links_of(record, page)
        links = unpack(followed)
        unseen = self.frontier.unseen(links)
        await self._judge.take(url_id, page, links, unseen)
        self._sampling.take(url_id, links, unseen)
        self._queue(url_id, unseen, shunned)

    def _queue(self, url_id: int, unseen: list[int], shunned: bytes) -> None:
        frontier = self.frontier
        if frontier.clicks == self._settings.max_depth:
            if frontier.skip(unseen, url_id, Reason.LIMIT):
                self.result.limits.add("--max-depth")
        elif unseen:
            frontier.add(self._hold_back(unseen, url_id), url_id, clicked=True)
        if shunned:
            frontier.skip(frontier.unseen(unpack(shunned)), url_id, Reason.NOFOLLOW)

    def _hold_back(self, unseen: list[int], parent: int) -> Iterable[int]:
        """Returns the links to queue now. Under --max-depth none waits, or what lies behind it could seem too deep."""
        if self._settings.max_depth is not None:
            return unseen
        waiting = self._sampling.hold_back(unseen, parent)
        self.frontier.skip(filter(waiting.__contains__, unseen), parent, Reason.SKIPPED)
        wanted = list(filterfalse(waiting.__contains__, unseen))
        later = self._turns.hold_back(wanted, parent)
        self.frontier.postpone(filter(later.__contains__, wanted), parent)
        return filterfalse(later.__contains__, wanted)

    def _follow_redirect(self, url_id: int, record: Record) -> None:
        if not record.location or not record.location.startswith("/"):
            return
        self.result.successors[url_id] = target = self._store.id_of(record.location)
        if not self._is_too_far(url_id, target):
            self._go_without_a_click(url_id, target)

    def _follow_canonical(self, url_id: int, canonical: str, is_in_body: bool) -> None:
        if is_in_body and canonical.partition("?")[0] != self._store.names[url_id].partition("?")[0]:
            self._doubtful_canonicals.append(url_id)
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
        is_unseen = bool(self.frontier.unseen([target]))
        self._traps.pass_on(url_id, target, is_unseen=is_unseen)
        if is_unseen:
            self.frontier.add([target], url_id)
        else:
            self.frontier.bring_forward(target, url_id)

    async def _probe(self, name: str, changed_at: float) -> int | None:
        url_id = await self._pool.probe(name, changed_at, self._scope) if self._pages_left > 0 else None
        if (record := self._store.record(self._store.find(name) or 0)) and record.trouble:
            self.result.settled_at = 0
        return url_id

    async def _conclude(self, listed_before: Collection[int]) -> None:
        """The verdicts that need the whole site."""
        result, hashes = self.result, self.result.content_hashes
        await self._judge.leave_out_soft_404s()
        placeholders = self.dating.placeholders()
        is_outage = len(placeholders) >= _MANY_PLACEHOLDERS or any(not result.depths[page] for page in placeholders)
        for url_id in placeholders:
            if is_outage or result.reasons[url_id] == Reason.LISTED:
                result.unknown.add(url_id)
                self._never_read.add(url_id)
                self._canonicals.pop(url_id, None)
                hashes[url_id] = 0
        self._hold_over(listed_before)
        self._leave_out_copies_and_junk()
        if self._sampling.waiting:  # the next night has another sample
            result.settled_at = 0
        if (most := self._settings.max_pages) and (self._past_max_pages or result.listed > most):
            listed = sorted(result.ids(Reason.LISTED), key=lambda page: (result.depths[page], self._store.names[page]))
            for url_id in listed[most:]:
                result.reasons[url_id] = Reason.LIMIT
            result.limits.add("--max-pages")

    def _leave_out_copies_and_junk(self) -> None:
        result, hashes, canonicals = self.result, self.result.content_hashes, dict(self._canonicals)
        for url_id in self._doubtful_canonicals:  # in the body, anyone who can comment may have put it there
            target = canonicals.get(url_id)
            if not target or hashes[result.redirect_chain(target)[-1]] != hashes[url_id]:
                canonicals.pop(url_id, None)
        settle_duplicates(result, self._store.names, settle_canonicals(result, canonicals), self._corpus.has_more_items)
        self._judge.leave_out_junk()

    def _hold_over(self, listed_before: Collection[int]) -> None:
        """A page that could not be checked stays as it was: listed, or not."""
        result = self.result
        was_listed = result.unknown.intersection(listed_before) if result.unknown else set()
        for url_id in was_listed & self._never_read:
            if not self._scope.is_unwanted(self._store.names[url_id]):
                result.reasons[url_id] = Reason.LISTED
        for url_id in result.unknown - was_listed:
            if result.reasons[url_id] == Reason.LISTED:
                record = self._store.record(url_id)
                answered = record and record.trouble and record.trouble.status
                result.reasons[url_id] = Reason.HTTP_ERROR if answered else Reason.UNREACHABLE
