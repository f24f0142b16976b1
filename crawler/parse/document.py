"""From bytes to a parsed document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from crawler.parse.complexity import affordable_length

MAX_HTML_BYTES = 15 * 1024 * 1024

_XHTML_EMPTY_TAG = re.compile(r"<(script|title|textarea|style|iframe|noscript)\b([^<>]*)/>")
# Each pass over a tree costs a fifth of its parse, so one finds all the rarer elements, by ruling out the common ones.
_RARE = (
    ":not(span,a,div:not([role]),code,li,p,td,dd,dt:not([id]),em,tr,ul,dl,strong,b,i,br,section:not([role]),"
    "h2,h3,h4,th,wbr,option,path)"
)
_SHADOW_ROOT = "template[shadowrootmode]"
_WORTH_READING = re.compile(r"<(?:a|area|meta)\s", re.IGNORECASE)
# How React pairs a placeholder with the part that it streams later: by a call, or by the attributes of a template.
_REACT_PAIR = re.compile(r"""(?:\$R[CRS]\(|data-[bs]id=)["']([^"'\s]++)["'](?:, ?| data-[ps]id=)["']([^"'\s]++)""")
_REACT_DEPTH = {"$": 1, "$?": 1, "$!": 1, "$~": 1, "/$": -1}  # the comments that open and close a Suspense boundary


class Document:
    """A page's tree as a browser builds it, with its rarer elements by tag."""

    def __init__(self, body: bytes, content_type: str) -> None:
        self._source = body, content_type
        self.encoding, html = html_to_unicode(content_type, body + b"\n")  # it cannot take a last "<meta"
        if "xhtml" in content_type.lower():
            html = _XHTML_EMPTY_TAG.sub(r"<\1\2></\1>", html)
        end = affordable_length(html)
        self.is_cut = end < len(html)
        # With scripting, as in a browser: otherwise a tracking image in <noscript> would end the head.
        self.tree = LexborHTMLParser(html[:end], options=LexborDocumentOptions.WO_EVENTS, scripting=True)
        self.elements = self._rare_elements()
        if self.elements["template"]:
            self._open_shadow_roots()
            self._place_streamed_parts(html)
            self.elements = self._rare_elements()

    def again(self) -> "Document":
        """The same, whole: reading the main content takes a tree apart."""
        return Document(*self._source)

    def without_scripts(self) -> LexborHTMLParser | None:
        """What only visitors without JavaScript see, if it may lead somewhere or speak to robots."""
        html = "".join(filter(_WORTH_READING.search, map(markup_in, self.elements["noscript"])))
        return fragment(html) if html else None

    def title(self) -> str:
        own = (node for node in self.elements["title"] if parent_tag(node) in ("head", "body", "div"))
        return next((" ".join(node.text().split()) for node in own), "")

    def _rare_elements(self) -> defaultdict[str | None, list[LexborNode]]:
        elements = defaultdict(list)
        for node in self.tree.css(_RARE):
            elements[node.tag].append(node)
        return elements

    def _open_shadow_roots(self) -> None:
        """Put the content of each shadow root where a reader sees it. It may hold shadow roots of its own."""
        templates = self.tree.css(_SHADOW_ROOT)
        for template in templates:
            for root in template.template_fragments()[:1]:
                templates += root.css(_SHADOW_ROOT)
                for child in list(root.iter(include_text=True)):
                    template.insert_before(child, move=True)

    def _place_streamed_parts(self, html: str) -> None:
        """Put what React streams after its placeholders where its scripts would."""
        parts = {node.id: node for node in self.tree.css('[id*="S:"]')}
        pairs = _REACT_PAIR.findall(html) if parts else []
        partners = dict(pairs) | {second: first for first, second in pairs}
        for placeholder in self.elements["template"]:
            if (part := parts.pop(partners.get(placeholder.id, ""), None)) and not holds(part, placeholder):
                _drop_fallback(placeholder)
                placeholder.insert_before(part, move=True)
                part.unwrap(delete_empty=True)


def _drop_fallback(placeholder: LexborNode) -> None:
    """Remove what a Suspense boundary shows while it waits. The placeholder of a plain segment has nothing."""
    depth = int("B:" in str(placeholder.id))
    while depth and (node := placeholder.next):
        depth += _REACT_DEPTH.get(str(node.comment_content), 0)
        node.decompose(recursive=False)


class TextLengths(dict[int, int]):
    """How much text each element holds. A long table is measured once, and not for each of its cells."""

    def of(self, element: LexborNode) -> int:
        if element.mem_id not in self:
            self[element.mem_id] = len(element.text(strip=True))
        return self[element.mem_id]


def parent_tag(node: LexborNode) -> str | None:
    return parent.tag if (parent := node.parent) else None


def ancestors(node: LexborNode) -> Iterator[LexborNode]:
    """The node itself, and then those around it."""
    around: LexborNode | None = node
    while around:
        yield around
        around = around.parent


def holds(outer: LexborNode, node: LexborNode) -> bool:
    address = outer.mem_id
    around: LexborNode | None = node
    while around and around.mem_id != address:
        around = around.parent
    return around is not None


def markup_in(noscript: LexborNode) -> str:
    """Inside SVG, its content has been parsed already."""
    return noscript.text(deep=False)


def fragment(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(html[: affordable_length(html)])
