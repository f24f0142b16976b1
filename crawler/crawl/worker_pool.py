"""The worker pool: a task for each page in flight, kept full with the URLs that the crawl will soon ask for."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from time import time

from crawler.crawl.history import History
from crawler.crawl.page_fetcher import PageFetcher
from crawler.crawl.scope import Scope
from crawler.fetch.retry import StalledError
from crawler.fetch.visit import Request
from crawler.parse.page import ChangedBlock
from crawler.store.database import Store
from crawler.store.record import DAY_SECONDS, Record

# Gives the next URL that is worth fetching before its turn, or None while there is none.
Upcoming = Iterator[int | None]

_MAX_RESTING = 200
_ARRIVALS_KEPT = 500
_PROBE_SECONDS = 20 * DAY_SECONDS  # a made-up URL that was missing is tried again after this, or after a change


class WorkerPool:
    """Fetches pages and stores their records, as many at once as the host allows.

    Its workers are asyncio tasks. The processes that they hand pages to are `processes.Pool`.
    """

    def __init__(
        self, fetcher: PageFetcher, history: History, store: Store, is_due: Callable[[int, Record], bool]
    ) -> None:
        self._fetcher, self._history, self._store, self._is_due = fetcher, history, store, is_due
        self._host = fetcher.client.host
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._waiters: dict[int, asyncio.Future[None]] = {}
        self._upcoming: Upcoming = iter(())
        self._error: Exception | None = None
        self.arrivals: deque[int] = deque(maxlen=_ARRIVALS_KEPT)
        self.stopped = False
        self.stall: str | None = None  # why the host was given up on

    async def record_of(
        self, url_id: int, upcoming: Upcoming | None = None, *, is_made_up: bool = False
    ) -> Record | None:
        """The URL's record, brought up to date if it is due. Once stopped, whatever the store has."""
        self._upcoming = upcoming or self._upcoming
        if url_id not in self._tasks:
            record = self._store.record(url_id)
            if self.stopped or (record and not self._is_due(url_id, record)):
                return record
            self._start(url_id, partial(self._update, url_id, record, is_made_up))
        await self._wait_for(url_id)
        return self._store.record(url_id)

    async def probe(self, name: str, changed_at: float, scope: Scope) -> int | None:
        """The id of a made-up URL, if the site answers it with a page of any status."""
        if scope.settings.is_folder or scope.refusal(name):
            return None
        record = self._store.record(url_id := self._store.id_of(name))
        is_missing = record and record.status != 200 and not record.trouble
        if not (record and is_missing and record.checked_at >= max(changed_at, time() - _PROBE_SECONDS)):
            record = await self.record_of(url_id, is_made_up=True)
        page = record.page if record and not record.location else None
        return url_id if page and page.blocks and not page.shell else None

    async def fetch_again(self, url_id: int) -> list[ChangedBlock] | None:
        """A changed page's changes, as a second fetch shows them. None if there was no time, or no such answer."""
        changes, record = None, self._store.record(url_id)
        assert record and record.change
        first = record.change.blocks
        request = Request(self._store.names[url_id], record.validators, record.change.base.blocks)

        async def fetch() -> None:
            nonlocal changes
            visit = await self._fetcher.visit(request)
            changes = first if visit.outcome.status == 304 else visit.changes if visit.page else None

        if not self.stopped:
            self._start(url_id, fetch)
            await self._wait_for(url_id)
        return changes

    def fill(self) -> None:
        room = self._host.gate.capacity + min(self._host.resting, _MAX_RESTING) - len(self._tasks)
        while room > 0 and not self.stopped and (url_id := next(self._upcoming, None)):
            if url_id not in self._tasks:
                record = self._store.record(url_id)
                if not record or self._is_due(url_id, record):
                    self._start(url_id, partial(self._update, url_id, record))
                    room -= 1

    def stop(self, error: Exception | None = None) -> None:
        """Ask the site for nothing more. An error is raised to whoever waits."""
        self.stopped, self._error = True, self._error or error
        for url_id, task in self._tasks.items():
            task.cancel()
            self._wake(url_id)

    def raise_any_error(self) -> None:
        if self._error:
            raise self._error

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _update(self, url_id: int, old: Record | None, is_made_up: bool = False) -> None:
        request = self._fetcher.request_for(self._store.names[url_id], old)
        request.reads_404 = is_made_up
        self._history.save(url_id, old, await self._fetcher.visit(request, old=old))
        self.arrivals.append(url_id)

    def _start(self, url_id: int, work: Callable[[], Awaitable[None]]) -> None:
        self._tasks[url_id] = asyncio.create_task(self._finish(url_id, work))

    async def _finish(self, url_id: int, work: Callable[[], Awaitable[None]]) -> None:
        try:
            await work()
            del self._tasks[url_id]
            self.fill()  # first, so that the next request does not wait for the walk
            self._wake(url_id)
        except StalledError as error:
            self.stall = self.stall or str(error)
            self.stop()
        except Exception as error:
            self.stop(error)
        except asyncio.CancelledError:
            if not self.stopped:  # it was not our doing, and the walk would wait for this page for ever
                self.stop(RuntimeError(f"The request for {self._store.names[url_id]} was cancelled."))
            raise

    async def _wait_for(self, url_id: int) -> None:
        if not self.stopped:
            waiter = self._waiters.setdefault(url_id, asyncio.get_running_loop().create_future())
            self.fill()
            await waiter
        self.raise_any_error()

    def _wake(self, url_id: int) -> None:
        if (waiter := self._waiters.pop(url_id, None)) and not waiter.done():
            waiter.set_result(None)
