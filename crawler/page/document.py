"""From bytes to a parsed document, in bounded time."""

import re
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from random import randrange

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_encoding, html_to_unicode

MAX_HTML_BYTES = 15 * 1024 * 1024

# The parser's time is the sum, over all tags, of their depth. This much takes it a second or two.
_MAX_NESTING_WORK = 300_000_000
_SAFE_TAG_COUNT = 40_000  # so few cannot cost much more, however they are nested
_SCAN_CHUNK = 32 * 1024
_SAMPLING = 16
_TAG = re.compile(rb"<(/?[A-Za-z][^\s/<>]*)")
_NEVER_NESTED = frozenset(
    b"a area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr "
    b"circle ellipse line path polygon polyline rect stop use".split()
)
_XHTML_EMPTY_TAG = re.compile(rb"<(script|title|textarea|style|iframe|noscript)\b([^<>]*)/>")
# One pass finds all that the readers need. Ruling out the commonest tags first is quicker than naming the rest.
_NOTABLE = (
    ":not(span,a,div,code,li,p,td,dd,dt,em,tr,ul,dl,strong,b,i,br,section,h2,h3,h4,pre,th,wbr,option,path,svg,input),"
    "a[rel]"
)
_WORTH_READING = re.compile(r"<(?:a|area|meta)\s", re.IGNORECASE)


class Document:
    def __init__(self, body: bytes, content_type: str) -> None:
        # The closing bracket keeps the decoder from panicking on a body that was cut off inside a tag.
        html = body + b">" if body[-5:].lower() == b"<meta" else body
        self.encoding = html_encoding(content_type, html)
        html = html.removeprefix(BOM_UTF8) if self.encoding == "utf-8" else _in_utf_8(html, content_type)
        if "xhtml" in content_type.lower():
            html = _XHTML_EMPTY_TAG.sub(rb"<\1\2></\1>", html)
        end = _affordable_length(html)
        self.too_deep = end < len(html)
        # With scripting, as in a browser: otherwise a tracking image in <noscript> would end the head.
        self.tree = LexborHTMLParser(html[:end], options=LexborDocumentOptions.WO_EVENTS, scripting=True)
        self.elements: defaultdict[str | None, list[LexborNode]] = defaultdict(list)
        for node in self.tree.css(_NOTABLE):
            self.elements[node.tag].append(node)

    def side_tree(self) -> LexborHTMLParser | None:
        """Markup that selectors do not reach but visitors may: <noscript> and declarative shadow roots."""
        markup = [node.text() for node in self.elements["noscript"]]
        for node in self.elements["template"]:
            if "shadowrootmode" in node.attrs:
                markup.append((node.html or "").partition(">")[2])
        html = "".join(filter(_WORTH_READING.search, markup))
        return fragment(html) if html else None

    def title(self) -> str:
        own = (node for node in self.elements["title"] if node.parent and node.parent.tag in ("head", "body"))
        return next((" ".join(node.text().split()) for node in own), "")


def _in_utf_8(html: bytes, content_type: str) -> bytes:
    return html_to_unicode(content_type, html)[1].encode()


def fragment(markup: str) -> LexborHTMLParser:
    html = markup.encode()
    return LexborHTMLParser(html[: _affordable_length(html)])


def _affordable_length(html: bytes) -> int:
    if len(html) < 3 * _SAFE_TAG_COUNT or html.count(b"<") < _SAFE_TAG_COUNT:
        return len(html)
    # A sample clears nearly every long page, at a fraction of the cost.
    return len(html) if _length_by_sample(html, _SAMPLING) == len(html) else _length_by_sample(html, 1)


def _length_by_sample(html: bytes, one_in: int) -> int:
    still_open: Counter[bytes] = Counter()
    depth = work = 0
    size = _SCAN_CHUNK // one_in
    for start in range(0, len(html), _SCAN_CHUNK):
        offset = start + randrange(one_in) * size  # so that no page can be written to slip past
        tags = Counter(_TAG.findall(html[offset : offset + size].lower()))
        for name in {tag.lstrip(b"/") for tag in tags} - _NEVER_NESTED:
            change = max(tags[name] - tags[b"/" + name], -still_open[name])
            still_open[name] += change
            depth += change
        work += depth * tags.total() * one_in**2
        if work > _MAX_NESTING_WORK / min(one_in, 2):
            return start
    return len(html)
