"""Thirty nights of ten sites: each morning every sitemap is right, and each trouble has been told once."""

import json
import shutil
from pathlib import Path

import pytest

import crawler
from crawler.jobs.many.cores import Cores
from tests.support.many import write_sites
from tests.support.nights import NOINDEX, home, paths_of, story
from tests.support.remotes import ftp_server
from tests.support.site import Reply, page, plain

pytestmark = pytest.mark.usefixtures("short_waits")

BACK_SOON = {"/robots.txt": None, "*": page(text="We are back soon.")}
# What is said on each night: the word that opens each line, its site, and words in it.
TOLD = {
    3: [("Alert", "noindex", "/blog/: 5 pages (noindex)")],
    5: [("Alert", "retired", "in /offers/")],
    6: [("Resolved", "noindex", "/blog/")],
    8: [("Alert", "maintenance", "")],
    10: [("Alert", "moving", "https://www.shop.test"), ("Resolved", "maintenance", "no longer held back")],
    12: [("Resolved", "retired", "11 removed")],
    14: [("Alert", "deploying", "")],
    15: [("Resolved", "deploying", "no longer held back")],
    16: [("Alert", "forgetting", "The state has no record")],
    18: [("Alert", "failing", "HTTP 500"), ("Alert", "uploading", "Publishing failed")],
    20: [("Resolved", "uploading", "The upload works again")],
    22: [("Alert", "blocking", "Googlebot")],
    25: [("Resolved", "blocking", "Googlebot")],
    27: [("Resolved", "failing", "are back")],
}


class Client:
    """A site, its table in the sites file, and the URLs that its sitemap should have in the morning."""

    def __init__(self, name, server):
        self.name, self.server = name, server

    def live(self, night, ftp):
        self.night, self.ftp = night, ftp
        self.table = {"name": self.name, "source": self.server.url, "output": f"{self.name}.xml", "retries": 0}
        self.origin, self.file = self.server.url, self.table["output"]
        self.show(paths_of(shop=4))
        getattr(self, self.name)()

    def show(self, paths):
        self.server.routes = {"/": home(paths), **{path: story(path) for path in paths}}
        self.right = {"/", *paths}

    def quiet(self):
        """A post comes each night, and the oldest goes."""
        self.show(paths_of(blog=self.night + 6)[-6:])

    def noindex(self):
        self.show(paths_of(shop=8, blog=5))
        if 3 <= self.night < 6:
            self.server.routes |= {path: story(path, NOINDEX) for path in paths_of(blog=5)}
            self.right -= set(paths_of(blog=5))

    def retired(self):
        self.show(paths_of(shop=12, offers=11 if self.night < 5 else 0))
        self.right |= set(paths_of(offers=11 if self.night < 12 else 0))

    def maintenance(self):
        if 8 <= self.night < 10:
            self.server.routes = BACK_SOON

    def moving(self):
        self.origin = self.table["base-url"] = "http://shop.test" if self.night < 10 else "https://www.shop.test"

    def deploying(self):
        shutil.rmtree("releases", ignore_errors=True)
        Path(f"releases/{self.night}").mkdir(parents=True)
        Path("current").unlink(missing_ok=True)
        Path("current").symlink_to(f"releases/{self.night}")
        self.file = self.table["output"] = "current/sitemap.xml"
        if self.night == 14:
            self.server.routes = BACK_SOON

    def forgetting(self):
        self.table["state"] = "its-own-state"
        if self.night == 16:
            shutil.rmtree("its-own-state")

    def uploading(self):
        is_refused, self.file = 18 <= self.night < 20, "www/uploading.xml"
        self.show(paths_of(shop=4 + (self.night >= 18)))
        self.server.routes["/uploading.xml"] = lambda _: (
            (Path(self.file).exists() and plain(Path(self.file).read_text())) or None
        )
        self.table["publish"] = self.ftp.url.replace("deploy:", "deploy:old") if is_refused else self.ftp.url
        self.right -= {"/shop/4"} if is_refused else set()

    def failing(self):
        self.show(paths_of(shop=12, help=5))
        if 18 <= self.night < 27:
            self.server.routes |= dict.fromkeys(paths_of(help=5), Reply(status=500))
            self.right -= set(paths_of(help=5 if self.night >= 25 else 0))

    def blocking(self):
        if 22 <= self.night < 25:
            self.server.routes["/robots.txt"] = plain("User-agent: Googlebot\nDisallow: /")


def test_a_month(serve, clock, tmp_path, monkeypatch):
    # The sites run in this process, whose clock is the one that moves.
    monkeypatch.setattr(Cores, "run", lambda _, job: job.run())
    names = "quiet noindex retired maintenance moving deploying forgetting uploading failing blocking".split()
    clients, hook, beat = [Client(name, serve({})) for name in names], serve({"*": "OK"}), serve({"*": "OK"})
    first_pages = {}  # they state no date, and none is edited; those that appear later get one
    with ftp_server(tmp_path / "www") as ftp:
        for night in range(30):
            for client in clients:
                client.live(night, ftp)
            write_sites(*(client.table for client in clients))
            hook.requests.clear()
            crawler.run("sites.toml", alert=hook.url.replace("http", "json"), heartbeat=f"{beat.url}/{night}")

            for client in clients:
                entries = list(crawler.read_sitemap(client.file))
                assert {entry.loc for entry in entries} == {client.origin + path for path in client.right}, night
                dated = {entry.loc.removeprefix(client.origin) for entry in entries if entry.lastmod}
                assert dated - {"/"} == client.right - first_pages.setdefault(client.name, set(client.right)), night
            assert len(hook.requests) == (night in TOLD), (night, [request.body for request in hook.requests])
            lines = json.loads(hook.requests[0].body)["message"].split("\n\n") if hook.requests else []
            assert len(lines) == len(TOLD.get(night, ())), (night, lines)
            for line, (label, name, words) in zip(sorted(lines), TOLD.get(night, ()), strict=True):
                assert line.startswith(f"{label}: {name}: ") and words in line, (night, line)
            clock.wait()

    bad_nights = {*range(5, 12), 14, 18, 19}
    assert beat.paths == [f"/{night}" for night in range(30) if night not in bad_nights]
    assert {status.standing for status in crawler.status("sites.toml")} == {"ok"}
