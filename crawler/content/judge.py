"""The judgement of a site's pages by their content: it follows the crawl, and gives its verdicts at the end."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TypeVar

from xxhash import xxh32_intdigest

from crawler.content.actions import actions
from crawler.content.boilerplate import Boilerplate
from crawler.content.duplicates import repeated
from crawler.content.empty import empty_pages
from crawler.content.filler import Filler
from crawler.content.soft_404 import Probe, Soft404s
from crawler.content.traps import Traps
from crawler.content.variants import Variants
from crawler.parse.page import Page
from crawler.store.crawl_result import Column, Reason
from crawler.urls.templates import (
    has_separate_parts,
    may_combine,
    patterns_of,
    section_of,
    template_of,
    without_numbers,
)

Key = TypeVar("Key", bound=Hashable)

_THIN = 600  # bytes of new text; a page with more, under a title of its own, is no junk unless it is made up
_ENOUGH_SAMPLES = 12
_MISSING, _COPIES = (Reason.SOFT_404, Reason.EMPTY), (Reason.DUPLICATE, Reason.CANONICAL)


class Judge:
    """Tells a site's real pages from its soft 404s, empty pages, variants and traps."""

    def __init__(self, site: Boilerplate, probe: Probe, is_exempt: Callable[[str], bool]) -> None:
        self.site, self._result, self._names, self._is_exempt = site, site.result, site.names, is_exempt
        self._soft_404s = Soft404s(site, probe)
        self.traps = Traps(site, self._soft_404s, is_exempt)
        self._ids, self._titles, self._words = array("I"), array("Q"), array("I")  # in the order of the crawl
        self._looks = Column("I")  # by id, a hash of the page's forms
        self._dull: set[str] = set()  # the templates that have had a page with nothing new but its title

    async def take(self, url_id: int, page: Page, links: Sequence[int], unseen: Sequence[int]) -> None:
        if not page.blocks or page.shell:  # we have not seen its content
            return self.traps.vouch_for(links)
        novelty = self.site.add(url_id, page.blocks, links)
        self._ids.append(url_id)
        self._titles.append(page.blocks.name)
        self._words.append(novelty.words)
        self._looks.grow(len(self._result.reasons))
        self._looks[url_id] = xxh32_intdigest(page.blocks.forms)
        if novelty.words <= 2 * page.blocks.sizes[0] and not novelty.figures:
            self._dull.add(template_of(self._names[url_id]))
        return await self.traps.take(url_id, novelty, links, unseen)

    async def leave_out_soft_404s(self) -> None:
        site, names = self.site, self._names
        site.content.cache_clear()
        thin = _grouped(filter(self._may_be_junk, self._thin), lambda url_id: template_of(names[url_id]))
        for url_id, probe in (await self._soft_404s.find(thin)).items():
            ran_out = without_numbers(names[site.linking_page(url_id)]) == without_numbers(names[url_id])
            self._leave_out([(url_id, probe)], Reason.EMPTY if ran_out else Reason.SOFT_404)

    def leave_out_junk(self) -> None:
        """After canonicals and duplicates, which say more of a page than these verdicts do."""
        site, result, names = self.site, self._result, self._names
        variants = self._variants()
        endless = {section_of(names[url_id]) for url_id in result.ids(Reason.TRAP)}
        for url_id, original in variants.found.items():
            if section_of(names[url_id]) in endless or not variants.may_be_a_mirror(url_id):
                self._leave_out([(url_id, original)], Reason.VARIANT)
        repeats = dict(self._soft_404s.repeats.find(self._ids))
        self._leave_out(repeats.items(), Reason.VARIANT)
        copies = {i: result.successors.get(i, 0) for i in chain(*map(result.ids, _COPIES))} | variants.found
        copies = dict.fromkeys(repeats, 0) | copies  # to be repeated does not prove a page real
        for blocks in filter(None, map(site.blocks, copies)):
            site.forget(blocks)
        thin = array("I", (i for i in self._thin if self._is_scripted(i) and i not in variants.later_pages))
        self._leave_out_filler(copies)
        for url_id, origin, reason in list(actions(site, thin)):
            self._leave_out([(url_id, origin)], reason)
        self._leave_out_empty()
        result.traps = patterns_of(names[url_id] for url_id in result.ids(Reason.TRAP))

    def _variants(self) -> Variants:
        site, names, reasons = self.site, self._names, self._result.reasons
        site.content.cache_clear()
        long = (i for i in self._thin if may_combine(names[i]) and self._is_scripted(i))
        combinations = (i for i in long if has_separate_parts(site.simpler(names[i])))
        ids = dict.fromkeys(chain(self._namesakes, combinations))
        later = (i for i in self._ids if site.first_pages[i] in ids and reasons[i] not in _MISSING)
        successors = self._result.successors
        return Variants(site, ids, _grouped(later, lambda i: successors.get(site.first_pages[i], site.first_pages[i])))

    def _leave_out_empty(self) -> None:
        """Where all pages of a kind are in the same words, none has a notice."""
        names = self._names
        ids = array("I", (i for i in self._ids if template_of(names[i]) in self._dull) if self._dull else ())
        for kind_of in (lambda i: template_of(names[i]), self._title_and_place) if self._differ(ids) else ():
            for kin in _grouped(filter(self._is_scripted, ids), kind_of).values():
                self._leave_out(empty_pages(self.site, kin) if self._differ(kin) else (), Reason.EMPTY)

    def _differ(self, ids: Sequence[int]) -> bool:
        return any(self._looks[url_id] != self._looks[ids[0]] for url_id in ids)

    def _leave_out_filler(self, copies: Mapping[int, int]) -> None:
        names, samples = self._names, self.traps.samples
        sections = Counter(section_of(names[url_id]) for url_id in samples)

        def section(url_id: int) -> str | None:
            """Samples that are each in a folder of their own are taken together."""
            key = section_of(names[url_id])
            return key if sections[key] >= _ENOUGH_SAMPLES else "*" if url_id in samples else None

        endless = _grouped((i for i in self._ids if section(i) is not None), section) if samples else {}
        fillers = [
            Filler(self.site, self.traps, kin, copies) for kin in endless.values() if len(kin) >= _ENOUGH_SAMPLES
        ]
        for url_id in filter(self._may_be_junk, [url_id for filler in fillers for url_id in filler.find()]):
            self._result.reasons[url_id] = Reason.TRAP

    @cached_property
    def _namesakes(self) -> dict[int, None]:
        return dict.fromkeys(chain.from_iterable(repeated(self._ids, self._titles)))

    @cached_property
    def _thin(self) -> Sequence[int]:
        """The thinnest first."""
        by_words = defaultdict[int, "array[int]"](lambda: array("I"))
        for url_id, words in zip(self._ids, self._words, strict=True):
            if words < _THIN or url_id in self._namesakes:
                by_words[words].append(url_id)
        return array("I", chain.from_iterable(map(by_words.__getitem__, sorted(by_words))))

    def _title_and_place(self, url_id: int) -> tuple[int, int, str]:
        name = self._names[url_id]
        return self.site.content(url_id).blocks.title_form, name.count("/"), name.split("/")[1]

    def _is_scripted(self, url_id: int) -> bool:
        return self._may_be_junk(url_id) and not self.site.is_file(url_id)

    def _may_be_junk(self, url_id: int) -> bool:
        result = self._result
        is_listed = result.reasons[url_id] == Reason.LISTED and result.content_hashes[url_id]
        return bool(is_listed) and result.depths[url_id] > 0 and not self._is_exempt(self._names[url_id])

    def _leave_out(self, pairs: Iterable[tuple[int, int]], reason: Reason) -> None:
        for url_id, witness in pairs:
            if self._may_be_junk(url_id) and self._result.successors.get(witness) != url_id:
                self._result.reasons[url_id], self._result.witnesses[url_id] = reason, witness


def _grouped(ids: Iterable[int], key: Callable[[int], Key]) -> dict[Key, "array[int]"]:
    groups = defaultdict[Key, "array[int]"](lambda: array("I"))
    for url_id in ids:
        groups[key(url_id)].append(url_id)
    return groups
