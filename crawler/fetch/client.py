"""The client through which one run reaches one site."""

import logging
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from functools import partial
from typing import Self

from crawler.fetch.cookies import Jar, parse_cookies, with_cookie
from crawler.fetch.folder import Folder
from crawler.fetch.http import Http, Network
from crawler.fetch.response import MAX_REDIRECTS, Failure, Fetcher, Outcome, Response, error_page_limit, follow
from crawler.fetch.retry import Host
from crawler.fetch.throttle import Pace, shared_server
from crawler.parse.signs import is_challenge
from crawler.runtime import free_descriptors
from crawler.settings.options import Settings
from crawler.urls.normal import split_url
from crawler.urls.site import bare_host

_SPARE_DESCRIPTORS = 8

log = logging.getLogger(__name__)
logging.getLogger("aiohttp.internal").addHandler(logging.NullHandler())  # it grumbles about a site's cookies


def network_of(settings: Settings) -> Network:
    return Network(
        settings.user_agent,
        settings.timeout,
        tuple(header for header in settings.site_headers if header[0].lower() != "cookie"),
        settings.proxy,
        settings.cacert,
        settings.insecure,
        settings.resolve,
    )


def _connections(wanted: int) -> int:
    """Half of the descriptors stay free for other hosts, the state and the files to write."""
    return max(1, min(wanted, (free_descriptors() - _SPARE_DESCRIPTORS) // 2))


class Client:
    """A run's transport, browser, cookies and pace."""

    def __init__(self, settings: Settings) -> None:
        origin, folder = split_url(settings.start_url)
        self.http = Http(network_of(settings), origin)
        self.fetcher: Fetcher = (
            Folder(settings.source, folder, settings.clean_urls) if settings.is_folder else self.http
        )
        self.browser_program = settings.browser
        self.closing = AsyncExitStack()  # what must end with the client
        pace = Pace(_connections(settings.concurrency), settings.rate, shared_server.get())
        self.host = Host(pace, settings.retries)
        self._retries = settings.retries
        self._other_hosts: dict[str, Host] = {}
        self.given_cookies = parse_cookies(text for name, text in settings.site_headers if name.lower() == "cookie")
        self.start_cookies: dict[str, str] = {}  # those that the start page set

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.closing.aclose()
        await self.http.close()

    def host_of(self, url: str) -> Host:
        host = bare_host(split_url(url)[0])
        if host == bare_host(self.http.origin):
            return self.host
        return self._other_hosts.setdefault(host, Host(Pace(self.host.pace.window.ceiling), self._retries))

    def jar(self, kept: Mapping[str, str] = {}) -> Jar:
        """For one chain of requests. `kept` are the cookies that a browser has for its page."""
        return Jar(self.http.origin, self.given_cookies, self.start_cookies, dict(kept))

    async def get(
        self,
        url: str,
        max_bytes: int,
        *,
        from_files: bool = False,
        headers: Mapping[str, str] = {},
        may_follow: Callable[[str], bool] = lambda url: True,
    ) -> Response:
        """A file that is not a page, such as robots.txt or a sitemap, through its redirects and with its retries."""
        fetcher, jar = self.fetcher if from_files else self.http, self.jar()

        def body_limit(status: int, _: str) -> int:
            return max_bytes if status < 300 else error_page_limit(status)

        async def attempt(hop: str, cookie: str) -> Response:
            response = await fetcher.fetch(hop, with_cookie(headers, cookie), body_limit)
            if is_challenge(response.headers, response.body):
                response.outcome.mark_as_challenge()
            if response.outcome.status >= 300:
                response.body = b""
            log.debug("%s: %s", hop, response.outcome)
            return response

        async def send(hop: str) -> Response:
            return await jar.send(hop, partial(attempt, hop), self.host_of(hop).ask)

        def onward(response: Response) -> str | None:
            return response.location if response.location and may_follow(response.location) else None

        response = await follow(url, send, onward)
        if response.outcome.status == 200 and not response.body:  # a file may be empty, but so is a failed answer
            response = await send(response.url)
        if onward(response):
            return Response(response.url, Outcome(0, Failure.REDIRECT_LOOP, f"more than {MAX_REDIRECTS} redirects"))
        return response
