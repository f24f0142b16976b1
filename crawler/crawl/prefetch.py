"""Prefetching: which URLs to ask for before their turn, so that the host's slots stay full."""

from collections.abc import Callable, Iterator

from crawler.content.corpus import Corpus
from crawler.content.traps import Traps
from crawler.crawl.frontier import Frontier
from crawler.crawl.scope import Scope
from crawler.crawl.worker_pool import Upcoming, WorkerPool
from crawler.store.crawl_result import Reason
from crawler.store.database import unpack
from crawler.urls.templates import repeats_the_name

_MAX_GUESSES = 500
_LEAD_AMONG_TRAPS = 50  # what is fetched further ahead may be parked before its turn


class Prefetcher:
    """Looks ahead of one walk. What it asks for in vain costs a request, and changes no verdict."""

    def __init__(self, corpus: Corpus, scope: Scope, frontier: Frontier, traps: Traps) -> None:
        self._store, self._result, self._scope = corpus.store, corpus.result, scope
        self._frontier, self._traps = frontier, traps

    def upcoming(self, pool: WorkerPool, pages_left: Callable[[], float]) -> Upcoming:
        frontier, traps, settings, guesses = self._frontier, self._traps, self._scope.settings, self._guesses(pool)
        has_limits = settings.max_pages or settings.max_depth is not None
        while True:
            lead = min(pages_left() - 1, _LEAD_AMONG_TRAPS + settings.concurrency if traps.are_about else float("inf"))
            if frontier.prefetched < lead and (url_id := frontier.prefetch()):
                if not traps.is_parked(url_id):
                    yield url_id
            else:
                may_be_in_a_maze = traps.are_about or frontier.has_postponed
                yield None if has_limits or may_be_in_a_maze else next(guesses)

    def _guesses(self, pool: WorkerPool) -> Iterator[int | None]:
        """While a slow page holds the walk up, the links of the pages that have come since."""
        names, guessed, last_content = self._store.names, set[int](), 0
        while True:
            if len(guessed) >= _MAX_GUESSES:
                guessed = set(self._frontier.unseen(guessed))
            if not pool.arrivals or len(guessed) >= _MAX_GUESSES:
                yield None
                continue
            url_id = pool.arrivals.popleft()
            waiting = url_id in guessed or self._result.reason(url_id) is Reason.QUEUED
            record = self._store.record(url_id) if waiting and url_id not in self._traps.suspects else None
            if record and record.page and not record.location and record.page.content_hash != last_content:
                last_content = record.page.content_hash  # a run of like pages may well be a trap
                for link in self._frontier.unseen(unpack(self._scope.links_of(record, record.page)[0])):
                    may_be_sampled = "?" in names[link] or repeats_the_name(names[url_id], names[link])
                    if link not in guessed and not (may_be_sampled or self._scope.refusal(names[link])):
                        guessed.add(link)
                        yield link
