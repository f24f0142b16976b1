"""A folder of built pages, answering as a static host would."""

import mimetypes
import os
import re
from collections.abc import Iterator, Mapping
from email.utils import formatdate
from hashlib import file_digest
from pathlib import Path
from stat import S_ISREG
from time import time
from urllib.parse import quote, unquote_to_bytes

from msgspec import Struct
from multidict import CIMultiDict

from crawler.fetch.response import BodyLimit, Failure, Outcome, Response, lacks_descriptor
from crawler.parse.kinds import DOCUMENT_TYPES
from crawler.urls.normal import split_url

_INDEXES = ("index.html", "index.htm")
# What generators write for a host to serve in place of other pages.
_FALLBACK = re.compile(r"(?P<folder>(?:.*/(?=404))?)(?:404|200|403|500|50x|_not-found)(?P<ending>(?:/index)?\.html?)")
_OWNERSHIP_PROOF = re.compile(r"(?:google|yandex_)[0-9a-f]{16}\.html")
# A file this young has the date of the build, not of its last change.
_JUST_BUILT_SECONDS = 3600


class Folder(Struct, frozen=True):
    """A folder of files, read as if a web server served it."""

    root: str
    public_folder: str  # the path under which it is served
    clean_urls: bool = False  # about.html is at /about alone, as on Netlify and Cloudflare Pages

    def targets(self, media_types: frozenset[str]) -> Iterator[str]:
        """Every file of these types, linked or not."""
        real_root = os.path.realpath(self.root)
        for parent, folders, files in os.walk(self.root, followlinks=True):
            here = Path(parent)
            outer = {real_root, *(os.path.realpath(above) for above in (here, *here.parents))}
            # A link to a folder that holds it would never end.
            folders[:] = sorted(n for n in folders if n[0] != "." and os.path.realpath(here / n) not in outer)
            for name in sorted(files):
                if name[0] != "." and _type_of(name) in media_types and not _OWNERSHIP_PROOF.fullmatch(name):
                    path = (here / name).relative_to(self.root).as_posix()
                    yield self._shortest(self.public_folder + quote(os.fsencode(path), safe="/!$&'()*+,;=:@"))

    async def fetch(self, url: str, headers: Mapping[str, str], body_limit: BodyLimit) -> Response:
        target = split_url(url)[1].partition("?")[0]
        try:
            if f"{target}/" == self.public_folder:
                return _redirect(url, self.public_folder)
            if (path := self._path_of(target)) is None:
                return Response(url, Outcome(404))
            is_folder = target.endswith("/")
            candidates = [path / index for index in _INDEXES] if is_folder else [path, Path(f"{path}.html")]
            if not (file := next(filter(_is_file, candidates), None)):
                return _redirect(url, f"{target}/") if not is_folder and path.is_dir() else Response(url, Outcome(404))
            if self._is_fallback(file):
                return Response(url, Outcome(404))
            if self.clean_urls and file == path and (shortest := self._shortest(target)) != target:
                return _redirect(url, shortest)
            return _read(url, file, body_limit)
        except PermissionError:
            return Response(url, Outcome(403, message="the file may not be read"))
        except (OSError, ValueError) as error:  # as a rule, no file can have that name
            return Response(url, Outcome(0, Failure.NO_DESCRIPTOR) if lacks_descriptor(error) else Outcome(404))

    def _shortest(self, target: str) -> str:
        """The address of a file, from its whole path."""
        if (name := target.rpartition("/")[2]) in _INDEXES:
            return target.removesuffix(name)
        return target.removesuffix(".html") if self.clean_urls else target

    def _is_fallback(self, file: Path) -> bool:
        """Unless 402 is beside it: then it is one of a numbered series, such as /page/404/."""
        match = _FALLBACK.fullmatch(file.relative_to(self.root).as_posix())
        return bool(match and not Path(self.root, f"{match['folder']}402{match['ending']}").exists())

    def _path_of(self, target: str) -> Path | None:
        if target == "/robots.txt":
            return Path(self.root, "robots.txt")
        if not target.startswith(self.public_folder):
            return None
        names = [os.fsdecode(unquote_to_bytes(name)) for name in target[len(self.public_folder) :].split("/")]
        if any(name.startswith(".") or "/" in name or "\\" in name for name in names):
            return None
        return Path(self.root, *names)


def _type_of(name: str) -> str:
    """page.html.gz is a compressed copy, and no page."""
    media_type, compression = mimetypes.guess_type(f"/{name}")
    return media_type if media_type and not compression else "application/octet-stream"


def _is_file(path: Path) -> bool:
    """`Path.is_file` would take a folder that may not be read for a page that is gone."""
    try:
        return S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False


def _redirect(url: str, location: str) -> Response:
    return Response(url, Outcome(301), CIMultiDict(Location=location))


def _read(url: str, file: Path, body_limit: BodyLimit) -> Response:
    content_type = _type_of(file.name)
    headers, stat = CIMultiDict({"Content-Type": content_type}), file.stat()
    headers["Content-Length"] = str(stat.st_size)
    if content_type in DOCUMENT_TYPES:  # its headers are all that tells whether it has changed, so they hold no date
        with file.open("rb") as stream:
            headers["ETag"] = file_digest(stream, "sha256").hexdigest()
    elif time() - stat.st_mtime > _JUST_BUILT_SECONDS:
        headers["Last-Modified"] = formatdate(stat.st_mtime, usegmt=True)
    limit = body_limit(200, content_type)
    with file.open("rb") as stream:
        body = stream.read(min(limit, stat.st_size))
    return Response(url, Outcome(200, size=len(body)), headers, body, cut=0 < limit < stat.st_size)
