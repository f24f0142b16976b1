"""A sitemap in parts: where the rows are cut, what each part is called, and the index that names them.

Parts stay put from run to run, so that search engines fetch again only what has changed.
"""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import accumulate, chain, count, islice, pairwise
from operator import itemgetter
from os.path import lexists
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from crawler.errors import UsageError
from crawler.sitemap.dates import w3c_date
from crawler.sitemap.entry import MAX_NEWS_PER_FILE, MAX_URLS_PER_FILE
from crawler.sitemap.names import OUR_MARK, SITEMAP
from crawler.sitemap.writer.disk import contents
from crawler.sitemap.writer.form import DECLARATION, Form, Row, add_fields, serialise
from crawler.sitemap.writer.output import Output

_LONG_AGO = datetime(2005, 1, 1, tzinfo=UTC)  # there were no sitemaps before this
_KEPT_DIGESTS = 500  # a copy that is deployed by hand may be weeks of hourly runs behind
_MARK = OUR_MARK + ": {} parts of at most {} URLs and {} bytes. -->\n"
_CHILD = re.compile(r"<loc>[^<]*/([^</]+)</loc><lastmod>(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)</lastmod>")
_ADDED = re.compile(r"<loc>([^<]*)</loc></sitemap>")
_FIRST_LOC = re.compile(rb"(?:<url><loc>|<item><guid>|<entry><id>)([^<]+)")


class Part(Struct, frozen=True):
    """One file of a split sitemap, as it was last written."""

    name: str
    first_loc: str
    digest: int
    changed: datetime


class Layout(Struct, frozen=True):
    """What one run tells the next about an output."""

    KEY: ClassVar[str] = "Layout"  # in the state

    parts: tuple[Part, ...] = ()  # none when the sitemap is one file
    limits: tuple[int, int] = (0, 0)  # the URLs and bytes for which the parts were cut
    owned: frozenset[str] = frozenset()  # the names of the parts that we may overwrite or delete
    added: tuple[str, ...] = ()  # as in the output that it was written for
    recent: tuple[int, ...] = ()  # the digests of the latest files, by which a served copy is known to be ours

    def after(self, previous: "Layout", digests: Sequence[int]) -> "Layout":
        """This layout, remembering the files that were written for it and then those before."""
        return replace(self, recent=tuple(dict.fromkeys([*digests, *previous.recent]))[: len(digests) + _KEPT_DIGESTS])


class Planner:
    """Lays one group's new parts over the last run's, so that as few files as possible change."""

    def __init__(self, path: Path, output: Output, previous: Layout, group: str) -> None:
        self._path, self._output, self._group = path, output, group
        earlier = [part for part in previous.parts if (output.group_of(part.name) or "") == group]
        self._dates = {(part.name, part.digest): part.changed for part in earlier}
        kept = earlier if previous.limits == (output.max_urls, output.max_bytes) else []
        ranges = kept if all(a.first_loc < b.first_loc for a, b in pairwise(kept)) else []
        self.boundaries = [part.first_loc for part in ranges[1:]]
        self._range_names = [part.name for part in ranges]
        self.parts: dict[str, Part] = {}
        # Parts that are not ranges, since their entries came in any order, take their old names in turn.
        numbered = (output.part_name(number, group) for number in count(1 if output.can_be_index else 2))
        reserved = set(self._range_names)
        self._free_names = (
            name
            for name in chain((part.name for part in kept), numbered)
            if name not in reserved
            and self._is_unused(name)
            and (name in previous.owned or not lexists(path.with_name(name)))
        )

    @property
    def keeps_ranges(self) -> bool:
        """The parts are the last run's, so no URL has moved from one to another."""
        return not self._group and list(self.parts) == self._range_names

    def place(self, first_loc: str, document: bytes, now: datetime) -> Path:
        """Take note of the next part, and say where it goes."""
        name, digest = self._name_for(first_loc), xxh3_64_intdigest(document)
        changed = self._dates.get((name, digest), now)
        if changed < _LONG_AGO or _LONG_AGO < now < changed - timedelta(days=1):  # that run's clock was wrong
            changed = now
        self.parts[name] = Part(name, first_loc, digest, changed)
        return self._path.with_name(name)

    def _name_for(self, first_loc: str) -> str:
        if not self.parts and not self._output.can_be_index:
            return self._output.name  # search engines may know this address, so it stays a sitemap
        if self._range_names:
            name = self._range_names[bisect_right(self.boundaries, first_loc)]
            if self._is_unused(name):
                return name
        return next(self._free_names)

    def _is_unused(self, name: str) -> bool:
        return name not in self.parts and self._output.is_part_name(name)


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


def index_document(layout: Layout, output: Output) -> bytes:
    """Other people's sitemaps come last. We cannot know when they changed, so they have no date."""
    if output.public_url in layout.added:
        raise UsageError(f"--add-sitemap {output.public_url} is the address of the sitemap that is being written.")
    ours = {output.url_of(part.name): w3c_date(part.changed) for part in layout.parts}
    dates = ours | {url: ours.get(url) for url in layout.added}
    if len(dates) > MAX_URLS_PER_FILE:
        raise UsageError(f"An index holds {MAX_URLS_PER_FILE:,} parts, not {len(dates):,}. Allow larger files.")
    children = (add_fields(etree.Element("sitemap"), loc=url, lastmod=date) for url, date in dates.items())
    return b'%b%b<sitemapindex xmlns="%b">\n%b\n</sitemapindex>\n' % (
        DECLARATION,
        _MARK.format(output.suffix, output.max_urls, output.max_bytes).encode(),
        SITEMAP.encode(),
        b"\n".join(map(serialise, children)),
    )


def index_path(path: Path, output: Output) -> Path:
    """The output itself or, for text and feeds, an XML file beside it: ours, or else a new one."""
    if output.can_be_index:
        return path
    usual, second = (path.with_name(f"{stem}.xml") for stem in (output.stem, output.name))
    if limits_in_mark(second, output):  # it keeps its address even if the usual name has come free
        return second
    others = (path.with_name(f"{output.name}-{number}.xml") for number in count(2))
    candidates = chain([usual, second], others)
    return next(index for index in candidates if not lexists(index) or limits_in_mark(index, output))


def limits_in_mark(index: Path, output: Output) -> tuple[int, int] | None:
    """None unless we wrote this index, for an output of this form."""
    pattern = _MARK.format(re.escape(output.suffix), r"(\d+)", r"(\d+)").strip()
    mark = re.search(pattern.encode(), contents(index, 256))
    return (int(mark[1]), int(mark[2])) if mark else None


def recovered_layout(index: Path, output: Output) -> Layout:
    """The layout as the files themselves tell it."""
    limits = limits_in_mark(index, output)
    if not limits:
        return Layout()
    parts, text = [], contents(index).decode(errors="replace")
    for last_step, changed in _CHILD.findall(text):
        name = unquote(last_step) if output.is_part_name(unquote(last_step)) else output.name
        if document := contents(index.with_name(name)):
            parts.append(Part(name, _first_loc(document), xxh3_64_intdigest(document), datetime.fromisoformat(changed)))
    added = tuple(map(unescape, _ADDED.findall(text)))
    return Layout(tuple(parts), limits, frozenset(part.name for part in parts), added)


def _first_loc(document: bytes) -> str:
    if marked_up := _FIRST_LOC.search(document):
        return unescape(marked_up[1].decode(errors="replace"))
    return document.partition(b"\n")[0].decode(errors="replace")
