"""From bytes to a parsed document, in bounded time."""

import re
from collections import Counter, defaultdict

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

MAX_HTML_BYTES = 15 * 1024 * 1024

# The parser's time is the sum, over all tags, of their depth. This much takes it a second or two.
_MAX_NESTING_WORK = 500_000_000
_SAFE_TAG_COUNT = 40_000  # so few cannot cost much more, however they are nested
_SCAN_CHUNK = 16 * 1024
_TAG = re.compile(r"<(/?[A-Za-z][^\s/<>]*)")
_NEVER_NESTED = frozenset(
    "a area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr "
    "circle ellipse line path polygon polyline rect stop use".split()
)
_XHTML_EMPTY_TAG = re.compile(r"<(script|title|textarea|style|iframe|noscript)\b([^<>]*)/>")
_NOTABLE = "link,meta,base,title,area,frame,iframe,script,noscript,template,main"


class Document:
    def __init__(self, body: bytes, content_type: str) -> None:
        # The closing bracket keeps the decoder from panicking on a body that was cut off inside a tag.
        whole = body + b">" if body[-5:].lower() == b"<meta" else body
        self.encoding, html = html_to_unicode(content_type, whole)
        if "xhtml" in content_type.lower():
            html = _XHTML_EMPTY_TAG.sub(r"<\1\2></\1>", html)
        end = _affordable_length(html)
        self.too_deep = end < len(html)
        # With scripting, as in a browser: otherwise a tracking image in <noscript> would end the head.
        self.tree = LexborHTMLParser(html[:end], options=LexborDocumentOptions.WO_EVENTS, scripting=True)
        self.elements: defaultdict[str | None, list[LexborNode]] = defaultdict(list)
        for node in self.tree.css(_NOTABLE):
            self.elements[node.tag].append(node)

    def side_trees(self) -> list[LexborHTMLParser]:
        """Markup that selectors do not reach but visitors may: <noscript> and declarative shadow roots."""
        markup = [node.text() for node in self.elements["noscript"]]
        for node in self.elements["template"]:
            if "shadowrootmode" in node.attrs:
                markup.append((node.html or "").partition(">")[2])
        return list(map(fragment, markup))

    def title(self) -> str:
        own = (node for node in self.elements["title"] if node.parent and node.parent.tag in ("head", "body"))
        return next((" ".join(node.text().split()) for node in own), "")


def fragment(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(html[: _affordable_length(html)])


def _affordable_length(html: str) -> int:
    if len(html) < 3 * _SAFE_TAG_COUNT or html.count("<") < _SAFE_TAG_COUNT:
        return len(html)
    still_open: Counter[str] = Counter()
    depth = work = 0
    for start in range(0, len(html), _SCAN_CHUNK):
        tags = Counter(_TAG.findall(html[start : start + _SCAN_CHUNK].lower()))
        for name in {tag.lstrip("/") for tag in tags} - _NEVER_NESTED:
            change = max(tags[name] - tags[f"/{name}"], -still_open[name])
            still_open[name] += change
            depth += change
        work += depth * tags.total()
        if work > _MAX_NESTING_WORK:
            return start
    return len(html)
