"""A sample of the images and videos for a sitemap, and whether they are there."""

import asyncio
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from crawler.checks.findings import finding
from crawler.errors import UntrustedResultError
from crawler.fetch.client import Client
from crawler.fetch.response import Failure, Response
from crawler.fetch.retry import StalledError
from crawler.findings import Finding
from crawler.jobs.site_crawl import SiteCrawl
from crawler.parse.kinds import HTML_TYPES, media_type_of
from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots, agent_tokens
from crawler.settings.options import Settings
from crawler.sitemap.reader.raw import Item
from crawler.urls.loc import is_full_url
from crawler.urls.normal import escape_unsafe, normal_escapes, split_url
from crawler.urls.resolve import absolute

MEDIA_SAMPLE_SIZE = 200
MEDIA_SECONDS = 120
_FIELDS = ("image:loc", "video:thumbnail_loc", "video:content_loc", "video:player_loc")


class Medium(NamedTuple):
    """An image or video to check, and the page whose entry names it."""

    rank: int
    url: str
    field: str
    page: str
    file: str | None
    line: int | None


class MediaSample:
    """The files whose URLs hash lowest: spread over the site, and the same from month to month."""

    def __init__(self, size: int | None = None) -> None:
        self._size, self._sample = size or MEDIA_SAMPLE_SIZE, list[Medium]()
        self._is_cut = False
        self.answers: dict[Medium, str | None] = {}  # what came in place of each file, if it is dead

    def add(self, item: Item) -> None:
        for field in (field for extension in item.element.children for field in extension.children):
            if field.name in _FIELDS and is_full_url(field.text):
                self.offer(field.text, field.name, item.loc, item.file, field.line)

    def offer(self, url: str, field: str, page: str, file: str | None = None, line: int | None = None) -> None:
        sample, rank = self._sample, xxh3_64_intdigest(url.encode(errors="replace"))
        place = bisect_left(sample, (rank,))
        if place == len(sample) or sample[place].rank != rank:
            sample.insert(place, Medium(rank, url, field, page, file, line))
            self._is_cut |= len(sample) > self._size
            del sample[self._size :]

    @property
    def is_whole(self) -> bool:
        """Every listed file has answered."""
        return not self._is_cut and len(self.answers) == len(self._sample)

    @property
    def findings(self) -> Iterator[Finding]:
        for medium in sorted(filter(self.answers.get, self.answers)):
            message = f"This <{medium.field}> answers with {self.answers[medium]}."
            yield finding(
                "broken-media", medium.url, message, file=medium.file, line=medium.line, found_on=[medium.page]
            )

    async def check(self, site_crawl: SiteCrawl) -> None:
        """Other hosts are asked through the site's client, so its guard against private addresses holds."""
        client, site, scope = site_crawl.client, site_crawl.start.site, site_crawl.scope()
        by_origin: dict[str, list[tuple[str, Medium]]] = defaultdict(list)
        for medium in self._sample:
            if url := absolute("about:blank", medium.url):
                own = site.written_target(url)
                origin, target = split_url(url) if own is None else (site.origin, own)
                by_origin[origin].append((escape_unsafe(target), medium))

        async def check_origin(origin: str) -> None:
            refuses = scope.refusal if origin == site.origin else await _refusals(client, origin, scope.settings)
            wanted = [(target, medium) for target, medium in by_origin[origin] if not refuses(normal_escapes(target))]
            await asyncio.gather(*(self._check(client, origin + target, medium) for target, medium in wanted))

        with suppress(TimeoutError, UntrustedResultError):  # the crawl's result stands without them
            async with site_crawl.in_time("the images and videos had been checked"), asyncio.timeout(MEDIA_SECONDS):
                await asyncio.gather(*map(check_origin, by_origin))
        if not self.is_whole:
            site_crawl.notes.append(f"Only {len(self.answers):,} of the listed images and videos were checked.")

    async def _check(self, client: Client, url: str, medium: Medium) -> None:
        response = await _get(client, url, 1)  # with no byte at all, it would seem empty and be asked for again
        if not response or (response.outcome.unknown and response.outcome.failure is not Failure.REDIRECT_LOOP):
            return
        is_page = media_type_of(response.headers.get("Content-Type", "")) in HTML_TYPES
        if response.outcome.failure or response.outcome.status >= 400:
            self.answers[medium] = str(response.outcome)
        else:
            self.answers[medium] = "a web page" if is_page and medium.field != "video:player_loc" else None


async def _refusals(client: Client, origin: str, settings: Settings) -> Callable[[str], object]:
    """What another host's robots.txt forbids. If it does not answer, that is everything."""
    response = await _get(client, f"{origin}/robots.txt", MAX_ROBOTS_BYTES)
    if not response or response.outcome.failure or response.outcome.transient:
        return lambda name: True
    robots = Robots(response.body, agent_tokens(settings.user_agent))
    return lambda name: not robots.allows(name)


async def _get(client: Client, url: str, max_bytes: int) -> Response | None:
    with suppress(StalledError):
        return await client.get(url, max_bytes)
    return None
