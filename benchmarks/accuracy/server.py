"""A small, quick HTTP server for generated sites, with a clock that can be moved."""

import asyncio
import socket
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

_SINCE = ("if-modified-since", "Last-Modified")


class Request:
    """A request, with its path and parameters decoded."""

    def __init__(self, target: str, headers: dict[str, str] | None = None) -> None:
        path, _, query = target.partition("?")
        self.target, self.headers = target, headers or {}  # the headers' names are in lower case
        self.path, self.query = unquote(path), dict(parse_qsl(query, keep_blank_values=True))
        self.key = (self.path, *sorted(self.query.items()))  # the same for every spelling

    def number(self, name: str, default: int = 1) -> int:
        try:
            return int(self.query[name])
        except (KeyError, ValueError):
            return default


@dataclass
class Reply:
    """A response. Give it an ETag or a Last-Modified, and a request that has the same gets a 304."""

    body: str | bytes = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)  # a header that is repeated has a line for each value
    delay: float = 0  # seconds


@contextmanager
def serving(answer: Callable[[Request], Reply], now: Callable[[], datetime], port: int = 0) -> Iterator[str]:
    """Gives the server's origin. If `answer` ever fails, so does this, as the site's truth is then in doubt."""
    failures: list[str] = []

    async def talk(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
            while True:
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode(errors="replace").strip().split("\r\n")
                method, target, _ = first.split(" ")
                pairs = (line.partition(":") for line in lines)
                request = Request(target, {name.lower(): value.strip() for name, _, value in pairs})
                try:
                    reply = answer(request)
                except Exception:
                    failures.append(f"{target}\n{traceback.format_exc()}")
                    reply = Reply(status=500)
                if reply.delay:
                    await asyncio.sleep(reply.delay)
                writer.write(_encode(method, request, reply, now()))
        writer.close()

    async def serve() -> None:
        async with await asyncio.start_server(talk, sock=listener):
            await stop.wait()

    listener, stop, loop = socket.create_server(("127.0.0.1", port)), asyncio.Event(), asyncio.new_event_loop()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    origin, thread = f"http://127.0.0.1:{listener.getsockname()[1]}", threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield origin
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
    if failures:
        raise RuntimeError(f"The site failed on {failures[0]}")


def _encode(method: str, request: Request, reply: Reply, now: datetime) -> bytes:
    status, body = reply.status, reply.body.encode() if isinstance(reply.body, str) else reply.body
    headers = {"Content-Type": "text/html; charset=utf-8", "Date": format_datetime(now, usegmt=True), **reply.headers}
    asked, has = ("if-none-match", "ETag") if "if-none-match" in request.headers else _SINCE
    if status == 200 and has in headers and request.headers.get(asked) == headers[has]:
        status, body = 304, b""
    lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}"]
    lines += [f"{name}: {value}" for name, values in headers.items() for value in values.split("\n")]
    head = "\r\n".join([*lines, f"Content-Length: {len(body)}", "", ""]).encode()
    return head if method == "HEAD" else head + body
