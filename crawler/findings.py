"""Something wrong with a site or its sitemap."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]


class Finding(Struct, frozen=True, omit_defaults=True):
    check: str
    severity: Severity
    url: str  # the URL at fault
    message: str
    fix: str
    file: str | None = None  # the sitemap file that holds the fault
    line: int | None = None
    found_on: tuple[str, ...] = ()  # pages that link to `url`
