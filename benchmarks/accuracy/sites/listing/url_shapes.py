"""One habit of real sites in several shapes of URL: the verdict must not depend on where a number or a word stands."""

import re

from benchmarks.accuracy.kit import Generated, Page, items, link, site

_SHAPES = {
    "file": lambda name, *parts: f"/{name}-{'-'.join(map(str, parts))}.html",
    "path": lambda name, *parts: f"/{name}/{'/'.join(map(str, parts))}",
    "query": lambda name, *parts: f"/{name}.php?" + "&".join(f"{'abc'[k]}={part}" for k, part in enumerate(parts)),
}


def _serve(s, **answers):
    """Each is a function of the URL's parts, in any of the shapes."""

    @s.route(rf"/({'|'.join(answers)})(?:\.php|[-/](.+?)(?:\.html)?)")
    def answer(r, name, rest):
        parts = re.split("[-/]", rest) if rest else [value for _, value in sorted(r.query.items())]
        return answers[name](*parts) if len(parts) == answers[name].__code__.co_argcount else None


def _products(s, url, count):
    return [s.add(url("item", n + 1), s.title(n, 3), s.prose(n, 2)) for n in range(count)]


def _pagers_that_repeat(s, url):
    """Past its end, a thread shows its last page again under a view counter, and a board its first."""
    threads = {t: [s.paragraph((t, k), 2) for k in range(1 + t % 4 if t % 10 else 27)] for t in range(500, 590)}
    boards = {b: [link(url("topic", t, 1), s.title(t, 4)) for t in threads if t % 2 == b % 2] for b in (2, 37)}
    s.real.update(url("topic", t, n + 1) for t, posts in threads.items() for n in range((len(posts) + 9) // 10))
    s.real.update(url("board", b, n) for b in boards for n in (1, 2, 3))
    s.menu += [link(url("board", b, 1), s.title(b)) for b in boards]

    def topic(t, n):
        posts, n = threads[int(t)], int(n)
        shown = "".join(f"<p>{post}</p>" for post in posts[min(n - 1, (len(posts) - 1) // 10) * 10 :][:10])
        pager = link(url("topic", t, n + 1), "Weiter") if len(posts) > 10 else ""
        return Page(f"{s.title(int(t), 4)} - Seite {n}", f"<p>Aufrufe: {int(t) * 3 + s.requests}</p>{shown}{pager}")

    def board(b, n):
        topics, n = boards[int(b)], int(n)
        shown = topics[(n - 1) * 15 :][:15] or topics[:15]
        return Page(s.title(int(b)), items(shown) + link(url("board", b, n + 1), "Weiter"))

    _serve(s, topic=topic, board=board)


def _orders_named_in_every_link(s, url):
    """Even the usual order of a list is spelt out, so no other order has a simpler URL."""
    products, orders = _products(s, url, 180), ("neueste", "preis", "name")
    s.menu += [link(url("shelf", k, orders[0], 1), s.title(("shelf", k), 1)) for k in range(4)]
    s.real.update(url("shelf", k, orders[0], n) for k in range(4) for n in (1, 2, 3))

    def shelf(k, order, n):
        own = products[int(k) :: 4]
        shown = (own if order == orders[0] else s.random(order).sample(own, len(own)))[(int(n) - 1) * 15 :][:15]
        tools = [link(url("shelf", k, other, 1), other) for other in orders]
        tools += [link(url("shelf", k, order, other), other) for other in (1, 2, 3)]
        return Page(s.title(("shelf", int(k)), 1), items(tools) + items(shown)) if shown and order in orders else None

    _serve(s, shelf=shelf)


def _results_beside_a_counter(s, url):
    """Draws under one text, where an unknown number gets the latest draw."""
    s.real.update(url("draw", 7, n) for n in range(1, 421))
    s.menu.append(link(url("draw", 7, 1), "Ziehungen"))

    def draw(_, n):
        n = min(int(n), 420)
        numbers = " ".join(map(str, s.random(n).sample(range(1, 50), 6)))
        onward = link(url("draw", 7, n + 1), "Weiter") if n < 420 else ""
        return Page(f"Ziehung {n}", f"<p>{numbers}</p><p>Aufrufe: {s.requests}</p>{s.prose('rules', 1)}{onward}")

    _serve(s, draw=draw)


def _products_that_link_to_each_other(s, url):
    """Between them, the products of a list's first page link to all the rest."""
    products = _products(s, url, 100)
    s.section("/item" if url is _SHAPES["path"] else "/alle", "Alle", products)
    for n, product in enumerate(products):
        product.body += items(products[(n + step) % 100] for step in (20, 40, 60, 80))
        product.body += link(url("mail", n + 1), "Empfehlen")
    s.tolerated.append("^/mail")
    _serve(s, mail=lambda n: Page(f"Empfehlen: {products[int(n) - 1].title}"))


@site("real")
def page_sizes_beside_one_more_page(s):
    """A list of two pages, which also comes in other sizes."""
    products = s.articles("/item/{slug}", 40)
    s.menu.append(link("/issues", "Issues"))
    s.real |= {"/issues", "/issues?page=2"}
    authors, advice = items(s.articles("/user/{slug}", 8)), s.add("/advice", "Advice", s.prose("advice"))

    @s.route("/issues")
    def issues(r):
        size, n = r.number("per_page", 25), r.number("page")
        if size not in (25, 50):
            return None
        tools = [link(f"/issues?per_page={other}", other) for other in (25, 50)]
        tools += [link("/issues?page=2", "Next"), advice] if not r.query else []
        return Page("Issues", items(products[(n - 1) * size :][:size]) + authors + items(tools))


def _case(fill, shape: str) -> Generated:
    def in_shape(s):
        fill(s, _SHAPES[shape])

    in_shape.__name__ = f"{fill.__name__.lstrip('_')}_in_the_{shape}"
    return site("endless" if fill is _pagers_that_repeat else "real", "de")(in_shape)


_HABITS = _pagers_that_repeat, _orders_named_in_every_link, _results_beside_a_counter, _products_that_link_to_each_other
CASES = [_case(fill, shape) for fill in _HABITS for shape in _SHAPES]
