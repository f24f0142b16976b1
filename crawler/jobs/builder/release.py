"""Putting a trusted result in place: write, remember, then upload and notify."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from itertools import chain
from logging import LogRecord
from time import time

from crawler.alerts.kinds import alert_of
from crawler.checks.findings import finding
from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.client import Client
from crawler.fetch.client import log as request_log
from crawler.jobs.builder.editions import Editions
from crawler.jobs.builder.journal import Journal
from crawler.listing.address import is_declared, sitemap_url_of
from crawler.listing.baseline import baseline_of
from crawler.listing.entries import entries_of
from crawler.listing.groups import groups_of
from crawler.listing.media import dead_media
from crawler.parse.dates import timestamp_of
from crawler.publish.destinations import Destinations
from crawler.publish.outbox import Outbox, note_changes, note_new_urls
from crawler.report.patterns import given_patterns
from crawler.report.text import counted
from crawler.result import Report, Summary
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import Settings, flag_of
from crawler.sitemap.writer.layout import Layout
from crawler.sitemap.writer.output import DEFAULT_PATH, Output, check_output
from crawler.sitemap.writer.write import Staged, last_layout, stage
from crawler.store.metadata import Baseline, LastRun
from crawler.store.outputs import output_name
from crawler.store.place import state_of
from crawler.store.view import View
from crawler.urls.site import Site, bare_host

GOES_ON = "The work so far is saved, and the same command goes on from there."

_EXTENSIONS = {"images": "image", "videos": "video", "hreflang": "xhtml"}
_ANNOUNCEMENTS = ("robots_file", "google_credentials", "bing_key", "yandex_token", "ping")


@dataclass(frozen=True)
class Approved:
    """A crawl that the guard has let through, with what publishing it takes."""

    view: View
    changes: dict[int, str]
    robots: RobotsPolicy
    journal: Journal
    client: Client


def output_of(settings: Settings) -> Output:
    path = settings.output or DEFAULT_PATH
    extensions = frozenset(prefix for option, prefix in _EXTENSIONS.items() if getattr(settings, option))
    limits = settings.max_urls_per_file, settings.max_bytes_per_file
    return Output(None if str(path) == "-" else path, "", *limits, extensions=extensions, added=settings.add_sitemap)


def file_name_of(settings: Settings) -> str:
    return (output_of(settings).path or DEFAULT_PATH).name


def require_complete(view: View, journal: Journal, summary: Summary) -> None:
    """A first crawl that ran out of time is no success, even if what it found was written."""
    if view.result.unvisited and not journal.progress.ever_complete:
        summary.outcome = "unfinished"
        raise UntrustedResultError(
            f"--max-time ran out before the first crawl was complete: {counted(view.result.listed, 'page')} "
            f"found so far, and at least {view.result.unvisited:,} to go. "
            f"{'The sitemap lists those that were found' if summary.output else 'Nothing was written'}. {GOES_ON}"
        )


class Release:
    """The publishing of one output: its files, its upload and its notifications."""

    def __init__(self, settings: Settings) -> None:
        """Raises UsageError now for whatever would fail after the crawl."""
        self._settings, self._output = settings, output_of(settings)
        self.name = output_name(settings)
        self.destinations = Destinations(**{item.name: getattr(settings, item.name) for item in fields(Destinations)})
        self._delivers = self.destinations.are_named
        check_output(self._output)
        _check_form(self._output, settings)
        if self._delivers:
            if not self._output.path:
                raise UsageError("Standard output cannot be published or announced. Give -o a file name.")
            from crawler.publish.preflight import check_destinations

            check_destinations(self.destinations)

    def output_for(self, site: Site) -> Output:
        url = sitemap_url_of(self._settings, site, file_name_of(self._settings))
        return replace(self._output, public_url=url, title=f"Pages of {bare_host(site.public_origin)}")

    async def run(self, approved: Approved, report: Report) -> None:
        view, changes, robots, journal = approved.view, approved.changes, approved.robots, approved.journal
        store, summary, now = view.store, report.summary, time()
        outbox = store.metadata(Outbox, journal.output) or Outbox()
        layout = store.metadata(Layout, journal.output)
        editions = Editions(self.output_for(view.site), store.path, journal.output)
        is_kept = summary.command == "build" and self._output.path
        with ExitStack() as stack:
            # All are staged before any is committed, so a full disk replaces none.
            sitemaps = list(map(stack.enter_context, self._stage(approved, layout, now, report)))
            main, summary.written = sitemaps[0], any(staged.changed for staged in sitemaps)
            # Saved first, so that a kill after the files are in place loses no part and no notification.
            urls = (view.url(url_id, store.record(url_id)) for url_id in changes)
            note_changes(outbox, self.destinations, urls, summary.written)
            if self.destinations.baidu_token:
                _queue_for_baidu(outbox, view, changes)
            journal.save(main.claim, outbox)
            if summary.written and is_kept and not editions:
                editions.keep_what_is_there(layout, store.metadata(Baseline, journal.output) or Baseline())
            for staged in sitemaps:
                staged.commit()
        journal.progress.ever_complete |= view.result.complete
        baseline = baseline_of(view)
        last_run = LastRun(view.site, view.result, now, journal.output, True, given_patterns(self._settings))
        journal.publish(main.layout, baseline, last_run)
        journal.tidy()
        self._describe(sitemaps, view, robots, report)
        if is_kept:
            try:
                editions.keep(sitemaps, baseline, is_quick=summary.quick)
            except OSError as error:
                summary.notes.append(f"Warning: no copy could be kept for a rollback: {error.strerror}.")
        await self.deliver(sitemaps, outbox, journal, approved.client, summary)
        require_complete(view, journal, summary)

    def follow_a_deploy(self) -> None:
        if self._output.path and not self._settings.dry_run:
            Editions(self._output, state_of(self._settings), self.name).follow_a_deploy()

    async def deliver(
        self, sitemaps: list[Staged], outbox: Outbox, journal: Journal, client: Client, summary: Summary
    ) -> None:
        if not self._delivers:
            return
        was_mismatched = outbox.mismatched
        try:
            summary.notes += await self._deliver(sitemaps, summary.site, outbox, journal, client)
        finally:
            summary.upload = outbox.upload
            # A cache may hold the old copy for a while, so one look is no cause for alarm.
            if was_mismatched and outbox.mismatched and outbox.upload in ("uploaded", "unchanged"):
                cause = f"{sitemaps[0].entry_url} is not the sitemap that was uploaded, for the second run or longer."
                summary.alerts.append(alert_of("not-served", cause))

    def _stage(self, approved: Approved, layout: Layout | None, now: float, report: Report) -> Iterator[Staged]:
        """The sitemap, then any news sitemap."""
        view, robots, dead = approved.view, approved.robots, dead_media(approved.view, approved.journal.output)
        output, moment = self.output_for(view.site), datetime.fromtimestamp(now, UTC)
        layout = last_layout(output, layout)
        groups = groups_of(view, self._settings, {output.group_of(part.name) for part in layout.parts})
        entries = entries_of(view, chain.from_iterable(groups.values()), self._settings, robots, dead, now)
        yield stage(entries, output, layout, moment, {group: len(ids) for group, ids in groups.items()})
        if publication := self._settings.news:
            from crawler.listing.news import news_entries

            yield stage(news_entries(view, robots, publication, moment, report.findings), output.for_news, None, moment)

    def _describe(self, sitemaps: list[Staged], view: View, robots: RobotsPolicy, report: Report) -> None:
        summary = report.summary
        summary.outcome = "written" if summary.written else "unchanged"
        summary.output = str(sitemaps[0].entry_point or "-")
        summary.files = [str(file) for staged in sitemaps for file in staged.files]
        summary.notes += (f"Listed {counted(news.count, 'article')} in {news.entry_point}." for news in sitemaps[1:])
        for staged in sitemaps:
            is_for_engines = staged.entry_point and staged.entry_point.suffix.lower() != ".html"
            if is_for_engines and not (
                self._settings.robots_file or is_declared(staged.entry_url, view.site, robots.rules)
            ):
                message = f"Add this line to robots.txt:  Sitemap: {staged.entry_url}"
                report.findings.append(finding("not-in-robots", staged.entry_url, message))

    async def _deliver(
        self, sitemaps: list[Staged], site_url: str, outbox: Outbox, journal: Journal, client: Client
    ) -> list[str]:
        from crawler.jobs.download import fetch_public
        from crawler.publish.deliver import deliver

        main, *others = sitemaps
        with _unlogged(self._settings.indexnow_key):
            async with client.http.network.plain_session() as session:
                return await deliver(
                    main.files,
                    main.entry_url,
                    site_url,
                    self.destinations,
                    outbox,
                    session=session,
                    fetch_public=lambda url: fetch_public(client, url),
                    save=lambda: journal.save(outbox),
                    beside={staged.entry_url: staged.files[-1] for staged in others},
                )


def _queue_for_baidu(outbox: Outbox, view: View, changes: dict[int, str]) -> None:
    def age(url_id: int) -> tuple[float, int]:
        version = record.version if (record := view.store.record(url_id)) else None
        return timestamp_of(version.lastmod) if version and version.lastmod else math.inf, url_id

    def urls(kind: str) -> list[str]:
        ids = sorted((url_id for url_id, change in changes.items() if change == kind), key=age)
        return [view.url(url_id, view.store.record(url_id)) for url_id in ids]

    note_new_urls(outbox, urls("added"), set(urls("removed")))


def _check_form(output: Output, settings: Settings) -> None:
    """Refuse the options that this form of output could only ignore."""
    for option in _EXTENSIONS:
        if getattr(settings, option) and not output.can_be_index:
            raise UsageError(f"A {output.suffix} file cannot hold {flag_of(option)}. End -o in .xml or .xml.gz.")
    for option in _ANNOUNCEMENTS:
        if getattr(settings, option) and output.suffix == ".html":
            raise UsageError(f"Search engines take no .html sitemap, so {flag_of(option)} needs another -o.")
    if settings.split_by and not (output.path and output.can_be_index):
        raise UsageError("--split-by writes an index and its parts. Give -o a file that ends in .xml or .xml.gz.")
    if settings.add_sitemap and (not output.path or output.suffix == ".html"):
        raise UsageError("--add-sitemap writes an index and its parts. Give -o a file that ends in .xml.")
    if settings.clean_urls and not settings.is_folder:
        raise UsageError("--clean-urls is for a folder of built pages. A server says for itself where its pages are.")
    if settings.news:
        if not output.path:
            raise UsageError("--news writes a second file, and standard output is one. Give -o a file name.")
        check_output(output.for_news)


@contextmanager
def _unlogged(key: str | None) -> Iterator[None]:
    """IndexNow's key is also the name of a file that may be fetched."""

    def mask(record: LogRecord) -> bool:
        if key:
            record.msg, record.args = record.getMessage().replace(key, "***"), ()
        return True

    request_log.addFilter(mask)
    try:
        yield
    finally:
        request_log.removeFilter(mask)
