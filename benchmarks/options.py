"""The command line that all the benchmarks share."""

import argparse
from functools import cache


@cache
def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks")
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="the benchmarks to run; all, if none is named")
    add("--rounds", type=int, default=3, metavar="N", help="how many runs each median is taken of")
    add("--only", action="append", metavar="WORD", help="only the sites, servers or features with this in their name")
    add("--levels", type=int, metavar="N", help="of the generated site: 5 are 111,111 pages")
    return parser.parse_intermixed_args()


def is_chosen(name: str) -> bool:
    return any(word in name for word in options().only or [""])
