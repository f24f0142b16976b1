"""Converting state from the formats of earlier releases."""

import sqlite3
import zlib
from typing import Any

from msgspec import msgpack

# Format 2 kept these words where a rule's name now is.
_RULE_NAMES = {
    "a relative time": "relative-time",
    "something that differs on every fetch": "every-fetch",
    "a teaser for another page": "teaser",
    "something that changed across the site": "site-wide",
    "a new theme": "new-theme",
}


def from_format_1(db: sqlite3.Connection) -> None:
    """Pages lose their hashes of lines, so the next crawl reads them anew. Each keeps its last published date."""
    runs = db.execute("SELECT data FROM memo WHERE kind = 'Runs'").fetchone()
    unpublished = set(msgpack.decode(runs[0])["unpublished"]) if runs else set()

    def converted(data: bytes) -> bytes:
        old: list[Any] = msgpack.decode(data)
        page, (version, published, gone, trouble) = old[9], old[13:17]
        if page:
            page[9] = page[15] = None
        if old[0] in unpublished:
            version = published or version
        return msgpack.encode([*old[:6], *old[7:12], version and version[:5], None, gone, trouble])

    db.create_function("converted", 1, converted)
    db.execute("UPDATE record SET data = converted(data)")
    _give_baselines_their_origin(db)


def _give_baselines_their_origin(db: sqlite3.Connection) -> None:
    """Format 1 had it only in the output's last run."""

    def with_origin(baseline: bytes, last_run: bytes) -> bytes:
        return msgpack.encode(msgpack.decode(baseline) | {"origin": msgpack.decode(last_run)["site"]["public_origin"]})

    db.create_function("with_origin", 2, with_origin)
    db.execute(
        "UPDATE memo SET data = with_origin(data, "
        "(SELECT data FROM memo AS run WHERE run.kind = 'LastRun' AND run.output = memo.output)) "
        "WHERE kind = 'Baseline'"
    )


def from_format_2(db: sqlite3.Connection) -> None:
    """A change that is waiting loses its blocks, which have other fields now. The next crawl reads every page anew.

    Records lose their compression by zlib, and are compressed again when they are next written.
    """
    menu = db.execute("SELECT data FROM memo WHERE kind = 'Menu'").fetchone()
    dictionary = msgpack.decode(menu[0])["links"] if menu else b""

    def converted(data: bytes) -> bytes:
        is_compressed = data.startswith(b"x")
        record = msgpack.decode(zlib.decompressobj(zdict=dictionary).decompress(data) if is_compressed else data)
        version, change = record[11] or [], record[12] or []
        version[6:], change[3:] = map(_RULE_NAMES.__getitem__, filter(None, version[6:])), []
        return msgpack.encode(record)

    db.create_function("converted_from_2", 1, converted)
    db.execute("UPDATE record SET data = converted_from_2(data)")
    db.execute("CREATE TABLE confirmation (id INTEGER PRIMARY KEY, run INTEGER NOT NULL, checked_at REAL NOT NULL)")


MIGRATIONS = (from_format_1, from_format_2)
