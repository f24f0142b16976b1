"""A crawl's URLs, as the rows of a report."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, filterfalse

from crawler.report.patterns import PatternTable
from crawler.result import PatternRow, Standing, UrlRow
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
        rule=verdict.rule.value if (verdict := view.result.verdict(url_id)) else None,
    )


@dataclass
class Rows:
    """A crawl's rows of URLs and of patterns. They are made when they are asked for, which may be after the job."""

    view: View
    changes: Mapping[int, str]
    backlinks: Backlinks | None = None

    @cached_property
    def table(self) -> PatternTable:
        return PatternTable(self.view)

    def patterns(self) -> list[PatternRow]:
        return self.table.rows()

    def urls(self) -> Iterator[UrlRow]:
        return (row for _, row in self.with_ids())

    def with_ids(self) -> Iterator[tuple[int, UrlRow]]:
        with Store(self.view.store.path, self.view.store.names) as store:  # the job's own may be closed
            view = replace(self.view, store=store)
            links_in = (self.backlinks or Backlinks(view)).counts
            for url_id in chain(view.result.seen(), filterfalse(view.result.reason, self.changes)):
                row = row_of(view, url_id)
                row.change, row.links_in = self.changes.get(url_id), links_in[url_id]
                row.pattern = self.table.pattern_of(url_id)
                yield url_id, row


def _standing(reason: Reason) -> Standing:
    return "listed" if reason is Reason.LISTED else "left-out" if reason else "unlinked"


def _target(view: View, url_id: int, record: Record | None) -> str | None:
    name = record and (record.location or (record.page and record.page.canonical))
    if name and name != view.store.names[url_id]:
        return view.site.public_url(name)
    return view.url(successor) if (successor := view.result.successors.get(url_id)) else None
