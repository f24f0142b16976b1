"""What is remembered of a site, and of each of its outputs, besides the URLs."""

from msgspec import Struct, field

from crawler.store.survey import Column, Survey
from crawler.urls.site import Site


class Runs(Struct):
    """A site's runs are numbered from 1."""

    last: int = 0
    unpublished: list[int] = []  # the recent ones that were interrupted, held back or dry
    pruned_at: float = 0.0


class Progress(Struct):
    """Where the work for one output stands."""

    unfinished_runs: list[int] = []  # since the last one that came to a verdict; the next goes on from them
    ever_complete: bool = False
    out_of_time: bool = False
    fresh: bool = False  # the last run was, so another one may resume it


class Baseline(Struct):
    """What an output lists now."""

    ids: Column = field(default_factory=lambda: Column("I"))
    essence_hashes: Column = field(default_factory=lambda: Column("Q"))  # 0: not known


class LastRun(Struct):
    site: Site
    survey: Survey
    ended_at: float
    output: str
    published: bool
