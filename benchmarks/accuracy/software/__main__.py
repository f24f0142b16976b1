"""Serves one piece of software, and runs a command or a shell beside it, with its address in $URL."""

import argparse
import os
import subprocess
import sys
from itertools import islice

from benchmarks.accuracy.command import cases
from benchmarks.accuracy.software.base import Software


def main() -> int:
    known = {case.name: case for case in cases() if isinstance(case, Software)}
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy.software", description=__doc__)
    parser.add_argument("--nights", type=int, default=0, metavar="N", help="first make the changes of N nights")
    parser.add_argument("name", choices=known)
    parser.add_argument(
        "command", nargs=argparse.REMAINDER, help="after --; $PAGES lists the real pages, $SITE holds the logs"
    )
    options = parser.parse_args()
    case = known[options.name]
    with case.running() as url:
        for night in islice(case.nights(), options.nights):
            print(night, file=sys.stderr)
        case.box.write("real-pages.txt", "".join(f"{target}\n" for target in sorted(case.pages())))
        print(f"{case.name} is at {url}", file=sys.stderr)
        variables = {"URL": url, "PAGES": str(case.box.path("real-pages.txt")), "SITE": str(case.box.folder)}
        return subprocess.run(options.command or ["bash"], env=os.environ | variables).returncode


if __name__ == "__main__":
    sys.exit(main())
