"""Where every request to a host waits its turn."""

import asyncio
from collections import deque
from time import monotonic

from crawler.crawl.pacing.pace import Pace


class Gate:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._inside = 0
        self._waiting: deque[asyncio.Future[float]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        # Requests that may queue in worker processes, which hold to the ceiling themselves.
        self.backlog = 0

    @property
    def capacity(self) -> int:
        return self._pace.window.size + (self.backlog if self.backlog and self._pace.unrestrained else 0)

    async def enter(self, *, first: bool = False) -> float:
        """Wait for a turn, and return when it came."""
        now = monotonic()
        if not self._waiting and self._inside < self.capacity and now >= self._pace.next_turn_at():
            return self._let_in(now)
        turn: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        (self._waiting.appendleft if first else self._waiting.append)(turn)
        self._advance()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.leave()
            raise

    def leave(self) -> None:
        self._inside -= 1
        if self._waiting:
            self._advance()

    def _advance(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._waiting and self._inside < self.capacity:
            now = monotonic()
            if self._waiting[0].cancelled():
                self._waiting.popleft()
            elif (wait := self._pace.next_turn_at() - now) > 0:
                self._timer = asyncio.get_running_loop().call_later(max(wait, 0.001), self._advance)
                return
            else:
                self._waiting.popleft().set_result(self._let_in(now))

    def _let_in(self, now: float) -> float:
        self._inside += 1
        self._pace.sent(now)
        return now
