"""Combinations of a listing's filters, in the query or in the path.

The budget ends their crawl, but many pass for news on the way, by being the first to show some product.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from crawler.crawl.traps.budget import BUDGET
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.database import Store
from crawler.urls.templates import combines_filters, filters_of, is_dated, steps_of

_OWN_USES = 2  # a page, and one more view of it, such as for print


def filter_combinations(result: CrawlResult, store: Store) -> Iterator[int]:
    """The listed pages that combine optional filters and say nothing of their own, if there are many."""
    yield from _borrowers(result, store, _in_queries(result, store.names), lambda name: name.partition("?")[0])
    yield from _borrowers(result, store, _in_paths(result, store.names), lambda name: steps_of(name)[0])


def _in_queries(result: CrawlResult, names: Sequence[str]) -> list[int]:
    combining = [url_id for url_id in result.ids(Reason.LISTED) if combines_filters(names[url_id])]
    if not combining:
        return []
    met = {filters_of(names[url_id]) for url_id in result.seen() if "?" in names[url_id]}

    def has_optional_filters(url_id: int) -> bool:
        """In `?book=3&chapter=5`, only the chapter can be left out."""
        path, filters = filters_of(names[url_id])
        return sum((path, filters - {one}) in met for one in filters) >= 2

    suspects = list(filter(has_optional_filters, combining))
    paths = {filters_of(names[url_id])[0] for url_id in suspects}
    is_cut = not paths.isdisjoint(filters_of(names[cut])[0] for cut in result.ids(Reason.TRAP))
    return suspects if is_cut or len(suspects) >= BUDGET else []


def _in_paths(result: CrawlResult, names: Sequence[str]) -> list[int]:
    """Only in a folder where the budget has cut such paths: versions and languages of real pages look the same."""
    folders = {steps_of(names[cut])[0] for cut in result.ids(Reason.TRAP)}
    paths = ((url_id, steps_of(names[url_id])) for url_id in (result.seen() if folders else ()))
    nearby = {url_id: steps for url_id, steps in paths if steps[0] in folders and not is_dated(names[url_id])}
    met = {(folder, frozenset(rest)) for folder, *rest in nearby.values()}

    def has_optional_steps(folder: str, *rest: str) -> bool:
        """In `/guide/linux/install`, only the end can go. A filter is one step or, with its name, two."""
        return any(
            (folder, frozenset(rest[:-size])) in met and (folder, frozenset(rest[:at] + rest[at + size :])) in met
            for size in (1, 2)
            for at in range(len(rest) - 2 * size + 1)
        )

    combining = [url_id for url_id, steps in nearby.items() if has_optional_steps(*steps)]
    endless = {nearby[url_id][0] for url_id in combining if result.reasons[url_id] == Reason.TRAP}
    return [url_id for url_id in combining if result.reasons[url_id] == Reason.LISTED and nearby[url_id][0] in endless]


def _borrowers(
    result: CrawlResult, store: Store, suspects: Collection[int], listing_of: Callable[[str], str]
) -> list[int]:
    """Those whose every word or line is on several other pages of their listing."""
    listings = {listing_of(store.names[url_id]) for url_id in suspects}
    neighbours = {  # one for each content
        result.content_hashes[url_id]: url_id
        for url_id in (result.seen() if suspects else ())
        if result.reasons[url_id] in (Reason.LISTED, Reason.TRAP) and listing_of(store.names[url_id]) in listings
    }
    neighbours.pop(0, None)  # never read
    uses = Counter(word for url_id in neighbours.values() for word in _words(store, url_id))

    def is_all_borrowed(words: Sequence[int]) -> bool:
        return bool(words) and all(uses[word] > _OWN_USES for word in words)

    return [url_id for url_id in suspects if is_all_borrowed(_words(store, url_id))]


def _words(store: Store, url_id: int) -> Sequence[int]:
    record = store.record(url_id)
    return array("I", record.page.lines or b"") if record and record.page else ()
