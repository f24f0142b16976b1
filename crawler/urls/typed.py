"""Addresses as people type them, and as the names of files."""

import re

# A price, a date or a version number is no host.
HOST = r"(?:localhost|\[[\da-f:.]+]|\d{1,3}(?:\.\d{1,3}){3}|(?:[\w-]+\.)+[^\W\d][\w-]+\.?)(?::\d+)?"

_URL_START = re.compile(rf"https?://|{HOST}/", re.IGNORECASE)


def starts_as_url(text: str) -> bool:
    """A host alone is not enough: sitemap.xml looks like one."""
    return _URL_START.match(text) is not None


def as_file_name(address: str, *, squeeze: bool = False) -> str:
    """With `_` for each character that a file's name may not hold or, with `squeeze`, for each run of them."""
    return re.sub(r"[^\w.-]+" if squeeze else r"[^\w.-]", "_", address)
