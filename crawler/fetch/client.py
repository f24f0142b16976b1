"""A run's line to a site: its transport, its cookies and its pace."""

import logging
from contextlib import AsyncExitStack
from typing import Self

from aiohttp import CookieJar
from yarl import URL

from crawler.fetch.folder import Folder
from crawler.fetch.http import Http, Network
from crawler.fetch.response import MAX_REDIRECTS, REDIRECT_STATUSES, Failure, Fetcher, Outcome, Response
from crawler.fetch.retry import Host
from crawler.fetch.throttle import Pace
from crawler.runtime import free_descriptors
from crawler.settings.options import Settings
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute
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
        str(settings.cacert) if settings.cacert else None,
        settings.insecure,
    )


def _connections(wanted: int) -> int:
    """Half of the descriptors stay free for other hosts, the state and the files to write."""
    return max(1, min(wanted, (free_descriptors() - _SPARE_DESCRIPTORS) // 2))


class Client:
    def __init__(self, settings: Settings) -> None:
        origin, folder = split_url(settings.start_url)
        self.http = Http(network_of(settings), origin)
        self.fetcher: Fetcher = Folder(settings.source, folder) if settings.is_folder else self.http
        self.browser_program = settings.browser
        self.closing = AsyncExitStack()  # what must end with the client
        self.host = Host(Pace(_connections(settings.concurrency), settings.rate), settings.retries)
        self._retries = settings.retries
        self._other_hosts: dict[str, Host] = {}
        self._jar = CookieJar(unsafe=True, quote_cookie=False)  # `unsafe` lets an IP address set cookies
        self._given_cookies = {
            name.strip(): value.strip()
            for header, text in settings.site_headers
            if header.lower() == "cookie"
            for name, _, value in (pair.partition("=") for pair in text.split(";") if pair.strip())
        }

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

    def cookie_for(self, url: str) -> str:
        """Only the site's origin gets cookies, and only it can set them."""
        if not (self._given_cookies or len(self._jar)) or split_url(url)[0] != self.http.origin:
            return ""
        kept = {name: morsel.coded_value for name, morsel in self._jar.filter_cookies(URL(url, encoded=True)).items()}
        return "; ".join(f"{name}={value}" for name, value in (self._given_cookies | kept).items())

    def heard(self, url: str, outcome: Outcome) -> None:
        log.debug("%s: %s", url, outcome)
        if outcome.cookies and split_url(url)[0] == self.http.origin:
            self._jar.update_cookies_from_headers(outcome.cookies, URL(url, encoded=True))

    async def get(self, url: str, max_bytes: int, *, from_files: bool = False) -> Response:
        """A file that is not a page, such as robots.txt or a sitemap, through its redirects."""
        fetcher = self.fetcher if from_files else self.http
        for _ in range(MAX_REDIRECTS + 1):
            response = await self._get_once(fetcher, url, max_bytes)
            redirected = response.outcome.status in REDIRECT_STATUSES
            if not redirected or not (location := absolute(url, response.headers.get("Location"))):
                return response
            url = location
        return Response(url, Outcome(0, Failure.REDIRECT_LOOP, f"more than {MAX_REDIRECTS} redirects"))

    async def _get_once(self, fetcher: Fetcher, url: str, max_bytes: int) -> Response:
        async def send() -> Response:
            headers = {"Cookie": cookie} if (cookie := self.cookie_for(url)) else {}
            response = await fetcher.fetch(url, headers, lambda status, _: max_bytes if status < 300 else 0)
            self.heard(url, response.outcome)
            return response

        return await self.host_of(url).ask(send)
