"""A forum, a shop and a photo gallery that no rule was tuned on, kept apart so that their first score is fair."""

from collections.abc import Callable, Mapping
from functools import partial

from benchmarks.accuracy.software.base import DJANGO, NGINX, FromPyPI, Managed
from benchmarks.accuracy.software.forums import Forum

_NOTICE = "<p>On Sunday this site moves to a new machine, and will be closed for an hour.</p>"


class Spirit(Forum):
    """A forum with a link to each comment, and one from each page to the form for signing in."""

    name, group = "spirit", "unmet"
    posts_on_a_page = 20
    tolerated = r"/category/(\d+/uncategorized/)?"  # the list of categories, and the empty one

    def seed(self) -> None:
        self.box.run("mkdir project")
        self.box.run("env -C project -u DJANGO_SETTINGS_MODULE spirit startproject mill")
        self.box.run("mv project/mill/mill .")
        super().seed()

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        footer = "templates/spirit/_footer.html"
        return {"a notice": partial(self.box.write, footer, _NOTICE)}


class Cartridge(FromPyPI, Managed):
    """A shop in Mezzanine, with paged and sorted categories, ratings, a basket and a wish list."""

    name, group = "cartridge", "unmet"
    servers = (DJANGO, NGINX)
    packages = ("locales", "nginx")
    tolerated = r"/blog/"  # which is empty

    def environment(self) -> dict[str, str]:
        return super().environment() | {"LOCPATH": "/srv/locales"}

    def seed(self) -> None:
        self.box.run("mkdir locales project")
        self.box.run("localedef -i en_US -f UTF-8 locales/en_US.UTF-8")  # for the prices
        self.box.run("env -C project -u DJANGO_SETTINGS_MODULE mezzanine-project --alternate cartridge mill")
        self.box.run("mv project/mill/mill .")
        super().seed()

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.box.write, "templates/includes/footer_scripts.html", _NOTICE)}


class Photologue(FromPyPI, Managed):
    """Galleries of photos, of which half have only a title, with archives by year, month and day."""

    name, group = "photologue", "unmet"
    servers = (DJANGO, NGINX)
    count = 70
    # The archives by date, the latest photos, and the list that has the same galleries as the start page.
    tolerated = r"/(gallery|photo)/\d{4}/(\d\d?/){0,2}|/photo/|/gallerylist/"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.box.replace, "templates/base.html", "</nav>", f"</nav>{_NOTICE}")}


CASES = [Spirit(), Cartridge(), Photologue()]
