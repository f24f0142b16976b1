"""An errand for another machine: what it is sent with, and how that machine works on it."""

import asyncio
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from crawler.crawl.client import Client
from crawler.jobs.build.job import build
from crawler.jobs.build.journal import Journal
from crawler.jobs.build.release import Release
from crawler.jobs.many.errand import Errand
from crawler.result import Report
from crawler.settings.options import OPTIONS, Settings
from crawler.sitemap.writer.disk import contents
from crawler.store.place import state_path
from crawler.store.transfer import copy_of_state, put_state
from crawler.store.view import View
from crawler.urls.robots import Robots

# The crawl asks whether there is a robots file, but nothing else about uploading and notifying.
_KEPT_AT_HOME = [
    *("state", "config", "input", "report", "browser", "cluster"),
    *(name for name, option in OPTIONS.items() if option.group == "Publish" and name != "robots_file"),
]


@dataclass(frozen=True)
class Verdict:
    """A crawl that may be released. Its survey is in the state."""

    changes: dict[int, str]
    robots: Robots


@dataclass(repr=False)
class Receipt:
    report: Report | None = None  # None if the errand was called off
    state: bytes = b""
    verdict: Verdict | None = None
    written: dict[str, bytes] = field(default_factory=dict)  # by an audit: each sitemap file, by its name
    removed: list[Path] = field(default_factory=list)


@dataclass(frozen=True, repr=False)  # Dask logs the arguments of a task that fails
class Parcel:
    errand: Errand
    files: dict[Path, bytes]  # those that the errand reads, compressed
    state: bytes = b""  # an audit has none
    output_key: str = ""

    async def work(self) -> Receipt:
        """If it is cancelled, it still answers, with the progress so far."""
        with TemporaryDirectory(prefix="sitemap-crawler-") as scratch:
            folder = Path(scratch)
            for path, content in self.files.items():
                _copy_in(folder, path).write_bytes(zlib.decompress(content))
            errand = replace(self.errand, settings=_moved(self.errand.settings, folder))
            return await (self._build if errand.command == "build" else self._audit)(errand, folder)

    async def _build(self, errand: Errand, folder: Path) -> Receipt:
        state = state_path(folder, errand.settings.start_url)
        put_state(state, self.state)
        release, report = _Deferred(errand.settings, self.output_key), None
        with suppress(asyncio.CancelledError):
            report = await errand.outcome(build(errand.settings, None, errand.processes, release))
        return Receipt(report, copy_of_state(state), release.verdict)

    async def _audit(self, errand: Errand, folder: Path) -> Receipt:
        with suppress(asyncio.CancelledError):
            report = await errand.outcome(errand.run())
            written = {path.name: contents(path) for path in map(Path, report.summary.files)}
            removed = [path for path in self.files if not _copy_in(folder, path).exists()]
            return Receipt(report, written=written, removed=removed)
        return Receipt()


class _Deferred(Release):
    """It stands in for the release, which only the submitter can make."""

    def __init__(self, settings: Settings, key: str) -> None:
        super().__init__(replace(settings, robots_file=None))
        self.key = key
        self.verdict: Verdict | None = None

    async def run(
        self, view: View, changes: dict[int, str], robots: Robots, journal: Journal, client: Client, report: Report
    ) -> None:
        self.verdict = Verdict(changes, robots)


def for_abroad(settings: Settings) -> Settings:
    """With no secret that the crawl does not need, and no path that depends on the working folder."""
    return replace(
        settings,
        **{name: getattr(Settings, name) for name in _KEPT_AT_HOME},
        output=settings.output and settings.output.absolute(),
        cacert=settings.cacert and settings.cacert.absolute(),
        seed=tuple(seed.absolute() if isinstance(seed, Path) else seed for seed in settings.seed),
    )


def _moved(settings: Settings, folder: Path) -> Settings:
    return replace(
        settings,
        state=folder,
        output=settings.output and _copy_in(folder, settings.output),
        cacert=settings.cacert and _copy_in(folder, settings.cacert),
        seed=tuple(_copy_in(folder, seed) if isinstance(seed, Path) else seed for seed in settings.seed),
    )


def _copy_in(folder: Path, path: Path) -> Path:
    """Files keep their places, so that an index finds its parts."""
    copy = folder.joinpath("files", *Path(os.path.normpath(path)).parts[1:])
    copy.parent.mkdir(parents=True, exist_ok=True)
    return copy
