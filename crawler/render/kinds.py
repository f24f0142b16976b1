"""A walk's pages, sorted by the scripts that they run and then into kinds, of which a few pages speak for the rest."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from crawler.parse.scripts import Scripts

_MOST_PROOF = 8
_PAGES_FOR_A_PROOF = 100
_FEWEST_SAMPLED, _MOST_SAMPLED = 3, 5  # at first; as many again for each page that needs the browser
_MAX_SAMPLE = 30


@dataclass(eq=False)
class Group:
    """The pages that run the same scripts."""

    key: int
    scripts: Scripts  # as its first page has them
    ids: "array[int]" = field(default_factory=lambda: array("I"))


@dataclass(eq=False)
class Kind:
    """The pages of a group that have like URLs."""

    group: Group
    key: int
    ids: "array[int]"
    needy: set[int]  # those whose scripts lead to pages that nothing else leads to
    mark: int  # what a sample of it is remembered by

    @property
    def is_needy(self) -> bool:
        """One needy page may hold a menu that all have. A large kind takes hours to render, so it needs more proof."""
        return len(self.needy) >= min(2 + len(self.ids) // _PAGES_FOR_A_PROOF, _MOST_PROOF)


def sample_of(candidates: Mapping[Kind, Iterable[int]], start: int, needy: int) -> list[int]:
    """The start page, then a page for each set of scripts, then one for each kind, then more of each.

    The kinds and their pages come best first. `needy` is how many pages are known to need the browser.
    """
    kinds_in = Counter[Group]()
    turns: list[tuple[int, int, int, int]] = []
    for place, (kind, pages) in enumerate(candidates.items()):
        kinds_in[kind.group] += 1
        ids = list(pages)
        turns += ((turn, kinds_in[kind.group], place, page) for turn, page in enumerate(ids, -ids.count(start)))
    firsts = sum(turn <= 0 for turn, *_ in turns)
    size = min(max(firsts, _FEWEST_SAMPLED), _MOST_SAMPLED) * (1 + needy)
    return [page for *_, page in sorted(turns)[: min(size, _MAX_SAMPLE)]]
