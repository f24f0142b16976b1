"""Write a million entries with the library and with npm's `sitemap`, and compare time and memory.

Run it with `python -m benchmarks.write`. It needs Linux, and Node.js 20 or later.
"""

import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import PEERS, Run, alternate, measure, print_table
from benchmarks.options import options

ENTRIES = 1_000_000
PEER_VERSION = "9.0.1"  # the last that runs on Node.js 20
PEER_FOLDER = PEERS / f"sitemap-{PEER_VERSION}"

# Both programs make the same entries one at a time, validate them, and split at 50,000 under an index.
OURS = """
import sys
from datetime import UTC, datetime
from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.library import write_sitemap

folder, count = sys.argv[1], int(sys.argv[2])
entries = (
    Entry(f"https://shop.example/item/{n}?a=1&b=2", datetime.fromtimestamp(1700000000 + n, UTC), "daily", 0.5)
    for n in range(count)
)
write_sitemap(entries, f"{folder}/sitemap.xml")
"""
PEER = """
const { createWriteStream } = require("node:fs");
const { Readable } = require("node:stream");
const { SitemapAndIndexStream, SitemapStream } = require("sitemap");

const [folder, count] = process.argv.slice(1);
function* entries() {
  for (let n = 0; n < count; n++) {
    const lastmod = new Date((1700000000 + n) * 1000);
    yield { url: `https://shop.example/item/${n}?a=1&b=2`, lastmod, changefreq: "daily", priority: 0.5 };
  }
}
function getSitemapStream(number) {
  const name = `sitemap-${number + 1}.xml`;
  const part = new SitemapStream();
  return [`https://shop.example/${name}`, part, part.pipe(createWriteStream(`${folder}/${name}`))];
}
Readable.from(entries())
  .pipe(new SitemapAndIndexStream({ limit: 50000, getSitemapStream }))
  .pipe(createWriteStream(`${folder}/sitemap.xml`));
"""


def install_peer() -> None:
    if not (PEER_FOLDER / "node_modules" / "sitemap").is_dir():
        PEER_FOLDER.mkdir(parents=True, exist_ok=True)
        install = ["npm", "install", "--silent", "--prefix", str(PEER_FOLDER), f"sitemap@{PEER_VERSION}"]
        subprocess.run(install, check=True)


def write(command: list[str], count: int) -> Run:
    """Its output is a hash of the URLs that were written."""
    with tempfile.TemporaryDirectory() as folder:
        run = measure([*command, folder, count], memory=True, cwd=PEER_FOLDER)
        parts = Path(folder).glob("sitemap-*.xml")
        hashes = [hash(loc) for part in parts for loc in re.findall(rb"<loc>([^<]+)", part.read_bytes())]
    if len(hashes) != count:
        sys.exit(f"{command[0]} wrote {len(hashes):,} URLs, not {count:,}.")
    return run._replace(output=str(sum(hashes)))


def main() -> None:
    install_peer()
    ours, peer = [sys.executable, "-c", OURS], ["node", "-e", PEER]
    contestants = {
        "sitemap-crawler": partial(write, ours, ENTRIES),
        f"npm sitemap {PEER_VERSION}": partial(write, peer, ENTRIES),
        f"sitemap-crawler, {ENTRIES // 5:,} entries": partial(write, ours, ENTRIES // 5),
    }
    runs = alternate(contestants, options().rounds)
    own, rival, _ = runs.values()
    if own.output != rival.output:
        sys.exit("The two writers did not write the same URLs.")
    print_table(
        [f"writing {ENTRIES:,} entries", "seconds", "times ours", "peak MB"],
        [
            (name, f"{run.seconds:.2f}", f"{run.seconds / own.seconds:.2f}", f"{run.megabytes:.0f}")
            for name, run in runs.items()
        ],
    )


if __name__ == "__main__":
    main()
