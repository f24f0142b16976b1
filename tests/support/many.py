"""Describing several sites, and watching a run of them."""

import json
import subprocess
import threading
import time
from pathlib import Path

from tests.support.running import COMMAND
from tests.support.site import page


def write_sites(*tables):
    """Site N is written to N.xml, unless its table says otherwise."""
    lines = []
    for number, table in enumerate(tables):
        keys = {"output": f"{number}.xml"} | (table if isinstance(table, dict) else {"source": table.url})
        lines += ["[[site]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    Path("sites.toml").write_text("\n".join(lines))


def start_run(*options):
    return subprocess.Popen([*COMMAND, "run", "sites.toml", *options], stderr=subprocess.PIPE, text=True)


def summaries(path="all.json"):
    return [site["summary"] for site in json.loads(Path(path).read_text())["sites"]]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Held:
    """A site of three pages in a row, whose last does not answer until `go` is set."""

    def __init__(self, serve):
        self.go = threading.Event()
        last = page()
        self.site = serve({"/": page("/a"), "/a": page("/last"), "/last": lambda _: self.go.wait(60) and last})
        self.url = self.site.url

    def wait_for_crawler(self, times=1):
        wait_until(lambda: self.site.paths.count("/last") >= times)
