"""Ways of telling that URLs come from the same generator."""

import re
from urllib.parse import unquote

_DIGIT = re.compile(r"\d").search
_NUMBER_OR_QUERY = re.compile(r"[?\d](?:(?<![A-Za-z\d]\d)|\d{3})").search  # the 3 of "w3c" counts nothing
_NAMED_PAGE_NUMBER = r"[?&](?:pg|page|paged|start|offset|from)=\d+|/page[/_-]?\d+"
_LATER_PAGE = re.compile(_NAMED_PAGE_NUMBER)
_PAGE_NUMBER = re.compile(rf"{_NAMED_PAGE_NUMBER}|[?&]p=\d+|(?:/p)?[/_-]\d+(?=/?$|/?\?|\.)")
_FURTHER_VALUE = re.compile(r"[&,]|%2C|%7C").search
_STEP = re.compile(r"[^/,;+]+")
_FOUR_DIGITS = re.compile(r"[0-9][0-9]{3}").search  # far quicker to rule out than a date
_PACKED_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d|1\d{9,12})(?!\d)").search
_ENDS_IN_DATE = re.compile(r"(?:/|\?m=)(?:19|20)\d\d(?:/?\d\d){1,2}/?$").search
_YEAR_AND_MONTH = re.compile(r"(?<!\d)(?:19|20)\d\d[-/_]\d\d?(?!\d)|(?:year|\by)[=/]\d{4}").search


def could_be_generated(target: str, *, is_file: bool) -> bool:
    """Reading a page for novelty has a cost. A file, or a plainly named .html page, is spared it."""
    if is_file:
        if "?" in target or is_dated(target) or is_later_page(target):
            return True
    elif not target.endswith((".html", ".htm")) or _NUMBER_OR_QUERY(target):
        return True
    segments = target.split("/")
    return len(set(segments)) < len(segments)


def shape_of(target: str) -> str:
    """Coarse, so that facets and growing paths cannot keep founding new shapes."""
    path, mark, _ = target.partition("?")
    if mark:
        return "/".join(list(dict.fromkeys(_without_numbers(path)))[:4]) + mark
    first, _, rest = path[1:].partition("/")
    return first if rest and not _DIGIT(first) else ""


def skeleton_of(target: str) -> str:
    """Fine: the path without its numbers, and the parameters without their values."""
    path, _, query = target.partition("?")
    names = sorted({pair.partition("=")[0] for pair in query.split("&")}) if query else ()
    return "?".join(("/".join(_without_numbers(path)), *names))


def series_of(target: str) -> str:
    """What the pages of one paginated list have in common."""
    return _PAGE_NUMBER.sub("", target).replace("?", "&").removesuffix(".html").rstrip("/")


def is_later_page(target: str) -> bool:
    return bool(_LATER_PAGE.search(target))


def is_archive(target: str) -> bool:
    """A later page of a list, or the list for a date."""
    return is_later_page(target) or bool(_ENDS_IN_DATE(target))


def combines_filters(target: str) -> bool:
    query = target.partition("?")[2]
    return bool(query and _FURTHER_VALUE(_LATER_PAGE.sub("", f"&{query}"), 1))


def filters_of(target: str) -> tuple[str, frozenset[str]]:
    """The path, and the parameters but for the page number."""
    path, _, query = target.partition("?")
    return path, frozenset(_LATER_PAGE.sub("", f"&{query}").split("&")[1:])


def steps_of(target: str) -> list[str]:
    """The first folder and then the rest of the path, cut wherever a filter may begin, without the page number."""
    path = _LATER_PAGE.sub("", target.partition("?")[0]).removesuffix(".html")
    return _STEP.findall(path) or [""]


def is_dated(target: str) -> bool:
    return bool(_FOUR_DIGITS(target) and (_YEAR_AND_MONTH(target) or _PACKED_DATE(target)))


def is_derived(link: str, page: str) -> bool:
    """The link could have been made from the page's own URL: a sibling, another date, or `?next=` this page."""
    query = page.partition("?")[2]
    return (
        skeleton_of(link) == skeleton_of(page)
        or is_dated(link)
        or (not (query or "?" in link or is_later_page(page)) and link.rpartition("/")[0] == page.rpartition("/")[0])
        or unquote(query or page) in unquote(unquote(link)).partition("?")[2]
    )


def one_level_up(link: str, page: str) -> str | None:
    """If the link names something right inside the page's folder, where the same would be beside that folder."""
    folder = page.removesuffix("index.html").removesuffix("/")
    step = link.removeprefix(f"{folder}/")
    is_inside = step != link and "?" not in link and "/" not in step.removesuffix("/index.html").removesuffix("/")
    return f"{folder.rpartition('/')[0]}/{step}" if is_inside else None


def _without_numbers(path: str) -> list[str]:
    return ["*" if _DIGIT(segment) else segment for segment in path.split("/")]
