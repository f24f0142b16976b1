"""Words for people."""

import re
from collections.abc import Sequence

# Control characters, lone surrogates, and the marks that make text read backwards.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_OPTION = re.compile(r"(?<![^\s(])(?:--[a-z][a-z-]+|-[a-zA-Z]\b)")
_OPTIONS_IN_WORDS = {
    "--max-time": "the time limit",
    "--max-pages": "the page limit",
    "--max-depth": "the depth limit",
    "--quick": "this quick run",
    "--publish": "the upload address",
}


def printable(text: str) -> str:
    """A site's text on one line, with whatever could not be seen spelled out as an escape."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def for_client(message: str) -> str:
    """A message to the operator, for a reader who runs nothing: the facts, without the advice about options."""
    fact, *rest = re.split(r"(?<=[.;])\s+", message)
    fact = _OPTION.sub(lambda match: _OPTIONS_IN_WORDS.get(match[0], f"the “{match[0].lstrip('-')}” setting"), fact)
    text = " ".join([re.sub("^t(?=h)", "T", fact), *(part for part in rest if not _OPTION.search(part))])
    return re.sub(r";(?= [A-Z]|$)", ".", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_a_row(phrases: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
