"""What a sitemap says about one page, and the protocol's limits."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct

MAX_URLS_PER_FILE = 50_000
MAX_BYTES_PER_FILE = 52_428_800
CHANGEFREQS = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")

# Google's rules for its extensions.
MAX_IMAGES_PER_PAGE = 1_000
MAX_VIDEO_TITLE_CHARS = 100
MAX_VIDEO_DESCRIPTION_CHARS = 2_048
MAX_VIDEO_SECONDS = 28_800
MAX_NEWS_PER_FILE = 1_000
NEWS_LANGUAGE = re.compile(r"[a-z]{2,3}|zh-cn|zh-tw")
_TRADITIONAL_CHINESE = {"hant", "tw", "hk", "mo"}


class Video(Struct, frozen=True):
    """A video on a page, as Google's video extension describes it."""

    thumbnail_loc: str
    title: str
    description: str
    content_loc: str | None = None
    player_loc: str | None = None
    duration_seconds: int | None = None
    publication_date: datetime | date | None = None


class News(Struct, frozen=True):
    """An article, as Google's news extension describes it."""

    publication: str
    language: str
    publication_date: datetime | date
    title: str


class Alternate(Struct, frozen=True):
    """A version of the page for another language or region."""

    hreflang: str
    href: str


class Entry(Struct, frozen=True):
    """One URL of a sitemap, with all that the sitemap says of it."""

    loc: str
    lastmod: datetime | date | None = None
    changefreq: str | None = None
    priority: float | None = None
    title: str | None = None  # for feeds and the HTML site map
    images: Sequence[str] = ()
    videos: Sequence[Video] = ()
    news: News | None = None
    alternates: Sequence[Alternate] = ()
    language: str | None = None  # for the HTML site map


def news_language(tag: str | None) -> str | None:
    """Google takes no region, except to tell the two ways of writing Chinese apart."""
    language, *rest = re.split(r"[-_,\s]", (tag or "").strip().lower())
    if language == "zh":
        return "zh-cn" if "hans" in rest or _TRADITIONAL_CHINESE.isdisjoint(rest) else "zh-tw"
    return language if NEWS_LANGUAGE.fullmatch(language) else None
