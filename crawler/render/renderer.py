"""Reading a page as its scripts leave it."""

from __future__ import annotations

import asyncio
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
        self._trial = asyncio.Lock()  # what one apparent shell shows may spare those that wait

    def clear_lookalike(self, request: Request, visit: Visit) -> None:
        """From here on, a page that is known only to look like a shell is an ordinary page."""
        if visit.page and visit.page.shell and self.needs.is_lookalike(self._shell_name(request, visit), visit.page):
            visit.page.shell = False

    def wants(self, request: Request, visit: Visit) -> bool:
        if self.wants_whole(visit):
            return True
        if not (self.needs.pages and visit.page):
            return False
        return self.needs.covers(self._name_of(request), visit.page.scripts)

    def wants_whole(self, visit: Visit) -> bool:
        """Of any other page, only links are taken: its text and dates must not depend on whether it was sampled."""
        page, when = visit.page, self._options.render
        if not page or when == "never":
            return False
        return page.shell or (when == "always" and visit.media_type in HTML_TYPES and not page.refresh)

    def read(self, request: Request, response: Response) -> Visit:
        visit = super().read(request, response)
        self.clear_lookalike(request, visit)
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
        rendering = await self._try_lookalike(request, raw, document, relay)
        if not self.wants(request, raw):
            return raw
        rendering = rendering or await self.browser.render(document, relay)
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

    async def added_links(self, name: str, relay: Relay) -> tuple[list[str], str | None]:
        """What a page's scripts add to its links, and why they may add more. Raises NoBrowserError."""
        await self.browser.running()
        request, document = Request(name), await relay.get(self.site.origin + name)
        if not (links := super().read(request, document).links):
            return [], f"it could not be fetched again: {document.outcome}."
        rendering = await self.browser.render(document, relay)
        return _add_links(links, self._read_rendering(request, document, rendering).links), _why_partial(rendering)

    async def _try_lookalike(self, request: Request, raw: Visit, document: Response, relay: Relay) -> Rendering | None:
        """Learn whether an apparent shell is one. Returns its rendering, if that took one."""
        name, page = self._shell_name(request, raw), raw.page
        if not (page and self._options.render == "auto" and self.needs.may_be_lookalike(name, page)):
            return None
        async with self._trial:
            self.clear_lookalike(request, raw)
            if not self.needs.may_be_lookalike(name, page):
                return None
            rendering = await self.browser.render(document, relay)
            if not rendering.trouble:
                is_same = _is_same(raw, self._read_rendering(request, document, rendering))
                self.needs.note_shell(name, page, was_changed=not is_same)
                self.clear_lookalike(request, raw)
            return rendering

    def _read_rendering(self, request: Request, document: Response, rendering: Rendering) -> Visit:
        location = absolute(document.url, rendering.url) or document.url
        if rendering.html is None and rendering.trouble:
            return unrendered(rendering.trouble)
        if rendering.html is None or self._is_another_page(document.url, location):
            return Visit(document.outcome, location=location, page=Page())
        return super().read(request, _with_html(document, rendering.html))

    def _name_of(self, request: Request) -> str:
        return self.site.name_of(self.site.origin + request.target)

    def _shell_name(self, request: Request, visit: Visit) -> str:
        """A site's error page is one page, at whatever URL."""
        return self._name_of(request) if visit.outcome.status < 400 else ""

    def _is_another_page(self, url: str, location: str) -> bool:
        """A router that only adds to the query is noting the page's state."""
        name, new_name = self.site.name_of(url), self.site.name_of(location)
        return new_name != name and not new_name.startswith((f"{name}?", f"{name}&"))


def unrendered(why: str) -> Visit:
    return Visit(Outcome(0, Failure.BROWSER, f"it could not be rendered: {why}"))


def _why_partial(rendering: Rendering) -> str | None:
    return f"{rendering.trouble}." if rendering.partial else None


def _is_same(raw: Visit, rendered: Visit) -> bool:
    """Links that the site's own scripts add around the content are for the sample to find, as on any page."""
    old, new = raw.page, rendered.page
    if not (old and new and raw.links and rendered.links):
        return False
    if not old.scripts and set(rendered.links.followed).difference(raw.links.followed):
        return False
    return (old.signature, old.canonical, old.noindex) == (new.signature, new.canonical, new.noindex)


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
