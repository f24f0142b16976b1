"""One site's job, in a form that another process or machine can take and answer."""

import traceback
from collections.abc import Awaitable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from crawler.errors import CrawlerError
from crawler.result import PackedRows, Report, Summary
from crawler.settings.options import Settings
from crawler.settings.source import without_password

Command = Literal["build", "audit"]


@dataclass(frozen=True, repr=False)  # its settings hold secrets
class SiteJob:
    """One site's build or audit, as it is handed to a worker process."""

    command: Command
    settings: Settings
    wants_rows: bool = False
    processes: int = 1

    async def run(self) -> Report:
        """An audit's crawl is deleted here, since a worker process ends without collecting its garbage."""
        with ExitStack() as cleanup:
            return await self.outcome(self._work(cleanup))

    async def _work(self, cleanup: ExitStack) -> Report:
        if self.command == "audit":
            from crawler.jobs.audit.job import audit

            return await audit(self.settings, None, self.processes, cleanup)
        from crawler.jobs.builder.job import build

        return await build(self.settings, None, self.processes)

    async def outcome(self, work: Awaitable[Report]) -> Report:
        """However the job ends, a report that can be pickled and needs no state file."""
        try:
            try:
                report = await work
            except CrawlerError as error:
                report = error.report or self.failure(str(error), error.exit_code)
            rows = report if self.wants_rows else Report(report.summary)
            return replace(report, urls=PackedRows(rows.urls()), patterns=partial(list, rows.patterns()))
        except Exception:
            return self.failure(f"This is a bug in sitemap-crawler; please report it.\n{traceback.format_exc()}")

    def failure(self, message: str, exit_code: int = 1) -> Report:
        return failed(self.command, self.settings.source or self.settings.name or "", message, exit_code)


def failed(command: str, site: str, error: str, exit_code: int) -> Report:
    return Report(Summary(site=site, command=command, error=error, exit_code=exit_code))


def without_source(settings: Settings, typed: str, fault: str | None) -> Settings:
    """A site whose source is no address or folder. It goes by what was typed."""
    return replace(settings, source="", base_url=None, name=without_password(typed), fault=fault)
