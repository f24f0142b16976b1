"""Keeping a site's dead images and videos out of its sitemap, at no cost to a run that finds no page changed."""

from collections.abc import Collection, Iterator

from crawler.checks.crawled import indexable
from crawler.jobs.media import MediaSample
from crawler.jobs.site_crawl import SiteCrawl
from crawler.listing.media import DeadMedia
from crawler.parse.page import Page
from crawler.settings.options import Settings
from crawler.store.view import View

_SAMPLE_SIZE = 2_000


async def check_media(
    site_crawl: SiteCrawl, view: View, changes: Collection[int], settings: Settings, output: str
) -> None:
    """Ask for the files of new and edited pages, and with them for those that were dead. Save which are dead now."""
    if settings.is_folder or view.site.origin != view.site.public_origin:  # a copy may well lack the uploads
        return
    known = view.store.metadata(DeadMedia, output) or DeadMedia()
    is_first = settings.fresh or known.wanted != (settings.images, settings.videos)
    if not (is_first or changes):
        return
    sample, dead = MediaSample(_SAMPLE_SIZE), {}
    for url_id, page in indexable(view):
        for field, name in _own_files(page):
            if name in known.pages:
                dead[name] = view.url(url_id)
            if is_first or url_id in changes or name in dead:
                sample.offer(view.site.public_url(name), field, view.url(url_id))
    await sample.check(site_crawl)
    for medium, fault in sample.answers.items():
        dead.pop(name := medium.url.removeprefix(view.site.public_origin), None)
        dead |= {name: medium.page} if fault else {}
    # A site that has never shown us one may serve them by another way, or only to browsers.
    has_answered = known.has_answered or not all(sample.answers.values())
    now = DeadMedia(dead if has_answered else {}, (settings.images, settings.videos), has_answered)
    view.store.commit(now, output=output)


def _own_files(page: Page) -> Iterator[tuple[str, str]]:
    """Each one's field in a sitemap, and its name. A build asks no other host."""
    files = [("image:loc", image) for image in page.images]
    for clip in page.videos:
        files += ("video:thumbnail_loc", clip.thumbnail), ("video:content_loc", clip.content)
    return (file for file in files if file[1].startswith("/"))
