"""Sites of exercises, jobs, blood tests, admissions, circulars, courses, talents, drugs, appeals and satellites."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "zh", semantic=False)
def hustoj_problems_named_like_errors(s):
    """A school's HUSTOJ judge with short problems, some named like errors or forms, beside hidden ones."""
    odd = ("404 Not Found", "用户登录", "搜索", "页面不存在", "找不到的数", "购物车", "打印日历", "错误票据")
    problems = []
    for n in range(1000, 1180):
        target, name = f"/problem.php?id={n}", odd[(n - 1000) // 20 % 8] if n % 20 == 3 else s.title(n, 2)
        problems.append(link(target, f"{n} {name}"))
        if n % 10 != 7:
            body = f"<p>时间限制: 1 Sec 内存限制: 128 MB</p><h2>题目描述</h2><p>{s.sentence(n, 12)}</p>"
            body += f"<h2>样例输入</h2><pre>{n % 17} {n % 29}</pre><h2>样例输出</h2><pre>{n % 17 * (n % 29)}</pre>"
            tools = link(f"/submitpage.php?id={n}", "提交") + link(f"/bbs.php?pid={n}", "讨论版")
            s.add(target, f"{n}: {name}", body + tools)
            if n % 12 == 0:
                s.add(f"/bbs.php?pid={n}", "讨论版", table([(s.word(n), s.paragraph(("post", n), 2))]))
    s.section("/problemset.php", "问题", problems, 50)
    s.route("/problem.php")(
        lambda r: s.page(r.target) or Page("题目不可用", "<p>该题目正用于私有比赛，暂时无法查看。</p>")
    )
    s.route("/bbs.php")(lambda r: s.page(r.target) or Page("讨论版", "<p>暂无帖子</p>"))
    s.route("/submitpage.php")(lambda r: Page("提交", link("/loginpage.php", "请先登录！")))
    s.route("/loginpage.php")(lambda r: Page("登录", form("用户名", "密码", "登录")))
    s.tolerated.append(r"^/loginpage\.php$")


@site("real", "ar")
def one_pharmacy_job_in_every_town(s):
    """A pharmacy chain's SuccessFactors site with the same five jobs in thirty towns, and removed ones too."""
    roles, jobs = ("صيدلي", "مساعد صيدلي", "أمين صندوق", "مندوب توصيل", "مدير فرع"), []
    for n in range(150):
        role, town, key = roles[n % 5], s.word(n // 5), 770412001 + n * 300
        target = f"/job/{town}-{role.replace(' ', '-')}/{key}/"
        jobs.append(f"{link(target, role)} {town}")
        if n % 8 != 5:
            apply = link(f"/talentcommunity/apply/{key}/?locale=ar_SA", "قدّم الآن")
            facts = f"<p>الموقع: {town}</p><p>رقم الوظيفة: {n + 3100}</p>"
            s.add(target, role, f"{apply}{facts}{s.prose(role, 5)}{apply}")
    first = s.section("/go/all-jobs/4410/", "كل الوظائف", jobs, 25, "/go/all-jobs/4410/{}/")[0]
    first.body += link("/go/all-jobs/4410/?sortColumn=referencedate&sortDirection=desc", "التاريخ")

    @s.route(r"/job/[^/-]+-([^/]+)/\d+/")
    def job(r, role):
        removed = f"<p>عذراً، هذه الوظيفة لم تعد متاحة.</p><h2>وظائف أخرى</h2>{items(s.random(r.path).sample(jobs, 4))}"
        return s.page(r.path) or Page(role.replace("-", " "), removed)

    s.route("/talentcommunity/.*")(lambda r: Page("تسجيل الدخول", form("البريد الإلكتروني", "كلمة المرور", "دخول")))


@site("real", "el")
def allergen_blood_tests_under_one_explanation(s):
    """A laboratory whose allergen tests differ only in name and code, each with a booking form and a print view."""
    groups = []
    for g, letter in enumerate("fgtwei"):
        tests = []
        for n in range(1, 36):
            name, target = f"{s.word(g * 40 + n).capitalize()} ({letter}{n})", f"/exetaseis/ige-{letter}{n}"
            facts = table([("Δείγμα", "Ορός 1 ml"), ("Αποτελέσματα", "2 ημέρες"), ("Τιμή", "12,00 €")])
            tools = link(f"/rantevou?exetasi={letter}{n}", "Κλείστε ραντεβού") + link(f"/print{target}", "Εκτύπωση")
            tests.append(s.add(target, f"Ειδική IgE: {name}", facts + s.prose("ige", 6) + tools))
        groups.append(s.paged(f"/katigoria/{s.slug(g)}", s.title(g, 2), tests)[0])
    s.section("/exetaseis", "Εξετάσεις", groups)
    s.route("/rantevou")(lambda r: Page("Ραντεβού", form("Όνομα", "Τηλέφωνο", "Ημερομηνία", "Αποστολή")))
    s.route("/print(/exetaseis/.+)")(lambda r, own: s.page(own))
    s.missing = lambda _: Page("Εξετάσεις", "<p>Η εξέταση που ζητήσατε δεν βρέθηκε.</p>")


@site("real", "hi", semantic=False)
def admission_ranks_in_rounds_that_run_dry(s):
    """A state's admission ranks for each college and round, all under one title, whose late rounds have no rows."""
    heads, colleges = ("शाखा", "वर्ग", "प्रारंभिक रैंक", "अंतिम रैंक"), []
    for n in range(50):
        rounds = [f"/Report/OrCr.aspx?InstCd={n + 101}&RoundNo={k}" for k in range(1, 6)]
        name = f"राजकीय पॉलिटेक्निक {s.word(n)}"
        bar = items(link(own, f"चरण {k + 1}") for k, own in enumerate(rounds))
        colleges.append(s.add(f"/Report/Institute.aspx?InstCd={n + 101}", name, f"<p>{s.sentence(n, 6)}</p>{bar}"))
        for k, own in enumerate(rounds):
            branches = ("सिविल", "यांत्रिक", "विद्युत", "कंप्यूटर")[: max(0, 2 + n % 3 - k)]
            rows = [(b, "सामान्य", *sorted(s.random((own, b)).sample(range(900, 90000), 2))) for b in branches]
            shown = table([heads, *rows]) if rows else table([heads, ("कोई डेटा उपलब्ध नहीं है",)])
            s.add(own, "प्रारंभिक एवं अंतिम रैंक", f"<p>{name}, चरण {k + 1}</p>{shown}{bar}")
            if not rows:
                s.real.remove(own)
    s.section("/Report/Institutes.aspx", "संस्थान सूची", colleges, 50)


@site("real", semantic=False)
def astronomers_circulars_of_nothing_found(s):
    """An archive of astronomers' circulars, many of which report that nothing was found, among unissued numbers."""
    news = ("No counterpart found", "Not detected", "No results from a radio search", "Retraction", "Upper limits")
    lines = (
        "No new source was found in the error box",
        "The source could not be found in our images",
        "Our search returned no candidates",
        "The event is not real and has been removed from the catalogue. Nothing is seen",
        "Nothing was found at this position",
    )
    entries = []
    for n in range(200):
        number, burst = 36400 + n, f"GRB {date(2024, 5, 1) + timedelta(n // 4):%y%m%d}A"
        target = f"/circulars/?read={number}"
        if n % 14 == 9:
            entries.append(link(target, number))
            continue
        text = f"NUMBER: {number}\nFROM: {s.title(n % 9, 2)} Observatory\n\nWe observed {burst} for {300 + n * 7} s.\n"
        text += f"{lines[n % 5]} down to R = {18 + n % 37 / 10:.1f} mag.\n\nThis message may be cited."
        tools = link(f"{target}&print=1", "Print") + " " + link(f"/circulars/email?id={number}", "Email this")
        entries.append(f"{number} {s.add(target, f'{burst}: {news[n % 5]}', f'<pre>{text}</pre>{tools}')}")
    s.section("/archive", "Circulars", entries[::-1], 50)
    s.route("/circulars/email")(lambda r: Page("Email this circular", form("To", "From", "Send")))
    s.missing = lambda r: Page("Circulars", f"<pre>Circular {r.number('read', 0)} was not found.</pre>")


@site("endless", "es")
def course_guides_for_any_academic_year(s):
    """A university whose course guides link to the years before and after, in most of which nothing was taught."""
    taught, courses = {}, []

    def target(year, code):
        return f"/guia-docente/{year}/{code}"

    for n in range(60):
        code = 27000 + n
        taught[code] = range(2025 - (0, 1, 3, 6)[n % 4], 2026)
        s.real.update(target(year, code) for year in taught[code])
        courses.append(link(target(2025, code), s.title(code)))
    s.section("/asignaturas", "Asignaturas", courses, 30)

    @s.route(r"/guia-docente/(-?\d{1,9})/(\d{1,9})")
    def guide(r, *numbers):
        year, code = map(int, numbers)
        years = items(link(target(y, code), f"Curso {y}/{y + 1}") for y in (year - 1, year + 1))
        facts = table([("Código", code), ("Créditos", 6), ("Centro", "Facultad de Ciencias")])
        text = "<p>No existe guía docente de esta asignatura para el curso seleccionado.</p>"
        if year in taught[code]:
            staff = f"<p>Profesorado: {s.title((code, year), 2)}. Examen: {8 + year % 15} de junio de {year + 1}.</p>"
            text = f"{staff}{s.prose(code, 3)}<h2>Evaluación</h2><p>{s.sentence((code, year))}</p>"
        return Page(f"{s.title(code)} ({year}/{year + 1})", years + facts + text)


@site("endless", "fr", semantic=False)
def talent_points_spent_in_the_path(s):
    """A game's fan site whose talent planner spells a build as digits in its path, beside one-line talent pages."""
    classes, talents = ("guerrier", "mage", "voleur", "druide", "pretre", "chasseur"), {}
    for c, name in enumerate(classes):
        talents[name] = [
            s.add(f"/sort/{11000 + c * 100 + n}", s.title((c, n), 2), f"<p>Rang 1 à 5. {s.sentence((c, n), 7)}</p>")
            for n in range(18)
        ]
        s.real.add(f"/talents/{name}")
    s.section("/talents", "Talents", [link(f"/talents/{name}", name.capitalize()) for name in classes])
    s.section("/guides", "Guides", s.articles("/guides/{slug}", 24))

    @s.route(r"/talents/(\w+)(?:/([0-5]{18}))?")
    def planner(r, name, build):
        build, rows = build or "0" * 18, []
        for n, talent in enumerate(talents[name]):
            rank = int(build[n])
            more = link(f"/talents/{name}/{build[:n]}{rank + 1}{build[n + 1 :]}", "+") if rank < 5 else ""
            rows.append((talent, f"{rank}/5", more))
        spent = sum(map(int, build))
        summary = f"<p>Points dépensés : {spent}. Niveau requis : {spent + 9}.</p>"
        return Page(f"Calculateur de talents : {name}" + (f" ({spent})" if spent else ""), summary + table(rows))


@site("endless", "ru")
def interaction_checker_takes_one_more_drug(s):
    """A drug guide whose checker adds any drug to its list, and links to the few interactions that are described."""
    drugs, pairs = [s.word(n).capitalize() for n in range(70)], {}
    for n in range(0, 66, 2):
        for k in (n + 1, n + 3):
            text = f"<p>Клиническая значимость: умеренная.</p><p>{s.sentence((n, k))}</p>"
            pairs[n, k] = s.add(f"/vzaimodeystvie/{n}-{k}/", f"{drugs[n]} и {drugs[k]}: взаимодействие", text)
    pages = []
    for n, name in enumerate(drugs):
        known = items(page for pair, page in pairs.items() if n in pair)
        check = link(f"/vzaimodeystvie/{n}/", "Проверить совместимость")
        pages.append(s.add(f"/preparat/{s.slug(n)}/", name, s.prose(n, 2) + known + check))
    s.section("/preparaty/", "Препараты", pages, 35)
    s.tolerated.append(r"^/vzaimodeystvie/\d+/$")

    @s.route(r"/vzaimodeystvie/(\d+(?:-\d+)*)/")
    def checker(r, chosen):
        if r.path in s.real:
            return None
        taken = [int(n) for n in chosen.split("-")]
        names = ", ".join(drugs[n] for n in taken)
        found = [page for pair, page in pairs.items() if set(pair) <= set(taken)]
        offered = (n for n in s.random(taken[-1]).sample(range(70), 8) if n not in taken)
        more = items(link(f"/vzaimodeystvie/{chosen}-{n}/", f"+ {drugs[n]}") for n in offered)
        result = items(found) if found else "<p>Ничего не найдено. В базе нет сведений об этом сочетании.</p>"
        return Page(f"Проверка совместимости: {names}", f"{result}<h2>Добавить препарат</h2>{more}")


@site("endless", "th")
def appeals_mint_a_share_link_for_each_visitor(s):
    """A giving site where each appeal offers a fresh personal short link, which shows the appeal and offers another."""
    appeals = s.articles("/project/{slug}", 90, 2)
    s.section("/projects", "โครงการ", appeals, 12)
    for n, appeal in enumerate(appeals):
        reports = [
            s.add(f"/p/{s.random((n, k)).getrandbits(40):010x}", s.title((n, k)), s.prose((n, k), 1)) for k in (1, 2)
        ]
        appeal.body += f"<h2>ความคืบหน้า</h2>{items(reports)}"

    def shown(r, n, invited=""):
        own = f"/p/{s.random(r.path).getrandbits(32):08x}{n:02x}"
        share = f"<p>ลิงก์ชวนเพื่อนของคุณ: {link(own, own)}</p>"
        return Page(appeals[n].title, invited + appeals[n].body + form("จำนวนเงิน", "บริจาค") + share)

    numbers = {appeal.target: n for n, appeal in enumerate(appeals)}
    s.route("/project/.+")(lambda r: shown(r, numbers[r.path]))

    @s.route("/p/([0-9a-f]{8})([0-9a-f]{2})")
    def shared(r, code, n):
        return s.page(r.path) or shown(r, int(n, 16), f"<p>เพื่อนของคุณชวนร่วมบริจาค (รหัส {code})</p>")


@site("endless", "de", semantic=False)
def satellite_passes_ten_days_at_a_time(s):
    """An observers' site of look-alike satellites whose pass predictions step on for ever, each with a chart."""
    satellites = []
    for n in range(120):
        key = 44713 + n
        facts = [("Katalognummer", key), ("Bahnhöhe", f"{540 + n % 17} km"), ("Start", f"{1 + n // 60}.11.2019")]
        passes = link(f"/PassSummary.aspx?satid={key}&mjd=60800", "Überflüge")
        satellites.append(s.add(f"/SatInfo.aspx?satid={key}", f"STARLINK-{1007 + n}", table(facts) + passes))
    s.section("/Satellites.aspx", "Satelliten", satellites, 40)
    s.tolerated += [r"^/PassSummary.*mjd=60(790|800|810)(&|$)", r"^/PassDetails.*mjd=6080\d\."]

    def day(mjd):
        return f"{date(1858, 11, 17) + timedelta(int(mjd) % 2_000_000):%d.%m.%Y}"

    @s.route(r"/Pass(Summary|Details)\.aspx")
    def predicted(r, kind):
        key, mjd = r.number("satid"), int(r.query["mjd"].partition(".")[0])
        satellite = s.pages["/SatInfo.aspx", ("satid", str(key))]
        if kind == "Details":
            chart = f'<img src="/PassSkyChart.png?satid={key}&amp;mjd={mjd}" alt="Sternkarte">'
            return Page("Details zum Überflug", f"<p>{satellite}, {day(mjd)}</p>{chart}")
        chance, rows = s.random((key, mjd)), []
        for at in sorted(chance.sample(range(mjd, mjd + 10), 3)):
            details = link(f"/PassDetails.aspx?satid={key}&mjd={at}.{chance.randint(75, 95)}", day(at))
            rows.append((details, f"{chance.randint(18, 22)}:{chance.randint(10, 59)}", f"{chance.randint(10, 89)}°"))
        steps = (link(f"{r.path}?satid={key}&mjd={mjd + k}", text) for k, text in ((-10, "&lt;"), (10, "&gt;")))
        period = f"<p>{satellite}, Suchzeitraum {day(mjd)} bis {day(mjd + 10)}</p>"
        return Page("Sichtbare Überflüge", period + " ".join(steps) + table([("Datum", "Zeit", "Höhe"), *rows]))
