"""The listed pages as sitemap entries."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from math import log2

from crawler.checks.crawled import is_bad_alternate
from crawler.listing.media import videos_of
from crawler.parse.dates import parse_stated, timestamp_of
from crawler.parse.page import Clip, Page
from crawler.robots.policy import RobotsPolicy
from crawler.settings.options import Settings
from crawler.settings.values import PatternValue
from crawler.sitemap.entry import Alternate, Entry
from crawler.store.database import unpack
from crawler.store.record import DAY_SECONDS, Version
from crawler.store.view import View
from crawler.urls.patterns import matcher

# The longest time between changes, in days, that each word stands for.
_FREQUENCIES = (("hourly", 0.25), ("daily", 3), ("weekly", 18), ("monthly", 180), ("yearly", float("inf")))
_ASSUMED_DAYS = 7  # between changes, until some have been seen
_UNLINKED_DEPTH = 4


def entries_of(
    view: View, ids: Iterable[int], settings: Settings, robots: RobotsPolicy, dead: Collection[str], now: float
) -> Iterator[Entry]:
    """One for each of these listed pages, without the images and videos that are `dead`."""
    names, public_url = view.store.names, view.site.public_url
    allows_image, allows_video = robots.allows_google("googlebot-image"), robots.allows_google("googlebot-video")
    changefreq_of, priority_of = _chooser(settings.changefreq), _chooser(settings.priority)
    inbound = _inbound_links(view) if any(rule.value == "auto" for rule in settings.priority) else Counter()

    def is_playable(clip: Clip) -> bool:
        parts = (allows_image, clip.thumbnail), (allows_video, clip.content), (allows_video, clip.player)
        return all(allows(name) and name not in dead for allows, name in parts)

    def versions(page: Page) -> list[Alternate]:
        links = (link for link in page.alternates if not is_bad_alternate(view, link))
        return [Alternate(link.hreflang, public_url(link.href)) for link in links]

    for url_id in ids:
        record = view.store.record(url_id)
        if not (record and record.version):  # held over from a sitemap that we had no state for
            yield Entry(view.url(url_id))
            continue
        page, version = record.page or Page(), record.version
        changefreq, priority = changefreq_of(names[url_id]), priority_of(names[url_id])
        if priority == "auto":
            priority = str(automatic_priority(view.result.depth(url_id), inbound[url_id]))
        yield Entry(
            view.url(url_id, record),
            parse_stated(version.lastmod) if version.lastmod else None,
            automatic_changefreq(version, now) if changefreq == "auto" else changefreq,
            float(priority) if priority else None,
            page.title,
            [public_url(image) for image in page.images if allows_image(image) and image not in dead],
            videos_of(filter(is_playable, page.videos), view.site) if page.videos else (),
            alternates=versions(page) if page.alternates else (),
            language=page.language,
        )


def automatic_changefreq(version: Version, now: float) -> str:
    watched_since = version.first_seen_at
    if version.lastmod and not version.changes:
        watched_since = min(watched_since, timestamp_of(version.lastmod))
    days = ((now - watched_since) / DAY_SECONDS + _ASSUMED_DAYS) / (version.changes + 1)
    if version.lastmod:  # a page that has fallen quiet is no longer what its past says
        days = max(days, (now - timestamp_of(version.lastmod)) / DAY_SECONDS / 2)
    return next(word for word, longest in _FREQUENCIES if days <= longest)


def automatic_priority(depth: int | None, inbound_links: int) -> float:
    if depth == 0:
        return 1.0
    popularity = min(0.3, 0.05 * log2(max(1, inbound_links)))
    return round(min(0.9, max(0.1, 0.8 - 0.15 * (depth or _UNLINKED_DEPTH)) + popularity), 1)


def _chooser(rules: Sequence[PatternValue]) -> Callable[[str], str | None]:
    """The first pattern that matches decides."""
    patterns = [(matcher(rule.pattern), rule.value) for rule in rules if rule.pattern]
    otherwise = next((rule.value for rule in reversed(rules) if not rule.pattern), None)
    if not patterns:
        return lambda name: otherwise
    return lambda name: next((value for matches, value in patterns if matches(name)), otherwise)


def _inbound_links(view: View) -> Counter[int]:
    inbound: Counter[int] = Counter()
    for _, record in view.records():
        inbound.update(unpack(record.links))
    return inbound
