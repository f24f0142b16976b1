"""A site's patterns are its software's routes."""

import random
import re
from urllib.parse import quote

import pytest

from crawler.urls.learned_patterns import Patterns

NAMES = [a + b + c for a in "bcdfg" for b in "aeiou" for c in "lmnr"]


def shapes(targets):
    patterns = Patterns(targets)
    return {str(patterns.of(target)) for target in targets}


@pytest.mark.parametrize(
    "routes",
    [
        ["/*/", "/tag/*/", "/tag/*/page/*/"],
        ["/wiki/*", "/index.php?title=*&action=edit", "/index.php?title=*&action=history"],
        ["/item?id=*&view=facts", "/item?id=*&view=log"],
        ["/*/issues", "/*/src/main/*", "/*/blame/main/*", "/*/stars"],
        ["/data/*", "/data/*.json", "/data/*.csv"],
    ],
    ids=lambda routes: routes[-1],
)
def test_the_routes_are_learned(routes):
    assert shapes([route.replace("*", name) for route in routes for name in NAMES]) == set(routes)


def test_numbers_and_hashes_are_never_a_route():
    targets = [f"/thread-{n}-{page}.html" for n in range(3) for page in range(9)]
    targets += [f"/commit/{sha}/{name}" for sha in ("9fe31a07", "c04b77de") for name in NAMES]
    assert shapes(targets) == {"/thread-*-*.html", "/commit/*/*"}


@pytest.mark.parametrize("seed", range(20))
def test_a_regular_expression_matches_its_pattern_alone_in_any_order(seed):
    dice = random.Random(seed)
    words = ["a", "b.html", "c.html", "d.json", "page-1", "page-22", "7", "", "%CE%B1", "%CE%B12", "x+y", "1f3e", "*"]

    def word():
        return dice.choice(words) if dice.random() < 0.8 else dice.choice(NAMES) + dice.choice(["", ".html"])

    def target():
        path = "".join(f"/{word()}" for _ in range(dice.choice([1, 1, 2, 2, 3, 8])))
        pairs = [dice.choice(["p", "q=", "r=", "f1="]) + word() for _ in range(dice.choice([0, 0, 1, 2, 5]))]
        return f"{path}?{'&'.join(pairs)}" if pairs else path

    targets = sorted({target() for _ in range(300)})
    patterns, shuffled = Patterns(targets), Patterns(dice.sample(targets, len(targets)))
    found = {target: patterns.of(target) for target in targets}
    assert all(pattern.regex == shuffled.of(target).regex for target, pattern in found.items())
    for pattern in set(found.values()):
        matched = list(filter(re.compile(pattern.regex + "$").search, targets))
        assert matched == [target for target in targets if found[target] is pattern]


@pytest.mark.parametrize("letter", "ξ한ж")
def test_a_long_slug_in_any_script_has_a_pattern(letter):
    slug = quote(letter * 200)
    assert shapes([f"/{slug}/{name}" for name in NAMES]) == {f"/{slug}/*"}
