"""Sites of courts, groceries, laws, caches, menus, tourism, archives, trackers, clinics and photo blogs."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "hi", semantic=False)
def tribunal_orders_of_one_line(s):
    """A tribunal's case register whose daily orders are near-identical adjournments, and whose empty tabs say so."""
    cases = []
    for n in range(60):
        base, orders = f"/case_status.php?cno={n + 101}", []
        for k in range(3 if n % 4 else 0):
            day = date(2024, 1, 8) + timedelta(n + k * 40)
            text = (
                f"<p>वाद {n + 101}/2023, दिनांक {day:%d-%m-%Y}</p><p>अगली सुनवाई {day + timedelta(40):%d-%m-%Y} को।</p>"
            )
            orders.append(link(s.add(f"/order.php?cno={n + 101}&ono={k + 1}", "दैनिक आदेश", text).target, day))
        tabs = items([link(base, "विवरण"), link(f"/orders.php?cno={n + 101}", "आदेश")])
        parties = table([("वादी", s.title(n, 2)), ("प्रतिवादी", s.title((n, 1), 2))])
        cases.append(s.add(base, f"वाद {n + 101}/2023", tabs + parties))
        if orders:
            s.add(f"/orders.php?cno={n + 101}", f"वाद {n + 101}/2023", tabs + items(orders))
    s.section("/causelist.php", "वाद सूची", cases)
    s.route("/orders.php")(lambda r: s.page(r.target) or Page("आदेश", "<p>कोई रिकॉर्ड नहीं मिला</p>"))


@site("real", "ja")
def eccube_rice_by_weight_and_polish(s):
    """An EC-CUBE rice shop that sells each weight and polish as its own product under the same long description."""
    shelves = []
    for kind in range(12):
        goods = []
        for n in range(12):
            key, weight = kind * 12 + n + 1, (2, 5, 10, 30)[n % 4]
            body = f'<img src="/html/upload/save_image/rice{kind}.jpg"><p>￥{weight * (610 + key):,} 税込</p>'
            body += f"<p>商品コード: R-{key:04}</p>{form('数量', 'カートに入れる')}{s.prose(kind, 4)}"
            body += link(f"/products/add_favorite/{key}", "お気に入りに追加")
            name = f"{s.word(kind)}米 {('玄米', '白米', '無洗米')[n // 4]} {weight}kg"
            goods.append(s.add(f"/products/detail/{key}", name, body))
        base = f"/products/list?category_id={kind + 1}"
        sizes = items(link(f"{base}&disp_number={n}", f"{n}件") for n in (40, 60))
        shelves.append(s.add(base, f"{s.word(kind)}米", sizes + items(goods)))
    s.section("/products/list", "全ての商品", shelves)
    s.route(r"/products/add_favorite/\d+")(lambda r: Page("ログイン", form("メールアドレス", "パスワード", "ログイン")))


@site("real", "fr")
def code_articles_in_successive_versions(s):
    """A legal code where each article's dated versions have their own addresses and differ in one amount."""
    articles = []
    for n in range(70):
        years = (2023, 2016, 2009)[: 1 + n % 3]
        targets = [f"/codes/article_lc/LEGIARTI{6900000 + n * 13 + k:012}" for k in range(len(years))]
        versions = items(link(own, f"Version du 1er janvier {y}") for own, y in zip(targets, years, strict=True))
        for k, own in enumerate(targets):
            text = f"<p>Version en vigueur à compter du 1er janvier {years[k]}</p><p>{s.paragraph(n, 4)}</p>"
            text += f"<p>Le montant de l'amende est fixé à {(9 - k * 2) * (100 + n)} euros.</p>"
            s.add(own, f"Article L{120 + n}-1", text + versions + link(f"{own}?print=1", "Imprimer"))
        articles.append(s.page(targets[0]))
    s.section("/codes/texte_lc/LEGITEXT000006072050", "Code", articles, 35)


@site("real", "pl", semantic=False)
def opencaching_series_along_one_trail(s):
    """An Opencaching site where a series of caches shares one description, and differs in coordinates and hint."""
    caches = []
    for n in range(160):
        base = f"/viewcache.php?wp=OP{0x8A00 + n:X}"
        facts = [("Współrzędne", f"N 52° {10 + n * 0.173:.3f} E 20° {5 + n * 0.211:.3f}"), ("Trudność", 1 + n % 3)]
        tools = [link(f"/log.php?cacheid={n}", "Wpis do logu"), link(f"/reportcache.php?cacheid={n}", "Zgłoś problem")]
        tools.append(link(f"{base}&print=y", "Drukuj"))
        body = table(facts) + items(tools) + s.prose(n // 40, 3) + f"<p>Podpowiedź: {s.word(n)}</p>"
        caches.append(s.add(base, f"Szlak {s.word(900 + n // 40)} #{n % 40 + 1:02}", body))
    s.section("/newcaches.php", "Najnowsze skrzynki", caches, 50)
    s.route(r"/(?:log|reportcache)\.php")(lambda r: Page("Logowanie", form("Użytkownik", "Hasło", "Zaloguj")))


@site("real", "ko", semantic=False)
def school_lunch_photos_under_one_subject(s):
    """A Korean school board of daily lunch photos, all with the same subject, beside members-only class posts."""
    meals = []
    for n in range(150):
        day = date(2024, 3, 4) + timedelta(n // 5 * 7 + n % 5)
        target = f"/na/ntt/selectNttInfo.do?bbsId=1021&nttSn={73000 + n * 3}"
        body = (
            table([("작성자", "영양교사"), ("등록일", f"{day:%Y.%m.%d}")]) + f'<img src="/upload/{day}.jpg" alt="급식">'
        )
        meals.append(f"{s.add(target, '오늘의 급식', body)} {day}")
    s.section("/na/ntt/selectNttList.do?bbsId=1021", "급식 사진", meals, 12)
    closed = (link(f"/na/ntt/selectNttInfo.do?bbsId=1030&nttSn={73001 + n * 3}", s.title(n)) for n in range(40))
    s.section("/na/ntt/selectNttList.do?bbsId=1030", "학급 앨범", list(closed))

    @s.route("/na/ntt/selectNttInfo.do")
    def locked(r):
        return Page("알림", "<p>읽기 권한이 없습니다. 로그인 후 이용하세요.</p>") if r.number("bbsId") == 1030 else None


@site("endless", "el")
def events_manager_months_with_a_closed_season(s):
    """An island's WordPress Events Manager calendar, empty every winter, through which past summers are reached."""
    events, months = s.articles("/events/{slug}/", 84, 1), {}
    for n, event in enumerate(events):
        months.setdefault((2024 - n // 28) * 12 + 3 + n % 7, []).append((n % 28 + 1, event))
    s.menu.append(s.add("/imerologio/", "Ημερολόγιο"))
    s.tolerated += [rf"^(?=.*yr={m // 12}\b).*mo={m % 12 + 1}\b" for m in months]

    @s.route("/imerologio/")
    def calendar(r):
        at = r.number("yr", 2024) * 12 + r.number("mo", 8) - 1
        before, after = (f"/imerologio/?mo={m % 12 + 1}&yr={m // 12}" for m in (at - 1, at + 1))
        held = dict(months.get(at, ()))
        rows = ([f"{d} {held.get(d, '')}" for d in range(first, first + 7)] for first in range(1, 29, 7))
        head = (link(before, "&lt;&lt;"), f"{at % 12 + 1}/{at // 12}", link(after, "&gt;&gt;"))
        return Page("Ημερολόγιο", table([head, *rows]))


@site("endless", "es")
def blacklight_year_ranges_widen_and_narrow(s):
    """A Blacklight archive of posters whose year limits can be moved without end over the same records."""
    posters = []
    for n in range(150):
        body = f'<img src="/iiif/{n}/full/600,/0/default.jpg" alt="">' + table([("Fecha", 1880 + n // 2)])
        posters.append(s.add(f"/catalog/cartel:{n + 500}", s.title(n), body))
    first = s.section("/catalog", "Catálogo", posters, 15)[0]

    def limits(begin, end):
        moves = ((begin - 5, end), (begin + 5, end), (begin, end - 5), (begin, end + 5))
        return items(link(f"/catalog?range[year][begin]={a}&range[year][end]={b}", f"{a} a {b}") for a, b in moves)

    first.body += f"<h3>Limitar por fecha</h3>{limits(1880, 1955)}"

    @s.route("/catalog")
    def limited(r):
        if "range[year][begin]" not in r.query:
            return None
        begin, end = r.number("range[year][begin]"), r.number("range[year][end]")
        found = [poster for n, poster in enumerate(posters) if begin <= 1880 + n // 2 <= end]
        shown = items(found[:15]) if found else "<p>No se encontraron resultados</p>"
        return Page("Catálogo", f"<p>Filtrando por: Fecha {begin} a {end}</p>{shown}{limits(begin, end)}")


@site("endless", semantic=False)
def roundup_columns_sorted_and_grouped(s):
    """A Roundup tracker whose column heads stack up sort keys, with one-message issues in its later batches."""
    issues = s.articles("/issue{n}", 200, 1)
    s.menu.append(s.add("/issue", "List of issues"))
    s.real.update(f"/issue?@startwith={n}" for n in range(25, 200, 25))

    @s.route("/issue")
    def listing(r):
        at, order = r.number("@startwith", 0), r.query.get("@sort", "")
        rows = s.random(order).sample(issues, 200) if order else issues
        columns = ("id", "activity", "title", "status", "creator")
        heads = [link(f"/issue?@sort={c}{',' + order if order else ''}", c.capitalize()) for c in columns]
        onward = f"/issue?@startwith={at + 25}" + (f"&@sort={order}" if order else "")
        shown = [(i.target[6:], "2024-03-01", i, "open", s.word(len(i.title))) for i in rows[at : at + 25]]
        pager = f"{at + 1}..{at + 25} out of 200 " + (link(onward, "next &gt;&gt;") if at < 175 else "")
        return Page("List of issues", table([heads, *shown]) + pager)


@site("endless", "zh", semantic=False)
def hospital_departments_with_a_relative_menu(s):
    """A hospital whose rewrite rules read only a path's end, so that a relative menu nests its departments for ever."""
    names = ("neike", "waike", "erke", "yanke", "guke", "fuke")
    menu = items(link(f"keshi/{name}/", f"{s.word(n)}科") for n, name in enumerate(names))
    for n, name in enumerate(names):
        doctors = []
        for k in range(20):
            facts = table([("职称", "主任医师"), ("擅长", s.sentence((n, k), 5))])
            doctor = s.add(f"/keshi/{name}/{n * 20 + k}.html", s.title((n, k), 2), facts)
            doctors.append(link(f"{n * 20 + k}.html", doctor.title))
        s.add(f"/keshi/{name}/", f"{s.word(n)}科", menu + s.prose(name, 1) + items(doctors))
    s.home.body += menu

    @s.route(r"/.+(/keshi/\w+/(?:\d+\.html)?)")
    def nested(r, end):
        page = s.page(end)
        return page and Page(page.title, f"<p>当前位置: 首页{r.path.replace('/', ' &gt; ')}</p>{page.body}")


@site("endless", "th", semantic=False)
def pixelpost_numbers_run_past_the_photos(s):
    """A Pixelpost photo blog walked by number, with a few deleted photos between and no end after the last."""

    def target(n):
        return f"/index.php?showimage={n}"

    for n in range(1, 181):
        if n % 37 not in (20, 21):
            picture = f'<img src="/images/2024{n * 7919}_img.jpg" alt="" id="photo">'
            exif = f"<p>{date(2024, 1, 1) + timedelta(n)} | f/{2 + n % 9} | 1/{60 * (1 + n % 8)} sec</p>"
            s.add(target(n), s.title(n, 2), picture + exif)
    s.menu.append(link(target(1), "ภาพถ่าย"))

    @s.route("/index.php")
    def photo(r):
        n = r.number("showimage")
        page = s.page(target(n)) or Page("ไม่พบรูปภาพ", "<p>รูปภาพนี้ถูกลบหรือไม่มีอยู่</p>")
        arrows = link(target(max(n - 1, 1)), s.labels["previous"]) + link(target(n + 1), s.labels["next"])
        return Page(page.title, page.body + arrows)
