"""Telling a page's real pictures from its placeholders and tracking pixels."""

import re

from turbohtml import Element

LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(?:width|height)\s*:\s*[01]px")
_TRACKER = re.compile(
    r"(?:^|[/_.-])(?:pixel|px|beacon|track(?:er|ing)?|collect|spacer|blank|1x1|tr)(?:[/_-][^.]*)?(?:\.gif|\.php)?$"
    r"|(?:^|/)(?:pixel|spacer|blank|1x1|transparent)\.png$",
    re.IGNORECASE,
)
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|mp4|webm)$", re.IGNORECASE)
_HOST = re.compile(rb"^(?:https?:)?//[^/?]*")
# The parameters that commonly name a picture. Others may only defeat caches.
_NAMING_PARAM = re.compile(rb"(?:^|&)(?:url|src|id|file|image|img|photo|name|path)=[^&]*")


def picture_source(node: Element) -> str | None:
    """Where the picture really is: a lazy loader keeps a placeholder in `src`."""
    for name in (*LAZY_SOURCES, "src"):
        source = (node.attr(name) or "").strip()
        if source and not source.startswith("data:"):
            return source
    return None


def is_invisible(node: Element, source: str) -> bool:
    return (
        any(node.attr(side) in ("0", "1", "0px", "1px") for side in ("width", "height"))
        or bool(_HIDDEN.search(node.attr("style") or ""))
        or bool(_TRACKER.search(source.partition("?")[0]))
    )


def picture_address(node: Element) -> str | None:
    """A file is known by its path alone, but a script needs its query to say which picture it serves."""
    source = picture_source(node)
    if not source or is_invisible(node, source):
        return None
    path = source.partition("?")[0]
    return path if _MEDIA_FILE.search(path) else source


def steady_address(address: bytes) -> bytes:
    """Without cache-busters, and without the host, which may be one of a pool."""
    path, _, query = _HOST.sub(b"", address).partition(b"?")
    return path + b"".join(_NAMING_PARAM.findall(query))
