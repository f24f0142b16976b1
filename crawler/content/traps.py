"""Traps: ending endless spaces of URLs, without cutting what is real.

A URL that only weak pages link to is *suspect*. Each suspect that proves weak is charged to its template's budget, and
each real page that one leads to refunds ten or more. When a budget is spent, its URLs are parked. Only a few more are
tried: the deepest, in case something real lies below, and the shortest, in case it was crowded out.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nsmallest

from crawler.content.boilerplate import FEW, MANY, Boilerplate, Novelty
from crawler.content.soft_404 import Nothing, Soft404s
from crawler.content.substance import Grade, Substance
from crawler.urls.templates import family_of, section_of, template_of, without_numbers

_BUDGET, _REFUND = 150, 10
_BUDGET_OF_VARIED_PAGES = 500  # a site that shows some real page for any URL looks like one that makes them up
_SMALL_BUDGET, _MANY_CHARGES = 25, 800  # and ever less, once all templates together have been charged that much
_LARGE_SITE = 1000  # original pages; past it, no time is spent on a grade that decides no link
_TRIED_AT_ONCE = 12
_FIRST_ASK_AT_DEBT = 20
_FIRST_ASK_AT_GROWTH = 200  # then at four times as much, and so on


@dataclass(eq=False)
class _Budget:
    """What the crawl has learned of one template."""

    answers: list[Nothing | None]  # to made-up URLs
    debt: int = 0
    growth: int = 0  # its real pages, or the new URLs that they brought
    next_ask: int = _FIRST_ASK_AT_GROWTH
    parked: list[int] = field(default_factory=list)


class Traps:
    """Decides, as the crawl takes each page in turn, which of the links that it brings may be followed."""

    def __init__(self, site: Boilerplate, soft_404s: Soft404s, is_exempt: Callable[[str], bool]) -> None:
        self._site, self._soft_404s, self._is_exempt, self._substance = site, soft_404s, is_exempt, Substance(site)
        self._budgets: dict[object, _Budget] = {}
        self._answers: defaultdict[object, list[Nothing | None]] = defaultdict(list)
        self._sizes: Counter[str] = Counter()
        self._examples: dict[str, int] = {}  # a real page of each template
        self.suspects: dict[int, _Budget] = {}
        self.weak: dict[int, _Budget] = {}
        self._released: set[int] = set()
        self._charges, self._has_honest_files = 0, False

    @property
    def are_about(self) -> bool:
        return self._charges > _BUDGET // 3

    def is_parked(self, url_id: int) -> bool:
        budget = self.suspects.get(url_id)
        return budget is not None and budget.debt >= self._limit(budget) and url_id not in self._released

    def park(self, url_id: int) -> None:
        self.suspects[url_id].parked.append(url_id)

    def release(self) -> list[int]:
        """Parked URLs that are worth a try, now that all else has been crawled."""
        ids: list[int] = []
        for budget in (it for it in self._budgets.values() if 3 * it.debt < 4 * self._limit(it)):
            budget.parked = parked = list(filter(self._site.result.is_cut, budget.parked))
            ids += parked[-_TRIED_AT_ONCE:] + nsmallest(2, parked, key=lambda url_id: len(self._site.names[url_id]))
        self._released = set(ids)
        return list(dict.fromkeys(ids))

    def answer_for(self, name: str) -> Nothing | None:
        return self._soft_404s.answers.get(template_of(name))

    @cached_property
    def samples(self) -> set[int]:
        """At the end, the weak suspects of the templates that never ended."""
        spent = {budget for budget in self._budgets.values() if any(map(self._site.result.is_cut, budget.parked))}
        return {url_id for url_id, budget in self.weak.items() if budget in spent and url_id in self.suspects}

    async def take(self, url_id: int, novelty: Novelty, links: Sequence[int], unseen: Sequence[int]) -> None:
        names, name, parent = self._site.names, self._site.names[url_id], self._site.linking_page(url_id)
        if not parent:
            return self.vouch_for(links)
        leads_nowhere = not unseen and url_id not in self.suspects and self.suspects.keys().isdisjoint(links)
        if leads_nowhere and self._substance.originals > _LARGE_SITE:
            self._substance.originals += bool(novelty.words or novelty.figures)
            return None
        budget, example = self._budget_for(url_id, parent), self._examples.get(template_of(name))
        if (budget.debt >= _FIRST_ASK_AT_DEBT and not budget.answers) or (example and budget.growth >= budget.next_ask):
            await self._ask(budget, [url_id, example] if example else [url_id])
        grade = self._substance.grade(url_id, parent, novelty, budget.answers, follows_weak=parent in self.weak)
        if grade is Grade.WEAK or self._soft_404s.repeats.is_repeat(url_id, parent):
            self.weak[url_id] = budget
            budget.debt += url_id in self.suspects
            self._charges += url_id in self.suspects
            return self._suspect(unseen, url_id)
        self._examples[template_of(name)] = url_id
        budget.growth += len(unseen) or 1
        if self.suspects.pop(url_id, None) and parent in self.weak:
            refund = max(_REFUND, 3 * self._gap(url_id))  # a calendar is crawled both ways
            for refunded in {budget, self.weak[parent]}:
                refunded.debt = max(0, refunded.debt - refund)
        if grade is Grade.ORIGINAL:
            return self.vouch_for(links)
        # It vouches for its items and its next page, but not for more of its like.
        steps = {link for link in unseen if without_numbers(names[link]) == without_numbers(name)}
        alike = {link for link in links if section_of(names[link]) == section_of(name)}
        alike -= steps if len(steps) <= FEW else set()
        self._suspect(filter(alike.__contains__, unseen), url_id)
        return self.vouch_for(set(links) - alike)

    def vouch_for(self, links: Iterable[int]) -> None:
        for link in self.suspects.keys() & links if self.suspects else ():
            del self.suspects[link]

    def pass_on(self, url_id: int, successor: int, *, is_unseen: bool) -> None:
        """To the target of a redirect or a canonical."""
        if url_id not in self.suspects:
            self.vouch_for([successor])
        elif is_unseen:
            self.suspects[successor] = self.suspects[url_id]

    def _gap(self, url_id: int) -> int:
        """How many weak pages of its series came just before it, up to a few dozen."""
        site, length = self._site, 0
        while site.first_pages[url_id] and site.linking_page(url_id) in self.weak and length < _SMALL_BUDGET:
            url_id, length = site.linking_page(url_id), length + 1
        return length

    def _suspect(self, links: Iterable[int], parent: int) -> None:
        for link in links:
            if link not in self.suspects and not self._is_exempt(self._site.names[link]):
                self.suspects[link] = self._budget_for(link, parent)

    async def _ask(self, budget: _Budget, samples: Sequence[int]) -> None:
        budget.next_ask, is_file = max(4 * budget.growth, _FIRST_ASK_AT_GROWTH), self._site.is_file(samples[0])
        nothing = None if is_file and self._has_honest_files else await self._soft_404s.ask(samples)
        self._has_honest_files |= is_file and not (nothing and nothing.resembles(self._site.content(samples[0])))
        if not (nothing and any(it and it.one.id == nothing.one.id for it in budget.answers)):
            budget.answers.append(nothing)

    def _budget_for(self, url_id: int, parent: int) -> _Budget:
        """Links from elsewhere, and those with new words, have their own, so that a maze cannot crowd them out."""
        if url_id in self.suspects:
            return self.suspects[url_id]
        family, source = family_of(name := self._site.names[url_id]), family_of(self._site.names[parent])
        self._sizes[family] += 1
        key: tuple[object, ...] = family, family == source, self._substance.is_known(name)
        if self._sizes[family] <= MANY:  # rare templates share a budget, or random folders would each get their own
            key = ((family.count("/"), "?" in family),)
        if key not in self._budgets:
            self._budgets[key] = _Budget(self._answers[key[0]])
        return self._budgets[key]

    def _limit(self, budget: _Budget) -> int:
        if (charges := self._charges - self._substance.originals // 2) > _MANY_CHARGES:
            return _SMALL_BUDGET * _MANY_CHARGES**4 // charges**4
        return _BUDGET_OF_VARIED_PAGES if any(it and it.shows_any_page for it in budget.answers) else _BUDGET
