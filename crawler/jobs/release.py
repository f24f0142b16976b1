"""Putting a trusted result in place: write, remember, then upload and notify."""

from dataclasses import fields, replace
from datetime import UTC, datetime
from pathlib import Path
from time import time

from crawler.checks.catalogue import finding
from crawler.crawl.client import Client
from crawler.errors import UsageError
from crawler.jobs.journal import Journal
from crawler.listing.address import is_declared, sitemap_url_of
from crawler.listing.baseline import baseline_of
from crawler.listing.entries import entries_of
from crawler.publish.destinations import Destinations
from crawler.publish.outbox import Outbox, note_changes
from crawler.report.model import Report
from crawler.settings.options import Settings
from crawler.sitemap.write import Layout, Output, Staged, check_output, stage
from crawler.store.memos import LastRun
from crawler.store.view import View
from crawler.urls.robots import Robots
from crawler.urls.site import Site, bare_host


class Release:
    def __init__(self, settings: Settings) -> None:
        """Raises UsageError now for whatever would fail after the crawl."""
        self._settings = settings
        path = settings.output or Path("sitemap.xml")
        wanted = {"image": settings.images, "video": settings.videos, "xhtml": settings.hreflang}
        self._output = Output(
            None if str(path) == "-" else path,
            "",
            settings.max_urls_per_file,
            settings.max_bytes_per_file,
            extensions=frozenset(name for name, is_wanted in wanted.items() if is_wanted),
        )
        self.key = str(path.parent.resolve() / path.name) if self._output.path else "-"
        self._destinations = Destinations(**{item.name: getattr(settings, item.name) for item in fields(Destinations)})
        self._delivers = self._destinations.are_named
        check_output(self._output)
        if self._delivers:
            if not self._output.path:
                raise UsageError("Standard output cannot be published or announced. Give -o a file name.")
            from crawler.publish.preflight import check_destinations

            check_destinations(self._destinations)

    def output_for(self, site: Site) -> Output:
        name = self._output.name if self._output.path else "sitemap.xml"
        url = sitemap_url_of(self._settings, site, name)
        return replace(self._output, public_url=url, title=f"Pages of {bare_host(site.public_origin)}")

    async def run(
        self,
        view: View,
        changes: dict[int, str],
        robots: Robots,
        journal: Journal,
        client: Client,
        report: Report,
    ) -> None:
        store, summary, now = view.store, report.summary, time()
        outbox = store.memo(Outbox, self.key) or Outbox()
        entries, layout = entries_of(view, self._settings, now), store.memo(Layout, self.key)
        with stage(entries, self.output_for(view.site), layout, datetime.fromtimestamp(now, UTC)) as staged:
            # Saved first, so that a kill after the files are in place loses no part and no notification.
            note_changes(outbox, self._destinations, map(view.url, changes), staged.changed)
            journal.save(staged.claim, outbox)
            staged.commit()
        journal.publish(staged.layout, baseline_of(view.survey), LastRun(view.site, view.survey, now, self.key, True))
        journal.tidy()
        summary.output, summary.written = str(staged.entry_point or "-"), staged.changed
        summary.files = list(map(str, staged.files))
        needs_declaring = staged.files and self._output.suffix != ".html" and not self._settings.robots_file
        if needs_declaring and not is_declared(staged.entry_url, view.site, robots):
            message = f"Add this line to robots.txt:  Sitemap: {staged.entry_url}"
            report.findings.append(finding("not-in-robots", staged.entry_url, message))
        if self._delivers:
            summary.notes += await self._deliver(staged, summary.site, outbox, journal, client)

    async def _deliver(
        self, staged: Staged, site_url: str, outbox: Outbox, journal: Journal, client: Client
    ) -> list[str]:
        from crawler.jobs.download import fetch_public
        from crawler.publish.deliver import deliver

        async with client.http.plain_session() as session:
            return await deliver(
                staged.files,
                staged.entry_url,
                site_url,
                self._destinations,
                outbox,
                session=session,
                fetch_public=lambda url: fetch_public(client, url),
                save=lambda: journal.save(outbox),
            )
