"""`run`: which sites of a file are due, what is told of them, and the test of them that crawls nothing."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from math import inf
from pathlib import Path
from time import time

from crawler.alerts.killed import noticing_a_kill
from crawler.alerts.ledger import Ledger
from crawler.alerts.send import check_addresses, tell
from crawler.crawl.crawl import OnProgress
from crawler.errors import CrawlerError, DeliveryError, UsageError, explained
from crawler.jobs.builder.release import Release
from crawler.jobs.frame import check_files
from crawler.jobs.many.job import refuse_to_force, run_sites, write_reports
from crawler.jobs.many.site_job import SiteJob
from crawler.jobs.many.sites_file import SitesFile, default_folder
from crawler.jobs.seeds import Seeds
from crawler.result import Report, Summary
from crawler.settings.load import salvage_settings
from crawler.settings.options import Settings
from crawler.store.place import check_state, state_of
from crawler.store.record import DAY_SECONDS
from crawler.store.run_log import Run, RunLog, run_log

# A site starts some time after cron's minute. Without this, a daily one under a daily line would miss every other day.
_EARLY_SHARE = 0.1
# A crawl that was in vain is repeated after an hour, then two, and so on. One a day lets a hold end on time.
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 3600, DAY_SECONDS
_LOGINS_AT_ONCE = 4  # servers turn away more from one address


async def run_file(config: Path, given: Mapping[str, object], on_progress: OnProgress | None = None) -> list[Report]:
    file = await _read_or_tell(config, given)
    chosen, overall = file.chosen(), file.overall
    check_addresses(overall.alert)
    called = file.called()
    sites = list(filter(None, (_turn_of(site, overall, is_called=site.output in called) for site in chosen)))
    refuse_to_force(overall, sites)
    if not (sites or given.get("report")):  # an idle hour is not to replace the report that the file names
        overall = replace(overall, report=())
    for site in sites:
        with suppress(OSError):  # that site's build will say so
            if not site.fault and site.output == (folder := default_folder(config, site)) / "sitemap.xml":
                folder.mkdir(parents=True, exist_ok=True)
    if overall.check:
        check_files(overall)
        turns = asyncio.Semaphore(overall.jobs or _LOGINS_AT_ONCE)
        return write_reports(await asyncio.gather(*(_checked(site, turns) for site in sites)), overall)
    if overall.dry_run:
        return await run_sites("build", sites, overall, on_progress)
    return await _run_and_tell(file, sites, overall, on_progress)


async def _read_or_tell(config: Path, given: Mapping[str, object]) -> SitesFile:
    """A file that cannot be used stops every site, so its alert goes wherever can still be made out."""
    try:
        return SitesFile(config, given)
    except UsageError as error:
        salvaged = salvage_settings(config, given)
        is_trial = salvaged.check or salvaged.dry_run
        if (salvaged.alert or config.is_file()) and not is_trial:  # a mistyped name starts no log
            ledger = Ledger.of_file(config, salvaged)
            ledger.record_faults({"/": str(error)})
            await tell([ledger], unwell=[salvaged])
        raise


async def _run_and_tell(
    file: SitesFile, due: list[Settings], overall: Settings, on_progress: OnProgress | None
) -> list[Report]:
    """Sites that are not due may still have alerts to send, and those that are not chosen may share a heartbeat."""
    own, enabled = Ledger.of_file(file.path, overall), [site for site in file.sites if site.enabled]
    ledgers = {site.output: Ledger.of_site(site) for site in file.chosen() if _is_logged(site)}
    own.save(own.read(), [])  # `status` finds a killed run by its log
    try:
        async with noticing_a_kill(own):
            reports = await run_sites("build", due, overall, on_progress)
    except Exception as error:  # such as a cluster that is away
        own.record_faults({"/": str(explained(error))})
        await tell([own, *ledgers.values()], unwell=[overall, *enabled])
        raise
    unwell = [site for site in enabled if _is_unwell(site)]
    for site, report in zip(due, reports, strict=True):
        ledgers.get(site.output, own).news += report.summary.alerts
        if report.summary.exit_code:  # its log may not say so, as when it was locked
            unwell.append(site)
    alerts = own.record_faults({site.name or "": site.fault or "" for site in enabled if not site.source})
    for report in reports[:1]:
        report.summary.alerts += alerts
    await tell([*ledgers.values(), own], unwell)
    return reports


def _is_logged(settings: Settings) -> bool:
    return bool(settings.source) and settings.enabled and not settings.dry_run


def _is_unwell(settings: Settings) -> bool:
    return bool(settings.fault) or not (settings.dry_run or run_log(settings).last.succeeded)


def _turn_of(settings: Settings, overall: Settings, *, is_called: bool) -> Settings | None:
    """The site as it is to run now, in full or quickly. None if it is not due."""
    if settings.fault or overall.check:
        return settings
    if not settings.enabled:
        return None
    log = run_log(settings)
    if overall.failed:
        return None if log.last.succeeded else settings
    if overall.force or is_called:
        return settings
    every = settings.every or (DAY_SECONDS if settings.quick_every else 0)
    if not log.last.succeeded:
        return settings if _has_waited(log.last, min(every, _longest_wait(log))) else None
    full_runs = (run for run in reversed(log.runs) if run.succeeded and not run.quick)
    # cron comes at least as often as the quick runs, so their slack will do, and the full run keeps its hour.
    if _has_waited(next(full_runs, log.runs[0]), every, most_early=(settings.quick_every or every) / 2):
        return settings
    quick_every = 0 if settings.quick else settings.quick_every or every
    return replace(settings, quick=True) if _has_waited(log.last, quick_every) else None


def _has_waited(since: Run, seconds: float, most_early: float = inf) -> bool:
    return not 0 <= time() - since.at.timestamp() < seconds - min(_EARLY_SHARE * seconds, most_early)


def _longest_wait(log: RunLog) -> float:
    """How soon a failure is tried again, in seconds. One that cost no crawl, or can be resumed, need not wait."""
    in_vain = len(list(takewhile(_was_in_vain, reversed(log.runs))))
    return min(_FIRST_WAIT_SECONDS * 2.0 ** (in_vain - 1), _LONGEST_WAIT_SECONDS) if in_vain else 0


def _was_in_vain(run: Run) -> bool:
    """It crawled the whole site, and then the result was held back or could not be delivered."""
    return run.outcome == "held" or run.exit_code == DeliveryError.exit_code


async def _checked(settings: Settings, turns: asyncio.Semaphore) -> Report:
    """What a build would find wrong before its crawl, and whether the upload's server takes the login."""
    try:
        if settings.fault:
            raise UsageError(settings.fault)
        check_files(settings)
        check_state(state_of(settings))
        check_addresses(settings.alert)
        destinations = Release(settings).destinations
        await Seeds.from_files(settings)
        if settings.publish:
            from crawler.publish.upload import try_login

            async with turns:
                await try_login(destinations)
    except CrawlerError as error:
        return SiteJob("build", settings).failure(str(error), error.exit_code)
    return Report(Summary(site=settings.source, command="build"))
