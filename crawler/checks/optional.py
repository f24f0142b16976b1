"""Pages that could be indexed, but that nobody would miss in a sitemap."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from crawler.checks.listed import Listed
from crawler.parse.page import Page
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.view import View

_LITTLE_TEXT = 1000  # bytes
_PAGES_SAMPLED = 50
_MANY_OWNERS, _MOST_SUBPAGES = 5, 2
# An empty basket looks like any other short page, and a password reset like a contact form. Only their names differ.
_NAMES_A_SERVICE = re.compile(
    r"(?<![a-z])(?:(?:shopping|view)?(?:cart|basket)|checkout|wishlist|(?:log|sign).?in|(?:forgot|lost|reset)?password"
    r"|forgotten|warenkorb|kasse|passwort|panier|mot-de-passe|carrito|cesta|carrello|carrinho|winkelwagen|koszyk)(?![a-z])",
    re.IGNORECASE,
).search


class Excuse(NamedTuple):
    """Why a sitemap may do without a page, as a row of the report gives it."""

    reason: str
    detail: str
    target: str | None = None


_LATER_PAGE = Excuse("later-page", "it is a later page of a list, and the sitemap has none of those")
_DATE_ARCHIVE = Excuse("date-archive", "it is a list by date, and the sitemap has none of those")
_SUBPAGE = Excuse("subpage", "many listed pages have one like it below them, and the sitemap has none of those")
_FORM = Excuse("form", "it serves one visitor, as a sign-in form or a basket does")
# The kinds of archive, by their addresses. A year alone is a kind of its own, as it may well name a real page.
_ARCHIVES = (
    (re.compile(r"[?&](?:pg|paged?|start|offset|from)=\d|/page[/_-]?\d").search, _LATER_PAGE),
    (re.compile(r"(?:/|\?m=)(?:19|20)\d\d(?:[/-]\d\d?|\d\d){1,2}/?$").search, _DATE_ARCHIVE),
    (re.compile(r"(?:/|\?m=)(?:19|20)\d\d/?$").search, _DATE_ARCHIVE),
)


class OptionalPages:
    """Those among the pages that no sitemap lists. A sitemap that has none of a kind leaves it out on purpose."""

    def __init__(self, view: View, listed: Listed, backlinks: Backlinks) -> None:
        self._view, self._listed, self._links_in = view, listed, backlinks.counts
        self._in_menus = view.result.listed / 2

    def excuses(self) -> dict[int, Excuse]:
        excuses = dict.fromkeys(self._subpages(), _SUBPAGE) | dict.fromkeys(self._services(), _FORM)
        for looks_so, excuse in _ARCHIVES:
            excuses |= dict.fromkeys(self._archives(looks_so), excuse)
        return excuses

    def _archives(self, looks_so: Callable[[str], object]) -> list[int]:
        """The pages with such an address, if most are lists. That alone does not tell: /page2 may be any page."""
        ids = [url_id for url_id in self._view.result.ids(Reason.LISTED) if looks_so(self._view.store.names[url_id])]
        is_left_out = len(ids) < len(self._listed) and not any(map(self._listed.__contains__, ids))
        return ids if is_left_out and sum(map(self._lists_pages, ids)) * 2 > len(ids) else []

    def _services(self) -> set[int]:
        """Pages that serve one visitor, such as a login, a basket and a password reset."""
        result = self._view.result
        home = next((page for i in result.seen() if result.depth(i) == 0 and (page := self._view.page(i))), None)
        usual_fields = {0, home.blocks.fields if home and home.blocks else 0}  # a search box, or a login in the header

        def has_form(page: Page | None) -> bool:
            return bool(page and page.blocks and page.blocks.fields not in usual_fields)

        sample = map(self._view.page, islice(result.ids(Reason.LISTED), _PAGES_SAMPLED))
        login_is_everywhere = sum(bool(page and page.login and not has_form(page)) for page in sample) > 1

        def is_login(page: Page | None) -> bool:
            return bool(page and page.login and has_form(page)) and not login_is_everywhere

        def is_service(url_id: int) -> bool:
            page = self._view.page(url_id)
            if not (page and page.blocks and result.depth(url_id) != 0) or sum(page.blocks.sizes) > _LITTLE_TEXT:
                return False
            if is_login(page) or (has_form(page) and is_login(self._view.page(result.parents[url_id]))):
                return True
            is_at_hand = has_form(page) or self._links_in[url_id] >= self._in_menus
            return bool(
                is_at_hand and _NAMES_A_SERVICE(self._view.store.names[url_id]) and not self._lists_pages(url_id)
            )

        return set(filter(is_service, self._unlisted()))

    def _subpages(self) -> set[int]:
        """What many listed pages have below them by one name, such as /reviews/, if the sitemap has none of it."""
        steps_below: dict[int, set[str]] = defaultdict(set)
        for owner, step in map(self._place_of, self._unlisted()):
            if owner and len(steps_below[owner]) <= _MOST_SUBPAGES:
                steps_below[owner].add(step)
        # A page with more than that below it is a section, and those are its content.
        owners = {owner: steps for owner, steps in steps_below.items() if len(steps) <= _MOST_SUBPAGES}
        counts = Counter(step for steps in owners.values() for step in steps if not step.isdecimal())
        if not (shared := {step for step, count in counts.items() if count >= _MANY_OWNERS}):
            return set()
        shared.difference_update(self._place_of(url_id)[1] for url_id in self._listed.ids)
        places = ((url_id, *self._place_of(url_id)) for url_id in self._unlisted())
        return {url_id for url_id, owner, step in places if owner in owners and step in shared}

    def _place_of(self, url_id: int) -> tuple[int, str]:
        """The listed page that it is one or two steps below, and the first of those steps. The home page is none."""
        store = self._view.store
        path = store.names[url_id].partition("?")[0].rstrip("/")
        for _ in range(2):
            path, _slash, step = path.rpartition("/")
            for owner in map(store.find, (path, f"{path}/") if path else ()):
                if owner and owner in self._listed:
                    return owner, step
        return 0, ""

    def _unlisted(self) -> Iterator[int]:
        return (url_id for url_id in self._view.result.ids(Reason.LISTED) if url_id not in self._listed)

    def _lists_pages(self, url_id: int) -> bool:
        links = unpack(record.links) if (record := self._view.record(url_id)) else ()
        pages = (link for link in links if link in self._listed and self._view.result.reason(link) is Reason.LISTED)
        return any(self._links_in[link] < self._in_menus for link in pages)
