"""Lists of pages as people keep them: URLs, paths or bare hosts, alone on a line or in a spreadsheet's export."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from crawler.urls.typed import starts_as_url

_RELATIVE = re.compile(r"[^\s/,;|]+(?:/.*)?")
_HEADING = re.compile(r"(?:url|address|loc|link|page|path)(?:e?s)?:?", re.IGNORECASE)
_WITH_FIGURES = re.compile(r"[^\s?,;|]++(?:[,;|]\d[\d.:/+%TZ-]*+)++")
_BULLET = re.compile(r"^(?:[-*\u2022]|\d+[.)])\s+")
_WRAPPING = " \t\n\xa0\u200b\u200e\u200f\ufeff\"'\u2018\u2019\u201c\u201d<>"
_DELIMITERS = "\t;,|"


def is_address(text: str) -> bool:
    return text.startswith(("/", "www.", "WWW.")) or starts_as_url(text)


def bare_cell(cell: str) -> str:
    """Without the bullet, quotes or invisible characters that come with text from a document or a mail."""
    return _BULLET.sub("", cell.strip()).strip(_WRAPPING)


def is_doubtful(lines: list[str]) -> bool:
    """Each line is like `/a,3`, which is taken for a URL and a figure but may be one URL."""
    return len(lines) > 1 and all(map(_WITH_FIGURES.fullmatch, lines))


def best_delimiter(lines: list[str], is_wanted: Callable[[str], object], marks: Iterable[str] = _DELIMITERS) -> str:
    """The one of `marks` that sets the most wanted cells free. Empty if there are no marks."""

    def wanted_cells(mark: str) -> int:
        return sum(bool(is_wanted(bare_cell(cell))) for line in lines for cell in line.split(mark))

    return max(marks, key=wanted_cells, default="")


def rows_in(lines: list[str]) -> Iterator[list[str]]:
    """For each line that has any, the cells that may name a page. Raises csv.Error."""
    if delimiter := best_delimiter(lines, is_address, _possible_delimiters(lines)):
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells := list(filter(is_address, map(bare_cell, row))):
                yield cells
        return
    for line in lines:
        text = bare_cell(line.partition("\t")[0].partition(" #")[0])
        if is_address(text) or (_RELATIVE.fullmatch(text) and not _HEADING.fullmatch(text)):
            yield [text]


def _possible_delimiters(lines: list[str]) -> Iterator[str]:
    """A URL may hold commas. So a table is known by its heading, or by cells on every line."""
    headings = list(takewhile(lambda line: not _has_address(line), lines))
    body = list(filter(_has_address, lines))
    is_one_column = any(map(_HEADING.fullmatch, headings))
    for mark in _DELIMITERS:
        marked = sum(mark in line for line in body)
        is_headed = mark == "\t" or any(mark in line for line in headings)
        is_on_every_line = not is_one_column and marked == len(body) > 1
        if (is_headed and marked > len(body) / 2) or (is_on_every_line and not _are_urls(body, mark)):
            yield mark


def _are_urls(lines: list[str], mark: str) -> bool:
    """As against rows of cells."""
    return all(_is_one_url(line, mark) for line in lines) and not is_doubtful(lines)


def _is_one_url(line: str, mark: str) -> bool:
    first, *others = line.split(mark)
    return is_address(first) and all(others) and not any(map(is_address, others)) and not re.search(r'[\s"]', line)


def _has_address(line: str) -> bool:
    return any(is_address(bare_cell(cell)) for cell in re.split(f"[{_DELIMITERS}]", line))
