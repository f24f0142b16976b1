"""Alerts about lost pages: those too few for the guard, those lost a few at a time, and those lost during a hold.

Each lost page belongs to at most one alert, so that a known trouble neither repeats itself nor hides a new one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from os.path import commonprefix

from crawler.alerts.kinds import where
from crawler.listing.guard import is_steady
from crawler.listing.losses import (
    ACCEPTED,
    FEWEST_WORTH_TELLING,
    FOREIGN,
    NOTICE,
    UNCHECKED,
    UNLINKED,
    causes_in_words,
    replaced,
)
from crawler.report.text import counted
from crawler.result import Alert
from crawler.store.crawl_result import Reason
from crawler.store.metadata import Loss, Losses
from crawler.store.record import DAY_SECONDS
from crawler.store.view import View
from crawler.urls.learned_patterns import Pattern, Patterns
from crawler.urls.patterns import Glob

_REMEMBERED_DAYS = 30
_SHARE_OF_SITE = 0.1
# Half of a URL pattern's pages is a loss too, unless they are a speck on a large site.
_SHARE_OF_PATTERN, _SPECK_SHARE, _SPECK_PAGES = 0.5, 0.01, 50
_MOST_PATTERNS = 3  # more at once are one trouble
_SHARE_LEFT_AT_END = 0.2
# A loss is told again when it has tripled, or has taken half of what was left of the site.
_WORSE_FACTOR, _WORSE_SHARE = 3, 0.5

_HELD = "held"  # as a loss's alert: the one about the hold tells of it
_KINDS = {UNCHECKED: "unchecked", NOTICE: "unchecked", UNLINKED: "unlinked"}
# Causes that the site itself states. Others follow from time alone, as when a failing page's seven days are up.
_STATED = {
    reason.label for reason in (Reason.NOINDEX, Reason.ROBOTS, Reason.NOT_FOUND, Reason.REDIRECT, Reason.CANONICAL)
}
_BACK = "The pages {where} are back."
_MEANT = "The loss of {pages} {where} is now taken to be meant."
_RECAST = "The pages {where} are not back, but the cause is another now."


class LostPages:
    """Shares one run's `losses` out among alerts, and notes that in them for the next run."""

    def __init__(self, view: View, losses: Losses, earlier: Mapping[int, Loss], now: float) -> None:
        self._view, self._names, self._now = view, view.store.names, now
        self._losses, self._pages, self._peaks = losses, losses.pages, losses.alerts
        self._former_members = _by_alert(earlier)
        for url_id in earlier.keys() & self._pages:
            if _has_a_new_cause(self._pages[url_id], earlier[url_id]):
                self._pages[url_id].alert = ""

    @cached_property
    def _site(self) -> list[str]:
        """The names of the listed pages and the lost ones."""
        return [self._names[url_id] for url_id in self._pages.keys() | self._view.result.ids(Reason.LISTED)]

    @cached_property
    def _pattern_of(self) -> Callable[[str], Pattern]:
        """The crawl's own patterns would lack a section that nothing links to any more."""
        return Patterns(self._site).of

    @cached_property
    def _pattern_sizes(self) -> Counter[Pattern]:
        return Counter(map(self._pattern_of, self._site))

    def hold(self, listed_before: Iterable[int]) -> None:
        """The sitemap is held back. The alert about that tells of the pages that were lost on its first night."""
        if not self._losses.held_since:
            self._losses.held_since = self._now
            for loss in filter(None, map(self._pages.get, listed_before)):
                loss.alert = loss.alert or _HELD

    def let_through(self, added: Iterable[int], *, forced: bool) -> None:
        """The sitemap is written. What was forced, waited out or made up for is no trouble any more."""
        self._losses.held_since = None
        for url_id, loss in list(self._pages.items()):
            if forced:
                loss.alert = ACCEPTED
            elif loss.alert == _HELD:
                loss.alert = ACCEPTED if is_steady(loss, self._now) else ""
            if self._now - loss.since >= _REMEMBERED_DAYS * DAY_SECONDS:
                del self._pages[url_id]
        for url_id in replaced(self._view, {url_id: self._pages[url_id] for url_id in self._untold()}, added):
            self._pages[url_id].alert = ACCEPTED
            if self._view.result.reason(url_id) is not Reason.LISTED:  # else the next run would find it lost anew
                del self._pages[url_id]

    def alerts(self) -> Iterator[Alert]:
        """Those that are open, and those that end."""
        self._assign()
        members = _by_alert(self._pages)
        for key, peak in list(self._peaks.items()):
            (kind, section), ids = key.split(" ", 1), members[key]
            if len(ids) > _SHARE_LEFT_AT_END * peak:
                self._peaks[key] = max(peak, len(ids))
                yield self._alert_about(ids, kind, section)
                continue
            fates = Counter(map(self._fate_of, set(self._former_members[key]).difference(ids)))
            ending = max(fates, key=fates.__getitem__, default=_MEANT)
            cause = ending.format(pages=counted(peak, "page"), where=where(section))
            yield Alert(kind=kind, section=section, cause=cause, state="ended")
            del self._peaks[key]
            for url_id in ids:
                self._pages[url_id].alert = ACCEPTED

    def _fate_of(self, url_id: int) -> str:
        """What has become of a page that has left its alert. One that is neither lost nor listed was excluded."""
        if loss := self._pages.get(url_id):
            return _MEANT if loss.alert == ACCEPTED else _RECAST
        result = self._view.result
        return _BACK if result.reason(result.successors.get(url_id, url_id)) is Reason.LISTED else _MEANT

    def _assign(self) -> None:
        for ids in self._notable_groups(self._untold()):
            key = f"{Counter(map(self._kind_of, ids)).most_common(1)[0][0]} {self._section_of(ids)}"
            self._peaks.setdefault(key, len(ids))
            for url_id in ids:
                self._pages[url_id].alert = key
        for key in self._peaks:  # a known trouble that spreads is no new one
            kind, section = key.split(" ", 1)
            is_inside = Glob(section).matches
            for url_id in self._untold():
                if self._kind_of(url_id) == kind and is_inside(self._names[url_id]):
                    self._pages[url_id].alert = key

    def _notable_groups(self, ids: list[int]) -> list[list[int]]:
        """Each URL pattern's losses if they are notable, and all the others if together they are."""
        if len(ids) < FEWEST_WORTH_TELLING:
            return []
        by_pattern = defaultdict(list)
        for url_id in ids:
            by_pattern[self._pattern_of(self._names[url_id])].append(url_id)
        groups = [group for pattern, group in by_pattern.items() if self._is_notable(len(group), pattern)]
        if len(groups) > _MOST_PATTERNS:
            return [ids]
        rest = sorted(set(ids).difference(*groups))
        return [*groups, rest] if len(rest) >= max(FEWEST_WORTH_TELLING, _SHARE_OF_SITE * len(self._site)) else groups

    def _is_notable(self, lost: int, pattern: Pattern) -> bool:
        site = len(self._site)
        if lost < max(FEWEST_WORTH_TELLING, min(_SPECK_PAGES, _SPECK_SHARE * site)):
            return False
        return lost >= min(_SHARE_OF_SITE * site, _SHARE_OF_PATTERN * self._pattern_sizes[pattern])

    def _section_of(self, ids: list[int]) -> str:
        """How their URLs begin, or their pattern if that says more, as /shop/*/reviews does. --exclude takes either."""
        names = [self._names[url_id] for url_id in ids]
        start = commonprefix(names)  # noqa: RUF071
        start = start[: max(map(start.rfind, "/?&=")) + 1]
        pattern, *others = set(map(self._pattern_of, names))
        return start if others else max(start, str(pattern).rstrip("*/"), key=len)

    def _untold(self) -> list[int]:
        return [url_id for url_id, loss in self._pages.items() if not loss.alert and loss.cause != FOREIGN]

    def _kind_of(self, url_id: int) -> str:
        return _KINDS.get(cause := self._pages[url_id].cause, cause)

    def _alert_about(self, ids: list[int], kind: str, section: str) -> Alert:
        view, losses = self._view, [self._pages[url_id] for url_id in ids]
        example = min(ids, key=lambda url_id: (self._kind_of(url_id) != kind, url_id))
        causes = causes_in_words(losses) if len({loss.cause for loss in losses}) > 1 else losses[0].cause
        cause = (
            f"{'Failing' if kind == 'unchecked' else 'Lost'} {where(section)}: {counted(len(ids), 'page')} ({causes}). "
            f"One is {view.url(example)}: {view.explanation(example, view.record(example))}."
        )
        half_of_the_rest = max(FEWEST_WORTH_TELLING, round(_WORSE_SHARE * (len(self._site) - len(ids))))
        worse_at = min(_WORSE_FACTOR * len(ids), len(ids) + half_of_the_rest)
        return Alert(
            kind=kind, section=section, cause=cause, example=view.url(example), pages=len(ids), worse_at=worse_at
        )


def _by_alert(pages: Mapping[int, Loss]) -> dict[str, list[int]]:
    members = defaultdict(list)
    for url_id, loss in pages.items():
        members[loss.alert].append(url_id)
    return members


def _has_a_new_cause(loss: Loss, earlier: Loss) -> bool:
    """What its owner was told of the page no longer holds. That one without links is gone too is no news."""
    return loss.alert != ACCEPTED and loss.cause in _STATED - {earlier.cause} and earlier.cause != UNLINKED
