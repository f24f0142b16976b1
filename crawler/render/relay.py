"""A browser's requests, made as the crawl makes its own: same pace, robots.txt, cookies and credentials."""

from __future__ import annotations

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from crawler.fetch.client import Client, log
from crawler.fetch.conditional import Validators, conditions_of
from crawler.fetch.cookies import Jar, parse_cookies, with_cookie
from crawler.fetch.response import MAX_REDIRECTS, REDIRECT_STATUSES, Failure, Outcome, Response, follow
from crawler.fetch.retry import StalledError
from crawler.robots.policy import RobotsPolicy
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute

if TYPE_CHECKING:
    from playwright.async_api import Request

_MAX_BODY_BYTES = 32 << 20
_MAX_CACHED_BYTES = 64 << 20
_LEAST_CACHED_BYTES = 4096  # what an entry costs besides its body
_STATIC = ("script", "stylesheet")
_OURS_TO_SET = ("host", "user-agent", "accept-encoding", "content-length", "connection")


class Relay:
    """The go-between that sends the browser's requests through our own client, under the site's rules."""

    def __init__(self, client: Client, robots: RobotsPolicy, slots: asyncio.Semaphore) -> None:
        """`slots` is this process's share of the ceiling."""
        self._client, self._robots, self._slots = client, robots, slots
        self._cache: dict[str, Response] = {}  # the least recently used first
        self._cached_bytes = 0

    @property
    def is_paused(self) -> bool:
        return self._client.host.pace.next_turn_at() > monotonic()

    async def answer(self, request: Request) -> Response:
        is_static = request.method == "GET" and request.resource_type in _STATIC
        if is_static and (cached := self._cache.pop(request.url, None)):
            self._cache[request.url] = cached
            return cached
        headers = {name: value for name, value in request.headers.items() if name not in _OURS_TO_SET}
        response = await self._follow(request.method, request.url, headers, request.post_data_buffer)
        if is_static and response.outcome.status == 200 and "no-store" not in response.headers.get("Cache-Control", ""):
            self._remember(request.url, response)
        return response

    async def get(self, url: str, validators: Validators | None = None) -> Response:
        return await self._follow("GET", url, conditions_of(validators), None)

    def jar(self, cookie: str) -> Jar:
        return self._client.jar(parse_cookies([cookie]))

    async def _follow(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Response:
        """Chromium would follow a redirect by itself, without asking us."""
        if not (first := absolute(url, url)):
            return _failed(url, "it leads to no web address")
        jar = self.jar(headers.pop("cookie", ""))

        async def send(hop: str) -> Response:
            nonlocal method, body
            if split_url(hop)[0] != split_url(first)[0]:
                headers.pop("authorization", None)
            response = await self.send(method, hop, headers, jar, body)
            if response.location and response.outcome.status < 307:
                method, body = "GET", None
            return response

        response = await follow(first, send)
        if response.outcome.status in REDIRECT_STATUSES:
            why = f"more than {MAX_REDIRECTS} redirects" if response.location else "it leads to no web address"
            return _failed(response.url, why)
        return _failed(response.url, f"it is larger than {_MAX_BODY_BYTES >> 20} MiB") if response.cut else response

    async def send(
        self, method: str, url: str, headers: dict[str, str], jar: Jar, body: bytes | None = None
    ) -> Response:
        client, host = self._client, self._client.host_of(url)

        async def once(cookie: str) -> Response:
            response = await client.http.send(
                method, url, with_cookie(headers, cookie), lambda *_: _MAX_BODY_BYTES, body
            )
            log.debug("%s: %s", url, response.outcome)
            return response

        async def once_in_a_slot(cookie: str) -> Response:
            async with self._slots:
                return await once(cookie)

        if host is not client.host:  # a dead tracker is worth neither a retry nor the end of the crawl
            try:
                return await jar.send(url, once, host.attempt)
            except StalledError as error:
                return _failed(url, str(error))
        if not self._robots.allows(split_url(url)[1]):
            return _failed(url, "robots.txt forbids it (allow it there or, if the site is yours, use --ignore-robots)")
        return await jar.send(url, once_in_a_slot, host.attempt if method == "POST" else host.ask)

    def _remember(self, url: str, response: Response) -> None:
        if self._cache.setdefault(url, response) is response:
            self._cached_bytes += _LEAST_CACHED_BYTES + len(response.body)
        while self._cached_bytes > _MAX_CACHED_BYTES:
            self._cached_bytes -= _LEAST_CACHED_BYTES + len(self._cache.pop(next(iter(self._cache))).body)


def _failed(url: str, why: str) -> Response:
    return Response(url, Outcome(0, Failure.BROWSER, why))
