"""A page's main content: what a reader came for, without the parts that change on their own."""

from dataclasses import dataclass
from itertools import chain

from selectolax.lexbor import LexborNode
from xxhash import xxh3_64_intdigest

from crawler.page.document import Document
from crawler.page.pictures import picture_address, without_cache_busters
from crawler.page.volatile import without_clocks, without_tokens

_NEVER_CONTENT = ("script", "style", "noscript", "nav", "aside", "footer")
_AROUND_THE_CONTENT = ".sidebar,#sidebar"
# Without a <main> to go by, more has to be told by its name.
_AROUND_THE_BODY = f"{_AROUND_THE_CONTENT},#header,#footer,.footer"
_ROLES_AROUND = ("banner", "navigation", "complementary", "contentinfo")
_PICTURES = ("img", "iframe", "frame", "video", "source")
_WHITESPACE = b" \t\r\n\f"


@dataclass(slots=True)
class Content:
    text: bytes  # a line for each run of text, the title first
    pictures: bytes  # a line for each
    body_length: int

    def hashes(self) -> tuple[int, int]:
        """One that tells two pages apart, and a steadier one, which tells two versions of a page apart."""
        timeless = without_clocks(self.text)
        tokenless = without_tokens(timeless)
        dense = timeless.translate(None, _WHITESPACE)
        content_hash = xxh3_64_intdigest(dense + self.pictures)
        if tokenless == timeless and b"?" not in self.pictures:
            return content_hash, content_hash
        return content_hash, xxh3_64_intdigest(tokenless.translate(None, _WHITESPACE) + self._steady_pictures())

    def line_hashes(self) -> list[int]:
        lines = without_tokens(without_clocks(self.text)).split(b"\n") + self._steady_pictures().split(b"\n")
        return [xxh3_64_intdigest(line.translate(None, _WHITESPACE)) for line in lines]

    def _steady_pictures(self) -> bytes:
        return b"\n".join(map(without_cache_busters, self.pictures.split(b"\n")))


def main_content(document: Document, title: str) -> Content:
    """Takes the document apart, so it comes last."""
    main = _main_element(document)
    root = main or document.tree.body or document.tree.root
    if root is None:
        return Content(title.encode(), b"", 0)
    elements = document.elements
    around = root.css(_AROUND_THE_CONTENT) if main else _around_the_body(document, root)
    for node in chain(around, *(elements[tag] for tag in _NEVER_CONTENT)):
        if node.mem_id != root.mem_id:
            node.decompose(recursive=False)
    text = root.text(separator="\n", skip_empty=True)
    shown = ",".join(tag for tag in _PICTURES if elements[tag])
    pictures = filter(None, map(picture_address, root.css(shown))) if shown else ()
    return Content(f"{title}\n{text}".encode(), "\n".join(pictures).encode(), len(text))


def _around_the_body(document: Document, body: LexborNode) -> list[LexborNode]:
    selector = _AROUND_THE_BODY + (",header:not(article header)" if document.elements["header"] else "")
    return body.css(selector) + [node for node in body.css("[role]") if node.attrs["role"] in _ROLES_AROUND]


def _main_element(document: Document) -> LexborNode | None:
    visible = [node for node in document.elements["main"] if "hidden" not in node.attrs]
    if visible:
        return visible[0] if len(visible) == 1 else None
    return document.tree.css_first("[role=main]")
