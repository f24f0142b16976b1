"""Which pages with text of their own go to the browser for the links that their scripts add."""

import re
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from crawler.fetch.conditional import Validators
from crawler.parse.page import Page
from crawler.parse.scripts import Code, Scripts
from crawler.store.record import DAY_SECONDS, Record
from crawler.urls.templates import template_of

_NUMBERED_SEGMENT = re.compile(r"(?<![^/])[^/\d]*+\d[^/]*+")
_ENOUGH_LOOKALIKES = 3
_SAMPLE_SECONDS = 6.5 * DAY_SECONDS  # a week, for a run that starts a little earlier than the last


class ScriptFile(Struct, array_like=True, frozen=True):
    """What is remembered of one of the site's scripts."""

    code: Code
    size: int = 0  # it shows an edit, where a hash would also show a token or a timestamp
    validators: Validators | None = None
    name: str = ""  # with its query


class Sample(Struct, array_like=True, frozen=True):
    """When a kind of page was last put to the test, and how many pages it had."""

    taken_at: float
    size: int


class BrowserNeeds(Struct):
    """What sampling has shown of a site. It is stored under KEY and its fields' names, which never change."""

    KEY: ClassVar[str] = "BrowserNeeds"

    pages: set[str] = set()  # their scripts add links that lead to pages which nothing else leads to
    kinds: set[int] = set()  # those with several such pages
    samples: dict[int, Sample] = {}  # by a kind's mark
    is_unfinished: bool = False  # a sample failed, or there was no time or no browser for it
    files: dict[str, ScriptFile] = {}  # by path
    junk: set[str] = set()  # the variants, forms and trap pages of the kinds that are rendered
    shell_kinds: set[int] = set()  # those with a shell that the browser changed
    lookalikes: dict[int, dict[int, str]] = {}  # by kind and signature, apparent shells that it left as they were

    def forget_old_samples(self, now: float) -> bool:
        """Data can change what a script adds, and nothing shows that. Returns whether there were any."""
        count = len(self.samples)
        self.samples = {mark: it for mark, it in self.samples.items() if abs(now - it.taken_at) < _SAMPLE_SECONDS}
        return len(self.samples) < count

    def covers(self, name: str, page: Page) -> bool:
        if not page.scripts or name in self.junk:
            return False
        return name in self.pages or hash_of(pattern_of(name), group_of(page.scripts)) in self.kinds

    def may_be_lookalike(self, name: str, page: Page) -> bool:
        """A *lookalike* has a shell's signs, but the links in its main content are all that it has to show."""
        return (
            bool(page.shell and page.blocks and page.blocks.links) and _shell_kind(name, page) not in self.shell_kinds
        )

    def is_lookalike(self, name: str, page: Page) -> bool:
        """An app sends one shell for all its pages, so only pages that differ can speak for their kind."""
        if not self.may_be_lookalike(name, page):
            return False
        known = self.lookalikes.get(_shell_kind(name, page), {})
        return len(known) >= _ENOUGH_LOOKALIKES or known.get(page.signature) == name

    def note_shell(self, name: str, page: Page, *, was_changed: bool) -> None:
        if was_changed:
            self.shell_kinds.add(_shell_kind(name, page))
        else:
            self.lookalikes.setdefault(_shell_kind(name, page), {}).setdefault(page.signature, name)

    def is_owed(self, name: str, record: Record) -> bool:
        """The record was made before its page was known to need the browser."""
        page = record.page
        if not (self.pages and page) or record.trouble:
            return False
        was_tried = page.added_links is not None or page.lacks_links or page.rendered or page.shell
        return not was_tried and self.covers(name, page)


def path_of(name: str) -> str:
    return name.partition("?")[0]


def pattern_of(name: str) -> str:
    folders = _NUMBERED_SEGMENT.sub("*", path_of(name)).rstrip("/").split("/")[1:-1]
    return ascii((folders[:2], len(folders), "?" in name))


@lru_cache(maxsize=256)
def group_of(scripts: Scripts) -> int:
    """Pages of one group run the same scripts, and leave the same room for them."""
    return hash_of(list(map(path_of, scripts.files)), signs_of(scripts))


def signs_of(scripts: Scripts) -> tuple[bool, bool, bool, bytes]:
    """What a page itself shows of its scripts, less what may differ from page to page."""
    inline = scripts.inline
    return inline.writes_links, inline.loads, bool(inline.addresses), scripts.empty_boxes


def _shell_kind(name: str, page: Page) -> int:
    return hash_of(template_of(path_of(name)), page.scripts and list(map(path_of, page.scripts.files)))


def hash_of(*parts: object) -> int:
    return xxh3_64_intdigest(ascii(parts).encode())
