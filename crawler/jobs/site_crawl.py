"""One crawl of one site, from its first request to the guard's decision. Builds and audits share it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import filterfalse
from shlex import quote
from time import time
from typing import Self

from crawler.alerts.commands import PROGRAM, commands_of
from crawler.crawl.crawl import Crawl, OnProgress
from crawler.crawl.plan import Plan
from crawler.crawl.quick import MOST_FEEDS
from crawler.crawl.scope import Scope
from crawler.crawl.start import Start
from crawler.errors import UntrustedResultError
from crawler.fetch.client import Client
from crawler.jobs.barriers import why_barred
from crawler.jobs.declared import Declarations
from crawler.jobs.seeds import Seeds
from crawler.listing.address import listable_prefixes, sitemap_url_of
from crawler.listing.diagnosis import remarks, why_nothing, why_suspect
from crawler.listing.guard import objection
from crawler.listing.losses import losses_of
from crawler.result import Report
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import Settings
from crawler.store.crawl_result import Column, CrawlResult
from crawler.store.database import Store
from crawler.store.metadata import Baseline, Loss, Losses
from crawler.store.view import View


class SiteCrawl:
    """The client, the start-up and the crawl of one site. What they learn goes into the report's summary."""

    crawl: Crawl  # once it has begun

    def __init__(self, settings: Settings, store: Store, plan: Plan, report: Report, file_name: str) -> None:
        """`file_name` is the sitemap's, whose address limits what may be listed."""
        self._settings, self._store, self._plan = settings, store, plan
        self._report, self._file_name = report, file_name
        report.summary.site = settings.base_url or report.summary.site  # also if its staging copy is down
        self.client = Client(settings)
        self.start = Start(self.client, store, settings, plan)
        self.notes = report.summary.notes = self.start.notes
        self.lost_login: str | None = None  # in words
        self._barrier: str | None = None
        self._only_declared: set[int] = set()  # URLs that failed, and that only the site's own files led to
        self._stack = AsyncExitStack()

    async def __aenter__(self) -> Self:
        await self._stack.enter_async_context(self.client)
        return self

    async def __aexit__(self, *_: object) -> None:
        host, summary = self.client.host, self._report.summary
        self._report.pause_seconds = host.pause_seconds
        summary.requests, summary.bytes_read = host.requests, host.bytes_read
        await self._stack.aclose()

    @property
    def robots(self) -> RobotsPolicy:
        return self.start.robots or RobotsPolicy()

    def scope(self) -> Scope:
        settings, site = self._settings, self.start.site
        address = sitemap_url_of(settings, site, self._file_name)
        prefixes = listable_prefixes(settings, site, self.robots.rules, address)
        return Scope(settings, site, self.robots, self.start.login, prefixes)

    async def begin(self, on_progress: OnProgress | None) -> None:
        """Settle the site's origin. Raises UntrustedResultError if it cannot be crawled."""
        self._fetcher = fetcher = await self.start.settle()
        self._report.summary.site = self.start.site.public_url(self.start.site.folder)
        self.crawl = await self._stack.enter_async_context(
            Crawl(fetcher, self._store, self.scope(), self._plan, on_progress)
        )

    async def run(self, seeds: Seeds, more_seeds: Iterable[int] = (), listed_before: Collection[int] = ()) -> View:
        start, crawl, summary = self.start, self.crawl, self._report.summary
        async with self.in_time("the seeds had been read"):
            seed_ids = await seeds.ids(self.client, self._store, start.site, self.notes)
        given = Column("I", dict.fromkeys([*more_seeds, *seed_ids]))  # an audit's may be millions
        result = await self._crawl(seeds, given, listed_before)
        self.lost_login = None if crawl.stall else await start.login.why_lost(self._fetcher.visit)
        view = View(self._store, start.site, result)
        if not (crawl.is_cut_short or self._settings.force):
            self._barrier = await why_barred(view, start.url_id, self._fetcher, self._plan.same_night)
        summary.listed, summary.left_out = result.listed, result.left_out()
        summary.complete = result.complete and not crawl.is_cut_short
        self.notes += [*crawl.notes, *remarks(view, self._settings, start.url_id, self._way_to_the_patterns())]
        return view

    def _way_to_the_patterns(self) -> str:
        """What to type for the table of patterns. An audit leaves no state to ask."""
        if self._report.summary.command == "audit":
            return "--report report.html"
        return f"{PROGRAM} patterns {quote(self._report.summary.site)} {commands_of(self._settings).place}"

    async def _crawl(self, seeds: Seeds, given: Collection[int], listed_before: Collection[int]) -> CrawlResult:
        settings, start, crawl = self._settings, self.start, self.crawl
        # An audit reads the sitemaps itself, a folder's files are all seeds, and a seed has no depth to limit.
        is_audit = self._report.summary.command == "audit"
        if settings.links_only or is_audit or settings.is_folder or settings.max_depth is not None:
            return await crawl.run(start.url_id, given, listed_before)
        declared = Declarations(seeds, self.client, self._store, start.site, self.scope(), self._plan, self.notes)
        await declared.read_sitemaps()
        if quick := crawl.quick:
            await declared.read_feeds(quick.last, MOST_FEEDS)
            quick.heed(seeds.dates)
        result = await crawl.run(start.url_id, dict.fromkeys(given) | seeds.declared, listed_before)
        if not (crawl.is_cut_short or crawl.quick) and await declared.read_feeds(result):
            result = await crawl.run(start.url_id, dict.fromkeys(given) | seeds.declared, listed_before)
        declared.remember(result)
        self._only_declared = {url_id for url_id in result.unknown.difference(given) if result.depth(url_id) is None}
        return result

    async def find_losses(self, view: View, baseline: Baseline, earlier: Mapping[int, Loss]) -> dict[int, Loss]:
        """Pages that nothing links to any more are asked for, since they may have moved or be gone for good."""
        if view.result.complete and view.result.listed and not self._settings.force:
            await self.crawl.check(filterfalse(view.result.reason, baseline.ids))
        return losses_of(view, baseline, earlier, self.scope().is_unwanted, time())

    def why_hold_back(self, view: View, baseline: Baseline, losses: Losses) -> str | None:
        """Why the result may not replace the last sitemap, if it may not."""
        if shut_out := self.lost_login or self._barrier:
            return shut_out
        if not view.result.listed:
            return why_nothing(view, self.start.url_id)
        if self._settings.force:
            return None
        if suspicion := why_suspect(view, self.start.url_id, self._only_declared):
            return suspicion
        # An audit keeps no state, so a loss cannot become steady.
        return objection(view, baseline, losses, time(), is_remembered=self._report.summary.command == "build")

    @asynccontextmanager
    async def in_time(self, goal: str) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._plan.seconds_left):
                yield
        except TimeoutError:
            raise UntrustedResultError(f"--max-time ran out before {goal}.") from None
