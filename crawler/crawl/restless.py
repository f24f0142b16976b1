"""Pages that differ on every fetch, by a view counter or a random quotation, and so would seem to change nightly."""

from array import array

from xxhash import xxh3_64_intdigest

from crawler.crawl.visit import Visit
from crawler.store.record import Record


def may_be_restless(record: Record) -> bool:
    """A file, which comes with a strong ETag, is not."""
    etag = record.validators.etag if record.validators else None
    return record.page is not None and not record.page.rendered and (not etag or etag.startswith("W/"))


def seems_changed(old: Record, visit: Visit) -> bool:
    page, version = visit.page, old.version
    return bool(visit.line_hashes and page and version and page.essence_hash != version.essence_hash)


def discount_restlessness(old: Record, visit: Visit, again: Visit) -> int | None:
    """If two fetches differ, a hash of the lines that they share. Only a change in that is a change of the page."""
    if not (visit.page and old.version and again.line_hashes) or again.line_hashes == visit.line_hashes:
        return None
    shared = sorted(set(again.line_hashes).intersection(visit.line_hashes or ()))
    steady_hash = xxh3_64_intdigest(array("Q", shared).tobytes())
    # The first time there is nothing to compare with, but the page's own word.
    redated = old.page is not None and old.page.modified != visit.page.modified
    if old.steady_hash == steady_hash or not (old.steady_hash or redated):
        visit.page.essence_hash = old.version.essence_hash
    return steady_hash
