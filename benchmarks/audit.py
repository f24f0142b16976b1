"""An audit with all three reports, of a generated site on which each page has a broken link of its own.

For other sizes, name them: python -m benchmarks.audit 1111111
"""

import json
import sys
import tempfile
from pathlib import Path

import crawler
from benchmarks import generated
from benchmarks.isolation import isolate
from benchmarks.measure import CRAWLER, measure, print_table
from benchmarks.peers import CONNECTIONS
from tests.support.nginx import nginx

LEVELS = {generated.page_count(levels): levels for levels in range(2, 8)}
CAPPED = ["prlimit", f"--data={3 * 10**9}"]  # for each process
REPORTS = ("report.json", "report.csv", "report.html")


def audit(pages: int, folder: Path) -> list[str]:
    footer = '<a href="/gone/$item">Last season</a>'
    files = f"location ~ ^/(sitemap|robots) {{ root {folder}; }}"
    with nginx(generated.directives(LEVELS[pages], footer) + files) as origin:
        entries = (crawler.Entry(origin + path) for path in generated.paths(LEVELS[pages]))
        crawler.write_sitemap(entries, folder / "sitemap.xml")
        (folder / "robots.txt").write_text(f"Sitemap: {origin}/sitemap.xml\n")
        options = ["-c", CONNECTIONS, "-q", *(f"--report={name}" for name in REPORTS)]
        run = measure([*CAPPED, *CRAWLER, "audit", f"{origin}/p/", *options], memory=True, cwd=folder)
    with (folder / REPORTS[0]).open() as report:
        summary = json.loads(report.readline().removesuffix(",\n") + "}")["summary"]
    if summary["standings"] != {"right": pages, "left-out": pages} or summary["left_out"] != {"not-found": pages}:
        sys.exit(f"The audit did not see every page and its broken link: {summary}")
    written = sum((folder / name).stat().st_size for name in REPORTS)
    return [f"{pages:,}", f"{run.seconds:.1f}", f"{run.megabytes:.0f}", f"{written / 1e6:.0f}"]


def main(sizes: tuple[int, ...] = (11_111, 111_111)) -> None:
    rows = []
    for pages in sizes:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(audit(pages, Path(folder)))
    print_table(["pages", "seconds", "peak MB", "MB of reports"], rows)


if __name__ == "__main__":
    named = {str(pages): pages for pages in LEVELS}
    if not sys.argv[1:] or set(sys.argv[1:]) - set(named):
        sys.exit(f"Choose sizes from: {', '.join(named)}.")
    isolate(install=lambda: None)
    main(tuple(named[size] for size in sys.argv[1:]))
