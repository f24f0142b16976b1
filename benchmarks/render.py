"""`--render auto` beside `--render always`, on a site with a tenth of its pages as shells.

python -m benchmarks.render
"""

import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import crawler
from benchmarks.measure import CRAWLER, measure, print_table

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


if __name__ == "__main__":
    main()
