"""Sites of memorials, standards, amulets, earthquakes, clothes, wikis, forums, repositories and courts for hire."""

from datetime import date, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "de")
def stumbling_stones_with_one_inscription(s):
    """A register of memorial stones with five formulaic lines each, and streets that have only one or two."""
    streets = []
    for street in range(70):
        name, stones = f"{s.word(street).capitalize()}straße", []
        for n in range(1 + street % 2):
            who, key = s.title((street, n), 2), street * 2 + n
            text = f"HIER WOHNTE<br>{who.upper()}<br>JG. {1870 + key % 50}<br>DEPORTIERT {1941 + key % 3}"
            body = f'<img src="/files/stein/{key}.jpg" alt=""><p>{text}</p><p>{name} {n + 3}</p>'
            body += "<p>Eine Biografie liegt noch nicht vor.</p>" + link(f"/hinweis?stein={key}", "Hinweis geben")
            stones.append(s.add(f"/de/biografie/{300 + key}", who, body))
        streets.append(s.add(f"/de/strasse/{s.slug(street)}", name, items(stones)))
    s.section("/de/strassen", "Straßen", streets, 40)
    s.route("/hinweis")(lambda r: Page("Hinweis geben", form("Name", "E-Mail", "Nachricht", "Senden")))


@site("real", "ru", semantic=False)
def gost_standards_some_not_in_the_base(s):
    """A base of standards shown as scans, whose references to standards it lacks answer 200 under their number."""

    def target(n):
        return f"/Index/{n // 100}/{n}.htm"

    standards = []
    for n in range(4200, 4350):
        scans = "".join(f'<img src="/Data/{n}/{leaf}.gif" alt="">' for leaf in range(3))
        cited = items(link(target(to), f"ГОСТ {to}-82") for to in (4200 + n * 7 % 150, n + 3000))
        facts = table([("Статус:", "Действует" if n % 3 else "Отменён"), ("Название:", s.title(n, 4))])
        standards.append(s.add(target(n), f"ГОСТ {n}-82", f"{facts}{scans}<b>Нормативные ссылки</b>{cited}"))
    s.section("/list/1.htm", "Каталог", standards, 30, "/list/{}.htm")

    @s.route(r"/Index/7\d/(\d+)\.htm")
    def absent(r, n):
        return Page(f"ГОСТ {n}-82", "<p>Запрошенный документ отсутствует в базе. Воспользуйтесь поиском.</p>")


@site("real", "th", semantic=False)
def amulets_of_one_batch_each_for_sale(s):
    """A Thai amulet market where one name covers many single pieces, told apart by photos, serial and price."""
    shelves = []
    for kind in range(8):
        pieces = []
        for n in range(22):
            key = 88000 + kind * 40 + n
            photos = "".join(f'<img src="/upload/{key}-{side}.jpg">' for side in (1, 2))
            price = "ขายแล้ว" if n % 3 == 0 else f"{s.random(key).randint(5, 90) * 100:,} บาท"
            facts = table([("รหัส", key), ("ราคา", price), ("ร้าน", s.word(n % 4))])
            body = photos + facts + link(f"/member/favorite/{key}", "เพิ่มในรายการโปรด")
            pieces.append(s.add(f"/item/{key}", s.title(kind), body))
        shelves.append(s.paged(f"/category/{kind + 1}", s.title(kind), pieces, 12)[0])
    s.section("/category", "หมวดพระ", shelves)
    s.route(r"/member/favorite/\d+")(lambda r: Page("เข้าสู่ระบบ", form("ชื่อผู้ใช้", "รหัสผ่าน", "เข้าสู่ระบบ")))


@site("real", "el")
def earthquake_bulletins_with_phase_tabs(s):
    """A seismic network whose bulletins differ only in figures, each with a tab of station readings and a form."""
    quakes = []
    for n in range(100):
        base, chance = f"/event.php?id=noa2024{n * 7919 + 70000:x}", s.random(n)
        tabs = items([link(base, "Σύνοψη"), link(f"{base}&view=phases", "Φάσεις")])
        tabs += link(f"/felt.php?event={n}", "Τον αισθανθήκατε;")
        facts = [("Ημερομηνία", date(2024, 1, 1) + timedelta(n * 3)), ("Μέγεθος", chance.randint(20, 52) / 10)]
        facts += [("Βάθος", f"{chance.randint(2, 90)} km"), ("Πλάτος", f"{chance.uniform(35, 41):.3f}")]
        s.add(base, "Ανακοίνωση σεισμού", tabs + table(facts))
        rows = [(code, "P", f"{chance.uniform(1, 59):.2f}") for code in ("ATH", "VLI", "ITM", "KZN", "APE", "RDO")]
        s.add(f"{base}&view=phases", "Ανακοίνωση σεισμού", tabs + table([("Σταθμός", "Φάση", "Χρόνος"), *rows]))
        quakes.append(link(base, f"{facts[0][1]} M {facts[1][1]}"))
    s.section("/events.php", "Πρόσφατοι σεισμοί", quakes, 25)
    s.route("/felt.php")(lambda r: Page("Ερωτηματολόγιο", form("Πόλη", "Όροφος", "Αποστολή")))


@site("real", "es")
def tiendanube_variants_without_canonicals(s):
    """A Tiendanube clothes shop whose sizes and orders repeat its pages, while a shared text fills every product."""
    goods = []
    for n in range(90):
        target = f"/productos/{s.slug(n)}/"
        sizes = items(link(f"{target}?variant={5500100 + n * 4 + k}", v) for k, v in enumerate(("S", "M", "L", "XL")))
        body = f'<img src="/stores/products/{s.slug(n)}.webp" alt=""><p>${12 + n % 4}.900,00</p>{sizes}'
        body += form("Cantidad", "Agregar al carrito") + s.prose("care", 3)
        goods.append(s.add(target, f"Remera {s.word(n)}", body))
    orders = ("price-ascending", "price-descending", "alpha-ascending", "best-selling")
    for page in s.section("/productos/", "Productos", goods, 12, "/productos/page/{}/"):
        page.body += items(link(f"/productos/?sort_by={order}", f"Orden: {order}") for order in orders)

    @s.route("/productos/")
    def ordered(r):
        if order := r.query.get("sort_by"):
            return Page("Productos", items(s.random(order).sample(goods, 12)))
        return None


@site("endless", semantic=False)
def moinmoin_missing_subpages_offer_more(s):
    """A MoinMoin wiki where each missing page answers 200 with templates and a link to its own missing subpage."""
    names = [s.word(n).capitalize() + s.word(n + 400).capitalize() for n in range(110)]
    for n, name in enumerate(names):
        onward = items(link(f"/moin/{names[to]}", names[to]) for to in (n * 2 + 1, n * 2 + 2) if to < 110)
        tools = items([link(f"/moin/{name}?action=edit", "Edit (Text)"), link(f"/moin/{name}/Discussion", "Comments")])
        s.add(f"/moin/{name}", name, tools + (s.prose(n, 2) if n % 3 else f"<p>{s.sentence(n)}</p>") + onward)
    s.menu.append(s.page(f"/moin/{names[0]}"))

    @s.route("/moin/(.+)")
    def wiki(r, name):
        if "action" in r.query:
            return Page(f'Edit "{name}"', "<p>You are not allowed to edit this page.</p>")
        if name in names:
            return None
        offers = (link(f"{r.path}?action=edit&template={t}Template", f"{t}Template") for t in ("Help", "Category"))
        text = "<p>This page does not exist yet. You can create a new empty page, or use one of the page templates.</p>"
        return Page(name, link(f"{r.path}/Discussion", "Comments") + text + items(offers))


@site("endless", "tr", semantic=False)
def mybb_calendar_with_add_event_days(s):
    """A MyBB forum whose endless calendar offers a form on every day and is the only way to its meetings."""
    s.section("/forumdisplay.php?fid=2", "Genel", s.articles("/showthread.php?tid={n}", 60, 2))
    months, now = {}, 2024 * 12 + 5
    for n, event in enumerate(s.articles("/calendar.php?action=event&eid={n}", 36, 1)):
        months.setdefault(now - n // 3 * 2, {})[n % 3 * 8 + 2] = event
    s.menu.append(s.add("/calendar.php", "Takvim"))
    s.tolerated += [rf"^(?!.*action)(?=.*year={m // 12}\b).*month={m % 12 + 1}\b" for m in months]

    @s.route("/calendar.php")
    def calendar(r):
        if r.query.get("action") == "addevent":
            return Page("Etkinlik ekle", form("Etkinlik adı", "Tarih", "Ayrıntılar", "Gönder"))
        if "action" in r.query:
            return None
        at = r.number("year", 2024) * 12 + r.number("month", 6) - 1
        here, before, after = (f"/calendar.php?year={m // 12}&month={m % 12 + 1}" for m in (at, at - 1, at + 1))
        days = [f"{link(f'{here}&day={d}&action=addevent', d)} {months.get(at, {}).get(d, '')}" for d in range(1, 29)]
        grid = table(days[n : n + 7] for n in range(0, 28, 7))
        return Page(f"Takvim {at % 12 + 1}/{at // 12}", link(before, "« Önceki") + link(after, "Sonraki »") + grid)


@site("endless", "fr")
def dspace_title_browse_with_page_sizes(s):
    """A DSpace repository whose title browse shifts its window by any page size, with theses deep in the list."""
    theses = s.articles("/handle/2042/{n}", 200, 1)
    base = "/browse?type=title"
    s.menu.append(s.add(base, "Parcourir par titre"))
    s.real.update(f"{base}&offset={n}" for n in range(20, 200, 20))

    @s.route("/browse")
    def browse(r):
        at, size, down = r.number("offset", 0), r.number("rpp", 20), "order" in r.query

        def to(**change):
            return f"/browse?{urlencode({**r.query, **change})}"

        shown = (theses[::-1] if down else theses)[at : at + size]
        tools = [*(link(to(rpp=n), f"{n} par page") for n in (5, 10, 40, 60)), link(to(order="DESC"), "Décroissant")]
        count = f"Voici les éléments {at + 1}-{at + len(shown)} de 200" if shown else "Aucune entrée dans l'index."
        onward = link(to(offset=at + size), "Page suivante")
        return Page("Parcourir par titre", f"{items(tools)}<p>{count}</p>{items(shown)}{onward}")


@site("endless", "ja", semantic=False)
def municipal_courts_free_on_every_date(s):
    """A city's facility booking system where every court has a vacancy sheet for any day, all alike but the date."""
    halls = []
    for n in range(30):
        rooms = []
        for k in range(3):
            facts = table([("定員", f"{10 + n + k * 8}人"), ("使用料", f"{400 + n * 20 + k * 150}円")])
            body = facts + link(f"/yoyaku/akiJokyo.do?room={n * 3 + k}&ymd=2025-04-01", "空き状況")
            rooms.append(s.add(f"/yoyaku/room.do?room={n * 3 + k}", f"{s.word(n)}体育館 第{k + 1}コート", body))
        halls.append(s.add(f"/yoyaku/shisetsu.do?cd={n}", f"{s.word(n)}体育館", s.prose(n, 1) + items(rooms)))
    s.section("/yoyaku/list.do", "施設一覧", halls)
    s.tolerated.append(r"akiJokyo.*ymd=2025-04-01")

    @s.route("/yoyaku/akiJokyo.do")
    def sheet(r):
        day, room = date.fromisoformat(r.query.get("ymd", "2025-04-01")), r.number("room")
        steps = (("前日", -1), ("翌日", 1), ("翌週", 7))
        arrows = items(link(f"?room={room}&ymd={day + timedelta(step)}", word) for word, step in steps)
        grid = table([("午前", "午後", "夜間"), ("受付期間外",) * 3])
        return Page(
            "空き状況", f"<p>{s.word(room // 3)}体育館 第{room % 3 + 1}コート {day:%Y年%m月%d日}</p>{grid}{arrows}"
        )


@site("endless", "hi")
def liferay_back_links_nest_in_press_notes(s):
    """A Liferay ministry site whose related press notes carry an ever longer address to go back to."""
    notes = s.articles("/web/guest/press/-/asset_publisher/k8Qz/content/{slug}", 100, 2)
    s.section("/web/guest/press", "प्रेस विज्ञप्ति", notes, 10, "/web/guest/press?p_p_id=101&_101_cur={}")
    places = {note.target: n for n, note in enumerate(notes)}

    @s.route("/web/guest/press/-/.+")
    def note(r):
        if (n := places.get(r.path)) is None:
            return None
        tail = urlencode({"_101_redirect": r.target})
        related = items(link(f"{notes[(n + k) % 100].target}?{tail}", notes[(n + k) % 100].title) for k in (1, 7))
        back = link(r.query.get("_101_redirect", "/web/guest/press"), "« वापस")
        return Page(notes[n].title, f"{back}{notes[n].body}<h3>संबंधित सामग्री</h3>{related}")
