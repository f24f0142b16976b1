"""A response's bytes, read as a browser reads them: odd headers are forgiven, and half a body is not."""

import gzip
import re
import zlib
from io import BytesIO
from typing import Any

import brotli  # type: ignore[import-untyped]
from aiohttp import ClientPayloadError
from aiohttp.client_proto import ResponseHandler

from crawler.fetch.response import Response

ACCEPT_ENCODING = "gzip, deflate, br"
MAX_HEADER_BYTES = 256 * 1024

_END_OF_HEAD = re.compile(rb"\n\r?\n")
_ODD_LINE = re.compile(rb"\n(?![\w-]++:)")
_HEADER = re.compile(rb"([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)")
_CHUNKED = re.compile(rb"\ntransfer-encoding[^\n]*chunked", re.IGNORECASE)
_MARKS_OF_AN_END = ("Content-Length", "Transfer-Encoding", "Content-Encoding")
_GZIP_MAGIC = b"\x1f\x8b"
_MAX_ENCODINGS = 3


class BrokenBodyError(Exception):
    """A compressed body stops short, or cannot be unpacked."""


class LenientHandler(ResponseHandler):
    """aiohttp's end of a connection. It mends each response's head, and takes no reset for the end of a body."""

    _head: bytes | None = None  # while it is arriving
    _ends_with_connection = False

    def set_response_params(self, **params: Any) -> None:
        self._head = b""
        super().set_response_params(**params)

    def data_received(self, data: bytes) -> None:
        if self._head is not None and data:
            data, self._head = self._head + data, None
            if end := _END_OF_HEAD.search(data):
                head = data[: end.start()]
                framings = (lower := head.lower()).count(b"\ncontent-length") + lower.count(b"\ntransfer-encoding")
                self._ends_with_connection = not framings
                if framings > 1 or _ODD_LINE.search(head):
                    data = _mended(head) + b"\r\n\r\n" + data[end.end() :]
            elif data[:5] == b"HTTP/"[: len(data)] and len(data) < MAX_HEADER_BYTES:
                self._head = data
                return
        super().data_received(data)

    def connection_lost(self, exc: BaseException | None) -> None:
        if exc and self._ends_with_connection and self._payload and not self._payload.is_eof():
            self._payload.set_exception(ClientPayloadError())
        super().connection_lost(exc)


def _mended(head: bytes) -> bytes:
    """Without spaces after names, lines that are no header, repeats of a line, and a second way to end the body."""
    status, *lines = re.sub(rb"\r?\n[ \t]+", b" ", head).splitlines() or [b""]
    headers = {(match[1].lower(), match[2].strip()): None for match in filter(None, map(_HEADER.match, lines))}
    overruled = b"content-length" if _CHUNKED.search(head) else b"transfer-encoding"
    return b"\r\n".join([status, *(b": ".join(header) for header in headers if header[0] != overruled)])


def decompress(body: bytes, content_encoding: str, limit: int) -> bytes:
    """A little over `limit` bytes at most. An unknown encoding, such as "UTF-8", is none. Raises BrokenBodyError."""
    was_cut = len(body) > limit
    for encoding in content_encoding.lower().replace(" ", "").split(",")[::-1][:_MAX_ENCODINGS]:
        try:
            body, is_whole = _decompress_once(body, encoding, limit + 1)
        except (zlib.error, brotli.error, OSError, EOFError):
            raise BrokenBodyError(f"its body is not valid {encoding}") from None
        was_cut |= len(body) > limit
        if not (is_whole or was_cut or _ends_as_html(body)):  # some servers leave out only the checksum
            raise BrokenBodyError(f"its {encoding} body stopped short")
    return body


def may_be_short(page: Response) -> bool:
    """Nothing but the close of the connection says that this HTML is whole."""
    return not (any(map(page.headers.__contains__, _MARKS_OF_AN_END)) or _ends_as_html(page.body))


def _ends_as_html(body: bytes) -> bool:
    return b"</html>" in body[-1024:].lower()


def _decompress_once(body: bytes, encoding: str, size: int) -> tuple[bytes, bool]:
    """The data, and whether the stream came to its end."""
    if encoding == "br":
        decoder = brotli.Decompressor()
        return decoder.process(body, output_buffer_limit=size), decoder.is_finished()
    if encoding == "zstd":
        raise BrokenBodyError("it was compressed with zstd, which was not asked for")
    if encoding not in ("gzip", "x-gzip", "deflate"):
        return body, True
    is_raw = encoding == "deflate" and body[0:1] and body[0] & 0xF != zlib.DEFLATED
    inflater = zlib.decompressobj(-zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32)
    data = inflater.decompress(body, size)
    if inflater.unused_data.startswith(_GZIP_MAGIC):  # it has further members
        return gzip.GzipFile(fileobj=BytesIO(body)).read(size), True
    return data, inflater.eof
