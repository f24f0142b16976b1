"""Sites of ministries, companies, customs, universities, libraries, nuclear data, gazettes and statistics."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "de")
def travel_advice_under_navigation_nodes(s):
    """A Government Site Builder ministry whose country advice is mostly shared text, and is linked again with nn=."""
    countries = []
    for n in range(120):
        name, target = s.word(n).capitalize(), f"/SharedDocs/Reisehinweise/DE/{s.slug(n)}.html"
        own = s.sentence(n) if n % 5 == 0 else f"Für {name} besteht derzeit kein landesspezifischer Sicherheitshinweis."
        body = f"<h2>Aktuelles</h2><p>{own}</p><h2>Weltweite Hinweise</h2>{s.prose('advice', 7)}"
        body += table([("Botschaft", s.title(n, 1)), ("Telefon", f"+{200 + n} {48211 + n * 977}")])
        body += link(f"/SiteGlobals/Forms/Empfehlen/Formular.html?docId={199000 + n * 2}", "Seite empfehlen")
        head = f'<link rel="canonical" href="{s.origin}{target}">'
        countries.append(s.add(target, f"{name}: Reise- und Sicherheitshinweise", body, head=head))
    base = "/DE/Reise/laender_node.html"
    s.section(base, "Länder A-Z", countries, 25, base + "?gtp=199002_list%253D{}")
    for n, region in enumerate(("Afrika", "Amerika", "Asien", "Europa")):
        shown = items(link(f"{page.target}?nn={332600 + n}", page.title) for page in countries[n::4])
        s.menu.append(s.add(f"/DE/Regionen/{region}/node.html", region, s.prose(region, 1) + shown))

    @s.route("/SiteGlobals/Forms/Empfehlen/Formular.html")
    def recommend(r):
        n = (r.number("docId") - 199000) // 2
        about = f"<p>Sie empfehlen die Seite {countries[n]}</p>" if 0 <= n < 120 else ""
        return Page("Seite empfehlen", about + form("Ihr Name", "E-Mail des Empfängers", "Absenden"))


@site("real", "ja", semantic=False)
def buyback_notices_month_after_month(s):
    """A listed company's monthly buyback notices under one title, filed by year and kind, with many empty drawers."""
    kinds = {"stock": "株式情報", "result": "決算情報", "personnel": "人事", "other": "その他", "meeting": "株主総会"}
    years, filed = range(2024, 2012, -1), {}
    for year in years:
        for month in range(1, 13 if year % 4 else 1):
            shares = s.random((year, month)).randrange(900) * 100 * (month % 3 > 0)
            facts = [("取得した株式の種類", "当社普通株式"), ("取得した株式の総数", f"{shares:,}株")]
            facts += [("取得価額の総額", f"{shares * 1840:,}円"), ("取得期間", f"{year}年{month}月1日～{month}月25日")]
            body = f"<p>{year}年{month}月28日</p><p>各位</p>{s.prose('notice', 2)}{table(facts)}<p>以上</p>"
            page = s.add(f"/ir/news/detail.php?id={year}{month:02}28", "自己株式の取得状況に関するお知らせ", body)
            filed.setdefault((year, "stock"), []).append(f"{year}.{month:02}.28 {page}")
        page = s.add(f"/ir/news/detail.php?id={year}0512", f"{year}年3月期 決算短信", s.prose(year, 2))
        filed[year, "result"] = [f"{year}.05.12 {page}"]
    address = "/ir/news/list.php?year={}&cat={}".format
    s.real.update(address(*key) for key in filed)
    s.menu.append(s.add("/ir/", "IRニュース", items(link(address(y, "result"), f"{y}年") for y in years)))
    s.route("/ir/news/detail.php")(lambda r: s.page(r.target) or Page("IRニュース", "<p>記事がありません。</p>"))

    @s.route("/ir/news/list.php")
    def drawer(r):
        year, kind = r.number("year", 2024), r.query.get("cat", "result")
        tabs = items(link(address(year, k), name) for k, name in kinds.items())
        shown = items(filed[year, kind]) if (year, kind) in filed else "<p>現在、掲載している情報はございません。</p>"
        return Page(f"{year}年 {kinds[kind]}", tabs + shown)


@site("real", "es", semantic=False)
def customs_tariff_headings_called_others(s):
    """A customs tariff's deep tree, where half the lines are named "Los demás" and most have the same duties."""

    def line(code, trail):
        name = "Los demás" if code.endswith("90") else s.title(code, 2)
        target = f"/arancel/consulta.jsp?codigo={code}"
        body = f"<p>{' &gt; '.join(trail)}</p><p>Código NC: {code}</p>"
        if len(code) < 10:
            below = (line(code + end, [*trail, link(target, code)]) for end in ("10", "90"))
            body += table((page.target.partition("=")[2], page) for page in below)
        else:
            duty = s.random(code).choice(("0 %", "0 %", "2,7 %"))
            body += table([("Derecho terceros países", duty), ("IVA", "21 %"), ("Restricciones", "No existen")])
            body += link(f"/arancel/contingentes.jsp?codigo={code}", "Contingentes")
        return s.add(target, name, body)

    s.section("/arancel/", "Arancel integrado", [line(str(n), []) for n in range(72, 82)])

    @s.route("/arancel/contingentes.jsp")
    def quotas(r):
        code = r.number("codigo")
        heads = table([("N.º de orden", "Origen", "Volumen", "Saldo")])
        return Page(f"Contingentes de {code}", f"{heads}<p>No se han encontrado datos para el código {code}.</p>")


@site("real", "tr", semantic=False)
def bologna_courses_some_never_filled_in(s):
    """A university's Bologna catalogue of look-alike thesis courses, and dead course links that give the blank form."""
    labels = ("Ders Kodu", "Dersin Adı", "Bölüm", "AKTS", "Dersin Amacı", "Dersi Veren")
    common = ("Seminer", "Uzmanlık Alan Dersi", "Tez Çalışması", "Bilimsel Araştırma Yöntemleri")
    weeks = table((f"{n}. Hafta", "Danışman ile çalışma") for n in range(1, 15))
    programmes = []
    for unit in range(24):
        name, rows = f"{s.title(unit, 2)} Yüksek Lisans", []
        for k in range(11):
            code, title = f"{s.slug(unit)[:3].upper()}{501 + unit * 11 + k}", common[k] if k < 4 else s.title((unit, k))
            target = f"/oibs/bologna/progCourseDetails.aspx?curCourse={410000 + unit * 37 + k}&lang=tr"
            if k < 8:
                aim = s.paragraph(title, 2)
                values = (code, title, name, 6 + k % 3, aim, f"Prof. Dr. {s.title((unit, 'head'), 2)}")
                s.add(target, "Ders Ayrıntıları", table(zip(labels, values, strict=True)) + (weeks if k < 4 else ""))
            rows.append((link(target, code), title, "Zorunlu" if k < 4 else "Seçmeli"))
        programmes.append(s.add(f"/oibs/bologna/progCourses.aspx?curSunit={unit + 60}", name, table(rows)))
    s.section("/oibs/bologna/unitSelection.aspx", "Programlar", programmes, 30)
    blank = Page("Ders Ayrıntıları", table((label, "") for label in labels) + "<p>Kayıt Yok</p>")
    s.route("/oibs/bologna/progCourseDetails.aspx")(lambda r: s.page(r.target) or blank)


@site("real", semantic=False)
def javadoc_exceptions_that_say_not_found(s):
    """A Javadoc of stock exception classes named for missing things, whose Use pages mostly have nothing to show."""
    nouns = ("Page", "Resource", "User", "File", "Record", "Session", "Document", "Result")
    faults = ("NotFound", "AccessDenied", "Expired", "Unavailable", "Gone")
    packages = []
    for area in ("core", "web", "store"):
        base, classes = f"/apidocs/org/acme/{area}", []
        for n, (noun, fault) in enumerate((noun, fault) for noun in nouns for fault in faults):
            name = f"{noun}{fault}Exception"
            use = f"{base}/class-use/{name}.html"
            said = f"The requested {noun.lower()} was not found." if fault == "NotFound" else ""
            body = items([link(f"{base}/package-summary.html", "Package"), link(use, "Use")])
            body += f"<p>org.acme.{area}</p><pre>public class {name} extends RuntimeException</pre><div>{said}</div>"
            body += "<h3>Constructor Summary</h3>" + table([[f"{name}()"], [f"{name}(String message)"]])
            body += "<h3>Methods inherited from class java.lang.Throwable</h3><code>addSuppressed, fillInStackTrace, "
            body += "getCause, getLocalizedMessage, getMessage, getStackTrace, initCause, printStackTrace</code>"
            classes.append(s.add(f"{base}/{name}.html", f"Class {name}", body))
            if n % 7 == 0:
                thrower = table([("void", f"{s.word(n).capitalize()}Service.{s.word(n + 50)}()", s.sentence(use, 6))])
                s.add(use, f"Uses of Class org.acme.{area}.{name}", f"<p>Methods that throw {classes[-1]}</p>{thrower}")
        packages.append(s.add(f"{base}/package-summary.html", f"Package org.acme.{area}", items(classes)))
    s.section("/apidocs/overview-summary.html", "API", packages)

    @s.route(r"/apidocs/org/acme/(\w+)/class-use/(\w+)\.html")
    def unused(r, area, name):
        if s.page(r.path) or not s.page(r.path.replace("class-use/", "")):
            return None
        return Page(f"Uses of Class org.acme.{area}.{name}", f"<div>No usage of org.acme.{area}.{name}</div>")


@site("endless", "pl", semantic=False)
def nuclide_chart_walked_off_its_edge(s):
    """A chart of nuclides walked by protons and neutrons, whose arrows lead on through nuclei that do not exist."""
    address = "/nuklid.php?z={}&n={}".format
    known = {(z, n) for z in range(1, 41) for n in range(max(z - 2, 0), z + 4 + z // 8)}
    s.real.update(address(*key) for key in known)
    s.menu.append(s.add("/tablica.php", "Tablica nuklidów", items(link(address(z, z), f"Z = {z}") for z in (1, 8, 20))))

    @s.route("/nuklid.php")
    def nuclide(r):
        z, n = r.number("z"), r.number("n")
        steps = {"Z+1": (z + 1, n), "Z-1": (z - 1, n), "N+1": (z, n + 1), "N-1": (z, n - 1)}
        arrows = " ".join(link(address(*to), text) for text, to in steps.items() if min(to) >= 0)
        body = table([("Liczba protonów", z), ("Liczba neutronów", n), ("Liczba masowa", z + n)])
        if (z, n) in known:
            chance = s.random((z, n))
            life = "stabilny" if n - z == z // 8 else f"{chance.uniform(1, 900):.1f} ms"
            body += table([("Masa", f"{z + n - chance.random() / 20:.6f} u"), ("Okres półtrwania", life)])
        else:
            body += "<p>Brak takiego nuklidu w bazie.</p>"
        return Page(f"Nuklid Z={z}, A={z + n}", body + arrows)


@site("endless", "ru", semantic=False)
def irbis_searches_widened_term_by_term(s):
    """An IRBIS library gateway where one script serves short records, their list, and searches widened for ever."""
    base, books = "/cgi-bin/irbis64r/cgiirbis_64.exe?I21DBN=KRAY&C21COM=", []
    terms = [[s.word(n % 11), s.word(20 + n % 13), s.word(40 + n % 17)] for n in range(220)]
    for n, own in enumerate(terms):
        text = f"<p><b>{s.title((n, 1), 1)}, А. В.</b> {s.title(n)}. - Тверь, {1950 + n % 70}. - {60 + n * 2} с.</p>"
        keys = " -- ".join(link(f"{base}S&S21STR={term}", term) for term in own)
        books.append(s.add(f"{base}F&MFN={n + 1}", "Электронный каталог", f"{text}<p>Кл. слова: {keys}</p>"))
    entries = [link(book.target, s.title(n)) for n, book in enumerate(books)]
    s.section(f"{base}L", "Краеведение", entries, 20, base + "L&PAGE={}")
    s.tolerated.append(r"S21STR=\w+(&|$)")

    @s.route("/cgi-bin/irbis64r/cgiirbis_64.exe")
    def search(r):
        if r.query.get("C21COM") != "S":
            return s.page(r.target) or Page("Электронный каталог", "<p>Запись не найдена</p>")
        asked = r.query.get("S21STR", "")
        found = [n for n, own in enumerate(terms) if set(own) & set(asked.split("|"))]
        more = dict.fromkeys(term for n in s.random(asked).sample(found, min(3, len(found))) for term in terms[n])
        wider = items(link(f"{base}S&S21STR={asked}|{term}", term) for term in more)
        body = f"<p>Поисковый запрос: {asked}</p><p>Общее количество найденных документов: {len(found)}</p>"
        return Page("Электронный каталог", f"{body}{items(entries[n] for n in found[-20:])}Добавить в запрос:{wider}")


@site("endless", "ar")
def gazette_issues_numbered_into_the_future(s):
    """An official gazette whose issues lead to its decrees, skip a few numbers, and run on as dated empty covers."""
    issues = {}
    for n in range(1, 101):
        if not 58 <= n <= 63:
            decrees = []
            for k in range(1 + n % 3):
                body = f"{s.prose('preamble', 2)}<p>المادة الأولى: يعين {s.title((n, k))} مديرا.</p>{s.prose('end', 1)}"
                decrees.append(s.add(f"/decree/{n * 3 + k}", f"مرسوم رقم {n * 3 + k}", body))
            issues[n] = decrees
    s.real.update(f"/gazette/issue/{n}" for n in issues)
    s.menu.append(link("/gazette/issue/100", "العدد الأخير"))

    @s.route(r"/gazette/issue/([1-9]\d{0,4})")
    def issue(r, number):
        n = int(number)
        shown = items(issues[n]) if n in issues else "<p>لا توجد مواد منشورة في هذا العدد</p>"
        steps = (link(f"/gazette/issue/{to}", f"العدد {to}") for to in (n - 1, n + 1) if to)
        cover = f"<p>تاريخ الإصدار: {date(2022, 1, 2) + timedelta(weeks=n):%Y/%m/%d}</p><p>{s.paragraph('cover')}</p>"
        return Page(f"الجريدة الرسمية - العدد {n}", cover + shown + " ".join(steps))


@site("endless", "fr")
def pxweb_tables_pivoted_and_extended(s):
    """A statistics office's tables of figures, each of which can be pivoted, rounded and given more years for ever."""
    subjects = [s.title(n) for n in range(90)]
    s.real.update(f"/pxweb/fr/tableau/{n}.px" for n in range(90))
    s.section("/pxweb/fr/", "Données", [link(f"/pxweb/fr/tableau/{n}.px", name) for n, name in enumerate(subjects)], 30)

    @s.route(r"/pxweb/fr/tableau/(\d{1,2})\.px")
    def figures(r, number):
        name, done = subjects[int(number)], r.query.get("ops", "")
        years = range(max(2021 - done.count("annee"), 2012), 2025)
        rows = [["", *years]]
        for k in range(8):
            values = (s.random((number, k, year)).uniform(10, 9000) for year in years)
            rows.append([s.word(k).capitalize(), *(f"{v:.{0 if 'arrondi' in done else 1}f}" for v in values)])
        if done.count("tri") % 2:
            rows[1:] = sorted(rows[1:])
        if done.count("pivot") % 2:
            rows = zip(*rows, strict=True)
        tools = {"pivot": "Pivoter", "tri": "Trier", "arrondi": "Arrondir", "annee": "Ajouter une année"}
        menu = items(link(f"{r.path}?ops={done}{'.' if done else ''}{op}", text) for op, text in tools.items())
        return Page(name, f"{menu}{table(rows)}<p>Source : office de la statistique</p>")


@site("endless", "ko", semantic=False)
def staff_chart_path_keeps_every_step(s):
    """A ministry's organisation chart whose links up, down and sideways each add a unit to the path that was taken."""
    units = [f"{s.word(n)}{'실' if n < 5 else '국' if n < 21 else '과'}" for n in range(85)]
    s.real.update(f"/org/{n + 100}" for n in range(85))
    s.section("/org", "조직도", [link(f"/org/{n + 100}", name) for n, name in enumerate(units)], 100)
    s.section("/press", "보도자료", s.articles("/press/{n}", 60, 2), 10)

    @s.route(r"/org((?:/1\d\d)+)")
    def unit(r, steps):
        trail = [int(step) - 100 for step in steps[1:].split("/")]
        n, crumbs = trail[-1], " &gt; ".join(units[k] for k in trail)
        staff = ((s.title((n, k), 1), f"044-201-{1000 + n * 9 + k}", s.sentence((n, k), 4)) for k in range(2 + n % 4))
        near = [k for k in ((n - 1) // 4, *range(n * 4 + 1, n * 4 + 5), n * 7 % 85) if 0 <= k < 85 and k != n]
        related = items(link(f"{r.path}/{k + 100}", units[k]) for k in near)
        return Page(units[n], f"<p>{crumbs}</p>{table([('성명', '전화', '담당업무'), *staff])}관련 부서{related}")
