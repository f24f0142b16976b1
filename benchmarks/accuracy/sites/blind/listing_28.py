"""Sites of water boards, town halls, museums, districts, interfaces, colleges, buses, libraries and manufacturers."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "fr", semantic=False)
def tap_water_shared_between_communes(s):
    """A water board's page for each commune, whose analysis is that of its whole network, beside absent archives."""
    communes = []
    for n in range(180):
        name, chance = f"Saint-{s.word(n).capitalize()}", s.random(n // 30)
        rows = [(what, f"{chance.uniform(0, 30):.2f} mg/L") for what in ("Nitrates", "Sulfates", "Calcium", "Sodium")]
        body = f"<p>Commune : {name} ({61001 + n}). Réseau : {s.title(n // 30, 1)}</p>{table(rows)}"
        body += f"<p>Eau conforme aux exigences de qualité. Aucune anomalie trouvée.</p>{s.prose('advice', 3)}"
        body += items(link(f"/qualite/{61001 + n}/bilan-{year}", f"Bilan {year}") for year in (2022, 2023))
        communes.append(s.add(f"/qualite/{61001 + n}", f"Qualité de l'eau à {name}", body))
        if n % 6 == 0:
            facts = table([("Prélèvements", 8 + n % 23), ("Conformité", f"{100 - n % 7} %")])
            s.add(f"/qualite/{61001 + n}/bilan-2023", f"Bilan 2023 de {name}", facts + str(communes[-1]))
    s.section("/qualite", "Mon eau", communes, 60)

    @s.route(r"/qualite/(\d{5})/bilan-(\d{4})")
    def report(r, code, year):
        if not (commune := s.page(f"/qualite/{code}")):
            return None
        name = commune.title.partition(" à ")[2]
        said = f"<p>Le bilan {year} n'est pas disponible pour la commune de {name}.</p>{commune}"
        return s.page(r.path) or Page(f"Bilan {year} de {name}", said)


@site("real", "zh", semantic=False)
def mayors_mailbox_with_stock_replies(s):
    """A mayor's mailbox of short letters with one stock reply and a rating form, some withheld and some taken down."""
    entries = []
    for n in range(240):
        target, day = f"/hdjl/szxx/detail.shtml?mailId={880000 + n * 17}", date(2024, 9, 1) - timedelta(n)
        title = ("咨询", "投诉", "建议", s.title(n, 2))[n % 4]
        if n % 5 != 3:
            reply = f"尊敬的网民：您好！来信收悉，已转有关部门办理。{s.paragraph('reply', 5)}"
            rows = [("来信时间", day), ("来信内容", s.sentence(n, 9)), ("办理状态", "已办结"), ("回复内容", reply)]
            s.add(target, "信件详情", table([("标题", title), *rows]) + form("满意度", "查询码", "验证码", "提交评价"))
        entries.append(f"{link(target, title)} {day}")
    s.section("/hdjl/szxx/index.shtml", "市长信箱", entries, 15, "/hdjl/szxx/index_{}.shtml")

    @s.route("/hdjl/szxx/detail.shtml")
    def letter(r):
        if r.number("mailId") % 2:
            return s.page(r.target) or Page("信件详情", "<p>该信件不公开，请输入查询码。</p>" + form("查询码", "查询"))
        return s.page(r.target) or Page("信件详情", "<p>该信件不存在或已被删除。</p>")


@site("real", "el")
def emuseum_sherds_without_pictures(s):
    """An eMuseum of pottery sherds with one title and no picture, linked again with their place in each list."""
    sherds, places = [], []
    for n in range(200):
        facts = [("Αρ. ευρετηρίου", f"Π {4100 + n * 3}"), ("Υλικό", "Πηλός"), ("Θέση", s.title(n % 8, 1))]
        facts.append(("Διαστάσεις", f"{2 + n * 7 % 53 / 10:.1f} x {1 + n * 11 % 47 / 10:.1f} εκ."))
        target = f"/objects/{7000 + n}/ostrako"
        body = f'<img src="/assets/noimage.png" alt=""><p>Η εικόνα δεν είναι διαθέσιμη</p>{table(facts)}'
        body += link(f"/objects/{7000 + n}/ostrako/addtofavorites", "Προσθήκη στα αγαπημένα")
        sherds.append(s.add(target, "Όστρακο", body, head=f'<link rel="canonical" href="{s.origin}{target}">'))
    for k in range(8):
        base = f"/sites/{k + 1}/objects"
        shown = items(
            link(f"{page.target}?ctx={k * 7919:08x}&idx={n}", "Όστρακο") for n, page in enumerate(sherds[k::8])
        )
        views = items(link(f"{base}?view={view}", text) for view, text in (("list", "Λίστα"), ("images", "Εικόνες")))
        places.append(s.add(base, s.title(k, 1), views + shown))
    s.section("/objects", "Αντικείμενα", sherds, 12)
    s.section("/sites", "Θέσεις", places)
    s.route(r"/objects/\d+/ostrako/addtofavorites")(lambda r: redirect(f"/login?next={r.path}"))
    s.route("/login")(lambda r: Page("Σύνδεση", form("Όνομα χρήστη", "Κωδικός", "Σύνδεση")))


@site("real", "hi")
def s3waas_utilities_of_three_lines(s):
    """An Indian district site of three-line banks and schools, whose notice and document drawers are mostly empty."""
    groups = []
    for k, kind in enumerate(("बैंक", "विद्यालय", "अस्पताल", "डाकघर", "थाना")):
        places = []
        for n in range(32):
            town = s.word(n)
            body = (
                f"<p>{town}</p><p>फोन : {'उपलब्ध नहीं' if n % 3 else f'0542-25{k}{n:03}'}</p><p>पिनकोड: {221001 + n}</p>"
            )
            places.append(s.add(f"/public-utility/{kind}-{town}/", f"{kind} {town}", body))
        base = f"/public-utility-category/{kind}/"
        groups.append(s.paged(base, kind, places, 10, base + "page/{}/")[0])
    s.section("/public-utilities/", "जनोपयोगी सेवाएँ", groups)
    names, drawers = [s.word(100 + n) for n in range(24)], []
    for n, name in enumerate(names):
        for folder in ("notice_category", "past-notices"):
            drawers.append(link(f"/{folder}/{name}/", name if folder == "notice_category" else f"{name} (पुरालेख)"))
            if n % 4 == 0:
                notice = s.add(f"/notice/{s.slug((n, folder))}/", s.title((n, folder)), s.sentence((n, folder)))
                rows = [("शीर्षक", "आरंभ तिथि"), (notice, f"{n + 1:02}/03/2024")]
                s.add(f"/{folder}/{name}/", name, form("खोजें", "फ़िल्टर") + table(rows))
    s.section("/notices/", "सूचनाएँ", drawers, 50)

    @s.route("/(?:notice_category|past-notices)/([^/]+)/")
    def drawer(r, name):
        rows = [("शीर्षक", "आरंभ तिथि"), ("क्षमा करें, इस श्रेणी से कोई सूचना मेल नहीं खाती।",)]
        return s.page(r.path) or (Page(name, form("खोजें", "फ़िल्टर") + table(rows)) if name in names else None)


@site("real")
def api_operations_with_try_it_forms(s):
    """An API reference of look-alike operations with try-it forms, where dead links answer with the introduction."""
    verbs = {"Create": "POST", "Search": "GET", "Compare": "GET", "Print": "POST", "Delete": "DELETE", "Edit": "PATCH"}
    things = (
        "cart login session invoice calendar tag filter comment password subscription order feed label page".split()
    )
    errors = table([(401, "You must log in."), (403, "Access denied."), (404, "Not found."), (500, "Server error.")])
    groups, intro = [], s.prose("introduction", 4)
    for thing in things:
        operations = []
        for verb, method in verbs.items():
            body = f"<pre>{method} /v2/{thing}s/{verb.lower()}</pre><p>{verb} {thing}s of the current account.</p>"
            body += form("API key", f"{thing}_id", "Try it!") + f"<h2>Responses</h2>{errors}"
            body += f"<p>See also {link(f'/reference/{verb.lower()}-{thing}-v1', 'the earlier version')}.</p>"
            body += link(f"/suggest-edits/{thing}/{verb.lower()}", "Suggest edits")
            operations.append(s.add(f"/reference/{thing}/{verb.lower()}", f"{verb} {thing}s", body))
        groups.append(s.add(f"/reference/{thing}", f"{thing.capitalize()}s", items(operations)))
    first = s.add("/reference", "API reference", intro + items(groups))
    s.menu.append(first)
    s.route("/reference/.+")(lambda r: s.page(r.path) or first)
    s.route("/suggest-edits/.+")(lambda r: Page("Log in to suggest edits", form("Email", "Password", "Log in")))


@site("endless", semantic=False)
def banner_terms_before_and_after_the_catalogue(s):
    """A college's class schedule by subject and term, with arrows to any term, and sections found only in old ones."""
    subjects, terms = ("BIO", "CHE", "ENG", "HIS", "MTH", "PHY"), ("Spring", "Summer", "Fall")
    held = {}

    def address(subject, at):
        return f"/pls/prod/bwckschd.p_get_crse?subj_in={subject}&term_in={at // 3}{at % 3 + 1}0"

    for k, subject in enumerate(subjects):
        for at in range(2018 * 3, 2025 * 3):
            if at % 3 != 1 and not (k % 2 and at // 3 == 2021):
                held[subject, at] = []
                for n in range(3):
                    crn, name = 10000 + at % 100 * 100 + k * 10 + n, f"{subject} {101 + n} - {s.title((k, n))}"
                    facts = [("Term", f"{terms[at % 3]} {at // 3}"), ("CRN", crn), ("Instructor", s.title(crn, 2))]
                    target = f"/pls/prod/bwckschd.p_disp_detail_sched?crn_in={crn}"
                    s.add(target, "Detailed Class Information", f"<b>{name}</b>{table(facts)}{s.prose((k, n), 1)}")
                    held[subject, at].append(link(target, f"{name} - {crn}"))
    s.real.update(address(*key) for key in held)
    s.section("/schedule", "Class schedule", [link(address(subject, 2024 * 3 + 2), subject) for subject in subjects])

    @s.route("/pls/prod/bwckschd.p_get_crse")
    def schedule(r):
        subject, (year, term) = r.query["subj_in"], divmod(r.number("term_in") // 10, 10)
        at = year * 3 + term - 1
        shown = held.get((subject, at))
        body = items(shown) if shown else "<p>No classes were found that meet your search criteria</p>"
        body += link(address(subject, at - 1), "Previous term") + " " + link(address(subject, at + 1), "Next term")
        return Page(f"Class Schedule Listing: {subject}, {terms[at % 3]} {at // 3}", body)


@site("endless", "de")
def departure_boards_lead_to_every_trip(s):
    """A bus network of thin stop pages, whose departure boards and trips link to each other at ever later times."""
    names = [f"{s.word(n).capitalize()}straße" for n in range(144)]
    stops = []
    for n, name in enumerate(names):
        facts = table([("Linie", link(f"/linien/{n // 12 + 1}", n // 12 + 1)), ("Tarifzone", 100 + n % 4)])
        board = link(f"/bin/stboard.exe/dn?input={n}&time=28800000", "Abfahrten")
        stops.append(s.add(f"/haltestellen/{900100 + n}", name, facts + board))
    lines = [s.add(f"/linien/{k + 1}", f"Linie {k + 1}", items(stops[k * 12 : k * 12 + 12])) for k in range(12)]
    s.section("/linien", "Linien", lines)
    s.tolerated.append(r"^/bin/stboard(?=.*time=28800000\b)")

    def clock(minutes):
        day = date(1970, 1, 1) + timedelta(minutes // 1440 % 99999)
        return f"{day:%d.%m.%Y} {minutes // 60 % 24:02}:{minutes % 60:02}"

    @s.route("/bin/stboard.exe/dn")
    def departures(r):
        n, at = r.number("input") % 144, r.number("time")
        trips = ((t, f"/bin/traininfo.exe/dn?line={n // 12}&start={t - n % 12 * 2}") for t in range(at, at + 100, 20))
        rows = ((clock(t), link(trip, f"Bus {n // 12 + 1}"), names[n // 12 * 12 + 11]) for t, trip in trips)
        later = link(f"/bin/stboard.exe/dn?input={n}&time={at + 100}", "später")
        return Page(f"Abfahrt {names[n]}", table(rows) + later)

    @s.route("/bin/traininfo.exe/dn")
    def run(r):
        line, at = r.number("line") % 12, r.number("start")
        calls = ((line * 12 + k, at + k * 2) for k in range(12))
        rows = ((link(f"/bin/stboard.exe/dn?input={n}&time={t + 1}", names[n]), clock(t)) for n, t in calls)
        return Page(f"Fahrtinformation Bus {line + 1}", table(rows))


@site("endless", "th", semantic=False)
def thesis_list_pads_itself_with_numbered_rows(s):
    """A university's hand-made list of theses that prints ten numbered rows on every page, even when they are blank."""
    theses = []
    for n in range(263):
        facts = [("ชื่อเรื่อง", s.title(n, 5)), ("ผู้วิจัย", s.title((n, 1), 2)), ("ปีการศึกษา", 2567 - n // 20)]
        theses.append(facts)
    s.real.update(f"/thesis/detail.php?id={n + 1}" for n in range(263))
    s.real.update(["/thesis/list.php", *(f"/thesis/list.php?Page={n}" for n in range(2, 28))])
    s.tolerated.append(r"\?Page=1$")
    s.menu.append(link("/thesis/list.php", "วิทยานิพนธ์"))

    def facts_of(n):
        return theses[n - 1] if 1 <= n <= 263 else [(label, "") for label, _ in theses[0]]

    s.route("/thesis/detail.php")(lambda r: Page("รายละเอียดวิทยานิพนธ์", table(facts_of(r.number("id")))))

    @s.route("/thesis/list.php")
    def listing(r):
        page = max(r.number("Page"), 1)
        numbers = range(page * 10 - 9, page * 10 + 1)
        rows = ((n, facts_of(n)[0][1], link(f"/thesis/detail.php?id={n}", "รายละเอียด")) for n in numbers)
        pager = " ".join(link(f"/thesis/list.php?Page={n}", f"[{n}]") for n in range(max(page - 2, 1), page + 3))
        return Page("วิทยานิพนธ์", f"{table(rows)}<p>ทั้งหมด 263 รายการ หน้า {page}</p>{pager}")


@site("endless", "es")
def shelf_browser_goes_round_and_round(s):
    """A library's virtual shelf, which slides from any book round the collection while its offset keeps growing."""
    books = []
    for n in range(210):
        facts = table([("Autor", s.title((n, 1), 2)), ("Signatura", f"{860 + n / 10:.1f}"), ("Estado", "Disponible")])
        shelf = link(f"/estanteria/b{1040000 + n}/0", "Ver libros cercanos")
        books.append(s.add(f"/record=b{1040000 + n}~S1*spi", s.title(n), facts + shelf))
    s.section("/novedades", "Novedades", books[::3], 25)
    s.tolerated.append(r"^/estanteria/b\d+/0$")

    @s.route(r"/estanteria/b(104\d{4})/(-?\d{1,9})")
    def browse(r, record, offset):
        at, moved = int(record) - 1040000, int(offset)
        shown = table((f"{860 + k % 210 / 10:.1f}", books[k % 210]) for k in range(at + moved - 3, at + moved + 4))
        steps = (link(f"/estanteria/b{record}/{moved + by}", text) for by, text in ((-7, "◀"), (7, "▶")))
        return Page("Estantería virtual", f"<p>Explorando a partir de {books[at]}</p>{shown}{' '.join(steps)}")


@site("endless", "ja")
def cut_to_length_part_numbers(s):
    """A maker of shafts whose catalogue pages are thin, and whose part numbers can be stepped to any length."""
    shafts = []
    for n in range(130):
        series, width = f"SF{'JGKMU'[n % 5]}{'ABCDEFGHIJKLM'[n // 10]}{n % 10 // 5 * 4 + 6}", n % 10 // 5 * 4 + 6
        facts = table(
            [("型式", series), ("軸径", f"{width}mm"), ("材質", s.word(n % 5)), ("表面処理", s.word(9 + n // 10))]
        )
        shafts.append(s.add(f"/products/{series}/", f"リニアシャフト {series}", facts + s.prose("care", 2)))
    s.section("/products/", "製品情報", shafts, 30)

    @s.route(r"/products/(SF\w+)(?:-L(\d{1,7})-F(\d{1,7}))?/")
    def configured(r, series, length, thread):
        if not (page := s.page(f"/products/{series}/")):
            return None
        length, thread = int(length or 100), int(thread or 10)
        steps = {"全長 +1": (1, 0), "全長 -1": (-1, 0), "ねじ長 +1": (0, 1), "ねじ長 -1": (0, -1)}
        sizes = {text: (length + a, thread + b) for text, (a, b) in steps.items()}
        moves = items(link(f"/products/{series}-L{a}-F{b}/", text) for text, (a, b) in sizes.items() if a > 0 and b > 0)
        quote = table(
            [("全長", f"{length}mm"), ("ねじ長", f"{thread}mm"), ("単価", f"{400 + length * 3 + thread * 8}円")]
        )
        return Page(page.title, f"{page.body}<h2>寸法を指定</h2>{quote}{moves}")
