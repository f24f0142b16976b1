"""Generated sites of 111,111 and 1,111,111 small pages: time and memory."""

import sys
import tempfile
from pathlib import Path

from benchmarks import generated, ours, peers
from benchmarks.measure import alternate, measure, print_table
from tests.support.nginx import nginx

ROUNDS = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        with nginx(generated.directives(5)) as origin:
            url = f"{origin}/p/"
            contestants = {
                **ours.beside_the_release(url, scratch, memory=True),
                "spider-rs": lambda: measure(peers.spider_rs(url), memory=True),
            }
            runs = alternate(contestants, ROUNDS)
            if ours.listed(scratch) != set(runs["spider-rs"].output.split()):
                sys.exit("The two crawlers found different URLs.")
        rows = [(name, generated.page_count(5), run) for name, run in runs.items()]
        with nginx(generated.directives(6)) as origin:
            run = ours.first_crawl(f"{origin}/p/", scratch, memory=True)
            rows.append(("first", len(ours.listed(scratch)), run))
    cells = ([name, f"{pages:,}", f"{run.seconds:.1f}", f"{run.megabytes:.0f}"] for name, pages, run in rows)
    print_table(["crawl", "pages", "seconds", "peak MB"], cells)
