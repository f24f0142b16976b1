"""A whole state as bytes, for a crawl on another machine."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from crawler.store.database import Store


def copy_of_state(path: Path) -> bytes:
    with TemporaryDirectory() as folder, Store.without_names(path):
        _back_up(path, copy := Path(folder, "state"))
        return zlib.compress(copy.read_bytes(), 1)


def put_state(path: Path, state: bytes) -> None:
    with TemporaryDirectory() as folder, Store.without_names(path):
        (copy := Path(folder, "state")).write_bytes(zlib.decompress(state))
        _back_up(copy, path)


def _back_up(source: Path, target: Path) -> None:
    """In one transaction, so neither a kill nor a reader meets half of it."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
