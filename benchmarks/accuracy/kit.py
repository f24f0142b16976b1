"""The kit for generated sites. A site is a function that fills in a `Site`:

    @site("real", "de")
    def recipes(s):
        dishes = [s.add(f"/rezept/{n}", s.title(n), s.prose(n)) for n in range(200)]
        s.section("/rezepte", "Rezepte", dishes)

One with nights is a generator: a bare `yield` for the first crawl, then a change and `yield Night(...)` for each.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from html import escape
from itertools import pairwise
from urllib.parse import quote, unquote

from benchmarks.accuracy.case import Case, Dates, Night
from benchmarks.accuracy.server import Reply, Request, serving
from benchmarks.accuracy.text import Text

Html = str | Callable[[Request], str]  # a function is called for every request
_PICTURE = re.compile(r"\.(jpg|png|gif|svg|webp)$")


def link(target: str, text: object) -> str:
    return f'<a href="{escape(target)}">{text}</a>'


def items(entries: Iterable[object]) -> str:
    return f"<ul>{''.join(f'<li>{entry}</li>' for entry in entries)}</ul>"


def table(rows: Iterable[Iterable[object]]) -> str:
    return "<table>" + "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows) + "</table>"


def form(*labels: str) -> str:
    """Fields, and a button that has the last label."""
    fields = "".join(f'<p><label>{label} <input name="f{n}"></label></p>' for n, label in enumerate(labels[:-1]))
    return f'<form method="post">{fields}<button>{labels[-1]}</button></form>'


def redirect(target: str, status: int = 302) -> Reply:
    return Reply(status=status, headers={"Location": quote(target, safe="/?=&%:")})


@dataclass
class Page:
    """What goes in the site's frame. As a string, it is a link to itself."""

    title: str
    body: Html = ""
    head: Html = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    target: str = ""

    def __str__(self) -> str:
        return link(self.target, self.title)


Answer = Page | Reply | None


class Site(Text):
    """A site's pages, routes and frame, any of which may be changed while it is served."""

    def __init__(self, name: str, language: str, semantic: bool) -> None:
        super().__init__(language, name)
        self.semantic = semantic  # <main>, <nav> and the like, or only <div>
        self.brand = self.title("brand", 2)
        self.origin = ""  # known once it is served
        self.days: float = 0
        self.requests = 0
        self.pages: dict[tuple, Page] = {}
        self._parameters: set[str] = set()
        self.real: set[str] = set()  # all that must be listed: add to it those that a route serves
        self.tolerated: list[str] = []  # regular expressions, to search a decoded target for
        self.dates: dict[str, date | None] = {}  # that a first crawl must find
        self.routes: list[tuple[re.Pattern[str], Callable[..., Answer]]] = []
        self.missing: Callable[[Request], Answer] = lambda _: Page(self.labels["missing"], status=404)
        self.frame: Callable[[Request, Page], str] = self.usual_frame
        self.finish: Callable[[Request, Reply], Reply] = lambda _, reply: reply  # as a proxy would
        self.banner: Html = ""
        self.sidebar: Html = f"<h3>{self.title('sidebar')}</h3><p>{self.paragraph('sidebar', 2)}</p>"
        self.footer: Html = f"<p>© {self.brand}. {self.sentence('footer')}</p>"
        self.home = self.add("/", self.labels["home"], self.prose("home", 2))
        usual = (self.add(f"/{name}", self.labels[name], self.prose(name)) for name in ("about", "contact", "privacy"))
        self.menu: list[object] = [self.home, *usual]

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(self.days)

    def add(self, target: str, title: str, body: Html = "", **more) -> Page:
        """A real page."""
        request = Request(target)
        self.real.add(target)
        self._parameters.update(request.query)
        page = self.pages[request.key] = Page(title, body, target=target, **more)
        return page

    def route(self, path: str) -> Callable:
        """Decorates a function of the request and the pattern's groups. If it gives None, the pages are tried."""
        return lambda answer: self.routes.append((re.compile(path, re.DOTALL), answer)) or answer

    def articles(self, target: str, count: int, paragraphs: int = 3) -> list[Page]:
        """Ordinary real pages. `target` has {n} for the number or {slug} for words."""
        targets = (target.format(n=n + 1, slug=self.slug((target, n))) for n in range(count))
        return [self.add(own, self.title(own), self.prose(own, paragraphs)) for own in targets]

    def chain(self, pages: Sequence[Page]) -> None:
        """Links each page to the one before and the one after."""
        for before, after in pairwise(pages):
            before.body += f" {link(after.target, self.labels['next'])}"
            after.body += f" {link(before.target, self.labels['previous'])}"

    def paged(self, target: str, title: str, entries: Sequence[object], size: int = 20, later: str = "") -> list[Page]:
        """A real list. `later` is the target of its later pages, with {} for the number."""
        later = later or f"{target}{'&' if '?' in target else '?'}page={{}}"
        targets = [target, *(later.format(n) for n in range(2, (len(entries) - 1) // size + 2))]
        pages = []
        for n, own in enumerate(targets):
            steps = {"previous": n - 1, "next": n + 1}
            pager = " ".join(
                link(targets[to], self.labels[word]) for word, to in steps.items() if 0 <= to < len(targets)
            )
            body = items(entries[n * size : (n + 1) * size])
            pages.append(self.add(own, title, f'{body}<div class="pager">{pager}</div>'))
        return pages

    def section(
        self, target: str, title: str, entries: Sequence[object], size: int = 20, later: str = ""
    ) -> list[Page]:
        """A real list that is in the menu."""
        pages = self.paged(target, title, entries, size, later)
        self.menu.append(pages[0])
        return pages

    def usual_frame(self, request: Request, page: Page) -> str:
        def part(tag: str, name: str, html: Html) -> str:
            inner = html(request) if callable(html) else html
            return f"<{tag}>{inner}</{tag}>\n" if self.semantic else f'<div class="{name}">{inner}</div>\n'

        head, body, banner = (html(request) if callable(html) else html for html in (page.head, page.body, self.banner))
        return (
            f'<!doctype html><html lang="{self.language}"><head><meta charset="utf-8">'
            f"<title>{page.title} | {self.brand}</title>{head}</head><body>\n{banner}"
            + part("header", "top", link("/", self.brand) + part("nav", "bar", items(self.menu)))
            + part("main", "col-8", f"<h1>{page.title}</h1>{body}")
            + part("aside", "col-4", self.sidebar)
            + part("footer", "bottom", self.footer)
            + "</body></html>"
        )

    def page(self, target: str) -> Page | None:
        return self.pages.get(Request(target).key)

    def answer(self, request: Request) -> Reply:
        self.requests += 1
        routed = (
            route(request, *found.groups()) for path, route in self.routes if (found := path.fullmatch(request.path))
        )
        try:
            answer = next(filter(None, routed), None) or self.pages.get(request.key)
        except (LookupError, ValueError):  # a route was given something that the site does not have
            if request.target in self.real:
                raise
            answer = self.missing(request)
        if not answer and _PICTURE.search(request.path):
            answer = Reply(b"GIF89a", headers={"Content-Type": "image/gif"})
        # As on most servers, a parameter that means nothing is ignored.
        known = (pair for pair in request.key[1:] if pair[0] in self._parameters)
        answer = answer or self.pages.get((request.path, *known)) or self.pages.get((request.path,))
        answer = answer or self.missing(request)
        if isinstance(answer, Page):
            answer = Reply(self.frame(request, answer), answer.status, dict(answer.headers), answer.delay)
        return self.finish(request, answer)


class Generated(Case):
    """A case made by a function that fills in a `Site`."""

    def __init__(self, fill: Callable, group: str, language: str, semantic: bool) -> None:
        self.name, self.group = fill.__name__, group
        self._fill, self._language, self._semantic = fill, language, semantic

    @contextmanager
    def running(self) -> Iterator[str]:
        self.site = Site(self.name, self._language, self._semantic)
        with serving(self.site.answer, self.site.now) as self.site.origin:
            self._nights = self._fill(self.site) or iter(())
            next(self._nights, None)
            yield f"{self.site.origin}/"

    def pages(self) -> set[str]:
        return self.site.real

    def requests(self) -> int:
        return self.site.requests

    def tolerates(self, target: str) -> bool:
        return any(re.search(pattern, unquote(target)) for pattern in self.site.tolerated)

    def dates(self) -> Dates:
        return self.site.dates

    def nights(self) -> Iterator[Night]:
        for night in self._nights:
            self.site.days = night.days
            yield night


def site(group: str, language: str = "en", *, semantic: bool = True) -> Callable[[Callable], Generated]:
    """Decorates a function that fills in a `Site`. The groups are real, endless and dates."""
    return lambda fill: Generated(fill, group, language, semantic)
