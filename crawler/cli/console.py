"""Running a job in a terminal or under cron: signals, progress and messages."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, TextIO, TypeVar

from crawler.report.text import printable
from crawler.runtime import run, tune_process

T = TypeVar("T")


def say(lines: Iterable[str], stream: TextIO | None = None) -> None:
    with suppress(BrokenPipeError):
        for line in lines:
            print(printable(line), file=stream or sys.stderr, flush=True)


def run_until_signalled(job: Coroutine[Any, Any, T], *, resumable: bool) -> T:
    """A signal cancels the job. A `resumable` one saves its work on the way out."""
    received: list[int] = []

    async def watched() -> T:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task

        def interrupt(number: int, _frame: object) -> None:
            signal.signal(number, signal.SIG_DFL)  # a second one is not kept waiting
            received.append(number)
            loop.call_soon_threadsafe(task.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, interrupt)
        return await job

    tune_process()
    try:
        with closing(job):  # it may be refused before it starts
            return run(watched())
    except asyncio.CancelledError:
        saved = " The work so far is saved, and the same command goes on from there." if resumable else ""
        say([f"Interrupted.{saved}"])
        raise SystemExit(128 + received[0]) from None


@contextmanager
def progress_bar(unit: str | None) -> Iterator[Callable[[int, int], None] | None]:
    if not (unit and sys.stderr.isatty()):
        yield None
        return
    from tqdm import tqdm

    form = "{n_fmt} done{postfix}, {rate_fmt}, {elapsed}"
    # The size is given because tqdm shows nothing on a terminal that reports none.
    with tqdm(unit=f" {unit}", leave=False, bar_format=form, ncols=79, nrows=24) as bar:

        def show(done: int, queued: int) -> None:
            bar.set_postfix_str(f"{queued} queued", refresh=False)
            bar.update(max(0, done - bar.n))

        yield show


def log_requests() -> None:
    """Ours only: other libraries' debug logs hold headers."""

    class Printable(logging.Formatter):
        """A log format that keeps a site's control characters out of the terminal."""

        def formatMessage(self, record: logging.LogRecord) -> str:
            return printable(record.message)

    handler, logger = logging.StreamHandler(), logging.getLogger("crawler")
    handler.setFormatter(Printable())
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
