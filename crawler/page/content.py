"""A page's main content: what a reader came for, without the parts that change on their own."""

import re
from dataclasses import dataclass
from string import ascii_letters

from selectolax.lexbor import LexborNode
from xxhash import xxh3_64_intdigest

from crawler.page.document import Document
from crawler.page.pictures import picture_identity

_AROUND_THE_CONTENT = "script,style,noscript,nav,aside,footer,.sidebar,#sidebar"
# Without a <main> to go by, more has to be told by its name.
_AROUND_THE_BODY = (
    f"{_AROUND_THE_CONTENT},header:not(article header),#header,#footer,.footer,"
    "[role=banner],[role=navigation],[role=complementary],[role=contentinfo]"
)
_WHITESPACE = b" \t\r\n\f"
# Each form starts at a digit, which makes the search many times quicker.
_VOLATILE = re.compile(
    rb"""\d(?:
        (?:\d{0,3}[-/.]\d\d?[-/.]\d{1,4}|\d?\ [A-Za-z]{3,9}\ \d{4}|\d?,\ \d{4})   # a date and its time
            (?:T|,?\ (?:at\ )?)\d\d?:\d\d:\d\d[\d.]*(?:\ ?[AaPp][Mm])?
        |\d?:\d\d:\d\d[\d.]*(?:\ ?[AaPp][Mm])?                                   # a clock
        |(?=[\d-]{0,32}[a-f])[\da-f-]{11,}                                       # a hex token or UUID
        |(?<=1)[6-9]\d{8}[\d.]*                                                  # Unix time
        |\d{0,3}\ (?:second|minute|hour|day|week|month|year)s?\ ago
        |\.\d{3,}\ ?(?:seconds|sec|ms|s)\b                                       # a page timing itself
    )""",
    re.VERBOSE,
)
_VOLATILE_LEAD = ascii_letters.encode() + b", "  # a token's first letters, a weekday's or month's name


@dataclass(slots=True)
class Content:
    text: bytes  # a line for each run of text, the title first
    pictures: bytes  # a line for each
    body_length: int

    def hashes(self) -> tuple[int, int]:
        """A hash of the content, and one that clocks and tokens do not move."""
        exact = self._hash(self.text)
        *pieces, rest = _VOLATILE.split(self.text)
        if not pieces:
            return exact, exact
        return exact, self._hash(b"".join(piece.rstrip(_VOLATILE_LEAD) for piece in pieces) + rest)

    def _hash(self, text: bytes) -> int:
        return xxh3_64_intdigest(text.translate(None, _WHITESPACE) + self.pictures)


def main_content(document: Document, title: str) -> Content:
    """Takes the document apart, so it comes last."""
    root, around = _main_element(document), _AROUND_THE_CONTENT
    if root is None:
        root, around = document.tree.body or document.tree.root, _AROUND_THE_BODY
    if root is None:
        return Content(title.encode(), b"", 0)
    for node in root.css(around):
        if node.mem_id != root.mem_id:
            node.decompose(recursive=False)
    text = root.text(separator="\n", skip_empty=True)
    pictures = filter(None, map(picture_identity, root.css("img,iframe,frame,video,source")))
    return Content(f"{title}\n{text}".encode(), "\n".join(pictures).encode(), len(text))


def _main_element(document: Document) -> LexborNode | None:
    visible = [node for node in document.elements["main"] if "hidden" not in node.attrs]
    if visible:
        return visible[0] if len(visible) == 1 else None
    return document.tree.css_first("[role=main]")
