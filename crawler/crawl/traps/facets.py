"""Combinations of a listing's filters.

The budget ends their crawl, but many pass for news on the way, by being the first to show some product.
"""

from array import array
from collections import Counter
from collections.abc import Iterable

from crawler.crawl.traps.budget import BUDGET
from crawler.store.database import Store
from crawler.store.survey import Reason, Survey
from crawler.urls.shapes import combines_filters, filters_of


def filter_combinations(survey: Survey, store: Store) -> list[int]:
    """The listed pages that combine optional filters and have no word of their own, if there are many."""
    names = store.names
    combining = [url_id for url_id in survey.ids(Reason.LISTED) if combines_filters(names[url_id])]
    if not combining:
        return []
    met = {filters_of(names[url_id]) for url_id in survey.met() if "?" in names[url_id]}

    def has_optional_filters(url_id: int) -> bool:
        """In `?book=3&chapter=5`, only the chapter can be left out."""
        path, filters = filters_of(names[url_id])
        return sum((path, filters - {one}) in met for one in filters) >= 2

    suspects = list(filter(has_optional_filters, combining))
    paths = {filters_of(names[url_id])[0] for url_id in suspects}
    if len(suspects) < BUDGET and paths.isdisjoint(filters_of(names[cut])[0] for cut in survey.ids(Reason.TRAP)):
        return []
    fetched = (url_id for url_id in survey.met() if survey.content_hashes[url_id])
    neighbours = (url_id for url_id in fetched if names[url_id].partition("?")[0] in paths)
    uses = Counter(word for url_id in neighbours for word in _words(store, url_id))
    return [url_id for url_id in suspects if all(uses[word] > 1 for word in _words(store, url_id))]


def _words(store: Store, url_id: int) -> Iterable[int]:
    record = store.record(url_id)
    return array("I", record.page.lines or b"") if record and record.page else ()
