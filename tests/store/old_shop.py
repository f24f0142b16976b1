"""A small shop, and three nights of it as each release saw them.

The files in format_1/ are what 0.1.0 (commit 7f60158) wrote, and those in format_2/ what 0.2.0 (commit f84f97e) wrote:
the sitemap and the state folder, with the database gzipped. They were made in an empty /srv/www by:

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE python tests/store/old_shop.py

The server is the crawler's proxy, so the shop has the same address on any port.
"""

import gzip
import json
import random
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zlib import crc32

import time_machine

import crawler
from crawler.store.database import FORMAT_VERSION
from tests.support.site import Reply, Site

ORIGIN = "http://shop.test"
OUTPUT = "/srv/www/sitemap.xml"
POSTS = [f"/post/{letter}" for letter in "abcdefghijkl"]
SOLD_OUT = [
    f"/ware/{colour}-{thing}" for colour in ("rot", "blau", "gelb") for thing in "hut topf glas korb uhr".split()
]
_WORDS = "tea leaf cup pot water garden hill rain spring green black smoke slow pour warm clay river morning".split()


def fixture_of(format_version):
    return Path(__file__).with_name(f"format_{format_version}")


def prose(key):
    dice = random.Random(key)
    return "".join(f"<p>{' '.join(dice.choices(_WORDS, k=40))}.</p>" for _ in range(3))


class Shop:
    """The pages by path, and an IndexNow endpoint."""

    def __init__(self):
        self.pages = {path: prose(path) for path in (*POSTS, "/dynamic", "/stated", "/microdata")}
        self.pages["/microdata"] += '<time itemprop="dateModified" datetime="2029-12-20">20 December</time>'
        self.pages["/"] = "".join(f'<a href="{path}">{path}</a> ' for path in (*self.pages, *SOLD_OUT))
        self.indexnow_status, self.notified = 200, []

    def second_night(self):
        self.pages["/dynamic"] += "<p>Now in stock.</p>"
        self.pages["/post/c"] += '<p>See <a href="/post/cc">the sequel</a>.</p>'
        self.pages["/post/cc"] = prose("sequel")

    def options(self, server):
        indexnow = {"indexnow_key": "0123456789abcdef", "indexnow_endpoint": f"{server.url}/indexnow"}
        return {"proxy": server.url, "max_urls_per_file": 6, "retries": 0, **indexnow}

    def __call__(self, request):
        path = request.path.removeprefix(ORIGIN)
        if path.endswith("/indexnow"):
            self.notified += json.loads(request.body)["urlList"]
            return Reply(status=self.indexnow_status)
        if path.startswith("/ware/"):
            return f"<title>Laden</title><p>Leider haben wir {path[6:]} nicht im Angebot.</p>"
        if path not in self.pages:
            return None
        head = '<meta property="article:modified_time" content="2023-02-03">' * (path == "/stated")
        html = f"<title>Shop {path}</title>{head}<h1>{path}</h1><article>{self.pages[path]}</article><p>Thank you."
        if path == "/dynamic":
            return html
        headers = {"ETag": f'"{crc32(html.encode())}"', "Last-Modified": "Wed, 01 May 2024 10:00:00 GMT"}
        return Reply(status=304) if request.headers["If-None-Match"] == headers["ETag"] else Reply(html, 200, headers)


def _three_nights():
    """A first run; edits that IndexNow refuses to hear of; and a night of maintenance that is held back."""
    shop = Shop()
    server = Site({"*": shop})
    for day in (1, 2, 3):
        if day == 2:
            shop.second_night()
            shop.indexnow_status = 429
        if day == 3:
            shop.pages["/"] = "Back soon"
        with time_machine.travel(datetime(2030, 1, day, 3, tzinfo=UTC), tick=False), suppress(crawler.CrawlerError):
            crawler.build(ORIGIN, state="state", **shop.options(server))
    (database,) = Path("state").glob("*.sqlite")
    fixture = shutil.copytree("state", fixture_of(FORMAT_VERSION), ignore=shutil.ignore_patterns("*.sqlite", "*.lock"))
    (fixture / f"{database.name}.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))
    for path in Path().glob("sitemap*.xml"):
        shutil.copy(path, fixture)


if __name__ == "__main__":
    _three_nights()
