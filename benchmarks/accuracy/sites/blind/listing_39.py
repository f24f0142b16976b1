"""Sites of a journal, a manual, news, a diary, a press, an e-paper, old books, teachers, a garden and a review."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "es")
def ojs_journal_with_reviews_and_withdrawn_galleys(s):
    """An OJS journal whose editorials share a title, whose reviews have no abstract, and whose forms follow along."""
    base, issues, works = "/index.php/rev", [], {}
    licence = f"<h2>Licencia</h2>{s.prose('licence', 4)}"
    styles = ("apa", "ieee", "vancouver")
    for i in range(14):
        issue, contents = f"Vol. {i // 2 + 1} Núm. {i % 2 + 1} ({2017 + i // 2})", []
        for k in range(9):
            n = 200 + i * 23 + k * 2
            title = "Editorial" if k == 0 else "Reseña" if k > 6 else s.title(n, 6)
            author = s.title(("author", n if k else 0), 2)
            works[n] = f"{author} ({2017 + i // 2}). {title}. {s.brand}, {k * 14 + 1}-{k * 14 + 13}."
            body = f"<p>{author}</p><p>DOI: 10.5555/rev.{n}</p>{link(f'{base}/issue/view/{i + 1}', issue)}"
            body += f"<h2>Resumen</h2>{s.prose(n, 1)}" if 0 < k < 7 else f"<p>{s.title(('subtitle', n), 7)}</p>"
            body += link(f"{base}/article/view/{n}/{n + 900}", "PDF") + f"<h2>Cómo citar</h2><p>{works[n]}</p>"
            body += items(link(f"{base}/citationstylelanguage/get/{x}?submissionId={n}", x.upper()) for x in styles)
            contents.append(f"{s.add(f'{base}/article/view/{n}', title, body + licence)} {author}")
        issues.append(s.add(f"{base}/issue/view/{i + 1}", issue, items(contents)))
    s.section(f"{base}/issue/archive", "Archivos", issues[::-1], 6, base + "/issue/archive/{}")
    s.banner = lambda r: link(f"{base}/login?source={r.path}", "Entrar") + link(f"{base}/user/register", "Registrarse")
    s.route(f"{base}/login")(lambda r: Page("Entrar", form("Nombre de usuario", "Contraseña", "Entrar")))
    s.route(f"{base}/user/register")(lambda r: Page("Registrarse", form("Nombre", "Correo", "Contraseña", "Enviar")))
    s.tolerated.append(r"/(login|user/register)$")

    @s.route(base + r"/citationstylelanguage/get/(\w+)")
    def citation(r, style):
        return Reply(f'<div class="csl-entry">{"[1] " * styles.index(style)}{works[r.number("submissionId")]}</div>')

    @s.route(base + r"/article/view/(\d+)/\d+")
    def viewer(r, n):
        back = link(f"{base}/article/view/{n}", "Volver a los detalles del artículo")
        if int(n) % 7 == 0:
            return Page("Error", f"<p>El archivo solicitado no está disponible.</p>{back}")
        head = f"<title>Vista de {works[int(n)]}</title>"
        return Reply(f'<html><head>{head}</head><body>{back}<div id="pdfCanvasContainer"></div></body></html>')


@site("real", semantic=False)
def texinfo_manual_with_anchor_stubs(s):
    """A Texinfo manual of one-line nodes, some about errors, with a forwarding file for every anchor."""
    errors = ("File Not Found", "Permission Denied", "No Such Page", "Empty Input", "Session Expired", "Login")
    nodes, stubs, chapters = [("index", "Top", "", "index")], {}, []
    for c in range(13):
        chapter = s.title(("chapter", c), 2) if c < 12 else "Diagnostics"
        own = chapter.replace(" ", "-")
        names = errors if c == 12 else [f"{s.word(c * 20 + n)} command" for n in range(14)]
        chapters.append(link(f"{own}.html", chapter))
        nodes.append((own, chapter, items(link(f"{name.replace(' ', '-')}.html", name) for name in names), "index"))
        for n, name in enumerate(names):
            file = name.replace(" ", "-")
            body = f"<p>{s.paragraph(name, 1 + n % 3)}</p>"
            if c == 12:
                body = f"<p>The program prints <samp>{name.lower()}</samp> and exits with status {n + 2}.</p>{body}"
            elif n % 2:
                stubs[f"{s.word(c * 20 + n)}_002doptions"] = file
            nodes.append((file, name, body, own))
    index = items(link(f"{stub}.html", stub.replace("_002d", " ")) for stub in stubs)
    nodes.append(("Concept-Index", "Concept Index", index, "index"))
    nodes[0] = ("index", "Top", s.prose("top", 1) + items(chapters), "index")
    files = {}
    for n, (file, name, body, up) in enumerate(nodes):
        steps = {"Next": nodes[min(n + 1, len(nodes) - 1)][0], "Previous": nodes[max(n - 1, 0)][0], "Up": up}
        bar = ", ".join(f"{word}: {link(f'{to}.html', to.replace('-', ' '))}" for word, to in steps.items())
        bar = f'<div class="header"><p>{bar} [{link("Concept-Index.html", "Index")}]</p></div>'
        files[file] = f"<title>{name} ({s.brand})</title></head><body>{bar}<hr><h3>{name}</h3>{body}<hr>{bar}"
        s.real.add(f"/manual/html_node/{file}.html")
    for stub, file in stubs.items():
        files[stub] = (
            f'<title>{stub} ({s.brand})</title><meta http-equiv="Refresh" content="0; url={file}.html#{stub}"></head>'
            f"<body><p>The node you are looking for is at {link(f'{file}.html#{stub}', stub)}.</p>"
        )
    s.menu.append(link("/manual/html_node/index.html", "Manual"))
    s.route(r"/manual/html_node/(.+)\.html")(lambda r, file: Reply(f"<html><head>{files[file]}</body></html>"))


@site("real", "ru", semantic=False)
def datalife_news_with_split_stories(s):
    """A DataLife Engine paper where a comma in the path tells a story's second half from its print copy."""
    rubrics = {"obshestvo": "Общество", "sport": "Спорт", "kultura": "Культура"}
    stories, printed = {name: [] for name in rubrics}, {}
    for n in range(1, 151):
        rubric, file, title = list(rubrics)[n % 3], f"{n}-{s.slug(n)}.html", s.title(n, 5)
        parts = [s.prose((n, k), 1 + n % 4) for k in range(3 if n % 8 == 0 else 1)]
        targets = [f"/{rubric}/{f'page,{k + 1},' if k else ''}{file}" for k in range(len(parts))]
        printed[file] = (title, "".join(parts), targets[0])
        tools = link(f"/{rubric}/print:page,1,{file}", "Распечатать") + link(f"/index.php?do=complaint&id={n}", "!")
        tools += link(f"/index.php?do=favorites&doaction=add&id={n}", "В закладки")
        pager = " ".join(link(to, k + 1) for k, to in enumerate(targets)) if len(parts) > 1 else ""
        old = link(f"/{rubric}/{n + 700}-{s.slug(n + 700)}.html", s.title(n + 700, 5)) if n % 4 == 0 else ""
        pages = [s.add(to, title, part + old + pager + tools) for to, part in zip(targets, parts, strict=True)]
        stories[rubric].append(f"{pages[0]}<p>{s.sentence(((n, 0), 'lead'))}</p>")
    for rubric, title in rubrics.items():
        s.section(f"/{rubric}/", title, stories[rubric][::-1], 10, f"/{rubric}/page/{{}}/")

    @s.route(r"/\w+/print:page,1,(.+)")
    def paper(r, file):
        title, text, target = printed[file]
        head = f"<title>{title} &raquo; Версия для печати</title>"
        return Reply(f"<html><head>{head}</head><body><h1>{title}</h1>{text}{link(target, 'Вернуться назад')}</body>")

    @s.route(r"/index\.php")
    def action(r):
        if r.query["do"] == "complaint":
            return Page(f"Жалоба на публикацию №{r.number('id')}", form("Текст жалобы", "Отправить"))
        return Page("Информация", "<p>Посетители, находящиеся в группе Гости, не могут добавлять закладки.</p>")

    s.missing = lambda r: Page(
        "Внимание! Обнаружена ошибка",
        "<p>К сожалению, данная страница для вас недоступна: возможно, был изменён её адрес или она была удалена.</p>"
        + items(s.random(r.path).sample(stories["sport"], 4)),
    )


@site("real", "ja", semantic=False)
def tdiary_with_one_line_days(s):
    """A tDiary whose days are a line long, whose months repeat them, and whose calendar links unwritten days too."""
    days = [date(2023, 1, 1) + timedelta(n) for n in range(365)]
    written = {day: s.paragraph(day, 1 if day.day % 5 else 6) for day in days if s.random(("kept", day)).random() < 0.6}
    comment = "<h3>ツッコミを入れる</h3>" + form("お名前", "E-mail", "コメント", "投稿")

    def calendar(month):
        return table([[link(f"/diary/?date={day:%Y%m%d}", day.day) for day in days if day.month == month]])

    def entry(day):
        return f"<h3>{link(f'/diary/?date={day:%Y%m%d}', s.title(day, 2))}</h3><p>{written[day]}</p>"

    for day in written:
        edit = link(f"/diary/update.rb?edit=true;year=2023;month={day.month};day={day.day}", "編集")
        s.add(f"/diary/?date={day:%Y%m%d}", f"日記({day})", entry(day) + edit + comment + calendar(day.month))
    months = []
    for month in range(1, 13):
        body = "".join(entry(day) for day in written if day.month == month)
        months.append(s.add(f"/diary/?date=2023{month:02}", f"日記(2023-{month:02})", body + calendar(month)))
    s.sidebar = items(months)
    s.menu.append(s.add("/diary/", "日記", "".join(entry(day) for day in list(written)[:-8:-1])))
    s.route(r"/diary/update\.rb")(lambda r: Page("ログイン", form("ユーザー名", "パスワード", "ログイン")))

    @s.route("/diary/")
    def blank(r):
        if "date" not in r.query or s.page(r.target):
            return None
        day = date.fromisoformat(r.query["date"])
        return Page(f"日記({day})", f"<p>この日の日記はありません。</p>{calendar(day.month)}")


@site("real")
def university_press_with_errata_and_request_forms(s):
    """A press whose books, some named like errors, have errata that may be empty and forms that repeat the blurb."""
    odd = ("Not Found: A History of Lost Property", "Access Denied", "Coming Soon", "Print", "Search Results", "404")
    books, subjects = {}, {s.title(("subject", n), 1): [] for n in range(7)}
    forms = {"inspection-copy": "Request an inspection copy", "librarian": "Recommend to your librarian"}
    for n in range(112):
        isbn, title = str(9781900000000 + n * 7919), odd[n // 19] if n % 19 == 0 else s.title(n, 4)
        base = f"/books/{isbn}"
        card = f"<p>By {s.title(('author', n), 2)}. ISBN {isbn}. {160 + n * 3} pages.</p><p>{s.sentence(n, 24)}</p>"
        books[isbn] = (title, card)
        tabs = [link(base, "Overview"), link(f"{base}/contents", "Contents"), link(f"{base}/errata", "Errata")]
        tabs = items([*tabs, *(link(f"{base}/{end}", label) for end, label in forms.items())])
        subjects[list(subjects)[n % 7]].append(s.add(base, title, card + tabs + s.prose(n, 2)))
        chapters = table((k + 1, s.title((n, k)), 1 + k * (14 + n % 9)) for k in range(6 + n % 6))
        s.add(f"{base}/contents", f"Contents: {title}", card + tabs + chapters)
        if n % 3 == 0:
            rows = [(9 + k * 31 + n, s.sentence((n, k, 0), 6), s.sentence((n, k, 1), 6)) for k in range(1 + n % 4)]
            s.add(f"{base}/errata", f"Errata: {title}", tabs + table([("Page", "For", "Read"), *rows]))
        else:
            empty = Page(f"Errata: {title}", f"{tabs}<p>There are no entries to display.</p>")
            s.route(f"{base}/errata")(lambda r, empty=empty: empty)
    s.section("/subjects", "Subjects", [s.paged(f"/subjects/{k.lower()}", k, v, 10)[0] for k, v in subjects.items()])

    @s.route(r"/books/(\d+)/(inspection-copy|librarian)")
    def ask(r, isbn, end):
        title, card = books[isbn]
        return Page(f"{forms[end]}: {title}", card + s.prose(end, 1) + form("Name", "Institution", "Email", "Send"))


@site("endless", "zh", semantic=False)
def weekday_epaper_with_image_maps(s):
    """An e-paper reached by image maps and a previous-issue link that passes days off and never runs out."""
    last = date(2024, 2, 29)
    days = [last - timedelta(n) for n in range(45)]
    issues = [day for day in days if day.weekday() < 5 and not date(2024, 2, 10) <= day <= date(2024, 2, 15)]
    sheets = ("要闻", "综合", "副刊")

    def folder(day):
        return f"/html/{day:%Y-%m/%d}"

    def steps(day):
        return " ".join(link(f"{folder(day + timedelta(k))}/node_1.htm", w) for k, w in ((-1, "上一期"), (1, "下一期")))

    for i, day in enumerate(issues):
        tabs = items(link(f"node_{k + 1}.htm", f"第0{k + 1}版：{name}") for k, name in enumerate(sheets))
        for k, name in enumerate(sheets):
            areas, headlines = "", []
            for n in range(9000 + i * 20 + k * 4, 9003 + i * 20 + k * 4):
                body = f"<p>{day}</p>{s.prose(n, 1 + n % 3)}{link(f'node_{k + 1}.htm', '返回版面')}"
                headlines.append(s.add(f"{folder(day)}/content_{n}.htm", s.title(n, 6), body).title)
                areas += f'<area shape="rect" coords="0,{n % 4 * 90},350,{n % 4 * 90 + 88}" href="content_{n}.htm">'
            body = f'<img src="page_{k}.jpg" usemap="#m"><map name="m">{areas}</map>{items(headlines)}'
            s.add(f"{folder(day)}/node_{k + 1}.htm", f"{day} 第0{k + 1}版：{name}", body + tabs + steps(day))
    s.menu.append(link(f"{folder(last)}/node_1.htm", "数字报"))

    @s.route(r"/html/(\d{4})-(\d\d)/(\d\d)/node_1\.htm")
    def day_off(r, *parts):
        day = date(*map(int, parts))
        if day in issues or not 1000 < day.year < 9000:
            return None
        return Page(f"{day} 第01版：要闻", f"<p>当日无报纸，请选择其他日期。</p>{steps(day)}")


@site("endless", "ar")
def heritage_reader_that_turns_past_the_last_leaf(s):
    """Old books read a leaf at a time under one title, with blank leaves within and no end to the next link."""
    lengths, shelf = {31: 260, 47: 18, 112: 75, 260: 6, 408: 130}, []

    def leaf(book, n, text):
        turns = link(f"/book/{book}/{n - 1}", "السابق") if n > 1 else ""
        turns += link(f"/book/{book}/{n + 1}", "التالي") + link(f"/book/{book}", "بطاقة الكتاب")
        report = link(f"/report?book={book}&p={n}", "الإبلاغ عن خطأ")
        return f'<div class="nass">{text}</div><p>ص: {n}</p>{turns}{report}'

    for book, length in lengths.items():
        title = f"كتاب {s.title(book)}"
        for n in range(1, length + 1):
            if n % 60 not in (41, 42):
                s.add(f"/book/{book}/{n}", title, leaf(book, n, s.prose((book, n), 1 + n % 2)))
        card = table([("المؤلف", s.title(("author", book))), ("عدد الصفحات", length)])
        shelf.append(s.add(f"/book/{book}", title, card + s.prose(book, 1) + link(f"/book/{book}/1", "اقرأ الكتاب")))
    s.section("/books", "الكتب", shelf)
    s.route("/report")(lambda r: Page("الإبلاغ عن خطأ", form("الاسم", "الخطأ", "الصواب", "إرسال")))

    @s.route(r"/book/(\d+)/(\d+)")
    def blank(r, book, n):
        return s.page(r.path) or Page(s.pages[(f"/book/{book}",)].title, leaf(int(book), int(n), ""))


@site("endless", "th", semantic=False)
def discuz_teachers_board_that_repeats_its_last_page(s):
    """A Discuz board whose pagers repeat the last page for ever, with view counts that rise and a reply form a post."""
    threads, boards = {}, {fid: [] for fid in (2, 36, 41)}
    orders = {"heats": "ยอดนิยม", "views": "ยอดเข้าชม"}

    def pager(kind, number, page):
        return " ".join(link(f"/{kind}-{number}-{k}.html", k) for k in range(max(1, page - 2), page + 3) if k != page)

    for tid in range(500, 635):
        threads[tid] = [s.paragraph((tid, k), 2) for k in range(27 if tid % 15 == 0 else 1 + tid % 4)]
        boards[list(boards)[tid % 3]].append(link(f"/thread-{tid}-1.html", s.title(tid, 4)))
        s.real.update(f"/thread-{tid}-{k + 1}.html" for k in range((len(threads[tid]) + 9) // 10))
    for fid in boards:
        s.real.update(f"/forum-{fid}-{k}.html" for k in (1, 2, 3))
        s.menu.append(link(f"/forum-{fid}-1.html", s.title(fid)))

    @s.route(r"/thread-(\d+)-([1-9]\d*)\.html")
    def thread(r, tid, page):
        tid, page = int(tid), int(page)
        posts = list(enumerate(threads[tid]))
        start = min(page - 1, (len(posts) - 1) // 10) * 10
        reply = f"/forum.php?mod=post&action=reply&tid={tid}&repquote="
        rows = [(s.word(tid + k), f"#{k + 1}", text, link(f"{reply}{k}", "ตอบกลับ")) for k, text in posts[start:][:10]]
        body = f"<p>ดู: {tid * 3 + s.requests}</p>{table(rows)}"
        body += link(f"/forum.php?mod=viewthread&action=printable&tid={tid}", "พิมพ์")
        title = s.title(tid, 4) + (f" - หน้า {page}" if page > 1 else "")
        return Page(title, body + (pager("thread", tid, page) if len(posts) > 10 else ""))

    @s.route(r"/forum-(\d+)-([1-9]\d*)\.html")
    def board(r, fid, page):
        fid, page = int(fid), int(page)
        sorts = " ".join(link(f"/forum.php?mod=forumdisplay&fid={fid}&orderby={k}", v) for k, v in orders.items())
        shown = boards[fid][(min(page, 3) - 1) * 15 :][:15]
        return Page(
            s.title(fid) + (f" - หน้า {page}" if page > 1 else ""), sorts + items(shown) + pager("forum", fid, page)
        )

    @s.route(r"/forum\.php")
    def script(r):
        if r.query["mod"] == "forumdisplay":
            fid = r.number("fid")
            return Page(s.title(fid), items(s.random(r.query["orderby"]).sample(boards[fid], 15)))
        if r.query["mod"] == "viewthread":
            title, posts = s.title(r.number("tid"), 4), "<hr>".join(threads[r.number("tid")][:10])
            return Reply(
                f'<html><head><title>{title}</title></head><body onload="print()"><b>{title}</b>{posts}</body>'
            )
        return Page("ข้อความแจ้งเตือน", "<p>คุณต้องเข้าสู่ระบบก่อน</p>" + form("ชื่อผู้ใช้", "รหัสผ่าน", "เข้าสู่ระบบ"))


@site("endless")
def digital_garden_with_stacked_notes(s):
    """Linked notes that open side by side, so that every trail through them has an address of its own."""
    names = [s.slug(n) for n in range(140)]
    numbers = {name: n for n, name in enumerate(names)}

    def onward(n):
        return [names[k % 140] for k in (n + 1, n * 2 + 3, n * 5 + 11) if k % 140 != n]

    def column(trail):
        name = trail[-1]
        stacked = f"/notes/{trail[0]}?" + "".join(f"stack{k}={step}&" for k, step in enumerate(trail[1:], 1))
        links = items(link(f"{stacked}stack{len(trail)}={to}", s.title(to)) for to in onward(numbers[name]))
        heading = f"<h2>{link(f'/notes/{name}', s.title(name))}</h2>"
        return f'<section class="note">{heading}{s.prose(name, 1 + numbers[name] % 3)}{links}</section>'

    @s.route("/notes/(.+)")
    def stack(r, name):
        trail = [name, *(step for key, step in r.query.items() if key.startswith("stack"))]
        return Page(s.title(name), "".join(column(trail[: k + 1]) for k in range(len(trail))))

    s.real.update(f"/notes/{name}" for name in names)
    s.section("/start-here", "Start here", [link(f"/notes/{name}", s.title(name)) for name in names[::7]])
    s.menu.append(link("/random", "Random note"))
    s.route("/random")(lambda r: redirect(f"/notes/{names[s.requests % 140]}"))


@site("endless", "fr", semantic=False)
def spip_review_with_pagers_in_the_margin(s):
    """A SPIP review where the margin's two pagers keep each other's offsets on every page and go round for ever."""
    briefs = [s.add(f"/spip.php?breve{n}", s.title(("brief", n)), s.prose(("brief", n), 1)) for n in range(1, 61)]
    blocks = {
        "debut_breves": ("En bref", briefs),
        "debut_forums": ("Vos réactions", [s.sentence(n) for n in range(35)]),
    }
    for k in range(1, 6):
        stories = []
        for n in range(k * 100, k * 100 + 28):
            reply = link(f"/spip.php?page=forum&id_article={n}", "Répondre à cet article")
            stories.append(s.add(f"/spip.php?article{n}", s.title(n, 5), s.prose(n, 4) + reply))
        first = f"/spip.php?rubrique{k}"
        pages = [stories[n : n + 10] for n in (0, 10, 20)]
        targets = [first, f"{first}&debut_articles=10", f"{first}&debut_articles=20"]
        pager = " | ".join(link(target, n * 10) for n, target in enumerate(targets))
        for target, shown in zip(targets, pages, strict=True):
            s.add(target, s.title(("rubric", k), 2), items(shown) + pager)
        s.menu.append(s.page(first))

    def margin(r):
        html = ""
        for name, (title, entries) in blocks.items():
            start = r.number(name, 0)
            kept = "".join(f"{key}={value}&" if value else f"{key}&" for key, value in r.query.items() if key != name)
            more = link(f"{r.path}?{kept}{name}={start + 5}#pagination_{name[6:]}", "Suivant")
            html += f"<h3>{title}</h3>{items(entries[start % len(entries) :][:5])}{more}"
        return html

    s.sidebar = margin
    s.tolerated.append(r"^/\?debut_breves=(5|[1-5][05])$")  # the only list of the briefs

    @s.route(r"/spip\.php")
    def reply_form(r):
        if r.query.get("page") != "forum":
            return None
        n = r.number("id_article")
        quoted = f"<blockquote>{s.paragraph((n, 0))}</blockquote>"
        return Page(f"Répondre à : {s.title(n, 5)}", quoted + form("Votre nom", "Votre message", "Prévisualiser"))
