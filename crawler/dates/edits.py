"""Edits: which of the changes that a crawl has seen move a date.

Any block that a page has gained or lost is an edit, unless one of the `RULES` explains it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from crawler.content.corpus import Corpus
from crawler.dates.changed_pages import ChangedPage, ChangedPages
from crawler.parse.blocks import hash_of, shown_blocks
from crawler.parse.page import FIGURE_BYTES, Card, ChangedBlock
from crawler.store.crawl_result import Reason
from crawler.urls.learned_patterns import Pattern, Patterns

_FEW_PAGES = 3  # two may be a page and the list that quotes it
_MANY_PAGES = 12  # more lists than one post is on
_MOST_OF_THE_SITE, _NEARLY_ALL = 0.7, 0.9
_SAME_SHARE, _LIKE_SHARE = 0.25, 0.4  # of a pattern's pages; a mere likeness takes more witnesses
_LABEL_BYTES = 40
_LIST_ITEMS = 5  # fewer links to pages of its own kind are a page's neighbours
_THEME_LABELS = 4
_BARE_NUMBER = hash_of("")  # the form of a block that has no words
_TITLE_SEPARATOR = re.compile(r" [-|:\u00b7\u00bb\u2013\u2014] ")

Likeness = Hashable  # what two changes, on any two pages, have in common


class Reference(NamedTuple):
    """What is known of the card that a changed block is in. All is false if it is in none."""

    is_card: bool = False  # which stands for a page of the site
    is_new: bool = False  # the card is
    quotes: bool = False  # the other page shows the block too
    is_in_a_row: bool = False  # there are other cards like it
    is_item: bool = False  # such cards are what its page is a list of


@dataclass(eq=False, slots=True)
class Difference:
    """A changed block of one page, with the ways in which it may be like those of other pages."""

    block: ChangedBlock
    pattern: Pattern  # of its page's URL
    card: Reference
    same: Likeness  # the very block
    words: Likeness = None  # its words, whatever its numbers
    numbers: Likeness = None  # its words and its slot, where only its numbers are new
    slot: Likeness = None  # its markup, and which such change it is on its page. All lost blocks have one slot.
    is_rewritten: bool = False  # most of its page's own words are new


class Edits:
    """The changes that one crawl has seen, judged together. Only listed pages are witnesses."""

    def __init__(self, corpus: Corpus, checked: Collection[int], changed: ChangedPages) -> None:
        self._corpus, self._checked, self._shown = corpus, checked, lru_cache(maxsize=256)(self._sizes_by_hash)
        self._pages: Counter[Likeness] = Counter()  # on how many each was seen
        self._pages_by_pattern: defaultdict[Pattern, Counter[Likeness]] = defaultdict(Counter)
        self._unsteady: Counter[Likeness] = Counter()  # on how many a second fetch undid it
        self._new_labels, self._old_labels = Counter[int](), Counter[int]()  # on how many each form came, or went
        for page in self.listed(changed):
            found = self._differences(page)
            likenesses = {likeness for it in found for likeness in (it.same, it.words, it.numbers)}
            self._count(page, likenesses | {_same(it.block, is_in_a_card=True) for it in found})
            self._count_labels(page)
        for page in self.listed(changed):
            self._count(page, {it.slot for it in self._with_slots(page)})

    @property
    def have_much_in_common(self) -> bool:
        """Several pages have changed alike. Only then does it matter which of their blocks are boilerplate."""
        return max(self._pages.values(), default=0) >= min(_FEW_PAGES, self._most_pages)

    def listed(self, changed: ChangedPages) -> Iterator[ChangedPage]:
        return map(changed.__getitem__, filter(self._is_listed, changed.ids))

    def of(self, page: ChangedPage) -> tuple[list[ChangedBlock], str]:
        """The blocks that make a page's change an edit, and the name of the rule that explains most of the others."""
        edits, explained, names = list[ChangedBlock](), list[Difference](), Counter[str]()
        for difference in self._with_slots(page):
            for rule in RULES:
                if rule.explains(self, difference):
                    explained.append(difference)
                    names[rule.name] += 1 + difference.block.is_added  # more is known of a new block
                    break
            else:
                edits.append(difference.block)
        return _without_replaced(edits, explained), max(names, key=names.__getitem__, default="")

    def note_second_fetch(self, page: ChangedPage, changes: Iterable[ChangedBlock]) -> None:
        """`changes` are those that the second fetch shows."""
        again = {block.identity for block in changes}
        undone = (it for it in self._with_slots(page) if it.block.identity not in again)
        self._unsteady.update({likeness for it in undone for likeness in (it.same, it.numbers, it.slot)} - {None})

    def is_relative_time(self, difference: Difference) -> bool:
        """A relative time is all that is new in the block: "3 hours ago" has become "yesterday"."""
        return difference.block.is_time

    def differs_on_every_fetch(self, difference: Difference) -> bool:
        """A second fetch undid the change, as with a random quotation.

        One that comes up twice by chance is known from the other pages, where it or its like did not.
        """
        likes = max(self._unsteady[difference.numbers], self._unsteady[difference.slot])
        return bool(self._unsteady[difference.same]) or likes >= _FEW_PAGES

    def is_teaser(self, difference: Difference) -> bool:
        """The block is in a card for another page, such as a related product with its price, or the "newer" link.

        Either the card is new, or it repeats what that page now says. On a list, such cards are the content.
        """
        card = difference.card
        return not card.is_item and (card.is_new or card.quotes)

    def is_item_counter(self, difference: Difference) -> bool:
        """A number has changed beside a list's item, whose own page does not show it: a thread's count of views."""
        card = difference.card
        return difference.block.is_renumbered and card.is_in_a_row and not card.quotes

    def is_site_wide(self, difference: Difference) -> bool:
        """Many pages have gained the block, or lost it: a banner, or "Delivered by 3 May" with each page's own day.

        A new post is on several lists at once, so a list's item takes more witnesses.
        """
        same, pattern = difference.same, difference.pattern
        if self._pages[same] >= min(_MANY_PAGES, self._most_pages):
            return True
        likenesses = [same] if difference.is_rewritten else [same, difference.words]
        return not difference.card.is_item and any(self._is_usual(it, pattern, _SAME_SHARE) for it in likenesses)

    def is_counter(self, difference: Difference) -> bool:
        """The same place has other numbers on most pages of the kind: "120 views" has become "131 views"."""
        return self._is_usual(difference.numbers, difference.pattern, _LIKE_SHARE)

    def is_widget(self, difference: Difference) -> bool:
        """The same slot has another line on most pages of the kind: the weather, or "Ann has just bought this"."""
        return self._is_usual(difference.slot, difference.pattern, _LIKE_SHARE) and not difference.is_rewritten

    def is_restyled(self, difference: Difference) -> bool:
        """The site has a new theme, and the block is not this page's own text: "2 comments" is "2 replies" now."""
        block, likenesses = difference.block, (difference.same, difference.words, difference.numbers, difference.slot)
        is_shared = max(self._pages[it] for it in likenesses) > 1
        is_text = not block.is_link if block.is_added else block.size > _LABEL_BYTES
        return self._has_new_theme and (is_shared or block.card is not None or not is_text)

    def _is_usual(self, likeness: Likeness, pattern: Pattern, share: float) -> bool:
        """It is on most of the site, or on this share of a pattern. A page that is one of a kind goes by any other."""
        if self._pages[likeness] < 2:  # as on most nights, when the patterns need not be counted at all
            return False
        patterns = [pattern] if self._sizes[pattern] >= _FEW_PAGES else self._sizes
        counts = ((self._pages_by_pattern[other][likeness], self._sizes[other]) for other in patterns)
        is_usual_there = any(pages > max(_FEW_PAGES - 1, share * size) for pages, size in counts)
        return is_usual_there or self._pages[likeness] >= self._most_pages

    def _count(self, page: ChangedPage, likenesses: set[Likeness]) -> None:
        likenesses.discard(None)
        self._pages.update(likenesses)
        self._pages_by_pattern[self._pattern(page.id)].update(likenesses)

    def _count_labels(self, page: ChangedPage) -> None:
        """By their forms, so that a price that has become another is no label that has gone."""
        forms: dict[bool, set[int]] = {True: set(), False: set()}
        for block in page.change.blocks:
            if 0 < block.size <= _LABEL_BYTES:
                forms[block.is_added].add(block.form)
        self._new_labels.update(forms[True] - forms[False])
        self._old_labels.update(forms[False] - forms[True])

    def _with_slots(self, page: ChangedPage) -> list[Difference]:
        """A page's differences, with what can be told of them only once every page's have been counted."""
        found, slots = self._differences(page), Counter[int]()
        is_rewritten = self._is_rewritten(page, found)
        for it in found:
            block, pages = it.block, self._pages[it.same]
            it.is_rewritten = is_rewritten
            # A banner or a counter lends no likeness, or it would excuse an edit that has its markup.
            shares = (it.same, _NEARLY_ALL), (it.words, _NEARLY_ALL), (it.numbers, _LIKE_SHARE)
            is_on_all = any(self._is_usual(likeness, it.pattern, share) for likeness, share in shares)
            if (block.is_field or pages > 1) and not (it.card.is_item or is_on_all):
                slots[block.slot] += block.is_added
                it.slot = "slot", block.slot, slots[block.slot], it.card.is_card
        return found

    def _differences(self, page: ChangedPage) -> list[Difference]:
        """A block in a card vouches only for others in cards, since many may quote one page's new price."""
        found, pattern, numbers = [], self._pattern(page.id), Counter[Likeness]()
        for block in page.change.blocks:
            card = self._reference(block, block.card, page.id) if block.card else Reference()
            sort = block.is_added, card.is_card
            it = Difference(block, pattern, card, _same(block, is_in_a_card=card.is_card))
            if block.is_renumbered:
                # A counter on every page must not hide a second number that has changed on one.
                numbers[place := (block.form, block.slot, sort)] += block.form == _BARE_NUMBER
                it.numbers = "numbers", place, numbers[place]
            elif block.form != _BARE_NUMBER:
                it.words = "words", block.form, sort
            found.append(it)
        return found

    def _reference(self, block: ChangedBlock, card: Card, url_id: int) -> Reference:
        """A card stands for a page if it bears its title, or is only a link to another page of the same kind."""
        target = self._corpus.find(card.target)
        is_sibling = self._pattern(target) is self._pattern(url_id)
        if not (_names(card.text, self._corpus.page(target).title) or (is_sibling and block.is_link)):
            return Reference()
        if target == url_id:  # a box of the latest pages may come to this one, but its own heading is no teaser
            return Reference(True, card.is_new)
        leads_there = self._corpus.result.parents[target] == url_id and card.peers >= _LIST_ITEMS
        is_item = card.fills_the_page and (leads_there or not is_sibling)
        return Reference(True, card.is_new, block.hash in self._shown(target), card.peers > 1, is_item)

    def _is_rewritten(self, page: ChangedPage, found: Sequence[Difference]) -> bool:
        """Most of the page's own words are new. That is an edit even if every page has one."""
        shown, counts = self._shown(page.id), self._corpus.boilerplate.counts
        own = {it.block.hash for it in found if self._pages[it.same] < 2 and not it.block.is_renumbered}
        unchanged = shown.keys() - {it.block.hash for it in found}
        kept = sum(shown[block] for block in unchanged if counts[block] < _FEW_PAGES)
        return sum(shown[block] for block in shown.keys() & own) > kept

    def _sizes_by_hash(self, url_id: int) -> dict[int, int]:
        return {block: size for block, _, size in shown_blocks(self._corpus.blocks(url_id))}

    def _is_listed(self, url_id: int) -> bool:
        return self._corpus.result.reasons[url_id] == Reason.LISTED

    def _pattern(self, url_id: int) -> Pattern:
        return self._patterns.of(self._corpus.names[url_id])

    @cached_property
    def _patterns(self) -> Patterns:
        return Patterns([self._corpus.names[url_id] for url_id in self._corpus.result.ids(Reason.LISTED)])

    @cached_property
    def _sizes(self) -> Counter[Pattern]:
        """How many listed pages of each pattern were checked."""
        return Counter(map(self._pattern, filter(self._is_listed, self._checked)))

    @cached_property
    def _total(self) -> int:
        return sum(map(self._is_listed, self._checked))

    @cached_property
    def _most_pages(self) -> float:
        return max(2, _MOST_OF_THE_SITE * self._total)

    @cached_property
    def _has_new_theme(self) -> bool:
        """Labels have gone from the site, and another number of them have come. A widget swaps them one for one."""
        least = max(2, self._total / 3)
        added = sum(pages > least for pages in self._new_labels.values())
        gone = sum(pages > least for pages in self._old_labels.values())
        return added + gone >= _THEME_LABELS and gone not in (0, added)


class Rule(NamedTuple):
    """A reason why a change is no edit. Its name is stored, and `why` gives it with the phrase."""

    name: str
    phrase: str
    explains: Callable[[Edits, Difference], bool]


RULES = (
    Rule("relative-time", "a relative time", Edits.is_relative_time),
    Rule("every-fetch", "something that differs on every fetch", Edits.differs_on_every_fetch),
    Rule("teaser", "a teaser for another page", Edits.is_teaser),
    Rule("item-counter", "a counter beside an item of its list", Edits.is_item_counter),
    Rule("site-wide", "something that changed across the site", Edits.is_site_wide),
    Rule("counter", "a number that changed on most pages of its kind", Edits.is_counter),
    Rule("widget", "a line that changed on most pages of its kind", Edits.is_widget),
    Rule("new-theme", "a new theme", Edits.is_restyled),
)


def _same(block: ChangedBlock, *, is_in_a_card: bool) -> Likeness:
    """A text that some pages gain and others lose is dealt out among them. A figure may be any page's price."""
    return "same", block.hash, block.is_added or block.size > FIGURE_BYTES, is_in_a_card


def _without_replaced(edits: list[ChangedBlock], explained: list[Difference]) -> list[ChangedBlock]:
    """A lost block is no edit if an explained one stands in for it, as one advert does for another.

    The likest have the first claim, and each stands in for one other that is not far longer.
    """
    spare = dict.fromkeys(sorted((it for it in explained if it.block.is_added), key=attrgetter("block.size")))
    dealt = [it for it in spare if it.card.is_card or not it.block.size]  # cards, links and pictures come in any order
    for alike, candidates in ((("place", "form"), spare), (("form",), spare), (("place",), spare), ((), dealt)):
        key, waiting, left = attrgetter("is_link", *alike), defaultdict(list), []
        for it in filter(spare.__contains__, candidates):
            waiting[key(it.block)].append(it)
        for block in sorted(edits, key=lambda block: -block.size):
            others = waiting[key(block)]
            if block.is_added or not others or block.size > 3 * others[-1].block.size + _LABEL_BYTES:
                left.append(block)
            else:
                del spare[others.pop()]
        edits = left
    return edits


def _names(text: str, title: str) -> bool:
    """A link's text is the page's title or a part of it, or holds one of its parts."""
    parts = (part.strip() for part in _TITLE_SEPARATOR.split(title))
    return text.rstrip(".\u2026") in title or any(len(part) > 3 and part in text for part in parts)
