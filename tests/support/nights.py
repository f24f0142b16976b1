"""Sites whose pages stay the same from night to night, and a clock that lets the nights pass."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.support.site import page

START = datetime(2030, 1, 1, 3, tzinfo=UTC)
NOINDEX = '<meta name="robots" content="noindex">'


class Clock:
    def __init__(self, traveller):
        self.traveller, self.now = traveller, START

    def wait(self, days=1):
        self.now += timedelta(days)
        self.traveller.move_to(self.now)


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield Clock(traveller)


def paths_of(**sections):
    """paths_of(blog=2) is /blog/0 and /blog/1."""
    return [f"/{name}/{number}" for name, count in sections.items() for number in range(count)]


def story(path, head=""):
    return page(text=f"The story of {path}, which no other page tells.", title=path, head=head)


def home(paths):
    return page(*paths, text="Welcome")


def routes_of(**sections):
    paths = paths_of(**sections)
    return {"/": home(paths), **{path: story(path) for path in paths}}


def maintenance(menu):
    """A notice at every address but those of its menu, whose pages still work."""
    notice = page(*menu, text="We are down for maintenance, and will be back soon.")
    return {"/robots.txt": None, "*": notice, **{path: story(path) for path in menu}}
