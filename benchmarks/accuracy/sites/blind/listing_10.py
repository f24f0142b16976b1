"""Museums, guides, serials, wikis and catalogues where thin real pages lie beside fuller ones that are junk."""

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "de")
def museum_records_mostly_unknown(s):
    """A museum whose records say "unbekannt" and "nicht vorhanden" in most fields, beside records with none filled."""
    labels = ("Inventarnummer", "Material", "Maße", "Hersteller", "Datierung", "Fundort", "Beschreibung")
    records = []
    for n in range(1, 261):
        chance, kind = s.random(n), ("Scherbe", "Münze", "Fibel", "Ohne Titel")[n % 4]
        known = (f"A {1900 + n % 80}/{n}", chance.choice(["Ton", "Bronze", "Silber"]), f"{chance.randint(9, 140)} mm")
        rows = zip(labels, (*known, "unbekannt", "unbekannt", "nicht ermittelt", "nicht vorhanden"), strict=True)
        related = f"<p>{link(f'/objekt/{n + 5000}', 'Zugehöriges Objekt')}</p>" if n % 4 == 1 else ""
        page = s.add(f"/objekt/{n}", kind, f"<p>Kein Bild verfügbar</p>{table(rows)}{related}")
        records.append(f"{page} {known[0]}")
    s.section("/sammlung", "Sammlung online", records, 24)
    blank = Page("", "<p>Kein Bild verfügbar</p>" + table((label, "") for label in labels))
    s.route(r"/objekt/\d+")(lambda request: s.page(request.path) or blank)


@site("real", "ja", semantic=False)
def restaurant_tabs_some_filled(s):
    """A restaurant guide that gives every place tabs for its menu, reviews and coupons, whether or not it has any."""
    tabs, places, empty = {"menu": "メニュー", "kuchikomi": "口コミ", "coupon": "クーポン"}, [], {}
    for n in range(85):
        own, name = f"/tokyo/{13000 + n}/", s.title(n, 2)
        bar = items([link(own, "トップ"), *(link(f"{own}{tab}/", text) for tab, text in tabs.items())])
        facts = table([("住所", f"東京都{s.word(n)}{n % 5 + 1}-{n % 20 + 1}"), ("電話", f"03-{3000 + n}-{n * 97:04}")])
        places.append(s.add(own, name, bar + s.prose(n, 2) + facts))
        filled = {
            "menu": table((s.title((n, dish), 2), f"{s.random((n, dish)).randint(5, 30)}00円") for dish in range(6)),
            "kuchikomi": s.prose((n, "reviews"), 2),
            "coupon": f"<h2>お会計から{5 + n % 3 * 5}%割引</h2><p>{s.paragraph((n, 'coupon'), 2)}</p>",
        }
        for tab, text in tabs.items():
            if s.random((n, tab)).random() < (0.15 if tab == "coupon" else 0.55):
                s.add(f"{own}{tab}/", f"{name}の{text}", bar + filled[tab] + facts)
            else:
                empty[f"{own}{tab}/"] = Page(f"{name}の{text}", f"{bar}<p>{text}はまだ登録されていません。</p>{facts}")
    s.section("/tokyo/", "東京のお店", places)
    s.route("/tokyo/.+")(lambda request: empty.get(request.path))


@site("real", "es")
def lost_pets_still_not_found(s):
    """A lost-pet register whose short real notices say "No encontrado", as do the pages of notices taken down."""
    notices = []
    for n in range(1, 201):
        chance = s.random(n)
        facts = [
            ("Nombre", s.word(n).title()),
            ("Animal", chance.choice(["Perro", "Gato", "Loro"])),
            ("Visto en", f"Calle {s.title(n, 2)}"),
            ("Teléfono", chance.randint(600000000, 699999999)),
        ]
        own, state = f"/aviso.php?ref={n}", "No encontrado" if n % 5 else "Encontrado"
        if n % 7:
            s.add(own, f"{state}: aviso {n}", f'<img src="/fotos/{n}.jpg" alt="">{table(facts)}')
        notices.append(link(own, s.word(n).title()))
    s.section("/avisos.php", "Mascotas perdidas", notices)

    @s.route(r"/aviso\.php")
    def notice(request):
        n = request.number("ref")
        gone = f"<p>El aviso {n} no existe o ha sido retirado.</p>{link('/avisos.php', 'Volver al listado')}"
        return s.page(f"/aviso.php?ref={n}") or Page("Aviso no encontrado", gone)


@site("real", "zh", semantic=False)
def novel_chapters_with_bookmarks(s):
    """A serial novel site whose chapters run over three pages, each with links that bookmark it or report an error."""
    for book in range(1, 4):
        pages, contents = [], []
        for chapter in range(1, 46):
            title = f"第{chapter}章 {s.title((book, chapter), 2)}"
            for part, suffix in enumerate(("", "_2", "_3")):
                name = f"{8000 + chapter}{suffix}"
                text = s.prose((book, name)) if part < 2 else f"<p>{s.sentence((book, name))}</p><p>（本章完）</p>"
                tools = link(f"/case/{book}/{name}.html", "加入书签") + link(f"/baocuo/{book}/{name}.html", "章节报错")
                pages.append(s.add(f"/book/{book}/{name}.html", title, f"{text}<p>{s.paragraph('plea')}</p>{tools}"))
            contents.append(pages[-3])
        s.chain(pages)
        s.section(f"/book/{book}/", s.title(book), contents, 50)

    @s.route(r"/(case|baocuo)(/\d+/\w+\.html)")
    def action(_, name, rest):
        chapter = s.page(f"/book{rest}")
        body = form("错误类型", "说明", "提交") if name == "baocuo" else "<p>书签已保存，请点击上方链接返回。</p>"
        return chapter and Page(chapter.title, f"<p>{chapter}</p>{body}")


@site("real", "ko")
def district_office_on_one_action(s):
    """A district office that serves all from one action, where `menuNo` gives pages, staff forms and placeholders."""
    unready, departments = {}, []
    for group in range(1, 13):
        entries = []
        for n in range(group * 1000, group * 1000 + 18):
            own, title = f"/portal/main/contents.do?menuNo={n}", s.title(n, 2)
            contact = f"<p>담당부서 {s.word(group)}과 전화 02-2600-{group:02}00</p>"
            survey = "<p>이 페이지에서 제공하는 정보에 만족하십니까?</p>" + form("만족", "보통", "불만족", "평가하기")
            if n % 9 == 2:
                unready[n] = Page(title, f"<p>콘텐츠 준비중입니다.</p>{contact}{survey}")
            elif n % 9 == 5:
                unready[n] = Page("본인확인", "<p>로그인이 필요합니다.</p>" + form("아이디", "비밀번호", "로그인"))
            else:
                chart = f'<img src="/images/{n}.png" alt="{title} 절차도: {s.sentence(n)}">'
                s.add(own, title, (s.prose(n, 1) if n % 4 else chart) + contact + survey)
            entries.append(link(own, title))
        departments.append(s.add(f"/portal/main/contents.do?menuNo={group}", f"{s.word(group)}과", items(entries)))
    s.section("/portal/main/sitemap.do", "분야별 정보", departments)
    s.route(r"/portal/main/contents\.do")(lambda request: unready.get(request.number("menuNo")))


@site("endless", "fr")
def plone_folders_acquire_each_other(s):
    """A Plone university where any top folder can be reached under any other, and a relative portlet leads there."""
    folders = ("formation", "recherche", "campus", "international", "bibliotheque")
    for folder in folders:
        pages = s.articles(f"/{folder}/{{slug}}", 22, 2)
        entries = (link(page.target.rpartition("/")[2], page.title) for page in pages)
        s.menu.append(s.add(f"/{folder}/", folder.title(), s.prose(folder, 1) + items(entries)))
    s.sidebar = "<h3>Accès rapide</h3>" + items(link(f"{folder}/", folder.title()) for folder in folders)

    @s.route(f"((?:/(?:{'|'.join(folders)}))+)(/[^/]+/[^/]*)")
    def acquired(_, above, own):
        page = s.page(own)
        trail = " › ".join(part.title() for part in above.split("/")[1:])
        return page and Page(page.title, f"<p>Vous êtes ici : {trail} › {page.title}</p>{page.body}")


@site("endless", "tr", semantic=False)
def price_bands_split_again(s):
    """A furniture shop whose price filter splits any band into narrower ones, down to the kuruş, in the path."""
    shelves = {}

    def shelf(name, low, high):
        title, goods = shelves[name]
        edges = [low + (high - low) * n // 4 for n in range(5)]
        bands = [(edges[n], edges[n + 1]) for n in range(4)] if high - low > 3 else []
        bar = items(link(f"/{name}/fiyat-{a}-{b}", f"{a / 100:.2f} - {b / 100:.2f} TL") for a, b in bands)
        shown = [f"{good} {price // 100} TL" for price, good in goods if low <= price < high]
        return Page(title, f"<h3>Fiyat aralığı</h3>{bar}" + (items(shown) if shown else "<p>Ürün bulunamadı.</p>"))

    for name, title in {"koltuk": "Koltuklar", "masa": "Masalar", "dolap": "Dolaplar", "hali": "Halılar"}.items():
        goods = [(s.random(good.target).randint(9, 399) * 10000, good) for good in s.articles(f"/{name}/{{n}}", 35, 1)]
        for price, good in goods:
            good.body += f"<p>{price // 100} TL</p>"
        shelves[name] = title, goods
        s.menu.append(s.add(f"/{name}", title, shelf(name, 0, 4000000).body))
    s.route(r"/(koltuk|masa|dolap|hali)/fiyat-(\d+)-(\d+)")(lambda _, name, a, b: shelf(name, int(a), int(b)))


@site("endless", "ar", semantic=False)
def photo_stories_wrap_around(s):
    """A newspaper whose photo stories count on past their last slide and start again from the first picture."""
    albums = []
    sizes = {album: 6 + album * 5 % 17 for album in range(1, 19)}
    for album, size in sizes.items():
        s.real.update(f"/suwar/{album}/{n}" for n in range(1, size + 1))
        albums.append(link(f"/suwar/{album}/1", s.title(album, 4)))
    s.section("/suwar", "بالصور", albums)
    s.section("/akhbar", "أخبار", s.articles("/akhbar/{n}", 40))

    @s.route(r"/suwar/(\d+)/(-?\d+)")
    def slide(_, album, number):
        album, n = int(album), int(number)
        if album not in sizes:
            return None
        at = (n - 1) % sizes[album] + 1
        picture = f'<img src="/media/{album}-{at}.jpg" alt=""><p>{s.sentence((album, at))}</p>'
        bar = " ".join(link(f"/suwar/{album}/{n + by}", s.labels[to]) for to, by in (("previous", -1), ("next", 1)))
        return Page(s.title(album, 4), f"{picture}<p>صورة {at} من {sizes[album]}</p>{bar}")


@site("endless", "pl")
def wiki_special_pages_about_themselves(s):
    """A MediaWiki whose toolbox offers "what links here" for every page, including each such special page."""
    articles = s.articles("/wiki/{slug}", 130, 2)
    for n, article in enumerate(articles):
        article.body += "<h2>Zobacz też</h2>" + items(articles[(n + by) % 130] for by in (1, 7, 31))
    s.section("/wiki/Kategoria:Hasła", "Kategoria:Hasła", articles, 200)
    tools = {"Linkujące": "Linkujące", "Zmiany_w_linkowanych": "Zmiany w linkowanych", "Cytuj": "Cytuj tę stronę"}

    def toolbox(request):
        name = request.path.removeprefix("/wiki/").lstrip("/") or "Start"
        return "<h3>Narzędzia</h3>" + items(link(f"/wiki/Specjalna:{key}/{name}", text) for key, text in tools.items())

    s.sidebar = toolbox

    @s.route(f"/wiki/Specjalna:({'|'.join(tools)})/(.+)")
    def special(_, tool, name):
        page = s.page(f"/wiki/{name}")
        linking = [other for other in articles if page and str(page) in other.body]
        found = {
            "Linkujące": items(linking) if linking else f"<p>Żadna strona nie linkuje do {name}.</p>",
            "Zmiany_w_linkowanych": "<p>Brak zmian w wybranym okresie spełniających twoje kryteria.</p>",
            "Cytuj": f"<p>Autorzy serwisu {s.brand}, „{name}”, {s.brand} [dostęp {s.now():%d.%m.%Y}].</p>",
        }
        return Page(f"{tools[tool]}: {name}", form("Strona", "Pokaż") + found[tool])


@site("endless")
def repository_browse_from_any_title(s):
    """A DSpace repository whose list can start from any thesis, in either order, at any number of results a page."""
    theses = sorted(s.articles("/handle/2142/{n}", 240, 2), key=lambda page: page.title)
    for n, thesis in enumerate(theses):
        thesis.body += link(f"/browse?type=title&focus={n}&rpp=20&order=ASC", "Browse from this title")
    s.section("/handle/2142/theses", "Theses and dissertations", theses, 20)
    s.menu.append(link("/browse", "Browse by title"))
    s.tolerated.append(r"^/browse\?(?=.*focus=(0|\d*[02468]0)(&|$))(?=.*rpp=20(&|$))(?=.*order=ASC)")

    @s.route("/browse")
    def browse(request):
        if "focus" not in request.query:
            return redirect("/handle/2142/theses")
        at, size, order = request.number("focus"), request.number("rpp"), request.query.get("order", "ASC")
        shown = (theses if order == "ASC" else theses[::-1])[max(at, 0) : max(at, 0) + size]
        steps = {f"{n} per page": (at, n, order) for n in (5, 10, 20, 40, 60, 80, 100)}
        steps |= {"Ascending": (at, size, "ASC"), "Descending": (at, size, "DESC")}
        steps |= {"Previous": (max(at - size, 0), size, order), "Next": (at + size, size, order)}
        bar = (link(f"/browse?type=title&focus={a}&rpp={b}&order={c}", text) for text, (a, b, c) in steps.items())
        count = f"<p>Now showing items {at + 1}-{at + len(shown)} of 240</p>"
        return Page("Browsing by title", count + items(shown) + items(bar))
