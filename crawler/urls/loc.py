"""Spell a URL so that the sitemap schemas accept it."""

import re
from urllib.parse import quote

# RFC 3986 allows these in a path or a query, and a `%` where it starts an escape.
SAFE = r"A-Za-z0-9\-._~!$&'()*+,;=:@/?"
_UNSAFE = re.compile(rf"[^{SAFE}%]+|%(?![0-9A-Fa-f]{{2}})")
_ALL_SAFE = re.compile(rf"[{SAFE}]*")
_PIECES = re.compile(r"(?:([^/?#]*//)([^/?#]*@)?([^/?#]*))?(.*)", re.DOTALL)


def as_loc(url: str) -> str:
    """Percent-encode what a URI cannot hold, and leave the rest of an absolute URL as it is written."""
    if _ALL_SAFE.fullmatch(url):
        return url
    scheme, user, host, rest = _PIECES.findall(url)[0]
    path, mark, fragment = rest.partition("#")
    return f"{scheme}{_encode(user)}{_ascii_host(host)}{_encode(path)}{mark}{_encode(fragment)}"


def _encode(text: str) -> str:
    return _UNSAFE.sub(lambda unsafe: quote(unsafe[0], errors="surrogatepass"), text)


def _ascii_host(host: str) -> str:
    if host.isascii():
        return host
    from ada_url import idna_to_ascii

    name, colon, port = host.partition(":")
    return f"{idna_to_ascii(name).decode()}{colon}{port}"
