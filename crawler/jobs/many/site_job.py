"""One site's job, in a form that another process or machine can take and answer."""

import pickle
import traceback
import zlib
from collections.abc import Awaitable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal

from crawler.errors import CrawlerError
from crawler.result import Report, Summary, UrlRow
from crawler.settings.options import Settings
from crawler.settings.source import without_password

Command = Literal["build", "audit"]

_ROWS_PER_BATCH = 5000


@dataclass(frozen=True, repr=False)  # its settings hold secrets
class SiteJob:
    command: Command
    settings: Settings
    wants_rows: bool
    processes: int = 1

    async def run(self) -> Report:
        if self.command == "audit":
            from crawler.jobs.audit.job import audit as work
        else:
            from crawler.jobs.build.job import build as work
        return await work(self.settings, None, self.processes)

    async def outcome(self, work: Awaitable[Report]) -> Report:
        """However the job ends, a report that can be pickled and needs no state file."""
        try:
            try:
                report = await work
            except CrawlerError as error:
                report = error.report or self.failure(str(error), error.exit_code)
            batches = list(_packed(report.urls())) if self.wants_rows else []
        except Exception:
            return self.failure(f"This is a bug in sitemap-crawler; please report it.\n{traceback.format_exc()}")
        return replace(report, urls=partial(_unpacked, batches))

    def failure(self, message: str, exit_code: int = 1) -> Report:
        report = failed(self.command, self.settings.source, message, exit_code)
        report.urls = partial(_unpacked, [])
        return report


def _packed(rows: Iterator[UrlRow]) -> Iterator[bytes]:
    """Compressed, the rows of hundreds of sites fit in memory until the report is written."""
    while batch := list(islice(rows, _ROWS_PER_BATCH)):
        yield zlib.compress(pickle.dumps(batch), 1)


def _unpacked(batches: list[bytes]) -> Iterator[UrlRow]:
    for batch in batches:
        yield from pickle.loads(zlib.decompress(batch))


def failed(command: str, source: str, error: str, exit_code: int) -> Report:
    return Report(Summary(site=without_password(source), command=command, error=error, exit_code=exit_code))
