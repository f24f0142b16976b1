"""Converting state from the formats of earlier releases."""

import sqlite3
from typing import Any

from msgspec import msgpack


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
