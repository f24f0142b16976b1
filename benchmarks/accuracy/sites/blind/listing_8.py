"""Nurseries, trackers, galleries, forums and shops whose real pages stand among views, forms and endless links."""

from base64 import urlsafe_b64encode
from datetime import date, datetime, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "ru", semantic=False)
def fruit_varieties_under_sort(s):
    """A nursery where `sort` names a variety of fruit on one script, and the order of a list on another."""
    lists = {}
    for kind, name in {"yabloni": "Яблони", "grushi": "Груши", "slivy": "Сливы"}.items():
        rows = []
        for n in range(45):
            key, chance = (kind, n), s.random((kind, n))
            facts = [("Урожайность", f"{chance.randint(20, 90)} кг"), ("Плод", f"{chance.randint(40, 250)} г")]
            body = table(facts) + s.prose(key, 1)
            page = s.add(f"/sad.php?cat={kind}&sort={s.slug(key)}", f"Сорт «{s.title(key, 2)}»", body)
            rows.append((page.title, chance.randint(300, 1500), page))
        lists[kind] = name, rows

    def shelf(kind, order):
        name, rows = lists[kind]
        ordered = sorted(rows, key=lambda row: row[order.startswith("price")], reverse=order.endswith("desc"))
        orders = {"name_desc": "от Я до А", "price": "дешевле", "price_desc": "дороже"}
        bar = " ".join(link(f"/catalog.php?cat={kind}&sort={key}", text) for key, text in orders.items())
        return Page(name, f"<p>Сортировать: {bar}</p>" + table((page, f"{cost} руб.") for _, cost, page in ordered))

    s.menu += [s.add(f"/catalog.php?cat={kind}", name, shelf(kind, "").body) for kind, (name, _) in lists.items()]

    @s.route(r"/catalog\.php")
    def catalogue(request):
        return shelf(request.query["cat"], request.query.get("sort", "")) if request.query.get("cat") in lists else None


@site("real", semantic=False)
def bugzilla_bugs_and_clones(s):
    """A Bugzilla whose bugs have long formats, cloning forms and references to bugs that are private or absent."""
    bugs = []
    for n in range(1001, 1161):
        facts = table([("Status:", ("NEW", "RESOLVED FIXED", "ASSIGNED")[n % 3]), ("Component:", s.word(n % 6))])
        text = facts + f"<pre>{s.paragraph(n, 1 + n % 4)}</pre>"
        tools = [
            link(f"/show_bug.cgi?format=multiple&id={n}", "Format For Printing"),
            link(f"/enter_bug.cgi?cloned_bug_id={n}", "Clone This Bug"),
        ]
        other = f"<p>See also {link(f'/show_bug.cgi?id={n + 400}', f'bug {n + 400}')}</p>" if n % 2 else ""
        bugs.append(s.add(f"/show_bug.cgi?id={n}", f"Bug {n} - {s.title(n, 5)}", text + other + items(tools)))
    s.section("/buglist.cgi?product=Core", "Bug List", bugs, 50)
    login = form("Email Address:", "Password:", "Log in")
    s.route(r"/enter_bug\.cgi")(lambda _: Page("Log in to Bugzilla", f"<p>Bugzilla needs a login.</p>{login}"))

    @s.route(r"/show_bug\.cgi")
    def show(request):
        n = request.number("id")
        bug = s.page(f"/show_bug.cgi?id={n}")
        if bug and "format" in request.query:
            return Reply(f"<title>Full Text Bug Listing</title><h1>{bug}</h1>{bug.body.partition('<ul>')[0]}")
        if not bug and n % 4 == 1:
            return Page("Bug Access Denied", f"<p>You are not authorized to access bug #{n}.</p>{login}")
        return bug or Page("Invalid Bug ID", f"<p>Bug #{n} does not exist. Please press Back and try again.</p>")


@site("real", "fr", semantic=False)
def piwigo_albums_in_queries(s):
    """A Piwigo gallery with paths in its queries, where every photo has a slideshow and every album six orders."""
    albums = {}
    for album in range(1, 7):
        photos, thumbs = [], []
        for n in range(album * 100, album * 100 + 28):
            own = f"/picture.php?/{n}/category/{album}"
            body = f'<img src="/upload/{n}.jpg" alt="">' + table([("Créée le", f"{n % 28 + 1} mai {2010 + album}")])
            photos.append(s.add(own, f"DSC_{4000 + n}", body + link(f"{own}&slideshow=", "Diaporama")))
            thumbs.append(link(own, f'<img src="/_data/{n}-th.jpg" alt="DSC_{4000 + n}">'))
        s.chain(photos)
        own = f"/index.php?/category/{album}"
        orders = ("Titre, A → Z", "Titre, Z → A", "Plus récentes", "Plus anciennes", "Mieux notées", "Plus vues")
        bar = "<p>Ordre de tri</p>" + items(link(f"{own}&image_order={n}", text) for n, text in enumerate(orders))
        albums[f"/category/{album}"] = s.add(own, s.title(album), bar + "".join(thumbs)), bar, thumbs
    s.section("/albums.php", "Albums", [page for page, _, _ in albums.values()])

    @s.route(r"/index\.php")
    def ordered(request):
        found = albums.get(min(request.query, default=""))
        if found and "image_order" in request.query:
            page, bar, thumbs = found
            return Page(page.title, bar + "".join(s.random(request.key).sample(thumbs, len(thumbs))))
        return None

    @s.route(r"/picture\.php")
    def slideshow(request):
        photo = s.page(f"/picture.php?{min(request.query, default='')}")
        if photo and "slideshow" in request.query:
            stop = link(photo.target, "Arrêter le diaporama")
            return Reply(f"<title>{photo.title} | {s.brand}</title>{stop}{photo.body.partition('<table>')[0]}")
        return None


@site("real", "zh", semantic=False)
def discuz_floors_and_notices(s):
    """A Discuz board whose threads can be reversed or cut to one author, and whose refusals all answer 200."""
    threads = []

    def floors(tid, numbers):
        base = f"/forum.php?mod=viewthread&tid={tid}"
        rows = (
            (
                s.word(n % 3 + tid),
                f"{n + 1}楼",
                s.paragraph((tid, n), 2),
                link(f"{base}&authorid={n % 3}", "只看该作者"),
            )
            for n in numbers
        )
        reply = link(f"/forum.php?mod=post&action=reply&tid={tid}", "回复")
        return link(f"{base}&ordertype=1", "倒序浏览") + table(rows) + reply

    for tid in range(1, 91):
        own = f"/forum.php?mod=viewthread&tid={tid}"
        threads.append(s.add(own, s.title(tid, 5), floors(tid, range(8))) if tid % 9 else link(own, s.title(tid, 5)))
        if tid % 9 == 4:
            s.chain([threads[-1], s.add(f"{own}&page=2", s.title(tid, 5), floors(tid, range(8, 14)))])
    s.section("/forum.php?mod=forumdisplay&fid=2", "综合讨论", threads)

    @s.route(r"/forum\.php")
    def forum(request):
        tid, query = request.number("tid"), request.query
        if query.get("mod") == "post":
            return Page("提示信息", "<p>您需要先登录才能继续本操作</p>" + form("用户名", "密码", "登录"))
        if tid % 9 == 0 or not 0 < tid < 91:
            return Page("提示信息", "<p>抱歉，指定的主题不存在或已被删除或正在被审核</p>")
        count = 14 if tid % 9 == 4 else 8
        if "authorid" in query:
            return Page(s.title(tid, 5), floors(tid, range(request.number("authorid") % 3, count, 3)))
        return Page(s.title(tid, 5), floors(tid, range(count)[::-1][:8])) if "ordertype" in query else None


@site("real", "tr")
def pharmacies_with_correction_forms(s):
    """A pharmacy directory of three-line entries, each with a longer form for reporting a mistake in it."""
    districts = []
    for district in range(18):
        shops = []
        for n in range(district * 12, district * 12 + 12):
            facts = [
                ("Adres", f"{s.word(n + 500).title()} Sok. No: {n % 70 + 1}"),
                ("İlçe", s.word(900 + district).title()),
                ("Telefon", f"0212 {s.random(n).randint(2000000, 8999999)}"),
            ]
            body = table(facts) + link(f"/eczane/{n}/bildir", "Hatalı bilgi bildir")
            shops.append(s.add(f"/eczane/{n}", f"{s.word(n).title()} Eczanesi", body))
        districts.append(s.paged(f"/ilce/{district}", f"{s.word(900 + district).title()} eczaneleri", shops)[0])
    s.section("/ilceler", "İlçeler", districts)

    @s.route(r"(/eczane/\d+)/bildir")
    def correction(_, own):
        shop = s.page(own)
        fields = form("Adınız", "E-posta", "Doğru adres", "Doğru telefon", "Açıklama", "Gönder")
        return shop and Page(f"{shop.title} için hata bildir", f"<p>{shop}</p>{s.prose('notice', 2)}{fields}")


@site("endless", "de", semantic=False)
def dokuwiki_revisions_and_media(s):
    """A DokuWiki on one script, where each page opens a media manager, a login and comparisons of its revisions."""
    pages = s.articles("/doku.php?id=handbuch:{slug}", 110, 2)
    for page in pages:
        actions = {"media&ns=0": "Medien-Manager", "diff&rev=40&to=41": "Unterschiede", "login": "Anmelden"}
        page.body += items(link(f"{page.target}&do={action}", text) for action, text in actions.items())
    s.section("/doku.php?id=start", "Inhalt", pages, 200)

    @s.route(r"/doku\.php")
    def act(request):
        name, action = request.query.get("id", "start"), request.query.get("do")
        own = f"/doku.php?id={name}&do={action}"
        if action == "media":
            folder = request.number("ns")
            tree = items(link(f"{own}&ns={n}", s.word(n)) for n in range(25))
            tabs = {"files": "Mediendateien", "upload": "Hochladen", "search": "Suchen"}
            bar = items(link(f"{own}&ns={folder}&tab_files={tab}", text) for tab, text in tabs.items())
            return Page("Medien-Manager", f"{tree}{bar}<p>Dateien in {s.word(folder)}</p><p>Nichts gefunden.</p>")
        if action == "diff":
            old, new = request.number("rev"), request.number("to")
            steps = [(max(old - 1, 1), new, "Vorhergehende links"), (old, max(new - 1, 1), "Vorhergehende rechts")]
            bar = items(link(f"{own}&rev={a}&to={b}", text) for a, b, text in steps)
            lines = table([("-", s.sentence((name, old))), ("+", s.sentence((name, new)))])
            return Page(name, f"<h2>Unterschiede</h2><p>Unterschiede zwischen zwei Versionen.</p>{bar}{lines}")
        return Page("Anmelden", form("Benutzername", "Passwort", "Anmelden")) if action else None


@site("endless", "ja")
def river_gauges_step_back(s):
    """A river office whose stations link to past readings that step by ten minutes through tables of dashes."""
    stations = []
    for n in range(70):
        facts = [("所在地", s.title((n, "place"), 3)), ("氾濫危険水位", f"{s.random(n).uniform(2, 9):.2f}m")]
        past = link(f"/kansoku/{n}/rireki?t=201904010000", "過去の水位")
        body = f'<img src="/camera/{n}.jpg" alt="">{table(facts)}{past}'
        stations.append(s.add(f"/kansoku/{n}", f"{s.word(n)}観測所", body))
    s.section("/kansoku", "水位観測所一覧", stations)

    @s.route(r"(/kansoku/\d+)/rireki")
    def past_readings(request, own):
        try:
            moment = datetime.strptime(request.query.get("t", "") + "+0900", "%Y%m%d%H%M%z")
            steps = {"1日前": -1440, "10分前": -10, "10分後": 10, "1日後": 1440}
            bar = [link(f"?t={moment + timedelta(minutes=by):%Y%m%d%H%M}", text) for text, by in steps.items()]
        except (ValueError, OverflowError):
            return None
        rows = table((f"{moment + timedelta(minutes=10 * n):%m/%d %H:%M}", "---", "欠測") for n in range(12))
        station = s.page(own)
        return station and Page(f"{station.title} {moment:%Y年%m月%d日 %H:%M}", f"{items(bar)}{rows}{station}")


@site("endless", "ko")
def cinema_seats_picked_by_link(s):
    """A cinema whose seat map adds each chosen seat to the address and shows a new total."""
    films = s.articles("/movie/{n}", 80, 2)
    for n, film in enumerate(films, 1):
        film.body += items(link(f"/ticket/{n}/{hour}", f"{hour}:30 예매") for hour in (11, 15, 19))
    s.section("/movie", "상영작", films)

    @s.route(r"/ticket/(\d+)/(\d+)")
    def seats(request, n, hour):
        film, chosen = s.page(f"/movie/{n}"), set(request.query.get("seat", "").split(",")) - {""}
        rows = [[f"{row}{place}" for place in range(1, 9)] for row in "ABCDE"]
        plan = table([link(f"?seat={','.join(sorted(chosen ^ {seat}))}", seat) for seat in row] for row in rows)
        total = f"<p>선택한 좌석: {' '.join(sorted(chosen)) or '없음'}</p><p>결제 금액 {len(chosen) * 14000:,}원</p>"
        body = f"<p>{film} {hour}:30</p>{plan}{total}" + form("휴대폰 번호", "결제하기")
        return film and Page(f"좌석 선택 - {film.title}", body)

    s.tolerated.append(r"^/ticket/\d+/\d+$")


@site("endless", semantic=False)
def trac_timeline_periods(s):
    """A Trac whose every timestamp opens the timeline at that second, from which periods run on in both directions."""
    events = []
    for n in range(1, 181):
        day = date(2021, 1, 4) + timedelta(n * 4)
        stamp = link(f"/timeline?from={day}T{n % 24:02}:{n % 60:02}:07Z&precision=second", f"{day:%b %d, %Y}")
        body = f"<p>Opened {stamp} by {s.word(n % 9)}</p>{s.prose(n, 1)}"
        events.append((day, s.add(f"/ticket/{n}", f"#{n} ({s.title(n, 4)})", body)))
    s.section("/report/1", "View Tickets", [ticket for _, ticket in events], 100)

    def period(end):
        shown = [(day, ticket) for day, ticket in events[::-1] if 0 <= (end - day).days < 30]
        steps = {"← Previous Period": -31, "Next Period →": 31}
        bar = items(link(f"/timeline?from={end + timedelta(by)}&daysback=30", text) for text, by in steps.items())
        entries = "".join(f"<h2>{day:%b %d, %Y}:</h2><p>Ticket {ticket} created</p>" for day, ticket in shown)
        return f"{bar}<form>View changes from <input value='{end}'> and 30 days back</form>{entries}"

    s.menu.append(s.add("/timeline", "Timeline", period(events[-1][0])))
    s.tolerated.append(r"^/timeline\?(?!.*precision).*from=(202[12]-|2023-01)")

    @s.route("/timeline")
    def timeline(request):
        try:
            return Page("Timeline", period(date.fromisoformat(request.query.get("from", "")[:10])))
        except (ValueError, OverflowError):
            return None


@site("endless", "es")
def account_links_in_base64(s):
    """A Magento shop whose account links carry the current address in base64 in their paths, on account pages too."""
    goods = s.articles("/{slug}-{n}.html", 140, 1)
    for n, good in enumerate(goods):
        good.body += f"<p>{s.random(n).randint(9, 190)},95 €</p>" + form("Cantidad", "Añadir al carrito")
    for n in range(4):
        s.section(f"/{s.slug(n)}.html", s.title(n, 2), goods[n::4], 12, f"/{s.slug(n)}.html?p={{}}")
    forms = {
        "login": ("Iniciar sesión", "Correo electrónico", "Contraseña", "Entrar"),
        "create": ("Crear una cuenta", "Nombre", "Apellidos", "Correo electrónico", "Contraseña", "Crear"),
        "forgotpassword": ("¿Olvidó su contraseña?", "Correo electrónico", "Restablecer"),
    }

    def account_links(request):
        token = urlsafe_b64encode(request.target.encode()).decode().replace("=", "~")
        return items(link(f"/customer/account/{name}/referer/{token}/", words[0]) for name, words in forms.items())

    s.banner = account_links

    @s.route("/customer/account/(login|create|forgotpassword)/referer/[^/]+/")
    def account(_, name):
        return Page(forms[name][0], s.prose(name, 1) + form(*forms[name][1:]))
