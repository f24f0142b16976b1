"""Faults that come of one page going by two spellings of its address, such as with and without a trailing slash."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from crawler.checks.catalogue import CAUSES
from crawler.findings import Finding

single_slashes = partial(re.compile(r"(?<![:/])//+").sub, "/")

# What takes each kind of difference out of a URL without its query. Of several, the first is the cause.
_LEVELLERS: dict[str, Callable[[str], str]] = {
    "scheme": partial(re.compile("^https:").sub, "http:"),
    "www": partial(re.compile(r"^(https?://)www\.").sub, r"\1"),
    "doubled slash": single_slashes,
    "file ending": partial(re.compile(r"(?<=/)index\.(?:html?|php)$|\.html?$").sub, ""),
    "trailing slash": lambda url: url.removesuffix("/"),
    "letter case": str.lower,
}
SPELLINGS = (*_LEVELLERS, "parameter")
_PLACES = {"broken-canonical": "canonical"} | dict.fromkeys(
    ("broken-hreflang", "hreflang-no-self", "hreflang-no-return"), "hreflang"
)


def difference(one: str, other: str) -> str | None:
    """How two URLs differ, if only in spelling."""
    (path, _, query), (other_path, _, other_query) = one.partition("?"), other.partition("?")
    fewer, more = sorted((set(text.lower().split("&")) - {""} for text in (query, other_query)), key=len)
    if not fewer <= more or _levelled(path) != _levelled(other_path):
        return None
    for cause in _LEVELLERS:
        if _levelled(path, but=cause) != _levelled(other_path, but=cause):
            return cause
    return "parameter" if fewer != more else None


def respelt(found: Finding, written: str, own: str | None) -> Finding:
    """The finding with the spelling as its cause, if `written` is another spelling of a page's `own` address."""
    if not own or not (cause := difference(written, own)):
        return found
    return replace(found, cause=cause, fix=CAUSES[cause].fix, target=own if found.url == written else None)


def one_for_each_url(findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with a misspelling said once however many checks met it, and at its sitemap entry if it has one."""
    entries = {(found.cause, found.target): found.url for found in findings if found.file}
    kept: list[Finding] = []
    alike: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for found in findings:
        url = entries.get((found.cause, found.url), found.url)
        (alike[found.cause, url] if found.cause in SPELLINGS else kept).append(found)
    for group in alike.values():
        first = min(group, key=lambda found: (not found.check.startswith("listed-"), not found.file, found.severity))
        places = {_PLACES.get(found.check, "") for found in group} - {"", _PLACES.get(first.check)}
        also = f" The other spelling is in the page's {' and '.join(sorted(places))} too." if places else ""
        kept.append(replace(first, message=first.message + also))
    return kept


def _levelled(url: str, but: str | None = None) -> str:
    for cause, level in _LEVELLERS.items():
        url = url if cause == but else level(url)
    return url
