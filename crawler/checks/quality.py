"""Faults that do not change a sitemap, and so concern only an audit."""

from collections.abc import Collection, Iterator

from crawler.checks.catalogue import finding
from crawler.checks.crawled import linking_page
from crawler.checks.hreflang import Hreflangs
from crawler.content.duplicates import same_content_groups
from crawler.findings import Finding
from crawler.parse.page import Page
from crawler.sitemap.entry import Alternate
from crawler.store.crawl_result import Reason
from crawler.store.view import View


def soft_404s(view: View, start: int, made_up: Page | None) -> dict[int, Finding]:
    """`made_up` is what the site serves, with a 200, for a URL that cannot exist. Often that is its home page."""
    homes = {view.result.redirect_chain(url_id)[-1] for url_id in (start, view.store.find("/")) if url_id}
    homes |= {view.result.successors.get(url_id, url_id) for url_id in homes}
    found = {}
    for url_id, page in _indexable(view):
        if page.says_not_found:
            message = "It answers 200, but says that the page was not found."
        elif made_up and page.signature == made_up.signature and not page.shell and url_id not in homes:
            message = "It answers 200, with the same content as a URL that does not exist."
        else:
            continue
        found[url_id] = finding("soft-404", view.url(url_id), message, found_on=linking_page(view, url_id))
    return found


def redirect_chains(view: View) -> Iterator[Finding]:
    result = view.result
    midway = {result.successors.get(url_id) for url_id in result.ids(Reason.REDIRECT)}
    for url_id in result.ids(Reason.REDIRECT):
        if url_id not in midway and not result.redirects_in_a_loop(url_id):
            hops = [record for step in result.redirect_chain(url_id) if (record := view.record(step))]
            if len(targets := [view.site.public_url(hop.location) for hop in hops if hop.location]) > 1:
                message = f"It takes {len(targets)} redirects to reach {targets[-1]}."
                yield finding("redirect-chain", view.url(url_id), message, found_on=linking_page(view, url_id))


def duplicate_content(view: View, ignored: Collection[int]) -> Iterator[Finding]:
    for group in same_content_groups(view.result):
        ids = [url_id for url_id in group if url_id not in ignored and not _may_repeat(view, url_id)]
        for url_id in ids[1:]:
            yield finding("duplicate-content", view.url(url_id), f"It has the same content as {view.url(ids[0])}.")


def hreflang_faults(view: View) -> Iterator[Finding]:
    site, hreflangs = view.site, Hreflangs()
    for url_id, page in _indexable(view):
        if page.alternates:
            alternates = [Alternate(link.hreflang, site.public_url(link.href)) for link in page.alternates]
            yield from hreflangs.add(view.url(url_id), alternates)
    yield from hreflangs.unreturned(
        lambda url: view.result.reason(view.store.find(site.name_of(url)) or 0) is Reason.LISTED
    )


def _indexable(view: View) -> Iterator[tuple[int, Page]]:
    for url_id, record in view.records():
        if record.page and view.result.reason(url_id) is Reason.LISTED:
            yield url_id, record.page


def _may_repeat(view: View, url_id: int) -> bool:
    """Regional versions may share their text, and a shell's text is not known."""
    page = record.page if (record := view.record(url_id)) else None
    return not page or page.shell or bool(page.alternates)
