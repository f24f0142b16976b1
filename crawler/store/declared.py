"""What is remembered of the sitemaps and feeds that a site declares."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct, field

from crawler.fetch.conditional import Validators
from crawler.store.crawl_result import Column


class DeclaredFile(Struct):
    """One sitemap or feed as it was last read, so that it is not read again while it stays the same."""

    run: int  # that read it
    digest: int
    validators: Validators | None
    ids: Column = field(default_factory=lambda: Column("I"))  # of its pages; none if we wrote it
    children: list[str] = []  # the files of an index


class Declared(Struct):
    """The files by their URLs, and the pages that any such file has ever led us to list."""

    KEY: ClassVar[str] = "Declared"

    files: dict[str, DeclaredFile] = {}
    pages: Column = field(default_factory=lambda: Column("I"))
    listed_on: Column = field(default_factory=lambda: Column("I"))  # for each page, the last day, counted from 1970

    def ids(self) -> Iterator[int]:
        yield from self.pages
        for file in self.files.values():
            yield from file.ids
