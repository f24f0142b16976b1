"""Keeps the host's slots full with the URLs that the walk will soon ask for."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

from crawler.crawl.page_fetcher import PageFetcher
from crawler.fetch.retry import StalledError
from crawler.store.record import Record

_MAX_RESTING = 200
_ARRIVALS_KEPT = 500


class WorkerPool:
    def __init__(self, fetcher: PageFetcher, is_due: Callable[[int, Record], bool]) -> None:
        self._page_fetcher, self._store, self._host = fetcher, fetcher.store, fetcher.client.host
        self._is_due = is_due
        self._checks: dict[int, asyncio.Task[None]] = {}
        self._awaited: tuple[int, asyncio.Future[None]] | None = None
        self._error: Exception | None = None
        self.upcoming: Callable[[], int | None] = lambda: None
        self.deep = False  # the walk is so far from the start that any page may be part of a trap
        self.arrivals: deque[int] = deque(maxlen=_ARRIVALS_KEPT)
        self.stopped = False
        self.stall: str | None = None

    async def record_of(self, url_id: int) -> Record | None:
        """The URL's record, brought up to date if it is due. Once stopped, whatever the store has."""
        if url_id not in self._checks:
            record = self._store.record(url_id)
            if self.stopped or (record and not self._is_due(url_id, record)):
                return record
            self._start(url_id, partial(self._page_fetcher.check, url_id, record, deep=self.deep))
        return await self._wait_for(url_id)

    async def look_again(self, url_id: int, record: Record) -> None:
        if not self.stopped:
            self._start(url_id, partial(self._page_fetcher.look_again, url_id, record))
            await self._wait_for(url_id)

    def fill(self) -> None:
        room = self._host.gate.capacity + min(self._host.resting, _MAX_RESTING) - len(self._checks)
        while room > 0 and not self.stopped and (url_id := self.upcoming()):
            if url_id not in self._checks:
                record = self._store.record(url_id)
                if not record or self._is_due(url_id, record):
                    self._start(url_id, partial(self._page_fetcher.check, url_id, record, deep=self.deep))
                    room -= 1

    def stop(self, error: Exception | None = None) -> None:
        """Ask the site for nothing more. An error is raised in the walk."""
        self.stopped = True
        self._error = self._error or error
        self._wake()
        for task in self._checks.values():
            task.cancel()

    def raise_any_error(self) -> None:
        if self._error:
            raise self._error

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*self._checks.values(), return_exceptions=True)

    def _start(self, url_id: int, check: Callable[[], Awaitable[object]]) -> None:
        self._checks[url_id] = asyncio.create_task(self._finish(url_id, check))

    async def _finish(self, url_id: int, check: Callable[[], Awaitable[object]]) -> None:
        try:
            await check()
            del self._checks[url_id]
            self.arrivals.append(url_id)
            if self._awaited and self._awaited[0] == url_id:
                self._wake()
            self.fill()
        except StalledError as error:
            self.stall = self.stall or str(error)
            self.stop()
        except Exception as error:
            self.stop(error)

    async def _wait_for(self, url_id: int) -> Record | None:
        if not self.stopped:
            self._awaited = url_id, asyncio.get_running_loop().create_future()
            self.fill()
            await self._awaited[1]
        self.raise_any_error()
        return self._store.record(url_id)

    def _wake(self) -> None:
        if self._awaited and not self._awaited[1].done():
            self._awaited[1].set_result(None)
