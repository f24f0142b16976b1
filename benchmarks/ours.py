"""Our own crawl, as the benchmarks run it."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import crawler
from benchmarks.measure import CRAWLER, Run, measure
from benchmarks.peers import CONNECTIONS, RELEASE


def first_crawl(url: str, scratch: Path, *options: str, memory: bool = False, program: Sequence[str] = CRAWLER) -> Run:
    shutil.rmtree(scratch / "ours", ignore_errors=True)
    (scratch / "ours").mkdir(parents=True)
    return next_crawl(url, scratch, *options, memory=memory, program=program)


def next_crawl(url: str, scratch: Path, *options: str, memory: bool = False, program: Sequence[str] = CRAWLER) -> Run:
    command = [*program, url, "-c", CONNECTIONS, "--state", "state", "-q", *options]
    return measure(command, memory=memory, cwd=scratch / "ours")


def beside_the_release(url: str, scratch: Path, *, memory: bool = False) -> dict[str, Callable[[], Run]]:
    """Contestants: a first and a second crawl by this code, and by the last release."""
    return {
        "first": lambda: first_crawl(url, scratch, memory=memory),
        "second": lambda: next_crawl(url, scratch, memory=memory),
        "release, first": lambda: first_crawl(url, scratch / "release", memory=memory, program=RELEASE),
        "release, second": lambda: next_crawl(url, scratch / "release", memory=memory, program=RELEASE),
    }


def listed(scratch: Path) -> set[str]:
    return {entry.loc for entry in crawler.read_sitemap(scratch / "ours" / "sitemap.xml")}


def state_bytes(scratch: Path) -> int:
    return sum(path.stat().st_size for path in (scratch / "ours" / "state").glob("*.sqlite"))
