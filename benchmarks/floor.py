"""The floor: aiohttp and selectolax in two processes, which find the links, hash the text and do nothing else.

python -m benchmarks.floor URL prints the pages that it found.
"""

import asyncio
import sys
from collections import deque
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from functools import cache
from itertools import chain

import aiohttp
import uvloop
from ada_url import join_url
from selectolax.lexbor import LexborHTMLParser
from xxhash import xxh3_64_intdigest
from yarl import URL

PROCESSES = 2
CONNECTIONS = 8  # of each
BATCH = 100  # URLs, at most

Batch = tuple[dict[str, int], set[str]]  # the hash of each page, and the links that are new to the process


class Worker:
    def __init__(self) -> None:
        self._loop, self._seen = uvloop.new_event_loop(), set[str]()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS, loop=self._loop), loop=self._loop
        )

    def crawl(self, urls: list[str]) -> Batch:
        hashes: dict[str, int] = {}
        visits = (self._loop.create_task(self._visit(url, hashes)) for url in urls)
        links = set(chain.from_iterable(self._loop.run_until_complete(asyncio.gather(*visits)))) - self._seen
        self._seen |= links
        return hashes, links

    async def _visit(self, url: str, hashes: dict[str, int]) -> list[str]:
        async with self._session.get(URL(url, encoded=True)) as response:
            if response.status != 200 or response.content_type != "text/html":
                return []
            tree = LexborHTMLParser(await response.read())
        hashes[url] = xxh3_64_intdigest(tree.text().encode())
        folder = url.rpartition("/")[0] + "/"
        hrefs = {node.attrs.sget("href").partition("#")[0] for node in tree.css("a[href]")}
        return [resolved(folder, href) for href in hrefs if href]


@cache
def resolved(folder: str, href: str) -> str:
    with suppress(ValueError):
        return join_url(folder, href)
    return ""


worker = cache(Worker)


def crawl_batch(urls: list[str]) -> Batch:
    return worker().crawl(urls)


def crawl(start: str) -> dict[str, int]:
    origin, seen, queue, pages = f"{URL(start).origin()}/", {start}, deque([start]), {}
    running: set[Future[Batch]] = set()
    with ProcessPoolExecutor(PROCESSES) as pool:
        while queue or running:
            while queue and len(running) < 2 * PROCESSES:
                size = min(BATCH, len(queue) // (2 * PROCESSES) + 1)
                running.add(pool.submit(crawl_batch, [queue.popleft() for _ in range(size)]))
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for hashes, links in map(Future.result, done):
                pages |= hashes
                queue += (link for link in links - seen if link.startswith(origin))
                seen |= links
    return pages


if __name__ == "__main__":
    print(*crawl(sys.argv[1]), sep="\n")
