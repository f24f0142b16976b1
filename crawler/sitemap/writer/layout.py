"""What is remembered about a sitemap's parts, and how it gives new parts their names and dates."""

from bisect import bisect_right
from datetime import datetime
from itertools import chain, count, pairwise
from os.path import lexists
from pathlib import Path
from typing import ClassVar

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from crawler.sitemap.writer.output import Output


class Part(Struct, frozen=True):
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


def digest_of(document: bytes) -> int:
    return xxh3_64_intdigest(document)


class Planner:
    """Lays new parts over the last run's, so that as few files as possible change."""

    def __init__(self, path: Path, output: Output, previous: Layout) -> None:
        self._path, self._output = path, output
        self._limits = (output.max_urls, output.max_bytes)
        self._dates = {(part.name, part.digest): part.changed for part in previous.parts}
        kept = previous.parts if previous.limits == self._limits else ()
        ranges = kept if all(a.first_loc < b.first_loc for a, b in pairwise(kept)) else ()
        self.boundaries = [part.first_loc for part in ranges[1:]]
        self._range_names = [part.name for part in ranges]
        self._parts: dict[str, Part] = {}
        # Parts that are not ranges, since their entries came in any order, take their old names in turn.
        numbered = map(output.part_name, count(1 if output.can_be_index else 2))
        reserved = set(self._range_names)
        self._free_names = (
            name
            for name in chain((part.name for part in kept), numbered)
            if name not in reserved
            and self._is_unused(name)
            and (name in previous.owned or not lexists(path.with_name(name)))
        )

    @property
    def layout(self) -> Layout:
        return Layout(tuple(self._parts.values()), self._limits, frozenset(self._parts))

    def place(self, first_loc: str, document: bytes, now: datetime) -> Path:
        """Take note of the next part, and say where it goes."""
        name, digest = self._name_for(first_loc), digest_of(document)
        self._parts[name] = Part(name, first_loc, digest, self._dates.get((name, digest), now))
        return self._path.with_name(name)

    def _name_for(self, first_loc: str) -> str:
        if not self._parts and not self._output.can_be_index:
            return self._output.name  # search engines may know this address, so it stays a sitemap
        if self._range_names:
            name = self._range_names[bisect_right(self.boundaries, first_loc)]
            if self._is_unused(name):
                return name
        return next(self._free_names)

    def _is_unused(self, name: str) -> bool:
        return name not in self._parts and self._output.is_part_name(name)
