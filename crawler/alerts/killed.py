"""Noticing that the last run was killed, and so could tell nobody.

A mark lies beside the run log while a run lasts. One whose lock no process holds was left by a run that was killed.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from crawler.alerts.ledger import Ledger, enter_kill
from crawler.alerts.send import send_alerts
from crawler.report.alerts import alert_lines
from crawler.store.run_log import RunLog, make_folders

log = logging.getLogger(__name__)


@asynccontextmanager
async def noticing_a_kill(ledger: Ledger) -> AsyncIterator[None]:
    """Mark a run. An alert about the last one goes out at once, since this one may meet the same end."""
    mark, began = _mark_of(ledger.path), None
    with ExitStack() as stack:
        # The lock may be taken by a run that is alive. The build itself tells of a folder that cannot be written.
        with suppress(OSError):
            make_folders(ledger.path)
            stack.enter_context(_lock_of(ledger.path))
            with suppress(FileNotFoundError):
                began = _time_of(mark)
            mark.touch()
            stack.callback(mark.unlink, missing_ok=True)
        if began:
            run_log = ledger.read()
            alerts = ledger.save(run_log, enter_kill(run_log, began))
            for line in alert_lines(alert for alert in alerts if alert.state == "new"):
                log.warning("%s", line)
            await send_alerts([ledger])
        yield


def with_any_kill(run_log: RunLog, path: Path) -> RunLog:
    """The log at `path` as the next run will find it. Nothing is saved."""
    with suppress(OSError):  # there is no mark, or its run is alive
        _mark_of(path).stat()  # first, so that only a marked log gets a lock
        with _lock_of(path):
            enter_kill(run_log, _time_of(_mark_of(path)))
    return run_log


def _mark_of(path: Path) -> Path:
    return path.with_suffix(".running")


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _time_of(mark: Path) -> datetime:
    return datetime.fromtimestamp(int(mark.stat().st_mtime), UTC)
