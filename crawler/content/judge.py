"""The judgement of a site's pages by their content: it follows the crawl, and gives its verdicts at the end."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from crawler.content.actions import actions
from crawler.content.boilerplate import Boilerplate
from crawler.content.empty import EmptyPages, refusals
from crawler.content.soft_404 import Probe, Soft404s
from crawler.content.traps import Traps
from crawler.content.variants import Variants
from crawler.parse.page import Page
from crawler.store.crawl_result import Reason
from crawler.urls.templates import patterns_of, template_of, without_numbers

_THIN = 600  # bytes of new text; a page with more is neither a soft 404 nor a form
_FULL, _FULL_PAGES_KEPT = 100, 8
_SAMPLE = 8


class Judge:
    """Tells a site's real pages from its soft 404s, empty pages, variants and traps."""

    def __init__(self, site: Boilerplate, probe: Probe, is_exempt: Callable[[str], bool]) -> None:
        self.site, self._result, self._names, self._is_exempt = site, site.result, site.names, is_exempt
        self._soft_404s = Soft404s(self.site, probe)
        self._empty = EmptyPages(self.site)
        self.traps = Traps(self.site, self._soft_404s, is_exempt)
        self._thin: defaultdict[int, array[int]] = defaultdict(lambda: array("I"))  # by their bytes of new text
        self._thin_by_template: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        self._full: defaultdict[str, list[int]] = defaultdict(list)  # by template, a few with text of their own
        self._with_queries, self._repetitive = array("I"), array("I")

    async def take(self, url_id: int, page: Page, links: Sequence[int], unseen: Sequence[int]) -> None:
        if not page.blocks or page.shell:  # we have not seen its content
            return self.traps.vouch_for(links)
        self.site.start = self.site.start or url_id
        novelty = self.site.add(page.blocks, links)
        if novelty.words < _THIN:
            self._thin[novelty.words].append(url_id)
        if novelty.words > _FULL and len(full := self._full[template_of(self._names[url_id])]) < _FULL_PAGES_KEPT:
            full.append(url_id)
        if "?" in self._names[url_id]:
            self._with_queries.append(url_id)
        await self.traps.take(url_id, novelty, links, unseen, is_empty=self._empty.take(url_id, page.blocks, novelty))
        if "?" not in self._names[url_id] and (novelty.is_mostly_old or url_id in self.traps.weak):
            self._repetitive.append(url_id)
        return None

    async def leave_out_soft_404s(self) -> None:
        site, names, by_template = self.site, self._names, self._thin_by_template
        for url_id in filter(self._may_be_junk, self._thinnest_first()):
            by_template[template_of(names[url_id])].append(url_id)
        for url_id, probe in (await self._soft_404s.find(by_template)).items():
            ran_out = without_numbers(names[site.linking_page(url_id)]) == without_numbers(names[url_id])
            self._leave_out([(url_id, probe)], Reason.EMPTY if ran_out else Reason.SOFT_404)

    def leave_out_junk(self) -> None:
        """After canonicals and duplicates, which say more of a page than these verdicts do."""
        site, result, names = self.site, self._result, self._names
        self._leave_out(self._empty.found(), Reason.EMPTY)
        self._leave_out(self.traps.stacked_copies(), Reason.VARIANT)
        variants = Variants(site)
        variants.find_in_queries(self._with_queries)
        variants.find_in_paths(self._repetitive)
        variants.find_other_endings(self._thinnest_first())
        self._leave_out(variants.found.items(), Reason.VARIANT)
        for url_id in self.traps.fetched_on_the_way():
            if self._may_be_junk(url_id) or result.reasons[url_id] == Reason.DUPLICATE:
                result.reasons[url_id] = Reason.TRAP
        scripted = {
            key: ids for key, ids in self._thin_by_template.items() if not all(map(site.is_file, ids[:_SAMPLE]))
        }
        self._leave_out(actions(site, scripted), Reason.EMPTY)
        for template, ids in scripted.items():
            self._leave_out(refusals(site, ids, self._full[template]), Reason.EMPTY)
        result.traps = patterns_of(names[url_id] for url_id in result.ids(Reason.TRAP))

    def _thinnest_first(self) -> Iterator[int]:
        return (url_id for words in sorted(self._thin) for url_id in self._thin[words])

    def _may_be_junk(self, url_id: int) -> bool:
        is_listed = self._result.reasons[url_id] == Reason.LISTED
        return (
            is_listed
            and self._result.depths[url_id] > 0
            and bool(self._result.content_hashes[url_id])
            and not self._is_exempt(self._names[url_id])
        )

    def _leave_out(self, pairs: Iterable[tuple[int, int]], reason: Reason) -> None:
        for url_id, witness in pairs:
            if self._may_be_junk(url_id) and self._result.successors.get(witness) != url_id:
                self._result.reasons[url_id], self._result.witnesses[url_id] = reason, witness
