"""Messages between two processes, sent in batches over a socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from msgspec import msgpack

_LENGTH_BYTES = 4
_BUFFER_BYTES = 1 << 20


class Channel:
    """One end of the socket. A message has a number, by which its answer is known."""

    def __init__(self, line: socket.socket, incoming: Any, greeting: bytes = b"") -> None:
        """`incoming` is the type of the other end's messages. That end takes the `greeting` with `read_greeting`."""
        self._line, self._greeting = line, greeting
        self._decode = msgpack.Decoder(list[tuple[int, incoming]]).decode
        self._writer: asyncio.StreamWriter | None = None
        self._outgoing: list[tuple[int, object]] = []

    def send(self, number: int, message: object) -> None:
        """It leaves with the others that are sent in this turn of the event loop."""
        if self._writer and not self._outgoing:
            asyncio.get_running_loop().call_soon(self._flush, self._writer)
        self._outgoing.append((number, message))

    async def batches(self) -> AsyncIterator[list[tuple[int, Any]]]:
        """Until the other process ends."""
        try:
            reader, self._writer = await asyncio.open_connection(sock=self._line, limit=_BUFFER_BYTES)
            self._writer.write(self._greeting and _framed(self._greeting))
            self._flush(self._writer)
            while True:
                length = int.from_bytes(await reader.readexactly(_LENGTH_BYTES))
                yield self._decode(await reader.readexactly(length))
        except (asyncio.IncompleteReadError, OSError):
            return

    def finish(self) -> None:
        """Tell the other end that nothing more will come. It can still be heard."""
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self._writer.transport.abort() if self._writer else self._line.close()

    def _flush(self, writer: asyncio.StreamWriter) -> None:
        batch, self._outgoing = self._outgoing, []
        try:
            data = msgpack.encode(batch)
        except Exception:
            self.close()  # or the other side would wait for these for ever
            raise
        if not writer.is_closing():
            writer.write(_framed(data))


def read_greeting(line: socket.socket) -> bytes:
    """Blocking, for a process that has no event loop yet. Empty if the other end has gone."""
    length = int.from_bytes(line.recv(_LENGTH_BYTES, socket.MSG_WAITALL))
    return line.recv(length, socket.MSG_WAITALL)


def _framed(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH_BYTES) + data
