"""A walk's pages, sorted by the scripts that they run and then into kinds, of which a few pages speak for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from crawler.parse.page import Page
from crawler.parse.scripts import Scripts
from crawler.render.needs import Sample, group_of, path_of
from crawler.store.crawl_result import UNLINKED, Column, CrawlResult, Reason
from crawler.store.database import Store
from crawler.store.record import Record
from crawler.urls.learned_patterns import Pattern, Patterns

_MOST_PROOF = 8
_PAGES_FOR_A_PROOF = 100
_FEWEST_SAMPLED, _MOST_SAMPLED = 3, 5  # at first; as many again for each page that needs the browser
_MAX_SAMPLE = 30
_SAMPLE_OF_A_KIND = 3  # and twice that, once one of its pages has proved to need the browser
_JUNK = (Reason.VARIANT, Reason.TRAP, Reason.NOT_FOUND)
_WITHOUT_CONTENT = (Reason.EMPTY, Reason.SOFT_404)


class _Rank(NamedTuple):
    """A page's place in a sample: the start page first, then those with the most links, as lists have."""

    is_not_start: bool
    lightness: int
    name: str
    url_id: int


class Group:
    """The pages that run the same scripts."""

    def __init__(self, key: int, scripts: Scripts, names: Sequence[str]) -> None:
        """`scripts` are those of its first page."""
        self.key, self.scripts, self._names, self.ids = key, scripts, names, Column("I")
        self._sorted = 0  # how many of them are in `_by_pattern`

    def kinds(self, needy: set[int], code: int, samples: Iterable[Sample]) -> list["Kind"]:
        """Its pages by the patterns of their URLs. `samples` are those that were taken of the same code."""
        if self._sorted < len(self.ids):
            self._sort()
        sizes = {self._pattern_of(it.example): it.size for it in sorted(samples, key=attrgetter("size"))}
        return [
            Kind(self, pattern, ids, needy.intersection(ids), code, sizes.get(pattern, 0))
            for pattern, ids in self._by_pattern.items()
        ]

    def _sort(self) -> None:
        self._pattern_of, self._sorted = Patterns([self._names[url_id] for url_id in self.ids]).of, len(self.ids)
        self._by_pattern = defaultdict[Pattern, Column](lambda: Column("I"))
        for url_id in self.ids:
            self._by_pattern[self._pattern_of(self._names[url_id])].append(url_id)


@dataclass(eq=False)
class Kind:
    """The pages of a group that have one URL pattern."""

    group: Group
    pattern: Pattern
    ids: Column
    needy: set[int]  # those whose scripts lead to pages that nothing else leads to
    code: int
    sampled_size: int  # how many pages it had when it was last sampled; 0: no sample holds

    @property
    def is_due(self) -> bool:
        """Where one page is needy, any that joins the kind may be."""
        return self.sampled_size < (len(self.ids) if self.needy else 1)

    @property
    def is_needy(self) -> bool:
        """One needy page may hold a menu that all have. A large kind takes hours to render, so it needs more proof."""
        return len(self.needy) >= min(2 + len(self.ids) // _PAGES_FOR_A_PROOF, _MOST_PROOF)


class Pages:
    """The pages that a walk has taken so far, and the choice of those to render."""

    def __init__(self, store: Store, max_depth: int | None) -> None:
        self._store, self._names, self._max_depth = store, store.names, max_depth
        self.result = CrawlResult()  # the walk's, once it asks for links
        self.taken = Column("I")  # in turn
        self.groups: dict[int, Group] = {}
        self._weights = Column("I")  # by id; more links weigh more, and a page that is slow to render nothing

    def add(self, url_id: int, record: Record, page: Page) -> None:
        self.taken.append(url_id)
        if not page.scripts or page.rendered:
            return
        if (key := group_of(page.scripts)) not in self.groups:
            self.groups[key] = Group(key, page.scripts, self._names)
        self.groups[key].ids.append(url_id)
        self._weights.grow(len(self._names))
        self._weights[url_id] = 0 if page.scripts.bulk else 1 + len(record.links)

    def script_names(self) -> Iterator[str]:
        return chain.from_iterable(group.scripts.files for group in self.groups.values())

    def sample(self, kinds: Iterable[Kind], needy: int) -> list[int]:
        """First a page for each set of scripts, then one for each kind, then more of each.

        `needy` is how many pages are known to need the browser.
        """
        candidates = [(ranks, kind.group) for kind in kinds if (ranks := self._candidates(kind))]
        kinds_in = Counter[Group]()
        turns: list[tuple[int, int, _Rank]] = []
        for ranks, group in sorted(candidates):
            kinds_in[group] += 1
            turns += ((turn, kinds_in[group], rank) for turn, rank in enumerate(ranks))
        size = min(max(len(candidates), _FEWEST_SAMPLED), _MOST_SAMPLED) * (1 + needy)
        return [rank.url_id for *_, rank in sorted(turns)[: min(size, _MAX_SAMPLE)]]

    def is_junk(self, url_id: int) -> bool:
        """A page without content may be a list that scripts fill, unless it is a form or a filter."""
        reason = self.result.reason(url_id)
        if reason in _WITHOUT_CONTENT:
            blocks = self.page(url_id).blocks
            return "?" in self._names[url_id] or bool(blocks and blocks.fields)
        return reason in _JUNK

    def record(self, url_id: int) -> Record:
        record = self._store.record(url_id)
        assert record
        return record

    def page(self, url_id: int) -> Page:
        page = self.record(url_id).page
        assert page
        return page

    def _candidates(self, kind: Kind) -> list[_Rank]:
        pages = set(kind.ids) - kind.needy
        ranks = sorted(_Rank(page != self.taken[0], -self._weights[page], self._names[page], page) for page in pages)
        return list(islice(filter(self._can_speak_for_its_kind, ranks), _SAMPLE_OF_A_KIND * (1 + bool(kind.needy))))

    def _can_speak_for_its_kind(self, rank: _Rank) -> bool:
        is_not_start, _, name, url_id = rank
        record, parent = self.record(url_id), self._names[self.result.parents[url_id]]
        is_a_view = parent.startswith(f"{path_of(name)}?") and name.count("&") > parent.count("&")
        is_a_copy = is_not_start and self.page(url_id).canonical not in (None, name)
        is_at_the_limit = self.result.depths[url_id] % UNLINKED == self._max_depth
        return not (is_a_view or is_a_copy or is_at_the_limit or record.trouble or record.gone)
