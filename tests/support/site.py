"""A real HTTP server on loopback, described in a few lines.

    site = serve({"/": page("/a", "/old"), "/a": page(), "/old": redirect("/a")})

A route is HTML text, a `Reply`, or a function from a `Request` to either. The key "*" catches every other path.
"""

import contextlib
import random
import re
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from email.message import Message
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

_page_numbers = count(10_000)


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes
    at: float
    status: int | None = None
    repeat: int = 0  # how often the path has been asked for before

    @property
    def dice(self):
        """Other numbers for each request, but the same in every test run, whichever request comes first."""
        return random.Random(f"{self.path} {self.repeat}")


@dataclass
class Reply:
    body: object = ""  # text, bytes, or an iterator of bytes to stream
    status: int = 200
    headers: dict = field(default_factory=dict)  # a list value repeats the header


DROP = Reply(status=0)  # close the connection without an answer
SILENCE = Reply(status=0)  # keep it open without an answer, for as long as the test lasts


def page(*links, text=None, head="", title="A page"):
    """An HTML page whose text, unless given, no other page has."""
    text = f"Story {next(_page_numbers)}" if text is None else text
    anchors = "".join(f'<a href="{escape(link)}">link</a>' for link in links)
    return f"<!doctype html><html><head><title>{title}</title>{head}</head><body><p>{text}</p>{anchors}</body></html>"


def is_made_up(path):
    """One of the URLs by which the crawler learns what the site says of a page that it lacks."""
    return bool(re.search(r"zq[a-z]{7}|\b1\d{9}\b|\b9\d{3}\b", path))


def any_page(request):
    """For the key "*": a page of its own wherever a link leads."""
    return None if is_made_up(request.path) else page()


def redirect(location, status=301, **headers):
    return Reply(status=status, headers={"Location": location, **headers})


def plain(body, status=200):
    return Reply(body, status, {"Content-Type": "text/plain"})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with contextlib.suppress(OSError):
            if self.rfile.peek(1).startswith(b"\x16"):  # TLS, which would be read as a line that may or may not end
                self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            else:
                super().handle()

    def finish(self):
        with contextlib.suppress(OSError):
            super().finish()

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.requestline.split()[1]  # `self.path` has lost a leading "//"
        reply = self.server.reply_to(Request(self.command, path, self.headers, body, time.monotonic()))
        if reply is SILENCE:
            self.server.is_stopped.wait()
        if not reply.status:
            self.close_connection = True
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html; charset=utf-8", "Date": self.date_time_string()}
        headers |= {"Content-Length": len(body)} if isinstance(body, bytes) else {"Connection": "close"}
        self.send_response_only(reply.status)
        for name, values in (headers | reply.headers).items():
            for value in values if isinstance(values, list) else [values]:
                if value is not None:
                    self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)
            self.wfile.flush()

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *args):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, routes, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.routes = routes
        self.requests = []
        self.in_flight = self.most_in_flight = 0
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.is_stopped = threading.Event()
        self._lock, self._repeats = threading.Lock(), Counter()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            request.repeat = self._repeats[request.path]
            self._repeats[request.path] += 1
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            route = self.routes.get(request.path, self.routes.get("*"))
            reply = route(request) if callable(route) else route
        finally:
            with self._lock:
                self.in_flight -= 1
        if not isinstance(reply, Reply):
            reply = Reply("Not found", 404) if reply is None else Reply(reply)
        request.status = reply.status
        return reply

    def stop(self):
        self.is_stopped.set()
        self.shutdown()
        self.server_close()
