"""The dates that a page states of itself, and the times that it shows. Those of its teasers do not count."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice, takewhile
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from crawler.parse import json_ld
from crawler.parse.dates import stated_date, timestamp_of
from crawler.parse.document import Document, TextLengths, ancestors, holds, parent_tag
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
_MARKED = "[itemprop*=date],[property],span[class*=updated],span[class*=modified],span[class*=published]"
_MODIFIED = re.compile(r"modified|updated", re.IGNORECASE).search
_PUBLISHED = re.compile(r"publish|pubdate|issued|created|(?:post|entry|dc)[-_:]?date", re.IGNORECASE).search
_OF_AN_EVENT = re.compile(r"(?:\b|dt)(?:start|end|due|expir|valid|deadline|birth|death)", re.IGNORECASE).search
_DATE_TAGS = ("time", "abbr", "data")
_HEADINGS = ("h2", "h3", "h4")
_VALUES = ("datetime", "content", "value", "title")
# Trackers link "3 days ago" to that moment in their timeline.
_OTHER_TIMES = "[datetime]:not(time),a[title][href*='=20']"
_TIME_IN_A_QUERY = re.compile(r"=(20\d\d-\d\d-\d\d(?:T[^&#]{5,30})?)").search
_ISO_DATE = re.compile(rb"-[01]\d-[0-3]\d").search
_ITEM_CLASS = re.compile(r"\b(?:h-?entry|comments?|h-cite)\b").search
_MAX_ELEMENTS = 200
_MAX_HEADINGS = 5
_MAX_TIMES = 8  # of the latest; some may be in the future
_ITEM_LEVELS = 12
_MAX_TEASER_CHARS = 700
_NAME_BYTES = 20  # a link with more text is a title, and no author's name
_MAX_LABEL_CHARS = 30  # beside a link that is no part of a sentence


class PageDates:
    """The dates in one page's markup."""

    def __init__(self, document: Document, body: bytes) -> None:
        self._document = document
        # Most pages have no date in their body, and are spared the search for the elements that would hold one.
        self._may_show_one = any(map(document.elements.get, _DATE_TAGS)) or bool(
            _ISO_DATE(body, max(0, body.find(b"<body")))
        )

    def stated(self, items: list[json_ld.Item], meta: Mapping[str, str]) -> tuple[tuple[str, ...], str | None]:
        """Its dates of modification, the most trusted first, and its date of publication."""
        items = json_ld.of_the_page(items)
        modified = [json_ld.date_of(items, "dateModified"), *_dates_in(meta, _MODIFIED_METAS)]
        published = [json_ld.date_of(items, "datePublished"), *_dates_in(meta, _PUBLISHED_METAS)]
        if not any(modified) and self._may_show_one and (marked := list(self._marked_dates())):
            for dates, is_of_kind in ((modified, _MODIFIED), (published, _PUBLISHED)):
                found = {date for marks, date in marked if is_of_kind(marks)}
                dates += found if len(found) == 1 else ()  # several are those of a list
        return tuple(dict.fromkeys(filter(None, modified))), next(filter(None, published), None)

    def shown(self, root: LexborNode, leads_away: Callable[[str], bool], language: str | None) -> tuple[str, ...]:
        """The latest times in its main content, or beside its heading. `leads_away` tells an href to another page."""
        if not self._may_show_one:
            return ()
        nodes = self._document.elements["time"] + root.css(_OTHER_TIMES)
        times = [(date, node) for node in nodes if (date := _time_of(node, language))]
        times.sort(key=lambda time: -timestamp_of(time[0]))
        # A page's only time is most likely its own, even in a sidebar or beside a long link such as a commit's.
        is_lone = len({date for date, _ in times}) == 1
        name_bytes, lengths = _MAX_TEASER_CHARS if is_lone else _NAME_BYTES, TextLengths()

        def is_teaser(element: LexborNode) -> bool:
            is_small = element.is_element_node and lengths.of(element) <= _MAX_TEASER_CHARS
            return is_small and _gives_a_title(element, leads_away, name_bytes)

        def is_own(node: LexborNode) -> bool:
            around = list(ancestors(node))
            near = takewhile(lambda it: it.mem_id != root.mem_id and not self._has_heading(it), around[1:_ITEM_LEVELS])
            is_in_the_header = any(it.tag == "header" and self._has_heading(it) for it in around)
            is_beside = is_lone and any(it.tag in ("aside", "nav") for it in around)
            return (is_in_the_header or is_beside or holds(root, node)) and not any(map(is_teaser, near))

        own = (date for date, node in times[:_MAX_ELEMENTS] if not _OF_AN_EVENT(_marks_of(node)) and is_own(node))
        return tuple(dict.fromkeys(islice(own, _MAX_TIMES)))

    def _marked_dates(self) -> Iterator[tuple[str, str]]:
        elements = self._document.elements
        nodes = [node for tag in (*_DATE_TAGS, "meta") for node in elements[tag]]
        nodes += self._document.tree.css(_MARKED)
        for node in islice((node for node in nodes if parent_tag(node) != "head"), _MAX_ELEMENTS):
            marks = _marks_of(node)
            if node.tag == "time" and node.parent and not (_MODIFIED(marks) or _PUBLISHED(marks)):
                marks = node.parent.attrs.sget("class")
            if (_MODIFIED(marks) or _PUBLISHED(marks)) and (date := _value_of(node)) and self._is_own(node):
                yield marks, date

    def _is_own(self, node: LexborNode) -> bool:
        """The item that it belongs to, if any, has the page's heading, or none that links to another page."""
        for around in islice(ancestors(node), 1, _ITEM_LEVELS):
            if not around.is_element_node or self._has_heading(around):
                break
            is_item = around.tag == "article" or "itemscope" in around.attrs or "typeof" in around.attrs
            if around.tag in ("aside", "nav") or (around.tag == "li" and around.css_first("a")):
                return False
            if is_item or _ITEM_CLASS(around.attrs.sget("class")):
                kind = " ".join(around.attrs.sget(name) for name in ("class", "id", "itemtype", "typeof")).lower()
                siblings = (other for other in (around.parent or around).iter() if other.is_element_node)
                is_alone = sum(_kind_of(other) == _kind_of(around) for other in siblings) <= 1
                return (
                    is_alone
                    and not re.search("comment|review|h-cite", kind)
                    and not around.css_first(":is(h2,h3) a,a :is(h2,h3)")
                )
        return True

    def _has_heading(self, element: LexborNode) -> bool:
        return element.mem_id in self._around_headings

    @cached_property
    def _around_headings(self) -> set[int]:
        return {
            around.mem_id for heading in self._document.elements["h1"][:_MAX_HEADINGS] for around in ancestors(heading)
        }


def _dates_in(meta: Mapping[str, str], names: list[str]) -> Iterator[str | None]:
    return map(stated_date, filter(None, map(meta.get, names)))


def _marks_of(node: LexborNode) -> str:
    return " ".join(map(node.attrs.sget, _MARKS)) + " pubdate" * ("pubdate" in node.attrs)


def _value_of(node: LexborNode) -> str | None:
    values = (*map(node.attributes.get, _VALUES), node.text(deep=False))
    return next(filter(None, map(stated_date, filter(None, values))), None)


def _time_of(node: LexborNode, language: str | None) -> str | None:
    if node.tag != "a":
        return _value_of(node)
    before, text, after = (it.text()[:_MAX_TEASER_CHARS] if it else "" for it in (node.prev, node, node.next))
    words, time = " ".join(f"{before} {text} {after}".split()), _TIME_IN_A_QUERY(node.attrs.sget("href"))
    return stated_date(unquote(time[1])) if time and find_relative_time(words, 0, len(words), language) else None


def _gives_a_title(element: LexborNode, leads_away: Callable[[str], bool], name_bytes: int) -> bool:
    """It has the title of another page, as a link. A post's byline has only names."""
    length = len(element.text(strip=True))
    for link in element.css("a[href]"):
        text, parent, is_row = link.text(strip=True), link.parent or link, element.tag in ("li", "tr")
        is_headline = link.css_first("h2,h3,h4,time") or (parent.tag in _HEADINGS and parent.text(strip=True) == text)
        is_title = len(text.encode()) > name_bytes or (is_row and length - len(text) <= _MAX_LABEL_CHARS)
        stands_alone = len(parent.text(deep=False, strip=True)) <= _MAX_LABEL_CHARS
        if (is_headline or (is_title and stands_alone)) and leads_away(link.attrs.sget("href")):
            return True
    return False


def _kind_of(node: LexborNode) -> tuple[str | None, ...]:
    return node.tag, *map(node.attrs.get, ("itemtype", "typeof")), *node.attrs.sget("class").split()[:1]
