"""Which pages link to which URLs, from one pass over a crawl's records."""

from array import array
from collections import defaultdict
from collections.abc import Iterable

from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.view import View

MAX_PAGES_NAMED = 1_000
MAX_PAGES_NAMED_IN_ALL = 200_000


class Backlinks:
    """How many other pages lead to each URL, directly or through redirects. For the `wanted` ones, also which."""

    def __init__(self, view: View, wanted: Iterable[int] = ()) -> None:
        self._view, result = view, view.result
        self.counts = counts = array("I", bytes(4 * len(view.store.names)))
        self._pages: dict[int, list[int]] = defaultdict(list)
        is_wanted = bytearray(len(counts))
        for url_id in wanted:
            is_wanted[url_id] = True
        redirects, room = set(result.ids(Reason.REDIRECT)), MAX_PAGES_NAMED_IN_ALL
        for url_id, record in view.records():
            links = set(unpack(record.links + record.nofollow_links))
            links.update(*map(result.redirect_chain, links & redirects))
            links.discard(url_id)
            for link in links:
                counts[link] += 1
                if is_wanted[link] and room and counts[link] <= MAX_PAGES_NAMED:
                    self._pages[link].append(url_id)
                    room -= 1

    def pages(self, url_id: int) -> list[str]:
        """Of a URL that was not wanted, only the page on which it was found."""
        if pages := self._pages.get(url_id):
            return [self._view.url(page) for page in pages]
        result = self._view.result
        path = reversed(result.click_path(url_id)[:-1]) if self.counts[url_id] else ()
        return next(([self._view.url(page)] for page in path if result.reason(page) is not Reason.REDIRECT), [])
