"""The guard: a sudden loss is more likely a bad night than the truth.

The rule: when too much of the last sitemap is missing, it stays in place until the pages are back, or for seven days.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from operator import attrgetter

from crawler.listing.losses import ACCEPTED, FOREIGN, causes_in_words, folders_in_words, replaced
from crawler.report.text import counted
from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline, Loss, Losses
from crawler.store.record import DAY_SECONDS, GRACE_RUNS, GRACE_SECONDS
from crawler.store.view import View

_TOLERATED_SHARE = 0.2
_TOLERATED_COUNT = 10  # on a small site, a fifth is a morning's tidying
_MENU_PAGES = 10  # as many as a maintenance notice may link to
_SLACK_SECONDS = 2 * 3600  # nightly runs do not end at the same minute, and clocks are put forward


def is_too_many(missing: int, total: int, made_up: int = 0) -> bool:
    """Over half of the pages, or over a fifth once new pages have made up for some."""
    return missing > total / 2 or missing - made_up > max(_TOLERATED_SHARE * total, _TOLERATED_COUNT)


def is_steady(loss: Loss, now: float) -> bool:
    """The loss has lasted so long that it is the truth about the site."""
    return loss.runs >= GRACE_RUNS and now >= loss.since + GRACE_SECONDS - _SLACK_SECONDS


def has_collapsed(view: View, baseline: Baseline) -> bool:
    """All that is left of the site is one page and its menu, as under a maintenance notice."""
    result = view.result
    left = result.listed - sum(result.reason(url_id) is Reason.LISTED for url_id in result.unknown)
    menu = min(_MENU_PAGES, _TOLERATED_SHARE * len(baseline.ids))
    return left <= max(1, menu)


def objection(view: View, baseline: Baseline, losses: Losses, now: float, *, is_remembered: bool) -> str | None:
    """Why the result should be held back, if it should. Only a loss that `is_remembered` can become steady."""
    total, lost = len(baseline.ids), losses.pages
    missing = {url_id: lost[url_id] for url_id in sorted(lost.keys() & baseline.ids) if lost[url_id].alert != ACCEPTED}
    if not is_too_many(len(missing), total):
        return None
    # A page that the site still links to has not made way for another.
    unlinked = (url_id for url_id in missing if view.result.depth(url_id) is None)
    made_up = replaced(view, {url_id: missing[url_id] for url_id in unlinked}, _new_pages(view, baseline, losses))
    if not is_too_many(len(missing), total, len(made_up)):
        return None
    loss = _start_of_the_hold(missing, made_up, total)
    is_another_site = is_too_many(sum(page.cause == FOREIGN for page in missing.values()), total)
    ends_by_itself = is_remembered and not (is_another_site or has_collapsed(view, baseline))
    if ends_by_itself and is_steady(loss, now):
        return None
    days = int((now - (losses.held_since or now) + _SLACK_SECONDS) / DAY_SECONDS)
    so_far = f" for {counted(days, 'day')}" if days else ""
    has_other_rules = baseline.reader != view.result.reader
    return (
        f"Held back{so_far}: {len(missing):,} of the last sitemap's {total:,} "
        f"URLs would go or could not be checked ({causes_in_words(missing.values())}). "
        f"They are {folders_in_words(missing, view.store.names)}, such as {view.url(min(missing))}. "
        f"{'That sitemap may have been made by other rules, as before an upgrade. ' if has_other_rules else ''}"
        f"The sitemap stays as it was{_end_in_words(loss) if ends_by_itself else ' until they are back'}. "
        "If the new result is right, run again with --force."
    )


def _new_pages(view: View, baseline: Baseline, losses: Losses) -> set[int]:
    """The listed pages that the last full run's sitemap lacked, but for those that an old page has moved to."""
    old = set(baseline.ids) - losses.new_pages
    return set(view.result.ids(Reason.LISTED)).difference(old, view.result.successors.values())


def _start_of_the_hold(missing: Mapping[int, Loss], made_up: Collection[int], total: int) -> Loss:
    """The loss from which the days are counted: the first, unless a later night has lost too many by itself."""
    nights = defaultdict(list)
    for url_id, loss in missing.items():
        nights[loss.since].append(url_id)
    sudden = (ids for ids in nights.values() if is_too_many(len(ids), total, sum(page in made_up for page in ids)))
    return max((missing[ids[0]] for ids in sudden), key=attrgetter("since"), default=missing[nights[min(nights)][0]])


def _end_in_words(loss: Loss) -> str:
    day = datetime.fromtimestamp(loss.since + GRACE_SECONDS, UTC).date()
    runs = f", if {GRACE_RUNS} runs have seen it by then" if loss.runs < GRACE_RUNS else ""
    return f"; a loss that stays as it is goes through on {day}{runs}"
