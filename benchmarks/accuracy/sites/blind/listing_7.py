"""Sites whose real pages look much alike, and sites that bury theirs among views and empty answers."""

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "hi", semantic=False)
def village_census_rows(s):
    """A village's page is a shared account with its name and figures set in, under codes of district and village."""
    districts = []
    for d in range(6):
        villages = []
        for n in range(50):
            name, chance = s.word(d * 50 + n), s.random((d, n))
            text = f"<p>{name} गाँव में {chance.randrange(40, 900)} परिवार हैं। {s.paragraph('account')}</p>"
            figures = table((label, chance.randrange(4000)) for label in ("पुरुष", "महिला", "बच्चे"))
            villages.append(s.add(f"/data/village.aspx?d={d}&v={d * 900 + n}", name, text + figures))
        districts.append(s.paged(f"/data/district.aspx?d={d}", s.title(d, 1), villages, 50)[0])
    s.section("/data", "जिले", districts)
    s.route(r"/data/village\.aspx")(lambda r: s.page(r.target) or Page("गाँव", f"<p>{s.paragraph('account')}</p>"))


@site("real")
def doxygen_member_stubs(s):
    """Each class has the same inherited members and one signature of its own, which is nearly all links."""
    kinds = [s.add(f"/api/type_{n}.html", s.word(n), s.prose(n, 1)) for n in range(12)]
    inherited = table((kinds[n], f"{s.word(30 + n)}()", s.sentence(n)) for n in range(12))
    classes = []
    for n in range(220):
        name, (a, b, c) = f"{s.word(100 + n).title()}Event", s.random(n).sample(kinds, 3)
        body = f"<code>{a} {name}({b}, {c})</code><h2>Inherited members</h2>{inherited}"
        classes.append(s.add(f"/api/class{name}.html", f"{name} Class Reference", body))
    s.section("/api/annotated.html", "Classes", classes, 300)


@site("real", "th")
def monthly_reports_in_viewers(s):
    """Each office's monthly report is a numbered heading and an embedded document, linked only to the month after."""
    firsts = []
    for office in range(4):
        reports = []
        for n in range(72):
            year, month = 2560 + n // 12, n % 12 + 1
            file = f"https://files.example/{s.random((office, n)).getrandbits(64):x}.pdf"
            viewer = f'<object data="{file}" type="application/pdf"></object>'
            reports.append(s.add(f"/report/{office}/{year}/{month}", f"{s.word(office)} {month}/{year}", viewer))
        s.chain(reports)
        firsts.append(reports[0])
    s.section("/report", "รายงาน", firsts)
    s.route(r"/report/\d+/(\d+)/(\d+)")(lambda r, y, m: s.page(r.path) or Page(f"รายงาน {m}/{y}", "<p>ไม่พบเอกสาร</p>"))


@site("real", "es", semantic=False)
def songs_with_chord_sheets(s):
    """A song has its words, a sheet with its chords and a translation, each one parameter from the others."""
    songs = []
    for n in range(90):
        base, lines = f"/cancion.php?id={n}", [s.sentence((n, k), 6) for k in range(12)]
        chords = (" ".join(s.random((n, k)).sample("Do Re Mi Fa Sol Lam Sim".split(), 3)) for k in range(12))
        sheet = "\n".join(f"{chord}\n{line}" for chord, line in zip(chords, lines, strict=True))
        pairs = table((line, s.slug((n, line)).replace("-", " the ")) for line in lines)
        tabs = s.add(f"{base}&ver=acordes", f"{s.title(n)} (acordes)", f"<pre>{sheet}</pre>")
        translation = s.add(f"{base}&ver=ingles", f"{s.title(n)} (traducción)", pairs)
        songs.append(s.add(base, s.title(n), f"<p>{'<br>'.join(lines)}</p>{tabs} {translation}"))
    s.section("/canciones", "Canciones", songs, 30)


@site("real", "zh", semantic=False)
def train_numbers_and_stops(s):
    """A train's page is a table of linked stations and times, and a station's page is a list of linked trains."""
    stations, calls = [s.add(f"/zhan/{n}.htm", f"{s.word(n)}站") for n in range(50)], [[] for _ in range(50)]
    for n in range(280):
        chance, train = s.random(n), s.add(f"/checi/G{n + 101}.htm", f"G{n + 101}次")
        stops = chance.sample(range(50), 5)
        train.body = table((k + 1, stations[at], f"{8 + k:02}:{chance.randrange(60):02}") for k, at in enumerate(stops))
        for at in stops:
            calls[at].append(train)
    for station, trains in zip(stations, calls, strict=True):
        station.body = items(trains)
    s.section("/zhan/", "车站", stations, 50)


@site("endless", "de", semantic=False)
def gitlab_empty_project_tabs(s):
    """Every project has tabs that are empty but for a shared explanation, though a few have real issues."""
    projects, tabs = s.articles("/gruppe/{slug}", 70, 2), ("issues", "merge_requests", "pipelines", "snippets", "tags")
    s.section("/explore", "Projekte", projects)
    for n, project in enumerate(projects):
        project.body += items(link(f"{project.target}/-/{tab}", tab) for tab in tabs)
        if n % 12 == 11:
            issues = s.articles(f"{project.target}/-/issues/{{n}}", 8, 1)
            s.paged(f"{project.target}/-/issues", f"issues · {project.title}", issues)

    @s.route(f"(/gruppe/[^/]+)/-/({'|'.join(tabs)})")
    def empty(request, target, tab):
        if s.page(request.path) or not (project := s.page(target)):
            return None
        return Page(f"{tab} · {project.title}", f"<h4>Hier gibt es noch nichts</h4><p>{s.paragraph(tab)}</p>{project}")


@site("endless", "en")
def shopify_vendor_queries(s):
    """A shop titles a list with whatever maker is asked for, and its articles name many that it no longer sells."""
    goods, posts = s.articles("/products/{slug}", 120, 1), s.articles("/blogs/news/{slug}", 60, 2)
    makers = [
        s.add(f"/collections/vendors?q={s.word(n)}", s.word(n).title(), "<p>6 products</p>" + items(goods[n::20]))
        for n in range(20)
    ]
    s.section("/pages/brands", "Brands", makers)
    s.section("/blogs/news", "News", posts)
    for n, post in enumerate(posts):
        post.body += items(link(f"/collections/vendors?q={s.word(k)}", s.word(k)) for k in range(n * 4, n * 4 + 4))

    @s.route("/collections/vendors")
    def vendor(request):
        name = request.query.get("q", "").replace("<", "").title()
        empty = f"<p>0 products</p><h2>No products found</h2><h3>Popular picks</h3>{items(goods[:4])}"
        return s.page(request.target) or Page(name, empty)


@site("endless", "el", semantic=False)
def phpbb_neighbour_views(s):
    """Each topic can be shown backwards, for printing, and under its neighbour's number with a word for the way."""
    topics, posts = [], {}
    for n in range(1, 91):
        posts[n] = [f"<div><b>{s.word(k)}</b><p>{s.paragraph((n, k))}</p></div>" for k in range(4)]
        ways = ("view=next", "view=previous", "view=print", "st=0&sk=t&sd=d")
        tools = items(link(f"/viewtopic.php?t={n}&{way}", s.word(20 + k)) for k, way in enumerate(ways))
        topics.append(s.add(f"/viewtopic.php?t={n}", s.title(n), "".join(posts[n]) + tools))
    s.section("/viewforum.php?f=2", "Συζητήσεις", topics, 25)

    @s.route(r"/viewtopic\.php")
    def topic(request):
        n = request.number("t") + {"next": 1, "previous": -1}.get(request.query.get("view"), 0)
        if n not in posts:
            return Page("Πληροφορίες", "<p>Δεν υπάρχει τέτοιο θέμα.</p>", status=404)
        if request.query.get("view") == "print":
            return Page(s.title(n), "<p>Σελίδα 1 από 1</p>" + "<hr>".join(posts[n]))
        return Page(s.title(n), "".join(posts[n][::-1])) if "sd" in request.query else topics[n - 1]


@site("endless", "pl")
def moodle_enrolment_walls(s):
    """Open courses have real lessons; each lesson of a closed course gives the same refusal under its own name."""
    courses = s.articles("/course/view.php?id={n}", 40, 2)
    s.section("/course/index.php", "Kursy", courses)
    for c, course in enumerate(courses):
        lessons = {n: f"/mod/page/view.php?id={n}" for n in range(c * 10, c * 10 + 10)}
        course.body += items(link(target, s.title(n)) for n, target in lessons.items())
        for n, target in lessons.items() if c % 5 == 4 else ():
            s.add(target, s.title(n), s.prose(n, 1) + str(course))

    @s.route(r"/mod/page/view\.php")
    def lesson(request):
        n = request.number("id")
        if not 0 <= n < 400:
            return Page("Błąd", status=404)
        refusal = f"{courses[n // 10]}<p>Goście nie mają dostępu do tego kursu. Zaloguj się.</p>"
        return s.page(request.target) or Page(s.title(n), refusal + form("Login", "Hasło", "Zaloguj"))


@site("endless", "ja")
def widening_search_radius(s):
    """Each clinic links to a search around it that can be widened by a kilometre for ever, with distances shown."""
    clinics = s.articles("/clinic/{n}", 100, 2)
    s.section("/clinic", "医院一覧", clinics)
    for n, clinic in enumerate(clinics):
        clinic.body += link(f"/search?lat=35.{n:03}&km=1", "周辺を検索")
    s.tolerated.append(r"^/search\?(km=1&|.*km=1$)")

    @s.route("/search")
    def around(request):
        tail, km = request.query.get("lat", "")[3:], request.number("km")
        at = int(tail) if tail.isdecimal() else 0
        near = sorted((abs(n - at), n) for n in range(100) if abs(n - at) <= km * 2)[:10]
        found = items(f"{clinics[n]} {gap / 2}km" for gap, n in near)
        return Page(
            "検索結果", f"<p>半径{km}km</p>{found}" + link(f"/search?lat=35.{at:03}&km={km + 1}", "範囲を広げる")
        )
