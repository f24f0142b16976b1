"""Faults that a crawl shows by itself, with no sitemap to compare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from heapq import merge

from msgspec.structs import replace

from crawler.checks.catalogue import finding
from crawler.checks.spelling import respelt
from crawler.findings import Finding
from crawler.parse.page import Page
from crawler.sitemap.entry import Alternate
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Column, Reason
from crawler.store.record import Record
from crawler.store.view import View

SOFT_404_MESSAGE = "It answers 200, but shows no more than the site does for an address that does not exist."

_DEAD = (Reason.NOT_FOUND, Reason.HTTP_ERROR)
_NOT_INDEXED = (*_DEAD, Reason.REDIRECT, Reason.ROBOTS, Reason.NOINDEX, Reason.CANONICAL, Reason.SOFT_404)


def is_unverified(view: View, url_id: int) -> bool:
    """It may work for other visitors, or at a quieter time."""
    record = view.record(url_id) if url_id in view.result.unknown else None
    return bool(record and not (record.trouble and record.trouble.outcome.broken))


def failed_urls(view: View) -> Column:
    """Those that gave an error or no answer, and the ways into loops of redirects."""
    result = view.result
    entrances = (
        url_id for url_id in result.ids(Reason.REDIRECT) if result.reason(result.parents[url_id]) is not Reason.REDIRECT
    )
    others = {*result.unknown, *filter(result.redirects_in_a_loop, entrances)}
    dead = (url_id for url_id in merge(*map(result.ids, _DEAD)) if url_id not in others)
    return Column("I", merge(dead, sorted(others)))


def broken_links(view: View, backlinks: Backlinks | None = None) -> Iterator[Finding]:
    if not (failed := failed_urls(view)):
        return
    result, backlinks = view.result, backlinks or Backlinks(view, failed)
    redirects = defaultdict(list)
    for url_id in result.ids(Reason.REDIRECT):
        if backlinks.counts[url_id] and result.reason(end := result.redirect_chain(url_id)[-1]) in _DEAD:
            redirects[end].append(url_id)
    for url_id in failed:
        record = view.record(url_id)
        if is_unverified(view, url_id):
            yield linked("unverified", view, backlinks, url_id, sentence(view.explanation(url_id, record)))
        elif record and backlinks.counts[url_id]:
            message = why_broken(view, url_id, record)
            if ways := redirects.get(url_id):
                message += f" Links reach it through a redirect from {view.url(ways[0])}{and_others(len(ways))}."
            yield linked("broken-link", view, backlinks, url_id, message)


def one_for_each_dead_page(findings: list[Finding]) -> list[Finding]:
    """A deleted page that is both listed and linked is one fault, so its entry's finding names the links too."""
    listed = {found.url: number for number, found in enumerate(findings) if found.check == "listed-broken"}
    merged: list[Finding | None] = list(findings)
    for number, link in enumerate(findings):
        if link.check == "broken-link" and link.count == 1 and link.url in listed:
            entry = findings[place := listed[link.url]]
            message = link.message if entry.count == 1 else entry.message
            merged[place] = replace(entry, message=message, found_on=link.found_on, links_in=link.links_in)
            merged[number] = None
    return list(filter(None, merged))


def why_broken(view: View, url_id: int, record: Record) -> str:
    if record.trouble:
        return f"It answers {record.trouble.message}."
    return "It redirects in a loop." if record.location else sentence(view.explanation(url_id, record))


def faulty_pages(view: View) -> Iterator[Finding]:
    result = view.result
    for url_id in sorted(result.broken_canonicals):
        if (record := view.record(url_id)) and record.page:
            yield _broken_canonical(view, url_id, record.page.canonical)
    for url_id in result.ids(Reason.CANONICAL):
        if result.reason(target := result.successors.get(url_id, 0)) is Reason.NOINDEX:
            message = f"Its canonical {view.url(target)} asks not to be indexed."
            yield finding("noindex-canonical", view.url(url_id), message)
    for url_id in sorted(result.cut_pages):
        if (record := view.record(url_id)) and record.page:
            yield finding("page-cut", view.url(url_id), f"Only its start was read: {record.page.cut}.")


def _broken_canonical(view: View, url_id: int, name: str | None) -> Finding:
    fault = partial(finding, "broken-canonical", url := view.url(url_id))
    if not name:
        return fault("Its canonical is not a web address, and was ignored.")
    canonical, target = view.site.public_url(name), view.store.find(name) or 0
    if target and view.result.redirect_chain(target)[-1] == url_id:
        return respelt(fault(f"Its canonical {canonical} redirects back to it, and was ignored."), canonical, url)
    how = "is dead" if view.result.reason(destination(view, target)) in _DEAD else "leads to no canonical page"
    return fault(f"Its canonical {canonical} {how}, and was ignored.")


def is_bad_alternate(view: View, alternate: Alternate) -> bool:
    """The crawl has shown that this version, given by its name, cannot be indexed there."""
    result, url_id = view.result, view.store.find(alternate.href) or 0
    if url_id and alternate.hreflang.lower() == "x-default":  # it may send each visitor on to their own language
        url_id = result.redirect_chain(url_id)[-1] if result.reason(url_id) else 0
    return result.reason(url_id) in _NOT_INDEXED and url_id not in result.unknown


def bad_alternates(
    view: View, url: str, alternates: Iterable[Alternate], file: str | None = None, line: int | None = None
) -> Finding | None:
    """One finding for a page, however many of its versions are at fault."""
    if not (bad := list(dict.fromkeys(link.href for link in alternates if is_bad_alternate(view, link)))):
        return None
    url_id = view.store.id_of(bad[0])
    href, why = view.url(url_id), view.explanation(url_id, view.record(url_id))
    message = f"It names {href}{and_others(len(bad))} in hreflang, but {why}."
    found = finding("broken-hreflang", url, message, file=file, line=line)
    return respelt(found, href, view.url(destination(view, url_id)))


def faulty_alternates(view: View) -> Iterator[Finding]:
    for url_id, page in indexable(view):
        if page.alternates and (found := bad_alternates(view, view.url(url_id), page.alternates)):
            yield found


def indexable(view: View) -> Iterator[tuple[int, Page]]:
    for url_id, record in view.records():
        if record.page and view.result.reason(url_id) is Reason.LISTED:
            yield url_id, record.page


def destination(view: View, url_id: int) -> int:
    """The page that a URL stands for, past any redirects and then a canonical."""
    end = view.result.redirect_chain(url_id)[-1] if view.result.reason(url_id) else url_id
    return view.result.successors.get(end, end)


def linked(check: str, view: View, backlinks: Backlinks, url_id: int, message: str) -> Finding:
    """A finding that names the pages which link to its URL."""
    url = view.url(url_id, view.record(url_id))
    return finding(check, url, message, found_on=backlinks.pages(url_id), links_in=backlinks.counts[url_id])


def and_others(count: int) -> str:
    return f" (and {count - 1:,} more)" if count > 1 else ""


def sentence(words: str | None) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""
