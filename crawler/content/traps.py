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
from crawler.content.hindsight import in_hindsight
from crawler.content.soft_404 import Soft404s
from crawler.content.substance import SHORT, Answers, Substance
from crawler.store.database import unpack
from crawler.urls.templates import adds_a_term, is_numbered_step, template_of

_BUDGET = 150
_BUDGET_OF_VARIED_PAGES = 500  # a site that shows some real page for any URL looks like one that makes them up
_SMALL_BUDGET = 25  # and ever less, once all templates together have been charged this much:
_MANY_CHARGES = 800
_REFUND = 10
_TRIED_AT_ONCE = 12
_FIRST_ASK_AT_DEBT = 20
_FIRST_ASK_AT_GROWTH = 200  # then at four times as much, and so on
_RARE_TEMPLATE = 8  # URLs; rarer templates share a budget, or random folders would each get their own


@dataclass(eq=False)
class _Template(Answers):
    """What the crawl has learned of one template."""

    debt: int = 0
    growth: int = 0  # the new URLs that its pages brought until the site was asked, and its real pages since
    next_ask: int = _FIRST_ASK_AT_GROWTH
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
        self._substance = Substance(site, self.weak)
        self._fruitful: set[int] = set()  # weak pages that lead to a real one
        self._released: set[int] = set()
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
        if not template.nothings:
            template.growth += len(unseen)
            has_sample = template.has_404s or len(template.trusted) >= _RARE_TEMPLATE
            is_in_debt = not template.has_404s and template.debt >= _FIRST_ASK_AT_DEBT
            if is_in_debt or (has_sample and template.growth >= template.next_ask):
                await self._ask(template, url_id)
        parent, names = self._site.linking_page(url_id), self._site.names
        if parent and (is_empty or not self._substance.is_real(url_id, parent, novelty, template)):
            return self._note_weak(url_id, template, unseen)
        self._note_real(url_id, parent, template)
        if template.nothings:  # one script may serve several kinds of page, so those that pass are asked about too
            template.growth += 1
            if template.growth >= template.next_ask:
                await self._ask(template, url_id)
        if novelty.has_new_title or novelty.words > SHORT:
            return self.vouch_for(links)
        if template.debt < _BUDGET // 2:
            self.vouch_for(links)
            return self._suspect(link for link in unseen if adds_a_term(names[url_id], names[link]))
        # Among so many weak pages, a few new words or figures may be chance.
        return self._suspect(link for link in unseen if template_of(names[link]) == template_of(names[url_id]))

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
        names, copies = self._site.names, self._substance.copies
        repeated = {step for url_id, (_, step) in copies.items() if names[url_id].split("/").count(step) > 1}
        has_no_end = any(self._site.result.is_cut(url_id) for it in self._templates.values() for url_id in it.parked)
        return ((url_id, other) for url_id, (other, step) in copies.items() if has_no_end and step in repeated)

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
                is_page = url_id in self._fruitful and url_id not in self._substance.views
                if not (is_page and self._is_counted_up_to(url_id)):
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
            if is_borrowed and not self._is_counted_up_to(url_id):
                found.add(url_id)
        found -= {i for i in entrances if site.outward_links(i) and self._is_counted_up_to(i)}  # real later pages
        return in_hindsight(site, found, self.weak)

    def _is_counted_up_to(self, url_id: int) -> bool:
        return is_numbered_step(self._site.names[self._site.linking_page(url_id)], self._site.names[url_id])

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
        self._suspect(children)

    def _suspect(self, links: Iterable[int]) -> None:
        for link in links:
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
        if "&" in key:  # each set of filters would be another
            key = key.partition("?")[0] + ("?&" if key.count("&") == 1 else "?&&")
        self._sizes[key] += 1
        if self._sizes[key] > _RARE_TEMPLATE:
            return self._templates[key]
        self._templates[key].early.append(url_id)
        return self._templates[f"rare {key.count('/')} {'?' in key}"]

    def _budget(self, template: _Template) -> int:
        if (charges := self._charges - self._real_pages // 2) > _MANY_CHARGES:
            return _SMALL_BUDGET * _MANY_CHARGES**2 // charges**2
        return _BUDGET_OF_VARIED_PAGES if any(nothing.varies for nothing in template.nothings) else _BUDGET
