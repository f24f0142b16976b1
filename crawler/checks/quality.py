"""Faults that do not change a sitemap, and so concern only an audit."""

from collections.abc import Iterator

from crawler.checks.catalogue import finding
from crawler.checks.crawled import SOFT_404_MESSAGE, bad_alternates, destination, faulty_alternates, indexable, linked
from crawler.checks.hreflang import Hreflangs
from crawler.checks.listed import Listed
from crawler.checks.spelling import respelt
from crawler.content.duplicates import same_content_groups
from crawler.findings import Finding
from crawler.sitemap.entry import Alternate
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.patterns import matcher

_IN_BODY = "Its canonical is in <body>, not in <head>."
# By whether the page was rendered.
_WHEN_EMPTY = {
    True: ("empty-page", "It is empty even after its scripts have run."),
    False: ("unverified", "It is empty until its scripts run, and they were not run."),
}


def soft_404s(view: View, listed: Listed, backlinks: Backlinks) -> Iterator[Finding]:
    """Those that only links lead to. One that a sitemap lists is a fault of its entry."""
    for url_id in view.result.ids(Reason.SOFT_404):
        if url_id not in listed and backlinks.counts[url_id] and not _ignores_its_query(view, url_id):
            yield linked("soft-404", view, backlinks, url_id, SOFT_404_MESSAGE)


def _ignores_its_query(view: View, url_id: int) -> bool:
    """A filter that lets everything through looks like a made-up one, but is the list and no error page."""
    bare = view.store.find(view.store.names[url_id].partition("?")[0]) or 0
    titles = [record.page.title for record in map(view.record, (url_id, bare)) if record and record.page]
    return view.result.reason(bare) is Reason.LISTED and len(set(titles)) == 1


def empty_shells(view: View) -> dict[int, Finding]:
    found = {}
    for url_id, page in indexable(view) if view.result.shells else ():
        if page.shell:
            check, message = _WHEN_EMPTY[page.rendered]
            found[url_id] = finding(check, view.url(url_id), message)
    return found


def traps(view: View, listed: Listed) -> Iterator[Finding]:
    """One finding for each. A URL of it that a sitemap lists has its own."""
    unlisted = [url_id for url_id in view.result.ids(Reason.TRAP) if url_id not in listed]
    for pattern, count in view.result.traps.items():
        matches = matcher(pattern)
        if first := next((url_id for url_id in unlisted if matches(view.store.names[url_id])), None):
            message = f"Pages like it go on and on with nothing new. The crawl gave up on {count:,} of them."
            yield finding("crawler-trap", view.url(first), message)


def misplaced_canonicals(view: View) -> Iterator[Finding]:
    """One for each page, however many views of it there are."""
    reported = bytearray(len(view.store.names))
    for url_id, page in indexable(view):
        if page.canonical_in_body:
            reported[url_id] = True
            yield finding("canonical-in-body", view.url(url_id), _IN_BODY)
    for url_id in view.result.ids(Reason.CANONICAL):
        record, own = view.record(url_id), destination(view, url_id)
        if record and record.page and record.page.canonical_in_body and not reported[own]:
            reported[own] = True
            yield finding("canonical-in-body", view.url(url_id), _IN_BODY)


def redirect_chains(view: View, backlinks: Backlinks) -> Iterator[Finding]:
    result = view.result
    midway = {result.successors.get(url_id) for url_id in result.ids(Reason.REDIRECT)}
    for url_id in result.ids(Reason.REDIRECT):
        if url_id not in midway and not result.redirects_in_a_loop(url_id):
            hops = [record for step in result.redirect_chain(url_id) if (record := view.record(step))]
            if len(targets := [view.site.public_url(hop.location) for hop in hops if hop.location]) > 1:
                message = f"It takes {len(targets)} redirects to reach {targets[-1]}."
                yield linked("redirect-chain", view, backlinks, url_id, message)


def duplicate_content(view: View) -> Iterator[Finding]:
    for group in same_content_groups(view.result):
        ids = [url_id for url_id in group if not _may_repeat(view, url_id)]
        # The original is one that is linked, and then the shortest.
        ids.sort(key=lambda url_id: (view.result.depth(url_id) is None, len(view.store.names[url_id])))
        for url_id in ids[1:]:
            url, first = view.url(url_id), view.url(ids[0])
            yield respelt(finding("duplicate-content", url, f"It has the same content as {first}."), url, first)


def hreflang_faults(view: View, listed: Listed) -> Iterator[Finding]:
    """Those of the pages, and those of the sitemaps that only a crawl can show."""
    site, hreflangs = view.site, Hreflangs()
    for listing in listed if listed.has_alternates else ():
        is_page = view.result.reason(listing.url_id) is Reason.LISTED
        if is_page and (found := bad_alternates(view, listing.loc, listing.alternates, listing.file, listing.line)):
            yield found
    for url_id, page in indexable(view):
        if page.alternates:
            alternates = [Alternate(link.hreflang, site.public_url(link.href)) for link in page.alternates]
            yield from hreflangs.add(view.url(url_id), alternates)
    yield from faulty_alternates(view)
    yield from hreflangs.unreturned(
        lambda url: view.result.reason(view.store.find(site.name_of(url)) or 0) is Reason.LISTED
    )


def _may_repeat(view: View, url_id: int) -> bool:
    """Regional versions may share their text, and a shell's text is not known."""
    page = record.page if (record := view.record(url_id)) else None
    return not page or page.shell or bool(page.alternates)
