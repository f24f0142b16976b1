"""Made-up URLs: siblings of a site's own that cannot exist, by which to learn what it says of a missing page."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from random import Random
from string import ascii_lowercase
from urllib.parse import unquote

from crawler.urls.templates import NUMBER, PART, YEAR, is_numbered_step, without_numbers, year_in

_LETTERS = re.compile(r"[^\W\d]+")
_ENDS_A_PARAMETER = re.compile(r"=\d+(?:&|$)").search
_SUFFIX = re.compile(r"\.[a-z]{2,5}$")


def made_up_pair(samples: Sequence[str], parent: str) -> Iterator[str]:
    """Two siblings that cannot exist, of one or two URLs of a template. `parent` links to the first."""
    one, two = samples[0], samples[-1]
    is_paged, path = is_numbered_step(parent, one), one.partition("?")[0]
    is_numbered = (
        is_paged
        or bool(year_in(one) and one.rstrip("/")[-1].isdigit())
        or (without_numbers(one) == without_numbers(two) != one if one != two else bool(_ENDS_A_PARAMETER(one)))
    )
    folder = path if "?" in one else path.rstrip("/").rpartition("/")[0]
    for attempt, (name, other) in enumerate([(one, parent)] * 2 if is_paged else [(one, two), (two, one)]):
        if (target := _made_up(name, folder if other == name else other, attempt, is_numbered=is_numbered)) != name:
            yield target


def made_up_twin(target: str) -> str:
    """The same page, with a parameter that means nothing."""
    return f"{target}{'&' if '?' in target else '?'}zqanother=1"


def _made_up(target: str, other: str, attempt: int, *, is_numbered: bool) -> str:
    """A sibling that cannot exist: nonsense, a huge number or a far year, wherever `target` differs from `other`."""
    dice = Random(attempt)
    word = "zq" + "".join(dice.choices(ascii_lowercase, k=7))
    is_dated, follows_year = bool(year_in(target)) and is_numbered, False

    def number(match: re.Match[str]) -> str:
        digits = match[1]
        if not digits:
            return match[0]
        if YEAR.match(digits):
            return f"{dice.randrange(9000, 9900)}{('0303', '0808')[attempt % 2][: len(digits) - 4]}{digits[8:]}"
        if is_dated and len(digits) <= 2:  # both are months of 31 days, and days of any month
            return str((3, 8)[attempt % 2]).zfill(len(digits))
        return str(dice.randrange(10**9, 2 * 10**9))

    def value_of(value: str, is_kept: bool, theirs: str) -> str:
        nonlocal follows_year
        follows_year |= is_dated and bool(year_in(value))
        if is_kept and not (follows_year and (year_in(value) or len(value) <= 2)):
            return value
        if is_numbered:  # a number that both have may name the list, as in thread-510-2
            shared = iter(NUMBER.findall("" if is_dated or theirs == value else theirs))
            return NUMBER.sub(lambda match: match[0] if match[1] == next(shared, "") else number(match), value)
        (first, _, rest), (start, _, last) = value.partition("-"), value.rpartition("-")
        if rest and theirs.startswith(f"{first}-"):  # a word that both have may be what a route matches
            return f"{first}-{value_of(rest, False, theirs.partition('-')[2])}"
        if start and theirs.endswith(f"-{last}"):
            return f"{value_of(start, False, theirs.rpartition('-')[0])}-{last}"
        suffix = match[0] if (match := _SUFFIX.search(value)) else ""
        plain = re.sub(r"[^\w-]", "-", unquote(value.removesuffix(suffix)))
        return NUMBER.sub(number, _LETTERS.sub(word, plain)) + suffix

    parts, others = PART(target), PART(other)
    kept = [part in others if "=" in part[0] else others[at : at + 1] == [part] for at, part in enumerate(parts)]
    theirs = chain((value for _, value in others), repeat(""))
    return "".join(
        lead + value_of(value, is_kept, it) for (lead, value), is_kept, it in zip(parts, kept, theirs, strict=False)
    )
