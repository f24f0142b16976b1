"""In place of a crawl: a look at some of the URLs that a sitemap lists."""

from collections.abc import Iterable, Sequence
from time import time

from crawler.checks.listed import Listed
from crawler.content.corpus import Corpus
from crawler.content.duplicates import settle_canonicals
from crawler.content.judge import Judge
from crawler.crawl.crawl import Crawl
from crawler.crawl.scope import Scope
from crawler.store.crawl_result import UNLINKED, CrawlResult, Reason
from crawler.store.database import Store, unpack

SAMPLE_SIZE = 50


async def crawl_sample(crawl: Crawl, store: Store, scope: Scope, listed: Listed, start: int) -> CrawlResult:
    """Some listed URLs, with their canonicals and some of their language versions."""
    ids = list(dict.fromkeys(listed.ids))
    sample = _spread([url_id for url_id in ids if not scope.refusal(store.names[url_id])])
    await crawl.check(sample)
    declaring = (*map(listed.get, sample), *(record.page for record in map(store.record, sample) if record))
    names = (link.href for source in declaring if source for link in source.alternates if link.href.startswith("/"))
    versions = _spread(list(dict.fromkeys(map(store.id_of, names))))
    await crawl.check(versions)
    canonicals = {
        url_id: store.id_of(canonical) if canonical.startswith("/") else None
        for url_id in (*sample, *versions)
        if (record := store.record(url_id)) and record.page and (canonical := record.page.canonical)
    }
    targets = dict.fromkeys(filter(None, canonicals.values()))
    await crawl.check(targets)  # a broken canonical does not count
    result = result_of(store, scope, [*ids, *versions, *targets])
    result.depths[start] = 0  # a site may show its start page for any URL
    await _leave_out_soft_404s(Corpus(store, result, is_folder=False), crawl, scope, sample)
    settle_canonicals(result, canonicals)
    return result


async def _leave_out_soft_404s(corpus: Corpus, crawl: Crawl, scope: Scope, ids: Iterable[int]) -> None:
    judge = Judge(corpus, crawl.probe, scope.is_never_a_trap)
    for url_id in ids:
        if (record := corpus.record(url_id)) and record.page and not record.location:
            corpus.result.content_hashes[url_id] = record.page.content_hash
            await judge.take(url_id, record.page, unpack(record.links), unseen=())
    await judge.leave_out_soft_404s()


def _spread(ids: Sequence[int]) -> Sequence[int]:
    """Evenly from the first to the last, so that it reaches every large file and section."""
    if len(ids) <= SAMPLE_SIZE:
        return ids
    return [ids[step * (len(ids) - 1) // (SAMPLE_SIZE - 1)] for step in range(SAMPLE_SIZE)]


def result_of(store: Store, scope: Scope, ids: Iterable[int]) -> CrawlResult:
    """What is known of these URLs without another request."""
    result, now = CrawlResult(), time()
    result.grow(len(store.names))
    waiting = list(ids)
    for url_id in waiting:
        if result.reason(url_id):
            continue
        name, record = store.names[url_id], store.record(url_id)
        reason = scope.refusal(name) or (scope.verdict(name, record, now) if record else Reason.LIMIT)
        result.reasons[url_id], result.depths[url_id] = reason, UNLINKED
        if record and record.trouble:
            result.unknown.add(url_id)
        if record and record.location and record.location.startswith("/") and (target := store.find(record.location)):
            result.successors[url_id] = target
            waiting.append(target)
    return result
