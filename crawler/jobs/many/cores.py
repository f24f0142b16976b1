"""Running jobs on this machine: a process, or lane, for each core."""

import asyncio
import logging
import pickle
import sys
from contextlib import aclosing
from dataclasses import replace
from itertools import count

from crawler.crawl.processes import core_count
from crawler.jobs.many.site_job import SiteJob
from crawler.jobs.many.worker_process import LOG_LINE
from crawler.result import Report
from crawler.workers.channel import Channel
from crawler.workers.child import child

_SITES_PER_CORE = 32  # a site mostly waits for its server
_MOST_OPEN_FILES = 10_240  # what macOS allows a process
_SPARE_FILES = 32
_FILES_PER_SITE = 8  # besides its connections: the lock, the state and the drafts
_SECONDS_TO_SAVE = 10


class Cores:
    def __init__(self, jobs: int | None, hosts: int, concurrency: int) -> None:
        cores = core_count()
        room = max(1, (_raise_open_file_limit() - _SPARE_FILES) // (concurrency + _FILES_PER_SITE))
        self.jobs = max(1, min(jobs or _SITES_PER_CORE * cores, hosts, room * cores))
        self._lanes = [_WorkerProcess() for _ in range(min(cores, self.jobs))]
        self._spare_cores = cores // self.jobs
        self._second_tries = asyncio.Semaphore(2 * cores)

    async def aclose(self) -> None:
        await asyncio.gather(*(lane.aclose() for lane in self._lanes))

    async def run(self, job: SiteJob) -> Report:
        job = replace(job, processes=max(1, self._spare_cores))
        try:
            return await min(self._lanes, key=lambda lane: len(lane.waiting)).run(job)
        except ChildProcessError:
            pass
        # Any of the lane's sites may have been the cause, so each goes on in a process of its own.
        async with self._second_tries, aclosing(_WorkerProcess()) as lane:
            try:
                return await lane.run(job)
            except ChildProcessError as error:
                return job.failure(
                    f"The process for this site failed twice: {error}. If memory ran out, lower --jobs; "
                    "otherwise please report this as a bug."
                )


def _raise_open_file_limit() -> int:
    """The usual limit is for `select`, which we do not use. Lanes inherit the new one."""
    if sys.platform == "win32":
        return _MOST_OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    limit = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_OPEN_FILES)
    if 0 < soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit


class _WorkerProcess:
    """Its process starts with the first job, and again with the next if it has died."""

    def __init__(self) -> None:
        self.waiting: dict[int, asyncio.Future[Report]] = {}
        self._numbers = count()
        self._outbox: asyncio.Queue[tuple[int, bytes]] = asyncio.Queue()
        self._life: asyncio.Task[None] | None = None

    async def run(self, job: SiteJob) -> Report:
        """Raises ChildProcessError if the process ends first."""
        number = next(self._numbers)
        self.waiting[number] = asyncio.get_running_loop().create_future()
        self._outbox.put_nowait((number, pickle.dumps(job)))
        self._life = self._life or asyncio.create_task(self._live())
        return await self.waiting[number]

    async def aclose(self) -> None:
        if life := self._life:
            life.cancel()
            await asyncio.wait([life])

    async def _live(self) -> None:
        cause, log_level = "it was killed, or it crashed", logging.getLogger("crawler").getEffectiveLevel()
        try:
            async with child("crawler.jobs.many.worker_process", b"%d" % log_level, _SECONDS_TO_SAVE) as streams:
                await self._talk(Channel(*streams, bytes))
        except OSError as error:
            cause = f"it could not start ({error})"
        finally:
            waiting, self.waiting, self._outbox, self._life = self.waiting, {}, asyncio.Queue(), None
            for answer in waiting.values():
                if not answer.done():
                    answer.set_exception(ChildProcessError(cause))

    async def _talk(self, channel: Channel[bytes, bytes]) -> None:
        async def send() -> None:
            while True:
                channel.send(*await self._outbox.get())

        sending = asyncio.create_task(send())
        try:
            async for batch in channel.batches():
                for number, message in batch:
                    self._hear(number, message)
        finally:
            sending.cancel()

    def _hear(self, number: int, message: bytes) -> None:
        if number == LOG_LINE:
            name, level, line = pickle.loads(message)
            logging.getLogger(name).log(level, "%s", line)
        elif not (answer := self.waiting.pop(number)).done():
            answer.set_result(pickle.loads(message))
