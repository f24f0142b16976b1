"""A first crawl of live server applications, beside spider-rs. Each runs once, on a server that has just started."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import geometric_mean

from benchmarks import peers
from benchmarks.accuracy import score
from benchmarks.accuracy.case import Case
from benchmarks.accuracy.command import cases
from benchmarks.measure import print_table
from benchmarks.options import is_chosen

NAMES = "wordpress dokuwiki mediawiki redmine oscar gitea datasette trac machina hyperkitty".split()
_PATIENCE = 6  # times as long as ours, after which spider-rs is stopped


def chosen() -> list[Case]:
    return [case for case in cases() if case.name in NAMES and is_chosen(case.name)]


def install() -> None:
    for case in chosen():
        case.install()


def timed(case: Case, crawl: Callable[[str, Path], score.Score]) -> tuple[float, score.Score]:
    with tempfile.TemporaryDirectory() as scratch, case.running() as url:
        started = time.perf_counter()
        result = crawl(url, Path(scratch))
        return time.perf_counter() - started, result


def race(case: Case) -> tuple[list[object], float | None]:
    """Its row, and our lead if both ended and found the pages."""
    seconds, ours = timed(case, lambda url, scratch: score.Ours(case, url, scratch).first())
    limit = ["timeout", _PATIENCE * seconds]
    their_seconds, theirs = timed(case, lambda url, scratch: score.peer(case, limit + peers.spider_rs(url), scratch))
    row = [
        case.name,
        f"{seconds:.1f}",
        f"{ours.crawl.requests:,}",
        f"{their_seconds:.1f}",
        f"{theirs.crawl.requests:,}",
    ]
    lead = their_seconds / seconds
    if ours.missed:
        return [*row, f"we missed {len(ours.missed)}"], None
    if theirs.crawl.exit_code != 0:
        return [*row, f"stopped at {lead:.1f}x"], None
    return ([*row, f"it missed {len(theirs.missed)}"], None) if theirs.missed else ([*row, f"{lead:.2f}x"], lead)


def rows() -> Iterator[list[object]]:
    leads = []
    for row, lead in map(race, chosen()):
        leads += filter(None, [lead])
        yield row
    if leads:
        yield [f"geometric mean of {len(leads)}", *[""] * 4, f"{geometric_mean(leads):.2f}x"]


def main() -> None:
    print_table(["site", "our seconds", "requests", "spider-rs's seconds", "requests", "our lead"], rows())
