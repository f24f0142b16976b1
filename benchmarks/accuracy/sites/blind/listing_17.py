"""Results, timetables, brochures and communities, some with pages of figures and some with traps for a crawler."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "de", semantic=False)
def marathon_splits_for_each_runner(s):
    """A timing company's results, where each runner's page of split times has the race's title and the same path."""
    runners = []
    for n in range(320):
        pace, name = 190 + n, s.title(n, 2)
        splits = [(f"{km} km", timedelta(seconds=pace * km + s.random((n, km)).randrange(40))) for km in (5, 21, 42)]
        target = f"/2026/?content=detail&idp=9TG{n * 7919 + 4096:08X}&event=MAL"
        s.add(target, "Stadtmarathon 2026: Ergebnisse", table([("Name", name), ("Platz", n + 1), *splits]))
        s.page(target).body += link(target.replace("=detail", "=feedback"), "Fehler melden")
        runners.append(f"{n + 1} {link(target, name)} {splits[-1][1]}")
    s.section("/2026/?pid=list&event=MAL", "Stadtmarathon 2026: Ergebnisse", runners, 25)

    @s.route("/2026/")
    def feedback(request):
        if request.query.get("content") == "feedback":
            return Page("Stadtmarathon 2026: Ergebnisse", form("Name", "E-Mail", "Ihre Korrektur", "Absenden"))
        return None


@site("real", "tr")
def ramadan_tables_by_district(s):
    """Fasting timetables for the districts of a few provinces, in which neighbours differ by a minute or two."""
    provinces = []
    for p in range(9):
        districts = []
        for d in range(22):
            name, shift = s.word(p * 22 + d).title(), p * 5 + d
            rows = [("Gün", "İmsak", "Güneş", "Öğle", "İkindi", "Akşam", "Yatsı")]
            for day in range(29):
                times = (base + shift + day * (1 if base > 700 else -1) for base in (350, 440, 770, 950, 1090, 1170))
                rows.append((f"{day + 1} Ramazan", *(f"{t // 60:02}:{t % 60:02}" for t in times)))
            target = f"/imsakiye?il={p + 1}&ilce={9100 + p * 22 + d}"
            s.add(target, "Ramazan İmsakiyesi", f"<h2>{name}</h2>{table(rows)}{s.prose('note', 2)}")
            districts.append(link(target, name))
        provinces.append(s.add(f"/imsakiye?il={p + 1}", f"{s.word(900 + p).title()} ilçeleri", items(districts)))
    s.section("/iller", "İller", provinces)


@site("real", "fr", semantic=False)
def flipbook_basic_html_leaves(s):
    """A town's magazines as flip books, whose plain HTML leaves hold one page's picture and a few words or none."""
    books = []
    for b in range(8):
        base, name = f"/kiosque/mag-{b + 41}/files/", f"Le Mag n°{b + 41}"
        s.real.update(f"{base}basic-html/page{n}.html" for n in range(1, 25))
        books.append(link(f"{base}basic-html/page1.html", name))
    s.section("/kiosque/", "Kiosque", books)

    @s.route(r"/kiosque/mag-(4[1-8])/files/basic-html/page(\d+)\.html")
    def leaf(request, book, number):
        if request.path in s.real:
            n, at = int(number), request.path.rpartition("/")[0]
            steps = (link(f"{at}/page{k}.html", k) for k in range(max(1, n - 3), min(24, n + 3) + 1))
            text = s.paragraph((book, n), 4) if n % 3 == 0 else ""
            body = f'<img src="/kiosque/mag-{book}/files/mobile/{n}.jpg"><pre><code>{text}</code></pre>'
            return Reply(f"<title>Page {n} - Le Mag n°{book}</title><div>Basic HTML Version</div>{body}{items(steps)}")
        return None


@site("real", "ar")
def question2answer_unanswered_and_states(s):
    """A Question2Answer community with many unanswered one-line questions, answer forms and sorted lists."""
    questions = []
    for n in range(150):
        target, title = f"/{1000 + n * 3}/{s.title(n).replace(' ', '-')}", s.sentence(n, 7)[:-1] + "؟"
        answers = f"<h2>1 إجابة</h2><p>{s.paragraph(n)}</p>" if n % 3 == 0 else "<h2>0 إجابة</h2>"
        body = f'<div class="qa-q-view-content">{s.sentence(("q", n))}</div>{answers}'
        questions.append(s.add(target, title, body + link(f"/login?to={1000 + n * 3}", "سجل الدخول للإجابة")))
    s.section("/questions", "الأسئلة", questions, 150)
    orders = {"hot": "الأكثر نشاطا", "votes": "الأكثر تصويتا", "answers": "الأكثر إجابة", "views": "الأكثر مشاهدة"}
    s.real.update(f"/questions?start={k}" for k in range(20, 150, 20))

    @s.route("/questions")
    def listing(request):
        order, start = request.query.get("sort"), request.number("start", 0)
        shown = (s.random(order).sample(questions, 150) if order else questions)[start : start + 20]
        more = f"/questions?{f'sort={order}&' if order else ''}start={start + 20}"
        tabs = items(link(f"/questions?sort={a}", b) for a, b in orders.items())
        return Page("الأسئلة", tabs + items(shown) + (link(more, "التالي") if start < 140 else ""))

    s.route("/login")(lambda _: Page("تسجيل الدخول", form("البريد الإلكتروني", "كلمة المرور", "دخول")))


@site("real", "zh", semantic=False)
def ecshop_rewritten_orders_and_actions(s):
    """An ECShop store with display and order written into its static category names, and sold-out goods removed."""
    shelves = {c: s.articles(f"/goods-{c}{{n}}.html", 18, 1) for c in range(1, 10)}
    for c, goods in shelves.items():
        s.menu.append(s.add(f"/category-{c}-b0.html", s.title(c, 2)))
        for n, good in enumerate(goods):
            good.body += f"本店售价：￥{n * 13 + c}元 " + link(f"/goods-9{c}{n + 100}.html", s.title((c, n)))
            good.body += link(f"/user.php?act=collect&id={c}{n + 1}", "加入收藏夹")

    @s.route(r"/category-([1-9])-b0(-min0-max0-attr0-1-\w+-\w+)?\.html")
    def shelf(_, c, order):
        goods = s.random(order).sample(shelves[int(c)], 18) if order else shelves[int(c)]
        keys = {"goods_id": "上架时间", "shop_price": "价格", "last_update": "更新时间"}
        url = f"/category-{c}-b0-min0-max0-attr0-1-{{}}-{{}}.html".format
        tools = (link(url(a, way), f"按{b}排序") for a, b in keys.items() for way in ("ASC", "DESC"))
        return Page(s.title(int(c), 2), f"<div>{' '.join(tools)}</div>{items(goods)}<div>总计 18 个记录</div>")

    s.missing = lambda _: Page(
        "系统提示", f"<div class='boxCenterList'>该商品已下架或不存在</div>{link('/', '返回首页')}"
    )
    s.route("/user.php")(lambda _: Page("系统提示", "<div>由于您还没有登录，因此您还不能使用该功能。</div>"))


@site("endless", "el", semantic=False)
def k2_day_lists_from_a_module(s):
    """A Joomla K2 newspaper whose day lists link to the day before and after, though only some days have news."""
    stories, first = s.articles("/eidiseis/item/{n}-{slug}", 90, 2), date(2026, 3, 1)
    s.section("/eidiseis", "Ειδήσεις", stories)
    days = {first + timedelta(k * 3): stories[k * 3 : k * 3 + 3] for k in range(30)}

    def url(day):
        return f"/eidiseis/itemlist/date/{day.year}/{day.month}/{day.day}"

    for day, own in days.items():
        s.tolerated.append(url(day) + "$")
        for story in own:
            story.body += link(url(day), f"{day:%d/%m/%Y}")

    @s.route(r"/eidiseis/itemlist/date/(\d{4})/(\d+)/(\d+)")
    def listing(_, *parts):
        day = date(*map(int, parts))
        steps = link(url(day - timedelta(1)), "«") + link(url(day + timedelta(1)), "»")
        body = f'<div id="k2Container" class="genericView">{items(days.get(day, ()))}</div>{steps}'
        return Page(f"Εμφάνιση άρθρων βάσει ημερομηνίας: {day:%d/%m/%Y}", body)


@site("endless", "en", semantic=False)
def pmwiki_trail_of_visited_pages(s):
    """A handbook wiki whose see-also links carry the pages visited so far, which it shows as a trail."""
    pages = s.articles("/pmwiki.php?n=Handbook.Topic{n}", 110, 2)
    s.section("/pmwiki.php?n=Handbook.Index", "Handbook", pages, 200)

    @s.route("/pmwiki.php")
    def topic(request):
        name = request.query.get("n", "")
        if name.startswith("Handbook.Topic"):
            n, trail = int(name[14:]), [int(k) for k in request.query.get("trail", "").split(",") if k]
            path = ",".join(map(str, [*trail, n]))
            others = (link(f"{p.target}&trail={path}", p.title) for p in s.random(n).sample(pages, 4))
            crumbs = " » ".join(str(pages[k - 1]) for k in trail)
            body = f'<div>You came by: {crumbs}</div><div id="wikitext">{pages[n - 1].body}</div>'
            return Page(pages[n - 1].title, f"{body}<h3>See also</h3>{items(others)}")
        return None


@site("endless", "ja", semantic=False)
def sliding_puzzle_played_by_links(s):
    """A hobbyist's diary with a CGI fifteen puzzle, in which every move is a link to the next position."""
    s.section("/diary/", "日記", s.articles("/diary/{n}.html", 95, 2))
    s.menu.append(link("/cgi-bin/puzzle.cgi", "15パズル"))
    s.tolerated.append(r"puzzle\.cgi$")

    @s.route("/cgi-bin/puzzle.cgi")
    def puzzle(request):
        board, moves = request.query.get("b", "51a39e7c20fd64b8"), request.number("c", 0)
        hole, cells = board.index("0"), []
        for k, tile in enumerate(board):
            picture = f'<img src="/puzzle/{tile}.gif" width="60">'
            after = board.translate({ord(tile): "0", ord("0"): tile})
            near = abs(k // 4 - hole // 4) + abs(k % 4 - hole % 4) == 1
            cells.append(link(f"/cgi-bin/puzzle.cgi?b={after}&c={moves + 1}", picture) if near else picture)
        grid = table(cells[k : k + 4] for k in range(0, 16, 4))
        return Page("15パズル", f"<p>動かしたいパネルをクリックしてください。</p>{grid}<p>現在 {moves} 手目</p>")


@site("endless", "pl")
def public_bulletin_tender_years(s):
    """A public information bulletin whose tender and resolution registers offer a previous and a next year for ever."""
    registers = {"przetargi": "Przetargi", "uchwaly": "Uchwały", "zarzadzenia": "Zarządzenia"}
    held = {}
    for kind, name in registers.items():
        for year in (2017, 2018, 2021, 2022, 2023, 2024, 2025, 2026):
            held[kind, year] = s.articles(f"/bip/{kind}/{year}/{{n}}", 1 + year * len(kind) % 11, 1)
            s.real.add(f"/bip/{kind}?rok={year}")
        s.menu.append(link(f"/bip/{kind}?rok=2026", name))

    @s.route("/bip/(przetargi|uchwaly|zarzadzenia)")
    def register(request, kind):
        year = request.number("rok", 2026)
        rows = [(n + 1, p, f"{n + 1}/{year}") for n, p in enumerate(held.get((kind, year), ()))]
        steps = " ".join(link(f"/bip/{kind}?rok={k}", f"Rok {k}") for k in (year - 1, year + 1))
        grid = table([("Lp.", "Tytuł", "Numer"), *(rows or [("Brak pozycji do wyświetlenia",)])])
        return Page(f"{registers[kind]} {year}", f"{steps}{grid}<p>Podmiot udostępniający: Urząd Gminy {s.brand}</p>")


@site("endless", "ru")
def recipe_search_did_you_mean(s):
    """A recipe site whose search results suggest longer queries, each of which finds some recipes and suggests more."""
    recipes = s.articles("/recepty/{slug}/", 150, 2)
    s.section("/recepty/", "Рецепты", recipes, 25)
    s.sidebar = "<h3>Часто ищут</h3>" + items(link(f"/poisk/?text={s.word(k)}", s.word(k)) for k in range(6))

    @s.route("/poisk/")
    def search(request):
        text = request.query.get("text", "")
        r = s.random(text)
        hits = (f"{p}<p>{s.sentence(((p.target, 0), 0))}</p>" for p in r.sample(recipes, r.randint(4, 12)))
        longer = (f"{text} {s.word(r.randrange(400))}" for _ in range(4))
        hints = items(link("/poisk/?text=" + query.replace(" ", "+"), query) for query in longer)
        box = f'<form action="/poisk/"><input name="text" value="{text}"><button>Найти</button></form>'
        return Page(f"{text} — результаты поиска", f"{box}{items(hits)}<h3>Уточните запрос</h3>{hints}")
