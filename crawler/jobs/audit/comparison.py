"""An audit's findings and rows. It says only what the sitemaps and the crawl were whole enough to show."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain

from crawler.checks import quality
from crawler.checks.catalogue import OF_SITEMAPS, Findings
from crawler.checks.coverage import WRONG_AS_WRITTEN, Coverage
from crawler.checks.crawled import broken_links, failed_urls, faulty_pages
from crawler.checks.orphans import Orphans
from crawler.checks.spelling import with_shared_causes
from crawler.findings import Finding
from crawler.jobs.audit.discovery import Discovery
from crawler.report.rows import rows_of
from crawler.report.text import counted
from crawler.result import Report, UrlRow
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.resolve import absolute

_SHOWN_BY_ONE_ANSWER = ("listed-redirect", "listed-broken", "listed-noindex", "listed-blocked", "listed-not-a-page")


class Comparison:
    """The sitemaps beside the crawl, or beside a sample of their URLs."""

    def __init__(self, report: Report, view: View, sitemaps: Discovery, *, is_sample: bool) -> None:
        self._report, self._summary, self._view, self._listed = report, report.summary, view, sitemaps.listed
        self._shells, self._is_sample = quality.empty_shells(view), is_sample
        self._is_whole = sitemaps.checked.complete and bool(self._summary.sitemaps)
        self._skipped = set() if sitemaps.media.is_whole else {"broken-media"}  # checks that could not be made in full
        to_relink = chain(failed_urls(view), view.result.ids(Reason.REDIRECT), view.result.ids(Reason.SOFT_404))
        self._backlinks = Backlinks(view, to_relink)
        wrong_locs = {found.url for found in report.findings if found.check in WRONG_AS_WRITTEN}
        knows_missing = (self._is_whole or self._summary.sitemap_state == "missing") and not is_sample
        self._coverage = Coverage(
            view, self._listed, self._backlinks, wrong_locs, self._shells, knows_missing=knows_missing
        )

    def describe(self, google_allows: Callable[[str], bool]) -> None:
        """Fill in the report."""
        report, view, listed, backlinks = self._report, self._view, self._listed, self._backlinks
        report.findings = [
            found
            for found in report.findings
            if not (found.check == "same-lastmod" and self._coverage.confirms_dates())
        ]
        findings = chain(
            self._coverage.faults(google_allows),
            broken_links(view, backlinks),
            faulty_pages(view),
            self._shells.values(),
            quality.soft_404s(view, listed, backlinks),
            quality.traps(view, listed),
            quality.misplaced_canonicals(view),
            quality.redirect_chains(view, backlinks),
            quality.hreflang_faults(view, listed),
            quality.duplicate_content(view),
            self._missing(),
            self._orphans(),
        )
        report.findings = list(with_shared_causes([*report.findings, *Findings(findings)]))
        others = (row.standing for row in self._other_rows())
        self._summary.standings = dict(Counter(chain(map(self._coverage.standing, view.result.seen()), others)))
        view.store.commit()
        report.urls = self._rows

    def has_checked(self, earlier: Finding) -> bool:
        """Whether this audit would have made an earlier one's finding again, if the fault were still there."""
        if earlier.check in self._skipped or earlier.count > 1 or (earlier.file and not self._is_whole):
            return False
        if earlier.check == "broken-media" or (earlier.check in OF_SITEMAPS and "hreflang" not in earlier.check):
            return self._is_whole
        if earlier.check in _SHOWN_BY_ONE_ANSWER:
            return not self._is_in_doubt(earlier.url)
        return self._summary.complete and not any(map(self._is_in_doubt, (earlier.url, *earlier.found_on)))

    def _is_in_doubt(self, url: str) -> bool:
        view = self._view
        url_id = view.store.find(view.site.name_of(absolute("about:blank", url) or f"{view.site.origin}/")) or 0
        is_unknown = view.result.reason(url_id) and self._coverage.standing(url_id) in ("unverified", "unchecked")
        return bool(is_unknown) or url_id in self._coverage.optional

    def _missing(self) -> Iterator[Finding]:
        if self._is_whole:
            yield from self._coverage.missing()
            kinds = self._coverage.optional.kinds
            if pages := " and ".join(counted(len(ids), kind) for kind, ids in kinds.items() if ids):
                self._summary.notes.append(f"The sitemap leaves out {pages}, as is usual. They are not called missing.")
        elif self._summary.sitemaps and not self._is_sample:
            self._summary.notes.append("The sitemaps could not be read whole, so no page is called missing.")

    def _orphans(self) -> Iterator[Finding]:
        if self._summary.sitemaps and not self._is_sample:
            orphans = Orphans(self._view, self._listed) if self._summary.complete else None
            doubt = orphans.doubt() if orphans else "The crawl did not see the whole site"
            if orphans and not doubt:
                return iter(orphans)
            self._summary.notes.append(f"{doubt}, so no page is called an orphan.")
        self._skipped.add("orphan-page")
        return iter(())

    def _rows(self) -> Iterator[UrlRow]:
        view, stand_ins = self._view, self._coverage.stand_ins
        for url_id, row in rows_of(view, {}, self._backlinks):
            listing = self._listed.get(url_id)
            row.in_sitemap, row.sitemap_lastmod = bool(listing), listing.lastmod if listing else None
            row.standing = self._coverage.standing(url_id)
            if self._is_sample:
                row.links_in = None
            if url_id in stand_ins:
                row.listed, row.reason, row.target = False, Reason.DUPLICATE.label, view.url(stand_ins[url_id])
                row.detail = f"it has the same content as {row.target}"
            elif self._coverage.is_stand_in(url_id):
                row.listed, row.reason, row.target, row.detail = True, None, None, None
            yield row
        yield from self._other_rows()

    def _other_rows(self) -> Iterator[UrlRow]:
        """Those of the locs that are none of the crawl's URLs."""
        for listing in self._listed.inexact():
            target = self._view.url(listing.url_id) if listing.url_id else None
            yield UrlRow(
                url=listing.loc,
                listed=False,
                reason="canonical" if target else "excluded",
                status=None,
                depth=None,
                found_on=None,
                detail=f"the page's own URL is {target}" if target else "it is on another site, and was not fetched",
                in_sitemap=True,
                standing=self._coverage.standing_of_inexact(listing),
                target=target,
                sitemap_lastmod=listing.lastmod,
            )
