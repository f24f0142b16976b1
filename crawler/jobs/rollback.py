"""`rollback`: put back the sitemap that was there before the last one written, with no crawl."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from time import time

from crawler.errors import UsageError
from crawler.fetch.client import Client
from crawler.jobs.builder.editions import Edition, Editions, has_been_replaced
from crawler.jobs.builder.journal import Journal
from crawler.jobs.builder.release import Release, output_of
from crawler.jobs.frame import reporting
from crawler.jobs.many.sites_file import has_sites, is_sites_file, settings_for
from crawler.listing.baseline import baseline_on_disk, differences
from crawler.publish.outbox import Outbox, note_changes
from crawler.result import Changes, Report, Summary
from crawler.settings.options import Settings
from crawler.sitemap.writer.layout import Layout
from crawler.sitemap.writer.output import DEFAULT_PATH
from crawler.store.crawl_result import Column
from crawler.store.database import Store
from crawler.store.metadata import Baseline, LastRun, Losses
from crawler.store.outputs import output_key
from crawler.store.place import locked, state_of
from crawler.store.run_log import run_log


def settings_to_roll_back(subject: str | None, given: Mapping[str, object]) -> Settings:
    """`subject` is a site as it was given to build, or a sites file of which `only` chooses one."""
    if subject and is_sites_file(subject):
        subject, given = None, {**given, "config": subject}
    elif subject and has_sites(given):
        subject, given = None, {**given, "only": given.get("only") or [subject]}
    settings = settings_for(subject, given)
    if not settings.source:
        raise UsageError("Name a site, as in: sitemap-crawler rollback https://example.com -o sitemap.xml")
    if given.get("dry_run"):
        raise UsageError("A rollback has no dry run.")
    return replace(settings, report=(), dry_run=False)  # those in the file or the environment are build's


async def rollback(settings: Settings) -> Report:
    if not (path := state_of(settings)).exists():
        raise UsageError(
            f"No build of {settings.source} is on record in {path.parent}. Ask as the user who ran it, "
            "with its --state if it had one."
        )
    with reporting("rollback", settings, is_logged=True) as report:
        release = Release(settings)
        with locked(path), Store(path) as store:
            await _Rollback(settings, release, store, report.summary).run()
    return report


class _Rollback:
    """One output's step back: its files, then what the state says of them, then its server."""

    def __init__(self, settings: Settings, release: Release, store: Store, summary: Summary) -> None:
        self._settings, self._release, self._store, self._summary = settings, release, store, summary
        self._key = key = output_key(store, release.name)
        if not (last_run := store.metadata(LastRun, key)):
            known = " or ".join(sorted(store.outputs(LastRun))) or "the output of a build"
            raise UsageError(f"This site has no build for {release.name}. Give -o {known}")
        self._last_run, self._journal = last_run, Journal(store, key)
        self._editions = Editions(output_of(settings), store.path, key)
        self._outbox = store.metadata(Outbox, key) or Outbox()

    async def run(self) -> None:
        summary, site, outbox = self._summary, self._last_run.site, self._outbox
        edition, steps_back = self._choose()
        layout = self._store.metadata(Layout, self._key)
        with self._editions.staged(edition, layout) as sitemaps:
            self._journal.save(sitemaps[0].claim)
            if steps_back:  # first, so that the same command finishes what a kill has cut short
                self._editions.drop_newest()
            for staged in sitemaps:
                staged.commit()
        summary.site, summary.outcome = site.public_url(site.folder), "rolled-back"
        summary.written = any(staged.changed for staged in sitemaps)
        summary.output, summary.files = str(sitemaps[0].entry_point), [str(f) for s in sitemaps for f in s.files]
        self._remember(edition)
        summary.notes += self._notes(edition)
        async with Client(self._settings) as client:
            client.http.origin = site.origin
            await self._release.deliver(sitemaps, outbox, self._journal, client, summary)

    def _choose(self) -> tuple[Edition, bool]:
        """The edition to put back, and whether it is the one before the newest."""
        newest, before, *_ = *self._editions, None, None
        folder = (self._settings.output or DEFAULT_PATH).parent
        if newest and (self._owes_an_upload() or has_been_replaced(newest, folder)):
            return newest, False
        if not before:
            raise UsageError(f"No earlier sitemap is kept for {self._release.name}, so nothing was changed.")
        return before, True

    def _owes_an_upload(self) -> bool:
        """The last rollback did not reach the server. Repeating the command must not go a second step back."""
        runs = run_log(self._settings).runs
        is_local = runs and runs[-1].outcome == "rolled-back" and runs[-1].upload in (None, "failed")
        return bool(is_local and self._settings.publish and self._outbox.uploaded)

    def _remember(self, edition: Edition) -> None:
        """The guard compares with the files again, and a loss has to last its week anew.

        Pages keep their earlier dates in their own records, so each gets its date back with its content.
        """
        store, site, saved = self._store, self._last_run.site, edition.baseline
        # The ids are read from the files, because the state lets go of URLs that are long gone.
        ids = baseline_on_disk(output_of(self._settings), store, site, {}).ids
        signatures = dict(zip(saved.ids, saved.signatures, strict=True))
        saved.ids, saved.signatures = ids, Column("Q", (signatures.get(url_id, 0) for url_id in ids))
        changes = differences(store.metadata(Baseline, self._key) or Baseline(), saved)
        urls = (site.public_url(store.names[url_id]) for url_id in changes)
        note_changes(self._outbox, self._release.destinations, urls, self._summary.written)
        self._summary.listed, self._summary.changes = len(ids), Changes(**Counter(changes.values()))
        losses, now = store.metadata(Losses, self._key) or Losses(), time()
        for loss in losses.pages.values():
            loss.since, loss.runs, loss.alert = now, 0, loss.alert if loss.alert in losses.alerts else ""
        self._last_run.published = False
        self._journal.save(edition.layout, saved, losses, self._last_run, self._outbox)

    def _notes(self, edition: Edition) -> Iterator[str]:
        yield (
            f"This is the sitemap of {edition.written_at:%Y-%m-%d %H:%M} UTC. "
            "The next run that the guard lets through replaces it."
        )
        if self._outbox.uploaded and not self._settings.publish:
            yield "Warning: the server still has the later one. Repeat the command with --publish."
