"""A local sitemap as entries, for programs that want its content and not its faults."""

from collections.abc import Iterator
from pathlib import Path

from crawler.sitemap.dates import parse_date
from crawler.sitemap.entry import CHANGEFREQS, Entry, News, Video
from crawler.sitemap.reader.raw import Element, Item
from crawler.sitemap.reader.read import UnreadableError
from crawler.sitemap.reader.tree import read_local
from crawler.urls.loc import is_full_url


def read_sitemap(path: str | Path) -> Iterator[Entry]:
    """The pages in a sitemap of any form or, for an index, in the files beside it that it lists.

    A value that makes no sense is None. If a file is missing, cut off or not a sitemap, `UnreadableError`
    is raised after all the pages that could be read.
    """
    return map(_entry, _pages(Path(path)))


def read_locs(path: str | Path) -> Iterator[tuple[str, str | None]]:
    """As `read_sitemap`, but only each URL and its lastmod. It reads an HTML site map too, by its suffix."""
    path = Path(path)
    if path.suffix.lower() in (".html", ".htm") and path.is_file():
        from selectolax.lexbor import LexborHTMLParser

        return ((link.attrs.sget("href"), None) for link in LexborHTMLParser(path.read_bytes()).css("a[href^=http]"))
    return ((item.loc, item.lastmod) for item in _pages(path))


def _pages(path: Path) -> Iterator[Item]:
    losses = []
    for batch in read_local(path):
        is_list = batch.file.kind == "text"  # any line but a URL is a remark
        yield from (item for item in batch.pages if is_full_url(item.loc)) if is_list else batch.pages
        if batch.loss:
            losses.append(f"{batch.file.name}: {batch.loss}")
    if losses:
        raise UnreadableError(losses[0])


def _entry(item: Item) -> Entry:
    element = item.element
    changefreq = element.text_of("changefreq").lower()
    return Entry(
        loc=item.loc,
        lastmod=parse_date(item.lastmod),
        changefreq=changefreq if changefreq in CHANGEFREQS else None,
        priority=next((priority.number(0, 1) for priority in element.all("priority")), None),
        title=element.value("title"),
        images=tuple(filter(None, (image.value("image:loc") for image in element.all("image:image")))),
        videos=tuple(map(_video, element.all("video:video"))),
        news=next(map(_news, element.all("news:news")), None),
        alternates=tuple(item.alternates),
    )


def _video(video: Element) -> Video:
    duration = next((seconds.number(0, 2**31) for seconds in video.all("video:duration")), None)
    return Video(
        thumbnail_loc=video.text_of("video:thumbnail_loc"),
        title=video.text_of("video:title"),
        description=video.text_of("video:description"),
        content_loc=video.value("video:content_loc"),
        player_loc=video.value("video:player_loc"),
        duration_seconds=None if duration is None else round(duration),
        publication_date=parse_date(video.value("video:publication_date")),
    )


def _news(news: Element) -> News | None:
    publication = next(news.all("news:publication"), news)
    published = parse_date(news.value("news:publication_date"))
    name, language = publication.text_of("news:name"), publication.text_of("news:language")
    return News(name, language, published, news.text_of("news:title")) if published else None
