"""Our own crawl, as the benchmarks run it."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import crawler
from benchmarks.measure import CRAWLER, Run, measure
from benchmarks.peers import CONNECTIONS


def first_crawl(url: str, scratch: Path, *options: str, memory: bool = False, program: Sequence[str] = CRAWLER) -> Run:
    shutil.rmtree(scratch / "ours", ignore_errors=True)
    (scratch / "ours").mkdir(parents=True)
    return next_crawl(url, scratch, *options, memory=memory, program=program)


def next_crawl(url: str, scratch: Path, *options: str, memory: bool = False, program: Sequence[str] = CRAWLER) -> Run:
    command = [*program, url, "-c", CONNECTIONS, "--state", "state", "-q", *options]
    return measure(command, memory=memory, cwd=scratch / "ours")


def listed(scratch: Path) -> set[str]:
    return {entry.loc for entry in crawler.read_sitemap(scratch / "ours" / "sitemap.xml")}


def state_bytes(scratch: Path) -> int:
    return sum(path.stat().st_size for path in (scratch / "ours" / "state").glob("*.sqlite"))
