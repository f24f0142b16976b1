"""`run`: which sites of a file are due, and the test of them that crawls nothing."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import time

from crawler.alerts.killed import noticing_a_kill
from crawler.alerts.ledger import file_log_path, record_file_faults
from crawler.alerts.send import check_addresses, tell
from crawler.crawl.crawl import OnProgress
from crawler.errors import CrawlerError, UsageError
from crawler.jobs.builder.release import Release
from crawler.jobs.frame import check_files
from crawler.jobs.many.job import refuse_to_force, run_sites, write_reports
from crawler.jobs.many.site_job import failed
from crawler.jobs.many.sites_file import default_folder, load_sites
from crawler.jobs.seeds import Seeds
from crawler.result import Report, Summary
from crawler.settings.options import Settings
from crawler.store.place import check_state, state_of
from crawler.store.run_log import RunLog, log_path, run_log

Sites = list[Settings | Report]

# A site starts some time after cron's minute. Without this, a daily one under a daily line would miss every other day.
_EARLY_SHARE = 0.1
_LOGINS_AT_ONCE = 4  # servers turn away more from one address


async def run_file(config: Path, given: Mapping[str, object], on_progress: OnProgress | None = None) -> list[Report]:
    chosen, overall = load_sites(config, given)
    check_addresses(overall.alert)
    sites = chosen
    if not overall.check:
        sites = [site for site in sites if isinstance(site, Report) or site.fault or _is_due(site, overall)]
    refuse_to_force(overall, sites)
    if not (sites or given.get("report")):  # an idle hour is not to replace the report that the file names
        overall = replace(overall, report=())
    for site in sites:
        if isinstance(site, Settings) and not site.fault and site.output:
            with suppress(OSError):  # that site's build will say so
                if site.output.parent == default_folder(config, site):
                    site.output.parent.mkdir(parents=True, exist_ok=True)
    if not overall.check:
        return await _run_and_tell(config, chosen, sites, overall, on_progress)
    check_files(overall)
    turns = asyncio.Semaphore(overall.jobs or _LOGINS_AT_ONCE)
    return write_reports(await asyncio.gather(*(_checked(site, turns) for site in sites)), overall)


async def _run_and_tell(
    config: Path, chosen: Sites, due: Sites, overall: Settings, on_progress: OnProgress | None
) -> list[Report]:
    """Sites that are not due may still have alerts to send."""
    if overall.dry_run:
        return await run_sites("build", due, overall, on_progress)
    logs = {log_path(site): site for site in chosen if isinstance(site, Settings) and site.enabled and not site.dry_run}
    logs[own_log := file_log_path(config, overall)] = overall
    try:
        async with noticing_a_kill(own_log, RunLog(config.name, ""), overall):
            reports = await run_sites("build", due, overall, on_progress)
    except CrawlerError as error:  # such as a cluster that is away
        record_file_faults(config, {"/": str(error)}, overall)
        await tell(logs, failed=logs.values())
        raise
    if not overall.only:  # or the faults of the other tables would seem to have ended
        sourceless = {site.summary.site: site.summary.error or "" for site in due if isinstance(site, Report)}
        alerts = record_file_faults(config, sourceless, overall)
        for report in reports[:1]:
            report.summary.alerts += alerts
    unwell = [site for site, report in zip(due, reports, strict=True) if report.summary.exit_code]
    await tell(logs, failed=[site if isinstance(site, Settings) else overall for site in unwell])
    return reports


def _is_due(site: Settings, overall: Settings) -> bool:
    if not site.enabled:
        return False
    if not (overall.failed or (site.every and not overall.force)):
        return True
    runs = run_log(site).runs
    if not (runs and runs[-1].succeeded):
        return True
    return not overall.failed and not 0 <= time() - runs[-1].at.timestamp() < (1 - _EARLY_SHARE) * (site.every or 0)


async def _checked(site: Settings | Report, turns: asyncio.Semaphore) -> Report:
    """What a build would find wrong before its crawl, and whether the upload's server takes the login."""
    if isinstance(site, Report):
        return site
    try:
        if site.fault:
            raise UsageError(site.fault)
        check_files(site)
        check_state(state_of(site))
        check_addresses(site.alert)
        destinations = Release(site).destinations
        await Seeds.from_files(site)
        if site.publish:
            from crawler.publish.upload import try_login

            async with turns:
                await try_login(destinations)
    except CrawlerError as error:
        return failed("build", site.source, str(error), error.exit_code)
    return Report(Summary(site=site.source, command="build"))
