"""One page in the browser, from its document to the HTML that its scripts leave."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from playwright.async_api import Browser, Error, Page, Request, Route

from crawler.fetch.http import Network
from crawler.fetch.response import Response
from crawler.parse.document import MAX_HTML_BYTES
from crawler.render import injected
from crawler.render.replies import Replies

_WANTED = ("script", "stylesheet", "xhr", "fetch")
_METHODS = ("GET", "HEAD", "POST")  # POST, because GraphQL and search services read with it
_MAX_REQUESTS = 2000  # a development server sends each module by itself
_LOOK_SECONDS = 0.05
_CALM_LOOKS = 3
_MAX_IDLE_LOOKS = 60  # a carousel or a poll never ends
_SNAPSHOT_SECONDS = 5


class Line(Protocol):
    """The browser's only way to the network."""

    @property
    def is_paused(self) -> bool:
        """Requests are being held back, which is no fault of the page."""

    async def answer(self, request: Request) -> Response:
        """The response at the end of any redirects."""


@dataclass
class Rendering:
    url: str  # where the page ended up
    html: str | None = None  # None: it navigated away, hung or crashed
    trouble: str | None = None  # why it may lack something


class Tab:
    def __init__(self, document: Response, line: Line, network: Network) -> None:
        self._document, self._line, self._network = document, line, network
        self._rendering = Rendering(document.url)
        self._replies = Replies()
        self._requests = 0
        self._done = False  # the page has moved on, or we have
        self._answers: set[asyncio.Task[Response | None]] = set()
        self._loading: set[str] = set()  # as the page sees it, which is sooner than a request reaches us
        self._error: BaseException | None = None  # not the page's, such as a site that has stalled

    async def render_in(self, chromium: Browser) -> Rendering:
        try:
            # A context of its own: no page's storage changes what the next one shows.
            async with await chromium.new_context(
                user_agent=self._network.user_agent, service_workers="block", accept_downloads=False
            ) as context:
                try:
                    await self._render(await context.new_page())
                finally:
                    self._done = True
                    for answer in self._answers:
                        answer.cancel()
        except TimeoutError:
            self._rendering.trouble = f"its scripts ran for more than {self._network.timeout_seconds:g} seconds"
        except Error:
            self._rendering.trouble = "it crashed the browser"
        if self._error:
            raise self._error
        return self._rendering

    async def _render(self, page: Page) -> None:
        rendering, seconds = self._rendering, self._network.timeout_seconds
        await self._watch(page)
        try:
            async with asyncio.timeout(seconds) as limit:
                await page.goto(self._document.url, wait_until="commit", timeout=0)
                await self._settle(page, limit)
        except TimeoutError:
            rendering.trouble = rendering.trouble or f"it was still loading after {seconds:g} seconds"
        if self._done:
            rendering.trouble = None
            return
        async with asyncio.timeout(min(seconds, _SNAPSHOT_SECONDS)):
            rendering.url, rendering.html = await page.evaluate(injected.SNAPSHOT, MAX_HTML_BYTES + 1)

    async def _watch(self, page: Page) -> None:
        page.on("popup", lambda popup: popup.close())
        await page.add_init_script(injected.WATCH)
        await page.route("**/*", lambda route: self._intercept(page, route))
        session = await page.context.new_cdp_session(page)
        session.on("Network.requestWillBeSent", lambda event: self._loading.add(event["requestId"]))
        for end in ("Network.loadingFinished", "Network.loadingFailed"):
            session.on(end, lambda event: self._loading.discard(event["requestId"]))
        await session.send("Network.enable")
        await self._replies.watch(session)

    async def _settle(self, page: Page, limit: asyncio.Timeout) -> None:
        calm = idle = 0
        while calm < _CALM_LOOKS and idle < _MAX_IDLE_LOOKS and not (self._done or self._error):
            await asyncio.sleep(_LOOK_SECONDS)
            if not self._answers:
                idle += 1
                calm = 0 if await _is_busy(page) or self._loading or self._answers else calm + 1
            elif self._line.is_paused:
                limit.reschedule((limit.when() or 0) + _LOOK_SECONDS)

    async def _intercept(self, page: Page, route: Route) -> None:
        answer = asyncio.create_task(self._answer(page, route.request))
        self._answers.add(answer)
        await asyncio.wait([answer])
        self._answers.remove(answer)
        if not answer.cancelled():
            self._error = answer.exception() or self._error
        with suppress(Error):  # the page may be gone
            if answer.cancelled() or self._error or not (response := answer.result()):
                await route.abort("aborted")  # the one kind of failure that puts no error page in the page's place
            else:
                await self._replies.give(route, response)

    async def _answer(self, page: Page, request: Request) -> Response | None:
        self._requests += 1
        if self._requests == 1:
            return self._document
        if self._done or self._requests > _MAX_REQUESTS or request.method not in _METHODS:
            return None
        if request.is_navigation_request() and request.frame is page.main_frame and request.method == "GET":
            return await self._navigate(request)
        return await self._fetch(request) if request.resource_type in _WANTED else None

    async def _navigate(self, request: Request) -> Response | None:
        """A reload goes ahead. Any other page is for the crawl to visit."""
        response = await self._fetch(request) if request.url == self._document.url else None
        url = response.url if response else request.url
        if url == self._document.url:
            return response
        self._rendering.url, self._done = url, True
        return None

    async def _fetch(self, request: Request) -> Response | None:
        response = await self._line.answer(request)
        outcome = response.outcome
        if outcome.unknown and request.resource_type != "stylesheet":
            self._rendering.trouble = self._rendering.trouble or f"{request.url.partition('?')[0]} failed: {outcome}"
        return None if outcome.failure else response


async def _is_busy(page: Page) -> bool:
    try:
        return bool(await page.evaluate(injected.IS_BUSY))
    except Error as error:
        if "context was destroyed" in error.message:  # by a reload
            return True
        raise
