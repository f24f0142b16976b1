"""Finding the links that only scripts add, and learning which pages need the browser for them.

When a walk has run out of links, a few of its pages are rendered, and the walk goes on with what they gained. Each
step depends only on the pages taken so far and on what is stored, and nothing is learned until the walk has ended.
So neither the order of answers nor an interruption changes the sample.
"""

import asyncio
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from heapq import nsmallest
from itertools import chain, filterfalse
from time import time

from crawler.fetch.retry import StalledError
from crawler.parse.page import Page
from crawler.render.chromium import NoBrowserError
from crawler.render.kinds import Group, Kind, Pages
from crawler.render.needs import Sample, hash_of, signs_of
from crawler.render.relay import Relay
from crawler.render.renderer import Renderer
from crawler.render.script_files import Evidence, ScriptFiles
from crawler.settings.options import Settings
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.store.record import Record

_ORPHANS_CHECKED = 3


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
        self._needs, self._names = renderer.needs, store.names
        self._pages = Pages(store, settings.max_depth)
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
        pages = sorted((self._names[page], why) for page, why in self._lacking.items() if not self._pages.is_junk(page))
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
        self._pages.add(url_id, record, page)
        if page.lacks_links:
            self._lacking[url_id] = page.lacks_links
        if len(self._pages.taken) == 1:
            self._head_start.append(asyncio.create_task(self._begin_beside_the_walk(list(self._pages.groups.values()))))

    async def more_links(
        self, result: CrawlResult, listed_before: Collection[int] = ()
    ) -> AsyncIterator[tuple[int, bytes]]:
        """Pages, each with links that its scripts add. The walk follows those to their end before it asks for more.

        `listed_before` is given once the walk has been everywhere else.
        """
        self._pages.result = result
        await self._ask(lambda: asyncio.gather(*self._head_start))
        self._needs.forget_old_samples(time())
        if self._needs.samples and await self._ask(lambda: self._has_orphans(listed_before)):
            self._needs.samples.clear()
        offered = set[str]()
        while True:
            await self._ask(lambda: self._files.read(self._pages.script_names()))
            taken = len(self._pages.taken)
            for group in list(self._pages.groups.values()):
                if menu := [name for name in self._evidence(group).menu if name not in offered]:
                    offered.update(menu)
                    yield group.ids[0], self._store.pack(menu)
            if len(self._pages.taken) > taken:  # the new pages may have other scripts
                continue
            if not (sample := await self._next_sample()):
                return
            for url_id in sample:  # one at a time, so that a menu which all of them gain is credited to the first
                trial, taken = self._trials[url_id], len(self._pages.taken)
                yield url_id, trial.links
                trial.found = self._pages.taken[taken:]

    def learn(self, result: CrawlResult) -> bool:
        """Remember what the sample showed, now that the pages it led to are judged.

        Returns whether a whole kind has proved to need the browser, so that its other pages are due.
        """
        self._pages.result, needs, names = result, self._needs, self._names
        for url_id in self._fruitful_trials():
            self._keep_links(url_id)
        needs.is_unfinished = self._is_cut_short or False in [self._close_sample(kind) for kind in self._due.values()]
        rendered = list(filter(self._is_rendered, self._kinds()))
        needs.junk = {names[page] for kind in rendered for page in filter(self._pages.is_junk, kind.ids)} - needs.pages
        known, needs.patterns = needs.patterns, {}
        for kind in rendered:
            needs.patterns.setdefault(kind.group.key, []).append(kind.pattern.regex)
        self._files.keep_only(self._pages.script_names())
        self._store.commit(needs)
        new = (kind for kind in rendered if kind.pattern.regex not in known.get(kind.group.key, ()))
        pages = chain.from_iterable(kind.ids for kind in new)
        return self._seconds_left() > 0 and any(needs.is_owed(names[page], self._pages.record(page)) for page in pages)

    def close(self) -> None:
        for task in self._head_start:
            task.cancel()

    async def _ask(self, work: Callable[[], Awaitable[object]]) -> object:
        """The result of work that needs the site or the browser. None if there was no time for it, or no browser."""
        with suppress(TimeoutError, StalledError, NoBrowserError):
            if (seconds := self._seconds_left()) > 0:
                return await asyncio.wait_for(work(), seconds)
        return None

    async def _begin_beside_the_walk(self, groups: list[Group]) -> None:
        """If the start page's scripts load data, it will be in a first sample whatever the walk finds."""
        for group in () if self._needs.samples or self._needs.pages else groups:
            await self._ask(partial(self._files.read, group.scripts.files))
            if self._evidence(group).loads:
                await self._ask(partial(self._try, group.ids[0]))

    async def _has_orphans(self, listed_before: Collection[int]) -> bool:
        """Live pages have lost their last link, as when a list outgrows its first screen."""
        site, result = self._renderer.site, self._pages.result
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
        open_kinds = list(filterfalse(self._is_rendered, due))
        sample = self._pages.sample(open_kinds, needy=sum(len(kind.needy) for kind in kinds))
        sample = [page for page in sample if page not in self._tried]
        self._is_cut_short = bool(sample) and not await self._ask(lambda: self._try_all(sample, open_kinds))
        sample = [page for page in sample if page in self._trials]
        self._tried.update(sample)
        self._lacking |= {page: why for page in sample if (why := self._trials[page].trouble)}
        return sample

    async def _try_all(self, sample: list[int], kinds: list[Kind]) -> bool:
        if "--max-pages" in self._pages.result.limits:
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
        for group in self._pages.groups.values():
            if self._evidence(group).could_add_links or not needy.isdisjoint(group.ids):
                scope = self._settings.include, self._settings.exclude
                code = hash_of(self._files.sizes(group.scripts), signs_of(group.scripts), scope)
                kinds += group.kinds(needy, code, samples[code])
        return kinds

    def _fruitful_trials(self) -> list[int]:
        """The sampled pages that led to a page which is listed. Until the walk has ended, that may yet prove junk."""
        reason = self._pages.result.reason
        return [page for page, trial in self._trials.items() if Reason.LISTED in map(reason, trial.found)]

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
        idle = (page for page in kind.needy if self._pages.page(page).added_links == 0)
        self._needs.pages.difference_update(self._names[page] for page in idle)
        return True

    def _keep_links(self, url_id: int) -> None:
        """Make its record what the next run's rendering will, so that it need not be rendered again in this one."""
        record, trial = self._pages.record(url_id), self._trials[url_id]
        assert record.page
        record.page.added_links, record.page.lacks_links = len(unpack(trial.links)), trial.trouble
        record.links, record.validators = array("I", dict.fromkeys(unpack(record.links + trial.links))).tobytes(), None
        self._store.put(url_id, record)
        self._needs.pages.add(self._names[url_id])

    def _evidence(self, group: Group) -> Evidence:
        def is_known(name: str) -> bool:
            return bool(self._pages.result.reason(self._store.find(name) or 0))

        return self._files.evidence(self._names[group.ids[0]], group.scripts, is_known)
