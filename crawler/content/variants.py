"""Variants: other views of a page, such as sort orders, filters, and copies under a longer path."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from statistics import fmean

from crawler.content.boilerplate import FEW, NOTICE_BYTES, PROSE_BYTES, Boilerplate, Content
from crawler.content.duplicates import without_ending
from crawler.urls.templates import (
    counts_below_one,
    has_separate_parts,
    may_combine,
    swaps_a_word,
    without_numbers,
    words_of,
)

_COMMON = 20  # pages


class Variants:
    """Compares each page with the simpler pages that have its title. The simplest URLs come first."""

    def __init__(self, site: Boilerplate, ids: Collection[int], series: Mapping[int, Sequence[int]]) -> None:
        """`series` has, for a first page, those that its numbered links lead on to."""
        self._site = site
        self.found: dict[int, int] = {}  # each variant, and the page that it is a view of
        self.later_pages: set[int] = set()
        self._wholes: dict[int, set[int]] = {}  # for each page of a list, the marks of all its pages
        simplest: dict[int, int] = {}  # by title
        parts = map(site.simpler, filter(may_combine, (site.names[url_id] for url_id in ids)))
        self._combinations = Counter(base for it in parts if has_separate_parts(it) for base in set(it.values()))
        for page in map(site.content, sorted(ids, key=self._complexity)):
            bases = self._bases(page, simplest.setdefault(page.blocks.name, page.id))
            if bases and not self._adds_to(page, bases):
                self.found[page.id] = self.found.get(bases[0].id, bases[0].id)
            elif page.id in series and page.id not in self.later_pages:
                self._read_on(page, series[page.id])

    def may_be_a_mirror(self, url_id: int) -> bool:
        """A file, or a copy under a folder of its own, may be a language or a version."""
        page, original = map(self._site.content, (url_id, self.found[url_id]))
        is_moved = words_of(page.name)[-1:] == words_of(original.name)[-1:] and not page.name.startswith(original.name)
        has_its_items = page.is_list and not page.links.isdisjoint(original.links)
        return self._site.is_file(url_id) or (is_moved and "?" not in page.name and not has_its_items)

    def _complexity(self, url_id: int) -> tuple[int, bool, int]:
        """Of two orders of one list, the simpler is the one that links to the other."""
        site, first = self._site, self._site.first_pages[url_id] or url_id
        is_reordered = swaps_a_word(site.names[site.linking_page(first)], site.names[first])
        return len(words_of(site.names[url_id])), is_reordered, len(site.names[url_id])

    def _read_on(self, first: Content, ids: Sequence[int]) -> None:
        """Finds a list's later pages. The pager repeats least of the first page, and leaves nothing new to a filter."""
        site, entries, runs = self._site, self._entries(first, first), defaultdict[str, dict[int, set[int]]](dict)
        entries = entries or {block for block, _, size in first.body if not size and site.is_rare(block)}
        repeats = Counter[str]()
        for page in map(site.content, sorted(ids, key=lambda url_id: counts_below_one(site.names[url_id]))):
            if entries and entries <= page.marks:
                repeats[without_numbers(page.name)] += 1  # a pager does so once at most, as ?page=1
            else:
                runs[without_numbers(page.name)][page.id] = self._entries(page, first)

        items = entries.difference(*(_menu_of(list(islice(run.values(), _COMMON))) for run in runs.values()))

        def rank(shape: str) -> tuple[float, bool, int]:
            overlap = fmean(len(items & own) / (len(own) or 1) for own in islice(runs[shape].values(), _COMMON))
            words = len(words_of(site.names[next(iter(runs[shape]))]))
            return round(overlap + words / 50, 2), repeats[shape] > 1, -len(runs[shape])  # of near ties, the simpler

        whole = self._wholes[first.id] = set(first.marks)
        for run in map(runs.__getitem__, sorted(runs, key=rank)):
            for url_id in (i for i, own in run.items() if not own <= whole):
                self.later_pages.add(url_id)
                self._wholes[url_id] = whole
                # Numbered items look like a run of later pages, and their links to each other are no list.
                whole.update(mark for mark in site.content(url_id).marks if -mark not in run)

    def _entries(self, page: Content, first: Content) -> set[int]:
        """A list's links or a thread's posts, without the links to its own views."""
        site, stem = self._site, first.name.partition("?")[0].rstrip("/")
        below = (link for link in page.links if site.names[-link].startswith(stem) and not site.has_substance(-link))
        views = {link for link in below if site.share_a_title(page.id, -link)}
        links = {link for link in page.links - views if not site.result.is_cut(-link)}
        return links | {block for block in page.prose if site.counts[block] < _COMMON}

    def _bases(self, page: Content, simplest: int) -> list[Content]:
        """Where either of two parts of its URL can be dropped, as with many filters, they need not have its title."""
        site, words, simpler, bases = self._site, words_of(page.name), self._site.simpler(page.name), []
        is_combined = has_separate_parts(simpler) and max(map(self._combinations.__getitem__, simpler.values())) > 1
        parent = site.linking_page(page.id)
        for base in map(site.content, filter(site.blocks, dict.fromkeys([*simpler.values(), simplest, parent]))):
            is_part = base.id in simpler.values()
            is_view = without_ending(base.name) == without_ending(page.name)  # and then any title will do
            has_title = base.blocks.name == page.blocks.name if is_view else site.share_a_title(page.id, base.id)
            is_shorter = len(base.name) < len(page.name) and Counter(words_of(base.name)) <= Counter(words)
            is_further = len(words_of(base.name)) < len(words) or (page.is_list and swaps_a_word(base.name, page.name))
            is_nearer = base.id == parent and (parent in self.found or is_further)
            if base.id != page.id and ((is_combined and is_part) or (has_title and (is_shorter or is_nearer))):
                bases.append(base)
        if page.id not in self.later_pages:
            return bases
        entries = self._entries(page, page)  # it may still be a copy of another later page
        return [it for it in bases if it.id != parent and entries - self._carried(page, it, [it]) <= it.marks]

    def _adds_to(self, page: Content, bases: list[Content]) -> bool:
        site, original = self._site, self._site.content(self.found.get(bases[0].id, bases[0].id))
        bases = [*bases, *(site.content(self.found[base.id]) for base in bases if base.id in self.found)]
        wholes = [self._wholes.get(base.id, base.marks) for base in bases]
        known = {mark for mark in page.marks if any(mark in whole for whole in wholes)}
        own, links = site.own(page, known), page.links - {-base.id for base in bases}
        if page.blocks.name == original.blocks.name or not page.links.isdisjoint(known):
            links -= self._carried(page, original, bases) - known
        new = [(form, size) for block, form, size in page.body if block not in known]
        prose = sum(size for block, size in page.prose.items() if block not in known and site.counts[block] < _COMMON)
        if max(sum(own), prose) > NOTICE_BYTES:
            return True
        if links and 2 * len(links & known) >= len(links) and (len(links) >= FEW or (original.is_list and not own)):
            return len(own) > 1  # a post above its board's list
        is_clock = page.blocks.forms == original.blocks.forms and "?" not in page.name  # as on /a and /a/
        is_clock &= without_ending(page.name) == without_ending(original.name)
        has_figures = site.is_rare(page.blocks.numbers) and not is_clock
        has_figures &= all(page.blocks.numbers != base.blocks.numbers for base in bases)
        if 0 in own or (has_figures and sum(form not in known for form, _ in new) >= FEW):
            return True
        borrowed = [size for block, _, size in page.body if block in known and site.counts[block] < _COMMON]
        if 0 in borrowed and len(new) == 1 and all(block in page.marks for block, _, _ in original.body):
            return False  # the same picture, under a notice
        if max(borrowed, default=0) > PROSE_BYTES:
            return not links and 2 * sum(borrowed) < sum(original.prose.values())  # one item of a list
        has_a_label = len(own) == 1 and own[0] <= PROSE_BYTES and page.blocks.name == original.blocks.name
        if has_a_label and len(bases) > 1 and not has_figures and has_separate_parts(site.simpler(page.name)):
            return False  # it names the chosen filters
        if 0 < len(new) <= FEW and len(borrowed) >= len(new) + FEW * len(own):  # a counter, or a trail
            return False
        return bool(own or (new and has_figures) or len(new) > FEW or (links - known and known.isdisjoint(page.prose)))

    def _carried(self, page: Content, original: Content, bases: Iterable[Content]) -> set[int]:
        """Its links that the simpler pages have too, but for what its URL adds, such as a prefix."""
        names, added = self._site.names, set(words_of(page.name)).difference(words_of(original.name))
        plain = {frozenset(words_of(names[-mark])) - added for base in bases for mark in base.marks if mark < 0}
        words = {link: frozenset(words_of(names[-link])) for link in page.links}
        return {link for link in page.links if added <= words[link] and words[link] - added in plain}


def _menu_of(pages: Sequence[set[int]]) -> set[int]:
    """The entries that all these pages have, if each has others of its own, as a pager's do and page sizes do not."""
    menu = set.intersection(*pages)
    rests = [page - menu for page in pages]
    return menu if all(rests) and sum(map(len, rests)) == len(set[int]().union(*rests)) else set()
