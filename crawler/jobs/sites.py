"""Many sites side by side. One's failure stops no other."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import aclosing

from crawler.crawl.crawl import OnProgress
from crawler.crawl.pool import core_count
from crawler.jobs.cores import Cores
from crawler.jobs.errand import Command, Errand
from crawler.report.files import check_report_path, write_report
from crawler.report.model import Report
from crawler.settings.options import Settings
from crawler.urls.normal import split_url
from crawler.urls.site import bare_host

_GRAVEST_FIRST = (1, 2, 5, 4, 6, 3)


async def run_sites(
    command: Command, sites: Sequence[Settings | Report], overall: Settings, on_progress: OnProgress | None = None
) -> list[Report]:
    """A report for each site, in their order. One that is a report already has failed, and is passed through."""
    for path in overall.report:
        check_report_path(path)
    reports = {number: site for number, site in enumerate(sites) if isinstance(site, Report)}
    hosts = _by_host(sites)
    concurrency = max((site.concurrency for site in sites if isinstance(site, Settings)), default=1)
    cores = Cores(overall.jobs, len(hosts), concurrency)
    turns, processes = asyncio.Semaphore(cores.jobs), max(1, core_count() // cores.jobs)

    async def work_through(host: dict[int, Settings]) -> None:
        for number, settings in host.items():
            async with turns:
                reports[number] = await cores.run(Errand(command, settings, bool(overall.report), processes))
            if on_progress:
                on_progress(len(reports), len(sites) - len(reports))

    async with aclosing(cores), asyncio.TaskGroup() as tasks:
        for host in hosts:
            tasks.create_task(work_through(host))
    ordered = [reports[number] for number in range(len(sites))]
    for path in overall.report:
        write_report(path, ordered)
    return ordered


def gravest(reports: Iterable[Report]) -> int:
    codes = {report.summary.exit_code for report in reports}
    return next((code for code in _GRAVEST_FIRST if code in codes), 0)


def _by_host(sites: Sequence[Settings | Report]) -> list[dict[int, Settings]]:
    """The sites of one host take turns, so that they never double its load. The longest queue starts first."""
    hosts: dict[str, dict[int, Settings]] = defaultdict(dict)
    for number, site in enumerate(sites):
        if isinstance(site, Settings):
            hosts[bare_host(split_url(site.start_url)[0])][number] = site
    return sorted(hosts.values(), key=len, reverse=True)
