"""The guard: a result that is sharply worse than the last sitemap is more likely a bad night than the truth."""

from collections import Counter
from collections.abc import Callable, Iterable

from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline
from crawler.store.view import View

_TOLERATED_SHARE = 0.2
_TOLERATED_COUNT = 10


def is_too_many(at_risk: int, total: int) -> bool:
    return at_risk > total / 2 or (at_risk > _TOLERATED_SHARE * total and at_risk > _TOLERATED_COUNT)


def objection(view: View, baseline: Baseline, removed: Iterable[int], is_unwanted: Callable[[str], bool]) -> str | None:
    """Why the result should be held back, if it should."""
    result, names = view.result, view.store.names
    causes: Counter[str] = Counter()
    replacements: set[int] = set()
    for url_id in removed:
        record = view.store.record(url_id)
        if (names[url_id].startswith("/") and is_unwanted(names[url_id])) or (record and record.is_surely_gone):
            continue
        # A page that has moved is no loss. Many that all lead to one, such as the home page, are.
        if (replacement := _replacement_of(view, url_id)) and replacement not in replacements:
            replacements.add(replacement)
        elif reason := result.reason(url_id):
            causes[reason.label] += 1
        elif not names[url_id].startswith("/"):
            causes["of another site"] += 1
        else:
            causes["not-found" if record and record.gone else "no longer linked"] += 1
    unknown = result.unknown.intersection(baseline.ids) if result.unknown else ()
    causes["could not be checked"] = sum(result.reason(url_id) is Reason.LISTED for url_id in unknown)
    if not is_too_many(causes.total(), len(baseline.ids)):
        return None
    details = ", ".join(f"{count:,} {cause}" for cause, count in (+causes).most_common())
    return (
        f"Held back: {causes.total():,} of the last sitemap's {len(baseline.ids):,} URLs would go or could not be "
        f"checked ({details}). It stays as it was; if the new result is right, run again with --force."
    )


def _replacement_of(view: View, url_id: int) -> int | None:
    """The listed page that a URL now gives way to."""
    seen = set()
    while url_id not in seen:
        seen.add(url_id)
        if (reason := view.result.reason(url_id)) is Reason.LISTED:
            return url_id
        record = None if reason else view.store.record(url_id)
        moved_to = view.store.find(record.location) if record and record.location else None
        url_id = moved_to or view.result.successors.get(url_id, url_id)
    return None
