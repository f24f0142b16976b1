"""Checks sitemaps against the protocol, with no crawl."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import datetime
from http import HTTPStatus
from pathlib import Path

from crawler.checks.catalogue import finding
from crawler.checks.extensions import extension_defects
from crawler.checks.hreflang import Hreflangs
from crawler.checks.scope import SitemapScope, one_spelling
from crawler.findings import Finding
from crawler.sitemap.entry import MAX_NEWS_PER_FILE, MAX_URLS_PER_FILE, Alternate
from crawler.sitemap.names import EXTENSIONS
from crawler.sitemap.reader.fields import field_defects
from crawler.sitemap.reader.raw import Batch, Defect, Item, SitemapFile
from crawler.sitemap.reader.tree import OpenUrl, read_all
from crawler.urls.loc import is_full_url

MAX_FINDINGS_PER_CHECK = 100_000
MIN_PAGES_FOR_SAME_LASTMOD = 20  # a smaller site may well be edited all at once
_SPECIAL_SITEMAPS = ("news:news", "video:video", "image:image")


@dataclass
class Checked:
    findings: list[Finding] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # those that were read as sitemaps
    # The HTTP status of each of the others, but for a 429. With 200, it answered and is not a sitemap.
    unreadable: dict[str, int | None] = field(default_factory=dict)
    url_count: int = 0
    complete: bool = True  # every file was read to its end, so a URL that was not seen is not listed


async def check_sitemaps(
    locations: Sequence[str | Path],
    open_url: OpenUrl | None = None,
    *,
    now: datetime,
    declared_by: str | None = None,
    on_url: Callable[[Item], None] | None = None,
) -> Checked:
    """Checks these sitemaps and the files that they list.

    `declared_by` is the origin whose robots.txt names them. `on_url` gets each page that has a full URL.
    """
    fetcher = _Checker(now, declared_by, on_url)
    async with aclosing(read_all(locations, open_url)) as batches:
        async for batch in batches:
            fetcher.add(batch)
    return fetcher.finish()


@dataclass
class _Tally:
    """What one file holds."""

    file: SitemapFile
    entries: int = 0
    news: int = 0


class _Checker:
    def __init__(self, now: datetime, declared_by: str | None, on_url: Callable[[Item], None] | None) -> None:
        self._now = now
        self._on_url = on_url
        self._checked = Checked()
        self._counts: Counter[str] = Counter()
        self._tallies: dict[str | Path, _Tally] = {}
        self._scope = SitemapScope(declared_by)
        self._listings = _Listings()
        self._hreflangs = Hreflangs()
        self._lastmods: set[str | None] = set()  # two are enough to know that they differ

    def add(self, batch: Batch) -> None:
        file = batch.file
        tally = self._tallies.setdefault(file.location, _Tally(file))
        if file.status == HTTPStatus.TOO_MANY_REQUESTS:
            self._report(file, Defect("unverified", "The server answered 429: too many requests."))
            return
        for defect in batch.defects:
            self._report(file, defect)
        prefixes = self._scope.prefixes(batch)
        for item in batch.items:
            self._check_item(item, tally, prefixes)

    def _check_item(self, item: Item, tally: _Tally, prefixes: tuple[str, ...]) -> None:
        file, url = tally.file, one_spelling(item.loc, prefixes)
        defects = list(field_defects(item, file.kind, self._now))
        extensions = {child.name for child in item.element.children if ":" in child.name}
        if extensions and file.kind == "urlset":
            defects += extension_defects(item, self._now)
            alternates = [Alternate(link.hreflang, one_spelling(link.href, prefixes)) for link in item.alternates]
            self._keep(self._hreflangs.add(url, alternates, file=item.file, line=item.line))
        tally.entries += 1
        tally.news += "news:news" in extensions
        is_page = file.kind != "index"
        self._checked.url_count += is_page and bool(item.loc)
        in_scope = url.startswith(prefixes)
        if in_scope or is_full_url(url):
            if not in_scope:
                message = f"This sitemap may list only URLs under {' or '.join(prefixes)}"
                defects.append(Defect("out-of-scope", message, item.line_of("loc")))
            if first := self._listings.add(url, item.file, _purpose(file, extensions)):
                defects.append(Defect("duplicate-loc", f"It is already in {first}", item.line_of("loc")))
            if is_page and len(self._lastmods) < 2:
                self._lastmods.add(item.lastmod or None)
            if is_page and self._on_url:
                self._on_url(item)
        for defect in defects:
            self._report(file, defect, item.loc)

    def finish(self) -> Checked:
        checked = self._checked
        for tally in self._tallies.values():
            self._finish_file(tally)
        self._keep(self._hreflangs.unreturned(self._listings.has))
        lastmods = self._lastmods
        if checked.url_count >= MIN_PAGES_FOR_SAME_LASTMOD and len(lastmods) == 1 and None not in lastmods:
            message = f"All {checked.url_count:,} pages have the lastmod {lastmods.pop()}."
            self._keep([finding("same-lastmod", checked.files[0], message, file=checked.files[0])])
        for check, count in self._counts.items():
            if count > MAX_FINDINGS_PER_CHECK:
                message = f"{count - MAX_FINDINGS_PER_CHECK:,} more findings of this kind are not shown."
                checked.findings.append(finding(check, next(iter(self._tallies.values())).file.name, message))
        return checked

    def _finish_file(self, tally: _Tally) -> None:
        file, checked = tally.file, self._checked
        checked.complete &= file.complete
        if file.kind:
            checked.files.append(file.name)
        elif file.status != HTTPStatus.TOO_MANY_REQUESTS:
            checked.unreadable[file.name] = file.status
        if file.kind == "index" and (item := file.listed_by):
            what = "the index itself" if item.file == file.name else "another index"
            message = f"An index may list only sitemaps, and this is {what}."
            self._keep([finding("nested-index", item.loc, message, file=item.file, line=item.line)])
        if defect := _count_defect(tally):
            self._report(file, defect)

    def _report(self, file: SitemapFile, defect: Defect, url: str = "") -> None:
        name = file.name
        self._keep([finding(defect.check, url or name, defect.message, file=name, line=defect.line)])

    def _keep(self, findings: Iterable[Finding]) -> None:
        for found in findings:
            self._counts[found.check] += 1
            if self._counts[found.check] <= MAX_FINDINGS_PER_CHECK:
                self._checked.findings.append(found)


def _count_defect(tally: _Tally) -> Defect | None:
    if tally.entries > MAX_URLS_PER_FILE:
        return Defect("too-many-urls", f"It has {tally.entries:,} entries; the limit is {MAX_URLS_PER_FILE:,}.")
    if tally.news > MAX_NEWS_PER_FILE:
        return Defect("too-many-urls", f"It has {tally.news:,} articles; the limit is {MAX_NEWS_PER_FILE:,}.")
    if not tally.entries and tally.file.complete:
        is_news = EXTENSIONS["news"] in tally.file.namespaces
        return Defect("empty-news-sitemap" if is_news else "empty-sitemap", "It lists nothing.")
    return None


class _Listings:
    """Where each URL was first listed. Only hashes are kept, so that millions fit in memory."""

    def __init__(self) -> None:
        self._first_file: dict[int, str] = {}
        self._file = ""
        self._in_file: set[int] = set()

    def add(self, url: str, file: str, purpose: str | None) -> str | None:
        """Returns the file that already lists this URL, if that is a fault."""
        if file != self._file:
            self._file, self._in_file = file, set()
        key = hash(url)
        if key in self._in_file:
            return self._file
        self._in_file.add(key)
        # A page may be in the main sitemap, and also in a feed or in one for news, videos or images.
        if purpose:
            key = hash((purpose, url))
        first = self._first_file.setdefault(key, self._file)
        return None if first == self._file else first

    def has(self, url: str) -> bool:
        return hash(url) in self._first_file


def _purpose(file: SitemapFile, extensions: set[str]) -> str | None:
    if file.kind in ("index", "rss", "atom"):
        return file.kind
    return next((name for name in _SPECIAL_SITEMAPS if name in extensions), None) if extensions else None
