"""What an output listed last time, and what has changed since."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, compress

from crawler.result import Changes
from crawler.sitemap.dates import parse_date
from crawler.sitemap.writer.layout import index_path
from crawler.sitemap.writer.output import Output
from crawler.store.crawl_result import Column, Reason
from crawler.store.database import Store
from crawler.store.metadata import Baseline
from crawler.store.view import View
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site


def baseline_of(view: View) -> Baseline:
    ids = Column("I", view.result.ids(Reason.LISTED))
    return Baseline(
        ids, Column("Q", map(view.result.signatures.__getitem__, ids)), view.site.public_origin, view.result.reader
    )


def baseline_on_disk(output: Output, store: Store, site: Site, dates: dict[int, str]) -> Baseline:
    """With no state, the file at the output path is the last sitemap."""
    if not output.path or not output.path.exists():
        return Baseline()
    from crawler.sitemap.reader.load import read_locs
    from crawler.sitemap.reader.read import UnreadableError

    index, locs = index_path(output.path, output), list[tuple[str, str | None]]()
    with suppress(UnreadableError):  # what could be read is still worth guarding
        locs += read_locs(index if index.exists() else output.path)
    return baseline_from(locs, store, site, dates)


def baseline_from(locs: Iterable[tuple[str, str | None]], store: Store, site: Site, dates: dict[int, str]) -> Baseline:
    """Each URL comes with its lastmod, which goes into `dates`."""
    ids, origins = set(), Counter[str]()
    for loc, lastmod in locs:
        if url := absolute("about:blank", loc):
            ids.add(url_id := store.id_of(site.name_of(url)))
            origins[split_url(url)[0]] += 1
            if date := parse_date(lastmod):
                dates[url_id] = date.isoformat()
    origin = max(origins, key=origins.__getitem__, default="")
    return Baseline(Column("I", sorted(ids)), Column("Q", [0] * len(ids)), origin)


def has_moved(baseline: Baseline, site: Site) -> bool:
    """The pages are the same under another scheme or with `www.`, but each of their URLs is new."""
    return baseline.origin not in ("", site.public_origin)


def changes_since(baseline: Baseline, view: View) -> dict[int, str]:
    """Each id that was "added", "changed" or "removed". A first sitemap is no change."""
    if not baseline.ids:
        return {}
    listed = baseline_of(view)
    changes = differences(baseline, listed)
    return changes | dict.fromkeys(listed.ids, "added") if has_moved(baseline, view.site) else changes


def count_changes(changes: dict[int, str], baseline: Baseline, site: Site) -> Changes:
    counts = Changes(**Counter(changes.values()))
    if has_moved(baseline, site):
        counts.removed = len(baseline.ids)
    return counts


def differences(old: Baseline, new: Baseline) -> dict[int, str]:
    """As `changes_since`, but from one sitemap to another. Columns by id keep a million pages small."""
    size = max(chain(old.ids, new.ids), default=0) + 1
    is_unmatched, signatures, changes = bytearray(size), Column("Q", bytes(8 * size)), {}
    for url_id, signature in zip(old.ids, old.signatures, strict=True):
        is_unmatched[url_id], signatures[url_id] = True, signature
    for url_id, signature in zip(new.ids, new.signatures, strict=True):
        if not is_unmatched[url_id]:
            changes[url_id] = "added"
        elif signature and signatures[url_id] not in (0, signature):
            changes[url_id] = "changed"
        is_unmatched[url_id] = False
    return changes | dict.fromkeys(compress(range(size), is_unmatched), "removed")
