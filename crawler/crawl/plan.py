"""What one run has to fetch, and what it may take from the store."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf, sqrt
from time import monotonic, time

from crawler.store.crawl_result import Column, CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.record import DAY_SECONDS, Record
from crawler.urls.learned_patterns import Patterns

_RESUMABLE_SECONDS = DAY_SECONDS
_LEAST_CHANGES_A_DAY = 0.02  # so that no page waits for ever


@dataclass(frozen=True)
class Plan:
    """One run's place among a site's runs, and its time limit."""

    deadline: float  # on the monotonic clock
    run: int = 1
    same_night: frozenset[int] = frozenset({1})  # this run and the unfinished ones that it resumes
    unpublished: frozenset[int] = frozenset({1})
    fresh: bool = False  # send no validators
    in_rounds: bool = False  # the time may not suffice, so known and new pages take turns
    is_first_crawl: bool = False  # it goes on with one that ran out of time
    sample: int = 1  # which sample of a barren pattern to fetch; a quick run keeps that of the last full one
    checks_every_link: bool = False  # no pattern is sampled, as any of its URLs may be broken
    processes: int | None = None

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    @property
    def known_share(self) -> float:
        """How much of the time the known pages get before the new ones, of which there may be no end."""
        return 0.1 if self.is_first_crawl else 0.5

    @property
    def has_published(self) -> bool:
        return len(self.unpublished) < self.run

    def needs_dates_from(self, run: int) -> bool:
        """A sitemap that this earlier run read has dates for pages that were not published then."""
        return self.fresh or self.is_first_crawl or run in self.unpublished

    def doubts(self, record: Record) -> bool:
        """It changed on a night that was held back. Were the old file put back, its older date would earn a 304."""
        if record.run in self.same_night:
            return record.is_setback and record.run != self.run
        return bool(record.change)

    def is_current(self, record: Record, options_hash: int, now: float) -> bool:
        if record.run == self.run:
            return True
        return (
            record.run in self.same_night
            and not (record.trouble or record.is_setback)  # the site may have recovered since the interruption
            and record.options_hash == options_hash
            and now - record.checked_at < _RESUMABLE_SECONDS
        )

    def most_urgent(self, last: CrawlResult, store: Store, options_hash: int) -> Column:
        """The URLs that the last walk fetched and that are due, the most urgent first.

        Those of a large pattern are asked for less often, or an endless one would crowd out the rest of the site. Those
        of a barren pattern are left to the walk, which takes another sample.
        """
        now, names = time(), store.names
        patterns = Patterns([names[url_id] for url_id in last.seen()])
        barren = {patterns.of(names[url_id]) for url_id in last.ids(Reason.SKIPPED)}
        due = defaultdict(list)
        for url_id in filter(last.was_fetched, last.seen()):
            if (record := store.record(url_id)) and not self.is_current(record, options_hash, now):
                urgency = _urgency(record, now) if record.options_hash == options_hash else inf
                due[patterns.of(names[url_id])].append((urgency, url_id))
        weighted = [
            (-urgency / sqrt(len(due[pattern])), url_id)
            for pattern in due.keys() - barren
            for urgency, url_id in due[pattern]
        ]
        return Column("I", (url_id for _, url_id in sorted(weighted)))


def _urgency(record: Record, now: float) -> float:
    """How many changes the page has probably had since it was checked."""
    version = record.version
    changes_a_day = version.changes / (1 + (now - version.first_seen_at) / DAY_SECONDS) if version else 0
    return (now - record.checked_at) / DAY_SECONDS * (_LEAST_CHANGES_A_DAY + changes_a_day)
