"""Faults that a crawl shows by itself, with no sitemap to compare."""

from collections.abc import Iterator

from crawler.checks.catalogue import finding
from crawler.findings import Finding
from crawler.store.crawl_result import Reason
from crawler.store.record import Record
from crawler.store.view import View

_MAX_REFERRERS = 100


def is_unverified(record: Record) -> bool:
    """It may work for other visitors, or at a quieter time."""
    return bool(record.trouble and not record.trouble.outcome.broken)


def broken_links(view: View, *, every_referrer: bool = False) -> Iterator[Finding]:
    result, faults = view.result, {}
    for url_id in sorted({*result.ids(Reason.NOT_FOUND), *result.ids(Reason.HTTP_ERROR), *result.unknown}):
        if record := view.record(url_id):
            message = sentence(view.explanation(url_id, record))
            if is_unverified(record):
                yield finding("unverified", view.url(url_id), message, found_on=linking_page(view, url_id))
            else:
                faults[url_id] = f"It answers {record.trouble.message}." if record.trouble else message
    for url_id in result.ids(Reason.REDIRECT):
        entered_by_a_link = result.reason(result.parents[url_id]) is not Reason.REDIRECT
        if entered_by_a_link and result.redirects_in_a_loop(url_id):
            faults[url_id] = "It redirects in a loop."
    referrers = view.referrers(faults, _MAX_REFERRERS) if every_referrer else {}
    for url_id, message in faults.items():
        if pages := [view.url(page) for page in referrers.get(url_id, ())] or linking_page(view, url_id):
            yield finding("broken-link", view.url(url_id), message, found_on=pages)


def faulty_pages(view: View) -> Iterator[Finding]:
    for url_id in sorted(view.result.broken_canonicals):
        if (record := view.record(url_id)) and record.page:
            canonical = view.site.public_url(record.page.canonical or "")
            fault = f"{canonical} is dead or leads back to it" if canonical else "is not a web address"
            yield finding("broken-canonical", view.url(url_id), f"Its canonical {fault}, and was ignored.")
    for url_id in sorted(view.result.cut_pages):
        if (record := view.record(url_id)) and record.page:
            yield finding("page-cut", view.url(url_id), f"Only its start was read: {record.page.cut}.")


def linking_page(view: View, url_id: int) -> list[str]:
    result = view.result
    for _ in range(len(result.successors) + 1):
        if result.reason(url_id := result.parents[url_id]) is not Reason.REDIRECT:
            break
    return [view.url(url_id)] if url_id else []


def sentence(words: str | None) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""
