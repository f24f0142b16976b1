"""How a page's blocks differ from those of its last version, with what the markup says of each new one."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from selectolax.lexbor import LexborNode

from crawler.parse.blocks import MainContent, content_root, forms_of, hash_of, hashes_of, pictures_in, squeezed
from crawler.parse.document import Document, ancestors, parent_tag
from crawler.parse.page import LONG_BLOCK, ORDER_SLOT, TITLE_SLOT, Blocks, ChangedBlock, ParseOptions
from crawler.parse.relative_times import find_relative_time, is_future, phrases_of

_MAX_CHANGES = 400
_MAX_PIECES = 10
_PARAGRAPH_BYTES = 60
_CARD_LEVELS = 4
_MAX_CARD_CHARS = 700
_MAX_LABEL_CHARS = 30  # beside a link that is no part of a sentence, as in "Next article:"
_CONTEXT_CHARS = 30
_ENDING_BYTES, _SENTENCE_BYTES = 24, 200
_DIGITS = re.compile(r"\d+")


class Comparison:
    """One page against the blocks that it had. Only a changed page needs it, so it may walk the tree in Python."""

    def __init__(
        self,
        document: Document,
        options: ParseOptions,
        target: str,
        language: str | None,
        name_of: Callable[[str], str],
    ) -> None:
        self._target, self._language, self._name_of = target, language, name_of
        root = content_root(document, options)
        self._nodes = {hash_of(address): node for address, node in pictures_in(document, root)}
        self._indexes: dict[int, int] = {}  # in the runs
        runs = [node for node in root.traverse(include_text=True, skip_empty=True) if node.is_text_node]
        self._runs = texts = ["", *(node.text_content or "" for node in runs), ""]
        for index, node in enumerate(runs):
            anchor = next((around for around in islice(ancestors(node), _CARD_LEVELS) if _href(around)), None)
            key = hash_of(f"{_href(anchor)}\1{anchor.text()}" if anchor else texts[index + 1])
            self._nodes[key] = node
            self._indexes[key] = index + 1
        for anchor in root.css("a[href]"):
            self._nodes[hash_of(f"{_href(anchor)}\1{anchor.text()}")] = anchor

    def changes(self, content: MainContent, old: Blocks) -> list[ChangedBlock]:
        hashes, links = array("I", old.hashes), array("I", old.links)
        texts = self._changes(content.texts(), hashes, array("I", old.forms), old.sizes, content.pictures)
        of_links = list(self._changes(content.links, links, links, bytes(len(links)), ()))
        for block in of_links:
            block.is_link = True
        new = squeezed(content.texts())
        has_same_links = hashes_of(squeezed(content.links)) == links  # or teasers may have moved
        paragraphs = set(hashes_of(line for line in new if len(line) > _PARAGRAPH_BYTES and has_same_links))
        return [*texts, *of_links, *self._moves(hashes_of(new), hashes, paragraphs)]

    def _moves(self, new: Sequence[int], old: Sequence[int], paragraphs: set[int]) -> list[ChangedBlock]:
        """A theme may reorder a page's parts, but the order of its paragraphs and of a table's cells is its own."""
        ordered = paragraphs | {
            block for block in new if block in self._nodes and parent_tag(self._nodes[block]) == "td"
        }
        cells = [[block for block in side if block in ordered] for side in (old, new)]
        if cells[0] == cells[1] or sorted(cells[0]) != sorted(cells[1]):
            return []
        return [ChangedBlock(bool(at), hash_of(repr(side)), 0, 1, 1, slot=ORDER_SLOT) for at, side in enumerate(cells)]

    def _changes(
        self, texts: list[str], old: Sequence[int], forms: Sequence[int], sizes: bytes, pictures: Sequence[str]
    ) -> Iterator[ChangedBlock]:
        lines = squeezed(texts)
        new = hashes_of(lines)
        removed = [ChangedBlock(False, old[at], forms[at], sizes[at], place) for at, place in _lacking(old, new)]
        added = list(_lacking(new, old))
        kept_slots = (
            {_slot_of(self._nodes[block]) for block in set(old).intersection(new, self._nodes)} if added else ()
        )
        recut = self._recut([new[at] for at, _ in added], {block.hash for block in removed})
        yield from (block for block in removed if block.hash not in recut)
        for at, place in (pair for pair in added if new[pair[0]] not in recut):
            text = texts[at]
            shown = text.partition("\1")[2] if forms is old and new[at] in self._nodes else text
            size = 0 if forms is old or text in pictures else len(lines[at])
            block = ChangedBlock(True, new[at], forms_of([shown], self._target)[0], size, place)
            former = {other.form for other in removed if other.place == place}
            block.is_time = self._is_time(shown, block, former)
            if numbers := _DIGITS.findall(shown) if size < LONG_BLOCK else ():
                block.numbers = hash_of(repr(numbers))
            if former and _ENDING_BYTES < size < _SENTENCE_BYTES:
                block.ending = hashes_of([lines[at][-_ENDING_BYTES:]])[0]
            if not at and forms is not old:
                block.slot = TITLE_SLOT
            elif node := self._nodes.get(new[at]):
                block.slot = _slot_of(node)
                block.is_alone_in_slot = 0 < size < LONG_BLOCK and (
                    block.slot not in kept_slots or parent_tag(node) == "label"
                )
                self._note_card(block, node)
            yield block

    def _recut(self, added: list[int], removed: set[int]) -> set[int]:
        """The hashes of a text that new markup has only cut in pieces, and of those pieces."""
        found = set()
        for start in filter(None, map(self._indexes.get, added)) if removed else ():
            for first in (start, start - 1):
                for end in range(start + 1, min(start + _MAX_PIECES, len(self._runs))):
                    if (whole := hash_of("".join(pieces := self._runs[first:end]))) in removed:
                        found.update([whole, *map(hash_of, pieces)])
        return found

    def _is_time(self, text: str, block: ChangedBlock, former_forms: set[int]) -> bool:
        """Whether a relative time is all that is new in it."""
        at = self._indexes.get(block.hash)
        around = (self._runs[at - 1][-_CONTEXT_CHARS:], self._runs[at + 1][:_CONTEXT_CHARS]) if at else ("", "")
        before, after = (" ".join(words.split()) for words in around)
        text = " ".join(text.replace("\1", " ").split())
        whole, start = f"{before} {text} {after}", len(before) + 1
        span = find_relative_time(whole, start, start + len(text), self._language)
        if not span:
            return False
        first, last = whole[start : max(start, span[0])], whole[span[1] : start + len(text)]
        if is_future(whole[span[0] : span[1]], self._language):  # "ships in 3 days" does not count down
            return not any(map(str.isalnum, first + last))
        if block.hash not in self._nodes or len(f"{first} {last}".split()) <= 2:
            return True
        others = (f"{first} {phrase} {last}" for phrase in (whole[span[0] : span[1]], *phrases_of(self._language)))
        return not former_forms.isdisjoint(forms_of(others, self._target))

    def _note_card(self, block: ChangedBlock, node: LexborNode) -> None:
        """A card is a small element that stands for another page: a link, perhaps with a picture and some text."""
        for around in islice(ancestors(node), _CARD_LEVELS):
            if not around.is_element_node:
                continue
            if len(around.text(strip=True)) > _MAX_CARD_CHARS or around.css_first("h1"):
                return
            if anchors := [anchor for anchor in around.css("a[href]") if anchor.text(strip=True)]:
                anchor = anchors[0]
                if anchor.parent and len(anchor.parent.text(deep=False, strip=True)) <= _MAX_LABEL_CHARS:
                    block.card_target = self._name_of(_href(anchor))
                    block.card_link = hash_of(f"{_href(anchor)}\1{anchor.text()}")
                    block.card_text = " ".join(anchor.text(separator=" ").split())[:_MAX_CARD_CHARS]
                return


def _lacking(these: Sequence[int], those: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The index of each of these blocks that those lack, and its place: the last block before it that both have."""
    left, place, count = Counter(those), 0, 0
    for index, block in enumerate(these):
        if left[block] > 0:
            left[block] -= 1
            place = block
        elif (count := count + 1) <= _MAX_CHANGES:
            yield index, place


def _href(node: LexborNode) -> str:
    return node.attrs.sget("href") if node.tag == "a" else ""


def _slot_of(node: LexborNode) -> int:
    """Where the template puts it: the two elements around it, with their classes."""
    elements = islice((around for around in ancestors(node) if around.is_element_node), 2)
    names = chain.from_iterable((around.tag or "", around.attrs.sget("class")) for around in elements)
    return hash_of(_DIGITS.sub("", " ".join(names)))
