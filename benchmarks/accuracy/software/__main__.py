"""Serves one piece of software, and runs a command or a shell beside it, with its address in $URL."""

import argparse
import os
import subprocess
import sys
import tempfile
from itertools import islice

from benchmarks.accuracy.command import cases
from benchmarks.accuracy.software.base import Software
from benchmarks.accuracy.software.replay import Replay


def main() -> int:
    known = {case.name: case for case in cases() if isinstance(case, Software)}
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy.software", description=__doc__)
    parser.add_argument("--nights", type=int, default=0, metavar="N", help="first make the changes of N nights")
    parser.add_argument("--replay", action="store_true", help="serve its recorded answers")
    parser.add_argument("name", choices=known)
    parser.add_argument(
        "command", nargs=argparse.REMAINDER, help="after --; $PAGES lists the real pages; $SITE has the logs, if live"
    )
    options = parser.parse_args()
    case = Replay(known[options.name]) if options.replay else known[options.name]
    with case.running() as url, tempfile.NamedTemporaryFile("w") as pages:
        for night in islice(case.nights(), options.nights):
            print(night, file=sys.stderr)
        print(*sorted(case.pages()), sep="\n", file=pages, flush=True)
        print(f"{case.name} is at {url}", file=sys.stderr)
        variables = {"URL": url, "PAGES": pages.name} | ({} if options.replay else {"SITE": str(case.box.folder)})
        return subprocess.run(options.command or ["bash"], env=os.environ | variables).returncode


if __name__ == "__main__":
    sys.exit(main())
