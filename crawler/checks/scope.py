"""Where the URLs that a sitemap lists must be."""

from collections import Counter
from collections.abc import Iterable

from ada_url import URL

from crawler.sitemap.reader.raw import Batch
from crawler.urls.loc import is_full_url


class SitemapScope:
    """The rule on which URLs a sitemap may list, given where it is and who declared it."""

    def __init__(self, declared_by: str | None) -> None:
        self._site = _normalised("/", declared_by) if declared_by else None
        self._voted: dict[bool, str | None] = {}

    def prefixes(self, batch: Batch) -> tuple[str, ...]:
        location = batch.file.location
        if isinstance(location, str):
            own = _normalised("/" if self._site else ".", location)
            return tuple(dict.fromkeys((self._site or own, own)))
        # A local file's address is unknown, so the first URLs vote. The files may be kept apart from the pages.
        of_files = batch.file.kind == "index"
        root = self._site or self._voted.get(of_files) or commonest_root(item.loc for item in batch.items)
        self._voted[of_files] = root
        return (root,) if root else ()


def commonest_root(urls: Iterable[str]) -> str | None:
    """The home page of the site that most of these URLs are on."""
    roots = Counter(_normalised("/", url) for url in urls if is_full_url(url))
    return max(roots, key=roots.__getitem__, default=None)


def one_spelling(url: str, prefixes: tuple[str, ...]) -> str:
    """As a browser would write it. Most URLs plainly need no parsing, and one that is not full stays wrong."""
    is_plain = url.startswith(prefixes) and url.isascii() and "/." not in url
    return url if is_plain or not is_full_url(url) else _normalised(url)


def _normalised(url: str, base: str | None = None) -> str:
    try:
        return str(URL(url, base=base).href)
    except ValueError:
        return url
