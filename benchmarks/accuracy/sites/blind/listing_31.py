"""Sites of medicines, homework, sponsors, funds, shogi, chess, abbreviations, pregnancy, shares and pigeons."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "es")
def generics_of_one_molecule_by_laboratory(s):
    """A medicines register whose generics share a leaflet but for the maker and dose, and where some leaflets lack."""
    molecules = []
    for m in range(10):
        brands = []
        for n in range(12):
            code, maker, dose = 68000 + m * 97 + n * 7, s.word(50 + n // 2).upper(), 20 * (1 + n % 2)
            name = f"{s.word(m).upper()} {maker} {dose} mg COMPRIMIDOS EFG"
            leaflet = f"/dochtml/p/{code}/Prospecto.html"
            facts = table([("Nº de registro", code), ("Laboratorio", f"{maker}, S.A."), ("Dosis", f"{dose} mg")])
            tools = items([link(leaflet, "Prospecto"), link(f"/notificar.html?nregistro={code}", "Notificar")])
            brands.append(s.add(f"/detalle.html?nregistro={code}", name, f"{facts}<p>Con receta</p>{tools}"))
            if (m + n) % 4:
                holder = f"<h2>Titular de la autorización</h2><p>{maker}, S.A. Cada comprimido contiene {dose} mg.</p>"
                s.add(leaflet, "Prospecto: información para el paciente", f"<h2>{name}</h2>{s.prose(m, 8)}{holder}")
        molecules.append(s.add(f"/principio/{m + 1}", s.word(m).upper(), items(brands)))
    s.section("/principios", "Principios activos", molecules)
    absent = Page("Prospecto: información para el paciente", "<p>El documento solicitado no está disponible.</p>")
    s.route(r"/dochtml/p/.*")(lambda r: s.page(r.path) or absent)
    s.route("/notificar.html")(lambda r: Page("Notificar una reacción adversa", form("Edad", "Reacción", "Enviar")))
    s.tolerated.append(r"^/notificar\.html$")


@site("real", "ru", semantic=False)
def homework_answers_as_scans(s):
    """A homework site with one scan for each exercise, numbers 404 and 500 too, and a stub for those not yet solved."""
    base, numbers = "/class-6/matematika/chast-2/", range(281, 561)
    book = s.add(base, "ГДЗ по математике 6 класс, часть 2", items(link(f"{base}{n}-nom/", n) for n in numbers))
    s.menu.append(book)
    s.real.update(f"{base}{n}-nom/" for n in numbers if n % 11 != 3)

    @s.route(base + r"(\d{1,9})-nom/")
    def exercise(r, number):
        n = int(number)
        scan = f'<img src="/attachments/tasks/{n * 7717:x}.jpg" alt="Решение номера {n}">'
        shown = scan if r.path in s.real else "<p>Такого решения у нас пока нет. Выберите другой номер.</p>"
        near = " ".join(link(f"{base}{k}-nom/", k) for k in range(n - 6, n + 7) if k in numbers)
        report = link(f"/feedback/?task={n}", "Сообщить об ошибке")
        return Page(f"Номер {n}", f"<p>{book}</p>{shown}<div>{near}</div>{report}{s.prose('book', 2)}")

    s.route("/feedback/")(lambda r: Page("Сообщить об ошибке", form("Ваш e-mail", "Что не так", "Отправить")))


@site("real")
def sponsor_pages_with_the_default_story(s):
    """A hospice's fun run whose runners keep the suggested title and story, and whose cancelled pages answer 200."""
    teams = []
    for t in range(12):
        runners = []
        for n in range(t * 15, t * 15 + 15):
            name, target = s.title(n, 2).title(), f"/fundraisers/{s.slug(n)}"
            runners.append(link(target, name))
            if n % 9 != 4:
                raised = 0 if n % 3 == 0 else n * 5 % 430
                body = f'<img src="/images/default-avatar.png" alt=""><h2>{name}</h2><p>£{raised} raised of £250</p>'
                body += f"<h2>My story</h2>{s.prose('story', 3)}{link(f'/sponsor/{n + 4100}', 'Sponsor me')}"
                gifts = f"{s.title((n, 1), 2)} gave £{raised}" if raised else "No donations yet. Be the first!"
                s.add(target, "I'm taking on the Moonlight 10K", f"{body}<h2>Supporters</h2><p>{gifts}</p>")
        teams.append(s.add(f"/teams/{s.slug(('team', t))}", f"Team {s.word(t).title()}", items(runners)))
    s.section("/leaderboard", "Leaderboard", teams)
    gone = Page("Moonlight 10K", f"<p>Sorry, this fundraising page has been removed.</p>{s.prose('story', 1)}")
    s.route("/fundraisers/.*")(lambda r: s.page(r.path) or gone)
    s.route(r"/sponsor/\d+")(lambda r: Page("Your donation", form("Amount", "Name", "Card number", "Gift Aid", "Pay")))


@site("real", "fr", semantic=False)
def fund_share_classes_with_empty_tabs(s):
    """A fund house whose share classes differ in a letter and a fee, with a returns tab that new classes lack."""
    warning, funds = f'<div class="legal">{s.prose("warning", 4)}</div>', []
    for n in range(96):
        base = f"/fr/funds/snapshot.aspx?id=F0GBR{0x4A10 + n * 5:05X}"
        name = f"{s.title(n // 6, 2)} {'RIN'[n % 3]} {('EUR', 'CHF')[n % 2]}"
        tabs = items([link(base, "Aperçu"), link(f"{base}&tab=1", "Performances"), link(f"{base}&print=1", "Imprimer")])
        facts = [("ISIN", f"FR00{10135103 + n * 811}"), ("VL", f"{90 + n * 3},{n:02}"), ("Frais", f"1,{n % 3 * 3} %")]
        funds.append(s.add(base, name, tabs + table(facts) + s.prose(n // 6, 2) + warning))
        if n % 5:
            returns = [(y, f"{s.random((n, y)).uniform(-9, 16):.2f} %") for y in range(2020, 2025)]
            s.add(f"{base}&tab=1", name, tabs + table([("Année", "Performance"), *returns]) + warning)
        else:
            s.add(f"{base}&tab=1", name, f"{tabs}<p>Aucune donnée disponible.</p>{warning}")
            s.real.remove(f"{base}&tab=1")
    s.section("/fr/funds/default.aspx", "Nos fonds", funds, 25)


@site("real", "ja", semantic=False)
def shogi_records_kept_in_a_textarea(s):
    """A shogi club's hand-made game records, whose moves are in a textarea, with flipped boards and lost games."""
    terms, games = [], {}
    for term in range(1, 11):
        rows = []
        for n in range(term * 100, term * 100 + 18):
            target, chance = f"/cgi-bin/kifu.cgi?no={n}", s.random(n)
            black, white = (s.word(k) for k in chance.sample(range(8), 2))
            rows.append((link(target, f"第{n % 100 + 1}局"), black, white))
            if n % 7:
                moves = (
                    f"{k} {chance.randint(11, 99)}{chance.choice('歩香桂銀金角飛玉')}"
                    for k in range(1, chance.randint(70, 130))
                )
                record = "\n".join(moves)
                games[n] = f'<p>第{term}期 第{n % 100 + 1}局 ▲{black} △{white}</p><canvas id="ban"></canvas>'
                games[n] += f"<textarea readonly>{record}</textarea>{link(f'{target}&rev=1', '盤面反転')}"
                s.real.add(target)
        terms.append(s.add(f"/league/{term:02}.htm", f"第{term}期 リーグ戦", table(rows)))
    s.section("/league/index.htm", "棋譜集", terms)
    s.route("/cgi-bin/kifu.cgi")(
        lambda r: Page("棋譜再生", games.get(r.number("no"), "<p>棋譜が登録されていません</p>"))
    )


@site("endless", semantic=False)
def opening_explorer_plays_on_out_of_book(s):
    """A chess club's opening explorer whose named lines are real, and which offers moves long after its games end."""
    moves = ("e4 d4 c4", "e5 c5 d5", "Nf3 Nc3 g3", "Nc6 Nf6 g6", "Bg2 a3 h3", "Be7 a6 h6")
    shuffles = ("Ng1 Rb1 Kf1", "Ng8 Rb8 Kf8", "Nf3 Ra1 Ke1", "Nf6 Ra8 Ke8")

    def choices(line):
        return (moves[len(line)] if len(line) < len(moves) else shuffles[(len(line) - len(moves)) % 4]).split()

    def target(line):
        return "/".join(("/openings", *line))

    book = [()]
    for line in book:
        book += [(*line, move) for move in choices(line)[: 3 if len(line) < 3 else 2 if len(line) < 5 else 0]]
    s.real.update(map(target, book))
    s.menu.append(link("/openings", "Openings"))

    @s.route(r"/openings((?:/\w+)*)")
    def position(r, played):
        line = tuple(played.split("/")[1:])
        board = f'<div class="board"></div><p>Moves: {" ".join(line)}</p>'
        onward = items(link(target((*line, move)), move) for move in choices(line))
        if line not in book:
            return Page(f"Opening explorer: {' '.join(line)}", f"{board}<p>No games found.</p>{onward}")
        score = table([("Games", 9000 // 3 ** len(line) + len(s.title(line))), ("White", f"{48 + len(played) % 9}%")])
        return Page(f"{s.title(line, 2)} Variation", f"{board}<p>{s.sentence(line)}</p>{score}{onward}")


@site("endless", "de")
def medical_abbreviations_by_ever_longer_prefix(s):
    """A list of medical abbreviations whose index always offers one more letter, though most prefixes hold nothing."""
    letters, chance, terms = "ABDEGHKLMNPRST", s.random("terms"), {}
    starts = chance.sample([a + b for a in letters for b in letters], 60)
    for n in range(200):
        short = starts[n % 60] + "".join(chance.choices(letters, k=2))
        terms[short] = s.add(f"/abkuerzung/{short}", short, f"<dl><dt>{short}</dt><dd>{s.title(short)}</dd></dl>")
    s.real.update(f"/index/{short[:k]}" for short in terms for k in (0, 1, 2))
    s.tolerated += [f"^/index/{short[:3]}{short[3]}?$" for short in terms]
    s.menu.append(link("/index/", "Abkürzungen A-Z"))

    @s.route(r"/index/(\w*)")
    def index(r, prefix):
        bar = " ".join(link(f"/index/{prefix}{letter}", prefix + letter) for letter in letters)
        found = [terms[short] for short in sorted(terms) if short.startswith(prefix)]
        shown = f"<p>{len(found)} Einträge</p>{items(found[:8])}" if found else "<p>Keine Einträge vorhanden.</p>"
        return Page(f"Abkürzungen mit {prefix or 'A-Z'}", f'<div class="abc">{bar}</div>{shown}')


@site("endless", "tr")
def pregnancy_weeks_for_any_due_date(s):
    """A pregnancy guide whose calculator steps by the day and carries the chosen date into each of its forty weeks."""
    weeks = [s.add(f"/gebelik/{n}-hafta", f"{n}. hafta gebelik", s.prose(n, 3)) for n in range(1, 41)]
    s.section("/gebelik", "Hafta hafta gebelik", weeks, 40)
    s.section("/yazilar", "Yazılar", s.articles("/yazilar/{slug}", 50))
    s.menu.append(s.add("/dogum-tarihi-hesaplama", "Doğum tarihi hesaplama"))

    def chosen(r):
        try:
            return min(max(date.fromisoformat(r.query.get("sat", "")), date(2, 1, 1)), date(9990, 1, 1))
        except ValueError:
            return date(2025, 1, 15)

    @s.route("/dogum-tarihi-hesaplama")
    def calculator(r):
        day = chosen(r)
        steps = (link(f"{r.path}?sat={day + timedelta(k)}", text) for k, text in ((-1, "Önceki"), (1, "Sonraki")))
        rows = (
            (link(f"{week.target}?sat={day}", week.title), f"{day + timedelta(7 * n):%d.%m.%Y}")
            for n, week in enumerate(weeks)
        )
        result = f"<p>Son adet tarihi: {day:%d.%m.%Y}. Tahmini doğum: {day + timedelta(280):%d.%m.%Y}</p>"
        return Page("Doğum tarihi hesaplama", form("Son adet tarihi", "Hesapla") + result + items(steps) + table(rows))

    @s.route(r"/gebelik/(\d\d?)-hafta")
    def personal(r, n):
        week = s.page(r.path)
        if not week or "sat" not in r.query:
            return None
        start = chosen(r) + timedelta(7 * (int(n) - 1))
        return Page(week.title, f"<p>Sizin için bu hafta {start:%d.%m.%Y} tarihinde başlıyor.</p>{week.body}")


@site("endless", "ko", semantic=False)
def daily_share_prices_page_into_blank_rows(s):
    """A share portal whose daily prices go back to each listing day, and then on in tables of blank rows."""
    shares, lengths = [], {}
    for n in range(24):
        code = f"{5930 + n * 1370:06}"
        prices = f"/item/sise_day.nhn?code={code}"
        lengths[code] = (s.word(n), (1, 3, 6, 14)[n % 4])
        shares.append(s.add(f"/item/main.nhn?code={code}", s.word(n), s.prose(n, 1) + link(prices, "일별 시세")))
        s.real.update([prices, *(f"{prices}&page={k}" for k in range(2, lengths[code][1] + 1))])
    s.section("/sise/sise_market_sum.nhn", "시가총액", shares, 50)
    s.tolerated.append(r"sise_day.*page=1(&|$)")

    @s.route("/item/sise_day.nhn")
    def history(r):
        code, at = r.query["code"], max(r.number("page"), 1)
        (name, last), rows = lengths[code], [("&nbsp;",) * 4] * 10
        if at <= last:
            days = (date(2025, 6, 27) - timedelta(k // 5 * 7 + k % 5) for k in range(at * 10 - 10, at * 10))
            rows = [
                (f"{d:%Y.%m.%d}", *(f"{v:,}" for v in s.random((code, d)).sample(range(9000, 9900), 3))) for d in days
            ]
        first = (at - 1) // 10 * 10 + 1
        pager = " ".join(
            link(f"{r.path}?code={code}&page={k}", k if k < first + 10 else "다음") for k in range(first, first + 11)
        )
        return Page(f"{name} 일별 시세", table([("날짜", "종가", "시가", "거래량"), *rows]) + pager)


@site("endless", "pl", semantic=False)
def pigeon_pedigrees_past_the_known_ancestors(s):
    """A loft's pigeons, reached through their offspring, where every unknown parent has unknown parents of its own."""

    def ring(n):
        return f"PL-0{210 + n % 3}-{25 - 2 * n.bit_length()}-{4000 + n * 17}"

    def known(n):
        return 4 <= n < 256 and n % 13 != 0 and (n < 8 or known(n // 2))

    def bird(n):
        return link(f"/rodowod.php?id={n}", ring(n) if known(n) else "nieznany")

    s.real.update(f"/rodowod.php?id={n}" for n in range(256) if known(n))
    s.section("/golebie.php", "Nasze gołębie", [bird(n) for n in range(4, 8)])

    @s.route("/rodowod.php")
    def pedigree(r):
        n = r.number("id", 0)
        parents = table([("Ojciec", bird(2 * n)), ("Matka", bird(2 * n + 1))])
        colour = ("niebieska", "nakrapiana", "czerwona", "płowa", "szpak")[n % 5]
        facts = (ring(n), ("samiec", "samica")[n % 2], colour, s.title(n // 4, 1)) if known(n) else ("brak danych",) * 4
        card = table(zip(("Obrączka", "Płeć", "Barwa", "Hodowca"), facts, strict=True))
        return Page(f"Rodowód gołębia {ring(n) if known(n) else ''}", card + parents)
