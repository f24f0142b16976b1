"""Pages that a crawl should check even if nothing links to them."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.client import Client
from crawler.fetch.folder import Folder
from crawler.parse.kinds import DOCUMENT_TYPES, HTML_TYPES
from crawler.report.text import counted
from crawler.settings.options import Settings
from crawler.sitemap.dates import parse_date
from crawler.sitemap.writer.layout import index_path
from crawler.sitemap.writer.output import DEFAULT_PATH, Output
from crawler.store.database import Store
from crawler.urls.resolve import absolute
from crawler.urls.site import Site

Row = list[str]  # one entry of a sitemap or one line of a list, which may have several addresses
Dated = tuple[str, str, str | None]  # an entry's address and lastmod, and the kind of its file


class Seeds:
    """The user's seeds and, apart from them, those that the site declares."""

    def __init__(self, settings: Settings, rows: list[Row], notes: list[str], dated: list[Dated]) -> None:
        self._settings, self._rows, self._notes, self._dated = settings, rows, notes, dated
        self.declared: dict[int, None] = {}  # ids, in order
        self.dates: dict[int, str] = {}  # what the sitemaps and feeds that this run has read give as lastmod
        self.dated_by_feeds: set[int] = set()

    @classmethod
    async def from_files(cls, settings: Settings) -> Self:
        """Read at once, so that a wrong path is found before any request."""
        files = (_file_for(seed, settings.output or DEFAULT_PATH) for seed in settings.seed if isinstance(seed, Path))
        notes, dated = list[str](), list[Dated]()
        return cls(settings, await _read(list(filter(None, files)), notes, dated), notes, dated)

    def note_date(self, url_id: int, lastmod: str | None, kind: str | None) -> None:
        """The first file to date a page has the say."""
        if url_id not in self.dates and (date := parse_date(lastmod)):
            self.dates[url_id] = date.isoformat()
            if kind != "urlset":
                self.dated_by_feeds.add(url_id)

    async def ids(self, client: Client, store: Store, site: Site, notes: list[str]) -> list[int]:
        notes += self._notes
        urls = [seed for seed in self._settings.seed if isinstance(seed, str)]
        rows = self._rows + await _read(urls, notes, self._dated, client)
        if self._settings.seed and not rows:
            notes.append("Warning: --seed names no page.")
        names, foreign = [], []
        for row in rows:
            found = [_name_of(text, site) for text in row]
            names += (own := [name for name in found if name.startswith("/")])
            foreign += [] if own else found[:1]
        if foreign:
            notes.append(f"Warning: ignored {counted(len(foreign), 'seed')} not on the site, such as {foreign[0]}")
        if isinstance(folder := client.fetcher, Folder):
            media_types = HTML_TYPES | DOCUMENT_TYPES if self._settings.documents else HTML_TYPES
            names += (site.name_of(site.origin + target) for target in folder.targets(media_types))
        ids = list(map(store.id_of, dict.fromkeys(names)))
        for loc, lastmod, kind in self._dated:
            self.note_date(store.find(_name_of(loc, site)) or 0, lastmod, kind)
        return ids


def _file_for(seed: Path, output: Path) -> Path | None:
    """The output can be its own seed, although it is missing at first and may have parts later."""
    if seed.absolute() != output.absolute():
        return seed
    return next(filter(Path.exists, (index_path(seed, Output(seed, "")), seed)), None)


def _name_of(text: str, site: Site) -> str:
    from crawler.sitemap.reader.lists import is_address

    if "://" not in text.partition("?")[0] and not text.startswith("/"):
        url = absolute("about:blank", f"{site.origin.partition(':')[0]}://{text}")
        if url and (is_address(text) or site.written_target(url)):  # it starts with a host
            return site.name_of(url)
    url = absolute(site.public_url(site.folder), text)
    return site.name_of(url) if url else text.lstrip("/")


async def _read(
    locations: Sequence[str | Path], notes: list[str], dated: list[Dated], client: Client | None = None
) -> list[Row]:
    """A seed that cannot be read whole stops the run, or its pages would drop out of the sitemap."""
    if not locations:
        return []
    from crawler.jobs.download import reading
    from crawler.sitemap.reader.lists import is_doubtful, rows_in

    error = UntrustedResultError if client else UsageError
    rows: list[Row] = []
    lists: dict[str, list[str]] = defaultdict(list)
    async with reading(locations, client, any_list=True) as batches:
        async for batch in batches:
            if batch.loss:
                raise error(f"Cannot read the seed {batch.file.name}. {batch.loss}")
            if batch.file.kind == "text":
                lists[batch.file.name] += (line.loc for line in batch.pages if not line.loc.startswith("#"))
            else:
                rows += ([item.loc] for item in batch.pages)
                dated += ((item.loc, item.lastmod, batch.file.kind) for item in batch.pages if item.lastmod)
    for name, lines in lists.items():
        if is_doubtful(lines):
            notes.append(
                f"Warning: the seed {name} was read as a table, with figures after each URL. "
                "If they are part of the URLs, add a first line that says: URL"
            )
        try:
            rows += rows_in(lines)
        except csv.Error as fault:
            raise error(f"Cannot read the seed {name}: {fault}. Look for a quote that is never closed.") from None
    return rows
