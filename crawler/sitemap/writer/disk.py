"""Replace a set of files so that a reader, a full disk or a kill never meets half of one."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from crawler.errors import DeliveryError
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
        self.targets: dict[Path, Path] = {}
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
        if not always and contents(path, len(document) + 1) == document:
            return False
        self._write(path, gzip.compress(document, compresslevel=6, mtime=0) if _zipped(path) else document)
        return True

    def bridge(self, stand_ins: Mapping[Path, Path], index: Path, document: bytes) -> None:
        """Before any other rename, put copies of these files' drafts in place, and then an index that names them."""
        later, self.targets = self.targets, {}
        draft_of = {target: draft for draft, target in later.items()}
        try:
            for path, stand_in in stand_ins.items():
                with writing(stand_in):
                    self._write(stand_in, draft_of[Path(os.path.realpath(path))].read_bytes())
            self.add(index, document)
        finally:
            self.targets |= later

    def _write(self, path: Path, content: bytes) -> None:
        target = Path(os.path.realpath(path))
        draft = target.with_name(self._prefix + os.urandom(4).hex())
        self.targets[draft] = target
        with writing(path), draft.open("xb") as file:
            file.write(content)
            file.flush()
            _give_access(draft, like=target)
            os.fsync(file.fileno())

    def commit(self, obsolete: Iterable[Path]) -> None:
        """Rename the drafts in the order in which they were added, then delete what nothing names now."""
        for draft, target in self.targets.items():
            with writing(target):
                draft.replace(target)
            _sync(target.parent)
        with writing("the sitemap's folder"):
            _remove(obsolete)

    def discard(self) -> None:
        with suppress(OSError):
            _remove(self.targets)


def _zipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def _give_access(draft: Path, like: Path) -> None:
    """A web server must be able to read a new file whatever the umask, and a replaced one as before."""
    old = like.stat() if like.exists() else None
    if old and hasattr(os, "chown"):
        with suppress(OSError):  # any member may set the group, but only root the owner
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(PermissionError):  # some mounts have no modes
        draft.chmod(old.st_mode if old else 0o644)


def _sync(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
