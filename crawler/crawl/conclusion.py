"""The verdicts that have to wait until a walk has seen the whole site."""

from collections.abc import Collection, Iterable

from crawler.crawl.scope import Scope
from crawler.crawl.traps.budget import patterns_of
from crawler.crawl.traps.facets import filter_combinations
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store


def hold_over(
    result: CrawlResult, store: Store, scope: Scope, listed_before: Iterable[int], never_read: set[int]
) -> None:
    """A page that could not be checked stays as it was: listed, or not."""
    was_listed = result.unknown.intersection(listed_before) if result.unknown else set()
    for url_id in was_listed & never_read:
        if not scope.is_unwanted(store.names[url_id]):
            result.reasons[url_id] = Reason.LISTED
    for url_id in result.unknown - was_listed:
        if result.reasons[url_id] == Reason.LISTED:
            record = store.record(url_id)
            answered = record and record.trouble and record.trouble.status
            result.reasons[url_id] = Reason.HTTP_ERROR if answered else Reason.UNREACHABLE


def leave_out_traps(
    result: CrawlResult, store: Store, scope: Scope, fetched_on_the_way: Iterable[int], have_canonicals: Collection[int]
) -> None:
    """A page with a canonical has been decided by its site."""
    combinations = (url_id for url_id in filter_combinations(result, store) if url_id not in have_canonicals)
    for url_id in (*fetched_on_the_way, *combinations):
        if result.reasons[url_id] == Reason.LISTED and not scope.is_never_a_trap(store.names[url_id]):
            result.reasons[url_id] = Reason.TRAP
    result.traps = patterns_of(store.names[url_id] for url_id in result.ids(Reason.TRAP))
