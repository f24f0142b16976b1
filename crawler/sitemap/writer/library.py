"""`write_sitemap`: a caller's own entries as a sitemap that the schemas accept, or the reason why not."""

import os
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from itertools import chain
from numbers import Number
from pathlib import Path
from urllib.parse import quote, urljoin

from msgspec.structs import replace

from crawler.errors import UsageError
from crawler.sitemap.entry import CHANGEFREQS, MAX_BYTES_PER_FILE, MAX_URLS_PER_FILE, NEWS_LANGUAGE, Entry
from crawler.sitemap.names import EXTENSIONS
from crawler.sitemap.writer.output import Output, check_output
from crawler.sitemap.writer.write import EMPTY, stage
from crawler.urls.loc import as_loc, is_full_url
from crawler.urls.normal import MAX_URL_LENGTH

_PLAINLY_VALID = re.compile(r"https?://[a-z0-9.-]{4,253}+/[A-Za-z0-9._~/?=&+,:-]{,1500}+")  # most locs, in one step
_MIN_URL_LENGTH = 12  # the schema's


def write_sitemap(
    entries: Iterable[Entry | str],
    path: str | os.PathLike[str],
    *,
    sitemap_url: str | None = None,
    max_urls: int = MAX_URLS_PER_FILE,
    max_bytes: int = MAX_BYTES_PER_FILE,
) -> list[Path]:
    """Write `entries` in their own order, and return the files: any parts first, the entry point last.

    The suffix of `path` chooses the form. `sitemap_url` is where `path` will be served; by default that is
    the root of the first entry's site. A faulty entry raises UsageError and leaves the old files as they are.
    """
    path, rest = Path(path), _validated(entries)
    first = next(rest, None)
    if first is None:
        raise UsageError(EMPTY)
    public_url = _absolute_loc(sitemap_url or urljoin(first.loc, f"/{quote(path.name)}"))
    output = Output(path, public_url, max_urls, max_bytes, extensions=frozenset(EXTENSIONS))
    check_output(output)
    with stage(chain([first], rest), output, None, datetime.now(UTC)) as staged:
        staged.commit()
    return staged.files


def _validated(entries: Iterable[Entry | str]) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Entry):
            loc = _absolute_loc(entry.loc)
            if fault := _fault(entry):
                raise UsageError(f"Cannot list {loc}: {fault}.")
            yield entry if loc == entry.loc else replace(entry, loc=loc)
        elif not isinstance(entry, str):
            raise UsageError(f"Cannot list {entry!r}. Give a URL as a string, or an Entry.")
        elif line := entry.lstrip("\ufeff").strip():  # strings are often the lines of a file
            yield Entry(_absolute_loc(line))


def _absolute_loc(url: str) -> str:
    text = url if isinstance(url, str) else ""
    if _PLAINLY_VALID.fullmatch(text):
        return text
    loc = as_loc(text.strip())
    if not is_full_url(loc):
        raise UsageError(f"{url!r} is not a full URL. Give a string like 'https://example.com/page'.")
    if not _MIN_URL_LENGTH <= len(loc) <= MAX_URL_LENGTH:
        allowed = f"{_MIN_URL_LENGTH} to {MAX_URL_LENGTH:,}"
        raise UsageError(f"{loc[:80]} has {len(loc):,} characters, and a sitemap allows {allowed}.")
    return loc


def _fault(entry: Entry) -> str | None:
    if entry.lastmod is not None and not isinstance(entry.lastmod, date):
        return f"lastmod must be a date or a datetime, not {entry.lastmod!r}"
    if entry.changefreq is not None and entry.changefreq not in CHANGEFREQS:
        return f"changefreq must be one of {', '.join(CHANGEFREQS)}, not {entry.changefreq!r}"
    if entry.priority is not None and not (isinstance(entry.priority, (float, Number)) and 0 <= entry.priority <= 1):
        return f"priority must be a number from 0.0 to 1.0, not {entry.priority!r}"
    if entry.images or entry.videos or entry.news or entry.alternates:
        return _fault_in_extensions(entry)
    return None


def _fault_in_extensions(entry: Entry) -> str | None:
    if isinstance(entry.images, str):
        return "images must be a list of URLs, not one string"
    urls = [*entry.images, *(alternate.href for alternate in entry.alternates)]
    dates = [entry.news.publication_date] if entry.news else []
    for video in entry.videos:
        if not (video.title and video.description and (video.content_loc or video.player_loc)):
            return "a video needs a title, a description, and a content_loc or a player_loc"
        urls += [video.thumbnail_loc, *filter(None, (video.content_loc, video.player_loc))]
        dates += [video.publication_date] if video.publication_date else []
    for url in urls:
        if not (isinstance(url, str) and is_full_url(as_loc(url))):
            return f"{url!r} is not a full URL"
    if not all(isinstance(published, date) for published in dates):
        return "publication_date must be a date or a datetime"
    if entry.news and not NEWS_LANGUAGE.fullmatch(entry.news.language):
        return f"a news language is like 'en', 'zh-cn' or 'zh-tw', not {entry.news.language!r}"
    return None
