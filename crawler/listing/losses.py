"""The pages that a sitemap has lost or is about to lose: why, since when, and in which folders."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import chain
from os.path import commonprefix

from crawler.store.crawl_result import Reason
from crawler.store.metadata import Baseline, Loss
from crawler.store.view import View

FEWEST_WORTH_TELLING = 5
UNCHECKED, UNLINKED, FOREIGN = "could not be checked", "no longer linked", "of another site"
NOTICE = "showing a notice"  # in place of their content, such as "Back soon" or "This job has been filled"
ACCEPTED = "accepted"  # as a loss's alert: it was forced, waited out or made up for


def losses_of(
    view: View,
    baseline: Baseline,
    earlier: Mapping[int, Loss],
    is_unwanted: Callable[[str], bool],
    now: float,
) -> dict[int, Loss]:
    """The pages of the last sitemap, and the `earlier` losses, that this crawl cannot vouch for."""
    result, names = view.result, view.store.names
    reason, unknown, listed = result.reason, result.unknown, Reason.LISTED
    suspects = {page for page in chain(baseline.ids, earlier) if reason(page) is not listed or page in unknown}
    missing = [url_id for url_id in sorted(suspects) if not (names[url_id][:1] == "/" and is_unwanted(names[url_id]))]
    moved, losses = set(_moved(view, missing, baseline)), {}
    for url_id in missing:
        record, loss = view.store.record(url_id), earlier.get(url_id)
        if url_id not in moved and (loss or not (record and record.is_surely_gone)):
            cause = _cause_of(view, url_id)
            losses[url_id] = Loss(cause, loss.since, loss.runs + 1, loss.alert) if loss else Loss(cause, now)
    return losses


def replaced(view: View, losses: Mapping[int, Loss], new_pages: Iterable[int]) -> set[int]:
    """The lost pages that new ones make up for: one for one in each top folder, the oldest loss first.

    On a job board or in a shop, pages go all the time and others come.
    """
    names, made_up = view.store.names, set()
    spare = Counter(_top_folder(names[url_id]) for url_id in new_pages)
    for url_id in sorted(losses, key=lambda url_id: losses[url_id].since):
        if losses[url_id].cause != UNCHECKED and spare[folder := _top_folder(names[url_id])]:
            spare[folder] -= 1
            made_up.add(url_id)
    return made_up


def _top_folder(name: str) -> str:
    """A URL's first folder, unless that is a year or another number."""
    first, slash, _ = name[1:].partition("/")
    return first if slash and not first.isdecimal() else ""


def _moved(view: View, ids: Iterable[int], baseline: Baseline) -> Iterator[int]:
    """A page that gives way to one of its own is no loss. Many that all lead to one, such as the home page, are."""
    leading_to: dict[int, list[int]] = defaultdict(list)
    for url_id in ids:
        if (replacement := _replacement_of(view, url_id)) and replacement != url_id:
            leading_to[replacement].append(url_id)
    listed_before = leading_to.keys() & baseline.ids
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
    record = view.store.record(url_id)
    if url_id in view.result.unknown:
        return UNCHECKED if record and record.trouble else NOTICE
    if reason := view.result.reason(url_id):
        return reason.label
    if not view.store.names[url_id].startswith("/"):
        return FOREIGN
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
