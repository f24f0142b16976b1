"""A child process and the line to it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from crawler.workers.launch import Process, launch

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_POLL_SECONDS = 0.02
_BUFFER_BYTES = 1 << 20


@asynccontextmanager
async def child(
    module: str, config: bytes = b"", grace_seconds: float = 0, *, may_fork: bool = False
) -> AsyncIterator[Streams]:
    """Run `module`'s `main`, which calls `parent`. Raises OSError if it cannot start.

    At the end the line is closed, and the child is killed unless it ends within `grace_seconds`.
    """
    password = secrets.token_hex(16).encode()
    arrival: asyncio.Future[Streams] = asyncio.get_running_loop().create_future()

    async def greet(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, OSError):
            if await reader.readexactly(len(password)) == password and not arrival.done():
                return arrival.set_result((reader, writer))
        return writer.close()

    # A loopback socket, because it is the one two-way pipe that asyncio has on every system.
    server = await asyncio.start_server(greet, "127.0.0.1", 0, limit=_BUFFER_BYTES)
    process = None
    try:
        ticket = b"%d %b %b" % (server.sockets[0].getsockname()[1], password, config)
        process = launch(module, ticket, may_fork=may_fork)
        while not (await asyncio.wait([arrival], timeout=_POLL_SECONDS))[0]:
            if process.poll() is not None:
                raise ChildProcessError(f"it ended at once, with status {process.returncode}")
        server.close()
        yield arrival.result()
    finally:
        server.close()
        if arrived := not arrival.cancel():
            arrival.result()[1].close()
        if process:
            await _end(process, grace_seconds if arrived else 0)


async def parent(ticket: bytes) -> tuple[Streams, bytes]:
    """In the child: the line, which closes when the parent ends in any way, and the config."""
    port, password, config = ticket.split(b" ", 2)
    reader, writer = await asyncio.open_connection("127.0.0.1", int(port))
    writer.write(password)
    return (reader, writer), config


async def _end(process: Process, grace_seconds: float) -> None:
    deadline = monotonic() + grace_seconds
    try:
        while process.poll() is None and monotonic() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
    finally:
        process.kill()
        process.wait()
