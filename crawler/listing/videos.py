"""Which of a page's videos can be listed, and why not the others."""

from collections.abc import Iterable, Iterator

from crawler.checks.catalogue import finding
from crawler.findings import Finding
from crawler.parse.dates import parse_stated
from crawler.parse.page import Clip
from crawler.sitemap.entry import Video
from crawler.store.crawl_result import Reason
from crawler.store.view import View
from crawler.urls.site import Site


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
    for url_id, record in view.records():
        if record.page and view.result.reason(url_id) is Reason.LISTED:
            for clip in filter(_lacks, record.page.videos):
                name = view.site.public_url(clip.content or clip.player) or repr(clip.title)
                message = f"The video {name} was left out: it has no {' and no '.join(_lacks(clip))}."
                yield finding("invalid-video", view.url(url_id, record), message)


def _lacks(clip: Clip) -> list[str]:
    required = {
        "thumbnail": clip.thumbnail,
        "title": clip.title,
        "description": clip.description,
        "file or player URL": clip.content or clip.player,
    }
    return [field for field, value in required.items() if not value]
