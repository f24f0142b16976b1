"""One page, one URL: which of several URLs for a page stays listed."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise

from crawler.store.crawl_result import CrawlResult, Reason, Rule, Verdict

_VARIANT_ENDING = re.compile(r"(?i)(?:/(?:index|default)\.(?:s?html?|php|aspx?|jsp)|\.html?)$")
_HASHES_AT_ONCE = 100_000  # sorting a million would be the peak of a run's memory
_DEAD_ENDS = (Reason.NOT_FOUND, Reason.INVALID_URL)


def settle_canonicals(result: CrawlResult, canonicals: Mapping[int, int | None]) -> set[int]:
    """Let pages give way to their canonicals, unless those are broken. Returns the pages that are their own."""
    own, leads_to = set(), {}
    for url_id, canonical in canonicals.items():
        if canonical == url_id:
            own.add(url_id)
            continue
        end = result.redirect_chain(canonical)[-1] if canonical else None
        if end and (end == url_id or result.redirects_in_a_loop(end) or result.reasons[end] in _DEAD_ENDS):
            result.broken_canonicals.add(url_id)
        else:
            leads_to[url_id] = end
    result.broken_canonicals |= _on_a_loop(leads_to)
    for url_id, end in leads_to.items():
        if url_id not in result.broken_canonicals and result.reasons[url_id] == Reason.LISTED:
            result.reasons[url_id] = Reason.CANONICAL
            if end:
                result.successors[url_id] = end
    return own


def settle_duplicates(
    result: CrawlResult,
    names: Sequence[str],
    self_canonical: Collection[int],
    has_more_links: Callable[[int, int], bool],
) -> None:
    """Rule `same-content`: of the spellings of one path that have the same content, the shortest stays.

    /about/index.html and /about?ref=footer give way to /about.
    """
    for same_content in same_content_groups(result):
        variants = defaultdict(list)
        for url_id in same_content:
            variants[without_ending(names[url_id])].append(url_id)
        for ids in variants.values():
            kept = min(ids, key=lambda url_id: (url_id not in self_canonical, len(names[url_id]), names[url_id]))
            for url_id in ids:
                is_another_list = "?" in names[url_id] and has_more_links(url_id, kept)  # its links read the same
                if url_id != kept and url_id not in self_canonical and not is_another_list:
                    result.leave_out(Verdict(url_id, Rule.SAME_CONTENT, kept))
                    result.successors[url_id] = kept


def without_ending(target: str) -> str:
    """What /a, /a/, /a.html, /a/index.php and /a?x=1 have in common."""
    path = target.partition("?")[0]
    return _VARIANT_ENDING.sub("", path) if path[-1:].isalpha() else path.rstrip("/")


def same_content_groups(result: CrawlResult) -> list[list[int]]:
    ids = array("I", result.ids(Reason.LISTED))
    return repeated(ids, array("Q", map(result.content_hashes.__getitem__, ids)))


def repeated(ids: Sequence[int], hashes: Sequence[int]) -> list[list[int]]:
    """The ids in groups of two or more that have the same hash. A hash of 0 is none."""
    buckets = [array("Q") for _ in range(1 + len(hashes) // _HASHES_AT_ONCE)]
    for value in filter(None, hashes):
        buckets[value % len(buckets)].append(value)
    twice = {first for bucket in buckets for first, second in pairwise(sorted(bucket)) if first == second}
    groups = defaultdict(list)
    for url_id, value in zip(ids, hashes, strict=True) if twice else ():
        if value in twice:
            groups[value].append(url_id)
    return list(groups.values())


def _on_a_loop(leads_to: Mapping[int, int | None]) -> set[int]:
    looping: set[int] = set()
    reached_from: dict[int, int] = {}
    for start in leads_to:
        url_id: int | None = start
        while url_id is not None and url_id in leads_to and url_id not in reached_from:
            reached_from[url_id] = start
            url_id = leads_to[url_id]
        while url_id is not None and reached_from.get(url_id) == start and url_id not in looping:
            looping.add(url_id)
            url_id = leads_to[url_id]
    return looping
