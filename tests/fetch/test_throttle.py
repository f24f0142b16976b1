"""The pace against simulated servers, on a simulated clock."""

import heapq
import random
from statistics import mean

import pytest

from crawler.fetch.response import Failure, Outcome
from crawler.fetch.throttle import Pace, Window


def simulate(server, pages=1000, cpu_share=0.0, limiter=False):
    """Returns the seconds taken, the refusals, and how many were in flight at each request."""
    pace, now, flying, refused, loads = Pace(16), 0.0, [], 0, []
    pace.window = Window(16, lambda: cpu_share * now)
    while pages:
        can_send = len(flying) < min(pace.window.size, pages)
        if can_send and (not flying or pace.next_turn_at() <= flying[0][0]):
            now = max(now, pace.next_turn_at())
            pace.sent(now)
            loads.append(len(flying) + 1)
            status, seconds = server(now, loads[-1])
            heapq.heappush(flying, (now + seconds, now, status))
        else:
            now, sent_at, status = heapq.heappop(flying)
            pace.heard(Outcome(status, seconds=now - sent_at), sent_at, now)
            pages -= status == 200
            refused += status != 200
            pace.throttle.confirmed = limiter and refused >= 6  # as the host's probe would find
    return now, refused, loads


@pytest.mark.parametrize(
    ("rate", "burst", "latency"), [(1, 1, 0.1), (5, 5, 0.05), (20, 20, 0.002), (50, 1, 0.02), (100, 50, 0.01)]
)
@pytest.mark.parametrize("status", [429, 503])
def test_a_token_bucket(rate, burst, latency, status):
    tokens, last = burst, 0.0

    def bucket(now, load):
        nonlocal tokens, last
        tokens, last = min(burst, tokens + rate * (now - last)), now
        allowed = tokens >= 1
        tokens -= allowed
        return 200 if allowed else status, latency

    seconds, refused, _ = simulate(bucket, limiter=True)
    assert 1000 / seconds >= 0.7 * rate
    assert refused <= 0.05 * (1000 + refused)


@pytest.mark.parametrize("latency", [lambda load: 0.03 * load, lambda load: 0.02 + 0.02 * max(0, load - 4) ** 2])
def test_it_backs_off_from_a_server_that_slows_under_load(latency):
    assert mean(simulate(lambda now, load: (200, latency(load)))[2]) < 6


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("quick_share", [0.1, 0.5, 0.9])
def test_quick_and_slow_pages_are_not_overload(seed, quick_share):
    dice = random.Random(seed)
    loads = simulate(lambda now, load: (200, 0.002 if not now or dice.random() < quick_share else 0.3))[2]
    assert mean(loads) > 11


def test_a_slower_section_is_not_overload():
    assert mean(simulate(lambda now, load: (200, 0.005 if now < 0.1 else 0.4))[2]) > 14


def test_our_own_busy_cpu_is_not_overload():
    assert mean(simulate(lambda now, load: (200, 0.03 * load), cpu_share=0.95)[2]) > 14


@pytest.mark.parametrize("seed", range(5))
def test_random_503s_do_not_slow_the_crawl_to_a_halt(seed):
    dice = random.Random(seed)
    assert simulate(lambda now, load: (503 if dice.random() < 0.1 else 200, 0.02))[0] < 10


def test_a_timeout_narrows_the_window_once():
    pace = Pace(16)
    pace.window.size = 16
    for _ in range(3):
        pace.heard(Outcome(0, Failure.TIMEOUT), sent_at=0, now=30)
    assert pace.window.size == 8


def test_pages_that_are_merely_broken_leave_a_usable_rate():
    pace = Pace(16)
    for step in range(100):
        pace.sent(step / 100)
        pace.heard(Outcome(503), step / 100, step / 100 + 0.005)
    assert pace.throttle.rate >= 10
