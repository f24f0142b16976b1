"""Finding the last sitemap, which the guard compares a crawl with: in the state, on disk, or in public."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus

from crawler.alerts.kinds import alert_of
from crawler.crawl.dating import Dating, telling
from crawler.jobs.builder.release import file_name_of, output_of
from crawler.jobs.declared import is_our_file
from crawler.jobs.site_crawl import SiteCrawl
from crawler.listing.address import sitemap_url_of
from crawler.listing.baseline import baseline_from, baseline_on_disk
from crawler.listing.guard import has_collapsed
from crawler.result import Alert
from crawler.settings.options import Settings
from crawler.sitemap.reader.raw import SitemapFile
from crawler.store.database import Store
from crawler.store.metadata import Baseline, LastRun
from crawler.store.view import View


class LastSitemap:
    """What an output listed before this run. `baseline` is None if it is new."""

    def __init__(self, settings: Settings, store: Store, output_key: str) -> None:
        self._settings, self._store = settings, store
        self._unreadable: SitemapFile | None = None
        self.baseline = store.metadata(Baseline, output_key)
        self._is_stored, self._dates = bool(self.baseline), dict[int, str]()
        last_run = None if self.baseline and self.baseline.origin else store.metadata(LastRun, output_key)
        self._is_unknown = not (self.baseline or last_run)
        if self.baseline and last_run:
            self.baseline.origin = last_run.site.public_origin  # earlier versions stored it only there

    async def look_beyond_the_state(self, crawl: SiteCrawl) -> None:
        site = crawl.start.site
        self.baseline = self.baseline or baseline_on_disk(output_of(self._settings), self._store, site, self._dates)
        if self._settings.publish and not self.baseline:
            url = sitemap_url_of(self._settings, site, file_name_of(self._settings))
            async with crawl.in_time(f"{url} had been read"):
                self.baseline = baseline_from(await self._public_locs(url, crawl), self._store, site, self._dates)

    @property
    def may_be_anothers(self) -> bool:
        """There is, or may be, a sitemap in place that the state has no record of."""
        path, public = output_of(self._settings).path, self._unreadable
        is_hidden = public and public.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
        return not self._is_stored and bool(self.baseline or is_hidden or (path and path.exists()))

    def pass_on_dates(self, dating: Dating, declared: Mapping[int, str]) -> None:
        """Pages that the state does not list take their dates from this sitemap, or else from the site's own."""
        path = output_of(self._settings).path
        dates = self._dates if path and is_our_file(path) else telling(self._dates)
        dating.take_first_dates(
            {**telling(declared), **dates}, self.baseline.ids if self.baseline and self._is_stored else ()
        )

    def lost_state(self) -> Iterator[Alert]:
        path = output_of(self._settings).path
        if self._is_unknown and path and is_our_file(path):
            cause = f"The state has no record of the sitemap that we wrote, so the file {path.name} stands in for it."
            yield alert_of("state", cause)

    def doubt(self, view: View) -> str | None:
        """A maintenance notice hides the public copy too, and then the guard has nothing to compare with."""
        if self.baseline or self._settings.force or not (file := self._unreadable):
            return None
        is_hidden = file.status == HTTPStatus.OK or (file.status or 0) >= HTTPStatus.INTERNAL_SERVER_ERROR
        if file.status == HTTPStatus.SERVICE_UNAVAILABLE or (is_hidden and has_collapsed(view, None)):
            return (
                f"Held back: the site seems to be down for maintenance. {file.location} answers HTTP {file.status} "
                "with no sitemap, and there is no other copy to compare this crawl with. "
                "If the new result is right, run again with --force."
            )
        return None

    async def _public_locs(self, url: str, crawl: SiteCrawl) -> list[tuple[str, str | None]]:
        from crawler.jobs.download import reading

        locs: list[tuple[str, str | None]] = []
        async with reading([url], crawl.client, only_ours=True) as batches:
            async for batch in batches:
                locs += ((item.loc, item.lastmod) for item in batch.pages)
                if batch.loss:
                    self._unreadable = batch.file
        return locs
