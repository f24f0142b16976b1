"""An audit's findings and rows. It says only what the sitemaps and the crawl were whole enough to show."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from crawler.checks.crawled import broken_links, faulty_pages
from crawler.checks.listed import Listed, hides_links
from crawler.checks.quality import duplicate_content, hreflang_faults, redirect_chains
from crawler.findings import Finding
from crawler.report.rows import rows_of
from crawler.result import Report, Standing, Summary, UrlRow
from crawler.store.view import View


def compare(report: Report, view: View, listed: Listed, soft_404s: Mapping[int, Finding], *, is_sample: bool) -> None:
    findings, summary = report.findings, report.summary
    finds_missing = listed.is_whole and not is_sample
    report.urls = lambda: _rows(view, listed, soft_404s, finds_missing)
    view.store.commit()
    summary.standings = dict(Counter(row.standing for row in _rows(view, listed, soft_404s, finds_missing)))
    findings += [*listed.faults(view), *broken_links(view, every_referrer=True), *faulty_pages(view)]
    findings += [*soft_404s.values(), *redirect_chains(view), *hreflang_faults(view)]
    findings += duplicate_content(view, soft_404s)
    if is_sample or not summary.sitemaps:
        return
    if listed.is_whole:
        findings += listed.missing(view, soft_404s)
    else:
        summary.notes.append("The sitemaps could not be read whole, so no page is called missing.")
    findings += _sure_orphans(view, listed, summary)


def _sure_orphans(view: View, listed: Listed, summary: Summary) -> list[Finding]:
    if not summary.complete:
        doubt = "The crawl did not see the whole site"
    elif (orphans := list(listed.orphans(view))) and (unread := hides_links(view)):
        doubt = f"The links of {view.url(unread)} were not all seen"
    else:
        return orphans
    summary.notes.append(f"{doubt}, so no page is called an orphan.")
    return []


def _rows(view: View, listed: Listed, soft_404s: Collection[int], finds_missing: bool) -> Iterator[UrlRow]:
    for url_id, row in rows_of(view, {}):
        listing = listed.pages.get(url_id)
        row.in_sitemap, row.sitemap_lastmod = bool(listing), listing.lastmod if listing else None
        row.standing = _standing(row, url_id in soft_404s, finds_missing)
        yield row
    yield from listed.other_rows(view)


def _standing(row: UrlRow, is_soft_404: bool, finds_missing: bool) -> Standing:
    belongs = row.listed and not is_soft_404
    if not row.in_sitemap:
        return "left-out" if not belongs else "missing" if finds_missing else "unchecked"
    if belongs or row.reason == "not-html":
        return "right"
    if row.reason == "unreachable" or (row.reason == "http-error" and row.status not in (400, 500, 501, 502)):
        return "unverified"
    return "unchecked" if row.reason in ("excluded", "nofollow", "trap", "limit") else "wrong"
