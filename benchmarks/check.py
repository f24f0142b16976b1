"""Times `check` on 1,000,000 URLs against ultimate-sitemap-parser reading the same files."""

import json
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.measure import CRAWLER, Run, alternate, measure, print_table
from benchmarks.options import options

FILES = 20
URLS_PER_FILE = 50_000
NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"

# The parser follows an index only through a web client, so it gets one that reads the folder.
RIVAL = """
import sys
from pathlib import Path
from usp.fetch_parse import SitemapFetcher
from usp.web_client.abstract_client import AbstractWebClient, AbstractWebClientSuccessResponse

class Response(AbstractWebClientSuccessResponse):
    def __init__(self, url): self._url = url
    def status_code(self): return 200
    def status_message(self): return "OK"
    def header(self, name): return None
    def url(self): return self._url
    def raw_data(self): return Path(sys.argv[1]).with_name(self._url.rpartition("/")[2]).read_bytes()

class Folder(AbstractWebClient):
    def set_max_response_data_length(self, length): pass
    def get(self, url): return Response(url)

tree = SitemapFetcher("https://shop.example/sitemap.xml", 0, Folder()).sitemap()
print(sum(1 for _ in tree.all_pages()))
"""


def entry(number: int) -> str:
    changed = datetime(2023, 1, 1, tzinfo=UTC) + timedelta(seconds=37 * number)
    return (
        f"<url><loc>https://shop.example/catalogue/{number % 500}/product-{number}</loc>"
        f"<lastmod>{changed.isoformat()}</lastmod>"
        f"<changefreq>weekly</changefreq><priority>0.{number % 10}</priority></url>\n"
    )


def write_sitemaps(folder: Path) -> Path:
    def write(name: str, root: str, entries: str) -> Path:
        text = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="{NAMESPACE}">\n{entries}</{root}>\n'
        (folder / name).write_text(text)
        return folder / name

    children = ""
    for part in range(FILES):
        numbers = range(part * URLS_PER_FILE, (part + 1) * URLS_PER_FILE)
        path = write(f"sitemap-{part}.xml", "urlset", "".join(map(entry, numbers)))
        children += f"<sitemap><loc>https://shop.example/{path.name}</loc></sitemap>\n"
    return write("sitemap.xml", "sitemapindex", children)


def ours(index: Path) -> Run:
    report = index.with_name("report.json")
    run = measure([*CRAWLER, "check", index, "-q", "--report", report], memory=True)
    return run._replace(output=str(json.loads(report.read_text())["summary"]["sitemap_urls"]))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        index = write_sitemaps(Path(folder))
        contestants = {
            "sitemap-crawler check": lambda: ours(index),
            "ultimate-sitemap-parser": lambda: measure([sys.executable, "-c", RIVAL, index], memory=True),
        }
        runs = alternate(contestants, options().rounds)
    for name, run in runs.items():
        if int(run.output) != FILES * URLS_PER_FILE:
            sys.exit(f"{name} read {int(run.output):,} URLs.")
    own, _ = runs.values()
    print_table(
        [f"reading {FILES * URLS_PER_FILE:,} URLs", "seconds", "times ours", "peak MB"],
        [
            (name, f"{run.seconds:.1f}", f"{run.seconds / own.seconds:.1f}", f"{run.megabytes:.0f}")
            for name, run in runs.items()
        ],
    )


if __name__ == "__main__":
    main()
