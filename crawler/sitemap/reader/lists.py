"""Lists of pages as people keep them: URLs, paths or bare hosts, alone on a line or in a spreadsheet's export."""

import csv
import re
from collections.abc import Iterator
from itertools import takewhile

_ADDRESS = re.compile(r"https?://|/|(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?/|www\.", re.IGNORECASE)
_RELATIVE = re.compile(r"[^\s/,;|]+(?:/.*)?")
_HEADING = re.compile(r"(?:url|address|loc|link|page|path)(?:e?s)?:?", re.IGNORECASE)
_DELIMITERS = "\t;,|"


def is_address(text: str) -> bool:
    return _ADDRESS.match(text) is not None


def rows_in(lines: list[str]) -> Iterator[list[str]]:
    """For each line that has any, the cells that may name a page. Raises csv.Error."""
    lines = [line for line in lines if not line.startswith("#")]
    if delimiter := _delimiter_of(lines):
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells := list(filter(is_address, map(str.strip, row))):
                yield cells
        return
    for line in lines:
        text = line.partition("\t")[0].strip("\"' ")
        if is_address(text) or (_RELATIVE.fullmatch(text) and not _HEADING.fullmatch(text)):
            yield [text]


def _delimiter_of(lines: list[str]) -> str | None:
    """A URL may hold commas. So a table is known by its heading, or by a delimiter on every line."""
    headings = list(takewhile(lambda line: not _has_address(line), lines))
    body = list(filter(_has_address, lines))
    for mark in _DELIMITERS:
        marked = sum(mark in line for line in body)
        is_headed = mark == "\t" or any(mark in line for line in headings)
        if (is_headed and marked > len(body) / 2) or marked == len(body) > 1:
            return mark
    return None


def _has_address(line: str) -> bool:
    return any(is_address(cell.lstrip("\"' ")) for cell in re.split(f"[{_DELIMITERS}]", line))
