"""Reading a page as its scripts leave it."""

from dataclasses import replace

from multidict import CIMultiDict

from crawler.fetch.client import Client
from crawler.fetch.response import Failure, Outcome, Response
from crawler.fetch.visit import Request, Visit, Visitor
from crawler.parse.document import MAX_HTML_BYTES
from crawler.parse.kinds import HTML_TYPES
from crawler.parse.page import Page, ParseOptions
from crawler.render.chromium import Browser
from crawler.render.relay import Relay
from crawler.urls.resolve import absolute


class Renderer(Visitor):
    """A visitor that holds on to the documents that need a browser, so that they are not fetched again."""

    def __init__(self, client: Client, options: ParseOptions) -> None:
        super().__init__(client.fetcher, options)
        self._browser, self._site = Browser(client.browser_program, client.http.network), options.site
        client.closing.push_async_callback(self._browser.close)
        self._documents: dict[str, Response] = {}

    def wants(self, visit: Visit) -> bool:
        page, when = visit.page, self._options.render
        if not page or when == "never":
            return False
        return page.shell or (when == "always" and visit.media_type in HTML_TYPES and not page.refresh)

    def read(self, request: Request, response: Response) -> Visit:
        visit = super().read(request, response)
        if self.wants(visit):
            self._documents[request.target] = response
        return visit

    async def render(self, request: Request, relay: Relay) -> Visit:
        """Raises NoBrowserError."""
        url = self._site.origin + request.target
        document = self._documents.pop(request.target, None) or await relay.send(
            "GET", url, {}, relay.jar(request.cookie)
        )
        if document.outcome.status != 200:
            return super().read(request, document)
        rendering = await self._browser.render(document, relay)
        location = absolute(url, rendering.url) or url
        if rendering.html is None and rendering.trouble:
            return unrendered(rendering.trouble)
        if rendering.html is None or self._is_another_page(url, location):
            return Visit(document.outcome, location=location, page=Page(rendered=True))
        visit = super().read(request, _with_html(document, rendering.html))
        if page := visit.page:
            if page.shell and rendering.trouble:
                return unrendered(rendering.trouble)
            page.rendered = True
        return visit

    def _is_another_page(self, url: str, location: str) -> bool:
        """A router that only adds to the query is noting the page's state."""
        name, new_name = self._site.name_of(url), self._site.name_of(location)
        return new_name != name and not new_name.startswith((f"{name}?", f"{name}&"))


def unrendered(why: str) -> Visit:
    return Visit(Outcome(0, Failure.BROWSER, f"it could not be rendered: {why}"))


def _with_html(document: Response, html: str) -> Response:
    headers = CIMultiDict(document.headers)
    headers["Content-Type"] = "text/html; charset=utf-8"
    for name in ("ETag", "Last-Modified"):  # they are the shell's, and say nothing of the page
        headers.popall(name, None)
    body = html.encode(errors="replace")
    return replace(document, headers=headers, body=body[:MAX_HTML_BYTES], cut=len(body) > MAX_HTML_BYTES)
