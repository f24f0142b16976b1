"""The result of a run on one site, as every view of it sees it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from crawler.findings import Finding

Standing = Literal[
    "listed",  # a build lists it
    "unlinked",  # the last build listed it, and nothing leads to it now
    "right",  # the site's sitemap lists it, and should
    "wrong",  # it lists it, and should not
    "missing",  # it does not list it, and should
    "unverified",  # the server would not say what is there
    "unchecked",  # it was not asked for, or the sitemap that might list it was not read whole
    "left-out",  # no sitemap lists it, and none should
]


class UrlRow(Struct):
    """One URL that the crawl saw."""

    url: str
    listed: bool  # it belongs in the sitemap
    reason: str | None  # why it does not
    status: int | None
    depth: int | None  # clicks from the start page
    found_on: str | None
    detail: str | None = None  # the reason in words: a redirect's target, an error's cause
    lastmod: str | None = None
    change: str | None = None  # since the last build: "added", "changed" or "removed"
    in_sitemap: bool | None = None  # in an audit: the site's own sitemap lists it
    standing: Standing = "unchecked"
    title: str | None = None
    target: str | None = None  # where it redirects, its canonical, or the page that it repeats
    links_in: int | None = None  # how many pages link to it; None without a crawl
    sitemap_lastmod: str | None = None  # in an audit: the date that the site's own sitemap gives


class Changes(Struct):
    added: int = 0
    changed: int = 0
    removed: int = 0


class Summary(Struct, kw_only=True):
    site: str
    command: str  # "build", "audit" or "check"
    listed: int = 0
    complete: bool = False  # no limit, block or interruption cut the crawl
    left_out: dict[str, int] = {}  # how many URLs, by reason
    exit_code: int = 0
    error: str | None = None  # why there is no trustworthy result
    notes: list[str] = []
    started_at: str = ""
    seconds: float = 0.0
    requests: int = 0
    bytes_read: int = 0
    output: str | None = None
    files: list[str] = []  # the sitemap files that the output consists of
    written: bool = False  # at least one of them changed
    changes: Changes | None = None  # None on a first build
    sitemap_state: str | None = None  # audit: "declared", "undeclared", "missing", "blocked" or "broken"
    sitemaps: list[str] = []  # audit and check: the sitemap files that were read
    sitemap_urls: int | None = None  # and how many URLs they list
    standings: dict[str, int] = {}  # audit: how many URLs, by standing
    compared_with: str | None = None  # audit: when the earlier report's run started
    outcome: str | None = None  # build: "written", "unchanged", "held", "unfinished" or "failed"; None for a dry run
    upload: str | None = None  # with --publish: "uploaded", "unchanged" or "failed"


@dataclass
class Report:
    summary: Summary
    findings: list[Finding] = field(default_factory=list)
    # A function, so that a million rows can be streamed, and more than once.
    urls: Callable[[], Iterator[UrlRow]] = lambda: iter(())
    pause_seconds: float = 0.0  # what the host was still owed at the end, by Crawl-delay or Retry-After
    fixed: list[Finding] = field(default_factory=list)  # the findings of an earlier report that are gone
