"""The parts of a text that change on their own: clocks, "3 days ago" and tokens."""

import re
from collections.abc import Iterable

_CLOCK = re.compile(
    rb"""\b(?:
        (?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ )?                          # a weekday,
           (?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?\ [a-z]{3,9}\ \d{4}|[a-z]{3,9}\ +\d\d?(?:,\ \d{4})?)  # a date,
           (?:T|,?\ (?:at\ )?))?
        \d\d?:\d\d:\d\d(?:\.\d+)?(?:\ ?[ap]m)?                                    # and a time with seconds
        |1[6-9]\d{8}(?:\d{3}|\d{9}|\.\d+)?\b                                      # Unix time
        |(?:\d{1,4}|an?)\ (?:sec(?:ond)?|min(?:ute)?|hr|hour|day|week|month|year)s?\ ago
        |\d{1,4}\.\d{3,20}\ ?(?:seconds|sec|ms|s)\b                               # a page timing itself
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN = re.compile(rb"(?<![\da-f-])(?=[\d-]{0,40}[a-f])(?=[a-f-]{0,40}\d)[\da-f-]{12,}", re.IGNORECASE)
# Each of those leaves a sign in the text's outline, which is far quicker to look for.
_CLOCK_SIGNS = bytes.maketrans(b"123456789AGO", b"000000000ago"), (b"0:00:00", b"0000000000", b"0.000", b" ago")
_TOKEN_SIGNS = bytes.maketrans(b"123456789abcdefABCDEF-", b"0" * 22), (b"0" * 12,)
# Each begins with what is quick to scan for. A number on the line above a label belongs to something else.
_COUNT_THEN_VIEWS = re.compile(rb"[0-9](?<![0-9,.].)[0-9,.]{0,12}+[kKmM]?(?: |\n(?![Vv]iews\W+\d))[Vv]iews\b")
_VIEWS_THEN_COUNT = re.compile(rb"iews(?<=\b[Vv]iews):\s[0-9][0-9,.]*[kKmM]?")
# "3 days ago", by the page's language.
_AGO_IN = {
    "de": r"[Vv]or (?:\d+|eine[mr]) (?:Sekunde|Minute|Stunde|Tag|Woche|Monat|Jahr)\w*",
    "es": r"[Hh]ace (?:\d+|una?) (?:segundo|minuto|hora|día|semana|mes|año)\w*",
    "fr": r"[Ii]l y a (?:\d+|une?) (?:seconde|minute|heure|jour|semaine|mois|an)s?\b",
    "it": r"\b\d+ (?:second|minut|or|giorn|settiman|mes|ann)[aeio] fa\b",
    "ja": r"(?<!\d)\d+ ?(?:秒|分|時間|日|週間|[かカヶ]月|年)前",
    "ko": r"(?<!\d)\d+ ?(?:초|분|시간|일|주|개월|년) 전",
    "nl": r"\b\d+ (?:seconden?|minuut|minuten|uur|dag(?:en)?|week|weken|maand(?:en)?|jaar) geleden",
    "pl": r"\b\d+ (?:sekund|minut|godzin|dzień|dni|tydzień|tygod|miesi|rok|lat)\w* temu",
    "pt": r"[Hh]á (?:\d+|uma?) (?:segundo|minuto|hora|dia|semana|mês|mes|ano)\w*",
    "ru": r"\b\d+ (?:секунд|минут|час|день|дня|дней|недел|месяц|год|лет)\w* назад",
    "tr": r"\b\d+ (?:saniye|dakika|saat|gün|hafta|ay|yıl) önce",  # noqa: RUF001
    "zh": r"(?<!\d)\d+ ?(?:秒|分[钟鐘]|小[时時]|天|[周週]|[个個]月|年)前",
}
_YEAR_OR_HOUR = re.compile(r"\d{4}|\d:\d\d").search


def steady_time(shown: str, stated: str) -> str:
    """For a <time>, which may show "yesterday" or "3h". What it states does not age, and must not pass for a clock."""
    return shown if _YEAR_OR_HOUR(shown) else " ".join(re.findall(r"\d+", stated))


def without_clocks(text: bytes, language: str | None) -> bytes:
    if ago := language and _AGO_IN.get(language[:2].lower()):
        text = re.sub(ago, "", text.decode()).encode()
    return _without(_CLOCK, text, *_CLOCK_SIGNS)


def without_tokens(text: bytes) -> bytes:
    """And without view counts. Unlike clocks, these can be all that tells two pages apart."""
    if b"iews" in text:
        text = _VIEWS_THEN_COUNT.sub(b"", _COUNT_THEN_VIEWS.sub(b"", text))
    return _without(_TOKEN, text, *_TOKEN_SIGNS)


def _without(pattern: re.Pattern[bytes], text: bytes, to_outline: bytes, signs: Iterable[bytes]) -> bytes:
    outline, lines = text.translate(to_outline), set()
    for sign in signs:
        end = 0
        while (found := outline.find(sign, end)) >= 0:
            end = outline.find(b"\n", found) + 1 or len(outline)
            lines.add((outline.rfind(b"\n", 0, found) + 1, end))
    pieces, position = [], 0
    for start, end in sorted(lines):
        pieces += [text[position:start], pattern.sub(b"", text[start:end])]
        position = end
    return b"".join([*pieces, text[position:]])
