"""Spell a URL so that the sitemap schemas accept it."""

import re

from ada_url import idna_to_ascii

from crawler.urls.normal import escape_unsafe

_FULL_URL = re.compile(r"https?://(?:[\w.-]++|\[[\da-f:.]++\])(?::\d{1,5})?(?:[/?#]|\Z)", re.IGNORECASE)
_PIECES = re.compile(r"(?:([^/?#]*//)([^/?#]*@)?([^/?#]*))?(.*)", re.DOTALL)


def is_full_url(text: str) -> bool:
    return _FULL_URL.match(text) is not None


def as_loc(url: str) -> str:
    """Percent-encode what a URI cannot hold, and leave the rest of an absolute URL as it is written."""
    if url.isascii() and escape_unsafe(url) == url:
        return url
    scheme, user, host, rest = _PIECES.findall(url)[0]
    path, mark, fragment = rest.partition("#")
    return f"{scheme}{_encode(user)}{_ascii_host(host)}{_encode(path)}{mark}{_encode(fragment)}"


def _encode(text: str) -> str:
    """A caller's text may hold any lone surrogate, and not only those that stand for a byte."""
    return escape_unsafe(text.encode(errors="surrogatepass").decode(errors="surrogateescape"))


def _ascii_host(host: str) -> str:
    """A name that no host can have, as with a lone surrogate, comes out empty."""
    if host.isascii():
        return host
    name, colon, port = host.encode(errors="surrogatepass").decode(errors="replace").partition(":")
    return f"{idna_to_ascii(name).decode()}{colon}{port}"
