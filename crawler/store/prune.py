"""Letting go of URLs that the site no longer has, so that the state does not grow for ever."""

from crawler.store.database import Store, unpack
from crawler.store.declared import Declared
from crawler.store.metadata import Baseline, LastRun, Losses, Runs
from crawler.store.record import DAY_SECONDS

# Long enough for a page that drops out for a while to come back with its date.
KEEP_SECONDS = 30 * DAY_SECONDS
_INTERVAL_SECONDS = 7 * DAY_SECONDS


def prune(store: Store, runs: Runs, now: float) -> None:
    """It reads every record, so it works only about once a week."""
    runs.pruned_at = runs.pruned_at or now
    if now - runs.pruned_at < _INTERVAL_SECONDS:
        return
    current: set[int] = set()
    for last_run in store.all_metadata(LastRun):
        current.update(last_run.result.seen())
    for baseline in store.all_metadata(Baseline):
        current.update(baseline.ids)
    for losses in store.all_metadata(Losses):
        current.update(losses.pages)
    needed, expired = current.union((store.metadata(Declared) or Declared()).ids()), []
    for url_id, record in store.records():
        if url_id in current or now - record.checked_at < KEEP_SECONDS:
            needed.update((url_id, *unpack(record.links + record.nofollow_links)))
        else:
            expired.append(url_id)
    store.forget(expired, (url_id for url_id in range(1, len(store.names)) if url_id not in needed))
    runs.pruned_at = now
