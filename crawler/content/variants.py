"""Rule `simpler-url`: the page adds nothing to one that has its title and a simpler URL.

/shop?sort=price has the items of /shop and of its later pages, in another order. /shop?page=2 has others, and stays.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from crawler.content.corpus import LABEL, LEAST_ITEMS, NOTICE, PARAGRAPH, Content, Corpus
from crawler.content.duplicates import without_ending
from crawler.store.crawl_result import Rule, Verdict
from crawler.urls.templates import counts_below_one, has_separate_parts, swaps_a_word, without_numbers, words_of

_MOST_VIEWS = 20  # pages; a paragraph that more have is boilerplate, and no post that a thread's views repeat
_STRAY_BLOCKS = 3  # a counter, a trail and the name of a sort order
_PAGES_COMPARED = 20  # of each run of numbered URLs, to find the pager
_COST_OF_A_WORD = 0.02  # in a URL, against the share of the first page that a run repeats


class _WholeList(NamedTuple):
    """What all the pages of a list show between them."""

    marks: set[int]
    links: set[int]


class Variants:
    """Compares each page with the simpler pages that have its title. The simplest URLs come first."""

    def __init__(self, corpus: Corpus, ids: Collection[int], series: Mapping[int, Sequence[int]]) -> None:
        """`series` has, for a first page, those that its numbered links lead on to."""
        self._corpus = corpus
        self._originals: dict[int, int] = {}  # for each variant, the page that it is a view of
        self.later_pages: dict[int, int] = {}  # each with the first page of its list
        self._lists: dict[int, _WholeList | Content] = {}  # by the id of each of its pages
        simplest: dict[int, int] = {}  # by title
        parts = filter(has_separate_parts, (corpus.simpler(corpus.names[url_id]) for url_id in ids))
        self._combinations = Counter(base for simpler in parts for base in set(simpler.values()))
        for page in map(corpus.content, sorted(ids, key=self._complexity)):
            bases = self._bases(page, simplest.setdefault(page.blocks.name, page.id))
            if bases and not self._adds_to(page, bases):
                self._originals[page.id] = self._originals.get(bases[0].id, bases[0].id)
            elif page.id in series:
                self._read_on(page, series[page.id])

    def verdicts(self, endless_sections: Collection[str]) -> Iterator[Verdict]:
        for url_id, original in self._originals.items():
            if self._corpus.section(url_id) in endless_sections or not self._may_be_a_mirror(url_id):
                yield Verdict(url_id, Rule.SIMPLER_URL, original)

    def _may_be_a_mirror(self, url_id: int) -> bool:
        """A file, or a copy under a folder of its own, may be a language or a version."""
        page, original = map(self._corpus.content, (url_id, self._originals[url_id]))
        is_moved = words_of(page.name)[-1:] == words_of(original.name)[-1:] and not page.name.startswith(original.name)
        has_its_items = page.is_list and not page.items.isdisjoint(original.items)
        return self._corpus.is_file(url_id) or (is_moved and "?" not in page.name and not has_its_items)

    def _complexity(self, url_id: int) -> tuple[int, bool, int]:
        """Of two orders of one list, the simpler is the one that links to the other."""
        corpus, first = self._corpus, self._corpus.first_page(url_id) or url_id
        is_reordered = swaps_a_word(corpus.names[corpus.linking_page(first)], corpus.names[first])
        return len(words_of(corpus.names[url_id])), is_reordered, len(corpus.names[url_id])

    def _read_on(self, first: Content, ids: Sequence[int]) -> None:
        """Finds a list's later pages. The pager repeats least of the first page, and leaves nothing new to a filter."""
        corpus, runs = self._corpus, defaultdict[str, list[int]](list)  # a long list's pages are too many to hold
        first_entries = self._entries(first, first)
        for page in map(corpus.content, sorted(ids, key=lambda url_id: counts_below_one(corpus.names[url_id]))):
            is_page_one = first_entries and first_entries <= page.marks | page.links
            if not is_page_one:
                runs[without_numbers(page.name)].append(page.id)

        def rank(run: list[int]) -> tuple[float, int]:
            entries = [self._entries(page, first) for page in map(corpus.content, run[:_PAGES_COMPARED])]
            repeated = fmean(len(first_entries & own) / max(1, len(own)) for own in entries)
            return round(repeated + _COST_OF_A_WORD * len(words_of(corpus.names[run[0]])), 2), -len(run)

        whole = self._lists[first.id] = _WholeList(set(first.marks), set(first.links))
        for run in sorted(runs.values(), key=rank):
            members = set(run)  # numbered items look like later pages, but their links are no list
            for page in map(corpus.content, run):
                if self._entries(page, first) - whole.marks - whole.links:
                    self.later_pages[page.id] = first.id
                    self._lists.setdefault(page.id, whole)
                    whole.marks.update(page.marks)
                    whole.links.update(page.links - members)

    def _entries(self, page: Content, first: Content) -> set[int]:
        """A list's items or a thread's posts, without the links to its own views."""
        corpus, stem = self._corpus, first.name.partition("?")[0].rstrip("/")
        below = (it for it in page.items if corpus.names[it].startswith(stem) and not corpus.has_substance(it))
        views = {link for link in below if corpus.share_a_title(page.id, link)}
        unfetched = filter(corpus.result.is_passed_over, page.items)
        return {*page.items.difference(views, unfetched), *self._posts(page)}

    def _posts(self, page: Content) -> dict[int, int]:
        forms = self._corpus.boilerplate.forms
        return {block: size for block, form, size in page.body if size > LABEL and forms[form] < _MOST_VIEWS}

    def _bases(self, page: Content, simplest: int) -> list[Content]:
        """Where either of two parts of its URL can be dropped, as with many filters, they need not have its title."""
        corpus, simpler = self._corpus, self._corpus.simpler(page.name)
        is_combined = has_separate_parts(simpler) and max(map(self._combinations.__getitem__, simpler.values())) > 1
        parent = corpus.linking_page(page.id)
        others = filter(corpus.is_read, dict.fromkeys([*simpler.values(), simplest, parent]))
        bases = [
            base
            for base in map(corpus.content, others)
            if base.id != page.id and ((is_combined and base.id in simpler.values()) or self._is_simpler(base, page))
        ]
        if not (first := self.later_pages.get(page.id)):
            return bases
        # A later page may still be another order of a later page, but two lists may well have the same posts.
        entries = self._entries(page, page)
        of_its_list = (it for it in bases if it.id != parent and without_ending(it.name) == without_ending(page.name))
        return [it for it in of_its_list if it.id != first and entries <= it.marks | it.links]

    def _is_simpler(self, base: Content, page: Content) -> bool:
        """It has the page's title, and its URL is a part of the page's, or it is the way there."""
        corpus, words = self._corpus, words_of(page.name)
        has_its_path = without_ending(base.name) == without_ending(page.name)  # and then the site's one title will do
        has_title = base.blocks.name == page.blocks.name if has_its_path else corpus.share_a_title(page.id, base.id)
        if not has_title:
            return False
        is_part = len(base.name) < len(page.name) and Counter(words_of(base.name)) <= Counter(words)
        is_nearer = len(words_of(base.name)) < len(words) or (page.is_list and swaps_a_word(base.name, page.name))
        is_the_way = base.id == corpus.linking_page(page.id) and (base.id in self._originals or is_nearer)
        return is_part or is_the_way

    def _adds_to(self, page: Content, bases: list[Content]) -> bool:
        """It has text, a picture, figures or items that the pages at the simpler URLs lack."""
        corpus, counts = self._corpus, self._corpus.boilerplate.counts
        originals = [corpus.content(self._originals.get(base.id, base.id)) for base in bases]
        original, bases = originals[0], [*bases, *originals]
        lists = [self._lists.get(base.id, base) for base in bases]
        known = _within(page.marks, (it.marks for it in lists))
        known_items = _within(page.items, (it.links for it in lists))
        own, items = corpus.own(page, known), page.items - {base.id for base in bases}
        if page.blocks.name == original.blocks.name or known_items:
            items -= self._carried(page, original, bases) - known_items
        new_posts = sum(size for block, size in self._posts(page).items() if block not in known)
        if max(sum(own), new_posts) > NOTICE:
            return True
        has_the_items = items and 2 * len(items & known_items) >= len(items)
        if has_the_items and (len(items) >= LEAST_ITEMS or (original.is_list and not own)):
            return len(own) > 1  # the same items in any order add nothing, but a post above them does
        new = [block for block in page.body if block.hash not in known]
        has_figures = corpus.has_own_figures(page) and page.blocks.numbers not in (it.blocks.numbers for it in bases)
        is_respelt = "?" not in page.name and without_ending(page.name) == without_ending(original.name)
        has_figures &= not is_respelt  # /a and /a/ differ only by a clock
        if 0 in own or (has_figures and len(page.beyond(known)) >= _STRAY_BLOCKS):
            return True
        borrowed = [size for block, _, size in page.body if block in known and counts[block] < _MOST_VIEWS]
        if max(borrowed, default=0) > PARAGRAPH:
            return not items and 2 * sum(borrowed) < sum(original.paragraphs.values())  # one item of a list
        if 0 < len(new) <= _STRAY_BLOCKS and len(borrowed) >= len(new) + _STRAY_BLOCKS * len(own):
            return False
        has_other_items = items - known_items and known.isdisjoint(page.paragraphs)
        return bool(own or (new and has_figures) or len(new) > _STRAY_BLOCKS or has_other_items)

    def _carried(self, page: Content, original: Content, bases: Iterable[Content]) -> set[int]:
        """Its items that the simpler pages have too, but for what its URL adds, such as a prefix."""
        names, added = self._corpus.names, set(words_of(page.name)).difference(words_of(original.name))
        plain = {frozenset(words_of(names[link])) - added for base in bases for link in base.links}
        words = {link: frozenset(words_of(names[link])) for link in page.items}
        return {link for link in page.items if added <= words[link] and words[link] - added in plain}


def _within(these: frozenset[int], sets: Iterable[Collection[int]]) -> set[int]:
    """Those that are in any of the sets, which may be far larger."""
    return {member for other in sets for member in filter(other.__contains__, these)}
