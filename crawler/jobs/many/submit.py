"""The submitter's share of a site that is crawled elsewhere: its lock, its state, its files and its release."""

import zlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from crawler.crawl.client import Client
from crawler.errors import UntrustedResultError, UsageError
from crawler.jobs.build.journal import Journal
from crawler.jobs.build.release import Release
from crawler.jobs.build.seeds import Seeds
from crawler.jobs.frame import reporting
from crawler.jobs.many.errand import Errand
from crawler.jobs.many.parcel import Parcel, Receipt, Verdict, for_abroad
from crawler.result import Report
from crawler.settings.options import Settings
from crawler.sitemap.reader.tree import read_local
from crawler.sitemap.writer.disk import Drafts
from crawler.sitemap.writer.index import index_path
from crawler.sitemap.writer.output import DEFAULT_PATH, Output, check_output
from crawler.store.database import Store
from crawler.store.memos import Baseline, LastRun
from crawler.store.place import locked, state_folder, state_path
from crawler.store.transfer import copy_of_state, put_state
from crawler.store.view import View

# Has a parcel worked on. Even if it is cancelled, it passes any receipt to the function.
Send = Callable[[Parcel, Callable[[Receipt], None]], Awaitable[Receipt]]


async def submit(errand: Errand, send: Send) -> Report:
    """As `errand.run`, but with the crawl made through `send`."""
    settings = errand.settings
    if errand.command == "build":
        settings = replace(settings, output=settings.output or DEFAULT_PATH)
    errand = replace(errand, settings=for_abroad(settings), wants_rows=errand.wants_rows or bool(settings.report))
    with reporting(errand.command, settings) as report:
        await Seeds.from_files(settings)  # a faulty one is named here, by its real path
        await (_build if errand.command == "build" else _audit)(settings, errand, send, report)
    return report


async def _build(settings: Settings, errand: Errand, send: Send, report: Report) -> None:
    release, path = Release(settings), state_path(state_folder(settings.state), settings.start_url)
    with locked(path):
        with Store.without_names(path) as store:
            files = _files_read_by(errand.settings, with_output=not store.memo(Baseline, release.key))
        parcel = Parcel(errand, files, copy_of_state(path), release.key)
        receipt = await send(parcel, lambda receipt: put_state(path, receipt.state))
        _adopt(report, receipt)
        if receipt.verdict:
            await _release(release, receipt.verdict, settings, path, report)


async def _release(release: Release, verdict: Verdict, settings: Settings, path: Path, report: Report) -> None:
    with Store(path) as store:
        run = store.memo(LastRun, release.key)
        assert run
        async with Client(settings) as client:
            client.http.origin = run.site.origin
            view, journal = View(store, run.site, run.survey), Journal(store, release.key)
            await release.run(view, verdict.changes, verdict.robots, journal, client, report)


async def _audit(settings: Settings, errand: Errand, send: Send, report: Report) -> None:
    if output := settings.output:
        check_output(Output(output, ""))
    receipt = await send(Parcel(errand, _files_read_by(errand.settings, with_output=True)), lambda _: None)
    _adopt(report, receipt)
    if output and receipt.written:
        report.summary.files = [str(output.with_name(name)) for name in receipt.written]
        report.summary.output = str(output.with_name(Path(report.summary.output or output).name))
        drafts = Drafts(output)
        try:
            for name, document in receipt.written.items():
                drafts.add(output.with_name(name), document)
            drafts.commit(receipt.removed)
        finally:
            drafts.discard()


def _files_read_by(settings: Settings, *, with_output: bool) -> dict[Path, bytes]:
    sitemaps = [seed for seed in settings.seed if isinstance(seed, Path)]
    if settings.output and (with_output or settings.output in sitemaps):
        sitemaps += {settings.output, index_path(settings.output, Output(settings.output, ""))}
    paths = {Path(batch.file.location) for sitemap in sitemaps for batch in read_local(sitemap)}
    try:
        return {
            path: zlib.compress(path.read_bytes(), 1) for path in {*paths, settings.cacert} if path and path.is_file()
        }
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename}, which the worker needs: {error.strerror}.") from None


def _adopt(report: Report, receipt: Receipt) -> None:
    if not (answer := receipt.report):
        raise UntrustedResultError("Its task was cancelled. The same command goes on from where it stopped.")
    for name in answer.summary.__struct_fields__:  # in place, because `reporting` holds it
        setattr(report.summary, name, getattr(answer.summary, name))
    report.findings, report.urls, report.pause_seconds = answer.findings, answer.urls, answer.pause_seconds
