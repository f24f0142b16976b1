"""The few URL patterns that deserve a look after a crawl, as closing lines.

Their advice may be pasted without a thought, so it never drops what may be the site's main content. Such a pattern is
only named, and its option is in the table of patterns.
"""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os.path import commonprefix
from random import Random

from crawler.checks.crawled import traps_of
from crawler.report.patterns import PatternTable, as_flags, as_glob, as_regex, given_patterns
from crawler.report.text import counted
from crawler.settings.options import Settings
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.learned_patterns import Pattern, Patterns
from crawler.urls.patterns import Glob
from crawler.urls.templates import is_later_page

_MOST_NAMED = 3  # of each kind
_MANY_LEFT_OUT = 10
_MANY_LISTED = 100
_LARGE_SHARE = 0.1  # of the listed URLs
_VIEWS_OF_A_PAGE = 3  # on average, at most; more may be the items of a list, as /shop?item=7 is
_SAMPLE = 1000  # URLs; they show any large pattern, and cost a million pages no more than a thousand
_JUDGED = {Reason.SOFT_404: "soft 404s", Reason.EMPTY: "empty pages", Reason.VARIANT: "views of other pages"}


class NotablePatterns:
    """Traps, patterns that were left out for their content, those that list many views, and one that is unfinished."""

    def __init__(self, view: View, settings: Settings) -> None:
        self._view, self._result, self._names, self._settings = view, view.result, view.store.names, settings

    def lines(self) -> Iterator[str]:
        traps = traps_of(self._view)
        yield from map(self._trap_line, traps[:_MOST_NAMED])
        if rest := traps[_MOST_NAMED:]:
            yield f"Also cut {counted(len(rest), 'smaller trap')} ({counted(sum(map(len, rest)), 'URL')})."
        yield from self._left_out({self._pattern_of(trap[0]).section for trap in traps})
        yield from self._listed_views()
        if self._result.unvisited:
            yield self._growing()

    def _trap_line(self, ids: Sequence[int]) -> str:
        """Once it is lifted, a trap goes on into patterns that were not seen, so its option is open at the end."""
        first = self._pattern_of(ids[0])
        shape = commonprefix(list({str(self._pattern_of(url_id)) for url_id in ids})).rstrip("*") + "*"  # noqa: RUF071
        text = shape
        if any(pattern.section != first.section for pattern in self._matched_by(shape)):
            folders = {self._view.patterns.of(_first_step(self._names[url_id])).regex for url_id in ids}
            ending = r"\?" if first.section.endswith("?") else "$"
            text = f"re:(?:{'|'.join(sorted(folders))})(?:/[^?]*)?{ending}"
        cost = f"{counted(len(ids), 'URL')}, such as {self._example(ids)}"
        return f"Cut a trap at {shape} ({cost}). If those are real pages: {self._advice('no-trap', text)}"

    def _left_out(self, trap_sections: set[str]) -> Iterator[str]:
        """What lies in a trap's section has been named with the trap."""
        groups = [
            (pattern, words, ids)
            for reason, words in _JUDGED.items()
            for pattern, ids in self._by_pattern(self._result.ids(reason), self._pattern_of).items()
            if len(ids) >= _MANY_LEFT_OUT and pattern.section not in trap_sections
        ]
        for pattern, words, ids in sorted(groups, key=lambda group: (-len(group[2]), str(group[0])))[:_MOST_NAMED]:
            text = as_glob(pattern) if self._matched_by(as_glob(pattern)) <= {pattern} else as_regex(pattern)
            fact = f"Left out {len(ids):,} {words} at {pattern}. One is {self._example(ids)}"
            yield f"{fact}. If those are real pages: {self._advice('no-trap', text)}"

    def _listed_views(self) -> Iterator[str]:
        """Whether each page's history or printout belongs in a sitemap is for the owner to say."""
        if self._result.listed < _MANY_LISTED:
            return
        sample = _sample_of(self._result.ids(Reason.LISTED))
        rough = Patterns([self._names[url_id] for url_id in sample])
        if not any(self._large_views(sample, lambda url_id: rough.of(self._names[url_id]))):
            return  # as for most sites, which are thus spared the table
        table, may_drop = PatternTable(self._view), self._result.listed // 2
        views = self._large_views(array("I", self._result.ids(Reason.LISTED)), self._pattern_of)
        rows = [(table.row(pattern), pages) for pattern, pages in views]
        for row, pages in sorted(rows, key=lambda pair: (-pair[0].listed, pair[0].pattern))[:_MOST_NAMED]:
            line = f"{row.shape} lists {row.listed:,} URLs that may be views of other pages, such as {row.examples[0]}."
            if row.listed <= min(may_drop, _VIEWS_OF_A_PAGE * pages):
                may_drop -= row.listed
                line += f" To drop those {row.listed:,}: {self._advice(row.option, row.pattern)}"
            yield line

    def _large_views(
        self, listed: Sequence[int], pattern_of: Callable[[int], Pattern]
    ) -> Iterator[tuple[Pattern, int]]:
        """The large patterns whose URLs mostly add something to another listed page's, and to how many pages."""
        least = max(_LARGE_SHARE, _MANY_LISTED / self._result.listed) * len(listed)
        for pattern, ids in self._by_pattern(listed, pattern_of).items():
            pages = Counter(self._page_behind(self._names[url_id], pattern) for url_id in ids)
            others = pages.pop(0, 0)
            if len(ids) >= least and pages.total() > others:
                yield pattern, len(pages)

    def _page_behind(self, name: str, pattern: Pattern) -> int:
        """The listed page whose URL it has, but for a parameter or a fixed last step. A pager's pages are no views."""
        path, mark, _ = name.partition("?")
        above = path.rstrip("/").rpartition("/")[0]
        has_own_name = "*" in str(pattern).rstrip("/").rpartition("/")[2]
        shorter = (name.rpartition("&")[0], path) if mark else () if has_own_name else (above, f"{above}/")
        for page in () if is_later_page(name) else filter(None, map(self._view.store.find, shorter)):
            if self._result.reason(page) is Reason.LISTED and self._result.depths[page]:
                return page
        return 0

    def _growing(self) -> str:
        """It gets no option: a maze and a large wiki look alike until one of them ends."""
        waiting = _sample_of(self._result.ids(Reason.LIMIT))
        groups = self._by_pattern(waiting, self._pattern_of)
        pattern, ids = max(groups.items(), key=lambda group: (len(group[1]), str(group[0])))
        share = f"{len(ids) / len(waiting):.0%} of the {counted(self._result.unvisited, 'URL')} left to fetch"
        return f"{pattern} is still growing: it has {share}, such as {self._example(ids)}."

    def _advice(self, option: str, text: str) -> str:
        """`run` takes no such flags, so a site of a sites file gets the key for its table."""
        texts = [*given_patterns(self._settings)[option], text]
        if self._settings.sites_file:
            return f"in its [[site]], {option} = {json.dumps(texts, ensure_ascii=False)}"
        return as_flags(option, texts)

    def _example(self, ids: Iterable[int]) -> str:
        return self._view.url(min(ids, key=lambda url_id: (self._result.depths[url_id], self._names[url_id])))

    def _matched_by(self, glob: str) -> set[Pattern]:
        return set(map(self._view.patterns.of, filter(Glob(glob).matches, self._some_names)))

    @cached_property
    def _some_names(self) -> list[str]:
        names = map(self._names.__getitem__, _sample_of(self._result.seen()))
        return ["/", *names]  # whatever the sample, a lone star is too wide

    def _pattern_of(self, url_id: int) -> Pattern:
        return self._view.patterns.of(self._names[url_id])

    @staticmethod
    def _by_pattern(ids: Iterable[int], pattern_of: Callable[[int], Pattern]) -> Mapping[Pattern, Sequence[int]]:
        groups = defaultdict[Pattern, "array[int]"](lambda: array("I"))
        for url_id in ids:
            groups[pattern_of(url_id)].append(url_id)
        return groups


def _sample_of(ids: Iterable[int]) -> list[int]:
    population = array("I", ids)
    return Random(0).sample(population, min(_SAMPLE, len(population)))


def _first_step(name: str) -> str:
    return "/" + name.partition("?")[0].split("/")[1]
