"""Entering a run in its log, and telling new troubles from known ones and from those that have ended."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

from crawler.alerts.commands import commands_of, run_command
from crawler.alerts.kinds import Stage, advised, alert_of, cause_in, forcing_with, kind_of, where
from crawler.errors import DeliveryError, LockedError, UsageError
from crawler.report.text import counted, printable
from crawler.result import Alert, Summary
from crawler.settings.options import Settings
from crawler.store.place import state_folder
from crawler.store.run_log import Commands, Run, RunLog, Unsent, blank_log, log_path, log_path_in

_MOST_UNSENT = 50
_KILLED = 137  # the exit code that a shell gives for kill -9
_STAGES = {"held": Stage.CRAWLED, "written": Stage.UPLOADED, "unchanged": Stage.UPLOADED}  # by a run's outcome
_KINDS_BY_EXIT_CODE = {UsageError.exit_code: "settings", DeliveryError.exit_code: "write"}
# A sitemap that triples within a month has more likely met an endless section than a busy editor.
_GROWTH_FACTOR, _GROWTH_URLS, _GROWTH_TIME = 3, 50, timedelta(days=30)


@dataclass
class Ledger:
    """A run log, with the settings that say where its alerts go."""

    path: Path
    blank: RunLog  # what the settings say of it, with no runs
    settings: Settings
    news: list[Alert] = field(default_factory=list)  # this run's alerts, which a full disk may have kept out of the log

    @classmethod
    def of_site(cls, settings: Settings) -> Self:
        blank = blank_log(settings)
        blank.name, blank.commands = settings.name, commands_of(settings)
        blank.every = settings.quick_every or settings.every or 0
        blank.sites_file = _key_of(settings.sites_file) if settings.sites_file else ""
        return cls(log_path(settings), blank, settings)

    @classmethod
    def of_file(cls, sites_file: Path, overall: Settings) -> Self:
        """A sites file has a log too, for the troubles that belong to no one site."""
        commands = Commands(run_command(sites_file, overall))
        blank = RunLog(printable(sites_file.name), "", commands=commands, sites_file=_key_of(sites_file))
        return cls(log_path_in(state_folder(overall.state), "sites", str(sites_file.absolute())), blank, overall)

    def read(self) -> RunLog:
        """The log, with the name, the schedule and the commands that the settings give it today."""
        log, now = RunLog.read(self.path) or deepcopy(self.blank), self.blank
        log.name, log.every, log.commands, log.sites_file = now.name, now.every, now.commands, now.sites_file
        return log

    def save(self, log: RunLog, alerts: list[Alert]) -> list[Alert]:
        """Queue the news among these alerts for sending, and write the log."""
        self.news = self.news + alerts
        self.queue(log)
        with suppress(OSError):  # the news is sent all the same
            log.write(self.path)
        return alerts

    def queue(self, log: RunLog) -> None:
        queued = [unsent.alert for unsent in log.unsent]
        news = [Unsent(alert) for alert in self.news if alert.state != "open" and alert not in queued]
        if self.settings.alert:
            log.unsent = [*log.unsent, *news][-_MOST_UNSENT:]

    def record_faults(self, faults: Mapping[str, str]) -> list[Alert]:
        """End a job that has no output of its own. Its faults are given by subject, and "/" is the whole job."""
        log = self.read()
        if not (faults or log.alerts):
            return []
        run = Run(_now(), "failed" if "/" in faults else "unchanged")
        seen = [alert_of("job", fault, subject) for subject, fault in faults.items()]
        return self.save(log, enter(log, run, seen))


def record_run(settings: Settings, summary: Summary) -> None:
    """`summary.alerts` comes with what this run saw, and leaves with all that is new, open or just ended."""
    if settings.dry_run:
        return
    summary.outcome = summary.outcome or "failed"
    if summary.exit_code == LockedError.exit_code:  # the lock's holder has the real outcome
        return
    ledger, run = Ledger.of_site(settings), _run_of(summary, summary.outcome)
    # A rollback is not given the build's options.
    log = (RunLog.read(ledger.path) if summary.command == "rollback" else None) or ledger.read()
    log.site = summary.site if run.urls else log.site
    if error := summary.error:
        run.error = cause_in(error)
        summary.alerts.insert(0, alert_of(_kind_of_failure(run), error))
        summary.error = forcing_with(log.commands.build, error) if settings.sites_file else error
    summary.alerts = ledger.save(log, enter(log, run, [*summary.alerts, *_growth(log, run)]))


def enter_kill(log: RunLog, began: datetime) -> list[Alert]:
    """Enter the run that was killed."""
    cause = f"The run that began on {began:%Y-%m-%d} at {began:%H:%M} UTC was killed before its end."
    return enter(log, Run(began, "failed", _KILLED, error=cause), [alert_of("killed", cause)])


def enter(log: RunLog, run: Run, seen: Iterable[Alert]) -> list[Alert]:
    """Add a run, and compare the troubles that it has `seen` with the open ones."""
    log.add(run)
    earlier = {(alert.kind, alert.section): alert for alert in log.alerts}
    alerts = []
    for alert in seen:
        before = earlier.pop((alert.kind, alert.section), None)
        if alert.state != "ended":
            alerts.append(_continued(before, advised(alert, log), run))
        elif before:
            alerts.append(_ended(before, alert.cause))
    alerts += _no_longer_seen(earlier.values(), alerts.copy(), run)
    log.alerts = [alert for alert in alerts if alert.state != "ended" and kind_of(alert.kind).ending]
    log.refusal = None
    return alerts


def _continued(before: Alert | None, alert: Alert, run: Run) -> Alert:
    """A known trouble is news again once it is far worse than when it was last told."""
    if not before:
        return replace(alert, since=run.at.isoformat())
    worse_at = before.worse_at or alert.worse_at
    if 0 < worse_at <= alert.pages:
        return replace(alert, since=before.since, cause=f"It is worse now. {alert.cause}", state="new")
    return replace(alert, since=before.since, worse_at=worse_at, state="open")


def _ended(alert: Alert, words: str) -> Alert:
    return replace(alert, cause=words, advice="", commands={}, state="ended")


def _no_longer_seen(alerts: Iterable[Alert], seen: list[Alert], run: Run) -> Iterator[Alert]:
    upload = "The upload works again." if run.upload else "The sitemap is no longer uploaded."
    for alert in alerts:
        kind = kind_of(alert.kind)
        has_spread = any(other.kind == alert.kind and alert.section.startswith(other.section) for other in seen)
        if kind.stage > _stage_of(run):
            yield replace(alert, state="open")
        elif not has_spread:
            ending = kind.ending.format(where=where(alert.section), upload=upload)
            yield _ended(alert, ending + _sitemap_in_words(run))


def _growth(log: RunLog, run: Run) -> Iterator[Alert]:
    """A sitemap that is far larger than it used to be. A crawl that was cut short does not show what is usual."""
    sizes = [(earlier.at, earlier.urls) for earlier in log.runs if earlier.urls and not earlier.partial]
    if not (sizes and run.urls):
        return
    then = max(sizes[0][0], run.at - _GROWTH_TIME)
    usual = max(log.largest_told, *(urls for at, urls in sizes if at <= then))
    if run.urls >= max(_GROWTH_FACTOR * usual, usual + _GROWTH_URLS):
        log.largest_told = run.urls
        yield alert_of("grown", f"The sitemap has grown from {usual:,} URLs to {run.urls:,}.")


def _run_of(summary: Summary, outcome: str) -> Run:
    run = Run(
        at=datetime.fromisoformat(summary.started_at) if summary.started_at else _now(),
        outcome=outcome,
        exit_code=summary.exit_code,
        upload=summary.upload,
        seconds=summary.seconds,
        quick=summary.quick,
    )
    if summary.output:
        run.urls, run.changes = summary.listed, summary.changes
        run.partial = not summary.complete and outcome != "rolled-back"
    return run


def _stage_of(run: Run) -> Stage:
    stage = _STAGES.get(run.outcome, Stage.STARTED)
    return min(stage, Stage.WRITTEN) if run.upload == "failed" else stage


def _kind_of_failure(run: Run) -> str:
    if run.upload == "failed":
        return "upload"
    if run.outcome == "failed":
        return _KINDS_BY_EXIT_CODE.get(run.exit_code, "failed")
    return run.outcome if run.outcome in ("held", "unfinished") else "announce"


def _sitemap_in_words(run: Run) -> str:
    if run.urls is None:
        return ""
    changes = run.changes
    counts = f" ({changes.added:,} added, {changes.removed:,} removed)" if changes else ""
    return f" The sitemap has {counted(run.urls, 'URL')}{counts}."


def _key_of(sites_file: Path) -> str:
    return printable(str(sites_file.absolute()))


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
