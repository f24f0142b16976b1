"""Something wrong with a site or its sitemap."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning"]


class Finding(Struct, frozen=True, omit_defaults=True, gc=False):
    """One fault, at one URL."""

    check: str
    severity: Severity
    url: str  # the URL at fault
    message: str
    fix: str
    file: str | None = None  # the sitemap file that holds the fault
    line: int | None = None
    found_on: tuple[str, ...] = ()  # the first of the pages that link to `url`
    links_in: int = 0  # how many there are in all
    cause: str = ""  # what groups it with others: the check's name, or a shared cause such as "trailing slash"
    since: Literal["new", "old"] | None = None  # against an earlier report
    target: str | None = None  # the page's own address, if `url` is another spelling of it
    count: int = 1  # more only where it stands for those past the limit on findings
    refers_to: str | None = None  # the language version or the canonical that `url` names, if the fault is there
    pattern: str | None = None  # of a missing page: its URL pattern
