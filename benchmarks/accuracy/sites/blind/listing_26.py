"""Sites of a microblog, death notices, cricket, two wikis, cartoons, a diary, a Bible, a cup and a forum."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real")
def birder_microblog_of_untitled_notes(s):
    """A birder's microblog of untitled notes, some of which read like errors, with reply forms and deleted notes."""
    said = (
        "Nothing found at the reservoir today.",
        "No results from the moth trap. Too cold.",
        "The owl is gone. Not found in the barn or in the oak.",
        "Access denied at the sewage works, so I watched from the lane.",
        "Sorry, no posts this week. The knee again.",
        "404 lapwings on the flood. I counted twice.",
    )
    notes = []
    for n in range(180):
        day = date(2024, 11, 30) - timedelta(n * 2)
        target = f"/{day:%Y/%m/%d}/{70000 + n * 17:06}.html"
        text = said[n // 25 % 6] if n % 25 == 3 and n < 150 else s.sentence(n, 3 + n % 9)
        text = f'<img src="/uploads/2024/{n}.jpg" alt="">' if n % 10 == 7 else f"<p>{text}</p>"
        stamp = f'<time datetime="{day}">{day:%b %d, %Y}</time>'
        notes.append(text + link(target, stamp))
        if n % 14 != 12:
            reply = link(f"/reply?url={target}", "Reply by email")
            s.add(target, s.brand, f'<article class="h-entry">{text}{stamp}</article>{reply}')
    s.section("/notes/", "Notes", notes, 20, "/notes/page/{}/")
    s.route("/reply")(lambda r: Page("Reply", f"<p>In reply to {r.query.get('url')}</p>{form('Email', 'Send')}"))
    s.missing = lambda r: Page(s.brand, "<article><p>Whatever was at this address isn't here any more.</p></article>")


@site("real", "es", semantic=False)
def death_notices_in_one_formula(s):
    """A newspaper's death notices in a fixed formula, each with forms for flowers and condolences under the name."""
    notices = []
    for n in range(170):
        name, day = s.title(n).title(), date(2024, 10, 31) - timedelta(n // 4)
        body = (
            f"<p>✝ Falleció el día {day:%d/%m/%Y}, a los {68 + n % 31} años de edad, habiendo recibido los Santos "
            "Sacramentos y la Bendición Apostólica. D. E. P.</p><p>Sus hijos, hijos políticos, nietos, hermanos, "
            "sobrinos, primos y demás familia ruegan una oración por el eterno descanso de su alma y agradecen la "
            "asistencia a la conducción del cadáver y al funeral de cuerpo presente, que se celebrará mañana en la "
            f"iglesia parroquial de {s.word(n % 5).capitalize()}. La familia no recibe.</p>"
        )
        tools = (link(f"/esquelas/{n + 3000}/{tool}", f"Enviar {tool}") for tool in ("condolencias", "flores"))
        notices.append(s.add(f"/esquelas/{n + 3000}/", f"Esquela de {name}", body + items(tools)))
    s.section("/esquelas/", "Esquelas", notices, 24)

    @s.route(r"(/esquelas/\d+/)(condolencias|flores)")
    def send(r, base, tool):
        page, fields = s.page(base), form("Nombre", "Correo electrónico", "Mensaje", "Enviar")
        return page and Page(f"Enviar {tool}: {page.title}", f"{fields}<p>{s.paragraph('aviso legal', 5)}</p>{page}")


@site("real", "hi")
def cricket_innings_tabs_and_washed_out_matches(s):
    """A district's cricket scores, with a tab of figures for each innings that is empty when rain stopped it."""
    matches = []
    for n in range(70):
        base, sides = f"/match/{n + 880}", (n % 8, (n + 1 + n // 8 % 7) % 8)
        title = f"{s.word(sides[0])} बनाम {s.word(sides[1])}, मैच {n + 1}"
        tabs = items([link(base, "सारांश"), *(link(f"{base}/scorecard?inn={k}", f"पारी {k}") for k in (1, 2))])
        played, totals = (2, 2, 1, 2, 0)[n % 5], []
        for k in range(played):
            runs = s.random((n, k)).choices(range(45), k=11)
            rows = [(s.word(100 + sides[k] * 11 + b), score, score + b % 5 + 1) for b, score in enumerate(runs)]
            s.add(f"{base}/scorecard?inn={k + 1}", title, tabs + table([("बल्लेबाज़", "रन", "गेंद"), *rows]))
            totals.append((s.word(sides[k]), sum(runs)))
        result = "मैच समाप्त" if played == 2 else "कोई परिणाम नहीं (बारिश)"
        when = f"<p>{date(2024, 6, 1) + timedelta(n)}, {s.word(500 + n % 4)} मैदान</p>"
        matches.append(s.add(base, title, f"{tabs}{when}{table(totals)}<p>{result}</p>"))
    s.section("/matches", "मैच", matches)

    @s.route(r"(/match/\d+)/scorecard")
    def innings(r, base):
        match = s.page(base)
        return match and (s.page(r.target) or Page(match.title, link(base, "सारांश") + "<p>स्कोरकार्ड उपलब्ध नहीं है</p>"))


@site("real", "tr", semantic=False)
def bot_made_village_stubs_under_a_navbox(s):
    """A MediaWiki of one-sentence village stubs under a large navbox, with unwritten talk pages and permalinks."""
    districts = []
    for d in range(4):
        district, names = s.word(900 + d).capitalize(), [s.word(d * 45 + n) for n in range(45)]
        targets = [f"/wiki/{name}_(köy)" for name in names]
        navbox = f'<div class="navbox">{" · ".join(map(link, targets, names))}</div>'
        for n, (name, own) in enumerate(zip(names, targets, strict=True)):
            text = f"<p><b>{name}</b>, {district} ilçesine bağlı bir köydür. Nüfusu {61 + n * 13 + d} kişidir.</p>"
            text += "<p><i>Bir köy ile ilgili bu madde taslak seviyesindedir. İçeriğini genişletebilirsiniz.</i></p>"
            tools = [link(f"/wiki/Tartışma:{own[6:]}", "Tartışma")]
            tools.append(link(f"/index.php?title={own[6:]}&oldid={4000 + d * 45 + n}", "Kalıcı bağlantı"))
            s.add(own, f"{name} (köy)", items(tools) + text + navbox)
            if n % 15 == 6:
                s.add(f"/wiki/Tartışma:{own[6:]}", f"Tartışma:{name} (köy)", s.prose(own, 1))
        districts.append(s.add(f"/wiki/Kategori:{district}", f"Kategori:{district}", items(map(link, targets, names))))
    s.section("/wiki/Kategori:Köyler", "Kategori:Köyler", districts)
    blank = "<p>Bu sayfada şu anda metin yok. Bu başlığı diğer sayfalarda arayabilir veya oluşturabilirsiniz.</p>"
    s.route("/wiki/(.+)")(lambda r, name: s.page(r.path) or Page(name.replace("_", " "), blank))

    @s.route("/index.php")
    def revision(r):
        page = s.page(f"/wiki/{r.query.get('title')}")
        notice = "<p>03.14, 2 Mart 2019 tarihinde KöyBot tarafından yapılan sürüm</p>"
        return page and Page(page.title, notice + page.body)


@site("real", "el")
def daily_cartoons_among_changing_teasers(s):
    """A newspaper's daily cartoons under one title, whose withdrawn ones keep the teasers but lose the picture."""
    stories, cartoons = s.articles("/politiki/{n}/{slug}/", 40), []
    s.section("/politiki/", "Πολιτική", stories, 20, "/politiki/page/{}/")

    def teasers(key):
        chosen = s.random(key).sample(stories, 5)
        return "<h2>Διαβάστε επίσης</h2>" + items(f"{story}<p>{s.sentence(story.target)}</p>" for story in chosen)

    for n in range(150):
        day, target = date(2024, 9, 30) - timedelta(n), f"/skitsa/{563200 - n * 41}/"
        cartoons.append(link(target, f"Σκίτσο {day:%d.%m.%y}"))
        if n % 8 != 5:
            picture = f'<figure><img src="/uploads/{day:%Y/%m/skitso-%d}.jpg" alt=""></figure><p>{day:%d.%m.%Y}</p>'
            s.add(target, "Το σκίτσο της ημέρας", picture + teasers(target))
    s.section("/skitsa/", "Σκίτσα", cartoons, 15, "/skitsa/page/{}/")
    gone = "<p>Λυπούμαστε, το περιεχόμενο που ζητήσατε δεν υπάρχει.</p>"
    s.missing = lambda r: Page("Το σκίτσο της ημέρας" if "/skitsa/" in r.path else s.brand, gone + teasers(r.path))


@site("endless", "ja", semantic=False)
def diary_cgi_months_across_a_year_of_silence(s):
    """A personal diary CGI walked month by month without end, whose oldest entries lie behind ten silent months."""
    months, latest = {}, 2024 * 12 + 5

    def target(month):
        return f"/cgi-bin/diary.cgi?mode=month&ym={month // 12:04}{month % 12 + 1:02}"

    for month in (*range(latest - 13, latest + 1), *range(latest - 41, latest - 23)):
        for day in s.random(month).sample(range(1, 29), 4):
            own = f"/cgi-bin/diary.cgi?mode=day&ymd={month // 12}{month % 12 + 1:02}{day:02}"
            title = f"{month // 12}年{month % 12 + 1}月{day}日 {s.title(own, 2)}"
            months.setdefault(month, {})[day] = s.add(own, title, s.prose(own, 1) + link(target(month), "戻る"))
        s.real.add(target(month))
    s.menu.append(link(target(latest), "日記"))

    @s.route("/cgi-bin/diary.cgi")
    def diary(r):
        if r.query.get("mode") == "day":
            return s.page(r.target) or Page("日記", "<p>この日の日記はありません。</p>")
        year, month = divmod(r.number("ym", 202406), 100)
        at = year * 12 + month - 1
        written = months.get(at, {})
        days = [link(written[d].target, d) if d in written else d for d in range(1, 31)]
        grid = table(["日月火水木金土", *(days[k : k + 7] for k in range(0, 30, 7))])
        arrows = link(target(at - 1), "≪前月") + link(target(at + 1), "翌月≫")
        return Page(f"{year}年{month}月の日記", arrows + grid + items(written[d] for d in sorted(written)))


@site("endless", "de")
def bible_excerpts_widen_verse_by_verse(s):
    """A congregation's Bible whose chapters are real, and whose quoted excerpts widen by a verse at each link."""
    chapters = []

    def verses(chapter, first, last):
        return "".join(f"<p><sup>{v}</sup> {s.sentence((chapter, v))}</p>" for v in range(first, last + 1) if v < 25)

    def excerpt(chapter, first, last, text):
        return link(f"/bibel/stelle?kapitel={chapter}&von={first}&bis={last}", text)

    for n in range(1, 151):
        chapters.append(s.add(f"/bibel/psalm/{n}", f"Psalm {n}", verses(n, 1, 24)))
    s.chain(chapters)
    s.section("/bibel/psalm", "Psalmen", chapters, 50)
    sermons = s.articles("/predigten/{slug}", 40)
    for n, sermon in enumerate(sermons, 1):
        sermon.body += f"<p>Predigttext: {excerpt(n * 3, 10, 12, f'Psalm {n * 3},10-12')}</p>"
    s.section("/predigten", "Predigten", sermons)
    s.tolerated.append(r"^/bibel/stelle\?(?=.*von=10\b).*bis=12\b")

    @s.route("/bibel/stelle")
    def passage(r):
        n, first, last = r.number("kapitel"), max(r.number("von"), 1), r.number("bis")
        if not 1 <= n <= 150:
            return Page("Bibelstelle", "<p>Diese Stelle wurde nicht gefunden.</p>")
        before = excerpt(n, max(first - 1, 1), last, "Einen Vers davor einblenden")
        after = excerpt(n, first, last + 1, "Einen Vers danach einblenden")
        text = verses(n, first, min(last, 24))
        return Page(f"Psalm {n},{first}-{last}", f"{before}{text}{after}<p>Ganzes Kapitel: {chapters[n - 1]}</p>")


@site("endless", "th")
def cup_bracket_predicted_by_links(s):
    """A football site whose cup predictor keeps each pick in the path, beside the short pages of teams and players."""
    teams = []
    for n in range(32):
        players = []
        for k in range(n * 6, n * 6 + 6):
            facts = table([("หมายเลข", k % 23 + 1), ("อายุ", 18 + k % 17), ("ประตู", k * 7 % 12)])
            players.append(s.add(f"/cup/player/{k + 1}", s.title(("player", k), 2), facts))
        teams.append(s.add(f"/cup/team/{n + 1}", f"{s.word(n)} เอฟซี", items(players)))
    s.section("/cup/team", "ทีม", teams, 32)
    s.menu.append(s.add("/cup/predict", "ทายผลบอลถ้วย"))

    @s.route(r"/cup/predict(?:/([012]{16}))?")
    def bracket(r, picks):
        picks, rows = picks or "0" * 16, []
        for n, pick in enumerate(picks):
            sides = [link(f"/cup/predict/{picks[:n]}{k + 1}{picks[n + 1 :]}", teams[2 * n + k].title) for k in (0, 1)]
            rows.append((sides[0], "พบ", sides[1], "?" if pick == "0" else f"ผู้ชนะ {teams[2 * n + int(pick) - 1]}"))
        return Page("ทายผลบอลถ้วย", f"<p>เลือกแล้ว {16 - picks.count('0')} จาก 16 คู่</p>{table(rows)}")


@site("endless", "fr", semantic=False)
def phorum_comma_addresses_and_a_pager_without_end(s):
    """A Phorum with its arguments between commas, reply forms, and a next link on lists and threads past their end."""
    threads = {}
    for n in range(140):
        number = 2000 + n * 40
        threads[number] = [f"<b>{s.word(k % 9)}</b><p>{s.sentence((n, k))}</p>" for k in range(2 if n % 10 else 25)]
        s.real.update([f"/read.php?3,{number}", *(f"/read.php?3,{number},page={p}" for p in (2, 3) if n % 10 == 0)])
    s.real.update(["/list.php?3", *(f"/list.php?3,page={p}" for p in range(2, 8))])
    s.menu.append(link("/list.php?3", "Forum du club"))

    @s.route(r"/(list|read)\.php")
    def show(r, script):
        arguments, _, page = "=".join(next(iter(r.query.items()), ())).rstrip("=").partition(",page=")
        base, at, size = f"/{script}.php?{arguments}", max(int(page or 1), 1), 20 if script == "list" else 10
        title, entries = "Forum du club", [link(f"/read.php?3,{number}", s.title(number)) for number in threads]
        reply = ""
        if script == "read":
            number = int(arguments.split(",")[1])
            title, entries = s.title(number), threads[number]
            reply = link(f"/posting.php?3,reply,{number}", "Répondre à ce message")
        pager = f"Page courante : {at} sur {(len(entries) - 1) // size + 1} "
        if at > 1:
            pager += link(base if at == 2 else f"{base},page={at - 1}", "Précédente")
        if len(entries) > size:
            pager += link(f"{base},page={at + 1}", "Suivante")
        return Page(title, pager + items(entries[(at - 1) * size : at * size]) + reply)

    s.route("/posting.php")(lambda r: Page("Identification", form("Pseudo", "Mot de passe", "Envoyer")))


@site("endless", "zh", semantic=False)
def encyclopedia_keywords_redirect_or_search(s):
    """A user-written encyclopedia where a linked word goes to its entry, or to a search that suggests longer words."""
    words = [s.word(n) for n in range(200)]

    def inner(word):
        return link(f"/index.php?doc-innerlink-{word}", word)

    for n, word in enumerate(words):
        related = [*words[n * 3 + 1 : n * 3 + 4], s.word(1000 + n)]
        s.add(f"/index.php?doc-view-{n + 1}", word, f"{s.prose(n, 1)}<p>相关词条: {' '.join(map(inner, related))}</p>")
    s.menu.append(s.page("/index.php?doc-view-1"))

    @s.route("/index.php")
    def lookup(r):
        asked = next(iter(r.query), "")
        if not asked.startswith("doc-innerlink-"):
            return s.page(r.target) or Page("提示信息", "<p>词条不存在或已被删除。</p>")
        word, chance = asked[14:], s.random(asked)
        if word in words:
            return redirect(f"/index.php?doc-view-{words.index(word) + 1}")
        found = chance.sample(range(200), 5)
        hits = (f"{s.page(f'/index.php?doc-view-{n + 1}')}<p>{s.sentence(((n, 0), 0))}</p>" for n in found)
        near = " ".join(inner(word[-4:] + s.word(chance.randrange(1200, 3000))) for _ in range(4))
        said = f"<p>本百科尚未收录词条“{word}”，欢迎您来创建。以下是可能相关的词条：</p>"
        return Page(word, f"{said}{items(hits)}<p>相关搜索: {near}</p>")
