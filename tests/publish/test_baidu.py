"""Baidu's push, night after night, against a stand-in that keeps a quota."""

from pathlib import Path

import pytest

import crawler
from tests.support.engines import BAIDU_TOKEN, Engines
from tests.support.running import cli, target_of
from tests.support.site import Reply, page


class Blog:
    def __init__(self, serve, folder):
        self.site = serve({"/": page()})
        self.engines = Engines(serve, folder, f"{self.site.url}/")
        self.options = {"baidu_token": BAIDU_TOKEN, "baidu_endpoint": f"{self.engines.server.url}/baidu/urls"}
        self.night()

    def post(self, *paths, date=""):
        head = date and f'<meta property="article:modified_time" content="{date}">'
        self.site.routes |= {path: page(head=head) for path in paths}
        self.site.routes["/"] = page(*self.site.routes)

    def night(self, quota=10, **options):
        """What Baidu was told."""
        self.engines.baidu_quota, self.engines.accepted["baidu"] = quota, []
        self.notes = " ".join(crawler.build(self.site.url, **self.options | options).summary.notes)
        return list(map(target_of, self.engines.accepted["baidu"]))


@pytest.fixture
def blog(serve, tmp_path):
    return Blog(serve, tmp_path)


def test_what_is_over_the_quota_waits_and_the_newest_go_first(blog):
    assert blog.engines.server.requests == []
    for path, date in {"/b": "2020-01-04", "/a": "2020-01-01", "/d": "2020-01-03", "/c": "2020-01-02"}.items():
        blog.post(path, date=date)
    assert blog.night(quota=2) == ["/b", "/d"]
    assert "2 are over its daily quota" in blog.notes
    assert blog.night(quota=0) == []
    del blog.site.routes["/c"]
    blog.post("/e", "/invalid")
    assert blog.night() == ["/e", "/a"]
    assert "Baidu refused 1" in blog.notes
    blog.engines.server.requests.clear()
    assert (blog.night(), blog.engines.server.requests) == ([], [])


def test_many_urls_go_in_batches(blog, monkeypatch):
    monkeypatch.setattr("crawler.publish.baidu._MAX_URLS_A_REQUEST", 4)
    blog.post(*(f"/{letter}" for letter in "abcdefghij"))
    assert len(set(blog.night(quota=100))) == 10
    assert [request.body.count(b"\n") + 1 for request in blog.engines.server.requests] == [1, 4, 4, 1]


@pytest.mark.parametrize("fault", [None, Reply(status=500), Reply("<html>")], ids=["token", "down", "nonsense"])
def test_a_failure_shows_no_token_and_is_made_up(blog, fault):
    blog.post("/a")
    blog.engines.faults["baidu"] = fault
    result = cli(blog.site.url, "-v", "--baidu-token=wrongSecret", "--baidu-endpoint", blog.options["baidu_endpoint"])
    assert (result.returncode, "Notifying Baidu failed" in result.stderr) == (5, True)
    assert "wrongSecret" not in result.stderr
    assert not any(b"wrongSecret" in file.read_bytes() for file in Path("state").rglob("*") if file.is_file())
    blog.engines.faults.clear()
    assert blog.night() == ["/a"]
