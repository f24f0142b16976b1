"""304s from the servers that people run, with compression on."""

import logging
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import crawler
from tests.support.needs import program
from tests.support.nginx import apache, nginx
from tests.support.running import listed
from tests.support.site import Reply, page

NAMES = [f"{number}.html" for number in range(5)]
SERVERS = {
    "apache": lambda root: apache(root, program("apache2")),
    "nginx": lambda root: nginx(f"root {root}; gzip on;", program("nginx")),
}


@pytest.mark.parametrize("server", SERVERS)
def test_only_a_changed_page_is_sent_again(server, caplog):
    with tempfile.TemporaryDirectory() as folder, SERVERS[server](root := Path(folder)) as origin:
        root.chmod(0o755)
        for name in ("index.html", *NAMES):
            (root / name).write_text(page(*NAMES, title="Tea " * 100))
        crawler.build(origin)
        (root / "0.html").write_text(page("new.html"))
        (root / "new.html").write_text(page())
        with caplog.at_level(logging.DEBUG, "crawler"):
            crawler.build(origin)
    unchanged = {message.removeprefix(origin).partition(":")[0] for message in caplog.messages if "HTTP 304" in message}
    assert unchanged - {"/0.html"} == {"/", *(f"/{name}" for name in NAMES[1:])}
    assert len(listed()) == 7


def test_without_validators_only_a_changed_page_is_read_again(serve, caplog):
    routes = {"/": page("/same", "/edited", "/hidden"), "/same": page(title="Tea"), "/new": page(title="Milk")}
    site = serve(routes | {"/edited": page(title="Rum"), "/hidden": (hidden := page(title="Gin"))})
    crawler.build(site.url)
    site.routes |= {"/edited": page("/new"), "/hidden": Reply(hidden, headers={"X-Robots-Tag": "noindex"})}
    with caplog.at_level(logging.DEBUG, "crawler"):
        crawler.build(site.url)
    first_answers = dict(line.removeprefix(site.url.rstrip("/")).partition(": ")[::2] for line in caplog.messages[::-1])
    assert {path for path, answer in first_answers.items() if "the same as last time" in answer} == {"/", "/same"}
    assert sorted(urlsplit(url).path for url in listed()) == ["/", "/edited", "/new", "/same"]
