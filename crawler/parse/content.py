"""A page's main content: what a reader came for, without the parts that change on their own."""

from array import array
from itertools import chain

from turbohtml import Element
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from crawler.parse.document import Document
from crawler.parse.pictures import picture_address, steady_address
from crawler.parse.volatile import steady_time, without_clocks, without_tokens

_NEVER_CONTENT = ("script", "style", "noscript", "nav", "aside", "footer")
_AROUND_THE_CONTENT = ".sidebar,#sidebar"
# Without a <main> to go by, more has to be told by its name.
_AROUND_THE_BODY = f"{_AROUND_THE_CONTENT},#header,#footer,.footer"
_ROLES_AROUND = ("banner", "navigation", "complementary", "contentinfo")
_PICTURES = ("img", "iframe", "frame", "video", "source")
_SPACES = b" \t\r\f"


class Content:
    def __init__(self, text: bytes, pictures: bytes, body_length: int, language: str | None) -> None:
        self.text = text  # a line for each run of text, the title first
        self.pictures = pictures  # a line for each
        self.body_length = body_length
        self._timeless = without_clocks(text, language)
        self._steady_text = without_tokens(self._timeless)
        is_steady = b"?" not in pictures and b"//" not in pictures
        self._steady_pictures = pictures if is_steady else b"\n".join(map(steady_address, pictures.split(b"\n")))

    def hashes(self) -> tuple[int, int]:
        """One that tells two pages apart, and a steadier one, which tells two versions of a page apart."""
        content_hash = _hash(self._timeless, self.pictures)
        if (self._steady_text, self._steady_pictures) == (self._timeless, self.pictures):
            return content_hash, content_hash
        return content_hash, _hash(self._steady_text, self._steady_pictures)

    def line_hashes(self) -> bytes:
        lines = (self._steady_text.translate(None, _SPACES) + b"\n" + self._steady_pictures).split(b"\n")
        return array("I", map(xxh32_intdigest, set(lines))).tobytes()


def _hash(text: bytes, pictures: bytes) -> int:
    return xxh3_64_intdigest(text.translate(None, _SPACES + b"\n") + pictures)


def main_content(document: Document, title: str, language: str | None) -> Content:
    """Takes the document apart, so it comes last."""
    elements = document.elements
    mains = [node for node in elements["main"] if "hidden" not in node.attrs]
    with_role = [] if len(mains) == 1 else document.tree.select("[role]")
    mains = mains or [node for node in with_role if node.attr("role") == "main"][:1]
    root = mains[0] if len(mains) == 1 else document.tree.find("body") or document.tree.root
    if root is None:
        return Content(title.encode(), b"", 0, language)
    around = root.select(_AROUND_THE_CONTENT) if len(mains) == 1 else _around_the_body(document, root, with_role)
    for node in chain(around, *(elements[tag] for tag in _NEVER_CONTENT)):
        if node != root:
            node.extract()
    for node in elements["time"]:
        if (stated := node.attr("datetime")) and not node.find("time"):
            node.text = steady_time(node.text, stated)
    text = "\n".join(root.stripped_strings)
    shown = root.iter_elements(_PICTURES) if any(map(elements.get, _PICTURES)) else ()
    pictures = filter(None, map(picture_address, shown))
    return Content(f"{title}\n{text}".encode(), "\n".join(pictures).encode(), len(text), language)


def _around_the_body(document: Document, body: Element, with_role: list[Element]) -> list[Element]:
    selector = _AROUND_THE_BODY + (",header:not(article header)" if document.elements["header"] else "")
    return body.select(selector) + [node for node in with_role if node.attr("role") in _ROLES_AROUND]
