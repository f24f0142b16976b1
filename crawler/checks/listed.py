"""A site's sitemaps against a crawl of it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Self

from msgspec import Struct

from crawler.checks.catalogue import finding
from crawler.checks.crawled import is_unverified, sentence
from crawler.findings import Finding
from crawler.parse.dates import timestamp_of
from crawler.result import UrlRow
from crawler.robots.parser import Robots
from crawler.sitemap.dates import parse_w3c_date
from crawler.sitemap.reader.raw import Item
from crawler.store.crawl_result import Reason
from crawler.store.database import Store, unpack
from crawler.store.record import DAY_SECONDS, Record
from crawler.store.view import View
from crawler.urls.normal import escape_unsafe, normal_escapes, split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site
from crawler.urls.templates import is_archive

_LASTMOD_SLACK_SECONDS = 2 * DAY_SECONDS  # a day without a time, in any zone
_CHECK_OF = {
    Reason.REDIRECT: "listed-redirect",
    Reason.NOT_FOUND: "listed-broken",
    Reason.HTTP_ERROR: "listed-broken",
    Reason.ROBOTS: "listed-blocked",
    Reason.NOINDEX: "listed-noindex",
    Reason.CANONICAL: "listed-non-canonical",
    Reason.DUPLICATE: "listed-non-canonical",
}


class Listing(Struct, frozen=True, gc=False):
    """Where a sitemap lists a page."""

    loc: str
    file: str
    line: int
    lastmod: str | None

    @classmethod
    def of(cls, item: Item) -> Self:
        """A feed's date is often when the page was first published."""
        return cls(item.loc, item.file, item.line, item.lastmod if item.element.name == "url" else None)

    def fault(self, check: str, message: str) -> Finding:
        return finding(check, self.loc, message, file=self.file, line=self.line)


class Listed:
    """What the sitemaps list, by the ids of a crawl."""

    def __init__(self, listings: Iterable[Listing], store: Store, site: Site, *, is_whole: bool) -> None:
        self.is_whole = is_whole  # every file was read to its end
        self.pages: dict[int, Listing] = {}
        self._misspelt: list[tuple[int, Listing]] = []  # under the other scheme or www., or with tracking
        self._foreign: list[Listing] = []
        for listing in listings:
            url = absolute("about:blank", listing.loc)
            if not url or not (name := site.name_of(url)).startswith("/"):
                self._foreign.append(listing)
                continue
            origin, target = split_url(url)
            if origin + normal_escapes(escape_unsafe(target)) == site.public_url(name):
                self.pages.setdefault(store.id_of(name), listing)
            else:
                self._misspelt.append((store.id_of(name), listing))

    @property
    def ids(self) -> list[int]:
        return list(dict.fromkeys([*self.pages, *(url_id for url_id, _ in self._misspelt)]))

    def respect_choices(self, view: View) -> None:
        """Of the variants of one page, the crawl keeps the shortest. With no canonical, the sitemap's is as good."""
        result = view.result
        for url_id in [url_id for url_id in result.ids(Reason.DUPLICATE) if url_id in self.pages]:
            kept = result.successors[url_id]
            record = view.record(kept)
            is_arbitrary = record and record.page and not record.page.canonical
            if is_arbitrary and kept not in self.pages and result.reason(kept) is Reason.LISTED:
                result.reasons[url_id], result.reasons[kept] = Reason.LISTED, Reason.DUPLICATE
                del result.successors[url_id]
                result.successors[kept] = url_id

    def faults(self, view: View) -> Iterator[Finding]:
        for url_id, listing in self.pages.items():
            record = view.record(url_id)
            if fault := _fault_of(view, url_id, record) or _date_fault(listing, record):
                yield listing.fault(*fault)
        for url_id, listing in self._misspelt:
            spelling = "listed-non-canonical", f"The page's own URL is {view.url(url_id)}."
            yield listing.fault(*_fault_of(view, url_id, view.record(url_id)) or spelling)

    def blocked_for_google(self, view: View, robots: Robots) -> Iterator[Finding]:
        """Rules for Googlebot alone do not bind the crawl, so nothing else would show them."""
        allows = Robots(robots.content, ["googlebot"]).allows
        for url_id, listing in self.pages.items():
            if not allows(name := view.store.names[url_id]) and robots.allows(name):
                yield listing.fault("blocked-for-google", "robots.txt forbids it to Googlebot.")

    def missing(self, view: View, soft_404s: Collection[int]) -> Iterator[Finding]:
        """Archives come last, so that they do not bury the pages that matter."""
        ids = (url_id for url_id in view.result.ids(Reason.LISTED) if url_id not in self.pages)
        for is_minor, url_id in sorted((is_archive(view.store.names[url_id]), url_id) for url_id in ids):
            if url_id not in soft_404s:
                url, parent = view.url(url_id, view.record(url_id)), view.found_on(url_id)
                message = "No sitemap lists it" + (", but many sites leave archive pages out." if is_minor else ".")
                yield finding("missing-page", url, message, found_on=[parent] if parent else ())

    def orphans(self, view: View) -> Iterator[Finding]:
        """Only for a crawl that has seen every link."""
        for url_id in _unreachable(view):
            if url_id in self.pages and view.result.reason(url_id) is Reason.LISTED:
                yield self.pages[url_id].fault("orphan-page", "No path of links leads to it from the start page.")

    def other_rows(self, view: View) -> Iterator[UrlRow]:
        """Those of the locs that are none of the crawl's URLs."""
        for url_id, listing in self._misspelt:
            yield _row(listing, "canonical", f"the page's own URL is {view.url(url_id)}")
        for listing in self._foreign:
            yield _row(listing, "excluded", "it is on another site, and was not fetched")
        for url_id, listing in self.pages.items():
            if not view.result.reason(url_id):
                yield _row(listing, "limit", "it was not fetched")


def hides_links(view: View) -> int | None:
    """A linked page whose own links were not all seen, if there is one."""
    result = view.result
    unread = (url_id for url_id in result.unknown if (record := view.record(url_id)) and is_unverified(record))
    excluded = (url_id for url_id in result.ids(Reason.EXCLUDED) if not view.store.record(url_id))
    shells = (url_id for url_id, record in view.records() if record.page and record.page.shell) if result.shells else ()
    doubtful = chain(unread, result.cut_pages, excluded, shells)
    return next((url_id for url_id in doubtful if result.depth(url_id) is not None), None)


def _fault_of(view: View, url_id: int, record: Record | None) -> tuple[str, str] | None:
    reason = view.result.reason(url_id)
    if record and record.trouble:
        return None if is_unverified(record) else ("listed-broken", f"It answers {record.trouble.message}.")
    if reason is Reason.REDIRECT and view.result.redirects_in_a_loop(url_id):
        return "listed-broken", "It redirects in a loop."
    if reason is Reason.NOT_HTML and record and record.page and record.page.noindex:
        return "listed-noindex", "It asks not to be indexed, in an X-Robots-Tag header."
    return (_CHECK_OF[reason], sentence(view.explanation(url_id, record))) if reason in _CHECK_OF else None


def _date_fault(listing: Listing, record: Record | None) -> tuple[str, str] | None:
    version, lastmod = record.version if record else None, listing.lastmod or ""
    stated = parse_w3c_date(lastmod) if len(lastmod) > len("2024-01") else None
    if not (stated and version and version.lastmod and version.source == "page"):
        return None
    if abs(timestamp_of(stated.isoformat()) - timestamp_of(version.lastmod)) <= _LASTMOD_SLACK_SECONDS:
        return None
    return "lastmod-mismatch", f"The sitemap says {lastmod}, and the page says {version.lastmod}."


def _unreachable(view: View) -> list[int]:
    """What only the sitemaps lead to, even when nofollow links count."""
    result = view.result
    unlinked = {url_id for url_id in result.seen() if result.depth(url_id) is None}
    reached = [url_id for url_id in result.seen() if url_id not in unlinked]
    while reached and unlinked:
        record = view.store.record(url_id := reached.pop())
        links = unpack(record.links + record.nofollow_links) if record else ()
        found = unlinked.intersection((*links, result.successors.get(url_id)))
        unlinked -= found
        reached += found
    return sorted(unlinked)


def _row(listing: Listing, reason: str, detail: str) -> UrlRow:
    row = UrlRow(listing.loc, False, reason, None, None, None, detail, in_sitemap=True, sitemap_lastmod=listing.lastmod)
    row.standing = "wrong" if reason == "canonical" else "unchecked"
    return row
