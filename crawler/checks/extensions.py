"""Google's rules for the image, video and news extensions."""

from collections.abc import Iterator
from datetime import date, datetime

from crawler.parse.kinds import is_player
from crawler.sitemap.dates import is_old_news, parse_w3c_date
from crawler.sitemap.entry import MAX_IMAGES_PER_PAGE, MAX_VIDEO_DESCRIPTION_CHARS, MAX_VIDEO_SECONDS, NEWS_LANGUAGE
from crawler.sitemap.reader.raw import Defect, Element, Item
from crawler.urls.loc import is_full_url

_MAX_VIDEO_TAGS = 32
_VIDEO_RANGES = {"video:duration": (1, MAX_VIDEO_SECONDS), "video:rating": (0, 5)}
_VIDEO_URLS = ("video:thumbnail_loc", "video:content_loc", "video:player_loc")
_VIDEO_DATES = ("video:publication_date", "video:expiration_date")
_VIDEO_SWITCHES = ("video:family_friendly", "video:requires_subscription", "video:live")


def extension_defects(item: Item, now: datetime) -> Iterator[Defect]:
    yield from filter(None, map(_misuse, item.element.children))
    images = list(item.element.all("image:image"))
    if len(images) > MAX_IMAGES_PER_PAGE:
        message = f"The page has {len(images):,} images; the limit is {MAX_IMAGES_PER_PAGE:,}."
        yield Defect("invalid-image", message, item.line)
    for image in images:
        if not is_full_url(loc := image.text_of("image:loc")):
            yield Defect("invalid-image", f"<image:loc> must be a full URL, not {loc!r}.", image.line)
    for video in item.element.all("video:video"):
        yield from (Defect("invalid-video", fault, video.line) for fault in _video_faults(video, item.loc))
    for earlier, news in enumerate(item.element.all("news:news")):
        if earlier:
            yield Defect("invalid-news", "The page has more than one <news:news>.", news.line)
        yield from _news_defects(news, now)


def _misuse(element: Element) -> Defect | None:
    """Search engines skip these without a word."""
    prefix, _, local = element.name.partition(":")
    if prefix in ("image", "video", "news") and local != prefix:
        return Defect(f"invalid-{prefix}", f"<{element.name}> belongs inside <{prefix}:{prefix}>.", element.line)
    if element.name == "xhtml:link" and not _is_app_link(element):
        attributes = element.attributes
        is_alternate = element.get("rel").lower() == "alternate"
        if is_alternate != ("hreflang" in attributes) and "media" not in attributes:  # that names a mobile version
            return Defect("invalid-hreflang", '<xhtml:link> needs both rel="alternate" and hreflang.', element.line)
    return None


def _is_app_link(link: Element) -> bool:
    return link.get("href").startswith(("android-app://", "ios-app://"))


def _full_date(text: str) -> datetime | date | None:
    """Unlike lastmod, these cannot be a year or a month."""
    return parse_w3c_date(text) if len(text) > len("2024-01") else None


def _missing(element: Element, *names: str) -> Iterator[str]:
    return (f"<{name}> is missing or empty." for name in names if not element.value(name))


def _video_faults(video: Element, page: str) -> Iterator[str]:
    yield from _missing(video, "video:thumbnail_loc", "video:title", "video:description")
    sources = (file := video.text_of("video:content_loc"), video.value("video:player_loc"))
    if not any(sources):
        yield "It needs <video:content_loc> or <video:player_loc>."
    elif page in sources:
        yield "<video:content_loc> and <video:player_loc> must differ from the page's URL."
    elif is_player(file):
        yield f"<video:content_loc> must be the video's file. A page such as {file} belongs in <video:player_loc>."
    if len(list(video.all("video:tag"))) > _MAX_VIDEO_TAGS:
        yield f"It has more than {_MAX_VIDEO_TAGS} tags."
    for field in video.children:
        if rule := _broken_video_rule(field):
            yield f"<{field.name}> must be {rule}."


def _broken_video_rule(field: Element) -> str | None:
    name, text = field.name, field.text
    is_ftp_file = name == "video:content_loc" and text.lower().startswith("ftp://")  # Google fetches these too
    if name in _VIDEO_URLS and text and not (is_full_url(text) or is_ftp_file):
        return f"a full URL, not {text!r}"
    if name in _VIDEO_RANGES and field.number(*_VIDEO_RANGES[name]) is None:
        return "a number from {:,} to {:,}, not {!r}".format(*_VIDEO_RANGES[name], text)
    if name in ("video:duration", "video:view_count") and not text.isdecimal():
        return f"a whole number, not {text!r}"
    if name in _VIDEO_DATES and not _full_date(text):
        return f"a full W3C date, not {text!r}"
    if name in _VIDEO_SWITCHES and text.lower() not in ("yes", "no"):
        return f"yes or no, not {text!r}"
    if name == "video:description" and len(text) > MAX_VIDEO_DESCRIPTION_CHARS:
        return f"at most {MAX_VIDEO_DESCRIPTION_CHARS:,} characters long"
    return None


def _news_defects(news: Element, now: datetime) -> Iterator[Defect]:
    publication = next(news.all("news:publication"), Element("news:publication", news.line))
    faults = [
        *_missing(publication, "news:name", "news:language"),
        *_missing(news, "news:publication_date", "news:title"),
    ]
    language, text = publication.value("news:language"), news.value("news:publication_date")
    if language and not NEWS_LANGUAGE.fullmatch(language):
        faults.append(f"<news:language> must be like en, zh-cn or zh-tw, not {language!r}.")
    published = _full_date(text or "")
    if text and not published:
        faults.append(f"<news:publication_date> must be a full W3C date, not {text!r}.")
    yield from (Defect("invalid-news", fault, news.line) for fault in faults)
    if published and is_old_news(published, now):
        yield Defect("stale-news", f"It was published on {text}, over two days ago.", news.line)
