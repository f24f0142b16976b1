"""Real software's answers, recorded in the cache, so that a crawl of it can be repeated in seconds."""

import json
import shutil
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from benchmarks.accuracy.case import Case, Night
from benchmarks.accuracy.server import Reply, Request, serving
from benchmarks.accuracy.software.base import ORIGIN, Software, locked
from benchmarks.accuracy.software.sandbox import DAY, loopback_only

_TABLE = "CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, status INTEGER, headers TEXT, body BLOB)"
_NOT_PASSED_ON = ("if-none-match", "if-modified-since", "accept-encoding", "content-length")
_NOT_RECORDED = ("Date", "Connection", "Keep-Alive", "Content-Length", "Transfer-Encoding")
_NO_ANSWER = (502, 504)  # nginx's, when the software behind it has died or is starved
_PATIENCE = 600  # seconds, as a request may have to wait for the software to start


@dataclass(frozen=True)
class Moment:
    """The software as it was on one night: its files, its clock and its real pages."""

    files: str
    clock: int
    pages: list[str]


class Replay(Case):
    """Answers from the recording. For a request that is new, it starts the software as it was then, and asks it."""

    def __init__(self, software: Software) -> None:
        self.name, self.group, self._software = software.name, software.group, software
        self.options = (*software.options, "--timeout", str(_PATIENCE))
        self._folder = software.home / "recording"

    def install(self) -> None:
        self._software.install()

    def tolerates(self, target: str) -> bool:
        return self._software.tolerates(target)

    def pages(self) -> list[str]:
        return self._moment.pages

    def requests(self) -> int:
        return self._requests

    @contextmanager
    def running(self) -> Iterator[str]:
        self.install()
        first = Moment(**self._recorded("first.json", self._record_first))
        self._requests, self._live, self._is_live = 0, ExitStack(), False
        database = sqlite3.connect(
            self._folder / "answers.db", _PATIENCE, isolation_level=None, check_same_thread=False
        )
        # The software has the same address as its replay, so it is run from a thread with a network of its own.
        with closing(database) as self._answers, ThreadPoolExecutor(1) as self._beside, loopback_only():
            with locked(f"{self.name}-answers"):
                self._answers.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_TABLE}")
            self._go_to(first)
            try:
                with serving(self._answer, self._now, port=80):
                    yield f"{ORIGIN}/"
            finally:
                self._stop_software()

    def nights(self) -> Iterator[Night]:
        self._stop_software()
        for night, moment in self._recorded("nights.json", self._record_nights):
            self._go_to(Moment(**moment))
            yield replace(Night(**night), days=self.days_ahead)

    def _recorded(self, name: str, record: Callable[[], object]) -> Any:
        file = self._folder / name
        with locked(f"{self.name}-{name}"):
            if not file.exists():
                self._folder.mkdir(exist_ok=True)
                file.write_text(json.dumps(record(), default=list))
            return json.loads(file.read_text())

    def _record_first(self) -> dict:
        with self._software.running():
            return asdict(Moment("seeded", self._software.box.now(), list(self._software.pages())))

    def _record_nights(self) -> list[tuple[dict, dict]]:
        recorded = []
        with self._software.running():
            for number, night in enumerate(self._software.nights(), 1):
                moment = Moment(f"recording/night-{number}", self._software.box.now(), list(self._software.pages()))
                shutil.rmtree(self._files(moment), ignore_errors=True)  # of an attempt that was interrupted
                self._software.stop_and_copy(self._files(moment))
                recorded.append((asdict(night), asdict(moment)))
        return recorded

    def _files(self, moment: Moment) -> Path:
        return self._software.home / moment.files

    def _go_to(self, moment: Moment) -> None:
        self._stop_software()
        self._moment, self._fetches = moment, Counter[str]()
        self.days_ahead = (moment.clock - time.time()) / DAY

    def _now(self) -> datetime:
        return datetime.now(UTC) + timedelta(self.days_ahead)

    def _stop_software(self) -> None:
        self._beside.submit(self._live.close).result()
        self._is_live = False

    def _answer(self, request: Request) -> Reply:
        """A URL has two answers, given in turn, so that what differs between two fetches still does."""
        self._requests += 1
        cookies = sorted(pair.partition("=")[0].strip() for pair in request.headers.get("cookie", "").split(";"))
        key = json.dumps([self._moment.files, request.target, cookies, self._fetches[request.target] % 2])
        self._fetches[request.target] += 1
        find = "SELECT status, headers, body FROM answers WHERE key = ?"
        while not (found := self._answers.execute(find, [key]).fetchone()):
            answer = self._beside.submit(self._ask_software, request).result()
            self._answers.execute("INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)", [key, *answer])
        status, headers, body = found
        return Reply(zlib.decompress(body), status, json.loads(headers))

    def _ask_software(self, request: Request) -> tuple[int, str, bytes]:
        if not self._is_live:
            self._live.enter_context(self._software.resumed(self._files(self._moment), self.days_ahead))
            self._is_live = True
        sent = {name: value for name, value in request.headers.items() if name not in _NOT_PASSED_ON}
        with closing(HTTPConnection("127.0.0.1", timeout=_PATIENCE)) as connection:
            connection.request("GET", request.target, headers=sent)
            response = connection.getresponse()
            body = response.read()
        if response.status in _NO_ANSWER:
            raise ConnectionError(f"{self.name} did not answer")
        names = (name.title().replace("Etag", "ETag") for name in response.headers)
        headers = {name: "\n".join(response.headers.get_all(name)) for name in names if name not in _NOT_RECORDED}
        return response.status, json.dumps(headers), zlib.compress(body)
