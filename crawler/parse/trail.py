"""A shop's "recently viewed" block. It shows where the crawl has just been, and says nothing of the page."""

import re

from turbohtml import Element, Node

from crawler.parse.document import Document

_NAMES = ("recently-viewed", "recently_viewed", "recentlyviewed", "viewed-products", "viewed_products", "last-viewed")
_BLOCKS = ",".join(f"[{attribute}*={name} i]" for name in _NAMES for attribute in ("class", "id"))
# A theme may mark the whole page as having such a block.
_NOT_A_BLOCK = "html,body,main,h1,:has(main,h1)"
_HEADING = re.compile(r"(?:\w+ ){0,3}(?:recently|last|previously) viewed(?: \w+)?:?|viewed products", re.IGNORECASE)
_MOST_BLOCKS = 20


def remove_trail(document: Document) -> None:
    if "iewed" not in document.html:
        return
    for block in document.tree.select(_BLOCKS)[:_MOST_BLOCKS]:
        if not block.matches(_NOT_A_BLOCK):
            block.extract()
    for heading in document.tree.iter_elements(("h2", "h3", "h4")):
        if _HEADING.fullmatch(next(heading.stripped_strings, "")):
            items = _next_element(heading) or _next_element(heading.parent)
            if items and items.find("a") and not items.matches(_NOT_A_BLOCK):
                items.extract()
            heading.extract()
            return


def _next_element(node: Node | None) -> Element | None:
    siblings = node.next_siblings if node else ()
    return next((sibling for sibling in siblings if isinstance(sibling, Element)), None)
