"""What is remembered of one URL. New fields go last and have a default, so that old state still opens."""

from msgspec import Struct

from crawler.fetch.conditional import Validators
from crawler.fetch.response import Failure, Outcome
from crawler.parse.page import ChangedBlock, Page

DAY_SECONDS = 86_400
GRACE_SECONDS = 7 * DAY_SECONDS
GRACE_RUNS = 3


class Version(Struct, array_like=True, frozen=True, gc=False):
    """A page's content since its last edit, and the date of that."""

    signature: int
    lastmod: str | None
    source: str | None  # of the lastmod: a key of `SOURCES` in dates/versions.py
    first_seen_at: float  # when the page was, in any version
    changes: int = 0  # how many edits were seen since
    earlier: tuple[tuple[int, str | None], ...] = ()  # the signature and lastmod of the last few versions
    kept: str = ""  # the name of the rule by which the latest change was no edit


class Change(Struct, array_like=True, gc=False):
    """How a page differs from its version. It waits for the end of a run that the guard lets through."""

    base: Page  # as it was when its version was last confirmed
    seen_at: float
    header_date: str | None = None
    blocks: list[ChangedBlock] = []


class Streak(Struct, array_like=True, frozen=True, gc=False):
    """For how long every run has seen the same thing."""

    since: float
    runs: int = 1


class Trouble(Struct, array_like=True, frozen=True, gc=False):
    """A failure: the latest attempts left it unknown whether the page is there."""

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
    """The facts about one URL, as the last attempts found them."""

    run: int  # the last one to ask
    checked_at: float
    options_hash: int
    # The last real answer. It outlives any trouble that follows it.
    status: int = 0
    media_type: str = ""
    location: str | None = None  # the name that a redirect leads to
    spelling: str | None = None  # the server insists on this one
    validators: Validators | None = None
    page: Page | None = None
    links: bytes = b""  # packed ids
    nofollow_links: bytes = b""
    version: Version | None = None
    change: Change | None = None
    gone: Streak | None = None  # of 404 or 410
    trouble: Trouble | None = None
    is_setback: bool = False  # unlike the answer before it, this one may take pages out of the sitemap
    changed_in: int = 0  # the last run whose answer said anything else than the one before
    reshaped_in: int = 0  # the last of those in which that was more than a small edit of its text

    @property
    def is_surely_gone(self) -> bool:
        gone = self.gone
        return bool(gone and gone.runs >= GRACE_RUNS and self.checked_at - gone.since >= GRACE_SECONDS)

    @property
    def confirmed_page(self) -> Page | None:
        """What a new answer is compared with."""
        return self.change.base if self.change else self.page

    @property
    def changed_at(self) -> float:
        return self.change.seen_at if self.change else self.version.first_seen_at if self.version else self.checked_at

    def written_as(self, name: str) -> str:
        return self.spelling or (self.page and self.page.spelling) or name
