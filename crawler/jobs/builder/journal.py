"""One output's runs: which is this one, what it resumes, and how it ended."""

from collections import Counter
from time import monotonic, time

from crawler.crawl.plan import Plan
from crawler.settings.options import DEFAULT_MAX_SECONDS, Settings
from crawler.store.crawl_result import CrawlResult
from crawler.store.database import Metadata, Store
from crawler.store.metadata import Progress, Runs
from crawler.store.prune import prune

_RUNS_REMEMBERED = 1000
_LEADS_REMEMBERED = 200


class Journal:
    """The stored record of one output's runs, from which each new run gets its plan."""

    def __init__(self, store: Store, output: str) -> None:
        self._store, self.output = store, output
        self._runs = store.metadata(Runs) or Runs()
        self.progress = store.metadata(Progress, output) or Progress()

    def begin(self, settings: Settings, processes: int | None) -> Plan:
        runs, progress = self._runs, self.progress
        runs.last += 1
        runs.unpublished = [*runs.unpublished[-_RUNS_REMEMBERED:], runs.last]
        starts_anew = settings.quick or (settings.fresh and not progress.fresh)
        resumed = [] if starts_anew else progress.unfinished_runs[-_RUNS_REMEMBERED:]
        progress.unfinished_runs, progress.fresh = [*resumed, runs.last], settings.fresh
        progress.last_full_run = progress.last_full_run if settings.quick else progress.unfinished_runs[0]
        self._save()
        return Plan(
            deadline=monotonic() + settings.max_time,
            run=runs.last,
            same_night=frozenset(progress.unfinished_runs),
            unpublished=frozenset(runs.unpublished),
            fresh=settings.fresh,
            in_rounds=progress.out_of_time or settings.max_time < DEFAULT_MAX_SECONDS,
            is_first_crawl=progress.out_of_time and not progress.ever_complete,
            sample=progress.last_full_run,
            processes=processes,
        )

    def note_leads(self, result: CrawlResult, added: set[int]) -> None:
        """Remember which of the old pages led to the new ones, for quick runs to ask."""
        leads = Counter(map(result.parents.__getitem__, sorted(added)))
        latest = (page for page, _ in leads.most_common() if page not in added)
        self.progress.leads = list(dict.fromkeys([*latest, *self.progress.leads]))[:_LEADS_REMEMBERED]

    def save(self, *metadata: Metadata) -> None:
        self._store.commit(self.progress, *metadata, output=self.output)

    def hold(self) -> None:
        """What this night saw is not to be resumed, nor to move a date."""
        self.progress.unfinished_runs = []
        self.save()

    def publish(self, *metadata: Metadata) -> None:
        published = set(self.progress.unfinished_runs)
        self._runs.unpublished = [run for run in self._runs.unpublished if run not in published]
        self.progress.unfinished_runs = []
        self._save(*metadata)

    def tidy(self) -> None:
        prune(self._store, self._runs, time())
        self._save()

    def _save(self, *metadata: Metadata) -> None:
        self._store.commit(self._runs)
        self.save(*metadata)
