"""Sites whose URLs never run out. The crawl must end, with the real pages and without the rest."""

from datetime import date, timedelta

from babel.dates import format_date

from benchmarks.accuracy.kit import Page, items, link, site, table


@site("endless", "de", semantic=False)
def pager_past_end(s):
    """Each list goes on with "Seite 7 von 5", under a parameter of its own."""
    for name, parameter in (("presse", "seite"), ("blog", "tx_news[currentPage]"), ("jobs", "s")):
        _open_list(s, name, parameter, s.articles(f"/{name}/{{slug}}", 50))


def _open_list(s, name, parameter, entries):
    s.menu.append(link(f"/{name}", name.title()))
    s.real |= {f"/{name}", *(f"/{name}?{parameter}={n}" for n in range(2, 6))}

    @s.route(f"/{name}")
    def page(request):
        n = request.number(parameter)
        onward = link(f"/{name}?{parameter}={n + 1}", "Weiter")
        return Page(
            f"{name.title()}, Seite {n}", f"{items(entries[n * 10 - 10 : n * 10])}<p>Seite {n} von 5</p>{onward}"
        )


@site("endless", "ja")
def pager_repeats_last(s):
    """Past its end, a list shows its last entries again, with a window of page numbers."""
    entries = s.articles("/entry/{n}.html", 120)
    s.menu.append(link("/list/1/", "記事一覧"))
    s.real |= {f"/list/{n}/" for n in range(1, 13)}

    @s.route(r"/list/(\d+)/")
    def page(_, number):
        n = int(number)
        shown = entries[(min(n, 12) - 1) * 10 :][:10]
        window = items(link(f"/list/{k}/", k) for k in range(max(1, n - 3), n + 4) if k != n)
        return Page(
            f"記事一覧 {n}ページ目", items(f"{entry}<p>{s.sentence(entry.target)}</p>" for entry in shown) + window
        )


@site("endless", "ar", semantic=False)
def offsets(s):
    """A list goes on in both directions, beside a block of articles that is drawn afresh for each request."""
    entries = s.articles("/item/{n}", 150)
    s.sidebar = lambda _: items(s.random(s.requests).sample(entries, 4))
    s.menu.append(link("/archive?from=0", "الأرشيف"))
    s.real |= {f"/archive?from={n}" for n in range(0, 150, 15)}

    @s.route("/archive")
    def page(request):
        n = request.number("from", 0)
        steps = link(f"/archive?from={n - 15}", "السابق") + link(f"/archive?from={n + 15}", "التالي")
        return Page("الأرشيف", f"<p>{n + 1} - {n + 15} من 150</p>{items(entries[n : n + 15] if n >= 0 else [])}{steps}")


@site("endless", "fr", semantic=False)
def relative_links(s):
    """Two links lack their first slash, and a catch-all answers with a breadcrumb of the path."""
    s.section("/conseils/", "Conseils", s.articles("/conseils/{slug}/", 100))
    s.footer += link("mentions/", "Mentions légales") + link("plan/", "Plan du site")
    s.add("/mentions/", "Mentions légales", s.prose("law"))
    s.add("/plan/", "Plan du site", s.prose("plan", 1))

    def anything(request):
        names = request.path.strip("/").split("/")
        return Page(names[-1].title(), f"<p>Vous êtes ici : {' › '.join(names)}</p><p>Bienvenue sur notre site.</p>")

    s.missing = anything


@site("endless")
def path_info(s):
    """Whatever follows a script's name is ignored, so its relative links make copies without end."""
    pages = s.articles("/{slug}.php", 80)
    s.section("/guides", "Guides", pages)
    for page in pages[::4]:
        page.body += link(f"{page.target}/", "Permanent link") + link("more/", "More") + link("en/index/", "English")
    s.route(r"(/[^/]+\.php)/.*")(lambda _, script: s.page(script))
    s.tolerated.append(r"^/[^/]+\.php/$")


@site("endless", "es")
def related_searches(s):
    """Any search has results and suggests longer searches."""
    recipes = s.articles("/receta/{slug}", 150)
    s.section("/recetas", "Recetas", recipes)
    s.home.body += items(link(f"/buscar?q={s.word(n)}", s.word(n)) for n in range(5))
    s.tolerated.append(rf"^/buscar\?q=({'|'.join(map(s.word, range(5)))})$")

    @s.route("/buscar")
    def search(request):
        words = request.query.get("q", "")
        chance = s.random(words)
        found = items(f"{page}<p>{s.sentence(((page.target, 0), 0))}</p>" for page in chance.sample(recipes, 6))
        others = [f"{words.split(' ')[-1]} {s.word(chance.randrange(3000))}" for _ in range(5)]
        related = items(link(f"/buscar?q={other.replace(' ', '+')}", other) for other in others)
        return Page(f"Resultados para {words}", f"{found}<h2>Búsquedas relacionadas</h2>{related}")


@site("endless", "ko", semantic=False)
def searches_in_paths(s):
    """Searches that look like folders, find nothing, and suggest others."""
    s.section("/posts", "글 목록", s.articles("/posts/{n}", 120))
    s.footer += link("/k/seoul", "seoul")
    s.tolerated.append("^/k/seoul$")

    @s.route("/k/([^/]+)")
    def search(_, words):
        others = items(link(f"/k/{other}", other) for other in (s.slug((words, n)) for n in range(6)))
        return Page(f"{words} 최저가", f"<p>{words}에 대한 최고의 정보를 찾아보세요. {words} 추천 순위.</p>{others}")


@site("endless")
def maze(s):
    """A tarpit: any URL in one folder has fresh text and links to more."""
    s.section("/essays", "Essays", s.articles("/essays/{slug}", 150))
    s.footer += link("/library/start", "Library")
    s.tolerated.append("^/library/start$")

    @s.route("/library/(.+)")
    def room(_, key):
        doors = items(link(f"/library/{s.slug((key, n))}", s.title((key, n))) for n in range(5))
        return Page(s.title(key), s.prose(key) + doors)


@site("endless", "ru", semantic=False)
def maze_among_pages(s):
    """A break-in has added generated pages under a parameter of the home page, with links from the real ones."""
    articles = s.articles("/stati/{slug}", 120)
    s.section("/stati", "Статьи", articles)
    for n, article in enumerate(articles[::10]):
        article.body += link(f"/?item={n * 7919 + 10**8}", s.title(n))

    @s.route("/")
    def spam(request):
        if key := request.query.get("item"):
            numbers = (s.random((key, n)).randrange(10**8, 10**9) for n in range(4))
            return Page(s.title(key), s.prose(key, 2) + items(link(f"/?item={n}", s.title(str(n))) for n in numbers))
        return None


@site("endless", "pl")
def empty_months(s):
    """A calendar with events in two years, and empty months before and after. One gap is five months long."""
    busy = [n for n in range(2023 * 12, 2025 * 12) if not 2023 * 12 + 5 <= n < 2023 * 12 + 10]
    events = {n: s.articles(f"/wydarzenie/{n}-{{slug}}", 4, 1) for n in busy}

    def target(n):
        return f"/kalendarz?rok={n // 12}&miesiac={n % 12 + 1}"

    s.real |= set(map(target, busy))
    s.menu.append(link(target(busy[-1]), "Kalendarz"))

    @s.route("/kalendarz")
    def month(request):
        n = request.number("rok") * 12 + request.number("miesiac") - 1
        name = format_date(date(2000, n % 12 + 1, 1), "LLLL", "pl")
        grid = table([range(week, min(week + 7, 31 + n % 2)) for week in range(1, 31, 7)])
        steps = link(target(n - 1), "«") + link(target(n + 1), "»")
        return Page(f"{name} {n // 12}", grid + (items(events[n]) if n in events else "<p>Brak wydarzeń.</p>") + steps)


@site("endless", "tr", semantic=False)
def empty_days(s):
    """A booking calendar for each room, by day and by week, that names the weekday and is always free."""
    rooms = s.articles("/salon/{n}", 6)
    s.section("/salon", "Salonlar", rooms)
    s.section("/haber", "Haberler", s.articles("/haber/{slug}", 100))
    for room in rooms:
        room.body += link(f"{room.target}/gun/2025-06-02", "Takvim")
    s.tolerated.append("/gun/2025-06-02$")

    @s.route(r"/salon/([1-6])/(gun|hafta)/(\d{4}-\d\d-\d\d)")
    def day(_, room, view, text):
        try:
            shown = date.fromisoformat(text)
            near = [shown + timedelta(step) for step in (-7, -1, 1, 7)]
        except (ValueError, OverflowError):
            return None
        steps = items(link(f"/salon/{room}/{kind}/{other}", other.day) for other in near for kind in ("gun", "hafta"))
        hours = table([f"{hour}:00", *["Boş"] * (1 if view == "gun" else 7)] for hour in range(9, 18))
        return Page(f"{rooms[int(room) - 1].title}: {format_date(shown, 'full', 'tr')}", hours + steps)


@site("endless", "zh")
def slow_page(s):
    """A trap, and a page that takes three seconds and is the only way to most of the site."""
    s.menu.append(s.add("/ziliao", "资料", items(s.articles("/ziliao/{n}", 300, 1)), delay=3))
    s.footer += link("/ziliao/day/20000", "日程")
    s.tolerated.append("/day/20000$")

    @s.route(r"/ziliao/day/(-?\d+)")
    def day(_, n):
        return Page(
            f"第{n}天", "<p>暂无日程</p>" + items(link(f"/ziliao/day/{int(n) + k}", int(n) + k) for k in (-1, 1))
        )


@site("endless", "hi")
def behind_a_trap(s):
    """A gazette's issues are real among empty numbers, and only they link to their notices."""
    issues = {n: s.articles(f"/suchna/{n}-{{n}}", 3, 1) for n in range(1, 240) if n % 20 in (1, 2, 3, 9)}
    s.real |= {f"/ank/{n}" for n in issues}
    s.menu.append(link("/ank/1", "राजपत्र"))

    @s.route(r"/ank/(\d+)")
    def issue(_, number):
        n = int(number)
        body = s.prose(n, 1) + items(issues[n]) if n in issues else f"<p>अंक {n} उपलब्ध नहीं है।</p>"
        return Page(f"अंक {n}", body + link(f"/ank/{n + 1}", "अगला"))


@site("endless", "el", semantic=False)
def trails(s):
    """Links between articles carry the way that the reader came, which the page shows."""
    articles = s.articles("/arthro/{n}", 100)
    s.section("/arthra", "Άρθρα", articles)

    @s.route(r"/arthro/(\d+)")
    def article(request, n):
        if not (page := s.page(request.path)):
            return None
        way = f"{request.query.get('apo', '0')}.{n}"
        onward = items(link(f"{other.target}?apo={way}", other.title) for other in s.random(n).sample(articles, 3))
        return Page(page.title, f"<p>Διαδρομή: {way.replace('.', ' » ')}</p>{page.body}{onward}")
