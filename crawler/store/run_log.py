"""The run log: how one output's recent runs ended.

It is a small file beside the site's database, so that it takes no lock, is quick to read for hundreds of sites, and can
tell of a run that never opened the database. Fields are stored by name, and a new one needs a default.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from msgspec import DecodeError, Struct, field, json
from xxhash import xxh3_64_hexdigest

from crawler.files import replacing
from crawler.result import Alert, Changes
from crawler.settings.options import Settings
from crawler.store.outputs import output_name
from crawler.store.place import state_of

RUNS_KEPT = 90
_QUICK_RUNS_KEPT = 24  # among them; more would crowd out the nights
LOGS = "runs"  # their folder, in the state folder
_SPARE_BYTES = 8192  # for an alert, and some ten failed runs
_SUCCESSES = ("written", "unchanged")


class Run(Struct):
    """How one run ended."""

    at: datetime  # when it began
    outcome: str  # "written", "unchanged", "held", "unfinished", "failed" or "rolled-back"
    exit_code: int = 0
    urls: int | None = None  # in the sitemap that it left; None if it left the last one in place
    changes: Changes | None = None
    upload: str | None = None  # "uploaded", "unchanged" or "failed"
    seconds: float = 0.0
    error: str | None = None
    partial: bool = False  # a limit cut its crawl, so that some pages were not checked
    quick: bool = False

    @property
    def succeeded(self) -> bool:
        return self.outcome in _SUCCESSES and not self.exit_code


NO_RUN = Run(datetime.min.replace(tzinfo=UTC), "")  # stands in where there has been none: long ago, and no success


class Unsent(Struct):
    """An alert that some address of --alert has yet to receive."""

    alert: Alert
    sent_to: set[str] = set()  # digests, because the addresses are secrets


class Commands(Struct):
    """What to type for one output."""

    build: str = ""  # a whole line; empty if it is not known
    place: str = ""  # the options by which `why` finds the output and its state
    withheld: list[str] = []  # the build's options that the line lacks, because their values are secrets


class RunLog(Struct):
    """The recent runs for one output, the oldest first. The log of a whole job, such as a sites file, has no output."""

    site: str
    output: str
    source: str = ""  # what is crawled, which for a staging copy is not the site
    runs: list[Run] = []
    last_success: datetime | None = None  # it outlasts the runs that are kept
    name: str | None = None
    alerts: list[Alert] = []  # the open ones
    unsent: list[Unsent] = []
    refusal: str | None = None  # why the last run could not send them
    commands: Commands = field(default_factory=Commands)
    sites_file: str = ""
    every: float = 0.0  # in seconds, as its table says
    largest_told: int = 0  # the URLs that it had at the last alert about its growth

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if it is missing or damaged: no sitemap depends on it."""
        with suppress(OSError, DecodeError, UnicodeError):
            return json.decode(path.read_bytes(), type=cls)
        return None

    @property
    def last(self) -> Run:
        return next(reversed(self.runs), NO_RUN)

    @property
    def last_written(self) -> Run:
        """The last run that left a sitemap."""
        return next((run for run in reversed(self.runs) if run.urls is not None), NO_RUN)

    def add(self, run: Run) -> None:
        self.runs.append(run)
        for old in [kept for kept in self.runs if kept.quick][:-_QUICK_RUNS_KEPT]:
            self.runs.remove(old)
        del self.runs[:-RUNS_KEPT]
        if run.succeeded:
            self.last_success = run.at

    def write(self, path: Path) -> None:
        """The file keeps some room to spare, so that it can still tell of a disk that is full."""
        make_folders(path)
        content = json.encode(self)
        try:
            with replacing(path) as file:
                file.write(content + b" " * _SPARE_BYTES)
        except OSError:
            if len(content) > (size := path.stat().st_size):
                raise
            with path.open("r+b") as file:
                file.write(content.ljust(size))


def make_folders(log: Path) -> None:
    """The state folder and that of the logs, each for this user alone."""
    for folder in (log.parent.parent, log.parent):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def log_path(settings: Settings) -> Path:
    database = state_of(settings)
    return log_path_in(database.parent, database.stem, output_name(settings))


def log_path_in(folder: Path, owner: str, output: str) -> Path:
    return folder / LOGS / f"{owner}-{xxh3_64_hexdigest(os.fsencode(output))[:8]}.json"


def run_log(settings: Settings) -> RunLog:
    """The log of the output that these settings name. It has no runs if there were none."""
    return RunLog.read(log_path(settings)) or blank_log(settings)


def blank_log(settings: Settings) -> RunLog:
    site = settings.base_url or settings.source
    return RunLog(_storable(site), _storable(output_name(settings)), _storable(settings.source))


def _storable(path: str) -> str:
    """A file's name need not be valid Unicode."""
    return path.encode(errors="backslashreplace").decode()
