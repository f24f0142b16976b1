"""A site's sitemaps against a crawl of it: what they list wrongly, what they lack, and so each URL's standing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from crawler.checks.copies import originals_of_copies, stand_ins
from crawler.checks.crawled import DEAD, SOFT_404_MESSAGE, destination, explained, unverified_urls, why_broken
from crawler.checks.listed import Listed, Listing
from crawler.checks.optional import Excuse, OptionalPages
from crawler.checks.spelling import respelt
from crawler.findings import Finding
from crawler.parse.dates import timestamp_of
from crawler.parse.kinds import DOCUMENT_TYPES
from crawler.parse.page import Page
from crawler.result import Standing
from crawler.sitemap.dates import parse_date, parse_w3c_date
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason, Rule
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
_WRONG_AS_WRITTEN = ("invalid-loc", "fragment-loc", "double-slash-loc", "out-of-scope")
_SHELL = Excuse("empty", "it is empty even after its scripts have run")


class Coverage:
    """The faults of the entries, and the standings that follow from them. Go through `faults` first."""

    def __init__(
        self,
        view: View,
        listed: Listed,
        backlinks: Backlinks,
        of_sitemaps: Iterable[Finding],
        shells: Mapping[int, Finding],
        *,
        knows_missing: bool,
    ) -> None:
        """`of_sitemaps` are the findings of the protocol's checks, and `shells` those of the empty pages."""
        self._view, self._listed = view, listed
        self._unlisted: Standing = "missing" if knows_missing else "unchecked"
        self._wrong_locs = {found.url: found for found in of_sitemaps if found.check in _WRONG_AS_WRITTEN}
        self._wrong = bytearray(len(view.store.names))
        self._misspelt: set[int] = set()  # the pages that an entry means, and spells otherwise
        for found in self._wrong_locs.values():
            self._note_misspelling(found)
        self._empty = {url_id for url_id, found in shells.items() if found.check == "empty-page"}
        self._unverified = {*unverified_urls(view), *shells} - self._empty
        self.stand_ins, self.originals = stand_ins(view, listed), originals_of_copies(view, listed)
        self.excuses = OptionalPages(view, listed, backlinks).excuses() | dict.fromkeys(self._empty, _SHELL)
        for copy, original in (self.originals | self.stand_ins).items():
            if original in listed:
                url = view.url(original)
                self.excuses[copy] = Excuse("duplicate", f"it has the same content as {url}", url)

    def faults(self, google_allows: Callable[[str], bool]) -> Iterator[Finding]:
        for listing in filter(lambda listing: listing.url_id, self._listed):
            found, url_id = self._fault_of(listing, google_allows), listing.url_id
            if listing.is_exact:
                self._wrong[url_id] = bool(found) or url_id in self._empty or listing.loc in self._wrong_locs
            if found := found or _date_fault(listing, self._view.record(url_id)):
                self._note_misspelling(found)
                yield found

    def _note_misspelling(self, found: Finding) -> None:
        if found.target:
            self._misspelt.add(self._view.find(found.target))

    def _fault_of(self, listing: Listing, google_allows: Callable[[str], bool]) -> Finding | None:
        """What makes an entry wrong, if anything."""
        view, url_id, url = self._view, listing.url_id, self._view.url(listing.url_id)
        is_excused = url_id in self._unverified or self.is_stand_in(url_id)
        fault = None if is_excused else _fault_at(view, url_id)
        if not (fault or listing.is_exact or listing.loc.startswith(f"{url}#")):
            fault = "listed-non-canonical", f"The page's own URL is {url}."
        if not fault:
            is_allowed = google_allows(view.store.names[url_id])
            return None if is_allowed else listing.fault("blocked-for-google", "robots.txt forbids it to Googlebot.")
        names_another = fault[0] in ("listed-redirect", "listed-non-canonical")
        return respelt(
            listing.fault(*fault), listing.loc, view.url(destination(view, url_id)) if names_another else None
        )

    def confirms_dates(self) -> bool:
        """The sitemap has the very dates that the pages give. Those of a site published at once are all alike."""
        records = ((listing.lastmod, self._view.record(listing.url_id)) for listing in self._listed if listing.lastmod)
        pairs = ((listed, record.version.lastmod) for listed, record in records if record and record.version)
        agree = [parse_date(listed) == parse_date(own) for listed, own in islice(pairs, _DATES_COMPARED)]
        return 2 * sum(agree) > len(agree)

    def standing(self, url_id: int) -> Standing:
        reason = self._view.result.reason(url_id)
        if self._wrong[url_id]:
            return "wrong"
        if url_id in self._unverified:
            return "unverified"
        if url_id in self._listed:
            return "right" if reason.was_fetched else "unchecked"
        if reason is not Reason.LISTED:
            return "unchecked" if reason is Reason.LIMIT else "left-out"
        if url_id in self._misspelt:
            return "misspelt"
        return "left-out" if url_id in self.excuses else self._unlisted

    def standing_of_inexact(self, listing: Listing) -> Standing:
        return "wrong" if listing.url_id or listing.loc in self._wrong_locs else "unchecked"

    def is_stand_in(self, url_id: int) -> bool:
        return self.stand_ins.get(self._view.result.successors.get(url_id, 0)) == url_id


def _fault_at(view: View, url_id: int) -> tuple[str, str] | None:
    """The check that a listed URL fails by what is there, and the message."""
    result, reason = view.result, view.result.reason(url_id)
    if reason in DEAD or (reason is Reason.REDIRECT and result.redirects_in_a_loop(url_id)):
        return "listed-broken", why_broken(view, url_id)
    if reason is Reason.SOFT_404:
        return "soft-404", SOFT_404_MESSAGE
    if result.rules.get(url_id) is Rule.FORM:
        return "listed-form", explained(view, url_id)
    if reason is Reason.NOT_HTML and (record := view.record(url_id)):
        return _fault_of_file(view, url_id, record)
    return (_CHECK_OF[reason], explained(view, url_id)) if reason in _CHECK_OF else None


def _fault_of_file(view: View, url_id: int, record: Record) -> tuple[str, str] | None:
    """A document may be listed, unless its headers say otherwise."""
    page = record.page or Page()
    if page.noindex:
        return "listed-noindex", "It asks not to be indexed, in an X-Robots-Tag header."
    if page.canonical and page.canonical != view.store.names[url_id]:
        return "listed-non-canonical", f"Its Link header gives {view.site.public_url(page.canonical)} as its canonical."
    return None if record.media_type in _SHOWN_AS_PAGES else ("listed-not-a-page", explained(view, url_id))


def _date_fault(listing: Listing, record: Record | None) -> Finding | None:
    version, lastmod = record and record.version, listing.lastmod or ""
    stated = len(lastmod) > len("2024-01") and parse_w3c_date(lastmod)
    if not (stated and version and version.lastmod and version.source == "page"):
        return None
    if abs(timestamp_of(stated.isoformat()) - timestamp_of(version.lastmod)) <= _LASTMOD_SLACK_SECONDS:
        return None
    return listing.fault("lastmod-mismatch", f"The sitemap says {lastmod}, and the page says {version.lastmod}.")
