"""The same words in several scripts, for tests that must come out alike in all of them."""

from string import ascii_lowercase
from urllib.parse import quote

_ALPHABETS = {
    "Latin": ascii_lowercase,
    "Greek": "αβγδεζηθικλμνξοπρστυφχψωάέ",
    "Korean": "가나다라마바사아자차카타파하고노도로모보소오조초코토",
    "Arabic": "ابتثجحخدذرزسشصضطظعغفقكلمنه",
}


def _writer(alphabet):
    table = str.maketrans(ascii_lowercase, alphabet)
    return lambda text: text.translate(table)


# Each turns the small Latin letters of a text into others, and keeps its digits and signs.
SCRIPTS = {name: _writer(alphabet) for name, alphabet in _ALPHABETS.items()}
SCRIPTS["percent-escapes"] = lambda text: "".join(
    character if character.isascii() else quote(character) for character in SCRIPTS["Greek"](text)
)
