"""What --quick costs when one page is new: requests on real software, and CPU seconds on 111,111 pages.

Run it by itself: python -m benchmarks.quick [NAME...], where a name is `generated` or that of a large case.
"""

import resource
import sys
import tempfile
from pathlib import Path

import crawler
from benchmarks import generated
from benchmarks.accuracy.case import Case
from benchmarks.accuracy.command import cases
from benchmarks.accuracy.software.base import ORIGIN, Software
from benchmarks.accuracy.software.replay import Replay
from benchmarks.measure import measure, print_table
from tests.support.nginx import nginx

NAMES = ("wordpress-large", "mediawiki-large", "gitea-large", "hugo-large", "generated")
_PATIENCE = 600  # seconds; for an answer that is not recorded yet, the software has to start


def requests_on(case: Software, scratch: Path) -> None:
    """The two full runs take recorded answers. The quick one asks the software itself, after a post was added."""

    def build(site: Case, *, quick: bool) -> tuple[int, set[str]]:
        """Its requests, and the targets that it lists."""
        before, output = site.requests(), scratch / "sitemap.xml"
        crawler.build(ORIGIN, output=output, state=scratch, render="never", timeout=_PATIENCE, quick=quick)
        return site.requests() - before, {entry.loc.removeprefix(ORIGIN) for entry in crawler.read_sitemap(output)}

    for _ in ("first night", "second night"):
        with (replay := Replay(case)).running():
            full, by_night = build(replay, quick=False)
    with case.running():
        case.add()
        real = set(case.pages())
        quick, by_day = build(case, quick=True)
    new = real.difference(replay.pages())
    found, lost = f"{len(new & by_day)} of {len(new)}", len(real & by_night - by_day)
    row = [case.name, f"{len(by_night):,}", found, lost, f"{quick:,}", f"{full:,}", f"{quick / full:.1%}"]
    print_table(["site", "listed", "new pages found", "pages lost", "quick", "full", "share"], [row])


def cpu_on_many_pages(scratch: Path) -> None:
    def cpu_seconds(*options: str) -> str:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        measure([sys.executable, "-m", "crawler", origin, "--state", scratch, "-o", scratch / "sitemap.xml", *options])
        return f"{sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.1f}"

    scratch.chmod(0o755)
    (scratch / "new.html").write_text("<title>News</title><p>A page that has just come.")
    (home := scratch / "index.html").write_text('<title>Home</title><a href="/p/">The catalogue</a>')
    with nginx(f"root {scratch}; location ~ ^/(|.*html)$ {{}} {generated.directives(5)}") as origin:
        rows = [["first crawl", cpu_seconds()], ["quick, with nothing new", cpu_seconds("--quick")]]
        home.write_text(f'{home.read_text()} <a href="/new.html">News</a>')
        rows.append(["quick, with a new page", cpu_seconds("--quick")])
    print_table(["run", "CPU seconds"], rows)


def main() -> None:
    software = {case.name: case for case in cases() if isinstance(case, Software)}
    for name in sys.argv[1:] or NAMES:
        with tempfile.TemporaryDirectory() as scratch:
            if name == "generated":
                cpu_on_many_pages(Path(scratch))
            else:
                requests_on(software[name], Path(scratch))


if __name__ == "__main__":
    main()
