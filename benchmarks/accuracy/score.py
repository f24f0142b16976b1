"""Crawls a running case, and compares the result with what is true of it."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from lxml import etree

from benchmarks.accuracy.case import Case, Dates, Night

ROOT = Path(__file__).resolve().parents[2]
SPARE_REQUESTS = 20_000  # beyond the real pages, after which our crawl has no end
_SECONDS = 900
_HELD_BACK = 4
_WEB = date(1991, 1, 1)
_DAYS_LATER = """
import runpy, sys, time, time_machine
time_machine.travel(time.time() + float(sys.argv.pop(1)) * 86400).start()
runpy.run_module("crawler", run_name="__main__", alter_sys=True)
"""

Faults = dict[str, str]  # targets, each with what the crawler said of it


@dataclass
class Crawl:
    """What one run of a crawler gave."""

    requests: int
    exit_code: int | None  # None if it had to be stopped
    output: str
    listed: dict[str, str | None] = field(default_factory=dict)  # each target's lastmod
    reasons: dict[str, str] = field(default_factory=dict)


@dataclass
class Score:
    """The faults of one crawl."""

    crawl: Crawl
    pages: int
    missed: Faults
    junk: Faults
    false_moves: Faults = field(default_factory=dict)
    missed_edits: Faults = field(default_factory=dict)
    wrong_dates: Faults = field(default_factory=dict)
    expected_exit: int = 0

    @property
    def verdict(self) -> str:
        if self.crawl.exit_code is None:
            return "no end"
        if self.crawl.exit_code != self.expected_exit:
            return f"exit {self.crawl.exit_code}"
        listing = self.missed or len(self.junk) > max(2, self.pages / 100)
        dating = self.missed_edits or self.wrong_dates or len(self.false_moves) >= self.pages / 100
        return "wrong" if listing or dating or self.crawl.requests > allowance(self.pages) else "right"


def allowance(pages: int) -> int:
    """The requests within which a right crawl ends."""
    return pages * 3 // 2 + 5000


def peer(case: Case, command: Sequence[object], scratch: Path) -> Score:
    """A peer is stopped as soon as it has made too many requests to be right."""
    crawl = _run(case, command, scratch, allowance(len(case.pages())))
    crawl.listed = dict.fromkeys(_target(line) for line in crawl.output.splitlines() if line.startswith("http"))
    return _listing(case, crawl)


@dataclass
class Ours:
    """Our crawler on one running case, with one state for all its runs."""

    case: Case
    url: str
    scratch: Path
    source: Path = ROOT  # the folder that holds the package
    spare_requests: int = SPARE_REQUESTS

    def first(self) -> Score:
        score = _listing(self.case, self._crawl(self.case.days_ahead))
        score.wrong_dates = _wrong_dates(score.crawl, self.case.dates(), self.case.days_ahead)
        return score

    def nights(self, first: Score) -> Iterator[tuple[Night, Score]]:
        before = first.crawl.listed
        for night in self.case.nights():
            score = _listing(self.case, self._crawl(night.days + night.clock_error))
            after, edited = score.crawl.listed, _plain_set(night.edited)
            kept = _plain_set(self.case.pages()) & before.keys() & after.keys()
            moved = {target for target in kept if before[target] != after[target]}
            false = moved - edited - _plain_set(night.may_move) - _plain_set(night.dates)
            score.false_moves = {target: f"{before[target]} became {after[target]}" for target in false}
            score.missed_edits = {target: f"still {after[target]}" for target in edited & kept - moved}
            score.wrong_dates = _wrong_dates(score.crawl, night.dates, night.days)
            score.expected_exit = _HELD_BACK if night.held_back else 0
            yield night, score
            before = after

    def _crawl(self, days: float) -> Crawl:
        start = ["-c", _DAYS_LATER, days] if days else ["-m", "crawler"]
        report = self.scratch / "report.json"
        report.unlink(missing_ok=True)
        options = ["-o", "sitemap.xml", "--state", "state", "--report", report, *self.case.options]
        limit = len(self.case.pages()) + self.spare_requests
        command = [sys.executable, *start, self.url, *options]
        crawl = _run(self.case, command, self.scratch, limit, PYTHONPATH=str(self.source))
        for file in self.scratch.glob("sitemap*.xml"):
            for entry in etree.parse(file).iterfind("{*}url"):
                crawl.listed[_target(entry.findtext("{*}loc"))] = entry.findtext("{*}lastmod")
        for row in json.loads(report.read_bytes())["urls"] if report.exists() else ():
            said = f"found on {row['found_on']}" if row["listed"] else f"{row['reason']}: {row['detail']}"
            crawl.reasons[_target(row["url"])] = said
        return crawl


def _run(case: Case, command: Sequence[object], scratch: Path, limit: int, **variables: str) -> Crawl:
    before, deadline, code = case.requests(), time.monotonic() + _SECONDS, None
    with (scratch / "output").open("w+", errors="replace") as output:
        streams = {"stdout": output, "stderr": output, "stdin": subprocess.DEVNULL}
        environment = {**os.environ, **variables}
        process = subprocess.Popen(list(map(str, command)), cwd=scratch, env=environment, process_group=0, **streams)
        try:
            while (code := process.poll()) is None and case.requests() - before <= limit:
                if time.monotonic() > deadline:
                    break
                time.sleep(0.05)
        finally:
            if code is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        output.seek(0)
        return Crawl(case.requests() - before, code, output.read())


def _listing(case: Case, crawl: Crawl) -> Score:
    """Spells the crawl's targets plainly, once the case has seen them as the crawler wrote them."""
    pages = _plain_set(case.pages())
    junk = _plain_set(target for target in crawl.listed if _plain(target) not in pages and not case.tolerates(target))
    crawl.listed = {_plain(target): lastmod for target, lastmod in crawl.listed.items()}
    crawl.reasons = {_plain(target): reason for target, reason in crawl.reasons.items()}
    missed = {target: crawl.reasons.get(target, "not found") for target in pages - crawl.listed.keys()}
    return Score(crawl, len(pages), missed, {target: crawl.reasons.get(target, "") for target in junk})


def _wrong_dates(crawl: Crawl, expected: Dates, days: float) -> Faults:
    """Those that are not as expected, and those that no page can have."""
    found: Mapping[str, date | None] = {
        target: date.fromisoformat(lastmod[:10]) if lastmod else None for target, lastmod in crawl.listed.items()
    }
    latest = (datetime.now(UTC) + timedelta(days + 1)).date()
    wrong = {target: f"{day} is impossible" for target, day in found.items() if day and not _WEB <= day <= latest}
    for target, day in expected.items():
        if found.get(_plain(target), day) != day:
            wrong[_plain(target)] = f"{found[_plain(target)]}, not {day}"
    return wrong


def _target(url: str) -> str:
    parts = urlsplit(url)
    return (parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def _plain(target: str) -> str:
    path, _, query = target.partition("?")
    pairs = sorted(parse_qsl(query, keep_blank_values=True))
    return unquote(path) + ("?" + "&".join(map("=".join, pairs)) if pairs else "")


def _plain_set(targets: Iterable[str]) -> set[str]:
    return set(map(_plain, targets))
