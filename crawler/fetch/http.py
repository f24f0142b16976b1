"""One attempt over HTTP."""

import asyncio
import os
import re
import ssl
from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from time import monotonic, time
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
from msgspec import Struct
from multidict import MultiMapping
from yarl import URL

from crawler.fetch.addresses import PRIVATE_ADDRESS, AddressGuard, Pinned, is_public
from crawler.fetch.response import BodyLimit, Failure, Outcome, Response, lacks_descriptor
from crawler.fetch.tls import tls_context
from crawler.fetch.wire import ACCEPT_ENCODING, MAX_HEADER_BYTES, BrokenBodyError, LenientHandler, decompress
from crawler.parse.dates import http_date
from crawler.urls.normal import split_url
from crawler.urls.site import host_name

_ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
_FAULT = re.compile(r"(?m)^[A-Za-z][A-Za-z' -]{9,80}(?=:?$)")  # the parser's own words, and nothing that it quotes
_MAX_HEADERS = 1000
# Reading a small body that we do not want is cheaper than the new connection that dropping it would cost.
_MAX_DRAINED_BYTES = 16 * 1024


class Network(Struct, frozen=True, dict=True):
    """How to make requests. Plain data, so that a worker process can be given it."""

    user_agent: str
    timeout_seconds: float
    site_headers: tuple[tuple[str, str], ...] = ()  # credentials among them
    proxy: str | None = None
    cacert: Path | None = None
    insecure: bool = False
    resolve: tuple[str, ...] = ()  # each is HOST:PORT:ADDRESS, with any further addresses after commas

    @cached_property
    def tls(self) -> ssl.SSLContext:
        context = tls_context(self.cacert, self.insecure)
        context.set_alpn_protocols(["http/1.1"])  # some firewalls turn away a client that names none
        return context

    def pinned_addresses(self, url: URL) -> list[str]:
        start = f"{url.raw_host}:{url.port}:"
        return [ip for pin in self.resolve if pin.startswith(start) for ip in pin.removeprefix(start).split(",")]

    def misses(self, origin: str) -> str | None:
        """The host and port of an origin that is not pinned, although its host is on another port or with `www.`."""
        url = URL(origin, encoded=True)
        is_meant = any(pin.removeprefix("www.").startswith(f"{host_name(origin)}:") for pin in self.resolve)
        return f"{url.raw_host}:{url.port}" if is_meant and not self.pinned_addresses(url) else None

    def proxy_for(self, url: URL) -> URL | None:
        proxy = self.proxy
        if not proxy and not proxy_bypass(url.host_port_subcomponent or ""):
            variables = getproxies()
            proxy = variables.get(url.scheme) or variables.get("all")
        return URL(proxy if "://" in proxy else f"http://{proxy}") if proxy else None

    def plain_session(self) -> aiohttp.ClientSession:
        """For addresses that the user chose, such as a search engine's: nothing of the site's goes there."""

        async def by_proxy(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
            request.update_proxy(self.proxy_for(request.url), None, None)  # `trust_env` would also read netrc
            return await send(request)

        connector, headers = aiohttp.TCPConnector(ssl=self.tls), {"User-Agent": self.user_agent}
        return aiohttp.ClientSession(connector=connector, headers=headers, middlewares=[by_proxy])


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
                await _read(reply, response, body_limit(response.outcome.status, reply.headers.get("Content-Type", "")))
                return response
        except (aiohttp.ClientError, OSError, ValueError, BrokenBodyError) as error:
            failure, message = _explain(error, self.network.timeout_seconds)
            return Response(url, Outcome(0, failure, message, monotonic() - started))

    def _open(self, origin: str, address: URL) -> tuple[aiohttp.ClientSession, URL | None]:
        network, of_the_site = self.network, origin == self.origin
        headers = {"User-Agent": network.user_agent, "Accept": _ACCEPT, "Accept-Encoding": ACCEPT_ENCODING}
        if of_the_site:
            headers |= {name.title(): value for name, value in network.site_headers}
        pinned = network.pinned_addresses(address)  # the user's own choice, so it needs no guard and no proxy
        proxy = None if pinned else network.proxy_for(address)
        tls = network.tls if proxy or address.scheme == "https" else True  # its certificates are slow to load
        connect = partial(aiohttp.TCPConnector, limit=0, ssl=tls, ttl_dns_cache=300)  # the pace is the limit
        if pinned:
            self.guard.site_is_public |= of_the_site and any(map(is_public, pinned))
            connector = connect(resolver=Pinned(pinned))
        elif proxy:
            connector = connect()
        else:
            connector = connect(socket_factory=partial(self.guard.open_socket, of_the_site=of_the_site))
        # aiohttp has no option for this, and without it only odd responses would fail.
        connector._factory = partial(LenientHandler, asyncio.get_running_loop())  # type: ignore[assignment]
        session = aiohttp.ClientSession(
            connector=connector,
            auto_decompress=False,  # it would pass half a stream for a whole one
            headers=headers,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=network.timeout_seconds),
            response_class=_Reply,
            max_line_size=MAX_HEADER_BYTES,
            max_field_size=MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
        )
        self._routes[origin, of_the_site] = session, proxy
        return session, proxy


def _outcome(status: int, headers: MultiMapping[str], started: float) -> Outcome:
    cookies = tuple(filter(str.isprintable, headers.getall("Set-Cookie", ())))  # others could not be sent back
    status = 200 if status == 203 else status  # the same page, by way of a proxy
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
        if 0 < (reply.content_length or 0) <= _MAX_DRAINED_BYTES:
            await reply.read()
        return
    chunks, size = [], 0
    while size <= limit and (chunk := await reply.content.readany()):
        chunks.append(chunk)
        size += len(chunk)
    body = b"".join(chunks)
    if body and (encoding := reply.headers.get("Content-Encoding")):
        body = decompress(body, encoding, limit)
    response.body, response.cut, response.outcome.size = body[:limit], max(size, len(body)) > limit, len(body)


def _explain(error: Exception, timeout_seconds: float) -> tuple[Failure, str]:
    """Our own words: aiohttp's messages can hold a proxy's password."""
    cause = getattr(error, "os_error", error)
    match error:
        case _ if PRIVATE_ADDRESS in str(cause):
            return Failure.PRIVATE_ADDRESS, f"{PRIVATE_ADDRESS}, which was not contacted"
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
        case BrokenBodyError():
            return Failure.FAULTY, str(error)
        case aiohttp.ClientResponseError() if (fault := _FAULT.search(error.message)) and "HTTP/" not in error.message:
            return Failure.FAULTY, f"the server's answer is faulty: {fault[0].lower()}"
        case aiohttp.ClientResponseError() | ValueError():
            return Failure.MALFORMED, "the answer was not valid HTTP"
    return Failure.CONNECTION, "the connection broke before the answer was whole"
