"""Listed pages that no path of links leads to, as far as the crawl could see."""

from collections.abc import Iterator, Mapping
from itertools import chain, filterfalse

from crawler.checks.crawled import and_others, destination, outcome_of, pages_of, unverified_urls
from crawler.checks.findings import finding
from crawler.checks.listed import Listed
from crawler.findings import Finding
from crawler.store.crawl_result import Column, Reason
from crawler.store.database import unpack
from crawler.store.view import View


class Orphans:
    """The orphans of a crawl that no limit has cut. A linked page that was not read may link to any of them."""

    def __init__(self, view: View, listed: Listed, originals: Mapping[int, int]) -> None:
        """A link to a copy of a page, which `originals` tells, counts as one to the page."""
        self._view, self._listed, result = view, listed, view.result
        unlinked = _unreachable(view, originals)
        self._listed_as: dict[int, int] = {}  # each orphan, and the listed URL that leads to it
        for url_id in filter(unlinked.__contains__, listed.ids):
            page = destination(view, url_id)
            if page in unlinked and result.reason(page) is Reason.LISTED:
                self._listed_as[page] = page if page in listed else url_id
        self._unread = _unread(view) if self._listed_as else []

    def doubt(self) -> str | None:
        """Why they are better not reported: another run may find the links, or most of the site seems unlinked."""
        view = self._view
        most_are_orphans = len(self._listed_as) * 2 > view.result.listed
        for url_id in self._unread:
            if most_are_orphans or (url_id in view.result.unknown and not outcome_of(view, url_id).wants_login):
                return f"The links of {view.url(url_id)} were not all seen"
        return None

    def __iter__(self) -> Iterator[Finding]:
        view, unread = self._view, self._unread
        caveat = (
            f", unless through {view.url(unread[0])}{and_others(len(unread))}, which was not read" if unread else ""
        )
        for page, url_id in self._listed_as.items():
            message = f"No path of links leads to it from the start page{caveat}."
            if url_id != page:
                message += f" The sitemap lists it as {view.url(url_id)}."
            file, line = (listing.file, listing.line) if (listing := self._listed.get(url_id)) else (None, None)
            yield finding("orphan-page", view.url(page), message, file=file, line=line)


def _unreachable(view: View, originals: Mapping[int, int]) -> set[int]:
    """What only the sitemaps lead to, even when nofollow links count."""
    result = view.result
    unlinked = {url_id for url_id in result.seen() if result.depth(url_id) is None}
    reached = Column("I", filterfalse(unlinked.__contains__, result.seen()) if unlinked else ())
    while reached and unlinked:
        record = view.store.record(url_id := reached.pop())
        links = unpack(record.links + record.nofollow_links) if record else ()
        found = unlinked.intersection((*links, result.successors.get(url_id), originals.get(url_id)))
        unlinked -= found
        reached.extend(found)
    return unlinked


def _unread(view: View) -> list[int]:
    """The linked pages whose own links were not all seen."""
    result = view.result
    excluded = (url_id for url_id in result.ids(Reason.EXCLUDED) if not view.store.record(url_id))
    shells = (url_id for url_id, page in pages_of(view) if page.shell) if result.shells else ()
    doubtful = chain(unverified_urls(view), result.cut_pages, excluded, shells)
    return [url_id for url_id in doubtful if result.depth(url_id) is not None]
