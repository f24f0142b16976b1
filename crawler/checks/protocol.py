"""Checks sitemaps against the protocol, with no crawl."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import MAXYEAR, date, datetime
from functools import partial
from http import HTTPStatus
from math import ceil, inf
from pathlib import Path

from crawler.checks.extensions import extension_defects
from crawler.checks.findings import Findings, finding
from crawler.checks.hreflang import Hreflangs
from crawler.checks.scope import SitemapScope, one_spelling
from crawler.checks.spelling import respelt, single_slashes
from crawler.findings import Finding
from crawler.sitemap.dates import in_utc, parse_date
from crawler.sitemap.entry import MAX_NEWS_PER_FILE, MAX_URLS_PER_FILE, Alternate
from crawler.sitemap.names import EXTENSIONS
from crawler.sitemap.reader.fields import field_defects
from crawler.sitemap.reader.raw import Batch, Defect, Item, SitemapFile
from crawler.sitemap.reader.tree import OpenUrl, read_all
from crawler.urls.loc import is_full_url

MIN_PAGES_FOR_SAME_LASTMOD = 20  # a smaller site may well be edited all at once
_SECONDS_TO_WRITE_AN_ENTRY = 0.02  # dates that are closer than this were stamped by a program
_LONGEST_WRITING_SECONDS = 600
_DAY_IN_ANY_ZONE_SECONDS = 36 * 3600  # how far a time may be from the midnight in UTC that its day stands for
_SPECIAL_SITEMAPS = ("news:news", "video:video", "image:image")


@dataclass
class Checked:
    """What checking a set of sitemaps found, and which of them could be read."""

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
    on_url: Callable[[Item], None] = lambda item: None,
) -> Checked:
    """Checks these sitemaps and the files that they list.

    `declared_by` is the origin whose robots.txt names them. `on_url` gets each page that has a full URL.
    """
    validator = _Validator(now, declared_by, on_url)
    async with aclosing(read_all(locations, open_url)) as batches:
        async for batch in batches:
            validator.add(batch)
    return validator.finish()


@dataclass
class _Tally:
    """What one file holds."""

    file: SitemapFile
    entries: int = 0
    news: int = 0
    out_of_order: int = 0
    first_out_of_order: Defect | None = None
    newest: tuple[float, str] = (-inf, "")  # the latest lastmod of its pages, as a time and as written


class _Validator:
    """The checks of each entry as it is read, and then those of whole files."""

    def __init__(self, now: datetime, declared_by: str | None, on_url: Callable[[Item], None]) -> None:
        self._now = now
        self._on_url = on_url
        self._checked = Checked()
        self._findings = Findings()
        self._tallies: dict[str | Path, _Tally] = {}
        self._scope = SitemapScope(declared_by)
        self._listings = _Listings()
        self._hreflangs = Hreflangs()
        self._lastmods = _Lastmods()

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
            self._findings.extend(self._hreflangs.add(url, alternates, file=item.file, line=item.line))
        tally.entries += 1
        tally.news += "news:news" in extensions
        is_page = file.kind != "index"
        self._checked.url_count += is_page and bool(item.loc)
        if url.startswith(prefixes) or is_full_url(url):
            self._findings.extend(_misplaced(item, url, prefixes))
            if first := self._listings.add(url, item.file, _purpose(file, extensions)):
                defects.append(Defect("duplicate-loc", f"It is already in {first}", item.line_of("loc")))
            if is_page:
                self._note_page(item, tally)
        if out_of_order := [defect for defect in defects if defect.check == "element-order"]:
            tally.out_of_order += 1
            tally.first_out_of_order = tally.first_out_of_order or out_of_order[0]
        for defect in defects:
            if defect.check != "element-order":  # one template wrote them all, so it is said once
                self._report(file, defect, item.loc)

    def _note_page(self, item: Item, tally: _Tally) -> None:
        self._on_url(item)
        if dated := _dated(item.lastmod):
            self._lastmods.add(*dated)
            tally.newest = max(tally.newest, dated)

    def finish(self) -> Checked:
        checked = self._checked
        for tally in self._tallies.values():
            self._finish_file(tally)
        self._findings.extend(self._hreflangs.unreturned(self._listings.has))
        if message := self._lastmods.fault():
            self._findings.extend([finding("same-lastmod", checked.files[0], message, file=checked.files[0])])
        checked.findings = list(self._findings)
        return checked

    def _finish_file(self, tally: _Tally) -> None:
        file, checked = tally.file, self._checked
        checked.complete &= file.complete
        if file.kind:
            checked.files.append(file.name)
        elif file.status != HTTPStatus.TOO_MANY_REQUESTS:
            checked.unreadable[file.name] = file.status
        if file.listed_by:
            self._findings.extend(_faults_in_index(file.listed_by, tally))
        if defect := _count_defect(tally):
            self._report(file, defect)
        if defect := tally.first_out_of_order:
            message = f"{defect.message} This concerns {tally.out_of_order:,} of the file's {tally.entries:,} entries."
            self._report(file, Defect(defect.check, message, defect.line))

    def _report(self, file: SitemapFile, defect: Defect, url: str = "") -> None:
        name = file.name
        found = finding(defect.check, url or name, defect.message, file=name, line=defect.line, cause=defect.cause)
        self._findings.extend([found])


def _misplaced(item: Item, url: str, prefixes: tuple[str, ...]) -> Iterator[Finding]:
    if not url.startswith(prefixes):
        message = f"This sitemap may list only URLs under {' or '.join(prefixes)}"
        on_the_site = "/".join(prefixes[0].split("/")[:3] + url.split("/", 3)[3:]) if prefixes else None
        found = finding("out-of-scope", item.loc, message, file=item.file, line=item.line_of("loc"))
        yield respelt(found, item.loc, on_the_site)
    if url.count("//") > 1:
        path, mark, query = url.partition("?")
        if (meant := single_slashes(path) + mark + query) != url:
            message = f"Its path has a doubled slash. It may be meant as {meant}"
            found = finding("double-slash-loc", item.loc, message, file=item.file, line=item.line_of("loc"))
            yield respelt(found, item.loc, meant)


def _faults_in_index(item: Item, tally: _Tally) -> Iterator[Finding]:
    """Those of an index's entry that show only once its file has been read."""
    fault = partial(finding, url=item.loc, file=item.file, line=item.line)
    if tally.file.kind == "index":
        yield fault("nested-index", message="An index may list only sitemaps, and this is an index.")
    if dated := _dated(item.lastmod):
        (stated, text), (newest, newest_text) = dated, tally.newest
        is_day_and_time = ("T" in text) != ("T" in newest_text)
        if newest - stated > (_DAY_IN_ANY_ZONE_SECONDS if is_day_and_time else _LONGEST_WRITING_SECONDS):
            yield fault("stale-index", message=f"The index dates it {text}, and it has a page of {newest_text}.")


def _dated(lastmod: str | None) -> tuple[float, str] | None:
    """A lastmod as a time and as written, if it names at least a day."""
    moment = parse_date(lastmod) or date.min
    is_usable = lastmod and len(lastmod) > len("2024-01") and 1 < moment.year < MAXYEAR
    return (in_utc(moment).timestamp(), str(lastmod)) if is_usable else None


def _count_defect(tally: _Tally) -> Defect | None:
    if tally.entries > MAX_URLS_PER_FILE:
        return Defect("too-many-urls", f"It has {tally.entries:,} entries; the limit is {MAX_URLS_PER_FILE:,}.")
    if tally.news > MAX_NEWS_PER_FILE:
        return Defect("too-many-urls", f"It has {tally.news:,} articles; the limit is {MAX_NEWS_PER_FILE:,}.")
    if not tally.entries and tally.file.complete:
        is_news = EXTENSIONS["news"] in tally.file.namespaces
        return Defect("empty-news-sitemap" if is_news else "empty-sitemap", "It lists nothing.")
    return None


class _Lastmods:
    """The span of the pages' dates, to tell whether they are only the time when the sitemap was written."""

    def __init__(self) -> None:
        self._count, self._text = 0, ""
        self._earliest, self._latest = inf, -inf

    def add(self, seconds: float, text: str) -> None:
        self._count, self._text = self._count + 1, text
        self._earliest, self._latest = min(self._earliest, seconds), max(self._latest, seconds)

    def fault(self) -> str | None:
        span = self._latest - self._earliest
        writing = min(2 + self._count * _SECONDS_TO_WRITE_AN_ENTRY, _LONGEST_WRITING_SECONDS)
        if self._count < MIN_PAGES_FOR_SAME_LASTMOD or span >= writing:
            return None
        nearly = f", give or take {ceil(span):,} s" if span else ""
        return f"All {self._count:,} dated pages have the lastmod {self._text}{nearly}."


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
    return next((name for name in _SPECIAL_SITEMAPS if name in extensions), None)
