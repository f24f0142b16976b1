"""Substance: whether a page, as the crawl takes it, shows something of its own. One that does not is *weak*."""

from collections.abc import Collection
from dataclasses import dataclass, field

from crawler.content.boilerplate import Boilerplate, Novelty
from crawler.content.soft_404 import Nothing
from crawler.parse.page import LONG_BLOCK
from crawler.urls.templates import (
    adds_a_term,
    has_list,
    has_separate_parts,
    is_numbered_step,
    may_combine,
    simpler_targets,
    template_of,
    without_numbers,
    year_in,
)

SHORT = 200  # bytes; any choice of filters can be worded in so many
_LABEL = 30  # bytes, as of a weekday
_FREE_RECOMBINATIONS = 3000
_MAX_CONTENTS = 100_000  # past this they are forgotten, and a repeated one seems new once more


@dataclass(eq=False)
class Answers:
    """What one template has said to made-up URLs."""

    has_404s: bool = False
    nothings: list[Nothing] = field(default_factory=list)


class Substance:
    """Tells real pages from weak ones, by the pages that came before."""

    def __init__(self, site: Boilerplate, weak: Collection[int]) -> None:
        self._site, self._weak = site, weak
        self.views: set[int] = set()
        self.copies: dict[int, tuple[int, str]] = {}  # each with its original, and the folder that it adds
        self._contents: set[int] = set()  # hashes of what the doubtful pages have shown
        self._recombinations_left = _FREE_RECOMBINATIONS

    def is_real(self, url_id: int, parent: int, novelty: Novelty, answers: Answers) -> bool:
        site = self._site
        name, parent_name = site.names[url_id], site.names[parent]
        # A page may be real by how it combines known things, but there is no end to the ways of doing that.
        self._recombinations_left += 2 if novelty.anything else -1
        if self._recombinations_left < 0 and not novelty.anything:
            return False
        if any(nothing.resembles(url_id) for nothing in answers.nothings):
            return False
        is_longer_list = has_list(parent_name) and adds_a_term(parent_name, name)
        if is_longer_list and novelty.words < SHORT + 2 * LONG_BLOCK:  # its title and heading grow
            return False
        if novelty.words > SHORT and not novelty.is_mostly_old:
            return True
        if not novelty.has_new_title and self._is_copy_of_a_copy(url_id):
            return False
        is_numbered = is_numbered_step(parent_name, name)
        if "?" in name and self._is_view(url_id, parent, is_numbered):
            self.views.add(url_id)
        if not novelty.words and (parent in self._weak or not is_numbered) and self._is_reshuffled(url_id, parent):
            return False
        if (is_combination := self._is_combination(name)) or url_id in self.views:
            is_next_page = url_id not in self.views and without_numbers(name) == without_numbers(parent_name)
            if is_next_page and is_numbered and self._is_later_page(url_id, parent, answers):
                return True
            is_new = novelty.numbers or (novelty.words > 0 and not is_combination)
            return is_new and not novelty.is_mostly_old and not site.outward_links(url_id)
        if novelty.words and not (is_numbered and novelty.words < _LABEL and site.keeps_title_of(url_id, parent)):
            return True
        return self._exists(url_id, parent, novelty, answers, is_numbered) or (
            is_numbered and self._is_later_page(url_id, parent, answers)
        )

    def _exists(self, url_id: int, parent: int, novelty: Novelty, answers: Answers, is_numbered: bool) -> bool:
        """A page with no new words is real if the site would not give its like for any URL."""
        name, hashes = self._site.names[url_id], self._site.result.content_hashes
        tells_missing = answers.has_404s or any(nothing.refuses_unlike(url_id) for nothing in answers.nothings)
        if tells_missing and not year_in(name):  # a calendar may end, but only after centuries
            is_another = is_numbered and hashes[url_id] != hashes[parent]
            return novelty.anything or (is_another and self._is_first(hashes[url_id]))
        has_figures = novelty.anything and novelty.numbers
        return has_figures and not any(nothing.makes_up_numbers_like(url_id) for nothing in answers.nothings)

    def _is_copy_of_a_copy(self, url_id: int) -> bool:
        """It is another page again, under one more folder, and so is that. One such folder may be a language."""
        site, steps = self._site, self._site.names[url_id].partition("?")[0].split("/")
        for at in range(1, len(steps) - 1):
            other = 0 if steps[at].isdigit() else site.find("/".join(steps[:at] + steps[at + 1 :]))
            is_taken = other != url_id and site.result.content_hashes[other]
            if is_taken and (blocks := site.blocks(url_id)) and (theirs := site.blocks(other)):
                is_alike = blocks.forms == theirs.forms and (blocks.numbers == theirs.numbers or other in self.copies)
                is_start = other == site.start and site.has_title_of(url_id, other)
                if is_alike or is_start or site.keeps_title_of(url_id, other):
                    self.copies[url_id] = other, steps[at]
                    return other in self.copies
        return False

    def _is_view(self, url_id: int, parent: int, is_numbered: bool) -> bool:
        """It has the content or the title of a simpler URL, and is no later page of that."""
        site, name = self._site, self._site.names[url_id]
        path = name.partition("?")[0]
        if not self._is_first((path, site.result.content_hashes[url_id], site.outward_links(url_id))):
            return True
        for base in map(site.find, (path, *(simpler for simpler, _ in simpler_targets(name)))):
            if base != url_id and site.result.content_hashes[base] and site.has_title_of(url_id, base):
                if not is_numbered or parent in self.views:
                    return True
                return site.repeats(url_id, parent) or site.repeats(url_id, base)
        return False

    def _is_reshuffled(self, url_id: int, parent: int) -> bool:
        """Under the title of the list before it, it leads only to known pages and to more lists like itself."""
        site = self._site
        if not site.has_title_of(url_id, parent):
            return False
        links, script = site.outward_links(url_id), template_of(site.names[url_id]).partition("?")[0]
        unseen = [site.names[link] for link in links if not site.result.reasons[link]]
        return len(unseen) < len(links) and all(template_of(name).partition("?")[0] == script for name in unseen)

    def _is_combination(self, name: str) -> bool:
        """Either of two parts can be dropped, as with filters."""
        if not may_combine(name):
            return False
        return has_separate_parts([part for simpler, part in simpler_targets(name) if self._site.find(simpler)])

    def _is_later_page(self, url_id: int, parent: int, answers: Answers) -> bool:
        site, name = self._site, self._site.names[url_id]
        if name.count("&") > 1 or any(nothing.makes_up_links_like(url_id) for nothing in answers.nothings):
            return False
        links = site.outward_links(url_id)
        return bool(links) and not links <= site.outward_links(parent) and self._is_first((template_of(name), links))

    def _is_first(self, content: object) -> bool:
        if len(self._contents) > _MAX_CONTENTS:
            self._contents.clear()
        known = len(self._contents)
        self._contents.add(hash(content))
        return len(self._contents) > known
