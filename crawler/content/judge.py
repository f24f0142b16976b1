"""The judge: it follows the walk, and at its end applies the rules that leave a page out for its content.

Each rule has a docstring, which says what it finds, and a name, which its verdicts record together with a *witness*:
the page that the evidence came from. When the evidence is short, the page stays. The two rules that keep a URL from
being fetched at all are in sampling.py and traps.py.
"""

import re
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, filterfalse

from xxhash import xxh3_64_intdigest

from crawler.content.corpus import THIN, Corpus, grouped
from crawler.content.duplicates import repeated
from crawler.content.filler import Filler
from crawler.content.forms import Forms, search_results
from crawler.content.notices import notices
from crawler.content.repeats import Repeats
from crawler.content.soft_404 import Probe, Soft404s
from crawler.content.traps import Traps
from crawler.content.variants import Variants
from crawler.content.views import actions, copies, empty_views, histories, views_of_views
from crawler.content.vote import outvoted
from crawler.parse.page import Page
from crawler.store.crawl_result import Reason, Verdict
from crawler.urls.templates import has_separate_parts, may_combine

_LEAST_SAMPLES = 12  # of a trap, to tell what it makes up
_NO_LATER_PAGE = (Reason.SOFT_404, Reason.EMPTY, Reason.DUPLICATE)
_LETTERS_AND_DIGITS = re.compile(r"\w+").findall


class Judge:
    """Tells a site's real pages from its soft 404s, empty pages, variants and traps."""

    def __init__(self, corpus: Corpus, probe: Probe, is_exempt: Callable[[str], bool]) -> None:
        self._corpus, self._result, self._is_exempt = corpus, corpus.result, is_exempt
        self._soft_404s = Soft404s(corpus, probe)
        self._repeats = Repeats(corpus, self._soft_404s)
        self.traps = Traps(corpus, self._soft_404s, self._repeats, is_exempt)
        self._ids, self._titles = array("I"), array("Q")  # in the order of the walk
        self._dull = array("I")  # the pages that have nothing new but their title

    async def is_the_home_page_again(self, url_id: int) -> bool:
        """If so, it is left out at once, and its links are not to be followed."""
        hashes, home = self._result.content_hashes, self._ids[0] if self._ids else 0
        if hashes[url_id] != hashes[home] or not self._may_be_junk(url_id):
            return False
        self._leave_out(filter(None, [await self._soft_404s.home_page_again(url_id, home)]))
        return url_id in self._result.rules

    async def take(self, url_id: int, page: Page, links: Sequence[int], unseen: Sequence[int]) -> None:
        if not page.blocks or page.shell:  # we have not seen its content
            return self.traps.vouch_for(links)
        novelty = self._corpus.add(url_id, page, links, unseen)
        self._ids.append(url_id)
        # A name has 32 bits for its title, and among a million pages some would be equal by chance.
        self._titles.append(xxh3_64_intdigest("".join(_LETTERS_AND_DIGITS(page.title)).encode(), page.blocks.name))
        if novelty.text <= 2 * page.blocks.sizes[0] and not novelty.figures:
            self._dull.append(url_id)
        return await self.traps.take(url_id, novelty, links, unseen)

    async def leave_out_soft_404s(self) -> None:
        self._corpus.refresh()
        by_size = grouped(self._still_listed(self._thin()), self._corpus.new_text.__getitem__)
        smallest_first = chain.from_iterable(map(by_size.__getitem__, sorted(by_size)))
        thin = array("I", smallest_first)  # a list takes ten times the room
        self._leave_out(await self._soft_404s.made_up_answers(thin))

    def leave_out_junk(self) -> None:
        """After canonicals and duplicates, which say more of a page than these rules do. The first to apply counts."""
        corpus = self._corpus
        corpus.content.cache_clear()
        scripted = array("I", filter(corpus.linking_page, filterfalse(corpus.is_file, self._thin())))
        unpaged = array("I", filterfalse(corpus.first_page, scripted))
        traps = grouped(self.traps.samples(), corpus.section)
        variants = self._variants(scripted)
        self._leave_out(variants.verdicts(endless_sections=traps))
        self._leave_out(self._repeats.find(self._ids))
        self._leave_out(Forms(corpus, unpaged).find())
        self._leave_out(search_results(corpus, self._still_listed(scripted)))
        self._leave_out(copies(corpus, unpaged))
        self._leave_out(actions(corpus, self._still_listed(scripted)))
        self._leave_out(histories(corpus, unpaged))
        self._leave_out(outvoted(corpus, unpaged))
        self._leave_out(empty_views(corpus, self._still_listed(unpaged)))
        self._leave_out(self._filler(traps, real_lists=variants.later_pages.keys() - self.traps.thin.keys()))
        self._leave_out(views_of_views(corpus, self._still_listed(unpaged)))
        self._leave_out(self._notices())

    def _variants(self, scripted: Iterable[int]) -> Variants:
        """Of the pages that share a title, those that may combine two filters, and the first pages of their lists."""
        corpus, names, result = self._corpus, self._corpus.names, self._result
        long = (url_id for url_id in self._still_listed(scripted) if may_combine(names[url_id]))
        combinations = (url_id for url_id in long if has_separate_parts(corpus.simpler(names[url_id])))
        ids = dict.fromkeys(chain(self._namesakes(), combinations))
        ids |= dict.fromkeys(filter(None, map(corpus.first_page, ids)))
        in_series = (url_id for url_id in self._ids if ids and corpus.first_page(url_id) in ids)
        later = (url_id for url_id in in_series if result.reasons[url_id] not in _NO_LATER_PAGE)
        return Variants(corpus, ids, grouped(later, lambda url_id: corpus.kept_for(corpus.first_page(url_id))))

    def _filler(self, traps: Mapping[str, Sequence[int]], real_lists: Collection[int]) -> Iterator[Verdict]:
        for section, samples in traps.items():
            if len(samples) >= _LEAST_SAMPLES:
                listed = self._still_listed(filterfalse(real_lists.__contains__, self._ids))
                kin = grouped(listed, self._corpus.section).get(section, ())
                yield from Filler(self._corpus, self.traps, samples).find(kin)

    def _notices(self) -> Iterator[Verdict]:
        corpus = self._corpus
        if dull := set(map(corpus.family, filterfalse(corpus.is_file, self._dull))):
            families = grouped(filterfalse(corpus.is_file, self._still_listed(self._ids)), corpus.family)
            for family in dull.intersection(families):
                yield from notices(corpus, families[family])

    def _namesakes(self) -> dict[int, None]:
        return dict.fromkeys(chain.from_iterable(repeated(self._ids, self._titles)))

    def _thin(self) -> Sequence[int]:
        """The pages that may be junk: those with little new text, or with another's title."""
        namesakes, new_text = self._namesakes(), self._corpus.new_text
        return array("I", (url_id for url_id in self._ids if new_text[url_id] < THIN or url_id in namesakes))

    def _still_listed(self, ids: Iterable[int]) -> Sequence[int]:
        return array("I", filter(self._may_be_junk, ids))

    def _may_be_junk(self, url_id: int) -> bool:
        result = self._result
        is_listed = result.reasons[url_id] == Reason.LISTED and result.content_hashes[url_id]
        return bool(is_listed) and result.depths[url_id] > 0 and not self._is_exempt(self._corpus.names[url_id])

    def _leave_out(self, verdicts: Iterable[Verdict]) -> None:
        """All are found before any is applied. A page never gives way to one that has given way to it."""
        for verdict in list(verdicts):
            if self._may_be_junk(verdict.url_id) and self._result.successors.get(verdict.witness) != verdict.url_id:
                self._result.leave_out(verdict)
