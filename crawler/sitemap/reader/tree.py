"""Reads sitemaps and, through their indexes, every file that they name, each once."""

import asyncio
import os
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

from crawler.sitemap.reader.raw import Batch, Defect, Item, SitemapFile
from crawler.sitemap.reader.read import UnreadableError, read_file
from crawler.urls.normal import split_url
from crawler.urls.resolve import absolute

MAX_FILES = 10_000
MAX_INDEX_DEPTH = 5  # the protocol allows 1
_OPENED_AHEAD = 4
_MAX_FOLDER_DEPTH = 10

OpenUrl = Callable[[str], Awaitable[BinaryIO]]


async def read_all(
    locations: Sequence[str | Path], open_url: OpenUrl | None = None, *, any_list: bool = False, only_ours: bool = False
) -> AsyncGenerator[Batch, None]:
    """The batches of each file in turn. `open_url` raises `UnreadableError`; its streams are closed here.

    An index of ours may also name other people's sitemaps. Those are not on disk, and not wanted with `only_ours`.
    """
    tree = _Tree(locations, any_list=any_list, only_ours=only_ours or not open_url)
    ahead: deque[tuple[SitemapFile, asyncio.Task[BinaryIO]]] = deque()
    try:
        while tree.waiting or ahead:
            for _ in range(min(len(tree.waiting), _OPENED_AHEAD - len(ahead))):
                file = tree.waiting.popleft()
                ahead.append((file, asyncio.create_task(_open(file, open_url))))
            file, opening = ahead[0]
            await asyncio.wait([opening])
            for batch in tree.read(file, opening.result):
                yield batch
                await asyncio.sleep(0)  # parsing a large file must not starve the requests in flight
            ahead.popleft()
    finally:
        for _, opening in ahead:
            opening.cancel()
        for stream in await asyncio.gather(*(opening for _, opening in ahead), return_exceptions=True):
            if not isinstance(stream, BaseException):
                stream.close()


def read_local(path: Path) -> Iterator[Batch]:
    """`read_all` for a local file, with no need of an event loop."""
    tree = _Tree([path], any_list=False, only_ours=True)
    while tree.waiting:
        yield from tree.read(file := tree.waiting.popleft(), partial(_open_local, file))


class _Tree:
    """The files that are known, and those of them that are still to be read."""

    def __init__(self, locations: Sequence[str | Path], *, any_list: bool, only_ours: bool) -> None:
        self._files = {root: SitemapFile(root, any_list=any_list) for root in map(_location, locations)}
        self._only_ours = only_ours
        self.waiting = deque(self._files.values())

    def read(self, file: SitemapFile, open_file: Callable[[], BinaryIO]) -> Iterator[Batch]:
        try:
            stream = open_file()
        except UnreadableError as error:
            file.status = error.status
            yield Batch(file, [], [Defect("sitemap-unreadable", str(error))])
            return
        with stream:
            for batch in read_file(file, stream):
                if file.kind == "index" and (refusal := self._follow(file, batch.items)):
                    file.complete = False
                    yield Batch(file, batch.items, [*batch.defects, refusal])
                    return
                yield batch

    def _follow(self, index: SitemapFile, items: list[Item]) -> Defect | None:
        if self._only_ours and index.is_our_index:
            items = [item for item in items if item.lastmod]  # we date only our own parts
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
    if not loc:
        return None
    if isinstance(index, str):
        return absolute(index, loc)
    return (url := absolute("http://localhost/", loc)) and _beside(index.parent, split_url(url)[1])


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
