"""Write a million entries with the library and with npm's `sitemap`, and compare time and memory.

Run it with `python benchmarks/write.py`. It needs Linux or macOS, and Node.js 20 or later.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ENTRIES = 1_000_000
ROUNDS = 3
PEER_VERSION = "9.0.1"  # the last that runs on Node.js 20
PEER_FOLDER = Path(__file__).resolve().parent / ".peers" / f"sitemap-{PEER_VERSION}"

# Both programs make the same entries one at a time, validate them, and split at 50,000 under an index.
OURS = """
import sys
from datetime import UTC, datetime
from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.write import write_sitemap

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


def measure(command: list[str], folder: Path, count: int) -> tuple[float, float]:
    """The wall seconds and peak MiB of a whole process."""
    folder.mkdir()
    started = time.perf_counter()
    process = subprocess.Popen([*command, str(folder), str(count)], cwd=PEER_FOLDER)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} failed with exit code {process.returncode}.")
    return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def fingerprint(folder: Path) -> tuple[int, int]:
    """How many URLs the parts hold, and a hash of them. A child's peak includes ours, so we keep little."""
    count = total = 0
    for part in folder.glob("sitemap-*.xml"):
        for loc in re.finditer(rb"<loc>([^<]+)", part.read_bytes()):
            count, total = count + 1, total + hash(loc[1])
    return count, total


def main() -> None:
    install_peer()
    ours, peer = [sys.executable, "-c", OURS], ["node", "-e", PEER]
    contestants = [
        ("sitemap-crawler", ours, ENTRIES),
        (f"npm sitemap {PEER_VERSION}", peer, ENTRIES),
        ("sitemap-crawler", ours, ENTRIES // 5),
    ]
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as scratch:
            runs = [(command, Path(scratch, str(n)), count) for n, (_, command, count) in enumerate(contestants)]
            rounds.append([measure(*run) for run in runs])
            written = fingerprint(Path(scratch, "0"))
            if written[0] != ENTRIES or written != fingerprint(Path(scratch, "1")):
                sys.exit("The two writers did not write the same URLs.")

    medians = [[median(values) for values in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    print("| writer | entries | seconds | peak MiB |\n|---|--:|--:|--:|")
    for (name, _, count), (seconds, mebibytes) in zip(contestants, medians, strict=True):
        print(f"| {name} | {count:,} | {seconds:.2f} | {mebibytes:.0f} |")
    print(f"\nMedians of {ROUNDS} runs. The peer takes {medians[1][0] / medians[0][0]:.2f} times as long.")


if __name__ == "__main__":
    main()
