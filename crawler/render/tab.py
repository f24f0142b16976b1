"""One page in the browser, from its document to the HTML that its scripts leave."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from playwright.async_api import Browser, Error, Page, Request, Route

from crawler.fetch.http import Network
from crawler.fetch.response import Response
from crawler.parse.document import MAX_HTML_BYTES
from crawler.render import injected
from crawler.render.replies import Replies
from crawler.urls.normal import split_url

MAX_SCROLLS = 300
MAX_CLICKS = 500

_WANTED = ("script", "stylesheet", "xhr", "fetch")
_METHODS = ("GET", "HEAD", "POST")  # POST, because GraphQL and search services read with it
_MAX_VAIN_CLICKS = 4  # in a row
_MAX_REQUESTS = 2000  # a development server sends each module by itself
_LOOK_SECONDS = 0.05
_CALM_LOOKS = 3
_MAX_IDLE_LOOKS = 60  # a carousel or a poll never ends
_OPEN_SECONDS = 60
_CALL_SECONDS = 10

Condition = Callable[[], Awaitable[bool]]


class Line(Protocol):
    """The browser's only way to the network."""

    @property
    def is_paused(self) -> bool:
        """Requests are being held back, which is no fault of the page."""

    async def answer(self, request: Request) -> Response:
        """The response at the end of any redirects."""


@dataclass
class Rendering:
    """What the browser made of a document."""

    url: str  # where the page ended up
    html: str | None = None  # None: it navigated away, hung or crashed
    trouble: str | None = None  # why it may lack something
    partial: bool = False  # another attempt may well find more
    crashed: bool = False


class Tab:
    """One attempt at one page. Every wait in it has a limit."""

    def __init__(self, document: Response, line: Line, network: Network) -> None:
        self._document, self._line, self._network = document, line, network
        self._rendering = Rendering(document.url)
        self._replies = Replies()
        self._requests = 0
        self._methods: tuple[str, ...] = _METHODS
        self._refused: str | None = None  # the method of a request for data that was not sent
        self._is_endless = False
        self._done = False  # the page has moved on, or we have
        self._answers: set[asyncio.Task[Response | None]] = set()
        self._loading: set[str] = set()  # as the page sees it, which is sooner than a request reaches us
        self._error: BaseException | None = None  # not the page's, such as a site that has stalled

    async def render_in(self, chromium: Browser) -> Rendering:
        context = None
        try:
            async with asyncio.timeout(_OPEN_SECONDS):
                # A context of its own: no page's cookies or storage change what the next one shows.
                context = await chromium.new_context(
                    user_agent=self._network.user_agent, service_workers="block", accept_downloads=False
                )
                page = await context.new_page()
                await self._watch(page)
            await self._render(page)
        except Exception:
            self._rendering = Rendering(
                self._document.url, trouble="it crashed the browser", partial=True, crashed=True
            )
        finally:
            self._done = True
            for answer in self._answers:
                answer.cancel()
            if context:
                with suppress(Exception):
                    await asyncio.wait_for(context.close(), _CALL_SECONDS)
        if self._error:
            raise self._error
        return self._rendering

    async def _render(self, page: Page) -> None:
        rendering, seconds = self._rendering, self._network.timeout_seconds
        try:
            async with asyncio.timeout(seconds) as limit:
                await page.goto(self._document.url, wait_until="commit", timeout=0)
                await self._settle(page, limit)
        except TimeoutError:
            self._fall_short(f"it was still loading after {seconds:g} seconds")
        if self._done:
            rendering.trouble, rendering.partial = None, False
            return
        try:
            async with asyncio.timeout(min(seconds, _CALL_SECONDS)):
                rendering.url, rendering.html = await page.evaluate(injected.SNAPSHOT, MAX_HTML_BYTES + 1)
            if not limit.expired():
                await self._lengthen_lists(page)
        except TimeoutError:
            self._fall_short(f"its scripts ran for more than {seconds:g} seconds")

    async def _lengthen_lists(self, page: Page) -> None:
        """Scroll, and click the buttons that follow lists, for as long as that adds links.

        Only links are taken from here on: what a list loads, or does to the address, is not the page's content.
        """
        await self._scroll(page)
        self._methods = ("GET",)  # whatever a button is for, it must change nothing on the site
        vain_clicks = 0
        for clicks in range(MAX_CLICKS):
            self._refused, before = None, self._rendering.html
            if self._is_endless or vain_clicks == _MAX_VAIN_CLICKS or not await self._click(page, not vain_clicks):
                return
            await self._scroll(page)
            vain_clicks = vain_clicks + 1 if self._rendering.html == before else 0
            # Once a click has added links, what is refused is more likely a count of clicks than the list's data.
            if self._refused and vain_clicks > clicks:
                self._fall_short(f"a button after a list needs a {self._refused} request, and a click may only GET")
        self._fall_short(f"it was still growing after {MAX_CLICKS} clicks")

    async def _click(self, page: Page, may_repeat: bool) -> bool:
        """Returns whether there was a button to click."""
        async with asyncio.timeout(self._network.timeout_seconds):
            return bool(await page.evaluate(injected.CLICK, may_repeat))

    async def _scroll(self, page: Page) -> None:
        """To the end of the page, however far that moves."""

        async def take_links() -> bool:
            links = await page.evaluate(injected.NEW_LINKS)
            self._rendering.html += links
            return bool(links)

        for _ in range(MAX_SCROLLS):
            async with asyncio.timeout(self._network.timeout_seconds) as limit:
                is_at_end = await page.evaluate(injected.SCROLL)
                if not await self._settle(page, limit, until=take_links) and is_at_end:
                    return
        self._is_endless = True
        self._fall_short(f"it was still growing after {MAX_SCROLLS} scrolls")

    def _fall_short(self, why: str, *, partial: bool = True) -> None:
        """The first cause is kept, and one that costs links before one that may not."""
        rendering = self._rendering
        if not rendering.trouble or partial > rendering.partial:
            rendering.trouble, rendering.partial = why, partial

    async def _watch(self, page: Page) -> None:
        page.on("popup", lambda popup: popup.close())
        await page.add_init_script(injected.WATCH)
        await page.route("**/*", lambda route: self._intercept(page, route))
        session = await page.context.new_cdp_session(page)
        session.on("Network.requestWillBeSent", self._note_request)
        for end in ("Network.loadingFinished", "Network.loadingFailed"):
            session.on(end, lambda event: self._loading.discard(event["requestId"]))
        await session.send("Network.enable")
        await self._replies.watch(session)

    def _note_request(self, event: dict[str, str]) -> None:
        if event["loaderId"]:  # else it is for a worker's script, of whose end only the worker is told
            self._loading.add(event["requestId"])

    async def _settle(self, page: Page, limit: asyncio.Timeout, until: Condition | None = None) -> bool:
        """Wait for the page to rest. Returns whether the condition came true first."""
        calm = idle = 0
        while calm < _CALM_LOOKS and idle < _MAX_IDLE_LOOKS and not (self._done or self._error):
            await asyncio.sleep(_LOOK_SECONDS)
            if not self._answers:
                idle += 1
                calm = 0 if await _is_busy(page) or self._loading or self._answers else calm + 1
                if until and await until():
                    return True
            elif self._line.is_paused:
                limit.reschedule((limit.when() or 0) + _LOOK_SECONDS)
        return False

    async def _intercept(self, page: Page, route: Route) -> None:
        answer = asyncio.create_task(self._answer(page, route.request))
        self._answers.add(answer)
        await asyncio.wait([answer])
        self._answers.remove(answer)
        if not answer.cancelled():
            self._error = answer.exception() or self._error
        with suppress(Exception):  # the page or the driver may be gone
            if answer.cancelled() or self._error or not (response := answer.result()):
                await route.abort("aborted")  # the one kind of failure that puts no error page in the page's place
            else:
                await self._replies.give(route, response)

    async def _answer(self, page: Page, request: Request) -> Response | None:
        self._requests += 1
        if self._requests == 1:
            return self._document
        if self._done or self._requests > _MAX_REQUESTS:
            return None
        if request.method not in self._methods:
            if request.resource_type in _WANTED:
                self._refused = request.method
            return None
        if request.is_navigation_request() and request.frame is page.main_frame and request.method == "GET":
            return None if self._rendering.html else await self._navigate(request)
        is_prefetch = any("prefetch" in name for name in request.headers)  # a router's, of each link in sight
        return await self._fetch(request) if request.resource_type in _WANTED and not is_prefetch else None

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
            is_own = split_url(response.url)[0] == split_url(self._document.url)[0]
            self._fall_short(f"{request.url.partition('?')[0]} failed: {outcome}", partial=is_own and outcome.transient)
        return None if outcome.failure else response


async def _is_busy(page: Page) -> bool:
    try:
        return bool(await page.evaluate(injected.IS_BUSY))
    except Error as error:
        if "context was destroyed" in error.message:  # by a reload
            return True
        raise
