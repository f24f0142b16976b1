"""A browser's requests, made as the crawl makes its own: same pace, robots.txt, cookies and credentials."""

from __future__ import annotations

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from crawler.fetch.client import Client
from crawler.fetch.response import MAX_REDIRECTS, REDIRECT_STATUSES, Failure, Outcome, Response
from crawler.fetch.retry import StalledError
from crawler.robots.parser import Robots
from crawler.urls.normal import normal_escapes, split_url
from crawler.urls.resolve import absolute

if TYPE_CHECKING:
    from playwright.async_api import Request

_MAX_BODY_BYTES = 32 << 20
_MAX_CACHED_BYTES = 64 << 20
_LEAST_CACHED_BYTES = 4096  # what an entry costs besides its body
_STATIC = ("script", "stylesheet")
_OURS_TO_SET = ("host", "user-agent", "accept-encoding", "content-length", "connection")


class Relay:
    def __init__(self, client: Client, robots: Robots | None, slots: asyncio.Semaphore) -> None:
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

    async def _follow(self, method: str, url: str, headers: dict[str, str], body: bytes | None) -> Response:
        """Chromium would follow a redirect by itself, without asking us."""
        location = absolute(url, url)
        for _ in range(MAX_REDIRECTS + 1):
            if not location:
                return _failed(url, "it leads to no web address")
            if split_url(location)[0] != split_url(url)[0]:
                headers = {name: value for name, value in headers.items() if name not in ("authorization", "cookie")}
            response = await self.send(method, url := location, headers, body)
            if response.outcome.status not in REDIRECT_STATUSES:
                return _failed(url, f"it is larger than {_MAX_BODY_BYTES >> 20} MiB") if response.cut else response
            if response.outcome.status < 307:
                method, body = "GET", None
            location = absolute(url, response.headers.get("Location"))
        return _failed(url, f"more than {MAX_REDIRECTS} redirects")

    async def send(self, method: str, url: str, headers: dict[str, str], body: bytes | None = None) -> Response:
        client, host = self._client, self._client.host_of(url)

        async def once() -> Response:
            response = await client.http.send(
                method, url, self._with_cookies(url, headers), lambda *_: _MAX_BODY_BYTES, body
            )
            client.heard(url, response.outcome)
            return response

        async def once_in_a_slot() -> Response:
            async with self._slots:
                return await once()

        if host is not client.host:  # a dead tracker is worth neither a retry nor the end of the crawl
            try:
                return await host.attempt(once)
            except StalledError as error:
                return _failed(url, str(error))
        if self._robots and not self._robots.allows(normal_escapes(split_url(url)[1])):
            return _failed(url, "robots.txt forbids it (allow it there or, if the site is yours, use --ignore-robots)")
        return await (host.attempt if method == "POST" else host.ask)(once_in_a_slot)

    def _with_cookies(self, url: str, headers: dict[str, str]) -> dict[str, str]:
        """The crawl's cookies, and those that the page's scripts have set. Only the site's origin gets any."""
        headers = dict(headers)
        both = f"{headers.pop('cookie', '')}; {self._client.cookie_for(url)}"
        cookies = {pair.partition("=")[0]: pair for pair in both.split("; ") if pair}
        if cookies and split_url(url)[0] == self._client.http.origin:
            headers["cookie"] = "; ".join(cookies.values())
        return headers

    def _remember(self, url: str, response: Response) -> None:
        if self._cache.setdefault(url, response) is response:
            self._cached_bytes += _LEAST_CACHED_BYTES + len(response.body)
        while self._cached_bytes > _MAX_CACHED_BYTES:
            self._cached_bytes -= _LEAST_CACHED_BYTES + len(self._cache.pop(next(iter(self._cache))).body)


def _failed(url: str, why: str) -> Response:
    return Response(url, Outcome(0, Failure.BROWSER, why))
