"""Patterns over a target, as in robots.txt: a prefix, with `*` and a closing `$`."""

import re
from collections.abc import Callable, Iterable

from crawler.urls.normal import normal_escapes


def with_plain_signs(text: str) -> str:
    """`%2A` and `%24` are how a pattern writes a `*` or `$` that stands for itself (RFC 9309, 2.2.3)."""
    return text.replace("%2A", "*").replace("%24", "$") if "%" in text else text


class Glob:
    """One pattern. It is matched without backtracking, so that no robots.txt can make a check slow."""

    def __init__(self, text: str) -> None:
        self._to_the_end = text.endswith("$")
        self.prefix, *self.pieces = map(with_plain_signs, map(normal_escapes, text.removesuffix("$").split("*")))
        self.length = len(normal_escapes(text))

    def matches(self, target: str) -> bool:
        if not (target := with_plain_signs(target)).startswith(self.prefix):
            return False
        position = len(self.prefix)
        for piece in self.pieces:
            position = target.find(piece, position)
            if position < 0:
                return False
            position += len(piece)
        if not self._to_the_end:
            return True
        return target.endswith(self.pieces[-1]) if self.pieces else position == len(target)


def matcher(pattern: str) -> Callable[[str], object]:
    """For a user's pattern: a glob, or `re:` and a regular expression."""
    if pattern.startswith("re:"):
        try:
            return re.compile(pattern.removeprefix("re:")).search
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    if not pattern.startswith(("/", "*")):
        raise ValueError(
            f"{pattern!r} can match nothing: a pattern is compared with the path and query, "
            "so it starts with '/', '*' or 're:', as in '/blog/' or '*.php$'"
        )
    return Glob(pattern).matches


def any_of(patterns: Iterable[str]) -> Callable[[str], bool]:
    matchers = list(map(matcher, patterns))
    return (lambda target: any(matches(target) for matches in matchers)) if matchers else lambda target: False
