"""What uploading needs from a server, whatever its protocol."""

import asyncio
import contextlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import ClassVar, ParamSpec, TypeVar

from yarl import URL

from crawler.publish.destinations import Destinations

FILE_MODE, FOLDER_MODE = 0o644, 0o755  # the web server is seldom the user who uploads

P = ParamSpec("P")
T = TypeVar("T")


class Remote(ABC):
    """One folder on a server."""

    errors: ClassVar[tuple[type[Exception], ...]]  # what its library raises when a server fails or refuses

    def __init__(self, url: URL, destinations: Destinations) -> None:
        self.url = url
        self.destinations = destinations
        self.chmod_refusal: str | None = None  # the server's words, if it left a file that others may not read

    @abstractmethod
    async def log_in(self) -> None: ...

    async def prove_login(self) -> None:  # noqa: B027
        """For a protocol in which a wrong login shows only when it is used."""

    @abstractmethod
    async def enter_folder(self) -> None:
        """Create it if it is missing."""

    @abstractmethod
    async def size(self, name: str) -> int | None:
        """None if there is no such file, or if the server will not say."""

    @abstractmethod
    async def put(self, file: Path) -> None:
        """Store the file under its own name. A reader never sees a half of it."""

    @abstractmethod
    async def delete(self, name: str) -> None: ...

    @abstractmethod
    def close(self) -> None:
        """Hang up without waiting, in whatever state the connection is."""


class RenamingRemote(Remote):
    """A folder in which a file can be read while it is written, and so is written under another name."""

    @abstractmethod
    async def write(self, file: Path, name: str) -> None: ...

    @abstractmethod
    async def rename(self, old: str, new: str) -> None: ...

    async def put(self, file: Path) -> None:
        # The name is fixed, so that the next run uses up what a killed one left behind.
        temporary = f"{file.name}.uploading"
        try:
            await self.write(file, temporary)
            await self._replace(temporary, file.name)
        except self.errors:
            await self._discard(temporary)
            raise

    async def _replace(self, temporary: str, name: str) -> None:
        try:
            await self.rename(temporary, name)
        except self.errors:
            if await self.size(name) is None:
                raise
            await self._swap(temporary, name)

    async def _swap(self, temporary: str, name: str) -> None:
        """Some servers, on Windows above all, will not rename over a file. The old one steps aside."""
        aside = f"{name}.replaced"
        await self._discard(aside)
        await self.rename(name, aside)
        try:
            await self.rename(temporary, name)
        except self.errors:
            await self.rename(aside, name)
            raise
        await self._discard(aside)

    async def _discard(self, name: str) -> None:
        with contextlib.suppress(*self.errors):
            await self.delete(name)


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Like `asyncio.to_thread`, but a call that is stuck cannot keep the process from ending."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def call() -> None:
        try:
            outcome.set_result(function(*args, **kwargs))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return await asyncio.wrap_future(outcome)
