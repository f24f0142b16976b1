"""The verdicts that have to wait until a walk has seen the whole site."""

from collections.abc import Collection, Iterable

from crawler.crawl.scope import Scope
from crawler.crawl.traps.budget import patterns_of
from crawler.crawl.traps.facets import filter_combinations
from crawler.store.database import Store
from crawler.store.survey import Reason, Survey


def hold_over(survey: Survey, store: Store, scope: Scope, listed_before: Iterable[int], never_read: set[int]) -> None:
    """A page that could not be checked stays as it was: listed, or not."""
    was_listed = survey.unknown.intersection(listed_before) if survey.unknown else set()
    for url_id in was_listed & never_read:
        if not scope.is_unwanted(store.names[url_id]):
            survey.reasons[url_id] = Reason.LISTED
    for url_id in survey.unknown - was_listed:
        if survey.reasons[url_id] == Reason.LISTED:
            record = store.record(url_id)
            answered = record and record.trouble and record.trouble.status
            survey.reasons[url_id] = Reason.HTTP_ERROR if answered else Reason.UNREACHABLE


def leave_out_traps(
    survey: Survey, store: Store, scope: Scope, fetched_on_the_way: Iterable[int], have_canonicals: Collection[int]
) -> None:
    """A page with a canonical has been decided by its site."""
    combinations = (url_id for url_id in filter_combinations(survey, store) if url_id not in have_canonicals)
    for url_id in (*fetched_on_the_way, *combinations):
        if survey.reasons[url_id] == Reason.LISTED and not scope.is_never_a_trap(store.names[url_id]):
            survey.reasons[url_id] = Reason.TRAP
    survey.traps = patterns_of(store.names[url_id] for url_id in survey.ids(Reason.TRAP))
