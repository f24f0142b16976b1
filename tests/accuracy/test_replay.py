"""A replay must answer as the software did on that night, and start it only for a request that is new."""

import os
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from benchmarks.accuracy.software import base
from benchmarks.accuracy.software.replay import Replay
from tests.support import needs

SERVER = """
import http.server, os, pathlib

class Page(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        word = pathlib.Path("word").read_text()
        self.send_response(200)
        for header in [("etag", word), ("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(f"{word} {os.urandom(8).hex()}".encode())

http.server.HTTPServer(("127.0.0.1", 80), Page).serve_forever()
"""


class OneWord(base.Software):
    name = "one-word"
    packages = ()
    servers = ((f"{sys.executable} server.py", 80),)
    starts = 0

    def seed(self):
        self.box.write("server.py", SERVER)
        self.box.write("word", "first")

    def resumed(self, files, day):
        self.starts += 1
        return super().resumed(files, day)

    def pages(self):
        return [f"/{self.box.path('word').read_text()}"]

    def edit(self):
        self.box.write("word", "edited")
        return ["/edited"]

    def add(self):
        self.box.write("word", "added")
        return []

    def restylings(self):
        return {}


@pytest.fixture
def software(tmp_path, monkeypatch):
    needs.program("ip")
    needs.folder("/usr/share/doc/libfaketime")
    if os.geteuid():
        needs.missing("root")
    monkeypatch.setattr(base, "CACHE", tmp_path)
    return OneWord()


def get(target, headers=None):
    with closing(HTTPConnection("127.0.0.1")) as connection:
        connection.request("GET", target, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers.get_all("Set-Cookie"), response.read().decode()


def test_what_differs_between_two_fetches_is_replayed_without_the_software(software):
    with Replay(software).running():
        recorded = [get("/"), get("/")]
    software.starts, replay = 0, Replay(software)
    with replay.running():
        assert [get("/"), get("/")] == recorded
        assert get("/", {"If-None-Match": "first"})[0] == 304
        assert (replay.requests(), replay.pages()) == (3, ["/first"])
    assert software.starts == 0
    assert recorded[0] != recorded[1]
    assert recorded[0][:2] == (200, ["a=1", "b=2"])


def test_a_new_request_is_answered_as_on_its_night(software):
    for target in ("/known", "/new"):
        replay = Replay(software)
        with replay.running():
            assert get(target)[2].startswith("first")
            night = next(replay.nights())
            assert get(target)[2].startswith("edited")
            assert (list(night.edited), replay.pages()) == (["/edited"], ["/edited"])
            assert night.days == pytest.approx(1, abs=0.01)
