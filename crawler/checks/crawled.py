"""Faults that a crawl shows by itself, with no sitemap to compare."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import chain, filterfalse, islice
from urllib.parse import unquote

from msgspec.structs import replace

from crawler.checks.findings import finding
from crawler.checks.spelling import respelt
from crawler.fetch.response import Outcome
from crawler.findings import Finding
from crawler.parse.page import Page
from crawler.sitemap.entry import Alternate
from crawler.store.backlinks import MAX_PAGES_NAMED, Backlinks
from crawler.store.crawl_result import Column, Reason, Rule
from crawler.store.view import View
from crawler.urls.normal import split_url
from crawler.urls.site import host_name

SOFT_404_MESSAGE = "It answers 200, but shows no more than the site does for an address that does not exist."

OF_DEAD_PAGES = ("listed-broken", "soft-404")  # the checks whose finding stands for a broken link to its URL too
DEAD = (Reason.NOT_FOUND, Reason.HTTP_ERROR)
_NOT_INDEXED = (*DEAD, Reason.REDIRECT, Reason.ROBOTS, Reason.NOINDEX, Reason.CANONICAL, Reason.SOFT_404)


def outcome_of(view: View, url_id: int) -> Outcome:
    """How the request for a URL failed. If it did not, the outcome is blank."""
    record = view.record(url_id)
    return record.trouble.outcome if record and record.trouble else Outcome()


def unverified_urls(view: View) -> list[int]:
    """Those that failed, but may work for other visitors or at a quieter time."""
    return [url_id for url_id in sorted(view.result.unknown) if not outcome_of(view, url_id).broken]


def failed_urls(view: View) -> Column:
    """Those that gave an error, no answer or the home page again, and the ways into loops of redirects."""
    result = view.result
    entrances = (
        url_id for url_id in result.ids(Reason.REDIRECT) if result.reason(result.parents[url_id]) is not Reason.REDIRECT
    )
    missing = (url_id for url_id, rule in result.rules.items() if rule is Rule.HOME_PAGE_AGAIN)
    others = {*result.unknown, *filter(result.redirects_in_a_loop, entrances), *missing}
    dead = (url_id for url_id in merge(*map(result.ids, DEAD)) if url_id not in others)
    return Column("I", merge(dead, sorted(others)))


def broken_links(view: View, backlinks: Backlinks | None = None) -> Iterator[Finding]:
    if not (failed := failed_urls(view)):
        return
    result, backlinks = view.result, backlinks or Backlinks(view, failed)
    for url_id in (unverified := dict.fromkeys(unverified_urls(view))):
        yield linked("unverified", view, backlinks, [url_id], explained(view, url_id))
    redirects = defaultdict(list)
    for url_id in filter(backlinks.counts.__getitem__, result.ids(Reason.REDIRECT)):
        redirects[result.redirect_chain(url_id)[-1]].append(url_id)
    for ids in by_page(view, (url_id for url_id in failed if backlinks.counts[url_id] and url_id not in unverified)):
        message = why_broken(view, ids[0])
        if result.reason(ids[0]) in DEAD and (ways := redirects[ids[0]]):
            message += f" Links reach it through a redirect from {view.url(ways[0])}{and_others(len(ways))}."
        yield linked("broken-link", view, backlinks, ids, message)


def by_page(view: View, ids: Iterable[int]) -> Iterator[list[int]]:
    """The URLs in groups that are each one page, with its shortest address first.

    Most groups are one URL. But /login?next=/a and /login?next=/b differ only in the way back, and are one fault.
    """
    names, origin, groups = view.store.names, view.site.origin, defaultdict(list)

    def is_way_back(parameter: str) -> bool:
        value = unquote(parameter.partition("=")[2]).removeprefix(origin)
        return value.startswith("/") and bool(view.result.reason(view.find(origin + value)))

    for url_id in ids:
        path, _, query = names[url_id].partition("?")
        groups[path, "&".join(filterfalse(is_way_back, query.split("&")))].append(url_id)
    return (sorted(group, key=lambda url_id: (len(names[url_id]), names[url_id])) for group in groups.values())


def traps_of(view: View) -> list[list[int]]:
    """The URLs of each trap that was cut, the largest first. A trap may wander through a whole section's patterns."""
    sections = defaultdict(list)
    for url_id in view.result.ids(Reason.TRAP):
        sections[view.patterns.of(view.store.names[url_id]).section].append(url_id)
    return sorted(map(sections.__getitem__, sorted(sections)), key=len, reverse=True)


def one_for_each_dead_page(findings: list[Finding]) -> list[Finding]:
    """A deleted page is one fault, so the finding that it is listed or a soft 404 names the links to it too."""
    single = [found for found in findings if found.count == 1]
    links = {found.url: found for found in single if found.check == "broken-link"}
    merged: dict[Finding, Finding | None] = {}
    for entry in single:
        if entry.check in OF_DEAD_PAGES and (link := links.get(entry.url)):
            merged[entry] = replace(entry, message=link.message, found_on=link.found_on, links_in=link.links_in)
            merged[link] = None
    return list(filter(None, map(merged.get, findings, findings)))


def why_broken(view: View, url_id: int) -> str:
    if message := outcome_of(view, url_id).message:
        return f"It answers {message}."
    return "It redirects in a loop." if view.result.reason(url_id) is Reason.REDIRECT else explained(view, url_id)


def faulty_pages(view: View) -> Iterator[Finding]:
    result = view.result
    for url_id, page in pages_among(view, sorted(result.broken_canonicals)):
        yield _broken_canonical(view, url_id, page.canonical)
    for url_id in result.ids(Reason.CANONICAL):
        if result.reason(target := result.successors.get(url_id, 0)) is Reason.NOINDEX:
            message = f"Its canonical {view.url(target)} asks not to be indexed."
            yield finding("noindex-canonical", view.url(url_id), message, refers_to=view.url(target))
    for url_id, page in pages_among(view, sorted(result.cut_pages)):
        yield finding("page-cut", view.url(url_id), f"Only its start was read: {page.cut}.")
    yield from _redirects_to_another_port(view)


def _broken_canonical(view: View, url_id: int, name: str | None) -> Finding:
    fault = partial(finding, "broken-canonical", url := view.url(url_id))
    if not name:
        return fault("Its canonical is not a web address, and was ignored.")
    canonical, target = view.site.public_url(name), view.store.find(name) or 0
    fault = partial(fault, refers_to=canonical)
    if view.result.redirect_chain(target)[-1] == url_id:
        return respelt(fault(f"Its canonical {canonical} redirects back to it, and was ignored."), canonical, url)
    how = "is dead" if view.result.reason(destination(view, target)) in DEAD else "leads to no canonical page"
    return fault(f"Its canonical {canonical} {how}, and was ignored.")


def _redirects_to_another_port(view: View) -> Iterator[Finding]:
    """A server behind a proxy often names its own port in a redirect, and all that lies behind it is lost."""
    result, host = view.result, host_name(view.site.origin)
    for url_id in filterfalse(result.successors.__contains__, result.ids(Reason.REDIRECT)):
        record = view.record(url_id)
        if record and record.location and host_name(split_url(record.location)[0]) == host:
            message = f"It redirects to {record.location}, on another port, so the pages there were not crawled."
            yield finding("redirect-to-port", view.url(url_id), message, found_on=filter(None, [view.found_on(url_id)]))


def is_bad_alternate(view: View, alternate: Alternate) -> bool:
    """The crawl has shown that this version, given by its name, cannot be indexed there."""
    result, url_id = view.result, view.store.find(alternate.href) or 0
    if alternate.hreflang.lower() == "x-default":  # it may send each visitor on to their own language
        url_id = _end_of(view, url_id)
    return result.reason(url_id) in _NOT_INDEXED and url_id not in result.unknown


def bad_alternates(
    view: View, url: str, alternates: Iterable[Alternate], file: str | None = None, line: int | None = None
) -> Iterator[Finding]:
    """One finding for each of a page's versions that cannot be indexed."""
    for url_id in dict.fromkeys(view.store.id_of(link.href) for link in alternates if is_bad_alternate(view, link)):
        href, why = view.url(url_id), view.explanation(url_id, view.record(url_id))
        message = f"It names {href} in hreflang, but {why}."
        found = finding("broken-hreflang", url, message, file=file, line=line, refers_to=href)
        yield respelt(found, href, view.url(destination(view, url_id)))


def faulty_alternates(view: View) -> Iterator[Finding]:
    for url_id, page in indexable(view):
        yield from bad_alternates(view, view.url(url_id), page.alternates)


def pages_of(view: View) -> Iterator[tuple[int, Page]]:
    """Every page that was read, in one pass over the store."""
    return ((url_id, record.page) for url_id, record in view.records() if record.page)


def indexable(view: View) -> Iterator[tuple[int, Page]]:
    return (item for item in pages_of(view) if view.result.reason(item[0]) is Reason.LISTED)


def pages_among(view: View, ids: Iterable[int]) -> Iterator[tuple[int, Page]]:
    return ((url_id, page) for url_id in ids if (page := view.page(url_id)))


def destination(view: View, url_id: int) -> int:
    """The page that a URL stands for, past any redirects and then a canonical."""
    end = _end_of(view, url_id)
    return view.result.successors.get(end, end)


def _end_of(view: View, url_id: int) -> int:
    return view.result.redirect_chain(url_id)[-1] if view.result.reason(url_id) else url_id


def linked(check: str, view: View, backlinks: Backlinks, ids: Sequence[int], message: str) -> Finding:
    """A finding about one page, which may have several addresses, that names the pages which link to it."""
    pages = sorted(islice(chain.from_iterable(map(backlinks.pages, ids)), MAX_PAGES_NAMED))
    links_in = sum(map(backlinks.counts.__getitem__, ids))
    if len(ids) > 1:
        message += f" It has {len(ids):,} addresses, each with another page to go back to."
    return finding(check, view.url(ids[0], view.record(ids[0])), message, found_on=pages, links_in=links_in)


def and_others(count: int) -> str:
    return f" (and {count - 1:,} more)" if count > 1 else ""


def explained(view: View, url_id: int) -> str:
    """Why a URL is not listed, as a sentence."""
    words = view.explanation(url_id, view.record(url_id)) or ""
    return f"{words[:1].upper()}{words[1:]}."
