"""What came of one attempt."""

import errno
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from msgspec import Struct
from multidict import CIMultiDict, MultiMapping

REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})
MAX_REDIRECTS = 10


class Failure(StrEnum):
    """Why there is no answer to trust. Never disguised as an HTTP status."""

    TIMEOUT = "timeout"
    CONNECTION = "connection"
    DNS = "dns"
    CERTIFICATE = "certificate"
    HANDSHAKE = "handshake"
    PROXY = "proxy"
    MALFORMED = "malformed"
    PRIVATE_ADDRESS = "private-address"
    REDIRECT_LOOP = "redirect-loop"
    CHALLENGE = "challenge"
    BROWSER = "browser"
    BUG = "bug"
    RECALLED = "recalled"  # it was never sent
    NO_DESCRIPTOR = "no-descriptor"  # this machine could open no more files, so it was never sent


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
    def refused(self) -> bool:
        """The site may be asking us to slow down."""
        return self.status in (429, 503) and not self.failure

    @property
    def transient(self) -> bool:
        """Another attempt may go better."""
        if self.failure:
            return self.failure in (Failure.TIMEOUT, Failure.CONNECTION, Failure.DNS, Failure.MALFORMED)
        return self.status >= 500 or self.status in (408, 429)

    @property
    def denied(self) -> bool:
        return self.status in (401, 403, 407) or self.failure is Failure.CHALLENGE

    @property
    def unknown(self) -> bool:
        """This says nothing of whether the page exists."""
        return bool(self.failure) or self.transient or self.denied

    def mark_as_challenge(self) -> None:
        self.failure, self.message = Failure.CHALLENGE, "a bot challenge was served in its place"

    def __str__(self) -> str:
        return self.message or f"HTTP {self.status}"


def lacks_descriptor(error: object) -> bool:
    return getattr(error, "errno", None) in (errno.EMFILE, errno.ENFILE)


@dataclass(slots=True)
class Response:
    url: str
    outcome: Outcome
    headers: MultiMapping[str] = field(default_factory=CIMultiDict)
    body: bytes = b""
    cut: bool = False  # the body was longer than the limit


# From a status and a Content-Type, how many bytes of the body are wanted.
BodyLimit = Callable[[int, str], int]


class Fetcher(Protocol):
    async def fetch(self, url: str, headers: Mapping[str, str], body_limit: BodyLimit) -> Response: ...
