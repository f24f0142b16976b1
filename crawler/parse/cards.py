"""Cards: small elements that stand for another page, such as a teaser or a related product."""

import re

from selectolax.lexbor import LexborNode

MAX_CARD_CHARS = 700
MAX_LABEL_CHARS = 30  # beside a card's link, as in "Next article:"
_LABEL = re.compile(rf"(?s).{{,{MAX_LABEL_CHARS}}}(?<![^.]\.)(?<!\u3002)").fullmatch  # it has no full stop at its end


def stands_alone(link: LexborNode) -> bool:
    """It is no part of a sentence."""
    return bool(_LABEL(parent_of(link).text(deep=False, strip=True)))


def parent_of(node: LexborNode) -> LexborNode:
    return node.parent or node
