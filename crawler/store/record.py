"""What is remembered of one URL. New fields go last and have a default, so that old state still opens."""

from array import array
from collections.abc import Iterable, Sequence

from msgspec import Struct

from crawler.fetch.conditional import Validators
from crawler.fetch.response import Failure, Outcome
from crawler.parse.page import Page

DAY_SECONDS = 86_400
GRACE_SECONDS = 7 * DAY_SECONDS
GRACE_RUNS = 3


class Version(Struct, array_like=True, frozen=True, gc=False):
    """One state of a page's main content."""

    signature: int
    lastmod: str | None
    source: str | None  # of the lastmod: "page", "header" or "seen"
    first_seen_at: float  # when the page was, in any version
    changes: int = 0  # how many were seen since
    line_hashes: bytes = b""  # of a page that is made anew for each request


class Streak(Struct, array_like=True, frozen=True, gc=False):
    """For how long every run has seen the same thing."""

    since: float
    runs: int = 1


class Trouble(Struct, array_like=True, frozen=True, gc=False):
    """The latest attempts left it unknown whether the page is there."""

    status: int
    failure: Failure | None
    message: str
    streak: Streak

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.status, self.failure, self.message)

    def is_recent(self, now: float) -> bool:
        return now - self.streak.since < GRACE_SECONDS or self.streak.runs <= GRACE_RUNS


class Record(Struct, array_like=True, gc=False):
    run: int  # the last one to ask
    checked_at: float
    options_hash: int
    # The last real answer. It outlives any trouble that follows it.
    status: int = 0
    media_type: str = ""
    location: str | None = None  # the name that a redirect leads to
    sets_cookie: bool = False  # unused, but fields are stored by position
    spelling: str | None = None  # the server insists on this one
    validators: Validators | None = None
    page: Page | None = None
    links: bytes = b""  # packed ids
    nofollow_links: bytes = b""
    fetched_twice: bool = False  # `page.lines` holds only what both fetches had
    version: Version | None = None
    published_version: Version | None = None  # what to fall back on if `version` came from a bad night
    gone: Streak | None = None  # of 404 or 410
    trouble: Trouble | None = None
    steady_links: bytes | None = None  # those that two fetches had, if they differed

    @property
    def is_surely_gone(self) -> bool:
        gone = self.gone
        return bool(gone and gone.runs >= GRACE_RUNS and self.checked_at - gone.since >= GRACE_SECONDS)

    def steady_among(self, links: Sequence[int]) -> Sequence[int]:
        """Without those that a second fetch showed to be random."""
        return links if self.steady_links is None else in_both(self.steady_links, links)

    def written_as(self, name: str) -> str:
        return self.spelling or (self.page and self.page.spelling) or name


def in_both(packed: bytes, others: Iterable[int | None]) -> "array[int]":
    return array("I", filter(set(others).__contains__, array("I", packed)))
