"""The owner's table: a crawl's URL patterns, each with what became of its URLs and an option that drops it."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from heapq import nsmallest
from itertools import takewhile
from shlex import quote

from crawler.result import PatternRow
from crawler.settings.options import Settings
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.learned_patterns import Pattern
from crawler.urls.patterns import Glob, matcher, with_plain_signs

_EXAMPLES = 3


class PatternTable:
    """Dropping any of its patterns takes their listed URLs out of the sitemap, and no others."""

    def __init__(self, view: View) -> None:
        self._view, names = view, view.store.names
        self.ids = defaultdict[Pattern, "array[int]"](lambda: array("I"))
        pattern_by_id: list[Pattern | None] = [None] * len(view.result.reasons)
        for url_id in (url_id for url_id in view.result.seen() if names[url_id].startswith("/")):
            pattern_by_id[url_id] = pattern = view.patterns.of(names[url_id])
            self.ids[pattern].append(url_id)
        needed = _needed(view)
        self.of_the_start = {pattern_by_id[url_id] for url_id in view.result.seen() if not view.result.depths[url_id]}
        # A pattern that is the way to another's pages must still be crawled.
        links = ((pattern_by_id[view.result.parents[url_id]], pattern_by_id[url_id]) for url_id in needed)
        self._lead_on = self.of_the_start | {source for source, target in links if source is not target}
        self._needed = sorted(needed, key=self._plain_name)
        self._pattern_by_id = pattern_by_id
        self._shapes = Counter(map(str, self.ids))
        self._as_option = cache(self._written)

    def rows(self) -> list[PatternRow]:
        """Those that list most come first."""
        return sorted(map(self.row, self.ids), key=lambda row: (-row.listed, -row.left_out - row.skipped, row.pattern))

    def pattern_of(self, url_id: int) -> str | None:
        """The `pattern` of a URL's row. One that the crawl did not see, or that is no URL, has none."""
        pattern = self._pattern_by_id[url_id] if self._view.result.reason(url_id) else None
        return self._as_option(pattern) if pattern else None

    def row(self, pattern: Pattern) -> PatternRow:
        view, ids = self._view, self.ids[pattern]
        reasons = Counter(map(view.result.reason, ids))
        listed, skipped = reasons.pop(Reason.LISTED, 0), reasons.pop(Reason.SKIPPED, 0)
        return PatternRow(
            pattern=self._as_option(pattern),
            shape=str(pattern),
            listed=listed,
            left_out=reasons.total(),
            skipped=skipped,
            reason=_commonest(reasons).label if listed < len(ids) else None,
            examples=list(map(view.url, nsmallest(_EXAMPLES, ids, key=self._rank))),
            option="unlist" if pattern in self._lead_on else "exclude",
        )

    def _rank(self, url_id: int) -> tuple[bool, int, str]:
        result = self._view.result
        return result.reasons[url_id] != Reason.LISTED, result.depths[url_id], self._view.store.names[url_id]

    def _plain_name(self, url_id: int) -> str:
        """As a glob sees it."""
        return with_plain_signs(self._view.store.names[url_id])

    def _written(self, pattern: Pattern) -> str:
        """In the plainest form that takes in all its URLs, and nothing that another pattern needs."""
        plain = f"re:{pattern.plain_regex}$"
        forms = (as_glob(pattern), plain) if self._shapes[str(pattern)] == 1 else (plain,)
        return next((form for form in forms if self._fits(form, pattern)), as_regex(pattern))

    def _fits(self, form: str, pattern: Pattern) -> bool:
        matches, prefix = matcher(form), Glob(as_glob(pattern)).prefix
        names, needed = self._view.store.names, self._needed
        later = map(needed.__getitem__, range(bisect_left(needed, prefix, key=self._plain_name), len(needed)))
        near = takewhile(lambda url_id: self._plain_name(url_id).startswith(prefix), later)
        others = (names[url_id] for url_id in near if self._pattern_by_id[url_id] is not pattern)
        return not any(map(matches, others)) and all(matches(names[url_id]) for url_id in self.ids[pattern])


def as_glob(pattern: Pattern) -> str:
    """The plain way to write it for an option. Its stars may take in other patterns' URLs too."""
    return str(pattern) if str(pattern).endswith("*") else f"{pattern}$"


def as_regex(pattern: Pattern) -> str:
    """The exact way to write it for an option."""
    return f"re:{pattern.regex}$"


def given_patterns(settings: Settings) -> dict[str, list[str]]:
    """A run's own patterns, by the option. Advice repeats them, since a flag replaces what a file or variable gave."""
    return {"exclude": list(settings.exclude), "unlist": list(settings.unlist), "no-trap": list(settings.no_trap)}


def as_flags(option: str, texts: Iterable[str]) -> str:
    return " ".join(f"--{option} {quote(text)}" for text in texts)


def _needed(view: View) -> Sequence[int]:
    """The listed URLs, and all those on the way to them."""
    ids, is_needed = array("I"), bytearray(len(view.result.reasons))
    for url_id in view.result.ids(Reason.LISTED):
        while url_id and not is_needed[url_id]:
            ids.append(url_id)
            is_needed[url_id], url_id = True, view.result.parents[url_id]
    return ids


def _commonest(reasons: Mapping[Reason, int]) -> Reason:
    """What a sample showed says more than that the rest were skipped."""
    return max(sorted(reasons), key=reasons.__getitem__, default=Reason.SKIPPED)
