"""A quick run: it asks only the pages that lead to new ones, and leaves the others as they are stored."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from heapq import nsmallest
from itertools import islice

from crawler.dates.first_dates import telling
from crawler.parse.dates import timestamp_of
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store, unpack
from crawler.store.record import DAY_SECONDS, Record
from crawler.urls.templates import is_later_page, is_numbered_step

MOST_FEEDS = 5  # those that most pages link to; a category's feed only repeats the site's

_SHARE_ASKED = 1 / 16  # of the site's URLs; with the feeds and the new pages, that stays under a tenth
_FEWEST_ASKED, _MOST_ASKED = 12, 1000  # a dozen requests are nothing to any site, and thousands an hour are much
_LIST_ITEMS = 3  # a page that led the walk to fewer is more likely an article
_PAGER_STEPS = 2  # the first may be page 1 under another address


class QuickRun:
    """What one quick run asks for, going by the last crawl's result."""

    def __init__(self, store: Store, last: CrawlResult, leads: Sequence[int]) -> None:
        """`leads` have brought new pages before, the latest first."""
        self._store, self.last, self._leads = store, last, leads
        self._items = Counter(map(last.parents.__getitem__, last.ids(Reason.LISTED)))  # how many each page led to
        self._known = set(filter(last.was_fetched, last.seen()))
        self._asked: set[int] = set()
        self._new_links: set[int] = set()
        self.said_to_have_changed: set[int] = set()

    def heed(self, dates: Mapping[int, str]) -> None:
        """Note the pages that the site's feeds and sitemaps date after we last saw them."""
        for url_id, date in telling(dates).items():
            latest = timestamp_of(date) + (0 if "T" in date else DAY_SECONDS)
            if url_id in self._known and self._record(url_id).checked_at < latest:
                self.said_to_have_changed.add(url_id)

    async def ask(self, start: int, check: Callable[[Iterable[int]], Awaitable[None]]) -> None:
        """Check the lists and the changed pages, then go along each pager for as long as it brings new links."""
        pages = {*self.last.redirect_chain(start), *self._lists(), *self.said_to_have_changed}
        while pages:
            self._asked |= pages
            await check(sorted(pages))
            pages = {later for page in sorted(pages) for later in self._later_pages(page)}
        await check(self._copies_of_changed_pages())

    def finds_no_change(self) -> bool:
        return not any(record.trouble or record.changed_in > self.last.run for record in map(self._record, self._asked))

    def has_broken(self, result: CrawlResult) -> bool:
        """Most of the pages that were asked would go or could not be checked. Only a full run can show what else."""
        return 2 * sum(_is_sound(self.last, page) > _is_sound(result, page) for page in self._asked) > len(self._asked)

    def _lists(self) -> list[int]:
        """The leads, and the first pages of the lists nearest the start. On a small site, any page that led on."""
        last, names, items = self.last, self._store.names, self._items
        first_pages = [page for page in items.keys() & self._known if not is_later_page(names[page])]
        lists = sum(items[page] >= _LIST_ITEMS for page in first_pages)
        most = min(max(_FEWEST_ASKED, int(_SHARE_ASKED * len(self._known))), _MOST_ASKED)
        leads = list(islice(filter(self._known.__contains__, self._leads), most // 2))
        count = min(max(_FEWEST_ASKED, lists), most - len(leads))
        first_pages.sort(key=lambda page: (items[page] < _LIST_ITEMS, last.depths[page], -items[page], page))
        return leads + first_pages[:count]

    def _copies_of_changed_pages(self) -> list[int]:
        """As stored, /index.html would no longer be the same as a home page that has changed, and would be listed."""
        last = self.last
        changed = {page for page in self._asked if self._record(page).changed_in > last.run}
        return [copy for copy in last.ids(Reason.DUPLICATE) if last.successors[copy] in changed]

    def _later_pages(self, page: int) -> list[int]:
        """The next steps of its pager, if it is the first page to have brought some new link."""
        names, links = self._store.names, unpack(self._record(page).links)
        new = {link for link in links if not self.last.reason(link)} - self._new_links
        if not new:
            return []
        self._new_links |= new
        steps = self._known.intersection(links) - self._asked
        lists = (link for link in steps if is_later_page(names[link]) or link in self._items)
        pager = (link for link in lists if is_numbered_step(names[page], names[link]))
        return nsmallest(_PAGER_STEPS, pager, key=lambda link: (len(names[link]), names[link]))

    def _record(self, url_id: int) -> Record:
        return self._store.record(url_id) or Record(0, 0, 0)


def _is_sound(result: CrawlResult, url_id: int) -> bool:
    return result.reason(url_id) is Reason.LISTED and url_id not in result.unknown
