"""Timing whole processes, and printing the results. Linux only."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from statistics import median
from typing import NamedTuple

CRAWLER = [sys.executable, "-m", "crawler"]
PEERS = Path(__file__).resolve().parent / ".peers"


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak proportional set size of the process and its descendants; 0 unless watched
    output: str = ""
    cpu_seconds: float = 0  # of the process and its descendants


def measure(command: Sequence[object], *, memory: bool = False, cwd: Path | None = None) -> Run:
    """Watching the memory takes a little of the CPU, so it is done only when asked for."""
    peak, cpu_before = 0.0, _cpu_of_children()
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors, cwd=cwd)
        while memory and process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02 if time.perf_counter() - started < 1 else 0.25)
        process.wait()
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command[:4]} ended with {process.returncode}:\n{errors.read()[-2000:]}")
        return Run(seconds, peak, output.read(), _cpu_of_children() - cpu_before)


def alternate(contestants: Mapping[str, Callable[[], Run]], rounds: int) -> dict[str, Run]:
    """Each one's medians. They take turns, so that a noisy minute hurts them alike."""
    runs: dict[str, list[Run]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, run in contestants.items():
            runs[name].append(run())
    return {name: _medians(own) for name, own in runs.items()}


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---", *["--:"] * (len(header) - 1)]], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def _medians(runs: Sequence[Run]) -> Run:
    seconds, megabytes, outputs, cpu_seconds = zip(*runs, strict=True)
    return Run(median(seconds), median(megabytes), outputs[-1], median(cpu_seconds))


def _cpu_of_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _megabytes(pid: int) -> float:
    with suppress(OSError, IndexError):  # it may have just ended
        kilobytes = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for path in lists for child in path.read_text().split()]
        return kilobytes * 1024 / 1e6 + sum(map(_megabytes, children))
    return 0.0
