"""A sample of the images and videos that the sitemaps list, and whether they are there."""

import asyncio
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from crawler.checks.catalogue import finding
from crawler.crawl.scope import Scope
from crawler.fetch.client import Client
from crawler.fetch.response import Failure, Response
from crawler.fetch.retry import StalledError
from crawler.findings import Finding
from crawler.parse.kinds import HTML_TYPES, media_type_of
from crawler.robots.parser import MAX_ROBOTS_BYTES, Robots, agent_tokens
from crawler.settings.options import Settings
from crawler.sitemap.reader.raw import Item
from crawler.urls.loc import is_full_url
from crawler.urls.normal import escape_unsafe, normal_escapes, split_url
from crawler.urls.resolve import absolute
from crawler.urls.site import Site

MEDIA_SAMPLE_SIZE = 200
MEDIA_SECONDS = 120
_FIELDS = ("image:loc", "video:thumbnail_loc", "video:content_loc", "video:player_loc")


class _Medium(NamedTuple):
    """An image or video to check, and the page whose entry names it."""

    rank: int
    url: str
    field: str
    page: str
    file: str
    line: int


class MediaSample:
    """The files whose URLs hash lowest: spread over the site, and the same from month to month."""

    def __init__(self) -> None:
        self._sample: list[_Medium] = []
        self._is_cut = False
        self._answered = 0
        self._dead: dict[_Medium, str] = {}  # with what each answers

    def add(self, item: Item) -> None:
        sample = self._sample
        for field in (field for extension in item.element.children for field in extension.children):
            if field.name in _FIELDS and is_full_url(field.text):
                rank = xxh3_64_intdigest(field.text.encode(errors="replace"))
                if len(sample) == MEDIA_SAMPLE_SIZE and rank > sample[-1].rank:
                    self._is_cut = True
                elif all(medium.rank != rank for medium in sample):
                    insort(sample, _Medium(rank, field.text, field.name, item.loc, item.file, field.line))
                    self._is_cut |= len(sample) > MEDIA_SAMPLE_SIZE
                    del sample[MEDIA_SAMPLE_SIZE:]

    @property
    def is_whole(self) -> bool:
        """Every listed file has answered."""
        return not self._is_cut and self._answered == len(self._sample)

    @property
    def findings(self) -> Iterator[Finding]:
        for medium, answer in sorted(self._dead.items()):
            message = f"This <{medium.field}> answers with {answer}."
            yield finding(
                "broken-media", medium.url, message, file=medium.file, line=medium.line, found_on=[medium.page]
            )

    @property
    def note(self) -> str:
        return f"Only {self._answered:,} of the listed images and videos were checked."

    async def check(self, client: Client, site: Site, scope: Scope) -> None:
        """Other hosts are asked through the site's client, so its guard against private addresses holds."""
        by_origin: dict[str, list[tuple[str, _Medium]]] = defaultdict(list)
        for medium in self._sample:
            if url := absolute("about:blank", medium.url):
                own = site.written_target(url)
                origin, target = split_url(url) if own is None else (site.origin, own)
                by_origin[origin].append((escape_unsafe(target), medium))

        async def check_origin(origin: str) -> None:
            refuses = scope.refusal if origin == site.origin else await _refusals(client, origin, scope.settings)
            wanted = [(target, medium) for target, medium in by_origin[origin] if not refuses(normal_escapes(target))]
            await asyncio.gather(*(self._check(client, origin + target, medium) for target, medium in wanted))

        with suppress(TimeoutError):
            async with asyncio.timeout(MEDIA_SECONDS):
                await asyncio.gather(*map(check_origin, by_origin))

    async def _check(self, client: Client, url: str, medium: _Medium) -> None:
        response = await _get(client, url, 0)
        if not response or (response.outcome.unknown and response.outcome.failure is not Failure.REDIRECT_LOOP):
            return
        self._answered += 1
        is_page = media_type_of(response.headers.get("Content-Type", "")) in HTML_TYPES
        if response.outcome.failure or response.outcome.status >= 400:
            self._dead[medium] = str(response.outcome)
        elif is_page and medium.field != "video:player_loc":
            self._dead[medium] = "a web page"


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
