"""Many sites side by side. One's failure stops no other."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

from crawler.alerts.ledger import record_run
from crawler.crawl.crawl import OnProgress
from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.retry import STALL_SECONDS
from crawler.jobs.many.cores import Cores
from crawler.jobs.many.site_job import Command, SiteJob
from crawler.report.files import check_report_path, write_report
from crawler.result import Report
from crawler.settings.options import Settings
from crawler.settings.source import host_of

_Run = Callable[[SiteJob], Awaitable[Report]]

_GRAVEST_FIRST = (1, 2, 5, 4, 6, 3)


async def run_sites(
    command: Command, sites: Sequence[Settings], overall: Settings, on_progress: OnProgress | None = None
) -> list[Report]:
    """A report for each site, in their order. One that has a `fault` fails with that."""
    for path in overall.report:
        check_report_path(path)
    reports: dict[int, Report] = {}
    hosts = _by_host(sites)

    async def work_through(host: dict[int, Settings], run: _Run) -> None:
        pause = 0.0
        for number, settings in host.items():
            job = SiteJob(command, settings, wants_rows=bool(overall.report))
            if settings.fault:
                reports[number] = job.failure(settings.fault, UsageError.exit_code)
            elif pause > min(STALL_SECONDS, settings.max_time):
                refusal = f"Its host has asked for a pause of {pause:.0f} s. Try again later."
                reports[number] = job.failure(refusal, UntrustedResultError.exit_code)
            else:
                await asyncio.sleep(pause)
                reports[number] = await run(job)
                pause = reports[number].pause_seconds
            has_logged_itself = bool(reports[number].summary.started_at)
            if command == "build" and settings.source and not has_logged_itself:
                record_run(settings, reports[number].summary)
            if on_progress:
                on_progress(len(reports), len(sites) - len(reports))

    try:
        async with _runner(overall, hosts) as run, asyncio.TaskGroup() as tasks:
            for host in hosts:
                tasks.create_task(work_through(host, run))
    except asyncio.CancelledError:  # giving up on one slow site must not cost the others' results
        if reports:
            _written(_interrupted(command, hosts) | reports, overall)
        raise
    return _written(reports, overall)


def refuse_to_force(overall: Settings, sites: Sequence[Settings]) -> None:
    if overall.force and len(sites) > 1:
        raise UsageError(
            f"--force is for one site, and here are {len(sites)}: it would also let through one that is down. "
            "Name that site alone, as with --only NAME."
        )


def gravest(reports: Iterable[Report]) -> int:
    codes = {report.summary.exit_code for report in reports}
    return next((code for code in _GRAVEST_FIRST if code in codes), 0)


def _written(reports: dict[int, Report], overall: Settings) -> list[Report]:
    return write_reports([reports[number] for number in sorted(reports)], overall)


def write_reports(reports: list[Report], overall: Settings) -> list[Report]:
    for path in overall.report:
        write_report(path, reports)
    return reports


def _interrupted(command: Command, hosts: list[dict[int, Settings]]) -> dict[int, Report]:
    cause, code = "The run was interrupted before this site was done.", UntrustedResultError.exit_code
    return {number: SiteJob(command, site).failure(cause, code) for host in hosts for number, site in host.items()}


@asynccontextmanager
async def _runner(overall: Settings, hosts: list[dict[int, Settings]]) -> AsyncIterator[_Run]:
    """A way to run jobs, at most `--jobs` at once."""
    concurrency = max((site.concurrency for host in hosts for site in host.values()), default=1)
    async with AsyncExitStack() as stack:
        cores = await stack.enter_async_context(aclosing(Cores(overall.jobs, len(hosts), concurrency)))
        cluster, jobs = None, cores.jobs
        if overall.cluster:
            from crawler.jobs.many.cluster import SITES_AT_ONCE, Cluster

            cluster = await stack.enter_async_context(aclosing(await Cluster.connect(overall.cluster)))
            jobs = overall.jobs or SITES_AT_ONCE
        turns = asyncio.Semaphore(jobs)

        async def run(job: SiteJob) -> Report:
            async with turns:  # a folder's files are on this machine alone
                return await (cluster if cluster and not job.settings.is_folder else cores).run(job)

        yield run


def _by_host(sites: Sequence[Settings]) -> list[dict[int, Settings]]:
    """The sites of one host take turns, so that they never double its load. The longest queue starts first."""
    hosts: dict[str, dict[int, Settings]] = defaultdict(dict)
    for number, site in enumerate(sites):
        hosts[host_of(site.start_url)][number] = site
    return sorted(hosts.values(), key=len, reverse=True)
