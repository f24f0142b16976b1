"""Entering a run in its output's log, and telling new troubles from known ones and from those that have ended."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from crawler.alerts.kinds import Stage, alert_of, kind_of, where
from crawler.errors import DeliveryError, LockedError, UsageError
from crawler.report.text import counted, printable
from crawler.result import Alert, Summary
from crawler.settings.options import Settings
from crawler.store.place import state_folder
from crawler.store.run_log import Run, RunLog, Unsent, log_path, log_path_in, run_log

_MOST_CHARS = 1000  # of an error, which may be a whole traceback
_MOST_UNSENT = 50


def record_run(settings: Settings, summary: Summary) -> None:
    """`summary.alerts` comes with what this run saw, and leaves with all that is new, open or just ended."""
    summary.outcome = summary.outcome or ("failed" if summary.error else None)
    if settings.dry_run or summary.exit_code == LockedError.exit_code:  # the lock's holder has the real outcome
        summary.alerts = []
        return
    log, run = run_log(settings), _run_of(summary)
    log.add(run)
    log.site, log.name = summary.site if run.urls else log.site, settings.name
    seen = [replace(alert, site=log.name or log.site) for alert in (*_failure_of(run), *summary.alerts)]
    summary.alerts = _update(log, log_path(settings), seen, run, settings)


def record_file_faults(config: Path, faults: Mapping[str, str], overall: Settings) -> list[Alert]:
    """A sites file has a log too, for the faults that leave no site to log them under. They are given by subject."""
    path = file_log_path(config, overall)
    if not (faults or RunLog.read(path)):
        return []
    seen = [replace(alert_of("settings", fault, subject), site=config.name) for subject, fault in faults.items()]
    return _update(RunLog.read(path) or RunLog(config.name, ""), path, seen, Run(_now(), "unchanged"), overall)


def record_kill(log: RunLog, path: Path, began: datetime, settings: Settings) -> list[Alert]:
    """The alert about it, unless that is open already."""
    alert = alert_of(
        "killed", f"The run that began on {began:%Y-%m-%d} at {began:%H:%M} UTC was killed before its end."
    )
    seen = [*(known for known in log.alerts if known.kind != alert.kind), replace(alert, site=log.name or log.site)]
    return [alert for alert in _update(log, path, seen, Run(began, "failed"), settings) if alert.state == "new"]


def file_log_path(config: Path, overall: Settings) -> Path:
    return log_path_in(state_folder(overall.state), "sites", str(config.absolute()))


def _update(log: RunLog, path: Path, seen: list[Alert], run: Run, settings: Settings) -> list[Alert]:
    """Compare the troubles that a run has `seen` with the open ones, queue the news for sending, and save the log."""
    alerts = list(_compared(log.alerts, seen, run))
    log.alerts = [alert for alert in alerts if alert.state != "ended" and kind_of(alert.kind).ending]
    news = [Unsent(alert) for alert in alerts if alert.state != "open" and settings.alert]
    log.unsent = [*log.unsent, *news][-_MOST_UNSENT:]
    with suppress(OSError):  # a state folder that cannot be written has failed the build already
        log.write(path)
    return alerts


def _compared(known: list[Alert], seen: list[Alert], run: Run) -> Iterator[Alert]:
    earlier = {(alert.kind, alert.section): alert for alert in known}
    for alert in seen:
        alert = replace(alert, cause=printable(alert.cause))
        if before := earlier.pop((alert.kind, alert.section), None):
            yield replace(alert, since=before.since, state="ended" if alert.state == "ended" else "open")
        elif alert.state != "ended":
            yield replace(alert, since=run.at.isoformat())
    for alert in earlier.values():
        kind = kind_of(alert.kind)
        if kind.stage <= _stage_of(run):
            ending = f"{(kind.ending or '').format(where=where(alert.section))}{_sitemap_in_words(run)}"
            yield replace(alert, cause=ending, advice="", state="ended")
        else:
            yield replace(alert, state="open")


def _run_of(summary: Summary) -> Run:
    return Run(
        at=datetime.fromisoformat(summary.started_at) if summary.started_at else _now(),
        outcome=summary.outcome or "failed",
        exit_code=summary.exit_code,
        urls=summary.listed if summary.output else None,
        changes=summary.changes if summary.output else None,
        upload=summary.upload,
        seconds=summary.seconds,
        error=summary.error and printable(summary.error.replace("\n", " ")[:_MOST_CHARS]),
    )


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _stage_of(run: Run) -> Stage:
    if run.outcome in ("written", "unchanged"):
        return Stage.WRITTEN if run.upload == "failed" else Stage.UPLOADED
    return Stage.CRAWLED if run.outcome == "held" else Stage.STARTED


def _failure_of(run: Run) -> Iterator[Alert]:
    if not run.error:
        return
    if run.outcome == "failed":
        kind = {UsageError.exit_code: "settings", DeliveryError.exit_code: "write"}.get(run.exit_code, "failed")
    elif run.urls is not None:
        kind = "upload" if run.upload == "failed" else "announce"
    else:
        kind = run.outcome
    yield alert_of(kind, run.error)


def _sitemap_in_words(run: Run) -> str:
    if run.urls is None:
        return ""
    changes = run.changes
    counts = f" ({changes.added:,} added, {changes.removed:,} removed)" if changes else ""
    return f" The sitemap has {counted(run.urls, 'URL')}{counts}."
