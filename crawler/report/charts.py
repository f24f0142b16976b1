"""How a site's URLs divide up. Each chart is also a filter of the URL table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from crawler.result import UrlRow

DEEPEST = 6  # pages this deep and deeper share one column
NOT_VERIFIED = {"excluded", "nofollow", "trap", "limit", "unreachable"}
NO_VERDICT = {401, 403, 407, 408, 429, 503, 504}  # the page may well be there

# For each chart: the key of a slice, its label and its colour, in the order in which they are shown.
LEGENDS: dict[str, dict[str, tuple[str, str]]] = {
    "coverage": {
        "right": ("Rightly in the sitemap", "good"),
        "listed": ("Listed", "good"),
        "missing": ("Missing from the sitemap", "warning"),
        "wrong": ("Wrongly in the sitemap", "error"),
        "unverified": ("Not verified", "accent"),
        "left-out": ("Left out", "neutral"),
    },
    "depth": {str(depth): (str(depth), "accent") for depth in range(DEEPEST)}
    | {str(DEEPEST): (f"{DEEPEST}+", "accent"), "unknown": ("Unknown", "neutral")},
    "status": {
        "2": ("OK (2xx)", "good"),
        "3": ("Redirect (3xx)", "accent"),
        "4": ("Client error (4xx)", "error"),
        "5": ("Server error (5xx)", "error"),
        "unanswered": ("No answer", "error"),
        "unfetched": ("Not requested", "neutral"),
    },
    "reason": {
        "redirect": ("Redirects", "neutral"),
        "not-found": ("Not found", "neutral"),
        "http-error": ("HTTP error", "neutral"),
        "unreachable": ("Unreachable", "neutral"),
        "robots": ("Blocked by robots.txt", "neutral"),
        "noindex": ("Marked noindex", "neutral"),
        "canonical": ("Not canonical", "neutral"),
        "duplicate": ("Duplicate", "neutral"),
        "not-html": ("Not a web page", "neutral"),
        "excluded": ("Excluded", "neutral"),
        "nofollow": ("Marked nofollow", "neutral"),
        "trap": ("Crawler trap", "neutral"),
        "limit": ("Past a limit", "neutral"),
        "invalid-url": ("Invalid URL", "neutral"),
    },
    "change": {
        "added": ("Added", "good"),
        "changed": ("Changed", "accent"),
        "removed": ("Removed", "error"),
    },
}


class Facets(NamedTuple):
    """The slice of each chart that a URL falls in, if any."""

    coverage: str
    depth: str | None
    status: str
    reason: str | None
    change: str | None


@dataclass
class Slice:
    key: str
    label: str
    colour: str
    count: int


def facets(row: UrlRow) -> Facets:
    return Facets(_coverage(row), _depth(row), _status(row), row.reason, row.change)


def tally(rows: Iterable[UrlRow]) -> dict[str, list[Slice]]:
    """Each chart's slices, without the empty ones."""
    counts: dict[str, Counter[str | None]] = {chart: Counter() for chart in Facets._fields}
    for combination, count in Counter(map(facets, rows)).items():
        for chart, key in combination._asdict().items():
            counts[chart][key] += count
    return {
        chart: [Slice(key, *look, counts[chart][key]) for key, look in legend.items() if counts[chart][key]]
        for chart, legend in LEGENDS.items()
    }


def _coverage(row: UrlRow) -> str:
    if row.listed:
        return {None: "listed", True: "right", False: "missing"}[row.in_sitemap]
    if not row.in_sitemap:
        return "left-out"
    if row.reason == "not-html":  # a sitemap may list any file
        return "right"
    return "unverified" if row.reason in NOT_VERIFIED or row.status in NO_VERDICT else "wrong"


def _depth(row: UrlRow) -> str | None:
    if not row.listed:
        return None
    return "unknown" if row.depth is None else str(min(row.depth, DEEPEST))


def _status(row: UrlRow) -> str:
    if not row.status:
        return "unanswered" if row.reason == "unreachable" else "unfetched"
    # 304 confirms a page that we already had. Some servers make up codes above 599.
    return "2" if row.status == 304 else str(min(row.status // 100, 5))
