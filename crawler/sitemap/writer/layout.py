"""What is remembered about a sitemap's parts, and how it gives new parts their names and dates."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import chain, count, pairwise
from os.path import lexists
from pathlib import Path
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from crawler.sitemap.writer.output import Output

_LONG_AGO = datetime(2005, 1, 1, tzinfo=UTC)  # there were no sitemaps before this
_KEPT_DIGESTS = 500  # a copy that is deployed by hand may be weeks of hourly runs behind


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
