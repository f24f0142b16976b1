"""Handing the crawler's responses to the browser."""

from base64 import b64encode
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Route

from crawler.fetch.response import Response
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute

# The body is already decoded, and a Link header would have Chromium preconnect.
_NOT_PASSED_ON = ("content-encoding", "content-length", "transfer-encoding", "link")
# Pictures, frames and fonts are never fetched, and refusing each by itself takes a round trip to the browser.
_NO_MEDIA = "img-src data: blob:; font-src data:; frame-src 'none'; media-src 'none'; object-src 'none'"


class Replies:
    """The answers that one tab's requests get.

    A script that has moved must learn its new address, which is the base of its relative imports.
    So it is redirected there. Playwright hides the request that follows a redirect, and DevTools answers that one.
    """

    def __init__(self) -> None:
        self._moved: dict[str | None, Response] = {}

    async def watch(self, session: CDPSession) -> None:
        session.on("Fetch.requestPaused", lambda event: self._give_moved(session, event))
        await session.send("Fetch.enable", {"patterns": [{"resourceType": "Script"}]})

    async def give(self, route: Route, response: Response) -> None:
        if route.request.resource_type == "script" and response.url != _spelled(route.request.url):
            self._moved[response.url] = response
            await route.fulfill(status=302, headers={"location": response.url})
        else:
            await route.fulfill(status=response.outcome.status, headers=_headers_of(response), body=response.body)

    async def _give_moved(self, session: CDPSession, event: dict[str, Any]) -> None:
        command, reply = "Fetch.continueRequest", {"requestId": event["requestId"]}
        if response := self._moved.get(_spelled(event["request"]["url"])):
            command = "Fetch.fulfillRequest"
            reply["responseCode"], reply["body"] = response.outcome.status, b64encode(response.body).decode()
            reply["responseHeaders"] = [
                {"name": name, "value": value}
                for name, values in _headers_of(response).items()
                for value in values.split("\n")
            ]
        with suppress(Exception):  # the page or the driver may be gone
            await session.send(command, reply)


def _spelled(url: str) -> str | None:
    """As a response has it."""
    return absolute(url, url)


def _headers_of(response: Response) -> dict[str, str]:
    # Where a response does not say who may read it, Playwright would say: anybody.
    headers = {"access-control-allow-origin": split_url(response.url)[0]}
    for name in {name.lower() for name in response.headers}.difference(_NOT_PASSED_ON):
        values = filter(str.isprintable, response.headers.getall(name))
        headers[name] = ("\n" if name == "set-cookie" else ", ").join(values)
    headers["content-security-policy"] = ", ".join(filter(None, (headers.get("content-security-policy"), _NO_MEDIA)))
    return headers
