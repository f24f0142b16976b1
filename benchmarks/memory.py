"""One first crawl of 1,111,111 generated pages, for its peak of memory."""

import sys
import tempfile
from pathlib import Path

from benchmarks import generated, ours
from benchmarks.measure import CRAWLER, print_table
from benchmarks.options import options
from tests.support.nginx import nginx

_CAP_BYTES = 8 << 30  # of each process, so that a leak ends the crawl and not the machine


def main() -> None:
    levels, capped = options().levels or 6, ["prlimit", f"--data={_CAP_BYTES}", *CRAWLER]
    with tempfile.TemporaryDirectory() as temporary, nginx(generated.directives(levels)) as origin:
        run = ours.first_crawl(f"{origin}/p/", scratch := Path(temporary), memory=True, program=capped)
        pages, state = len(ours.listed(scratch)), ours.state_bytes(scratch)
    row = [f"{pages:,}", f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.megabytes:.0f}", f"{state / 1e6:.0f}"]
    print_table(["pages", "seconds", "of CPU", "peak MB", "state, MB"], [row])
    if pages != generated.page_count(levels):
        sys.exit(f"The site has {generated.page_count(levels):,} pages.")
