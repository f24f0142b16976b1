"""Ending endless URL spaces without cutting real content.

A page is *barren* if it brings its shape no new line of text and no new link. A URL that only barren pages link
to is *doubted*. Each doubted page that proves barren costs its shape 1, and each page with news refunds 1. Once
a shape's budget is spent, the doubted URLs that its pages link to are cut.

A tree of folders has barren levels above its content, and all of a level comes before any of the next. So the first
steps straight down from a page that is not doubted cost nothing, and are never cut.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

from crawler.crawl.scope import Scope
from crawler.parse.novelty import words_of
from crawler.parse.page import Page
from crawler.urls.templates import is_dated, is_derived, one_level_up, series_of, shape_of

BUDGET = 100

_FREE_STEPS_DOWN = 2
_MAX_REMEMBERED = 250_000  # lines and links, in all shapes; forgetting them only delays a cut
_TOKEN = re.compile(rb"\d{9,}|(?=.*\d)(?=.*[a-z])\w{8,}").fullmatch


@dataclass(slots=True)
class _Shape:
    lines: set[int] = field(default_factory=set)
    links: set[int] = field(default_factory=set)
    link_words: set[bytes] = field(default_factory=set)
    debt: int = 0
    was_spent: bool = False


class Traps:
    def __init__(self, names: Sequence[str], scope: Scope, is_met: Callable[[str], bool]) -> None:
        self._names, self._scope, self._is_met = names, scope, is_met
        self._shapes: dict[str, _Shape] = {}
        self._originals: dict[int, _Shape] = {}  # by content hash
        self._series: defaultdict[str, set[int]] = defaultdict(set)
        self._doubted: dict[int, _Shape] = {}  # with the shape of the page that links to it
        self._barren: dict[int, _Shape] = {}  # the doubted pages that proved so, with their own shape
        self._steps_down: dict[int, int] = {}  # of the doubted URLs that are free
        self._remembered = 0

    def cuts(self, url_id: int) -> bool:
        return url_id in self._doubted and self._doubted[url_id].debt >= BUDGET and url_id not in self._steps_down

    def doubts(self, url_id: int) -> bool:
        return url_id in self._doubted

    def has_new_text(self, name: str, page: Page) -> bool:
        return not self._shape_for(name, page).lines.issuperset(array("I", page.lines or b""))

    def has_new_link(self, name: str, page: Page, links: Sequence[int]) -> bool:
        return any(self._new_link_words(name, self._shape_for(name, page), links))

    def weigh(
        self, url_id: int, page: Page, links: Sequence[int], steady: Sequence[int], unseen: Iterable[int]
    ) -> None:
        """Take a page into account. One that was not read for its lines is content unless it is a copy.

        Of its links, only the `steady` ones, which are not known to be random, can be news.
        """
        if self._remembered > _MAX_REMEMBERED:
            self._forget()
        name = self._names[url_id]
        is_copy = page.content_hash in self._originals
        shape = self._join_shape(name, page)
        if page.lines is not None or is_copy:
            hashes = array("I", page.lines or b"")
            if not self._brings_news(name, shape, hashes, steady):
                return self._weigh_barren(url_id, shape, hashes, links, unseen)
            shape.debt = max(0, shape.debt - 1)
        self._doubted.pop(url_id, None)
        return self.vouch_for(links)

    def vouch_for(self, links: Iterable[int]) -> None:
        if self._doubted:
            for link in self._doubted.keys() & links:
                del self._doubted[link]

    def pass_on(self, url_id: int, successor: int) -> None:
        """To the target of a redirect or a canonical, which has not been met."""
        if url_id in self._doubted:
            self._doubted[successor] = self._doubted[url_id]
        else:
            self._doubted.pop(successor, None)

    def fetched_on_the_way(self) -> list[int]:
        doubted = self._doubted.items()
        return [url_id for url_id, shape in doubted if shape.was_spent or self._barren.get(url_id, shape).was_spent]

    def _shape_for(self, name: str, page: Page) -> _Shape:
        """A copy founds no shape, but joins its original's: else each relative link of a catch-all would."""
        return self._shapes.get(shape_of(name)) or self._originals.get(page.content_hash) or _Shape()

    def _join_shape(self, name: str, page: Page) -> _Shape:
        key = shape_of(name)
        is_first = key not in self._shapes
        if is_first:
            self._shapes[key] = self._shape_for(name, page)
        if page.content_hash and (is_first or page.lines is None):
            self._originals.setdefault(page.content_hash, self._shapes[key])
            self._remembered += 1
        return self._shapes[key]

    def _brings_news(self, name: str, shape: _Shape, hashes: Sequence[int], links: Sequence[int]) -> bool:
        known_lines, known_links = len(shape.lines), len(shape.links)
        shape.lines.update(hashes)
        news = len(shape.lines) > known_lines
        if not news and (words := set(self._new_link_words(name, shape, links))):
            shape.link_words |= words
            news = True
        shape.links.update(links)
        self._remembered += len(shape.lines) - known_lines + len(shape.links) - known_links
        return news

    def _new_link_words(self, name: str, shape: _Shape, links: Sequence[int]) -> Iterator[bytes]:
        """A new link has a word of its own. Facets only shuffle the words that they have."""
        for link in (self._names[link] for link in links if link not in shape.links):
            words = set(words_of(link)) - shape.link_words
            if words and not is_derived(link, name) and self._is_open(link):
                yield from (word for word in words if not _TOKEN(word))

    def _is_open(self, name: str) -> bool:
        shape = self._shapes.get(shape_of(name))
        return not (shape and shape.was_spent) and not self._scope.refusal(name)

    def _weigh_barren(
        self, url_id: int, shape: _Shape, hashes: Sequence[int], links: Sequence[int], unseen: Iterable[int]
    ) -> None:
        steps = self._steps_down.get(url_id, _FREE_STEPS_DOWN) if url_id in self._doubted else 0
        for link in unseen:
            if not self._scope.is_never_a_trap(self._names[link]):
                self._doubted[link] = shape
                if steps < _FREE_STEPS_DOWN and self._is_step_down(self._names[url_id], self._names[link]):
                    self._steps_down[link] = steps + 1
        if url_id in self._doubted:
            self._barren[url_id] = shape
            shape.debt += url_id not in self._steps_down
            shape.was_spent |= shape.debt >= BUDGET
            return
        # A second list of the same things, such as a tag's, is barren in its shape but still has to be whole.
        series = series_of(self._names[url_id])
        further = [link for link in links if link in self._doubted and series_of(self._names[link]) == series]
        if further and not is_dated(self._names[url_id]) and not self._series[series].issuperset(hashes):
            self._series[series].update(hashes)
            self._remembered += len(hashes)
            self.vouch_for(further)

    def _is_step_down(self, name: str, link: str) -> bool:
        """A filter, or the step of a growing path, is on offer one level up as well."""
        higher = one_level_up(link, name)
        return higher is not None and not is_dated(link) and not self._is_met(higher)

    def _forget(self) -> None:
        self._remembered = 0
        self._series.clear()
        self._originals.clear()
        for shape in self._shapes.values():
            if not shape.debt:
                shape.lines, shape.links, shape.link_words = set(), set(), set()


def patterns_of(names: Iterable[str]) -> dict[str, int]:
    """For `--no-trap`: patterns that cover the names, each with how many."""
    groups = defaultdict(list)
    for name in names:
        groups[shape_of(name)].append(name)
    counts: Counter[str] = Counter()
    for group in groups.values():
        counts[re.sub(r"(?:%\w?|\d*)$", "*", commonprefix(group), count=1)] += len(group)  # noqa: RUF071
    return dict(counts)
