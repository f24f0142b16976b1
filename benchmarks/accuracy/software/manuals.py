"""The manuals that Debian's packages hold, as files behind nginx."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import unquote, urljoin, urlsplit

from lxml import html

from benchmarks.accuracy.software.base import NGINX, Software
from tests.support.nginx import REAL_SITES


@dataclass
class Manual(Software):
    """Its pages are the HTML files that links reach."""

    name: str
    page: str  # the one that is edited
    word: str  # of that page's text
    servers = (NGINX,)
    tolerated = r".*/(index\.html)?"  # a folder's page has two addresses

    @property
    def packages(self) -> tuple[str, ...]:
        return ("nginx", self.name)

    def seed(self) -> None:
        self.box.run(f"cp -rL --preserve=timestamps {REAL_SITES[self.name]} www")
        reached = ["/index.html"]
        for target in reached:
            links = html.parse(self.box.path(f"www{target}")).xpath("//a/@href")
            urls = {urlsplit(urljoin(target, link.partition("#")[0])) for link in links}
            paths = {unquote(url.path) for url in urls if not url.netloc and url.path.endswith(".html")}
            reached += [path for path in paths.difference(reached) if self.box.path(f"www{path}").is_file()]
        self.box.write("pages.txt", "\n".join(reached))

    def pages(self) -> list[str]:
        return [target for target in self.box.path("pages.txt").read_text().split() if not self.tolerates(target)]

    def edit(self) -> list[str]:
        self.box.replace(f"www{self.page}", self.word, "marmalade")
        return [self.page]

    def add(self) -> list[str]:
        self.box.write("www/errata.html", "<title>Errata</title><h1>Errata</h1><p>Two commas were out of place.</p>")
        self.box.replace("www/index.html", "</body>", '<a href="errata.html">Errata</a></body>')
        self.box.replace("pages.txt", "\n", "\n/errata.html\n")
        return []

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a banner": self._announce}

    def _announce(self) -> None:
        banner = r"\g<0><div>A newer version has been released. This one gets only fixes to its security.</div>"
        for file in self.box.path("www").rglob("*.html"):
            self.box.write(str(file.relative_to(self.box.folder)), re.sub("<body[^>]*>", banner, file.read_text()))


CASES = [
    Manual("python3.11-doc", "/tutorial/appetite.html", "eventually"),
    Manual("postgresql-doc-15", "/tutorial-join.html", "accessed"),
]
