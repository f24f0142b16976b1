"""Catalogues, archives and services whose tabs, variants and steps are sometimes pages and sometimes junk."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "en")
def climate_station_tabs_of_figures(s):
    """A weather service whose stations have a tab of monthly normals for each element that they measure."""
    stations, views = [], {"temp": "Temperature", "rain": "Rainfall", "sun": "Sunshine", "wind": "Wind"}
    for n in range(60):
        base, name = f"/climate/normals?stn={3100 + n * 11}", s.title(n, 2)
        tabs = items([link(base, "Station"), *(link(f"{base}&view={a}", b) for a, b in views.items())])
        stations.append(s.add(base, name, tabs + table([("Elevation", f"{n * 17} m"), ("Opened", 1900 + n)])))
        for view, label in views.items():
            r = s.random((n, view))
            if view in ("temp", "rain") or n % 3:
                rows = [(f"{date(2000, m, 1):%b}", r.randrange(20, 300) / 10) for m in range(1, 13)]
                s.add(f"{base}&view={view}", name, f"{tabs}<h2>{label}</h2>{table(rows)}")
    s.section("/climate/stations", "Stations", stations, 100)

    @s.route("/climate/normals")
    def unmeasured(request):
        base = s.page(f"/climate/normals?stn={request.number('stn')}")
        if base and not s.page(request.target):
            return Page(base.title, base.body.split("<table>")[0] + "<p>No data available for this element.</p>")
        return None


@site("real", "ru", semantic=False)
def bearing_sizes_under_one_standard(s):
    """A bearing supplier whose items repeat the same long text on the standard and differ in four dimensions."""
    goods = []
    for n in range(280):
        code, bore = 6000 + n // 20 * 100 + n % 20, 10 + n % 20 * 5
        rows = [("d, мм", bore), ("D, мм", bore * 2 + n // 20), ("B, мм", 8 + n // 9), ("Масса, кг", n / 100 + 1)]
        body = table(rows) + s.prose("gost", 6) + link(f"/zapros/?item={code}", "Запросить цену")
        goods.append(s.add(f"/podshipniki/{code}.html", f"Подшипник {code}", body + "<p>Отзывов пока нет</p>"))
    s.section("/podshipniki/", "Подшипники", goods, 40)

    @s.route("/zapros/")
    def quotation(request):
        fields = form("Ваше имя", "Телефон", "Количество", "Отправить")
        return Page(f"Запрос цены на подшипник {request.number('item')}", fields + s.prose("consent", 1))


@site("real", "es", semantic=False)
def atom_archival_units_and_reports(s):
    """An AtoM archive of files that have only a code, a title and dates, each with report and clipboard actions."""
    fonds = []
    for f in range(7):
        units = []
        for n in range(30):
            target = f"/index.php/correspondencia-{f * 30 + n + 2}"
            rows = [("Código de referencia", f"ES AHM {f + 1}.{n + 1}"), ("Fecha(s)", 1850 + f * 9 + n)]
            rows += [("Nivel de descripción", "Unidad documental compuesta"), ("Volumen", f"{3 + n * 7 % 40} folios")]
            body = "".join(f'<div class="field"><h3>{a}</h3><div>{b}</div></div>' for a, b in rows)
            body += link(f"{target}/informationobject/reports", "Informes")
            body += link(f"/index.php/user/clipboardToggleSlug?slug={target[11:]}", "Añadir al portapapeles")
            units.append(s.add(target, "Correspondencia", body))
        fonds.append(s.add(f"/index.php/fondo-{s.slug(f)}", f"Fondo {s.title(f, 2)}", s.prose(f, 1) + items(units)))
    s.section("/index.php/informationobject/browse", "Fondos", fonds)
    s.route("/index.php/user/clipboardToggleSlug")(lambda r: redirect("/index.php/" + r.query.get("slug", "")))

    @s.route("(.+)/informationobject/reports")
    def reports(_, target):
        return Page("Informes", f"<p>No hay informes relevantes para este elemento</p>{link(target, 'Cancelar')}")


@site("real", "de")
def xenforo_orders_quotes_and_members(s):
    """A XenForo forum whose threads can be ordered by reactions and whose quotes and profiles need a login."""
    threads = {}
    for n in range(1, 101):
        base = f"/threads/{s.slug(n)}.{n}/"
        posts = []
        for m in range(n * 10, n * 10 + 1 + n % 5):
            who = link(f"/members/{s.slug(m % 37)}.{m % 37}/", s.word(m % 37))
            tools = link(f"{base}post-{m}", f"#{m % 10 + 1}") + link(f"{base}reply?quote={m}", "Zitieren")
            posts.append(f'<article class="message"><h4>{who}</h4><div>{s.paragraph(m, 2)}</div>{tools}</article>')
        tabs = link(base, "Nach Datum sortieren") + link(base + "?order=vote_score", "Nach Stimmen sortieren")
        threads[base] = (s.add(base, s.title(n, 4), tabs + "".join(posts)), tabs + "".join(posts[:1] + posts[:0:-1]))
    s.section("/forums/technik.4/", "Technik", [p for p, _ in threads.values()], 20, "/forums/technik.4/page-{}")
    s.route(r"(/threads/[^/]+/)post-\d+")(lambda _, base: redirect(base, 301))
    wall = "<div>Du musst angemeldet sein, um das zu tun.</div>" + form("Name", "Passwort", "Anmelden")
    s.route(r"/members/.+|/threads/[^/]+/reply")(lambda _: Page("Anmelden", wall))

    @s.route("/threads/[^/]+/")
    def ordered(request):
        if "order" in request.query:
            return Page(threads[request.path][0].title, threads[request.path][1])
        return None


@site("real", "hi", semantic=False)
def exam_board_papers_by_year_and_subject(s):
    """An exam board's past papers, each page only a heading and an embedded scan, and some not yet uploaded."""
    years, subjects = [], ["हिन्दी", "गणित", "विज्ञान", "संस्कृत", "इतिहास", "भूगोल", "अंग्रेज़ी", "अर्थशास्त्र"]
    for year in range(2008, 2027):
        papers = []
        for k, subject in enumerate(subjects):
            target, title = f"/QuestionPaper.aspx?yr={year}&sub={101 + k}", f"प्रश्न पत्र {year} - {subject}"
            papers.append(link(target, subject))
            if (year + k) % 7:
                scans = "".join(f'<img src="/Uploads/QP/{year}_{101 + k}_{p}.jpg">' for p in range(1, 4))
                s.add(target, title, f'<div id="ctl00_ContentPlaceHolder1_pnlPaper">{scans}</div>')
        years.append(s.add(f"/Papers.aspx?yr={year}", f"परीक्षा {year}", items(papers)))
    s.section("/OldPapers.aspx", "पुराने प्रश्न पत्र", years)

    @s.route("/QuestionPaper.aspx")
    def absent(request):
        if not s.page(request.target):
            title = f"प्रश्न पत्र {request.number('yr')} - {subjects[(request.number('sub') - 101) % 8]}"
            return Page(title, '<span id="ctl00_ContentPlaceHolder1_lblMsg">कोई रिकॉर्ड नहीं मिला</span>')
        return None


@site("endless", "fr")
def campsite_availability_fortnights(s):
    """A campsite whose every rental has an availability planner that steps a fortnight at a time."""
    rentals = s.articles("/locations/{slug}", 60, 2)
    s.section("/locations", "Nos locations", rentals)

    @s.route("/locations/[^/]+")
    def rental(request):
        if page := s.page(request.path):
            day = date.fromisoformat(request.query.get("debut", "2027-04-03"))
            days = [day + timedelta(k) for k in range(14)]
            states = [s.random((page.target, d)).choice(["Libre", "Libre", "Complet"]) for d in days]
            steps = [link(f"{page.target}?debut={day + timedelta(k)}", f"{k:+} jours") for k in (-14, 14)]
            grid = table([[f"{d:%d/%m/%Y}" for d in days], states])
            return Page(page.title, f"{page.body}<section><h2>Disponibilités</h2>{grid}{items(steps)}</section>")
        return None


@site("endless", "zh", semantic=False)
def empire_cms_pages_past_the_total(s):
    """An EmpireCMS portal whose lists go on past their totals, showing only the pinned notices and a hot list."""
    lists = {c: s.articles(f"/e/action/ShowInfo.php?classid={c}&id={{n}}", 25 + c * 14, 2) for c in (1, 2, 3)}
    url = "/e/action/ListInfo/index.php?page={}&classid={}".format
    for c, own in lists.items():
        s.menu.append(link(url(0, c), s.title(c, 2)))
        s.real.update(url(n, c) for n in range((len(own) - 3 + 9) // 10))

    @s.route("/e/action/ListInfo/index.php")
    def listing(request):
        c, n = request.number("classid"), request.number("page", 0)
        rows = [f"[置顶] {p}" for p in lists[c][:3]] + lists[c][3 + n * 10 : 13 + n * 10]
        hot = items(s.random((c, n)).sample(lists[1], 4))
        pager = (
            f"共{len(lists[c])}条 第{n + 1}页 " + link(url(max(0, n - 1), c), "上一页") + link(url(n + 1, c), "下一页")
        )
        return Page(s.title(c, 2), f'{items(rows)}<div class="epages">{pager}</div><div><b>随机推荐</b>{hot}</div>')


@site("endless", "ar")
def guest_shortlist_kept_in_the_address(s):
    """A car dealer whose shortlist of saved cars lives in a parameter that each save link makes longer."""
    cars = s.articles("/cars/{n}-{slug}", 100, 1)
    s.section("/cars", "السيارات", cars)
    for n, car in enumerate(cars):
        car.body += link(f"/shortlist/{n + 1}", "أضف إلى المفضلة")

    @s.route(r"/shortlist/(\d+(?:-\d+)*)")
    def shortlist(request, ids):
        chosen = [int(k) for k in ids.split("-")]
        rows = [(cars[k - 1], s.sentence(((cars[k - 1].target, 0), 0)), f"{40 + k},000 ريال") for k in chosen]
        others = [k for k in s.random(chosen[-1]).sample(range(1, 101), 5) if k not in chosen]
        offers = items(f"{cars[k - 1]} {link(f'{request.path}-{k}', 'أضف إلى المفضلة')}" for k in others)
        return Page(f"قائمتي المفضلة ({len(chosen)})", f"{table(rows)}<h2>قد يعجبك أيضا</h2>{offers}")


@site("endless", "en", semantic=False)
def frontpage_includes_with_relative_folders(s):
    """An old parish history whose server answers lost addresses with its site map, whose links are all relative."""
    folders = ["church", "school", "farms", "people", "war"]
    for folder in folders:
        s.section(f"/{folder}/index.htm", folder.title(), s.articles(f"/{folder}/{{slug}}.htm", 16, 2))
        s.page(f"/{folder}/index.htm").body += link("photos/index.htm", "Photographs")

    def lost(request):
        parts = items(f"{link(f'{name}/index.htm', name.title())} {s.sentence(name)}" for name in folders)
        note = f"<p>We have been tidying up, and {request.path} is no longer here. Try one of these.</p>"
        return Page("Welcome to the village archive", note + parts + s.prose("welcome", 2))

    s.missing = lost


@site("endless", "tr", semantic=False)
def duty_pharmacy_days_beyond_the_rota(s):
    """A pharmacists' chamber whose rota by district runs for a fortnight, while its day links run for ever."""
    shops, first = s.articles("/eczane/{n}/{slug}", 96, 1), date(2026, 12, 21)
    s.section("/eczaneler", "Eczaneler", shops, 50)
    url = "/nobetci-eczaneler/{}/{:%d-%m-%Y}".format
    districts = [s.slug(k).split("-")[0] for k in range(4)]
    s.menu += [link(url(name, first), f"{name.title()} nöbetçi") for name in districts]
    s.tolerated += [url(name, first + timedelta(k)) for name in districts for k in range(14)]

    @s.route(r"/nobetci-eczaneler/(\w+)/(\d\d)-(\d\d)-(\d{4})")
    def rota(request, name, *parts):
        day = date(*map(int, parts[::-1]))
        known = 0 <= (day - first).days < 14
        body = items(s.random(request.path).sample(shops, 3)) if known else "<p>Bu tarihte nöbet kaydı yoktur.</p>"
        body += link(url(name, day - timedelta(1)), "Önceki gün") + link(url(name, day + timedelta(1)), "Sonraki gün")
        about = f"<p>{name.title()} {day:%d.%m.%Y} {s.paragraph('rota', 5)}</p>"
        return Page(f"{name.title()} Nöbetçi Eczaneler {day:%d.%m.%Y}", about + body)
