"""What can be told of a page's scripts without running them: whether they could add links at all."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, filterfalse

from msgspec import Struct

from crawler.parse.document import Document
from crawler.urls.resolve import Resolver, absolute
from crawler.urls.site import bare_host

_MAX_SMALL_CODE = 32 * 1024  # more is a framework, whose strings are not about this site
_MAX_FILES = 40
_BYTES_A_SECOND = 200_000
_MAX_ADDRESSES = 200
_MAX_COPIED = 10
_MANY_HOSTS = 3  # a script that spells out links to so many is a list of sponsors, or of places to share a page
LEAST_TABLE = 5  # so many addresses are a menu's data

# General libraries do only what other code tells them, and a search shows only what somebody has typed.
_is_passive = re.compile(
    r"(?:^|/)(?:(?:jquery|underscore)(?:[-.](?:ui|migrate|slim|min|\d+))*+|(?:\w+_)?search[\w-]*+(?:/\w++)?)\.js"
).search
_SEARCH_PAGES = ("/search.html", "/search/")
_SETS_HREF = re.compile(
    r"""href(?<!location\.href)(?<!\[href)(?:\s*=(?!=)|\\?["']?\s*:|["']\s*,)"""
    r"""(?!\s*\\?["'`]?(?:#|javascript:|mailto:|tel:))"""
).search
_SETS_OWN_HREF = re.compile(r"""href\\?["']?\s*+[=:,]\s*+\\?["'`](?!//|\w++:)[\w/.?]""").search
_LINKED_HOSTS = re.compile(r"""href\\?["']?\s*+[=:]\s*+\\?["'`](?:https?:)?//([\w.-]++)""").findall
# To make a link, code that sets an href from a variable needs an anchor, part of an address, or the page's data.
_HAS_MATERIAL = re.compile(
    r"""<a\b|\(["'`]a["'`]|cloneNode|dataset|data-|\.data\(|getAttribute|["'`][^"'`\s/?]{0,99}+[/?]|\.html?["'`]"""
).search
_COPIES_ATTRIBUTE = re.compile(r"""href\s*+=\s*+\w++\.getAttribute\(["']([a-z][a-z-]*+)["']\)(?=\s*+[;}])""")
# It gets data, markup or more code from where we do not look.
_LOADS = re.compile(
    r"""\b(?:fetch\(|XMLHttpRequest|axios|import\s*[({*"']|import \w+ from|atob\(|eval\(|createApp\(|new Vue\b)"""
    r"""|(?:\$|jQuery)\.(?:ajax|get|getJSON|getScript|post)\(|\.load\(["'`]"""
    r"|content\.cloneNode|nfinite-?[Ss]croll"
).search
_MAKES_ANCHOR = re.compile(r"""<a\b|\(["'`]a["'`]""").search  # a bundler sets the href of a stylesheet
_WATCHES_SCROLLING = re.compile(r"""IntersectionObserver|["']scroll["']|onscroll""").search
# A folder that begins with an underscore is a framework's.
_ADDRESSES = re.compile(
    r"""["'`](/[^\W_][\w/%-]*+(?:\.html?|\.php)?|[\w/-]++\.html?)(\?[\w=&%-]*+)?(?=["'`#$])"""
).findall
_EMPTY_BOXES = re.compile(
    rb"""<(?:div|ul|ol|nav|section|tbody)\b(?=[^>]{0,400}+>\s*+</)[^<>]{0,99}?\sid=["']?([a-z]+)[^<>]{0,200}>\s*</""",
    re.I,
)


class Code(Struct, array_like=True, frozen=True, gc=False):
    """The signs in one piece of JavaScript."""

    writes_links: bool = False
    loads: bool = False
    addresses: tuple[str, ...] = ()  # as written, where they seem meant for links or for the rest of a list

    @staticmethod
    def of_all(pieces: Iterable["Code"]) -> "Code":
        codes = list(pieces)
        addresses = tuple(chain.from_iterable(code.addresses for code in codes))[:_MAX_ADDRESSES]
        return Code(any(code.writes_links for code in codes), any(code.loads for code in codes), addresses)


class Scripts(Struct, array_like=True, frozen=True, gc=False):
    """A page's own scripts."""

    files: tuple[str, ...]  # names
    inline: Code
    empty_boxes: bytes  # their ids. They tell a list from its neighbours where all share one script and one folder.
    bulk: int = 0  # 0 for most pages, and more for each second or so that a browser would need


def read_code(text: str) -> Code:
    """A guess that errs towards "it could", which costs only a sample."""
    sets_href, loads = bool(_SETS_HREF(text)), bool(_LOADS(text))
    if len(text) > _MAX_SMALL_CODE:
        return Code(sets_href, sets_href or loads)
    addresses = tuple(dict.fromkeys(map("".join, _ADDRESSES(text))))
    leads_away = len(set(_LINKED_HOSTS(text))) >= _MANY_HOSTS and not addresses
    writes_links = sets_href and bool(_SETS_OWN_HREF(text) or (_HAS_MATERIAL(text) and not leads_away))
    is_table = len(addresses) >= LEAST_TABLE
    is_telling = is_table or (writes_links and _MAKES_ANCHOR(text)) or (loads and _WATCHES_SCROLLING(text))
    return Code(writes_links, loads, addresses[:_MAX_ADDRESSES] if is_telling else ())


def own_scripts(document: Document, body: bytes, base: str, resolver: Resolver) -> Scripts | None:
    """None if they can add no links. Most pages have the scripts of their neighbours, which are read only once."""
    sources, inline = [], []
    for node in document.elements["script"]:
        if source := node.attrs.get("src"):
            sources.append(source)
        elif "ld+json" not in node.attrs.sget("type"):
            inline.append(node.text())
    if base.endswith(_SEARCH_PAGES) and "search" in "".join(sources):
        return None
    files = _own_files(resolver, base.partition("?")[0].rpartition("/")[0] + "/", tuple(sources))
    is_framework = sum(map(len, inline)) > _MAX_SMALL_CODE
    code, copied = (Code(loads=True), ()) if is_framework else _inline_code(tuple(inline))
    hrefs = [node.attrs.sget(name) for name in copied for node in document.tree.css(f"[{name}]")]
    if hrefs and resolver.targets(base, hrefs):
        code = Code.of_all([code, Code(writes_links=True)])
    if not (files or code.writes_links or code.loads):
        return None
    is_top_level = base.rstrip("/").count("/") <= len("///")
    boxes = b" ".join(sorted(set(_EMPTY_BOXES.findall(body)))) if is_top_level else b""
    return Scripts(files, code, boxes[:200], len(body) // _BYTES_A_SECOND)


@lru_cache(maxsize=64)
def _own_files(resolver: Resolver, folder: str, sources: tuple[str, ...]) -> tuple[str, ...]:
    """A script on a subdomain is the site's own, and one on another host is not."""
    active = list(filterfalse(_is_passive, sources))
    subdomain = f".{bare_host(resolver.site.origin)}/"
    files = [name for name in resolver.targets(folder, active) if name.startswith("/")]
    on_subdomains = (source for source in active if subdomain in source and "//www." not in source)
    files += filter(None, (absolute(folder, source) for source in on_subdomains))
    return tuple(files[:_MAX_FILES])


_read_once = lru_cache(maxsize=128)(read_code)  # where one of a page's scripts is its own, the others are not


@lru_cache(maxsize=32)
def _inline_code(texts: tuple[str, ...]) -> tuple[Code, set[str]]:
    """Also the attributes that it copies to an href, of which the page shows whether they lead anywhere on the site."""
    code = Code.of_all(_read_once(_COPIES_ATTRIBUTE.sub("", text)) for text in texts)
    return code, set(_COPIES_ATTRIBUTE.findall("\n".join(texts))[:_MAX_COPIED])
