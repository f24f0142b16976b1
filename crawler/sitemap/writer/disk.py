"""Replace a set of files so that a reader, a full disk or a kill never meets half of one."""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from xxhash import xxh3_64_intdigest

from crawler.errors import DeliveryError
from crawler.files import Draft
from crawler.sitemap.entry import MAX_BYTES_PER_FILE
from crawler.sitemap.writer.output import folders_of


def contents(path: Path, limit: int = MAX_BYTES_PER_FILE) -> bytes:
    """The start of a file, uncompressed; nothing for one that is missing or damaged."""
    with (
        suppress(OSError, EOFError, zlib.error),
        gzip.open(path) if _zipped(path) else path.open("rb") as file,
    ):
        return file.read(limit)
    return b""


@contextmanager
def writing(what: object) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DeliveryError(f"Cannot write {what}: {error.strerror}. Put that right and run again.") from error


class Drafts:
    """The new files of one output, under hidden names until they are all complete.

    An error in a `with` block discards them.
    """

    def __init__(self, output_path: Path) -> None:
        self._prefix = f".{output_path.name}.sitemap-crawler-"
        self.drafts: dict[Path, Draft] = {}
        self.digests: list[int] = []  # of the documents, whether or not they are new
        self._bridge: list[Draft] = []  # these are put in place first
        for folder in folders_of(output_path):  # a killed run could not remove its own
            with suppress(OSError):
                _remove([file for file in folder.iterdir() if file.name.startswith(self._prefix)])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if error:
            self.discard()

    def add(self, path: Path, document: bytes, *, always: bool = False) -> bool:
        """False if the file has this content already."""
        self.digests.append(xxh3_64_intdigest(document))
        if not always and contents(path, len(document) + 1) == document:
            return False
        self._write(path, gzip.compress(document, compresslevel=6, mtime=0) if _zipped(path) else document)
        return True

    def bridge(self, stand_ins: Mapping[Path, Path], index: Path, document: bytes) -> None:
        """Before any other rename, put copies of these files' drafts in place, and then an index that names them."""
        later, self.drafts = self.drafts, {}
        try:
            for path, stand_in in stand_ins.items():
                with writing(stand_in):
                    self._write(stand_in, later[path].path.read_bytes())
            self.add(index, document)
        finally:
            self._bridge, self.drafts = [*self.drafts.values()], later

    def _write(self, path: Path, content: bytes) -> None:
        self.drafts[path] = draft = Draft(path, self._prefix)
        with writing(path), draft.open() as file:
            file.write(content)
            with suppress(PermissionError):  # some mounts have no modes
                draft.path.chmod(0o644)  # a web server must be able to read a new file, whatever the umask

    def commit(self, obsolete: Iterable[Path]) -> None:
        """Rename the drafts in the order in which they were added, then delete what nothing names now."""
        for draft in (*self._bridge, *self.drafts.values()):
            with writing(draft.target):
                draft.commit()
        with writing("the sitemap's folder"):
            _remove(obsolete)

    def discard(self) -> None:
        for draft in (*self._bridge, *self.drafts.values()):
            draft.discard()


def _zipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)
