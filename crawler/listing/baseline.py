"""What an output listed last time, and what has changed since."""

from contextlib import suppress

from crawler.page.links import absolute
from crawler.sitemap.writer.index import index_path
from crawler.sitemap.writer.output import Output
from crawler.store.database import Store
from crawler.store.memos import Baseline
from crawler.store.survey import Column, Reason, Survey
from crawler.urls.site import Site


def baseline_of(survey: Survey) -> Baseline:
    ids = Column("I", survey.ids(Reason.LISTED))
    return Baseline(ids, Column("Q", map(survey.essence_hashes.__getitem__, ids)))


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


def changes_since(baseline: Baseline, survey: Survey) -> dict[int, str]:
    """Each id that was "added", "changed" or "removed"."""
    changes, was_listed = {}, bytearray(len(survey.reasons))
    for url_id, essence_hash in zip(baseline.ids, baseline.essence_hashes, strict=True):
        if url_id >= len(survey.reasons) or survey.reasons[url_id] != Reason.LISTED:
            changes[url_id] = "removed"
            continue
        was_listed[url_id] = True
        if essence_hash and survey.essence_hashes[url_id] not in (0, essence_hash):
            changes[url_id] = "changed"
    return changes | {url_id: "added" for url_id in survey.ids(Reason.LISTED) if not was_listed[url_id]}
