"""What a user means by a source: a URL, a bare host name, or a folder."""

import os
import re
from typing import Any
from urllib.parse import unquote

from ada_url import URL

from crawler.errors import UsageError
from crawler.settings.options import Settings
from crawler.settings.values import web_url
from crawler.urls.typed import HOST

_SCHEME = re.compile(r"[a-z][a-z\d+.-]*://|https?:", re.IGNORECASE)
_BARE_HOST = re.compile(rf"(?:[^/\\\s]*@)?(?:{HOST}|[\w-]+:\d+)(?:[/?#].*)?", re.IGNORECASE)
_MISTYPED_SCHEME = re.compile(r"https?[;/]|h?t+ps?:/", re.IGNORECASE)


def parse_source(settings: Settings) -> dict[str, Any]:
    """The settings that the source, as typed, stands for."""
    typed = settings.source.strip()
    has_scheme, is_host = bool(_SCHEME.match(typed)), bool(_BARE_HOST.fullmatch(typed))
    if not has_scheme and os.path.isdir(typed) and (settings.base_url or not is_host):  # noqa: PTH112
        if not settings.base_url:
            raise UsageError(f"{typed} is a folder. Say where it is served, as in --base-url https://example.com")
        return {"source": os.path.abspath(typed)}  # noqa: PTH100
    url = typed if has_scheme else f"https://{typed}"
    try:
        if not (has_scheme or is_host) or (not has_scheme and _MISTYPED_SCHEME.match(typed)):
            raise ValueError
        source, parts = web_url(url), URL(url)
    except ValueError:
        raise UsageError(
            f"{without_password(typed)!r} is not a web address, a host name or a folder. Give one such as https://example.com"
        ) from None
    user = settings.user or (f"{unquote(parts.username)}:{unquote(parts.password)}" if parts.username else None)
    return {"source": source, "user": user, "may_use_http": not has_scheme and not (user or settings.header)}


def host_of(typed: str) -> str:
    """The host and port of a URL or a host name, without `www.`. Empty for what is neither."""
    try:
        return URL(f"https://{typed}" if _BARE_HOST.fullmatch(typed) else typed).host.removeprefix("www.")
    except ValueError:
        return ""


def without_password(typed: str) -> str:
    """Of text that may be no valid URL, as when a password holds a slash."""
    return re.sub(r"^(\w+://)?[^/]*:.*@|^(\w+://)?[^/]*@", r"\1\2", typed)
