"""The parts of a text that change on their own: clocks, tokens and "3 days ago"."""

import re
from collections.abc import Iterator
from string import ascii_letters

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
_LEAD = ascii_letters.encode() + b", "  # before the first digit: a token's letters, a weekday's or month's name
# Each form leaves one of these signs, which are far quicker to look for.
_HEX_TO_ZERO = bytes.maketrans(b"123456789abcdef-", b"0" * 16)
_SIGNS = (b"0:00:00", b"0000000000", b"0.000", b" 0go")


def steady(text: bytes) -> bytes:
    pieces, position = [], 0
    for start, end in sorted(set(_lines_with_a_sign(text))):
        for match in _VOLATILE.finditer(text, start, end):
            pieces.append(text[position : match.start()].rstrip(_LEAD))
            position = match.end()
    return b"".join(pieces) + text[position:] if pieces else text


def _lines_with_a_sign(text: bytes) -> Iterator[tuple[int, int]]:
    outline = text.translate(_HEX_TO_ZERO) + b"\n"
    for sign in _SIGNS:
        end = 0
        while (found := outline.find(sign, end)) >= 0:
            end = outline.index(b"\n", found)
            yield outline.rfind(b"\n", 0, found) + 1, end
