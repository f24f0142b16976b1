"""Variants: other views of a page, such as sort orders, filters and print views."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from crawler.content.boilerplate import Boilerplate, each, hashes_and_forms
from crawler.content.duplicates import without_ending
from crawler.store.crawl_result import Reason
from crawler.urls.templates import (
    has_list,
    has_separate_parts,
    is_numbered_step,
    may_combine,
    simpler_targets,
    template_of,
    without_numbers,
)

T = TypeVar("T")
Items = Mapping[int, int]

_OWN_SHARE = 0.3
_COMMON = 20  # pages
_NOTICE_BYTES = 150  # such as "added to your basket"
_SETTING_BYTES = 400  # labels and notes that a template puts round each record
_LABEL_BYTES = 30
_LIST_LINKS = 3
_MANY = 8  # combinations in a path


class Variants:
    """Compares each page with the simpler URLs that the site also has."""

    def __init__(self, site: Boilerplate) -> None:
        self._site = site
        self.found: dict[int, int] = {}  # each variant, and the page that it is a view of
        self._ids: dict[str, int] = {}  # of URLs, whatever the order of their parameters
        self._later_pages: set[int] = set()
        self._paged: defaultdict[str, set[int]] = defaultdict(set)  # by path, the items on the later pages of a list

    def find_in_queries(self, ids: Sequence[int]) -> None:
        self._ids = {_unordered(self._site.names[url_id]): url_id for url_id in reversed(ids)}
        self._compare({url_id: bases for url_id in ids if (bases := self._bases(url_id))})
        for url_id in ids:
            if self._retells(url_id, parent := self._site.linking_page(url_id)):
                self.found.setdefault(url_id, parent)

    def _compare(self, bases: Mapping[int, Mapping[int, str]], *, only_filters: bool = False) -> None:
        """The simplest URLs come first, since a view of a variant is a variant."""
        names = self._site.names
        for _, level in sorted(_grouped(bases, lambda i: names[i].count("&") + names[i].count("/")).items()):
            groups: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
            for url_id in level:
                for base, added in bases[url_id].items():
                    groups[base, added.partition("=")[0]].append(url_id)
            later_pages, filters = self._later_pages, set[int]()
            for base, keys in _grouped(groups, lambda key: key[0]).items():
                self._sort_out(base, [groups[key] for key in keys], later_pages, filters)
            for url_id in level:
                simpler, is_filter = list(bases[url_id]), url_id in filters
                may_be_one = is_filter or not only_filters or any(map(self._is_view, simpler))
                if may_be_one and url_id not in later_pages and not self._is_own(url_id, simpler, is_filter):
                    self.found[url_id] = simpler[0]
            for (base, _), siblings in groups.items():
                self._spare_items(base, [url_id for url_id in siblings if url_id not in later_pages])

    def _spare_items(self, base: int, siblings: Sequence[int]) -> None:
        """Where nearly all siblings are pages of their own, the few that a list shows in full are so too."""
        site, shown = self._site, [url_id for url_id in siblings if url_id in self.found]
        for url_id in shown if len(siblings) >= _MANY and 4 * len(shown) <= len(siblings) else ():
            if len(site.outward_links(url_id)) < _LIST_LINKS and site.items(url_id) and not site.repeats(url_id, base):
                del self.found[url_id]

    def _is_view(self, url_id: int) -> bool:
        return url_id in self.found or self._site.result.reasons[url_id] in (Reason.DUPLICATE, Reason.CANONICAL)

    def find_in_paths(self, ids: Iterable[int]) -> None:
        site, combinations = self._site, defaultdict[str, dict[int, int]](dict)
        same_titles = {}
        for url_id in ids:
            name, parent = site.names[url_id], site.linking_page(url_id)
            if original := self._copied_from_above(url_id) or (parent if self._retells(url_id, parent) else 0):
                self.found[url_id] = original
            elif may_combine(name) and not site.is_file(url_id) and (base := self._combines_lists(url_id, parent)):
                combinations[name.split("/")[1]][url_id] = base
            elif (above := next(self._pages_above(url_id), 0)) and site.keeps_title_of(url_id, above):
                stem = site.names[above]
                is_paged = name.count("/") > stem.count("/") + 1 and is_numbered_step(stem, name)  # as in /page/2
                same_titles[url_id] = {} if is_paged else {above: ""}
                if site.items(url_id).keys() <= site.everything_on(above) | {-above} and site.repeats(url_id, above):
                    self.found[url_id] = above
        self._compare({url_id: bases for url_id, bases in same_titles.items() if bases}, only_filters=True)
        for url_id in same_titles:  # the later pages of a view
            parent = site.linking_page(url_id)
            is_next = without_numbers(site.names[parent]) == without_numbers(site.names[url_id])
            if is_next and parent in self.found and not site.shows_anything_rare(url_id):
                self.found[url_id] = self.found[parent]
        for found in combinations.values():
            if sum(bool(site.outward_links(url_id)) for url_id in found) >= _MANY:
                self.found |= found

    def find_other_endings(self, ids: Iterable[int]) -> None:
        """/a/ beside /a, where a clock or a counter kept them from being duplicates."""
        site = self._site
        for url_id in ids:
            name = site.names[url_id]
            if name.endswith("/") or "/index." in name:
                stem = without_ending(name)
                for other in map(site.find, (stem, f"{stem}/")):
                    if other and len(site.names[other]) < len(name) and site.result.content_hashes[other]:
                        one, two = site.blocks(url_id), site.blocks(other)
                        if one and two and one.forms == two.forms and "?" not in name:
                            self.found[url_id] = other

    def _bases(self, url_id: int) -> dict[int, str]:
        """The pages whose URL is this one's less a parameter, or else less several, with what it adds."""
        site, name = self._site, self._site.names[url_id]
        path = name.partition("?")[0]
        bases = {
            self._ids.get(_unordered(simpler)) or site.find(simpler): added for simpler, added in simpler_targets(name)
        }
        bases = {base: added for base, added in bases.items() if base != url_id and site.result.content_hashes[base]}
        parent = site.linking_page(url_id)
        base = parent if name.startswith(f"{site.names[parent]}&") else site.find(path)
        if not bases and base != url_id and site.result.content_hashes[base]:
            return {base: template_of(name).partition("?")[2]}
        return bases

    def _sort_out(self, base: int, groups: Sequence[Sequence[int]], later_pages: set[int], filters: set[int]) -> None:
        """Between them, the values of a filter show the first page's items again. Those of the pager do not."""
        site = self._site
        first, pages = site.items(base), {url_id: site.items(url_id) for group in groups for url_id in group}
        known = {**first, -base: 0}  # a link back to it is nothing new
        further = {url_id: items for url_id, items in pages.items() if self._adds_to(items, known)}
        varying = {item for item in first if not all(item in items for items in pages.values())}
        links = {item for item in varying if item < 0} or varying  # a thread's items are its posts
        pagers = []
        for group in groups:
            others = (further[i] for i in group if i in further and not links <= further[i].keys())  # not ?page=1
            shown_again = len(links & set[int]().union(*others))
            numbered = [i for i in group if i in further and is_numbered_step(site.names[base], site.names[i])]
            if shown_again > 0.6 * len(links):
                filters.update(group)
            elif numbered := [url_id for url_id in numbered if not first.keys() <= site.everything_on(url_id)]:
                pagers.append((shown_again, -len(numbered), site.names[numbered[0]], numbered))
        is_view = base in self.found or (self._is_view(base) and "?" in site.names[base])
        if pagers and not is_view and base not in later_pages:
            later_pages.update(numbered := min(pagers)[-1])
            self._paged[site.names[base].partition("?")[0]].update(*(pages[url_id] for url_id in numbered))

    def _adds_to(self, items: Items, first: Items) -> bool:
        new = {item: weight for item, weight in items.items() if item not in first}
        return any(item < 0 for item in new) or sum(new.values()) > _OWN_SHARE * sum(items.values())

    def _is_own(self, url_id: int, bases: Sequence[int], is_filter: bool) -> bool:
        site, blocks = self._site, self._site.blocks(url_id)
        items, first = site.items(url_id), site.items(bases[0])
        known = self._paged[site.names[url_id].partition("?")[0]]
        elsewhere, here = set[int]().union(*map(site.everything_on, bases)), site.everything_on(url_id)
        items = {item: weight for item, weight in items.items() if -item not in bases}  # the way back
        borrowed = sum(weight for item, weight in items.items() if item in elsewhere or item in known)
        new = {item: weight for item, weight in items.items() if item not in elsewhere and item not in known}
        if blocks and not is_numbered_step(site.names[bases[0]], site.names[url_id]):
            echoes = site.echoes(blocks, _COMMON)
            new = {item: weight for item, weight in new.items() if item not in echoes}
        is_list = sum(item < 0 for item in items) >= _LIST_LINKS
        is_narrowed = len(bases) > 1 or bases[0] in self.found or (blocks and blocks.is_search)
        if is_narrowed or is_filter:  # which items it picks is nothing of its own
            own = sum(weight for item, weight in new.items() if item > 0 and site.counts[item] <= 1 + (not is_list))
            borrowed += sum(weight for item, weight in new.items() if item < 0)
        else:
            own = sum(weight for item, weight in new.items() if item < 0 or site.counts[item] < _COMMON)
        lost = sum(weight for item, weight in first.items() if item not in here)
        if not is_narrowed and not site.has_title_of(url_id, bases[0]):
            return lost > _LABEL_BYTES or own > _LABEL_BYTES or borrowed <= _NOTICE_BYTES
        is_label = own <= 2 * _LABEL_BYTES and not (blocks and site.is_rare(blocks.numbers))
        if len(bases) > 1 and is_label and site.has_title_of(url_id, bases[0]):
            return False
        if not lost and own <= min(_NOTICE_BYTES, borrowed):
            return False
        return own > _OWN_SHARE * (own + borrowed) or (
            not is_list and lost > 0 and borrowed < _SETTING_BYTES and self._replaces(url_id, bases[0])
        )

    def _replaces(self, url_id: int, base: int) -> bool:
        """It has a picture, a paragraph or figures of its own, in the same setting."""
        site, blocks = self._site, self._site.blocks(url_id)
        there = hashes_and_forms(site.blocks(base))
        rare = (block for block in each(blocks) if site.is_rare(block[0]) and block[0] not in there) if blocks else ()
        has_figures = bool(blocks and site.is_rare(blocks.numbers))
        return any(not size or (has_figures if form in there else size > 2 * _LABEL_BYTES) for _, form, size in rare)

    def _copied_from_above(self, url_id: int) -> int:
        """The page whose URL begins this one's, and which has the same content: the server ignores the rest."""
        hashes = self._site.result.content_hashes
        return next((other for other in self._pages_above(url_id) if hashes[other] == hashes[url_id]), 0)

    def _pages_above(self, url_id: int) -> Iterator[int]:
        """Those whose URLs begin this one's, the nearest first."""
        site, path = self._site, self._site.names[url_id]
        while path := path.rpartition("/")[0]:
            for other in map(site.find, (path, f"{path}/")):
                if other != url_id and site.result.content_hashes[other]:
                    yield other

    def _retells(self, url_id: int, parent: int) -> bool:
        return self._is_resorted(url_id, parent) or self._is_print_view(url_id, parent)

    def _is_resorted(self, url_id: int, parent: int) -> bool:
        """It has the title and the very items of the list that links to it, under a longer URL."""
        site = self._site
        if len(site.names[url_id]) <= len(site.names[parent]) or not site.keeps_title_of(url_id, parent):
            return False
        links, others = (
            {link for link in site.outward_links(page) if not site.has_title_of(page, link)}
            for page in (url_id, parent)
        )
        return len(links) >= _LIST_LINKS and links == others and site.shown(url_id) == site.shown(parent)

    def _is_print_view(self, url_id: int, parent: int) -> bool:
        """It has the text of the page that links to it, and not that page's links. With no frame, a part will do."""
        site = self._site
        record, original = site.record(url_id), site.record(parent)
        if not (record and original) or len(record.links) >= len(original.links):
            return False
        if not (sheds_frame := site.sheds_frame(url_id, parent)) and 2 * len(record.links) > len(original.links):
            return False
        items, first = site.shown(url_id), site.shown(parent)
        shared = sum(weight for item, weight in items.items() if item in first)
        whole = max(sum(items.values()), 0 if sheds_frame else sum(first.values()))
        return shared > max(_NOTICE_BYTES, (1 - _OWN_SHARE) * whole)

    def _combines_lists(self, url_id: int, parent: int) -> int:
        """Either of two steps can be dropped, as in /shirts/red/wool, and it shows what those lists show."""
        site, name, blocks = self._site, self._site.names[url_id], self._site.blocks(url_id)
        bases = {part: base for simpler, part in simpler_targets(name) if (base := site.find(simpler))}
        if not has_separate_parts(bases) or not blocks:
            return 0
        items = site.items(url_id)
        own = sum(weight for item, weight in items.items() if item > 0 and site.counts[item] == 1)
        links = site.outward_links(url_id)
        is_later_page = is_numbered_step(site.names[parent], name) and 2 * len(
            links & site.outward_links(parent)
        ) < len(links)
        if is_later_page or own > _NOTICE_BYTES or (site.counts[blocks.numbers] == 1 and not links):
            return 0
        if has_list(name) and own <= _LABEL_BYTES and site.counts[blocks.numbers] > 1:
            return next(iter(bases.values()))
        picks_from = [base for base in bases.values() if not links or links & site.outward_links(base)]
        is_bare = links or (site.own_words(blocks) <= _LABEL_BYTES and not sum(items.values()) > _NOTICE_BYTES)
        return picks_from[0] if picks_from and is_bare else 0


def _unordered(target: str) -> str:
    path, _, query = target.partition("?")
    return f"{path}?{'&'.join(sorted(query.split('&')))}"


def _grouped(ids: Iterable[T], key: Callable[[T], int]) -> dict[int, list[T]]:
    groups = defaultdict(list)
    for url_id in ids:
        groups[key(url_id)].append(url_id)
    return groups
