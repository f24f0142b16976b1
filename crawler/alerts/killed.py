"""Noticing that the last run was killed, and so could tell nobody."""

import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from crawler.alerts.ledger import record_kill
from crawler.alerts.send import send_alerts
from crawler.report.alerts import alert_lines
from crawler.settings.options import Settings
from crawler.store.run_log import RunLog, make_folders

log = logging.getLogger(__name__)


@asynccontextmanager
async def noticing_a_kill(path: Path, blank: RunLog, settings: Settings) -> AsyncIterator[None]:
    """A mark lies beside the run log at `path` while a run lasts. One that no process holds the lock on was left.

    The alert goes out at once, since this run may meet the same end.
    """
    mark, began = path.with_suffix(".running"), None
    with ExitStack() as stack:
        # The lock may be taken by a run that is alive. The build itself tells of a folder that cannot be written.
        with suppress(OSError):
            if not settings.dry_run:
                make_folders(path)
                stack.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
                began = datetime.fromtimestamp(int(mark.stat().st_mtime), UTC) if mark.exists() else None
                mark.touch()
                stack.callback(mark.unlink, missing_ok=True)
        if began:
            for line in alert_lines(record_kill(RunLog.read(path) or blank, path, began, settings)):
                log.warning("%s", line)
            await send_alerts({path: settings})
        yield
