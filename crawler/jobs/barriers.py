"""Barriers: a bot challenge, or a form for age, consent or a password, that stands in for a site's pages.

A crawl that met one has seen only part of the site. No list of vendors or words is used: the sign is that many URLs
got one and the same answer. Where that leads, or a request or two, then tells a barrier from URLs that are just alike.
"""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from heapq import nlargest
from http import HTTPStatus
from itertools import chain
from typing import NamedTuple
from urllib.parse import parse_qsl

from crawler.crawl.page_fetcher import PageFetcher
from crawler.fetch.response import LET_US_IN, REDIRECT_STATUSES, TEMPORARY_REDIRECTS
from crawler.fetch.retry import StalledError
from crawler.fetch.visit import Request
from crawler.parse.page import Page
from crawler.report.text import counted
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.store.record import Record
from crawler.store.view import View

_ANSWERS_TRIED = 2  # the commonest: a barrier may come second to something that the site always says
_SHORTEST_RUN = 10  # fewer alike answers are not worth a request
_LINKS_OF_A_MENU = 3  # a challenge has fewer: it is not made from the site's template
_MOST_OPEN_PAGES = 5  # a form leaves only the likes of the privacy notice open; with more, it guards a members' area
_BARRED_FOR_EACH_OPEN_PAGE = 2  # a few links to an account are no barrier
# What a page is taken for when a barrier comes in its place.
_MISTAKEN_FOR = (Reason.REDIRECT, Reason.HTTP_ERROR, Reason.NOINDEX, Reason.SOFT_404, Reason.EMPTY, Reason.VARIANT)


class Answer(NamedTuple):
    """What is alike in all of a barrier's answers. Its text and query are not: they name the visit or the URL."""

    status: int
    destination: str
    title: str
    noindex: bool

    @classmethod
    def of(cls, status: int, location: str | None, page: Page | None) -> "Answer":
        page = page or Page()
        return cls(status, (location or page.refresh or "").partition("?")[0], page.title, page.noindex)

    @classmethod
    def in_record(cls, record: Record) -> "Answer":
        if record.trouble:
            return cls.of(record.trouble.status, None, None)
        return cls.of(record.status, record.location, record.page)


async def why_barred(view: View, start: int, fetcher: PageFetcher, runs: Collection[int]) -> str | None:
    """The barrier in words, if there is one. Only the answers of these `runs` count."""
    alike: dict[Answer, list[int]] = defaultdict(list)
    for url_id in chain.from_iterable(map(view.result.ids, _MISTAKEN_FOR)):
        if (record := view.record(url_id)) and record.run in runs and _may_be_a_barrier(record):
            alike[Answer.in_record(record)].append(url_id)
    with suppress(StalledError):
        for answer, ids in nlargest(_ANSWERS_TRIED, alike.items(), key=lambda group: len(group[1])):
            if _is_a_form(view, answer, ids, start):
                return (
                    f"The site is behind the form at {view.site.public_url(answer.destination)}: "
                    f"{counted(len(ids), 'URL')} redirected there, such as {view.url(ids[0])}. Pass it in a browser, "
                    "and give its cookie with -H 'Cookie: ...'. To write only the pages outside it, use --force."
                )
            if await _is_a_challenge(view, fetcher, answer, ids):
                return (
                    f"A bot challenge or a block stood in for {len(ids):,} URLs, such as {view.url(ids[0])}: all got "
                    f"the same answer (HTTP {answer.status}), which is not their own. {LET_US_IN}"
                )
    return None


def _may_be_a_barrier(record: Record) -> bool:
    """Neither a passing failure, nor a move for good, nor a page with the site's menu."""
    if record.trouble:
        return record.trouble.outcome.denied
    has_moved = record.status in REDIRECT_STATUSES - TEMPORARY_REDIRECTS
    return not has_moved and len(unpack(record.links + record.nofollow_links)) < _LINKS_OF_A_MENU


def _is_a_form(view: View, answer: Answer, ids: list[int], start: int) -> bool:
    """Few pages are open, and the start page or most of the others lead to a place that lets a visitor in."""
    result = view.result
    if not answer.destination or result.listed > _MOST_OPEN_PAGES:
        return False
    bars_the_start = not set(ids).isdisjoint(result.redirect_chain(start))
    if not (bars_the_start or len(ids) > _BARRED_FOR_EACH_OPEN_PAGE * (result.listed or 1)):
        return False
    name, first, last = view.store.names[ids[0]], view.record(ids[0]), view.record(result.redirect_chain(ids[0])[-1])
    query = parse_qsl(str(first and first.location).partition("?")[2])
    names_the_way_back = any(value in (name, view.site.origin + name) for _, value in query)
    return names_the_way_back or bool(last and last.page and (last.page.login or last.page.consent))


async def _is_a_challenge(view: View, fetcher: PageFetcher, answer: Answer, ids: list[int]) -> bool:
    """The answer is no page's own: one that was served now gets it too, or one that got it is now served."""

    async def ask_again(url_id: int) -> Answer:
        visit = await fetcher.visit(Request(view.store.names[url_id]))
        return Answer.of(visit.outcome.status, visit.location and view.site.name_of(visit.location), visit.page)

    leads_to_a_page = view.result.reason(view.result.redirect_chain(ids[0])[-1]) is Reason.LISTED
    if len(ids) < _SHORTEST_RUN or leads_to_a_page:
        return False
    served = max(view.result.ids(Reason.LISTED), default=0)  # the last to be found, so the least likely to be cached
    if (record := view.record(served)) and Answer.in_record(record) != answer == await ask_again(served):
        return True
    now = await ask_again(ids[0])
    return now != answer and now.status == HTTPStatus.OK
