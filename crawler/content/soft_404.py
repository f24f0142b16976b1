"""Soft 404s: ask the site for URLs that cannot exist, and see which of its pages look like the answer.

The test is that of Bar-Yossef and others, "Sic transit gloria telae" (2004).
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence

from crawler.content.boilerplate import Boilerplate, each, hashes_and_forms
from crawler.parse.page import Blocks, Page
from crawler.store.crawl_result import Reason
from crawler.urls.templates import is_numbered_step, made_up, template_of, without_numbers, year_in

# Fetches a made-up URL, unless it was found missing since the given time. Returns its id if a page came, even a 404's.
Probe = Callable[[str, float], Awaitable[int | None]]

_GENERATED_BYTES = 150  # of its own, in an answer to nonsense
_SENTENCE_BYTES = 20
_MESSAGE_BYTES = 400  # a longer answer may be a real page that the site falls back on
# How many templates are tested, besides one for each hundred pages. Files seldom hide a soft 404.
_TESTS, _TESTS_OF_FILES = 20, 2


class Nothing:
    """What one template answers, with status 200, when there is nothing to show."""

    def __init__(self, site: Boilerplate, probes: Sequence[int], pages: Sequence[Page], numbered_from: int) -> None:
        """`numbered_from` is the sample, if it is one of a run of numbers, as in a list or a calendar."""
        self._site, self.probe, self.template = site, probes[0], template_of(site.names[probes[0]])
        self._blocks = one, two = [page.blocks for page in pages if page.blocks]
        self._links, in_both = [site.outward_links(probe) for probe in probes], hashes_and_forms(two)
        self._shared = shared = [block[:2] for block in each(one) if not in_both.isdisjoint(block[:2])]
        self._known = {mark for block in shared for mark in block}
        self._varying_bytes = max(sum(b[2] for b in each(it) if self._known.isdisjoint(b[:2])) for it in self._blocks)

        def is_the_same(url_id: int) -> bool:
            present = hashes_and_forms(site.blocks(url_id))
            return not any(map(present.isdisjoint, shared)) and len(site.outward_links(url_id)) <= len(self._links[0])

        # What the run's real pages say too, such as the name of this list, another list need not say.
        self._context = _real_ancestor(site, numbered_from, is_the_same)
        self._message = list(filter(hashes_and_forms(site.blocks(self._context)).isdisjoint, shared))
        self.content_hash = pages[0].content_hash
        self.varies = one.forms != two.forms
        # A site that shows some other product for an unknown one has titles that are neither equal nor echoes.
        titles_agree = pages[0].title == pages[1].title or all(
            _echoes(site.names[p], page) for p, page in zip(probes, pages, strict=True)
        )
        pictures = [[block for block, _, size in each(blocks) if not size] for blocks in self._blocks]
        self._is_steady = titles_agree and (pictures[0] == pictures[1] or self._links[0] != self._links[1])

    @property
    def allowance(self) -> int:
        """How much text of its own an answer has all the same, such as a random quotation."""
        return max(self._site.own_words(blocks, self._known) for blocks in self._blocks)

    def refuses_unlike(self, url_id: int) -> bool:
        """It is one fixed message, and so as good as a 404: a page of its template that lacks half of it exists."""
        is_fixed = not self.varies and len(self._message) > 1 and self._blocks[0].numbers == self._blocks[1].numbers
        if not is_fixed or self.template != template_of(self._site.names[url_id]):
            return False
        return 2 * sum(map(hashes_and_forms(self._site.blocks(url_id)).isdisjoint, self._message)) >= len(self._message)

    def resembles(self, url_id: int) -> bool:
        """It says what both answers say, and differs from them no more than they do from each other."""
        site, blocks = self._site, self._site.blocks(url_id)
        present, (one, two) = hashes_and_forms(blocks), self._blocks
        if not blocks or any(map(present.isdisjoint, self._message)):
            return False
        own, allowance = site.own_words(blocks, self._known), self.allowance
        if allowance > _GENERATED_BYTES:
            return own <= 3 * allowance
        if (
            not (self._context and len(self._message) > 1)
            and one.numbers == two.numbers != blocks.numbers
            and site.counts[blocks.numbers] <= 1
        ):
            return False
        parent = site.linking_page(url_id)
        context = parent if self._context and is_numbered_step(site.names[parent], site.names[url_id]) else 0
        ran_out = len(site.outward_links(self._context)) > len(self._links[0])
        context = context if self._message or ran_out else 0
        known = self._known | hashes_and_forms(site.blocks(context))
        links = site.outward_links(url_id) - self._links[0] - self._links[1] - site.outward_links(context)
        return (
            own <= 2 * self._varying_bytes
            and _count_unknown(blocks, known) <= max(_count_unknown(other, self._known) for other in self._blocks)
            and len(links) <= len(self._links[0] ^ self._links[1]) // 2 + (self._links[0] != self._links[1])
            and (bool(self._message) or len(blocks.sizes) <= max(len(one.sizes), len(two.sizes)))
            and len(site.outward_links(url_id)) <= max(map(len, self._links)) + len(site.outward_links(self._context))
        )

    def makes_up_links_like(self, url_id: int) -> bool:
        """The site has a choice of links for any URL, and this page has no more."""
        one, two = self._links
        return one != two and len(self._site.outward_links(url_id)) <= max(len(one), len(two))

    def makes_up_numbers_like(self, url_id: int) -> bool:
        """The site has figures or a picture for any URL, in this page's setting or under the linking page's title."""
        site, present = self._site, hashes_and_forms(self._site.blocks(url_id))
        if self._blocks[0].numbers == self._blocks[1].numbers:
            return False
        parent = site.linking_page(url_id)
        return not any(map(present.isdisjoint, self._shared)) or (
            self.template == template_of(site.names[url_id]) and site.has_title_of(url_id, parent)
        )

    def proves_empty(self, url_id: int) -> bool:
        """Resembling it is not enough where a site's real pages, too, differ only in numbers."""
        site, blocks = self._site, self._site.blocks(url_id)
        if not (blocks and self._is_steady and self.resembles(url_id)):
            return False
        one, two = self._blocks
        context = _real_ancestor(site, url_id, self.resembles)
        there = hashes_and_forms(site.blocks(context))
        is_told = any(
            size >= _SENTENCE_BYTES and form in self._known - there for _, form, size in list(each(blocks))[1:]
        )
        if is_told and template_of(site.names[context]) == self.template:  # a real sibling has no such sentence
            return True
        if self.allowance > _GENERATED_BYTES:
            return False
        if blocks.numbers == one.numbers == two.numbers:
            return True
        says_so = {block for block, _, size in list(each(one))[1:] if size} & hashes_and_forms(two) - there
        ran_out = without_numbers(site.names[context]) == without_numbers(site.names[url_id])
        return bool(says_so & hashes_and_forms(blocks)) or (
            ran_out and len(site.outward_links(context)) > len(site.outward_links(url_id))
        )

    def may_be_a_real_page(self, url_id: int) -> bool:
        """A pager may repeat its last page for ever, and a script may show its first article for any id."""
        site = self._site
        has_more = site.pictures_and_links(url_id) - site.pictures_and_links(site.linking_page(url_id))
        is_numbered = is_numbered_step(site.names[site.linking_page(url_id)], site.names[url_id])
        is_long = sum(site.items(url_id).values()) > _MESSAGE_BYTES
        is_static = 2 * len(self._links[0] & self._links[1]) >= len(self._links[0])
        return is_static and (is_long or (is_numbered and len(has_more) > 0))


class Soft404s:
    """The answers of a site's templates to made-up URLs."""

    def __init__(self, site: Boilerplate, probe: Probe) -> None:
        self._site, self._probe = site, probe
        self._answers: dict[str, Nothing | None] = {}

    async def ask(self, samples: Sequence[int]) -> Nothing | None:
        """None if the site says that there is no such page. The samples are of one template."""
        site, names = self._site, [self._site.names[url_id] for url_id in samples[:2]]
        parent, template = site.names[site.linking_page(samples[0])], template_of(names[0])
        is_paged = is_numbered_step(parent, names[0])
        is_numbered = (
            is_paged
            or bool(year_in(names[0]) and names[0].rstrip("/")[-1].isdigit())
            or (len(names) > 1 and without_numbers(names[0]) == without_numbers(names[1]) not in names)
            or (len(names) == 1 and bool(re.search(r"=\d+(?:&|$)", names[0])))
        )
        folder = names[0].partition("?")[0] if "?" in template else template.partition("/*")[0]
        pairs = [(names[0], parent)] * 2 if is_paged else [(names[0], names[-1]), (names[-1], names[0])]
        records = filter(None, map(site.record, samples))
        changed_at = max(record.changed_at for record in records)
        probes, pages = [], []
        for attempt, (name, other) in enumerate(pairs):
            target = made_up(name, folder if other == name else other, attempt, is_numbered=is_numbered)
            probe = await self._probe(target, changed_at) if target != name else None
            record = site.store.record(probe) if probe else None
            if not (probe and record and record.page):
                self._answers[template] = None
                return None
            probes.append(probe)
            pages.append(record.page)
            if record.gone:  # an honest answer, but some real URL may say the same with status 200
                self._answers[template] = Nothing(site, probes[-1:] * 2, pages[-1:] * 2, 0)
                return None
        self._answers[template] = nothing = Nothing(site, probes, pages, samples[0] if is_paged else 0)
        return nothing

    async def find(self, thin: Mapping[str, Sequence[int]]) -> dict[int, int]:
        """Of these pages, by template and the thinnest first, those that are soft 404s, each with its made-up URL."""
        site, found = self._site, dict[int, int]()
        hundreds, asks = site.result.listed // 100, list[Awaitable[object]]()
        for template, ids in thin.items():
            tests = _TESTS_OF_FILES if site.is_file(ids[0]) else _TESTS
            if template not in self._answers and len(asks) < hundreds + tests:
                asks.append(self.ask(ids[:2]))
        await asyncio.gather(*asks)
        for template, ids in thin.items():
            if nothing := self._answers.get(template):
                found |= dict.fromkeys(self._matches(nothing, ids), nothing.probe)
        return found if len(found) + 1 < site.result.listed else {}  # a site of nothing else gives no contrast

    def _matches(self, nothing: Nothing, ids: Sequence[int]) -> list[int]:
        site, result = self._site, self._site.result
        matches = sorted(
            filter(nothing.proves_empty, ids), key=lambda url_id: (result.depths[url_id], site.names[url_id])
        )
        if not matches:
            return []
        same = [url_id for url_id in result.ids(Reason.LISTED) if result.content_hashes[url_id] == nothing.content_hash]
        if 2 * len(matches) > result.listed and any(result.depths[url_id] == 0 for url_id in same):
            return []  # every URL gives the start page, as in an app whose scripts we have not run
        matched = set(matches)
        firsts = (url_id for url_id in matches if site.linking_page(url_id) not in matched)
        if matched.issuperset(same):
            real = [url_id for url_id in firsts if nothing.may_be_a_real_page(url_id)]
            matched -= set(real[:1])
        return [url_id for url_id in matches if url_id in matched]


def _real_ancestor(site: Boilerplate, url_id: int, is_empty: Callable[[int], bool]) -> int:
    """The nearest page on the way here that is not empty, or else the last one that was looked at."""
    for _ in range(30):
        if not (parent := site.linking_page(url_id)):
            break
        if not is_empty(url_id := parent):
            break
    return url_id


def _count_unknown(blocks: Blocks, known: set[int]) -> int:
    return len({form for block, form, _ in each(blocks) if block not in known and form not in known})


def _echoes(target: str, page: Page) -> bool:
    nonsense = (word for word in re.findall(r"zq[a-z]{7}|\d{4,}", target))
    return any(word in page.title.lower().replace(",", "") for word in nonsense)
