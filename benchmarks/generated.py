"""A site that nginx makes up, with nothing on disk: a tree with ten children to a page."""

from collections.abc import Iterator
from itertools import product

_TEXT = "A paragraph of the sort that every page of a catalogue has, with little to set it apart. " * 4


def directives(levels: int, footer: str = "The catalogue") -> str:
    """Pages of about 2.5 KB with 40 links each: 111,111 of them for 5 levels. In `footer`, $item is a page's code."""
    menu = "".join(f'<li><a href="/p/{n:02}">Section {n}</a></li>' for n in range(30))
    # A page links to its children. One on the last level links to its siblings.
    links = "".join(f'<li><a href="/p/${{stem}}{digit}">Related page {digit}</a></li>' for digit in range(10))
    head = '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Item $item</title></head>'
    main = f"<main><h1>Item $item</h1><p>Its code is k${{item}}x.</p><p>{_TEXT}</p><p>{_TEXT}</p><ul>{links}</ul>"
    page = f"{head}<body><nav><ul>{menu}</ul></nav>{main}</main><footer>{footer}</footer></body></html>"
    return f"""
        default_type text/html;
        location ~ "^/p/(?<item>(?<stem>\\d{{0,{levels - 1}}})\\d?)$" {{ return 200 '{page}'; }}
        location / {{ return 404; }}
    """


def page_count(levels: int) -> int:
    return sum(10**level for level in range(levels + 1))


def paths(levels: int) -> Iterator[str]:
    return (f"/p/{''.join(digits)}" for level in range(levels + 1) for digits in product("0123456789", repeat=level))
