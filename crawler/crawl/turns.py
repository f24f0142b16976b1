"""Turns: no one family of URLs may take a whole run while the others wait."""

from collections import Counter
from collections.abc import Collection

from crawler.content.corpus import Corpus

_FIRST_TURN = 1000  # URLs; each later turn is as long as all before it


class Turns:
    """Counts the URLs that each family's pages bring. A maze brings more of itself, and those are what must wait."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._brought, self._quota = corpus, Counter[str](), _FIRST_TURN

    def hold_back(self, unseen: Collection[int], parent: int) -> set[int]:
        """Those of a page's links that are for the next turn."""
        family = self._corpus.family(parent)
        self._brought[family] += len(unseen)
        if self._brought[family] <= self._quota:
            return set()
        return {url_id for url_id in unseen if self._corpus.family(url_id) == family}

    def begin_next(self) -> None:
        self._quota = 2 * max(self._brought.values())
