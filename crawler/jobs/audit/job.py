"""`audit`: find a site's sitemaps, check them, and compare them with a crawl."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import fields, replace
from pathlib import Path

from crawler.checks.catalogue import OF_SITEMAPS
from crawler.checks.listed import Listed
from crawler.crawl.crawl import Crawl, OnProgress
from crawler.errors import UntrustedResultError, UsageError
from crawler.jobs.audit.assessment import Assessment
from crawler.jobs.audit.check import describe_sitemaps, readable
from crawler.jobs.audit.discovery import Discovery
from crawler.jobs.audit.grading import Grading, grading
from crawler.jobs.audit.outage import is_unreachable, only_page
from crawler.jobs.audit.probe import probe
from crawler.jobs.audit.sample import crawl_sample, result_of
from crawler.jobs.builder.dead_media import check_media
from crawler.jobs.builder.journal import Journal
from crawler.jobs.builder.release import Approved, Release, output_of
from crawler.jobs.frame import reporting
from crawler.jobs.seeds import Seeds
from crawler.jobs.site_crawl import SiteCrawl
from crawler.listing.baseline import baseline_on_disk, changes_since
from crawler.listing.diagnosis import why_nothing, why_suspect
from crawler.publish.destinations import Destinations
from crawler.report.ranking import count_findings
from crawler.report.text import counted
from crawler.result import Report
from crawler.settings.load import settings_of
from crawler.settings.options import Settings
from crawler.sitemap.writer.output import DEFAULT_PATH
from crawler.store.crawl_result import Reason
from crawler.store.database import Store
from crawler.store.metadata import Losses
from crawler.store.view import View
from crawler.urls.normal import split_url

QUICK_WRITES_NOTHING = "--quick does not crawl, so it cannot write a sitemap. Leave out --quick or -o."

_SITEMAP_SUFFIXES = (".xml", ".gz", ".txt", ".rss", ".atom")


async def audit(
    settings: Settings,
    on_progress: OnProgress | None = None,
    processes: int | None = None,
    cleanup: ExitStack | None = None,
) -> Report:
    """Findings with errors set the exit code, and raise nothing."""
    if not settings.source and (url := next((place for place in settings.sitemap if isinstance(place, str)), None)):
        settings = settings_of(vars(settings) | {"source": f"{split_url(url)[0]}/"})
    if not settings.source or settings.is_folder:
        raise UsageError("Name a site that is being served, as in: sitemap-crawler audit https://example.com")
    if settings.quick and settings.output:
        raise UsageError(QUICK_WRITES_NOTHING)
    for path in (place for place in settings.sitemap if isinstance(place, Path)):
        readable(path)
    with reporting("audit", settings) as report, grading(report, settings) as grades:
        release = Release(_without_delivery(settings)) if settings.output else None
        seeds = await Seeds.from_files(settings)
        with _temporary_store(cleanup or ExitStack()) as store:
            journal = Journal(store, release.name if release else "")
            plan = replace(journal.begin(settings, processes), in_rounds=False, checks_every_link=True)
            with_hreflang = replace(settings, hreflang=True)
            async with SiteCrawl(with_hreflang, store, plan, report, DEFAULT_PATH.name) as site_crawl:
                await _Audit(settings, store, site_crawl, report, release, journal).run(seeds, on_progress, grades)
    return report


class _Audit:
    """One site's audit: its sitemaps, its crawl, and the comparison of the two."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        site_crawl: SiteCrawl,
        report: Report,
        release: Release | None,
        journal: Journal,
    ) -> None:
        self._settings, self._store, self._site_crawl, self._start = settings, store, site_crawl, site_crawl.start
        self._report, self._release, self._journal, self._notes = report, release, journal, site_crawl.notes
        self._named = list(settings.sitemap)

    async def run(self, seeds: Seeds, on_progress: OnProgress | None, grades: Grading) -> None:
        store, site_crawl, start, report = self._store, self._site_crawl, self._start, self._report
        await self._begin(on_progress)
        if starts_at_sitemap := await self._starts_at_sitemap():
            self._named.append(start.url)
        sitemaps = await self._discover(is_crawlable=True)
        listed, media = sitemaps.listed, sitemaps.media
        if starts_at_sitemap:
            start.url_id = await self._home_page(listed)
        if not self._settings.force and (page := await only_page(site_crawl, store, listed)):
            self._mark_as_down()
            raise UntrustedResultError(
                f"Every address of {start.site.origin} shows one short page, “{page.title}”. "
                "If that is the whole site, audit it alone with --force."
            )
        if self._settings.quick:
            sample = await crawl_sample(site_crawl.crawl, store, site_crawl.scope(), listed, start.url_id)
            view = View(store, start.site, sample)
            self._describe_sample(view)
        else:
            view = await site_crawl.run(seeds, listed.seeds())
        if not self._release:
            await site_crawl.crawl.close()  # its workers make room for the findings
        await media.check(site_crawl)
        report.findings += media.findings
        assessment = Assessment(report, view, sitemaps, is_sample=self._settings.quick)
        assessment.describe(site_crawl.robots.allows_google("googlebot"))
        report.summary.unchecked += self._gaps()
        self._require_trust(view, site_crawl.crawl)
        grades.is_fixed = assessment.is_fixed
        if self._release:
            await self._write(self._release, view)

    async def _begin(self, on_progress: OnProgress | None) -> None:
        try:
            await self._site_crawl.begin(on_progress)
        except UntrustedResultError:
            if self._start.url.endswith(_SITEMAP_SUFFIXES):
                self._named.append(self._start.url)
            with suppress(UntrustedResultError):  # the sitemaps may be readable all the same
                sitemaps = await self._discover(is_crawlable=False)
                result = result_of(self._store, self._site_crawl.scope(), sitemaps.listed.ids)
                view = View(self._store, self._start.site, result)
                Assessment(self._report, view, sitemaps, is_sample=True).describe(lambda name: True)
                async with self._site_crawl.in_time("the site had answered"):
                    if await is_unreachable(sitemaps, self._start):
                        self._mark_as_down()
            raise

    def _mark_as_down(self) -> None:
        self._report.summary.down = True
        self._forget_absence()

    def _forget_absence(self) -> None:
        """Take back that there is no sitemap, as a site that withholds its pages may withhold that too."""
        report = self._report
        if not report.summary.sitemaps:
            report.summary.sitemap_state = None
            report.findings = [found for found in report.findings if found.check not in OF_SITEMAPS]

    async def _starts_at_sitemap(self) -> bool:
        """The content tells, not the name. A sitemap has no links, even if it is served as HTML."""
        record = self._store.record(self._start.url_id)
        if split_url(self._start.url)[1] == "/" or (record and record.links):
            return False
        return (await probe(self._site_crawl.client, self._start.url)).first_locs is not None

    async def _home_page(self, listed: Listed) -> int:
        """The root or, for a site that has only a folder of its host, the shortest URL that is listed."""
        await self._site_crawl.crawl.check([root := self._store.id_of(self._start.site.folder)])
        if (record := self._store.record(root)) and (record.page or record.location):
            return root
        return min(listed.ids, key=lambda url_id: len(self._store.names[url_id]), default=root)

    async def _discover(self, *, is_crawlable: bool) -> Discovery:
        site, summary = self._start.site, self._report.summary
        summary.site = site.public_url(site.folder)
        rules = self._start.robots.rules if self._start.robots else None
        discovery = Discovery(self._site_crawl.client, self._store, site, rules, is_crawlable=is_crawlable)
        try:
            async with self._site_crawl.in_time("the sitemaps had been found and read"):
                await discovery.run(self._start.url, self._named)
        finally:
            summary.sitemap_state = discovery.state
            describe_sitemaps(self._report, discovery.checked)
        return discovery

    def _describe_sample(self, view: View) -> None:
        summary, result = self._report.summary, view.result
        summary.listed, summary.left_out = result.listed, result.left_out()
        summary.left_out.pop(Reason.LIMIT.label, None)  # nothing is known against them
        summary.unchecked.append("This quick audit followed no links, so it cannot find missing pages or broken links.")

    def _gaps(self) -> Iterator[str]:
        """The URLs of which nothing is known, in the numbers that the charts show."""
        summary = self._report.summary
        counts = {
            "could not be verified": summary.standings.get("unverified"),
            "went unchecked": summary.standings.get("unchecked"),
            "fell outside the audit's scope": summary.left_out.get(Reason.EXCLUDED.label),
        }
        return (f"{counted(count, 'URL')} {words}." for words, count in counts.items() if count)

    def _require_trust(self, view: View, crawl: Crawl) -> None:
        """A site with nothing to list is a result, if only its sitemaps were asked about."""
        start, summary = self._start.url_id, self._report.summary
        if crawl.stall:
            raise UntrustedResultError(f"Gave up on {view.site.origin}: {crawl.stall}. Try again later.")
        if self._site_crawl.lost_login:
            raise UntrustedResultError(self._site_crawl.lost_login)
        if not summary.sitemaps and not count_findings(self._report, "error"):
            raise UntrustedResultError(
                f"{view.site.origin} would not say whether it has a sitemap. Try again later, or with --rate 1."
            )
        if crawl.out_of_time and self._release:
            raise UntrustedResultError("--max-time ran out before the crawl was complete, so nothing was written.")
        if crawl.out_of_time:
            self._notes.append(f"--max-time ran out, with at least {counted(view.result.unvisited, 'URL')} to go.")
        elif self._settings.quick or self._release:
            return
        elif not view.result.listed:
            self._notes.append(why_nothing(view, start))
        elif not self._settings.force and (suspicion := why_suspect(view, start)):
            summary.complete = False
            self._forget_absence()
            raise UntrustedResultError(suspicion)

    async def _write(self, release: Release, view: View) -> None:
        site_crawl, baseline = self._site_crawl, baseline_on_disk(output_of(self._settings), self._store, view.site, {})
        changes = changes_since(baseline, view)
        if fault := site_crawl.why_hold_back(view, baseline, Losses(await site_crawl.find_losses(view, baseline, {}))):
            raise UntrustedResultError(fault)
        if self._settings.images or self._settings.videos:
            await check_media(site_crawl, view, changes, self._settings, self._journal.output)
        written = Report(self._report.summary)  # advice on the new file is no finding about the site
        await release.run(Approved(view, changes, site_crawl.robots, self._journal, site_crawl.client), written)
        self._notes += (advice.message for advice in written.findings)


def _temporary_store(cleanup: ExitStack) -> Store:
    """Its file lasts for as long as a report can read its rows from it, or until `cleanup` is closed."""
    folder = tempfile.mkdtemp(prefix="sitemap-crawler-")
    store = Store(Path(folder, "audit.sqlite"))
    cleanup.callback(weakref.finalize(store, shutil.rmtree, folder, ignore_errors=True))
    return store


def _without_delivery(settings: Settings) -> Settings:
    """The environment or the file may name build's destinations."""
    return replace(settings, **{item.name: getattr(Settings, item.name) for item in fields(Destinations)})
