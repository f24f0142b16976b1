"""A process that runs many sites on one event loop. When its parent goes, it saves their progress and ends."""

import asyncio
import logging
import pickle
from contextlib import suppress

from crawler.jobs.many.site_job import SiteJob
from crawler.runtime import run, tune_process
from crawler.workers.channel import Channel
from crawler.workers.child import parent

LOG_LINE = -1  # the number of a message that is no job's answer


class _LogToParent(logging.Handler):
    def __init__(self, channel: Channel[bytes, bytes]) -> None:
        super().__init__()
        self._channel, self._loop = channel, asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        line = pickle.dumps((record.name, record.levelno, record.getMessage()))
        self._loop.call_soon_threadsafe(self._channel.send, LOG_LINE, line)


async def serve(ticket: bytes) -> None:
    streams, log_level = await parent(ticket)
    channel: Channel[bytes, bytes] = Channel(*streams, bytes)
    log = logging.getLogger("crawler")
    log.setLevel(int(log_level))
    log.addHandler(_LogToParent(channel))

    async def answer(number: int, job: SiteJob) -> None:
        channel.send(number, pickle.dumps(await job.outcome(job.run())))

    async with asyncio.TaskGroup() as jobs:
        async for batch in channel.batches():
            for number, job in batch:
                jobs.create_task(answer(number, pickle.loads(job)))
        raise asyncio.CancelledError  # and so is each job, which saves its progress


def main(ticket: bytes) -> None:
    tune_process()
    with suppress(asyncio.CancelledError):
        run(serve(ticket))
