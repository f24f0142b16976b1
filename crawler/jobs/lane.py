"""A process that runs many sites on one event loop. When its parent goes, it saves their progress and ends."""

import asyncio
import logging
import pickle
import sys
from contextlib import suppress

from crawler.crawl.channel import Channel
from crawler.crawl.child import parent
from crawler.jobs.errand import Errand
from crawler.runtime import run, tune_process

LOG_LINE = -1  # the number of a message that is no errand's answer
MOST_OPEN_FILES = 10_240  # what macOS allows a process


class _LogToParent(logging.Handler):
    def __init__(self, channel: Channel[bytes, bytes]) -> None:
        super().__init__()
        self._channel, self._loop = channel, asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        line = pickle.dumps((record.name, record.levelno, record.getMessage()))
        self._loop.call_soon_threadsafe(self._channel.send, LOG_LINE, line)


async def serve() -> None:
    streams, log_level = await parent()
    channel: Channel[bytes, bytes] = Channel(*streams, bytes)
    log = logging.getLogger("crawler")
    log.setLevel(int(log_level))
    log.addHandler(_LogToParent(channel))

    async def answer(number: int, errand: Errand) -> None:
        channel.send(number, pickle.dumps(await errand.outcome(errand.run())))

    async with asyncio.TaskGroup() as errands:
        async for batch in channel.batches():
            for number, errand in batch:
                errands.create_task(answer(number, pickle.loads(errand)))
        raise asyncio.CancelledError  # and so is each errand, which saves its progress


def main() -> None:
    tune_process()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, open_file_limit()), hard))
    with suppress(asyncio.CancelledError):
        run(serve())


def open_file_limit() -> int:
    """How many files and sockets a lane may have open."""
    if sys.platform == "win32":
        return MOST_OPEN_FILES
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    return MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
