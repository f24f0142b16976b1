"""`status` for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime

from crawler.report.alerts import alert_lines
from crawler.report.status.standing import STANDINGS, Status, caveat, outcome_of, verdict
from crawler.report.table import Cell, change_cells, table_lines
from crawler.store.run_log import Run

RUNS_SHOWN = 14


def status_lines(statuses: Sequence[Status]) -> Iterator[str]:
    """The verdict and what to type, then a row for each site. One site alone has its recent runs too."""
    yield from trouble_lines(statuses)
    labels = Counter(status.label for status in statuses)
    if statuses:
        yield from ("", *table_lines([_site_row(status, is_ambiguous=labels[status.label] > 1) for status in statuses]))
    if len(statuses) == 1 and (runs := statuses[0].runs[-RUNS_SHOWN:]):
        yield from ("", *table_lines([_run_row(run) for run in reversed(runs)]))


def trouble_lines(statuses: Sequence[Status]) -> Iterator[str]:
    yield f"{verdict(statuses)} {caveat(statuses)}".rstrip()
    yield from alert_lines(trouble for status in statuses for trouble in status.troubles)


def moment(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d %H:%M}" if time else "never"


def _site_row(status: Status, *, is_ambiguous: bool) -> dict[str, Cell]:
    return {
        "Site": status.name or status.site,
        "Standing": STANDINGS[status.standing],
        "Last success (UTC)": moment(status.last_success),
        "URLs": status.urls,
        **change_cells(status.latest.changes),
        "Alerts": len(status.alerts),
        "Upload": status.latest.upload or "",
        "File": status.output if is_ambiguous else "",
    }


def _run_row(run: Run) -> dict[str, Cell]:
    return {
        "Run (UTC)": moment(run.at),
        "Outcome": outcome_of(run),
        "URLs": run.urls,
        **change_cells(run.changes),
        "Seconds": round(run.seconds),
        "Exit": run.exit_code,
        "Upload": run.upload or "",
        "Cause": run.error or "",
    }
