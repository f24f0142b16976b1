"""Reads sitemaps and, through their indexes, every file that they name, each once."""

import asyncio
import os
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from ada_url import URL

from crawler.sitemap.reader.raw import Batch, Defect, Item, SitemapFile
from crawler.sitemap.reader.read import UnreadableError, read_file

MAX_FILES = 10_000
MAX_INDEX_DEPTH = 5  # the protocol allows 1
_OPENED_AHEAD = 4
_MAX_FOLDER_DEPTH = 10

OpenUrl = Callable[[str], Awaitable[BinaryIO]]


async def read_all(
    locations: Sequence[str | Path], open_url: OpenUrl | None = None, *, any_list: bool = False
) -> AsyncGenerator[Batch, None]:
    """The batches of each file in turn. `open_url` raises `UnreadableError`; its streams are closed here."""
    tree = _Tree(locations, any_list=any_list)
    ahead: deque[tuple[SitemapFile, asyncio.Task[BinaryIO]]] = deque()
    try:
        while tree.waiting or ahead:
            while tree.waiting and len(ahead) < _OPENED_AHEAD:
                file = tree.waiting.popleft()
                ahead.append((file, asyncio.create_task(_open(file, open_url))))
            file, opening = ahead.popleft()
            try:
                for batch in tree.read(file, await opening):
                    yield batch
                    await asyncio.sleep(0)  # parsing a large file must not starve the requests in flight
            except UnreadableError as error:
                yield _unreadable(file, error)
    finally:
        for _, opening in ahead:
            opening.cancel()
        for stream in await asyncio.gather(*(opening for _, opening in ahead), return_exceptions=True):
            if not isinstance(stream, BaseException):
                stream.close()


def read_local(path: Path) -> Iterator[Batch]:
    """`read_all` for a local file, with no need of an event loop."""
    tree = _Tree([path])
    while tree.waiting:
        file = tree.waiting.popleft()
        try:
            yield from tree.read(file, _open_local(file))
        except UnreadableError as error:
            yield _unreadable(file, error)


class _Tree:
    """The files that are known, and those of them that are still to be read."""

    def __init__(self, locations: Sequence[str | Path], *, any_list: bool = False) -> None:
        self._files = {root: SitemapFile(root, any_list=any_list) for root in map(_location, locations)}
        self.waiting = deque(self._files.values())

    def read(self, file: SitemapFile, stream: BinaryIO) -> Iterator[Batch]:
        with stream:
            for batch in read_file(file, stream):
                if file.kind == "index" and (refusal := self._follow(file, batch.items)):
                    file.complete = False
                    yield Batch(file, batch.items, [*batch.defects, refusal])
                    return
                yield batch

    def _follow(self, index: SitemapFile, items: list[Item]) -> Defect | None:
        for item in items:
            location = _child_location(index.location, item.loc)
            if location is None:
                continue  # a fault of the loc, which the checks name
            if location not in self._files:
                if index.depth >= MAX_INDEX_DEPTH:
                    message = f"Reading stopped at the limit of {MAX_INDEX_DEPTH} indexes inside each other."
                    return Defect("index-too-deep", message, item.line)
                if len(self._files) >= MAX_FILES:
                    message = f"Reading stopped at the limit of {MAX_FILES:,} sitemap files."
                    return Defect("too-many-sitemaps", message, item.line)
                self._files[location] = SitemapFile(location, index.depth + 1)
                self.waiting.append(self._files[location])
            child = self._files[location]
            child.listed_by = child.listed_by or item
        return None


def _location(given: str | Path) -> str | Path:
    return given if isinstance(given, str) and given.lower().startswith(("http://", "https://")) else Path(given)


def _child_location(index: str | Path, loc: str) -> str | Path | None:
    try:
        url = URL(loc, base=index if isinstance(index, str) else "http://localhost/")
    except ValueError:
        return None
    if not loc or url.protocol not in ("http:", "https:"):
        return None
    if isinstance(index, Path):
        return _beside(index.parent, url.pathname + url.search)
    return url.href.partition("#")[0]


def _beside(folder: Path, url_path: str) -> Path:
    """The file for /a/b.xml is a/b.xml in the folder if that exists, and otherwise b.xml."""
    names = [name for name in unquote(url_path).replace("\\", "/").split("/") if name not in ("", ".", "..")]
    names = names[-_MAX_FOLDER_DEPTH:] or ["index.xml"]
    paths = [folder.joinpath(*names[start:]) for start in range(len(names))]
    return next(filter(os.path.isfile, paths), paths[-1])


async def _open(file: SitemapFile, open_url: OpenUrl | None) -> BinaryIO:
    if isinstance(file.location, Path):
        return _open_local(file)
    if open_url is None:
        raise UnreadableError("It is a URL, and only local files can be read here.")
    stream = await open_url(file.location)
    file.status = 200
    return stream


def _open_local(file: SitemapFile) -> BinaryIO:
    path = Path(file.location)
    try:
        if file.depth and file.listed_by:
            folder = Path(file.listed_by.file).parent
            if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
                raise UnreadableError(f"It is not in the folder of the index that lists {file.listed_by.loc}")
        return path.open("rb")
    except (OSError, ValueError) as error:
        raise UnreadableError(f"It cannot be opened: {getattr(error, 'strerror', error)}.") from error


def _unreadable(file: SitemapFile, error: UnreadableError) -> Batch:
    file.status = error.status
    return Batch(file, [], [Defect("sitemap-unreadable", str(error))])
