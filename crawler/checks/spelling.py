"""Faults that come of one page going by two spellings of its address, such as with and without a trailing slash."""

import re
from collections.abc import Callable, Iterable, Iterator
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


def with_shared_causes(findings: Iterable[Finding]) -> Iterator[Finding]:
    """A sitemap that misspells a page also seems to lack the page, and to list an orphan."""
    findings = list(findings)
    misspelt = {url: found for found in findings if found.target for url in (found.url, found.target)}
    for found in findings:
        source = misspelt.get(found.url) if found.check in ("missing-page", "orphan-page") else None
        if source and source.target:
            target = None if found.url == source.target else source.target
            yield replace(found, cause=source.cause, fix=source.fix, target=target)
        else:
            yield found


def _levelled(url: str, but: str | None = None) -> str:
    for cause, level in _LEVELLERS.items():
        url = url if cause == but else level(url)
    return url
