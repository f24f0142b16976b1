"""Finite sites whose real pages look like traps, views or copies. All must be listed."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, Reply, items, link, redirect, site, table
from benchmarks.accuracy.text import Text


@site("real", "zh", semantic=False)
def long_book(s):
    """600 chapters, linked only by "next"."""
    chapters = [s.add(f"/read?book=7&chapter={n}", f"第{n}章", s.prose(n)) for n in range(1, 601)]
    s.chain(chapters)
    s.menu.append(chapters[0])


@site("real")
def tags_and_archives(s):
    """Lists that repeat the posts' own words, some with one post and some with the same post as another."""
    posts, lists = s.articles("/blog/{slug}/", 160), {}
    teasers = [f"<h2>{post}</h2><p>{s.paragraph((post.target, 0))}</p>" for post in posts]
    for n, post in enumerate(posts):
        tags = {s.word(int(s.random((n, k)).paretovariate(0.4)) % 150) for k in range(3)}
        places = {f"/tag/{tag}/": f"Tag: {tag}" for tag in sorted(tags)}
        places[f"/{2020 + n // 36}/{n // 3 % 12 + 1:02}/"] = f"Archive for {n // 3 % 12 + 1}/{2020 + n // 36}"
        post.body += items(link(*place) for place in places.items())
        for place in places.items():
            lists.setdefault(place, []).append(teasers[n])
    for (target, title), entries in lists.items():
        s.paged(target, title, entries, 5, target + "page/{}/")
    s.section("/blog/", "Blog", teasers, 5, "/blog/page/{}/")


@site("real", "pl", semantic=False)
def titled_filters(s):
    """Each maker and each town has a list with its own title and heading, under a parameter."""
    cars = s.articles("/oferta/{n}", 240, 1)
    lists = s.section("/samochody", "Samochody używane", cars)
    filters = []
    for name, count, title in (("marka", 30, "Używane {}"), ("miasto", 40, "Samochody w mieście {}")):
        for n in range(count):
            value = s.word(count * 10 + n)
            s.paged(f"/samochody?{name}={value}", title.format(value.capitalize()), cars[n::count])
            filters.append(link(f"/samochody?{name}={value}", value.capitalize()))
    lists[0].body += items(filters)


@site("real", "de")
def random_product(s):
    """An unknown number shows some product or other, with status 200."""
    products = s.articles("/artikel/{n}", 400, 1)
    s.section("/shop", "Shop", products)
    s.missing = lambda request: s.random(s.requests).choice(products) if "/artikel/" in request.path else _gone(s)


def _gone(s):
    return Page(s.labels["missing"], status=404)


@site("real", "ar")
def ignored_slugs(s):
    """Only the number in a URL counts, so made-up words give a real article; any other URL gives the home page."""
    articles = s.articles("/news/{n}/{slug}", 300)
    s.section("/news", "الأخبار", articles)
    s.route(r"/news/([1-9]\d*)/.*")(lambda _, n: articles[int(n) - 1] if int(n) <= len(articles) else None)
    s.missing = lambda _: s.home


@site("real", "ru", semantic=False)
def forum(s):
    """One script serves it all. Threads have later pages, and many have one short post."""
    for board in range(5):
        threads = []
        for n in range(board * 50, board * 50 + 50):
            count = s.random(n).choice([1, 1, 1, 3, 8, 25])
            posts = [f"<b>{s.word(k * n % 30)}</b><p>{s.sentence((n, k))}</p><hr>Подпись" for k in range(count)]
            threads.append(s.paged(f"/index.php?act=topic&t={n}", s.title(n), posts, 10)[0])
        s.section(f"/index.php?act=board&f={board}", s.title(("board", board)), threads)
    s.missing = lambda _: Page("Ошибка", "<p>Запрошенной темы не существует.</p>")


@site("real", "el")
def busy_calendar(s):
    """A calendar that ends, with an event on every day, in the day's page and nowhere else."""
    days = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
    pages = [s.add(f"/agenda/{day:%Y/%m/%d}", f"{day:%d/%m/%Y}", f"<p>19:30 {s.sentence(day, 6)}</p>") for day in days]
    months = []
    for month in range(1, 13):
        cells = [link(page.target, day.day) for day, page in zip(days, pages, strict=True) if day.month == month]
        months.append(s.add(f"/agenda/2024/{month:02}", f"{month}/2024", table([cells])))
    s.chain(months)
    s.menu.append(months[0])
    s.missing = lambda request: Page(request.path, "<p>Δεν υπάρχουν εκδηλώσεις.</p>")


@site("real")
def about_errors(s):
    """Help pages whose subjects are errors, logging in and searching."""
    subjects = ["404 Not Found", "Page not found", "No results", "Log in", "Access denied", "Print view", "Empty cart"]
    pages = [
        s.add(f"/help/{subject.lower().replace(' ', '-')}/{n}", f"{subject}: {s.title(n, 2)}", s.prose((subject, n), 1))
        for subject in subjects
        for n in range(15)
    ]
    pages += [s.add(f"/{name}", name.title(), s.prose(name)) for name in ("404", "search", "calendar", "cart", "sort")]
    s.section("/help", "Help", pages)


@site("real", "hi", semantic=False)
def translations(s):
    """Each article is in three languages, chosen by a parameter."""
    articles = s.articles("/lekh/{n}", 100)
    for article in articles:
        others = []
        for writer in (Text("en"), Text("th")):
            key, target = article.target, f"{article.target}?lang={writer.language}"
            others.append(link(s.add(target, writer.title(key), writer.prose(key)).target, writer.language))
        article.body += items(others)
    s.section("/lekh", "लेख", articles)


@site("real", "th")
def split_articles(s):
    """An article goes on under `?page=` with the same title, and a product has tabs with text of their own."""
    articles, products = s.articles("/story/{slug}", 60), s.articles("/item/{n}", 60)
    for page in articles:
        s.chain([page, *(s.add(f"{page.target}?page={n}", page.title, s.prose((page.target, n))) for n in (2, 3))])
    for page in products:
        page.body += link(s.add(f"{page.target}?tab=reviews", page.title, s.prose(page.title, 4)).target, "รีวิว")
    s.section("/story", "บทความ", articles)
    s.section("/item", "สินค้า", products)


@site("real", "fr", semantic=False)
def heavy_frame(s):
    """A line of the page's own in a frame a hundred times its size. Unknown URLs redirect to the home page."""
    shops = [
        s.add(f"/magasins/{s.slug(n)}", s.title(n, 2), f"<p>{n % 90 + 1} rue {s.word(n + 500)}</p>{s.prose('hours')}")
        for n in range(300)
    ]
    s.section("/magasins", "Magasins", shops, 50)
    s.menu += s.articles("/rayon/{slug}", 60, 1)
    s.footer = s.prose("terms", 12)
    s.missing = lambda _: redirect("/")


@site("real", semantic=False)
def old_homepage(s):
    """Nine pages written by hand, with one title, no frame and no closing tags."""
    names = ["me", "cats", "links", "poems", "guestbook"]
    s.home.body += "<br>".join(link(f"/{name}.htm", name) for name in names)
    s.frame = lambda _, page: f"<TITLE>My Homepage</TITLE><CENTER><FONT SIZE=4>{page.body}<BR><A HREF=/>back</A>"
    for name in names:
        s.add(f"/{name}.htm", name, s.sentence(name))
    s.home.body += items(s.menu[1:])
    s.missing = lambda _: Reply("<H1>Free web hosting!</H1>Get your own page today.")
