"""Asking one host: at its pace, and again when that may help."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Protocol, TypeVar

from crawler.fetch.response import Failure, Outcome
from crawler.fetch.throttle import Gate, Pace

STALL_SECONDS = 15 * 60

_FIRST_BACKOFF_SECONDS = 0.5
_MAX_BACKOFF_SECONDS = 5.0
_MAX_ATTEMPTS_WHEN_THROTTLED = 8
_FAILURES_BETWEEN_PROBES = 6
_DENIALS_BETWEEN_PROBES = 20
_QUIET_SECONDS = 2  # a site that answered this lately is not down
_MAX_OUTAGES_PER_URL = 3
# An outage is waited out for ten times as long as the run has worked, and at least this long. A limiter's
# window is often a minute.
_LEAST_PATIENCE_SECONDS = 20
_LEAST_PATIENCE_WITH_429_SECONDS = 70


class HasOutcome(Protocol):
    """Any result of a request that the retry loop can judge."""

    @property
    def outcome(self) -> Outcome: ...


R = TypeVar("R", bound=HasOutcome)


class StalledError(Exception):
    """The host has stopped giving answers."""


class Host:
    """One server as a run sees it: its pace, its retries, and the requests sent so far."""

    def __init__(self, pace: Pace, retries: int) -> None:
        self.pace = pace
        self.gate = Gate(pace)
        self.requests = self.bytes_read = 0
        self.resting = 0  # requests that are between two attempts
        self._retries = retries
        self._started_at = self._answered_at = monotonic()
        self._known_good: list[Callable[[], Awaitable[HasOutcome]]] = []  # the last two pages that were served
        self._failures = 0  # since the last probe
        self._denials = 0  # in a row
        self._outages = 0
        self._probing = asyncio.Lock()

    @property
    def pause_seconds(self) -> float:
        return max(0.0, self.pace.next_turn_at() - monotonic())

    async def ask(self, send: Callable[[], Awaitable[R]]) -> R:
        """The first result that another attempt would not better."""
        attempts = outages = 0
        while True:
            if self._probing.locked():
                async with self._probing:
                    pass
            outages_before = self._outages
            result = await self.attempt(send, repeat=attempts > 0)
            outcome = result.outcome
            if not outcome.transient:
                await self._note_answer(send, outcome)
                return result
            attempts += 1
            self._failures += 1
            spent = attempts >= self._attempts_for(outcome)
            if attempts == 1:
                failing_since = monotonic()
            in_doubt = attempts > 1 and (outcome.refused or self._answered_at < failing_since)
            if (spent and in_doubt) or self._failures >= _FAILURES_BETWEEN_PROBES:
                await self._wait_out_any_outage(monotonic())
            if self._outages != outages_before and outages < _MAX_OUTAGES_PER_URL:
                attempts, outages = 0, outages + 1  # it was not the page's fault
            elif spent:
                return result
            else:
                await self._rest(min(_FIRST_BACKOFF_SECONDS * 2 ** min(attempts - 1, 10), _MAX_BACKOFF_SECONDS))

    async def attempt(self, send: Callable[[], Awaitable[R]], *, repeat: bool = False, first: bool = False) -> R:
        asked_at = 0.0
        while True:
            sent_at = await self.gate.enter(first=first)
            asked_at = asked_at or sent_at
            try:
                result = await send()
                outcome, now = result.outcome, monotonic()
                if outcome.failure is Failure.NO_DESCRIPTOR:
                    await self._wait_for_descriptor(max(asked_at, self._answered_at))
                elif outcome.failure is not Failure.RECALLED:
                    self.pace.heard(outcome, sent_at, now, repeat=repeat)
                    break
            finally:
                self.gate.leave()
        self.requests += 1
        self.bytes_read += outcome.size
        if not outcome.transient:
            self._answered_at = now
        elif self.pace.paused_until - self._answered_at > STALL_SECONDS and outcome.retry_after_seconds:
            raise StalledError(f"it answered {outcome} and asked for a pause of {outcome.retry_after_seconds:g} s")
        elif now - self._answered_at > STALL_SECONDS:
            raise StalledError(f"it gave no good answer for {STALL_SECONDS // 60} minutes (last: {outcome})")
        return result

    async def _wait_for_descriptor(self, stuck_since: float) -> None:
        """Another request will soon be done with its connection."""
        if monotonic() - stuck_since > _LEAST_PATIENCE_SECONDS:
            raise StalledError("this machine can open no more files. Raise its limit, as with: ulimit -n 1024")
        await asyncio.sleep(_FIRST_BACKOFF_SECONDS / 10)

    async def _note_answer(self, send: Callable[[], Awaitable[HasOutcome]], outcome: Outcome) -> None:
        if outcome.trusted_status in (200, 304):
            self._known_good = [send, *self._known_good[:1]]
        self._denials = self._denials + 1 if outcome.denied else 0
        if self._denials == _DENIALS_BETWEEN_PROBES and self._known_good:
            self._denials = 0
            if (probe := await self._probe()).denied:
                raise StalledError(f"it now denies even pages that it had served: {probe.advice.removesuffix('.')}")

    def _attempts_for(self, outcome: Outcome) -> int:
        if outcome.failure is Failure.TIMEOUT:  # each one costs a slot for long
            return 1 + min(self._retries, 1)
        if outcome.refused and self.pace.has_known_limit:
            return max(1 + self._retries, _MAX_ATTEMPTS_WHEN_THROTTLED)
        if outcome.refused and (outcome.status == 429 or outcome.retry_after_seconds is not None):
            return 1 + max(self._retries, 3)
        return 1 + self._retries

    async def _wait_out_any_outage(self, failed_at: float) -> None:
        """Asking again for a page that was fine tells a site that is down, or limits us, from pages that are broken."""
        self._failures = 0
        async with self._probing:
            throttle, down_at, wait = self.pace.throttle, self._answered_at, _FIRST_BACKOFF_SECONDS
            nothing_to_learn = throttle.confirmed and failed_at - down_at < _QUIET_SECONDS
            if not self._known_good or down_at > failed_at or nothing_to_learn:
                return
            while (outcome := await self._probe()).transient:
                self._outages += 1
                throttle.confirmed |= outcome.refused
                throttle.forget_proof()
                least = _LEAST_PATIENCE_WITH_429_SECONDS if outcome.status == 429 else _LEAST_PATIENCE_SECONDS
                told_to_wait = outcome.retry_after_seconds and outcome.retry_after_seconds >= wait
                if not told_to_wait and monotonic() - down_at > max(least, 10 * (down_at - self._started_at)):
                    raise StalledError(f"it stopped answering, even for pages that it had served ({outcome})")
                await asyncio.sleep(wait)
                wait = min(2 * wait, _MAX_BACKOFF_SECONDS)

    async def _probe(self) -> Outcome:
        """At once, while a limiter's bucket would still be empty. One page by itself may have begun to fail."""
        for send in self._known_good:
            self.pace.probing = True
            outcome = (await self.attempt(send, repeat=True, first=True)).outcome
            if not outcome.unknown:
                break
        return outcome

    async def _rest(self, seconds: float) -> None:
        self.resting += 1
        try:
            await asyncio.sleep(seconds)
        finally:
            self.resting -= 1
