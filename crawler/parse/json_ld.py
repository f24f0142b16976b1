"""What a page says of itself in JSON-LD. Any value may have any type."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from crawler.parse.dates import stated_date
from crawler.sitemap.entry import MAX_VIDEO_DESCRIPTION_CHARS

Item = dict[str, Any]

# These describe the site or a part of the page, so their dates are not the page's.
_NOT_THE_PAGE = ("WebSite", "Organization", "Person", "ImageObject", "Comment", "Review", "BreadcrumbList")
_THE_PAGE = ("Article", "Posting", "Page", "Recipe", "Question")  # how the names of such types end
_VALUE_KEYS = ("@value", "contentUrl", "url")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|span)(?:\s[^<>]*)?>", re.IGNORECASE)
_GAP = re.compile(r"(?:</?(?:p|br)\b[^<>]*>|[\s\x00-\x1f\ud800-\udfff\ufffe\uffff])+", re.IGNORECASE)
_MAX_TEXT_CHARS = 2 * MAX_VIDEO_DESCRIPTION_CHARS  # no field holds more, even once the markup has gone


def items_in(scripts: Iterable[str]) -> list[Item]:
    """The things that the page is about."""
    items: list[Item] = []
    for script in scripts:
        with suppress(ValueError, RecursionError):
            items += _top_items(json.loads(script, strict=False))
    return items


def with_nested(items: list[Item]) -> Iterator[Item]:
    """Also the things that they mention, each once, in the page's order."""
    waiting: list[object] = [items]
    seen = set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict) and id(value) not in seen:
            seen.add(id(value))
            waiting += reversed(value.values())
            yield value


def is_a(item: Item, *type_endings: str) -> bool:
    types = item.get("@type")
    names = types if isinstance(types, list) else [types]
    return any(isinstance(name, str) and name.endswith(type_endings) for name in names)


def of_the_page(items: list[Item]) -> list[Item]:
    """The dated items that stand for the page. Anything else, such as a video, does so only if there are none."""
    dated = [item for item in items if not item.keys().isdisjoint(("dateModified", "datePublished"))]
    return [item for item in dated if is_a(item, *_THE_PAGE)] or dated


def date_of(items: Iterable[Item], key: str) -> str | None:
    own = (item for item in items if not string_of(item.get("@type")).endswith(_NOT_THE_PAGE))
    return next(filter(None, (stated_date(string_of(item.get(key))) for item in own)), None)


def string_of(value: object) -> str:
    """The first of several values, or the one that an object stands for."""
    while isinstance(value, list | dict) and value:
        value = value[0] if isinstance(value, list) else next(filter(None, map(value.get, _VALUE_KEYS)), None)
    return str(value).strip() if type(value) in (str, int, float) else ""


def text_of(value: object) -> str:
    """One line of plain text. Templates leave entities and tags in theirs."""
    return _GAP.sub(" ", _INLINE_TAG.sub("", unescape(string_of(value)[:_MAX_TEXT_CHARS]))).strip()


def _top_items(value: object) -> Iterator[Item]:
    if isinstance(value, list):
        for item in value:
            yield from _top_items(item)
    elif isinstance(value, dict):
        yield value
        yield from _top_items([value.get("@graph"), value.get("mainEntity")])
