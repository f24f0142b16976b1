"""A worker process: it makes the visits that it is sent, and ends when its parent does."""

import asyncio
import os

from msgspec import Struct, msgpack

from crawler.crawl.visit import Request, Visit, Visitor
from crawler.fetch.folder import Folder
from crawler.fetch.http import Http, Network
from crawler.fetch.response import Failure, Outcome
from crawler.page.facts import Reading
from crawler.processes.channel import Channel
from crawler.processes.child import parent
from crawler.runtime import run, tune_process

RECALL = -1  # the number of a message that takes back all the requests that are still queued


def recalled() -> Visit:
    return Visit(Outcome(0, Failure.RECALLED))


class Orders(Struct):
    reading: Reading
    network: Network
    site_is_public: bool
    folder: Folder | None
    slots: int = 1


async def serve(ticket: bytes) -> None:
    streams, encoded = await parent(ticket)
    orders = msgpack.decode(encoded, type=Orders)
    channel: Channel[Request, Visit] = Channel(*streams, Request)
    http = Http(orders.network, orders.reading.site.origin, site_is_public=orders.site_is_public)
    visitor = Visitor(orders.folder or http, orders.reading)
    requests: asyncio.Queue[tuple[int, Request]] = asyncio.Queue()

    async def work() -> None:
        while True:
            number, request = await requests.get()
            channel.send(number, await visitor.visit(request))

    async with asyncio.TaskGroup() as slots:
        for _ in range(orders.slots):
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
