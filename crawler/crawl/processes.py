"""Where visits are made: in this process and, once its core is the limit, in workers too."""

import asyncio
import os
from contextlib import suppress
from itertools import count
from time import monotonic, process_time

from msgspec import msgpack
from msgspec.structs import replace

from crawler.crawl.worker_process import RECALL, WorkerConfig, recalled
from crawler.fetch.response import Failure, Outcome
from crawler.fetch.throttle import Gate
from crawler.fetch.visit import Request, Visit, Visitor
from crawler.workers.channel import Channel
from crawler.workers.child import child

_MAX_PROCESSES = 8  # beyond this, the coordinator is the limit
_BUSY_SHARE = 0.7
_WORTHWHILE_QUEUE = 50
# A worker holds this many requests for each of its slots, so that it does not run dry while we parse a page.
_DEPTH = 4


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """The processes split the ceiling between them, so more of them never means more load."""

    def __init__(self, visitor: Visitor, config: WorkerConfig, gate: Gate, ceiling: int, processes: int | None) -> None:
        self._visitor, self._gate = visitor, gate
        processes = max(1, min(processes or min(core_count(), _MAX_PROCESSES), ceiling // 2))
        self._worker_count = processes - 1
        self._config = replace(config, slots=ceiling // processes)
        self.slots = asyncio.Semaphore(ceiling)  # those of this process
        self._recalls = 0
        self._workers: list[_Worker] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._looked_at, self._cpu_seconds = monotonic(), process_time()

    async def visit(self, request: Request) -> Visit:
        if not self._workers:
            async with self.slots:
                return await self._visitor.visit(request)
        worker, slots = min(self._workers, key=lambda worker: len(worker.waiting)), self._config.slots
        if len(worker.waiting) < (_DEPTH * slots if self.slots.locked() else slots):
            visit = await worker.visit(request)
        else:
            recalls = self._recalls
            async with self.slots:
                visit = await self._visitor.visit(request) if recalls == self._recalls else recalled()
        if visit.outcome.refused:  # what is queued must wait at the gate again
            self._recalls += 1
            for worker in self._workers:
                worker.recall()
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

    async def _employ(self) -> None:
        """One worker's life. If it cannot start, or dies, the crawl goes on without it."""
        with suppress(OSError):
            async with child("crawler.crawl.worker_process", msgpack.encode(self._config), may_fork=True) as streams:
                await self._work_with(_Worker(Channel(*streams, Visit)))

    async def _work_with(self, worker: "_Worker") -> None:
        slots = self._config.slots
        for _ in range(slots):
            await self.slots.acquire()
        self._workers.append(worker)
        self._gate.backlog += (_DEPTH - 1) * slots
        try:
            await worker.listen()
        finally:
            self._workers.remove(worker)
            self._gate.backlog -= (_DEPTH - 1) * slots
            for _ in range(slots):
                self.slots.release()


class _Worker:
    def __init__(self, channel: Channel[Visit, Request]) -> None:
        self._channel = channel
        self._numbers = count()
        self.waiting: dict[int, asyncio.Future[Visit]] = {}

    def visit(self, request: Request) -> asyncio.Future[Visit]:
        number = next(self._numbers)
        self._channel.send(number, request)
        self.waiting[number] = future = asyncio.get_running_loop().create_future()
        return future

    def recall(self) -> None:
        self._channel.send(RECALL, Request(""))

    async def listen(self) -> None:
        try:
            async for batch in self._channel.batches():
                for number, visit in batch:
                    self._answer(number, visit)
        finally:
            self._channel.close()
            for number in list(self.waiting):
                self._answer(number, Visit(Outcome(0, Failure.CONNECTION, "a worker process ended")))

    def _answer(self, number: int, visit: Visit) -> None:
        future = self.waiting.pop(number)
        if not future.done():
            future.set_result(visit)
