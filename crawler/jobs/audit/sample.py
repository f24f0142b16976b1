"""In place of a crawl: a look at some of the URLs that a sitemap lists."""

from collections.abc import Iterable, Sequence
from time import time

from crawler.content.duplicates import settle_canonicals
from crawler.crawl.crawl import Crawl
from crawler.crawl.scope import Scope
from crawler.store.crawl_result import UNLINKED, CrawlResult
from crawler.store.database import Store

SAMPLE_SIZE = 50


async def crawl_sample(crawl: Crawl, store: Store, scope: Scope, ids: Sequence[int]) -> CrawlResult:
    """The sample is spread evenly from the first to the last, so that it reaches every large file and section."""
    allowed = [url_id for url_id in ids if not scope.refusal(store.names[url_id])]
    if len(allowed) > SAMPLE_SIZE:
        allowed = [allowed[step * (len(allowed) - 1) // (SAMPLE_SIZE - 1)] for step in range(SAMPLE_SIZE)]
    await crawl.check(allowed)
    canonicals = {
        url_id: store.id_of(canonical) if canonical.startswith("/") else None
        for url_id in allowed
        if (record := store.record(url_id)) and record.page and (canonical := record.page.canonical)
    }
    targets = dict.fromkeys(filter(None, canonicals.values()))
    await crawl.check(targets)  # a broken canonical does not count
    result = result_of(store, scope, [*ids, *targets])
    settle_canonicals(result, canonicals)
    return result


def result_of(store: Store, scope: Scope, ids: Iterable[int]) -> CrawlResult:
    """What is known of these URLs without another request."""
    result, now = CrawlResult(), time()
    result.grow(len(store.names))
    for url_id in ids:
        name, record = store.names[url_id], store.record(url_id)
        if reason := scope.refusal(name) or (record and scope.verdict(name, record, now)):
            result.reasons[url_id], result.depths[url_id] = reason, UNLINKED
        if record and record.trouble:
            result.unknown.add(url_id)
    return result
