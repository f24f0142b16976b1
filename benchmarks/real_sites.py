"""First and second crawls of real sites behind nginx, beside the last release, spider-rs and wget2."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from benchmarks import ours, peers
from benchmarks.measure import Run, alternate, measure, print_table
from tests.support.nginx import REAL_SITES, nginx

ROUNDS = 5
SITES = {
    "python3.11-doc": REAL_SITES["python3.11-doc"],
    "openjdk-17-doc": REAL_SITES["openjdk-17-doc"],
    "libstdc++-12-doc": "/usr/share/doc/gcc-12-base/libstdc++/user",
    "cmake-doc": "/usr/share/doc/cmake-data/html",
    "sqlite3-doc": "/usr/share/doc/sqlite3",  # never used in tuning the speed
}


def pages_of(run: Run, url: str, folder: str) -> set[str]:
    """The HTML files among the URLs that a peer printed."""
    names = {line.partition("#")[0].partition("?")[0].removeprefix(url) or "index.html" for line in run.output.split()}
    return {url + name.removesuffix("index.html") for name in names if is_page(Path(folder, name))}


def is_page(path: Path) -> bool:
    return path.suffix == ".html" and path.is_file()


def require_no_fewer(scratch: Path, theirs: set[str]) -> int:
    """Doing less must not win."""
    listed = {loc.removesuffix("index.html") for loc in ours.listed(scratch)}
    if missed := theirs - listed:
        sys.exit(f"We missed {len(missed)} pages that a peer found, such as {min(missed)}.")
    return len(listed)


def bytes_of_a_crawl(url: str, scratch: Path, *options: str) -> int:
    ours.next_crawl(url, scratch, "--report", "report.json", *options)
    return json.loads((scratch / "ours" / "report.json").read_text())["summary"]["bytes_read"]


def race(url: str, scratch: Path) -> dict[str, Run]:
    contestants = {
        **ours.beside_the_release(url, scratch),
        "spider-rs": lambda: measure(peers.spider_rs(url)),
        "wget2": lambda: measure(peers.wget2(url, scratch)),
    }
    return alternate(contestants, ROUNDS)


def main() -> None:
    rows, ratios = [], []
    for name, folder in SITES.items():
        with nginx(f"root {folder};") as origin, tempfile.TemporaryDirectory() as temporary:
            url, scratch = f"{origin}/", Path(temporary)
            runs = race(url, scratch)
            theirs = pages_of(runs["spider-rs"], url, folder)
            require_no_fewer(scratch, {loc.removesuffix("index.html") for loc in ours.listed(scratch / "release")})
            pages = require_no_fewer(scratch, theirs)
            state = ours.state_bytes(scratch) / pages
            share = bytes_of_a_crawl(url, scratch) / bytes_of_a_crawl(url, scratch, "--fresh")
        ratios.append([runs["spider-rs"].seconds / runs[crawl].seconds for crawl in ("first", "second")])
        times = (f"{run.seconds:.2f}" for run in runs.values())
        leads = (f"{ratio:.2f}x" for ratio in ratios[-1])
        rows.append([name, f"{pages:,} / {len(theirs):,}", *times, *leads, f"{share:.1%}", f"{state:,.0f}"])
    means = (f"{geometric_mean(column):.2f}x" for column in zip(*ratios, strict=True))
    header = ["site", "pages: ours / spider-rs", *(f"{contestant} s" for contestant in runs)]
    header += ["first", "second", "body bytes, second", "state, bytes a page"]
    print_table(header, [*rows, ["geometric mean", *[""] * (1 + len(runs)), *means, "", ""]])
