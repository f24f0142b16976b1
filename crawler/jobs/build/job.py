"""`build`: crawl a site, judge the result, and release it."""

import asyncio
from collections import Counter
from dataclasses import replace
from time import time

from crawler.checks.crawled import broken_links, faulty_pages
from crawler.crawl.client import Client
from crawler.crawl.crawl import Crawl, OnProgress
from crawler.crawl.plan import Plan
from crawler.crawl.scope import Scope
from crawler.crawl.start import Start
from crawler.errors import UntrustedResultError, UsageError
from crawler.jobs.build.journal import Journal
from crawler.jobs.build.judge import summarise, why_hold_back
from crawler.jobs.build.release import Release
from crawler.jobs.build.seeds import Seeds
from crawler.jobs.frame import reporting
from crawler.listing.address import listable_prefixes
from crawler.listing.baseline import baseline_on_disk, changes_since
from crawler.listing.diagnosis import remarks
from crawler.listing.videos import incomplete_videos
from crawler.report.rows import rows_of
from crawler.report.text import counted
from crawler.result import Changes, Report
from crawler.settings.options import Settings
from crawler.store.database import Store
from crawler.store.memos import Baseline, LastRun
from crawler.store.place import locked, state_folder, state_path
from crawler.store.view import View
from crawler.urls.robots import Robots


async def build(
    settings: Settings,
    on_progress: OnProgress | None = None,
    processes: int | None = None,
    release: Release | None = None,  # a cluster's worker leaves it to the submitter
) -> Report:
    if not settings.source:
        raise UsageError("Name a site, as in: sitemap-crawler https://example.com")
    with reporting("build", settings) as report:
        release = release or Release(settings)
        seeds = await Seeds.from_files(settings)
        path = state_path(state_folder(settings.state), settings.start_url, from_files=settings.is_folder)
        with locked(path), Store(path) as store:
            journal = Journal(store, release.key)
            last_run = store.memo(LastRun, release.key)
            if last_run and last_run.site.origin.startswith("https:"):  # then http would be a bad night's doing
                settings = replace(settings, may_use_http=False)
            del last_run
            async with Client(settings) as client:
                job = _Build(settings, store, journal, client, report, journal.begin(settings, processes))
                try:
                    await job.run(release, seeds, on_progress)
                finally:
                    report.pause_seconds = client.host.pause_seconds
                    report.summary.requests, report.summary.bytes_read = (
                        client.host.requests,
                        client.host.bytes_read,
                    )
    return report


class _Build:
    def __init__(
        self, settings: Settings, store: Store, journal: Journal, client: Client, report: Report, plan: Plan
    ) -> None:
        self._settings, self._store, self._journal, self._client = settings, store, journal, client
        self._report, self._plan = report, plan
        self._start = Start(client, store, settings, plan)

    async def run(self, release: Release, seeds: Seeds, on_progress: OnProgress | None) -> None:
        settings, store, start, summary = self._settings, self._store, self._start, self._report.summary
        summary.notes = start.notes
        checker = await start.settle()
        site, robots = start.site, start.robots or Robots()
        summary.site = site.public_url(site.folder)
        output = release.output_for(site)
        scope = Scope(settings, site, robots, listable_prefixes(settings, site, robots, output.public_url))
        baseline = store.memo(Baseline, release.key) or baseline_on_disk(output, store, site)
        async with Crawl(checker, scope, self._plan, on_progress) as crawl:
            seed_ids = await self._read(seeds)
            view = View(store, site, await crawl.survey(start.url_id, seed_ids, baseline.ids if baseline else ()))
            changes = changes_since(baseline, view.survey) if baseline else {}
            self._describe(view, changes if baseline else None, crawl)
            self._journal.progress.out_of_time = crawl.out_of_time
            self._journal.save(LastRun(site, view.survey, time(), release.key, published=False))
            self._require_finished(view, crawl)
            fault = await why_hold_back(view, start.url_id, baseline, changes, scope, crawl)
        if fault or settings.dry_run:
            self._journal.hold()
            if fault:
                raise UntrustedResultError(fault)
            summary.notes.append("This was a dry run: nothing was written.")
        else:
            await release.run(view, changes, robots, self._journal, self._client, self._report)

    async def _read(self, seeds: Seeds) -> list[int]:
        try:
            async with asyncio.timeout(self._plan.seconds_left):
                return await seeds.ids(self._client, self._store, self._start.site, self._report.summary.notes)
        except TimeoutError:
            raise UntrustedResultError("--max-time ran out while the seeds were being read.") from None

    def _describe(self, view: View, changes: dict[int, str] | None, crawl: Crawl) -> None:
        report, summary = self._report, self._report.summary
        summarise(summary, view.survey, crawl)
        summary.notes += remarks(view, self._settings, self._start.url_id)
        if changes is not None:
            summary.changes = Changes(**Counter(changes.values()))
        report.findings += [*broken_links(view), *faulty_pages(view)]
        report.findings += incomplete_videos(view) if self._settings.videos else ()
        report.urls = lambda: (row for _, row in rows_of(view, changes or {}))

    def _require_finished(self, view: View, crawl: Crawl) -> None:
        again = "The work so far is saved, and the same command goes on from there."
        if crawl.stall:
            raise UntrustedResultError(f"Gave up on {view.site.origin}: {crawl.stall}. {again}")
        if view.survey.unvisited and not self._journal.progress.ever_complete:
            raise UntrustedResultError(
                f"--max-time ran out before the first crawl was complete: {counted(view.survey.listed, 'page')} "
                f"found so far, and at least {view.survey.unvisited:,} to go. {again}"
            )
        if crawl.out_of_time:
            self._report.summary.notes.append(
                "--max-time ran out. Pages that were not checked stay as they were, and come first next time."
            )
