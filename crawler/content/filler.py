"""Rule `filler`: a trap proved endless, and this page on the way into it is like those that spent its budget.

/calendar/2027-06 was fetched early, as the home page leads to it. But it shows no more than the 150 empty months after
it, the *samples*. /calendar/2027-02 links to an event, and stays.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from statistics import median, quantiles

from crawler.content.boilerplate import COMMON, Block
from crawler.content.corpus import LABEL, NOTICE, Content, Corpus
from crawler.content.traps import Traps
from crawler.store.crawl_result import Reason, Rule, Verdict

_FEW = 3  # pages; a label or an item that so few have is no part of what the site makes up
_MORE_TEXT = 3  # times as much as three in four samples have


class Filler:
    """What one endless section makes up, as its samples show."""

    def __init__(self, corpus: Corpus, traps: Traps, sample_ids: Sequence[int]) -> None:
        self._corpus, self._traps, result = corpus, traps, corpus.result
        self._samples = samples = list(map(corpus.content, sample_ids))
        self._forms = Counter(form for page in samples for form in set(array("I", page.blocks.forms)))
        self._usual_text = quantiles(map(self._unusual_text, samples), n=4)[-1]
        self._makes_prose = median(map(self._unusual_text, samples)) > NOTICE
        self._makes_pictures = median(0 in corpus.own(page) for page in samples)
        self._makes_figures = median(map(corpus.has_own_figures, samples))
        last_fetched = set(map(result.parents.__getitem__, result.ids(Reason.TRAP)))
        self._ways_in = set(chain.from_iterable(map(result.click_path, last_fetched)))
        self._cut_patterns = set(map(corpus.pattern, result.ids(Reason.TRAP)))
        self._endless_patterns = self._cut_patterns.union(map(corpus.pattern, self._ways_in))

    def find(self, ids: Sequence[int]) -> Iterator[Verdict]:
        """Among the listed pages of the section."""
        corpus, result = self._corpus, self._corpus.result
        originals = {*result.witnesses.values(), *result.successors.values()}
        inside = self._inside(ids)
        alike = {it.id for it in inside if not (self._has_its_own(it) or (it.id in originals and it.paragraphs))}
        items = {
            page.id: frozenset(filter(result.is_worth_a_link, corpus.outside_items(page) - alike))
            for page in (*inside, *self._samples)
        }
        lists_of = Counter(chain.from_iterable(set(items.values())))
        lengths = [len(items[page.id]) for page in self._samples]
        usual_length, longest = median(lengths), max(lengths)
        for url_id in alike:
            found_here = [item for item in items[url_id] if result.parents[item] == url_id]
            # An event is on the pages of its month, week and day, but an item of a search is on many.
            events = items[url_id] if len(items[url_id]) > usual_length else found_here
            has_events = any(lists_of[event] <= _FEW for event in events)
            is_a_list = has_events or len(found_here) > 1 or len(items[url_id]) > longest
            if not is_a_list:
                yield Verdict(url_id, Rule.FILLER, self._samples[-1].id)

    def _inside(self, ids: Sequence[int]) -> list[Content]:
        """The trap's entrance is a page of the site, unless many have one title, as when each room has a calendar."""
        corpus = self._corpus
        pages = list(filter(self._may_be_made_up, map(corpus.content, ids)))
        entrances = {page.id for page in pages if self._is_an_entrance(page)}
        titles = Counter(corpus.blocks(url_id).name for url_id in entrances)
        return [page for page in pages if page.id not in entrances or titles[page.blocks.name] >= COMMON]

    def _is_an_entrance(self, page: Content) -> bool:
        patterns = set(map(self._corpus.pattern, (page.id, self._corpus.linking_page(page.id))))
        is_reached_from_outside = len(patterns) > 1 and not patterns <= self._cut_patterns
        return is_reached_from_outside and page.id not in self._traps.suspects

    def _may_be_made_up(self, page: Content) -> bool:
        """Its pattern never ended, or it is a thin page behind thin pages, as the days of an empty month are."""
        is_empty = page.id in self._traps.suspects and not self._corpus.has_own_figures(page)
        return is_empty or self._corpus.pattern(page.id) in self._endless_patterns

    def _has_its_own(self, page: Content) -> bool:
        """Text, a picture or figures, of a sort that the samples lack."""
        corpus, text = self._corpus, self._unusual_text(page)
        is_part_of_a_maze = self._makes_prose and (page.id in self._ways_in or page.id in self._traps.thin)
        has_text = text > _MORE_TEXT * self._usual_text or (text > NOTICE and not is_part_of_a_maze)
        has_a_picture = any(not corpus.boilerplate.is_common(block.hash) for block in page.body if not block.size)
        return has_text or has_a_picture > self._makes_pictures or corpus.has_own_figures(page) > self._makes_figures

    def _unusual_text(self, page: Content) -> int:
        """Bytes, in words that hardly any sample has, or that it was the first to show."""
        blocks = map(Block, array("I", page.blocks.hashes), array("I", page.blocks.forms), page.blocks.sizes)
        unusual = sum(block.size for block in blocks if not self._is_usual(block))
        return 0 if page.blocks.is_search else max(unusual, self._corpus.new_text[page.id] - LABEL)

    def _is_usual(self, block: Block) -> bool:
        """A stock sentence may name another day on each page. A short text is what its figures say."""
        boilerplate = self._corpus.boilerplate
        pages = boilerplate.forms[block.form] if block.size > LABEL else boilerplate.counts[block.hash]
        return self._forms[block.form] >= _FEW or pages >= COMMON
