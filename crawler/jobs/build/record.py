"""Entering each build in its output's run log, however it ends."""

from contextlib import suppress
from datetime import datetime
from time import time

from crawler.errors import LockedError
from crawler.report.text import printable
from crawler.result import Summary
from crawler.settings.options import Settings
from crawler.store.run_log import Run, log_path, run_log

_ERROR_CHARS = 1000


def record_run(settings: Settings, summary: Summary) -> None:
    summary.outcome = summary.outcome or ("failed" if summary.error else None)
    if settings.dry_run or summary.exit_code == LockedError.exit_code:  # the lock's holder has the real outcome
        return
    log = run_log(settings)
    log.add(_run_of(summary))
    with suppress(OSError):  # a state folder that cannot be written has failed the build already
        log.write(log_path(settings))


def _run_of(summary: Summary) -> Run:
    return Run(
        at=datetime.fromisoformat(summary.started_at).timestamp() if summary.started_at else time(),
        outcome=summary.outcome or "failed",
        exit_code=summary.exit_code,
        urls=summary.listed if summary.output else None,
        changes=summary.changes if summary.output else None,
        upload=summary.upload,
        seconds=summary.seconds,
        error=summary.error and printable(summary.error.replace("\n", " ")[:_ERROR_CHARS]),
    )
