"""Sixty nights of many sites, with seeded luck: no night loses a live page, and no healthy site stays held."""

import random
import re
import shutil
from datetime import date
from itertools import count

import pytest

import crawler
from tests.support.nights import NOINDEX, home, maintenance, story
from tests.support.running import listed
from tests.support.site import Reply, page, redirect

pytestmark = pytest.mark.usefixtures("short_waits")

NIGHTS, SITES = 60, 12
SECTION_PAGES = 12  # the fewest whose loss is held
NOT_FOUND, CLOSED = page(text="Sorry, we could not find that page.", title="Sorry"), page(text="This job is filled.")
# The ways in which a section breaks, as what each of its pages answers. With None, the links to them go.
BREAKS = {
    "404": lambda _: Reply(status=404),
    "500": lambda _: Reply(status=500),
    "soft 404": lambda _: NOT_FOUND,
    "noindex": lambda path: story(path, NOINDEX),
    "redirect": lambda _: redirect("/"),
    "unlinked": None,
}


class Site:
    """Two sections that stay, and a job board whose adverts come and go."""

    def __init__(self, dice):
        self.dice, self.numbers = dice, count()
        self.sections = {name: self.new_pages(name, SECTION_PAGES) for name in ("shop", "help", "jobs")}
        self.turnover, self.closed_answer = dice.choice([0, 1, 2]), dice.choice([None, CLOSED])
        self.closed = []
        self.trouble, self.trouble_nights, self.broken = None, 0, []

    @property
    def live(self):
        return ["/", *(path for paths in self.sections.values() for path in paths)]

    def new_pages(self, section, number):
        return [f"/{section}/{next(self.numbers)}" for _ in range(number)]

    def pass_a_day(self):
        jobs = self.sections["jobs"]
        self.closed += jobs[: self.turnover]
        self.sections["jobs"] = jobs[self.turnover :] + self.new_pages("jobs", self.turnover)
        self.trouble_nights -= 1
        if self.trouble_nights <= 0:
            self.trouble = None

    def have_bad_luck(self):
        self.trouble = self.dice.choice([*BREAKS, "outage", "maintenance"])
        self.trouble_nights = self.dice.randint(1, 15 if self.trouble == "maintenance" else 5)
        self.broken = self.sections["shop"]

    def replace_a_section(self):
        """One is retired for good, on the day when another opens."""
        self.sections["help"] = self.new_pages(f"help-{next(self.numbers)}", SECTION_PAGES)

    def routes(self):
        if self.trouble == "outage":
            return {"*": Reply(status=502)}
        if self.trouble == "maintenance":
            return maintenance(self.sections["shop"][:2])
        hidden = self.broken if self.trouble == "unlinked" else ()
        routes = dict.fromkeys(self.closed, self.closed_answer) | {path: story(path) for path in self.live}
        routes["/"] = home([*(path for path in self.live if path not in hidden), *self.closed[-1:]])
        if answer := BREAKS.get(self.trouble):
            routes |= {path: answer(path) for path in self.broken}
        return routes


@pytest.mark.parametrize("seed", range(SITES))
def test_sixty_nights(serve, clock, seed):
    dice = random.Random(seed)
    site = Site(dice)
    server = serve(site.routes())
    crawler.build(server.url)
    release, away, was_troubled = 0, 0, False
    last_event, promised = 0, None  # the latest night that gave cause for a hold, and the day when it is to end
    for night in range(1, NIGHTS):
        clock.wait()
        site.pass_a_day()
        away = away - 1 if away else dice.randint(1, 6) * (dice.random() < 0.04)
        if away:
            last_event, promised = night + 1, None
            continue
        is_unlucky = not was_troubled and dice.random() < 0.1
        is_replacing = dice.random() < 0.02
        # These two come most often on the worst of nights.
        is_upgrade, loses_state = (dice.random() < (0.3 if is_unlucky else 0.02) for _ in range(2))
        if is_unlucky:
            site.have_bad_luck()
        if is_replacing:
            site.replace_a_section()
        if loses_state:
            shutil.rmtree("state")
        release += is_upgrade
        if site.trouble or was_troubled or is_replacing or is_upgrade or loses_state:
            last_event, promised = night, None
        before, server.routes, was_troubled = set(listed()), site.routes(), bool(site.trouble)
        try:
            # A new selector makes every page be read anew, as a new release does.
            summary = crawler.build(server.url, retries=0, ignore_content=f".release-{release}").summary
        except crawler.UntrustedResultError as error:
            summary = error.report.summary
        after, story_so_far = set(listed()), (night, site.trouble, summary.error)

        assert before.intersection(site.live) <= after, story_so_far
        if not summary.error:
            assert site.trouble or after >= set(site.live), story_so_far
            promised = None
        elif not site.trouble:
            assert night < last_event + 7, story_so_far
            promised = promised or date.fromisoformat(re.search(r"goes through on ([\d-]+)", summary.error)[1])
            assert clock.now.date() < promised or "runs have seen it" in summary.error, story_so_far
        if night > last_event + 7:
            assert not [alert for alert in summary.alerts if alert.state == "new"], story_so_far
