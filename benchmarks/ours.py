"""Our own crawl, as the benchmarks run it."""

import shutil
from pathlib import Path

import crawler
from benchmarks.measure import CRAWLER, Run, measure
from benchmarks.peers import CONNECTIONS


def first_crawl(url: str, scratch: Path, *, memory: bool = False) -> Run:
    shutil.rmtree(scratch / "ours", ignore_errors=True)
    (scratch / "ours").mkdir()
    return next_crawl(url, scratch, memory=memory)


def next_crawl(url: str, scratch: Path, *options: str, memory: bool = False) -> Run:
    command = [*CRAWLER, url, "-c", CONNECTIONS, "--state", "state", "-q", *options]
    return measure(command, memory=memory, cwd=scratch / "ours")


def listed(scratch: Path) -> set[str]:
    return {entry.loc for entry in crawler.read_sitemap(scratch / "ours" / "sitemap.xml")}
