"""Where visits are made: in this process and, once its core is the limit, in worker processes too."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic, process_time

from msgspec import Struct

from crawler.fetch.folder import Folder
from crawler.fetch.http import Http, Network
from crawler.fetch.response import Failure, Outcome
from crawler.fetch.throttle import Gate
from crawler.fetch.visit import Request, Visit, Visitor
from crawler.parse.page import ParseOptions
from crawler.workers.pool import ProcessPool, Service, Worker, core_count

_MAX_PROCESSES = 8  # beyond this, the coordinator is the limit
_BUSY_SHARE = 0.7
_WORTHWHILE_QUEUE = 50
_PATIENCE_SECONDS = 30
# For each worker, so many more requests may wait for a slot. Then it does not run dry while we parse or judge.
_BACKLOG = 112


class WorkerConfig(Struct):
    """What a worker needs in order to visit the site's pages."""

    options: ParseOptions
    network: Network
    site_is_public: bool
    folder: Folder | None


class _Slots:
    """One process's share of the requests in flight."""

    def __init__(self, visitor: Visitor, count: int) -> None:
        self._visitor, self.free = visitor, asyncio.Semaphore(count)
        self._recalls = self.waiting = 0

    async def visit(self, request: Request | None) -> Visit:
        """None recalls the requests that wait for a slot."""
        recalls = self._recalls
        if not request:
            self._recalls += 1
            return _unsent()
        self.waiting += 1
        try:
            async with self.free:
                return await self._visitor.visit(request) if recalls == self._recalls else _unsent()
        finally:
            self.waiting -= 1


def worker_count(ceiling: int, processes: int | None = None) -> int:
    """Besides the crawl's own process."""
    return max(1, min(processes or core_count(), _MAX_PROCESSES, ceiling // 2)) - 1


class Pool:
    """The processes of one crawl. They split the ceiling between them, so more of them never means more load."""

    def __init__(self, visitor: Visitor, config: WorkerConfig, gate: Gate, ceiling: int, processes: int | None) -> None:
        self._gate, self._own = gate, _Slots(visitor, ceiling)
        self.slots = self._own.free
        self._worker_count = worker_count(ceiling, processes)
        self._share = ceiling // (self._worker_count + 1)
        self._pool = ProcessPool(Service(partial(_start_visiting, config, self._share), Request | None, Visit))
        self._employed: list[Worker[Request | None, Visit]] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._looked_at, self._cpu_seconds = monotonic(), process_time()

    async def visit(self, request: Request) -> Visit:
        if not self._employed:
            return await self._own.visit(request)
        worker = min(self._employed, key=lambda worker: len(worker.waiting))
        is_less_busy = len(worker.waiting) <= self._own.waiting
        try:
            visit = await (worker.ask(request) if is_less_busy else self._own.visit(request))
        except ChildProcessError:  # no fault of the page's, which is asked for again
            return _unsent()
        if visit.outcome.refused:  # what is queued must wait at the gate again
            for worker in self._employed:
                worker.ask(None).cancel()
            await self._own.visit(None)
        return visit

    def grow_if_busy(self, queued: int) -> None:
        if self._tasks:
            return
        now, cpu_seconds = monotonic(), process_time()
        busy = cpu_seconds - self._cpu_seconds > _BUSY_SHARE * (now - self._looked_at)
        self._looked_at, self._cpu_seconds = now, cpu_seconds
        if busy and queued >= _WORTHWHILE_QUEUE:
            self._tasks = [asyncio.create_task(self._employ()) for _ in range(self._worker_count)]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._pool.aclose()

    async def _employ(self) -> None:
        """One worker's life. If it cannot start, or dies, the crawl goes on without it."""
        with suppress(OSError):
            worker = self._pool.start()
            await worker.ask(None)  # its first answer says that it is ready
            for _ in range(self._share):
                await self.slots.acquire()
            self._employed.append(worker)
            self._gate.backlog += _BACKLOG
            await _watch(worker)
            self._employed.remove(worker)
            self._gate.backlog -= _BACKLOG
            for _ in range(self._share):
                self.slots.release()


async def _watch(worker: Worker[Request | None, Visit]) -> None:
    """Until it ends. One that has stopped answering is killed, or the crawl would wait for its pages for ever."""
    while not (await asyncio.wait([worker.life], timeout=_PATIENCE_SECONDS))[0]:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):  # `wait_for` can swallow the cancellation that ends us
                await worker.ask(None)
        except (TimeoutError, ChildProcessError):
            worker.kill()


def _start_visiting(config: WorkerConfig, slots: int) -> Callable[[Request | None], Awaitable[Visit]]:
    http = Http(config.network, config.options.site.origin, site_is_public=config.site_is_public)
    return _Slots(Visitor(config.folder or http, config.options), slots).visit


def _unsent() -> Visit:
    return Visit(Outcome(0, Failure.RECALLED))
