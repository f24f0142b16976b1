"""A table for a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from crawler.report.text import printable
from crawler.result import Changes

Cell = str | int | None  # None: a number that is not known


def table_lines(rows: Sequence[Mapping[str, Cell]]) -> Iterator[str]:
    """Text to the left and numbers to the right. A column with no text in it is left out."""
    columns = []
    for heading in rows[0]:
        cells = [row[heading] for row in rows]
        texts = [heading, *map(_text_of, cells)]
        align, width = str.ljust if isinstance(cells[0], str) else str.rjust, max(map(len, texts))
        columns += [[align(text, width) for text in texts]] if any(texts[1:]) else []
    return ("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def change_cells(changes: Changes | None) -> dict[str, Cell]:
    return {name.title(): getattr(changes, name, None) for name in vars(Changes())}


def _text_of(cell: Cell) -> str:
    return printable(cell) if isinstance(cell, str) else "-" if cell is None else f"{cell:,}"
