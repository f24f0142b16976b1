"""The dates that a page and its headers state."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any

# These describe the site or a part of the page, so their dates are not the page's.
_NOT_THE_PAGE = {"WebSite", "Organization", "Person", "ImageObject", "Comment", "Review", "BreadcrumbList"}


@lru_cache(maxsize=256)
def http_date(text: str | None) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text or "")
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def stated_date(text: object) -> str | None:
    """A date from markup, in the form that a sitemap takes. A time without a zone leaves only its day true."""
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        if not (parsed := http_date(text)):
            return None
        moment = parsed
    offset = moment.utcoffset()
    if offset is None or offset.total_seconds() % 60 or abs(offset.total_seconds()) > 14 * 3600:
        return moment.date().isoformat()
    return moment.isoformat(timespec="seconds")


def parse_stated(text: str) -> datetime | date:
    return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)


def timestamp_of(text: str) -> float:
    moment = parse_stated(text)
    return (moment if isinstance(moment, datetime) else datetime.combine(moment, time(), UTC)).timestamp()


def json_ld_items(scripts: Iterable[str]) -> list[dict[str, Any]]:
    """The things that a page's JSON-LD is about."""
    items: list[dict[str, Any]] = []
    for script in scripts:
        with suppress(ValueError, RecursionError):
            items += _top_items(json.loads(script, strict=False))
    return items


def json_ld_date(items: Iterable[dict[str, Any]], key: str) -> str | None:
    own = (item for item in items if str(item.get("@type")) not in _NOT_THE_PAGE)
    return next(filter(None, (stated_date(item.get(key)) for item in own)), None)


def _top_items(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _top_items(item)
    elif isinstance(value, dict):
        yield value
        yield from _top_items([value.get("@graph"), value.get("mainEntity")])
