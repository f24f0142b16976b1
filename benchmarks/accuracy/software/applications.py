"""Debian's Redmine and a django-oscar shop, behind nginx."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.accuracy.software.base import DJANGO, NGINX, FromPyPI, Managed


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

    def seed(self) -> None:
        self.manage("setup")
        self.fill()

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"another theme and name": partial(self.manage, "theme")}


class Oscar(FromPyPI):
    """A shop with paged categories, reviews, and a form for the basket beside each product."""

    name = "oscar"
    servers = (DJANGO, NGINX)
    tolerated = r"/offers/|/catalogue/[^/]+/reviews/(\d+/)?"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        notice = "{% block navigation %}{{ block.super }}<p>Until Sunday, delivery is free.</p>{% endblock %}"
        layout = f"{{% extends 'oscar/layout.html' %}}{notice}"
        return {"a notice": partial(self.box.write, "templates/oscar/layout.html", layout)}


CASES = [Redmine(), Oscar(), Oscar().enlarged()]
