"""What one walk of a site concluded about each URL. Columns indexed by id keep a million URLs small."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from msgspec import Struct, field


class Reason(IntEnum):
    """Where a URL stands: unseen, queued, listed, or why it is left out. The numbers are stored."""

    UNSEEN = 0
    QUEUED = 1
    LISTED = 2
    REDIRECT = 3
    NOT_FOUND = 4
    HTTP_ERROR = 5
    UNREACHABLE = 6
    ROBOTS = 7
    NOINDEX = 8
    CANONICAL = 9
    DUPLICATE = 10
    NOT_HTML = 11
    EXCLUDED = 12
    NOFOLLOW = 13
    TRAP = 14
    LIMIT = 15
    INVALID_URL = 16
    SOFT_404 = 17
    EMPTY = 18
    VARIANT = 19
    SKIPPED = 20

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")

    @cached_property
    def was_fetched(self) -> bool:
        is_answer = Reason.LISTED <= self <= Reason.NOT_HTML and self is not Reason.ROBOTS
        return is_answer or Reason.SOFT_404 <= self <= Reason.VARIANT


class Rule(StrEnum):
    """A rule that leaves a page out for its content. Each is explained where `content/` applies it."""

    SAME_CONTENT = "same-content"
    MADE_UP_ANSWER = "made-up-answer"
    HOME_PAGE_AGAIN = "home-page-again"
    PAST_THE_END = "past-the-end"
    SIMPLER_URL = "simpler-url"
    REPEATED_PAGE = "repeated-page"
    FORM = "form"
    SEARCH_RESULTS = "search-results"
    FILLER = "filler"
    COPIED_TEXT = "copied-text"
    ACTION = "action"
    HISTORY = "history"
    EMPTY_VIEW = "empty-view"
    VIEW_OF_A_VIEW = "view-of-a-view"
    NOTICE = "notice"
    OUTVOTED = "outvoted"
    BUDGET_SPENT = "budget-spent"
    BARREN_SAMPLE = "barren-sample"


class Verdict(NamedTuple):
    """That a rule leaves a URL out."""

    url_id: int
    rule: Rule
    witness: int  # the URL that it was compared with


_REASON_BY_RULE = {
    Rule.SAME_CONTENT: Reason.DUPLICATE,
    Rule.MADE_UP_ANSWER: Reason.SOFT_404,
    Rule.HOME_PAGE_AGAIN: Reason.SOFT_404,
    Rule.PAST_THE_END: Reason.EMPTY,
    Rule.SIMPLER_URL: Reason.VARIANT,
    Rule.REPEATED_PAGE: Reason.VARIANT,
    Rule.FORM: Reason.EMPTY,
    Rule.SEARCH_RESULTS: Reason.VARIANT,
    Rule.FILLER: Reason.TRAP,
    Rule.COPIED_TEXT: Reason.VARIANT,
    Rule.ACTION: Reason.EMPTY,
    Rule.HISTORY: Reason.VARIANT,
    Rule.EMPTY_VIEW: Reason.EMPTY,
    Rule.VIEW_OF_A_VIEW: Reason.VARIANT,
    Rule.NOTICE: Reason.EMPTY,
    Rule.OUTVOTED: Reason.VARIANT,
    Rule.BUDGET_SPENT: Reason.TRAP,
    Rule.BARREN_SAMPLE: Reason.SKIPPED,
}
_VERDICTS = ("successors", "broken_canonicals", "witnesses", "rules")  # what judging alters besides the reasons
_REASONS = tuple(Reason)  # calling an enum is slow
# Depths count from here for what only a seed leads to.
UNLINKED = 1 << 30


class Column(array):  # type: ignore[type-arg]  # array takes no type argument before Python 3.12
    """Unsigned integers that are stored as their bytes."""

    def grow(self, length: int) -> None:
        self.frombytes(bytes((length - len(self)) * self.itemsize))


class CrawlResult(Struct):
    """Each URL's reason, depth and parent, by id."""

    reasons: bytearray = field(default_factory=bytearray)
    depths: Column = field(default_factory=lambda: Column("I"))
    parents: Column = field(default_factory=lambda: Column("I"))  # 0: none
    content_hashes: Column = field(default_factory=lambda: Column("Q"))
    signatures: Column = field(default_factory=lambda: Column("Q"), name="essence_hashes")
    successors: dict[int, int] = {}  # what a redirect, a non-canonical page or a duplicate gives way to
    broken_canonicals: set[int] = set()
    unknown: set[int] = set()  # could not be checked this time
    cut_pages: set[int] = set()  # read only in part
    shells: int = 0
    limits: set[str] = set()  # the options that cut the walk
    unvisited: int = 0  # how many URLs the run had no time left for
    witnesses: dict[int, int] = {}  # for a page that its content leaves out, the URL that it was compared with
    rules: dict[int, Rule] = {}  # and the name of the rule that did so
    reader: int = 0  # a mark of the release and the selectors with which its pages were read
    run: int = 0
    inputs: int = 0  # a hash of its options and seeds
    settled_at: float = 0.0  # when it was walked; 0 if it rests on a failure, or on what was listed before

    def grow(self, length: int) -> None:
        if length > len(self.reasons):
            length += 1024
            self.reasons += bytes(length - len(self.reasons))
            for column in (self.depths, self.parents, self.content_hashes, self.signatures):
                column.grow(length)

    def reason(self, url_id: int) -> Reason:
        return _REASONS[self.reasons[url_id] if url_id < len(self.reasons) else 0]

    def was_fetched(self, url_id: int) -> bool:
        """Also if a pattern or a trap then left it out."""
        return self.reason(url_id).was_fetched or bool(self.signatures[url_id] or self.content_hashes[url_id])

    def is_cut(self, url_id: int) -> bool:
        return self.reasons[url_id] == Reason.TRAP

    def is_passed_over(self, url_id: int) -> bool:
        return self.reasons[url_id] in (Reason.TRAP, Reason.SKIPPED)

    def leave_out(self, verdict: Verdict) -> None:
        url_id, self.rules[url_id], self.witnesses[url_id] = verdict
        self.reasons[url_id] = _REASON_BY_RULE[verdict.rule]

    def verdict(self, url_id: int) -> Verdict | None:
        """URLs that were passed over may be millions, so theirs is not stored: its witness is the page that links."""
        if url_id in self.rules:
            return Verdict(url_id, self.rules[url_id], self.witnesses[url_id])
        rule = {Reason.TRAP: Rule.BUDGET_SPENT, Reason.SKIPPED: Rule.BARREN_SAMPLE}.get(self.reason(url_id))
        return Verdict(url_id, rule, self.parents[url_id]) if rule else None

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """The verdicts that are given inside are taken back."""
        reasons, kept = self.reasons[:], {name: copy(getattr(self, name)) for name in _VERDICTS}
        yield
        self.reasons[: len(reasons)] = reasons
        for name, value in kept.items():
            setattr(self, name, value)

    def detours(self) -> set[int]:
        """The URLs that are not listed, but lie on the way to one that is."""
        found, level = {0}, set(compress(self.parents, map(Reason.LISTED.__eq__, self.reasons)))
        while level := {url_id for url_id in level - found if self.reasons[url_id] != Reason.LISTED}:
            found |= level
            level = set(map(self.parents.__getitem__, level))
        return found - {0}

    def is_worth_a_link(self, url_id: int) -> bool:
        return self.reason(url_id) in (Reason.LISTED, Reason.NOT_HTML)

    def depth(self, url_id: int) -> int | None:
        linked = self.reason(url_id) and self.depths[url_id] < UNLINKED
        return self.depths[url_id] if linked else None

    def ids(self, reason: Reason) -> Iterator[int]:
        position = 0
        while (position := self.reasons.find(reason, position + 1)) > 0:
            yield position

    def seen(self) -> Iterator[int]:
        return (url_id for url_id, reason in enumerate(self.reasons) if reason)

    @property
    def listed(self) -> int:
        return self.reasons.count(Reason.LISTED)

    @property
    def complete(self) -> bool:
        return not self.limits and not self.unvisited

    def left_out(self) -> dict[str, int]:
        counts = Counter({reason.label: self.reasons.count(reason) for reason in Reason if reason > Reason.LISTED})
        return dict((+counts).most_common())

    def redirect_chain(self, url_id: int) -> list[int]:
        """From a URL to where its redirects end. In a loop, the last one is a redirect too."""
        chain = {url_id: None}
        while self.reasons[url_id] == Reason.REDIRECT and (url_id := self.successors.get(url_id, url_id)) not in chain:
            chain[url_id] = None
        return list(chain)

    def redirects_in_a_loop(self, url_id: int) -> bool:
        end = self.redirect_chain(url_id)[-1]
        return self.reasons[end] == Reason.REDIRECT and end in self.successors

    def click_path(self, url_id: int) -> list[int]:
        path = {url_id: None}
        while (url_id := self.parents[url_id]) and url_id not in path:
            path[url_id] = None
        return list(reversed(path))
