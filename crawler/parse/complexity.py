"""How much of a page the parser can be given. A parse cannot be interrupted, and some markup takes Lexbor minutes."""

import re
from collections import Counter
from itertools import islice

_ALWAYS_AFFORDABLE_CHARS = 256 * 1024
_MAX_WORK = 300_000_000  # in steps through the open elements; about a second's worth
_REOPENING_COST = 100  # an unclosed formatting element is made anew in every later paragraph
_ATTRIBUTE_COST = 10  # squared, for the attributes of one tag
_TAGS_AT_ONCE = 1000
_LONG_TAG = 2000
_FORMATTING = frozenset("b big code em font i nobr s small strike strong tt u".split())
_NEVER_NESTED = frozenset(
    "a area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr "
    "circle ellipse line path polygon polyline rect stop use".split()
)
_ATTRIBUTE = r"""\s++[^\s<>="']++(?:=(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
# A tag's name with that of its first attribute; or the whole tag, if it is for formatting or has very many.
_TAG = re.compile(
    rf"<(?:script[^<]*+(?:<(?!/script)[^<]*+)*+|(/\w[^\s/<>]*+|(?:{'|'.join(_FORMATTING)})\s[^<>]*+"
    rf"|[a-z][^\s/<>]*+(?:(?=[^<>]{{{_LONG_TAG}}})(?:{_ATTRIBUTE}){{500,}}+|\s++[^\s<>=]++)?+))".encode()
)


def affordable_length(html: str) -> int:
    if len(html) <= _ALWAYS_AFFORDABLE_CHARS:
        return len(html)
    markup = html.encode("ascii", "replace").lower()  # of the same length, and far quicker to search
    tags, work = _TAG.findall(markup), 0
    still_open: Counter[str] = Counter()
    known: set[bytes] = set()
    styles: set[bytes] = set()
    for start in range(0, len(tags), _TAGS_AT_ONCE):
        names: Counter[str] = Counter()
        for tag, count in Counter(tags[start : start + _TAGS_AT_ONCE]).items():
            name, *attributes = tag.decode().split() or [""]
            names[name] += count
            (styles if name in _FORMATTING else known).add(tag)
            work += count * (len(attributes) ** 2 // _ATTRIBUTE_COST + len(known) // 8)
        for name in {name.lstrip("/") for name in names} - _NEVER_NESTED - {""}:
            still_open[name] += names[name] - names[f"/{name}"]
        # The end of a cell closes its formatting, and no more than three of one style are reopened.
        still_open = +still_open - Counter({name: still_open[name] for name in _FORMATTING if names["td"]})
        reopened = min(sum(still_open[name] for name in _FORMATTING), 3 * len(styles))
        work += (still_open.total() + _REOPENING_COST * reopened) * _TAGS_AT_ONCE
        if work > _MAX_WORK:
            sizes = list(map(len, tags[start : start + _TAGS_AT_ONCE]))
            start += sizes.index(max(sizes)) if max(sizes) > _LONG_TAG else 0
            return next(islice(_TAG.finditer(markup), start, None)).start()
    return len(html)
