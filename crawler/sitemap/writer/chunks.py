"""Cut a stream of records into parts that fit the limits and stay put from run to run."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import itemgetter

from crawler.errors import UsageError
from crawler.sitemap.entry import MAX_NEWS_PER_FILE
from crawler.sitemap.writer.form import Form, Row


class Splitter:
    """The cutter of a stream of rows into parts.

    It reads one row more than a file can hold, which is enough to know where the next part ends.
    """

    def __init__(self, rows: Iterator[Row], form: Form) -> None:
        self._rows = rows
        self._form = form
        self._room = form.output.max_bytes - len(form.document([]))
        self._max_urls = form.output.max_urls
        if not form.has_limits:
            self._room = self._max_urls = sys.maxsize - 1
        self._handed_out = 0
        self.in_order = True  # as far as it matters to the ranges
        self.waiting: list[Row] = []
        self._read_ahead()

    @property
    def count(self) -> int:
        """The rows read so far."""
        return self._handed_out + len(self.waiting)

    def fits_one_file(self) -> bool:
        return self._fitting() == len(self.waiting)

    def parts(self, boundaries: Sequence[str]) -> Iterator[list[Row]]:
        """Start a part at each of the sorted `boundaries`, and wherever else the limits demand it."""
        while self.waiting:
            end = self._end_of_part(boundaries)
            yield self.waiting[:end]
            del self.waiting[:end]
            self._handed_out += end
            self._read_ahead()

    def _read_ahead(self) -> None:
        room = self._room - sum(map(len, self._records()))
        if self.waiting and room < 0:
            return
        for row in islice(self._rows, self._max_urls + 1 - len(self.waiting)):
            self.waiting.append(row)
            room -= len(row[1])
            if room < 0:
                break

    def _records(self) -> Iterator[bytes]:
        return map(itemgetter(1), self.waiting)

    def _fitting(self) -> int:
        """How many of the waiting rows one file can hold."""
        count = bisect_right(list(accumulate(map(len, self._records()))), self._room)
        if self.waiting and not count:
            raise UsageError(
                f"The entry for {self.waiting[0][0]} does not fit in a file of "
                f"{self._form.output.max_bytes:,} bytes. Allow more bytes for each file."
            )
        if "news" in self._form.extensions_used:
            articles = accumulate(record.endswith(b"</news:news></url>\n") for record in self._records())
            count = min(count, bisect_right(list(articles), MAX_NEWS_PER_FILE))
        return min(count, self._max_urls)

    def _end_of_part(self, boundaries: Sequence[str]) -> int:
        fitting = self._fitting()
        following = bisect_right(boundaries, self.waiting[0][0])
        if following == len(boundaries):
            return fitting  # the last range is filled whole
        locs = [loc for loc, _ in self.waiting]
        if locs != sorted(locs):
            self.in_order = False
            return fitting  # ranges mean nothing for entries that come in any order
        end = bisect_left(locs, boundaries[following])
        # Halving leaves room on both sides, so the next new page changes only one part.
        return end if end <= fitting else (fitting + 1) // 2
