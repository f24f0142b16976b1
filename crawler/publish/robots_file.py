"""Declare the sitemap in a local robots.txt. The work is done on bytes, so that every other byte is kept."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from crawler.errors import UsageError
from crawler.publish.remote import FILE_MODE

_SITEMAP_LINE = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)", re.IGNORECASE)
_SCHEME_AND_HOST = re.compile(r"^(?:https?:)?//(?:www\.)?([^/]*)", re.IGNORECASE)


def check_robots_file(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises in a folder that we may not enter
        if not (os.access(path.parent, os.W_OK) and path.parent.is_dir()):
            raise UsageError(f"--robots-file {path} cannot be created: its folder is missing or read-only.")
    elif not (path.is_file() and os.access(path, os.R_OK | os.W_OK)):
        raise UsageError(f"--robots-file {path} is not a file that this user can read and write.")
    elif b"\0" in path.read_bytes():
        raise UsageError(
            f"--robots-file {path} is UTF-16 or binary, which search engines do not read. Save it as UTF-8."
        )


def declare_sitemap(path: Path, sitemap_url: str, former_url: str | None) -> bool:
    """Make the file name `sitemap_url`, and say whether that changed it."""
    if not path.exists():
        path.touch()
        path.chmod(FILE_MODE)
    old = path.read_bytes()
    new = with_sitemap(old, sitemap_url, former_url)
    if new != old:
        # In place and never empty: the file keeps its owner, mode and links, and may be a container's mount.
        with path.open("r+b") as file:
            file.write(new)
            file.truncate()
    return new != old


def with_sitemap(robots: bytes, sitemap_url: str, former_url: str | None = None) -> bytes:
    """`robots` with our line updated, or else added. The lines of other sitemaps stay."""
    lines = {unquote(line[1]): line for line in _SITEMAP_LINE.finditer(robots)}
    if unquote(sitemap_url) in lines:
        return robots
    for url, line in lines.items():
        if url == unquote(former_url or "") or _is_outdated_form(url, unquote(sitemap_url)):
            return robots[: line.start(1)] + sitemap_url.encode() + robots[line.end(1) :]
    newline = found[0] if (found := re.search(rb"\r\n?|\n", robots)) else b"\n"
    if robots and not robots.endswith((b"\n", b"\r")):
        robots += newline
    return robots + b"Sitemap: " + sitemap_url.encode() + newline


def _is_outdated_form(url: str, sitemap_url: str) -> bool:
    """Whether `url` is the same sitemap with another scheme, with or without `www.`, or as a bare path."""
    bare, wanted = (_SCHEME_AND_HOST.sub(lambda host: host[1].lower(), each) for each in (url, sitemap_url))
    return bare in (wanted, _SCHEME_AND_HOST.sub("", sitemap_url))
