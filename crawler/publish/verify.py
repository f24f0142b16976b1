"""Is the public sitemap the one that was just written?"""

import gzip
import re
from collections.abc import Awaitable, Callable
from pathlib import Path

FetchPublic = Callable[[str], Awaitable[bytes]]

_WEB_PAGE = re.compile(rb"\s*<(!doctype html|html)", re.IGNORECASE)


async def find_mismatch(file: Path, url: str, fetch_public: FetchPublic, *, published: bool) -> str | None:
    """What is wrong with the copy of `file` at `url` and the likely cause, or None."""
    misplaced = (
        "--publish does not name the folder that is served there"
        if published
        else f"{file} is not deployed yet, or is served at another address (--sitemap-url)"
    )
    try:
        served = await fetch_public(url)
    except OSError as error:
        if "HTTP 403" in str(error):
            return f"{url} could not be fetched ({error}). The file's mode, or a rule of the web server, forbids it."
        return f"{url} could not be fetched ({error}). It may be that {misplaced}."
    written = file.read_bytes()
    # Some servers send a .gz file with Content-Encoding: gzip, and then it arrives unpacked.
    if served == written or (file.suffix == ".gz" and served == gzip.decompress(written)):
        return None
    if _WEB_PAGE.match(served) and file.suffix != ".html":
        return f"{url} answers with a web page. A catch-all route or a login hides the file, or {misplaced}."
    return f"{url} is stale: it differs from the new sitemap. A cache or CDN holds an old copy, or {misplaced}."
