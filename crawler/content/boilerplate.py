"""Boilerplate: what a site repeats from page to page, and so what is a page's own."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from crawler.parse.blocks import shown_blocks
from crawler.parse.page import Blocks, Page
from crawler.store.crawl_result import Column, CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.urls.templates import is_derived, is_numbered_step, simpler_targets, without_numbers

RARE, FEW, MANY = 2, 3, 8  # the second page to show a block may be a list that quotes the first
SENTENCE_BYTES, PROSE_BYTES = 12, 60
LABEL_BYTES = 30  # as of a weekday
NOTICE_BYTES = 150  # such as "added to your basket"

_MAX_COUNTED = 150_000  # past this the rarest are forgotten, which only makes pages seem more their own
_FRAME_SAMPLE = 24  # the first pages of a crawl show its frame


class Novelty(NamedTuple):
    """What a page is the first to show."""

    words: int  # bytes of text
    figures: bool
    picture: bool
    anything: bool  # if only an echo of its URL
    has_new_title: bool  # not just by its numbers or an echo
    has_old_title: bool  # another page's very title, on a site that has several
    is_mostly_old: bool


class Content(NamedTuple):
    """What one page shows. A link is its id as a negative number, so that links and hashes can share a set."""

    id: int
    name: str
    page: Page
    blocks: Blocks
    body: list[tuple[int, int, int]]  # the hash, form and size of each block inside the frame and under the title
    links: frozenset[int]  # but for the menu, and those that could be made from its own URL
    marks: frozenset[int]  # all its hashes, forms and links

    @property
    def prose(self) -> dict[int, int]:
        return {block: size for block, _, size in self.body if size > PROSE_BYTES}

    @property
    def is_list(self) -> bool:
        return len(self.links) >= FEW

    def beyond(self, known: Collection[int]) -> list[tuple[int, int, int]]:
        """The blocks of its body that are not among these marks, even with other numbers."""
        return [block for block in self.body if block[0] not in known and block[1] not in known]


class Boilerplate:
    """How often each block occurs on the pages that a crawl has taken, and the content of each of them."""

    def __init__(self, store: Store, result: CrawlResult, *, is_folder: bool) -> None:
        self.store, self.result, self.names, self._is_folder = store, result, store.names, is_folder
        self.counts, self.forms, self._sample = Counter[int](), Counter[int](), Counter[int]()  # of pages
        self.first_pages = Column("I")  # by id, where the pager or the calendar began that led to a page
        self._substantial = Column("B")  # by id
        self._sampled = self._start_title = 0
        self._frame: set[int] = set()
        self.record = lru_cache(maxsize=256)(store.record)
        self.content = lru_cache(maxsize=512)(self._content)

    def add(self, url_id: int, blocks: Blocks, links: Sequence[int]) -> Novelty:
        if len(self.counts) > _MAX_COUNTED:
            self.counts, self.forms = _commonest(self.counts), _commonest(self.forms)
        counts, forms, frame, words, old, new = self.counts, self.forms, self._frame, 0, 0, []
        hashes, own_forms = array("I", blocks.hashes).tolist(), array("I", blocks.forms).tolist()
        for block, form, size in zip(hashes, own_forms, blocks.sizes, strict=True):
            if block not in counts:
                new.append(size)
                words += size if forms.get(form, 0) < RARE else 0
            elif block not in frame:
                old += size
        self._start_title = self._start_title or blocks.name
        titles = own_forms[0] not in forms, hashes[0] in counts and blocks.name != self._start_title
        novelty = Novelty(words, blocks.numbers not in counts, 0 in new, bool(new), *titles, old > 2 * sum(new))
        counts.update((*set(hashes), blocks.numbers))
        forms.update(set(own_forms))
        if len(self.first_pages) < len(self.result.reasons):
            self.first_pages.grow(len(self.result.reasons))
            self._substantial.grow(len(self.result.reasons))
        self.first_pages[url_id] = self._first_page(url_id)
        self._substantial[url_id] = (words > PROSE_BYTES or novelty.figures) and not novelty.is_mostly_old
        if self._sampled < _FRAME_SAMPLE:
            self._sampled += 1
            self._sample.update((*set(hashes), *(-link for link in links)))
            self._frame = {item for item, count in self._sample.items() if count > max(1, 0.7 * self._sampled)}
            self.content.cache_clear()
        return novelty

    def forget(self, copy: Blocks) -> None:
        """Or its original would seem to have nothing of its own."""
        self.counts.subtract({*array("I", copy.hashes), copy.numbers})
        self.forms.subtract(set(array("I", copy.forms)))

    def own(self, page: Content, known: Collection[int] = ()) -> list[int]:
        """The sizes of its blocks that hardly any other page has, even with other numbers. A picture's is 0."""
        return [size for block, form, size in page.beyond(known) if max(self.counts[block], self.forms[form]) <= RARE]

    def has_substance(self, url_id: int) -> bool:
        """It was the first to show some text or figures."""
        return url_id < len(self._substantial) and bool(self._substantial[url_id])

    def is_rare(self, block: int) -> bool:
        return self.counts[block] <= RARE

    def share_a_title(self, url_id: int, other: int) -> bool:
        """That says nothing if the site has one title for all its pages."""
        one, two = self.blocks(url_id), self.blocks(other)
        return bool(one and two and one.name == two.name != self._start_title)

    def sheds_frame(self, page: Content, other: Content) -> bool:
        """It lacks the site's menu, which the other page has, and has none of its own, as another section would."""
        menu = {item for item in self._frame if item < 0}
        has_menu, had_menu = (2 * len(menu & side.marks) >= len(menu) for side in (page, other))
        return had_menu and not has_menu and len(page.links - other.marks) <= 1

    def has_more_links(self, url_id: int, other: int) -> bool:
        is_read = self.blocks(url_id) and self.blocks(other)
        return bool(is_read and self.content(url_id).links - self.content(other).marks)

    def are_indexes(self, ids: Iterable[int]) -> bool:
        """They differ widely in how many links they have, if only to the parts of one page."""
        return len({len(self.content(url_id).blocks.links) for url_id in ids}) > MANY

    def is_file(self, url_id: int) -> bool:
        """Somebody put it there, so it is no script's answer to an empty query."""
        record = self.record(url_id) if self.names[url_id].endswith((".html", ".htm", "/")) else None
        is_dated = record and record.validators and record.validators.last_modified
        return self._is_folder or (bool(is_dated) and "?" not in self.names[url_id])

    def blocks(self, url_id: int) -> Blocks | None:
        record = self.record(url_id) if self.result.reason(url_id) and self.result.content_hashes[url_id] else None
        return record.page.blocks if record and record.page else None

    def find(self, name: str) -> int:
        """The id of the page that this crawl has reached by this name, or 0."""
        url_id = self.store.find(name) or 0
        return self.result.redirect_chain(url_id)[-1] if self.result.reason(url_id) else 0

    def simpler(self, name: str) -> dict[str, int]:
        """The pages whose URLs are this one's less a part, by that part."""
        return {part: found for other, part in simpler_targets(name) if (found := self.find(other))}

    def linking_page(self, url_id: int) -> int:
        """The nearest page on the way here whose blocks we have."""
        parent: int = self.result.parents[url_id]
        while parent and not self.blocks(parent):
            parent = self.result.parents[parent]
        return parent

    def _first_page(self, url_id: int) -> int:
        name, before = self.names[url_id], self.names[parent := self.linking_page(url_id)]
        if (shape := without_numbers(name)) == (former := without_numbers(before)):
            return self.first_pages[parent] or parent
        bases = self.simpler(name).values() if "?" in name and not is_numbered_step(before, name) else ()
        for base in bases:  # a view may link to the list's own next page
            if is_numbered_step(self.names[base], name) and self.share_a_title(parent, base):
                return base
        adds_a_number = len(name) - len(shape) > len(before) - len(former)
        return parent if is_numbered_step(before, name) or (adds_a_number and self.share_a_title(url_id, parent)) else 0

    def _content(self, url_id: int) -> Content:
        record, name, frame = self.record(url_id), self.names[url_id], self._frame
        assert record and record.page and record.page.blocks
        blocks, links = record.page.blocks, unpack(record.links)
        body = [block for block in shown_blocks(blocks) if block[0] not in frame]
        outward = frozenset(self._outward(name, (link for link in links if -link not in frame))) - {-url_id}
        marks = outward.union(array("I", blocks.hashes + blocks.forms), (-link for link in links), [-url_id])
        return Content(url_id, name, record.page, blocks, body, outward, marks)

    def _outward(self, name: str, links: Iterable[int]) -> Iterator[int]:
        for link in links:
            other, is_item = self.names[link], self.has_substance(link)
            if without_numbers(other) != without_numbers(name) if is_item else not is_derived(other, name):
                is_duplicate = self.result.reason(link) is Reason.DUPLICATE
                yield -(link if is_duplicate else self.result.successors.get(link, link))


def _commonest(counts: Counter[int]) -> Counter[int]:
    return Counter({block: count for block, count in counts.most_common(_MAX_COUNTED // 4) if count > 1})
