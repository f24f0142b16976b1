"""One spelling for each URL.

A *target* is a URL's path and query, as in an HTTP request line. Within a site, the normal target is the page's name.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from string import ascii_letters, digits
from urllib.parse import quote

from ada_url import join_url

MAX_URL_LENGTH = 2047

_UNRESERVED = frozenset(ascii_letters + digits + "-._~")
_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")
_UNSAFE = re.compile(r"[^A-Za-z0-9\-._~!$&'()*+,;=:@/?](?!(?<=%)[0-9A-Fa-f]{2})")  # but not an escape's "%"
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_PATH_SESSION = re.compile(r";(?:jsessionid|phpsessid)=[^/;]*", re.IGNORECASE)
# These names may select content, but not with such a value.
_SESSION = re.compile(r"(?:sid|session_?id)=[0-9a-f]{32}", re.IGNORECASE)
_FOLDER_ORDER = re.compile(r"C=[NMSD][;&]O=[AD]")  # the column headings of a web server's list of files
_TRACKING = re.compile(
    r"utm_.*|mtm_.*|pk_(?:campaign|kwd|source|medium|content|cid)|hsa_.*|__hs(?:tc|sc|fp)|_hs(?:enc|mi)|_ga|_gl"
    r"|(?:g|d|fb|y|tw|tt|ms)clid|msclkid|gclsrc|[gw]braid|gad_(?:source|campaignid)|srsltid|mc_[ce]id|mkt_tok"
    r"|igshid|li_fat_id|phpsessid|jsessionid|aspsessionid.*|cfid|cftoken|oscsid|zenid",
    re.IGNORECASE,
)
_TOKEN_PARAM = re.compile(r"[?&]([\w.-]+)=((?=[a-z]*\d)[0-9a-z]{8,})(?=&|$)", re.IGNORECASE)
_LEAST_PATHS = 3


def resolve(base: str, href: str) -> str | None:
    """Where a browser would go, less credentials and fragment. None if not to the web; ValueError if nowhere."""
    if not href.isascii():  # a header's bytes that are not UTF-8 arrive as surrogates
        href = _RAW_BYTE.sub(_escape, href)
    url = join_url(base, href).partition("#")[0]
    if not url.startswith(("http://", "https://")):
        return None
    origin, target = split_url(url)
    if "@" in origin:
        return f"{origin.partition('//')[0]}//{origin.rpartition('@')[2]}{target}"
    return url


def split_url(url: str) -> tuple[str, str]:
    """The origin and the target of a resolved URL."""
    slash = url.index("/", len("https://"))
    return url[:slash], url[slash:]


def escape_unsafe(target: str) -> str:
    """Escape only what a sitemap cannot hold."""
    return _UNSAFE.sub(_escape, target)


def normal_escapes(target: str) -> str:
    """The form in which two spellings of one target are equal (RFC 3986, 6.2.2)."""
    target = escape_unsafe(target)
    return _ESCAPE.sub(_normal_escape, target) if "%" in target else target


def without_tracking(target: str, also: Callable[[str], bool] = lambda name: False) -> str:
    """Drop tracking and session parameters, and those that `also` names. The rest stay as written."""
    path, _, query = target.partition("?")
    path = _PATH_SESSION.sub("", path)
    if not query or _FOLDER_ORDER.fullmatch(query):
        return path
    pairs = query.split("&")
    kept = [pair for pair in pairs if not (_is_tracking(pair) or also(pair.partition("=")[0]))]
    return f"{path}?{'&'.join(kept)}" if any(kept) else path


def _is_tracking(pair: str) -> bool:
    return bool(_TRACKING.fullmatch(pair.partition("=")[0]) or _SESSION.fullmatch(pair))


def _escape(match: re.Match[str]) -> str:
    return quote(match[0], safe="", errors="surrogateescape")


def _normal_escape(match: re.Match[str]) -> str:
    character = chr(int(match[0][1:], 16))
    return character if character in _UNRESERVED else match[0].upper()


def token_params(links: Collection[str]) -> dict[str, set[str]]:
    """Sessions under no well-known name: the parameters that put a token on most of a page's links, with the tokens."""
    paths, values = defaultdict(set), defaultdict(set)
    for link in links:
        for name, value in _TOKEN_PARAM.findall(link):
            paths[name].add(link.partition("?")[0])
            values[name].add(value)
    return {name: values[name] for name in paths if len(paths[name]) >= max(_LEAST_PATHS, len(links) / 2)}
