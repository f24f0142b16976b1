"""The corpus: the pages that a walk has taken so far, as the rules see them."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain, filterfalse
from typing import TypeVar

from crawler.content.boilerplate import Block, Boilerplate, Novelty, as_blocks
from crawler.content.duplicates import without_ending
from crawler.parse.blocks import shown_blocks
from crawler.parse.page import Blocks, Page
from crawler.store.crawl_result import Column, CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.urls.learned_patterns import Pattern, Patterns
from crawler.urls.templates import is_derived, is_numbered_step, simpler_targets, without_numbers

Key = TypeVar("Key", bound=Hashable)

# Sizes of text, in bytes.
SENTENCE = 12  # the least; a shorter text is a word or a figure
LABEL = 30  # the most, as for a weekday and a month
PARAGRAPH = 60  # the least
NOTICE = 150  # the most that a message takes, such as "added to your basket"
THIN = 600  # of new text; a page with more, under a title of its own, is no junk unless it is made up

_STRAY_BLOCKS = 2  # such as a counter, and a label that names the page
LEAST_ITEMS = 3  # of a list
_NO_BLOCKS = Blocks(0, b"", b"", b"", b"", 0, 0, 0, False)
_RELEARN_AT = 1.5  # times as many URLs as the patterns were last learned from


class Content:
    """What one page shows. Most pages are cleared by a first look, so each part is worked out when it is asked for."""

    def __init__(self, corpus: "Corpus", url_id: int) -> None:
        record = corpus.record(url_id)
        assert record
        assert record.page
        assert record.page.blocks
        self.id, self.name, self.page, self.blocks = url_id, corpus.names[url_id], record.page, record.page.blocks
        self._corpus, self._links = corpus, record.links

    @cached_property
    def body(self) -> list[Block]:
        """Its blocks inside the frame and under the title."""
        frame = self._corpus.boilerplate.frame
        return as_blocks(block for block in shown_blocks(self.blocks) if block[0] not in frame)

    @cached_property
    def marks(self) -> frozenset[int]:
        """The hashes and forms of all its blocks."""
        return frozenset(array("I", self.blocks.hashes + self.blocks.forms))

    @cached_property
    def links(self) -> frozenset[int]:
        """The ids of all that it links to, and its own."""
        return self.items.union(unpack(self._links), [self.id])

    @cached_property
    def items(self) -> frozenset[int]:
        """Its links, but for the menu and those that could be made from its own URL."""
        return self._corpus.items_among(unpack(self._links), self.name) - {self.id}

    @cached_property
    def paragraphs(self) -> dict[int, int]:
        """Their sizes, by hash."""
        return {block: size for block, _, size in self.body if size > PARAGRAPH}

    @property
    def is_list(self) -> bool:
        return len(self.items) >= LEAST_ITEMS

    def beyond(self, marks: Collection[int]) -> list[Block]:
        """The blocks of its body that are not among these marks, even with other numbers."""
        return [block for block in self.body if block.hash not in marks and block.form not in marks]


class Corpus:
    """Each page's content, its pattern, and the pages that it can be compared with."""

    def __init__(self, store: Store, result: CrawlResult, *, is_folder: bool) -> None:
        self.store, self.result, self.names, self._is_folder = store, result, store.names, is_folder
        self.boilerplate = Boilerplate()
        self._first_pages = Column("I")  # by id
        self.new_text = Column("I")  # by id, how many bytes a page was the first to show
        self._is_read = Column("B")  # by id
        self._is_file = Column("B")  # by id
        self._substantial = Column("B")  # by id, whether a page was the first to show some text or figures
        self.record = lru_cache(maxsize=256)(store.record)
        self.content = lru_cache(maxsize=2048)(partial(Content, self))
        self._patterns: Patterns | None = None
        self._urls_met = self._urls_learned = 0
        self._latest_links: Sequence[int] = ()

    def add(self, url_id: int, page: Page, links: Sequence[int], unseen: Sequence[int]) -> Novelty:
        assert page.blocks
        if not self.boilerplate.knows_the_frame:
            self.content.cache_clear()
        novelty = self.boilerplate.novelty(page.blocks)
        self.boilerplate.count(page.blocks, links, hash((without_ending(self.names[url_id]), page.content_hash)))
        if len(self._is_read) < len(self.result.reasons):
            for column in (self._first_pages, self.new_text, self._substantial, self._is_read, self._is_file):
                column.grow(len(self.result.reasons))
        self._first_pages[url_id], self.new_text[url_id] = self._start_of_series(url_id), novelty.text
        self._substantial[url_id] = (novelty.text > PARAGRAPH or novelty.figures) and not novelty.is_mostly_old
        self._is_read[url_id], self._is_file[url_id] = True, self._is_folder or self._is_served_as_a_file(url_id)
        self._urls_met, self._latest_links = self._urls_met + 1 + len(unseen), unseen
        if self._urls_met > _RELEARN_AT * self._urls_learned:
            self._patterns = None
        return novelty

    def refresh(self) -> None:
        """Forget what was worked out from fewer pages than there now are."""
        self.content.cache_clear()
        self._patterns = None

    def pattern(self, url_id: int) -> Pattern:
        """As the URLs so far show it. Only its text lasts until they have grown by half."""
        if not self._patterns:
            newest = filterfalse(self.result.reason, set(self._latest_links))
            self._patterns = Patterns([self.names[url_id] for url_id in chain(self.result.seen(), newest)])
            self._urls_learned = self._urls_met
        return self._patterns.of(self.names[url_id])

    def family(self, url_id: int) -> str:
        return self.pattern(url_id).family

    def section(self, url_id: int) -> str:
        return self.pattern(url_id).section

    def kept_for(self, url_id: int) -> int:
        """The page that it gives way to, or itself."""
        return self.result.successors.get(url_id, url_id)

    def own(self, page: Content, known: Collection[int] = ()) -> list[int]:
        """The sizes of its blocks that are neither boilerplate nor among the known marks. A picture's is 0."""
        return self.boilerplate.own(page.beyond(known))

    def outside_items(self, page: Content) -> frozenset[int]:
        """Those that are not more of its own pattern."""
        return frozenset(item for item in page.items if self.pattern(item) is not self.pattern(page.id))

    def has_content(self, page: Content) -> bool:
        """It adds to the page that links to it a picture, more than a few labels, or a link to a page of substance."""
        origin = self.content(self.linking_page(page.id))
        items = filter(self.result.is_worth_a_link, filter(self.has_substance, self.outside_items(page) - origin.links))
        return amounts_to_content(self.own(page, origin.marks)) or any(items)

    def has_own_figures(self, page: Content) -> bool:
        return self.boilerplate.is_rare(page.blocks.numbers)

    def has_substance(self, url_id: int) -> bool:
        return any(self._substantial[url_id : url_id + 1])

    def share_a_title(self, url_id: int, other: int) -> bool:
        """That says nothing if the site has one title for all its pages."""
        return self.blocks(url_id).name == self.blocks(other).name not in (self.boilerplate.site_title, 0)

    def has_more_items(self, url_id: int, other: int) -> bool:
        are_read = self.is_read(url_id) and self.is_read(other)
        return are_read and not self.content(url_id).items <= self.content(other).links

    def is_file(self, url_id: int) -> bool:
        """Somebody put it there, so it is no script's answer to an empty query."""
        return any(self._is_file[url_id : url_id + 1])

    def _is_served_as_a_file(self, url_id: int) -> bool:
        name, record = self.names[url_id], self.record(url_id)
        is_dated = record and record.validators and record.validators.last_modified
        return bool(is_dated and name.endswith((".html", ".htm", "/")) and "?" not in name)

    def is_read(self, url_id: int) -> bool:
        """The walk has taken it, and it is a page with content."""
        return any(self._is_read[url_id : url_id + 1])

    def page(self, url_id: int) -> Page:
        """A blank one, if the URL has none."""
        record = self.record(url_id)
        return record.page if record and record.page else Page()

    def blocks(self, url_id: int) -> Blocks:
        return (self.is_read(url_id) and self.page(url_id).blocks) or _NO_BLOCKS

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
        while parent and not self.is_read(parent):
            parent = self.result.parents[parent]
        return parent

    def first_page(self, url_id: int) -> int:
        """Where the pager or the calendar began that it is a later page of, or 0."""
        name = self.names[url_id]
        if self._first_pages[url_id] or "?" not in name:
            return int(self._first_pages[url_id])
        # A sorted view, or a board, may link to a list's later page.
        bases = filter(self.is_read, self.simpler(name).values())
        return next((base for base in bases if is_numbered_step(self.names[base], name)), 0)

    def _start_of_series(self, url_id: int) -> int:
        name, before = self.names[url_id], self.names[parent := self.linking_page(url_id)]
        if without_numbers(name) == without_numbers(before):
            return self.first_page(parent) or parent
        return parent if is_numbered_step(before, name) else 0

    def items_among(self, links: Iterable[int], name: str) -> frozenset[int]:
        outward = (link for link in set(links) - self.boilerplate.menu if self._is_item(link, name))
        return frozenset(map(self._destination, outward))

    def _is_item(self, link: int, name: str) -> bool:
        if self.has_substance(link):
            return without_numbers(self.names[link]) != without_numbers(name)
        return not is_derived(self.names[link], name)

    def _destination(self, link: int) -> int:
        """Where its redirect or its canonical leads."""
        return link if self.result.reason(link) is Reason.DUPLICATE else self.kept_for(link)


def amounts_to_content(sizes: Sequence[int]) -> bool:
    """Blocks of these sizes are a picture, or more than a few labels."""
    return 0 in sizes or sum(sizes) > NOTICE or len(sizes) > _STRAY_BLOCKS


def grouped(ids: Iterable[int], key: Callable[[int], Key]) -> dict[Key, "array[int]"]:
    groups = defaultdict[Key, "array[int]"](lambda: array("I"))
    for url_id in ids:
        groups[key(url_id)].append(url_id)
    return groups
