"""The lines of a page that could be news: its text without what a generator of endless pages would vary."""

import re
from array import array
from itertools import filterfalse
from urllib.parse import unquote_to_bytes

from xxhash import xxh32_intdigest

from crawler.parse.content import Content
from crawler.urls.templates import combines_filters, is_later_page

_MAX_TEXT_BYTES = 32 * 1024  # from each end; a longer page has shown by then whether it says anything
_PAGER_REACH = 10
_POSITION_IN_LIST = re.compile(rb"\d[\d,]{0,9} ?(?:-|to| ) ?\d[\d,]{0,9}(?: of [\d,]{1,10})?|[Pp]age \d+(?: of \d+)?")
_WIDE_PUNCTUATION = re.compile(rb"\xe2\x80[\x80-\xbf]")  # thin spaces, dashes, quotes
_NUMBER_BESIDE_SCRIPT = re.compile(rb"[0-9](?:(?<=[\x80-\xff].)[0-9]*|(?<![0-9].)[0-9]*(?=[\x80-\xff]))")
_PUNCTUATION = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "\n")
_TO_WORDS = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION)).lower()
_NAMES = (
    "january february march april may june july august september october november december "
    "monday tuesday wednesday thursday friday saturday sunday sept am pm"
).split()
_CALENDAR_WORDS = frozenset(
    word.encode()
    for word in (
        *_NAMES,
        *(name[:3] for name in _NAMES),
        *(f"{number:0{width}}" for number in range(61) for width in (1, 2)),
        *(f"{day}{suffix}" for day in range(1, 32) for suffix in ("st", "nd", "rd", "th")),
        *map(str, range(1900, 2100)),
    )
)


def words_of(target: str) -> list[bytes]:
    return unquote_to_bytes(target).translate(_TO_WORDS).split()


def telling_lines(content: Content, target: str) -> bytes:
    """A 32-bit hash of each distinct line, without dates, small numbers and echoes of the page's own URL."""
    text = content.text
    if len(text) > 2 * _MAX_TEXT_BYTES:
        text = text[:_MAX_TEXT_BYTES] + text[-_MAX_TEXT_BYTES:]
    if not text.isascii():
        text = _NUMBER_BESIDE_SCRIPT.sub(rb" \g<0> ", _WIDE_PUNCTUATION.sub(b" ", text.replace(b"\xc2\xa0", b" ")))
    if is_later_page(target):
        text = _POSITION_IN_LIST.sub(b"", text)
    words = text.translate(_TO_WORDS).replace(b"\n", b" | ").split()
    kept = filterfalse(_echoes_of(target).__contains__, filterfalse(_CALENDAR_WORDS.__contains__, words))
    # Each choice of filters can be worded as a new line, so there only a new word counts.
    units = kept if combines_filters(target) else b"".join(kept).split(b"|")
    lines = {*units, *content.pictures.split(b"\n")} - {b""}
    return array("I", map(xxh32_intdigest, lines)).tobytes()


def _echoes_of(target: str) -> set[bytes]:
    words = words_of(target)
    echoes = {*words, *target.encode().translate(_TO_WORDS).split()} if "%" in target else set(words)
    for word in words:
        if word.isdigit() and len(word) < 10:  # a pager shows the neighbouring numbers
            number = int(word)
            echoes.update(map(b"%d".__mod__, range(number - _PAGER_REACH, number + _PAGER_REACH + 1)))
    return echoes
