"""Sites of our own, made with Next.js, Nuxt and Docusaurus on their defaults, behind nginx."""

import hashlib
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import asdict
from datetime import date, timedelta
from functools import partial
from urllib.request import urlopen

from lxml import etree

from benchmarks.accuracy.software.articles import Article, articles
from benchmarks.accuracy.software.base import CACHE, NGINX, ORIGIN, SOURCES, Stocked, locked

_NODE = CACHE.resolve() / "node"  # Debian's is too old
_LANGUAGES = ("en", "de")
_BANNER = "Until Sunday we send every order free of charge, and add a packet of seeds."


class Node(Stocked):
    """A project whose packages and build stay in the cache, as they are too large to copy."""

    packages = ("nginx",)

    def environment(self) -> dict[str, str]:
        quiet = {"NEXT_TELEMETRY_DISABLED": "1", "NUXT_TELEMETRY_DISABLED": "1", "NO_UPDATE_NOTIFIER": "1"}
        return super().environment() | quiet | {"PATH": f"{self.home}/node_modules/.bin:{_NODE}/bin:/usr/bin:/usr/sbin"}

    def fetch(self) -> None:
        if not _NODE.exists():
            subprocess.run(["micromamba", "create", "-qy", "-p", _NODE, "-c", "conda-forge", "nodejs=24"], check=True)
        shutil.copytree(SOURCES / self.name, self.home, dirs_exist_ok=True)
        install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock"]
        subprocess.run(install, cwd=self.home, env=os.environ | self.environment(), check=True)


class Bilingual(Node):
    """An application that reads site.json for each request. Its pages are those of its own sitemap."""

    build: str
    sitemaps: tuple[str, ...]
    routes: tuple[str, ...]  # of an article, and of the lists that show it

    def seed(self) -> None:
        stock = {
            language: {article.number: asdict(article) for article in articles(self.count, self.box.now(), language)}
            for language in _LANGUAGES
        }
        self.box.write("site.json", json.dumps({"banner": "", **stock}))
        self.box.run(f"env -C $INSTALLED {self.build}")

    def pages(self) -> list[str]:
        found = []
        for path in self.sitemaps:
            with urlopen(f"http://127.0.0.1:3000{path}") as sitemap:  # past nginx, which counts the requests
                found += etree.parse(sitemap).iterfind("{*}url/{*}loc")
        return [loc.text.removeprefix(ORIGIN) or "/" for loc in found]

    def save(self, article: Article) -> list[str]:
        """An edit is to the English text alone."""
        site, key = json.loads(self.box.path("site.json").read_text()), str(article.number)
        site["en"][key] = asdict(article) | {"time": site["en"].get(key, asdict(article))["time"]}
        routes = [route.format(**asdict(article)) for route in self.routes]
        if key not in site["de"]:
            site["de"][key] = asdict(articles(article.number + 1, self.box.now(), "de")[-1])
            routes += [f"/de{route.removeprefix('/en')}".rstrip("/") for route in routes]
        self.box.write("site.json", json.dumps(site))
        return routes

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        return {"a banner": partial(self.box.replace, "site.json", '"banner": ""', f'"banner": "{_BANNER}"')}


class Next(Bilingual):
    """A shop with next-intl, filters, and pages and canonicals that are streamed."""

    name = "next"
    count = 46
    build = "next build"
    servers = (("next start $INSTALLED", 3000), NGINX)
    sitemaps = ("/sitemap.xml",)
    routes = ("/en/products/{slug}", "/en/category/{section}", "/en")


class Nuxt(Bilingual):
    """A blog with @nuxtjs/i18n, no semantic tags, relative times and teasers of the latest posts."""

    name = "nuxt"
    count = 40
    build = "nuxt build"
    servers = (("node $INSTALLED/.output/server/index.mjs", 3000), NGINX)
    sitemaps = ("/__sitemap__/en.xml", "/__sitemap__/de.xml")
    routes = ("/blog/{slug}", "/topics/{section}", "/")


class Docusaurus(Node):
    """Documentation and a blog. Its links and canonicals lack the final slash that nginx redirects to."""

    name = "docusaurus"
    servers = (NGINX,)

    def seed(self) -> None:
        for article in articles(self.count, self.box.now()):
            self._write(article)
        self._deploy()

    def pages(self) -> list[str]:
        site = self.box.path("www")
        return [f"/{file.relative_to(site)}".removesuffix("index.html") for file in site.rglob("index.html")]

    def save(self, article: Article) -> list[str]:
        page = self._write(article)
        self._deploy()
        lists = ("/blog/page/", "/blog/tags/", "/blog/archive/")
        return [page, "/blog/", *(target for target in self.pages() if target.startswith(lists))]

    def restylings(self) -> Mapping[str, Callable[[], object]]:
        def announce() -> None:
            bar = f"themeConfig: {{announcementBar: {{content: '{_BANNER}'}},"
            self.box.replace("docusaurus.config.js", "themeConfig: {", bar)
            self._deploy()

        return {"an announcement": announce}

    def _write(self, article: Article) -> str:
        text = f"# {article.title}\n\n" + "\n\n".join(article.paragraphs)
        if article.number % 3:
            self.box.write(f"docs/{article.section}/{article.slug}.md", text)
            return f"/docs/{article.section}/{article.slug}/"
        day = date(2024, 1, 1) + timedelta(9 * article.number)  # fixed, so that a build can be kept
        head = f"---\ndate: {day}\ntags: {article.tags}\nauthors: {{name: {article.author}}}\n---\n"
        self.box.write(f"blog/{article.slug}.md", f"{head}{text}\n\n<!-- truncate -->\n\n{' '.join(article.comments)}")
        return f"/blog/{article.slug}/"

    def _deploy(self) -> None:
        """Rewrites every file, as a deployment does. A build is slow, so each is kept."""
        sources = [self.box.path("docusaurus.config.js"), *sorted(self.box.folder.rglob("*.md"))]
        build = self.home / f"build-{hashlib.sha256(b''.join(file.read_bytes() for file in sources)).hexdigest()[:8]}"
        with locked("docusaurus-build"):
            if not build.exists():
                self.box.run("cp -r docs blog docusaurus.config.js $INSTALLED")
                self.box.run("env -C $INSTALLED -u LD_PRELOAD docusaurus build")
                self.box.run("rm -r $INSTALLED/docs $INSTALLED/blog")
                (self.home / "build").rename(build)
        self.box.run(f"cp -rT {build} www")
        self.box.run(f"find www -exec touch -d @{self.box.now()} {{}} +")


CASES = [Next(), Nuxt(), Docusaurus()]
