"""The images of a page that are worth finding in a search: one URL for each."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from selectolax.lexbor import LexborNode

from crawler.parse.document import Document, ancestors, fragment, markup_in, parent_tag
from crawler.parse.pictures import LAZY_SOURCES, is_invisible

_LAZY_SETS = ("data-srcset", "data-lazy-srcset")
# A URL ends only at a space, so it may hold commas.
_CANDIDATE = re.compile(r"([^\s,]\S*+)(?:(?<=,)|\s*+(\d{1,6}(?:\.\d+)?)?[^,]*+)")
_PLACEHOLDER = re.compile(
    r"(?<![a-z])(?:placeholder|lazy_?load|lqip|spinner|no[-_]?image)s?(?![a-z])[^/]*$"
    r"|(?:^|/)(?:ajax-)?(?:loading|loader|blank|spacer|transparent|empty|pixel|1x1)\.\w+$|(?:^|/)gr[ae]y\.gif$",
    re.IGNORECASE,
)
_ICON = re.compile(r"(?<![a-z])(?:(?:fav)?icon|sprite|emoji|smilie|(?:gr)?avatar)s?(?![a-z])|\.ico$", re.IGNORECASE)
_MAX_SOURCES = 12
_MAX_PATH_CHARS = 200
_MAX_ICON_PIXELS = 48
_MAX_NAMED_ICON_PIXELS = 256  # anything larger is a picture, whatever its name
# What every page repeats. It also changes by itself, which would rewrite the sitemap of an unchanged site.
_SITE_FRAME = "nav,footer,aside,.sidebar,#sidebar,[role=navigation],[role=contentinfo]"
_LOGOS = ":is(header,#header,[role=banner]) img:is([src*=logo i],[class*=logo i])"
_MAX_FRAMES = 50


def image_hrefs(document: Document) -> Iterator[str]:
    frames = [node for node in document.tree.css(_SITE_FRAME)[:_MAX_FRAMES] if node.tag != "body"]
    frames = [frame for frame in frames if not any(node.tag in ("main", "article") for node in ancestors(frame))]
    framing = {node.mem_id for node in chain(document.tree.css(_LOGOS), *(it.css("img,noscript") for it in frames))}
    seen: set[str] = set()
    for node in document.tree.css("img,noscript"):
        if node.mem_id not in framing:
            for image in [node] if node.tag == "img" else fragment(markup_in(node)).tags("img"):
                # A <noscript> repeats its neighbour's picture, perhaps in another size.
                if (versions := _versions(image)) and versions[0] not in seen:
                    seen.update(versions)
                    yield versions[0]


def _versions(image: LexborNode) -> list[str]:
    """The hrefs of one picture, the best first. That is the one in `src`, which every search engine sees."""
    siblings = islice(image.parent.iter(), _MAX_SOURCES) if image.parent and parent_tag(image) == "picture" else ()
    elements = [image, *(node for node in siblings if node.tag == "source")]
    # A lazy loader keeps a placeholder in the usual attributes.
    hrefs = _hrefs(elements, LAZY_SOURCES, _LAZY_SETS) or _hrefs(elements, ("src",), ("srcset",))
    return [] if hrefs and (is_invisible(image, hrefs[0]) or _is_icon(image, hrefs[0])) else hrefs


def _hrefs(elements: list[LexborNode], singles: tuple[str, ...], sets: tuple[str, ...]) -> list[str]:
    hrefs = []
    for node in elements:
        hrefs += [(node.attrs.get(name) or "").strip() for name in singles]
        for name in sets:
            hrefs += _largest_first(node.attrs.get(name) or "")
    return [href for href in hrefs if _is_real(href)]


def _largest_first(srcset: str) -> list[str]:
    candidates = sorted(_CANDIDATE.findall(srcset), key=lambda candidate: -float(candidate[1] or 1))
    return [href.rstrip(",") for href, _ in candidates]


def _is_real(href: str) -> bool:
    return bool(href) and not href.startswith(("data:", "about:", "#", "{{")) and not _PLACEHOLDER.search(_path(href))


def _is_icon(image: LexborNode, href: str) -> bool:
    sides = ((image.attrs.get(side) or "").removesuffix("px") for side in ("width", "height"))
    pixels = max((float(side) for side in sides if side.isdecimal()), default=0)
    if _ICON.search(_path(href)) or _ICON.search(image.attrs.get("class") or ""):
        return pixels <= _MAX_NAMED_ICON_PIXELS
    return 0 < pixels <= _MAX_ICON_PIXELS


def _path(href: str) -> str:
    """Only its last two steps, since a site's own folder may be called anything."""
    return "/".join(href.partition("?")[0][-_MAX_PATH_CHARS:].split("/")[-2:])
