"""Redmine, a django-oscar shop, Gitea, Datasette and Trac, behind nginx."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import parse_qsl

from benchmarks.accuracy.software.base import DJANGO, NGINX, FromCondaForge, FromPyPI, Managed

_NOTICE = "<p>On Sunday this site moves to a new machine, and will be closed for an hour.</p>"


class Redmine(Managed):
    """Two projects with issues, versions, a wiki and news, where nearly every page says how long ago."""

    name = "redmine"
    packages = ("nginx", "puma", "redmine", "redmine-sqlite")
    servers = (("puma --dir /usr/share/redmine --bind tcp://127.0.0.1:3000", 3000), NGINX)
    private = ("/var/lib/dbconfig-common/sqlite3/redmine", "/var/cache/redmine", "/var/log/redmine")
    script = "ruby manage.rb"
    # People, the wiki's start page (which has two addresses) and its indexes, and the tabs that are still empty.
    tolerated = r"/users/\d+|/time_entries|/projects/\w+/(wiki(/Wiki|/index|/date_index)?|documents|files|time_entries)"

    def environment(self) -> dict[str, str]:
        return super().environment() | {"RAILS_ENV": "production", "RACK_ENV": "production"}

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"another theme and name": partial(self.manage, "theme")}


class Oscar(FromPyPI, Managed):
    """A shop with paged categories, reviews, and a form for the basket beside each product."""

    name = "oscar"
    servers = (DJANGO, NGINX)
    tolerated = r"/offers/|/catalogue/[^/]+/reviews/(\d+/)?"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        notice = "{% block navigation %}{{ block.super }}<p>Until Sunday, delivery is free.</p>{% endblock %}"
        layout = f"{{% extends 'oscar/layout.html' %}}{notice}"
        return {"a notice": partial(self.box.write, "templates/oscar/layout.html", layout)}


class Gitea(FromCondaForge, Managed):
    """Two repositories with files and issues. Each file has its blame, its history, and a view at every commit."""

    name = "gitea"
    _gitea = "env -u LD_PRELOAD gitea --work-path /srv --config /srv/app.ini"
    servers = ((f"{_gitea} web", 3000), NGINX)
    script = f"{sys.executable} manage.py"
    # Members and the lists of them, commits and their log, the tabs that are not empty, and the main branch's top.
    tolerated = (
        r"/(bruno|chiara|explore/(repos|users))|/ada/\w+/"
        r"(commit/\w{40}|commits/branch/main(\?page=([2-9]|\d\d+))?|activity|branches|graph|labels|src/branch/main/?)"
    )

    def seed(self) -> None:
        self.box.run(f"{self._gitea} migrate")
        owner = "--username ada --email ada@example.org --random-password --must-change-password=false"
        self.box.run(f"{self._gitea} admin user create --admin {owner}")
        token = self.box.run(f"{self._gitea} admin user generate-access-token --username ada --scopes all --raw")
        self.box.write("token", token.split()[-1])
        with self.box.serving(*self.servers[0]):
            super().seed()

    def tolerates(self, target: str) -> bool:
        """Also the closed issues and the later pages of issues, whose links spell out every filter that is not set."""
        path, _, query = target.partition("?")
        unset = {("type", "all"), ("state", "open"), ("page", "1")}
        chosen = {name for name, value in set(parse_qsl(query)) - unset if value != "0"}
        is_more_issues = path.endswith("/issues") and bool(chosen) and chosen <= {"state", "page"}
        return is_more_issues or super().tolerates(target)

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        def announce() -> None:
            self.box.write("custom/templates/custom/body_inner_pre.tmpl", _NOTICE)
            self._start(self.box.days_ahead)  # it reads its templates once

        return {"a notice": announce}


class Datasette(FromPyPI, Managed):
    """Three linked tables, which can be sorted, filtered, faceted, queried and exported in any combination."""

    name = "datasette"
    # Its settings.json lifts the time limits, or a busy machine would be offered fewer facets.
    servers = (("datasette /srv --port 3000", 3000), NGINX)
    count = 130
    tolerated = r"/shop/goods\?(section|maker)=\d+"  # the rows that refer to one row

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        def announce() -> None:
            self.box.write("templates/_footer.html", _NOTICE + '{% include "default:_footer.html" %}')
            self._start(self.box.days_ahead)  # it looks for templates once

        return {"a notice": announce}


class Trac(FromPyPI, Managed):
    """A wiki and tickets, with their versions, differences, reports and queries."""

    name = "trac"
    servers = (("tracd --single-env --hostname 127.0.0.1 --port 3000 project", 3000), NGINX)
    count = 70
    # The guide that comes with Trac, the stock reports and the timeline.
    tolerated = (
        r"/wiki/((Trac|Inter|Wiki(?!Start))[\w/]+|CamelCase|PageTemplates|RecentChanges|SandBox|TicketQuery|TitleIndex)"
        r"|/about|/report(/\d+)?|/timeline"
    )

    def seed(self) -> None:
        self.box.run("trac-admin project initenv 'The old mill' sqlite:db/trac.db")
        self.fill()

    def add(self) -> list[str]:
        last_ticket = sum(target.startswith("/ticket/") for target in self.pages())
        return [*super().add(), f"/ticket/{last_ticket}"]  # which gains a link to the next

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.box.write, "project/templates/site_header.html", _NOTICE)}


CASES = [Redmine(), Oscar(), Gitea(), Datasette(), Trac(), Oscar().enlarged(), Gitea().enlarged()]
