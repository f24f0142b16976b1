"""The guard: a result that is sharply worse than the last sitemap is more likely a bad night than the truth."""

from collections.abc import Collection
from datetime import UTC, datetime

from crawler.listing.losses import FOREIGN, causes_in_words, folders_in_words
from crawler.report.text import counted
from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline, Loss, Losses
from crawler.store.record import DAY_SECONDS, GRACE_RUNS, GRACE_SECONDS
from crawler.store.view import View

_TOLERATED_SHARE = 0.2
_TOLERATED_COUNT = 10
_SLACK_SECONDS = 2 * 3600  # nightly runs do not end at the same minute, and clocks are put forward


def is_too_many(at_risk: int, total: int) -> bool:
    return at_risk > total / 2 or (at_risk > _TOLERATED_SHARE * total and at_risk > _TOLERATED_COUNT)


def is_steady(loss: Loss, now: float) -> bool:
    """It has lasted so long that it is the truth about the site."""
    return loss.runs >= GRACE_RUNS and now >= _steady_from(loss) and loss.cause != FOREIGN


def has_collapsed(view: View) -> bool:
    """At most one page is left, as under a maintenance notice. No length of time makes that the truth."""
    result = view.result
    return result.listed - sum(result.reason(url_id) is Reason.LISTED for url_id in result.unknown) <= 1


def objection(view: View, baseline: Baseline, losses: Losses, now: float, *, is_remembered: bool) -> str | None:
    """Why the result should be held back, if it should. Only a loss that `is_remembered` can become steady."""
    lost = {url_id: losses.pages[url_id] for url_id in losses.pages.keys() & baseline.ids} if losses.pages else {}
    collapsed, total = has_collapsed(view), len(baseline.ids)
    at_risk = {url_id: loss for url_id, loss in lost.items() if collapsed or not is_steady(loss, now)}
    if not is_too_many(len(at_risk), total):
        return None
    days = int((now - (losses.held_since or now) + _SLACK_SECONDS) / DAY_SECONDS)
    so_far = f" for {counted(days, 'day')}" if days else ""
    day = _day_of_clearing(at_risk.values(), total) if is_remembered and not collapsed else None
    return (
        f"Held back{so_far}: {len(at_risk):,} of the last sitemap's {total:,} "
        f"URLs would go or could not be checked ({causes_in_words(at_risk.values())}). "
        f"They are {folders_in_words(at_risk, view.store.names)}, such as {view.url(min(at_risk))}. "
        f"The sitemap stays as it was{day or ''}. If the new result is right, run again with --force."
    )


def _steady_from(loss: Loss) -> float:
    return loss.since + GRACE_SECONDS - _SLACK_SECONDS


def _day_of_clearing(losses: Collection[Loss], total: int) -> str | None:
    """The oldest losses become steady first, and the hold ends when the others are few enough."""
    by_age = sorted((loss for loss in losses if loss.cause != FOREIGN), key=lambda loss: loss.since)
    for steady, loss in enumerate(by_age, 1):
        if not is_too_many(len(losses) - steady, total):
            day = datetime.fromtimestamp(loss.since + GRACE_SECONDS, UTC).date()
            runs = f", if {GRACE_RUNS} runs have seen it by then" if loss.runs < GRACE_RUNS else ""
            return f"; a loss that stays as it is goes through on {day}{runs}"
    return None
