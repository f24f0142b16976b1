"""One attempt over HTTP."""

import asyncio
import os
import ssl
from collections.abc import Mapping
from functools import partial
from time import monotonic, time
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from msgspec import Struct
from multidict import MultiMapping
from yarl import URL

from crawler.fetch.addresses import AddressGuard, PrivateAddressError
from crawler.fetch.response import BodyLimit, Failure, Outcome, Response, lacks_descriptor
from crawler.parse.dates import http_date
from crawler.urls.normal import split_url

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_MAX_HEADER_BYTES = 256 * 1024
_MAX_HEADERS = 1000
# Reading a small body that we do not want is cheaper than the new connection that dropping it would cost.
_MAX_DRAINED_BYTES = 16 * 1024


class Network(Struct, frozen=True):
    """How to make requests. Plain data, so that a worker process can be given it."""

    user_agent: str
    timeout_seconds: float
    site_headers: tuple[tuple[str, str], ...] = ()  # credentials among them
    proxy: str | None = None
    cacert: str | None = None
    insecure: bool = False

    def tls(self) -> ssl.SSLContext | bool:
        if self.insecure or not self.cacert:
            return not self.insecure
        context = ssl.create_default_context()
        context.load_verify_locations(self.cacert)
        return context

    def proxy_for(self, url: URL) -> URL | None:
        proxy = self.proxy
        if not proxy and not proxy_bypass(url.host_port_subcomponent or ""):
            variables = getproxies()
            proxy = variables.get(url.scheme) or variables.get("all")
        return URL(proxy if "://" in proxy else f"http://{proxy}") if proxy else None


class _Reply(aiohttp.ClientResponse):
    """A response that notes its server's certificate before the connection is let go."""

    certificate: dict[str, Any] | None = None

    async def start(self, connection: aiohttp.connector.Connection) -> aiohttp.ClientResponse:
        self.certificate = connection.transport.get_extra_info("peercert") if connection.transport else None
        return await super().start(connection)


class Http:
    """Requests on behalf of one site. Its headers and credentials go to `origin`, and to no other."""

    def __init__(self, network: Network, origin: str, *, site_is_public: bool = False) -> None:
        self.network = network
        self.origin = origin
        self.guard = AddressGuard(site_is_public)
        self.certificate: dict[str, Any] | None = None  # the site's, if it was verified
        self._routes: dict[tuple[str, bool], tuple[aiohttp.ClientSession, URL | None]] = {}

    async def close(self) -> None:
        for session, _ in self._routes.values():
            await session.close()

    async def fetch(self, url: str, headers: Mapping[str, str], body_limit: BodyLimit) -> Response:
        return await self.send("GET", url, headers, body_limit)

    async def send(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body_limit: BodyLimit,
        body: bytes | None = None,
    ) -> Response:
        origin = split_url(url)[0]
        of_the_site = origin == self.origin
        started = monotonic()
        try:
            address = URL(url, encoded=True)
            session, proxy = self._routes.get((origin, of_the_site)) or self._open(origin, address)
            if proxy and not (of_the_site and self.guard.site_is_public):
                await self.guard.check_name(address.raw_host or "", of_the_site=of_the_site)
            async with session.request(
                method, address, headers=headers, data=body, proxy=proxy, allow_redirects=False
            ) as reply:
                if of_the_site and isinstance(reply, _Reply):
                    self.certificate = reply.certificate
                response = Response(url, _outcome(reply.status, reply.headers, started), reply.headers)
                await _read(reply, response, body_limit(reply.status, reply.headers.get("Content-Type", "")))
                return response
        except (aiohttp.ClientError, OSError, ValueError) as error:
            failure, message = _explain(error, self.network.timeout_seconds)
            return Response(url, Outcome(0, failure, message, monotonic() - started))

    def plain_session(self) -> aiohttp.ClientSession:
        """For addresses that the user chose: with the proxy and TLS options, and nothing of the site's."""
        network = self.network
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=network.tls()),
            headers={"User-Agent": network.user_agent},
            proxy=network.proxy,
            trust_env=True,
        )

    def _open(self, origin: str, address: URL) -> tuple[aiohttp.ClientSession, URL | None]:
        network, of_the_site = self.network, origin == self.origin
        proxy = network.proxy_for(address)
        headers = {"User-Agent": network.user_agent, "Accept": _ACCEPT}
        if of_the_site:
            headers |= {name.title(): value for name, value in network.site_headers}
        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0,  # the pace is the limit
                ssl=network.tls(),
                ttl_dns_cache=300,
                socket_factory=None if proxy else partial(self.guard.open_socket, of_the_site=of_the_site),
            ),
            headers=headers,
            cookie_jar=aiohttp.DummyCookieJar(),  # one jar serves every process, and is kept elsewhere
            timeout=aiohttp.ClientTimeout(total=network.timeout_seconds),
            response_class=_Reply,
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
        )
        self._routes[origin, of_the_site] = session, proxy
        return session, proxy


def _outcome(status: int, headers: MultiMapping[str], started: float) -> Outcome:
    cookies = tuple(filter(str.isprintable, headers.getall("Set-Cookie", ())))  # others could not be sent back
    outcome = Outcome(status, seconds=monotonic() - started, cookies=cookies)
    if status >= 400 and (wait := headers.get("Retry-After", "").strip()):
        if wait.replace(".", "", 1).isdecimal():
            outcome.retry_after_seconds = float(wait)
        elif until := http_date(wait):
            now = http_date(headers.get("Date"))  # the site's clock may not be ours
            outcome.retry_after_seconds = max(0.0, until.timestamp() - (now.timestamp() if now else time()))
    return outcome


async def _read(reply: aiohttp.ClientResponse, response: Response, limit: int) -> None:
    if not limit:
        if 0 < (reply.content_length or 0) <= _MAX_DRAINED_BYTES and "Content-Encoding" not in reply.headers:
            await reply.read()
        return
    chunks, size = [], 0
    while size <= limit and (chunk := await reply.content.readany()):
        chunks.append(chunk)
        size += len(chunk)
    response.body = b"".join(chunks)[:limit]
    response.cut = size > limit
    response.outcome.size = size


def _explain(error: Exception, timeout_seconds: float) -> tuple[Failure, str]:
    """Our own words: aiohttp's messages can hold a proxy's password."""
    cause = getattr(error, "os_error", error)
    match error:
        case _ if isinstance(cause, PrivateAddressError) or "private address" in str(cause):
            return (
                Failure.PRIVATE_ADDRESS,
                "a public site pointed to a private address, which was not contacted",
            )
        case _ if lacks_descriptor(cause):
            return Failure.NO_DESCRIPTOR, ""
        case asyncio.TimeoutError():
            return Failure.TIMEOUT, f"no whole answer within {timeout_seconds:g} seconds"
        case aiohttp.ClientConnectorCertificateError():
            problem = getattr(error.certificate_error, "verify_message", "it is not valid")
            return Failure.CERTIFICATE, f"the TLS certificate was refused: {problem}"
        case aiohttp.ClientSSLError():
            return (
                Failure.HANDSHAKE,
                f"the TLS handshake failed: {getattr(cause, 'reason', None) or 'no reason given'}",
            )
        case aiohttp.ClientHttpProxyError():
            return Failure.PROXY, f"the proxy answered HTTP {error.status}"
        case aiohttp.ClientProxyConnectionError():
            return Failure.PROXY, f"the proxy at {error.host}:{error.port} could not be reached"
        case aiohttp.ClientConnectorDNSError():
            return Failure.DNS, f"the name {error.host} was not found"
        case aiohttp.ClientConnectorError():
            why = os.strerror(error.errno).lower() if error.errno else "no connection"
            return Failure.CONNECTION, f"could not connect: {why}"
        case aiohttp.ClientResponseError() | ValueError():
            return Failure.MALFORMED, "the answer was not valid HTTP"
    return Failure.CONNECTION, "the connection broke before the answer was whole"
