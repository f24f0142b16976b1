"""The parts of a text that change on their own: clocks, "3 days ago" and tokens."""

import re

_CLOCK = re.compile(
    rb"""\b(?:
        (?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ )?                          # a weekday,
           (?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?\ [a-z]{3,9}\ \d{4}|[a-z]{3,9}\ +\d\d?(?:,\ \d{4})?)  # a date,
           (?:T|,?\ (?:at\ )?))?
        \d\d?:\d\d:\d\d(?:\.\d+)?(?:\ ?[ap]m)?                                    # and a time with seconds
        |1[6-9]\d{8}(?:\d{3}|\d{9}|\.\d+)?\b                                      # Unix time
        |(?:\d{1,4}|an?)\ (?:second|minute|hour|day|week|month|year)s?\ ago
        |\d{1,4}\.\d{3,20}\ ?(?:seconds|sec|ms|s)\b                               # a page timing itself
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = re.compile(rb"(?<![\da-f-])(?=[\d-]{0,40}[a-f])(?=[a-f-]{0,40}\d)[\da-f-]{12,}", re.IGNORECASE)
# Each of those leaves one of these signs, which are far quicker to look for.
_HEX_TO_ZERO = bytes.maketrans(b"123456789abcdefABCDEF-", b"0" * 22)
_SIGNS = (b"0:00:00", b"0000000000", b"0.000", b" 0go")


def steadied(text: bytes) -> tuple[bytes, bytes]:
    """The text without its clocks, and without its tokens too."""
    timeless, tokenless, position = [], [], 0
    for start, end in _lines_with_a_sign(text):
        before, line = text[position:start], _CLOCK.sub(b"", text[start:end])
        timeless += [before, line]
        tokenless += [before, _TOKEN.sub(b"", line)]
        position = end
    rest = text[position:]
    return b"".join([*timeless, rest]), b"".join([*tokenless, rest])


def _lines_with_a_sign(text: bytes) -> list[tuple[int, int]]:
    outline, lines = text.translate(_HEX_TO_ZERO) + b"\n", set()
    for sign in _SIGNS:
        end = 0
        while (found := outline.find(sign, end)) >= 0:
            end = outline.index(b"\n", found)
            lines.add((outline.rfind(b"\n", 0, found) + 1, end))
    return sorted(lines)
