"""A generated site of 111,111 small pages, beside spider-rs and the floor."""

import sys
import tempfile
from pathlib import Path

from benchmarks import generated, ours, peers
from benchmarks.measure import alternate, measure, print_table
from benchmarks.options import options
from tests.support.nginx import nginx


def main() -> None:
    levels = options().levels or 5
    with tempfile.TemporaryDirectory() as temporary, nginx(generated.directives(levels)) as origin:
        url, scratch = f"{origin}/p/", Path(temporary)
        contestants = {
            "first": lambda: ours.first_crawl(url, scratch, memory=True),
            "unchanged": lambda: ours.next_crawl(url, scratch, memory=True),
            "spider-rs": lambda: measure(peers.spider_rs(url), memory=True),
            "floor": lambda: measure(peers.floor(url), memory=True),
        }
        runs = alternate(contestants, options().rounds)
        if not ours.listed(scratch) == set(runs["spider-rs"].output.split()) == set(runs["floor"].output.split()):
            sys.exit("The crawlers found different URLs.")
    rows = (
        [name, f"{seconds:.1f}", f"{cpu:.1f}", f"{runs['spider-rs'].seconds / seconds:.2f}x", f"{megabytes:.0f}"]
        for name, (seconds, megabytes, _, cpu) in runs.items()
    )
    print_table([f"{generated.page_count(levels):,} pages", "seconds", "of CPU", "beside spider-rs", "peak MB"], rows)
