"""A walk's pages, sorted by the scripts that they run and then into kinds, of which a few pages speak for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from crawler.parse.scripts import Scripts
from crawler.render.needs import Sample
from crawler.store.crawl_result import Column
from crawler.urls.learned_patterns import Pattern, Patterns

_MOST_PROOF = 8
_PAGES_FOR_A_PROOF = 100
_FEWEST_SAMPLED, _MOST_SAMPLED = 3, 5  # at first; as many again for each page that needs the browser
_MAX_SAMPLE = 30


@dataclass(eq=False)
class Group:
    """The pages that run the same scripts."""

    key: int
    scripts: Scripts  # as its first page has them
    ids: Column = field(default_factory=lambda: Column("I"))

    def kinds(self, names: Sequence[str], needy: set[int], code: int, samples: Iterable[Sample]) -> list["Kind"]:
        """Its pages by the patterns of their URLs. `samples` are those that were taken of the same code."""
        pattern_of = Patterns([names[url_id] for url_id in self.ids]).of
        pages = defaultdict[Pattern, Column](lambda: Column("I"))
        for url_id in self.ids:
            pages[pattern_of(names[url_id])].append(url_id)
        sizes = {pattern_of(sample.example): sample.size for sample in sorted(samples, key=attrgetter("size"))}
        return [Kind(self, it, ids, needy.intersection(ids), code, sizes.get(it, 0)) for it, ids in pages.items()]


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


def sample_of(candidates: Mapping[Kind, Iterable[int]], needy: int) -> list[int]:
    """First a page for each set of scripts, then one for each kind, then more of each.

    The kinds and their pages come best first. `needy` is how many pages are known to need the browser.
    """
    kinds_in = Counter[Group]()
    turns: list[tuple[int, int, int, int]] = []
    for place, (kind, pages) in enumerate(candidates.items()):
        kinds_in[kind.group] += 1
        turns += ((turn, kinds_in[kind.group], place, page) for turn, page in enumerate(pages))
    size = min(max(len(candidates), _FEWEST_SAMPLED), _MOST_SAMPLED) * (1 + needy)
    return [page for *_, page in sorted(turns)[: min(size, _MAX_SAMPLE)]]
