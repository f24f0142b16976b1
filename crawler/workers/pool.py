"""A pool of worker processes, each of which answers many questions at once on an event loop of its own."""

import asyncio
import logging
import os
import pickle
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, TypeVar

from crawler.runtime import run, tune_process
from crawler.workers.channel import Channel, read_greeting
from crawler.workers.launch import fork_spares, launch

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_LOG_LINE = -1  # the number of a message that is no answer

log = logging.getLogger("crawler")


@dataclass(frozen=True)
class Service(Generic[Question, Answer]):
    """What the workers of a pool do. It is pickled for each, and the questions and answers go as MessagePack."""

    start: Callable[[], Callable[[Question], Awaitable[Answer]]]  # called in a worker, for the function that answers
    question_type: Any
    answer_type: Any
    grace_seconds: float = 0  # for a worker to save its work when the pool is closed
    spares: int = 0  # for a worker that has a pool of its own


class Worker(Generic[Question, Answer]):
    """The parent's side of one process."""

    def __init__(self, service: Service[Question, Answer]) -> None:
        self._process, line = launch(_main)
        greeting = pickle.dumps((service, log.getEffectiveLevel()))
        self._channel = Channel(line, service.answer_type | dict[str, Any], greeting)
        self._numbers = count()
        self.waiting: dict[int, asyncio.Future[Answer]] = {}
        self.life = asyncio.create_task(self._listen())

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        """The future raises ChildProcessError if the process ends first."""
        number = next(self._numbers)
        self._channel.send(number, question)
        self.waiting[number] = answer = asyncio.get_running_loop().create_future()
        if self.life.done():
            self._fail_waiting()
        return answer

    def kill(self) -> None:
        self._process.kill()

    async def end(self, grace_seconds: float) -> None:
        try:
            self._channel.finish()
            await asyncio.wait([self.life], timeout=grace_seconds)
        finally:
            self.kill()
            self._process.wait()
        await asyncio.wait([self.life])

    async def _listen(self) -> None:
        try:
            async for batch in self._channel.batches():
                for number, message in batch:
                    if number == _LOG_LINE:
                        logging.getLogger(message["name"]).log(message["level"], "%s", message["line"])
                    elif not (answer := self.waiting.pop(number)).done():
                        answer.set_result(message)
        finally:
            self._channel.close()
            self._fail_waiting()

    def _fail_waiting(self) -> None:
        for answer in self.waiting.values():
            if not answer.done():
                answer.set_exception(ChildProcessError("it was killed, or it crashed"))


class ProcessPool(Generic[Question, Answer]):
    """The workers of one service."""

    def __init__(self, service: Service[Question, Answer]) -> None:
        self._service = service
        self._started: list[Worker[Question, Answer]] = []

    @property
    def workers(self) -> list[Worker[Question, Answer]]:
        """Those that are alive, the least busy first."""
        return sorted((each for each in self._started if not each.life.done()), key=lambda each: len(each.waiting))

    def start(self) -> Worker[Question, Answer]:
        """Raises OSError if no process can be started."""
        self._started.append(Worker(self._service))
        return self._started[-1]

    async def aclose(self) -> None:
        started, self._started = self._started, []
        await asyncio.gather(*(worker.end(self._service.grace_seconds) for worker in started))


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_workers(count: int) -> None:
    """Fork this many now, for pools to take later. Only a command may call it, before it starts its event loop."""
    fork_spares(_main, count)


def _main(line: socket.socket) -> None:
    """A worker's whole life."""
    if greeting := read_greeting(line):
        service, log_level = pickle.loads(greeting)
        tune_process()
        prepare_workers(service.spares)
        log.setLevel(log_level)
        with suppress(asyncio.CancelledError):
            run(_serve(service, Channel(line, service.question_type)))


async def _serve(service: Service[Any, Any], channel: Channel) -> None:
    loop, answer = asyncio.get_running_loop(), service.start()

    class ToParent(logging.Handler):
        """A log handler that sends a worker's lines to the parent process."""

        def emit(self, record: logging.LogRecord) -> None:
            line = record.getMessage().encode(errors="backslashreplace").decode()  # a site can send lone surrogates
            loop.call_soon_threadsafe(
                channel.send, _LOG_LINE, {"name": record.name, "level": record.levelno, "line": line}
            )

    async def reply(number: int, question: object) -> None:
        channel.send(number, await answer(question))

    log.handlers = [ToParent()]
    async with asyncio.TaskGroup() as tasks:
        async for batch in channel.batches():
            for number, question in batch:
                tasks.create_task(reply(number, question))
        raise asyncio.CancelledError  # the parent is done or gone, so each task is cancelled, and saves its work
