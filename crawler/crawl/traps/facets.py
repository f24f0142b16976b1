"""Combinations of a listing's filters.

The budget ends their crawl, but many pass for news on the way, by being the first to show some product.
"""

from array import array
from collections import Counter
from collections.abc import Sequence

from crawler.crawl.traps.budget import BUDGET
from crawler.store.database import Store
from crawler.store.survey import Reason, Survey
from crawler.urls.shapes import combines_filters, filters_of

_OWN_USES = 2  # a page, and one more view of it, such as for print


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
    neighbours = {  # one for each content
        survey.content_hashes[url_id]: url_id
        for url_id in survey.met()
        if survey.reasons[url_id] in (Reason.LISTED, Reason.TRAP) and names[url_id].partition("?")[0] in paths
    }
    neighbours.pop(0, None)  # never read
    uses = Counter(word for url_id in neighbours.values() for word in _words(store, url_id))

    def is_all_borrowed(words: Sequence[int]) -> bool:
        return bool(words) and all(uses[word] > _OWN_USES for word in words)

    return [url_id for url_id in suspects if is_all_borrowed(_words(store, url_id))]


def _words(store: Store, url_id: int) -> Sequence[int]:
    record = store.record(url_id)
    return array("I", record.page.lines or b"") if record and record.page else ()
