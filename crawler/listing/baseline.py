"""What an output listed last time, and what has changed since."""

from contextlib import suppress

from crawler.sitemap.writer.index import index_path
from crawler.sitemap.writer.output import Output
from crawler.store.crawl_result import Column, CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.metadata import Baseline
from crawler.urls.resolve import absolute
from crawler.urls.site import Site


def baseline_of(result: CrawlResult) -> Baseline:
    ids = Column("I", result.ids(Reason.LISTED))
    return Baseline(ids, Column("Q", map(result.signatures.__getitem__, ids)))


def baseline_on_disk(output: Output, store: Store, site: Site) -> Baseline | None:
    """With no state, the file at the output path is the last sitemap."""
    if not output.path or not output.path.exists():
        return None
    from crawler.sitemap.reader.load import read_locs
    from crawler.sitemap.reader.read import UnreadableError

    index, ids = index_path(output.path, output), set()
    with suppress(UnreadableError):  # what could be read is still worth guarding
        for loc in read_locs(index if index.exists() else output.path):
            if url := absolute("about:blank", loc):
                ids.add(store.id_of(site.name_of(url)))
    return Baseline(Column("I", sorted(ids)), Column("Q", [0] * len(ids))) if ids else None


def changes_since(baseline: Baseline, result: CrawlResult) -> dict[int, str]:
    """Each id that was "added", "changed" or "removed"."""
    changes, was_listed = {}, bytearray(len(result.reasons))
    for url_id, signature in zip(baseline.ids, baseline.signatures, strict=True):
        if url_id >= len(result.reasons) or result.reasons[url_id] != Reason.LISTED:
            changes[url_id] = "removed"
            continue
        was_listed[url_id] = True
        if signature and result.signatures[url_id] not in (0, signature):
            changes[url_id] = "changed"
    return changes | {url_id: "added" for url_id in result.ids(Reason.LISTED) if not was_listed[url_id]}
