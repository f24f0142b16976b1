"""The compose file's own commands and configuration, run outside containers."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.dask import NO_DASHBOARD, Dask
from tests.support.many import wait_until
from tests.support.needs import ROOT, program
from tests.support.ports import free_port, wait_for_server
from tests.support.running import cli

PAGES = [
    "/", "/about.html", "/breads/", "/breads/rye.html", "/breads/sourdough.html",
    "/journal/", "/journal/harvest.html", "/journal/starter.html", "/visit.html",
]  # fmt: skip


class Compose:
    """The file as Compose reads it, with this machine's folders and ports for the containers'."""

    def __init__(self, folder):
        self.dask, self.port = Dask(folder), free_port()
        for name in ("sitemaps", "config"):
            (folder / name).mkdir()
        command = [program("docker-compose"), "--profile", "cluster", "config", "--format", "json"]
        text = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
        places = {
            "site:8080": f"127.0.0.1:{self.port}",
            "listen 8080": f"listen 127.0.0.1:{self.port}",
            "scheduler:8786": f"127.0.0.1:{self.dask.port}",
            "root /site;": f"root {ROOT}/fixtures/site;",
            "$$": "$",
        }
        text = re.sub(r'(?<=[" ])/(sitemaps|state|config)\b', rf"{folder}/\1", text)
        model = json.loads(re.sub("|".join(map(re.escape, places)), lambda match: places[match[0]], text))
        self.services, self.configs = model["services"], model["configs"]

    def served(self, name):
        """The pages in a sitemap, as nginx serves it."""
        with urlopen(f"http://127.0.0.1:{self.port}/{name}") as reply:
            return re.findall(r"<loc>http://localhost:8080(.*?)</loc>", reply.read().decode())


@pytest.fixture
def compose(tmp_path):
    compose = Compose(tmp_path)
    scratch = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    http = f"access_log off; types {{ text/html html; }} {scratch} {compose.configs['nginx']['content']}"
    Path("nginx.conf").write_text(f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {http} }}")
    with (
        compose.dask,
        subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx,
    ):
        try:
            wait_for_server(nginx, compose.port)
            yield compose
        finally:
            nginx.terminate()


def test_the_scheduled_crawl_publishes_into_the_site_again_and_again(compose):
    service, sitemap = compose.services["crawl"], Path("sitemaps/sitemap.xml")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | service["environment"] | {"PATH": path, "SECONDS_BETWEEN_CRAWLS": "0.1"}
    with subprocess.Popen(service["entrypoint"] + service["command"], env=environment, start_new_session=True) as loop:
        try:
            wait_until(sitemap.exists)
            sitemap.unlink()
            wait_until(sitemap.exists)
        finally:
            os.killpg(loop.pid, signal.SIGTERM)  # as the container's init does
    assert compose.served("sitemap.xml") == PAGES


def test_the_cluster_profile_publishes_into_the_site(compose):
    pytest.importorskip("distributed")
    scheduler, worker, crawl = (compose.services[name] for name in ("scheduler", "worker", "cluster-crawl"))
    assert (scheduler["entrypoint"][0], worker["entrypoint"][0], "ports" in scheduler) == ("dask", "dask", False)
    compose.dask.start(*scheduler["entrypoint"][1:], *scheduler["command"])
    on_loopback = ["--host", "127.0.0.1", "--no-nanny", *NO_DASHBOARD]
    compose.dask.start(*worker["entrypoint"][1:], *worker["command"], *on_loopback)
    Path(crawl["configs"][0]["target"]).write_text(compose.configs["sites"]["content"])
    result = cli(*crawl["command"])
    assert result.returncode == 0, result.stderr
    assert compose.served("sitemap-cluster.xml") == PAGES
