"""URL templates: telling which URLs one part of a site's software serves, and how two of them are related."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from urllib.parse import unquote

PART = re.compile(r"([/?&,;](?:[^/?&,;=]*=)?)([^/?&,;]*)").findall  # what leads in, and the value
NUMBER = re.compile(r"%..|(\d+)")
_PAGE_NUMBER = re.compile(r"[^,]*\d(?:\.[a-z]+)?").fullmatch
_LIST_OF_NUMBERS = re.compile(r"\d(?:,|%2C|%7C|\+)\d").search
_BELOW_ONE = re.compile(r"[/=](?:-\d+|0)(?:\.[a-z]+|/)?$").search
_EXTENSION = re.compile(r"\.[a-z]{2,5}$")
_PARAMETER_NAMES = re.compile(r"(?:^|&)([^&=\d]+)").findall
_SEPARATOR = re.compile(r"[+,]|%2[BC]|%7C")
_WORDS = re.compile(r"[^-/?&=;,.+_:~| ]+").findall
_LATER_PAGE = re.compile(r"[?&](?:pg|paged?|start|offset|from)=\d|/page[/_-]?\d").search
YEAR = re.compile(
    r"(?<![\d%])(?:(?:19|20)\d\d(?=(?:[01]\d(?:[0-3]\d(?:[0-2]\d[0-5]\d(?:\d\d)?)?)?)?(?!\d))"
    r"|[12]\d{3}(?=[-/][01]\d[-/][0-3]\d(?!\d)))"  # in a full date, any that a calendar may walk to
)


@lru_cache(maxsize=4096)
def without_numbers(target: str) -> str:
    if "%" in target:
        return NUMBER.sub(lambda match: "" if match[1] else match[0], target)
    return target.encode().translate(None, b"0123456789").decode()  # far quicker than with a str


@lru_cache(maxsize=4096)
def words_of(target: str) -> tuple[str, ...]:
    return tuple(_WORDS(unquote(target)))


def year_in(target: str) -> str | None:
    return match[0] if (match := YEAR.search(target)) else None


def counts_below_one(target: str) -> bool:
    return bool(_BELOW_ONE(target))


def is_numbered_step(parent: str, target: str) -> bool:
    """Whether a link leads to another number, as a pager's or a calendar's does."""
    if without_numbers(parent) == without_numbers(target):
        return not _LIST_OF_NUMBERS(target)
    if not NUMBER.search(target):
        return False
    old, new = ({part for part in PART(name.replace("?", "&")) if part[1]} for name in (parent, target))
    added = [value for lead, value in PART(target.replace("?", "&")) if value and (lead, value) not in old]
    if not 0 < len(added) <= 2 or not _PAGE_NUMBER(unquote(added[-1])) or _LIST_OF_NUMBERS(target):
        return False
    is_file = "?" not in target and len(added) == 1 and "." in added[0]
    if is_file and len(old - new) == 1:  # news.html leads on to news-2.html, and index.html to any name
        stem = min(old - new)[1].partition(".")[0]
        return added[0].startswith(stem) or stem in ("index", "default")
    if is_file and not old:  # from the home page, a file with two numbers is another list, as forum-2-1.html is
        return sum(map(bool, NUMBER.findall(target))) == 1
    return old <= new


def simpler_targets(target: str) -> Iterator[tuple[str, str]]:
    """The target without one parameter, step or member of a list such as a+b; each with what was dropped."""
    path, mark, query = target.partition("?")
    parts = query.split("&") if mark else path.strip("/").split("/")
    for size in (1,) if mark else (1, 2):  # a step may come with its name, as in /colour/red
        for at in range(not mark, len(parts) - size + 1) if len(parts) < 16 else ():
            rest, dropped = parts[:at] + parts[at + size :], "/".join(parts[at : at + size])
            if mark:
                yield f"{path}?{'&'.join(rest)}".removesuffix("?"), dropped
            else:
                yield "/" + "/".join(rest) + "/" * path.endswith("/"), dropped
    if len(parts) > 1 and mark:
        yield path, query
    if not mark and (separator := _SEPARATOR.search(parts[-1])):
        members, (folder, _, ending) = parts[-1].split(separator[0]), path.rpartition(parts[-1])
        for at in range(len(members)) if len(members) < 16 else ():
            yield folder + separator[0].join(members[:at] + members[at + 1 :]) + ending, members[at]


def may_combine(target: str) -> bool:
    """It has enough parts for two of them to be filters."""
    return target.count("/") > 2 or "&" in target or has_list(target)


def has_separate_parts(dropped: Collection[str]) -> bool:
    """Of the parts that a target can do without, two do not overlap."""
    return any(one not in two and two not in one for one in dropped for two in dropped)


def has_list(target: str) -> bool:
    return bool(_SEPARATOR.search(target))


def last_step_of(target: str) -> str:
    return target.partition("?")[0].rstrip("/").rpartition("/")[2]


def without_extension(step: str) -> str:
    return _EXTENSION.sub("", step)


def repeats_the_name(parent: str, target: str) -> bool:
    """Whether a link has the path of its page, or the words of that path's last step, as a view of the page does."""
    name = words_of(without_extension(last_step_of(parent)))
    return set(words_of(target)).issuperset(name) if name else target.startswith("/?")


def goes_on_from(parent: str, target: str) -> bool:
    """Whether a link is its page's whole URL, and then more steps or parameters."""
    stem = parent.rstrip("/")
    return bool(stem) and target.startswith((f"{stem}/", f"{stem}?", f"{stem}&"))


def adds_a_term(parent: str, target: str) -> bool:
    """As a+b does to a."""
    stem = parent.rstrip("/")
    return target.startswith(stem) and bool(_SEPARATOR.match(target, len(stem)) or target.startswith("%20", len(stem)))


def swaps_a_word(parent: str, target: str) -> bool:
    """As sort=price does to sort=date."""
    old, new = words_of(parent), words_of(target)
    return len(old) == len(new) and [two.isalpha() for one, two in zip(old, new, strict=True) if one != two] == [True]


def is_later_page(target: str) -> bool:
    """By its looks alone, which is enough to sort an audit's findings."""
    return bool(_LATER_PAGE(target))


def is_derived(link: str, target: str) -> bool:
    """Whether a page could have made the link from its own URL: another number or filter, a day, or `?next=` itself."""
    if without_numbers(link) == without_numbers(target):
        return True
    (path, _, query), (link_path, mark, link_query) = target.partition("?"), link.partition("?")
    if not mark:
        return bool(link.rstrip("/")[-1:].isdigit() and year_in(target) and year_in(link))
    if link_path == path and target != "/":
        names, other_names = set(_PARAMETER_NAMES(query)), set(_PARAMETER_NAMES(link_query))
        return names <= other_names or names >= other_names
    return len(path) > 1 and path in unquote(link_query)
