"""What the reader finds in a sitemap file, as it is written there and not yet judged."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from msgspec import Struct

from crawler.sitemap.entry import Alternate

Kind = Literal["urlset", "index", "text", "rss", "atom"]
_NO_ATTRIBUTES: Mapping[str, str] = MappingProxyType({})  # shared: most elements have none
_DECIMAL = re.compile(r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)")


class Element(Struct, gc=False):
    """An XML element. Its name is in lower case, with an extension's usual prefix: `image:loc`."""

    name: str
    line: int
    text: str = ""
    attributes: Mapping[str, str] = _NO_ATTRIBUTES
    children: Sequence["Element"] = ()

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def all(self, name: str) -> Iterator["Element"]:
        return (child for child in self.children if child.name == name)

    def value(self, name: str) -> str | None:
        """The text of the first child with this name."""
        for child in self.children:
            if child.name == name:
                return child.text
        return None

    def text_of(self, name: str) -> str:
        """As `value`, but a missing child counts as an empty one."""
        return self.value(name) or ""

    def number(self, lowest: float, highest: float) -> float | None:
        """The text as a number, if it is a decimal in this range."""
        text = self.text
        return float(text) if _DECIMAL.fullmatch(text) and lowest <= float(text) <= highest else None


class Item(Struct, gc=False):
    """One page of a sitemap, or one child of an index."""

    loc: str  # empty if the entry has none
    lastmod: str | None
    file: str
    line: int
    element: Element  # the whole entry, with its extensions

    def line_of(self, field: str) -> int:
        return next((child.line for child in self.element.all(field)), self.line)

    @property
    def alternates(self) -> list[Alternate]:
        links = (link for link in self.element.all("xhtml:link") if "hreflang" in link.attributes)
        return [Alternate(link.get("hreflang"), link.get("href")) for link in links]


class Defect(Struct, frozen=True):
    """A fault in how a file is written."""

    check: str
    message: str
    line: int | None = None
    cause: str | None = None  # if the check's usual advice does not fit


class SitemapFile(Struct):
    """What is known of a file so far. Reading fills it in."""

    location: str | Path  # a `str` is a URL
    depth: int = 0  # how many indexes lead to it
    any_list: bool = False  # it need not be a sitemap: RSS 1.0 is read, and the lines of any text are given as they are
    listed_by: Item | None = None  # the first entry of an index that names it
    kind: Kind | None = None  # None if it could not be opened or is not a sitemap
    status: int | None = None  # the HTTP status
    namespaces: set[str] = set()  # those that its root element declares
    is_our_index: bool = False
    base: str = ""  # the root element's xml:base
    complete: bool = False  # it is a sitemap, and no limit or damage has hidden any of its entries

    @property
    def name(self) -> str:
        return str(self.location)


class Batch(Struct):
    """The next stretch of one file. Every file gives at least one batch."""

    file: SitemapFile
    items: list[Item]
    defects: list[Defect]

    @property
    def pages(self) -> list[Item]:
        """The entries that name a page. Those of an index name files."""
        return [] if self.file.kind == "index" else [item for item in self.items if item.loc]

    @property
    def loss(self) -> str | None:
        """Why the file cannot be read to its end, if this batch has found that out."""
        return self.defects[-1].message if self.defects and not self.file.complete else None
