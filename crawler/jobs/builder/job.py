"""`build`: crawl a site and, if the result can be trusted, publish it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import chain
from time import time

from msgspec import structs

from crawler.alerts.lost_pages import LostPages
from crawler.alerts.site import expiring_certificate, forbidden_to_engines, moved_site
from crawler.checks.crawled import broken_links, faulty_alternates, faulty_pages
from crawler.checks.findings import Findings
from crawler.crawl.crawl import Crawl, OnProgress
from crawler.errors import UntrustedResultError
from crawler.jobs.builder.baseline_search import BaselineSearch
from crawler.jobs.builder.journal import Journal
from crawler.jobs.builder.other_sitemaps import before_replacing, faults_of_added
from crawler.jobs.builder.release import GOES_ON, Approved, Release, file_name_of, output_of, require_complete
from crawler.jobs.frame import reporting
from crawler.jobs.seeds import Seeds
from crawler.jobs.site_crawl import SiteCrawl
from crawler.listing.baseline import changes_since, count_changes
from crawler.listing.guard import has_collapsed
from crawler.listing.media import dead_files, incomplete_videos
from crawler.report.patterns import given_patterns
from crawler.report.rows import Rows
from crawler.result import Report, Summary
from crawler.settings.options import Settings
from crawler.store.crawl_result import Reason
from crawler.store.database import Store
from crawler.store.metadata import Baseline, LastRun, Losses
from crawler.store.outputs import output_key
from crawler.store.place import locked, state_of
from crawler.store.view import View


async def build(settings: Settings, on_progress: OnProgress | None = None, processes: int | None = None) -> Report:
    with reporting("build", settings, is_logged=True) as report:
        release = Release(settings)
        release.follow_a_deploy()
        async with crawl_for_build(settings, release.name, report, on_progress, processes) as approved:
            if approved:
                await release.run(approved, report)
    return report


@asynccontextmanager
async def crawl_for_build(
    settings: Settings, output_name: str, report: Report, on_progress: OnProgress | None, processes: int | None
) -> AsyncIterator[Approved | None]:
    """Crawl and ask the guard. The lock and the state stay open for publishing. A dry run gives None."""
    seeds = await Seeds.from_files(settings)
    path = state_of(settings)
    with locked(path), Store(path) as store:
        journal = Journal(store, key := output_key(store, output_name))
        last_run = store.metadata(LastRun, key)
        search = BaselineSearch(settings, store, key, is_new_to_the_state=not last_run)
        settings = _in_the_light_of(last_run, settings)
        report.summary.quick, plan = settings.quick, journal.begin(settings, processes)
        async with SiteCrawl(settings, store, plan, report, file_name_of(settings)) as site_crawl:
            await site_crawl.begin(on_progress)
            await search.look_beyond_the_state(site_crawl)
            baseline = search.baseline
            if last_run:
                site_crawl.crawl.go_on_from(last_run, journal.progress.leads)
                search.follow(last_run.result)
            del last_run  # the crawl lets go of a result that no longer holds
            view = await site_crawl.run(seeds, listed_before=baseline.ids)
            report.summary.quick = bool(site_crawl.crawl.quick)
            changes = changes_since(baseline, view)
            _describe(report, view, baseline, changes, settings)
            journal.progress.out_of_time = site_crawl.crawl.out_of_time
            journal.save(LastRun(view.site, view.result, time(), key, published=False, given=given_patterns(settings)))
            _require_finished(view, site_crawl.crawl, journal, search, report.summary)
            fault = await _ask_the_guard(site_crawl, view, search, changes, journal, settings, report.summary)
            # Only now, since the guard has asked where lost pages went.
            search.pass_on_dates(site_crawl.crawl.dating.first_dates, seeds)
            await site_crawl.crawl.close()
            site_crawl.notes += before_replacing(output := output_of(settings), view)
            site_crawl.notes += [note async for note in faults_of_added(output, site_crawl)]
            if fault:
                journal.hold()
                report.summary.outcome = "held"
                raise UntrustedResultError(fault)
            if settings.dry_run:
                journal.hold()
                site_crawl.notes.append("This was a dry run: nothing was written.")
                require_complete(view, journal, report.summary)
                yield None
                return
            site_crawl.crawl.dating.save()
            if settings.images or settings.videos:
                from crawler.jobs.builder.dead_media import check_media

                await check_media(site_crawl, view, changes, settings, key)
                report.findings += dead_files(view, key)
            yield Approved(view, changes, site_crawl.robots, journal, site_crawl.client)


def _in_the_light_of(last_run: LastRun | None, settings: Settings) -> Settings:
    """The settings, less what the last run rules out."""
    if not last_run:
        return replace(settings, quick=False)
    is_whole = last_run.published and not last_run.result.unvisited
    had_https = last_run.site.origin.startswith("https:")  # then http would be a bad night's doing
    return replace(
        settings,
        quick=settings.quick and is_whole and not settings.fresh,
        may_use_http=settings.may_use_http and not had_https,
    )


async def _ask_the_guard(
    site_crawl: SiteCrawl, view: View, search: BaselineSearch, changes: dict[int, str], journal: Journal,
    settings: Settings, summary: Summary,
) -> str | None:  # fmt: skip
    """Why the result is held back, if it is. What else is amiss goes into the summary's alerts."""
    baseline, earlier = search.baseline, view.store.metadata(Losses, journal.output) or Losses()
    losses = structs.replace(earlier, pages=await site_crawl.find_losses(view, baseline, earlier.pages))
    fault = site_crawl.why_hold_back(view, baseline, losses) or search.doubt(view)
    if settings.dry_run:
        return fault
    if fault and has_collapsed(view, baseline):  # a night when the whole site was away says nothing of any one page
        losses = earlier
    lost = LostPages(view, losses, earlier.pages, time())
    if fault:
        lost.hold(baseline.ids)
    else:
        added = {url_id for url_id, change in changes.items() if change == "added"}.difference(earlier.pages)
        journal.note_leads(view.result, added)
        # Only a full run sees which pages have gone, so the new ones of a quick run wait for it.
        added.update(url_id for url_id in earlier.new_pages if view.result.reason(url_id) is Reason.LISTED)
        making_up, losses.new_pages = (set(), added) if summary.quick else (added, set())
        lost.let_through(making_up, forced=settings.force)
        summary.alerts += moved_site(view, baseline)
    summary.alerts += (*search.lost_state(), *lost.alerts(), *forbidden_to_engines(view, site_crawl.robots))
    summary.alerts += expiring_certificate(site_crawl.client.http.certificate, time())
    journal.save(losses)
    return fault


def _describe(report: Report, view: View, baseline: Baseline, changes: dict[int, str], settings: Settings) -> None:
    report.summary.changes = count_changes(changes, baseline, view.site) if baseline.ids else None
    report.findings += Findings(chain(broken_links(view), faulty_pages(view)))
    report.findings += Findings(faulty_alternates(view)) if settings.hreflang else ()
    report.findings += incomplete_videos(view) if settings.videos else ()
    rows = Rows(view, changes)
    report.urls, report.patterns = rows.urls, rows.patterns


def _require_finished(view: View, crawl: Crawl, journal: Journal, search: BaselineSearch, summary: Summary) -> None:
    """A part of a site is better than no sitemap, but must not replace one that may be whole."""
    if crawl.stall:
        raise UntrustedResultError(f"Gave up on {view.site.origin}: {crawl.stall}. {GOES_ON}")
    if search.may_be_anothers or not view.result.listed:
        require_complete(view, journal, summary)
    if crawl.quick:
        summary.notes.append("This was a quick run. Pages that were not asked stay as they were.")
    if crawl.out_of_time:
        summary.notes.append(
            "--max-time ran out. Pages that were not checked stay as they were, and come first next time."
        )
