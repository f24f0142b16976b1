"""The XML sitemap, with its image, video, news and hreflang extensions."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, product

from lxml import etree

from crawler.sitemap.entry import Entry, News, Video
from crawler.sitemap.form import Form, Row, joined
from crawler.sitemap.markup import (
    DECLARATION,
    SITEMAP_NAMESPACE,
    add_fields,
    children,
    printable,
    serialise,
    w3c_date,
)
from crawler.sitemap.output import Output
from crawler.urls.loc import as_loc

NAMESPACES = {
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
    "xhtml": "http://www.w3.org/1999/xhtml",
}
IMAGE, VIDEO, NEWS, XHTML = (f"{{{uri}}}" for uri in NAMESPACES.values())

MAX_IMAGES = 1_000
MAX_VIDEO_TITLE = 100
MAX_VIDEO_DESCRIPTION = 2_048
MAX_VIDEO_SECONDS = 28_800


class Urlset(Form):
    def __init__(self, output: Output) -> None:
        super().__init__(output)
        # Filling in an element is far quicker than building one, so there is a blank for each set of fields.
        self._blanks = {present: _blank(present) for present in product((False, True), repeat=3)}

    def record(self, entry: Entry) -> bytes:
        url, loc, lastmod, changefreq, priority = self._blanks[
            entry.lastmod is not None, entry.changefreq is not None, entry.priority is not None
        ]
        loc.text = entry.loc
        if entry.lastmod is not None:
            lastmod.text = w3c_date(entry.lastmod)
        if entry.changefreq is not None:
            changefreq.text = entry.changefreq
        if entry.priority is not None:
            priority.text = _decimal(entry.priority)
        record = serialise(url)
        if entry.images or entry.videos or entry.news or entry.alternates:
            record = record.replace(b"</url>", _extensions(entry, self.output.extensions) + b"</url>")
        return record.replace(b"'", b"&apos;")  # XML does not need this, but the protocol asks for it

    def document(self, rows: Sequence[Row]) -> bytes:
        body = joined(rows)
        declared = "".join(
            f' xmlns:{prefix}="{uri}"'
            for prefix, uri in NAMESPACES.items()
            if prefix in self.output.extensions and (not rows or f"<{prefix}:".encode() in body)
        )
        return b'%b<urlset xmlns="%b"%b>\n%b</urlset>\n' % (
            DECLARATION,
            SITEMAP_NAMESPACE,
            declared.encode(),
            body,
        )


def _blank(present: tuple[bool, ...]) -> tuple[etree._Element, ...]:
    url, loc, *optional = map(etree.Element, ("url", "loc", "lastmod", "changefreq", "priority"))
    url.extend([loc, *compress(optional, present)])
    url.tail = "\n"
    return url, loc, *optional


@lru_cache
def _decimal(priority: float) -> str:
    """Rounded, since the schema has no exponents."""
    return str(round(float(priority), 4))


def _extensions(entry: Entry, wanted: frozenset[str]) -> bytes:
    url = etree.Element("url", nsmap=NAMESPACES)
    if "xhtml" in wanted:
        for alternate in entry.alternates:
            hreflang, href = printable(alternate.hreflang), as_loc(alternate.href)
            etree.SubElement(url, f"{XHTML}link", rel="alternate", hreflang=hreflang, href=href)
    if "image" in wanted:
        for image in entry.images[:MAX_IMAGES]:
            add_fields(etree.SubElement(url, f"{IMAGE}image"), IMAGE, loc=as_loc(image))
    if "video" in wanted:
        for video in entry.videos:
            _add_video(url, video)
    if "news" in wanted and entry.news:
        _add_news(url, entry.news)
    return children(url)


def _add_video(url: etree._Element, video: Video) -> None:
    seconds = round(video.duration_seconds or 0)
    add_fields(
        etree.SubElement(url, f"{VIDEO}video"),
        VIDEO,
        thumbnail_loc=as_loc(video.thumbnail_loc),
        title=_shortened(video.title, MAX_VIDEO_TITLE),
        description=_shortened(video.description, MAX_VIDEO_DESCRIPTION),
        content_loc=as_loc(video.content_loc) if video.content_loc else None,
        player_loc=as_loc(video.player_loc) if video.player_loc else None,
        duration=str(seconds) if 1 <= seconds <= MAX_VIDEO_SECONDS else None,
        publication_date=w3c_date(video.publication_date) if video.publication_date else None,
    )


def _add_news(url: etree._Element, news: News) -> None:
    article = etree.SubElement(url, f"{NEWS}news")
    publication = etree.SubElement(article, f"{NEWS}publication")
    add_fields(publication, NEWS, name=news.publication, language=news.language)
    add_fields(article, NEWS, publication_date=w3c_date(news.publication_date), title=news.title)


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"
