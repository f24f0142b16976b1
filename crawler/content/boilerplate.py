"""Boilerplate: what a site repeats from page to page. What it does not repeat is a page's own."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, repeat
from operator import gt
from typing import NamedTuple

from crawler.parse.page import Blocks

RARE = 2  # pages; the second to show a block may be a list that quotes the first
COMMON = 8  # pages; more than a page, its list and a few views of it

_MAX_COUNTED = 150_000  # blocks; past this the rarest are forgotten, which only makes pages seem more their own
_FRAME_SAMPLE = 24  # the first pages of a crawl show its frame
_FRAME_SHARE = 0.7  # of those pages


class Block(NamedTuple):
    """A run of text or a picture."""

    hash: int
    form: int  # a hash of its words, without numbers and without echoes of the page's URL
    size: int  # in bytes; 0 for a picture


def as_blocks(triples: Iterable[tuple[int, int, int]]) -> list[Block]:
    return list(map(tuple.__new__, repeat(Block), triples))  # three times as quick as calling the class


class Novelty(NamedTuple):
    """What a page is the first to show."""

    text: int  # bytes, in words that are new too
    figures: bool
    picture: bool
    blocks: int  # how many, if only echoes of its URL
    has_new_title: bool  # not just by its numbers or an echo
    has_old_title: bool  # another page's very title, on a site that has several
    is_mostly_old: bool


class Boilerplate:
    """On how many of the pages so far each block occurs, and which blocks and links frame them all."""

    def __init__(self) -> None:
        self.counts, self.forms = Counter[int](), Counter[int]()
        self.frame: set[int] = set()  # hashes of blocks
        self.menu: set[int] = set()  # ids of URLs
        self.site_title = self.site_fields = 0  # the start page's
        self._sampled, self._sampled_links = 0, Counter[int]()

    @property
    def knows_the_frame(self) -> bool:
        return self._sampled >= _FRAME_SAMPLE

    def novelty(self, blocks: Blocks) -> Novelty:
        hashes, forms, sizes = array("I", blocks.hashes), array("I", blocks.forms), blocks.sizes
        is_new = [block not in self.counts for block in hashes]
        new = bytes(compress(sizes, is_new))
        has_new_words = map(gt, repeat(RARE), map(self.forms.get, compress(forms, is_new), repeat(0)))
        old = sum(sizes) - sum(new) - sum(compress(sizes, map(self.frame.__contains__, hashes)))
        return Novelty(
            text=sum(compress(new, has_new_words)),
            figures=blocks.numbers not in self.counts,
            picture=0 in new,
            blocks=len(new),
            has_new_title=forms[0] not in self.forms,
            has_old_title=not is_new[0] and blocks.name != self.site_title,
            is_mostly_old=old > 2 * sum(new),
        )

    def count(self, blocks: Blocks, links: Sequence[int], copy_mark: int) -> None:
        """Pages with one `copy_mark` count once, or a page with many addresses would have nothing of its own."""
        if copy_mark in self.counts:
            return
        if len(self.counts) > _MAX_COUNTED:
            self.counts, self.forms = _commonest(self.counts), _commonest(self.forms)
        self.counts.update({*array("I", blocks.hashes), blocks.numbers, copy_mark})
        self.forms.update(set(array("I", blocks.forms)))
        if not self.knows_the_frame:
            if not self._sampled:
                self.site_title, self.site_fields = blocks.name, blocks.fields
            self._sampled += 1
            self._sampled_links.update(links)
            self.frame, self.menu = self._on_most(self.counts), self._on_most(self._sampled_links)

    def is_rare(self, block: int) -> bool:
        return self.counts[block] <= RARE

    def is_common(self, block: int) -> bool:
        return self.counts[block] >= COMMON

    def own(self, blocks: Iterable[Block]) -> list[int]:
        """The sizes of those that hardly any other page has, even with other numbers. A picture's is 0."""
        return [size for block, form, size in blocks if max(self.counts[block], self.forms[form]) <= RARE]

    def _on_most(self, counts: Counter[int]) -> set[int]:
        least = max(1, _FRAME_SHARE * self._sampled)
        return set(compress(counts, map(gt, counts.values(), repeat(least))))


def _commonest(counts: Counter[int]) -> Counter[int]:
    repeated = Counter(dict(compress(counts.items(), map(gt, counts.values(), repeat(1)))))
    return Counter(dict(repeated.most_common()[: _MAX_COUNTED // 4]))
