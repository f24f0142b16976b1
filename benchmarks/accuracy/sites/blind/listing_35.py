"""Sites of lecture notes, fasteners, puzzles, old books, gamebooks, recipes, trails, parishes, news and clubs."""

from datetime import date, timedelta
from urllib.parse import quote

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "de", semantic=False)
def latex2html_proofs_made_of_formula_images(s):
    """Frameless LaTeX2HTML notes whose many "Beweis" nodes are formula images, beside links to withdrawn sheets."""
    names = [(s.title(n, 2), "Beispiel", "Beweis")[n % 3] for n in range(150)]
    for n, name in enumerate(names):
        steps = (("Nächste Seite", n + 1), ("Aufwärts", n - n % 3), ("Vorherige Seite", n - 1))
        panel = " ".join(
            f"<b>{word}:</b> {link(f'node{to + 1}.html', names[to])}" for word, to in steps if to % 151 < 150
        )
        formulas = [f'<img src="img{n * 3 + k}.png" alt="$x_{k}^{{{n}}} \\le {n + k}$">' for k in range(3)]
        text = "<p>Sei {}. Dann gilt {}, also {}.</p>".format(*formulas) if n % 3 else s.prose(n, 2)
        s.add(f"/~weber/skript/node{n + 1}.html", name, f"{panel}<hr><h2>{name}</h2>{text}<hr>{panel}")
    chapters = [s.page(f"/~weber/skript/node{n + 1}.html") for n in range(0, 150, 3)]
    sheets = (link(f"/~weber/ws04/blatt{n}.html", f"Übungsblatt {n}") for n in range(1, 14))
    s.menu.append(s.add("/~weber/skript/", "Analysis I", items(chapters) + items(sheets)))

    @s.route(r"/~weber/skript/node\d+\.html")
    def node(r):
        page = s.page(r.path)
        return page and Reply(f"<HTML><HEAD><TITLE>{page.title}</TITLE></HEAD><BODY>{page.body}</BODY></HTML>")

    moved = "<p>Unser Webauftritt wurde neu gestaltet. Die Adresse {} ist nicht mehr vorhanden.</p>"
    s.missing = lambda r: Page("Mathematisches Institut", moved.format(quote(r.path)))


@site("real", "ru", semantic=False)
def bitrix_bolts_under_their_section_heading(s):
    """A Bitrix fastener shop whose goods keep the section's heading, as do its "element not found" pages."""
    sections = []
    for k, kind in enumerate(("Болты", "Винты", "Шпильки", "Саморезы")):
        base, rows = f"/catalog/{k + 11}/", []
        for n in range(60):
            key, name = 4000 + k * 100 + n, f"М{4 + n // 10 * 2}×{20 + n % 10 * 5} DIN {931 + k}"
            own = f"{base}{key}/"
            rows.append(f"{link(own, name)} {link(f'{base}?action=ADD2BASKET&id={key}', 'В корзину')}")
            if n % 8 != 5:
                stock = "Нет в наличии" if n % 3 == 0 else f"{3 + n * 0.7 + k:.2f} руб."
                s.add(own, kind, table([("Размер", name), ("Артикул", key)]) + f"<p>{stock}</p>{link(base, 'Назад')}")
        sections.append(s.paged(base, kind, rows, 20, f"{base}?PAGEN_1={{}}")[0])

        @s.route(rf"{base}\d+/")
        def element(r, kind=kind):
            return s.page(r.path) or Page(kind, '<p><font class="errortext">Элемент не найден</font></p>')

    s.section("/catalog/", "Каталог", sections)


@site("real", "ja", semantic=False)
def tsume_shogi_boards_and_their_answers(s):
    """A hand-made shogi puzzle site of text boards and one-line answers, with a comment form for each puzzle."""
    puzzles = []
    for n in range(130):
        chance = s.random(n)
        squares = chance.sample([" ・"] * 75 + ["v玉", "v香", " 金", " 銀", " 飛", "v歩"], 81)
        board = "\n".join(f"|{''.join(squares[at : at + 9])}|" for at in range(0, 81, 9))
        own, answer = f"/tsume/q{n + 1:03}.htm", f"/tsume/a{n + 1:03}.htm"
        moves = " ".join(
            f"{side}{chance.randint(1, 5)}{chance.choice('一二三')}{p}" for side, p in ("▲銀", "△玉", "▲金")
        )
        s.add(own, "今日の三手詰", f"<p>第{n + 1}問</p><pre>{board}</pre><p>持駒 金</p>{link(answer, '解答を見る')}")
        tools = f"{link(own, '問題に戻る')} {link(f'/cgi-bin/postmail.cgi?no={n + 1}', '感想を送る')}"
        s.add(answer, "解答", f"<p>第{n + 1}問 {moves} まで3手詰</p>{tools}")
        puzzles.append(link(own, n + 1))
    s.menu.append(s.add("/tsume/index.htm", "詰将棋", table(puzzles[at : at + 10] for at in range(0, 130, 10))))

    @s.route("/cgi-bin/postmail.cgi")
    def mail(r):
        return Page(f"第{r.number('no')}問の感想を送る", form("お名前", "メール", "ご感想", "送信する"))


@site("real", "ar")
def shamela_book_turned_leaf_by_leaf(s):
    """A Shamela library whose long book is reached only leaf by leaf under one title, with a report form on each."""
    books = []
    for book, count in ((1681, 340), (9260, 45)):
        name = f"كتاب {s.title(book)}"
        for n in range(1, count + 1):
            text = f"<p>باب {s.title((book, n), 2)}</p>" if n % 9 == 1 else s.prose((book, n), 1)
            steps = (("&lt;&lt;", 1), ("&lt;", max(n - 1, 1)), ("&gt;", min(n + 1, count)), ("&gt;&gt;", count))
            pager = "".join(link(f"/book/{book}/{to}", sign) for sign, to in steps)
            report = link(f"/report/{book}/{n}", "الإبلاغ عن خطأ")
            s.add(f"/book/{book}/{n}", name, f'<div class="nass">{text}</div><p>ج 1 ص {n}</p>{pager}{report}')
        books.append(s.add(f"/book/{book}", name, s.prose(book, 1) + link(f"/book/{book}/1", "تصفح الكتاب")))
    s.section("/category/6", "الكتب", books)

    @s.route(r"/report/(\d+)/(\d+)")
    def mistake(r, book, n):
        back = link(f"/book/{book}/{n}", f"صفحة {n}")
        return Page("الإبلاغ عن خطأ", back + form("الاسم", "البريد الإلكتروني", "وصف الخطأ", "إرسال"))


@site("real", semantic=False)
def addventure_episodes_with_unwritten_branches(s):
    """A collaborative branching story of short, deep episodes, whose unwritten branches offer a form instead."""
    children, parents = {0: []}, {}
    for n in range(1, 260):
        parents[n] = s.random(n).choice([p for p in range(max(n - 6, 0), n) if len(children[p]) < 3])
        children[parents[n]].append(n)
        children[n] = []
    for n, onward in children.items():
        ways = [*(5000 + c * 7 for c in onward), *(5000 + n * 7 + k for k in range(1, 4 - len(onward)))]
        choices = items(link(f"/cgi-bin/read.pl?episode={to}", s.title(to)) for to in ways)
        back = link(f"/cgi-bin/read.pl?episode={5000 + parents[n] * 7}", "Go back") if n else ""
        text = f"<p>{s.paragraph(n, 1 + n % 4)}</p>{choices}<p>Written by {s.word(n % 17)}</p>{back}"
        s.add(f"/cgi-bin/read.pl?episode={5000 + n * 7}", f"Episode {5000 + n * 7}", text)
    s.menu.append(link("/cgi-bin/read.pl?episode=5000", "Begin the story"))

    @s.route("/cgi-bin/read.pl")
    def episode(r):
        n = r.number("episode")
        blank = f"<p>You chose: {s.title(n)}</p><p>Nobody has written this episode yet. Why not add it yourself?</p>"
        return s.page(r.target) or Page(f"Episode {n}", blank + form("Your name", "What happens next", "Add episode"))


@site("endless", "fr")
def recipes_rescaled_one_guest_at_a_time(s):
    """A recipe site whose plus and minus links rescale each recipe in its path, for any number of guests."""

    def body(n, guests):
        base = f"/recettes/{s.slug(n)}"
        less, more = (base if to == 4 else f"{base}/{to}-personnes" for to in (max(guests - 1, 1), guests + 1))
        amounts = items(f"{guests * (15 + (n + k * 7) % 60)} g de {s.word(n * 8 + k)}" for k in range(8))
        return f"<p>{link(less, '−')} {guests} personnes {link(more, '+')}</p>{amounts}{s.prose(n, 1)}"

    numbers = {s.slug(n): n for n in range(110)}
    s.section(
        "/recettes", "Recettes", [s.add(f"/recettes/{own}", s.title(n), body(n, 4)) for own, n in numbers.items()]
    )

    @s.route(r"/recettes/([\w-]+)/(\d+)-personnes")
    def scaled(r, slug, guests):
        return Page(s.title(numbers[slug]), body(numbers[slug], int(guests)))


@site("endless", "pl", semantic=False)
def mapserver_panned_away_from_its_shrines(s):
    """A register of wayside shrines with a server-drawn map that pans for ever, and alone links some of them."""
    cells = {}
    for n in range(140):
        x, y = 520 + n % 5, 310 + n // 5 % 4
        text = f'<img src="/foto/{n}.jpg" alt=""><p>{s.sentence(n)}</p>'
        shrine = s.add(f"/obiekt.php?id={n + 1}", f"Kapliczka {s.title(n, 2)}", text)
        shrine.body += link(f"/mapa.php?x={x}&y={y}", "Pokaż na mapie")
        cells.setdefault((x, y), []).append(shrine)
    s.section("/najnowsze.php", "Ostatnio dodane", [s.page(f"/obiekt.php?id={n}") for n in range(111, 141)], 30)
    s.tolerated.append(r"^/mapa\.php\?(?=.*x=52[0-4]\b).*y=31[0-3]\b")

    @s.route("/mapa.php")
    def chart(r):
        x, y = r.number("x", 522), r.number("y", 311)
        moves = (("N", 0, 1), ("S", 0, -1), ("W", -1, 0), ("E", 1, 0))
        arrows = "".join(link(f"/mapa.php?x={x + a}&y={y + b}", f'<img src="/{to}.gif">') for to, a, b in moves)
        here = cells.get((x, y), [])
        picture = f'<img src="/tmp/ms{x}_{y}.png"><p>Środek: {x}000, {y}000. Skala 1:10 000</p>'
        return Page("Mapa", f"{picture}{arrows}<p>Obiekty w widoku: {len(here)}</p>{items(here)}")


@site("endless", "es")
def jevents_parish_days_repeat_the_weekly_masses(s):
    """A parish whose JEvents day view shows the same masses on every day of any year, and its real notices by date."""
    notices = s.articles("/index.php/noticias/{n}-{slug}", 90, 2)
    s.section("/index.php/noticias", "Noticias", notices, 10)
    masses = [s.add(f"/index.php/agenda/evento/{n + 1}", f"Misa de {s.word(n)}", s.prose(n, 1)) for n in range(5)]
    feasts = {date(2025, 3, 2) + timedelta(n * 3): p for n, p in enumerate(s.articles("/index.php/fiestas/{slug}", 20))}
    s.section("/index.php/fiestas", "Fiestas", list(feasts.values()))
    s.menu.append(link("/index.php/agenda/day.listevents/2025/03/01/-", "Agenda"))
    s.section("/index.php/horarios", "Horario de misas", masses)
    s.tolerated.append(r"/day\.listevents/2025/0[34]/")

    @s.route(r"/index\.php/agenda/day\.listevents/(\d{1,4})/(\d\d)/(\d\d)/-")
    def agenda(r, *parts):
        day = date(*map(int, parts))
        near = (date.fromordinal(min(max(day.toordinal() + d, 1), date.max.toordinal())) for d in (-365, -1, 1, 365))
        words = ("Año anterior", "Día anterior", "Día siguiente", "Año siguiente")
        steps = (link(f"/index.php/agenda/day.listevents/{d:%Y/%m/%d}/-", w) for d, w in zip(near, words, strict=True))
        held = masses if day.weekday() == 6 else masses[day.weekday() % 2 :: 2]
        rows = [f"{8 + k * 3}:00 {mass}" for k, mass in enumerate(held)] + ([feasts[day]] if day in feasts else [])
        return Page(f"Eventos para el {day:%d/%m/%Y}", items(steps) + items(rows))


@site("endless", "tr", semantic=False)
def local_paper_pads_its_pager_with_random_news(s):
    """A local paper whose lists go on past their end, saying so in one line above a block of random headlines."""
    news = s.articles("/haber/{slug}-{n}.html", 306, 2)
    desks = {"gundem": news[:228], "spor": news[228:288], "ekonomi": news[288:]}
    for desk, stories in desks.items():
        s.menu.append(link(f"/kategori/{desk}", desk.capitalize()))
        s.real.update([f"/kategori/{desk}", *(f"/kategori/{desk}/{n}" for n in range(2, (len(stories) - 1) // 12 + 2))])

    @s.route(r"/kategori/(\w+)(?:/(\d+))?")
    def category(r, desk, number):
        n = int(number or 1)
        if number and n < 2:
            return redirect(f"/kategori/{desk}", 301)
        cards = [f"{p}<p>{s.sentence(((p.target, 0), 0))}</p>" for p in desks[desk][(n - 1) * 12 : n * 12]]
        shown = items(cards) if cards else "<p>Bu kategoride haber bulunmamaktadır.</p>"
        pager = " ".join(link(f"/kategori/{desk}/{to}", to) for to in range(max(n - 2, 1), n + 3) if to != n)
        others = items(s.random((desk, n)).sample(news, 8))
        return Page(f"{desk.capitalize()} Haberleri - Sayfa {n}", f"{shown}{pager}<h3>İlginizi çekebilir</h3>{others}")


@site("endless", "de")
def typo3_back_links_remember_every_step(s):
    """A TYPO3 club register whose links to partner clubs carry the whole way back, signed with a cHash."""

    def body(n, trail):
        facts = table([("Vorsitz", s.title((n, 1), 2)), ("Gegründet", 1880 + n), ("Telefon", f"07531 {4100 + n * 37}")])
        partners = []
        for to in ((n * 7 + 1) % 120, (n * 11 + 5) % 120):
            way = f"{trail},{n + 1}".lstrip(",")
            signed = f"tx_vereine_pi1[back]={way}&cHash={s.random((to, way)).getrandbits(128):032x}"
            partners.append(link(f"/vereine/detail/{to + 1}?{signed}", f"{s.title(to, 2)} e. V."))
        steps = " › ".join(s.title(int(at) - 1, 2) for at in trail.split(",") if at)
        return f"<p>Ihr Weg: Vereine › {steps}</p>{facts}<h2>Kooperiert mit</h2>{items(partners)}"

    clubs = [s.add(f"/vereine/detail/{n + 1}", f"{s.title(n, 2)} e. V.", body(n, "")) for n in range(120)]
    s.section("/vereine", "Vereine", clubs, 10, "/vereine?tx_vereine_pi1[pointer]={}")

    @s.route(r"/vereine/detail/(\d+)")
    def club(r, number):
        page = s.page(r.path)
        return page and Page(page.title, body(int(number) - 1, r.query.get("tx_vereine_pi1[back]", "")))
