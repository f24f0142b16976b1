"""`status`: how sites stand, from the state alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from crawler.errors import UsageError
from crawler.jobs.many.sites_file import SECRETS, has_sites, is_sites_file, load_sites
from crawler.report.files import check_report_path, replacing
from crawler.report.status.files import STATUS_WRITERS
from crawler.report.status.standing import Status, ranked, status_of
from crawler.result import Report
from crawler.settings.load import from_arguments, load_settings
from crawler.settings.options import Settings
from crawler.settings.source import host_of, without_password
from crawler.store.database import Store
from crawler.store.metadata import LastRun
from crawler.store.outputs import is_same_output, output_name
from crawler.store.place import SUFFIX, state_folder, state_of
from crawler.store.run_log import LOGS, Run, RunLog, run_log


def status(subject: str | None, given: Mapping[str, object]) -> list[Status]:
    """Of a sites file, of one URL's host, or of all that the state knows. Those that need attention come first."""
    # A report or an output in the file or the environment is build's.
    own, now = from_arguments(given), datetime.now(UTC)
    for path in (reports := own.get("report", ())):
        check_report_path(path, STATUS_WRITERS)
    if subject and is_sites_file(subject):
        subject, given = None, {**given, "config": subject}
    if config := has_sites(given):
        only = {"only": [subject]} if subject else {}
        sites, _ = load_sites(config, {**given, **only, "report": None, "output": None}, SECRETS)
        statuses = [_of_site(site, now) for site in sites]
    else:
        settings = replace(load_settings(None, {**given, "only": None}), output=own.get("output"))
        statuses = [
            status_of(log, now) for log in _chosen_logs(settings, [subject] if subject else own.get("only", ()))
        ]
    statuses = ranked(statuses)
    for path in reports:
        with replacing(path) as out:
            STATUS_WRITERS[path.suffix.lower()](out, statuses)
    return statuses


def _of_site(site: Settings | Report, now: datetime) -> Status:
    if isinstance(site, Report):
        status, fault = status_of(RunLog(site.summary.site, ""), now), site.summary.error
    else:
        log = run_log(site)
        if not log.runs:
            database = state_of(site)
            log = next((found for found in _logs_in(database) if is_same_output(found.output, log.output)), log)
        status, fault = status_of(log, now, site.every), site.fault
        status.name = site.name
    if isinstance(site, Settings) and not site.enabled:
        status.standing = "disabled"
    elif fault:
        status.standing, status.error = "failed", fault
    return status


def _chosen_logs(settings: Settings, words: Sequence[str]) -> list[RunLog]:
    folder = state_folder(settings.state)
    paths = list((folder / LOGS).glob("*.json"))
    logged = {path.stem.rpartition("-")[0] for path in paths}
    logs = [log for log in map(RunLog.read, paths) if log and log.runs]
    logs += (log for path in folder.glob(f"*{SUFFIX}") if path.stem not in logged for log in _logs_in(path))
    if words:
        names, hosts = {word.casefold() for word in words}, set(filter(None, map(host_of, words)))
        logs = [log for log in logs if (log.name or "").casefold() in names or hosts & _hosts_of(log)]
    if settings.output:
        logs = [log for log in logs if is_same_output(log.output, output_name(settings))]
    if not logs:
        of_site = f" of {without_password(words[0])}" if words else ""
        raise UsageError(
            f"No build{of_site}{f' for {settings.output}' if settings.output else ''} is on record in {folder}. "
            "Run one first, or ask as the user who ran it, with its --state if it had one."
        )
    return logs


def _hosts_of(log: RunLog) -> set[str]:
    return {host_of(log.site), host_of(log.source)}


def _logs_in(database: Path) -> Iterator[RunLog]:
    """Earlier versions kept no run log, and their database has only each output's last run."""
    if not database.exists():
        return
    with Store.without_names(database) as store:
        for last in store.all_metadata(LastRun):
            log = RunLog(last.site.public_url(last.site.folder), last.output, source=last.site.origin)
            ended = datetime.fromtimestamp(int(last.ended_at), UTC)
            if last.published:  # one that was not may have been a dry run
                log.add(Run(ended, "written", urls=last.result.listed))
            yield log
