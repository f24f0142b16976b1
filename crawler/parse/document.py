"""From bytes to a parsed document, in bounded time."""

import re
from collections import Counter, defaultdict

from turbohtml import Element, Namespace, Node, parse
from w3lib.encoding import html_to_unicode

MAX_HTML_BYTES = 15 * 1024 * 1024

# The parser's time is the sum, over all tags, of their depth. This much takes it a second or two.
_MAX_NESTING_WORK = 300_000_000
_MAX_DEPTH = 512  # like a browser, it puts deeper elements side by side
_SCAN_CHUNK = 32 * 1024
_TAG = re.compile(r"<(/?[A-Za-z][^\s/<>]*)")
_NEVER_NESTED = frozenset(
    "a area base br col dd dt embed hr img input li link meta option p param source td th tr track wbr "
    "circle ellipse line path polygon polyline rect stop use".split()
)
_XHTML_EMPTY_TAG = re.compile(r"<(script|title|textarea|style|iframe|noscript)\b([^<>]*)/>")
# One pass finds all that the readers ask for by name.
_NOTABLE = frozenset(
    "base title meta link script style noscript template main header nav aside footer "
    "area frame iframe img video source time".split()
)
_WORTH_READING = re.compile(r"<(?:a|area|meta)\s", re.IGNORECASE)


class Document:
    def __init__(self, body: bytes, content_type: str) -> None:
        # The closing bracket keeps the decoder from panicking on a body that was cut off inside a tag.
        self.encoding, html = html_to_unicode(content_type, body + b">" if body[-5:].lower() == b"<meta" else body)
        if "xhtml" in content_type.lower():
            html = _XHTML_EMPTY_TAG.sub(r"<\1\2></\1>", html)
        end = _affordable_length(html)
        self.html, self.too_deep = html[:end], end < len(html)
        # With scripting, as in a browser: otherwise a tracking image in <noscript> would end the head.
        self.tree = parse(self.html, positions=False, scripting=True, allow_declarative_shadow_roots=False)
        self.elements = self._notable()
        if self.elements["template"]:
            self.tree.remove("template:not([shadowrootmode])")  # only a shadow root is shown
            self.elements = self._notable()

    def without_scripts(self) -> Node | None:
        """What only visitors without JavaScript see, if it may lead somewhere or speak to robots."""
        html = "".join(filter(_WORTH_READING.search, map(markup_in, self.elements["noscript"])))
        return fragment(html) if html else None

    def title(self) -> str:
        own = (node for node in self.elements["title"] if parent_tag(node) in ("head", "body"))
        return next((" ".join(node.text.split()) for node in own), "")

    def _notable(self) -> defaultdict[str, list[Element]]:
        elements = defaultdict(list)
        for node in self.tree.iter_elements(_NOTABLE):
            elements[node.tag].append(node)
        return elements


def parent_tag(node: Element) -> str | None:
    return getattr(node.parent, "tag", None)


def markup_in(noscript: Element) -> str:
    """Inside SVG, its content has been parsed already."""
    return noscript.text if noscript.namespace is Namespace.HTML else ""


def fragment(html: str) -> Node:
    return parse(html[: _affordable_length(html)], positions=False)


def _affordable_length(html: str) -> int:
    safe_count = _MAX_NESTING_WORK // _MAX_DEPTH
    if len(html) < len("<b>") * safe_count or html.count("<") < safe_count:
        return len(html)
    still_open: Counter[str] = Counter()
    depth = work = 0
    for start in range(0, len(html), _SCAN_CHUNK):
        tags = Counter(_TAG.findall(html[start : start + _SCAN_CHUNK].lower()))
        for name in {tag.lstrip("/") for tag in tags} - _NEVER_NESTED:
            change = max(tags[name] - tags[f"/{name}"], -still_open[name])
            still_open[name] += change
            depth += change
        work += min(depth, _MAX_DEPTH) * tags.total()
        if work > _MAX_NESTING_WORK:
            return start
    return len(html)
