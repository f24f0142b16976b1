"""Finding the last sitemap, which the guard compares a crawl with: in the state, on disk, or in public."""

from collections.abc import Iterator
from http import HTTPStatus
from time import time

from crawler.alerts.kinds import alert_of
from crawler.dates.first_dates import FirstDates, telling
from crawler.jobs.builder.release import file_name_of, output_of
from crawler.jobs.declared import is_our_file
from crawler.jobs.seeds import Seeds
from crawler.jobs.site_crawl import SiteCrawl
from crawler.listing.address import sitemap_url_of
from crawler.listing.baseline import baseline_from, baseline_on_disk
from crawler.listing.guard import has_collapsed
from crawler.result import Alert
from crawler.settings.options import Settings
from crawler.sitemap.reader.raw import SitemapFile
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Store
from crawler.store.metadata import Baseline
from crawler.store.view import View


class BaselineSearch:
    """The search for an output's `baseline`, and what follows from where it was found."""

    def __init__(self, settings: Settings, store: Store, output_key: str, *, is_new_to_the_state: bool) -> None:
        self._is_new_to_the_state = is_new_to_the_state
        self._settings, self._store, self._output = settings, store, output_of(settings)
        self.baseline = self._stored = store.metadata(Baseline, output_key) or Baseline()
        self._dates: dict[int, str] = {}  # of a sitemap that is not the stored one
        self._last = CrawlResult()
        self._unreadable = SitemapFile("", status=HTTPStatus.NOT_FOUND)  # the public copy, if it was asked for in vain

    async def look_beyond_the_state(self, site_crawl: SiteCrawl) -> None:
        site = site_crawl.start.site
        if not self.baseline.ids:
            self.baseline = baseline_on_disk(self._output, self._store, site, self._dates)
        if self._settings.publish and not self.baseline.ids:
            url = sitemap_url_of(self._settings, site, file_name_of(self._settings))
            async with site_crawl.in_time(f"{url} had been read"):
                self.baseline = baseline_from(await self._public_locs(url, site_crawl), self._store, site, self._dates)

    @property
    def may_be_anothers(self) -> bool:
        """There is, or may be, a sitemap in place that the state has no record of."""
        is_hidden = self._unreadable.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
        path = self._output.path
        return not self._stored.ids and bool(self.baseline.ids or is_hidden or (path and path.exists()))

    def follow(self, last: CrawlResult) -> None:
        """Keep what the last run found, if it saw the whole site, to tell which pages have appeared since."""
        if last.complete and self._stored.ids:
            self._last = CrawlResult(last.reasons, reader=last.reader)

    def pass_on_dates(self, first_dates: FirstDates, seeds: Seeds) -> None:
        """Pages that the state does not list take their dates from this sitemap, or else from the seeds."""
        dates = self._dates if self._is_our_file() else telling(self._dates)
        feeds, dates = seeds.dated_by_feeds - dates.keys(), {**telling(seeds.dates), **dates}
        known = {url_id: (date, "feed" if url_id in feeds else "sitemap") for url_id, date in dates.items()}
        first_dates.settle(self._stored.ids, self._last, known, time())

    def lost_state(self) -> Iterator[Alert]:
        if self._is_new_to_the_state and self._is_our_file():
            name = file_name_of(self._settings)
            yield alert_of(
                "state", f"The state has no record of the sitemap that we wrote, so the file {name} stands in for it."
            )

    def doubt(self, view: View) -> str | None:
        """A maintenance notice hides the public copy too, and then the guard has nothing to compare with."""
        if self.baseline.ids or self._settings.force:
            return None
        file = self._unreadable
        is_hidden = file.status == HTTPStatus.OK or (file.status or 0) >= HTTPStatus.INTERNAL_SERVER_ERROR
        if file.status == HTTPStatus.SERVICE_UNAVAILABLE or (is_hidden and has_collapsed(view, self.baseline)):
            return (
                f"Held back: the site seems to be down for maintenance. {file.location} answers HTTP {file.status} "
                "with no sitemap, and there is no other copy to compare this crawl with. "
                "If the new result is right, run again with --force."
            )
        return None

    def _is_our_file(self) -> bool:
        return bool(self._output.path and is_our_file(self._output.path))

    async def _public_locs(self, url: str, site_crawl: SiteCrawl) -> list[tuple[str, str | None]]:
        from crawler.jobs.download import reading

        locs: list[tuple[str, str | None]] = []
        async with reading([url], site_crawl.client, only_ours=True) as batches:
            async for batch in batches:
                locs += ((item.loc, item.lastmod) for item in batch.pages)
                if batch.loss:
                    self._unreadable = batch.file
        return locs
