"""Sites of undertakers, poets, dealers, couriers, pigeon clubs, cottages, noodle shops, firemen, framers and papers."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, Reply, form, items, link, site, table


@site("real", "de", semantic=False)
def undertaker_notices_scanned_above_a_form(s):
    """An undertaker's memorials of a name, two dates and a scan, with a candle form each and some taken offline."""
    entries = []
    for n in range(170):
        base, name = f"/gedenkseite/{s.slug(n)}-{4100 + n}", s.title(n, 2).title()
        if n % 9 == 4:
            entries.append(link(base, name))
            continue
        born, died = date(1931, 2, 3) + timedelta(n * 613 % 9000), date(2024, 11, 20) - timedelta(n * 3)
        body = f'<p>* {born:%d.%m.%Y} † {died:%d.%m.%Y}</p><img src="/anzeigen/{4100 + n}.jpg" alt="Traueranzeige">'
        body += "<h2>Kondolenzbuch</h2><p>Es wurden noch keine Einträge gefunden.</p>"
        body += form("Ihr Name", "Ihre E-Mail", "Ihre Worte", "Kondolieren")
        body += items([link(f"{base}/kerze", "Kerze anzünden"), link(f"{base}/senden", "Seite weiterempfehlen")])
        entries.append(s.add(base, name, body))
    s.section("/gedenkseiten", "Gedenkseiten", entries, 12)
    s.route(r"/gedenkseite/[^/]+")(
        lambda r: s.page(r.path) or Page("Gedenkseite", "<p>Diese Gedenkseite ist nicht mehr verfügbar.</p>")
    )

    @s.route(r"(/gedenkseite/[^/]+)/(kerze|senden)")
    def action(r, base, what):
        if not (page := s.page(base)):
            return None
        if what == "kerze":
            return Page(f"Anmelden: Kerze für {page.title}", form("E-Mail", "Passwort", "Anmelden") + str(page))
        return Page(f"{page.title} weiterempfehlen", form("Ihr Name", "E-Mail des Empfängers", "Senden") + str(page))


@site("real")
def little_magazine_poems_named_like_errors(s):
    """A magazine of tiny poems, one issue of which takes its titles from error messages, beside broken old links."""
    titles = ("Page Not Found", "404", "No Results", "Log In", "Search", "Access Denied", "Your Basket Is Empty")
    titles += ("Coming Soon", "Print This Page", "Forgot Your Password?", "Untitled", "Error")
    issues, poets = [], [[] for _ in range(30)]
    for issue in range(1, 13):
        contents = []
        for k in range(12):
            n = issue * 12 + k
            title = titles[k] if issue == 9 else "Untitled" if n % 3 == 0 else s.title(n, 2)
            verse = "<br>".join(s.sentence((n, line), 4) for line in range(3))
            byline = f"<p>by {link(f'/poets/{s.slug(n % 30)}/', s.title(('poet', n % 30), 2).title())}</p>"
            poem = s.add(f"/issue-{issue}/{s.slug(('poem', n))}/", title, f'{byline}<p class="verse">{verse}</p>')
            poets[n % 30].append(poem)
            contents.append(poem)
        issues.append(s.add(f"/issue-{issue}/", f"Issue {issue}", items(contents)))
    for n, poems in enumerate(poets):
        old = link(f"/archive/{s.slug(('old', n))}.html", "Earlier work")
        s.add(f"/poets/{s.slug(n)}/", s.title(("poet", n), 2).title(), items(poems) + old)
    s.section("/issues/", "Issues", issues)
    s.missing = lambda r: Page("Well, this is awkward", f"<p>Nothing lives at {r.path}. Try the {issues[-1]}.</p>")


@site("real", "ru", semantic=False)
def bitrix_drive_belts_by_length(s):
    """A Bitrix dealer in belts that differ only in length, with basket links, sorts and withdrawn items under 200."""
    sections = []
    for k, profile in enumerate(("SPA", "SPB", "SPZ", "XPA", "XPB")):
        base, rows = f"/catalog/{profile.lower()}/", []
        for n in range(64):
            key, length = 3000 + k * 64 + n, 800 + n * 25
            own, name = f"{base}{key}/", f"Ремень клиновой {profile} {length}"
            if n % 16 != 7:
                facts = table([("Профиль", profile), ("Длина, мм", length), ("Наличие", "Под заказ")])
                s.add(own, name, facts + "<p>Цена по запросу</p><p>Описание отсутствует</p>" + s.prose("delivery", 2))
            rows.append(f"{link(own, name)} {link(f'{base}?action=ADD2BASKET&id={key}', 'В корзину')}")
        first = s.paged(base, f"Ремни {profile}", rows, 20, base + "?PAGEN_1={}")[0]
        first.body += items(link(f"{base}?sort=name&order={way}", word) for way, word in (("asc", "▲"), ("desc", "▼")))
        sections.append(first)

        @s.route(base)
        def ordered(r, first=first, rows=rows):
            return Page(first.title, items(rows[::-1][:20])) if r.query.get("order") == "desc" else None

    s.section("/catalog/", "Каталог", sections)
    s.route(r"/catalog/\w+/\d+/")(
        lambda r: s.page(r.path) or Page("Каталог", '<p><font class="errortext">Элемент не найден</font></p>')
    )


@site("real", "tr", semantic=False)
def courier_branches_and_blank_cards(s):
    """A courier's branch cards under one title, where a closed branch's card keeps its labels and loses its values."""
    labels, towns = ("Şube Adı", "Adres", "Telefon", "Çalışma Saatleri"), []
    for town in range(28):
        branches = []
        for k in range(2 + town % 9):
            n = town * 12 + k + 1
            own, name = f"/SubeDetay.aspx?SubeID={n}", s.word(100 + n).capitalize()
            if n % 7:
                values = (name, f"{s.title(n, 1)} Cad. No: {n % 90 + 1}", f"0{212 + town * 2} 555 {1000 + n}", "09-18")
                tools = link(f"/AdresGonder.aspx?SubeID={n}", "Adresi e-posta ile gönder")
                s.add(own, "Şube Bilgileri", table(zip(labels, values, strict=True)) + tools)
            branches.append(link(own, name))
        towns.append(s.add(f"/Subeler.aspx?il={town + 1}", f"{s.word(town).capitalize()} Şubeleri", items(branches)))
    s.section("/Subeler.aspx", "Şubelerimiz", towns, 40)
    blank = Page("Şube Bilgileri", table((label, "") for label in labels))
    s.route(r"/SubeDetay\.aspx")(lambda r: s.page(r.target) or blank)
    s.route(r"/AdresGonder\.aspx")(lambda r: Page("Adres Gönder", form("Adınız", "Alıcı e-posta", "Gönder")))


@site("real", "fr", semantic=False)
def pigeon_club_frontpage_race_sheets(s):
    """A pigeon club's FrontPage race sheets, all titled alike, on a host that answers dead links with adverts."""
    s.frame = lambda r, page: (
        '<html><head><meta name="GENERATOR" content="Microsoft FrontPage 5.0"><title>Nouvelle page 1</title></head>'
        f'<body bgcolor="#FFFFCC"><font size="5">{page.title}</font><br>{page.body}<hr>'
        f"{items(s.menu) if page is s.home else link('/', 'Retour')}</body></html>"
    )
    seasons = []
    for year in range(2011, 2025):
        races = []
        for k in range(14):
            own, town = f"/resultats/{year}/concours{k + 1}.htm", s.word(k).upper()
            if year > 2013 or k % 2:
                chance = s.random(own)
                birds = (
                    f"{n + 1:2} {s.word(50 + chance.randrange(9)).upper():16} {chance.randrange(9999):04}-{year - 2001}"
                    f" {1300 - n * 20 - chance.random() * 19:.2f}"
                    for n in range(8)
                )
                s.add(own, f"{town} {year}", "<pre>" + "\n".join(birds) + "</pre>")
            races.append(link(f"concours{k + 1}.htm", town))
        seasons.append(s.add(f"/resultats/{year}/saison.htm", f"Saison {year}", items(races)))
    s.section("/resultats.htm", "Résultats", seasons)
    s.missing = lambda r: Reply(
        "<html><head><title>Pages perso</title></head><body><h1>Oups !</h1><p>Le document demandé a été déplacé ou "
        f"supprimé par son auteur.</p><h2>Publicité</h2>{s.prose(('advert', r.path), 1)}</body></html>"
    )


@site("endless", "es")
def cottage_quotes_one_night_longer(s):
    """A cottage agency whose price quotes step by a week or a night for ever, under the same path as the houses."""
    houses = s.articles("/casas/{slug}/", 60, 1)
    for house in houses:
        rates = table((month, f"{s.random((house.target, month)).randint(60, 140)} €") for month in ("Julio", "Agosto"))
        s.add(f"{house.target}tarifas/", f"Tarifas de {house.title}", rates + str(house))
        house.body += items(
            [link(f"{house.target}tarifas/", "Tarifas"), link(f"{house.target}2025-07-05/2/", "Calcular precio")]
        )
    s.section("/casas/", "Casas rurales", houses, 12)

    @s.route(r"(/casas/[^/]+/)(\d{4}-\d\d-\d\d)/(\d{1,3})/")
    def quote(r, base, start, count):
        house, day, nights = s.page(base), date.fromisoformat(start), int(count)
        if not house or not 1 < day.year < 9999:
            return None
        moves = {"Semana anterior": (-7, 0), "Semana siguiente": (7, 0), "Una noche más": (0, 1)}
        steps = (link(f"{base}{day + timedelta(d)}/{nights + n}/", word) for word, (d, n) in moves.items())
        bill = table([("Entrada", f"{day:%d/%m/%Y}"), ("Noches", nights), ("Total", f"{nights * (70 + day.month)} €")])
        return Page(f"Su reserva en {house.title}", bill + items(steps) + form("Nombre", "Teléfono", "Reservar"))


@site("endless", "ja", semantic=False)
def soba_shop_diary_with_a_long_silence(s):
    """A noodle shop's CGI diary, read only month by month, with a silent half year and no first or last month."""

    def target(month):
        return f"/cgi-bin/diary.cgi?year={month // 12}&mon={month % 12 + 1}"

    last = 2024 * 12 + 9
    written = {m for m in range(last - 130, last + 1) if not last - 52 <= m <= last - 47 and m % 11}
    s.real.update(map(target, written))
    s.menu.append(link(target(last), "店主の日記"))
    s.tolerated.append(r"diary\.cgi$")

    @s.route(r"/cgi-bin/diary\.cgi")
    def diary(r):
        at = r.number("year", 2024) * 12 + r.number("mon", 10) - 1
        days = sorted(s.random(at).sample(range(1, 29), 1 + at % 3)) if at in written else ()
        entries = "".join(f"<p><b>{at % 12 + 1}月{day}日</b><br>{s.paragraph((at, day), 2)}</p>" for day in days)
        grid = table(["日月火水木金土", *(range(first, first + 7) for first in range(1, 29, 7))])
        arrows = f"{link(target(at - 1), '前月')} {link(target(at + 1), '翌月')}"
        return Page(f"店主の日記 {at // 12}年{at % 12 + 1}月", arrows + grid + (entries or "この月の日記はありません"))


@site("endless", "pl", semantic=False)
def fire_brigade_callouts_numbered_by_the_pager(s):
    """A fire brigade's like call-outs in a list that repeats its last rows, renumbered, on every page past its end."""
    calls, kinds = [], ("Pożar traw", "Wypadek drogowy", "Powalone drzewo", "Fałszywy alarm")
    for n in range(230):
        day, kind = date(2024, 10, 1) - timedelta(n * 4), s.random(n).choice(kinds)
        facts = table([("Data", f"{day:%d.%m.%Y}"), ("Miejsce", s.word(n % 6).capitalize()), ("Zastępy", 1 + n % 3)])
        calls.append((f"{day:%d.%m.%Y}", s.add(f"/index.php?dzial=wyjazdy&id={230 - n}", kind, facts)))
    s.menu.append(s.add("/index.php?dzial=wyjazdy", "Wyjazdy"))
    s.real.update(f"/index.php?dzial=wyjazdy&od={n}" for n in range(15, 230, 15))
    s.tolerated.append(r"od=0$")

    @s.route(r"/index\.php")
    def listing(r):
        if "id" in r.query:
            return None
        at = max(r.number("od", 0), 0)
        start = min(at, 225)
        rows = table((at + k + 1, *call) for k, call in enumerate(calls[start : start + 15]))
        steps = ((at - 15, "« nowsze"), (at + 15, "starsze »"))
        pager = " ".join(link(f"/index.php?dzial=wyjazdy&od={to}", word) for to, word in steps if to >= 0)
        return Page(f"Wyjazdy {at + 1}-{at + 15}", rows + pager)


@site("endless")
def framer_stock_sizes_beside_a_calculator(s):
    """A framer's stock frames, each a product with its own code, and a made-to-measure price that grows by the inch."""
    sizes, ranges = ((6, 4), (7, 5), (8, 6), (10, 8), (12, 10), (14, 11), (16, 12), (20, 16), (24, 18), (30, 20)), []
    for n in range(14):
        slug, name = s.slug(n), s.title(n, 2).title()
        frames = []
        for k, (w, h) in enumerate(sizes):
            body = f"<p>Code FR{n * 10 + k + 100}. £{w + h + n}.50. In stock.</p>{s.prose(n, 2)}"
            body += form("Quantity", "Add to basket") + link(f"/quote/{slug}/{w}x{h}", "Need another size?")
            frames.append(s.add(f"/frames/{slug}/{w}x{h}", f"{name} frame, {w} x {h} in", body))
        ranges.append(s.add(f"/frames/{slug}", f"{name} frames", items(frames)))
    s.section("/frames", "Ready-made frames", ranges)

    @s.route(r"/quote/([\w-]+)/(\d{1,6})x(\d{1,6})")
    def quote(r, slug, width, height):
        w, h, moulding = int(width), int(height), s.page(f"/frames/{slug}")
        moves = {"Wider": (w + 1, h), "Narrower": (w - 1, h), "Taller": (w, h + 1), "Shorter": (w, h - 1)}
        steps = items(link(f"/quote/{slug}/{a}x{b}", word) for word, (a, b) in moves.items() if a and b)
        bill = table([("Range", moulding), ("Size", f"{w} x {h} in"), ("Estimate", f"£{(w + h) * 1.35 + 9:.2f}")])
        return moulding and Page(f"Your estimate: {w} x {h} in", bill + steps + form("Email", "Send me this estimate"))


@site("endless", "ar")
def weekly_paper_viewer_stepped_by_day(s):
    """A weekly's scanned issues, behind a viewer that steps by the day and shows a notice on days without an issue."""
    first = date(2023, 1, 5)
    for n in range(90):
        day = first + timedelta(n * 7)
        scans = "".join(f'<img src="/scans/{day}/{k}.jpg" alt="صفحة {k}">' for k in range(1, 9))
        s.add(f"/epaper/{day:%Y/%m/%d}", f"عدد {day:%d/%m/%Y}", f"<p>العدد {1400 + n}: {s.title(n, 5)}</p>{scans}")
    s.menu.append(link(f"/epaper/{first + timedelta(89 * 7):%Y/%m/%d}", "النسخة الورقية"))
    s.section("/news", "أخبار", s.articles("/news/{n}", 45, 2), 15)

    @s.route(r"/epaper/(\d{4})/(\d\d)/(\d\d)")
    def viewer(r, *parts):
        day = date(*map(int, parts))
        if not 1000 < day.year < 9999:
            return None
        page = s.page(r.path) or Page(f"عدد {day:%d/%m/%Y}", "<p>لم يصدر عدد في هذا التاريخ</p>")
        steps = ((-1, "اليوم السابق"), (1, "اليوم التالي"))
        return Page(page.title, page.body + items(link(f"/epaper/{day + timedelta(d):%Y/%m/%d}", w) for d, w in steps))
