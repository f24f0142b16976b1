"""What the benchmark needs to know of a site: how to run it, and what is true of it.

A *target* is a URL's path and query, such as `/blog/?page=2`. Its encoding and its parameters' order do not count.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import date

Dates = Mapping[str, date | None]  # each target's lastmod, to the day; None if it must have none


@dataclass(frozen=True)
class Night:
    """A change to a running site, and what the next crawl should make of it."""

    name: str
    days: float  # since the first crawl
    edited: Collection[str] = ()  # their lastmod must move
    may_move: Collection[str] = ()  # either answer is fine, as for a list that shows the edit
    dates: Dates = field(default_factory=dict)
    held_back: bool = False  # the run must end with exit 4
    clock_error: float = 0  # days by which the crawler's clock, and not the site's, is wrong


class Case(ABC):
    """A site whose real pages are known. All but `install` are called only while it is running."""

    name: str
    group = "software"
    options: Collection[str] = ()  # for our crawl, such as ("--render", "never")
    days_ahead: float = 0  # the site's clock at the first crawl, against the machine's

    def install(self) -> None:  # noqa: B027
        """Fetches what the site needs. This alone is called with the network in reach."""

    @abstractmethod
    def running(self) -> AbstractContextManager[str]:
        """Serves the site on loopback in its first state, and gives the start URL."""

    @abstractmethod
    def pages(self) -> Collection[str]:
        """The targets that must be listed. Asked again after each night."""

    @abstractmethod
    def requests(self) -> int:
        """How many requests the server has had. Asked several times a second during a crawl."""

    def tolerates(self, target: str) -> bool:
        """Whether it is as right to list this target as to leave it out."""
        return False

    def dates(self) -> Dates:
        """The dates that a first crawl must find."""
        return {}

    def nights(self) -> Iterator[Night]:
        """Changes the site before each night that it yields."""
        return iter(())
