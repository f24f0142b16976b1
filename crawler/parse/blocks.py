"""A page's main content, as one list of blocks: its title, runs of text, pictures and links."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, filterfalse, islice
from urllib.parse import unquote_plus

from selectolax.lexbor import LexborNode
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from crawler.parse.document import Document, ancestors, holds
from crawler.parse.page import LONG_BLOCK, Blocks, Page, ParseOptions
from crawler.parse.pictures import PICTURE_TAGS, picture_address

_MAX_SHORT_PAGE = 128  # blocks. Junk is short, so only such pages need the form of every block.
_MARK_BYTES = 3  # as of a dash or an arrow
_MAX_PICTURES = 200
_UNSEEN_TAGS = ("script", "style", "noscript", "select", "textarea")
_FRAME_TAGS = ("header", "aside", "footer")
_FRAME = "[role],.sidebar,#sidebar,#header,#footer,.footer"
_CODE_TAGS, _TOKEN_TAGS = ("pre", "dt"), ("span", "code", "em")  # a manual's <dt> with an id is a signature
_MAIN_TAGS = ("div", "section", "article")  # that may have the role
_FRAME_ROLES = (None, "banner", "navigation", "complementary", "contentinfo")
_SPACES = b" \t\r\n\f"
# Two patterns, as one that opens with a fixed byte is searched for several times as fast.
_LATIN_1_MARKS = re.compile(rb"\xc2[\xa0\xab\xad\xbb]")
_PUNCTUATION = re.compile(rb"\xe2\x80[\x80-\x9f\xa6\xaf]")
_PLAIN_MARKS = {"\u2026".encode(): b"..."} | {chr(dash).encode(): b"-" for dash in range(0x2010, 0x2016)}
_OTHER_NON_LETTERS = re.compile(r"[^\0-\x7f](?<![^\W\d])")
_ONLY_LETTERS = bytes(byte if not 0 < byte < 128 or chr(byte).isalpha() else ord(" ") for byte in range(256))
# All but digits and the ends of blocks. The last four bytes begin the digits of scripts that have their own.
_ALL_BUT_DIGITS = bytes(set(range(256)) - set(b"0123456789\0\xd9\xdb\xe0\xef"))
_JUMP = re.compile("\0#[^\0\1]*")
_NUMBERS = re.compile(r"\d\d{0,17}").findall


class MainContent:
    """The blocks of one page, as text. Making it takes the document apart."""

    def __init__(self, document: Document, root: LexborNode, title: str) -> None:
        self._document, self.root, self.title = document, root, title
        self.pictures = [address for address, _ in pictures_in(document, root)]
        self._heading = next((node.text() for node in document.elements["h1"][:5] if holds(root, node)), "")
        anchors = root.css("a[href]")
        self._link_texts = list(map(LexborNode.text_lexbor, anchors))
        self.hrefs = [node.attrs.sget("href") for node in anchors]
        for node in anchors:
            node.decompose(False)
        self._runs = list(filter(None, root.text(separator="\0", skip_empty=True).split("\0")))

    def is_shorter_than(self, length: int) -> bool:
        return len(self._runs) + len(self.hrefs) < length and len(self.text()) < length

    def text(self) -> str:
        return "\n".join(filter(None, map(str.strip, chain(self._runs, self._link_texts))))

    def describe(self, page: Page, target: str, reader: int) -> None:
        """Give the page its blocks, a hash that tells two pages apart, and one that also covers its links' targets."""
        texts = [self.title, *self._runs, *self.pictures]
        data = _plain("\0".join(texts))
        linked = "".join([self.title, *self._link_texts]).encode().translate(None, _SPACES)
        page.content_hash = xxh3_64_intdigest(data.replace(b"\0", b"") + linked)
        page.signature = xxh3_64_intdigest("".join(self.hrefs).encode(), page.content_hash)
        page.blocks = self._blocks(texts, data, target, reader)

    def _blocks(self, texts: list[str], data: bytes, target: str, reader: int) -> Blocks:
        lines = data.split(b"\0")
        sizes = bytearray([size if size < LONG_BLOCK else LONG_BLOCK for size in map(len, lines)])
        sizes[len(sizes) - len(self.pictures) :] = bytes(len(self.pictures))
        hashes = hashes_of(lines)
        places = [at for at in _with_a_form(data, len(lines)) if _is_phrase(texts[at], sizes[at])]
        phrases, forms = [texts[at] for at in places], hashes[:]
        for at, form in zip(places, forms_of(phrases, target), strict=False):
            forms[at] = form
        return Blocks(
            reader,
            hashes.tobytes(),
            forms.tobytes(),
            bytes(sizes),
            link_hashes(self.hrefs, self._link_texts).tobytes(),
            heading=hash_of(self._heading),
            numbers=hash_of(repr([_own_numbers(phrases, target, (self.title, self._heading)), self.pictures])),
            fields=self._entry_fields(),
            is_search="?" in target and self._has_search_box_for(target),
        )

    def _entry_fields(self) -> int:
        elements = self._document.elements
        typed = (node for node in elements["input"] if node.attrs.get("type") in (None, "text", "email", "password"))
        names = sorted(node.attrs.sget("name") for node in chain(typed, elements["textarea"]))
        return hash_of(",".join(names) + ".") if names else 0

    def _has_search_box_for(self, target: str) -> bool:
        typed = (
            node for node in self._document.elements["input"] if node.attrs.get("type") in (None, "text", "search")
        )
        pairs = (pair.partition("=") for pair in unquote_plus(target.partition("?")[2]).split("&"))
        asked = {name for name, _, value in pairs if value and not value.isdigit()}
        return any(node.attrs.get("name") in asked for node in typed)


def content_root(document: Document, options: ParseOptions) -> LexborNode:
    """The element that holds the page's own content, cleared of what the markup itself calls the site's frame."""
    tree, elements = document.tree, document.elements
    body = tree.body or tree.root
    assert body  # the parser makes one up
    for selector in options.ignore_content:
        _detach(tree.css(selector))
    for node in elements["time"]:  # what it states does not age, unlike the "yesterday" that it may show
        if (stated := node.attrs.get("datetime")) and (shown := node.child) and shown.is_text_node and not shown.next:
            shown.replace_with(stated)
    _detach(_tagged(document, _UNSEEN_TAGS))
    for node in _tagged(document, _CODE_TAGS):
        if next(node.iter(), node).tag in _TOKEN_TAGS:  # highlighted code is one block, and not one for each token
            node.insert_before(node.text())
            node.decompose()
    if chosen := [node for selector in options.content for node in tree.css(selector)]:
        root, addresses = tree.create_node("div"), {node.mem_id for node in chosen}
        for node in [node for node in chosen if sum(around.mem_id in addresses for around in ancestors(node)) == 1]:
            root.insert_child(node, move=True)
        return root
    mains = [node for node in elements["main"] if "hidden" not in node.attrs]
    mains = mains or [node for node in _tagged(document, _MAIN_TAGS) if node.attrs.sget("role") == "main"]
    if len(mains) == 1 and next(mains[0].iter(include_text=True, skip_empty=True), None):
        _detach(node for node in elements["nav"] if not holds(node, mains[0]))
        return mains[0]
    frame = [node for node in body.css(_FRAME) if node.attrs.get("role") in _FRAME_ROLES and node.mem_id != body.mem_id]
    frame += filterfalse(_is_in_article, _tagged(document, _FRAME_TAGS))
    _detach(chain(frame, elements["nav"]))
    return body


def pictures_in(document: Document, root: LexborNode) -> list[tuple[str, LexborNode]]:
    nodes = islice(_tagged(document, PICTURE_TAGS), _MAX_PICTURES)
    return [(address, node) for node in nodes if holds(root, node) and (address := picture_address(node))]


def link_hashes(hrefs: Sequence[str], texts: Sequence[str]) -> "array[int]":
    """Of each link's href and text. A jump within the page, such as a heading's anchor, has only its text."""
    lines = "\0".join(["", *map("\1".join, zip(hrefs, texts, strict=True))])
    return hashes_of(_plain(_JUMP.sub("\0", lines)).split(b"\0")[1:])


def forms_of(texts: Iterable[str], target: str) -> list[int]:
    """A hash of each text's words, without its numbers and without echoes of the page's own URL."""
    letters, echoes = _letters(" \0 ".join(texts)), set(_letters(unquote_plus(target)).replace(b"\0", b" ").split())
    for echo in sorted(filterfalse(bytes.isascii, echoes), key=lambda echo: (-len(echo.decode()), echo)):
        letters = letters.replace(echo, b" ")  # some scripts have no spaces to part words by
    words = b"".join(filterfalse(echoes.__contains__, letters.split()))
    return list(map(xxh32_intdigest, words.split(b"\0")))


def shown_blocks(blocks: Blocks) -> list[tuple[int, int, int]]:
    """The hash, form and size of each block but the title and the heading."""
    shown = islice(zip(array("I", blocks.hashes), array("I", blocks.forms), blocks.sizes, strict=True), 1, None)
    return [block for block in shown if block[0] != blocks.heading]


def squeezed(texts: Sequence[str]) -> list[bytes]:
    return _plain("\0".join(texts)).split(b"\0")


def hashes_of(lines: Iterable[bytes]) -> "array[int]":
    return array("I", map(xxh32_intdigest, lines))


def hash_of(text: str) -> int:
    return xxh32_intdigest(_plain(text))


def _with_a_form(data: bytes, length: int) -> Iterable[int]:
    """The places of the blocks whose form is worth making: on a long page, only the title and those with digits."""
    if length <= _MAX_SHORT_PAGE:
        return range(length)
    return compress(count(), [True, *data.translate(None, _ALL_BUT_DIGITS).split(b"\0")[1:]])


def _is_phrase(text: str, size: int) -> bool:
    """Any other block is its own form: a picture, a paragraph, or a mark such as a dash."""
    return 0 < size < LONG_BLOCK and (size > _MARK_BYTES or text.strip()[:1].isalnum())


def _plain(text: str) -> bytes:
    """Without what a minifier or a typographic filter would change: spaces, quotation marks, and kinds of dash."""
    data = text.encode().translate(None, _SPACES + b"'\"")
    if text.isascii():
        return data
    return _PUNCTUATION.sub(lambda match: _PLAIN_MARKS.get(match[0], b""), _LATIN_1_MARKS.sub(b"", data))


def _letters(text: str) -> bytes:
    """In lower case, with spaces in place of all else."""
    text = text.lower()
    return (text if text.isascii() else _OTHER_NON_LETTERS.sub(" ", text)).encode().translate(_ONLY_LETTERS)


def _own_numbers(texts: list[str], target: str, titles: tuple[str, str]) -> list[str]:
    """A title, or a block that repeats the URL's main number, such as a year or an id, may repeat its others too."""
    echoes = {number.lstrip("0") for number in _NUMBERS(unquote_plus(target))}
    main = max(sorted(echoes), key=len, default="\0")
    echoing = dict.fromkeys([text for text in texts if main in text or text in titles])
    numbers = _NUMBERS(" ".join(filterfalse(echoing.__contains__, texts)))
    return numbers + [number for number in _NUMBERS(" ".join(echoing)) if number.lstrip("0") not in echoes]


def _tagged(document: Document, tags: Iterable[str]) -> Iterator[LexborNode]:
    return chain.from_iterable(filter(None, map(document.elements.get, tags)))


def _is_in_article(node: LexborNode) -> bool:
    return any(around.tag == "article" for around in ancestors(node))


def _detach(nodes: Iterable[LexborNode]) -> None:
    for node in nodes:
        if node.tag not in ("html", "body"):
            node.decompose(recursive=False)
