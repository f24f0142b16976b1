"""The dates that a page states of itself, and the times that it shows. Those of its teasers do not count."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice, takewhile
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from crawler.parse import json_ld
from crawler.parse.cards import MAX_CARD_CHARS, MAX_LABEL_CHARS, parent_of, stands_alone
from crawler.parse.dates import stated_date, timestamp_of
from crawler.parse.document import Document, TextLengths, ancestors, holds
from crawler.parse.relative_times import find_relative_time

_MODIFIED_METAS = (
    "article:modified_time og:updated_time datemodified dcterms.modified dc.date.modified last-modified lastmod revised"
).split()
_PUBLISHED_METAS = (
    "article:published_time datepublished dcterms.issued dc.date.issued dcterms.created dcterms.date dc.date date "
    "pubdate publishdate"
).split()
# Microdata, RDFa, microformats, and the classes that themes have made of them.
_MARKS = ("itemprop", "property", "class")
_MARKED = (
    "body :is(time,abbr,data,meta,[itemprop*=date],[property],"
    "span[class*=updated],span[class*=modified],span[class*=published])"
)
_MODIFIED, _PUBLISHED = "modified|updated", "publish|pubdate|issued|created|(?:post|entry|dc)[-_:]?date"
_MARKS_A_DATE = re.compile(f"{_MODIFIED}|{_PUBLISHED}").search
_OF_AN_EVENT = re.compile(r"(?:\b|dt)(?:start|end|due|expir|valid|deadline|birth|death)").search
_OF_ANOTHER = re.compile(r"^(?:aside|nav) |\b(?:comments?|reviews?|h-cite)\b").search  # in a tag and its names
_NAMES = ("class", "id", "itemtype", "typeof")
_DATE_TAGS = ("time", "abbr", "data")
_HEADINGS = ("h2", "h3", "h4")
_VALUES = ("datetime", "content", "value", "title")
# Trackers link "3 days ago" to that moment in their timeline.
_OTHER_TIMES = "[datetime]:not(time),a[title][href*='=20']"
_TIME_IN_A_QUERY = re.compile(r"=(20\d\d-\d\d-\d\d(?:T[^&#]{5,30})?)").search
_ISO_DATE = re.compile(rb"-[01]\d-[0-3]\d").search
_MAX_ELEMENTS = 200
_MAX_HEADINGS = 5
_MAX_TIMES = 8  # of the latest; some may be in the future
_ITEM_LEVELS = 12
_NAME_BYTES = 20  # a link with more text is a title, and no author's name


class PageDates:
    """The dates in one page's markup."""

    def __init__(self, document: Document, body: bytes, leads_away: Callable[[str], bool]) -> None:
        """`leads_away` tells an href to another page."""
        self._document, self._leads_away, self._lengths = document, leads_away, TextLengths()
        # Most pages have no date in their body, and are spared the search for the elements that would hold one.
        self._may_show_one = any(map(document.elements.get, _DATE_TAGS)) or bool(
            _ISO_DATE(body, max(0, body.find(b"<body")))
        )

    def stated(self, items: list[json_ld.Item], meta: Mapping[str, str]) -> tuple[tuple[str, ...], str | None]:
        """Its dates of modification, the most trusted first, and its date of publication."""
        items = json_ld.of_the_page(items)
        modified = [json_ld.date_of(items, "dateModified"), *_dates_in(meta, _MODIFIED_METAS)]
        published = [json_ld.date_of(items, "datePublished"), *_dates_in(meta, _PUBLISHED_METAS)]
        if not any(modified) and self._may_show_one:
            marked = self._marked_dates()
            if max(map(len, marked.values())) == 1:  # several of one kind are those of a list
                modified += marked[_MODIFIED]
                published += marked[_PUBLISHED]
        return tuple(dict.fromkeys(filter(None, modified))), next(filter(None, published), None)

    def shown(self, root: LexborNode, language: str | None) -> tuple[str, ...]:
        """The latest times in its main content, or beside its heading."""
        if not self._may_show_one:
            return ()
        nodes = self._document.elements["time"] + root.css(_OTHER_TIMES)
        times = [(date, node) for node in nodes if (date := _time_of(node, language))]
        times.sort(key=lambda time: -timestamp_of(time[0]))
        # A page's only time is most likely its own, even in a sidebar or beside a long link such as a commit's.
        is_lone = len({date for date, _ in times}) == 1
        name_bytes, outer = MAX_CARD_CHARS if is_lone else _NAME_BYTES, self._outer | {root.mem_id}

        def is_own(node: LexborNode) -> bool:
            around = list(ancestors(node))
            is_in_the_header = any(it.tag == "header" and it.mem_id in outer for it in around)
            is_beside = is_lone and any(it.tag in ("aside", "nav") for it in around)
            is_anothers = _OF_AN_EVENT(_marks_of(node)) or self._has_a_teaser(_parts_around(node, outer), name_bytes)
            return (is_in_the_header or is_beside or holds(root, node)) and not is_anothers

        own = (date for date, node in times[:_MAX_ELEMENTS] if is_own(node))
        return tuple(dict.fromkeys(islice(own, _MAX_TIMES)))

    def _marked_dates(self) -> dict[str, set[str]]:
        """By their kind. An element that has no such mark may have it from its parent."""
        found: dict[str, set[str]] = {_MODIFIED: set(), _PUBLISHED: set()}
        for node in self._document.tree.css(_MARKED)[:_MAX_ELEMENTS]:
            marks = next(filter(_MARKS_A_DATE, map(_marks_of, (node, parent_of(node)))), "")
            for kind, dates in found.items():
                if re.search(kind, marks) and (date := _value_of(node)) and self._speaks_for_the_page(node):
                    dates.add(date)
        return found

    def _speaks_for_the_page(self, node: LexborNode) -> bool:
        """It is in no sidebar, comment, review or teaser."""
        parts = _parts_around(node, self._outer)
        names = (" ".join([str(part.tag), *map(part.attrs.sget, _NAMES)]).lower() for part in parts)
        return not (any(map(_OF_ANOTHER, names)) or self._has_a_teaser(parts, _NAME_BYTES))

    def _has_a_teaser(self, parts: list[LexborNode], name_bytes: int) -> bool:
        """One of them is small, and has the title of another page as a link."""
        small = takewhile(lambda part: self._lengths.of(part) <= MAX_CARD_CHARS, parts)
        titles = (link for part in small for link in part.css("a[href]") if _is_title(link, part, name_bytes))
        return any(self._leads_away(link.attrs.sget("href")) for link in titles)

    @cached_property
    def _outer(self) -> set[int]:
        """The elements that hold the page's heading or its whole body, and so are no mere part of it."""
        nodes = self._document.elements["h1"][:_MAX_HEADINGS] + self._document.elements["body"]
        return {around.mem_id for node in nodes for around in ancestors(node)}


def _parts_around(node: LexborNode, outer: set[int]) -> list[LexborNode]:
    return list(takewhile(lambda around: around.mem_id not in outer, islice(ancestors(node), 1, _ITEM_LEVELS)))


def _dates_in(meta: Mapping[str, str], names: list[str]) -> Iterator[str | None]:
    return map(stated_date, filter(None, map(meta.get, names)))


def _marks_of(node: LexborNode) -> str:
    return " ".join(map(node.attrs.sget, _MARKS)).lower() + " pubdate" * ("pubdate" in node.attrs)


def _value_of(node: LexborNode) -> str | None:
    values = (*map(node.attributes.get, _VALUES), node.text(deep=False))
    return next(filter(None, map(stated_date, filter(None, values))), None)


def _time_of(node: LexborNode, language: str | None) -> str | None:
    if node.tag != "a":
        return _value_of(node)
    before, text, after = (it.text()[:MAX_CARD_CHARS] if it else "" for it in (node.prev, node, node.next))
    words, time = " ".join(f"{before} {text} {after}".split()), _TIME_IN_A_QUERY(node.attrs.sget("href"))
    return stated_date(unquote(time[1])) if time and find_relative_time(words, 0, len(words), language) else None


def _is_title(link: LexborNode, part: LexborNode, name_bytes: int) -> bool:
    """It is a headline, or is long, or is most of a list's row. A post's byline has only names."""
    text, parent = link.text(strip=True), parent_of(link)
    is_headline = link.css_first("h2,h3,h4,time") or (parent.tag in _HEADINGS and parent.text(strip=True) == text)
    fills_a_row = part.tag in ("li", "tr") and len(part.text(strip=True)) - len(text) <= MAX_LABEL_CHARS
    return bool(is_headline) or (stands_alone(link) and (fills_a_row or len(text.encode()) > name_bytes))
