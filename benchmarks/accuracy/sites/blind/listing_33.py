"""Sites of test coverage, dreams, model trains, puzzles, buses, blocks, medicines, dogs, recipes and horoscopes."""

from datetime import date, timedelta
from string import ascii_lowercase

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", semantic=False)
def lcov_report_with_sorted_copies(s):
    """A library's LCOV report, whose sources share a long licence and whose tables are copied for each sort order."""

    def report(title, body):
        legend = table([("Test:", "coverage.info"), ("Date:", "2024-05-02 03:14:07")])
        return Reply(f"<html><head><title>LCOV - coverage.info - {title}</title></head><body>{legend}{body}</body>")

    files, folders = {}, []
    licence = [f" * {s.sentence(('licence', n))}" for n in range(16)]
    for d in range(10):
        folder, rows = f"src/{s.word(d)}", []
        for n in range(12):
            name = s.word(100 + d * 12 + n)
            calls = [f"{name}_{verb}" for verb in ("init", "read", "free")[: 1 + n % 3]]
            code = [*licence, *(f"int {call}(ctx *c) {{ return c-&gt;{s.word(n)}; }}" for call in calls)]
            lines = "\n".join(f'<span class="lineNum">{k + 1:6}</span> : {line}' for k, line in enumerate(code))
            tabs = f"{link('index.html', folder)} - {name}.c ({link(f'{name}.c.gcov.html', 'source')} / "
            tabs += f"{link(f'{name}.c.func.html', 'functions')})"
            base, title = f"/coverage/{folder}/{name}.c", f"{folder}/{name}.c"
            files[f"{base}.gcov.html"] = report(title, f"{tabs}<pre>{lines}</pre>")
            heads = (link(f"{name}.c.func.html", "Function Name"), link(f"{name}.c.func-sort-c.html", "Hit count"))
            hits = [(call, 90 - k * 30 + n) for k, call in enumerate(calls)]
            for end, order in (("func", sorted(hits)), ("func-sort-c", hits[::-1])):
                files[f"{base}.{end}.html"] = report(f"{title} - functions", tabs + table([heads, *order]))
            rows.append(
                (link(f"{name}.c.gcov.html", f"{name}.c"), f"{50 + n * 17 % 50}.0 %", f"{40 + n * 23 % 60}.0 %")
            )
        orders = {"index.html": "Filename", "index-sort-l.html": "Line Coverage", "index-sort-f.html": "Functions"}
        for k, end in enumerate(orders):
            shown = [[link(*order) for order in orders.items()], *sorted(rows, key=lambda row: row[k])]
            files[f"/coverage/{folder}/{end}"] = report(folder, table(shown))
        folders.append(link(f"/coverage/{folder}/index.html", folder))
    s.section("/coverage/", "Code coverage", folders)
    s.real.update(target for target in files if "-sort-" not in target)
    s.route("/coverage/.+")(lambda r: files.get(r.path))


@site("real", "tr", semantic=False)
def dream_dictionary_with_unwritten_entries(s):
    """A dictionary of dreams in one formula, whose related links also lead to entries that nobody has written."""
    note = f"<h3>Rüya tabiri nedir?</h3>{s.prose('note', 3)}"

    def target(n):
        return f"/ruyada-{s.word(n)}-gormek.html"

    def related(n):
        return items(link(target(k), f"Rüyada {s.word(k)} görmek") for k in (n + 1, n * 7 % 300, n * 11 % 300))

    letters = {letter: [] for letter in "bçdgğhjklmnrsştyz"}
    for n in range(200):
        meaning = f"<p>Rüyada {s.word(n)} görmek, {s.sentence(n, 5)[:-1].lower()} olarak yorumlanır.</p>"
        letters[s.word(n)[0]].append(s.add(target(n), f"Rüyada {s.word(n)} Görmek", meaning + related(n) + note))
    for letter, entries in letters.items():
        if entries:
            s.add(f"/harf/{letter}", f"{letter.upper()} ile başlayan rüyalar", items(entries))
    s.banner = " ".join(link(f"/harf/{letter}", letter.upper()) for letter in letters)
    s.route("/harf/(.)")(lambda r, c: s.page(r.path) or Page(f"{c.upper()} ile başlayan rüyalar", "<p>Kayıt yok.</p>"))

    @s.route(r"/ruyada-(\w+)-gormek\.html")
    def unwritten(r, word):
        sorry = f"<p>Rüyada {word} görmek için henüz bir tabir eklenmedi, lütfen daha sonra tekrar bakın.</p>"
        return s.page(r.path) or Page(f"Rüyada {word} Görmek", sorry + related(len(word)) + note)


@site("real", "de", semantic=False)
def model_railway_reached_through_image_maps(s):
    """A hand-made model railway site of untitled photo pages, reached by track plans, some still building sites."""
    files, plans = {}, []

    def sheet(body):
        return Reply(f'<html><head><title>Neue Seite 1</title></head><body bgcolor="#C0C0C0">{body}</body></html>')

    for d in range(8):
        folder, spots = f"/anlage/modul{d + 1}", ""
        back = link("plan.htm", '<img src="../zurueck.gif" border="0">')
        for n in range(20):
            spots += f'<AREA SHAPE="rect" COORDS="{n * 30},0,{n * 30 + 29},90" HREF="bild{n + 1}.htm">'
            if n < 14 + d % 4:
                caption = f'<font face="Arial" size="2">BR {101 + d * 20 + n} {s.title((d, n), 2)}</font>'
                body = table([[f'<img src="DSC0{4100 + d * 20 + n}.jpg" width="800">'], [caption]])
                s.real.add(f"{folder}/bild{n + 1}.htm")
            else:
                body = '<img src="../baustelle.gif"><p>Diese Seite ist noch im Aufbau. Schaut bald wieder rein!</p>'
            files[f"{folder}/bild{n + 1}.htm"] = sheet(f"<center>{body}{back}</center>")
        plan = f'<b>Modul {d + 1}: {s.title(d, 1)}</b><img src="plan.gif" usemap="#FPMap0">'
        files[f"{folder}/plan.htm"] = sheet(f'{plan}<MAP NAME="FPMap0">{spots}</MAP>{link("/", "Home")}')
        s.real.add(f"{folder}/plan.htm")
        plans.append(link(f"{folder}/plan.htm", f"Modul {d + 1}"))
    s.home.body += items(plans)
    s.route("/anlage/.+")(lambda r: files.get(r.path))


@site("real", "zh", semantic=False)
def hustoj_problems_some_held_for_a_contest(s):
    """A school's online judge of very short problems, with reserved ones, empty discussions and a login to submit."""
    rows = []
    for n in range(1000, 1220):
        target, name = f"/problem.php?id={n}", s.title(n, 2)
        rows.append(f"{n} {link(target, name)}")
        if n % 11 < 9:
            parts = {"题目描述": s.sentence(n, 7), "输入": "一行，两个整数。", "输出": "一行，一个整数。"}
            parts |= {"样例输入": f"<pre>{n % 97} {n % 13}</pre>", "样例输出": f"<pre>{n % 97 + n % 13}</pre>"}
            body = "<p>时间限制: 1 Sec 内存限制: 128 MB</p>" + "".join(f"<h4>{k}</h4>{v}" for k, v in parts.items())
            tools = [link(f"/submitpage.php?id={n}", "提交"), link(f"/discuss.php?pid={n}", "讨论版")]
            s.add(target, f"{n}: {name}", body + items(tools))
    s.section("/problemset.php", "问题", rows, 50)
    s.route("/submitpage.php")(lambda r: Page("提交", link("/loginpage.php", "请登录后继续操作")))
    s.route("/loginpage.php")(lambda r: Page("登录", form("用户名", "密码", "登录")))

    @s.route("/problem.php")
    def problem(r):
        n = r.number("id")
        held = f"<p>题目 {n} 当前不可用！它正在私有比赛 {n // 40} 中使用。</p>"
        return s.page(f"/problem.php?id={n}") or Page(f"问题 {n}", held)

    @s.route("/discuss.php")
    def discuss(r):
        n = r.number("pid")
        if n % 20 == 3 and s.page(f"/problem.php?id={n}"):
            posts = [(s.word(n + k), s.sentence((n, k))) for k in range(2)]
        else:
            posts = [["暂无帖子"]]
        return Page(f"讨论版 - 问题 {n}", table([("作者", "内容"), *posts]) + link(f"/problem.php?id={n}", "返回题目"))

    s.real.update(f"/discuss.php?pid={n}" for n in range(1003, 1220, 20) if n % 11 < 9)


@site("real", "pl")
def bus_lines_numbered_like_status_codes(s):
    """A transport fan's list of bus lines titled by bare numbers such as 404, whose lost vehicles answer 200."""
    lines = []
    for n in (*range(400, 430), *range(500, 520)):
        stops = " - ".join(s.title(("stop", (n * k) % 70), 1) for k in range(1, 6))
        fleet = []
        for number in range(n * 4, n * 4 + 4):
            fleet.append(link(f"/woz/{number}", number))
            if number % 5:
                facts = [("Typ", f"Solaris Urbino {(12, 18)[number % 2]}"), ("Rok", 2005 + number % 17)]
                facts += [("Rejestracja", f"WX {number * 37}"), ("Linia", link(f"/linia/{n}", n))]
                s.add(f"/woz/{number}", str(number), table(facts))
        state = "Nie kursuje w soboty i święta." if n % 4 == 0 else "Kursuje codziennie."
        lines.append(s.add(f"/linia/{n}", str(n), f"<p>{stops}</p><p>{state}</p>{items(fleet)}"))
    s.section("/linie", "Linie", lines, 60)
    s.missing = lambda r: Page("404", f"<p>Ups! Ten kurs wypadł z rozkładu. Nie ma strony {r.path}.</p>")


@site("endless")
def block_explorer_counts_down_to_future_blocks(s):
    """A young chain's explorer whose next arrow leads past the tip, to an estimate for each block not yet made."""
    tip = 260

    @s.route(r"/block/(\d{1,15})")
    def block(r, height):
        n = int(height)
        arrows = link(f"/block/{max(n - 1, 1)}", "&lt;") + link(f"/block/{n + 1}", "&gt;")
        if n > tip:
            days, hours = divmod((n - tip) * 7, 24)
            facts = [("Countdown for block", n), ("Current block", tip), ("Remaining blocks", n - tip)]
            wait = f"<p>This block has not been created yet. Estimated time left: {days} days {hours} hours.</p>"
            return Page(f"Block #{n}", arrows + wait + table(facts))
        digest, parent = (f"0x{s.random(k).getrandbits(256):064x}" for k in (n, n - 1))
        facts = [("Block height", n), ("Timestamp", date(2024, 1, 1) + timedelta(hours=n * 7)), ("Hash", digest)]
        facts += [
            ("Parent hash", parent),
            ("Transactions", f"{n % 3} transactions"),
            ("Size", f"{540 + n % 3 * 112} B"),
        ]
        return Page(f"Block #{n}", arrows + table(facts))

    s.real.update(f"/block/{n}" for n in range(1, tip + 1))
    s.home.body += "<h2>Latest blocks</h2>" + items(link(f"/block/{n}", n) for n in range(tip, tip - 8, -1))


@site("endless", "es")
def medicine_index_takes_one_more_letter(s):
    """A medicines index that always offers one more letter, and names the medicines only after two are chosen."""
    drugs = {}
    for n in range(170):
        name = f"{s.word(n).translate(str.maketrans('ñíó', 'nio'))}ina"
        facts = table(
            [("Código nacional", 650000 + n * 131), ("Forma", "Comprimido"), ("Dosis", f"{5 + n % 8 * 5} mg")]
        )
        drugs[name] = s.add(f"/medicamento/{name}", name.upper(), facts + s.prose(n, 1))

    def letters(prefix):
        return " ".join(link(f"/indice/{prefix}{c}", f"{prefix}{c}".upper()) for c in ascii_lowercase)

    s.menu.append(s.add("/indice/", "Medicamentos A-Z", letters("")))
    s.tolerated += [f"^/indice/{name[:k]}$" for name in drugs for k in range(1, len(name) + 1)]

    @s.route(r"/indice/(\w+)")
    def index(r, prefix):
        found = [page for name, page in sorted(drugs.items()) if name.startswith(prefix)]
        shown = items(found) if len(prefix) > 1 else f"<p>{len(found)} medicamentos. Elija la segunda letra.</p>"
        shown = shown if found else f"<p>Ningún medicamento empieza por «{prefix.upper()}».</p>"
        return Page(f"Medicamentos por {prefix.upper()}", f"<div>{letters(prefix)}</div>{shown}")


@site("endless", "fr", semantic=False)
def kennel_club_trial_matings(s):
    """A breed club's pedigrees, with a simulator that mates any two dogs and adds generations without limit."""
    names = [f"{s.title(n, 1)} du {s.title(('affixe', n % 9), 1)}" for n in range(240)]

    def dog(n):
        return link(f"/chien.php?id={n}", names[n]) if n < 240 else "Inconnu"

    def parents(n):
        return dog(n // 4 * 2 + 122), dog(n // 4 * 2 + 123)

    def trial(sire, dam, depth, text):
        return link(f"/simulation.php?pere={sire}&mere={dam}&gen={depth}", text)

    for n, name in enumerate(names):
        facts = [("Sexe", ("Mâle", "Femelle")[n % 2]), ("LOF", f"{91000 - n * 53}"), ("Naissance", 2023 - n // 20)]
        body = table([*facts, *zip(("Père", "Mère"), parents(n) if n < 120 else ("Inconnu",) * 2, strict=True)])
        s.add(f"/chien.php?id={n}", name, body + trial(n // 2 * 2, n | 1, 3, "Mariage virtuel"))
    s.section("/chiens.php", "Les chiens", [dog(n) for n in range(240)], 40)

    @s.route("/simulation.php")
    def mating(r):
        sire, dam, depth = r.number("pere") % 240, r.number("mere") % 240, r.number("gen", 3)
        body = f"<p>Portée fictive sur {depth} générations. Consanguinité : {sire * dam % 60 / 10} %</p>"
        body += table((dog(n), *(parents(n) if n < 120 else ("Inconnu",) * 2)) for n in (sire, dam))
        others = [trial(sire, k % 240, depth, f"Essayer avec {names[k % 240]}") for k in (dam + 2, dam + 14, dam + 50)]
        body += items([*others, trial(sire, dam, depth + 1, "Une génération de plus")])
        return Page(f"Mariage virtuel : {names[sire]} x {names[dam]}", body)


@site("endless", "el")
def theme_pager_stacks_page_upon_page(s):
    """A recipe blog whose theme adds page/N/ to the present address, and reads only the last of them."""
    shelves = {name: s.articles(f"/{name}-{{slug}}/", 48, 2) for name in ("glyka", "pites", "ladera", "soupes")}
    for name in shelves:
        s.menu.append(link(f"/category/{name}/", s.title(name, 1)))
        s.real.update([f"/category/{name}/", *(f"/category/{name}/page/{n}/" for n in range(2, 7))])

    @s.route(r"/category/(\w+)/(?:page/(\d+)/)*")
    def shelf(r, name, number):
        n = int(number or 1)
        posts = shelves[name][(n - 1) * 8 : n * 8]
        if number == "1" or not posts:
            return redirect(f"/category/{name}/", 301)
        cards = "".join(f"<article><h2>{post}</h2><p>{s.sentence(post.target)}</p></article>" for post in posts)
        pager = " ".join(link(f"{r.path}page/{k}/", k) if k != n else f"<b>{k}</b>" for k in range(1, 7))
        return Page(s.title(name, 1) + (f" - Σελίδα {n} από 6" if n > 1 else ""), f"{cards}<div>{pager}</div>")


@site("endless", "th", semantic=False)
def horoscopes_for_days_nobody_wrote(s):
    """Daily horoscopes of one line above each sign's long portrait, with arrows into days that have no reading."""
    signs = ("aries", "taurus", "gemini", "cancer", "leo", "virgo", "libra", "scorpio")
    written = [date(2024, 6, 1) + timedelta(n) for n in range(32) if n not in (12, 13)]
    s.real.update(f"/horoscope/{sign}/{day}" for sign in signs for day in written)
    s.section("/horoscope", "ดวงรายวัน", [link(f"/horoscope/{c}/{written[-1]}", f"ราศี{s.title(c, 1)}") for c in signs])

    @s.route(rf"/horoscope/({'|'.join(signs)})/([1-8]\d\d\d-\d\d-\d\d)")
    def reading(r, sign, written_day):
        day = date.fromisoformat(written_day)
        text = s.sentence((sign, day), 16) if day in written else "ยังไม่มีคำทำนายสำหรับวันนี้"
        steps = ((-1, "วันก่อนหน้า"), (1, "วันถัดไป"))
        arrows = " ".join(link(f"/horoscope/{sign}/{day + timedelta(k)}", word) for k, word in steps)
        title = f"ดวงราศี{s.title(sign, 1)} {day.day}/{day.month}/{day.year + 543}"
        return Page(title, f"<p>{text}</p>{arrows}<h3>ลักษณะนิสัย</h3>{s.prose(sign, 3)}")
