"""Reading a page as its scripts leave it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from multidict import CIMultiDict

from crawler.fetch.client import Client
from crawler.fetch.response import Failure, Outcome, Response
from crawler.fetch.visit import Request, Visit, Visitor
from crawler.parse.document import MAX_HTML_BYTES
from crawler.parse.kinds import HTML_TYPES
from crawler.parse.page import Links, Page, ParseOptions
from crawler.render.chromium import Browser
from crawler.render.needs import BrowserNeeds
from crawler.render.relay import Relay
from crawler.urls.resolve import absolute

if TYPE_CHECKING:
    from crawler.render.tab import Rendering


class Renderer(Visitor):
    """A visitor that holds on to the documents that need a browser, so that they are not fetched again."""

    def __init__(self, client: Client, options: ParseOptions, needs: BrowserNeeds) -> None:
        super().__init__(client.fetcher, options)
        self.browser, self.site, self.needs = Browser(client.browser_program, client.http.network), options.site, needs
        client.closing.push_async_callback(self.browser.close)
        self._documents: dict[str, Response] = {}

    def wants(self, request: Request, visit: Visit) -> bool:
        if self.wants_whole(visit):
            return True
        if not (self.needs.pages and visit.page):
            return False
        return self.needs.covers(self.site.name_of(self.site.origin + request.target), visit.page)

    def wants_whole(self, visit: Visit) -> bool:
        """Of any other page, only links are taken: its text and dates must not depend on whether it was sampled."""
        page, when = visit.page, self._options.render
        if not page or when == "never":
            return False
        return page.shell or (when == "always" and visit.media_type in HTML_TYPES and not page.refresh)

    def read(self, request: Request, response: Response) -> Visit:
        visit = super().read(request, response)
        if self.wants(request, visit):
            self._documents[request.target] = response
        return visit

    async def render(self, request: Request, relay: Relay) -> Visit:
        """Raises NoBrowserError."""
        document = self._documents.pop(request.target, None)
        document = document or await relay.send("GET", self.site.origin + request.target, {}, relay.jar(request.cookie))
        raw = super().read(request, document)
        if not (raw.page and raw.links):
            return raw
        rendering = await self.browser.render(document, relay)
        visit = self._read_rendering(request, document, rendering)
        if not self.wants_whole(raw):
            raw.page.added_links = len(_add_links(raw.links, visit.links))
            raw.page.lacks_links, raw.validators = _why_partial(rendering), None
            return raw
        if page := visit.page:
            if page.shell and rendering.trouble:
                return unrendered(rendering.trouble)
            page.rendered, page.lacks_links = True, _why_partial(rendering)
            page.noindex |= raw.page.noindex  # Google may never render a page that says so
        return visit

    async def added_links(self, name: str, relay: Relay) -> list[str] | None:
        """What a page's scripts add to its links. None if that is not known. Raises NoBrowserError."""
        request, document = Request(name), await relay.get(self.site.origin + name)
        if not (links := super().read(request, document).links):
            return None
        rendering = await self.browser.render(document, relay)
        added = _add_links(links, self._read_rendering(request, document, rendering).links)
        return None if _why_partial(rendering) and not added else added

    def _read_rendering(self, request: Request, document: Response, rendering: Rendering) -> Visit:
        location = absolute(document.url, rendering.url) or document.url
        if rendering.html is None and rendering.trouble:
            return unrendered(rendering.trouble)
        if rendering.html is None or self._is_another_page(document.url, location):
            return Visit(document.outcome, location=location, page=Page())
        return super().read(request, _with_html(document, rendering.html))

    def _is_another_page(self, url: str, location: str) -> bool:
        """A router that only adds to the query is noting the page's state."""
        name, new_name = self.site.name_of(url), self.site.name_of(location)
        return new_name != name and not new_name.startswith((f"{name}?", f"{name}&"))


def unrendered(why: str) -> Visit:
    return Visit(Outcome(0, Failure.BROWSER, f"it could not be rendered: {why}"))


def _why_partial(rendering: Rendering) -> str | None:
    return f"{rendering.trouble}." if rendering.trouble and (rendering.partial or rendering.html is None) else None


def _add_links(links: Links, rendered: Links | None) -> list[str]:
    """Returns those that are new."""
    known = set(links.followed)
    added = [name for name in rendered.followed if name not in known] if rendered else []
    links.followed += added
    return added


def _with_html(document: Response, html: str) -> Response:
    headers = CIMultiDict(document.headers)
    headers["Content-Type"] = "text/html; charset=utf-8"
    for name in ("ETag", "Last-Modified"):  # they are the shell's, and say nothing of the page
        headers.popall(name, None)
    body = html.encode(errors="replace")
    return replace(document, headers=headers, body=body[:MAX_HTML_BYTES], cut=len(body) > MAX_HTML_BYTES)
