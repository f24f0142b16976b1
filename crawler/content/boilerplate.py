"""Boilerplate: what a site repeats from page to page, and so what is a page's own."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from crawler.parse.page import Blocks
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Store, unpack
from crawler.urls.templates import is_derived

_MAX_COUNTED = 150_000  # past this the rarest are forgotten, which only makes pages seem more their own
_FRAME_SAMPLE = 24  # the first pages of a crawl show its frame
_FILE_ENDINGS = (".html", ".htm", "/")
_RARE = 2  # a page, and one list or print view that repeats it
_ITEM_SIZE = 30  # what a link or a picture weighs, in bytes of text


class Novelty(NamedTuple):
    """What a page is the first to show."""

    words: int  # bytes of text
    numbers: bool  # or pictures
    anything: bool  # if only an echo of its URL
    has_new_title: bool  # not just by its numbers or an echo
    is_mostly_old: bool  # inside the site's frame


class Boilerplate:
    """How often each block occurs on the pages that a crawl has taken, and those pages as sets of items."""

    def __init__(self, store: Store, result: CrawlResult, *, is_folder: bool) -> None:
        self.store, self.result, self.names, self._is_folder = store, result, store.names, is_folder
        self.counts: Counter[int] = Counter()  # of hashes and of numbers
        self._forms: Counter[int] = Counter()
        self._sample: Counter[int] = Counter()
        self._sampled = self.start = 0
        self._frame: set[int] = set()  # hashes, and the ids of links as negative numbers
        self._menu: set[int] = set()  # those ids
        self.record = lru_cache(maxsize=256)(store.record)
        self.outward_links = lru_cache(maxsize=256)(self._outward_links)

    def add(self, blocks: Blocks, links: Sequence[int]) -> Novelty:
        counts, forms = self.counts, self._forms
        if len(counts) > _MAX_COUNTED:
            self.counts, self._forms = counts, forms = _commonest(counts), _commonest(forms)
        words, old, new, frame = 0, 0, [], self._frame
        own_hashes, own_forms = array("I", blocks.hashes).tolist(), array("I", blocks.forms).tolist()
        for block, form, size in zip(own_hashes, own_forms, blocks.sizes, strict=True):
            if block not in counts:
                new.append(size)
                words += size if forms.get(form, 0) < _RARE else 0
            elif block not in frame:
                old += size
        novelty = Novelty(words, blocks.numbers not in counts, bool(new), own_forms[0] not in forms, old > 2 * sum(new))
        hashes = set(own_hashes)
        counts.update((*hashes, blocks.numbers))
        forms.update(set(own_forms))
        if self._sampled < _FRAME_SAMPLE:
            self._sampled += 1
            self.outward_links.cache_clear()
            self._sample.update((*hashes, *(-link for link in links)))
            self._frame = {item for item, count in self._sample.items() if count > max(1, 0.7 * self._sampled)}
            self._menu = {-item for item in self._frame if item < 0}
        return novelty

    def own_words(self, blocks: Blocks, ignoring: Collection[int] = ()) -> int:
        """The bytes of text that hardly any other page has, even with other numbers."""
        rare = (item for item in each(blocks) if max(self.counts[item[0]], self._forms[item[1]]) <= _RARE)
        return sum(size for block, form, size in rare if block not in ignoring and form not in ignoring)

    def echoes(self, blocks: Blocks, pages: int) -> set[int]:
        """Its blocks that so many pages have too, but for their own URLs."""
        is_numbered = self.counts[blocks.numbers] <= _RARE
        return set() if is_numbered else {block for block, form, _ in each(blocks) if self._forms[form] >= pages}

    def is_rare(self, block: int) -> bool:
        return self.counts[block] <= _RARE

    def blocks(self, url_id: int) -> Blocks | None:
        record = self.record(url_id) if url_id else None
        return record.page.blocks if record and record.page else None

    def is_file(self, url_id: int) -> bool:
        """Somebody put it there, so it is no script's answer to an empty query."""
        record = self.record(url_id) if self.names[url_id].endswith(_FILE_ENDINGS) else None
        is_dated = record and record.validators and record.validators.last_modified
        return self._is_folder or (bool(is_dated) and "?" not in self.names[url_id])

    def has_title_of(self, url_id: int, other: int) -> bool:
        one, two = self.blocks(url_id), self.blocks(other)
        return bool(one and two and one.title == two.title and one.heading == two.heading)

    def keeps_title_of(self, url_id: int, other: int) -> bool:
        """The same, unless the site has one title for all its pages."""
        return self.has_title_of(url_id, other) and not self.has_title_of(url_id, self.start)

    def _outward_links(self, url_id: int) -> frozenset[int]:
        """A page's links without the site's menu, and without those that could be made from its own URL."""
        record, names, name = self.record(url_id), self.names, self.names[url_id]
        links = unpack(record.links) if record else ()
        outward = [link for link in links if link not in self._menu and not is_derived(names[link], name)]
        if "?" not in name:
            return frozenset(outward)
        query = name[name.index("?") :]  # links that only pass it on lead to the same pages
        return frozenset(
            self.find(names[link].removesuffix(query)) or link if names[link].endswith(query) else link
            for link in outward
        )

    def items(self, url_id: int) -> dict[int, int]:
        """What a page shows inside the site's frame and under its title, each with its weight."""
        return self.shown(url_id) | {-link: _ITEM_SIZE for link in self.outward_links(url_id)}

    def shown(self, url_id: int) -> dict[int, int]:
        """Its items but for the links."""
        if not (blocks := self.blocks(url_id)):
            return {}
        return {block: size or _ITEM_SIZE for block, _, size in body_of(blocks) if block not in self._frame}

    def pictures_and_links(self, url_id: int) -> set[int]:
        pictures = {block for block, _, size in each(blocks) if not size} if (blocks := self.blocks(url_id)) else set()
        return pictures | {-link for link in self.outward_links(url_id)}

    def shows_anything_rare(self, url_id: int) -> bool:
        return any(map(self.is_rare, self.shown(url_id)))

    def sheds_frame(self, url_id: int, parent: int) -> bool:
        """It lacks the site's menu, which the other page has, and has none of its own, as another section would."""
        links, others = (set(unpack(it.links if it else b"")) for it in map(self.record, (url_id, parent)))
        has_menu, had_menu = (2 * len(self._menu & side) >= len(self._menu) for side in (links, others))
        return had_menu and not has_menu and len(links - others - {parent, url_id}) <= 1

    def repeats(self, url_id: int, other: int) -> bool:
        """Most of what it shows is on the other page, and most of that page is on it."""
        sides = ((self.items(one), self.everything_on(two)) for one, two in ((url_id, other), (other, url_id)))
        return all(
            sum(weight for it, weight in items.items() if it in there) > 0.7 * sum(items.values())
            for items, there in sides
        )

    def has_more_links(self, url_id: int, other: int) -> bool:
        return not self.everything_on(other).issuperset(-link for link in self.outward_links(url_id) - {other})

    def everything_on(self, url_id: int) -> set[int]:
        """Its items, its frame and its derived links, and the forms of its blocks."""
        record = self.record(url_id)
        return hashes_and_forms(self.blocks(url_id)) | {-link for link in unpack(record.links if record else b"")}

    def find(self, name: str) -> int:
        """The id of the page that this crawl has reached by this name, or 0."""
        url_id = self.store.find(name) or 0
        return self.result.redirect_chain(url_id)[-1] if self.result.reason(url_id) else 0

    def linking_page(self, url_id: int) -> int:
        parent: int = self.result.parents[url_id]
        while parent and not self.result.content_hashes[parent]:
            parent = self.result.parents[parent]
        return parent


def each(blocks: Blocks) -> Iterator[tuple[int, int, int]]:
    """The hash, form and size of each block."""
    return zip(array("I", blocks.hashes), array("I", blocks.forms), blocks.sizes, strict=True)


def body_of(blocks: Blocks) -> list[tuple[int, int, int]]:
    """All but the title and the heading."""
    return [block for block in islice(each(blocks), 1, None) if block[0] != blocks.heading]


def hashes_and_forms(blocks: Blocks | None) -> set[int]:
    return set(array("I", blocks.hashes + blocks.forms)) if blocks else set()


def _commonest(counts: Counter[int]) -> Counter[int]:
    return Counter({block: count for block, count in counts.most_common(_MAX_COUNTED // 4) if count > 1})
