"""An event loop whose clock moves only when every task sleeps, and then jumps to the first that wakes."""

import asyncio
import selectors
from collections import Counter
from contextlib import closing
from itertools import chain
from unittest.mock import patch

from crawler.fetch import retry, throttle
from crawler.fetch.response import Outcome, Response


class _Jumping(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another"
        self.now += timeout
        return super().select(0)


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._jumping = _Jumping()
        super().__init__(self._jumping)

    def time(self):
        return self._jumping.now


def in_virtual_time(scenario):
    """Run a coroutine, with the pace and the retries on that clock too."""
    loop = VirtualLoop()
    with closing(loop), patch.object(retry, "monotonic", loop.time), patch.object(throttle, "monotonic", loop.time):
        return loop.run_until_complete(scenario)


class FakeServer:
    """Answers each request after `seconds`, and refuses those over the `rate`, as nginx's limit_req does."""

    def __init__(self, seconds=0.002, rate=1e9, burst=1000, refusal=503):
        self._seconds, self._rate, self._burst, self._refusal = seconds, rate, burst, refusal
        self._tokens, self._filled_at, self._open = burst, 0.0, 0
        self.times, self.in_flight, self.statuses = [], [], Counter()

    async def send(self):
        now = asyncio.get_running_loop().time()
        self._tokens, self._filled_at = min(self._burst, self._tokens + self._rate * (now - self._filled_at)), now
        status = 200 if self._tokens >= 1 else self._refusal
        self._tokens -= status == 200
        self._open += 1
        self.times.append(now)
        self.in_flight.append(self._open)
        self.statuses[status] += 1
        await asyncio.sleep(self._seconds)
        self._open -= 1
        return Response("", Outcome(status, seconds=self._seconds))

    async def crawl(self, pace, pages):
        """How many of so many pages ended with each status."""
        host, numbers = retry.Host(pace, retries=3), iter(range(pages))

        async def take_pages():
            return [(await host.ask(self.send)).outcome.status for _ in numbers]

        return Counter(chain(*await asyncio.gather(*(take_pages() for _ in range(pace.window.ceiling + 2)))))
