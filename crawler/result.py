"""The result of a run on one site, as every view of it sees it."""

import pickle
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from crawler.findings import Finding

Standing = Literal[
    "listed",  # a build lists it
    "unlinked",  # the last build listed it, and nothing leads to it now
    "right",  # the site's sitemap lists it, and should
    "wrong",  # it lists it, and should not
    "missing",  # it does not list it, and should
    "misspelt",  # it lists it only under another spelling of its address
    "unverified",  # the server would not say what is there
    "unchecked",  # it was not asked for, or the sitemap that might list it was not read whole
    "left-out",  # no sitemap lists it, and none should
]


class UrlRow(Struct):
    """One URL that the crawl saw."""

    url: str
    listed: bool  # it belongs in the sitemap
    reason: str | None  # why it does not or, in an audit, why the site's sitemap may do without it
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
    rule: str | None = None  # the one that left it out for its content
    pattern: str | None = None  # that of its row in the table of patterns


class PatternRow(Struct):
    """One of a site's URL patterns, and what became of its URLs."""

    pattern: str  # as --exclude takes it; it matches no listed URL of another pattern
    listed: int
    left_out: int
    skipped: int  # not fetched, as a sample gave nothing
    reason: str | None  # the commonest, of those that are not listed
    examples: list[str]
    shape: str  # for reading: a * stands for one step of the path, or one value
    option: Literal["exclude", "unlist"]  # which drops its pages and no others: "unlist" where it leads to others


@dataclass
class Changes:
    """How many URLs differ from the last sitemap's."""

    added: int = 0
    changed: int = 0
    removed: int = 0


@dataclass(kw_only=True)
class Alert:
    """A trouble with a site's sitemap that its owner should hear of."""

    site: str = ""  # its name, or else its address
    kind: str
    section: str = "/"  # the folder that it concerns
    cause: str
    advice: str = ""
    state: str = "new"  # "new" or "ended" in the run that tells of it, and "open" in between
    since: str = ""
    commands: dict[str, str] = field(default_factory=dict)  # lines to type, by what each is for
    example: str = ""  # of lost pages: the URL of one
    pages: int = 0  # how many there are
    worse_at: int = 0  # and at how many it is told again


@dataclass(kw_only=True)
class Summary:
    """A run on one site in figures."""

    site: str
    command: str  # "build", "audit" or "check"
    listed: int = 0
    complete: bool = False  # no limit, block or interruption cut the crawl
    quick: bool = False  # build: only the pages that lead to new ones were asked
    left_out: dict[str, int] = field(default_factory=dict)  # how many URLs, by reason
    exit_code: int = 0
    error: str | None = None  # why there is no trustworthy result
    notes: list[str] = field(default_factory=list)
    started_at: str = ""
    seconds: float = 0.0
    requests: int = 0
    bytes_read: int = 0
    output: str | None = None
    files: list[str] = field(default_factory=list)  # the sitemap files that the output consists of
    written: bool = False  # at least one of them changed
    changes: Changes | None = None  # None on a first build
    sitemap_state: str | None = None  # audit: "declared", "undeclared", "missing", "blocked" or "broken"
    sitemaps: list[str] = field(default_factory=list)  # audit and check: the sitemap files that were read
    sitemap_urls: int | None = None  # and how many URLs they list
    standings: dict[str, int] = field(default_factory=dict)  # audit: how many URLs, by standing
    compared_with: str | None = None  # audit: when the earlier report's run started
    outcome: str | None = None  # build: "written", "unchanged", "held", "unfinished" or "failed"; None for a dry run
    upload: str | None = None  # with --publish: "uploaded", "unchanged" or "failed"
    alerts: list[Alert] = field(default_factory=list)  # build: those that are new, open or have just ended
    unchecked: list[str] = field(default_factory=list)  # audit and check: what was not checked, in sentences
    down: bool = False  # audit: the site served no pages, so nothing is known of them
    unconfirmed: int = 0  # audit: how many earlier findings are gone, but not shown to be fixed
    dropped: dict[str, list[str]] = field(default_factory=dict)  # the run's own "exclude" and "unlist" patterns


class PackedRows:
    """Rows that need no state file. Compressed, those of hundreds of sites fit in memory."""

    def __init__(self, rows: Iterator[UrlRow]) -> None:
        self._batches: list[bytes] = []
        while batch := list(islice(rows, 5000)):
            self._batches.append(zlib.compress(pickle.dumps(batch), 1))

    def __call__(self) -> Iterator[UrlRow]:
        for batch in self._batches:
            yield from pickle.loads(zlib.decompress(batch))


@dataclass
class Report:
    """What a run found out about one site."""

    summary: Summary
    findings: list[Finding] = field(default_factory=list)
    # A function, so that a million rows can be streamed, and more than once.
    urls: Callable[[], Iterator[UrlRow]] = lambda: iter(())
    pause_seconds: float = 0.0  # what the host was still owed at the end, by Crawl-delay or Retry-After
    fixed: list[Finding] = field(default_factory=list)  # the findings of an earlier report that are gone
    patterns: Callable[[], list[PatternRow]] = list  # a function, as most runs need none

    def __getstate__(self) -> dict[str, Any]:
        """A pickle takes the rows with it."""
        urls = self.urls if isinstance(self.urls, PackedRows) else PackedRows(self.urls())
        return vars(self) | {"urls": urls, "patterns": partial(list, self.patterns())}
