"""What a site's sitemaps list, by the ids of a crawl."""

import pickle
import tempfile
import weakref
from collections.abc import Iterator
from io import SEEK_END

from msgspec import Struct

from crawler.checks.findings import finding
from crawler.findings import Finding
from crawler.sitemap.entry import Alternate
from crawler.sitemap.reader.raw import Item
from crawler.store.crawl_result import Column
from crawler.store.database import Store
from crawler.urls.normal import normal_escapes, split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site


class Listing(Struct, frozen=True, gc=False):
    """One entry of a sitemap."""

    loc: str
    file: str
    line: int
    lastmod: str | None
    alternates: tuple[Alternate, ...]  # those on the site, by their names
    url_id: int  # 0: it is on another site
    is_exact: bool  # and not under the other scheme or www., or with tracking or a fragment

    def fault(self, check: str, message: str) -> Finding:
        return finding(check, self.loc, message, file=self.file, line=self.line)


class Listed:
    """The distinct entries of the sitemaps. They wait in a temporary file, since there may be millions."""

    def __init__(self, store: Store, site: Site) -> None:
        self._store, self._site = store, site
        self._file = tempfile.TemporaryFile()  # noqa: SIM115  # it lasts for as long as a report may read its rows
        weakref.finalize(self, self._file.close)
        self._offsets = Column("Q")  # of each listing in the file
        self._numbers = Column("I")  # of the listing that has a URL exactly, from 1, by the URL's id
        self._inexact: dict[int, int] = {}  # the offset of each other listing, by the hash of its loc
        self._with_alternates = Column("Q")  # offsets
        self.ids = Column("I")

    def add(self, item: Item) -> None:
        name, is_exact = self._name_of(item.loc)
        if self._has(item.loc, name, is_exact):
            return
        if url_id := self._store.id_of(name) if name else 0:
            self.ids.append(url_id)
        self._offsets.append(offset := self._file.seek(0, SEEK_END))
        if is_exact:
            self._numbers.grow(max(len(self._numbers), url_id + 1))
            self._numbers[url_id] = len(self)
        else:
            self._inexact[hash(item.loc)] = offset
        lastmod = item.lastmod if item.element.name == "url" else None  # a feed's is often that of publication
        names = (Alternate(link.hreflang, self._name_of(link.href)[0]) for link in item.alternates)
        if alternates := tuple(link for link in names if link.href):
            self._with_alternates.append(offset)
        pickle.dump((item.loc, item.file, item.line, lastmod, alternates, url_id, is_exact), self._file)

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[Listing]:
        return map(self._read, self._offsets)

    def __contains__(self, url_id: int) -> bool:
        """Whether a sitemap lists this very URL."""
        return url_id < len(self._numbers) and bool(self._numbers[url_id])

    def get(self, url_id: int) -> Listing | None:
        return self._read(self._offsets[self._numbers[url_id] - 1]) if url_id in self else None

    def has(self, loc: str) -> bool:
        return self._has(loc, *self._name_of(loc))

    def inexact(self) -> Iterator[Listing]:
        return map(self._read, self._inexact.values())

    def with_alternates(self) -> Iterator[Listing]:
        return map(self._read, self._with_alternates)

    def seeds(self) -> Iterator[int]:
        """The listed URLs, and then their language versions."""
        yield from self.ids
        for listing in self.with_alternates():
            yield from (self._store.id_of(link.href) for link in listing.alternates)

    def _has(self, loc: str, name: str, is_exact: bool) -> bool:
        return (self._store.find(name) or 0) in self if is_exact else hash(loc) in self._inexact

    def _name_of(self, loc: str) -> tuple[str, bool]:
        """Its name, which is empty on another site, and whether that is all that the loc says."""
        url = absolute("about:blank", loc)
        if not url or not (name := self._site.name_of(url)).startswith("/"):
            return "", False
        origin, target = split_url(url)
        return name, "#" not in loc and origin + normal_escapes(target) == self._site.public_url(name)

    def _read(self, offset: int) -> Listing:
        self._file.seek(offset)
        return Listing(*pickle.load(self._file))
