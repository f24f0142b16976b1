"""A job for another machine: what it is sent with, and how that machine works on it."""

import asyncio
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from crawler.jobs.builder.job import crawl_for_build
from crawler.jobs.frame import reporting
from crawler.jobs.many.site_job import SiteJob
from crawler.result import Report
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import OPTIONS, Settings
from crawler.sitemap.writer.disk import contents
from crawler.store.place import state_path
from crawler.store.transfer import copy_of_state, put_state

# The crawl asks whether there is a robots file and an upload, but nothing else about uploading and notifying.
_KEPT_AT_HOME = [
    *("state", "config", "input", "report", "browser", "cluster", "alert", "heartbeat"),
    *(name for name, option in OPTIONS.items() if option.group == "Publish" and name not in ("robots_file", "publish")),
]


@dataclass(frozen=True)
class Verdict:
    """A crawl that may be released. Its result is in the state."""

    changes: dict[int, str]
    robots: RobotsPolicy


@dataclass(repr=False)
class RemoteResult:
    """What a cluster's worker sends back for one site."""

    report: Report | None = None  # None if the job was called off
    state: bytes = b""
    verdict: Verdict | None = None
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
                    result.verdict = Verdict(approved.changes, approved.robots) if approved else None
            return report

        with suppress(asyncio.CancelledError):
            result.report = await job.outcome(crawl())
        result.state = copy_of_state(state)
        return result

    async def _audit(self, job: SiteJob, folder: Path) -> RemoteResult:
        with suppress(asyncio.CancelledError):
            report = await job.outcome(job.run())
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
    return replace(
        settings,
        output=settings.output and move(settings.output),
        cacert=settings.cacert and move(settings.cacert),
        compare=settings.compare and move(settings.compare),
        seed=tuple(move(place) if isinstance(place, Path) else place for place in settings.seed),
        sitemap=tuple(move(place) if isinstance(place, Path) else place for place in settings.sitemap),
    )


def _copy_in(folder: Path, path: Path) -> Path:
    """Files keep their places, so that an index finds its parts."""
    copy = folder.joinpath("files", *Path(os.path.normpath(path)).parts[1:])
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy
