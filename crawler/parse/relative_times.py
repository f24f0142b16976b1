"""Relative times, such as "3 days ago" or "yesterday", in the languages of the Unicode CLDR."""

import json
import re
from functools import cache, lru_cache
from importlib.resources import files

# What may stand for the number: "an hour", "about 3 days", "1 week, 2 days".
_NUMBER = r"(?:(?:\d{1,9} \w{1,20},? )?\d[\d.,]{0,20}|\b\w{1,7}(?= ))"
_MAX_SEARCHED_CHARS = 20_000
_SHORT_CHARS = 160
_UNSPACED = "\u0900"  # from here on, scripts have vowel signs or no spaces, and a word has no sure edge


def phrases_of(language: str | None, tense: str = "past") -> list[str]:
    """With {0} for the number. Many sites leave their software's times in English."""
    code, phrases = re.split(r"[-_]", (language or "").lower())[0], _phrases(tense)
    return [phrase for known in ((code, "en") if code in phrases else phrases) for phrase in phrases[known]]


@lru_cache(maxsize=1024)
def find_relative_time(text: str, start: int, end: int, language: str | None) -> tuple[int, int] | None:
    """The span of the longest one that overlaps this part of the text. A lone word counts only in its own language."""
    lowered = text[:_MAX_SEARCHED_CHARS].lower()
    found = (phrase for clue, phrase in _clues(language, len(text) < _SHORT_CHARS) if clue in lowered)
    matches = (match for phrase in found for match in _pattern(phrase).finditer(text, 0, _MAX_SEARCHED_CHARS))
    spans = [match.span() for match in matches if match.start() < end and match.end() > start]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def is_future(words: str, language: str | None) -> bool:
    return any(_pattern(phrase).fullmatch(words) for phrase in phrases_of(language, "future"))


@cache
def _phrases(tense: str) -> dict[str, list[str]]:
    data = json.loads(files("crawler.parse").joinpath("relative_times.json").read_bytes())
    return {code: phrases.split("|") for code, phrases in data[tense].items()}


@lru_cache(maxsize=32)
def _clues(language: str | None, in_any_language: bool) -> list[tuple[str, str]]:
    """Each phrase after its longest word, which is far quicker to look for."""
    foreign = (phrase for phrase in phrases_of(None) if in_any_language and (" " in phrase or "{" in phrase))
    phrases = dict.fromkeys([*phrases_of(language), *phrases_of(language, "future"), *foreign])
    return [(max(phrase.replace("{0}", " ").lower().split(), key=len), phrase) for phrase in phrases]


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    words = re.escape(phrase).replace(re.escape("{0}"), _NUMBER).replace(r"\ ", " ?").replace(r"\.", r"[.s]?")
    first, last = (r"\b" if letter.isalpha() and letter < _UNSPACED else "" for letter in (phrase[0], phrase[-1]))
    return re.compile(first + words + last, re.IGNORECASE)
