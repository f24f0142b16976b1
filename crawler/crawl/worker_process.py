"""A worker process: it makes the visits that it is sent, and ends when its parent does."""

import asyncio
import os

from msgspec import Struct, msgpack

from crawler.fetch.folder import Folder
from crawler.fetch.http import Http, Network
from crawler.fetch.response import Failure, Outcome
from crawler.fetch.visit import Request, Visit, Visitor
from crawler.parse.page import ParseOptions
from crawler.runtime import run, tune_process
from crawler.workers.channel import Channel
from crawler.workers.child import parent

RECALL = -1  # the number of a message that takes back all the requests that are still queued


def recalled() -> Visit:
    return Visit(Outcome(0, Failure.RECALLED))


class WorkerConfig(Struct):
    options: ParseOptions
    network: Network
    site_is_public: bool
    folder: Folder | None
    slots: int = 1


async def serve(ticket: bytes) -> None:
    streams, encoded = await parent(ticket)
    config = msgpack.decode(encoded, type=WorkerConfig)
    channel: Channel[Request, Visit] = Channel(*streams, Request)
    http = Http(config.network, config.options.site.origin, site_is_public=config.site_is_public)
    visitor = Visitor(config.folder or http, config.options)
    requests: asyncio.Queue[tuple[int, Request]] = asyncio.Queue()

    async def work() -> None:
        while True:
            number, request = await requests.get()
            channel.send(number, await visitor.visit(request))

    async with asyncio.TaskGroup() as slots:
        for _ in range(config.slots):
            slots.create_task(work())
        async for batch in channel.batches():
            for number, request in batch:
                if number != RECALL:
                    requests.put_nowait((number, request))
                while number == RECALL and not requests.empty():
                    channel.send(requests.get_nowait()[0], recalled())
        os._exit(0)  # nothing here needs saving


def main(ticket: bytes) -> None:
    tune_process()
    run(serve(ticket))
