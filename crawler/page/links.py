"""From hrefs to the targets that they name on the site."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from string import punctuation
from urllib.parse import quote

from crawler.page.facts import INVALID
from crawler.urls.normal import MAX_URL_LENGTH, resolve, split_url
from crawler.urls.site import Site

# A path that resolving and normalising would leave as it is. Most hrefs are like this.
_PLAIN_PATH = re.compile(r"(?:/[\w~-][\w.~-]*)*/?", re.ASCII).fullmatch
_HEADER_LINK = re.compile(r'<([^<>]*)>((?:[^,"<]|"[^"]*")*)')
_HEADER_PARAM = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))')
_REFRESH = re.compile(r"\s*([\d.]+)\s*[;,\s]\s*(?:url\s*=\s*)?(.+)", re.IGNORECASE | re.DOTALL)


class Resolver:
    """Resolves the hrefs of one site, remembering the recent ones."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._cached_target = lru_cache(maxsize=50_000)(self._target)

    def targets(self, base: str, hrefs: Iterable[str], encoding: str = "utf-8") -> list[str]:
        """The distinct targets on the site, in the page's order."""
        origin, base_target = split_url(base)
        at_home = origin == self.site.origin
        root = origin + "/"
        folder = origin + base_target.partition("?")[0].rpartition("/")[0] + "/"
        target_of = self._cached_target
        found = []
        for href in dict.fromkeys(hrefs):
            first = href[:1]
            if first == "/" and at_home and _PLAIN_PATH(href):
                found.append(href)
                continue
            href = href.partition("#")[0]
            if encoding != "utf-8":
                href = _with_encoded_query(href, encoding)
            # The less of the base that an href depends on, the more pages share its answer.
            if first == "/" or href.startswith(("https://", "http://")):
                found.append(target_of(root, href))
            elif first == "." or (first.isalnum() and ":" not in href):
                found.append(target_of(folder, href))
            else:
                found.append(target_of(base, href))
        return list(filter(None, dict.fromkeys(found)))

    def _target(self, base: str, href: str) -> str:
        try:
            url = resolve(base, href)
        except ValueError:
            return INVALID + href.strip()[:MAX_URL_LENGTH]
        name = self.site.name_of(url) if url else ""
        return name[: 2 * MAX_URL_LENGTH] if name.startswith("/") else ""


def absolute(base: str, href: str | None, encoding: str = "utf-8") -> str | None:
    """The web address that an href names, if any."""
    with suppress(ValueError):
        return None if href is None else resolve(base, _with_encoded_query(href, encoding))
    return None


def header_links(values: Iterable[str]) -> Iterator[dict[str, str | None]]:
    """The links of `Link` headers, in the shape of a <link>'s attributes."""
    for value in values:
        for href, params in _HEADER_LINK.findall(value):
            named = {name.lower(): quoted or bare for name, quoted, bare in _HEADER_PARAM.findall(params)}
            yield {**named, "href": href}


def refresh_of(content: str) -> tuple[bool, str] | None:
    """Whether a refresh is instant, and its href."""
    if not (match := _REFRESH.match(content)):
        return None
    href = match[2].strip()
    if href[:1] in ("'", '"'):
        href = href[1:].partition(href[0])[0]
    return not match[1].partition(".")[0].strip("0"), href


def _with_encoded_query(href: str, encoding: str) -> str:
    """A browser sends a query in the page's own encoding."""
    if href.isascii() or encoding.startswith("utf"):
        return href
    path, mark, query = href.partition("?")
    return path + mark + quote(query, punctuation + " \t\r\n", encoding, "xmlcharrefreplace")
