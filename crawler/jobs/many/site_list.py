"""A list of sites: one on each line, or one column of a spreadsheet's export."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from w3lib.encoding import html_to_unicode

from crawler.errors import UsageError
from crawler.sitemap.reader.lists import bare_cell, best_delimiter
from crawler.urls.typed import HOST

MAX_LIST_BYTES = 16 * 1024 * 1024

_SITE = re.compile(rf"https?://\S+|{HOST}(?:[/?#]\S*)?", re.IGNORECASE)
_MEANT_AS_A_SITE = re.compile(r"\S*(?::/|//|\w\.+[^\W\d])\S*")
_SITE_HEADING = re.compile(r"\b(?:(?:web ?)?sites?|urls?|domains?|home ?page)\b(?![ _]name)", re.IGNORECASE)
_COMMENT = re.compile(r'^[ \t]*(?:#|//)(?![,;\t]*\d*[,;\t]).*|^"#[^"\n]*"[,;\t]*$|(?<! ) +# [^"\n]*$', re.MULTILINE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = dict[int, str]  # the cells that are not empty, by column


def read_site_list(path: Path) -> list[str]:
    """The sites as they are written. A bad one among them is kept, so that it is reported."""
    text = _COMMENT.sub("", _text_of(path))
    try:
        rows = list(_rows(text, best_delimiter(text.splitlines(), _is_site_alone)))
    except csv.Error as error:
        raise UsageError(f"Cannot read the list {path}: {error}. Look for a quote that is never closed.") from None
    counts = _sites_by_column(rows)
    if not counts:
        raise UsageError(f"{path} names no site. Write one on each line, such as example.com, or in one column.")
    if counts.total() == sum(map(len, rows)):  # no table, but perhaps several sites on a line
        return [cell for row in rows for cell in row.values()]
    column = _site_column(rows, counts)
    cells = [row[column] for row in rows if column in row]
    first = next(index for index, cell in enumerate(cells) if _SITE.fullmatch(cell) or _MEANT_AS_A_SITE.fullmatch(cell))
    headings = set(cells[:first])
    return [cell for cell in cells if cell not in headings]


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read the list {path}: {error.strerror}.") from None
    if content.startswith(_WORKBOOKS):
        raise UsageError(f"{path} is a workbook or an archive. Save the sheet as CSV, and give that to -i.")
    if len(content) > MAX_LIST_BYTES:
        raise UsageError(f"The list {path} is over the limit of {MAX_LIST_BYTES >> 20} MiB. Split it.")
    return "\n".join(html_to_unicode(None, content)[1].splitlines())


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        cleaned = map(bare_cell, cells)
        yield {column: cell for column, cell in enumerate(cleaned) if cell}


def _is_site_alone(cell: str) -> bool:
    """With the wrong delimiter, a URL swallows the cells after it."""
    return bool(_SITE.fullmatch(cell) and not re.search(r"[,;|]", cell))


def _sites_by_column(rows: list[Row]) -> Counter[int]:
    return Counter(column for row in rows for column, cell in row.items() if _SITE.fullmatch(cell))


def _site_column(rows: list[Row], counts: Counter[int]) -> int:
    """Of the columns with sites: one whose heading says so, else the fullest, else the first."""

    def is_headed(column: int) -> bool:
        cells = (row[column] for row in rows if column in row)
        return any(map(_SITE_HEADING.search, takewhile(lambda cell: not _SITE.fullmatch(cell), cells)))

    likely = sorted(column for column, count in counts.items() if 2 * count >= max(counts.values()))
    return max(likely, key=lambda column: (is_headed(column), counts[column]))
