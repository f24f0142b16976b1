"""Traps: ending endless runs of URLs, without cutting what is real.

Rule `budget-spent`: too many thin pages of this family lay behind other thin pages, so the rest are not fetched.
/calendar/2091-04 is linked only from /calendar/2091-03, which has no events, and nor had 150 months before it.

A URL that only thin pages link to is *suspect*. Each suspect that proves thin is charged to its family's budget, and
each real page that one leads to refunds ten or more. When a budget is spent, its URLs are parked. Only a few more are
tried: the deepest, in case something real lies below, and the shortest, in case it was crowded out.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest

from crawler.content.boilerplate import Novelty
from crawler.content.corpus import Corpus
from crawler.content.repeats import Repeats
from crawler.content.soft_404 import MissingPage, Soft404s
from crawler.content.substance import Grade, Substance
from crawler.urls.templates import without_numbers, year_in

_BUDGET = 150  # thin pages
_BUDGET_OF_VARIED_PAGES = 500  # a site that shows some real page for any URL looks like one that makes them up
_SITE_BUDGET = 800  # once all families together have been charged so much, each has only the small one
_SMALL_BUDGET = 25
_REFUND = 10
_TRIED_AT_ONCE = 12  # parked URLs, until a third more than the budget has been charged
_NEXT_PAGES = 3  # a pager's links, at most, that a page of a list vouches for
_ECHOES = 3  # blocks that name a calendar's month: the title, the heading and a caption
_FIRST_ASK_AT_DEBT = 20
_FIRST_ASK_AT_GROWTH = 200  # then at four times as much, and so on
_LARGE_SITE = 1000  # original pages; past it, no time is spent on a grade that decides no link


@dataclass(eq=False)
class _Budget:
    """What the walk has learned of one family."""

    answers: list[MissingPage | None]  # to made-up URLs
    debt: int = 0
    growth: int = 0  # its real pages, or the new URLs that they brought
    example: int = 0  # the latest of those pages
    next_ask: int = _FIRST_ASK_AT_GROWTH
    parked: list[int] = field(default_factory=list)


class Traps:
    """Decides, as the walk takes each page in turn, which of the links that it brings may be followed."""

    def __init__(self, corpus: Corpus, soft_404s: Soft404s, repeats: Repeats, is_exempt: Callable[[str], bool]) -> None:
        self._corpus, self._soft_404s, self._repeats, self._is_exempt = corpus, soft_404s, repeats, is_exempt
        self._substance = Substance(corpus)
        self._budgets: dict[tuple[str, bool, bool], _Budget] = {}
        self._answers = defaultdict[str, list[MissingPage | None]](list)
        self._clocks = Counter[str]()  # for a family of calendar pages, how many blocks differ from request to request
        self.suspects: dict[int, _Budget] = {}
        self.thin: dict[int, _Budget] = {}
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
            budget.parked = parked = list(filter(self._corpus.result.is_cut, budget.parked))
            ids += parked[-_TRIED_AT_ONCE:] + nsmallest(2, parked, key=lambda url_id: len(self._corpus.names[url_id]))
        self._released = set(ids)
        return list(dict.fromkeys(ids))

    def samples(self) -> list[int]:
        """The thin suspects of the families that never ended."""
        spent = {budget for budget in self._budgets.values() if any(map(self._corpus.result.is_cut, budget.parked))}
        return [url_id for url_id, budget in self.thin.items() if budget in spent and url_id in self.suspects]

    async def take(self, url_id: int, novelty: Novelty, links: Sequence[int], unseen: Sequence[int]) -> None:
        if not (parent := self._corpus.linking_page(url_id)):
            return self.vouch_for(links)
        decides_nothing = not unseen and self.suspects.keys().isdisjoint([url_id, *links])
        if decides_nothing and self._substance.originals > _LARGE_SITE:
            self._substance.originals += bool(novelty.text)
            return None
        budget = self._budget_for(url_id, parent)
        if (budget.debt >= _FIRST_ASK_AT_DEBT and not budget.answers) or budget.growth >= budget.next_ask:
            await self._ask(budget, [url_id, budget.example or url_id])
        clocks = self._clocks[self._corpus.family(url_id)]
        if clocks and novelty.blocks <= clocks + _ECHOES:
            novelty = novelty._replace(figures=False)
        grade = self._substance.grade(url_id, parent, novelty, budget.answers, follows_thin=parent in self.thin)
        if grade is Grade.THIN or self._repeats.is_repeat(url_id, parent):
            self.thin[url_id] = budget
            budget.debt += url_id in self.suspects
            self._charges += url_id in self.suspects
            return self._suspect(unseen, url_id)
        budget.example, budget.growth = url_id, budget.growth + max(1, len(unseen))
        if self.suspects.pop(url_id, None) and parent in self.thin:
            refund = max(_REFUND, 3 * self._gap(url_id))  # a calendar is crawled both ways
            for refunded in {budget, self.thin[parent]}:
                refunded.debt = max(0, refunded.debt - refund)
        doubted = self._more_of_its_like(url_id, links, unseen) if grade is Grade.COMBINED else set()
        self._suspect(filter(doubted.__contains__, unseen), url_id)
        return self.vouch_for(set(links) - doubted)

    def vouch_for(self, links: Iterable[int]) -> None:
        for link in self.suspects.keys() & links:
            del self.suspects[link]

    def pass_on(self, url_id: int, successor: int, *, is_unseen: bool) -> None:
        """To the target of a redirect or a canonical."""
        if url_id not in self.suspects:
            self.vouch_for([successor])
        elif is_unseen:
            self.suspects[successor] = self.suspects[url_id]

    def _more_of_its_like(self, url_id: int, links: Sequence[int], unseen: Sequence[int]) -> set[int]:
        """A page that only combines things vouches for its items and its next page, but not for other combinations."""
        corpus, shape = self._corpus, without_numbers(self._corpus.names[url_id])
        alike = {link for link in links if corpus.section(link) == corpus.section(url_id)}
        steps = {link for link in unseen if without_numbers(corpus.names[link]) == shape}
        return alike - steps if len(steps) <= _NEXT_PAGES else alike

    def _gap(self, url_id: int) -> int:
        """How many thin pages of its series came just before it, up to a few dozen."""
        corpus, length = self._corpus, 0
        while corpus.first_page(url_id) and corpus.linking_page(url_id) in self.thin and length < _SMALL_BUDGET:
            url_id, length = corpus.linking_page(url_id), length + 1
        return length

    def _suspect(self, links: Iterable[int], parent: int) -> None:
        for link in links:
            if not self._is_exempt(self._corpus.names[link]):
                self.suspects[link] = self._budget_for(link, parent)

    async def _ask(self, budget: _Budget, samples: Sequence[int]) -> None:
        budget.next_ask, is_file = max(4 * budget.growth, _FIRST_ASK_AT_GROWTH), self._corpus.is_file(samples[0])
        answer = None if is_file and self._has_honest_files else await self._soft_404s.ask(samples)
        is_missing = answer is not None and answer.resembles(self._corpus.content(samples[0]))
        self._has_honest_files |= is_file and not is_missing
        budget.answers.append(answer)
        if year_in(self._corpus.names[samples[-1]]) and not is_file:
            self._clocks[self._corpus.family(samples[0])] = await self._soft_404s.unsteady_blocks(samples[-1])

    def _budget_for(self, url_id: int, parent: int) -> _Budget:
        """Links from elsewhere, and those with new words, have their own, so that a maze cannot crowd them out."""
        if url_id in self.suspects:
            return self.suspects[url_id]
        corpus, family = self._corpus, self._corpus.family(url_id)
        key = family, family == corpus.family(parent), self._substance.has_known_words(corpus.names[url_id])
        return self._budgets.setdefault(key, _Budget(self._answers[family]))

    def _limit(self, budget: _Budget) -> int:
        if self._charges - self._substance.originals // 2 > _SITE_BUDGET:
            return _SMALL_BUDGET
        return _BUDGET_OF_VARIED_PAGES if any(it.shows_real_pages for it in filter(None, budget.answers)) else _BUDGET
