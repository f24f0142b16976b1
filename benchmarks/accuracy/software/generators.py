"""Sites that Hugo and MkDocs build, behind nginx, without the sitemaps that would give their pages away."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial

from benchmarks.accuracy.software.articles import Article, articles
from benchmarks.accuracy.software.base import NGINX, FromCondaForge, FromPyPI, Stocked

_NOTICE = "Until Sunday the mill is open to visitors, and the tea is free."


class Generator(Stocked):
    """A program that builds the folder www from text files. Its pages are the folders that it makes."""

    packages = ("nginx",)
    servers = (NGINX,)
    build: str
    lists: str  # matches the pages that show or link to an article
    no_pages = "(?!)"  # matches those of its folders that are not real pages

    @abstractmethod
    def write(self, article: Article) -> str:
        """Writes an article's file, and gives its page."""

    def fill(self) -> None:
        for article in articles(self.count, self.box.now()):
            self.write(article)
        self._deploy()

    def pages(self) -> list[str]:
        site = self.box.path("www")
        built = (f"/{file.relative_to(site)}".removesuffix("index.html") for file in site.rglob("index.html"))
        return [target for target in built if not re.fullmatch(self.no_pages, target)]

    def save(self, article: Article) -> list[str]:
        page = self.write(article)
        self._deploy()
        return [page, *(target for target in self.pages() if re.fullmatch(self.lists, target))]

    def restyle(self, file: str, old: str, new: str) -> None:
        self.box.replace(file, old, new)
        self._deploy()

    def _deploy(self) -> None:
        """Rewrites every file, as a deployment does."""
        self.box.run(self.build)
        self.box.run("find www -name 'sitemap.xml*' -delete")
        self.box.run(f"find www -exec touch -d @{self.box.now()} {{}} +")

    def _day(self, article: Article) -> str:
        """The day on which it was first written, which an edit leaves alone."""
        file = self.box.path(f"{article.slug}.day")
        if not file.exists():
            file.write_text(f"{datetime.fromtimestamp(article.time, UTC):%F}")
        return file.read_text()


class Hugo(Generator, FromCondaForge):
    """A blog in two languages, with the theme that Hugo makes. Its home page and its section page the same posts."""

    name = "hugo"
    build = "hugo --theme plain --minify --buildFuture --destination www"
    lists = r"/((posts|tags|tags/\w+)/)?(page/\d+/)?"
    no_pages = r".*/page/1/|/en/|.*/categories/"  # redirects, and a list with nothing in it
    tolerated = r".*/categories/"

    def seed(self) -> None:
        self.box.run("hugo new theme plain")
        self.box.run("rm -r themes/plain/content")
        for name in ("home", "section", "term"):
            layout = self.box.path(f"themes/plain/layouts/{name}.html").read_text()
            start, end, _ = re.sub(r"range (\S*Pages)", r"range (.Paginate \1).Pages", layout).rpartition("{{ end }}")
            self.box.write(f"layouts/{name}.html", start + '{{ partial "pagination.html" . }}' + end)
        for article in articles(self.count, self.box.now(), "de")[::3]:
            self.write(article, "de")
        self.fill()

    def write(self, article: Article, language: str = "en") -> str:
        head = f"---\ntitle: {article.title}\ndate: {self._day(article)}\ntags: {article.tags}\n---\n"
        self.box.write(f"content/posts/{article.slug}.{language}.md", head + "\n\n".join(article.paragraphs))
        return f"/posts/{article.slug}/"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.restyle, "layouts/_partials/footer.html", "<p>", f"<p>{_NOTICE}</p><p>")}


class MkDocs(Generator, FromPyPI):
    """A handbook with the Material theme, its blog and its tags. The menu of each page names all the others."""

    name = "mkdocs"
    build = "mkdocs build --site-dir www"
    lists = r"/tags/|/blog/((archive|category)/\w+/)?(page/\d+/)?"

    def seed(self) -> None:
        self.fill()

    def write(self, article: Article) -> str:
        opening, *rest = article.paragraphs
        text = "\n\n".join([f"# {article.title}", opening, "<!-- more -->", *rest])
        if article.number % 2:
            self.box.write(f"docs/{article.section}/{article.slug}.md", f"---\ntags: {article.tags}\n---\n{text}")
            return f"/{article.section}/{article.slug}/"
        day = self._day(article)
        head = f"---\ndate: {day}\ncategories: [{article.section}]\n---\n"
        self.box.write(f"docs/blog/posts/{article.slug}.md", head + text)
        return f"/blog/{day.replace('-', '/')}/{article.slug}/"

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a notice": partial(self.restyle, "mkdocs.yml", "theme:", f"copyright: {_NOTICE}\ntheme:")}


CASES = [Hugo(), MkDocs(), Hugo().enlarged()]
