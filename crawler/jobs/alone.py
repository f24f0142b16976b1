"""A build that is no part of a run of several sites, and so sends its own alerts and heartbeat."""

from collections.abc import Mapping

from crawler.alerts.killed import noticing_a_kill
from crawler.alerts.ledger import Ledger, record_run
from crawler.alerts.send import check_addresses, tell
from crawler.crawl.crawl import OnProgress
from crawler.errors import CrawlerError, UsageError, explained
from crawler.jobs.builder.job import build
from crawler.report.text import printable
from crawler.result import Alert, Report, Summary
from crawler.settings.load import load_settings, salvage_settings
from crawler.settings.options import Settings
from crawler.settings.source import without_password
from crawler.store.place import state_folder
from crawler.store.run_log import RunLog, log_path_in


async def build_alone(source: str, given: Mapping[str, object], on_progress: OnProgress | None) -> Report:
    try:
        settings = load_settings(source, given)
        if not settings.source:
            raise UsageError("Name a site, as in: sitemap-crawler https://example.com")
    except UsageError as error:
        if (salvaged := salvage_settings(None, given)).alert and not salvaged.dry_run:
            job = _ledger_of_command(source, given, salvaged)
            job.record_faults({"/": str(error)})
            await tell([job], unwell=[salvaged])
        raise
    check_addresses(settings.alert)
    if settings.dry_run:
        return await build(settings, on_progress)
    ledger, job = Ledger.of_site(settings), _ledger_of_command(source, given, settings)
    mended = job.record_faults({})
    try:
        async with noticing_a_kill(ledger):
            report = await build(settings, on_progress)
    except Exception as error:
        ledger.news += _alerts_about(explained(error), ledger)
        await tell([job, ledger], unwell=[settings])
        raise
    ledger.news += report.summary.alerts
    await tell([job, ledger], unwell=[])
    report.summary.alerts += mended
    return report


def _alerts_about(error: CrawlerError, ledger: Ledger) -> list[Alert]:
    """A build that has a report has entered itself in its log."""
    if error.report:
        return error.report.summary.alerts
    failure = Summary(site=ledger.settings.source, command="build", error=str(error), exit_code=error.exit_code)
    if ledger.settings.alert or ledger.read().runs:  # a mistyped command starts no log
        record_run(ledger.settings, failure)
    return failure.alerts


def _ledger_of_command(source: str, given: Mapping[str, object], settings: Settings) -> Ledger:
    """A command whose settings cannot be read has no output to be logged under, so it is known by its own words."""
    typed, config = without_password(source), str(settings.config or "")
    path = log_path_in(state_folder(settings.state), "command", repr((typed, config, given.get("output"))))
    return Ledger(path, RunLog(printable(typed or config), ""), settings)
