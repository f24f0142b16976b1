"""Traps: ending endless spaces of URLs, without cutting what is real.

A page is *weak* if it shows nothing of its own. A URL that only weak pages link to is *suspect*. Each suspect that
proves weak is charged to its template, and each real page that one leads to refunds ten. A template that has spent its
budget is parked: only a few more of its URLs are tried, the deepest first, in case something real lies below.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from crawler.content.boilerplate import Boilerplate, Novelty
from crawler.content.soft_404 import Nothing, Soft404s
from crawler.parse.page import LONG_BLOCK
from crawler.store.database import unpack
from crawler.urls.templates import (
    extends_list,
    has_separate_parts,
    is_numbered_step,
    may_combine,
    simpler_targets,
    template_of,
    without_numbers,
    year_in,
)

_BUDGET = 150
_BUDGET_OF_VARIED_PAGES = 500  # a site that shows some real page for any URL looks like one that makes them up
_SMALL_BUDGET = 25  # and ever less, once all templates together have been charged this much:
_MANY_CHARGES = 800
_REFUND = 10
_TRIED_AT_ONCE = 12
_FIRST_ASK_AT_DEBT = 20
_FIRST_ASK_AT_GROWTH = 200  # then at four times as much, and so on
_RARE_TEMPLATE = 8  # URLs; rarer templates share a budget, or random folders would each get their own
_MAX_LISTS = 100_000  # past this they are forgotten, and a repeated one seems new once more
_LIST_LINKS = 5
_LABEL = 30  # bytes, as of a weekday
_SHORT = 200  # bytes; any choice of filters can be worded in so many


@dataclass(eq=False)
class _Template:
    """What the crawl has learned of one template."""

    debt: int = 0
    growth: int = 0  # how many new URLs its pages have brought
    next_ask: int = _FIRST_ASK_AT_GROWTH
    has_404s: bool = False
    nothings: list[Nothing] = field(default_factory=list)
    trusted: list[int] = field(default_factory=list)  # its pages that were taken for real before the site was asked
    early: list[int] = field(default_factory=list)  # its first URLs, which were counted among the rare
    acquitted: list[int] = field(default_factory=list)  # suspects that were the first to show something
    parked: list[int] = field(default_factory=list)


class Traps:
    """Decides, as the crawl takes each page in turn, which of the links that it brings may be followed."""

    def __init__(self, site: Boilerplate, soft_404s: Soft404s, is_exempt: Callable[[str], bool]) -> None:
        self._site, self._soft_404s, self._is_exempt = site, soft_404s, is_exempt
        self._templates: defaultdict[str, _Template] = defaultdict(_Template)
        self._sizes: Counter[str] = Counter()
        self.suspects: dict[int, _Template] = {}
        self.weak: dict[int, _Template] = {}
        self._views: set[int] = set()
        self._past_the_end: set[int] = set()
        self._copies: dict[int, tuple[int, str]] = {}  # each with its original, and the folder that it adds
        self._contents: set[int] = set()  # hashes of a path with each content that its queries have given
        self._fruitful: set[int] = set()  # weak pages that lead to a real one
        self._released: set[int] = set()
        self._lists: set[int] = set()  # hashes of the links of later pages
        self._charges = self._real_pages = 0

    @property
    def are_about(self) -> bool:
        return self._charges > _BUDGET // 3

    def is_parked(self, url_id: int) -> bool:
        template = self.suspects.get(url_id)
        return template is not None and template.debt >= self._budget(template) and url_id not in self._released

    def park(self, url_id: int) -> None:
        self.suspects[url_id].parked.append(url_id)

    def release(self, is_waiting: Callable[[int], bool]) -> list[int]:
        """Parked URLs that are worth a try, now that all else has been crawled."""
        ids: list[int] = []
        for template in self._templates.values():
            wanted = len(ids) + _TRIED_AT_ONCE * (3 * template.debt < 4 * self._budget(template))
            while template.parked and len(ids) < wanted:
                if is_waiting(url_id := template.parked.pop()) and url_id not in ids:
                    ids.append(url_id)
        self._released = set(ids)
        return ids

    async def take(
        self, url_id: int, novelty: Novelty, links: Sequence[int], unseen: Sequence[int], *, is_empty: bool
    ) -> None:
        template = self.suspects.get(url_id) or self._template_for(url_id)
        template.growth += len(unseen)
        is_asked = template.has_404s or template.nothings
        is_growing = template.growth >= template.next_ask and (is_asked or len(template.trusted) >= _RARE_TEMPLATE)
        if is_growing or (not is_asked and template.debt >= _FIRST_ASK_AT_DEBT):
            await self._ask(template, url_id)
        parent = self._site.linking_page(url_id)
        if not parent or (not is_empty and self._is_real(url_id, parent, novelty, template)):
            self._note_real(url_id, parent, template)
            self.vouch_for(links)
        else:
            self._note_weak(url_id, template, unseen)

    def vouch_for(self, links: Iterable[int]) -> None:
        for link in self.suspects.keys() & links if self.suspects else ():
            del self.suspects[link]

    def pass_on(self, url_id: int, successor: int, *, is_unseen: bool) -> None:
        """To the target of a redirect or a canonical."""
        if url_id not in self.suspects:
            self.vouch_for([successor])
        elif is_unseen:
            self.suspects[successor] = self.suspects[url_id]

    def stacked_copies(self) -> Iterator[tuple[int, int]]:
        """The pages under a folder, such as /large/, that can be put before a path again and again."""
        names = self._site.names
        repeated = {step for url_id, (_, step) in self._copies.items() if names[url_id].split("/").count(step) > 1}
        has_no_end = any(self._site.result.is_cut(url_id) for it in self._templates.values() for url_id in it.parked)
        return ((url_id, other) for url_id, (other, step) in self._copies.items() if has_no_end and step in repeated)

    def fetched_on_the_way(self) -> set[int]:
        """The weak pages of the templates that never ended."""
        site, result = self._site, self._site.result
        endless = {template for template in self._templates.values() if any(map(result.is_cut, template.parked))}
        nothings = {nothing.template for template in endless for nothing in template.nothings}
        found, entrances = set(), []
        for url_id, template in self.weak.items() if endless else ():
            parent = site.linking_page(url_id)
            if url_id not in self.suspects:
                entrances.append(url_id)
            elif (
                template in endless
                or template_of(site.names[url_id]) in nothings
                or self.suspects.get(parent) in endless
            ):
                is_page = url_id in self._fruitful and url_id not in self._views
                if not (is_page and is_numbered_step(site.names[parent], site.names[url_id])):
                    found.add(url_id)
        for url_id in entrances:  # a search or a maze that real pages link to is one all the same
            key, record = template_of(site.names[url_id]), site.record(url_id)
            links = unpack(record.links) if record and key in nothings else ()
            onward = [link for link in links if link in found or result.is_cut(link)]
            onward = [link for link in onward if template_of(site.names[link]) == key]
            if len(onward) > 2 or not all(is_numbered_step(site.names[url_id], site.names[link]) for link in onward):
                found.add(url_id)
        for url_id in (url_id for template in endless for url_id in template.acquitted if "?" in site.names[url_id]):
            is_borrowed = all(site.counts[item] > 1 for item in site.items(url_id) if item > 0)  # as it has turned out
            if is_borrowed and not is_numbered_step(site.names[site.linking_page(url_id)], site.names[url_id]):
                found.add(url_id)
        return found - self._lists_of_their_own(entrances)

    def _lists_of_their_own(self, ids: Iterable[int]) -> set[int]:
        site = self._site
        return {
            i
            for i in ids
            if site.outward_links(i) and is_numbered_step(site.names[site.linking_page(i)], site.names[i])
        }

    def _is_real(self, url_id: int, parent: int, novelty: Novelty, template: _Template) -> bool:
        site = self._site
        if any(nothing.resembles(url_id) for nothing in template.nothings):
            return False
        name, parent_name = site.names[url_id], site.names[parent]
        if extends_list(parent_name, name) and novelty.words < _SHORT + 2 * LONG_BLOCK:  # its title and heading grow
            return False
        if novelty.words > _SHORT and not novelty.is_mostly_old:
            return True
        if not novelty.has_new_title and self._is_copy_of_a_copy(url_id):
            return False
        is_numbered = is_numbered_step(parent_name, name)
        if "?" in name and self._is_view(url_id, parent, is_numbered):
            self._views.add(url_id)
        if (is_combination := self._is_combination(name)) or url_id in self._views:
            is_next_page = url_id not in self._views and without_numbers(name) == without_numbers(parent_name)
            if is_next_page and self._is_later_page(url_id, parent):
                return True
            is_new = novelty.numbers or (novelty.words > 0 and not is_combination)
            return is_new and not novelty.is_mostly_old and not site.outward_links(url_id)
        is_relabelled = is_numbered and novelty.words < _LABEL and site.keeps_title_of(url_id, parent)
        if (novelty.words and not is_relabelled) or self._is_later_page(url_id, parent):
            return True
        if is_numbered and template_of(parent_name) == template_of(name) and not site.outward_links(url_id):
            had_items = len(site.outward_links(parent)) >= _LIST_LINKS and parent not in self.weak
            if (had_items or parent in self._past_the_end) and not year_in(name):
                self._past_the_end.add(url_id)
                return False
        tells_missing = template.has_404s or any(it.is_plain_refusal for it in template.nothings)
        if tells_missing and not year_in(name):  # a calendar may end, but only after centuries
            hashes = site.result.content_hashes
            return novelty.anything or (is_numbered and hashes[url_id] != hashes[parent])
        return (
            novelty.anything
            and novelty.numbers
            and not any(it.makes_up_numbers_like(url_id) for it in template.nothings)
        )

    def _is_copy_of_a_copy(self, url_id: int) -> bool:
        """It is another page again, under one more folder, and so is that. One such folder may be a language."""
        site, blocks = self._site, self._site.blocks(url_id)
        steps = site.names[url_id].partition("?")[0].split("/")
        for at in range(1, len(steps) - 1) if len(steps) > 2 else ():
            other = 0 if steps[at].isdigit() else site.find("/".join(steps[:at] + steps[at + 1 :]))
            if blocks and other != url_id and site.result.content_hashes[other] and (theirs := site.blocks(other)):
                is_alike = blocks.forms == theirs.forms and (blocks.numbers == theirs.numbers or other in self._copies)
                is_start = other == site.start and site.has_title_of(url_id, other)
                if is_alike or is_start or site.keeps_title_of(url_id, other):
                    self._copies[url_id] = other, steps[at]
                    return other in self._copies
        return False

    def _is_view(self, url_id: int, parent: int, is_numbered: bool) -> bool:
        """It has the content or the title of a simpler URL, and is no later page of that."""
        site, name = self._site, self._site.names[url_id]
        path, known = name.partition("?")[0], len(self._contents)
        self._contents.add(hash((path, site.result.content_hashes[url_id], site.outward_links(url_id))))
        bases = map(site.find, (path, *(simpler for simpler, _ in simpler_targets(name))))
        for base in bases if len(self._contents) > known else ():
            if base != url_id and site.result.content_hashes[base] and site.has_title_of(url_id, base):
                return (
                    not is_numbered
                    or parent in self._views
                    or site.repeats(url_id, parent)
                    or site.repeats(url_id, base)
                )
        return len(self._contents) == known

    def _is_combination(self, name: str) -> bool:
        """Either of two parts can be dropped, as with filters."""
        if not may_combine(name):
            return False
        return has_separate_parts([part for simpler, part in simpler_targets(name) if self._site.find(simpler)])

    def _is_later_page(self, url_id: int, parent: int) -> bool:
        site = self._site
        if site.names[url_id].count("&") > 1 or not is_numbered_step(site.names[parent], site.names[url_id]):
            return False
        if len(self._lists) > _MAX_LISTS:
            self._lists.clear()
        links, known = site.outward_links(url_id), len(self._lists)
        if links - site.outward_links(parent):
            self._lists.add(hash((template_of(site.names[url_id]), links)))
        return len(self._lists) > known

    def _note_real(self, url_id: int, parent: int, template: _Template) -> None:
        self._real_pages += 1
        if not (template.has_404s or template.nothings):
            template.trusted.append(url_id)
        if self.suspects.pop(url_id, None) and parent in self.weak:
            self._fruitful.add(parent)
            template.acquitted.append(url_id)
            for refunded in {template, self.weak[parent]}:
                refunded.debt = max(0, refunded.debt - _REFUND)

    def _note_weak(self, url_id: int, template: _Template, children: Iterable[int]) -> None:
        self.weak[url_id] = template
        if url_id in self.suspects:
            template.debt += 1
            self._charges += 1
        for link in children:
            if link not in self.suspects and not self._is_exempt(self._site.names[link]):
                self.suspects[link] = self._template_for(link)

    async def _ask(self, template: _Template, url_id: int) -> None:
        site, template.next_ask = self._site, 4 * max(template.growth, _FIRST_ASK_AT_GROWTH // 4)
        key = template_of(site.names[url_id])
        alike = (other for other in reversed(template.trusted) if template_of(site.names[other]) == key)
        nothing = await self._soft_404s.ask([url_id, *islice(alike, 1)])
        template.has_404s |= not (nothing or template.nothings)
        early = (page for page in template.early if site.result.content_hashes[page] and page not in self.weak)
        trusted, template.trusted = [*early, *template.trusted], []
        if nothing:
            template.nothings.append(nothing)
            for page in filter(nothing.resembles, filter(site.linking_page, trusted)):
                record = site.record(page)
                links = unpack(record.links) if record else ()
                self._note_weak(page, template, (link for link in links if site.result.parents[link] == page))

    def _template_for(self, url_id: int) -> _Template:
        key = template_of(self._site.names[url_id])
        key = key.partition("?")[0] + "?&" if "&" in key else key  # each set of filters would be another
        self._sizes[key] += 1
        if self._sizes[key] > _RARE_TEMPLATE:
            return self._templates[key]
        self._templates[key].early.append(url_id)
        return self._templates[f"rare {key.count('/')} {'?' in key}"]

    def _budget(self, template: _Template) -> int:
        if (charges := self._charges - self._real_pages // 2) > _MANY_CHARGES:
            return _SMALL_BUDGET * _MANY_CHARGES**2 // charges**2
        return _BUDGET_OF_VARIED_PAGES if any(nothing.varies for nothing in template.nothings) else _BUDGET
