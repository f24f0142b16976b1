"""A file's bytes as chunks of text. The bytes alone tell gzip and the encoding."""

import codecs
import re
import zlib
from collections.abc import Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import BinaryIO

from w3lib.encoding import html_encoding

from crawler.sitemap.entry import MAX_BYTES_PER_FILE
from crawler.sitemap.reader.raw import Defect

CHUNK_BYTES = 65_536
MAX_READ_BYTES = 2 * MAX_BYTES_PER_FILE
MAX_GZIP_LAYERS = 3  # servers do compress a .gz file again


class Decoder:
    """A reader of a sitemap's bytes as text.

    It notes what is wrong with the bytes in `defects`, and gives all the text that precedes any damage.
    """

    def __init__(self, defects: list[Defect]) -> None:
        self._defects = defects
        self._size_bytes = 0
        self.stopped: tuple[str, str] | None = None  # the check and the message, if the end was not reached

    def chunks(self, stream: BinaryIO) -> Iterator[str]:
        line = 1
        head, chunks = self._unzipped(stream)
        decoder = codecs.getincrementaldecoder(self._encoding(head))()
        newlines = IncrementalNewlineDecoder(None, translate=True)
        for data in chain(chunks, [b""]):
            try:
                text = newlines.decode(decoder.decode(data, not data), not data)
            except UnicodeError:
                decoder.errors = "replace"
                text = newlines.decode(decoder.decode(data, not data), not data)
                at = line + text.partition("\ufffd")[0].count("\n")
                self._defects.append(Defect("wrong-encoding", "The file has bytes that are not UTF-8.", at))
            yield text if self._size_bytes else text.removeprefix("\ufeff")
            line += text.count("\n")
            if self._size_bytes <= MAX_BYTES_PER_FILE < self._size_bytes + len(data):
                message = f"The file is over {MAX_BYTES_PER_FILE:,} bytes, uncompressed."
                self._defects.append(Defect("too-large", message, line))
            self._size_bytes += len(data)
        if self.stopped:
            self._defects.append(Defect(*self.stopped, line))

    def _encoding(self, head: bytes) -> str:
        # An HTML <meta> says nothing about a sitemap, and w3lib panics on one that is cut short.
        encoding = html_encoding(None, re.sub(rb"(?i)<meta", b"<", head)).replace("replacement", "utf-8")
        if encoding != "utf-8":
            self._defects.append(Defect("wrong-encoding", f"The file is in {encoding}, not UTF-8.", 1))
        elif re.match(rb"(?i).{0,3}<\?xml [^>]*utf-16", head):
            self._defects.append(Defect("wrong-encoding", "The file is in UTF-8, but declares UTF-16.", 1))
        return encoding

    def _unzipped(self, stream: BinaryIO) -> tuple[bytes, Iterator[bytes]]:
        head, chunks = _peek(self._limited(iter(partial(stream.read, CHUNK_BYTES), b"")))
        for _ in range(MAX_GZIP_LAYERS):
            if head.startswith(b"\x1f\x8b"):
                head, chunks = _peek(self._limited(_gunzip(chunks)))
        return head, chunks

    def _limited(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        size_bytes = 0
        try:
            for data in filter(None, chunks):
                size_bytes += len(data)
                if size_bytes > MAX_READ_BYTES:
                    self.stopped = "too-large", f"Reading stopped at the limit of {MAX_READ_BYTES:,} bytes."
                    return
                yield data
        except (OSError, zlib.error) as error:
            self.stopped = self.stopped or ("sitemap-unreadable", f"The file is damaged: {error}.")


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The start of the data, and all of it."""
    head = b""
    while len(head) < CHUNK_BYTES and (data := next(chunks, b"")):
        head += data
    return head, chain([head], chunks)


def _gunzip(chunks: Iterator[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj(wbits=31)
    for data in chunks:
        while data:
            if inflater.eof:
                if not data.strip(b"\0\r\n "):  # padding, as against another gzip member
                    break
                inflater = zlib.decompressobj(wbits=31)
            yield inflater.decompress(data, CHUNK_BYTES)
            data = inflater.unconsumed_tail or inflater.unused_data
    yield inflater.flush()
    if not inflater.eof:
        raise zlib.error("the gzip data is cut off")
