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
from crawler.sitemap.writer.layout import index_path
from crawler.sitemap.writer.output import DEFAULT_PATH, Output
from crawler.store.database import Store
from crawler.urls.resolve import absolute
from crawler.urls.site import Site

Row = list[str]  # one entry of a sitemap or one line of a list, which may have several addresses


class Seeds:
    """The user's seeds and, apart from them, those that the site declares."""

    def __init__(self, settings: Settings, rows: list[Row], notes: list[str]) -> None:
        self._settings, self._rows, self._notes = settings, rows, notes
        self.declared: dict[int, None] = {}  # ids, in order
        self.dates: dict[int, str] = {}  # what the declared files that this run has read give as lastmod

    @classmethod
    async def from_files(cls, settings: Settings) -> Self:
        """Read at once, so that a wrong path is found before any request."""
        files = (_file_for(seed, settings.output or DEFAULT_PATH) for seed in settings.seed if isinstance(seed, Path))
        notes: list[str] = []
        return cls(settings, await _read(list(filter(None, files)), notes), notes)

    async def ids(self, client: Client, store: Store, site: Site, notes: list[str]) -> list[int]:
        notes += self._notes
        rows = self._rows + await _read([seed for seed in self._settings.seed if isinstance(seed, str)], notes, client)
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
        return list(map(store.id_of, dict.fromkeys(names)))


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


async def _read(locations: Sequence[str | Path], notes: list[str], client: Client | None = None) -> list[Row]:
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
