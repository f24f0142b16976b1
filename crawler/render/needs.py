"""Which pages with text of their own go to the browser for the links that their scripts add."""

import re
from typing import ClassVar

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from crawler.fetch.conditional import Validators
from crawler.parse.page import Page
from crawler.parse.scripts import Code, Scripts
from crawler.store.record import Record

_NUMBERED_SEGMENT = re.compile(r"[^/\d]*+\d[^/]*+")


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

    def covers(self, name: str, page: Page) -> bool:
        if not page.scripts:
            return False
        return name in self.pages or (bool(self.kinds) and kind_of(name, page.scripts) in self.kinds)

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


def hash_of(*parts: object) -> int:
    return xxh3_64_intdigest(ascii(parts).encode())
