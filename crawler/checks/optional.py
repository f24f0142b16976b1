"""Pages that could be indexed, but that nobody would miss in a sitemap."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from crawler.checks.listed import Listed
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.view import View

_MANY_OWNERS, _MOST_SUBPAGES = 5, 2


class Excuse(NamedTuple):
    """Why a sitemap may do without a page, as a row of the report gives it."""

    reason: str
    detail: str
    target: str | None = None


_LATER_PAGE = Excuse("later-page", "it is a later page of a list, and the sitemap has none of those")
_DATE_ARCHIVE = Excuse("date-archive", "it is a list by date, and the sitemap has none of those")
_SUBPAGE = Excuse("subpage", "many listed pages have one like it below them, and the sitemap has none of those")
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
        excuses = dict.fromkeys(self._subpages(), _SUBPAGE)
        for looks_so, excuse in _ARCHIVES:
            excuses |= dict.fromkeys(self._archives(looks_so), excuse)
        return excuses

    def _archives(self, looks_so: Callable[[str], object]) -> list[int]:
        """The pages with such an address, if most are lists. That alone does not tell: /page2 may be any page."""
        ids = [url_id for url_id in self._view.result.ids(Reason.LISTED) if looks_so(self._view.store.names[url_id])]
        is_left_out = len(ids) < len(self._listed) and not any(map(self._listed.__contains__, ids))
        return ids if is_left_out and sum(map(self._lists_pages, ids)) * 2 > len(ids) else []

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
