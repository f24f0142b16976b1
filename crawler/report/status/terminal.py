"""`status` for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from crawler.report.alerts import alert_lines
from crawler.report.status.standing import STANDINGS, Status
from crawler.report.table import Cell, change_cells, table_lines
from crawler.store.run_log import Run

_RUNS_SHOWN = 14


def status_lines(statuses: Sequence[Status]) -> Iterator[str]:
    """A row for each site, then the open alerts. One site alone has its recent runs too."""
    if not statuses:
        return
    labels = Counter(status.label for status in statuses)
    yield from table_lines([_site_row(status, is_ambiguous=labels[status.label] > 1) for status in statuses])
    if troubles := [line for status in statuses for line in _troubles(status)]:
        yield from ("", *troubles)
    if len(statuses) == 1 and (runs := statuses[0].runs[-_RUNS_SHOWN:]):
        yield from ("", *table_lines([_run_row(run) for run in reversed(runs)]))


def moment(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d %H:%M}" if time else "never"


def _site_row(status: Status, *, is_ambiguous: bool) -> dict[str, Cell]:
    return {
        "Site": status.name or status.site,
        "Standing": STANDINGS[status.standing],
        "Last success (UTC)": moment(status.last_success),
        "URLs": status.urls,
        **change_cells(status.changes),
        "Alerts": len(status.alerts),
        "Upload": status.upload or "",
        "File": status.output if is_ambiguous else "",
    }


def _run_row(run: Run) -> dict[str, Cell]:
    return {
        "Run (UTC)": moment(run.at),
        "Outcome": STANDINGS.get(run.outcome, run.outcome),
        "URLs": run.urls,
        **change_cells(run.changes),
        "Seconds": round(run.seconds),
        "Exit": run.exit_code,
        "Upload": run.upload or "",
    }


def _troubles(status: Status) -> Iterator[str]:
    yield from alert_lines(replace(alert, state="open") for alert in status.alerts)
    if status.error and all(alert.cause != status.error for alert in status.alerts):
        yield f"{status.name or status.site}: {status.error}"
