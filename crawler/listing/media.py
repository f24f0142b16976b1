"""Which of a page's images and videos can be listed, and why not the others."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from crawler.checks.crawled import indexable
from crawler.checks.findings import finding
from crawler.findings import Finding
from crawler.parse.dates import parse_stated
from crawler.parse.page import Clip
from crawler.sitemap.entry import Video
from crawler.store.view import View
from crawler.urls.site import Site


class DeadMedia(Struct):
    """The site's own images and videos that were not there when a build last asked for them."""

    KEY: ClassVar[str] = "DeadMedia"  # in the state

    pages: dict[str, str] = {}  # for each one's name, the URL of a page that shows it
    wanted: tuple[bool, bool] = (False, False)  # --images and --videos, at that time
    has_answered: bool = False  # at least one file was there


def dead_media(view: View, output: str) -> dict[str, str]:
    return (view.store.metadata(DeadMedia, output) or DeadMedia()).pages


def dead_files(view: View, output: str) -> Iterator[Finding]:
    for name, page in sorted(dead_media(view, output).items()):
        message = "It was not there when it was last asked for, and was left out."
        yield finding("broken-media", view.site.public_url(name), message, found_on=[page])


def videos_of(clips: Iterable[Clip], site: Site) -> list[Video]:
    return [
        Video(
            site.public_url(clip.thumbnail),
            clip.title,
            clip.description,
            site.public_url(clip.content) or None,
            site.public_url(clip.player) or None,
            clip.seconds or None,
            parse_stated(clip.published) if clip.published else None,
        )
        for clip in clips
        if not _lacks(clip)
    ]


def incomplete_videos(view: View) -> Iterator[Finding]:
    for url_id, page in indexable(view):
        for clip in filter(_lacks, page.videos):
            name = view.site.public_url(clip.content or clip.player) or repr(clip.title)
            message = f"The video {name} was left out: it has no {' and no '.join(_lacks(clip))}."
            yield finding("invalid-video", view.url(url_id, view.record(url_id)), message)


def _lacks(clip: Clip) -> list[str]:
    required = {
        "thumbnail": clip.thumbnail,
        "title": clip.title,
        "description": clip.description,
        "file or player URL": clip.content or clip.player,
    }
    return [field for field, value in required.items() if not value]
