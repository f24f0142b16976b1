"""Many small, slow sites in one command, beside the same sites one after another. Linux only.

python -m benchmarks.sites [--sites 200] [--sample 10]
"""

import argparse
import asyncio
import json
import tempfile
import threading
from pathlib import Path

from benchmarks.measure import CRAWLER, Run, measure, print_table

PAGES = 100
LINKS_PER_PAGE = 10
LATENCY_SECONDS = 0.05


def reply_to(path: str) -> bytes:
    """The pages form a tree, from / and /page/1 to /page/99."""
    status, body = "404 Not Found", ""
    if path == "/" or path.startswith("/page/"):
        number = int(path.rpartition("/")[2] or 0)
        first = number * LINKS_PER_PAGE + 1
        links = "".join(f'<a href="/page/{n}">More</a>' for n in range(first, min(first + LINKS_PER_PAGE, PAGES)))
        text = f"<p>Item {1000 + number} is described here, at the length of a short paragraph.</p>" * 60
        status, body = "200 OK", f"<!doctype html><title>Item {number}</title><main>{text}{links}</main>"
    return f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


class SlowSite(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self._transport, self._received = transport, b""

    def data_received(self, data: bytes) -> None:
        *requests, self._received = (self._received + data).split(b"\r\n\r\n")
        for request in requests:
            reply = reply_to(request.split()[1].decode())
            asyncio.get_running_loop().call_later(LATENCY_SECONDS, self._transport.write, reply)


def serve(count: int) -> list[int]:
    loop = asyncio.new_event_loop()
    servers = [loop.run_until_complete(loop.create_server(SlowSite, "127.0.0.1", 0)) for _ in range(count)]
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return [server.sockets[0].getsockname()[1] for server in servers]


def build(ports: list[int], *options: str) -> Run:
    """A first build, which must find every page."""
    with tempfile.TemporaryDirectory() as folder:
        config, report = Path(folder, "sites.toml"), Path(folder, "report.json")
        config.write_text("".join(f'[[site]]\nsource = "http://127.0.0.1:{port}"\n' for port in ports))
        run = measure([*CRAWLER, "run", config, "--state", folder, "--report", report, *options], memory=True)
        listed = [site["summary"]["listed"] for site in json.loads(report.read_text())["sites"]]
    if listed != [PAGES] * len(ports):
        raise SystemExit(f"The build was wrong: it listed {sum(listed)} pages.")
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=200)
    parser.add_argument(
        "--sample", type=int, default=20, help="time only this many one after another, and scale the result"
    )
    arguments, _ = parser.parse_known_args()  # the others are the names of benchmarks
    ports = serve(arguments.sites)
    sample = ports[: arguments.sample]
    together, in_turn = build(ports), build(sample, "--jobs", "1")
    in_turn = in_turn._replace(seconds=in_turn.seconds * len(ports) / len(sample))
    scaled = f", scaled from {len(sample)} sites" if sample != ports else ""
    print_table(
        [f"{len(ports)} sites of {PAGES} pages, {LATENCY_SECONDS * 1000:g} ms away", "seconds", "share", "peak MB"],
        [
            (name, f"{run.seconds:.1f}", f"{run.seconds / in_turn.seconds:.1%}", f"{run.megabytes:.0f}")
            for name, run in (("`run sites.toml`", together), (f"with `--jobs 1`{scaled}", in_turn))
        ],
    )


if __name__ == "__main__":
    main()
