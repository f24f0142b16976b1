"""A site that is crawled on another machine. The submitter keeps its lock, its state, its files and its release."""

import asyncio
import os
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.client import Client
from crawler.jobs.builder.job import crawl_for_build
from crawler.jobs.builder.journal import Journal
from crawler.jobs.builder.release import Approved, Release
from crawler.jobs.frame import reporting
from crawler.jobs.many.site_job import SiteJob
from crawler.jobs.seeds import Seeds
from crawler.result import Report
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import OPTIONS, Settings
from crawler.sitemap.reader.tree import read_local
from crawler.sitemap.writer.disk import Drafts, contents
from crawler.sitemap.writer.layout import index_path
from crawler.sitemap.writer.output import Output, check_output
from crawler.store.database import Store
from crawler.store.metadata import Baseline, LastRun
from crawler.store.outputs import output_key
from crawler.store.place import locked, state_of, state_path
from crawler.store.transfer import copy_of_state, put_state
from crawler.store.view import View

# The crawl asks whether there is a robots file and an upload, but nothing else about uploading and notifying.
_PUBLISHING = {name for name, option in OPTIONS.items() if option.group == "Publish"} - {"robots_file", "publish"}
_KEPT_AT_HOME = {"state", "config", "input", "report", "browser", "cluster", "alert", "heartbeat", *_PUBLISHING}
_NAMING_FILES = ("output", "cacert", "compare", "seed", "sitemap")


@dataclass(frozen=True)
class Approval:
    """A crawl that may be released. Its result is in the state."""

    changes: dict[int, str]
    robots: RobotsPolicy


@dataclass(repr=False)
class RemoteResult:
    """What a cluster's worker sends back for one site."""

    report: Report | None = None  # None if the job was called off
    state: bytes = b""
    approval: Approval | None = None
    written: dict[str, bytes] = field(default_factory=dict)  # by an audit: each sitemap file, by its name
    removed: list[Path] = field(default_factory=list)


@dataclass(frozen=True, repr=False)  # Dask logs the arguments of a task that fails
class RemoteJob:
    """A site's job, packed with the files and state that another machine needs to run it."""

    job: SiteJob
    files: dict[Path, bytes]  # those that the job reads, compressed
    state: bytes = b""  # an audit has none
    output_key: str = ""

    async def work(self) -> RemoteResult:
        """If it is cancelled, it still answers, with the progress so far."""
        with TemporaryDirectory(prefix="sitemap-crawler-") as scratch:
            folder = Path(scratch)
            for path, content in self.files.items():
                _copy_in(folder, path).write_bytes(zlib.decompress(content))
            job = replace(self.job, settings=_moved(self.job.settings, folder))
            return await (self._build if job.command == "build" else self._audit)(job, folder)

    async def _build(self, job: SiteJob, folder: Path) -> RemoteResult:
        state = state_path(folder, job.settings.start_url)
        put_state(state, self.state)
        result = RemoteResult()

        async def crawl() -> Report:
            with reporting("build", job.settings) as report:
                async with crawl_for_build(job.settings, self.output_key, report, None, job.processes) as approved:
                    result.approval = Approval(approved.changes, approved.robots) if approved else None
            return report

        with suppress(asyncio.CancelledError):
            result.report = await job.outcome(crawl())
        result.state = copy_of_state(state)
        return result

    async def _audit(self, job: SiteJob, folder: Path) -> RemoteResult:
        with suppress(asyncio.CancelledError):
            report = await job.run()
            written = {path.name: contents(path) for path in map(Path, report.summary.files)}
            removed = [path for path in self.files if not _copy_in(folder, path).exists()]
            return RemoteResult(report, written=written, removed=removed)
        return RemoteResult()


def for_abroad(settings: Settings) -> Settings:
    """With no secret that the crawl does not need, and no path that depends on the working folder."""
    at_home = {name: getattr(Settings, name) for name in _KEPT_AT_HOME}
    return _with_paths(replace(settings, **at_home, publish=settings.publish and "elsewhere"), Path.absolute)


def _moved(settings: Settings, folder: Path) -> Settings:
    return _with_paths(replace(settings, state=folder), partial(_copy_in, folder))


def _with_paths(settings: Settings, move: Callable[[Path], Path]) -> Settings:
    """With other paths for the files that a job reads and writes."""

    def moved(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(moved, value))
        return move(value) if isinstance(value, Path) else value

    return replace(settings, **{name: moved(getattr(settings, name)) for name in _NAMING_FILES})


def _copy_in(folder: Path, path: Path) -> Path:
    """Files keep their places, so that an index finds its parts."""
    copy = folder.joinpath("files", *Path(os.path.normpath(path)).parts[1:])
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy


# Has a job worked on. Even if it is cancelled, it passes any result to the function.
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
        if result.approval:
            await _release(release, key, result.approval, settings, path, report)


async def _release(
    release: Release, key: str, approval: Approval, settings: Settings, path: Path, report: Report
) -> None:
    with Store(path) as store:
        run = store.metadata(LastRun, key)
        assert run
        async with Client(settings) as client:
            client.http.origin = run.site.origin
            view, journal = View(store, run.site, run.result), Journal(store, key)
            await release.run(Approved(view, approval.changes, approval.robots, journal, client), report)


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
