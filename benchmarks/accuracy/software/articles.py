"""The seeded content that each piece of software holds, as posts, wiki pages, issues or products."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from benchmarks.accuracy.software.sandbox import DAY

SECTIONS = ("garden", "kitchen", "workshop", "travel")
TAGS = ("autumn", "beginners", "copper", "gifts", "repairs", "wool")
AUTHORS = ("ada", "bruno", "chiara")
_OLDEST = 450 * DAY
# For each language: the shapes of its sentences, and the words that fill their slots.
_WORDS = {
    "en": {
        "sentence": "the {a} {n} {v} the {n} {w};{w} our {n} {v} every {a} {n};no {n} {v} this {n} for {9} days;"
        "one {a} {n} {v} that {n}, and the {n} {v} another {w};at {9} euros the {n} {v} any {a} {n}",
        "a": "narrow;heavy;pale;sturdy;quiet;rusty;modern;woven;hollow;bright;plain;folding;tall;rough;warm;spare",
        "n": "basket;kettle;ladder;lantern;bench;rope;shovel;blanket;compass;barrel;hammer;teapot;fence;saddle;"
        "mirror;bucket;anvil;candle;drawer;funnel;hammock;jug;mallet;oven;paddle;rake;sieve;tent;vase;wheel",
        "v": "holds;outlasts;hides;replaces;protects;needs;matches;carries;warms;steadies;fits;marks;lifts;shades",
        "w": "in winter;after rain;by the door;without fuss;at dawn;on long trips;under the roof;near the river",
    },
    "de": {
        "sentence": "die {a} {n} {v} die {n} {w};{w} {v} unsere {n} jede {a} {n};keine {n} {v} diese {n} {9} Tage;"
        "eine {a} {n} {v} jene {n}, und die {n} {v} eine andere {w};für {9} Euro {v} die {n} jede {a} {n}",
        "a": "schmale;schwere;blasse;robuste;leise;rostige;moderne;gewebte;hohle;helle;schlichte;große;raue;warme",
        "n": "Kanne;Leiter;Laterne;Bank;Schaufel;Decke;Tonne;Kerze;Schublade;Hängematte;Vase;Säge;Bürste;Pfanne;"
        "Schüssel;Truhe;Lampe;Schere;Zange;Mühle;Flasche;Tasche;Karte;Waage;Gabel;Matte;Kiste;Schnur",
        "v": "hält;überdauert;verbirgt;ersetzt;schützt;braucht;ergänzt;trägt;wärmt;stützt;hebt;beschattet",
        "w": "im Winter;nach dem Regen;an der Tür;ohne Mühe;am Morgen;auf Reisen;unter dem Dach;am Fluss",
    },
}


@dataclass(frozen=True)
class Article:
    """One piece of content. Only its text differs between languages."""

    number: int
    slug: str
    title: str
    paragraphs: list[str]
    comments: list[str]
    section: str
    tags: list[str]
    author: str
    price: int
    time: int

    def edited(self, time: int) -> "Article":
        """With another word at the end of its first sentence, which lists tend to quote."""
        sentence, rest = self.paragraphs[0].split(".", 1)
        opening = f"{sentence.rpartition(' ')[0]} marmalade.{rest}"
        return replace(self, paragraphs=[opening, *self.paragraphs[1:]], time=time)


def articles(count: int, now: int, language: str = "en") -> list[Article]:
    """Oldest first, the last a few hours old. A longer list starts with the same texts."""
    times = (now - int(_OLDEST * (newer / count) ** 2) - 9000 for newer in reversed(range(count)))
    facts = zip(range(count), _names("en"), _names(language), times, strict=False)
    return [_article(*own, language) for own in facts]


def _names(language: str) -> Iterator[str]:
    """Without end: once the words have run out, the names come again with a number."""
    words = _WORDS[language]
    names = [f"{adjective} {noun}" for adjective in words["a"].split(";") for noun in words["n"].split(";")]
    random.Random(0).shuffle(names)
    yield from names
    yield from (f"{name} {number}" for number in itertools.count(2) for name in names)


def _article(number: int, name: str, title: str, time: int, language: str) -> Article:
    facts, text = random.Random(number), random.Random(f"{language}{number}")
    return Article(
        number=number,
        slug=name.replace(" ", "-"),
        title=_capitalised(title),
        paragraphs=[_paragraph(text, language) for _ in range(facts.choice((1, 2, 3, 4, 7)))],
        comments=[_paragraph(text, language) for _ in range(facts.choice((0, 0, 1, 3)))],
        section=SECTIONS[number % 7 % 4],  # of unequal sizes
        tags=facts.sample(TAGS, facts.randint(1, 2)),
        author=facts.choice(AUTHORS),
        price=facts.randint(5, 200),
        time=time,
    )


def _paragraph(text: random.Random, language: str) -> str:
    def fill(slot: str) -> str:
        if slot == "9":
            return str(text.randint(2, 99))
        parts = text.choice(_WORDS[language][slot].split(";")).replace("}", "{").split("{")
        return "".join(fill(part) if index % 2 else part for index, part in enumerate(parts))

    return " ".join(f"{_capitalised(fill('sentence'))}." for _ in range(text.randint(1, 5)))


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]
