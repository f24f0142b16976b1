"""Rule `outvoted`: nearly all of the page's pattern are views of other pages, and it has no content of its own.

Nineteen of twenty URLs like /shop?sort=* repeat /shop. The twentieth differs by a counter or a label, and goes too.
"""

from collections.abc import Iterator, Sequence

from crawler.content.corpus import Corpus, grouped
from crawler.store.crawl_result import Reason, Rule, Verdict
from crawler.urls.templates import repeats_the_name

_LEAST_VOTES = 8
_MAJORITY = 0.8


def outvoted(corpus: Corpus, ids: Sequence[int]) -> Iterator[Verdict]:
    result = corpus.result
    for kin in grouped(ids, corpus.pattern).values():
        votes = [url_id for url_id in kin if result.rules.get(url_id) is Rule.SIMPLER_URL]
        listed = {url_id for url_id in kin if result.reasons[url_id] == Reason.LISTED}
        if len(votes) >= max(_LEAST_VOTES, _MAJORITY * (len(votes) + len(listed))):
            dissenters = listed.difference(map(result.witnesses.get, votes))
            yield from (Verdict(it, Rule.OUTVOTED, votes[0]) for it in dissenters if _is_a_bare_view(corpus, it))


def _is_a_bare_view(corpus: Corpus, url_id: int) -> bool:
    parent = corpus.linking_page(url_id)
    is_a_view = corpus.share_a_title(url_id, parent) and repeats_the_name(corpus.names[parent], corpus.names[url_id])
    return is_a_view and not corpus.has_content(corpus.content(url_id))
