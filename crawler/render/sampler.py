"""Finding the links that only scripts add, and learning which pages need the browser for them.

When a walk has run out of links, a few of its pages are rendered, and the walk goes on with what they gained. Each
step depends only on the pages taken so far and on what is stored, and nothing is learned until the walk has ended.
So neither the order of answers nor an interruption changes the sample.
"""

import asyncio
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, islice
from time import time

from crawler.fetch.retry import StalledError
from crawler.parse.page import Page
from crawler.parse.scripts import Scripts
from crawler.render.chromium import NoBrowserError
from crawler.render.kinds import Group, Kind, sample_of
from crawler.render.needs import Sample, group_of, hash_of, path_of, signs_of
from crawler.render.relay import Relay
from crawler.render.renderer import Renderer
from crawler.render.script_files import Evidence, ScriptFiles
from crawler.settings.options import Settings
from crawler.store.crawl_result import UNLINKED, Column, CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.store.record import Record

_SAMPLE_OF_A_KIND = 3  # and twice that, once one of its pages has proved to need the browser
_ORPHANS_CHECKED = 3
_JUNK = (Reason.VARIANT, Reason.TRAP, Reason.NOT_FOUND)
_WITHOUT_CONTENT = (Reason.EMPTY, Reason.SOFT_404)


@dataclass
class _Trial:
    """What the browser made of one sampled page."""

    links: bytes  # those that it gained, packed
    trouble: str | None  # why it may have more
    found: Collection[int] = ()  # the pages that the walk then came to


class Sampler:
    """The browser's part in one walk. It renders a sample of each kind of page whose scripts could add links."""

    def __init__(
        self,
        renderer: Renderer,
        relay: Relay,
        files: ScriptFiles,
        store: Store,
        settings: Settings,
        seconds_left: Callable[[], float],
    ) -> None:
        """With no seconds left it asks the site for nothing, and goes by what is stored."""
        self._renderer, self._relay, self._files, self._store = renderer, relay, files, store
        self._settings, self._seconds_left = settings, seconds_left
        self._needs, self._names, self._result = renderer.needs, store.names, CrawlResult()
        self._taken = array("I")  # the walk's pages, in turn
        self._groups: dict[int, Group] = {}
        self._weights = Column("I")  # by id; more links weigh more, and a page that is slow to render nothing
        self._due: dict[int, Kind] = {}  # by its first page, each kind that was without a sample at some step
        self._head_start: list[asyncio.Task[None]] = []
        self._trials: dict[int, _Trial] = {}
        self._tried: set[int] = set()  # the pages whose trials the walk has been given
        self._lacking: dict[int, str] = {}  # the pages whose scripts did not run to their end, and why
        self._is_cut_short = False

    @property
    def may_lack_links(self) -> bool:
        """Then the walk cannot show that no link leads to a page."""
        return bool(self._lacking or (self._is_cut_short and self._needs.pages))

    @property
    def warnings(self) -> list[str]:
        pages = sorted((self._names[page], why) for page, why in self._lacking.items() if not self._is_junk(page))
        others = f" and {len(pages) - 1:,} more" if len(pages) > 1 else ""
        return [
            f"Warning: links that scripts add may be missing from {self._renderer.site.public_url(name)}{others}: {why}"
            for name, why in pages[:1]
        ]

    async def finds_no_change(self) -> bool:
        """Whether the result of an earlier walk may stand, as far as scripts go."""
        if self._needs.forget_old_samples(time()) or not await self._ask(self._files.are_unchanged):
            return False
        return not (self._needs.is_unfinished and await self._ask(self._renderer.browser.running))

    def see(self, url_id: int, record: Record, page: Page) -> None:
        """Note a page that the walk takes. This is all that an ordinary page costs here."""
        self._taken.append(url_id)
        if page.lacks_links:
            self._lacking[url_id] = page.lacks_links
        if not page.scripts or page.rendered:
            return
        if (key := group_of(page.scripts)) not in self._groups:
            self._groups[key] = Group(key, page.scripts)
            if len(self._taken) == 1 and not (self._needs.samples or self._needs.pages):
                self._head_start.append(asyncio.create_task(self._begin_beside_the_walk(url_id, page.scripts)))
        self._groups[key].ids.append(url_id)
        self._weights.grow(len(self._names))
        self._weights[url_id] = 0 if page.scripts.bulk else 1 + len(record.links)

    async def more_links(
        self, result: CrawlResult, listed_before: Collection[int] = ()
    ) -> AsyncIterator[tuple[int, bytes]]:
        """Pages, each with links that its scripts add. The walk follows those to their end before it asks for more.

        `listed_before` is given once the walk has been everywhere else.
        """
        self._result = result
        await self._ask(lambda: asyncio.gather(*self._head_start))
        self._needs.forget_old_samples(time())
        if self._needs.samples and await self._ask(lambda: self._has_orphans(listed_before)):
            self._needs.samples.clear()
        offered = set[str]()
        while True:
            await self._ask(lambda: self._files.read(self._script_names()))
            taken = len(self._taken)
            for group in list(self._groups.values()):
                if menu := [name for name in self._evidence(group).menu if name not in offered]:
                    offered.update(menu)
                    yield group.ids[0], self._store.pack(menu)
            if len(self._taken) > taken:  # the new pages may have other scripts
                continue
            if not (sample := await self._next_sample()):
                return
            for url_id in sample:  # one at a time, so that a menu which all of them gain is credited to the first
                trial, taken = self._trials[url_id], len(self._taken)
                yield url_id, trial.links
                trial.found = self._taken[taken:]

    def learn(self, result: CrawlResult) -> bool:
        """Remember what the sample showed, now that the pages it led to are judged.

        Returns whether a whole kind has proved to need the browser, so that its other pages are due.
        """
        self._result, needs, names = result, self._needs, self._names
        for url_id in self._fruitful_trials():
            self._keep_links(url_id)
        needs.is_unfinished = self._is_cut_short or not all([*map(self._close_sample, self._due.values())])
        rendered = list(filter(self._is_rendered, self._kinds()))
        needs.junk = {names[page] for kind in rendered for page in filter(self._is_junk, kind.ids)} - needs.pages
        known, needs.patterns = needs.patterns, {}
        for kind in rendered:
            needs.patterns.setdefault(kind.group.key, []).append(kind.pattern.regex)
        self._files.keep_only(self._script_names())
        self._store.commit(needs)
        new = (kind for kind in rendered if kind.pattern.regex not in known.get(kind.group.key, ()))
        pages = chain.from_iterable(kind.ids for kind in new)
        return self._seconds_left() > 0 and any(needs.is_owed(names[page], self._record(page)) for page in pages)

    def close(self) -> None:
        for task in self._head_start:
            task.cancel()

    async def _ask(self, work: Callable[[], Awaitable[object]]) -> object:
        """The result of work that needs the site or the browser. None if there was no time for it, or no browser."""
        with suppress(TimeoutError, StalledError, NoBrowserError):
            if (seconds := self._seconds_left()) > 0:
                return await asyncio.wait_for(work(), seconds)
        return None

    async def _begin_beside_the_walk(self, start: int, scripts: Scripts) -> None:
        """If the start page's scripts load data, it will be in the first sample whatever the walk finds."""
        await self._ask(lambda: self._files.read(scripts.files))
        if self._files.evidence(self._names[start], scripts, bool).loads:
            await self._ask(lambda: self._try(start))

    async def _has_orphans(self, listed_before: Collection[int]) -> bool:
        """Live pages have lost their last link, as when a list outgrows its first screen."""
        site, result = self._renderer.site, self._result
        unseen = (self._names[page] for page in listed_before if not result.reason(page))
        for name in nsmallest(_ORPHANS_CHECKED * result.complete, unseen):
            answer = await self._relay.get(site.origin + name)
            if answer.outcome.status == 200 and site.name_of(answer.url) == name:
                return True
        return False

    async def _next_sample(self) -> list[int]:
        """The pages that the sample has grown by, rendered."""
        kinds = self._kinds()
        due = [kind for kind in kinds if kind.is_due]
        self._due |= {kind.ids[0]: kind for kind in due}
        candidates = {kind: self._candidates(kind) for kind in due if not self._is_rendered(kind)}
        best_first = sorted(filter(candidates.get, candidates), key=lambda kind: self._rank(candidates[kind][0]))
        needy = sum(len(kind.needy) for kind in kinds)
        sample = sample_of({kind: candidates[kind] for kind in best_first}, needy)
        sample = [page for page in sample if page not in self._tried]
        self._is_cut_short = bool(sample) and not await self._ask(lambda: self._try_all(sample, best_first))
        sample = [page for page in sample if page in self._trials]
        self._tried.update(sample)
        self._lacking |= {page: why for page in sample if (why := self._trials[page].trouble)}
        return sample

    async def _try_all(self, sample: list[int], kinds: list[Kind]) -> bool:
        if "--max-pages" in self._result.limits:
            return False
        try:
            await self._renderer.browser.running()
        except NoBrowserError as error:
            for group in (kind.group for kind in kinds):
                for name in self._evidence(group).unseen[:1]:
                    self._lacking[group.ids[0]] = f"its scripts name {name}. Running them takes a browser, but {error}"
            raise
        await asyncio.gather(*(self._try(page) for page in sample if page not in self._trials))
        return True

    async def _try(self, url_id: int) -> None:
        links, trouble = await self._renderer.added_links(self._names[url_id], self._relay)
        self._trials[url_id] = _Trial(self._store.pack(links), trouble)

    def _kinds(self) -> list[Kind]:
        """Those whose scripts could add links, as the walk has them so far."""
        needy = {*filter(None, map(self._store.find, self._needs.pages)), *self._fruitful_trials()}
        samples, kinds = defaultdict[int, list[Sample]](list), []
        for sample in self._needs.samples:
            samples[sample.code].append(sample)
        for group in self._groups.values():
            if self._evidence(group).could_add_links or not needy.isdisjoint(group.ids):
                scope = self._settings.include, self._settings.exclude
                code = hash_of(self._files.sizes(group.scripts), signs_of(group.scripts), scope)
                kinds += group.kinds(self._names, needy, code, samples[code])
        return kinds

    def _fruitful_trials(self) -> list[int]:
        """The sampled pages that led to a page which is listed. Until the walk has ended, that may yet prove junk."""
        reason = self._result.reason
        return [page for page, trial in self._trials.items() if Reason.LISTED in map(reason, trial.found)]

    def _candidates(self, kind: Kind) -> list[int]:
        pages = (page for page in sorted(kind.ids, key=self._rank) if page not in kind.needy)
        return list(islice(filter(self._can_speak_for_its_kind, pages), _SAMPLE_OF_A_KIND * (1 + bool(kind.needy))))

    def _rank(self, url_id: int) -> tuple[bool, int, str]:
        """The start page, then those with the most links, as lists have. One that is slow to render comes last."""
        return url_id != self._taken[0], -self._weights[url_id], self._names[url_id]

    def _can_speak_for_its_kind(self, url_id: int) -> bool:
        result, name, record = self._result, self._names[url_id], self._record(url_id)
        parent = self._names[result.parents[url_id]]
        is_a_view = parent.startswith(f"{path_of(name)}?") and name.count("&") > parent.count("&")
        is_a_copy = url_id != self._taken[0] and self._page(url_id).canonical not in (None, name)
        is_at_the_limit = result.depths[url_id] % UNLINKED == self._settings.max_depth
        return not (is_a_view or is_a_copy or is_at_the_limit or record.trouble or record.gone)

    def _is_rendered(self, kind: Kind) -> bool:
        """All its pages go to the browser. Once they do, they go on doing so for as long as one of them is needy."""
        known = self._needs.patterns.get(kind.group.key, ())
        return kind.is_needy or any(re.fullmatch(it, self._names[page]) for it in known for page in kind.needy)

    def _close_sample(self, kind: Kind) -> bool:
        """Returns whether it holds. One page that never renders must not have its whole kind sampled every night."""
        failures = Counter(bool(self._trials[page].trouble) for page in self._tried.intersection(kind.ids))
        if failures[True] >= max(1, failures[False]):
            return False
        self._needs.samples.append(Sample(kind.code, self._names[kind.ids[0]], len(kind.ids), time()))
        idle = (page for page in kind.needy if self._page(page).added_links == 0)
        self._needs.pages.difference_update(self._names[page] for page in idle)
        return True

    def _keep_links(self, url_id: int) -> None:
        """Make its record what the next run's rendering will, so that it need not be rendered again in this one."""
        record, trial = self._record(url_id), self._trials[url_id]
        assert record.page
        record.page.added_links, record.page.lacks_links = len(unpack(trial.links)), trial.trouble
        record.links, record.validators = array("I", dict.fromkeys(unpack(record.links + trial.links))).tobytes(), None
        self._store.put(url_id, record)
        self._needs.pages.add(self._names[url_id])

    def _evidence(self, group: Group) -> Evidence:
        def is_known(name: str) -> bool:
            return bool(self._result.reason(self._store.find(name) or 0))

        return self._files.evidence(self._names[group.ids[0]], group.scripts, is_known)

    def _script_names(self) -> Iterator[str]:
        return chain.from_iterable(group.scripts.files for group in self._groups.values())

    def _is_junk(self, url_id: int) -> bool:
        """A page without content may be a list that scripts fill, unless it is a form or a filter."""
        reason = self._result.reason(url_id)
        if reason in _WITHOUT_CONTENT:
            blocks = self._page(url_id).blocks
            return "?" in self._names[url_id] or bool(blocks and blocks.fields)
        return reason in _JUNK

    def _record(self, url_id: int) -> Record:
        """Of a page that the walk has taken."""
        record = self._store.record(url_id)
        assert record
        return record

    def _page(self, url_id: int) -> Page:
        page = self._record(url_id).page
        assert page
        return page
