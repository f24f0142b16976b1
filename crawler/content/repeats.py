"""Rule `repeated-page`: a pager answers every number past its end with its last page, or its first.

/blog?page=8 and /blog?page=9 have the posts of /blog?page=7, and so has /blog?page=1804289383.
"""

from collections.abc import Iterable, Iterator

from crawler.content.corpus import Content, Corpus
from crawler.content.soft_404 import Soft404s
from crawler.store.crawl_result import Rule, Verdict

_STRAY_BLOCKS = 2  # a counter and a page number


class Repeats:
    """What one list does for a made-up page number, the other lists of its family do too."""

    def __init__(self, corpus: Corpus, soft_404s: Soft404s) -> None:
        self._corpus, self._answers = corpus, soft_404s.answers

    def is_repeat(self, url_id: int, earlier: int) -> bool:
        """It has the entries of an earlier page of its list."""
        if not self._may_repeat(url_id):
            return False
        page, known = self._corpus.content(url_id), self._corpus.content(earlier)
        changed = sum(block.hash not in known.marks for block in page.body)
        return _has_entries(page) and _entries(page) == _entries(known) and changed <= _STRAY_BLOCKS

    def find(self, ids: Iterable[int]) -> Iterator[Verdict]:
        """Among these pages, in the order of the walk."""
        corpus, originals = self._corpus, dict[tuple[int, int], int]()
        for url_id in filter(self._may_repeat, ids):
            first = corpus.first_page(url_id)
            originals.setdefault((first, _entries(corpus.content(first))), first)
            original = originals.setdefault((first, _entries(corpus.content(url_id))), url_id)
            if original != url_id and self.is_repeat(url_id, original):
                yield Verdict(url_id, Rule.REPEATED_PAGE, original)

    def _may_repeat(self, url_id: int) -> bool:
        answer = self._answers.get(self._corpus.family(url_id)) if self._corpus.first_page(url_id) else None
        return answer is not None and answer.is_of_a_pager and _has_entries(answer.one)


def _has_entries(page: Content) -> bool:
    return page.is_list or bool(page.paragraphs)


def _entries(page: Content) -> int:
    return hash((page.items, frozenset(block.form for block in page.body)))
