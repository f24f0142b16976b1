"""Half an answer is never trusted, and an odd one is read as a browser reads it."""

import gzip
import socket
import struct
import threading
import time
import zlib
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import brotli
import pytest

import crawler
from crawler.fetch.wire import decompress
from tests.support.running import crawl, reasons
from tests.support.site import page

CHILDREN = [f"/child/{number}" for number in range(10)]
LIST = page(*CHILDREN, text=" ".join(map(str, range(2000)))).encode()
HTML = "Content-Type: text/html"
RESET = b"(reset)"


def response(body, *headers, status="200 OK", length=True):
    lines = [f"HTTP/1.1 {status}", "Connection: close", *[f"Content-Length: {len(body)}"] * length, *headers]
    return "\r\n".join([*lines, "", ""]).encode() + body


class Raw(StreamRequestHandler):
    """Sends bytes as they are. A route is a list of answers, whose last is repeated."""

    disable_nagle_algorithm = True

    def handle(self):
        path = self.rfile.readline().split()[1].decode()
        head = b"".join(iter(self.rfile.readline, b"\r\n"))
        answers = self.server.routes.get(path, [response(b"", status="404 Not Found")])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        if b"If-None-Match" in head:
            answer = response(b"", status="304 Not Modified")
        with suppress(OSError):
            for piece in (answer[:3], answer[3:40], answer[40:].removesuffix(RESET)):
                self.wfile.write(piece)
                time.sleep(0.002)
        if answer.endswith(RESET):
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.rfile.close()
            self.connection.close()


@pytest.fixture
def site(short_waits):
    with ThreadingTCPServer(("127.0.0.1", 0), Raw) as server:
        server.url = f"http://127.0.0.1:{server.server_address[1]}"
        server.routes = {path: [response(page().encode(), HTML)] for path in CHILDREN}
        server.routes["/"] = [response(page("/list").encode(), HTML)]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def half(data):
    return data[: len(data) // 2]


DOUBTFUL = {
    "gzip": lambda body, *headers: response(half(gzip.compress(body)), "Content-Encoding: gzip", *headers),
    "brotli": lambda body, *headers: response(half(brotli.compress(body)), "Content-Encoding: br", *headers),
    "reset": lambda body, *headers: response(half(body), *headers, length=False) + RESET,
    "empty": lambda body, *headers: response(b"", *headers),
}


@pytest.mark.parametrize("fault", DOUBTFUL)
class TestDoubtful:
    def test_it_is_asked_for_again(self, site, fault):
        site.routes["/list"] = [DOUBTFUL[fault](LIST, HTML), response(LIST, HTML)]
        assert crawl(site) == {"/", "/list", *CHILDREN}

    def test_it_is_unknown_and_leaves_no_validator(self, site, fault):
        site.routes["/list"] = [DOUBTFUL[fault](LIST, HTML, 'ETag: "1"')]
        assert reasons(crawler.build(site.url))["/list"] in ("unreachable", "http-error")
        site.routes["/list"] = [response(LIST, HTML, 'ETag: "1"')]
        assert crawl(site) == {"/", "/list", *CHILDREN}

    def test_so_it_is_for_robots_txt(self, site, fault):
        rules = f"User-agent: *\n#{list(range(2000))}\nDisallow: /list".encode()
        site.routes |= {"/robots.txt": [DOUBTFUL[fault](rules), response(rules)], "/list": [response(LIST, HTML)]}
        assert crawl(site) == {"/"}

    def test_and_for_a_sitemap(self, site, fault):
        urls = "\n".join(site.url + path for path in CHILDREN).encode()
        site.routes["/map.txt"] = [DOUBTFUL[fault](urls), response(urls)]
        assert crawl(site, seed=f"{site.url}/map.txt") == {"/", *CHILDREN}


def test_a_body_that_may_have_ended_early_leaves_no_validator(site):
    site.routes["/list"] = [response(half(LIST), HTML, 'ETag: "1"', length=False)]
    crawl(site)
    site.routes["/list"] = [response(LIST, HTML, 'ETag: "1"')]
    assert crawl(site) == {"/", "/list", *CHILDREN}


CHUNKS = b"%x\r\n%b\r\n0\r\n\r\n" % (len(LIST), LIST)
ODD = {
    "two lengths": response(LIST, HTML, f"content-length: {len(LIST)}"),
    "chunks and a length": response(CHUNKS, HTML, "Transfer-Encoding: chunked"),
    "chunks and a wrong length": response(
        CHUNKS, HTML, "Content-Length: 5", "Transfer-Encoding: Chunked", length=False
    ),
    "chunked, said twice": response(CHUNKS, HTML, *["Transfer-Encoding: chunked"] * 2, length=False),
    "a length and no chunks": response(LIST, HTML, "Transfer-Encoding: identity"),
    "a space after a name": response(gzip.compress(LIST), HTML, "Content-Encoding : gzip"),
    "a line that is no header": response(LIST, "Warning on line 3", HTML),
    "a folded line": response(LIST, "Content-Type:\r\n text/html"),
    "x-gzip": response(gzip.compress(LIST), HTML, "Content-Encoding: x-gzip"),
    "gzip twice": response(gzip.compress(gzip.compress(LIST)), HTML, "Content-Encoding: gzip, gzip"),
    "two members": response(gzip.compress(LIST[:99]) + gzip.compress(LIST[99:]), HTML, "Content-Encoding: gzip"),
    "no checksum": response(gzip.compress(LIST)[:-8], HTML, "Content-Encoding: gzip"),
    "brotli": response(brotli.compress(LIST), HTML, "Content-Encoding: br"),
    "deflate": response(zlib.compress(LIST), HTML, "Content-Encoding: deflate"),
    "raw deflate": response(zlib.compress(LIST, wbits=-15), HTML, "Content-Encoding: deflate"),
    "a charset for an encoding": response(LIST, HTML, "Content-Encoding: UTF-8"),
    "203": response(LIST, HTML, status="203 Non-Authoritative Information"),
    "no length": response(LIST, HTML, length=False),
    "untyped, with a comment": response(b"\n<!-- Made by hand -->\n" + LIST),
}


@pytest.mark.parametrize("oddity", ODD)
def test_what_a_browser_reads_is_read(site, oddity):
    site.routes["/"] = [ODD[oddity]]
    assert crawl(site) == {"/", *CHILDREN}


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (response(LIST, HTML, "Content-Length: 5"), "content-length.*Mend the server"),
        (response(LIST, HTML, "Content-Encoding: gzip"), "not valid gzip.*Mend the server"),
        (b"SSH-2.0-OpenSSH_9.2\r\n", "not valid HTTP.*its port"),
    ],
    ids=["two different lengths", "not gzip", "not HTTP"],
)
def test_what_cannot_be_read_is_named(site, answer, words):
    site.routes["/"] = [answer]
    with pytest.raises(crawler.UntrustedResultError, match=words):
        crawler.build(site.url)


@pytest.mark.parametrize(
    ("encoding", "compress"), [("gzip", gzip.compress), ("br", lambda data: brotli.compress(data, quality=1))]
)
def test_a_bomb_is_unpacked_only_as_far_as_the_limit(encoding, compress):
    assert 100_000 < len(decompress(compress(bytes(50_000_000)), encoding, 100_000)) < 1_000_000
