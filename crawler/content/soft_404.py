"""Soft 404s: ask the site for URLs that cannot exist, and see which of its pages look like the answer.

The test is that of Bar-Yossef and others, "Sic transit gloria telae" (2004).
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from itertools import chain

from crawler.content.boilerplate import FEW, MANY, NOTICE_BYTES, SENTENCE_BYTES, Boilerplate, Content
from crawler.content.repeats import Repeats
from crawler.urls.made_up import made_up_pair
from crawler.urls.templates import template_of

# Fetches a made-up URL, unless it was found missing since the given time. Returns its id if a page came, even a 404's.
Probe = Callable[[str, float], Awaitable[int | None]]

_TESTS, _TESTS_OF_FILES = 20, 2  # templates, besides one for each hundred pages; files seldom hide a soft 404
_LONGEST_MESSAGE = 400  # bytes; a longer answer may be a real page that the site falls back on
_ECHO = re.compile(r"zq[a-z]{7}|\d{4}", re.IGNORECASE).search


class Nothing:
    """What one template answers when there is nothing to show. A true 404 is asked for once, and is both answers."""

    def __init__(self, site: Boilerplate, one: Content, two: Content, first: Collection[int]) -> None:
        """`first` has the marks of the list's first page, such as its name, which another list need not have."""
        self._site, self.one, self.two, self._known, self._is_paged = site, one, two, one.marks & two.marks, bool(first)
        shared = [block for block in one.body if not two.marks.isdisjoint(block[:2])]
        self._message = [block for block in shared if block[1] not in first] or shared
        varying = {form for block, form, _ in one.body if block not in two.marks}
        self._steady = {form for _, form, size in shared if size} - varying  # the same in both, figures and all
        self.own_text = max(sum(site.own(answer, self._known)) for answer in (one, two))  # as of a quotation
        self.is_fixed = len(shared) == len(one.body) and one.blocks.numbers == two.blocks.numbers
        # A shop may show some other product for an unknown one.
        titles_agree = one.blocks.title_form == two.blocks.title_form or all(_ECHO(it.page.title) for it in (one, two))
        has_picture = any(not size and block not in two.marks for block, _, size in one.body) and one.links == two.links
        self.shows_any_page = has_picture or not titles_agree

    def is_said_by(self, page: Content) -> bool:
        return self._found_in(page) == len(self._message) and self._has_title(page)

    def resembles(self, page: Content) -> bool:
        """It says what both answers say, and differs from them no more than they do from each other."""
        site, one, two = self._site, self.one, self.two
        if self.own_text > NOTICE_BYTES:  # the site makes up text, of which two answers share some by chance
            has_setting = self._has_title(page) and 2 * self._found_in(page) >= len(self._message)
            return has_setting and sum(site.own(page, self._known)) <= 3 * self.own_text
        if not self.is_said_by(page):
            return False
        first, varying = self._first_page(page), max(_unknown(one, self._known), _unknown(two, self._known), key=len)
        has_figures = one.blocks.numbers == two.blocks.numbers != page.blocks.numbers or self._has_other_figures(page)
        is_count = first and self._message and sum(site.counts[block] < MANY for block, _, _ in page.body) <= FEW
        links = page.links - one.links - two.links - (first if self._message else frozenset())
        return (
            not (has_figures and site.counts[page.blocks.numbers] < MANY and not is_count)  # as in "page 7 of 5"
            and len(_unknown(page, self._known | first)) <= len(varying)
            and sum(site.own(page, self._known | first)) <= 2 * sum(varying.values())
            and (not links or (one.links != two.links and len(page.links) <= max(len(one.links), len(two.links))))
        )

    def makes_up_figures_like(self, page: Content) -> bool:
        """The site has figures or a picture for any URL, in this page's setting."""
        if self.is_fixed:
            return False
        found = self._found_in(page)
        has_setting = 2 * found >= len(self._message) and (found > FEW or self._has_title(page))
        return has_setting and not self._has_other_figures(page)

    def makes_up_links_like(self, page: Content) -> bool:
        """The site has a choice of its pages for any URL, and this page has no more."""
        one, two, own = map(self._choice, (self.one, self.two, page))
        has_message = self.is_said_by(page) or len(page.body) >= len(self.one.body)  # if only that of its own list
        return one != two and len(own) <= max(len(one), len(two)) and has_message

    def matches(self, ids: Sequence[int]) -> list[int]:
        """Of these pages of its template, those that it proves to be missing."""
        site, one = self._site, self.one
        is_unsaid = any(block not in site.counts and form not in site.forms for block, form, _ in self._message)
        if self.shows_any_page or (is_unsaid and self.own_text <= NOTICE_BYTES):
            return []
        # What every page of the template says is no message, so then a page must be just like the answers.
        message = {form for _, form, size in self._message if size >= SENTENCE_BYTES}
        message |= {one.blocks.title} if self.is_fixed or one.links != self.two.links else set()
        parents = (
            it for it in map(site.linking_page, ids) if it and template_of(site.names[it]) == template_of(one.name)
        )
        is_telling = any(not message & self._known <= site.content(url_id).marks for url_id in chain(ids, parents))
        found = [page for page in map(site.content, ids) if self.resembles(page) and (is_telling or self._equals(page))]
        first = min(found, key=lambda page: site.result.depths[page.id], default=None)
        return [page.id for page in found if not (page is first and self._may_be_the_original(page))]

    def _equals(self, page: Content) -> bool:
        has_figures = not self.is_fixed and self._site.is_rare(page.blocks.numbers)
        return page.links <= self.one.links | self.two.links and not (has_figures or self._site.own(page, self._known))

    def _may_be_the_original(self, page: Content) -> bool:
        """A pager may repeat its last page for ever, and a script may show its first article for any id."""
        is_long = sum(size or NOTICE_BYTES for _, _, size in page.body) > _LONGEST_MESSAGE
        leads_on = any(self._site.result.parents[-link] == page.id for link in page.marks & self._known if link < 0)
        return leads_on or (is_long and (self._is_paged or self.one.links == self.two.links))

    def _has_other_figures(self, page: Content) -> bool:
        """Where both answers have the same ones, whatever a counter beside them says."""
        steady = (block for block, form, _ in page.body if form in self._steady and block not in self._known)
        return any(map(self._site.is_rare, steady))

    def _found_in(self, page: Content) -> int:
        """How many blocks of the message it has."""
        return sum(not page.marks.isdisjoint(block[:2]) for block in self._message)

    def _choice(self, page: Content) -> set[int]:
        names, path = self._site.names, page.name.partition("?")[0] + "?"
        links = (link for link in page.links if not names[-link].startswith(path))
        return {link for link in links if template_of(names[-link]) != template_of(page.name)}

    def _has_title(self, page: Content) -> bool:
        title = self.one.blocks.title_form
        return (
            title in page.marks
            or self.one.blocks.title in page.marks
            or title not in self._known
            or bool(self._first_page(page))
        )

    def _first_page(self, page: Content) -> frozenset[int]:
        first = self._is_paged and self._site.first_pages[page.id]
        return self._site.content(first).marks if first and self._site.content(first).is_list else frozenset()


class Soft404s:
    """The answers of a site's templates to made-up URLs."""

    def __init__(self, site: Boilerplate, probe: Probe) -> None:
        self._site, self._probe = site, probe
        self.answers: dict[str, Nothing | None] = {}
        self.repeats = Repeats(site)

    async def ask(self, samples: Sequence[int]) -> Nothing | None:
        """About the template of one or two pages. None if it gives no page at all for a made-up URL."""
        site, names, answers = self._site, [self._site.names[url_id] for url_id in samples], list[Content]()
        changed_at = max(record.changed_at for record in map(site.record, samples) if record)
        for target in made_up_pair(names, site.names[site.linking_page(samples[0])]):
            record = site.record(probe) if (probe := await self._probe(target, changed_at)) else None
            answers = [*([] if record.gone else answers), site.content(probe)] if probe and record else []
            if not record or record.gone:  # that is honest, but some real URL may say the same with status 200
                break
        first = site.content(it).marks if len(answers) > 1 and (it := site.first_pages[samples[0]]) else ()
        nothing = self.answers[template_of(names[0])] = (
            Nothing(site, answers[0], answers[-1], first) if answers else None
        )
        if first and nothing and nothing.resembles(site.content(samples[0])):
            self.repeats.learn(site.content(samples[0]), nothing.one)
        return nothing

    async def find(self, thin: Mapping[str, Sequence[int]]) -> dict[int, int]:
        """Of these pages, by template and the thinnest first, the soft 404s, each with its made-up URL."""
        site, found, asks = self._site, dict[int, int](), list[Awaitable[object]]()
        tests = _TESTS + site.result.listed // 100
        for template, ids in thin.items():
            if template not in self.answers and len(asks) < (_TESTS_OF_FILES if site.is_file(ids[0]) else tests):
                asks.append(self.ask(ids[:2]))
        await asyncio.gather(*asks)
        for template, ids in thin.items():
            if nothing := self.answers.get(template):
                found |= dict.fromkeys(nothing.matches(ids), nothing.one.id)
        return found if len(found) + 1 < site.result.listed else {}  # a site of nothing else gives no contrast


def _unknown(page: Content, known: Collection[int]) -> dict[int, int]:
    return {form: size for _, form, size in page.beyond(known)}
