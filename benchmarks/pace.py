"""The pace against a distant server, a rate limiter that sends no Retry-After, and a server that slows under load."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from threading import Lock

from benchmarks import ours
from benchmarks.measure import print_table
from benchmarks.peers import CONNECTIONS
from tests.support.site import Reply, Site, page

LATENCY_SECONDS = 0.08


def crawl(pages: int, obstacle: Callable[[Site], Reply | None]) -> tuple[float, int, Site]:
    """The seconds, the pages listed, and the server with its log."""
    paths = ["/", *(f"/p/{n}" for n in range(1, pages))]
    tree = {path: page(*paths[20 * n + 1 : 20 * n + 21]) for n, path in enumerate(paths)}
    site = Site({"*": lambda request: obstacle(site) or tree.get(request.path)})
    with tempfile.TemporaryDirectory() as scratch:
        seconds = ours.first_crawl(site.url, Path(scratch)).seconds
        site.stop()
        return seconds, len(ours.listed(Path(scratch))), site


def limited(rate: int, burst: int, status: int) -> list[object]:
    tokens, filled_at, lock = float(burst), time.monotonic(), Lock()

    def bucket(_: Site) -> Reply | None:
        nonlocal tokens, filled_at
        with lock:
            now = time.monotonic()
            tokens, filled_at = min(burst, tokens + rate * (now - filled_at)), now
            if tokens < 1:
                return Reply(status=status)
            tokens -= 1
            return None

    seconds, listed, site = crawl(1000, bucket)
    refused = mean(request.status == status for request in site.requests)
    result = f"{(listed - burst) / seconds / rate:.0%} of the allowed rate, {refused:.1%} refused"
    return [f"{rate} a second, bursts of {burst}, answering {status}", listed, f"{seconds:.1f}", result]


def distant() -> list[object]:
    seconds, listed, _ = crawl(3000, lambda _: time.sleep(LATENCY_SECONDS))
    share = listed * LATENCY_SECONDS / CONNECTIONS / seconds
    return ["80 ms away", listed, f"{seconds:.1f}", f"{share:.0%} of the limit of {CONNECTIONS} connections"]


def slowing() -> list[object]:
    loads = []

    def strain(site: Site) -> None:
        loads.append(load := site.in_flight)
        time.sleep(0.02 + 0.02 * max(0, load - 4) ** 2)

    seconds, listed, _ = crawl(1000, strain)
    result = f"{mean(loads):.1f} in flight on average, of {CONNECTIONS} allowed"
    return ["slows down above 4 in flight", listed, f"{seconds:.1f}", result]


def main() -> None:
    rows = [distant(), limited(25, 25, 429), limited(50, 5, 429), limited(100, 20, 503), slowing()]
    print_table(["server", "pages listed", "seconds", "result"], rows)
