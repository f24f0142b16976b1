"""Debian's manuals behind nginx: a first crawl, an unchanged night and a night with one edit, beside spider-rs."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import crawler
from benchmarks import ours, peers
from benchmarks.measure import Run, alternate, measure, print_table
from benchmarks.options import is_chosen, options
from tests.support.nginx import REAL_SITES, nginx


class Manual(NamedTuple):
    folder: str
    page: str  # the one that is edited
    word: str  # of that page's text
    start: str = ""


SITES = {
    "python3.11-doc": Manual(REAL_SITES["python3.11-doc"], "tutorial/appetite.html", "eventually"),
    "openjdk-17-doc": Manual(REAL_SITES["openjdk-17-doc"], "java.base/java/util/Timer.html", "gracefully"),
    # Never profiled, so that it shows what an unknown site gets.
    "cppreference-doc-en-html": Manual(
        "/usr/share/cppreference/doc/html", "en/cpp/container/vector.html", "contiguously", start="en/index.html"
    ),
    "cmake-doc": Manual("/usr/share/doc/cmake-data/html", "command/project.html", "stores"),
    "sqlite3-doc": Manual("/usr/share/doc/sqlite3", "whentouse.html", "comparable"),
}
_CRAWLS = ("first", "unchanged", "one edit", "one edit, --max-time")


def pages_of(run: Run, url: str, folder: str) -> set[str]:
    """The HTML files among the URLs that a peer printed."""
    names = {line.partition("#")[0].partition("?")[0].removeprefix(url) or "index.html" for line in run.output.split()}
    return {url + name.removesuffix("index.html") for name in names if is_page(Path(folder, name))}


def is_page(path: Path) -> bool:
    return path.suffix == ".html" and path.is_file()


def missed(scratch: Path, theirs: set[str]) -> set[str]:
    return theirs - {loc.removesuffix("index.html") for loc in ours.listed(scratch)}


def race(manual: Manual, scratch: Path) -> tuple[dict[str, Run], set[str]]:
    """Each contestant's medians, and the pages that spider-rs found."""
    copy = scratch / "edited.html"
    copy.write_bytes(Path(manual.folder, manual.page).read_bytes())

    def lastmod() -> object:
        entries = crawler.read_sitemap(scratch / "ours" / "sitemap.xml")
        return next(entry.lastmod for entry in entries if entry.loc.endswith(manual.page))

    def after_an_edit(*flags: str) -> Run:
        before, word = lastmod(), manual.word.encode()
        copy.write_bytes(copy.read_bytes().replace(word, b"quite " + word, 1))
        run = ours.next_crawl(url, scratch, *flags)
        if lastmod() == before and not flags:  # the next edit may come within the same second
            sys.exit(f"The edit of {manual.page} did not move its date.")
        return run

    with nginx(f"root {manual.folder}; location = /{manual.page} {{ alias {copy}; }}") as origin:
        url = f"{origin}/{manual.start}"
        contestants = {
            "first": lambda: ours.first_crawl(url, scratch),
            "unchanged": lambda: ours.next_crawl(url, scratch),
            "one edit": after_an_edit,
            "one edit, --max-time": lambda: after_an_edit("--max-time", "3600"),
            "spider-rs": lambda: measure(peers.spider_rs(url)),
            "floor": lambda: measure(peers.floor(url)),
        }
        runs = alternate(contestants, options().rounds)
    return runs, pages_of(runs["spider-rs"], f"{origin}/", manual.folder)


def leads(runs: dict[str, Run]) -> Iterator[float]:
    return (runs["spider-rs"].seconds / runs[name].seconds for name in (*_CRAWLS, "floor"))


def main() -> None:
    races, times, lost = {}, [], set[str]()
    for name in filter(is_chosen, SITES):
        with tempfile.TemporaryDirectory() as temporary:
            runs, theirs = race(SITES[name], scratch := Path(temporary))
            listed, lost = len(ours.listed(scratch)), lost | missed(scratch, theirs)
            state = ours.state_bytes(scratch) / listed / 1000
        races[name] = list(leads(runs))
        seconds = (f"{run.seconds:.2f} ({run.cpu_seconds:.2f})" for run in runs.values())
        times.append([name, f"{listed:,} / {len(theirs):,}", *seconds, f"{state:.1f}"])
    print_table(["seconds (of CPU)", "pages: ours / spider-rs", *runs, "state, KB a page"], times)
    races["geometric mean"] = list(map(geometric_mean, zip(*races.values(), strict=True)))
    rows = ([name, *(f"{lead:.2f}x" for lead in row)] for name, row in races.items())
    print_table(["times the speed of spider-rs", *_CRAWLS, "floor"], rows)
    if lost:  # doing less must not win
        sys.exit(f"We missed {len(lost)} pages that spider-rs found, such as {min(lost)}.")
