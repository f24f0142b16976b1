"""Learning which pages need the browser, between the walks of a crawl.

Each step depends only on the last walk's result and on what is stored, so neither the order of answers nor an
interruption changes what is learned.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from itertools import chain

from crawler.fetch.retry import StalledError
from crawler.render.chromium import NoBrowserError
from crawler.render.kinds import Kind, Sources, kinds_of, sample_of
from crawler.render.needs import hash_of
from crawler.render.relay import Relay
from crawler.render.renderer import Renderer
from crawler.settings.options import Settings
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.view import View

_SAMPLE = 6  # pages, and as many again for each that proves to need the browser
_MAX_SAMPLE = 30
_MAX_SAMPLED_KINDS = 10_000
_ORPHANS_CHECKED = 3

# Walks the site again, with these seeds besides the user's.
WalkAgain = Callable[[Collection[int]], Awaitable[CrawlResult]]


class Sampler:
    """Renders a few pages of each kind whose scripts could add links, and has the kinds that gain pages rendered."""

    def __init__(self, renderer: Renderer, relay: Relay, store: Store, settings: Settings, walk: WalkAgain) -> None:
        self._renderer, self._relay, self._store, self._settings, self._walk = renderer, relay, store, settings, walk
        self._needs, self._site = renderer.needs, renderer.site
        self._sources = Sources(self._needs.files, relay, self._site)
        self._gains: dict[str, list[int] | None] = {}  # the links that each sampled page gained; None: not known
        self.notes: list[str] = []

    async def extend(self, result: CrawlResult, listed_before: Collection[int], seconds: float) -> CrawlResult:
        """The result, with the pages that only scripts lead to."""
        if self._settings.render == "never" or self._settings.is_folder:
            return result
        self._take(result)
        if not (self._kinds or self._lacking or self._needs.lookalikes):
            return result
        is_settled = False
        with suppress(TimeoutError, StalledError, NoBrowserError):
            await asyncio.wait_for(self._learn(listed_before), seconds)
            is_settled = None not in self._gains.values()
        self._store.commit(self._needs)
        if self._lacking:
            name, why = min(self._lacking.items())
            others = f" and {len(self._lacking) - 1:,} more" if len(self._lacking) > 1 else ""
            self.notes.append(
                f"Warning: links that scripts add are missing from {self._site.public_url(name)}{others}: {why}"
            )
        # Only a crawl that has seen every link can show that none leads to a page.
        if listed_before and (self._lacking or (self._needs.pages and not is_settled)):
            return await self._walk(listed_before)
        return self._view.result

    def _take(self, result: CrawlResult) -> None:
        self._view = View(self._store, self._site, result)
        self._kinds, self._lacking = kinds_of(self._view, self._needs, self._settings.max_depth)

    async def _learn(self, listed_before: Collection[int]) -> None:
        needs = self._needs
        if await self._has_site_changed(listed_before) or len(needs.sampled) > _MAX_SAMPLED_KINDS:
            needs.sampled.clear()
        for kind in self._kinds:
            if self._mark_of(kind.key) not in needs.sampled and set(kind.needy.values()) == {0}:
                needs.pages.difference_update(kind.needy)  # its scripts are others now, and add nothing
                kind.needy.clear()
        while self._find_needy_kinds() or await self._find_needy_pages():
            self._store.commit(needs)
            self._take(await self._walk(()))
            await self._sources.read(self._kinds)
        self._sources.forget_unused()

    async def _has_site_changed(self, listed_before: Collection[int]) -> bool:
        """A script was edited, or live pages have lost their links, as when a list outgrows its first screen."""
        if is_edited := await self._sources.read(self._kinds):
            self._needs.lookalikes.clear()
        if is_edited or self._settings.fresh:
            return True
        result, names = self._view.result, self._store.names
        if self._needs.sampled and result.complete:
            for name in sorted(names[url_id] for url_id in listed_before if not result.reason(url_id))[
                :_ORPHANS_CHECKED
            ]:
                answer = await self._relay.get(self._site.origin + name)
                if answer.outcome.status == 200 and self._site.name_of(answer.url) == name:
                    return True
        return False

    def _find_needy_kinds(self) -> bool:
        """A kind that is known to need the browser does so for as long as one of its pages does."""
        known = self._needs.kinds
        self._needs.kinds = {kind.key for kind in self._kinds if kind.is_needy or (kind.needy and kind.key in known)}
        self._needs.junk = {name for kind in self._kinds if kind.key in self._needs.kinds for name in kind.junk}
        return not self._needs.kinds <= known

    async def _find_needy_pages(self) -> bool:
        needs = self._needs
        if "--max-pages" in self._view.result.limits:
            return False
        untried = [
            kind
            for kind in self._kinds
            if kind.candidates and kind.key not in needs.kinds and self._mark_of(kind.key, kind) not in needs.sampled
            if self._sources.could_add_links(kind, self._view)
        ]
        if sample := sample_of(untried, min(_SAMPLE * (1 + len(needs.pages)), _MAX_SAMPLE)):
            await self._require_browser(untried)
            await asyncio.gather(*(self._render(name) for name in sample if name not in self._gains))
        if needy := await self._needy_among(sample):
            needs.pages |= needy
            return True
        failed = self._failed_among(sample)
        for kind in chain(untried, (kind for kind in self._kinds if kind.needy)):
            if kind.key not in failed:
                needs.sampled |= {self._mark_of(kind.key), self._mark_of(kind.key, kind)}
        return False

    def _failed_among(self, sample: dict[str, Kind]) -> set[int]:
        """The kinds to try again. One page that never renders must not have its whole kind sampled every night."""
        outcomes = Counter((kind.key, self._gains[name] is None) for name, kind in sample.items())
        return {key for key, _ in outcomes if outcomes[key, True] >= outcomes[key, False]}

    def _mark_of(self, key: int, kind: Kind | None = None) -> int:
        """A sample holds for one scope and, if a page of the kind is needy, until others join it."""
        return hash_of(key, self._settings.include, self._settings.exclude, kind.size if kind and kind.needy else 0)

    async def _require_browser(self, kinds: list[Kind]) -> None:
        try:
            await self._renderer.browser.running()
        except NoBrowserError as error:
            for kind in kinds:
                if address := self._sources.unseen_address(kind, self._view):
                    self._lacking[kind.example] = (
                        f"its scripts name {address}. Running them takes a browser, but {error}"
                    )
            raise

    async def _render(self, name: str) -> None:
        links = await self._renderer.added_links(name, self._relay)
        self._gains[name] = None if links is None else list(map(self._store.id_of, links))

    async def _needy_among(self, sample: dict[str, Kind]) -> set[str]:
        """A link counts if the walk did not come by it anyway, and if it leads to a page that is listed."""
        result = self._view.result

        def is_new(link: int) -> bool:
            return result.depth(link) is None or result.reason(link) is Reason.NOFOLLOW

        gains = {name: list(filter(is_new, self._gains[name] or ())) for name in sample}
        if not (seeds := dict.fromkeys(chain.from_iterable(gains.values()))):
            return set()
        trial = await self._walk(seeds)
        fruitful = {trial.click_path(url_id)[0] for url_id in trial.ids(Reason.LISTED) if trial.depth(url_id) is None}
        needy: dict[int, str] = {}  # one of each kind: what the next one gains may be found through this one
        for name, links in gains.items():
            if sample[name].key not in needy and not fruitful.isdisjoint(links):
                needy[sample[name].key] = name
                fruitful.difference_update(links)
        return set(needy.values())
