"""The last few sitemaps of one output, kept beside the state so that one can be put back.

Each file is stored once, compressed, under the digest of its content, so a part that did not change costs nothing.
"""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, urljoin

from msgspec import DecodeError, Struct
from xxhash import xxh3_64_hexdigest, xxh3_128_hexdigest

from crawler.errors import UsageError
from crawler.files import replacing
from crawler.sitemap.writer.disk import contents
from crawler.sitemap.writer.layout import Layout, index_path
from crawler.sitemap.writer.output import DEFAULT_PATH, Output
from crawler.sitemap.writer.write import Staged, last_layout, stage_again
from crawler.store.database import decode_metadata, encode
from crawler.store.metadata import Baseline
from crawler.store.place import locked

MOST_EDITIONS = 4  # the current one among them
MOST_BYTES = 100 * 1024 * 1024  # the current one and the one before it are kept whatever their size

_MANIFEST = ".edition"


class Edition(Struct):
    """A copy of one sitemap as it was written, with its baseline. Fields are stored by name."""

    written_at: datetime
    folder: str  # with its links resolved
    entry_url: str
    layout: Layout
    baseline: Baseline
    files: dict[str, str] = {}  # digests by name: the parts, then the entry point
    news: dict[str, str] = {}
    is_quick: bool = False  # only quick runs have written it

    @property
    def digests(self) -> dict[str, str]:
        return self.files | self.news


class Editions:
    """The editions of an output that is a file. Change them only under the site's lock."""

    def __init__(self, output: Output, state: Path, output_key: str) -> None:
        self._output, self._path, self._state = output, output.path or DEFAULT_PATH, state
        self._real_folder = os.path.realpath(self._path.parent)
        self._folder = state.parent / "sitemaps" / f"{state.stem}-{xxh3_64_hexdigest(os.fsencode(output_key))[:8]}"

    def __len__(self) -> int:
        return len(self._manifests())

    def __iter__(self) -> Iterator[Edition]:
        """The newest first. A damaged one is left out."""
        return (edition for _, edition in self._read())

    def keep(self, sitemaps: Sequence[Staged], baseline: Baseline, *, is_quick: bool) -> None:
        """The sitemap that was just written, with any news sitemap."""
        main, *news = sitemaps
        edition = Edition(datetime.now(UTC), self._real_folder, main.entry_url, main.layout, baseline)
        edition.is_quick = is_quick
        self._add(edition, main.files, [staged.files[-1] for staged in news])

    def keep_what_is_there(self, layout: Layout | None, baseline: Baseline) -> None:
        """Before the first write on record, so that even that can be undone."""
        output, path, layout = self._output, self._path, last_layout(self._output, layout)
        entry_point = index_path(path, output) if layout.parts else path
        files = [*(path.with_name(part.name) for part in layout.parts), entry_point]
        with suppress(OSError):  # as when there is none
            written_at = datetime.fromtimestamp(max(file.stat().st_mtime for file in files), UTC)
            edition = Edition(written_at, self._real_folder, output.url_of(entry_point.name), layout, baseline)
            self._add(edition, files)

    def follow_a_deploy(self) -> None:
        """A new release's folder gets the last sitemap at once, so that it has one even if this run is held back."""
        if not os.path.lexists(self._path) and (last := next(iter(self), None)) and last.folder != self._real_folder:
            # A damaged copy is no reason not to build a new one.
            with locked(self._state), suppress(UsageError), self.staged(last, None) as sitemaps:
                for staged in sitemaps:
                    staged.commit()

    @contextmanager
    def staged(self, edition: Edition, layout: Layout | None) -> Iterator[list[Staged]]:
        """An earlier sitemap, then any news sitemap, ready to replace the files of `layout`."""

        def documents(digests: dict[str, str]) -> Iterator[tuple[str, bytes]]:
            return ((name, self._document(digest)) for name, digest in digests.items())

        name, url = self._path.name, edition.entry_url
        has_index_beside = name != next(reversed(edition.files))
        output = replace(self._output, public_url=urljoin(url, quote(name)) if has_index_beside else url)
        with ExitStack() as stack:
            main = stage_again(documents(edition.files), edition.layout, output, last_layout(output, layout))
            sitemaps = [stack.enter_context(main)]
            if edition.news:
                news = stage_again(documents(edition.news), Layout(), output.for_news, Layout())
                sitemaps.append(stack.enter_context(news))
            yield sitemaps

    def drop_newest(self) -> None:
        next(self._read())[0].unlink()

    def _add(self, edition: Edition, files: Sequence[Path], news: Sequence[Path] = ()) -> None:
        """Add these files as the newest edition, and let go of those beyond the limits."""
        self._folder.mkdir(parents=True, exist_ok=True)
        edition.files, edition.news = ({file.name: self._store(file) for file in some} for some in (files, news))
        number = max((int(path.stem) for path in self._manifests()), default=0)
        newest = next(iter(self), None)
        goes_on_quickly = bool(newest and newest.is_quick and edition.is_quick)
        if newest and newest.digests == edition.digests:
            edition.written_at, edition.is_quick = newest.written_at, goes_on_quickly
        elif not goes_on_quickly:  # a day's quick runs share one edition, or they would crowd out the nights
            number += 1
        self._write(f"{number:08}{_MANIFEST}", encode(edition))
        self._trim()

    def _document(self, digest: str) -> bytes:
        try:
            return zlib.decompress((self._folder / digest).read_bytes())
        except (OSError, zlib.error):
            raise UsageError(f"The earlier sitemap in {self._folder} is damaged, so nothing was put back.") from None

    def _manifests(self) -> list[Path]:
        return sorted(self._folder.glob(f"{'[0-9]' * 8}{_MANIFEST}"), reverse=True)

    def _read(self) -> Iterator[tuple[Path, Edition]]:
        for path in self._manifests():
            with suppress(OSError, DecodeError, UnicodeError):
                yield path, decode_metadata(path.read_bytes(), Edition)

    def _store(self, file: Path) -> str:
        digest = xxh3_128_hexdigest(document := contents(file, -1))
        if not (self._folder / digest).exists():
            self._write(digest, zlib.compress(document, 1))
        return digest

    def _write(self, name: str, content: bytes) -> None:
        with replacing(self._folder / name) as file:
            file.write(content)

    def _trim(self) -> None:
        sizes, kept = {path.name: path.stat().st_size for path in self._folder.iterdir()}, set[str]()
        for count, (path, edition) in enumerate(self._read(), 1):
            with_it = kept | {path.name, *edition.digests.values()}
            if count > MOST_EDITIONS or (count > 2 and sum(sizes.get(name, 0) for name in with_it) > MOST_BYTES):
                break
            kept = with_it
        for name in sizes.keys() - kept:
            (self._folder / name).unlink()


def has_been_replaced(edition: Edition, folder: Path) -> bool:
    """Another sitemap is in the output's folder, as when a run was killed before it could keep its own."""
    name, digest = next(reversed(edition.files.items()))
    return (folder / name).exists() and xxh3_128_hexdigest(contents(folder / name, -1)) != digest
