"""How one site stands, as every form of `status` shows it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct

from crawler.result import Alert, Changes
from crawler.store.run_log import Run, RunLog

# The gravest first, each with its words.
STANDINGS = {
    "failed": "failed",
    "held": "held back",
    "unfinished": "unfinished",
    "overdue": "overdue",
    "alert": "alert",
    "rolled-back": "rolled back",
    "new": "not run yet",
    "ok": "ok",
    "disabled": "disabled",
}
_FAILING = ("failed", "held", "unfinished")
_GAPS_COMPARED = 14
_LEAST_GAPS = 3


class Status(Struct, kw_only=True):
    """How one output of a site stands."""

    site: str
    name: str | None
    output: str
    standing: str  # a key of STANDINGS
    urls: int | None  # in its sitemap
    last_run: datetime | None
    last_success: datetime | None
    changes: Changes | None  # those of the last run that was let through
    upload: str | None  # how the last one went
    error: str | None
    alerts: list[Alert]  # the open ones
    runs: list[Run]  # the oldest first

    @property
    def label(self) -> str:
        return self.name or self.site.removeprefix("https://").removesuffix("/")

    @property
    def is_failing(self) -> bool:
        return self.standing in _FAILING

    @property
    def needs_attention(self) -> bool:
        return self.standing not in ("new", "ok", "disabled")


def status_of(log: RunLog, now: datetime, every: float | None = None) -> Status:
    last = log.runs[-1] if log.runs else None
    written = next((run for run in reversed(log.runs) if run.urls is not None), None)
    return Status(
        site=log.site,
        name=log.name,
        output=log.output,
        standing=_standing_of(log, now, every),
        urls=written.urls if written else None,
        last_run=last.at if last else None,
        last_success=log.last_success,
        changes=written.changes if written else None,
        upload=written.upload if written else None,
        error=last.error if last else None,
        alerts=log.alerts,
        runs=log.runs,
    )


def ranked(statuses: Iterable[Status]) -> list[Status]:
    """The gravest first. Among equals the newest trouble leads, so that a known one buries none."""
    by_name = sorted(statuses, key=lambda status: (status.label.casefold(), status.output))
    by_news = sorted(by_name, key=lambda status: max((a.since for a in status.alerts), default=""), reverse=True)
    return sorted(by_news, key=lambda status: list(STANDINGS).index(status.standing))


def _standing_of(log: RunLog, now: datetime, every: float | None) -> str:
    if not log.runs:
        return "new"
    last = log.runs[-1]
    if last.exit_code:
        return last.outcome if last.outcome in _FAILING else "failed"
    if _is_overdue(log.runs, now, timedelta(seconds=every or 0)):
        return "overdue"
    return "alert" if log.alerts else "rolled-back" if last.outcome == "rolled-back" else "ok"


def _is_overdue(runs: list[Run], now: datetime, every: timedelta) -> bool:
    """The wait is well over the longest of late, which allows for weekends. Runs within a day make no schedule."""
    gaps = [later.at - earlier.at for earlier, later in pairwise(runs[-_GAPS_COMPARED - 1 :])]
    is_scheduled = len(gaps) >= _LEAST_GAPS and runs[-1].at - runs[0].at > timedelta(days=1)
    return bool(every or is_scheduled) and now - runs[-1].at > 2 * max([every, *gaps, timedelta(hours=12)])
