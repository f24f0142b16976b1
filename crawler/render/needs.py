"""Which pages with text of their own go to the browser for the links that their scripts add."""

import re
from typing import ClassVar

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from crawler.fetch.conditional import Validators
from crawler.parse.page import Page
from crawler.parse.scripts import Code, Scripts
from crawler.store.record import Record
from crawler.urls.templates import template_of

_NUMBERED_SEGMENT = re.compile(r"(?<![^/])[^/\d]*+\d[^/]*+")
_ENOUGH_LOOKALIKES = 3


class ScriptFile(Struct, array_like=True, frozen=True):
    """What is remembered of one of the site's scripts."""

    code: Code
    size: int = 0  # it shows an edit, where a hash would also show a token or a timestamp
    validators: Validators | None = None


class BrowserNeeds(Struct):
    """What sampling has shown of a site. It is stored under KEY and its fields' names, which never change."""

    KEY: ClassVar[str] = "BrowserNeeds"

    pages: set[str] = set()  # their scripts add links that lead to pages which nothing else leads to
    kinds: set[int] = set()  # those with several such pages
    sampled: set[int] = set()
    files: dict[str, ScriptFile] = {}  # by path
    junk: set[str] = set()  # the variants, forms and trap pages of the kinds that are rendered
    shell_kinds: set[int] = set()  # those with a shell that the browser changed
    lookalikes: dict[int, dict[int, str]] = {}  # by kind and signature, apparent shells that it left as they were

    def covers(self, name: str, page: Page) -> bool:
        if not page.scripts or name in self.junk:
            return False
        return name in self.pages or (bool(self.kinds) and kind_of(name, page.scripts) in self.kinds)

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


def kind_of(name: str, scripts: Scripts) -> int:
    """Pages of one kind are in like folders, run the same scripts and leave the same room for them."""
    folders = _NUMBERED_SEGMENT.sub("*", path_of(name)).rstrip("/").split("/")[1:-1]
    template = folders[:2], len(folders), "?" in name
    code = list(map(path_of, scripts.files)), scripts.inline.writes_links, scripts.inline.loads
    return hash_of(template, code, scripts.empty_boxes)


def _shell_kind(name: str, page: Page) -> int:
    return hash_of(template_of(path_of(name)), page.scripts and list(map(path_of, page.scripts.files)))


def hash_of(*parts: object) -> int:
    return xxh3_64_intdigest(ascii(parts).encode())
