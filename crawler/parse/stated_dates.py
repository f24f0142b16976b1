"""The dates that a page states of itself, and not of its teasers or comments."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from selectolax.lexbor import LexborNode

from crawler.parse import json_ld
from crawler.parse.dates import stated_date
from crawler.parse.document import Document, ancestors, holds, parent_tag

_MODIFIED_METAS = (
    "article:modified_time og:updated_time datemodified dcterms.modified dc.date.modified last-modified lastmod revised"
).split()
_PUBLISHED_METAS = (
    "article:published_time datepublished dcterms.issued dc.date.issued dcterms.created dcterms.date dc.date date "
    "pubdate publishdate"
).split()
# Microdata, RDFa, microformats, and the classes that themes have made of them.
_MARKS = ("itemprop", "property", "class")
_MODIFIED = re.compile(r"modified|updated", re.IGNORECASE).search
_PUBLISHED = re.compile(r"publish|pubdate|issued|created|(?:post|entry|dc)[-_:]?date", re.IGNORECASE).search
_ITEM_CLASS = re.compile(r"\b(?:h-?entry|comments?|h-cite)\b").search
_MAX_ELEMENTS = 200
_ITEM_LEVELS = 12


def stated_dates(
    document: Document, items: list[json_ld.Item], meta: Mapping[str, str]
) -> tuple[tuple[str, ...], str | None]:
    """Its dates of modification, the most trusted first, and its date of publication."""
    modified = [json_ld.date_of(items, "dateModified"), *(stated_date(meta[n]) for n in _MODIFIED_METAS if n in meta)]
    published = [
        json_ld.date_of(items, "datePublished"),
        *(stated_date(meta[n]) for n in _PUBLISHED_METAS if n in meta),
    ]
    if not any(modified) and (marked := list(_marked_dates(document))):
        for dates, is_of_kind in ((modified, _MODIFIED), (published, _PUBLISHED)):
            found = {date for marks, date in marked if is_of_kind(marks)}
            dates += found if len(found) == 1 else ()  # several are those of a list
    return tuple(dict.fromkeys(filter(None, modified))), next(filter(None, published), None)


def _marked_dates(document: Document) -> Iterator[tuple[str, str]]:
    elements = document.elements
    nodes = [*elements["time"], *elements["abbr"], *elements["meta"], *document.tree.css("[itemprop*=date],[property]")]
    for node in islice((node for node in nodes if parent_tag(node) != "head"), _MAX_ELEMENTS):
        attributes = node.attributes
        marks = " ".join(attributes.get(name) or "" for name in _MARKS) + " pubdate" * ("pubdate" in attributes)
        if node.tag == "time" and node.parent and not (_MODIFIED(marks) or _PUBLISHED(marks)):
            marks = node.parent.attrs.sget("class")
        if _MODIFIED(marks) or _PUBLISHED(marks):
            value = attributes.get("datetime") or attributes.get("content") or attributes.get("title") or node.text()
            if (date := stated_date(value)) and _is_own(node, elements["h1"][:5]):
                yield marks, date


def _is_own(node: LexborNode, headings: list[LexborNode]) -> bool:
    """The item that it belongs to, if any, has the page's heading, or none that links to another page."""
    for around in islice(ancestors(node), 1, _ITEM_LEVELS):
        if not around.is_element_node or any(holds(around, heading) for heading in headings):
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


def _kind_of(node: LexborNode) -> tuple[str | None, ...]:
    return node.tag, *map(node.attrs.get, ("itemtype", "typeof")), *node.attrs.sget("class").split()[:1]
