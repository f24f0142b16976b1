"""The protocol's rules for the fields of one entry."""

import re
from collections.abc import Iterator
from datetime import datetime

from crawler.sitemap.dates import is_future, parse_date, parse_w3c_date
from crawler.sitemap.entry import CHANGEFREQS
from crawler.sitemap.names import FOREIGN
from crawler.sitemap.reader.raw import Defect, Element, Item, Kind
from crawler.urls.loc import as_loc, is_full_url
from crawler.urls.normal import MAX_URL_LENGTH

_FIELDS: dict[Kind | None, dict[str, int]] = {
    "urlset": {"loc": 0, "lastmod": 1, "changefreq": 2, "priority": 3},
    "index": {"loc": 0, "lastmod": 1},
}
_EXTENSION_RANK = 4
_BAIDU_MOBILE = f"{FOREIGN}mobile"  # Baidu wants it straight after <loc>
_FIRST_YEAR_OF_THE_WEB = 1991
_USUAL_PRIORITIES = {str(tenths / 10) for tenths in range(11)}  # these need no parsing


def field_defects(item: Item, kind: Kind | None, now: datetime) -> Iterator[Defect]:
    if defect := _loc_defect(item):
        yield defect
    if item.lastmod is not None and (defect := _lastmod_defect(item, item.lastmod, kind, now)):
        yield defect
    if kind in _FIELDS:
        yield from _element_defects(item.element, _FIELDS[kind])


def _loc_defect(item: Item) -> Defect | None:
    check, loc = "invalid-loc", item.loc
    if not loc:
        message = "The entry has no URL."
    elif not is_full_url(loc):
        message = "It is not a full URL with http:// or https:// and a host."
    elif len(loc) > MAX_URL_LENGTH:
        message = f"It has {len(loc):,} characters; the limit is {MAX_URL_LENGTH:,}."
    elif as_loc(loc) == loc:
        if "#" not in loc:
            return None
        check, message = "fragment-loc", f"Its fragment makes it no other page than {loc.partition('#')[0]}"
    elif loc.isprintable() and as_loc(plain := re.sub(r"[^ -~]", "x", loc)) == plain:
        check, message = "unescaped-loc", f"It should be written as {as_loc(loc)}"
    else:
        message = f"It has characters that a URL cannot hold. Encoded, it is {as_loc(loc)}"
    return Defect(check, message, item.line_of("loc"))


def _lastmod_defect(item: Item, text: str, kind: Kind | None, now: datetime) -> Defect | None:
    if kind == "rss":
        if not (moment := parse_date(text)):
            return Defect("invalid-lastmod", f"{text!r} is not an RFC 822 date.", item.line_of("pubdate"), "feed date")
    elif not (moment := parse_w3c_date(text)):
        message = f"{text!r} is not a W3C date, or date and time with a zone."
        return Defect("invalid-lastmod", message, item.line_of("lastmod"))
    if moment.year < _FIRST_YEAR_OF_THE_WEB and kind in _FIELDS:  # a feed must give a date, known or not
        return Defect("ancient-lastmod", f"No web page was last changed in {moment.year}.", item.line_of("lastmod"))
    if is_future(moment, now):
        return Defect("future-lastmod", f"{text} is in the future.", item.line_of("lastmod"))
    return None


def _element_defects(entry: Element, ranks: dict[str, int]) -> Iterator[Defect]:
    seen = set()
    latest, latest_rank = "", -1
    for child in entry.children:
        if (name := child.name) == _BAIDU_MOBILE:
            continue
        rank = ranks.get(name, _EXTENSION_RANK)
        if rank == _EXTENSION_RANK:
            if ":" not in name:
                yield Defect("invalid-element", f"<{entry.name}> cannot hold <{name}>.", child.line)
                continue
        elif name in seen:
            yield Defect("invalid-element", f"<{entry.name}> has more than one <{name}>.", child.line)
        elif rank < latest_rank:
            yield Defect("element-order", f"<{name}> must come before <{latest}>.", child.line)
        elif child.children:
            yield Defect("invalid-element", f"<{name}> cannot hold other elements.", child.line)
        seen.add(name)
        latest, latest_rank = name, rank
        if name == "changefreq" and child.text not in CHANGEFREQS:
            yield Defect("invalid-changefreq", f"{child.text!r} is not a changefreq.", child.line)
        elif name == "priority" and child.text not in _USUAL_PRIORITIES and child.number(0, 1) is None:
            yield Defect("invalid-priority", f"{child.text!r} is not a number from 0.0 to 1.0.", child.line)
