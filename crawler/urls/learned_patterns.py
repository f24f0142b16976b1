"""URL patterns, learned from a site's own URLs: which of them one route of its software serves.

A URL is a row of *places*: the steps of its path, and the name and value of each parameter. A pattern keeps the words
that many URLs share in a place, and has `*` for the rest, as in /index.php?title=*&action=edit.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain, filterfalse
from zlib import crc32

_MAX_STEPS = 8  # what lies deeper is a tree of files, or a path that grows
_MAX_PARAMETERS = 3  # more are filters in combination
_LEAST_SHARED = 4  # URLs that must have a word for it to be a route's, and not one page's name
_MOST_WORDS = 30  # in one place; past that they are names, each with a few views
_LARGE_SHARE = 0.05  # of a place's URLs; such a word is kept however many others there are
_ALIKE_PAGES = 4  # pages that have the same views are things, as a wiki's are, unless one is much of the site
_VIEWS_OF_A_PAGE = 25  # URLs, at most
_MUCH_OF_THE_SITE = 0.3
_MANY_ALIKE = 10  # words that have the same things below them are names too, as of projects
_FAMILY_DEPTH = 4  # steps below the first folder; deeper URLs are of one family
_MAX_LEARNED = 10_000  # URLs; an even sample of more shows the same patterns

# A place is written with the sign that leads into it, such as "/blog", "?page" or "=edit". No target holds a "#".
_NUMBER, _ANY, _REST = "#", "#*", "#**"
_DIGITS, _ESCAPE_OR_NUMBER = re.compile(r"\d+"), re.compile(r"(%[0-9A-F]{2})|\d+")
_STEPS = re.compile(r"/[^/]*").findall
_NAMES_AND_VALUES = re.compile(r"[?&][^&=]*|=[^&]*").findall
_IS_AN_ID = re.compile(r"^.#$|#[A-Za-z]+#|\*").search  # a number, or a token such as a commit's hash
_EXTENSION = re.compile(r"/.*(\.[a-z]{2,5})").fullmatch
_ENDS = {"/": "/?", "?": "&=", "&": "&=", "=": "&"}  # what ends a place, by the sign that leads into it


class Pattern:
    """The URLs that have the same places. A site has one object for each, in a tree."""

    def __init__(self, shorter: "Pattern | None" = None, place: str = "") -> None:
        self._shorter, self._place = shorter, place
        self._places: tuple[str, ...] = (*shorter._places, place) if shorter else ()
        self._words = {"/"}  # those that the next place keeps
        self._longer: dict[str, Pattern] = {}
        self.path: Pattern = shorter.path if shorter and place[0] != "/" else self  # the same without its query

    def __str__(self) -> str:
        return re.sub(r"#\**", "*", "".join(self._places))

    @cached_property
    def family(self) -> str:
        """What it has in common with the patterns that an endless run of URLs may wander through, as filters do.

        That is its first folder, its depth, and the name of its parameter or else how many it has.
        """
        steps = [step for step in self.path._places if step != "/"]
        names = [place for place in self._places if place[0] in "?&"]
        kept = 1 if names or len(steps) > 1 else 0
        path = "".join(steps[:kept]) + "/*" * min(_FAMILY_DEPTH, len(steps[kept:]))
        return path + (names[0] if len(names) == 1 else "&" * min(_MAX_PARAMETERS, len(names)))

    @cached_property
    def section(self) -> str:
        """Its family at any depth, and with any parameters."""
        return re.sub(r"[?&].*", "?", self.family.replace("/*", ""))

    @cached_property
    def regex(self) -> str:
        """Matches the start of its URLs. Unlike the `*` of `--exclude`, it stops where a place does."""
        if not self._shorter:
            return "^"
        words = self._shorter._words - {self._place}
        kept_apart = sorted(_expression(word) for word in words if _covers(self._place, word))
        unless = f"(?!(?:{'|'.join(kept_apart)})(?:[{_ENDS[self._place[0]]}]|$))" if kept_apart else ""
        return self._shorter.regex + unless + _expression(self._place)

    @property
    def plain_regex(self) -> str:
        """Easier to read, but it takes in the words that other patterns keep, and no place that is empty."""
        return "^" + "".join(map(_expression, self._places)).replace("]*", "]+")

    def then(self, place: str) -> "Pattern":
        """This pattern with one more place of a URL."""
        if place not in self._words and not place.endswith(_REST):
            place = _by_extension(place) if _by_extension(place) in self._words else place[0] + _ANY
        if place not in self._longer:
            self._longer[place] = Pattern(self, place)
        return self._longer[place]

    def learn(self, rows: Iterable[Sequence[str]]) -> None:
        """From the places of the URLs that start as it does."""
        at, below = len(self._places), defaultdict[str, list[Sequence[str]]](list)
        for row in rows:
            if len(row) > at:
                below[row[at]].append(row)
        self._words |= _route_words(below, at + 1)
        extensions = Counter(_by_extension(word) for word in below if word not in self._words for _ in below[word])
        self._words |= {place for place, count in extensions.items() if count >= _LEAST_SHARED} - {""}
        merged = defaultdict[Pattern, list[Sequence[str]]](list)
        for word, its_rows in below.items():
            merged[self.then(word)] += its_rows
        for pattern, its_rows in merged.items():
            pattern.learn(its_rows)


class Patterns:
    """A site's patterns. They depend on which URLs they were learned from, but not on their order."""

    def __init__(self, targets: Collection[str]) -> None:
        self._root, stride = Pattern(), len(targets) // _MAX_LEARNED + 1
        sample = (target for target in targets if not crc32(ascii(target).encode()) % stride)
        self._root.learn(map(cache(_places), map(with_numbers_masked, sample)))
        self._of_masked = lru_cache(maxsize=4096)(lambda masked: reduce(Pattern.then, _places(masked), self._root))
        self.of = lru_cache(maxsize=4096)(self._of)

    def _of(self, target: str) -> Pattern:
        """Any target has one, whether or not it was learned from."""
        return self._of_masked(with_numbers_masked(target))


def _places(masked_target: str) -> list[str]:
    path, mark, query = masked_target.partition("?")
    places = _STEPS(path)
    if len(places) > _MAX_STEPS:
        places[_MAX_STEPS:] = ["/" + _REST]
    if mark:
        pairs = query.split("&", _MAX_PARAMETERS)
        pairs[_MAX_PARAMETERS:] = [_REST for _ in pairs[_MAX_PARAMETERS:]]
        places += _NAMES_AND_VALUES("?" + "&".join(pairs))
    return places


def with_numbers_masked(target: str) -> str:
    if "%" in target:
        return _ESCAPE_OR_NUMBER.sub(lambda match: match[1] or _NUMBER, target)
    return _DIGITS.sub(_NUMBER, target)


def _route_words(below: Mapping[str, Sequence[Sequence[str]]], next_place: int) -> set[str]:
    """Of the words in one place, each with its URLs, those that name a part of the site rather than a thing in it."""
    shared = [word for word, rows in below.items() if len(rows) >= _LEAST_SHARED and not _IS_AN_ID(word)]
    followers = {word: _followers(rows, next_place) for word, rows in below.items()}
    counts = Counter(chain.from_iterable(followers.values()))
    total = sum(map(len, below.values()))

    def is_like_many(word: str) -> bool:
        least = _ALIKE_PAGES if len(below[word]) <= _VIEWS_OF_A_PAGE else _MANY_ALIKE
        usual = sum(counts[follower] >= least for follower in followers[word])
        return 0 < len(followers[word]) <= 2 * usual and len(below[word]) < _MUCH_OF_THE_SITE * total

    words = set(filterfalse(is_like_many, shared))
    return words if len(words) <= _MOST_WORDS else {word for word in words if len(below[word]) >= _LARGE_SHARE * total}


def _followers(rows: Iterable[Sequence[str]], at: int) -> set[str]:
    """The words that come next, past any slash. Any part of a site may be followed by a number."""
    places = {next(filter("/".__ne__, row[at:]), "/") for row in rows} - {"/"}
    return set(filterfalse(_IS_AN_ID, places))


def _by_extension(place: str) -> str:
    """/notes.json is one of /*.json. Empty if it has none."""
    return f"/{_ANY}{match[1]}" if (match := _EXTENSION(place)) else ""


def _covers(place: str, other: str) -> bool:
    return place in (other[0] + _ANY, _by_extension(other))


def _expression(place: str) -> str:
    lead = place[0]
    wildcards = {_NUMBER: r"\d+", _ANY: f"[^{_ENDS[lead]}]*", _REST: "[^?]*" if lead == "/" else ".*"}
    return re.sub(r"#\**|[^\w/%=&~,:@-]", lambda match: wildcards.get(match[0], "\\" + match[0]), place)
