"""What --quick costs when one page is new: requests on real software, and CPU seconds on 111,111 pages.

Run it by itself: python -m benchmarks.quick [NAME...], where a name is `generated` or that of a large case.
"""

import resource
import sys
import tempfile
from pathlib import Path

import crawler
from benchmarks import generated
from benchmarks.accuracy.command import cases
from benchmarks.accuracy.software.base import Software
from benchmarks.measure import measure, print_table
from tests.support.nginx import nginx

NAMES = ("wordpress-large", "mediawiki-large", "gitea-large", "hugo-large", "generated")


def requests_on(case: Software, scratch: Path) -> None:
    """The full run comes last, to show that it finds nothing that the quick one missed."""

    def build(*, quick: bool) -> tuple[crawler.Summary, set[str]]:
        summary = crawler.build(url, output=scratch / "sitemap.xml", state=scratch, render="never", quick=quick).summary
        return summary, {entry.loc for entry in crawler.read_sitemap(scratch / "sitemap.xml")}

    with case.running() as url:
        build(quick=False)
        before = set(case.pages())
        case.add()
        new = {url + target[1:] for target in set(case.pages()) - before}
        (quick, by_day), (full, by_night) = build(quick=True), build(quick=False)
    found, share = f"{len(new & by_day)} of {len(new & by_night)}", f"{quick.requests / full.requests:.1%}"
    row = [case.name, f"{full.listed:,}", found, f"{quick.requests:,}", f"{full.requests:,}", share]
    print_table(["site", "listed", "new pages found", "quick", "full", "share"], [row])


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
