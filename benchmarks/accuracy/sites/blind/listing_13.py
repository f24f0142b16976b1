"""Catalogues of plans, coins and figures, old forums and portals, and sites with tools that never run out."""

from datetime import date, timedelta
from itertools import count
from urllib.parse import quote

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "ko")
def apartment_unit_plans(s):
    """A builder's estates, where each type of flat has a drawing, three figures and the same long disclaimer."""
    estates = []
    for n in range(14):
        kinds, name = [f"{size}{letter}" for size in (59, 74, 84) for letter in "ABC"], s.title(n, 2)
        base = f"/sale/unit.do?cmplxCd=C{2600 + n}&type="
        bar = items(link(base + kind, kind) for kind in kinds)
        for kind in kinds:
            chance = s.random((n, kind))
            area = int(kind[:2]) + chance.random()
            rows = [
                ("전용면적", f"{area:.4f}㎡"),
                ("공급면적", f"{area * 1.31:.4f}㎡"),
                ("세대수", chance.randint(20, 300)),
            ]
            plan = f'<img src="/upload/unit/{2600 + n}_{kind}.png" alt="평면도">'
            wish = link(f"/customer/interest.do?cmplxCd=C{2600 + n}&type={kind}", "관심고객 등록")
            s.add(base + kind, "세대안내", f"<h2>{name}</h2>{bar}{plan}{table(rows)}{s.prose('유의사항', 2)}{wish}")
        estates.append(
            s.add(f"/sale/view.do?cmplxCd=C{2600 + n}", name, s.prose(n, 1) + link(base + "59A", "세대안내"))
        )
    s.section("/sale/list.do", "분양단지", estates)
    consent = s.prose("개인정보 동의", 2) + form("성명", "휴대전화", "생년월일", "동의합니다", "등록")
    s.route(r"/customer/interest\.do")(lambda _: Page("관심고객 등록", consent))


@site("real", "el")
def drachma_coins_by_year(s):
    """A coin catalogue with a page for each year of each coin, which differ in the year, mintage and prices."""
    kinds = []
    for value in (1, 2, 5, 10, 20, 50, 100):
        coins = []
        for year in range(1976, 2001):
            chance, own = s.random((value, year)), f"/coin/greece-{value}-drachmes-{year}/?cid={value * 3000 + year}"
            rows = [("Χώρα", "Ελλάδα"), ("Έτος", year), ("Βάρος", f"{3 + value / 15:.1f} g")]
            rows += [("Τεμάχια", chance.randint(100, 9000) * 1000), ("Τιμή UNC", f"{chance.uniform(0.2, 9):.2f} €")]
            acts = link(f"/collection/add/?cid={value * 3000 + year}", "Προσθήκη στη συλλογή")
            acts += link(f"/swap-list/?cid={value * 3000 + year}", "Ανταλλαγή (0)")
            body = f'<img src="/coins/{value}.jpg">{table(rows)}{s.prose(value, 1)}{acts}'
            coins.append(s.add(own, f"{value} δραχμές {year}", body))
        kinds.append(s.add(f"/type/greece-{value}-drachmes/", f"{value} δραχμές", items(coins)))
    s.section("/catalog/", "Κατάλογος", kinds)
    s.route("/collection/add/")(lambda _: Page("Σύνδεση", form("Email", "Κωδικός", "Είσοδος")))
    s.route("/swap-list/")(lambda _: Page("Ανταλλαγή", "<p>Κανείς δεν προσφέρει αυτό το νόμισμα.</p>"))


@site("real", "ar", semantic=False)
def vbulletin_thread_tools(s):
    """A vBulletin 3 forum with print, single-post, mail and reply links, and links to deleted threads."""
    threads = []
    for n in range(1, 111):
        posts = table(
            (s.word(n + k), link(f"/vb/showpost.php?p={n * 10 + k}&postcount={k + 1}", f"#{k + 1}"), s.prose((n, k), 1))
            for k in range(2 + n % 3)
        )
        tools = {f"printthread.php?t={n}": "نسخة للطباعة", f"newreply.php?do=newreply&t={n}": "إضافة رد"}
        tools |= {f"sendmessage.php?do=sendtofriend&t={n}": "أرسل هذا الموضوع إلى صديق"}
        tools |= {f"showthread.php?t={n + 700}": s.title(n + 700)} if n % 3 == 0 else {}
        threads.append(s.add(f"/vb/showthread.php?t={n}", s.title(n), posts + items(map(link, tools, tools.values()))))
    for n in range(3):
        s.section(f"/vb/forumdisplay.php?f={n + 2}", s.title(-n - 1, 2), threads[n::3])
    s.missing = lambda _: Page("رسالة إدارية", "<p>لم يتم تحديد موضوع. إذا اتبعت رابطا صحيحا فيرجى إبلاغ الإدارة.</p>")
    login = "<p>أنت لم تسجل الدخول بعد.</p>" + form("اسم العضو", "كلمة المرور", "تسجيل الدخول")
    s.route(r"/vb/(?:newreply|sendmessage)\.php")(lambda _: Page("رسالة إدارية", login))

    @s.route(r"/vb/(printthread|showpost)\.php")
    def bare(request, kind):
        n, k = divmod(request.number("p"), 10) if kind == "showpost" else (request.number("t"), None)
        text = "".join(s.prose((n, own), 1) for own in (range(2 + n % 3) if k is None else [k]))
        name = "" if k is None else "عرض مشاركة واحدة - "
        return Reply(f"<title>{name}{s.title(n)}</title>{link(f'showthread.php?t={n}', s.title(n))}{text}")


@site("real", "hi", semantic=False)
def rural_works_drill_down_reports(s):
    """A government report that drills down from district to block to village under one title, in figures alone."""
    title, head = "रोजगार सृजन की प्रगति रिपोर्ट", ("नाम", "जॉब कार्ड", "मानव दिवस", "व्यय (लाख)")

    def report(code, level):
        chance, name = s.random(code), s.title(code, 1)
        own = f"/netnrega/state_html/empstatus.aspx?lflag=local&page={'SDBP'[level]}&code={code}&fin_year=2025-2026"
        names = [report(f"{code}{n:02}", level + 1) for n in range(1, 6)] if level < 3 else ["अप्रैल", "मई", "जून"]
        rows = [(own_name, *(chance.randint(0, 9000 // 4**level) for _ in range(3))) for own_name in names]
        excel = link(f"/netnrega/export.aspx?code={code}", "Excel में डाउनलोड करें")
        s.add(own, title, f"<b>{('राज्य', 'जिला', 'विकासखंड', 'पंचायत')[level]} : {name}</b>{table([head, *rows])}{excel}")
        return link(own, name)

    s.menu.append(report("17", 0))
    s.route(r"/netnrega/export\.aspx")(lambda _: Page("त्रुटि", "<p>सत्र समाप्त हो गया है। कृपया पुनः प्रयास करें।</p>"))


@site("real", "th", semantic=False)
def maxsite_school_news_with_gaps(s):
    """A school on Maxsite, whose notices are often one scanned picture and whose deleted ones are blank templates."""
    base = "/index.php?name=news&file=readnews&id="

    def notice(n, text, day):
        steps = link(f"{base}{max(n - 1, 1)}", "ก่อนหน้า") + link(f"{base}{min(n + 1, 150)}", "ถัดไป")
        comment = form("ชื่อ", "ความคิดเห็น", "รหัสยืนยัน", "แสดงความคิดเห็น")
        return table([["หมวดข่าว : ประชาสัมพันธ์"], [f"วันที่ : {day}"], [text], [steps], [comment]])

    pages = []
    for n in range(1, 151):
        if n % 4 != 3:
            text = s.prose(n, 1) if n % 3 == 0 else f'<img src="/UserFiles/Image/{1760000000 + n * 8111}.jpg">'
            pages.append(s.add(f"{base}{n}", s.title(n, 5), notice(n, text, f"{n % 28 + 1} มิ.ย. 2569")))
    s.section("/index.php?name=news", "ข่าวประชาสัมพันธ์", pages[::-1])

    @s.route(r"/index\.php")
    def deleted(request):
        n = request.number("id", 0)
        return Page("", notice(n, "", "1 ม.ค. 2513")) if n % 4 == 3 else None


@site("endless", "ar")
def nested_return_addresses(s):
    """An ASP.NET services portal whose sign-in, registration and reset pages each wrap the address before."""
    s.section("/ar/Services", "دليل الخدمات", s.articles("/ar/Services/Details/{n}", 110, 2))
    names = {"Login": "تسجيل الدخول", "Register": "حساب جديد", "ForgotPassword": "نسيت كلمة المرور"}
    s.banner = lambda r: " ".join(
        link(f"/ar/Account/{name}?ReturnUrl={quote(r.target, safe='')}", word) for name, word in names.items()
    )

    @s.route(r"/ar/Account/(Login|Register|ForgotPassword)")
    def account(request, name):
        back = link(request.query.get("ReturnUrl", "/"), "رجوع")
        return Page(names[name], s.prose(name, 2) + form("رقم الهوية", "البريد الإلكتروني", "إرسال") + back)


@site("endless", "hi")
def mock_tests_drawn_afresh(s):
    """A question bank whose practice button draws ten of its questions under a new attempt number every time."""
    serial, questions, texts = count(880001), [], []
    for n in range(160):
        texts.append(f"<p>{s.sentence(n)}</p>{items(s.word(n * 4 + k) for k in range(4))}")
        answer = f"<details><summary>उत्तर देखें</summary>{s.word(n * 4 + n % 4)}</details>"
        questions.append(s.add(f"/question/{n + 1}", s.sentence(n), texts[n] + answer))
    for n in range(4):
        for page in s.section(f"/gk/{s.slug(n)}", s.title(("विषय", n), 2), questions[n::4]):
            page.body += link(f"/test/start?topic={n}", "रैंडम टेस्ट शुरू करें")
    s.route("/test/start")(lambda _: redirect(f"/test/attempt/{next(serial)}"))

    @s.route(r"/test/attempt/(\d+)")
    def attempt(_, number):
        drawn = "".join(f'{text}<input type="radio">' for text in s.random(number).sample(texts, 10))
        again = link(f"/test/start?after={number}", "नए प्रश्नों के साथ फिर से")
        return Page("रैंडम टेस्ट", f'<p>शेष समय 10:00</p><form method="post">{drawn}<button>जमा करें</button></form>{again}')


@site("endless", "th")
def pool_villas_with_month_arrows(s):
    """Holiday villas whose pages hold an availability calendar that reloads the whole page for any month."""

    def villa(n):
        def body(request):
            at = request.number("y", 2027) * 12 + request.number("m") - 1
            chance = s.random((n, at))
            days = [f"{d} {'เต็ม' if 24320 < at < 24328 and chance.random() < 0.4 else 'ว่าง'}" for d in range(1, 29)]
            arrows = [link(f"?m={to % 12 + 1}&y={to // 12}", word) for to, word in ((at - 1, "«"), (at + 1, "»"))]
            grid = table(days[k : k + 7] for k in range(0, 28, 7))
            facts = f'<img src="/houses/{n}.jpg"><p>{2 + n % 5} ห้องนอน {4900 + n * 100} บาท</p>{s.prose(n, 1)}'
            return f"{facts}<h2>ปฏิทินวันว่าง {at % 12 + 1}/{at // 12 + 543}</h2>{' '.join(arrows)}{grid}"

        return s.add(f"/v/DV-{1200 + n}", f"พูลวิลล่า DV-{1200 + n}", body)

    s.section("/pattaya", "พูลวิลล่าพัทยา", [villa(n) for n in range(90)], 12)


@site("endless", "fr", semantic=False)
def geneweb_relationship_picks(s):
    """A GeneWeb genealogy in which any person can be picked as the reference that every later link then carries."""
    people = [(s.slug(n).split("-")[0] + str(n), s.title(n, 2)) for n in range(130)]

    def to(n, extra=""):
        return link(f"/base?lang=fr&p={people[n][0]}{extra}", people[n][1])

    def sheet(n, extra=""):
        parents = items(to(k, extra) for k in (2 * n + 1, 2 * n + 2) if k < 130)
        child = f"<h2>Enfant</h2>{to((n - 1) // 2, extra)}" if n else ""
        pick = link(f"/base?lang=fr&p={people[n][0]}&iz={n}", "Prendre comme référence Sosa")
        born = f"<p>Naissance en {1990 - 28 * (n + 1).bit_length() + n % 9} à {s.word(n % 11)}.</p>"
        return f"{born}<h2>Parents</h2>{parents}{child} {pick} {link(f'/base?lang=fr&m=N{extra}', 'Noms')}"

    numbers = {key: n for n, (key, _) in enumerate(people)}
    s.section(
        "/base?lang=fr&m=N", "Noms", [s.add(f"/base?lang=fr&p={k}", t, sheet(numbers[k])) for k, t in people], 200
    )

    @s.route("/base")
    def with_reference(request):
        if "iz" not in request.query:
            return None
        root, n = request.number("iz") % 130, numbers.get(request.query.get("p"))
        note = f"<p>Référence Sosa : {to(root, f'&iz={root}')}</p>"
        if n is None:
            return Page("Noms", note + items(to(k, f"&iz={root}") for k in range(130)))
        return Page(people[n][1], note + sheet(n, f"&iz={root}"))


@site("endless", "ru")
def tv_guide_beyond_its_week(s):
    """A television guide with one week of listings for each channel, and date tabs that run on in both directions."""
    first, channels = date(2026, 12, 28), []
    shows = s.articles("/program/{n}/", 50, 1)
    s.section("/programs/", "Передачи", shows)
    for n in range(12):
        week = [f"/channel/{n}/?date={first + timedelta(k)}" for k in range(7)]
        s.real.update(week)
        channels.append(s.add(f"/channel/{n}/about/", s.title(n, 2), s.prose(n, 1) + link(week[3], "Программа")))
    s.section("/channels/", "Каналы", channels)

    @s.route(r"/channel/(\d|1[01])/")
    def listings(request, n):
        day, name = date.fromisoformat(request.query.get("date", str(first))), s.title(int(n), 2)
        tabs = items(link(f"?date={d}", f"{d:%d.%m}") for d in (day + timedelta(k) for k in range(-3, 4)))
        if 0 <= (day - first).days < 7:
            body = table((f"{6 + k * 2}:00", show) for k, show in enumerate(s.random((n, day)).sample(shows, 9)))
        else:
            body = f"<p>Канал {name} пока не предоставил программу на {day:%d.%m.%Y}.</p>"
        popular = f"<h2>Смотрите также</h2>{items(s.random((day, n, 1)).sample(shows, 4))}"
        return Page(f"{name}: программа передач на {day:%d.%m.%Y}", tabs + body + popular)
