"""Package indexes, puzzles, archives, shops, wikis and boards, with terse real pages or views without end."""

from itertools import count
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "en", semantic=False)
def distribution_package_file_lists(s):
    """A Linux distribution's package pages for two releases, with file lists and dependencies that are missing."""
    for suite, major in (("stable", 1), ("testing", 2)):
        packages = []
        for n in range(70):
            name = f"lib{s.slug(n)}"
            paths = [
                f"/usr/lib/{name}.so.{major}",
                f"/usr/lib/{name}.so.{major}.{n % 9}",
                f"/usr/share/doc/{name}/NEWS",
            ]
            title = f"File list of package {name} in {suite} of architecture amd64"
            files = s.add(f"/{suite}/amd64/{name}/filelist", title, "<pre>" + "\n".join(paths) + "</pre>")
            needs = items(link(f"/{suite}/lib{s.slug(k)}", f"lib{s.slug(k)}") for k in (n // 2, n + 35))
            sizes = table([("amd64", f"{40 + n * major}.2 kB", link(files.target, "list of files"))])
            body = f"<p>{s.paragraph(n, 2)}</p><h2>Other packages related to {name}</h2>{needs}{sizes}"
            packages.append(s.add(f"/{suite}/{name}", f"Package: {name} ({major}.{n % 9}-1)", body))
        s.section(f"/{suite}/libs/", f"Software packages in {suite}, subsection libs", packages, 100)
    s.missing = lambda _: Page("Error", "<p>Package not available in this suite.</p>")


@site("real", "de")
def crossword_clues_and_lengths(s):
    """A crossword helper whose pages answer one clue in a word or two, with a link for each answer length."""
    clues = []
    for n in range(180):
        clue, own = s.title(n, 2), f"/frage/{s.slug(n)}-{n}"
        answers = [word for k in range(1 + n % 2) if len(word := s.word(n * 2 + k).upper())]
        lengths = " ".join(link(f"{own}?laenge={k}", f"{k} Buchstaben") for k in (14, 15, 16) if n % 6 == 0)
        suggest = f"<h2>Kennst du eine weitere Lösung für {clue}?</h2>" + form("Frage", "Lösung", "Vorschlagen")

        def body(request, clue=clue, answers=answers, rest=lengths + suggest):
            found = [] if "laenge" in request.query else [(clue, word, len(word)) for word in answers]
            lead = f"<p>Für die Rätselfrage {clue} kennen wir {len(found)} Lösungen.</p>"
            return lead + table([("Frage", "Lösung", "Länge"), *found]) + rest

        clues.append(s.add(own, f"{clue} - Kreuzworträtsel-Lösung", body))
    s.section("/fragen", "Alle Fragen", clues, 30)


@site("real", "fr")
def omeka_untitled_postcards(s):
    """An Omeka archive of postcards that are all called untitled, with exports and orders on its lists."""
    cards, thumbs = [], []
    for n in range(1, 161):
        rows = [("Cote", f"9 Fi {n}"), ("Type", "Carte postale"), ("Droits", "Domaine public")]
        formats = items(link(f"/items/show/{n}?output={kind}", kind) for kind in ("dcmes-xml", "json"))
        picture = f'<img src="/files/fullsize/{s.random(n).getrandbits(96):024x}.jpg" alt="">'
        cite = f"<h2>Citer ce document</h2><p>« [Sans titre] », {s.brand}, {s.origin}/items/show/{n}.</p>"
        cards.append(s.add(f"/items/show/{n}", "[Sans titre]", picture + table(rows) + cite + formats))
        thumbs.append(link(f"/items/show/{n}", picture.replace("fullsize", "square_thumbnails") + "[Sans titre]"))
    s.chain(cards)
    bar = " ".join(link(f"/items/browse?sort_field={by}", word) for by, word in (("added", "Date"), ("title", "Titre")))
    for page in s.section("/items/browse", "Parcourir les contenus (160 au total)", thumbs, 10):
        page.body = f"<p>Trier par : {bar}</p>{page.body}"

    @s.route(r"/items/show/(\d+)")
    def export(request, n):
        if request.query.get("output") == "json":
            return Reply(f'{{"id": {n}}}', headers={"Content-Type": "application/json"})
        return Reply(f"<rdf>{n}</rdf>", headers={"Content-Type": "text/xml"}) if "output" in request.query else None


@site("real", "es", semantic=False)
def magento_review_lists_some_written(s):
    """A Magento 1 shop in which every product has a reviews page, though only some have any reviews."""
    goods = []
    for n in range(1, 101):
        name, own = s.title(n), f"/review/product/list/id/{n}/"
        summary = f'<img src="/media/catalog/product/{n}.jpg"><p>Disponibilidad: En existencia</p><b>{n + 9},95 €</b>'
        write = f"<h2>Escriba su propia opinión</h2><p>Está valorando: {name}</p>" + form("Apodo", "Opinión", "Enviar")
        reviews = (
            [f"{s.paragraph((n, k), 2)} Opinión de {s.word(n + k)}" for k in range(1 + n % 3)] if n % 4 == 0 else []
        )
        s.add(own, f"Opiniones sobre {name}", summary + (items(reviews) if reviews else "") + write)
        if not reviews:
            s.real.remove(own)
        acts = link(own, f"{len(reviews)} opiniones" if reviews else "Sea el primero en opinar")
        acts += link(f"/sendfriend/product/send/id/{n}/", "Enviar a un amigo")
        acts += link(f"/catalog/product_compare/add/product/{n}/uenc/aHR0cDovL3Q,/form_key/Zk3pQ{n}/", "Comparar")
        goods.append(s.add(f"/{s.slug(n)}-{n}.html", name, summary + s.prose(n, 1) + acts))
    s.section("/tienda.html", "Tienda", goods, 12, "/tienda.html?p={}")
    s.route(r"/sendfriend/.*")(lambda _: Page("Enviar a un amigo", form("Nombre", "Correo", "Mensaje", "Enviar")))
    s.route(r"/catalog/product_compare/.*")(lambda _: redirect("/"))


@site("real", "ja", semantic=False)
def pukiwiki_game_stubs_and_commands(s):
    """A PukiWiki for a game, whose monster pages are one small table, under a toolbar of commands."""
    names, pages = [s.word(n) for n in range(150)], []
    commands = {"edit": "編集", "diff": "差分", "backup": "バックアップ", "freeze": "凍結"}
    for n, name in enumerate(names[:110]):
        chance, drop = s.random(n), names[n + 40]
        target = f"/index.php?{drop}" if n < 70 else f"/index.php?cmd=edit&page={drop}&refer={name}"
        stats = table([("HP", "攻撃", "防御"), [chance.randint(10, 999) for _ in range(3)]])
        bar = " | ".join(link(f"/index.php?cmd={cmd}&page={name}", word) for cmd, word in commands.items())
        related = link(target, drop) if n < 70 else drop + link(target, "?")
        pages.append(s.add(f"/index.php?{name}", name, f"[ {bar} ]{stats}<p>進化先: {related}</p>"))
    s.section("/index.php?cmd=list", "ページの一覧", pages, 200)

    @s.route(r"/index\.php")
    def command(request):
        cmd, name = request.query.get("cmd"), request.query.get("page")
        bodies = {
            "edit": f"<form><textarea>* {name}</textarea><button>ページの更新</button></form>",
            "diff": "<ul><li>追加された行はこの色です。</li><li>削除された行はこの色です。</li></ul><pre></pre>",
            "backup": f"<p>{link(f'/index.php?{name}', name)} のバックアップはありません。</p>",
            "freeze": "<p>凍結用のパスワードを入力してください。</p>" + form("パスワード", "凍結"),
        }
        return Page(f"{name} の{commands[cmd]}", bodies[cmd]) if cmd in bodies else None


@site("endless", "ja", semantic=False)
def cgi_board_past_logs(s):
    """An old CGI message board whose past logs always offer an older one, though only twelve were ever written."""
    s.section("/diary/", "釣行記", s.articles("/diary/{n}.html", 45, 2), 50)
    base = "/cgi-bin/yybbs/yybbs.cgi"
    s.real.update(f"{base}?mode=past&log={n:04}" for n in range(1, 13))
    s.menu.append(link(f"{base}?mode=past&log=0001", "掲示板の過去ログ"))

    @s.route(r"/cgi-bin/yybbs/yybbs\.cgi")
    def board(request):
        if request.query.get("mode") == "res":
            return Page("返信フォーム", form("おなまえ", "Eメール", "メッセージ", "暗証キー", "返信する"))
        log = request.number("log")
        posts = "".join(
            f"<hr><b>{s.title(n)}</b> 投稿者: {s.word(n % 17)} No.{n} {link(f'{base}?mode=res&no={n}', '返信')}"
            f"<blockquote>{s.paragraph(n, 2)}</blockquote>"
            for n in range(log * 8, log * 8 + 8)
            if log <= 12
        )
        older = link(f"{base}?mode=past&log={log + 1:04}", f"過去ログ{log + 1:04}へ")
        return Page(f"過去ログ [{log:04}]", form("キーワード", "検索") + posts + f"<hr>{older}<p>- YY-BOARD -</p>")


@site("endless", "de")
def digitised_prints_turned_and_zoomed(s):
    """A library's viewer of scanned pamphlets, with links that rotate, zoom and shift each scan without limit."""

    def scan(book, leaf):
        def body(request):
            state = {name: request.number(name, 0) for name in ("rotate", "zoom", "x")}
            moves = [("rotate", 90, "Drehen"), ("zoom", 1, "Vergrößern"), ("x", 200, "Rechts"), ("x", -200, "Links")]
            bar = " ".join(link("?" + urlencode({**state, k: state[k] + by}), word) for k, by, word in moves)
            region = f"{state['x']},0,2000,3000/{600 + state['zoom'] * 200},/{state['rotate'] % 360}"
            return f'{bar}<img src="/iiif/PPN{book}/{leaf:08}/{region}/default.jpg" alt="Scan {leaf}">{steps}'

        steps = " ".join(link(f"/viewer/image/PPN{book}/{k}/", f"[{k}]") for k in range(1, 9))
        return s.add(f"/viewer/image/PPN{book}/{leaf}/", f"{s.title(book, 5)} - Seite {leaf}", body)

    books = [
        s.add(f"/viewer/toc/PPN{book}/", s.title(book, 5), s.prose(book, 1) + items(scan(book, k) for k in range(1, 9)))
        for book in range(77301, 77316)
    ]
    s.section("/viewer/browse/", "Flugschriften", books)


@site("endless", "en", semantic=False)
def mantis_temporary_filter_keys(s):
    """A MantisBT tracker in which each click on a column heading stores a new temporary filter with its own key."""
    serial, bugs = count(0x65A1F0C3D), []
    for n in range(1, 131):
        rows = [("Status", ("new", "resolved", "closed")[n % 3]), ("Description", s.paragraph(n, 1 + n % 2))]
        remind = link(f"/bug_reminder_page.php?bug_id={n}", "Send a reminder")
        bugs.append(s.add(f"/view.php?id={n}", f"{n:07}: {s.title(n, 5)}", table(rows) + remind))

    def headings(key):
        columns = ("id", "severity", "status", "last_updated", "summary")
        return table([[link(f"/view_all_set.php?sort={by}&dir=DESC&type=2&filter={key}", by) for by in columns]])

    for page in s.section("/view_all_bug_page.php", "View Issues", bugs, 50, "/view_all_bug_page.php?page_number={}"):
        page.body = headings("") + page.body
    s.route(r"/view_all_set\.php")(lambda _: redirect(f"/view_all_bug_page.php?filter={next(serial):x}"))
    s.route(r"/bug_reminder_page\.php")(lambda _: Page("Login", form("Username", "Password", "Login")))

    @s.route(r"/view_all_bug_page\.php")
    def filtered(request):
        key = request.query.get("filter")
        return key and Page("View Issues", headings(key) + items(s.random(int(key, 16) % 5).sample(bugs, 50)))


@site("endless", "ru", semantic=False)
def dle_tag_pages_and_calendar(s):
    """A DataLife Engine news site whose sidebar calendar and tag pagers lead on to the same polite apology."""
    news = s.articles("/novosti/{n}-{slug}.html", 96, 2)
    s.section("/novosti/", "Новости", news, 10, "/novosti/page/{}/")
    for n, page in enumerate(news):
        own = f"/tags/{s.word(n % 64)}/"
        page.body += f"<p>Теги: {link(own, s.word(n % 64))}</p>"
        s.add(own, f"Облако тегов: {s.word(n % 64)}", items(news[n % 64 :: 64]) + link(f"{own}page/2/", "Далее"))
    for month in range(1, 13):
        s.add(f"/2026/{month:02}/", f"Материалы за {month:02}.2026", items(news[month * 8 - 8 : month * 8]))
    sorry = "<b>Внимание! Обнаружена ошибка</b><p>По данному адресу публикаций на сайте не найдено.</p>"

    def calendar(request):
        parts = request.path.strip("/").split("/")
        at = int(parts[0]) * 12 + int(parts[1]) - 1 if len(parts) == 2 and "".join(parts).isdigit() else 2026 * 12 + 10
        arrows = [link(f"/{to // 12}/{to % 12 + 1:02}/", word) for to, word in ((at - 1, "«"), (at + 1, "»"))]
        return f"{at % 12 + 1:02}.{at // 12} {' '.join(arrows)}" + table(range(k, k + 7) for k in (1, 8, 15, 22))

    s.sidebar = calendar
    s.missing = lambda r: Page(f"Материалы за {r.path.strip('/')}", sorry)

    @s.route(r"/tags/([^/]+)/page/(\d+)/")
    def later(_, tag, n):
        return Page(f"Облако тегов: {tag} » Страница {n}", sorry + link(f"/tags/{tag}/page/{int(n) + 1}/", "Далее"))


@site("endless", "en")
def jenkins_views_within_views(s):
    """A Jenkins server whose relative view tabs nest for ever, with every job and terse build under each nesting."""
    jobs, tabs = [], " ".join(link(f"view/{name}/", name) for name in ("all", "default"))
    for n in range(14):
        name, builds = f"{s.slug(n)}-build", []
        for k in range(1, 7):
            chance = s.random((n, k))
            facts = [f"Took {chance.randint(2, 50)} min", f"Revision: {chance.getrandbits(160):040x}", "No changes."]
            body = items(["Started by timer", *facts]) + link("../", "Back to Project")
            s.add(f"/ci/job/{name}/{k}/", f"{name} #{k}", body)
            builds.append(link(f"{k}/", f"#{k}"))
        s.add(f"/ci/job/{name}/", f"Project {name}", f"<p>{s.sentence(n)}</p><h2>Build History</h2>{items(builds)}")
        jobs.append((link(f"job/{name}/", name), "Success", f"{n + 2} min"))
    s.menu.append(s.add("/ci/", "Dashboard", tabs + table(jobs)))

    @s.route(r"/ci/(?:view/\w+/)+(.*)")
    def nested(_, rest):
        return s.page(f"/ci/{rest}")
