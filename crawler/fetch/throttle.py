"""Throttling: how many requests a host gets at once, and how far apart.

All but `Gate` and `Server` is pure, with the time passed in, so that hours can be tested in moments.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from time import monotonic, process_time

from crawler.fetch.response import Failure, Outcome


class Window:
    """How many requests may be in flight.

    Slower answers alone prove nothing: the crawl may have reached the site's heavier pages. So the window is
    halved on trial, and the cut stays only if the answers then get quicker.
    """

    _START = 2
    _SLOW_FACTOR = 2.0
    _SLOW_MARGIN_SECONDS = 0.03  # smaller differences are noise
    _RELIEF = 0.75
    _BUSY_SHARE = 0.6  # above this use of our CPU, the delays are ours

    def __init__(self, ceiling: int, cpu_seconds: Callable[[], float] = process_time) -> None:
        self.ceiling = ceiling
        self.size = self._floor = min(self._START, ceiling)
        self._cpu_seconds = cpu_seconds
        self._doubling = True
        self._calm_seconds: float | None = None
        self._trial: tuple[int, float] | None = None  # the size and the latency before a cut
        self._begin_sample(float("-inf"))

    def answered(self, sent_at: float, seconds: float, now: float) -> None:
        if sent_at < self._sample_from:
            return
        self._sample.append(seconds)
        is_opening = self._doubling and not self._trial
        if len(self._sample) >= max(4, self.size if is_opening else 2 * self.size):
            busy = self._cpu_seconds() - self._cpu_at_start > self._BUSY_SHARE * (now - self._sample_from)
            self._judge(sum(self._sample) / len(self._sample), busy)
            self._begin_sample(now)

    def halve(self, sent_at: float, now: float) -> None:
        if sent_at >= self._sample_from:
            self.size = max(self._floor, self.size // 2)
            self._doubling, self._trial = False, None
            self._begin_sample(now)

    def _judge(self, latency: float, busy: bool) -> None:
        calm = self._calm_seconds or latency
        if self._trial:
            (size, before), self._trial = self._trial, None
            self._doubling = latency > self._RELIEF * before
            if self._doubling:
                self.size, calm = size, max(before, latency)
        slow = latency > max(self._SLOW_FACTOR * calm, calm + self._SLOW_MARGIN_SECONDS)
        if slow and not busy:
            self._trial = self.size, latency
            self.size = max(self._floor, self.size // 2)
        else:
            self.size = min(self.ceiling, self.size * 2 if self._doubling else self.size + 1)
        self._calm_seconds = min(calm, 0.8 * calm + 0.2 * latency)

    def _begin_sample(self, now: float) -> None:
        self._sample: list[float] = []
        self._sample_from, self._cpu_at_start = now, self._cpu_seconds()


class Throttle:
    """The rate that a site's refusals have shown it to allow."""

    # Against token buckets these keep four fifths of the allowed rate or more, with about 3% refused.
    _FIRST_CUT = 0.6
    _CUT = 0.8
    _GROWTH = 1.005
    _SOON = 5  # answers since the last cut
    _LOWEST_RATE = 0.05
    # Until the site has refused a page that it is known to serve, the refused pages may just be broken.
    _LOWEST_UNCONFIRMED_RATE = 10.0
    _LOWEST_UNCONFIRMED_SHARE = 0.3
    _PROOF = 10  # answers between two refusals that show a rate to be possible
    _NEEDLESS_CUTS = 3
    _SHARE_WEIGHT = 0.02
    _MOST_BY_CHANCE = 0.3

    def __init__(self) -> None:
        self.rate = float("inf")
        self.confirmed = False
        self._unconfirmed_floor = 0.0
        self._sent: deque[float] = deque(maxlen=32)
        self._cut_at = float("-inf")
        self._answers = 0  # since the last cut
        self._proven_rate = self._refused_share = 0.0
        self._needless_cuts = 0
        self._span: tuple[float, int] | None = None  # since a refusal: its time, and the answers

    def sent(self, now: float) -> None:
        self._sent.append(now)

    def answered(self) -> None:
        self.rate *= self._GROWTH
        self._answers += 1
        self._refused_share *= 1 - self._SHARE_WEIGHT
        if self._span:
            self._span = self._span[0], self._span[1] + 1

    def refused(self, status: int, sent_at: float, now: float) -> bool:
        """False if it was only by chance."""
        self._update_proof(status, now)
        if self._needless_cuts >= self._NEEDLESS_CUTS:
            self.rate = float("inf")
            return False
        if sent_at >= self._cut_at:  # else it left before the last cut could help
            recent_rate = len(self._sent) / max(now - self._sent[0], 1e-3)
            factor = self._FIRST_CUT if self.rate == float("inf") or self._answers < self._SOON else self._CUT
            self._needless_cuts += self.rate < self._CUT * self._proven_rate
            if self.rate == float("inf"):
                share = self._LOWEST_UNCONFIRMED_SHARE * recent_rate
                self._unconfirmed_floor = min(share, self._LOWEST_UNCONFIRMED_RATE)
            floor = 0 if self.confirmed else self._unconfirmed_floor
            lowest = max(self._FIRST_CUT * self._proven_rate, floor, self._LOWEST_RATE)
            self.rate = max(factor * min(self.rate, recent_rate), lowest)
            self._cut_at, self._answers = now, 0
        return True

    def _update_proof(self, status: int, now: float) -> None:
        """A limiter's bucket is empty at each refusal, so what passes between two is at most its rate.

        503s that go on well below that rate are random, and heeding them would slow the crawl to a halt.
        """
        if self._span and self._span[1] >= self._PROOF:
            self._proven_rate = max(self._proven_rate, self._span[1] / max(now - self._span[0], 1e-3))
            self._span = None
        self._span = self._span or (now, 0)
        self._refused_share += self._SHARE_WEIGHT * (1 - self._refused_share)
        if status == 429 or self._refused_share > self._MOST_BY_CHANCE:  # the limit itself may have changed
            self._proven_rate, self._needless_cuts = 0.95 * self._proven_rate, 0

    def forget_proof(self) -> None:
        self._proven_rate, self._span = 0.0, None


class Pace:
    """When a host may be sent its next request."""

    def __init__(self, ceiling: int, rate: float | None = None, server: "Server | None" = None) -> None:
        self.server = server
        self.window = Window(ceiling)
        self.throttle = Throttle()
        self.least_gap_seconds = 1 / rate if rate else 0.0
        self.paused_until = float("-inf")
        self.probing = False  # a question to the site is not to wait for the throttle
        self._last_sent_at = self._probed_at = float("-inf")

    @property
    def unrestrained(self) -> bool:
        is_limited = self._gap_seconds() or (self.server and self.server.is_limited)
        return self.window.size == self.window.ceiling and not is_limited

    @property
    def has_known_limit(self) -> bool:
        """The site, or the server that it shares, has refused pages that are sound."""
        return self.throttle.confirmed or bool(self.server and self.server.has_known_limit)

    def next_turn_at(self) -> float:
        return max(self.paused_until, self._last_sent_at + self._gap_seconds())

    def sent(self, now: float) -> None:
        self._probed_at = now if self.probing else self._probed_at
        self._last_sent_at, self.probing = now, False
        self.throttle.sent(now)

    def heard(self, outcome: Outcome, sent_at: float, now: float, *, repeat: bool = False) -> None:
        """`repeat`: this URL has failed before, so its failing again says little about our pace."""
        if outcome.refused:
            if outcome.retry_after_seconds:
                self.paused_until = max(self.paused_until, now + outcome.retry_after_seconds)
            if repeat or (self.server and self.server.refused(self, outcome.status, sent_at, now)):
                return
            if self.throttle.refused(outcome.status, sent_at, now):
                self.window.halve(sent_at, now)
        elif outcome.failure is Failure.TIMEOUT:
            self.window.halve(sent_at, now)
        elif not outcome.transient:
            self.throttle.answered()
            self.window.answered(sent_at, outcome.seconds, now)
            if self.server:
                self.server.answered(self, was_refused=repeat and sent_at != self._probed_at)

    def _gap_seconds(self) -> float:
        return max(self.least_gap_seconds, 0 if self.probing else 1 / self.throttle.rate)


class Gate:
    """Where every request to a host waits until the pace lets it go."""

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
        if self._pace.server:
            await self._pace.server.wait_for_turn(first=first)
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


class Server:
    """The rate limit that the sites at one address have in common, once they have shown that there is one.

    Refusals that go from site to site are the server's. Those that stay with one site are its own, and slow no other.
    """

    def __init__(self) -> None:
        self._pace = Pace(1)
        self._gate, self._throttle = Gate(self._pace), self._pace.throttle
        self._last_refused: Pace | None = None
        self._last_recovered: Pace | None = None

    @property
    def is_limited(self) -> bool:
        return self._throttle.rate < float("inf")

    @property
    def has_known_limit(self) -> bool:
        return self._throttle.confirmed

    async def wait_for_turn(self, *, first: bool) -> None:
        await self._gate.enter(first=first)
        self._gate.leave()

    def refused(self, site: Pace, status: int, sent_at: float, now: float) -> bool:
        """False if it is for the site to slow down."""
        last, self._last_refused = self._last_refused, site
        return last not in (None, site) and self._throttle.refused(status, sent_at, now)

    def answered(self, site: Pace, *, was_refused: bool) -> None:
        self._throttle.answered()
        if was_refused and self.is_limited:  # so the pages are sound, and on two sites that is no accident
            self._throttle.confirmed |= self._last_recovered not in (None, site)
            self._last_recovered = site


# Where a process runs many sites, each one's task is told its server here.
shared_server: ContextVar[Server | None] = ContextVar("shared_server", default=None)
