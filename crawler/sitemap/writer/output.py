"""Where a sitemap goes, and what its files are called."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urljoin

from crawler.errors import UsageError
from crawler.sitemap.entry import MAX_BYTES_PER_FILE, MAX_URLS_PER_FILE

DEFAULT_PATH = Path("sitemap.xml")
SUFFIXES = (".xml", ".xml.gz", ".txt", ".txt.gz", ".rss", ".atom", ".html")


@dataclass(frozen=True)
class Output:
    """Where a sitemap is written and served, and the limits of its files."""

    path: Path | None  # None is standard output
    public_url: str  # where `path` is served; the parts are its siblings
    max_urls: int = MAX_URLS_PER_FILE
    max_bytes: int = MAX_BYTES_PER_FILE
    title: str = "Site map"  # for feeds and the HTML site map
    extensions: frozenset[str] = frozenset()  # any of "image", "video", "news" and "xhtml"
    added: tuple[str, ...] = ()  # the URLs of other people's sitemaps, which the index names too

    @property
    def name(self) -> str:
        return self.path.name if self.path else "-.xml"

    @property
    def suffix(self) -> str:
        return next((suffix for suffix in SUFFIXES if self.name.lower().endswith(suffix)), "")

    @property
    def stem(self) -> str:
        return self.name[: -len(self.suffix)]

    @property
    def can_be_index(self) -> bool:
        return self.suffix.startswith(".xml")

    @property
    def for_news(self) -> "Output":
        """The news sitemap beside a file. It is never split, and no part or index can have its name."""
        name = f"{self.stem}-news.xml"
        return Output(self.path and self.path.with_name(name), self.url_of(name), extensions=frozenset({"news"}))

    def part_name(self, number: int, group: str = "") -> str:
        return f"{self.stem}-{group and f'{group}-'}{number}{self.suffix}"

    def group_of(self, name: str) -> str | None:
        """The word in a part's name, which may be empty. None for a name that no part can have."""
        match = re.fullmatch(rf"{re.escape(self.stem)}-(?:([^/\\.]+)-)?\d+{re.escape(self.suffix)}", name)
        return match and (match[1] or "")

    def is_part_name(self, name: str) -> bool:
        return self.group_of(name) is not None

    def url_of(self, name: str) -> str:
        return self.public_url if name == self.name else urljoin(self.public_url, quote(name))


def check_output(output: Output) -> None:
    """Raise UsageError for an output that could not be written, before any work is spent on it."""
    for unit, limit, ceiling in (
        ("URLs", output.max_urls, MAX_URLS_PER_FILE),
        ("bytes", output.max_bytes, MAX_BYTES_PER_FILE),
    ):
        if not 1 <= limit <= ceiling:
            raise UsageError(f"A sitemap file cannot be limited to {limit:,} {unit}: use 1 to {ceiling:,}.")
    if output.path is None:
        return
    try:
        _check_path(output.path)
    except OSError as error:
        raise UsageError(f"Cannot write {output.path}: {error.strerror}. Choose another path.") from error
    if not output.suffix:
        raise UsageError(f"Cannot tell which form {output.path} should have: end it in {', '.join(SUFFIXES)}.")


def _check_path(path: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        path.stat()  # from Python 3.14 on, the tests below hide errors such as a name that is too long
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Name a file, such as {path / 'sitemap.xml'}.")
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not a regular file. Name one, or use - for standard output.")
    for folder in folders_of(path):
        if not folder.is_dir():
            raise UsageError(f"Cannot write {path}: there is no folder {folder}. Create it first.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise UsageError(f"Cannot write {path}: {folder} is not writable. Allow it, or choose another.")


def folders_of(path: Path) -> tuple[Path, Path]:
    """Parts go beside the path, and the file itself goes wherever a symbolic link sends it."""
    return path.parent, Path(os.path.realpath(path)).parent
