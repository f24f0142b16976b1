"""Sites of laws, town halls, a district, a faculty, a council, theses, a state archive and a port authority."""

from datetime import date, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "de", semantic=False)
def state_statutes_with_boilerplate_sections(s):
    """Statutes a section to a page, where the closing sections of all read alike but for a name and a date."""
    laws, printed = [], {}
    for g in range(16):
        short, name = f"{s.word(g).capitalize()}G", f"Gesetz über {s.title(g)}"
        base, count, contents = f"/recht/{short.lower()}", 9 + g * 5 % 17, []
        for n in range(1, count + 1):
            heading, text = s.title((g, n), 2), f"<p>(1) {s.paragraph((g, n), 1 + n % 4)}</p>"
            if n == count:
                heading, text = "Inkrafttreten", f"<p>Dieses Gesetz tritt am {g + 1}. Juli {1990 + g} in Kraft.</p>"
            elif n == count - 1:
                heading = "Ordnungswidrigkeiten"
                text = f"<p>Ordnungswidrig handelt, wer gegen § {2 + g % 5} verstößt. {s.paragraph('fine', 4)}</p>"
                text += f"<p>Die Geldbuße beträgt bis zu {(g + 1) * 500} Euro.</p>"
            elif n % 11 == 6:
                heading, text = "(weggefallen)", ""
            target, title = f"{base}/__{n}.html", f"§ {n} {short} - {heading}"
            steps = [link(f"__{k}.html", word) for k, word in ((n - 1, "zurück"), (n + 1, "weiter")) if 0 < k <= count]
            tools = [*steps, link("index.html", "Inhaltsübersicht"), link(f"__{n}_druck.html", "Seite ausdrucken")]
            contents.append(s.add(target, title, f"<p>{name}</p>{text}{items(tools)}"))
            printed[f"{base}/__{n}_druck.html"] = f"<title>{title}</title></head><body><h1>{title}</h1>{name}{text}"
            if not text:
                s.real.remove(target)
                s.tolerated.append(rf"{base}/__{n}\.html$")
        laws.append(s.add(f"{base}/index.html", f"{short} - {name}", items(contents)))
    s.section("/recht/", "Gesetze von A bis Z", laws)
    s.route(r"/recht/.+_druck\.html")(lambda r: Reply(f"<html><head>{printed[r.path]}</body></html>"))


@site("real", "ko", semantic=False)
def county_office_boards_with_alerts_for_private_posts(s):
    """A county's boards under one title, where a notice may be only an attachment and a private post only an alert."""
    boards = {"BBSMSTR_001": "공지사항", "BBSMSTR_007": "고시공고", "BBSMSTR_023": "군수에게 바란다"}
    survey = "<h4>이 페이지에서 제공하는 정보에 만족하십니까?</h4>" + form("의견", "평가하기") + s.prose("licence", 2)
    for b, (board, name) in enumerate(boards.items()):
        rows, base = [], f"/cop/bbs/{board}"
        for k in range(70):
            n = 48000 + k * 37 + b
            target, subject = f"{base}/selectBoardArticle.do?nttId={n}", s.title(n, 5)
            if b == 2 and k % 3:
                rows.append(link(target, "비공개 글입니다"))
                continue
            facts = [("제목", subject), ("작성자", s.word(k % 6)), ("등록일", date(2024, 6, 1) - timedelta(k * 4))]
            facts.append(("첨부파일", link(f"/cmm/fms/FileDown.do?atchFileId=FILE_{n}", f"{subject}.hwp")))
            text = "<p>붙임 파일을 참고하시기 바랍니다.</p>" if b == 1 else s.prose(n, 1)
            tools = link(f"{base}/selectBoardList.do", "목록") + link(f"{base}/addReply.do?parntsId={n}", "답글")
            s.add(target, name, table(facts) + text + tools + survey)
            rows.append(link(target, subject))
        s.section(f"{base}/selectBoardList.do", name, rows, 10, base + "/selectBoardList.do?pageIndex={}")
    download = {"Content-Type": "application/x-msdownload", "Content-Disposition": "attachment; filename=file.hwp"}
    s.route(r"/cmm/fms/FileDown\.do")(lambda r: Reply(b"HWP Document File", headers=download))
    s.route(r"/cop/bbs/\w+/addReply\.do")(lambda r: Page("본인인증", form("이름", "휴대전화", "확인") + survey))

    @s.route(r"/cop/bbs/(\w+)/selectBoardArticle\.do")
    def private(r, board):
        alert = "<script>alert('작성자만 열람할 수 있습니다.');history.back();</script>"
        return s.page(r.target) or Page(boards[board], alert + survey)


@site("real", "pl")
def commune_bulletin_with_one_formula_resolutions(s):
    """A commune's bulletin whose resolutions differ by a plot and whose pages all offer print, XML and e-mail."""
    years, texts = [], {}
    for year in range(2019, 2025):
        acts = []
        for k in range(1, 36):
            n = (year - 2000) * 100 + k
            title = f"Uchwała nr {k}/{year} Rady Gminy"
            text = f"<p>w sprawie sprzedaży działki nr {n * 7 % 900}/{k % 9 + 1} w obrębie {s.word(k % 8).title()}</p>"
            text += s.prose("basis", 3) if k % 3 else s.prose(n, 2)
            text += table([("Wytworzył", s.title("clerk", 2)), ("Data", date(year, 1, 5) + timedelta(k * 10))])
            texts[n] = (title, text)
            tools = [link(f"/a,{n},{end}.html", word) for end, word in (("drukuj", "Drukuj"), ("polec", "Poleć"))]
            tools += [link(f"/a,{n},xml.html", "XML"), link(f"/a,{n},uchwala.html?kontrast=1", "Wysoki kontrast")]
            acts.append(s.add(f"/a,{n},uchwala.html", title, text + items(tools)))
        years.append(s.paged(f"/m,{year},uchwaly.html", f"Rok {year}", acts, 15, f"/m,{year},uchwaly,{{}}.html")[0])
    drawers = [link(f"/m,{n},{s.slug(n)}.html", s.title(("drawer", n))) for n in range(300, 330)]
    s.section("/m,1,prawo-lokalne.html", "Prawo lokalne", [*years, *drawers], 40)

    @s.route(r"/m,(3\d\d),[\w-]+\.html")
    def drawer(r, n):
        stamp = table([("Podmiot udostępniający", s.brand), ("Liczba odwiedzin", int(n) * 13 + s.requests)])
        return Page(s.title(("drawer", int(n))), f"<p>Brak artykułów w tym dziale.</p>{stamp}")

    @s.route(r"/a,(\d+),(drukuj|polec|xml)\.html")
    def tool(r, n, end):
        title, text = texts[int(n)]
        if end == "xml":
            return Reply(f"<artykul><tytul>{title}</tytul></artykul>", headers={"Content-Type": "application/xml"})
        if end == "polec":
            return Page(title, "<h2>Poleć stronę znajomemu</h2>" + form("Twój e-mail", "E-mail odbiorcy", "Wyślij"))
        return Reply(f"<html><head><title>{title}</title></head><body><h1>{title}</h1>{text}<p>Wydruk z BIP</p></body>")


@site("real", "hi")
def district_portal_with_utilities_of_three_lines(s):
    """A district's portal of three-line pages under a long frame, whose dead links get an English apology and a 200."""
    kinds = {"bank": "बैंक", "hospital": "अस्पताल", "school": "विद्यालय", "postal": "डाकघर", "police": "पुलिस थाना"}
    s.footer = s.prose("ownership", 5) + items(s.articles("/नीति/{slug}/", 8, 2))
    lists = []
    for k, (kind, word) in enumerate(kinds.items()):
        entries = []
        for n in range(k * 44, k * 44 + 44):
            target, title = f"/public-utility/{word.replace(' ', '-')}-{s.word(n)}/", f"{word}, {s.word(n)}"
            if n % 9 == 4:
                entries.append(link(target, title))
                continue
            lines = f"<p>{s.word(n)}, तहसील {s.word(900 + n % 6)}</p><p>फोन: 0751-{240000 + n * 73}</p>"
            lines += f"<p>पिनकोड: {474001 + n % 30}</p>{link(f'/feedback/?page_url={target}', 'प्रतिक्रिया')}"
            entries.append(s.add(target, title, lines))
        base = f"/public-utility-category/{kind}/"
        lists.append(s.paged(base, word, entries, 10, base + "page/{}/")[0])
    s.section("/जनोपयोगी-सेवाएं/", "जनोपयोगी सेवाएं", lists)
    s.menu.append(s.add("/feedback/", "प्रतिक्रिया", s.prose("feedback", 1) + form("नाम", "ईमेल", "संदेश", "भेजें")))
    s.banner = lambda r: " ".join(link(f"{r.path}?font={size}", f"A {size}") for size in ("large", "small"))
    s.missing = lambda r: Page(
        "District Administration", f"<p>Sorry, {r.path} has been moved or is no longer available.</p>{items(lists)}"
    )


@site("real", "el", semantic=False)
def eclass_courses_with_unused_tools(s):
    """A faculty's Open eClass, where every course has every tool, used or not, and some courses ask for a login."""
    tools = {"announcements": "Ανακοινώσεις", "glossary": "Γλωσσάριο", "link": "Σύνδεσμοι", "exercise": "Ασκήσεις"}
    courses, unused = [], {}
    for c in range(60):
        code, name = f"PHIL{101 + c}", s.title(c)
        courses.append(link(f"/courses/{code}/", f"{name} ({code})"))
        if c % 6 == 5:
            unused[f"/courses/{code}/"] = redirect(f"/main/login_form.php?next=/courses/{code}/")
            continue
        targets = {tool: f"/modules/{tool}/index.php?course={code}" for tool in tools}
        bar = f"<h2>{name}</h2>" + items(link(targets[tool], word) for tool, word in tools.items())
        bar += link(f"/modules/contact/index.php?course_id={c}", "Επικοινωνία με τον διδάσκοντα")
        s.add(f"/courses/{code}/", name, bar + s.prose(c, 1))
        for k, (tool, word) in enumerate(tools.items()):
            title, target = f"{name} | {word}", targets[tool]
            if tool == "announcements" and c % 2 == 0:
                keys = [c * 10 + n for n in range(1 + c % 5)]
                notes = [s.add(f"{target}&an_id={n}", s.title(("note", n)), bar + s.prose((c, n), 1)) for n in keys]
                s.add(target, title, bar + items(notes))
            elif tool == "glossary" and c % 4 == 1:
                s.add(target, title, bar + table((s.word(c * 9 + n), s.sentence((c, k, n))) for n in range(2 + c % 7)))
            else:
                unused[target] = Page(title, f'{bar}<div class="alert">Δεν υπάρχουν καταχωρίσεις: {word}</div>')
    s.section("/modules/auth/opencourses.php", "Μαθήματα", courses, 25)
    s.route(r"/main/login_form\.php")(lambda r: Page("Σύνδεση χρήστη", form("Όνομα χρήστη", "Συνθηματικό", "Είσοδος")))
    s.route("/(?:courses|modules)/.+")(lambda r: unused.get(r.target))

    @s.route(r"/modules/contact/index\.php")
    def write(r):
        return Page(f"{s.title(r.number('course_id'))} | Επικοινωνία", form("Ονοματεπώνυμο", "Μήνυμα", "Αποστολή"))


@site("endless", "de", semantic=False)
def sessionnet_calendar_with_a_long_recess(s):
    """A council whose meetings and papers are found only by a calendar of months, across recesses, with no end."""
    names = ("Jan", "Feb", "März", "Apr", "Mai", "Juni", "Juli", "Aug", "Sep", "Okt", "Nov", "Dez")
    bodies, meetings = ("Stadtrat", "Bauausschuss", "Finanzausschuss"), {}

    def month(m):
        return f"/bi/si0040.asp?__cjahr={m // 12}&__cmonat={m % 12 + 1}"

    def grid(m):
        first = date(m // 12, m % 12 + 1, 1)
        days = [day for n in range(31) if (day := first + timedelta(n)).month == first.month]
        week = ("Mo", "Di", "Mi", "Do", "Fr", "Sa", "So")
        rows = [(week[day.weekday()], f"{day:%d.%m.%Y}", meetings.get((m, day.day), "")) for day in days]
        return link(month(m - 1), "Vormonat") + link(month(m + 1), "Folgemonat") + table(rows)

    for m in range(2019 * 12, 2022 * 12):
        if m % 12 in (6, 7) or 2020 * 12 + 2 <= m <= 2020 * 12 + 7:
            continue
        for k, body in enumerate(bodies):
            n, day = (m - 2019 * 12) * 3 + k, 5 + k * 7 + m % 3
            papers = [
                s.add(f"/bi/vo0050.asp?__kvonr={v}", f"Vorlage {v}: {s.title(v)}", s.prose(v, 2))
                for v in range(n * 2 + 1000, n * 2 + 1002)
            ]
            agenda = items(["Eröffnung der Sitzung", "Genehmigung der Niederschrift", *papers, "Anfragen"])
            title = f"{body} - {day:02}.{m % 12 + 1:02}.{m // 12}"
            meetings[m, day] = s.add(f"/bi/si0057.asp?__ksinr={n}", title, agenda + link(month(m), "Kalender"))
        s.tolerated.append(rf"si0040\.asp(?=.*__cjahr={m // 12})(?=.*__cmonat={m % 12 + 1}\b)")
    s.menu.append(link("/bi/si0040.asp", "Sitzungskalender"))
    s.tolerated.append(r"si0040\.asp$")

    @s.route(r"/bi/si0040\.asp")
    def calendar(r):
        m = r.number("__cjahr", 2021) * 12 + r.number("__cmonat", 12) - 1
        return Page(f"Sitzungskalender {names[m % 12]} {m // 12}", grid(m)) if 12 <= m < 9999 * 12 else None


@site("endless")
def rulebook_as_it_stood_on_any_day(s):
    """A regulator's rulebook, where any page can be seen as of any day and the day then clings to every link."""
    parts, today, rules = [s.word(n).upper() for n in range(9)], date(2024, 5, 1), {}
    for p, part in enumerate(parts):
        chapters = [f"/rulebook/{part}/{n}" for n in range(1, 12 + p * 2)]
        rules[f"/rulebook/{part}"] = (f"{part} {s.title(part)}", "", chapters)
        for n, target in enumerate(chapters):
            text = "".join(f"<p><b>{part} {n + 1}.{k + 1} R</b> {s.paragraph((target, k), 2)}</p>" for k in range(3))
            rules[target] = (f"{part} {n + 1} {s.title(target)}", text, [chapters[n - 1], f"/rulebook/{part}"])
    rules["/rulebook"] = ("Rulebook", "", [f"/rulebook/{part}" for part in parts])
    s.real.update(rules)
    s.menu.append(link("/rulebook", "Rulebook"))

    @s.route(r"(/rulebook.*?)(?:/(\d{4}-\d\d-\d\d))?")
    def rule(r, target, asked):
        title, text, onward = rules[target]
        day = date.fromisoformat(asked) if asked else today
        if not 1000 < day.year < 9000:
            return None
        steps = (("A year earlier", -365), ("A day earlier", -1), ("A day later", 1))
        travel = " ".join(link(f"{target}/{day + timedelta(k)}", word) for word, k in steps)
        note = f"<p>You are viewing the Rulebook as it stood on {day:%d %B %Y}.</p>" if asked else ""
        links = items(link(f"{to}/{asked}" if asked else to, rules[to][0]) for to in onward)
        return Page(f"{title} (as at {day:%d/%m/%Y})" if asked else title, note + travel + text + links)


@site("endless", "tr")
def thesis_repository_with_numbered_filters(s):
    """A DSpace repository whose search piles up numbered filters without end, beside authors' and subjects' lists."""
    theses = []
    for n in range(220):
        facts = {"author": s.title(("author", n % 40), 2), "subject": s.word(n % 13), "dateIssued": str(2012 + n % 11)}
        browse = {k: f"/browse?{urlencode({'type': k, 'value': facts[k]})}" for k in ("author", "subject")}
        target, title = f"/handle/11655/{3000 + n}", s.title(n, 7)
        body = s.prose(n, 2) + items(link(to, facts[k]) for k, to in browse.items())
        page = s.add(target, title, body + link(f"{target}?show=full", "Tüm öğe kaydını göster"))
        theses.append((page, facts, browse))
    for kind, word in (("author", "Yazar"), ("subject", "Konu")):
        groups = {}
        for page, facts, browse in theses:
            groups.setdefault((browse[kind], facts[kind]), []).append(page)
        lists = [s.add(to, f'{word} "{value}" için listeleme', items(found)) for (to, value), found in groups.items()]
        s.section(f"/browse?type={kind}", f"{word} dizini", lists, 20)
    s.section("/handle/11655/1", "Tez Koleksiyonu", [page for page, _, _ in theses[:40]])
    s.menu.append(link("/discover", "Ara"))
    s.tolerated += [r"^/discover$", r"^/handle/11655/\d+\?show=full$"]

    @s.route(r"/handle/11655/(3\d{3})")
    def full(r, n):
        page, facts, _ = theses[int(n) - 3000]
        rows = [("dc.title", page.title), *((f"dc.{k}", v) for k, v in facts.items())]
        return Page(page.title, table(rows) + s.prose(int(n) - 3000, 2)) if "show" in r.query else None

    @s.route("/discover")
    def discover(r):
        count = sum(key.startswith("filtertype_") for key in r.query)
        chosen = [(r.query[f"filtertype_{k}"], r.query[f"filter_{k}"]) for k in range(count)]
        found = [(page, facts) for page, facts, _ in theses if all(facts[k] == v for k, v in chosen)]
        offers = sorted({pair for _, facts in found[:6] for pair in facts.items()})
        narrowed = [({**r.query, f"filtertype_{count}": k, f"filter_{count}": v}, v) for k, v in offers]
        facets = items(link(f"/discover?{urlencode(query)}", value) for query, value in narrowed)
        return Page("Ara", f"<p>Toplam kayıt: {len(found)}</p>{items(page for page, _ in found[:10])}{facets}")


@site("endless", "ru", semantic=False)
def state_archive_whose_paths_may_start_anywhere(s):
    """An archive's guide that reads only the end of a path, so that its relative cross-references nest for ever."""
    guide = {}
    for f in range(1, 13):
        fond, lists = f"fond/{f}/", []
        for o in range(1, 3 + f % 2):
            opis, files = f"{fond}opis/{o}/", []
            for d in range(1, 9 + f % 5):
                name, other = s.title((f, o, d), 5), (f + d) % 12 + 1
                facts = [("Заголовок", name), ("Крайние даты", f"{1860 + f * 3 + d}"), ("Листов", 12 + d * f)]
                more = link(f"fond/{other}/", f"См. также фонд {other}") + link("zakaz/", "Заказать в читальный зал")
                guide[f"{opis}delo/{d}/"] = (f"Ф. {f}. Оп. {o}. Д. {d}", table(facts) + more)
                files.append(link(f"delo/{d}/", f"Дело {d}. {name}"))
            guide[opis] = (f"Фонд {f}. Опись {o}", items(files))
            lists.append(link(f"opis/{o}/", f"Опись {o}"))
        guide[fond] = (f"Фонд {f}. {s.title(f, 4)}", s.prose(f, 2) + items(lists))
    s.real.update(f"/guide/{end}" for end in guide)
    s.section("/guide/", "Путеводитель", [link(f"fond/{f}/", guide[f"fond/{f}/"][0]) for f in range(1, 13)])
    s.route("/guide/.+/zakaz/")(lambda r: Page("Требование на выдачу дел", form("ФИО", "Номер пропуска", "Заказать")))

    @s.route(r"/guide/(.*)(fond/\d+/(?:opis/\d+/(?:delo/\d+/)?)?)")
    def described(r, before, end):
        title, body = guide[end]
        steps = (before + end).split("/")[:-1]
        words = {"fond": "Фонд", "opis": "Опись", "delo": "Дело"}
        crumbs = [
            link(f"/guide/{'/'.join(steps[: k + 2])}/", f"{words[steps[k]]} {steps[k + 1]}")
            for k in range(0, len(steps), 2)
        ]
        return Page(title, f"<div>{' / '.join(crumbs)}</div>{body}")


@site("endless", semantic=False)
def port_notices_in_a_folding_domino_view(s):
    """A port's Domino view, whose notices show only once a year and a topic are unfolded, in any combination."""
    view, years = "/notices.nsf/ByYear?OpenView", range(2017, 2025)
    topics, notices = ("Buoyage", "Dredging", "Lock closures", "Pilotage"), {}
    for y, year in enumerate(years):
        for t, topic in enumerate(topics):
            for n in range(3 + (y + t) % 5):
                target = f"/notices.nsf/0/{s.random((y, t, n)).getrandbits(128):032X}?OpenDocument"
                body = f"<p>{topic}</p>{s.prose(target, 1)}<p>{s.paragraph('warning')}</p>"
                body += link(target.replace("Open", "Edit"), "Edit") + link(view, "Back to the notices")
                page = s.add(target, f"Notice to Mariners {t * 8 + n + 1} of {year}", body)
                notices.setdefault(f"{y + 1}.{t + 1}", []).append(page)
    s.menu.append(link(view, "Notices to Mariners"))
    s.real.add(view)
    s.tolerated.append(r"/ByYear\?OpenView=?&Expand=\d(,\d\.\d)?&Seq=[12]$")

    @s.route(r"/notices\.nsf/0/\w+")
    def edit(r):
        return Page("Server Login", form("User name", "Password", "Sign in")) if "EditDocument" in r.query else None

    @s.route(r"/notices\.nsf/ByYear")
    def folded(r):
        opened = [key for key in r.query.get("Expand", "").split(",") if key]

        def twistie(key, label):
            after = [other for other in opened if other != key] if key in opened else [*opened, key]
            return link(f"{view}&Expand={','.join(after)}&Seq={r.number('Seq', 0) + 1}", label)

        rows = []
        for y, year in enumerate(years, 1):
            rows.append([twistie(str(y), year)])
            for t, topic in enumerate(topics if str(y) in opened else (), 1):
                rows.append(["", twistie(f"{y}.{t}", topic)])
                rows += [["", "", page] for page in notices[f"{y}.{t}"] if f"{y}.{t}" in opened]
        return Page("Notices to Mariners by year", table(rows))
