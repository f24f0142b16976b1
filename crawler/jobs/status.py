"""`status`: how sites stand, from their run logs alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

from msgspec import structs

from crawler.alerts.killed import with_any_kill
from crawler.alerts.kinds import advised, alert_of
from crawler.alerts.ledger import Ledger
from crawler.errors import UsageError
from crawler.jobs.many.sites_file import SECRETS, has_sites, is_sites_file, load_sites, readings_of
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
from crawler.store.run_log import LOGS, Commands, RunLog

_OF_A_JOB = ("job", "killed")  # the kinds of alert that a site's last run may know nothing of
_STANDING_BY_KIND = dict.fromkeys(_OF_A_JOB, "failed") | {kind: kind for kind in ("overdue", "new", "rolled-back")}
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
        log = RunLog(without_password(subject or "status"), "", alerts=[alert_of("job", str(error))])
        _write(reports, [_status_of(log)])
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
        return _of_file(config, {**given, "only": only, "report": None, "output": None})
    return _of_state(replace(load_settings(None, {**given, "only": None}), output=own.get("output")), only)


def _of_file(config: Path, given: Mapping[str, object]) -> Iterator[Status]:
    sites, overall = load_sites(config, given, SECRETS)
    job = Ledger.of_file(config, overall)
    check = Commands(f"{job.blank.commands.build} --check")
    logs = [
        _log_of(Ledger.of_site(site)) if site.source else RunLog(site.name or "", "", commands=check) for site in sites
    ]
    _share_out(_log_of(job), logs)
    for site, log in zip(sites, logs, strict=True):
        if site.fault:
            log.alerts.insert(0, alert_of("job", site.fault))
        found = _status_of(log)
        yield found if site.enabled else structs.replace(found, standing="disabled", troubles=[])


def _log_of(ledger: Ledger) -> RunLog:
    return with_any_kill(ledger.read(), ledger.path)


def _of_state(settings: Settings, words: Sequence[str]) -> Iterator[Status]:
    folder = state_folder(settings.state)
    logs = [with_any_kill(log, path) for path in (folder / LOGS).glob("*.json") if (log := RunLog.read(path))]
    by_file = defaultdict(list)
    for log in sorted(logs, key=lambda log: log.output):  # a file's own log has none, and comes first
        by_file[log.sites_file].append(log)
    for sites_file, (first, *others) in by_file.items():
        if sites_file and not first.output:
            _share_out(first, others)
    # A job's own log is shown for the troubles that none of its sites has taken.
    if not (shown := [log for log in logs if (log.output or log.alerts) and _is_asked_for(log, settings, words)]):
        asked = " for ".join(map(without_password, map(str, filter(None, (*words[:1], settings.output)))))
        raise UsageError(
            f"No build{asked and f' of {asked}'} is on record in {folder}. "
            "Run one first, or ask as the user who ran it, with its --state if it had one."
        )
    return map(_status_of, shown)


def _is_asked_for(log: RunLog, settings: Settings, words: Sequence[str]) -> bool:
    names = {(log.name or "").casefold(), host_of(log.site), host_of(log.source)} - {""}
    is_named = not words or bool(names & readings_of(words))
    return is_named and (not settings.output or is_same_output(log.output, output_name(settings)))


def _share_out(job: RunLog, logs: Sequence[RunLog]) -> None:
    """Move what stopped a sites file's last run to the sites that it missed. If it missed none, they all share it."""
    faults = [alert for alert in job.alerts if alert.section == "/"]
    missed = [log for log in logs if log.last.at + timedelta(seconds=log.every) < job.last.at]
    for log in missed or logs:
        log.alerts += faults
        job.alerts = [alert for alert in job.alerts if alert not in faults]


def _status_of(log: RunLog) -> Status:
    last, written = log.last, log.last_written
    alerts = [alert if alert.commands else advised(alert, log) for alert in (*log.alerts, *_untold_troubles(log))]
    standings = {"ok", *(_STANDING_BY_KIND.get(alert.kind, "alert") for alert in alerts)}
    if last.exit_code:
        standings.add(last.outcome if last.outcome in FAILING else "failed")
    troubles = {alert.cause: replace(alert, site=log.name or log.site, state="open") for alert in alerts}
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
        error=next((alert.cause for alert in alerts if alert.kind in _OF_A_JOB), last.error),
        alerts=alerts[: len(log.alerts)],
        troubles=list(troubles.values()),
        runs=log.runs,
    )


def _untold_troubles(log: RunLog) -> Iterator[Alert]:
    """The troubles that no run has raised an alert about."""
    if log.refusal:
        yield alert_of("unsent", f"{counted(len(log.unsent), 'alert')} could not be sent. {log.refusal}")
    if not log.output:
        return
    if not log.runs:
        yield alert_of("new", "No run is on record.")
    elif (wait := datetime.now(UTC) - log.last.at) > 2 * _usual_gap(log):
        yield alert_of("overdue", f"No run has come for {counted(wait.days, 'day')}.")
    if log.last.outcome == "rolled-back":
        yield alert_of("rolled-back", f"An earlier sitemap was put back on {log.last.at:%Y-%m-%d}.")


def _usual_gap(log: RunLog) -> timedelta:
    """The longest of late. Runs within half a day of each other, as when a site is first tried, show no schedule."""
    gaps = [later.at - earlier.at for earlier, later in pairwise(log.runs[-_GAPS_COMPARED - 1 :])]
    is_scheduled = log.every or log.last.at - log.runs[0].at > _LEAST_GAP
    return max(timedelta(seconds=log.every), _LEAST_GAP, *gaps) if is_scheduled else _GAP_WITH_NO_SCHEDULE
