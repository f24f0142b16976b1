"""Schools, journals, shops, catalogues and trackers whose real pages are mixed with views, forms and loops."""

from datetime import date, timedelta
from itertools import count
from urllib.parse import parse_qsl, urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "pl", semantic=False)
def optivum_school_plans(s):
    """A school's exported lesson plans for each class, teacher and room, all made of the same abbreviations."""
    subjects = ["j.polski", "matematyka", "j.angielski", "historia", "biologia", "wf", "chemia", "fizyka"]
    names = {f"o{n + 1}": f"{n // 3 + 1}{'ABC'[n % 3]}" for n in range(24)}
    names |= {f"n{n + 1}": s.word(n).title() for n in range(37)} | {f"s{n + 1}": str(101 + n) for n in range(29)}
    grids = {key: [[""] * 5 for _ in range(6)] for key in names}
    for slot in range(30):
        teachers, rooms = s.random(slot).sample(range(37), 24), s.random(-slot - 1).sample(range(29), 24)
        for n in range(24):
            keys = (f"o{n + 1}", f"n{teachers[n] + 1}", f"s{rooms[n] + 1}")
            for key in keys:
                others = " ".join(link(f"{other}.html", names[other]) for other in keys if other != key)
                grids[key][slot // 5][slot % 5] = f"{subjects[teachers[n] % 8]} {others}"
    head = ("Nr", "Godz", "Poniedziałek", "Wtorek", "Środa", "Czwartek", "Piątek")
    plans = []
    for key, grid in grids.items():
        rows = [head, *((n + 1, f"{8 + n}:00-{8 + n}:45", *row) for n, row in enumerate(grid))]
        foot = '<a href="javascript:window.print()">Drukuj plan</a> wygenerowano za pomocą programu Plan lekcji Optivum'
        plans.append(s.add(f"/plan/plany/{key}.html", names[key], table(rows) + foot))
    s.section("/plan/lista.html", "Plan lekcji", plans, 100)


@site("real", "es")
def ojs_issues_and_reading_tools(s):
    """An Open Journal Systems journal with reviews that have no abstract, and tools beside every article."""
    issues = []
    for issue in range(1, 13):
        papers = []
        for n in range(issue * 10, issue * 10 + 9):
            body = f"<p>{s.title(('autor', n), 2)}</p>" + (f"<h2>Resumen</h2>{s.prose(n, 1)}" if n % 3 else "")
            body += (
                f"<p>Sección: {'Artículos' if n % 3 else 'Reseñas'}. Páginas {n % 10 * 20 + 1}-{n % 10 * 20 + 19}</p>"
            )
            body += link(f"/index.php/rev/rt/emailColleague/{n}/0", "Enviar este artículo por correo")
            body += link(f"/index.php/rev/rt/findingReferences/{n}/0", "Búsqueda de referencias")
            body += link(f"/index.php/rev/user/setLocale/es_ES?source=/index.php/rev/article/view/{n}", "Español")
            licence = f"<h2>Licencia</h2>{s.prose('licencia', 3)}"
            papers.append(s.add(f"/index.php/rev/article/view/{n}", s.title(n, 6), body + licence))
        issues.append(s.add(f"/index.php/rev/issue/view/{issue}", f"Vol. {issue} ({2013 + issue})", items(papers)))
    s.section("/index.php/rev/issue/archive", "Archivos", issues)
    s.route("/index.php/rev/user/setLocale/es_ES")(lambda r: redirect(r.query.get("source", "/")))

    @s.route(r"/index.php/rev/rt/(\w+)/(\d+)/0")
    def tool(_, name, n):
        if name == "emailColleague":
            return Page("Notificar a un colega", form("Para", "CC", "Asunto", "Cuerpo", "Enviar"))
        return Page("Búsqueda de referencias", f"<p>{s.title(int(n), 6)}</p>" + form("Autor/a", "Título", "Buscar"))


@site("real", "en", semantic=False)
def idox_licence_tabs(s):
    """A council's Idox licensing register, where tabs of one title hold different facts and some hold none."""
    cases, base = [], "/online-applications/licencingDetails.do"
    for n in range(70):
        key, chance, title = f"R{n * 7919 + 100000:X}KJ0", s.random(n), f"26/{n + 310:05}/LAPRE | {s.title(n, 2)}"
        tabs = {
            "summary": table([("Licence holder", s.title((n, 1), 2)), ("Address", f"{n + 2} {s.word(n)} Road")]),
            "activities": table(
                (day, f"{chance.randint(8, 12)}:00", f"{chance.randint(20, 23)}:30") for day in "MTWTF"
            ),
            "conditions": items(s.sentence((n, k)) for k in range(3)) if n % 3 else "",
            "dates": table((w, f"{chance.randint(1, 28)}/{k + 3}/2026") for k, w in enumerate(("Received", "Issued"))),
        }
        bar = items(link(f"{base}?activeTab={tab}&keyVal={key}", tab.title()) for tab in (*tabs, "makeComment"))
        for tab, body in tabs.items():
            own = f"{base}?activeTab={tab}&keyVal={key}"
            s.add(own, title, bar + (body or "<p>There are no conditions associated with this licence.</p>"))
            if not body:
                s.real.remove(own)
        own = f"{base}?activeTab=makeComment&keyVal={key}"
        s.add(own, title, bar + "<p>You must log in to comment.</p>" + form("Email", "Password", "Log in"))
        s.real.remove(own)
        cases.append(link(f"{base}?activeTab=summary&keyVal={key}", title))
    s.section("/online-applications/register.do", "Licensing register", cases, 10)


@site("real", "zh", semantic=False)
def dedecms_picture_sets(s):
    """A DedeCMS site whose picture sets have one picture on each page, beside the usual plus scripts."""
    sets = []
    for n in range(1, 41):
        targets = [f"/a/tuji/2026/0{n % 9 + 1}15/{n}{f'_{k}' if k > 1 else ''}.html" for k in range(1, 3 + n % 5)]
        pager = f"共{len(targets)}页: " + " ".join(link(own, k + 1) for k, own in enumerate(targets))
        tools = {"stow": "收藏", "erraddsave": "挑错", "recommend": "推荐"}
        bar = items(link(f"/plus/{name}.php?aid={n}", word) for name, word in tools.items())
        for k, own in enumerate(targets):
            picture = f'<img src="/uploads/allimg/2601{n:02}/1-{n * 977 + k * 31}.jpg" alt="{s.title(n)}">'
            s.add(own, s.title(n) + (f"({k + 1})" if k else ""), f"<p>{s.sentence(n)}</p>{picture}{pager}{bar}")
        sets.append(s.page(targets[0]))
    s.section("/a/tuji/", "图集", sets, 10, "/a/tuji/list_2_{}.html")

    @s.route(r"/plus/(\w+)\.php")
    def script(request, name):
        if name == "stow":
            return Reply("<title>DedeCMS提示信息</title><div>只有注册会员才允许收藏操作!</div>")
        about = f"<p>文章标题: {s.title(request.number('aid'))}</p>"
        if name == "recommend":
            return Page("推荐给好友", about + form("好友的Email", "你的留言", "发送"))
        return Page("文章挑错", about + form("错误类型", "错误内容", "修正建议", "提交"))


@site("real", "tr", semantic=False)
def opencart_routes_and_makers(s):
    """An OpenCart shop without friendly URLs, where makers have one or two products and lists can be resorted."""

    def shelf(own, title, goods):
        views = [f"sort={by}&order={way}" for by in ("pd.name", "p.price") for way in ("ASC", "DESC")]
        bar = " ".join(link(f"{own}&{view}", view.split("=")[-1]) for view in (*views, "limit=50", "limit=100"))
        return s.add(own, title, lambda r: bar + items(goods[:: -1 if r.query.get("order") == "DESC" else 1]))

    goods = []
    for n in range(96):
        facts = items([f"Ürün Kodu: VD-{n + 400}", "Stok Durumu: Stokta var", f"{19 + n * 3},90 TL"])
        acts = link(f"/index.php?route=account/wishlist&product_id={n + 40}", "Alışveriş listeme ekle")
        acts += link(f"/index.php?route=product/review&product_id={n + 40}", "0 yorum")
        body = f'<img src="/image/cache/catalog/{n}-500x500.jpg">{facts}{form("Adet", "Sepete Ekle")}{acts}'
        goods.append(s.add(f"/index.php?route=product/product&product_id={n + 40}", s.title(n), body))
    for n in range(60):
        maker = shelf(f"/index.php?route=product/manufacturer/info&manufacturer_id={n}", s.word(n), goods[n::60])
        for page in goods[n::60]:
            page.body += f"<p>Marka: {maker}</p>"
    s.menu += [shelf(f"/index.php?route=product/category&path={n + 20}", s.word(99 + n), goods[n::6]) for n in range(6)]
    junk = {
        "account/wishlist": redirect("/index.php?route=account/login"),
        "account/login": Page("Oturum Aç", form("E-Posta", "Parola", "Oturum Aç")),
        "product/review": Reply("<p>Bu ürün için daha önce yorum yapılmadı.</p>"),
    }
    s.route(r"/index\.php")(lambda r: junk.get(r.query.get("route")))
    s.tolerated.append("route=account/login$")


@site("endless", "es")
def vufind_repeated_filters(s):
    """A VuFind library catalogue whose subject links start searches that any number of filters can narrow."""
    books = s.articles("/Record/{n}", 140, 1)
    topics = {page.target: s.random(n).sample([s.word(k) for k in range(30)], 7) for n, page in enumerate(books)}
    for page in books:
        searches = (link("/Search/Results?" + urlencode({"lookfor": t}), t) for t in topics[page.target])
        page.body += f"<h2>Materias</h2>{items(searches)}" + link(f"{page.target}/Email", "Enviar por correo")
    s.section("/Browse/Title", "Catálogo", books)
    s.tolerated.append(r"/Search/Results\?lookfor=[^&]*$")
    s.route(r"/Record/\d+/Email")(lambda _: Page("Enviar registro", form("Para", "De", "Mensaje", "Enviar")))

    @s.route("/Search/Results")
    def results(request):
        pairs = parse_qsl(request.target.partition("?")[2])
        asked = {value.split(":")[-1].strip('"') for name, value in pairs if name != "sort"}
        found = [page for page in books if asked <= set(topics[page.target])]
        left = sorted({topic for page in found for topic in topics[page.target]} - asked)
        facets = items(link("?" + urlencode([*pairs, ("filter[]", f'topic_facet:"{t}"')]), t) for t in left)
        total = f"<p>Mostrando 1 - {min(20, len(found))} de {len(found)} resultados</p>"
        return Page("Resultados de búsqueda", f"{total}{items(found[:20])}<h2>Limitar resultados</h2>{facets}")


@site("endless", "pl", semantic=False)
def redmine_gantt_months_and_zoom(s):
    """A Redmine tracker whose Gantt chart repeats the same issue names for any month and zoom."""
    issues = s.articles("/issues/{n}", 120, 1)
    projects = []
    for n in range(4):
        base, own = f"/projects/{s.slug(n)}", issues[n::4]
        tabs = [
            s.paged(f"{base}/issues", f"Zagadnienia - {s.word(n)}", own, 25)[0],
            link(f"{base}/issues/gantt", "Gantt"),
        ]
        projects.append(s.add(base, s.word(n), items(tabs) + s.prose(base, 1)))
    s.section("/projects", "Projekty", projects)
    s.tolerated.append("/issues/gantt$")

    @s.route(r"(/projects/[^/]+)/issues/gantt")
    def gantt(request, base):
        n = [page.target for page in projects].index(base)
        at, zoom = request.number("year", 2026) * 12 + request.number("month") - 1, request.number("zoom", 2)
        moves = [(at - 6, zoom, "« Poprzednie"), (at + 6, zoom, "Następne »")]
        moves += [(at, min(4, zoom + 1), "Powiększ"), (at, max(1, zoom - 1), "Zmniejsz")]
        bar = " ".join(link(f"?month={m % 12 + 1}&months=6&year={m // 12}&zoom={z}", word) for m, z, word in moves)
        heads = ["", *(f"{m // 12}-{m % 12 + 1}" for m in range(at, at + 6))]
        return Page(f"Gantt - {s.word(n)}", table([heads, *([page] for page in issues[n::4])]) + bar)


@site("endless", "tr")
def wicket_listener_page_numbers(s):
    """A university's Wicket course catalogue, whose text-size and detail links carry a fresh page number each time."""
    serial = count(1)
    courses = s.articles("/bilgipaketi/ders/{n}", 130, 2)
    s.section("/bilgipaketi/dersler", "Ders Kataloğu", courses, 25)

    def controls(_):
        version = next(serial)
        names = {"header-fontUp": "A+", "header-fontDown": "A-", "header-contrast": "Yüksek karşıtlık"}
        return " ".join(link(f"?{version}-1.ILinkListener-{name}", word) for name, word in names.items())

    s.banner = controls

    @s.route("/.*")
    def listener(request):
        return redirect(f"{request.path}?{next(serial)}") if "ILinkListener" in request.target else None


@site("endless", "ko", semantic=False)
def xe_board_state_in_every_link(s):
    """An XpressEngine board that carries its list style, order and writer search into every link."""
    posts = s.articles("/free/{n}", 140, 1)
    for page in posts:
        page.head = f'<link rel="canonical" href="{s.origin}{page.target}">'
    lists = s.section("/free", "자유게시판", posts, later="/index.php?mid=free&page={}")
    choices = {"listStyle": ["list", "webzine", "gallery"], "order_type": ["asc", "desc"]}
    choices |= {"sort_index": ["regdate", "readed_count", "voted_count"], "search_keyword": [*map(s.word, range(9))]}

    def address(state):
        return "/index.php?" + urlencode({"mid": "free", **state})

    def bar(state):
        return " ".join(link(address({**state, name: v}), v) for name, values in choices.items() for v in values)

    lists[0].body += bar({})

    @s.route(r"/index\.php")
    def board(request):
        if not (state := {name: request.query[name] for name in choices if name in request.query}):
            return None
        order = s.random((state.get("sort_index"), state.get("order_type"))).sample(range(140), 140)
        order = [n for n in order if state.get("search_keyword") in (None, s.word(n % 9))][:20]
        rows = bar(state) + table((n, link(address({**state, "document_srl": n + 1}), posts[n].title)) for n in order)
        post = s.page(f"/free/{request.number('document_srl', 0)}")
        return Page(post.title, post.body + rows, post.head) if post else Page("자유게시판", rows)


@site("endless", "el", semantic=False)
def jevents_weeks_from_any_day(s):
    """A Joomla town site with JEvents, whose day and week views exist for every date and print empty weekdays."""
    first, base = date(2026, 5, 4), "/ekdiloseis"
    events = s.articles(base + "/icalrepeat.detail/{n}/-/{slug}", 55, 1)
    held = {first + timedelta(n // 2): events[n // 2 * 2 : n // 2 * 2 + 2] for n in range(55)}
    s.section(f"{base}/cat.listevents/-", "Εκδηλώσεις", events)
    s.menu.append(link(f"{base}/week.listevents/{first:%Y/%m/%d}/-", "Ημερολόγιο"))
    s.tolerated += [f"listevents/{day:%Y/%m/%d}/-$" for day in held]
    weekdays = ["Δευτέρα", "Τρίτη", "Τετάρτη", "Πέμπτη", "Παρασκευή", "Σάββατο", "Κυριακή"]

    @s.route(base + r"/(day|week)\.listevents/([12]\d{3})/(\d\d)/(\d\d)/-")
    def view(_, kind, *parts):
        def to(name, day, word):
            return link(f"{base}/{name}.listevents/{day:%Y/%m/%d}/-", word)

        day, step = date(*map(int, parts)), timedelta(7 if kind == "week" else 1)
        days = [day + timedelta(n - day.weekday()) for n in range(7)] if kind == "week" else [day]
        rows = (
            (to("day", d, f"{weekdays[d.weekday()]} {d:%d/%m}"), items(held.get(d, ["Δεν βρέθηκαν εκδηλώσεις"])))
            for d in days
        )
        bar = to(kind, day - step, "Προηγούμενη") + to("week", day, "Ανά εβδομάδα") + to(kind, day + step, "Επόμενη")
        return Page("Ημερολόγιο εκδηλώσεων", f"{bar}<h2>{days[0]:%d/%m/%Y}</h2>{table(rows)}")
