"""How long the command takes to say something."""

import sys
from functools import partial

from benchmarks.measure import CRAWLER, alternate, measure, print_table


def main() -> None:
    commands = {"python -c pass": [sys.executable, "-c", "pass"]}
    commands |= {flag: [*CRAWLER, flag] for flag in ("--help", "--version")}
    runs = alternate({name: partial(measure, command) for name, command in commands.items()}, rounds=15)
    print_table(["command", "seconds"], ([f"`{name}`", f"{run.seconds:.3f}"] for name, run in runs.items()))
