"""Sampling: a pattern of views that never yields a page is not fetched to its end.

Rule `barren-sample`: some forty URLs of the pattern, spread over it, gave no page to list and led to none. Each page of
a wiki links to /index.php?title=*&action=edit, which says noindex. Forty are fetched, and the rest are `skipped`.

Only *views* are sampled: URLs that repeat the name of the page that links to them. The first few of a pattern are
fetched as they come, and the others wait. When all else is done, the site is judged on *trial*. Then each pattern that
has yielded is fetched whole, and each of the others up to the size of a sample. Another night has another sample.
A URL that still waits at the end keeps the reason `skipped`, which `CrawlResult` explains with this rule.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import nsmallest

from xxhash import xxh32_intdigest

from crawler.content.corpus import THIN, Corpus, grouped
from crawler.store.crawl_result import Reason
from crawler.urls.templates import (
    is_numbered_step,
    last_step_of,
    repeats_the_name,
    without_extension,
    without_numbers,
    words_of,
)

_AS_THEY_COME, _DRAWN = 15, 25  # the two parts of a sample
_MOST_TRIALS = 5  # each costs a judgement of the site; after the last, only samples that were full hold anything back
_HANDFUL = 4  # URLs of a pattern on each page that links to any; more are the items of a list
_LEAST_USES = 4  # of a word that links add to their page's path, for it to be a view's and not an item's name
_MAX_REMEMBERED = 50_000  # words; past this they are learned anew
_GOLDEN_STEP = 0x9E3779B9  # of the way round all hashes; by such steps, samples soon cover a pattern evenly
_COPIES = (Reason.DUPLICATE, Reason.VARIANT, Reason.CANONICAL, Reason.TRAP)


class Sampling:
    """Decides which views wait, and later which of those are fetched after all."""

    def __init__(
        self, corpus: Corpus, night: int, is_exempt: Callable[[str], bool], is_known: Callable[[int], bool]
    ) -> None:
        """A known URL is always fetched. It waits like the others, so that each night takes pages in one order."""
        self._corpus, self._night, self._is_exempt, self._is_known = corpus, night, is_exempt, is_known
        self._views: dict[int, int] = {}  # each with the page that it is a view of
        self._unproven: set[int] = set()  # the views that have not shown themselves to be pages
        self._only_behind_views: dict[int, int] = {}  # URLs, each with the first view that led to it
        self._step_uses = Counter[str]()  # of the last steps of paths
        self._admitted = Counter[str]()  # by sample
        self._fertile: set[str] = set()  # patterns
        self._trials, self._full_samples = 0, set[str]()
        self._have_waited: set[int] = set()
        self.waiting: dict[int, None] = {}

    def take(self, url_id: int, links: Sequence[int], unseen: Sequence[int]) -> None:
        if url_id in self._unproven and self._proves_a_page(url_id, unseen):
            self._unproven.remove(url_id)
            self._fertile.add(str(self._corpus.pattern(url_id)))
        if url_id in self._unproven:
            self._only_behind_views |= dict.fromkeys(unseen, url_id)
        else:
            for link in self._only_behind_views.keys() & links:
                del self._only_behind_views[link]

    def hold_back(self, unseen: Sequence[int], parent: int) -> set[int]:
        """Those of a page's links that must wait. Each page that links to one is asked anew, until it is queued."""
        if len(self._step_uses) > _MAX_REMEMBERED:
            self._step_uses.clear()
        views = [url_id for url_id in unseen if self._is_view(url_id, parent)]
        self._step_uses.update(last_step_of(self._corpus.names[url_id]) for url_id in unseen)
        self._unproven.difference_update(unseen)
        self._unproven.update(views)
        waiting = {url_id: None for url_id in views if self._must_wait(url_id, parent)}
        self.waiting |= waiting
        self._have_waited.update(waiting)
        return set(waiting)

    def of_fertile_patterns(self) -> list[int]:
        """The waiting URLs whose pattern has since yielded."""
        reasons = self._corpus.result.reasons
        self.waiting = dict.fromkeys(url_id for url_id in self.waiting if reasons[url_id] == Reason.SKIPPED)
        return [url_id for url_id in self.waiting if str(self._corpus.pattern(url_id)) in self._fertile]

    @property
    def needs_a_trial(self) -> bool:
        return bool(self.waiting) and self._trials < _MOST_TRIALS

    def after_a_trial(self) -> list[int]:
        """The waiting URLs to fetch, by the verdicts that the result has on all those so far."""
        corpus, result = self._corpus, self._corpus.result
        fetched = list(filter(result.was_fetched, self._views))
        pages = set(filter(self._is_page, fetched))
        ways_in = (view for url_id, view in self._only_behind_views.items() if self._is_page(url_id))
        items = (kin[0] for kin in grouped(fetched, corpus.pattern).values() if self._are_items(kin))
        self._fertile |= {str(corpus.pattern(url_id)) for url_id in (*pages, *ways_in, *items)}
        self._unproven -= pages
        wanted, sizes = (
            self.of_fertile_patterns(),
            Counter(map(self._sample_of, self._have_waited.intersection(fetched))),
        )
        wanted += filter(self._is_known, self.waiting)
        self._trials, self._full_samples = self._trials + 1, {key for key, size in sizes.items() if size >= _DRAWN}
        for sample, ids in grouped(self.waiting, self._sample_of).items():
            is_left_unjudged = self._trials == _MOST_TRIALS and sample not in self._full_samples
            wanted += ids if is_left_unjudged else nsmallest(_DRAWN - sizes[sample], ids, key=self._turn)
        return list(dict.fromkeys(wanted))

    def _must_wait(self, url_id: int, parent: int) -> bool:
        if url_id not in self._views or parent not in self._unproven:
            self._views[url_id] = parent
        if str(self._corpus.pattern(url_id)) in self._fertile or self._is_exempt(self._corpus.names[url_id]):
            return False
        sample = self._sample_of(url_id)
        self._admitted[sample] += url_id not in self.waiting
        if self._trials < _MOST_TRIALS:
            return self._admitted[sample] > _AS_THEY_COME
        return sample in self._full_samples and not self._is_known(url_id)

    def _sample_of(self, url_id: int) -> str:
        """Views of views combine without end, so a whole family of them has one sample.

        A thousand threads may link to their own ?page=1, and ten to a ?page=2. So those two are sampled apart.
        """
        corpus, parent = self._corpus, self._views[url_id]
        if parent in self._unproven:
            return f"family {corpus.family(url_id)}"
        added = set(words_of(corpus.names[url_id])).difference(words_of(corpus.names[parent]))
        return f"{corpus.pattern(url_id)} {added.isdisjoint(('0', '1'))}"

    def _is_view(self, url_id: int, parent: int) -> bool:
        """A path that ends in a name of its own is an item's, as /shop/kettle is on /shop."""
        name, before = self._corpus.names[url_id], self._corpus.names[parent]
        step = last_step_of(name)
        if not repeats_the_name(before, name):  # an old version of a folder links to old versions of known files
            return parent in self._unproven and step in self._step_uses
        is_a_usual_word = self._step_uses[step] >= _LEAST_USES and step == without_numbers(step)
        return is_a_usual_word or set(words_of(before)).issuperset(words_of(without_extension(step)))

    def _proves_a_page(self, url_id: int, unseen: Iterable[int]) -> bool:
        """At first sight, which spares a long pager the wait."""
        corpus, parent = self._corpus, self._views[url_id]
        is_next = is_numbered_step(corpus.names[parent], corpus.names[url_id]) and parent not in self._unproven
        brings_items = is_next and not all(self._is_view(link, url_id) for link in unseen)
        has_text = corpus.has_substance(url_id) and corpus.new_text[url_id] >= THIN
        return self._is_page(url_id) and (brings_items or has_text)

    def _is_page(self, url_id: int) -> bool:
        return self._corpus.result.reasons[url_id] == Reason.LISTED

    def _are_items(self, kin: Sequence[int]) -> bool:
        """Pages list them by the handful, and they are no copies. One that is sold out says nothing of the next."""
        on_lists = [url_id for url_id in kin if self._views[url_id] not in self._unproven]
        others = [url_id for url_id in on_lists if self._corpus.result.reasons[url_id] not in _COPIES]
        return 2 * len(others) > len(kin) and len(others) >= _HANDFUL * len(set(map(self._views.get, others)))

    def _turn(self, url_id: int) -> int:
        """It does not depend on the other URLs, so a few more of them hardly change the sample."""
        return (xxh32_intdigest(self._corpus.names[url_id].encode()) + self._night * _GOLDEN_STEP) % 2**32
