"""`status` as one web page that works offline and needs no script."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import pairwise
from math import sqrt
from typing import NamedTuple, TextIO

from crawler.report.alerts import as_one, by_reason
from crawler.report.html_view import environment, inlined
from crawler.report.status.standing import STANDINGS, Status, caveat, outcome_of, tally, verdict
from crawler.report.status.terminal import RUNS_SHOWN, moment
from crawler.result import Alert
from crawler.store.run_log import RUNS_KEPT, Run
from crawler.version import __version__

# A chart is one unit wide for each run and 100 high: the URL count above, and the changes on their own axis below.
_TOP, _LOW, _FLOOR, _AXIS = 6, 44, 56, 81
_LONGEST_BAR, _SHORTEST_BAR = 18, 3
_LEAST_RUNS_WIDE = 14
_LEAST_RANGE = 0.25  # of the count, so that one page more or less does not look like a cliff


class Chart(NamedTuple):
    """SVG paths of a site's runs, by the class that colours them."""

    width: int
    paths: dict[str, str]
    least: int
    most: int


class TroubleCard(NamedTuple):
    """The troubles of one site, or one trouble that several have. Sites are given by their place in the list."""

    sites: list[int]
    troubles: list[Alert]


def write_page(out: TextIO, statuses: Sequence[Status]) -> None:
    pages, now, cards = environment(), datetime.now(UTC), _cards(statuses)
    pages.filters.update(
        chart=_chart, notable=_notable, outcome=outcome_of, moment=moment, ago=lambda time: _ago(time, now)
    )
    out.writelines(
        pages.get_template("status.html").generate(
            statuses=statuses,
            verdict=verdict(statuses),
            caveat=caveat(statuses),
            tally=tally(statuses),
            cards=cards,
            sharing={number for card in cards if card.sites[1:] for number in card.sites},
            labels=Counter(status.label for status in statuses),
            standings=STANDINGS,
            now=now,
            runs_kept=RUNS_KEPT,
            style=inlined("page.css", "status.css"),
            version=__version__,
        )
    )


def _cards(statuses: Sequence[Status]) -> list[TroubleCard]:
    owners = {id(trouble): number for number, status in enumerate(statuses) for trouble in status.troubles}
    cards: dict[object, TroubleCard] = {}
    for group in by_reason(trouble for status in statuses for trouble in status.troubles):
        sites = sorted((owners[id(trouble)] for trouble in group), key=lambda number: statuses[number].label)
        key = (*sites, group[0].kind) if group[1:] else sites[0]
        cards.setdefault(key, TroubleCard(sites, [])).troubles.append(as_one(group))
    return list(cards.values())


def _notable(runs: Sequence[Run]) -> list[Run]:
    """The latest first. All the quiet nights of hundreds of sites would make megabytes."""
    return [run for age, run in enumerate(reversed(runs)) if age < RUNS_SHOWN or not run.succeeded]


def _chart(runs: Sequence[Run]) -> Chart:
    width = max(_LEAST_RUNS_WIDE, len(runs))
    placed = list(enumerate(runs, width - len(runs)))
    counts = {x: run.urls for x, run in placed if run.urls is not None}
    least, most = min(counts.values(), default=0), max(counts.values(), default=0)
    paths: dict[str, str] = defaultdict(str)
    for x, run in placed:
        if run.exit_code:
            paths["held" if run.outcome in ("held", "unfinished") else "failed"] += f"M{x} 0h1v100h-1"
    if counts:
        span = max(most - least, _LEAST_RANGE * most, 1)
        heights = [(x, round(_TOP + (most - count) / span * (_LOW - _TOP))) for x, count in counts.items()]
        steps = "".join(f"H{x}V{y}" for (_, before), (x, y) in pairwise(heights) if y != before)
        line = "M{} {}".format(*heights[0]) + f"{steps}H{width}"
        paths["area"], paths["count"] = f"{line}V{_FLOOR}H{heights[0][0]}", line
    paths["axis"] = f"M0 {_AXIS}H{width}"
    changes = {x: run.changes for x, run in placed if run.changes}
    largest = max((max(change.added + change.changed, change.removed) for change in changes.values()), default=0)
    for x, change in changes.items():
        # Added pages are drawn over the foot of the bar of both. Square roots keep a quiet night beside a relaunch.
        bars = {"changed": change.changed and -change.added - change.changed, "added": -change.added}
        for name, count in (bars | {"removed": change.removed}).items():
            if count:
                length = max(_SHORTEST_BAR, round(_LONGEST_BAR * sqrt(abs(count) / largest)))
                paths[name] += f"M{x}.5 {_AXIS}v{length if count > 0 else -length}"
    order = ("held", "failed", "area", "count", "axis", "changed", "added", "removed")
    return Chart(width, {name: paths[name] for name in order if name in paths}, least, most)


def _ago(time: datetime | None, now: datetime) -> str:
    if not time:
        return "never"
    minutes = max(0, int((now - time).total_seconds() / 60))
    hours, days = minutes // 60, minutes // 1440
    return f"{days} days ago" if days > 1 else f"{hours} hours ago" if hours > 1 else f"{minutes} min ago"
