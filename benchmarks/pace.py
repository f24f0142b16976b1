"""The pace against a distant server, a rate limiter that sends no Retry-After, and a server that slows under load."""

import gzip
import ssl
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from threading import Lock

import trustme

from benchmarks import ours
from benchmarks.measure import print_table
from benchmarks.options import is_chosen
from benchmarks.peers import CONNECTIONS
from tests.support.site import Reply, Site, page

LATENCY_SECONDS = 0.08


def crawl(pages: int, obstacle: Callable[[Site], Reply | None], *, is_secure: bool = False) -> tuple[float, int, Site]:
    """The seconds, the pages listed, and the server with its log. A secure one has TLS and gzip."""
    paths = ["/", *(f"/p/{n}" for n in range(1, pages))]
    tree = {path: page(*paths[20 * n + 1 : 20 * n + 21]) for n, path in enumerate(paths)}
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    if is_secure:
        gzipped = {"Content-Encoding": "gzip"}
        tree = {path: Reply(gzip.compress(html.encode()), headers=gzipped) for path, html in tree.items()}
    site = Site({"*": lambda request: obstacle(site) or tree.get(request.path)}, tls if is_secure else None)
    with tempfile.TemporaryDirectory() as scratch, authority.cert_pem.tempfile() as certificate:
        seconds = ours.first_crawl(site.url, Path(scratch), "--cacert", certificate).seconds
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
    return [listed, f"{seconds:.1f}", result]


def distant(*, is_secure: bool) -> list[object]:
    seconds, listed, _ = crawl(3000, lambda _: time.sleep(LATENCY_SECONDS), is_secure=is_secure)
    share = listed * LATENCY_SECONDS / CONNECTIONS / seconds
    return [listed, f"{seconds:.1f}", f"{share:.0%} of the limit of {CONNECTIONS} connections"]


def slowing() -> list[object]:
    loads = []

    def strain(site: Site) -> None:
        loads.append(load := site.in_flight)
        time.sleep(0.02 + 0.02 * max(0, load - 4) ** 2)

    seconds, listed, _ = crawl(1000, strain)
    result = f"{mean(loads):.1f} in flight on average, of {CONNECTIONS} allowed"
    return [listed, f"{seconds:.1f}", result]


SERVERS: dict[str, Callable[[], list[object]]] = {
    "80 ms away": partial(distant, is_secure=False),
    "the same, with TLS and gzip": partial(distant, is_secure=True),
    "25 a second, bursts of 25, answering 429": partial(limited, 25, 25, 429),
    "50 a second, bursts of 5, answering 429": partial(limited, 50, 5, 429),
    "100 a second, bursts of 20, answering 503": partial(limited, 100, 20, 503),
    "slows down above 4 in flight": slowing,
}


def main() -> None:
    rows = ([name, *SERVERS[name]()] for name in filter(is_chosen, SERVERS))
    print_table(["server", "pages listed", "seconds", "result"], rows)
