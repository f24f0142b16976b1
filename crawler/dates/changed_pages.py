"""The pages of one walk that have a change waiting to be judged."""

from collections.abc import Iterator
from typing import NamedTuple

from crawler.parse.page import Page
from crawler.store.crawl_result import Column
from crawler.store.database import Store
from crawler.store.record import Change, Version


class ChangedPage(NamedTuple):
    """A page as it is now, with its last version and how it differs from that."""

    id: int
    page: Page
    version: Version
    change: Change


class ChangedPages:
    """Each is read from the store when it is needed, since a new banner changes every page of a site."""

    def __init__(self, store: Store) -> None:
        self._store, self.ids = store, Column("I")

    def __iter__(self) -> Iterator[ChangedPage]:
        return map(self.__getitem__, self.ids)

    def __getitem__(self, url_id: int) -> ChangedPage:
        record = self._store.record(url_id)
        assert record and record.page and record.version and record.change
        return ChangedPage(url_id, record.page, record.version, record.change)
