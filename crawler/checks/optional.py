"""Pages that could be indexed, but that nobody would miss in a sitemap."""

import re
from collections import defaultdict
from itertools import islice

from crawler.checks.listed import Listed
from crawler.parse.page import Page
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.view import View
from crawler.urls.templates import is_archive, year_in

_LITTLE_TEXT = 1000  # bytes
_PAGES_SAMPLED = 50
# An empty basket looks like any other short page, and a password reset like a contact form. Only their names differ.
_NAMES_A_SERVICE = re.compile(
    r"(?<![a-z])(?:(?:shopping|view)?(?:cart|basket)|checkout|wishlist|(?:log|sign).?in|(?:forgot|lost|reset)?password"
    r"|forgotten|warenkorb|kasse|passwort|panier|mot-de-passe|carrito|cesta|carrello|carrinho|winkelwagen|koszyk)(?![a-z])",
    re.IGNORECASE,
).search


class OptionalPages:
    """Those among the pages that no sitemap lists."""

    def __init__(self, view: View, listed: Listed, backlinks: Backlinks) -> None:
        self._view, self._listed, self._links_in = view, listed, backlinks.counts
        self._in_menus = view.result.listed / 2
        self.archives, self.services = self._archives(), self._services()

    def __contains__(self, url_id: int) -> bool:
        return url_id in self.archives or url_id in self.services

    def _archives(self) -> set[int]:
        """Later pages of lists, and lists by date. A site whose sitemap has none of a kind leaves it out on purpose."""
        names, listed, kinds = self._view.store.names, self._listed, defaultdict(list)
        for url_id in self._view.result.ids(Reason.LISTED):
            if is_archive(names[url_id]):
                kinds[bool(year_in(names[url_id]))].append(url_id)
        unlisted = (ids for ids in kinds.values() if len(ids) < len(listed) and not any(map(listed.__contains__, ids)))
        # The address alone does not tell: /page2 may be a page like any other.
        return {url_id for ids in unlisted if sum(map(self._lists_pages, ids)) * 2 > len(ids) for url_id in ids}

    def _services(self) -> set[int]:
        """Pages that serve one visitor, such as a login, a basket and a password reset."""
        result = self._view.result
        home = next((page for i in result.seen() if result.depth(i) == 0 and (page := self._page(i))), None)
        usual_fields = {0, home.blocks.fields if home and home.blocks else 0}  # a search box, or a login in the header

        def has_form(page: Page | None) -> bool:
            return bool(page and page.blocks and page.blocks.fields not in usual_fields)

        sample = map(self._page, islice(result.ids(Reason.LISTED), _PAGES_SAMPLED))
        login_is_everywhere = sum(bool(page and page.login and not has_form(page)) for page in sample) > 1

        def is_login(page: Page | None) -> bool:
            return bool(page and page.login and has_form(page)) and not login_is_everywhere

        def is_service(url_id: int) -> bool:
            page = self._page(url_id)
            if not (page and page.blocks and result.depth(url_id) != 0) or sum(page.blocks.sizes) > _LITTLE_TEXT:
                return False
            if is_login(page) or (has_form(page) and is_login(self._page(result.parents[url_id]))):
                return True
            is_at_hand = has_form(page) or self._links_in[url_id] >= self._in_menus
            return bool(
                is_at_hand and _NAMES_A_SERVICE(self._view.store.names[url_id]) and not self._lists_pages(url_id)
            )

        return {url_id for url_id in result.ids(Reason.LISTED) if url_id not in self._listed and is_service(url_id)}

    def _lists_pages(self, url_id: int) -> bool:
        links = unpack(record.links) if (record := self._view.record(url_id)) else ()
        pages = (link for link in links if link in self._listed and self._view.result.reason(link) is Reason.LISTED)
        return any(self._links_in[link] < self._in_menus for link in pages)

    def _page(self, url_id: int) -> Page | None:
        return record.page if (record := self._view.record(url_id)) else None
