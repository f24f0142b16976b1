"""`audit`: find a site's sitemaps, check them, and compare them with a crawl."""

import asyncio
import shutil
import tempfile
import weakref
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

from crawler.checks.listed import Listed
from crawler.checks.quality import soft_404s
from crawler.crawl.checker import Checker
from crawler.crawl.client import Client
from crawler.crawl.crawl import Crawl, OnProgress
from crawler.crawl.pacing.host import StalledError
from crawler.crawl.scope import Scope
from crawler.crawl.start import Start
from crawler.crawl.visit import Request
from crawler.errors import UntrustedResultError, UsageError
from crawler.jobs.audit.check import describe_sitemaps, grade
from crawler.jobs.audit.comparison import compare
from crawler.jobs.audit.discovery import Discovery
from crawler.jobs.audit.sample import survey_of, survey_sample
from crawler.jobs.build.journal import Journal
from crawler.jobs.build.judge import summarise, why_hold_back
from crawler.jobs.build.release import Release
from crawler.jobs.build.seeds import Seeds
from crawler.jobs.frame import reporting
from crawler.listing.address import listable_prefixes, sitemap_url_of
from crawler.listing.baseline import baseline_on_disk, changes_since
from crawler.listing.diagnosis import remarks, why_nothing, why_suspect
from crawler.page.facts import Page
from crawler.publish.destinations import Destinations
from crawler.report.ranking import count_findings
from crawler.report.text import counted
from crawler.result import Report
from crawler.settings.options import Settings
from crawler.store.database import Store
from crawler.store.view import View
from crawler.urls.robots import Robots

QUICK_WRITES_NOTHING = "--quick does not crawl, so it cannot write a sitemap. Leave out --quick or -o."

_MADE_UP_PAGE = "/no-such-page-7c41e9"


async def audit(settings: Settings, on_progress: OnProgress | None = None, processes: int | None = None) -> Report:
    """Findings with errors set the exit code, and raise nothing."""
    if not settings.source or settings.is_folder:
        raise UsageError("Name a site that is being served, as in: sitemap-crawler audit https://example.com")
    if settings.quick and settings.output:
        raise UsageError(QUICK_WRITES_NOTHING)
    with reporting("audit", settings) as report:
        release = Release(_without_delivery(settings)) if settings.output else None
        seeds = await Seeds.from_files(settings)
        with _temporary_store() as store:
            async with Client(settings) as client:
                try:
                    await _Audit(settings, store, client, report, release, processes).run(seeds, on_progress)
                finally:
                    report.pause_seconds = client.host.pause_seconds
                    report.summary.requests, report.summary.bytes_read = client.host.requests, client.host.bytes_read
        grade(report)
    return report


class _Audit:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        client: Client,
        report: Report,
        release: Release | None,
        processes: int | None,
    ) -> None:
        self._settings, self._store, self._client = settings, store, client
        self._report, self._release = report, release
        self._journal = Journal(store, release.key if release else "")
        self._plan = replace(self._journal.begin(settings, processes), in_rounds=False)
        self._start = Start(client, store, replace(settings, hreflang=True), self._plan)
        self._notes = report.summary.notes = self._start.notes

    async def run(self, seeds: Seeds, on_progress: OnProgress | None) -> None:
        store, start = self._store, self._start
        checker = await self._settle()
        scope = self._scope()
        async with Crawl(checker, scope, self._plan, on_progress) as crawl:
            listed = await self._discover(is_crawlable=True)
            made_up = await self._made_up_page(checker, scope)
            if self._settings.quick:
                view = View(store, start.site, await survey_sample(crawl, store, scope, listed.ids))
                self._describe_sample(view, listed)
            else:
                seed_ids = dict.fromkeys(listed.ids + await seeds.ids(self._client, store, start.site, self._notes))
                view = View(store, start.site, await crawl.survey(start.url_id, seed_ids))
                listed.respect_choices(view)
                summarise(self._report.summary, view.survey, crawl)
                self._notes += remarks(view, self._settings, start.url_id)
            compare(self._report, view, listed, soft_404s(view, start.url_id, made_up), is_sample=self._settings.quick)
            if start.robots and not self._settings.ignore_robots:
                self._report.findings += listed.blocked_for_google(view, start.robots)
            self._require_trust(view, crawl)
            if self._release:
                await self._write(self._release, view, scope, crawl)

    async def _settle(self) -> Checker:
        try:
            return await self._start.settle()
        except UntrustedResultError:
            with suppress(UntrustedResultError):  # the sitemaps may be readable all the same
                listed = await self._discover(is_crawlable=False)
                view = View(self._store, self._start.site, survey_of(self._store, self._scope(), listed.ids))
                compare(self._report, view, listed, {}, is_sample=True)
            raise

    def _scope(self) -> Scope:
        settings, site, robots = self._settings, self._start.site, self._start.robots or Robots()
        address = sitemap_url_of(settings, site, "sitemap.xml")
        return Scope(settings, site, robots, listable_prefixes(settings, site, robots, address))

    async def _discover(self, *, is_crawlable: bool) -> Listed:
        site, summary = self._start.site, self._report.summary
        summary.site = site.public_url(site.folder)
        discovery = Discovery(self._client, site, self._start.robots, is_crawlable=is_crawlable)
        try:
            async with asyncio.timeout(self._plan.seconds_left):
                await discovery.run(self._start.url)
        except TimeoutError:
            raise UntrustedResultError("--max-time ran out before the sitemaps had been found and read.") from None
        finally:
            summary.sitemap_state = discovery.state
            describe_sitemaps(self._report, discovery.checked)
        return Listed(discovery.listings.values(), self._store, site, is_whole=discovery.checked.complete)

    async def _made_up_page(self, checker: Checker, scope: Scope) -> Page | None:
        if not scope.refusal(_MADE_UP_PAGE):
            with suppress(TimeoutError, StalledError):  # the crawl will meet the same, and say so
                async with asyncio.timeout(self._plan.seconds_left):
                    return (await checker.visit(Request(_MADE_UP_PAGE))).page
        return None

    def _describe_sample(self, view: View, listed: Listed) -> None:
        summary, survey = self._report.summary, view.survey
        summary.listed, summary.left_out = survey.listed, survey.left_out()
        fetched = sum(survey.reason(url_id).was_fetched for url_id in listed.ids)
        self._notes.append(
            f"--quick fetched {fetched:,} of {counted(len(listed.ids), 'listed URL')}, and did not crawl."
        )

    def _require_trust(self, view: View, crawl: Crawl) -> None:
        """A site with nothing to list is a result, if only its sitemaps were asked about."""
        start, summary = self._start.url_id, self._report.summary
        if crawl.stall:
            raise UntrustedResultError(f"Gave up on {view.site.origin}: {crawl.stall}. Try again later.")
        if not summary.sitemaps and not count_findings(self._report, "error"):
            raise UntrustedResultError(
                f"{view.site.origin} would not say whether it has a sitemap. Try again later, or with --rate."
            )
        if crawl.out_of_time and self._release:
            raise UntrustedResultError("--max-time ran out before the crawl was complete, so nothing was written.")
        if crawl.out_of_time:
            self._notes.append(f"--max-time ran out, with at least {counted(view.survey.unvisited, 'URL')} to go.")
        elif self._settings.quick or self._release:
            return
        elif not view.survey.listed:
            self._notes.append(why_nothing(view, start))
        elif not self._settings.force and (suspicion := why_suspect(view, start)):
            summary.complete = False
            raise UntrustedResultError(suspicion)

    async def _write(self, release: Release, view: View, scope: Scope, crawl: Crawl) -> None:
        baseline = baseline_on_disk(release.output_for(view.site), self._store, view.site)
        changes = changes_since(baseline, view.survey) if baseline else {}
        if fault := await why_hold_back(view, self._start.url_id, baseline, changes, scope, crawl):
            raise UntrustedResultError(fault)
        written = Report(self._report.summary)  # advice on the new file is no finding about the site
        await release.run(view, changes, self._start.robots or Robots(), self._journal, self._client, written)
        self._notes += (advice.message for advice in written.findings)


def _temporary_store() -> Store:
    """Its file lasts for as long as a report can read its rows from it."""
    folder = tempfile.mkdtemp(prefix="sitemap-crawler-")
    store = Store(Path(folder, "audit.sqlite"))
    weakref.finalize(store, shutil.rmtree, folder, ignore_errors=True)
    return store


def _without_delivery(settings: Settings) -> Settings:
    """The environment or the file may name build's destinations."""
    return replace(settings, **{item.name: getattr(Settings, item.name) for item in fields(Destinations)})
