"""Running site jobs on this machine, in a worker process for each core."""

import asyncio
import pickle
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import replace

from yarl import URL

from crawler.crawl.processes import worker_count
from crawler.fetch.throttle import Server, shared_server
from crawler.jobs.many.site_job import SiteJob
from crawler.result import Report
from crawler.runtime import free_descriptors, raise_descriptor_limit
from crawler.settings.options import Settings
from crawler.workers.pool import ProcessPool, Service, core_count

_SITES_PER_CORE = 32  # a site mostly waits for its server
_SPARE_FILES = 16
_FILES_PER_SITE = 8  # besides its connections: the lock, the state and the drafts
_SECONDS_TO_SAVE = 10
_SECONDS_TO_RESOLVE = 3


class Cores:
    """This machine's worker processes. Each runs many sites on one event loop."""

    def __init__(self, jobs: int | None, hosts: int, concurrency: int) -> None:
        raise_descriptor_limit()
        cores, room = core_count(), max(1, (free_descriptors() - _SPARE_FILES) // (concurrency + _FILES_PER_SITE))
        self.jobs = max(1, min(jobs or _SITES_PER_CORE * cores, hosts, room * cores))
        self._size, self._cores_per_site = min(cores, self.jobs), max(1, cores // self.jobs)
        spares = worker_count(concurrency, self._cores_per_site)
        self._service = Service(_start_working, bytes, bytes, _SECONDS_TO_SAVE, spares)
        self._pool = ProcessPool(self._service)
        self._second_tries = asyncio.Semaphore(2 * cores)

    async def aclose(self) -> None:
        await self._pool.aclose()

    async def run(self, job: SiteJob) -> Report:
        job = replace(job, processes=self._cores_per_site)
        try:
            return await _run(job, self._pool, self._size)
        except OSError:
            pass
        # Any of the process's sites may have been the cause, so each goes on in a process of its own.
        async with self._second_tries, aclosing(ProcessPool(self._service)) as own:
            try:
                return await _run(job, own, 1)
            except OSError as error:
                return job.failure(
                    f"The process for this site failed twice: {error}. If memory ran out, lower --jobs; "
                    "otherwise please report this as a bug."
                )


async def _run(job: SiteJob, pool: ProcessPool[bytes, bytes], size: int) -> Report:
    worker = workers[0] if len(workers := pool.workers) >= size else pool.start()
    report: Report = pickle.loads(await worker.ask(pickle.dumps(job)))
    return report


def _start_working() -> Callable[[bytes], Awaitable[bytes]]:
    servers: dict[str, Server] = defaultdict(Server)

    async def work(pickled: bytes) -> bytes:
        job: SiteJob = pickle.loads(pickled)
        if address := await _address_of(job.settings):
            shared_server.set(servers[address])
        return pickle.dumps(await job.run())

    return work


async def _address_of(settings: Settings) -> str | None:
    """None for a folder, and for a name that only a proxy knows."""
    with suppress(OSError, ValueError):
        if not settings.is_folder:
            lookup = asyncio.get_running_loop().getaddrinfo(URL(settings.source).raw_host, None)
            return min(str(address[0]) for *_, address in await asyncio.wait_for(lookup, _SECONDS_TO_RESOLVE))
    return None
