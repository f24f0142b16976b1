"""First dates: what the whole site, and the last run, say of the pages that are new to the sitemap."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from msgspec.structs import replace

from crawler.dates.versions import UNDATED, Dated, as_lastmod, first_true
from crawler.fetch.response import MAX_REDIRECTS
from crawler.parse.dates import timestamp_of
from crawler.parse.page import Page
from crawler.store.crawl_result import Column, CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.record import DAY_SECONDS, Version

_HOUR = len("2027-01-02T03")
_SAMPLE = 500  # pages; they show which dates are the whole site's
_FEW_ALIKE = 2  # so few pages may well share a date
_FEW_IN_A_SITEMAP = 5
_CLOCK_SECONDS = 120  # a time that a page shows, and that is no older than this, may be its clock
_MANY_NEW, _MANY_NEW_SHARE = 10, 0.1  # more new pages than both were uncovered, and not written overnight
_ABSENT = {Reason.UNSEEN, Reason.NOT_FOUND}
# What lay behind such a URL was hidden from that run.
_CLOSED = {reason for reason in Reason if not reason.was_fetched} - _ABSENT | {Reason.HTTP_ERROR, Reason.UNREACHABLE}


class FirstDates:
    """Dates the new pages of one walk."""

    def __init__(self, store: Store, result: CrawlResult) -> None:
        self._store, self._result = store, result
        self._dated = Column("I")  # the pages that may have a date of their own
        self._shared, self._sampled = Counter[Dated](), Counter[str | None]()  # pages, by date and by its source

    def note(self, url_id: int, page: Page, version: Version) -> None:
        if not (page.first_published or page.times):
            return
        self._dated.append(url_id)
        if len(self._dated) <= _SAMPLE:
            stated = [(date[:_HOUR], "page") for date in page.modified[:1]]
            dates = {_hour_of(version), *stated, *((time, "time") for time in page.times)}
            self._shared.update(dates)
            self._sampled.update({source for _, source in dates})

    def settle(self, before: Collection[int], last: CrawlResult, known: Mapping[int, Dated], now: float) -> None:
        """`before` were listed, and `known` are the dates that sitemaps and feeds give.

        `last` is the last run's result if that saw the whole site, and otherwise empty.
        """
        new = CrawlResult(self._result.reasons.copy())  # in which only the new pages are listed
        for url_id in filter(new.reason, before):
            new.reasons[url_id] = Reason.UNSEEN
        known = {**dict.fromkeys(self._appeared(new, last, len(before)), (None, "appeared")), **known}
        known.update(self._moved(before))
        for url_id in chain(self._dated, known):
            if new.reason(url_id) is Reason.LISTED and (record := self._store.record(url_id)):
                old = record.version or Version(0, *UNDATED, now)  # a page that did not answer tonight has none yet
                date = self._best_date(old, record.page or Page(), known.get(url_id, UNDATED), now)
                if date[0] != old.lastmod and not old.changes:
                    self._store.put(url_id, replace(record, version=replace(old, lastmod=date[0], source=date[1])))

    def own_date(self, version: Version, page: Page) -> Dated:
        """The page's date of publication, or else the latest time that it shows.

        That is no future event's, no clock's, and none that most pages show. Today's date may be a clock too.
        """
        seen = version.first_seen_at
        past = (it for it in page.times if seen - timestamp_of(it) > (_CLOCK_SECONDS if "T" in it else DAY_SECONDS))
        shown = ((time, "time") for time in past if not self._is_site_wide((time, "time")))
        return first_true(chain([(page.first_published, "published")], shown), seen)

    def _best_date(self, version: Version, page: Page, known: Dated, now: float) -> Dated:
        """A date that is known from elsewhere stands, unless the page itself gives a later one."""
        fetched, own = (version.lastmod, version.source), self.own_date(version, page)
        is_of_a_build = self._is_site_wide(_hour_of(version))
        if first_true([known], now) != UNDATED:
            stated = fetched if version.source == "page" and not is_of_a_build else own
            return max(first_true([stated], now, known), known, key=lambda dated: timestamp_of(str(dated[0])))
        appeared = [(as_lastmod(version.first_seen_at), "appeared")] if known[1] == "appeared" else []
        dates = [own, fetched] if is_of_a_build else [fetched, own]
        return first_true(dates + appeared, now + DAY_SECONDS, fetched)

    def _is_site_wide(self, dated: Dated) -> bool:
        """Most pages share it, so it is the site's: the hour of a build or a deploy, or the time in a footer."""
        return self._shared[dated] > max(_FEW_ALIKE, self._sampled[dated[1]] / 2)

    def _moved(self, before: Collection[int]) -> Iterator[tuple[int, Dated]]:
        """A page keeps its date at the address that its old one redirects to."""
        lost = (url_id for url_id in before if self._result.reason(url_id) is not Reason.LISTED)
        for record in filter(None, map(self._store.record, lost)):
            if record.location and record.version:
                yield self._end_of_redirects(record.location), (record.version.lastmod, "moved")

    def _end_of_redirects(self, name: str) -> int:
        for _ in range(MAX_REDIRECTS):
            record = self._store.record(url_id := self._store.id_of(name))
            name = (record and record.location) or name
        return url_id

    def _appeared(self, new: CrawlResult, last: CrawlResult, size: int) -> list[int]:
        """The new pages that were not there to be found last time, although the way to them was open.

        If they are many, it is more likely that a new menu has uncovered them. So may a new release.
        """
        result = self._result
        if last.reader != result.reader or new.listed > max(_MANY_NEW, _MANY_NEW_SHARE * size):
            return []
        linked = (url_id for url_id in new.ids(Reason.LISTED) if result.depth(url_id) is not None)
        absent = (url_id for url_id in linked if last.reason(url_id) in _ABSENT)
        return [url_id for url_id in absent if _CLOSED.isdisjoint(map(last.reason, result.click_path(url_id)))]


def telling(dates: Mapping[int, str]) -> Mapping[int, str]:
    """A sitemap's dates, without the one that nearly all share: that says when the sitemap was made."""
    hours = Counter(date[:_HOUR] for date in dates.values())
    most = max(_FEW_IN_A_SITEMAP, 0.8 * len(dates))
    return {url_id: date for url_id, date in dates.items() if hours[date[:_HOUR]] < most}


def _hour_of(version: Version) -> Dated:
    return (version.lastmod or "")[:_HOUR], version.source
