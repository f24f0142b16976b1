"""What is remembered of a site's scripts, and which of its pages go to the browser because of it."""

import re
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct, field
from xxhash import xxh3_64_intdigest

from crawler.fetch.conditional import Validators
from crawler.parse.page import Page
from crawler.parse.scripts import Code, Scripts
from crawler.store.record import DAY_SECONDS, Record
from crawler.urls.learned_patterns import Patterns

_ENOUGH_LOOKALIKES = 4  # it takes so many URLs to learn a pattern from
_SAMPLE_SECONDS = 6.5 * DAY_SECONDS  # a week, for a run that starts a little earlier than the last

_patterns_of = lru_cache(maxsize=16)(Patterns)


class ScriptFile(Struct, array_like=True, frozen=True):
    """What is remembered of one of the site's scripts."""

    code: Code
    size: int = 0  # it shows an edit, where a hash would also show a token or a timestamp
    validators: Validators | None = None
    name: str = ""  # with its query


class Sample(Struct, array_like=True, frozen=True):
    """The note that a kind of page was put to the test."""

    code: int  # a hash of what its scripts held, and of the run's scope
    example: str  # one of its pages, since patterns are learned anew in each run
    size: int
    taken_at: float


class BrowserNeeds(Struct):
    """What sampling has shown of a site. It is stored under KEY and its fields' names, which never change."""

    KEY: ClassVar[str] = "BrowserNeeds"

    pages: set[str] = set()  # their scripts add links that lead to pages which nothing else leads to
    patterns: dict[int, list[str]] = {}  # by group, the expressions of the kinds that have several such pages
    junk: set[str] = set()  # the variants, forms and trap pages of those kinds
    samples: list[Sample] = []
    is_unfinished: bool = False  # a sample failed, or there was no time or no browser for it
    files: dict[str, ScriptFile] = {}  # by path
    # By their scripts and names, the signatures of apparent shells that the browser left as they were; else None.
    lookalikes: dict[int, dict[str, int | None]] = field(default_factory=dict, name="apparent_shells")

    def forget_old_samples(self, now: float) -> bool:
        """Data can change what a script adds, and nothing shows that. Returns whether there were any."""
        count = len(self.samples)
        self.samples = [sample for sample in self.samples if abs(now - sample.taken_at) < _SAMPLE_SECONDS]
        return len(self.samples) < count

    def covers(self, name: str, scripts: Scripts | None) -> bool:
        """The page is rendered for its links on every run."""
        if not scripts or name in self.junk:
            return False
        return name in self.pages or any(re.fullmatch(it, name) for it in self.patterns.get(group_of(scripts), ()))

    def is_owed(self, name: str, record: Record) -> bool:
        """The record was made before its page was known to need the browser."""
        page = record.page
        if not (self.pages and page) or record.trouble:
            return False
        was_tried = page.added_links is not None or page.lacks_links or page.rendered or page.shell
        return not was_tried and self.covers(name, page.scripts)

    def may_be_lookalike(self, name: str, page: Page) -> bool:
        """A *lookalike* has a shell's signs, but the links in its main content are all that it has to show."""
        return bool(page.shell and page.blocks and page.blocks.links) and None not in self._like(name, page).values()

    def is_lookalike(self, name: str, page: Page) -> bool:
        if not self.may_be_lookalike(name, page):
            return False
        known = self._like(name, page)
        return len(known) >= _ENOUGH_LOOKALIKES or known.get(name) == page.signature

    def note_shell(self, name: str, page: Page, *, was_changed: bool) -> None:
        """An app sends one shell for all its pages, so only pages that differ can speak for their kind."""
        known = self.lookalikes.setdefault(_files_of(page.scripts), {})
        if was_changed:
            known[name] = None
        elif page.signature not in known.values():
            known[name] = page.signature

    def _like(self, name: str, page: Page) -> dict[str, int | None]:
        """The apparent shells of a page's kind that have been rendered."""
        known = self.lookalikes.get(_files_of(page.scripts), {})
        pattern_of = _patterns_of(tuple(known)).of
        return {other: signature for other, signature in known.items() if pattern_of(other) is pattern_of(name)}


@lru_cache(maxsize=256)
def group_of(scripts: Scripts) -> int:
    """Pages of one group run the same scripts, and leave the same room for them."""
    return hash_of(_files_of(scripts), signs_of(scripts))


def signs_of(scripts: Scripts) -> tuple[bool, bool, bool, bytes]:
    """What a page itself shows of its scripts, less what may differ from page to page."""
    inline = scripts.inline
    return inline.writes_links, inline.loads, bool(inline.addresses), scripts.empty_boxes


def _files_of(scripts: Scripts | None) -> int:
    return hash_of(scripts and list(map(path_of, scripts.files)))


def path_of(name: str) -> str:
    return name.partition("?")[0]


def hash_of(*parts: object) -> int:
    return xxh3_64_intdigest(ascii(parts).encode())
