"""From what a user typed, in any place, to a value. Each raises ValueError, and none repeats a secret."""

import math
import os
import re
from collections.abc import Callable
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from ada_url import URL

from crawler.urls.normal import escape_unsafe, resolve, split_url
from crawler.urls.patterns import matcher

_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+)\s*:[ \t]*([^\x00-\x1f\x7f]*)", re.ASCII)
# Control characters, line breaks, and what XML cannot hold. A no-break space and a joiner are text.
_NOT_IN_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


class PatternValue(NamedTuple):
    """A value for the pages that match a pattern."""

    pattern: str | None  # None: for the pages that no pattern matches
    value: str

    def __str__(self) -> str:
        """As it is typed."""
        return "=".join(filter(None, self))


def prose(value: object) -> str:
    """One line for people to read."""
    if not isinstance(value, str):
        raise ValueError("expected text")
    if _NOT_IN_A_LINE.search(value.strip()) or not value.strip():
        raise ValueError("expected one line of text")
    return value.strip()


def text(value: object) -> str:
    """One line for a machine to read, in which a character that cannot be seen is a mistake."""
    if not (line := prose(value)).isprintable():
        unseen = next(char for char in line if not char.isprintable())
        raise ValueError(f"it holds the invisible character U+{ord(unseen):04X}; type it again")
    return line


def words(value: object) -> frozenset[str]:
    return frozenset(map(prose, value if isinstance(value, list | tuple) else [value]))


def duration(value: object) -> float:
    if not (match := re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])", str(value).strip().lower())):
        raise ValueError(f'expected a number with s, m, h, d or w, such as "12h" or "7d", not {value!r}')
    return float(match[1]) * _UNIT_SECONDS[match[2]]


def switch(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "1", "yes", "on", "false", "0", "no", "off"):
        raise ValueError(f"expected true or false, not {value!r}")
    return word in ("true", "1", "yes", "on")


def count(least: int, most: int = 1_000_000_000) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not re.fullmatch(r"\d[\d_]{0,20}", str(value).strip()) or not least <= int(str(value)) <= most:
            raise ValueError(f"expected a whole number from {least} to {most:,}, not {value!r}")
        return int(str(value))

    return parse


def positive(value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not 0 < number <= 1e9:
        raise ValueError(f"expected a number above 0, such as 2 or 0.5, not {value!r}")
    return number


def one_of(*choices: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise ValueError(f"expected {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}")
        return word

    return parse


def path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value) or "\0" in str(value):
        raise ValueError("expected a path")
    try:
        os.fsencode(value)
    except UnicodeEncodeError:
        raise ValueError("this locale cannot spell the path; set LANG=C.UTF-8") from None
    return Path(os.path.expanduser(value))  # noqa: PTH111  # Path's own raises for an unknown user


def place(value: object) -> str | Path:
    """A URL, as text, or a path."""
    return web_url(value) if isinstance(value, str) and "://" in value else path(value)


def web_url(value: object) -> str:
    try:
        url = resolve("about:blank", text(value))
    except ValueError:
        url = None
    if not url:
        raise ValueError("expected a whole URL, such as https://example.com/")
    origin, target = split_url(url)
    return origin + escape_unsafe(target)


def whole_url(value: object) -> str:
    """As it was typed, with any password."""
    web_url(value)
    return text(value)


def base_url(value: object) -> str:
    url = web_url(value)
    if "?" in url:
        raise ValueError("expected a URL without a query")
    return url.removesuffix("/") + "/"


def proxy(value: object) -> str:
    url = text(value) if "://" in text(value) else f"http://{text(value)}"
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("only HTTP proxies are supported, such as http://proxy.example:3128")
    web_url(url)
    return url


def pin(value: object) -> str:
    """As curl's --resolve: a host, a port, and one or more IP addresses. The result has one spelling for each."""
    try:
        host, port, addresses = text(value).split(":", 2)
        url = URL(f"http://{host}/")
        if url.host_type or url.href != f"http://{url.hostname}/":  # an address is never looked up
            raise ValueError
        ips = [str(ip_address(address.strip("[] "))) for address in addresses.split(",")]
        return f"{url.hostname}:{count(1, 65535)(port)}:{','.join(ips)}"
    except ValueError:
        raise ValueError(
            f"expected a name, a port and an IP address, as in example.com:443:192.0.2.7, not {value!r}"
        ) from None


def pattern(value: object) -> str:
    matcher(text(value))
    return text(value)


def header(value: object) -> tuple[str, str]:
    if not (match := _HEADER.fullmatch(text(value))):
        raise ValueError("expected 'Name: value'")
    return match[1], match[2]


def credentials(value: object) -> str:
    if not isinstance(value, str) or ":" not in value:
        raise ValueError("expected NAME:PASSWORD")
    return value


def rule(check: Callable[[str], object]) -> Callable[[object], PatternValue]:
    def parse(value: object) -> PatternValue:
        where, equals, what = str(value).rpartition("=")
        what = what.strip().lower()
        if what != "auto":
            check(what)
        return PatternValue(pattern(where) if equals else None, what)

    return parse


def priority(value: str) -> None:
    if not re.fullmatch(r"0?\.\d+|0|1|1\.0+", value):
        raise ValueError(f"expected auto or a number from 0.0 to 1.0, not {value!r}")


def selector(value: object) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(css := text(value))
    except SelectolaxError:
        raise ValueError(f"{value!r} is not a CSS selector, such as 'article', '#content' or '.latest-posts'") from None
    return css
