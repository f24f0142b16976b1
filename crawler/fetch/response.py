"""A response, the one classification of statuses and failures, and the following of redirects."""

import errno
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeVar

from msgspec import Struct
from multidict import CIMultiDict, MultiMapping

from crawler.urls.resolve import absolute

TEMPORARY_REDIRECTS = frozenset({302, 303, 307})
REDIRECT_STATUSES = TEMPORARY_REDIRECTS | {301, 308}
MAX_REDIRECTS = 10


class Failure(StrEnum):
    """Why there is no answer to trust. Never disguised as an HTTP status."""

    TIMEOUT = "timeout"
    CONNECTION = "connection"
    DNS = "dns"
    CERTIFICATE = "certificate"
    HANDSHAKE = "handshake"
    PROXY = "proxy"
    MALFORMED = "malformed"  # it is not HTTP
    FAULTY = "faulty"  # it is HTTP, but broken, empty or only half there
    PRIVATE_ADDRESS = "private-address"
    REDIRECT_LOOP = "redirect-loop"
    CHALLENGE = "challenge"
    BROWSER = "browser"
    BUG = "bug"
    RECALLED = "recalled"  # it was never sent
    NO_DESCRIPTOR = "no-descriptor"  # this machine could open no more files, so it was never sent


_TRANSIENT_FAILURES = (Failure.TIMEOUT, Failure.CONNECTION, Failure.DNS, Failure.MALFORMED, Failure.FAULTY)
_TRANSIENT_STATUSES = frozenset({408, 429, *range(500, 1000)})
LET_US_IN = (
    "Have the firewall allow this crawler, give it a pass with -H or -A, "
    "or crawl the server behind the CDN with --resolve HOST:PORT:ADDRESS."
)
_ADVICE_BY_FAILURE = {
    Failure.TIMEOUT: "Check that the site is up, or raise --timeout.",
    Failure.CONNECTION: "Check the address, and that the site is up.",
    Failure.DNS: "Check its spelling.",
    Failure.CERTIFICATE: "Mend the certificate, trust its issuer with --cacert, or skip the check with -k.",
    Failure.HANDSHAKE: "If the site has no https, start its address with http://.",
    Failure.PROXY: "Check --proxy and the proxy variables.",
    Failure.MALFORMED: "Check the address and its port.",
    Failure.FAULTY: "Mend the server, or the proxy or cache before it.",
    Failure.CHALLENGE: LET_US_IN,
    Failure.BUG: "Run again with -v, and report what it prints.",
}
_ADVICE_BY_STATUS = {
    202: f"That is how some firewalls send a bot challenge. {LET_US_IN}",
    401: "The site wants a login: check --user NAME:PASSWORD, or send a token with -H.",
    403: f"The site forbids access. {LET_US_IN}",
    404: "Check the address.",
    407: "The proxy wants a login: put it in the proxy's URL.",
    410: "Check the address.",
    429: "The site refuses so many requests: try again later, or with --rate.",
}


class Outcome(Struct, array_like=True, gc=False):
    """The part of a response that decides the pace and whether to try again."""

    status: int = 0  # 0: none arrived
    failure: Failure | None = None
    message: str = ""  # the failure in words
    seconds: float = 0.0  # until the headers arrived
    retry_after_seconds: float | None = None
    cookies: tuple[str, ...] = ()
    size: int = 0

    @property
    def trusted_status(self) -> int:
        """0 if there is no answer to trust, as when a challenge came under a status of its own choosing."""
        return 0 if self.failure else self.status

    @property
    def refused(self) -> bool:
        """The site may be asking us to slow down."""
        return self.trusted_status in (429, 503)

    @property
    def transient(self) -> bool:
        """Another attempt may go better."""
        return self.failure in _TRANSIENT_FAILURES or self.trusted_status in _TRANSIENT_STATUSES

    @property
    def denied(self) -> bool:
        """We were turned away, where another visitor may not be. A 202 is a firewall's, since it promises no page."""
        return self.status in (202, 401, 403, 407, 451) or self.failure is Failure.CHALLENGE

    @property
    def unknown(self) -> bool:
        """This says nothing of whether the page exists."""
        return bool(self.failure) or self.transient or self.denied

    @property
    def wants_login(self) -> bool:
        return self.trusted_status in (401, 403)

    @property
    def blocked(self) -> bool:
        """We were turned away for who we are, or for how much we ask."""
        return self.denied or self.status == 429

    @property
    def broken(self) -> bool:
        """The server failed in a way that every visitor would meet."""
        return self.trusted_status in (500, 501, 502)

    @property
    def advice(self) -> str:
        """The cause, then the way out."""
        if self.failure:
            return f"{self}. {_ADVICE_BY_FAILURE.get(self.failure, '')}".rstrip()
        otherwise = "Try again when the site has recovered." if self.transient else "Check the address."
        return f"{self}. {_ADVICE_BY_STATUS.get(self.status, otherwise)}"

    def mark_as_challenge(self) -> None:
        self.failure, self.message = Failure.CHALLENGE, "a bot challenge was served in its place"

    def __str__(self) -> str:
        return self.message or f"HTTP {self.status}"


def lacks_descriptor(error: object) -> bool:
    return getattr(error, "errno", None) in (errno.EMFILE, errno.ENFILE)


@dataclass(slots=True)
class Response:
    """One answer, or the failure to get one."""

    url: str
    outcome: Outcome
    headers: MultiMapping[str] = field(default_factory=CIMultiDict)
    body: bytes = b""
    cut: bool = False  # the body was longer than the limit

    @property
    def location(self) -> str | None:
        """The whole URL that a redirect leads to."""
        redirects = self.outcome.status in REDIRECT_STATUSES
        return absolute(self.url, self.headers.get("Location")) if redirects else None


# From a status and a Content-Type, how many bytes of the body are wanted.
BodyLimit = Callable[[int, str], int]


def error_page_limit(status: int) -> int:
    """How much of an error page it takes to know a bot challenge by."""
    return 32 * 1024 if status in (403, 429, 503) else 0


class Fetcher(Protocol):
    """A source of responses: HTTP, or a folder."""

    async def fetch(self, url: str, headers: Mapping[str, str], body_limit: BodyLimit) -> Response: ...


class MayRedirect(Protocol):
    """An answer, which names a whole URL if it is a redirect."""

    @property
    def location(self) -> str | None: ...


R = TypeVar("R", bound=MayRedirect)


async def follow(
    url: str, send: Callable[[str], Awaitable[R]], onward: Callable[[R], str | None] = lambda answer: answer.location
) -> R:
    """The last answer of a chain, which is still a redirect if there were too many.

    `onward` says which URL to ask for after an answer, if any. The walk follows the redirects between pages itself,
    since each hop there is a URL with a record.
    """
    answer = await send(url)
    for _ in range(MAX_REDIRECTS):
        if not (next_url := onward(answer)):
            break
        answer = await send(next_url)
    return answer
