"""Soft 404s: ask the site for URLs that cannot exist, and see which of its pages look like the answer.

The test is that of Bar-Yossef and others, "Sic transit gloria telae" (2004).
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from itertools import chain

from crawler.content.corpus import NOTICE, SENTENCE, Content, Corpus, grouped
from crawler.content.duplicates import without_ending
from crawler.store.crawl_result import Rule, Verdict
from crawler.urls.made_up import made_up_pair, made_up_twin
from crawler.urls.templates import without_numbers

# Fetches a made-up URL, unless it was found missing since the given time. Returns its id if a page came, even a 404's.
Probe = Callable[[str, float], Awaitable[int | None]]

_FAMILIES_ASKED = 20  # and one more for each hundred pages
_FAMILIES_OF_FILES_ASKED = 2  # files seldom hide a soft 404
_LONGEST_MESSAGE = 400  # bytes; a longer answer may be a real page that the site falls back on
_BLOCKS_OF_A_SETTING = 4  # so many labels in common show the same template, whatever the title
_ECHO = re.compile(r"zq[a-z]{7}|\d{4}", re.IGNORECASE).search  # of a made-up URL


class MissingPage:
    """What a family of URLs shows when there is nothing to show, as two made-up URLs of it reveal.

    What both answers have is the *message*. Where they differ, the site makes content up.
    """

    def __init__(self, corpus: Corpus, one: Content, two: Content, first_page: Collection[int]) -> None:
        """A true 404 is both answers. For a pager, `first_page` has the marks of its list, which others need not."""
        self._corpus, self.one, self.two = corpus, one, two
        self._known, self.is_of_a_pager = one.marks & two.marks, bool(first_page)
        shared = [block for block in one.body if not two.marks.isdisjoint((block.hash, block.form))]
        varying = [block for block in one.body if block.hash not in two.marks]
        self._message = [block for block in shared if block.form not in first_page] or shared
        self._steady_forms = {block.form for block in shared if block.size} - {block.form for block in varying}
        self.made_up_text = max(sum(corpus.own(answer, self._known)) for answer in (one, two))  # bytes
        self.makes_up_prose = self.made_up_text > NOTICE
        self.makes_up_items = one.items != two.items
        self.is_fixed = len(shared) == len(one.body) and one.blocks.numbers == two.blocks.numbers
        # A shop may show some other product for an unknown one.
        titles_agree = one.blocks.title_form == two.blocks.title_form or all(_ECHO(it.page.title) for it in (one, two))
        changes_picture = not all(block.size for block in varying) and not self.makes_up_items
        self.shows_real_pages = changes_picture or not titles_agree

    def is_said_by(self, page: Content) -> bool:
        return self._blocks_found_in(page) == len(self._message) and self._has_title(page)

    def resembles(self, page: Content) -> bool:
        """The page has the message, and differs from the answers no more than they do from each other."""
        corpus, one, two = self._corpus, self.one, self.two
        if self.makes_up_prose:  # of which two answers share some by chance
            return self._has_the_setting(page) and sum(corpus.own(page, self._known)) <= 3 * self.made_up_text
        if not self.is_said_by(page) or self._has_figures(page):
            return False
        known, known_links = self._known, one.items | two.items
        if first := self._list_of(page):
            known, known_links = known | first.marks, known_links | (first.links if self._message else set())
        varying = max(_sizes_beyond(one, self._known), _sizes_beyond(two, self._known), key=len)
        has_more_blocks = len(_sizes_beyond(page, known)) > len(varying)
        has_more_text = sum(corpus.own(page, known)) > 2 * sum(varying.values())
        has_more_items = len(page.items - known_links) > len(one.items ^ two.items)
        return not (has_more_blocks or has_more_text or has_more_items)

    def explains_figures_of(self, page: Content) -> bool:
        """The site has figures or a picture for any URL, in this page's setting."""
        return not self.is_fixed and self._has_the_setting(page) and not self._changes_steady_figures(page)

    def explains_items_of(self, page: Content) -> bool:
        """The site has a choice of its pages for any URL, and this page has no more."""
        one, two, own = map(self._corpus.outside_items, (self.one, self.two, page))
        has_message = self.is_said_by(page) or len(page.body) >= len(self.one.body)  # if only that of its own list
        return one != two and len(own) <= max(len(one), len(two)) and has_message

    def find_among(self, ids: Sequence[int]) -> Iterator[Content]:
        """Of these pages of its family, those that it proves to be missing."""
        corpus = self._corpus
        if self.shows_real_pages:
            return
        found = list(filter(self.resembles, map(corpus.content, ids)))
        if found and not self._is_telling(ids):
            found = list(filter(self._equals, found))
        nearest = min(found, key=lambda page: corpus.result.depths[page.id], default=None)
        yield from (page for page in found if not (page is nearest and self._may_be_the_original(page)))

    def _is_telling(self, ids: Sequence[int]) -> bool:
        """What every page of the family says is no message."""
        corpus, message = self._corpus, {block.form for block in self._message if block.size >= SENTENCE}
        if self.is_fixed or self.makes_up_items:
            message.add(self.one.blocks.title)
        parents = (it for it in map(corpus.linking_page, ids) if it and corpus.family(it) == corpus.family(ids[0]))
        return any(not message & self._known <= corpus.content(url_id).marks for url_id in chain(ids, parents))

    def _equals(self, page: Content) -> bool:
        has_figures = not self.is_fixed and self._corpus.has_own_figures(page)
        has_items = not page.items <= self.one.items | self.two.items
        return not (has_figures or has_items or self._corpus.own(page, self._known))

    def _may_be_the_original(self, page: Content) -> bool:
        """A pager may repeat its last page for ever, and a script may show its first article for any id."""
        is_long = sum(block.size or NOTICE for block in page.body) > _LONGEST_MESSAGE
        shared_links = page.links & self.one.links & self.two.links
        leads_on = page.id in map(self._corpus.result.parents.__getitem__, shared_links)
        is_a_last_page = self.is_of_a_pager and (is_long or page.is_list)
        return leads_on or is_a_last_page or (is_long and not self.makes_up_items) or self._ignores_its_query(page)

    def _ignores_its_query(self, page: Content) -> bool:
        """No other URL has its path, so the answers may be the page itself, as for /about?visit=1804289383."""
        names, path = self._corpus.names, self.one.name.partition("?")[0] + "?"
        others = (url_id for url_id in self._corpus.result.seen() if url_id != page.id)
        return page.name.startswith(path) and not any(names[url_id].startswith(path) for url_id in others)

    def _has_figures(self, page: Content) -> bool:
        differs = self.one.blocks.numbers == self.two.blocks.numbers != page.blocks.numbers
        is_common = self._corpus.boilerplate.is_common(page.blocks.numbers)
        return (differs or self._changes_steady_figures(page)) and not is_common

    def _changes_steady_figures(self, page: Content) -> bool:
        """It has other figures where both answers have the same, whatever a counter beside them says."""
        changed = {block.hash for block in page.body if block.form in self._steady_forms} - self._known
        return any(map(self._corpus.boilerplate.is_rare, changed))

    def _has_the_setting(self, page: Content) -> bool:
        found = self._blocks_found_in(page)
        return 2 * found >= len(self._message) and (found >= _BLOCKS_OF_A_SETTING or self._has_title(page))

    def _blocks_found_in(self, page: Content) -> int:
        return sum(not page.marks.isdisjoint((block.hash, block.form)) for block in self._message)

    def _has_title(self, page: Content) -> bool:
        blocks = self.one.blocks
        title_varies = blocks.title_form not in self._known or self._list_of(page)
        return bool(title_varies) or not page.marks.isdisjoint((blocks.title, blocks.title_form))

    def _list_of(self, page: Content) -> Content | None:
        """The first page of its list, if both it and the answers are later pages."""
        first = self.is_of_a_pager and self._corpus.first_page(page.id)
        return self._corpus.content(first) if first and self._corpus.content(first).is_list else None


class Soft404s:
    """A site's answers to made-up URLs, by family, and the rules that rest on them."""

    def __init__(self, corpus: Corpus, probe: Probe) -> None:
        self._corpus, self._probe = corpus, probe
        self.answers: dict[str, MissingPage | None] = {}  # None: it gives no page at all
        self._home_for_any: int | None = None  # a made-up URL that gave the home page; 0 if it gave none

    async def ask(self, samples: Sequence[int]) -> MissingPage | None:
        """About the family of one or two pages."""
        corpus, family = self._corpus, self._corpus.family(samples[0])
        answers, first = await self._answers_beside(samples), corpus.first_page(samples[0])
        first_page = corpus.content(first).marks if len(answers) > 1 and first else ()
        self.answers[family] = MissingPage(corpus, answers[0], answers[-1], first_page) if answers else None
        return self.answers[family]

    async def made_up_answers(self, thin: Sequence[int]) -> list[Verdict]:
        """Rule `made-up-answer`: the page shows no more than the site does for a URL that cannot exist.

        /shop/old-kettle answers 200 with "We could not find that", and so does /shop/zqhgtwmae. Where the page is a
        list's next, as /blog?page=9 may be, the rule is called `past-the-end`. `thin` has the thinnest pages first.
        """
        corpus, asks = self._corpus, list[Awaitable[object]]()
        families, allowance = grouped(thin, corpus.family), _FAMILIES_ASKED + corpus.result.listed // 100
        for family, ids in families.items():
            most = _FAMILIES_OF_FILES_ASKED if corpus.is_file(ids[0]) else allowance
            if family not in self.answers and len(asks) < most:
                asks.append(self.ask(ids[:2]))
        await asyncio.gather(*asks)
        verdicts = [
            Verdict(page.id, self._rule_for(page), answer.one.id)
            for family, ids in families.items()
            if (answer := self.answers.get(family))
            for page in answer.find_among(ids)
        ]
        return verdicts if len(verdicts) + 1 < corpus.result.listed else []  # a site of nothing else gives no contrast

    async def home_page_again(self, url_id: int, home: int) -> Verdict | None:
        """Rule `home-page-again`: the host answers any path with its home page, so this URL is missing.

        /deleted-post/ is the home page to the letter, and so is /zqhgtwmae/. Its relative links lead nowhere real.
        """
        corpus, names = self._corpus, self._corpus.names
        if without_ending(names[url_id]) == without_ending(names[home]):
            return None
        if self._home_for_any is None:
            copies = await self._answers_beside([url_id])
            home_hash = corpus.result.content_hashes[home]
            self._home_for_any = next((it.id for it in copies if it.page.content_hash == home_hash), 0)
        return Verdict(url_id, Rule.HOME_PAGE_AGAIN, self._home_for_any) if self._home_for_any else None

    async def unsteady_blocks(self, url_id: int) -> int:
        """How many of a page's blocks differ under a second address, as a clock or a counter does."""
        page, record = self._corpus.content(url_id), self._corpus.record(url_id)
        twin = await self._probe(made_up_twin(page.name), record.changed_at if record else 0)
        again = self._corpus.content(twin or url_id)
        return len(set(again.body) - set(page.body)) * (again.blocks.name == page.blocks.name)

    async def _answers_beside(self, samples: Sequence[int]) -> list[Content]:
        corpus, answers = self._corpus, list[Content]()
        changed_at = max(record.changed_at for record in map(corpus.record, samples) if record)
        names, parent = [corpus.names[url_id] for url_id in samples], corpus.names[corpus.linking_page(samples[0])]
        for target in made_up_pair(names, parent):
            if not (probe := await self._probe(target, changed_at)):
                return []
            if (record := corpus.record(probe)) and record.gone:  # some real URL may say the same with status 200
                return [corpus.content(probe)]
            answers.append(corpus.content(probe))
        return answers

    def _rule_for(self, page: Content) -> Rule:
        before = self._corpus.names[self._corpus.linking_page(page.id)]
        return Rule.PAST_THE_END if without_numbers(before) == without_numbers(page.name) else Rule.MADE_UP_ANSWER


def _sizes_beyond(page: Content, known: Collection[int]) -> dict[int, int]:
    return {block.form: block.size for block in page.beyond(known)}
