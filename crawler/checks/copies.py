"""One page under several addresses, with no canonical to say which is its own."""

from collections.abc import Iterator

from crawler.checks.crawled import pages_among
from crawler.checks.findings import finding
from crawler.checks.listed import Listed
from crawler.checks.spelling import respelt
from crawler.content.duplicates import same_content_groups
from crawler.findings import Finding
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.view import View


def stand_ins(view: View, listed: Listed) -> dict[int, int]:
    """The variant that a sitemap lists in place of a page, by the page.

    Of /a and /a/ the crawl keeps the shorter, but with no canonical the sitemap's choice is as good.
    """
    result = view.result
    chosen = {result.successors[url_id]: url_id for url_id in result.ids(Reason.DUPLICATE) if url_id in listed}
    return {kept: chosen[kept] for kept, page in pages_among(view, chosen) if not page.canonical and kept not in listed}


def originals_of_copies(view: View, listed: Listed) -> dict[int, int]:
    """The original of each copy at another path: one that a sitemap lists, else a linked one, else the shortest."""
    originals = dict(_filed_elsewhere(view, listed))
    for group in same_content_groups(view.result):
        # Regional versions may share their text, and a shell's text is not known.
        ids = [url_id for url_id, page in pages_among(view, group) if not (page.shell or page.alternates)]
        ids.sort(key=lambda one: (one not in listed, view.result.depth(one) is None, len(view.store.names[one])))
        originals.update((copy, originals.get(ids[0], ids[0])) for copy in ids[1:])
    return originals


def _filed_elsewhere(view: View, listed: Listed) -> Iterator[tuple[int, int]]:
    """The pages that repeat a listed orphan of their name, each with the orphan.

    A shop lists /kettle.html and links /kitchen/kettle.html, which adds only its category to the title and breadcrumbs.
    """

    def last_step(url_id: int) -> str:
        return view.store.names[url_id].rstrip("/").rpartition("/")[2]

    def text_of(url_id: int) -> set[int]:
        page = view.page(url_id)
        return set(unpack(page.blocks.hashes)[1:]) if page and page.blocks else set()

    orphans = (i for i in view.result.ids(Reason.LISTED) if i in listed and view.result.depth(i) is None)
    unlinked = {last_step(url_id): url_id for url_id in orphans}
    for url_id in view.result.ids(Reason.LISTED):
        orphan = unlinked.get(last_step(url_id))
        if orphan and url_id not in listed and set() < text_of(orphan) <= text_of(url_id):
            yield url_id, orphan


def duplicate_content(view: View, listed: Listed, originals: dict[int, int]) -> Iterator[Finding]:
    for copy, original in originals.items():
        url, first = view.url(copy), view.url(original)
        message = f"It has the same content as {first}{', which the sitemap lists' if original in listed else ''}."
        yield respelt(finding("duplicate-content", url, message), url, first)
