"""A first crawl beside Scrapy and Crawlee. They take minutes, so each runs once."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import ours, peers
from benchmarks.measure import measure, print_table
from benchmarks.real_sites import SITES, missed, pages_of
from tests.support.nginx import nginx


def main() -> None:
    rows = []
    for name in ("python3.11-doc", "openjdk-17-doc"):
        with nginx(f"root {SITES[name].folder};") as origin, tempfile.TemporaryDirectory() as temporary:
            url, scratch = f"{origin}/", Path(temporary)
            for peer, command in (("Scrapy", peers.scrapy), ("Crawlee", peers.crawlee)):
                before, run = ours.first_crawl(url, scratch), measure(command(url), cwd=scratch)
                seconds = median([before.seconds, *(ours.first_crawl(url, scratch).seconds for _ in range(2))])
                theirs = pages_of(run, url, SITES[name].folder)
                if lost := missed(scratch, theirs):
                    sys.exit(f"We missed {len(lost)} pages that {peer} found, such as {min(lost)}.")
                pages = f"{len(ours.listed(scratch)):,} / {len(theirs):,}"
                times = f"{seconds:.2f}", f"{run.seconds:.1f}", f"{run.seconds / seconds:.1f}x"
                rows.append([name, peer, pages, *times])
    print_table(["site", "peer", "pages: ours / peer", "ours s", "peer s", "ours is"], rows)
