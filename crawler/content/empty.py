"""Empty pages: those that have only a message where others of their kind have items or text."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from crawler.content.boilerplate import Boilerplate, Novelty, body_of, each, hashes_and_forms
from crawler.parse.page import Blocks
from crawler.urls.templates import is_numbered_step

_FEW, _MANY = 3, 8
_TEXT_BYTES, _NOTICE_BYTES = 100, 400
_FULL_PAGES_KEPT = 3
_MESSAGE_BYTES = 12
_MAX_ALONE = 20_000  # past this, the pages that are like no other so far are forgotten

Kind = tuple[int, tuple[str, int]]  # the form of a page's title, and its place


class EmptyPages:
    """Finds many pages that differ only by echoes of their URLs, and that have a message where their kind has items."""

    def __init__(self, site: Boilerplate) -> None:
        self._site = site
        self._alike: defaultdict[tuple[Kind, int], array[int]] = defaultdict(lambda: array("I"))
        self._full: defaultdict[Kind, list[int]] = defaultdict(list)
        self._wordings: defaultdict[Kind, set[bytes]] = defaultdict(set)  # many different messages are content
        self._room = _MAX_ALONE

    def take(self, url_id: int, blocks: Blocks, novelty: Novelty) -> bool:
        """Whether the page is known by now to be empty."""
        if novelty.has_new_title or self._site.is_file(url_id):
            return False
        kind = blocks.title_form, _place_of(self._site.names[url_id])
        if novelty.numbers and len(self._full[kind]) == _FULL_PAGES_KEPT:
            return False
        if len(self._alike) > self._room:
            for key in [key for key, alike in self._alike.items() if len(alike) == 1]:
                del self._alike[key]
            self._room = len(self._alike) + _MAX_ALONE
        links = self._items_of(url_id)
        alike = self._alike[kind, hash((blocks.forms, blocks.numbers, links))] if not novelty.numbers else array("I")
        alike.append(url_id)
        if len(alike) == _MANY:
            self._wordings[kind].add(blocks.forms)
        if len(alike) == 1 and (links or novelty.numbers) and len(self._full[kind]) < _FULL_PAGES_KEPT:
            self._full[kind].append(url_id)
        return bool(self._contrast(kind, alike))

    def found(self) -> Iterator[tuple[int, int]]:
        """Each empty page, with one of its kind that is not."""
        for (kind, _), alike in self._alike.items():
            if full := self._contrast(kind, alike):
                yield from ((url_id, full) for url_id in alike if not self._is_last_page(url_id))

    def _is_last_page(self, url_id: int) -> bool:
        """A pager may repeat its last page for ever. The real one is the first to link to its items."""
        site = self._site
        is_first = any(site.result.parents[link] == url_id for link in self._items_of(url_id))
        return is_first and is_numbered_step(site.names[site.linking_page(url_id)], site.names[url_id])

    def _items_of(self, url_id: int) -> frozenset[int]:
        """Its links, but for those to other lists like it."""
        names, place = self._site.names, _place_of(self._site.names[url_id])
        return frozenset(link for link in self._site.outward_links(url_id) if _place_of(names[link]) != place)

    def _contrast(self, kind: Kind, alike: Sequence[int]) -> int:
        site = self._site
        if len(alike) < _MANY or not self._full[kind] or len(self._wordings[kind]) > _MANY:
            return 0
        if not (blocks := site.blocks(alike[0])) or site.has_title_of(alike[0], alike[-1]):
            return 0
        for other in self._full[kind]:
            there = hashes_and_forms(site.blocks(other))
            has_message = any(size >= _MESSAGE_BYTES and there.isdisjoint(marks) for *marks, size in each(blocks))
            has_figures = (it := site.blocks(other)) and site.is_rare(it.numbers) and len(it.sizes) > len(blocks.sizes)
            if has_message and (has_figures or self._items_of(other) - self._items_of(alike[0])):
                return other
        return 0


def refusals(site: Boilerplate, ids: Sequence[int], full: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Pages that have one and the same notice, where others of their template have text. Each with one of those.

    A title of its own is enough to list a page, unless the notice comes with a form, as at a login wall.
    """
    others = {i: it for i in full if (it := site.blocks(i)) and site.own_words(it) > _TEXT_BYTES}
    groups = defaultdict(list)
    there, fields = set[int]().union(*map(hashes_and_forms, others.values())), {it.fields for it in others.values()}
    for url_id in ids if others else ():
        if not (blocks := site.blocks(url_id)) or site.is_rare(blocks.numbers):
            continue
        is_wall = blocks.fields and blocks.fields not in fields
        if is_wall or not site.is_rare(blocks.title):
            notice = [(form, size) for block, form, size in body_of(blocks) if there.isdisjoint((block, form))]
            if any(size >= _MESSAGE_BYTES for _, size in notice) and sum(size for _, size in notice) < _NOTICE_BYTES:
                links = site.outward_links(url_id) - {site.linking_page(url_id)}
                title = 0 if is_wall else blocks.title
                groups[title, tuple(form for form, _ in notice), blocks.numbers, links].append(url_id)
    for (title, *_), group in groups.items():
        if len(group) >= (_FEW if title else _MANY) and not any(site.has_title_of(group[0], i) for i in others):
            yield from ((url_id, min(others, key=site.names.__getitem__)) for url_id in group)


@lru_cache(maxsize=4096)
def _place_of(target: str) -> tuple[str, int]:
    """The first folder, and the depth."""
    return target.partition("?")[0].split("/")[1], target.count("/")
