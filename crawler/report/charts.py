"""How a site's URLs divide up. Each chart is also a filter of the URL table."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from crawler.result import UrlRow

DEEPEST = 6  # pages this deep and deeper share one column

# For each facet: the key of a slice, its label and its colour, in the order in which they are shown.
LEGENDS: dict[str, dict[str, tuple[str, str]]] = {
    "standing": {
        "right": ("Rightly in the sitemap", "good"),
        "listed": ("Listed", "good"),
        "missing": ("Missing from the sitemap", "warning"),
        "misspelt": ("Listed under another spelling", "caution"),
        "wrong": ("Wrongly in the sitemap", "error"),
        "unverified": ("Could not be verified", "accent"),
        "unchecked": ("Not checked", "faint"),
        "unlinked": ("No longer linked", "warning"),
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
        "soft-404": ("Soft 404", "neutral"),
        "empty": ("Empty page", "neutral"),
        "http-error": ("HTTP error", "neutral"),
        "unreachable": ("Unreachable", "neutral"),
        "robots": ("Blocked by robots.txt", "neutral"),
        "noindex": ("Marked noindex", "neutral"),
        "canonical": ("Not canonical", "neutral"),
        "duplicate": ("Duplicate", "neutral"),
        "variant": ("Variant of a page", "neutral"),
        "not-html": ("Not a web page", "neutral"),
        "excluded": ("Excluded", "neutral"),
        "nofollow": ("Marked nofollow", "neutral"),
        "trap": ("Crawler trap", "neutral"),
        "limit": ("Past a limit", "neutral"),
        "invalid-url": ("Invalid URL", "neutral"),
        "unlinked": ("No longer linked", "neutral"),
        "later-page": ("Later page of a list", "neutral"),
        "date-archive": ("List by date", "neutral"),
        "subpage": ("Subpage of a listed page", "neutral"),
        "form": ("Sign-in form or basket", "neutral"),
        "skipped": ("Skipped, like its sample", "neutral"),
        "entry": ("Faulty sitemap entry", "neutral"),
        "other": ("Another reason", "neutral"),
    },
    "change": {
        "added": ("Added", "good"),
        "changed": ("Changed", "accent"),
        "removed": ("Removed", "error"),
    },
    "indexable": {"yes": ("Indexable pages", "good")},
    "sitemap": {"yes": ("In the sitemap", "good")},
}


class Facets(NamedTuple):
    """The slice that a URL falls in, if any, for each way to divide URLs."""

    standing: str
    depth: str | None
    status: str
    reason: str | None
    change: str | None
    indexable: str | None
    sitemap: str | None


class Slice(NamedTuple):
    """One coloured part of a chart, with its number of URLs."""

    key: str
    label: str
    colour: str
    urls: int


def facets(row: UrlRow) -> Facets:
    indexable, in_sitemap = "yes" if row.listed else None, "yes" if row.in_sitemap else None
    return Facets(row.standing, _depth(row), _status(row), _reason(row), row.change, indexable, in_sitemap)


def tally(rows: Iterable[UrlRow]) -> dict[str, list[Slice]]:
    """Each facet's slices, without the empty ones."""
    counts: dict[str, Counter[str]] = {facet: Counter() for facet in Facets._fields}
    for combination, count in Counter(map(facets, rows)).items():
        for facet, key in combination._asdict().items():
            counts[facet][key] += count
    return {
        facet: [Slice(key, *look, counts[facet][key]) for key, look in legend.items() if counts[facet][key]]
        for facet, legend in LEGENDS.items()
    }


def _depth(row: UrlRow) -> str | None:
    if not row.listed:
        return None
    return "unknown" if row.depth is None else str(min(row.depth, DEEPEST))


def _status(row: UrlRow) -> str:
    if not row.status:
        asked = row.reason == "unreachable" and row.standing not in ("unlinked", "unchecked")
        return "unanswered" if asked else "unfetched"
    # 304 confirms a page that we already had. Some servers make up codes above 599.
    return "2" if row.status == 304 else str(min(row.status // 100, 5))


def _reason(row: UrlRow) -> str | None:
    """Why it does not belong in a sitemap, where that is known."""
    if row.standing == "unlinked":
        return "unlinked"
    if row.standing not in ("left-out", "wrong"):
        return None
    if row.rule == "form":  # its reason is "empty", which a client would take for a fault
        return "form"
    reason = row.reason or "entry"  # the page is sound, so the fault is in how it is listed
    return reason if reason in LEGENDS["reason"] else "other"
