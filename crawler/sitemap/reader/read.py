"""Reads one file of any sitemap form, in flat memory, and gets past what is wrong with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import chain
from typing import BinaryIO
from urllib.parse import urljoin

from crawler.errors import UsageError
from crawler.sitemap.names import FOREIGN, OUR_MARK
from crawler.sitemap.reader.decode import Decoder
from crawler.sitemap.reader.lenient import LenientParser
from crawler.sitemap.reader.raw import Batch, Defect, Element, Item, Kind, SitemapFile

MAX_ENTRY_CHARS = 4 * 1024 * 1024
MAX_ENTRIES_AND_DEFECTS = 2_000_000

_HEAD_CHARS = 4_096
_MARK_CHARS = 256
_RSS_1 = "http://purl.org/rss/1.0/"
_KINDS: dict[str, Kind] = {"urlset": "urlset", "sitemapindex": "index", "rss": "rss", "feed": "atom"}
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ROOT = re.compile(r"<(?:\w+:|!doctype )?(urlset|sitemapindex|rss|feed|html|head|body)[\s/>]", re.IGNORECASE)
_URL_LINE = re.compile(r"""^[ \t"]*+https?://""", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"(\s*+)([^\n]*+)")
_FIRST_CELL = re.compile(r'"([^"]*)"(?:[,;\t].*)?|([^\t]*)\t.*')


class UnreadableError(UsageError):
    """A sitemap cannot be opened, or is not a sitemap."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def read_file(file: SitemapFile, stream: BinaryIO) -> Iterator[Batch]:
    """The items and defects in `stream`. `file.kind` is set by the first batch, unless it is no sitemap."""
    defects: list[Defect] = []
    decoder = Decoder(defects)
    chunks = decoder.chunks(stream)
    head = _head(chunks)
    file.is_our_index = OUR_MARK in head[:_MARK_CHARS]
    try:
        file.kind = "text" if file.any_list and _is_plain_text(head) else _kind(head, file.any_list)
    except UnreadableError as error:
        yield Batch(file, [], [Defect(*decoder.stopped or ("sitemap-unreadable", str(error)))])
        return
    parser = _LineParser(file, defects) if file.kind == "text" else LenientParser(file, defects)
    count = 0
    for chunk in chain([head], chunks, [None]):
        file.complete = not decoder.stopped
        elements = parser.close() if chunk is None else parser.feed(chunk)
        items = _items(file, elements, defects)
        count += len(elements) + len(defects)
        if limit := _limit_passed(parser.held_chars, count):
            file.complete = False
            stop = Defect("too-large", f"Reading stopped at the limit of {limit}.", parser.line)
            yield Batch(file, items, [*defects, stop])
            return
        yield Batch(file, items, defects.copy())
        defects.clear()


def _limit_passed(held_chars: int, count: int) -> str | None:
    if held_chars > MAX_ENTRY_CHARS:
        return f"{MAX_ENTRY_CHARS:,} characters in one entry"
    if count > MAX_ENTRIES_AND_DEFECTS:
        return f"{MAX_ENTRIES_AND_DEFECTS:,} entries and faults in one file"
    return None


def _head(chunks: Iterator[str]) -> str:
    """Enough of the text to tell its kind by, however many blank lines and comments it starts with."""
    head = ""
    for chunk in chunks:
        head += chunk
        if len(head) > MAX_ENTRY_CHARS or len(_COMMENT.sub("", head).strip()) > _HEAD_CHARS:
            break
    return head


def _is_plain_text(head: str) -> bool:
    return not (head.lstrip().startswith(("<", "{", "[")) or "\0" in head or _ROOT.search(head))


def _kind(head: str, any_list: bool) -> Kind:
    head = _COMMENT.sub("", head).strip()
    if any_list and "<rdf:RDF" in head and _RSS_1 in head:  # search engines do not take it, but it names pages
        return "rss"
    if root := _ROOT.search(head):
        if kind := _KINDS.get(root[1].lower()):
            return kind
        raise UnreadableError("It is an HTML page, not a sitemap.")
    if not head:
        raise UnreadableError("It is empty, not a sitemap.")
    if head.startswith(("<", "{", "[")) or not _URL_LINE.search(head):
        raise UnreadableError("It is not a sitemap: it has no <urlset>, index, feed or lines of full URLs.")
    return "text"


def _items(file: SitemapFile, elements: list[Element], defects: list[Defect]) -> list[Item]:
    name = file.name
    if file.kind == "text":
        return [Item(line.text, None, name, line.line, line) for line in elements]
    if file.kind == "rss":
        items = (item for item in elements if item.name == "item")
        return [Item(_rss_link(item), item.value("pubdate"), name, item.line, item) for item in items]
    if file.kind == "atom":
        entries = (entry for entry in elements if entry.name == "entry")
        return [Item(_atom_link(file, e), e.value("updated") or e.value("modified"), name, e.line, e) for e in entries]
    return list(_protocol_items(name, "url" if file.kind == "urlset" else "sitemap", elements, defects))


def _protocol_items(file: str, tag: str, elements: list[Element], defects: list[Defect]) -> Iterator[Item]:
    for element in elements:
        loc = element.text if element.name == "loc" else element.value("loc")
        if element.name != tag and not element.name.startswith(FOREIGN):
            defects.append(Defect("invalid-element", f"<{element.name}> must be <{tag}>.", element.line))
        if loc or element.name == tag:
            yield Item(loc or "", element.value("lastmod"), file, element.line, element)


def _rss_link(item: Element) -> str:
    permalinks = (guid.text for guid in item.all("guid") if guid.get("isPermaLink") != "false")
    return item.value("link") or next(permalinks, "")


def _atom_link(file: SitemapFile, entry: Element) -> str:
    """As it is written, unless an xml:base says what it is relative to."""
    link = next((link for link in entry.all("link") if link.get("rel") in ("", "alternate")), Element("link", 0))
    href, bases = link.get("href"), (file.base, entry.get("xml:base"), link.get("xml:base"))
    if href and any(bases):
        with suppress(ValueError):
            return reduce(urljoin, [*bases, href], file.location if isinstance(file.location, str) else "")
    return href


class _LineParser:
    """The text form: one URL on each line."""

    def __init__(self, file: SitemapFile, defects: list[Defect]) -> None:
        self.line = 1
        self._file = file
        self._defects = defects
        self._held = ""

    @property
    def held_chars(self) -> int:
        return len(self._held)

    def feed(self, chunk: str) -> list[Element]:
        text, newline, self._held = (self._held + chunk).rpartition("\n")
        elements = []
        for blanks, content in _LINE.findall(text + newline):
            self.line += blanks.count("\n")
            if content:
                elements.append(Element("url", self.line, self._url(content.rstrip())))
        return elements

    def close(self) -> list[Element]:
        return self.feed("\n") if self._file.complete else []  # half a line is half a URL

    def _url(self, content: str) -> str:
        if not self._file.any_list and (cell := _FIRST_CELL.fullmatch(content)):
            self._defects.append(Defect("invalid-loc", "A line must hold a URL and nothing else.", self.line))
            return "".join(cell.groups("")).strip()
        return content
