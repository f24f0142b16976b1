"""How a page's blocks differ from those of its last version, with what the markup says of each new one."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, takewhile

from selectolax.lexbor import LexborNode

from crawler.parse.blocks import content_root, forms_of, hash_of, hashes_of, link_hashes, pictures_in, squeezed
from crawler.parse.cards import MAX_CARD_CHARS, stands_alone
from crawler.parse.document import Document, TextLengths, ancestors, holds, parent_tag
from crawler.parse.page import FIGURE_BYTES, LONG_BLOCK, Blocks, Card, ChangedBlock, ParseOptions
from crawler.parse.relative_times import find_relative_time, is_future, phrases_of

_MAX_CHANGES = 2000  # of each sort on a page, since each is looked at in Python and waits in the state
_ORDER_SLOT = 1  # of a change of order, which is in no one element
_PARAGRAPH_BYTES = 60
_CARD_LEVELS = 4
_IN_NO_CARD = "h1,:is(ul,ol,tbody):has(> :nth-child(4) a)"  # the page's heading, or a whole list of links
_CHARS_AN_ITEM = 300  # a list has less text than this for each of its items, beside the items themselves
_CONTEXT_CHARS = 30
_DIGITS = re.compile(r"\d+")


class Comparison:
    """One page against the blocks that it had. Only a changed page needs it, so it may walk the tree in Python."""

    def __init__(
        self,
        document: Document,
        old: Blocks,
        options: ParseOptions,
        target: str,
        language: str | None,
        name_of: Callable[[str], str],
    ) -> None:
        self._target, self._language, self._name_of = target, language, name_of
        title = document.title()
        self._root = root = content_root(document, options)
        self._anchors = root.css("a[href]")
        runs = [node for node in root.traverse(include_text=True, skip_empty=True) if node.is_text_node]
        words = ["", *(node.text() for node in runs), ""]  # those of links too, between two that are empty
        self._neighbours = {node.mem_id: (words[at], words[at + 2]) for at, node in enumerate(runs)}
        linked = {node.mem_id for anchor in self._anchors for node in anchor.traverse(include_text=True)}
        texts = [(node.text(), node) for node in runs if node.mem_id not in linked]
        self._blocks, self._first_picture = [(title, root), *texts, *pictures_in(document, root)], 1 + len(texts)
        self._old, self._known_links = old, set(array("I", old.links))
        self._lengths = TextLengths()

    def changes(self) -> list[ChangedBlock]:
        old = self._old
        lines = squeezed([text for text, _ in self._blocks])
        links = list(self._changed_links())
        return [*self._changed_texts(lines, old), *links, *self._moves(lines, old, has_same_links=not links)]

    def _changed_texts(self, lines: list[bytes], old: Blocks) -> Iterator[ChangedBlock]:
        new, hashes, forms = hashes_of(lines), array("I", old.hashes), array("I", old.forms)
        short = ((block, line) for block, line in zip(new, lines, strict=True) if len(line) <= FIGURE_BYTES)
        figures = {block for block, line in short if _DIGITS.search(line.decode())}
        gone, added = _difference(hashes, new, figures)
        lost = [ChangedBlock(False, hashes[at], forms[at], old.sizes[at], place) for at, place in gone]
        yield from lost
        former = {(block.place, block.form) for block in lost}
        kept = set(range(len(new))).difference(at for at, _ in added)
        kept_slots = {_slot_of(self._blocks[at][1]) for at in kept}
        for at, place in added:
            text, node = self._blocks[at]
            block = self._added(new[at], text, node, len(lines[at]) if at < self._first_picture else 0, place, former)
            has_numbers = bool(_DIGITS.search(text))
            longest = LONG_BLOCK if has_numbers or block.slot not in kept_slots else _PARAGRAPH_BYTES
            block.is_field = block.size < longest
            block.is_renumbered = has_numbers and (place, block.form) in former
            yield block

    def _changed_links(self) -> Iterator[ChangedBlock]:
        old, new = array("I", self._old.links), _link_hashes(self._anchors)
        gone, added = _difference(old, new, ())
        yield from (ChangedBlock(False, old[at], old[at], 0, place, is_link=True) for at, place in gone)
        for at, place in added:
            block = self._added(new[at], self._anchors[at].text(), self._anchors[at], 0, place, ())
            block.is_link = block.is_field = True
            yield block

    def _added(
        self, hashed: int, text: str, node: LexborNode, size: int, place: int, former: Collection[tuple[int, int]]
    ) -> ChangedBlock:
        """`former` has the place and the form of each block that was lost."""
        block = ChangedBlock(True, hashed, forms_of([text], self._target)[0], size, place, slot=_slot_of(node))
        block.is_time, block.card = self._is_time(text, node, place, former), self._card_around(node)
        return block

    def _moves(self, lines: list[bytes], old: Blocks, *, has_same_links: bool) -> list[ChangedBlock]:
        """A theme may reorder a page's parts, but the order of its paragraphs and of a table's cells is its own."""
        new = hashes_of(lines)
        ordered = {
            block
            for block, line, (_, node) in zip(new, lines, self._blocks, strict=True)
            if parent_tag(node) == "td" or (has_same_links and len(line) > _PARAGRAPH_BYTES)  # or they may be teasers
        }
        sides = [[block for block in side if block in ordered] for side in (array("I", old.hashes), new)]
        if sides[0] == sides[1] or sorted(sides[0]) != sorted(sides[1]):
            return []
        return [ChangedBlock(bool(at), hash_of(repr(side)), 0, 1, 1, slot=_ORDER_SLOT) for at, side in enumerate(sides)]

    def _is_time(self, text: str, node: LexborNode, place: int, former: Collection[tuple[int, int]]) -> bool:
        """Whether a relative time is all that is new in it. Its words may lie on either side of a tag."""
        before, after = self._neighbours.get((node.child or node).mem_id, ("", ""))
        before, text, after = (" ".join(it.split()) for it in (before[-_CONTEXT_CHARS:], text, after[:_CONTEXT_CHARS]))
        whole, start = f"{before} {text} {after}", len(before) + 1
        span = find_relative_time(whole, start, start + len(text), self._language)
        if not span:
            return False
        first, last = whole[start : max(start, span[0])], whole[span[1] : start + len(text)]
        if is_future(whole[span[0] : span[1]], self._language):  # "ships in 3 days" does not count down
            return not any(map(str.isalnum, first + last))
        others = (f"{first} {phrase} {last}" for phrase in (whole[span[0] : span[1]], *phrases_of(self._language)))
        is_alone = len(first + last) <= span[1] - span[0]
        return is_alone or any((place, form) in former for form in forms_of(others, self._target))

    def _card_around(self, node: LexborNode) -> Card | None:
        """By the nearest link that has a text."""
        near = takewhile(self._may_be_a_card, islice(ancestors(node), int(node.is_text_node), _CARD_LEVELS))
        anchor = next((anchor for around in near for anchor in around.css("a[href]") if anchor.text(strip=True)), None)
        return self._card_of(anchor) if anchor and stands_alone(anchor) else None

    def _may_be_a_card(self, element: LexborNode) -> bool:
        return self._lengths.of(element) <= MAX_CARD_CHARS and not element.css_first(_IN_NO_CARD)

    def _card_of(self, anchor: LexborNode) -> Card:
        peers = self._peers[_path_of(anchor)]
        return Card(
            target=self._name_of(anchor.attrs.sget("href")),
            text=" ".join(anchor.text(separator=" ").split())[:MAX_CARD_CHARS],
            is_new=self._known_links.isdisjoint(_link_hashes([anchor])),
            peers=len(peers),
            fills_the_page=self._fills_the_page(peers),
        )

    @cached_property
    def _peers(self) -> dict[int, list[LexborNode]]:
        """The page's links, by where the template puts them."""
        peers = defaultdict(list)
        for anchor in self._anchors:
            peers[_path_of(anchor)].append(anchor)
        return peers

    def _fills_the_page(self, peers: list[LexborNode]) -> bool:
        """The page has little text outside the element that holds all these links."""
        holder = next(around for around in ancestors(peers[0]) if holds(around, peers[-1]))
        return self._lengths.of(self._root) - self._lengths.of(holder) < _CHARS_AN_ITEM * len(peers)


def _difference(
    old: Sequence[int], new: Sequence[int], figures: Collection[int]
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The blocks that only the old page has, and those that only the new one has: the index and the place of each.

    A block may move, but a figure is known by the text that it follows, since the same price may be on a page twice.
    """
    shared = set(old).intersection(new).difference(figures)

    def identities(blocks: Sequence[int]) -> Iterator[tuple[int, int]]:
        follows = 0
        for block in blocks:
            follows = block if block in shared else follows
            yield block, follows if block in figures else 0

    before, after = list(identities(old)), list(identities(new))
    return list(islice(_lacking(before, after), _MAX_CHANGES)), list(islice(_lacking(after, before), _MAX_CHANGES))


def _lacking(these: Sequence[tuple[int, int]], those: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The index of each of these blocks that those lack, and its place: the last block before it that both have."""
    left, place = Counter(those), 0
    for index, identity in enumerate(these):
        if left[identity] > 0:
            left[identity] -= 1
            place = identity[0]
        else:
            yield index, place


def _link_hashes(anchors: Sequence[LexborNode]) -> Sequence[int]:
    return link_hashes([anchor.attrs.sget("href") for anchor in anchors], [anchor.text_lexbor() for anchor in anchors])


def _slot_of(node: LexborNode) -> int:
    """Where the template puts it: the two elements around it, with their classes."""
    names = chain.from_iterable((around.tag, around.attrs.sget("class")) for around in _elements_around(node, 2))
    return hash_of(_DIGITS.sub("", repr(list(names))))


def _path_of(anchor: LexborNode) -> int:
    """As a slot, but further out, and only by first classes: the others may tell one item from the next."""
    names = [(around.tag, around.attrs.sget("class").split()[:1]) for around in _elements_around(anchor, 5)]
    return hash_of(_DIGITS.sub("", repr(names)))


def _elements_around(node: LexborNode, count: int) -> Iterator[LexborNode]:
    return islice((around for around in ancestors(node) if around.is_element_node), count)
