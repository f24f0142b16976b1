"""Conditional requests: asking a server whether a page has changed, by its ETag and Last-Modified."""

import re
from typing import Self

from msgspec import Struct
from multidict import MultiMapping
from xxhash import xxh3_64_intdigest

_COMPRESSED = re.compile(r'-(?:gzip|br|deflate|zstd)"$')
_CAN_BE_SENT_BACK = re.compile(r"[ -~]+").fullmatch
_READ_HEADERS = ("Content-Type", "Content-Language", "X-Robots-Tag", "Link", "Refresh")


class Validators(Struct, array_like=True, frozen=True, gc=False):
    """What a response gave us to ask with next time."""

    etag: str | None
    last_modified: str | None
    directives_hash: int  # of the headers that speak to robots, which can change while the file does not
    digest: int = 0  # of the whole response, if it gave us neither

    @classmethod
    def of(cls, headers: MultiMapping[str]) -> Self | None:
        etag, last_modified = headers.get("ETag", ""), headers.get("Last-Modified", "")
        if not _CAN_BE_SENT_BACK(etag + last_modified):
            return None
        return cls(etag or None, last_modified or None, _directives_hash(headers))

    def are_contradicted_by(self, headers: MultiMapping[str]) -> bool:
        """Whether a 304 shows a change. A server that goes by dates alone gives one for a file that was rolled back."""
        rolled_back = not self.etag and headers.get("Last-Modified", self.last_modified) != self.last_modified
        return rolled_back or _directives_hash(headers) not in (0, self.directives_hash)


def conditions_of(validators: Validators | None) -> dict[str, str]:
    """The headers of a conditional request."""
    if not validators:
        return {}
    headers = {"If-Modified-Since": validators.last_modified} if validators.last_modified else {}
    if etag := validators.etag:  # Apache marks the ETag of what it compresses, and then knows only the unmarked one
        headers["If-None-Match"] = ", ".join(dict.fromkeys([etag, _COMPRESSED.sub('"', etag)]))
    return headers


def digest_of(body: bytes, headers: MultiMapping[str]) -> int:
    """Of all that a page's facts are read from, so that the same page need not be parsed twice."""
    return xxh3_64_intdigest(body, _hash_of(headers, _READ_HEADERS))


def _directives_hash(headers: MultiMapping[str]) -> int:
    if "X-Robots-Tag" not in headers and "Link" not in headers:
        return 0
    return _hash_of(headers, ("X-Robots-Tag", "Link"))


def _hash_of(headers: MultiMapping[str], names: tuple[str, ...]) -> int:
    return xxh3_64_intdigest(ascii([headers.getall(name, []) for name in names]).encode())
