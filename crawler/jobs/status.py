"""`status`: how sites stand, from their run logs alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from crawler.alerts.killed import with_any_kill
from crawler.alerts.kinds import advised, alert_of
from crawler.alerts.ledger import Ledger
from crawler.errors import UsageError
from crawler.jobs.many.sites_file import SECRETS, has_sites, is_sites_file, load_sites
from crawler.report.files import check_report_path, replacing
from crawler.report.status.files import STATUS_WRITERS
from crawler.report.status.standing import FAILING, STANDINGS, Status, ranked
from crawler.report.text import counted
from crawler.result import Alert
from crawler.settings.load import from_arguments, load_settings
from crawler.settings.options import Settings
from crawler.settings.source import host_of, without_password
from crawler.store.outputs import is_same_output, output_name
from crawler.store.place import state_folder
from crawler.store.run_log import LOGS, Commands, Run, RunLog

_NO_RUN = Run(datetime.min.replace(tzinfo=UTC), "")
_GAPS_COMPARED = 14  # enough to hold a weekend
_LEAST_GAP = timedelta(hours=12)
_GAP_WITH_NO_SCHEDULE = timedelta(days=7)


def status(subject: str | None, given: Mapping[str, object]) -> list[Status]:
    """Of a sites file, of one URL's host, or of all that the state knows. Those that need attention come first."""
    reports = from_arguments(given).get("report", ())  # one in the file or the environment is build's
    for path in reports:
        check_report_path(path, STATUS_WRITERS)
    try:
        statuses = ranked(_statuses(subject, given))
    except UsageError as error:  # yesterday's page must not go on saying that all is well
        _write(reports, [_status_of(RunLog(without_password(subject or "status"), ""), [alert_of("job", str(error))])])
        raise
    _write(reports, statuses)
    return statuses


def _write(reports: Sequence[Path], statuses: list[Status]) -> None:
    for path in reports:
        with replacing(path) as out:
            STATUS_WRITERS[path.suffix.lower()](out, statuses)


def _statuses(subject: str | None, given: Mapping[str, object]) -> Iterator[Status]:
    if subject and is_sites_file(subject):
        subject, given = None, {**given, "config": subject}
    own = from_arguments(given)
    only = [subject] if subject else own.get("only", ())
    if config := has_sites(given):
        return _of_file(config, {**given, "only": only or None, "report": None, "output": None})
    return _of_state(replace(load_settings(None, {**given, "only": None}), output=own.get("output")), only)


def _of_file(config: Path, given: Mapping[str, object]) -> Iterator[Status]:
    sites, overall = load_sites(config, given, SECRETS)
    ledger = Ledger.of_file(config, overall)
    job, check = with_any_kill(ledger.read(), ledger.path), Commands(f"{ledger.blank.commands.build} --check")
    logs = [_log_of(site) if site.source else RunLog(site.name or "", "", commands=check) for site in sites]
    for site, log, faults in zip(sites, logs, _faults_of_job(job, logs), strict=True):
        found = _status_of(log, [advised(alert_of("settings", site.fault), log)] if site.fault else faults)
        if not site.enabled:
            found.standing, found.troubles = "disabled", []
        yield found


def _log_of(site: Settings) -> RunLog:
    ledger = Ledger.of_site(site)
    return with_any_kill(ledger.read(), ledger.path)


def _of_state(settings: Settings, words: Sequence[str]) -> Iterator[Status]:
    folder = state_folder(settings.state)
    every_log = [with_any_kill(log, path) for path in (folder / LOGS).glob("*.json") if (log := RunLog.read(path))]
    logs = [log for log in every_log if _is_asked_for(log, settings, words)]
    sites = [log for log in logs if log.output]
    faults: dict[int, list[Alert]] = {}
    for job in (log for log in every_log if not log.output):
        members = [log for log in sites if log.sites_file == job.sites_file != ""]
        faults |= zip(map(id, members), _faults_of_job(job, members), strict=True)
        job.alerts = [alert for alert in job.alerts if alert.section != "/" or not members]  # those that no site shows
    if not (shown := [log for log in logs if log.output or log.alerts]):
        of_site = f" of {without_password(words[0])}" if words else ""
        raise UsageError(
            f"No build{of_site}{f' for {settings.output}' if settings.output else ''} is on record in {folder}. "
            "Run one first, or ask as the user who ran it, with its --state if it had one."
        )
    return (_status_of(log, faults.get(id(log), []) if log.output else log.alerts) for log in shown)


def _is_asked_for(log: RunLog, settings: Settings, words: Sequence[str]) -> bool:
    names = {(log.name or "").casefold(), host_of(log.site), host_of(log.source)} - {""}
    is_named = not words or any(names & {word.casefold(), host_of(word)} for word in words)
    return is_named and (not settings.output or is_same_output(log.output, output_name(settings)))


def _faults_of_job(job: RunLog, logs: Sequence[RunLog]) -> list[list[Alert]]:
    """For each site, what stopped its sites file's last run before it. If that missed no site, they all share it."""
    faults = [alert for alert in job.alerts if alert.section == "/"]
    stopped = job.runs[-1].at if job.runs else datetime.now(UTC)
    missed = [not log.runs or log.runs[-1].at + timedelta(seconds=log.every) < stopped for log in logs]
    missed_none = not any(missed)
    return [faults if is_missed or missed_none else [] for is_missed in missed]


def _status_of(log: RunLog, faults: list[Alert]) -> Status:
    """`faults` are those that have kept the site from running, so that its own log knows nothing of them."""
    last, written = next(reversed(log.runs), _NO_RUN), log.last_written or _NO_RUN
    untold = list(_untold_troubles(log))
    own = [alert if alert.commands else advised(alert, log) for alert in (*log.alerts, *untold)]
    troubles = {(alert.kind, alert.section): alert for alert in (*own, *faults)}
    standings = {alert.kind if alert.kind in STANDINGS else "alert" for alert in untold}
    standings |= {"alert" if log.alerts else "ok", "failed" if faults else "ok"}
    if last.exit_code:
        standings.add(last.outcome if last.outcome in FAILING else "failed")
    return Status(
        site=log.site,
        name=log.name,
        output=log.output,
        standing=min(standings, key=list(STANDINGS).index),
        urls=written.urls,
        last_run=last.at if log.runs else None,
        last_success=log.last_success,
        changes=written.changes,
        upload=written.upload,
        error=faults[0].cause if faults else last.error,
        alerts=log.alerts,
        troubles=[replace(alert, site=log.name or log.site, state="open") for alert in troubles.values()],
        runs=log.runs,
    )


def _untold_troubles(log: RunLog) -> Iterator[Alert]:
    """The troubles that no run has raised an alert about."""
    if log.refusal and log.unsent:
        yield alert_of("unsent", f"{counted(len(log.unsent), 'alert')} could not be sent. {log.refusal}")
    if not log.output:
        return
    if not log.runs:
        yield alert_of("new", "No run is on record.")
        return
    last = log.runs[-1]
    if (wait := datetime.now(UTC) - last.at) > 2 * _usual_gap(log):
        yield alert_of("overdue", f"No run has come for {counted(wait.days, 'day')}.")
    if last.outcome == "rolled-back":
        yield alert_of("rolled-back", f"An earlier sitemap was put back on {last.at:%Y-%m-%d}.")


def _usual_gap(log: RunLog) -> timedelta:
    """The longest of late. Runs within half a day of each other, as when a site is first tried, show no schedule."""
    gaps = [later.at - earlier.at for earlier, later in pairwise(log.runs[-_GAPS_COMPARED - 1 :])]
    is_scheduled = log.every or log.runs[-1].at - log.runs[0].at > _LEAST_GAP
    return max(timedelta(seconds=log.every), _LEAST_GAP, *gaps) if is_scheduled else _GAP_WITH_NO_SCHEDULE
