"""Turn what a caller of the library gives us into an entry that the schemas accept, or say why not."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from numbers import Number

from msgspec.structs import replace

from crawler.errors import UsageError
from crawler.sitemap.entry import CHANGEFREQS, NEWS_LANGUAGE, Entry
from crawler.urls.loc import as_loc, is_full_url
from crawler.urls.normal import MAX_URL_LENGTH

_PLAINLY_VALID = re.compile(r"https?://[a-z0-9.-]{4,253}+/[A-Za-z0-9._~/?=&+,:-]{,1500}+")  # most locs, in one step
_MIN_URL_LENGTH = 12  # the schema's


def validated(entries: Iterable[Entry | str]) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Entry):
            loc = absolute_loc(entry.loc)
            if fault := _fault(entry):
                raise UsageError(f"Cannot list {loc}: {fault}.")
            yield entry if loc == entry.loc else replace(entry, loc=loc)
        elif not isinstance(entry, str):
            raise UsageError(f"Cannot list {entry!r}. Give a URL as a string, or an Entry.")
        elif line := entry.lstrip("\ufeff").strip():  # strings are often the lines of a file
            yield Entry(absolute_loc(line))


def absolute_loc(url: str) -> str:
    if isinstance(url, str) and _PLAINLY_VALID.fullmatch(url):
        return url
    loc = as_loc(url.strip()) if isinstance(url, str) else ""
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
