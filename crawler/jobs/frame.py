"""What every job does first and last."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from time import monotonic

from crawler.alerts.ledger import record_run
from crawler.errors import CrawlerError, DeliveryError, LockedError, UsageError
from crawler.result import Report, Summary
from crawler.settings.options import Settings


@contextmanager
def reporting(command: str, settings: Settings, *, is_logged: bool = False) -> Iterator[Report]:
    """A report to fill in. It is written even if the job fails, and then goes with the error."""
    check_files(settings)
    started = monotonic()
    summary = Summary(site=settings.source, command=command)
    summary.dropped = {"exclude": list(settings.exclude), "unlist": list(settings.unlist)}
    summary.started_at = datetime.now(UTC).isoformat(timespec="seconds")
    report, failure = Report(summary), None
    try:
        yield report
    except (UsageError, LockedError):
        raise
    except CrawlerError as error:
        summary.error, summary.exit_code = str(error), error.exit_code
        error.report, failure = report, error
    summary.seconds = round(monotonic() - started, 3)
    if is_logged:
        record_run(settings, summary)
    try:
        for path in settings.report:
            from crawler.report.files import write_report

            write_report(path, report)
    except DeliveryError:
        if not failure:  # else the same full disk would hide the first cause
            raise
    if failure:
        raise failure


def check_files(settings: Settings) -> None:
    """Refuse a report that could not be written, and certificates that cannot be read."""
    for path in settings.report:
        from crawler.report.files import check_report_path

        check_report_path(path)
    if settings.cacert:
        import ssl

        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(settings.cacert)
        except OSError as error:
            problem = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise UsageError(f"Cannot use --cacert {settings.cacert}: {problem}.") from None
