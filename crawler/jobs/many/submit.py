"""The submitter's share of a site that is crawled elsewhere: its lock, its state, its files and its release."""

import zlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.client import Client
from crawler.jobs.builder.journal import Journal
from crawler.jobs.builder.release import Approved, Release
from crawler.jobs.frame import reporting
from crawler.jobs.many.remote_job import RemoteJob, RemoteResult, Verdict, for_abroad
from crawler.jobs.many.site_job import SiteJob
from crawler.jobs.seeds import Seeds
from crawler.result import Report
from crawler.settings.options import Settings
from crawler.sitemap.reader.tree import read_local
from crawler.sitemap.writer.disk import Drafts
from crawler.sitemap.writer.layout import index_path
from crawler.sitemap.writer.output import Output, check_output
from crawler.store.database import Store
from crawler.store.metadata import Baseline, LastRun
from crawler.store.outputs import output_key
from crawler.store.place import locked, state_of
from crawler.store.transfer import copy_of_state, put_state
from crawler.store.view import View

# Has a remote_job worked on. Even if it is cancelled, it passes any result to the function.
Send = Callable[[RemoteJob, Callable[[RemoteResult], None]], Awaitable[RemoteResult]]


async def submit(job: SiteJob, send: Send) -> Report:
    """As `job.run`, but with the crawl made through `send`."""
    settings = job.settings
    job = replace(job, settings=for_abroad(settings), wants_rows=job.wants_rows or bool(settings.report))
    with reporting(job.command, settings, is_logged=job.command == "build") as report:
        await Seeds.from_files(settings)  # a faulty one is named here, by its real path
        await (_build if job.command == "build" else _audit)(settings, job, send, report)
    return report


async def _build(settings: Settings, job: SiteJob, send: Send, report: Report) -> None:
    release, path = Release(settings), state_of(settings)
    release.follow_a_deploy()
    with locked(path):
        with Store.without_names(path) as store:
            key = output_key(store, release.name)
            files = _files_read_by(job.settings, with_output=not store.metadata(Baseline, key))
        remote_job = RemoteJob(job, files, copy_of_state(path), key)
        result = await send(remote_job, lambda result: put_state(path, result.state))
        _adopt(report, result)
        if result.verdict:
            await _release(release, key, result.verdict, settings, path, report)


async def _release(
    release: Release, key: str, verdict: Verdict, settings: Settings, path: Path, report: Report
) -> None:
    with Store(path) as store:
        run = store.metadata(LastRun, key)
        assert run
        async with Client(settings) as client:
            client.http.origin = run.site.origin
            view, journal = View(store, run.site, run.result), Journal(store, key)
            await release.run(Approved(view, verdict.changes, verdict.robots, journal, client), report)


async def _audit(settings: Settings, job: SiteJob, send: Send, report: Report) -> None:
    if output := settings.output:
        check_output(Output(output, ""))
    result = await send(RemoteJob(job, _files_read_by(job.settings, with_output=True)), lambda _: None)
    _adopt(report, result)
    if output and result.written:
        report.summary.files = [str(output.with_name(name)) for name in result.written]
        report.summary.output = str(output.with_name(Path(report.summary.output or output).name))
        with Drafts(output) as drafts:
            for name, document in result.written.items():
                drafts.add(output.with_name(name), document)
            drafts.commit(result.removed)


def _files_read_by(settings: Settings, *, with_output: bool) -> dict[Path, bytes]:
    sitemaps = [place for place in (*settings.seed, *settings.sitemap) if isinstance(place, Path)]
    if settings.output and (with_output or settings.output in sitemaps):
        sitemaps += {settings.output, index_path(settings.output, Output(settings.output, ""))}
    paths = {Path(batch.file.location) for sitemap in sitemaps for batch in read_local(sitemap)}
    try:
        return {
            path: zlib.compress(path.read_bytes(), 1)
            for path in {*paths, settings.cacert, settings.compare}
            if path and path.is_file()
        }
    except OSError as error:
        raise UsageError(f"Cannot read {error.filename}, which the worker needs: {error.strerror}.") from None


def _adopt(report: Report, result: RemoteResult) -> None:
    if not (answer := result.report):
        raise UntrustedResultError("Its task was cancelled. The same command goes on from where it stopped.")
    vars(report.summary).update(vars(answer.summary))  # in place, because `reporting` holds it
    report.findings, report.urls, report.pause_seconds = answer.findings, answer.urls, answer.pause_seconds
    report.fixed = answer.fixed
