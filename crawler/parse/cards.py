"""Cards: small elements that stand for another page, such as a teaser or a related product."""

from selectolax.lexbor import LexborNode

MAX_CARD_CHARS = 700
MAX_LABEL_CHARS = 30  # beside a card's link, as in "Next article:"


def stands_alone(link: LexborNode) -> bool:
    """It is no part of a sentence."""
    return len(parent_of(link).text(deep=False, strip=True)) <= MAX_LABEL_CHARS


def parent_of(node: LexborNode) -> LexborNode:
    return node.parent or node
