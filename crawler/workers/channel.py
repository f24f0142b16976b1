"""Messages between two processes, sent in batches."""

import asyncio
from collections.abc import AsyncIterator
from typing import Generic, TypeVar

from msgspec import msgpack

In = TypeVar("In")
Out = TypeVar("Out")

_LENGTH_BYTES = 4


class Channel(Generic[In, Out]):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, incoming: type[In]) -> None:
        self._reader, self._writer = reader, writer
        self._decode = msgpack.Decoder(list[tuple[int, incoming]]).decode  # type: ignore[valid-type]
        self._outgoing: list[tuple[int, Out]] = []

    def send(self, number: int, message: Out) -> None:
        """It leaves with the others that are sent in this turn of the event loop."""
        if not self._outgoing:
            asyncio.get_running_loop().call_soon(self._flush)
        self._outgoing.append((number, message))

    async def batches(self) -> AsyncIterator[list[tuple[int, In]]]:
        """Until the other process ends."""
        while True:
            try:
                length = int.from_bytes(await self._reader.readexactly(_LENGTH_BYTES))
                batch = self._decode(await self._reader.readexactly(length))
            except (asyncio.IncompleteReadError, OSError):
                return
            yield batch

    def close(self) -> None:
        self._writer.close()

    def _flush(self) -> None:
        batch, self._outgoing = self._outgoing, []
        try:
            data = msgpack.encode(batch)
        except Exception:
            self.close()  # or the other side would wait for these for ever
            raise
        if not self._writer.is_closing():
            self._writer.write(len(data).to_bytes(_LENGTH_BYTES) + data)
