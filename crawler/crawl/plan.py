"""What one run has to fetch, and what it may take from the store."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import monotonic

from crawler.store.record import DAY_SECONDS, Record

_RESUMABLE_SECONDS = DAY_SECONDS
_FIRST_ROUND_SHARE = 1 / 64
_LEAST_ROUND = 8


@dataclass(frozen=True)
class Plan:
    """One run's place among a site's runs, and its time limit."""

    deadline: float  # on the monotonic clock
    run: int = 1
    same_night: frozenset[int] = frozenset({1})  # this run and the unfinished ones that it resumes
    unpublished: frozenset[int] = frozenset({1})
    fresh: bool = False  # send no validators
    in_rounds: bool = False  # the time may not suffice, so the most urgent pages go first
    processes: int | None = None

    @property
    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    @property
    def has_published(self) -> bool:
        return len(self.unpublished) < self.run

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


def urgency(record: Record, now: float) -> float:
    """How many changes the page has probably had since it was checked. No page waits for ever."""
    version = record.version
    changes_a_day = version.changes / (1 + (now - version.first_seen_at) / DAY_SECONDS) if version else 0
    return (now - record.checked_at) / DAY_SECONDS * (0.02 + changes_a_day)


def rounds(urgencies: Iterable[tuple[float, int]]) -> Iterator[frozenset[int] | None]:
    """The ids, most urgent first, in sets that double in size: each set costs one walk of the store.

    The last is None, for all that is still due: the earlier rounds may have led to more.
    """
    ids = [url_id for _, url_id in sorted(urgencies, reverse=True)]
    start, size = 0, max(_LEAST_ROUND, int(len(ids) * _FIRST_ROUND_SHARE))
    while start < len(ids):
        yield frozenset(ids[start : start + size]) if start + size < len(ids) else None
        start, size = start + size, 2 * size
