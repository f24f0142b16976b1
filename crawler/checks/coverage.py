"""A site's sitemaps against a crawl of it: what they list wrongly, what they lack, and so each URL's standing."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice

from crawler.checks.crawled import SOFT_404_MESSAGE, destination, is_unverified, linked, sentence, why_broken
from crawler.checks.listed import Listed, Listing
from crawler.checks.optional import OptionalPages
from crawler.checks.spelling import respelt
from crawler.findings import Finding
from crawler.parse.dates import timestamp_of
from crawler.parse.kinds import DOCUMENT_TYPES
from crawler.result import Standing
from crawler.sitemap.dates import parse_date, parse_w3c_date
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.record import DAY_SECONDS, Record
from crawler.store.view import View

_LASTMOD_SLACK_SECONDS = 2 * DAY_SECONDS  # a day without a time, in any zone
_DATES_COMPARED = 200
_SHOWN_AS_PAGES = DOCUMENT_TYPES | {"text/plain", "application/epub+zip", "application/vnd.google-earth.kml+xml"}
_CHECK_OF = {
    Reason.REDIRECT: "listed-redirect",
    Reason.ROBOTS: "listed-blocked",
    Reason.NOINDEX: "listed-noindex",
    Reason.CANONICAL: "listed-non-canonical",
    Reason.DUPLICATE: "listed-non-canonical",
    Reason.TRAP: "crawler-trap",
    Reason.EMPTY: "empty-page",
    Reason.VARIANT: "duplicate-content",
}
# Faults of an entry that make it wrong, whatever is at its URL.
WRONG_AS_WRITTEN = ("invalid-loc", "fragment-loc", "double-slash-loc", "out-of-scope")


class Coverage:
    """The faults of the entries, and the standings that follow from them. Go through `faults` first."""

    def __init__(
        self,
        view: View,
        listed: Listed,
        backlinks: Backlinks,
        wrong_locs: Collection[str],
        shells: Mapping[int, Finding],
        *,
        knows_missing: bool,
    ) -> None:
        """`wrong_locs` and the empty `shells` have their findings already."""
        self._view, self._listed, self._wrong_locs, self._shells = view, listed, wrong_locs, shells
        self._backlinks = backlinks
        self._unlisted: Standing = "missing" if knows_missing else "unchecked"
        self._wrong = bytearray(len(view.store.names))
        self._unverified = {url_id for url_id in view.result.unknown if is_unverified(view, url_id)}
        self._unverified.update(url_id for url_id, found in shells.items() if found.check == "unverified")
        self.optional = OptionalPages(view, listed, backlinks)
        self.stand_ins = _stand_ins(view, listed)
        self._not_needed = (shells, self.stand_ins, self.optional)

    def faults(self, google_allows: Callable[[str], bool]) -> Iterator[Finding]:
        view = self._view
        for listing in filter(lambda listing: listing.url_id, self._listed):
            url_id, record = listing.url_id, view.record(listing.url_id)
            fault = None if self.is_stand_in(url_id) else _fault_of(view, url_id, record)
            if not fault and not listing.is_exact and not listing.loc.startswith(f"{view.url(url_id)}#"):
                fault = "listed-non-canonical", f"The page's own URL is {view.url(url_id)}."
            if not fault and not google_allows(view.store.names[url_id]):
                fault = "blocked-for-google", "robots.txt forbids it to Googlebot."
            if listing.is_exact:
                stays_empty = url_id in self._shells and url_id not in self._unverified
                self._wrong[url_id] = bool(fault) or stays_empty or listing.loc in self._wrong_locs
            if fault and fault[0] in ("listed-redirect", "listed-non-canonical"):
                yield respelt(listing.fault(*fault), listing.loc, view.url(destination(view, url_id)))
            elif fault := fault or _date_fault(listing, record):
                yield listing.fault(*fault)

    def missing(self) -> Iterator[Finding]:
        for url_id in self._view.result.ids(Reason.LISTED):
            if self.standing(url_id) == "missing":
                yield linked("missing-page", self._view, self._backlinks, url_id, "No sitemap lists it.")

    def confirms_dates(self) -> bool:
        """The sitemap has the very dates that the pages give. Those of a site published at once are all alike."""
        records = ((listing, self._view.record(listing.url_id)) for listing in self._listed)
        pairs = ((listing.lastmod, record.version.lastmod) for listing, record in records if record and record.version)
        agree = [bool(own) and parse_date(listed) == parse_date(own) for listed, own in islice(pairs, _DATES_COMPARED)]
        return 2 * sum(agree) > len(agree)

    def standing(self, url_id: int) -> Standing:
        reason = self._view.result.reason(url_id)
        if self._wrong[url_id]:
            return "wrong"
        if url_id in self._unverified:
            return "unverified"
        if url_id in self._listed:
            return "right" if reason.was_fetched else "unchecked"
        if reason is Reason.LISTED and not any(url_id in ids for ids in self._not_needed):
            return self._unlisted
        return "unchecked" if reason is Reason.LIMIT else "left-out"

    def standing_of_inexact(self, listing: Listing) -> Standing:
        return "wrong" if listing.url_id or listing.loc in self._wrong_locs else "unchecked"

    def is_stand_in(self, url_id: int) -> bool:
        return self.stand_ins.get(self._view.result.successors.get(url_id, 0)) == url_id


def _stand_ins(view: View, listed: Listed) -> dict[int, int]:
    """Of the variants of one page, the crawl keeps the shortest. With no canonical, the sitemap's is as good."""
    result, chosen = view.result, dict[int, int]()
    for url_id in filter(listed.__contains__, result.ids(Reason.DUPLICATE)):
        record = view.record(kept := result.successors[url_id])
        if record and record.page and not record.page.canonical and kept not in listed:
            chosen.setdefault(kept, url_id)
    return chosen


def _fault_of(view: View, url_id: int, record: Record | None) -> tuple[str, str] | None:
    reason = view.result.reason(url_id)
    if is_unverified(view, url_id):
        return None
    is_loop = reason is Reason.REDIRECT and view.result.redirects_in_a_loop(url_id)
    if record and (record.trouble or is_loop or reason in (Reason.NOT_FOUND, Reason.HTTP_ERROR)):
        return "listed-broken", why_broken(view, url_id, record)
    if reason is Reason.SOFT_404:
        return "soft-404", SOFT_404_MESSAGE
    if record and reason is Reason.NOT_HTML:
        if record.page and record.page.noindex:
            return "listed-noindex", "It asks not to be indexed, in an X-Robots-Tag header."
        if record.media_type not in _SHOWN_AS_PAGES:
            return "listed-not-a-page", sentence(view.explanation(url_id, record))
    return (_CHECK_OF[reason], sentence(view.explanation(url_id, record))) if reason in _CHECK_OF else None


def _date_fault(listing: Listing, record: Record | None) -> tuple[str, str] | None:
    version, lastmod = record.version if record else None, listing.lastmod or ""
    if not (version and version.lastmod and version.source == "page" and len(lastmod) > len("2024-01")):
        return None
    stated = parse_w3c_date(lastmod)
    if not stated or abs(timestamp_of(stated.isoformat()) - timestamp_of(version.lastmod)) <= _LASTMOD_SLACK_SECONDS:
        return None
    return "lastmod-mismatch", f"The sitemap says {lastmod}, and the page says {version.lastmod}."
