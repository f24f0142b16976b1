"""What a sitemap says about one page, and the protocol's limits."""

from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct

MAX_URLS_PER_FILE = 50_000
MAX_BYTES_PER_FILE = 52_428_800
CHANGEFREQS = ("always", "hourly", "daily", "weekly", "monthly", "yearly", "never")


class Video(Struct, frozen=True):
    thumbnail_loc: str
    title: str
    description: str
    content_loc: str | None = None
    player_loc: str | None = None
    duration_seconds: int | None = None
    publication_date: datetime | date | None = None


class News(Struct, frozen=True):
    publication: str
    language: str
    publication_date: datetime | date
    title: str


class Alternate(Struct, frozen=True):
    """A version of the page for another language or region."""

    hreflang: str
    href: str


class Entry(Struct, frozen=True):
    loc: str
    lastmod: datetime | date | None = None
    changefreq: str | None = None
    priority: float | None = None
    title: str | None = None  # for feeds and the HTML site map
    images: Sequence[str] = ()
    videos: Sequence[Video] = ()
    news: News | None = None
    alternates: Sequence[Alternate] = ()
