"""Repeats: a pager may answer every number past its end with its last page, or its first."""

from collections.abc import Iterable, Iterator

from crawler.content.boilerplate import RARE, Boilerplate, Content
from crawler.urls.templates import template_of, without_numbers


class Repeats:
    """What one list does for a made-up page number, the other lists of its template do too."""

    def __init__(self, site: Boilerplate) -> None:
        self._site, self._templates = site, set[str]()
        self._counting: set[str] = set()  # the kinds whose repeats differ in their figures

    def learn(self, page: Content, answer: Content) -> None:
        """From a later page, and its like that the site gave for a made-up number."""
        if page.prose or page.is_list:
            self._templates.add(template_of(page.name))
            if page.blocks.numbers != answer.blocks.numbers:
                self._counting.add(_kind(page.name))

    def is_repeat(self, url_id: int, earlier: int) -> bool:
        """It has the entries of an earlier page of its list, and at most a counter and a page number of its own."""
        if not self._may_repeat(url_id):
            return False
        page, known = self._site.content(url_id), self._site.content(earlier)
        changed = sum(block not in known.marks for block, _, _ in page.body)
        has_figures = page.blocks.numbers != known.blocks.numbers
        if has_figures and (changed > RARE or _kind(page.name) not in self._counting):
            return False
        return bool(page.prose or page.is_list) and _entries(page) == _entries(known)

    def find(self, ids: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Of these pages, in the order of the crawl, each repeat with its original."""
        site, originals = self._site, dict[tuple[int, int], int]()
        for url_id in filter(self._may_repeat, ids if self._templates else ()):
            first = site.first_pages[url_id]
            originals.setdefault((first, _entries(site.content(first))), first)
            original = originals.setdefault((first, _entries(site.content(url_id))), url_id)
            if original != url_id and self.is_repeat(url_id, original):
                yield url_id, original

    def _may_repeat(self, url_id: int) -> bool:
        return bool(self._site.first_pages[url_id]) and template_of(self._site.names[url_id]) in self._templates


def _entries(page: Content) -> int:
    return hash((page.links, frozenset(form for _, form, _ in page.body)))


def _kind(name: str) -> str:
    """Its template, unless that is the root folder, which may hold anything."""
    return without_numbers(name) if template_of(name) == "/*" else template_of(name)
