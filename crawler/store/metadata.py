"""What is remembered of a site, and of each of its outputs, besides the URLs.

Each class is stored under its KEY, and each field under its name or the one that `field` gives. Those never change.
"""

from typing import ClassVar

from msgspec import Struct, field

from crawler.store.crawl_result import Column, CrawlResult
from crawler.urls.site import Site


class Runs(Struct):
    """The count of a site's runs, which are numbered from 1."""

    KEY: ClassVar[str] = "Runs"

    last: int = 0
    unpublished: list[int] = []  # the recent ones that were interrupted, held back or dry
    pruned_at: float = 0.0


class Progress(Struct):
    """Where the work for one output stands."""

    KEY: ClassVar[str] = "Progress"

    unfinished_runs: list[int] = []  # since the last one that came to a verdict; the next goes on from them
    ever_complete: bool = False
    out_of_time: bool = False
    fresh: bool = False  # the last run was, so another one may resume it
    last_full_run: int = 1  # the latest that was not quick, or the one that it resumed
    leads: list[int] = []  # the pages that have brought new ones, the latest first


class Baseline(Struct):
    """The last sitemap: what an output lists now. It is empty if there is none."""

    KEY: ClassVar[str] = "Baseline"

    ids: Column = field(default_factory=lambda: Column("I"))
    signatures: Column = field(default_factory=lambda: Column("Q"), name="essence_hashes")  # 0: not known
    origin: str = ""  # of its URLs; empty if it is not known
    reader: int = 0  # as in the result that listed them


class Loss(Struct, array_like=True, gc=False):
    """A page that was in the sitemap, and that every run since some time has missed or could not check."""

    cause: str
    since: float
    runs: int = 1
    alert: str = ""  # the key of the one that tells of it


class Losses(Struct):
    """What an output has lost lately, or would lose but for the guard."""

    KEY: ClassVar[str] = "Losses"

    pages: dict[int, Loss] = {}
    held_since: float | None = None
    alerts: dict[str, int] = {}  # by its key, the most pages that each open one has had
    new_pages: set[int] = set()  # that quick runs have added; the next full run finds what they make up for


class LastRun(Struct, rename={"result": "survey"}):
    """The result of the latest crawl for one output."""

    KEY: ClassVar[str] = "LastRun"

    site: Site
    result: CrawlResult
    ended_at: float
    output: str
    published: bool
    given: dict[str, list[str]] = {}  # its own patterns, by the option, for advice to repeat
