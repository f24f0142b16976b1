"""An audit's findings and rows. It says only what the sitemaps and the crawl were whole enough to show."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from crawler.checks import quality
from crawler.checks.catalogue import OF_SITEMAPS
from crawler.checks.copies import duplicate_content
from crawler.checks.coverage import Coverage
from crawler.checks.crawled import DEAD, broken_links, destination, failed_urls, faulty_pages, linked
from crawler.checks.findings import Findings
from crawler.checks.orphans import Orphans
from crawler.findings import Finding
from crawler.jobs.audit.discovery import Discovery
from crawler.report.rows import Rows
from crawler.result import Report, UrlRow
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.resolve import absolute

_AT_FAULT = {"wrong", "missing", "misspelt"}
_IN_DOUBT = {"unverified", "unchecked"}
_MAY_BE_REGROUPED = ("missing-page", "orphan-page", "duplicate-content")
_OF_LINKS = ("broken-link", "soft-404", "redirect-chain", "many-addresses", "redirect-to-port", "crawler-trap")


class Assessment:
    """The sitemaps beside the crawl, or beside a sample of their URLs."""

    def __init__(self, report: Report, view: View, sitemaps: Discovery, *, is_sample: bool) -> None:
        self._report, self._summary, self._view, self._listed = report, report.summary, view, sitemaps.listed
        self._shells, self._is_sample = quality.empty_shells(view), is_sample
        self._is_whole = sitemaps.checked.complete and bool(self._summary.sitemaps)
        self._skipped: set[str] = set()  # the checks that could not be made in full
        if not sitemaps.media.is_whole:
            self._skip("broken-media", "Only some of the listed images and videos were checked.")
        if Reason.TRAP in view.result.reasons:  # one that is cut at another URL has not been mended
            self._skipped.add("crawler-trap")
        to_relink = chain(failed_urls(view), view.result.ids(Reason.REDIRECT), view.result.ids(Reason.SOFT_404))
        self._backlinks = Backlinks(view, to_relink)
        self._crawled = Rows(view, {}, self._backlinks)
        knows_missing = (self._is_whole or self._summary.sitemap_state == "missing") and not is_sample
        self._coverage = Coverage(
            view, self._listed, self._backlinks, report.findings, self._shells, knows_missing=knows_missing
        )

    def describe(self, google_allows: Callable[[str], bool]) -> None:
        """Fill in the report."""
        report, view, listed, backlinks = self._report, self._view, self._listed, self._backlinks
        report.findings = [
            found
            for found in report.findings
            if not (found.check == "same-lastmod" and self._coverage.confirms_dates())
        ]
        report.findings += Findings(
            chain(
                self._coverage.faults(google_allows),
                broken_links(view, backlinks),
                faulty_pages(view),
                self._shells.values(),
                quality.linked_junk(view, listed, backlinks),
                quality.page_defects(view),
                quality.redirect_chains(view, backlinks),
                quality.hreflang_faults(view, listed),
                duplicate_content(view, listed, self._coverage.originals),
                self._missing_and_orphans(),
            )
        )
        others = (row.standing for row in self._other_rows())
        self._summary.standings = dict(Counter(chain(map(self._coverage.standing, view.result.seen()), others)))
        view.store.commit()
        report.urls = self._rows
        if not self._is_sample:
            report.patterns = self._crawled.patterns

    def is_fixed(self, earlier: Finding) -> bool:
        """Whether an earlier audit's finding, which this one lacks, was checked again and found well.

        It may also be gone because things got worse: a missing page has died, or the sitemap has.
        """
        urls = filter(None, (earlier.url, earlier.target, earlier.refers_to))
        ids = list(filter(self._view.result.reason, map(self._id_of, urls)))
        standings = set(map(self._coverage.standing, ids))
        if earlier.check in self._skipped or any(map(self._is_dead, ids)):
            return False
        if earlier.check in _MAY_BE_REGROUPED and not self._regrouped.isdisjoint(ids):
            return False
        if earlier.file or earlier.check in ("missing-page", "no-sitemap", "not-in-robots"):
            if not (self._is_whole and self._listed) or standings & _AT_FAULT:
                return False
            if earlier.check != "missing-page":  # an entry that is gone or mended needs no more proof
                return earlier.check in OF_SITEMAPS or not standings & _IN_DOUBT
        # The fault was in these pages, and only a look at them can show that it has gone.
        pages = earlier.found_on if earlier.check in _OF_LINKS else [earlier.url]
        return self._summary.complete and not standings & _IN_DOUBT and all(map(self._was_read, pages))

    @cached_property
    def _regrouped(self) -> set[int]:
        """The pages whose findings may have gone only because they are excused, or told of at a copy."""
        originals = self._coverage.originals
        return {*self._coverage.excuses, *originals, *originals.values()}

    def _id_of(self, url: str) -> int:
        """An earlier report is the user's file, and may hold anything."""
        return self._view.find(absolute("about:blank", url) or f"{self._view.site.origin}/")

    def _is_dead(self, url_id: int) -> bool:
        result = self._view.result
        ends_in = result.reason(destination(self._view, url_id))
        return ends_in in (*DEAD, Reason.SOFT_404) or result.redirects_in_a_loop(url_id)

    def _was_read(self, url: str) -> bool:
        result, url_id = self._view.result, self._id_of(url)
        return result.reason(url_id).was_fetched and url_id not in result.unknown and not self._is_dead(url_id)

    def _skip(self, check: str, why: str) -> None:
        self._skipped.add(check)
        self._summary.unchecked.append(why)

    def _missing_and_orphans(self) -> Iterator[Finding]:
        """The findings that need both the sitemaps and the site's links."""
        if self._is_sample or not self._summary.sitemaps:
            self._skipped.add("orphan-page")
            return
        if self._is_whole:
            yield from self._missing()
        else:
            self._skip("missing-page", "The sitemaps could not be read whole, so no page is called missing.")
        orphans = Orphans(self._view, self._listed, self._coverage.originals)
        if doubt := orphans.doubt() if self._summary.complete else "The crawl did not see the whole site":
            self._skip("orphan-page", f"{doubt}, so no page is called an orphan.")
        else:
            yield from orphans

    def _missing(self) -> Iterator[Finding]:
        for url_id in self._view.result.ids(Reason.LISTED):
            if self._coverage.standing(url_id) == "missing":
                found = linked("missing-page", self._view, self._backlinks, [url_id], "No sitemap lists it.")
                yield replace(found, pattern=self._crawled.table.pattern_of(url_id))

    def _rows(self) -> Iterator[UrlRow]:
        coverage = self._coverage
        for url_id, row in self._crawled.with_ids():
            listing = self._listed.get(url_id)
            row.in_sitemap, row.sitemap_lastmod = bool(listing), listing.lastmod if listing else None
            row.standing = coverage.standing(url_id)
            if self._is_sample:
                row.links_in = row.pattern = None
            if coverage.is_stand_in(url_id):
                row.listed, row.reason, row.target, row.detail = True, None, None, None
            elif row.standing in ("left-out", "wrong") and url_id in coverage.excuses:
                row.reason, row.detail, row.target = coverage.excuses[url_id]
                row.listed = url_id not in coverage.stand_ins
            yield row
        yield from self._other_rows()

    def _other_rows(self) -> Iterator[UrlRow]:
        """Those of the locs that are none of the crawl's URLs."""
        for listing in self._listed.inexact():
            row = UrlRow(listing.loc, False, "excluded", None, None, None, "it is on another site, and was not fetched")
            row.in_sitemap, row.sitemap_lastmod = True, listing.lastmod
            row.standing = self._coverage.standing_of_inexact(listing)
            if listing.url_id:
                row.reason, row.target = "canonical", self._view.url(listing.url_id)
                row.detail = f"the page's own URL is {row.target}"
            yield row
