"""Replacing a file so that a reader, a full disk or a kill never meets half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class Draft:
    """The next content of a file, under a hidden name beside it until `commit`. Each step raises OSError."""

    def __init__(self, path: Path, prefix: str = ".draft-") -> None:
        self.target = Path(os.path.realpath(path))  # a symbolic link stays one
        self.path = self.target.with_name(prefix + os.urandom(4).hex())

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with self.path.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    def commit(self) -> None:
        with suppress(FileNotFoundError):
            self._give_access(like=self.target.stat())
        self.path.replace(self.target)
        _sync(self.target.parent)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def _give_access(self, like: os.stat_result) -> None:
        """Whoever could read the old file can read the new one."""
        with suppress(OSError, AttributeError):  # any member may set the group, only root the owner, and Windows none
            os.chown(self.path, -1, like.st_gid)
            os.chown(self.path, like.st_uid, -1)
        with suppress(PermissionError):  # some mounts have no modes
            self.path.chmod(like.st_mode)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` whole, or not at all. Raises OSError."""
    draft = Draft(path)
    try:
        with draft.open() as file:
            yield file
        draft.commit()
    finally:
        draft.discard()


def _sync(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
