"""Asking one host: at its pace, and again when that may help."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Protocol, TypeVar

from crawler.crawl.pacing.gate import Gate
from crawler.crawl.pacing.pace import Pace
from crawler.fetch.response import Failure, Outcome

STALL_SECONDS = 15 * 60

_FIRST_BACKOFF_SECONDS = 0.5
_MAX_BACKOFF_SECONDS = 5.0
_MAX_ATTEMPTS_WHEN_THROTTLED = 12
_FAILURES_BETWEEN_PROBES = 6
_MAX_OUTAGES_PER_URL = 3
# An outage is waited out for ten times as long as the run has worked, and at least this long. A limiter's
# window is often a minute.
_LEAST_PATIENCE_SECONDS = 20
_LEAST_PATIENCE_WITH_429_SECONDS = 70


class HasOutcome(Protocol):
    @property
    def outcome(self) -> Outcome: ...


R = TypeVar("R", bound=HasOutcome)


class StalledError(Exception):
    """The host has stopped giving answers."""


class Host:
    def __init__(self, pace: Pace, retries: int) -> None:
        self.pace = pace
        self.gate = Gate(pace)
        self.requests = self.bytes_read = 0
        self.resting = 0  # requests that are between two attempts
        self._retries = retries
        self._started_at = self._answered_at = monotonic()
        self._known_good: Callable[[], Awaitable[HasOutcome]] | None = None
        self._failures = 0  # in a row
        self._outages = 0
        self._throttles = False  # something that it refused, it has later served
        self._probing = asyncio.Lock()

    @property
    def pause_seconds(self) -> float:
        return max(0.0, self.pace.next_turn_at() - monotonic())

    async def ask(self, send: Callable[[], Awaitable[R]]) -> R:
        """The first result that another attempt would not better."""
        attempts = outages = 0
        was_refused = False
        while True:
            if self._probing.locked():
                async with self._probing:
                    pass
            outages_before = self._outages
            result = await self.attempt(send)
            outcome = result.outcome
            if not outcome.passing:
                self._throttles |= was_refused
                if outcome.status in (200, 304):
                    self._known_good = send
                return result
            attempts += 1
            was_refused |= outcome.refused
            spent = attempts >= self._attempts_for(outcome)
            if self._failures >= (min(attempts, 2) if spent else _FAILURES_BETWEEN_PROBES):
                await self._wait_out_any_outage()
            if self._outages != outages_before and outages < _MAX_OUTAGES_PER_URL:
                attempts, outages = 0, outages + 1  # it was not the page's fault
            elif spent:
                return result
            else:
                await self._rest(min(_FIRST_BACKOFF_SECONDS * 2 ** min(attempts - 1, 10), _MAX_BACKOFF_SECONDS))

    async def attempt(self, send: Callable[[], Awaitable[R]], *, first: bool = False) -> R:
        sent_at = await self.gate.enter(first=first)
        try:
            result = await send()
            outcome, now = result.outcome, monotonic()
            self.pace.heard(outcome, sent_at, now)
        finally:
            self.gate.leave()
        self.requests += 1
        self.bytes_read += outcome.size
        if not outcome.passing:
            self._answered_at, self._failures = now, 0
            return result
        self._failures += 1
        if self.pace.paused_until - self._answered_at > STALL_SECONDS and outcome.retry_after_seconds:
            raise StalledError(f"it answered {outcome} and asked for a pause of {outcome.retry_after_seconds:g} s")
        if now - self._answered_at > STALL_SECONDS:
            raise StalledError(f"it gave no good answer for {STALL_SECONDS // 60} minutes (last: {outcome})")
        return result

    def _attempts_for(self, outcome: Outcome) -> int:
        if outcome.failure is Failure.TIMEOUT:  # each one costs a slot for long
            return 1 + min(self._retries, 1)
        if outcome.refused and self._throttles:
            return max(1 + self._retries, _MAX_ATTEMPTS_WHEN_THROTTLED)
        if outcome.refused and (outcome.status == 429 or outcome.retry_after_seconds is not None):
            return 1 + max(self._retries, 3)
        return 1 + self._retries

    async def _wait_out_any_outage(self) -> None:
        """Asking again for a page that was fine tells a site that is down from pages that are broken."""
        async with self._probing:
            if not self._failures or not self._known_good:
                return
            down_at, wait = self._answered_at, _FIRST_BACKOFF_SECONDS
            self.pace.excused = True
            while (outcome := (await self.attempt(self._known_good, first=True)).outcome).passing:
                self._outages += 1
                self._throttles |= outcome.status == 429
                self.pace.throttle.forget_proof()
                least = _LEAST_PATIENCE_WITH_429_SECONDS if outcome.status == 429 else _LEAST_PATIENCE_SECONDS
                told_to_wait = outcome.retry_after_seconds and outcome.retry_after_seconds >= wait
                if not told_to_wait and monotonic() - down_at > max(least, 10 * (down_at - self._started_at)):
                    raise StalledError(f"it stopped answering, even for pages that it had served ({outcome})")
                await asyncio.sleep(wait)
                wait = min(2 * wait, _MAX_BACKOFF_SECONDS)
            self.pace.excused = wait == _FIRST_BACKOFF_SECONDS

    async def _rest(self, seconds: float) -> None:
        self.resting += 1
        try:
            await asyncio.sleep(seconds)
        finally:
            self.resting -= 1
