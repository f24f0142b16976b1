"""What `--render auto` costs.

python -m benchmarks.render              beside `always`, on a site with a tenth of its pages as shells
python -m benchmarks.render FOLDER...    beside `never`, in CPU time, on built sites behind nginx
"""

import ctypes
import resource
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

import crawler
from benchmarks.measure import CRAWLER, measure, print_table
from tests.support.nginx import nginx

PR_SET_CHILD_SUBREAPER = 36
PAGES = 150
LINKS_PER_PAGE = 5
SHELL = '<div id="root"></div><script src="/app.js"></script>'
APP = "fetch('/data' + location.pathname).then(reply => reply.text()).then(html => root.innerHTML = html)"


def content_of(number: int) -> str:
    """The pages form a tree, so some are found only through a shell."""
    first = number * LINKS_PER_PAGE + 1
    links = "".join(f'<a href="/{child}">More</a>' for child in range(first, min(first + LINKS_PER_PAGE, PAGES)))
    return f"<p>Item {1000 + number} is described here, at the length of a short paragraph.</p>" * 30 + links


class Site(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        name = self.path.rpartition("/")[2] or "0"
        if name == "app.js":
            self.reply("text/javascript", APP)
        elif not name.isdecimal():
            self.send_error(404)
        elif self.path.startswith("/data/"):
            self.reply("text/plain", content_of(int(name)))
        else:
            body = SHELL if int(name) % 10 == 3 else content_of(int(name))
            self.reply("text/html", f"<!doctype html><title>Item {name}</title>{body}")

    def reply(self, media_type: str, body: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


def build(url: str, when: str) -> tuple[float, set[str]]:
    with tempfile.TemporaryDirectory() as folder:
        run = measure([*CRAWLER, url, "--render", when, "--state", "state"], cwd=Path(folder))
        return run.seconds, {entry.loc for entry in crawler.read_sitemap(Path(folder, "sitemap.xml"))}


def main() -> None:
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        runs = {when: build(f"http://127.0.0.1:{server.server_port}", when) for when in ("auto", "always")}
        server.shutdown()
    slowest, expected = runs["always"]
    if len(expected) != PAGES or runs["auto"][1] != expected:
        raise SystemExit(f"The URLs differ: {len(runs['auto'][1])} and {len(expected)}, of {PAGES}.")
    print_table(
        (f"{PAGES} pages, a tenth of them shells", "URLs", "seconds", "times as fast"),
        (
            (f"`--render {when}`", len(urls), f"{seconds:.1f}", f"{slowest / seconds:.1f}")
            for when, (seconds, urls) in runs.items()
        ),
    )


def cpu_of_a_run(url: str, when: str, folder: str) -> float:
    """In seconds, with the browser's processes."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    measure([*CRAWLER, url, "--render", when, "--state", "state"], cwd=Path(folder))
    for orphan in psutil.Process().children():
        if orphan.name() != "nginx":
            orphan.wait()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def cost_on(sites: list[str]) -> None:
    """What `auto` adds to a first and a second crawl of each built site."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)  # or the processes that outlive Chromium would not be counted
    rows = []
    for site in sites:
        row = [site]
        with nginx(f"root {Path(site).resolve()};") as origin:
            for when in ("never", "auto"):
                with tempfile.TemporaryDirectory() as folder:
                    seconds = [cpu_of_a_run(f"{origin}/", when, folder) for _ in range(2)]
                    pages = len(list(crawler.read_sitemap(Path(folder, "sitemap.xml"))))
                row += [f"{pages:,}", "{:.1f} / {:.1f}".format(*seconds)]
        rows.append(row)
    print_table(("site", "`never`: pages", "CPU s, first / second", "`auto`: pages", "CPU s, first / second"), rows)


if __name__ == "__main__":
    cost_on(sys.argv[1:]) if sys.argv[1:] else main()
