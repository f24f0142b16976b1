"""The forms of a sitemap: what each can do, and the two usual ones, text and XML with its extensions."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from lxml import etree

from crawler.sitemap.dates import w3c_date
from crawler.sitemap.entry import (
    MAX_IMAGES_PER_PAGE,
    MAX_VIDEO_DESCRIPTION_CHARS,
    MAX_VIDEO_SECONDS,
    MAX_VIDEO_TITLE_CHARS,
    Entry,
    News,
    Video,
)
from crawler.sitemap.names import EXTENSIONS, SITEMAP
from crawler.sitemap.writer.output import Output
from crawler.urls.loc import as_loc

Row = tuple[str, bytes]  # a page's loc and its record
IMAGE, VIDEO, NEWS, XHTML = (f"{{{EXTENSIONS[prefix]}}}" for prefix in ("image", "video", "news", "xhtml"))
DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Form(ABC):
    """One format of sitemap file.

    A file is a frame around one record for each page, so its size is known before it is made.
    """

    has_limits = True

    def __init__(self, output: Output) -> None:
        self.output = output
        self.extensions_used: set[str] = set()  # by the records so far: no file need be searched for others

    @abstractmethod
    def record(self, entry: Entry) -> bytes:
        """One page's bytes in the file: in XML, its whole <url> element."""

    @abstractmethod
    def document(self, rows: Sequence[Row]) -> bytes:
        """A whole file. Its frame is never larger than that of a file without rows."""


def joined(rows: Sequence[Row]) -> bytes:
    return b"".join([record for _, record in rows])


class Text(Form):
    """A sitemap in plain text, with one URL a line."""

    def record(self, entry: Entry) -> bytes:
        return f"{entry.loc}\n".encode()

    def document(self, rows: Sequence[Row]) -> bytes:
        return joined(rows)


class Urlset(Form):
    """A sitemap in the XML form of sitemaps.org."""

    def record(self, entry: Entry) -> bytes:
        # A valid URI holds no other character that needs an entity.
        loc = entry.loc.replace("&", "&amp;").replace("'", "&apos;")
        lastmod = w3c_date(entry.lastmod) if entry.lastmod else ""
        start, middle, end = _blank_record(lastmod != "", entry.changefreq, entry.priority)
        record = f"{start}{loc}{middle}{lastmod}{end}".encode()
        if entry.images or entry.videos or entry.news or entry.alternates:
            return record.replace(b"</url>", self._extensions(entry) + b"</url>")
        return record

    def document(self, rows: Sequence[Row]) -> bytes:
        body = joined(rows)
        declared = "".join(
            f' xmlns:{prefix}="{uri}"'
            for prefix, uri in EXTENSIONS.items()
            if (prefix in self.extensions_used and f"<{prefix}:".encode() in body)
            or (prefix in self.output.extensions and not rows)
        )
        return b'%b<urlset xmlns="%b"%b>\n%b</urlset>\n' % (
            DECLARATION,
            SITEMAP.encode(),
            declared.encode(),
            body,
        )

    def _extensions(self, entry: Entry) -> bytes:
        url, wanted = etree.Element("url", nsmap=EXTENSIONS), self.output.extensions
        if "xhtml" in wanted:
            for alternate in entry.alternates:
                hreflang, href = printable(alternate.hreflang), as_loc(alternate.href)
                etree.SubElement(url, f"{XHTML}link", rel="alternate", hreflang=hreflang, href=href)
        if "image" in wanted:
            for image in entry.images[:MAX_IMAGES_PER_PAGE]:
                add_fields(etree.SubElement(url, f"{IMAGE}image"), IMAGE, loc=as_loc(image))
        if "video" in wanted:
            for video in entry.videos:
                _add_video(url, video)
        if "news" in wanted and entry.news:
            _add_news(url, entry.news)  # last, where the splitter looks for it
        self.extensions_used.update(str(child.prefix) for child in url)
        return children(url)


@lru_cache(maxsize=1024)
def _blank_record(dated: bool, changefreq: str | None, priority: float | None) -> tuple[str, str, str]:
    """What comes before, between and after loc and lastmod. Serialising each entry takes twice as long."""
    url = add_fields(
        etree.Element("url"),
        loc="*",
        lastmod="*" if dated else None,
        changefreq=changefreq,
        priority=None if priority is None else str(round(float(priority), 4)),  # never an exponent
    )
    start, _, rest = serialise(url).decode().partition("*")
    middle, _, end = rest.partition("*")
    return start, middle, f"{end}\n"


def _add_video(url: etree._Element, video: Video) -> None:
    seconds = round(video.duration_seconds or 0)
    add_fields(
        etree.SubElement(url, f"{VIDEO}video"),
        VIDEO,
        thumbnail_loc=as_loc(video.thumbnail_loc),
        title=_shortened(video.title, MAX_VIDEO_TITLE_CHARS),
        description=_shortened(video.description, MAX_VIDEO_DESCRIPTION_CHARS),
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


def printable(text: str) -> str:
    return _FORBIDDEN.sub("", text)


def add_fields(parent: etree._Element, namespace: str = "", /, **fields: str | None) -> etree._Element:
    """Give `parent` a child for each field that has a value, in order."""
    for name, text in fields.items():
        if text is not None:
            etree.SubElement(parent, namespace + name).text = printable(text)
    return parent


def serialise(element: etree._Element) -> bytes:
    return etree.tostring(element, encoding="utf-8")


def children(element: etree._Element) -> bytes:
    """What lies between an element's tags. Namespaces that it declares are not declared again."""
    return serialise(element).partition(b">")[2].rpartition(b"<")[0]
