"""Pages that differ on every fetch, by a view counter or a random quotation, and so would seem to change nightly."""

from array import array

from crawler.fetch.visit import Visit
from crawler.store.record import Record, Version


def versions_in_doubt(old: Record, visit: Visit) -> list[Version]:
    """Those that the page differs from, perhaps only by its restless lines."""
    known = [version for version in (old.published_version, old.version) if version]
    page = visit.page
    if not (page and visit.line_hashes) or page.rendered or any(v.signature == page.signature for v in known):
        return []
    return [version for version in known if version.line_hashes]


def same_version(versions: list[Version], visit: Visit, again: Visit) -> Version | None:
    """The one that has all the lines which two fetches share, and no more others than they have."""
    first, second = set(array("I", visit.line_hashes)), set(array("I", again.line_hashes))
    if not second:
        return None
    shared, restless = first & second, max(len(first - second), len(second - first))
    for version in versions:
        lines = set(array("I", version.line_hashes))
        if restless and shared <= lines and len(lines - shared) <= restless:
            return version
    return None
