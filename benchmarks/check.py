"""Times `check` on 1,000,000 URLs against ultimate-sitemap-parser reading the same files."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

FILES = 20
URLS_PER_FILE = 50_000
ROUNDS = 3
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


def measure(*arguments: str | Path) -> tuple[float, float, str]:
    """The wall seconds, peak megabytes and output of one whole Python process."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"The process failed, with wait status {status}.")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, peak_bytes / 1e6, output


def ours(index: Path) -> tuple[float, float, int]:
    report = index.with_name("report.json")
    seconds, megabytes, _ = measure("-m", "crawler", "check", index, "-q", "--report", report)
    return seconds, megabytes, json.loads(report.read_text())["summary"]["sitemap_urls"]


def rival(index: Path) -> tuple[float, float, int]:
    seconds, megabytes, output = measure("-c", RIVAL, index)
    return seconds, megabytes, int(output)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        index = write_sitemaps(Path(folder))
        rounds = [(ours(index), rival(index)) for _ in range(ROUNDS)]
    print("| tool | URLs | median seconds | peak MB |\n|---|---|---|---|")
    medians = []
    for name, runs in zip(("sitemap-crawler check", "ultimate-sitemap-parser"), zip(*rounds, strict=True), strict=True):
        seconds, megabytes, counts = zip(*runs, strict=True)
        if set(counts) != {FILES * URLS_PER_FILE}:
            raise SystemExit(f"{name} read {counts} URLs.")
        medians.append(statistics.median(seconds))
        print(f"| {name} | {counts[0]:,} | {medians[-1]:.1f} | {max(megabytes):.0f} |")
    print(f"\n`check` is {medians[1] / medians[0]:.1f} times as fast.")


if __name__ == "__main__":
    main()
