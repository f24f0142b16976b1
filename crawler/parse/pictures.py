"""Telling a page's real pictures from its placeholders and tracking pixels."""

import re

from selectolax.lexbor import LexborNode

PICTURE_TAGS = ("img", "iframe", "frame", "video", "audio", "source", "embed", "object")
LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])(?:width|height)\s*:\s*[01]px")
_TRACKER = re.compile(
    r"(?:^|[/_.-])(?:pixel|px|beacon|track(?:er|ing)?|collect|spacer|blank|1x1|tr)(?:[/_-][^.]*)?(?:\.gif|\.php)?$"
    r"|(?:^|/)(?:pixel|spacer|blank|1x1|transparent)\.png$",
    re.IGNORECASE,
)
_MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg|mp3|mp4|webm)$", re.IGNORECASE)
_HOST = re.compile(r"^(?:https?:)?//[^/?]*")
_CACHE_BUSTER = re.compile(r"(?:^|&)(?:_|t|ts|cb|rand|cache|ver|version)=[^&]*")


def picture_source(node: LexborNode) -> str | None:
    """Where the picture really is: a lazy loader keeps a placeholder in `src`."""
    for name in (*LAZY_SOURCES, "src", "data"):
        source = (node.attrs.get(name) or "").strip()
        if source and not source.startswith("data:"):
            return source
    return None


def is_invisible(node: LexborNode, source: str) -> bool:
    return (
        any(node.attrs.get(side) in ("0", "1", "0px", "1px") for side in ("width", "height"))
        or bool(_HIDDEN.search(node.attrs.get("style") or ""))
        or bool(_TRACKER.search(source.partition("?")[0]))
    )


def picture_address(node: LexborNode) -> str | None:
    """Without the host, which may be one of a pool. A file is known by its path, but a script needs its query."""
    source = picture_source(node)
    if not source or is_invisible(node, source):
        return None
    path, _, query = _HOST.sub("", source.partition("#")[0]).partition("?")
    return path if _MEDIA_FILE.search(path) else f"{path}?{_CACHE_BUSTER.sub('', query)}"
