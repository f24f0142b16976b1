"""Substance: whether a page, as the walk takes it, shows something of its own. Traps are made of those that do not."""

from collections.abc import Sequence
from enum import Enum

from crawler.content.boilerplate import Novelty
from crawler.content.corpus import LABEL, SENTENCE, Content, Corpus
from crawler.content.soft_404 import MissingPage
from crawler.urls import templates as urls

Answers = Sequence[MissingPage | None]  # of a family, to made-up URLs

# Sizes of new text, in bytes.
_CAPTION = 200  # any choice of filters can be worded in so many
_ECHOES = 700  # a URL that grows, with the title and the heading that repeat it

_FREE_COMBINATIONS = 1500  # and two more for each original page
_MAX_REMEMBERED = 200_000  # past this all is forgotten, and what is repeated seems new once more


class Grade(Enum):
    """A page may be real by how it combines known things, but there is no end to the ways of doing that."""

    THIN, COMBINED, ORIGINAL = range(3)


class Substance:
    """Grades each page by the pages that came before, and by its family's answers to made-up URLs."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._seen = corpus, set[object]()  # words of URLs, and hashes of contents
        self._full_pages: dict[str, int] = {}  # for each family, its latest page with items
        self.originals = self._combinations = 0

    def has_known_words(self, name: str) -> bool:
        """Earlier URLs had all the words of this one."""
        return self._seen.issuperset(urls.words_of(name))

    def grade(self, url_id: int, parent: int, novelty: Novelty, answers: Answers, *, follows_thin: bool) -> Grade:
        corpus, missing = self._corpus, list(filter(None, answers))
        name, before = corpus.names[url_id], corpus.names[parent]
        is_known, is_numbered = self.has_known_words(name), urls.is_numbered_step(before, name)
        self._remember(*urls.words_of(name))
        if any(answer.explains_figures_of(corpus.content(url_id)) for answer in missing):
            novelty = novelty._replace(figures=False)
        keeps_title = is_known and novelty.has_old_title and corpus.share_a_title(url_id, parent)
        is_combined = (keeps_title and not is_numbered) or self._only_combines(url_id, novelty, is_known)
        self._combinations += is_combined
        self.originals += not is_combined
        is_one_too_many = is_combined and self._combinations > _FREE_COMBINATIONS + 2 * self.originals
        if is_one_too_many or any(answer.resembles(corpus.content(url_id)) for answer in missing):
            return Grade.THIN
        # A relative link or one more search term makes a URL grow, and its title and heading with it.
        earlier = corpus.names[corpus.linking_page(parent)]
        keeps_growing = len(urls.words_of(name)) > len(urls.words_of(before)) > len(urls.words_of(earlier))
        is_longer = keeps_growing and is_known and not novelty.has_new_title
        is_pager = is_numbered and (keeps_title or not novelty.has_old_title)
        grows = (is_longer and not is_pager) or urls.adds_a_term(before, name)
        has_text = novelty.text > (_ECHOES if grows else _CAPTION) and not novelty.is_mostly_old
        if has_text or self._exists(corpus.content(url_id), parent, novelty, answers, grows, follows_thin):
            return Grade.COMBINED if is_combined else Grade.ORIGINAL
        return Grade.THIN

    def _only_combines(self, url_id: int, novelty: Novelty, has_known_words: bool) -> bool:
        """It has no text or picture of its own, and no figures either, unless with an old title or a notice."""
        if novelty.picture or novelty.text > (_ECHOES if has_known_words else 0):
            return False
        page, family = self._corpus.content(url_id), self._corpus.family(url_id)
        if page.is_list:
            self._full_pages[family] = url_id
        full = self._corpus.content(self._full_pages.get(family, url_id))
        has_a_notice = any(block.size >= SENTENCE and block.form not in full.marks for block in page.body)
        return has_a_notice or novelty.has_old_title or has_known_words or not novelty.blocks

    def _exists(
        self, page: Content, parent: int, novelty: Novelty, answers: Answers, grows: bool, follows_thin: bool
    ) -> bool:
        """A page with little text is real if it is a list's next page, or if the site has not its like for any URL."""
        corpus, before, simpler = self._corpus, self._corpus.names[parent], self._corpus.simpler(page.name)
        missing, is_numbered = list(filter(None, answers)), urls.is_numbered_step(before, page.name)
        is_later_page = is_numbered and self._has_new_items(page, parent, missing)
        differs_from_missing = bool(answers) and all(it.is_fixed and not it.is_said_by(page) for it in missing)
        lacks_the_message = differs_from_missing and any(it.one is not it.two for it in missing)  # not just a 404
        has_filters = grows or urls.has_separate_parts(simpler)
        if has_filters or any(corpus.share_a_title(page.id, base) for base in simpler.values()):
            is_next = not has_filters or urls.without_numbers(page.name) == urls.without_numbers(before)
            stands_alone = len(page.items) <= 1 and not novelty.is_mostly_old
            is_record = stands_alone or (lacks_the_message and not (has_filters or page.is_list))
            return (is_later_page and is_next and not follows_thin) or (novelty.figures and is_record)
        may_be_a_label = is_numbered and corpus.share_a_title(page.id, parent)
        if is_later_page or novelty.text > LABEL * may_be_a_label:
            return True
        # A calendar may answer 404 in the end, but only after centuries.
        if lacks_the_message or (differs_from_missing and not urls.year_in(page.name)):
            return novelty.blocks > 0 or (is_numbered and self._remember(page.page.content_hash))
        return novelty.blocks > 0 and novelty.figures

    def _has_new_items(self, page: Content, parent: int, missing: Sequence[MissingPage]) -> bool:
        items = self._corpus.outside_items(page)
        if items <= self._corpus.content(parent).items or any(it.explains_items_of(page) for it in missing):
            return False
        return self._remember(hash((urls.without_numbers(page.name), items)))

    def _remember(self, *things: object) -> bool:
        """Whether any of them is new."""
        if len(self._seen) > _MAX_REMEMBERED:
            self._seen.clear()
        count = len(self._seen)
        self._seen.update(things)
        return len(self._seen) > count
