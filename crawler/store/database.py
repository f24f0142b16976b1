"""All the SQL."""

import sqlite3
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self, TypeVar

from msgspec import DecodeError, Struct, field, msgpack
from zstandard import (
    DICT_TYPE_RAWCONTENT,
    FRAME_HEADER,
    ZstdCompressionDict,
    ZstdCompressor,
    ZstdDecompressor,
    ZstdError,
)

from crawler.errors import CrawlerError, DeliveryError, UsageError
from crawler.store.crawl_result import Column
from crawler.store.record import Record

FORMAT_VERSION = 3

_APPLICATION_ID = 0x534D4352
_LARGE_RECORD = 1400  # bytes; a smaller one is not worth the time to compress
_MAX_DICTIONARY = 8000
_SCHEMA = f"""
BEGIN;
CREATE TABLE url (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE record (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE confirmation (id INTEGER PRIMARY KEY, run INTEGER NOT NULL, checked_at REAL NOT NULL);
CREATE TABLE memo (kind TEXT, output TEXT, data BLOB NOT NULL, PRIMARY KEY (kind, output));
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_RECORDS = "SELECT id, data, coalesce(run, 0), checked_at FROM record LEFT JOIN confirmation USING (id)"


class Metadata(Protocol):
    """Anything that is stored beside the records, under its key."""

    KEY: ClassVar[str]


T = TypeVar("T", bound=Metadata)
Stored = TypeVar("Stored")

encode = msgpack.Encoder(enc_hook=lambda column: (column.typecode, memoryview(column).cast("B"))).encode
_decode_record = msgpack.Decoder(Record).decode


def unpack(links: bytes) -> "array[int]":
    return array("I", links)


class _Dictionary(Struct):
    """The end of the first large record. The others share its menu and its scripts, so they are compressed with it."""

    KEY: ClassVar[str] = "Menu"

    data: bytes = field(name="links")


class _Codec:
    """Compresses the large records of one store."""

    def __init__(self, dictionary: _Dictionary) -> None:
        shared = ZstdCompressionDict(dictionary.data, DICT_TYPE_RAWCONTENT)
        # Level 1 misses repeats as short as one hash.
        self.compress = ZstdCompressor(level=2, dict_data=shared, write_checksum=True).compress
        self.decompress = ZstdDecompressor(shared).decompress


class _Ids(dict[str, int]):
    """Gives a name its id on first use."""

    def __init__(self) -> None:
        self.names = [""]  # by id; an empty one is free, and 0 is never used
        self.free: list[int] = []
        self.unsaved: list[tuple[int, str]] = []

    def __missing__(self, name: str) -> int:
        if self.free:
            url_id = self.free.pop()
            self.names[url_id] = name
        else:
            url_id = len(self.names)
            self.names.append(name)
        self[name] = url_id
        self.unsaved.append((url_id, name))
        return url_id


class Store:
    """A site's state. Writes wait in memory until `commit`, which saves pages together with their links.

    Inside a `with` block, a damaged file or a full disk becomes an error that a user can act on.
    """

    def __init__(self, path: Path, names: list[str] | None = None) -> None:
        """With the `names` of an earlier opening, it is only for reading records."""
        self.path = path
        self._ids = _Ids()
        self.names = names or self._ids.names
        self._unsaved: dict[int, Record] = {}
        self._rewritten: set[int] = set()  # those of them that are more than confirmed
        self._just_saved: dict[int, Record] = {}  # the walk is about to ask for these
        self._may_be_saved = bytearray()  # by id; it spares a query for each new page
        self._codec: _Codec | None = None

    @classmethod
    def without_names(cls, path: Path) -> Self:
        """For the metadata alone, which spares loading a million names."""
        return cls(path, names=[""])

    def __enter__(self) -> Self:
        try:
            self._db = sqlite3.connect(self.path)
        except sqlite3.Error as error:
            raise self._explained(error) from None
        try:
            self._check_format()
            last_id = self._db.execute("SELECT coalesce(max(id), 0) FROM record").fetchone()[0]
            self._may_be_saved = bytearray([True]) * (last_id + 1)
            if self.names is self._ids.names:
                self._load_names()
        except BaseException as error:
            self.__exit__(None, error, None)
            raise
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self._db.close()
        if isinstance(error, sqlite3.DatabaseError | DecodeError | ZstdError):
            raise self._explained(error) from None

    def id_of(self, name: str) -> int:
        """A new name gets an id. `find` looks without adding one."""
        return self._ids[name]

    def find(self, name: str) -> int | None:
        return self._ids.get(name)

    def pack(self, names: Iterable[str]) -> bytes:
        """The ids of these names, such as "/about", as bytes. A link that is new gets its id here."""
        return array("I", map(self._ids.__getitem__, names)).tobytes()

    def record(self, url_id: int) -> Record | None:
        record = self._unsaved.get(url_id) or self._just_saved.get(url_id)
        if record or not any(self._may_be_saved[url_id : url_id + 1]):
            return record
        if not self._db.in_transaction:  # or each read would lock and unlock the file
            self._db.execute("BEGIN")
        row = self._db.execute(f"{_RECORDS} WHERE id = ?", (url_id,)).fetchone()
        return self._decoded(*row[1:]) if row else None

    def records(self) -> Iterator[tuple[int, Record]]:
        self.commit()
        for url_id, *row in self._db.execute(_RECORDS):
            yield url_id, self._decoded(*row)

    def put(self, url_id: int, record: Record) -> None:
        self._unsaved[url_id] = record
        self._rewritten.add(url_id)

    def confirm(self, url_id: int, record: Record) -> None:
        """As `put`, if only its run and its time of checking are new. Then no more than those are written."""
        self._unsaved[url_id] = record

    def commit(self, *metadata: Metadata, output: str = "") -> None:
        """Save what is waiting and, in the same transaction, this metadata."""
        with self._db:
            self._db.executemany("INSERT INTO url VALUES (?, ?)", self._ids.unsaved)
            records = [(url_id, self._encoded(self._unsaved[url_id])) for url_id in sorted(self._rewritten)]
            self._db.executemany("REPLACE INTO record VALUES (?, ?)", records)
            checks = [(url_id, record.run, record.checked_at) for url_id, record in self._unsaved.items()]
            self._db.executemany("REPLACE INTO confirmation VALUES (?, ?, ?)", checks)
            self._put_metadata(metadata, output)
        self._may_be_saved += bytes(max(0, max(self._unsaved, default=0) + 1 - len(self._may_be_saved)))
        for url_id in self._unsaved:
            self._may_be_saved[url_id] = True
        self._ids.unsaved.clear()
        self._rewritten.clear()
        self._just_saved, self._unsaved = self._unsaved, {}

    def metadata(self, kind: type[T], output: str = "") -> T | None:
        query = "SELECT data FROM memo WHERE kind = ? AND output = ?"
        row = self._db.execute(query, (kind.KEY, output)).fetchone()
        return decode_metadata(row[0], kind) if row else None

    def outputs(self, kind: type[T]) -> dict[str, T]:
        """Each output that has this metadata. The one that was saved last comes last."""
        rows = self._db.execute("SELECT output, data FROM memo WHERE kind = ? ORDER BY rowid", (kind.KEY,))
        return {output: decode_metadata(data, kind) for output, data in rows}

    def rename_output(self, old: str, new: str) -> None:
        with self._db:
            self._db.execute("UPDATE memo SET output = ? WHERE output = ?", (new, old))

    def all_metadata(self, kind: type[T]) -> Iterator[T]:
        for (data,) in self._db.execute("SELECT data FROM memo WHERE kind = ?", (kind.KEY,)):
            yield decode_metadata(data, kind)

    def forget(self, records: Iterable[int], urls: Iterable[int]) -> None:
        """The ids are used again from the next opening on."""
        self._just_saved = {}
        with self._db:
            self._db.executemany("DELETE FROM record WHERE id = ?", zip(records))
            self._db.executemany("DELETE FROM url WHERE id = ?", zip(urls))

    def _put_metadata(self, metadata: Iterable[Metadata], output: str = "") -> None:
        """As a parameter, SQLite would copy a large site's result twice more, and that would be the peak of memory."""
        for item in metadata:
            data = encode(item)
            row = self._db.execute("REPLACE INTO memo VALUES (?, ?, zeroblob(?))", (item.KEY, output, len(data)))
            assert row.lastrowid
            with self._db.blobopen("memo", "data", row.lastrowid) as blob:
                blob.write(data)

    def _encoded(self, record: Record) -> bytes:
        data = encode(record)
        if len(data) < _LARGE_RECORD:
            return data
        return self._codec_for(data).compress(data)

    def _decoded(self, data: bytes, run: int, checked_at: float) -> Record:
        if data.startswith(FRAME_HEADER):  # as MessagePack's arrays never do
            data = self._codec_for(b"").decompress(data)
        record = _decode_record(data)
        if run:  # one that an earlier release wrote has no confirmation
            record.run, record.checked_at = run, checked_at
        return record

    def _codec_for(self, record: bytes) -> _Codec:
        """The first record that needs one gives the dictionary."""
        if not self._codec:
            if not (dictionary := self.metadata(_Dictionary)):
                self._put_metadata([dictionary := _Dictionary(record[-_MAX_DICTIONARY:])])
            self._codec = _Codec(dictionary)
        return self._codec

    def _check_format(self) -> None:
        application, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > FORMAT_VERSION:
            raise UsageError(
                f"The state file {self.path} was written by a newer sitemap-crawler (format {version}; this one "
                f"reads {FORMAT_VERSION}). Upgrade, or choose another folder with --state."
            )
        if tables and application != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        self._db.executescript("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -4000")
        if not tables:
            self._db.executescript(f"PRAGMA journal_mode = WAL; {_SCHEMA}")
        elif version < FORMAT_VERSION:
            self._migrate()

    def _migrate(self) -> None:
        """In one transaction, which another process may have made first."""
        from crawler.store.migrations import MIGRATIONS

        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for migrate in MIGRATIONS[self._db.execute("PRAGMA user_version").fetchone()[0] - 1 :]:
                migrate(self._db)
            self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _load_names(self) -> None:
        ids, names = self._ids, self.names
        for url_id, name in self._db.execute("SELECT id, name FROM url ORDER BY id"):
            while len(names) < url_id:
                ids.free.append(len(names))
                names.append("")
            names.append(name)
            ids[name] = url_id

    def _explained(self, error: Exception) -> CrawlerError:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return DeliveryError(
                f"Could not write the state file {self.path}: {error}. "
                "Free some disk space and run the same command again; it goes on where it stopped."
            )
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_BUSY")):
            return UsageError(f"Cannot use the state file {self.path}: {error}. Choose a folder with --state.")
        return UsageError(
            f"The state file {self.path} is damaged ({error}), and was left as it is. Restore it from a backup, "
            "or move it away to start afresh, which forgets when each page last changed."
        )


def decode_metadata(data: bytes, kind: type[Stored]) -> Stored:
    def column(_: type, value: Any) -> Column:
        return Column(*value)

    return msgpack.decode(data, type=kind, dec_hook=column)
