"""Faults that do not change a sitemap, and so concern only an audit."""

from collections.abc import Iterator
from itertools import chain, filterfalse

from crawler.checks.crawled import (
    SOFT_404_MESSAGE,
    bad_alternates,
    by_page,
    destination,
    indexable,
    linked,
    pages_among,
    traps_of,
)
from crawler.checks.findings import finding
from crawler.checks.hreflang import Hreflangs
from crawler.checks.listed import Listed
from crawler.findings import Finding
from crawler.sitemap.entry import Alternate
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.view import View

_WITHOUT_CONTENT = (Reason.SOFT_404, Reason.EMPTY, Reason.VARIANT, Reason.DUPLICATE, Reason.TRAP)
_MANY_ADDRESSES = 5  # a few cost search engines nothing
# By whether the page was rendered.
_WHEN_EMPTY = {
    True: ("empty-page", "It is empty even after its scripts have run."),
    False: ("unverified", "It is empty until its scripts run, and they were not run."),
}


def linked_junk(view: View, listed: Listed, backlinks: Backlinks) -> Iterator[Finding]:
    """Forms under many addresses, soft 404s and traps. A URL of these that a sitemap lists is a fault of its entry."""
    result, cut = view.result, set[int]()
    junk = chain.from_iterable(map(result.ids, _WITHOUT_CONTENT))
    for ids in by_page(view, filterfalse(listed.__contains__, junk)):
        if len(ids) >= _MANY_ADDRESSES:
            yield linked("many-addresses", view, backlinks, ids, "It is the same whatever its address.")
        elif result.reason(ids[0]) is Reason.TRAP:
            cut.update(ids)
        elif (
            result.reason(ids[0]) is Reason.SOFT_404
            and backlinks.counts[ids[0]]
            and not _ignores_its_query(view, ids[0])
        ):
            yield linked("soft-404", view, backlinks, ids, SOFT_404_MESSAGE)
    yield from _traps(view, cut)


def _ignores_its_query(view: View, url_id: int) -> bool:
    """A filter that lets everything through looks like a made-up one, but is the list and no error page."""
    bare = view.store.find(view.store.names[url_id].partition("?")[0]) or 0
    titles = {page.title for _, page in pages_among(view, (url_id, bare))}
    return view.result.reason(bare) is Reason.LISTED and len(titles) == 1


def empty_shells(view: View) -> dict[int, Finding]:
    found = {}
    for url_id, page in indexable(view) if view.result.shells else ():
        if page.shell:
            check, message = _WHEN_EMPTY[page.rendered]
            found[url_id] = finding(check, view.url(url_id), message)
    return found


def _traps(view: View, cut: set[int]) -> Iterator[Finding]:
    """One finding for each, at the first of its URLs that were `cut`."""
    for ids in traps_of(view):
        if first := next(filter(cut.__contains__, ids), None):
            message = f"Pages like it go on and on with nothing new. The crawl gave up on {len(ids):,} of them."
            yield finding("crawler-trap", view.url(first), message)


def page_defects(view: View) -> Iterator[Finding]:
    """What was noted of the pages as they were read. A misplaced canonical is said once for all views of a page."""
    misplaced: dict[int, int] = {}  # by the page, the URL at which it was seen
    for url_id, page in pages_among(view, view.result.ids(Reason.CANONICAL)):
        if page.canonical_in_body:
            misplaced.setdefault(destination(view, url_id), url_id)
    for url_id, page in indexable(view):
        if page.canonical_in_body:
            misplaced[url_id] = url_id
        for defect in () if page.cut else page.defects:  # that a page was cut is said already
            yield finding(defect.check, view.url(url_id), defect.message)
    for url_id in misplaced.values():
        yield finding("canonical-in-body", view.url(url_id), "Its canonical is in <body>, not in <head>.")


def redirect_chains(view: View, backlinks: Backlinks) -> Iterator[Finding]:
    result = view.result
    midway = {result.successors.get(url_id) for url_id in result.ids(Reason.REDIRECT)}
    entrances = (i for i in result.ids(Reason.REDIRECT) if i not in midway and not result.redirects_in_a_loop(i))
    for ids in by_page(view, entrances):
        hops = filter(None, map(view.record, result.redirect_chain(ids[0])))
        if len(targets := [view.site.public_url(hop.location) for hop in hops if hop.location]) > 1:
            message = f"It takes {len(targets)} redirects to reach {targets[-1]}."
            yield linked("redirect-chain", view, backlinks, ids, message)


def hreflang_faults(view: View, listed: Listed) -> Iterator[Finding]:
    """Those of the pages, and those of the sitemaps that only a crawl can show."""
    site, hreflangs = view.site, Hreflangs()
    for listing in listed.with_alternates():
        if view.result.reason(listing.url_id) is Reason.LISTED:
            yield from bad_alternates(view, listing.loc, listing.alternates, listing.file, listing.line)
    for url_id, page in indexable(view):
        alternates = [Alternate(link.hreflang, site.public_url(link.href)) for link in page.alternates]
        yield from hreflangs.add(url := view.url(url_id), alternates)
        yield from bad_alternates(view, url, page.alternates)
    yield from hreflangs.unreturned(lambda url: view.result.reason(view.find(url)) is Reason.LISTED)
