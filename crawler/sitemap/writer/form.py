"""What every form of sitemap can do, and the plainest form: text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from crawler.sitemap.entry import Entry
from crawler.sitemap.writer.output import Output

Row = tuple[str, bytes]  # a page's loc and its record


class Form(ABC):
    """One format of sitemap file.

    A file is a frame around one record for each page, so its size is known before it is made.
    """

    has_limits = True

    def __init__(self, output: Output) -> None:
        self.output = output
        self.extensions_used: set[str] = set()  # by the records so far: no file need be searched for others

    @abstractmethod
    def record(self, entry: Entry) -> bytes: ...

    @abstractmethod
    def document(self, rows: Sequence[Row]) -> bytes:
        """A whole file. Its frame is never larger than that of a file without rows."""


def joined(rows: Sequence[Row]) -> bytes:
    return b"".join([record for _, record in rows])


class Text(Form):
    """A sitemap in plain text, with one URL a line."""

    def record(self, entry: Entry) -> bytes:
        return f"{entry.loc}\n".encode()

    def document(self, rows: Sequence[Row]) -> bytes:
        return joined(rows)
