"""Pages that a crawl should check even if nothing links to them."""

from collections.abc import Sequence
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Self

from crawler.crawl.client import Client
from crawler.errors import UntrustedResultError, UsageError
from crawler.fetch.folder import Folder
from crawler.page.kinds import DOCUMENT_TYPES, HTML_TYPES
from crawler.page.links import absolute
from crawler.report.text import counted
from crawler.settings.options import Settings
from crawler.store.database import Store
from crawler.urls.site import Site


class Seeds:
    def __init__(self, settings: Settings, urls: list[str]) -> None:
        self._settings, self._urls = settings, urls

    @classmethod
    async def from_files(cls, settings: Settings) -> Self:
        """Read at once, so that a wrong path is found before any request."""
        return cls(settings, await _read([seed for seed in settings.seed if isinstance(seed, Path)]))

    async def ids(self, client: Client, store: Store, site: Site, notes: list[str]) -> list[int]:
        urls = self._urls + await _read([seed for seed in self._settings.seed if isinstance(seed, str)], client)
        if isinstance(folder := client.fetcher, Folder):
            media_types = HTML_TYPES | DOCUMENT_TYPES if self._settings.documents else HTML_TYPES
            urls += (site.origin + target for target in folder.targets(media_types))
        names = dict.fromkeys(site.name_of(url) if (url := absolute(f"{site.origin}/", loc)) else loc for loc in urls)
        if foreign := [name for name in names if not name.startswith("/")]:
            notes.append(f"Warning: ignored {counted(len(foreign), 'seed')} not on the site, such as {foreign[0]}")
        return [store.id_of(name) for name in names if name.startswith("/")]


async def _read(locations: Sequence[str | Path], client: Client | None = None) -> list[str]:
    """A seed that cannot be read whole stops the run, or its pages would drop out of the sitemap."""
    if not locations:
        return []
    from crawler.jobs.download import open_url
    from crawler.sitemap.tree import read_all

    locs: list[str] = []
    async with aclosing(read_all(locations, partial(open_url, client) if client else None)) as batches:
        async for batch in batches:
            file = batch.file
            if batch.defects and not file.complete:
                error = UntrustedResultError if client else UsageError
                raise error(f"Cannot read the seed {file.name}. {batch.defects[-1].message}")
            if file.kind != "index":
                locs += (item.loc for item in batch.items if "://" in item.loc or item.loc.startswith("/"))
    return locs
