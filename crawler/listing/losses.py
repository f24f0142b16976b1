"""The pages that a sitemap has lost or is about to lose: why, since when, and in which folders."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain, filterfalse
from os.path import commonprefix

from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline, Loss
from crawler.store.view import View
from crawler.urls.patterns import any_of

FEWEST_WORTH_TELLING = 5
UNCHECKED, UNLINKED, FOREIGN = "could not be checked", "no longer linked", "of another site"

_OF_CONTENT = (Reason.SOFT_404, Reason.EMPTY, Reason.VARIANT, Reason.TRAP)


def losses_of(
    view: View,
    baseline: Baseline,
    earlier: Mapping[int, Loss],
    is_unwanted: Callable[[str], bool],
    now: float,
) -> dict[int, Loss]:
    """The pages of the last sitemap, and the `earlier` losses, that this crawl cannot vouch for."""
    result, names = view.result, view.store.names
    reasons, unknown, listed = result.reasons, result.unknown, Reason.LISTED
    suspects = {i for i in chain(baseline.ids, earlier) if i >= len(reasons) or reasons[i] != listed or i in unknown}
    missing = [url_id for url_id in sorted(suspects) if not (names[url_id][:1] == "/" and is_unwanted(names[url_id]))]
    missing = list(filterfalse(_left_out_by_a_new_rule(view, baseline), missing))
    moved, losses = set(_moved(view, missing, baseline)), {}
    for url_id in missing:
        record, loss = view.store.record(url_id), earlier.get(url_id)
        if url_id not in moved and (loss or not (record and record.is_surely_gone)):
            cause = _cause_of(view, url_id)
            losses[url_id] = Loss(cause, loss.since, loss.runs + 1, loss.alert) if loss else Loss(cause, now)
    return losses


def _left_out_by_a_new_rule(view: View, baseline: Baseline) -> Callable[[int], bool]:
    """What a new release or selector shows to be no page is no loss. Nor is what lay behind a trap."""
    if baseline.reader == view.result.reader or view.result.listed <= 1:
        return lambda _: False
    result, is_in_a_trap = view.result, any_of(pattern for pattern in view.result.traps if pattern != "/*")

    def is_left_out(url_id: int) -> bool:
        reason, record = result.reason(url_id), view.record(url_id)
        is_streamed = reason is Reason.CANONICAL and record and record.page and record.page.canonical_in_body
        return bool(reason in _OF_CONTENT or is_streamed or (not reason and is_in_a_trap(view.store.names[url_id])))

    return is_left_out


def _moved(view: View, ids: Iterable[int], baseline: Baseline) -> Iterator[int]:
    """A page that gives way to one of its own is no loss. Many that all lead to one, such as the home page, are."""
    leading_to: dict[int, list[int]] = defaultdict(list)
    for url_id in ids:
        if (replacement := _replacement_of(view, url_id)) and replacement != url_id:
            leading_to[replacement].append(url_id)
    listed_before = leading_to.keys() & baseline.ids if leading_to else ()
    return (first for target, (first, *others) in leading_to.items() if not (others and target in listed_before))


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


def _cause_of(view: View, url_id: int) -> str:
    if url_id in view.result.unknown:
        return UNCHECKED
    if reason := view.result.reason(url_id):
        return reason.label
    if not view.store.names[url_id].startswith("/"):
        return FOREIGN
    record = view.store.record(url_id)
    return Reason.NOT_FOUND.label if record and record.gone else UNLINKED


def causes_in_words(losses: Iterable[Loss]) -> str:
    return ", ".join(f"{count:,} {cause}" for cause, count in Counter(loss.cause for loss in losses).most_common())


def common_folder(names: Iterable[str]) -> str:
    """The deepest folder that holds them all. /blog counts as part of /blog/."""
    shared = commonprefix([name.partition("?")[0].removesuffix("/") + "/" for name in names])  # noqa: RUF071
    return shared[: shared.rfind("/") + 1]


def by_subfolder(ids: Iterable[int], names: list[str], folder: str) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for url_id in ids:
        if step := names[url_id].partition("?")[0][len(folder) :].partition("/")[0]:
            groups[f"{folder}{step}/"].append(url_id)
    return groups


def folders_in_words(ids: Collection[int], names: list[str]) -> str:
    """Such as "in /blog/", or "in /blog/ (40), /shop/ (12) and elsewhere"."""
    own = [url_id for url_id in ids if names[url_id].startswith("/")]
    if (folder := common_folder(map(names.__getitem__, own))) not in ("", "/") and len(own) > 1:
        return f"in {folder}"
    groups = sorted(by_subfolder(own, names, "/").items(), key=lambda group: -len(group[1]))
    large = {folder: len(group) for folder, group in groups[:3] if len(group) > max(1, len(ids) / 10)}
    if not large:
        return "across the site"
    named = ", ".join(f"{folder} ({count:,})" for folder, count in large.items())
    return f"in {named}{' and elsewhere' if sum(large.values()) < len(ids) else ''}"
