"""Sites of homework, verse, appliances, calculators, wine, comics, games, fan fiction, decrees and anglers."""

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "ru", semantic=False)
def homework_scans_by_exercise(s):
    """A homework site whose solutions are one scan each amid the same blurb and number grid, with some not added."""
    books = []
    for grade in (5, 6, 7):
        base, book = f"/gdz/{grade}-klass/matematika/", f"ГДЗ по математике {grade} класс {s.title(grade, 1)}"
        grid = "<div>" + " ".join(link(f"{base}{n}-nomer/", n) for n in range(1, 101)) + "</div>"
        books.append(s.add(base, book, grid + s.prose(grade, 3)))
        for n in range(1, 101):
            own, title = f"{base}{n}-nomer/", f"{book}, номер {n}"
            below = link(f"/oshibka/?task={grade}-{n}", "Сообщить об ошибке") + grid + s.prose(grade, 3)
            if n % 9:
                s.add(own, title, f'<img src="/tasks/{grade}/{n * 7907:x}.png" alt="Решение">{below}')
            else:
                s.pages[own,] = Page(title, f"<p>Решение этого задания ещё не добавлено.</p>{below}")
    s.section("/gdz/", "Решебники", books)
    s.route("/oshibka/")(
        lambda r: Page(f"Ошибка в задании {r.query.get('task', '')}", form("Что не так?", "Отправить"))
    )


@site("real", "ar")
def diwan_fragments_of_one_couplet(s):
    """An anthology where many poems are one couplet under the poet's long life, with forms to correct or send each."""
    poets = []
    for p in range(14):
        poems, name = [], s.title(("poet", p), 2)
        life = f"<h3>{link(f'/cat-poet-{p + 1}', name)}</h3>{s.prose(p, 3)}"
        for n in range(p * 15 + 1000, p * 15 + 1015):
            verses = [[s.sentence((n, k, half), 4)[:-1] for half in (0, 1)] for k in range(1 if n % 4 else 7)]
            tools = items([link(f"/correct{n}.html", "اقترح تصحيحاً"), link(f"/send{n}.html", "أرسل لصديق")])
            poems.append(s.add(f"/poem{n}.html", verses[0][0], table(verses) + tools + life))
        poets.append(s.add(f"/cat-poet-{p + 1}", name, s.prose(p, 3) + items(poems)))
    s.section("/poets", "الشعراء", poets)

    @s.route(r"/(correct|send)(\d+)\.html")
    def action(r, kind, n):
        poem = s.pages[f"/poem{n}.html",]
        verb, field = ("تصحيح", "النص الصحيح") if kind == "correct" else ("إرسال", "بريد صديقك")
        return Page(f"{verb}: {poem.title}", f"<p>{poem}</p>{form('الاسم', field, verb)}")


@site("real", "ja")
def discontinued_appliances_apologise_above_their_specs(s):
    """A maker's support site where old models open with an apology, and only some have any questions in their tab."""
    models = []
    for n in range(130):
        code = f"NR-{'ABCDE'[n % 5]}{200 + n * 3}"
        base = f"/support/{code}/"
        tabs = items([link(base, "仕様"), link(f"{base}faq.html", "よくあるご質問")])
        sorry = "<p>申し訳ございません。お探しの商品は生産を終了しました。現在はお取り扱いがありません。</p>"
        specs = table([("容量", f"{140 + n * 3}L"), ("質量", f"{35 + n // 3}kg"), ("発売", f"{2004 + n // 7}年")])
        models.append(s.add(base, f"{code} 生産終了品" if n < 100 else code, (sorry if n < 100 else "") + tabs + specs))
        if n % 4 == 0:
            answer = f"<dl><dt>Q. {s.sentence((n, 'q'), 6)}</dt><dd>A. {s.sentence((n, 'a'), 12)}</dd></dl>"
            s.add(f"{base}faq.html", f"{code} よくあるご質問", tabs + answer)
        else:
            nothing = "<dl><dd>この品番に該当するご質問は登録されていません。</dd></dl>"
            s.pages[f"{base}faq.html",] = Page(f"{code} よくあるご質問", tabs + nothing)
    s.section("/support/", "品番から探す", models, 30)


@site("real", "ko", semantic=False)
def calculators_that_are_little_but_a_form(s):
    """A collection of calculators, each a form and a formula, beside login and feedback forms under the same paths."""
    groups = []
    for g, group in enumerate(("tax", "loan", "health", "unit", "build", "pay")):
        tools = []
        for n in range(g * 18, g * 18 + 18):
            base, (result, a, b) = f"/{group}/{s.slug(n)}", (s.title((n, k), 2) for k in range(3))
            body = form(a, b, "계산하기") + f"<p>{result} = {a} / {b} * {1 + n % 12}</p>"
            body += link(f"{base}/favorite", "즐겨찾기") + " " + link(f"{base}/feedback", "오류 신고")
            tools.append(s.add(base, f"{result} 계산기", body))
        groups.append(s.add(f"/{group}", f"{s.word(g)} 계산기 모음", items(tools)))
    s.section("/all", "전체 계산기", groups)

    @s.route("(/.+)/(favorite|feedback)")
    def action(r, base, kind):
        name = s.pages[base,].title
        if kind == "favorite":
            return Page(name, "<p>로그인이 필요한 서비스입니다.</p>" + form("아이디", "비밀번호", "로그인"))
        return Page(f"{name} 오류 신고", form("이메일", "내용", "보내기"))


@site("real", "fr")
def wine_vintages_in_an_app_with_one_title(s):
    """A wine merchant's app with one title throughout, whose vintages share a text and whose gaps show the cellar."""
    estates = []
    for n in range(24):
        base, name = f"/vins/{s.slug(n)}", f"Château {s.title(n, 1)}"
        years = items(link(f"{base}/{year}", year) for year in range(2012, 2022))
        estates.append(s.add(base, name, s.prose(n, 3) + years))
        for year in range(2012, 2022):
            if (n + year) % 6:
                chance = s.random((n, year))
                facts = f"<div>{chance.randint(18, 140)},00 €</div><div>Note : {chance.randint(86, 98)}/100</div>"
                facts += f"<div>À boire jusqu'en {year + chance.randint(8, 20)}</div>"
                s.add(f"{base}/{year}", f"{name} {year}", facts + s.prose(n, 3) + years)
    s.section("/vins", "La cave", estates, 30)

    def lost(r):
        cards = (f"{page} {s.sentence(page.target)}" for page in s.random(r.path).sample(estates, 6))
        return Page("Oh, la bouteille est vide !", f"<p>Cette page n'existe pas. Goûtez plutôt :</p>{items(cards)}")

    s.missing = lost
    s.frame = lambda r, page: (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{s.brand}</title></head><body>'
        f'<div id="__next"><div class="css-1x9fq2">{items(s.menu)}</div><div class="css-k008qs">'
        f'<div class="css-7ab3d">{page.title}</div>{page.body}</div><div>{s.footer}</div></div></body></html>'
    )


@site("endless", "ko")
def webtoon_numbers_past_the_last_show_the_last(s):
    """Webtoons of pictures alone, read by the next arrow, where any later number shows the newest episode again."""
    lengths, series = {700 + n * 37: 25 + n * 9 for n in range(6)}, []
    for key, last in lengths.items():
        first, newest = (f"/webtoon/detail?titleId={key}&no={n}" for n in (1, last))
        body = s.prose(key, 1) + items([link(first, "첫화 보기"), link(newest, "최신화 보기")])
        series.append(s.add(f"/webtoon/list?titleId={key}", s.title(key, 2), body))
        s.real.update(f"/webtoon/detail?titleId={key}&no={n}" for n in range(1, last + 1))
    s.section("/webtoon", "웹툰", series)

    @s.route("/webtoon/detail")
    def episode(r):
        key, asked = r.number("titleId"), max(r.number("no"), 1)
        n = min(asked, lengths[key])
        cuts = "".join(f'<img src="/cuts/{key}/{n}/{k}.jpg" alt="comic content">' for k in range(8))
        steps = ((asked - 1, "이전화"), (asked + 1, "다음화"))
        arrows = " ".join(link(f"/webtoon/detail?titleId={key}&no={k}", word) for k, word in steps if k)
        return Page(f"{s.title(key, 2)} {n}화", f"{arrows}<div>{cuts}</div><p>조회 {s.requests + 9000}</p>")


@site("endless", "pl", semantic=False)
def gesior_highscores_rank_nobody_for_ever(s):
    """A game server's rankings, each of which offers the next fifty places long after its last character."""
    skills, players = ("experience", "magic", "sword", "shield", "fishing"), []
    for n in range(190):
        name = s.word(n).capitalize()
        facts = [("Profesja:", ("Knight", "Druid", "Paladin")[n % 3]), ("Poziom:", 400 - n * 2), ("Miasto:", "Thais")]
        players.append(s.add(f"/?subtopic=characters&name={name}", "Postacie", table([("Imię:", name), *facts])))

    def target(skill, page):
        return f"/?subtopic=highscores&list={skill}&page={page}"

    s.menu.append(link(target("experience", 0), "Ranking"))
    s.real.update(target(skill, page) for skill in skills for page in range(4))

    @s.route("/")
    def highscores(r):
        if r.query.get("subtopic") != "highscores":
            return None
        skill, page = r.query.get("list", "experience"), max(r.number("page", 0), 0)
        order = players if skill == "experience" else s.random(skill).sample(players, 190)
        top = 400 if skill == "experience" else 390 + len(skill) * 7
        ranked = enumerate(order[page * 50 : page * 50 + 50], page * 50)
        rows = [(k + 1, link(p.target, p.target.rpartition("=")[2]), top - k * 2) for k, p in ranked]
        near = (k for k in (page - 1, page + 1) if k >= 0)
        pager = " ".join(link(target(skill, k), f"Miejsca {k * 50 + 1} - {k * 50 + 50}") for k in near)
        choice = items(link(target(other, 0), other.capitalize()) for other in skills)
        return Page(f"Ranking: {skill}", table([("Miejsce", "Imię", "Poziom"), *rows]) + pager + choice)


@site("endless", "ja", semantic=False)
def fan_fiction_with_a_web_clap_to_press_again(s):
    """A hand-made site of tiny stories, each with a web clap that counts on and thanks in a few rotating ways."""
    stories = []
    for n in range(120):
        clap = link(f"/cgi-bin/clap/clap.cgi?from=ss{n + 1:03}&count=1", "拍手")
        text = "<br>".join(f"「{s.sentence((n, k), 7)}」" for k in range(1 + n % 5))
        stories.append(s.add(f"/novel/ss{n + 1:03}.html", "無題" if n % 3 == 0 else s.title(n, 2), f"{text}<br>{clap}"))
    s.chain(stories)
    s.section("/novel/index.html", "小説", stories[::10])

    @s.route("/cgi-bin/clap/clap.cgi")
    def clapped(r):
        count, source = r.number("count"), r.query.get("from", "")
        thanks = ("ありがとうございます！", "励みになります！", "また遊びに来てくださいね。")[count % 3]
        body = f'<p>拍手を送信しました({count}回目)。{thanks}</p><img src="/img/orei{count % 5}.gif">'
        again = link(f"/cgi-bin/clap/clap.cgi?from={source}&count={count + 1}", "もっと送る")
        return Page("Web拍手", body + form("一言メッセージ", "送信") + again)


@site("endless", "hi")
def government_orders_by_financial_year(s):
    """A state's orders, listed by department and financial year, with blank years between and around the full ones."""
    full, departments = {}, []

    def target(d, year):
        return f"/shasanadesh/{d}/{year}-{(year + 1) % 100:02}"

    for d in range(1, 9):
        for year in (2024, 2023, 2020, 2019, 2015)[: 2 + d % 4]:
            rows = []
            for k in range(1 + (d + year) % 7):
                number = f"{d * 100 + k}/{year}"
                facts = table([("संख्या", number), ("विषय", s.sentence(number, 7)), ("दिनांक", f"{k + 3}-08-{year}")])
                order = s.add(f"/go/view/{year}{d}{k}", "शासनादेश का विवरण", facts)
                rows.append((k + 1, link(order.target, number), f"{k + 3}-08-{year}"))
            full[d, year] = rows
            s.real.add(target(d, year))
        departments.append(link(target(d, 2024), f"{s.word(d)} विभाग"))
    s.section("/shasanadesh", "शासनादेश", departments)

    @s.route(r"/shasanadesh/([1-8])/(\d+)-\d\d")
    def orders(r, department, first):
        d, year = int(department), int(first)
        rows = full.get((d, year), [])
        arrows = link(target(d, max(year - 1, 0)), "« पिछला वर्ष") + " " + link(target(d, year + 1), "अगला वर्ष »")
        body = table([("क्रम", "शासनादेश संख्या", "दिनांक"), *rows]) + f"<p>कुल शासनादेश: {len(rows)}</p>"
        return Page(f"{s.word(d)} विभाग, वित्तीय वर्ष {year}-{(year + 1) % 100:02}", body + arrows)


@site("endless", "de", semantic=False)
def anglers_catch_book_pages_below_zero(s):
    """An angling club's catch book whose pager runs below zero into SQL errors, and above the end into nothing."""
    fish, catches = ("Hecht", "Zander", "Karpfen", "Aal", "Barsch"), []
    for n in range(150):
        facts = f"<p>{40 + n * 7 % 60} cm, {900 + n * 41} g, gefangen von {s.title(n, 2)}</p>"
        page = s.add(f"/fang.php?nr={n + 1}", fish[n % 5], f'<img src="/faenge/{n + 1}.jpg">{facts}')
        catches.append(f"{page} {40 + n * 7 % 60} cm")
    s.menu.append(link("/fangbuch.php?von=0", "Fangbuch"))
    s.real.update(f"/fangbuch.php?von={n}" for n in range(0, 150, 10))

    @s.route("/fangbuch.php")
    def book(r):
        at = r.number("von", 0)
        shown = items(catches[at : at + 10])
        if at < 0:
            shown = (
                "<br>You have an error in your SQL syntax; check the manual that corresponds to your MySQL server "
                f"version for the right syntax to use near '{at}, 10' at line 1<br>"
            )
        pager = link(f"/fangbuch.php?von={at - 10}", "neuere") + " | " + link(f"/fangbuch.php?von={at + 10}", "ältere")
        return Page("Fangbuch", f"{s.prose('regeln', 2)}<b>Fänge {at + 1} bis {at + 10}</b>{shown}{pager}")
