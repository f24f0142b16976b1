"""A build that is no part of a run of several sites."""

from crawler.alerts.killed import noticing_a_kill
from crawler.alerts.ledger import record_run
from crawler.alerts.send import check_addresses, tell
from crawler.crawl.crawl import OnProgress
from crawler.errors import CrawlerError, UsageError
from crawler.jobs.builder.job import build
from crawler.result import Report, Summary
from crawler.settings.options import Settings
from crawler.store.run_log import log_path, run_log


async def build_alone(settings: Settings, on_progress: OnProgress | None) -> Report:
    """A build that is no part of a run of several sites, and so sends its own alerts and heartbeat."""
    if not settings.source:
        raise UsageError("Name a site, as in: sitemap-crawler https://example.com")
    check_addresses(settings.alert)
    logs = {} if settings.dry_run else {log_path(settings): settings}
    try:
        async with noticing_a_kill(log_path(settings), run_log(settings), settings):
            report = await build(settings, on_progress)
    except CrawlerError as error:
        if not error.report and (settings.alert or run_log(settings).runs):  # a mistyped command starts no log
            failure = Summary(site=settings.source, command="build", error=str(error), exit_code=error.exit_code)
            record_run(settings, failure)
        await tell(logs, failed=[settings])
        raise
    await tell(logs, failed=[])
    return report
