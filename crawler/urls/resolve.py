"""From hrefs to the targets that they name on the site."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from string import punctuation
from urllib.parse import quote

from crawler.urls.normal import MAX_URL_LENGTH, resolve, split_url
from crawler.urls.site import Site

INVALID = "!"  # stands before an href that is no URL

# A path that normalising would leave as it is, after any steps up. Most hrefs are like this.
_PLAIN_PATH = re.compile(r"(/|(?:\.\./)*+)((?:[A-Za-z0-9_~-][A-Za-z0-9_.~-]*+/?+)++)").fullmatch
_MAX_REMEMBERED = 50_000


class Resolver:
    """Resolves the hrefs of one site. Most repeat from page to page, so the recent ones are remembered."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.target_of = lru_cache(maxsize=_MAX_REMEMBERED)(self._target_of)
        self._folders: dict[str, _Folder] = {}
        self._remembered = 0

    def targets(self, base: str, hrefs: Iterable[str], encoding: str = "utf-8") -> list[str]:
        """The distinct targets on the site, in the page's order. It is quicker if the hrefs have no fragments."""
        if encoding != "utf-8":
            hrefs = (_with_encoded_query(href, encoding) for href in hrefs)
        if self._remembered > _MAX_REMEMBERED:
            self._folders, self._remembered = {}, 0
        url = base.partition("?")[0].rpartition("/")[0] + "/"
        if (folder := self._folders.get(url)) is None:
            folder = self._folders[url] = _Folder(self, url)
        folder.page, known = base, len(folder)
        found = dict.fromkeys(map(folder.__getitem__, hrefs))
        self._remembered += 1 + len(folder) - known
        found.pop("", None)
        return list(found)

    def _target_of(self, base: str, href: str) -> str:
        try:
            url = resolve(base, href)
        except ValueError:
            return INVALID + href.strip()[:MAX_URL_LENGTH]
        name = self.site.name_of(url) if url else ""
        return name[: 2 * MAX_URL_LENGTH] if name.startswith("/") else ""


class _Folder(dict[str, str]):
    """The targets of the hrefs that mean the same on every page of one folder. Empty: not on the site."""

    def __init__(self, resolver: Resolver, url: str) -> None:
        self._target_of, self._url = resolver.target_of, url
        origin = split_url(url)[0]
        self._root = f"{origin}/"
        self._segments = resolver.site.name_of(url).split("/")[:-1] if origin == resolver.site.origin else None
        self.page = url

    def __missing__(self, href: str) -> str:
        if self._segments and (plain := _PLAIN_PATH(href)):
            start, rest = plain.groups()
            kept = max(1, len(self._segments) - len(start) // len("../"))
            target = href if start == "/" else "/".join((*self._segments[:kept], rest))
        elif href.startswith(("/", "https://", "http://")):
            target = self._target_of(self._root, href)
        elif href[:1] == "." or (href[:1].isalnum() and ":" not in href):
            target = self._target_of(self._url, href)
        else:  # such as "?page=2"
            return self._target_of(self.page, href)
        self[href] = target
        return target


def absolute(base: str, href: str | None, encoding: str = "utf-8") -> str | None:
    """The web address that an href names, if any."""
    with suppress(ValueError):
        return None if href is None else resolve(base, _with_encoded_query(href, encoding))
    return None


def _with_encoded_query(href: str, encoding: str) -> str:
    """A browser sends a query in the page's own encoding."""
    if href.isascii() or encoding.startswith("utf"):
        return href
    path, mark, query = href.partition("?")
    return path + mark + quote(query, punctuation + " \t\r\n", encoding, "url-query")


def _as_escaped_reference(error: UnicodeError) -> tuple[str, int]:
    """A character that the page's encoding lacks is sent as `&#328;`, escaped so that it does not end the query."""
    reference, end = codecs.xmlcharrefreplace_errors(error)
    return quote(reference), end


codecs.register_error("url-query", _as_escaped_reference)
