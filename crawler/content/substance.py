"""Substance: whether a page, as the crawl takes it, shows something of its own."""

from collections.abc import Sequence
from enum import Enum

from crawler.content.boilerplate import LABEL_BYTES, SENTENCE_BYTES, Boilerplate, Content, Novelty
from crawler.content.soft_404 import Nothing
from crawler.parse.page import LONG_BLOCK
from crawler.urls import templates as urls

Answers = Sequence[Nothing | None]  # of a template, to made-up URLs

_SHORT = 200  # bytes; any choice of filters can be worded in so many
_FREE_RECOMBINATIONS = 1500  # and two more for each original page
_MAX_REMEMBERED = 200_000  # past this all is forgotten, and what is repeated seems new once more


class Grade(Enum):
    """A page may be real by how it combines known things, but there is no end to the ways of doing that."""

    WEAK, RECOMBINED, ORIGINAL = range(3)


class Substance:
    """Grades each page by the pages that came before, and by its template's answers to made-up URLs."""

    def __init__(self, site: Boilerplate) -> None:
        self._site, self._seen = site, set[object]()  # words of URLs, and hashes of contents
        self._full: dict[str, int] = {}  # for each template, its latest page with text or items
        self.originals = self._recombinations = 0

    def is_known(self, name: str) -> bool:
        """Earlier URLs had all its words."""
        return self._seen.issuperset(urls.words_of(name))

    def grade(self, url_id: int, parent: int, novelty: Novelty, answers: Answers, *, follows_weak: bool) -> Grade:
        site, name, before = self._site, self._site.names[url_id], self._site.names[parent]
        is_known, is_numbered = self.is_known(name), urls.is_numbered_step(before, name)
        if len(self._seen) > _MAX_REMEMBERED:
            self._seen.clear()
        self._seen.update(urls.words_of(name))
        if novelty.figures and any(it and it.makes_up_figures_like(site.content(url_id)) for it in answers):
            novelty = novelty._replace(figures=False)
        keeps_title = is_known and novelty.has_old_title and site.share_a_title(url_id, parent)
        is_view = novelty.words <= LONG_BLOCK and self._is_met_again(url_id, before) and not is_numbered
        recombines = is_view or (keeps_title and not is_numbered) or self._is_plain(url_id, novelty, is_known)
        self._recombinations += recombines
        self.originals += not recombines
        is_one_too_many = recombines and self._recombinations > _FREE_RECOMBINATIONS + 2 * self.originals
        if is_one_too_many or any(it and it.resembles(site.content(url_id)) for it in answers):
            return Grade.WEAK
        # A relative link or one more search term makes a URL grow, and its title and heading with it.
        is_longer = is_known and not novelty.has_new_title and len(urls.words_of(name)) > len(urls.words_of(before))
        is_pager = is_numbered and (keeps_title or not novelty.has_old_title)
        grows = (is_longer and not is_pager) or is_view or urls.adds_a_term(before, name)
        has_text = novelty.words > _SHORT + 2 * LONG_BLOCK * grows and not novelty.is_mostly_old
        if has_text or self._exists(site.content(url_id), parent, novelty, answers, grows, follows_weak):
            return Grade.RECOMBINED if recombines else Grade.ORIGINAL
        return Grade.WEAK

    def _is_plain(self, url_id: int, novelty: Novelty, is_known: bool) -> bool:
        """It has no text or picture of its own, and no figures either, unless with an old title or a notice."""
        site, template = self._site, urls.template_of(self._site.names[url_id])
        if novelty.words > _SHORT + 2 * LONG_BLOCK * is_known:
            self._full[template] = url_id
            return False
        page = site.content(url_id)
        if novelty.picture or novelty.words > 2 * page.blocks.sizes[0] * (is_known and novelty.has_new_title):
            return False
        if page.is_list:
            self._full[template] = url_id
        full = site.content(self._full.get(template, url_id)).marks
        has_notice = any(size >= SENTENCE_BYTES and form not in full for _, form, size in page.body)
        is_new = novelty.figures or (novelty.anything and not (is_known or novelty.is_mostly_old))
        return has_notice or novelty.has_old_title or not is_new

    def _exists(
        self, page: Content, parent: int, novelty: Novelty, answers: Answers, grows: bool, follows_weak: bool
    ) -> bool:
        """A page with little text is real if it is a list's next page, or if the site has not its like for any URL."""
        site, before, simpler = self._site, self._site.names[parent], self._site.simpler(page.name)
        nothings, is_numbered = list(filter(None, answers)), urls.is_numbered_step(before, page.name)
        is_later_page = is_numbered and self._has_new_links(page, parent, nothings)
        tells_missing = bool(answers) and all(it.is_fixed and not it.is_said_by(page) for it in nothings)
        is_told = tells_missing and any(it.one is not it.two for it in nothings)  # by a message, not a 404
        combines = grows or urls.has_separate_parts(simpler)
        if combines or any(site.share_a_title(page.id, base) for base in simpler.values()):
            is_next = not combines or urls.without_numbers(page.name) == urls.without_numbers(before)
            stands_alone = len(page.links) <= 1 and not novelty.is_mostly_old
            is_record = stands_alone or (is_told and not (combines or page.is_list))
            return (is_later_page and is_next and not follows_weak) or (novelty.figures and is_record)
        if is_later_page or novelty.words > LABEL_BYTES * (is_numbered and site.share_a_title(page.id, parent)):
            return True
        if is_told or (tells_missing and not urls.year_in(page.name)):  # a calendar may end, but only after centuries
            return novelty.anything or (is_numbered and self._is_first(page.page.content_hash))
        return novelty.anything and novelty.figures

    def _has_new_links(self, page: Content, parent: int, nothings: Sequence[Nothing]) -> bool:
        site, template = self._site, urls.template_of(page.name)
        links = frozenset(link for link in page.links if urls.template_of(site.names[-link]) != template)
        if links <= site.content(parent).links or any(it.makes_up_links_like(page) for it in nothings):
            return False
        return self._is_first(hash((urls.without_numbers(page.name), links)))

    def _is_met_again(self, url_id: int, before: str) -> bool:
        """An earlier page had its path and title. A sibling links to it with a new query, such as the way back."""
        name = self._site.names[url_id]
        path, mark, _ = name.partition("?")
        if not mark or before.startswith(path + mark) or urls.template_of(name) != urls.template_of(before):
            return False
        return not self._is_first(hash((path, self._site.content(url_id).blocks.name)))

    def _is_first(self, content: int) -> bool:
        is_first = content not in self._seen
        self._seen.add(content)
        return is_first
