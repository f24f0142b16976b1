"""What each command does once its words are parsed."""

import shlex
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from crawler import api
from crawler.cli.console import log_requests, progress_bar, run_until_signalled, say
from crawler.errors import CrawlerError, UntrustedResultError, UsageError
from crawler.report import terminal
from crawler.report.alerts import FAILURES, alert_lines
from crawler.report.text import counted
from crawler.result import Report
from crawler.runtime import import_aiohttp
from crawler.settings.load import load_settings
from crawler.settings.options import Settings

if TYPE_CHECKING:
    from crawler.jobs.why import Why

T = TypeVar("T")
Job = Callable[..., Coroutine[Any, Any, T]]  # takes `on_progress`

# No top-level domain is one of these.
_USES_OF_FILES = {
    ".toml": "To build its sites: sitemap-crawler run",
    **dict.fromkeys((".csv", ".tsv", ".txt", ".xlsx"), "To audit the sites that it lists: sitemap-crawler audit -i"),
    **dict.fromkeys((".xml", ".gz", ".rss", ".atom"), "To check it as a sitemap: sitemap-crawler check"),
}


def build(source: str | None, options: dict[str, Any]) -> None:
    _refuse_file(source or "")
    job = partial(api.build_async, source, **options)
    with _alerting(job):
        settings = _talking(load_settings(None, options))
    _one_site(job, settings, terminal.build_lines, resumable=True)


def audit(urls: Sequence[str], options: dict[str, Any]) -> None:
    from crawler.jobs.many.sites_file import PUBLISHING, has_sites, is_sites_file, load_sites

    if len(urls) == 1 and is_sites_file(urls[0]):
        urls, options = list(urls)[1:], options | {"config": urls[0]}
    for url in urls:
        _refuse_file(url)
    if config := has_sites(options):
        sites, settings = load_sites(config, options | {"output": None}, PUBLISHING)
        several = len(urls or sites) != 1
    else:
        settings = load_settings(None, options)
        several = len(urls) > 1
    _talking(settings)
    if several or settings.input:
        _several_sites(partial(api.audit_many_async, urls, **options), settings, resumable=False, count=len(urls))
    else:
        job = partial(api.audit_async, urls[0] if urls else None, **options)
        _one_site(job, settings, terminal.audit_lines, resumable=False)


def check(source: str, options: dict[str, Any]) -> None:
    def job(on_progress: object) -> Coroutine[Any, Any, Report]:
        return api.check_async(source, **options)

    _one_site(job, _talking(load_settings(None, options)), terminal.audit_lines, resumable=False, unit=None)


def run(config: str, options: dict[str, Any]) -> None:
    from crawler.jobs.many.sites_file import load_sites

    job = partial(api.run_async, config, **options)
    with _alerting(job):
        sites, overall = load_sites(Path(config), options)
    _talking(overall)
    if overall.check:
        _check_sites(api.run(config, **options), overall)
    _tell((f"{site.name or site.source} has enabled = false." for site in sites if not site.enabled), overall.quiet)
    _several_sites(job, overall, resumable=True, count=len(sites))


def rollback(subject: str | None, options: dict[str, Any]) -> None:
    try:
        summary = run_until_signalled(api.rollback_async(subject, **options), resumable=False).summary
    except CrawlerError as error:
        if error.report and error.report.summary.output:
            say([f"{error.report.summary.output} is put back. Repeat the command to finish the rest."])
        raise
    _tell([f"Put back {counted(summary.listed, 'URL')} in {summary.output}.", *summary.notes], options["quiet"])


def status(subject: str | None, options: dict[str, Any]) -> None:
    from crawler.report.status.terminal import status_lines, trouble_lines

    statuses = api.status(subject, **options)
    if not options["quiet"]:
        say(status_lines(statuses), sys.stdout)
    elif any(status.needs_attention for status in statuses):
        say(trouble_lines(statuses), sys.stdout)
    sys.exit(UntrustedResultError.exit_code if any(status.is_failing for status in statuses) else 0)


def why(url: str, options: dict[str, Any]) -> None:
    answer = api.why(url, **options)
    say([answer.row.url, *_why_lines(answer)], sys.stdout)
    say(_run_lines(answer.run_ended_at, answer.output, published=answer.run_published), sys.stdout)


def patterns(url: str, options: dict[str, Any]) -> None:
    from crawler.jobs.why import last_build
    from crawler.report.pattern_lines import pattern_lines

    with last_build(url, options) as (run, view, _):
        say(pattern_lines(view, run.given, is_whole=bool(options["verbose"])), sys.stdout)
    say(_run_lines(datetime.fromtimestamp(run.ended_at, UTC), run.output, published=run.published), sys.stdout)


@contextmanager
def _alerting(job: Job[object]) -> Iterator[None]:
    """Settings that are wrong are left to the job, which sends the alert about them and then fails in the same way."""
    try:
        yield
    except UsageError:
        run_until_signalled(job(), resumable=False)
        raise


def _refuse_file(source: str) -> None:
    """clients.csv would pass for a host name."""
    if (use := _USES_OF_FILES.get(Path(source).suffix.lower())) and isfile(source):  # noqa: PTH113
        raise UsageError(f"{source} is a file, not a site. {use} {shlex.quote(source)}")


def _one_site(
    job: Job[Report],
    settings: Settings,
    lines_of: Callable[[Report], Iterator[str]],
    *,
    resumable: bool,
    unit: str | None = "pages",
) -> NoReturn:
    if unit:
        import_aiohttp()
        from crawler.crawl.processes import worker_count
        from crawler.workers.pool import prepare_workers

        prepare_workers(worker_count(settings.concurrency))
    try:
        report = _watched(job, settings, unit, resumable=resumable)
    except CrawlerError as error:
        if error.report:
            say(lines_of(error.report))
            _say_alerts([error.report], settings)
        raise
    say(lines_of(report) if report.summary.exit_code or not settings.quiet else ())
    if settings.report:
        _tell([f"The report is in {' and '.join(map(str, settings.report))}."], settings.quiet)
    _say_alerts([report], settings)
    sys.exit(report.summary.exit_code)


def _several_sites(job: Job[list[Report]], settings: Settings, *, resumable: bool, count: int) -> NoReturn:
    """`count` is how many sites there are, or 0 if that is not yet known."""
    from crawler.jobs.many.job import gravest
    from crawler.workers.pool import core_count, prepare_workers

    prepare_workers(0 if settings.cluster else min(filter(None, (core_count(), settings.jobs, count))))
    reports = _watched(job, settings, "sites", resumable=resumable)
    _say_alerts(reports, settings)
    say(terminal.ranking_lines(reports, quiet=settings.quiet))
    _tell(_after_the_ranking(reports, settings), settings.quiet)
    sys.exit(gravest(reports))


def _after_the_ranking(reports: list[Report], settings: Settings) -> Iterator[str]:
    builds = [report for report in reports if report.summary.command == "build"]
    if notes := [f"{report.summary.site}: {note}" for report in builds for note in terminal.notes_of(report)]:
        yield from ("", *notes)
    if not reports:
        yield "No site is due."
    if any(report.findings for report in reports):
        saved = " and ".join(map(str, settings.report))
        yield from ("", f"The findings are in {saved}." if saved else "To see the findings, add --report report.html")


def _say_alerts(reports: list[Report], settings: Settings) -> None:
    """Under -q only the news, for cron to mail. A failure is printed anyway: its alert marks it as new among others."""
    alerts = [
        alert
        for report in reports
        for alert in report.summary.alerts
        if (alert.state != "open" or not settings.quiet)
        and (alert.kind not in FAILURES or alert.state == "ended" or (alert.state == "new" and len(reports) > 1))
    ]
    say([*alert_lines(alerts), ""] if alerts and len(reports) > 1 else alert_lines(alerts))


def _check_sites(reports: list[Report], settings: Settings) -> NoReturn:
    from crawler.jobs.many.job import gravest

    faults = [f"{report.summary.site}: {report.summary.error}" for report in reports if report.summary.error]
    say(faults)
    ready = f"{len(reports) - len(faults):,} of {counted(len(reports), 'site')} ready. Nothing was crawled."
    _tell([ready], settings.quiet)
    sys.exit(gravest(reports))


def _watched(job: Job[T], settings: Settings, unit: str | None, *, resumable: bool) -> T:
    with progress_bar(None if settings.quiet or settings.verbose else unit) as show:
        return run_until_signalled(job(on_progress=show), resumable=resumable)


def _tell(lines: Iterable[str], quiet: bool) -> None:
    """What is said only without -q."""
    if not quiet:
        say(lines)


def _talking(settings: Settings) -> Settings:
    """-v is read from the settings, since it may come from the environment or the file too."""
    if settings.verbose:
        log_requests()
    return settings


def _why_lines(why: "Why") -> Iterator[str]:
    from crawler.dates.versions import SOURCES

    row = why.row
    if not why.click_path:
        yield from (f"Not listed: {row.detail}.", "If the page exists, link to it, or name it in a --seed file.")
        return
    if row.listed:
        yield f"Listed: {row.detail}." if row.detail else "Listed."
        source = SOURCES.get(why.lastmod_source or "")
        yield (f"lastmod: {row.lastmod}, from {source}." if row.lastmod else "lastmod: none; no true date is known.")
        if why.lastmod_kept:
            yield f"Its latest change was no edit, but {why.lastmod_kept}."
            yield f"The rule that kept its date: {why.lastmod_rule}."
    else:
        yield f"Not listed ({row.reason}): {row.detail}."
    if row.rule:
        yield f"The rule that left it out: {row.rule}."
    yield f"Its pattern: {why.shape}"
    yield "Reached from a seed:" if row.depth is None else f"Click path (depth {row.depth}):"
    yield from (f"  {step}" for step in why.click_path)


def _run_lines(ended_at: datetime, output: str, *, published: bool) -> Iterator[str]:
    yield f"From the run of {ended_at:%Y-%m-%d %H:%M} UTC for {output}."
    if not published:
        yield "That run wrote no sitemap, so the file may say otherwise."
