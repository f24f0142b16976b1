"""A crawl's URLs, as the rows of a report."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from crawler.result import Standing, UrlRow
from crawler.store.backlinks import Backlinks
from crawler.store.crawl_result import Reason
from crawler.store.database import Store
from crawler.store.record import Record
from crawler.store.view import View


def row_of(view: View, url_id: int) -> UrlRow:
    record, reason = view.record(url_id), view.result.reason(url_id)
    listed = reason is Reason.LISTED
    return UrlRow(
        url=view.url(url_id, record),
        listed=listed,
        reason=None if listed else (reason or Reason.UNREACHABLE).label,
        status=((record.trouble or record).status or None) if record else None,
        depth=view.result.depth(url_id),
        found_on=view.found_on(url_id),
        detail=view.explanation(url_id, record),
        lastmod=record.version.lastmod if listed and record and record.version else None,
        standing=_standing(reason),
        title=(record.page.title or None) if record and record.page else None,
        target=_target(view, url_id, record),
        rule=view.result.rules.get(url_id),
    )


def rows_of(view: View, changes: Mapping[int, str], backlinks: Backlinks | None = None) -> Iterator[tuple[int, UrlRow]]:
    """It opens the state by itself, so a report can be read after its job has ended."""
    with Store(view.store.path, view.store.names) as store:
        view = replace(view, store=store)
        links_in = (backlinks or Backlinks(view)).counts
        no_longer_seen = (url_id for url_id in changes if not view.result.reason(url_id))
        for url_id in chain(view.result.seen(), no_longer_seen):
            row = row_of(view, url_id)
            row.change, row.links_in = changes.get(url_id), links_in[url_id]
            yield url_id, row


def _standing(reason: Reason) -> Standing:
    return "listed" if reason is Reason.LISTED else "left-out" if reason else "unlinked"


def _target(view: View, url_id: int, record: Record | None) -> str | None:
    name = record and (record.location or (record.page and record.page.canonical))
    if name and name != view.store.names[url_id]:
        return view.site.public_url(name)
    return view.url(successor) if (successor := view.result.successors.get(url_id)) else None
