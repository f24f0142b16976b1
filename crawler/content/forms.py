"""Rule `form`: the page serves one visitor, and is nothing to find in a search.

/account/login has a password field and little else, and /account/reset is a short form that only it links to. An empty
basket or a search box looks like any other short page, so those are known by their names. A contact form stays.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from crawler.content.boilerplate import COMMON
from crawler.content.corpus import PARAGRAPH, Content, Corpus, amounts_to_content
from crawler.store.crawl_result import Rule, Verdict

_MOST_PROSE = 500  # bytes of its own: a few lines on how to fill it in
_MOST_LINKS = 3  # such as "Go on shopping", or to the terms of use
_NAMES_A_SERVICE = re.compile(
    r"[/=](?:(?:shopping|view)?[-_]?(?:cart|basket)|checkout|wishlist|(?:log|sign)[-_]?(?:in|up)|search|prefs"
    r"|(?:forgot|lost|reset)?[-_]?password|warenkorb|kasse|suche|panier|recherche|carrito|cesta|buscar|carrello|cerca"
    r"|carrinho|winkelwagen|zoeken|koszyk|szukaj)(?![\w-])",
    re.IGNORECASE,
).search


def search_results(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    """Rule `search-results`: its query is what one types into its own search box, and it only lists other pages.

    /find?words=kettle lists three kettles. /dictionary?word=kettle explains the word, and stays.
    """
    for page in (corpus.content(url_id) for url_id in ids if "?" in corpus.names[url_id]):
        if page.blocks.is_search and page.is_list and not amounts_to_content(corpus.own(page)):
            yield Verdict(page.id, Rule.SEARCH_RESULTS, corpus.linking_page(page.id))


class Forms:
    """The forms of a site's thin pages."""

    def __init__(self, corpus: Corpus, thin: Sequence[int]) -> None:
        self._corpus, self._thin, titles = corpus, thin, defaultdict[int, set[int]](set)
        for blocks in map(corpus.blocks, thin):
            titles[blocks.fields].add(blocks.title_form)
        # The header's search box or sign-in is on pages of all sorts.
        widespread = (fields for fields, its_titles in titles.items() if len(its_titles) >= COMMON)
        self._usual_fields = {0, corpus.boilerplate.site_fields, *widespread}
        sign_ins = (url_id for url_id in thin if corpus.page(url_id).login)
        self._signs_in_everywhere = any(corpus.blocks(i).fields == corpus.boilerplate.site_fields for i in sign_ins)

    def find(self) -> Iterator[Verdict]:
        corpus = self._corpus
        for url_id in self._thin:
            if self._is_a_service(url_id) and not self._has_content(corpus.content(url_id)):
                yield Verdict(url_id, Rule.FORM, corpus.linking_page(url_id))

    def _is_a_service(self, url_id: int) -> bool:
        corpus, has_a_form = self._corpus, self._has_a_form(url_id)
        if _NAMES_A_SERVICE(corpus.names[url_id]) and (has_a_form or url_id in corpus.boilerplate.menu):
            return True
        return self._is_a_sign_in(url_id) or (has_a_form and self._is_a_sign_in(corpus.linking_page(url_id)))

    def _has_a_form(self, url_id: int) -> bool:
        return self._corpus.blocks(url_id).fields not in self._usual_fields

    def _is_a_sign_in(self, url_id: int) -> bool:
        return self._corpus.page(url_id).login and not self._signs_in_everywhere

    def _has_content(self, page: Content) -> bool:
        """A picture, prose, or a list, as a job board's search page has."""
        corpus, own = self._corpus, self._corpus.own(page)
        origin = corpus.content(corpus.linking_page(page.id))
        if not self._has_a_form(page.id):
            links = set(array("I", page.blocks.links)).difference(array("I", origin.blocks.links))
            return amounts_to_content(own) or len(links) > _MOST_LINKS
        others = list(filterfalse(_NAMES_A_SERVICE, map(corpus.names.__getitem__, page.items - origin.links)))
        return len(others) > _MOST_LINKS or sum(filter(PARAGRAPH.__lt__, own)) > _MOST_PROSE
