"""URL templates: telling which URLs one part of a site's software serves, and how two of them are related."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from os.path import commonprefix
from urllib.parse import unquote

_MAX_DEPTH = 4
_SCRIPTS = (".php", ".pl", ".cgi", ".asp", ".aspx", ".jsp", ".cfm", ".do")
_FOLDER = re.compile(r"(?:/[a-z]{2}(?:-[A-Za-z]{2})?(?=/[^/]+/[^/]))?/(?:%[^/]{2}|[^/\d])*+(?=/[^/])").match
PART = re.compile(r"([/?&,;](?:[^/?&,;=]*=)?)([^/?&,;]*)").findall  # what leads in, and the value
NUMBER = re.compile(r"%..|(\d+)")
_PAGE_NUMBER = re.compile(r"[^,]*\d(?:\.[a-z]+)?").fullmatch
_LIST_OF_NUMBERS = re.compile(r"\d(?:,|%2C|%7C|\+)\d").search
_BELOW_ONE = re.compile(r"[/=](?:-\d+|0)(?:\.[a-z]+|/)?$").search
_SEPARATOR = re.compile(r"[+,]|%2[BC]|%7C")
_WORDS = re.compile(r"[^-/?&=;,.+_:~| ]+").findall
_LATER_PAGE = re.compile(r"[?&](?:pg|paged?|start|offset|from)=\d|/page[/_-]?\d").search
_ENDS_IN_DATE = re.compile(r"(?:/|\?m=)(?:19|20)\d\d(?:/?\d\d){1,2}/?$").search
YEAR = re.compile(
    r"(?<![\d%])(?:(?:19|20)\d\d(?=(?:[01]\d(?:[0-3]\d(?:[0-2]\d[0-5]\d(?:\d\d)?)?)?)?(?!\d))"
    r"|[12]\d{3}(?=[-/][01]\d[-/][0-3]\d(?!\d)))"  # in a full date, any that a calendar may walk to
)


@lru_cache(maxsize=64)
def template_of(target: str) -> str:
    """The names of the parameters, after the script or else the first folder (past any language) and the depth."""
    path, mark, query = target.partition("?")
    if mark and (path.count("/") == 1 or path.endswith(_SCRIPTS)):
        return f"{without_numbers(path)}?{_names_in(query)}"
    folder = match[0] if (match := _FOLDER(path)) else ""
    depth = min(_MAX_DEPTH, path.removeprefix(folder).rstrip("/").count("/"))
    return folder + "/*" * depth + (mark and f"?{_names_in(query)}")


def family_of(target: str) -> str:
    """Its template, but with one for all sets of two parameters, and one for all larger sets."""
    template = template_of(target)
    return f"{template.partition('?')[0]}?{'&' * min(2, template.count('&'))}" if "&" in template else template


def section_of(target: str) -> str:
    """Its template, whatever the depth and the parameters."""
    path, mark, _ = template_of(target).partition("?")
    return path.replace("/*", "") + mark


def depth_of(target: str) -> int:
    return target.partition("?")[0].count("/")


def patterns_of(names: Iterable[str]) -> dict[str, int]:
    """For `--no-trap`: patterns that cover the names, each with how many."""
    groups = defaultdict(list)
    for name in names:
        path, mark, _ = template_of(name).partition("?")
        groups[path.partition("/*")[0], mark].append(name)
    counts: Counter[str] = Counter()
    for group in groups.values():
        counts[re.sub(r"(?:%\w?|(?<!\d)\d*)$", "*", commonprefix(group), count=1)] += len(group)  # noqa: RUF071
    return dict(counts)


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


def adds_a_term(parent: str, target: str) -> bool:
    """As a+b does to a."""
    stem = parent.rstrip("/")
    return target.startswith(stem) and bool(_SEPARATOR.match(target, len(stem)) or target.startswith("%20", len(stem)))


def swaps_a_word(parent: str, target: str) -> bool:
    """As sort=price does to sort=date."""
    old, new = words_of(parent), words_of(target)
    return len(old) == len(new) and [two.isalpha() for one, two in zip(old, new, strict=True) if one != two] == [True]


def _names_in(query: str) -> str:
    return "&".join(sorted({pair.partition("=")[0] if "=" in pair else "" for pair in query.split("&")}))


def is_later_page(target: str) -> bool:
    """By its looks alone, which is enough to sort an audit's findings."""
    return bool(_LATER_PAGE(target))


def is_archive(target: str) -> bool:
    """A later page of a list, or the list for a date."""
    return bool(_LATER_PAGE(target) or _ENDS_IN_DATE(target))


def is_derived(link: str, target: str) -> bool:
    """Whether a page could have made the link from its own URL: another number or filter, a day, or `?next=` itself."""
    if without_numbers(link) == without_numbers(target):
        return True
    if not ("?" in link or link[-1:] in "/0123456789"):  # most links, at little cost
        return False
    (path, _, query), (link_path, _, link_query) = target.partition("?"), link.partition("?")
    if link_query and link_path == path and (query or path != "/"):
        pairs, others = set(query.split("&")) - {""}, set(link_query.split("&"))
        names, other_names = (
            {pair.partition("=")[0].strip("0123456789") for pair in side} - {""} for side in (pairs, others)
        )
        return (names <= other_names or names >= other_names) and (len(names & other_names) < 2 or bool(pairs & others))
    if link_query and ((len(path) > 1 and path in unquote(link_query)) or template_of(link) == template_of(target)):
        return True
    return bool(link.rstrip("/")[-1:].isdigit() and year_in(target) and year_in(link))
