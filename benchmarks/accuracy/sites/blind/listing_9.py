"""Portals, markets, registers, schools and repositories whose addresses say little of which pages are real."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "pl", semantic=False)
def nuke_stories_under_sid(s):
    """A PHP-Nuke portal where `sid` numbers the stories, and `file` chooses a story, a printout or a mail form."""
    base, stories = "/modules.php?name=News", []
    for n in range(1, 171):
        tools = {"print": "Wersja do druku", "friend": "Wyślij znajomemu"}
        bar = items(link(f"{base}&file={file}&sid={n}", text) for file, text in tools.items())
        stories.append(s.add(f"{base}&file=article&sid={n}", s.title(n, 4), s.prose(n, 2) + bar))
    s.section(base, "Aktualności", stories, 10, base + "&pagenum={}")
    s.frame = lambda _, page: (
        f"<html><head><title>{s.brand}</title></head><body>"
        + table([(items(s.menu), f'<font class="title"><b>{page.title}</b></font>{page.body}', s.sidebar)])
        + f"{s.footer}</body></html>"
    )

    @s.route(r"/modules\.php")
    def module(request):
        n, file = request.number("sid"), request.query.get("file")
        story = s.page(f"{base}&file=article&sid={n}")
        if story and file == "print":
            source = f"<p>Artykuł pochodzi z {s.brand}: {link(story.target, story.target)}</p>"
            return Reply(f"<title>{s.brand} - {story.title}</title><b>{story.title}</b>{s.prose(n, 2)}{source}")
        if story and file == "friend":
            fields = form("Twoje imię", "Twój e-mail", "E-mail znajomego", "Wyślij")
            return Page("Wyślij znajomemu", f"<p>Wyślesz artykuł <b>{story.title}</b> do znajomego.</p>{fields}")
        return None


@site("real", "ar")
def withdrawn_ads_with_suggestions(s):
    """A classifieds site where a deleted ad answers 200 with one line of apology and eight other ads."""
    ads = {n: s.add(f"/ad/{n}", s.title(n, 4)) for n in range(7000, 7240) if n % 4}

    def suggestions(key):
        chosen = s.random(key).sample(sorted(ads), 8)
        return "<h2>إعلانات مشابهة</h2>" + items(f"{ads[n]} <p>{s.sentence(n)}</p> {n % 97 * 50} ريال" for n in chosen)

    for n, ad in ads.items():
        older = link(f"/ad/{n - 1}", "الإعلان السابق")
        ad.body = f"<p>{s.sentence(n)}</p><p>{n % 97 * 50} ريال</p><p>جوال 055{n * 731}</p>{older}{suggestions(n)}"
    s.section("/haraj", "كل الإعلانات", list(ads.values()))

    @s.route(r"/ad/(\d+)")
    def withdrawn(_, n):
        if int(n) in ads:
            return None
        return Page("الإعلان غير موجود", f"<p>عذراً، تم حذف الإعلان رقم {n} أو انتهت صلاحيته.</p>{suggestions(n)}")


@site("real")
def etchings_under_print(s):
    """A dealer in etchings whose works live under /print/, while /essay/N/print/ is an essay's printout."""
    works = []
    for n in range(150):
        chance = s.random(n)
        facts = [
            ("Artist", s.title(("artist", n % 14), 2)),
            ("Medium", chance.choice(["Etching", "Woodcut", "Lithograph"])),
            ("Plate", f"{chance.randint(90, 400)} x {chance.randint(90, 400)} mm"),
        ]
        body = f'<img src="/plates/{n}.jpg" alt="">{table(facts)}' + link(f"/print/{n}/?frame=oak", "See it framed")
        works.append(s.add(f"/print/{n}/", s.title(n), body))
    essays = s.articles("/essay/{n}/", 40, 4)
    for essay in essays:
        essay.body += link(f"{essay.target}print/", "Print")
    s.section("/print/", "Prints", works)
    s.section("/essay/", "Essays", essays)

    @s.route(r"(/print/\d+/)")
    def framed(request, own):
        work, wood = s.page(own), request.query.get("frame")
        woods = items(link(f"{own}?frame={name}", name) for name in ("oak", "walnut", "black", "gilt"))
        return Page(work.title, f'<div class="framed">{work.body}</div>{woods}') if work and wood else None

    @s.route(r"(/essay/\d+/)print/")
    def printout(_, own):
        essay = s.page(own)
        return essay and Reply(f"<title>{essay.title}</title><h1>{essay.title}</h1>{s.prose(own, 4)}")


@site("real", "hi", semantic=False)
def crop_prices_in_some_markets(s):
    """A farm price site that links every crop in every market, though most markets trade only a few of them."""
    crops = ("गेहूं", "धान", "चना", "सरसों", "मक्का", "प्याज", "आलू", "टमाटर", "सोयाबीन", "कपास", "मूंग", "लहसुन")
    markets, empty = [], {}
    for market in range(40):
        name, entries = f"{s.word(market)} मंडी", []
        for number, crop in enumerate(crops):
            own, title = f"/bhav/{market}/{number}", f"{name} में {crop} का भाव"
            chance, head = s.random(own), ("तारीख", "न्यूनतम", "अधिकतम")
            if chance.random() < 0.3:
                rows = [(f"{day}/03/2026", chance.randint(1800, 2400), chance.randint(2400, 3100)) for day in (9, 10)]
                s.add(own, title, table([head, *rows]) + s.prose("advice", 2))
            else:
                empty[own] = Page(title, table([head, ["कोई डेटा उपलब्ध नहीं है"]]) + s.prose("advice", 2))
            entries.append(link(own, crop))
        markets.append(s.add(f"/mandi/{market}", name, s.prose(market, 1) + items(entries)))
    s.section("/mandi", "मंडियां", markets)
    s.route(r"/bhav/.*")(lambda request: empty.get(request.path))


@site("real", "el")
def parliament_sittings_under_session(s):
    """A parliament whose sittings share one title and are told apart by a `session` code that looks like a token."""
    sittings = []
    for n in range(190):
        day, code = date(2023, 1, 9) + timedelta(n * 3), f"{s.random(n).getrandbits(128):032x}"
        own = f"/Praktika/Synedriasi?session={code}"
        agenda = items(s.sentence((n, point)) for point in range(1 + n % 4))
        sizes = " ".join(link(f"{own}&fontsize={size}", text) for size, text in (("small", "Α-"), ("large", "Α+")))
        body = f"<p>{sizes}</p><p>Συνεδρίαση {n + 1}, {day:%d/%m/%Y}</p>{s.prose('standing orders', 2)}{agenda}"
        s.add(own, "Συνεδριάσεις Ολομέλειας", body)
        sittings.append(link(own, f"{day:%d/%m/%Y}"))
    s.section("/Praktika", "Πρακτικά", sittings, 10, "/Praktika?pageNo={}")


@site("endless", "th")
def quiz_answers_in_the_path(s):
    """A study site whose lessons each start a test that carries all the answers so far in its path."""
    lessons = s.articles("/lesson/{n}", 90, 2)
    for n, lesson in enumerate(lessons, 1):
        lesson.body += link(f"/quiz/{n}/q", "ทำแบบทดสอบ")
    s.section("/lesson", "บทเรียน", lessons)
    s.tolerated.append(r"^/quiz/\d+/q$")

    @s.route(r"/quiz/(\d+)/q([a-d]{0,15})")
    def quiz(_, n, answers):
        lesson, step = s.page(f"/lesson/{n}"), len(answers)
        score = sum(given == s.random((n, at)).choice("abcd") for at, given in enumerate(answers))
        choices = items(link(f"/quiz/{n}/q{answers}{key}", s.title((n, step, key))) for key in "abcd")
        question = f"<h2>ข้อ {step + 1} จาก 15</h2><p>{s.sentence((n, step))}</p>{choices}" if step < 15 else ""
        return lesson and Page(f"แบบทดสอบ {lesson.title}", f"<p>คะแนนของคุณ {score}/{step}</p>{question}{lesson}")


@site("endless", "fr")
def canteen_weeks_across_holidays(s):
    """A school canteen whose menus are linked only week to week, across empty summers and on into empty years."""
    first, days = date(2023, 9, 4), ("Lundi", "Mardi", "Jeudi", "Vendredi")
    mondays = (first + timedelta(weeks=n) for n in range(148))
    served = {monday for monday in mondays if monday.month not in (7, 8)}
    s.real.update(f"/cantine/semaine/{monday}" for monday in served)
    s.menu.append(link(f"/cantine/semaine/{max(served)}", "Menus de la cantine"))
    s.home.body += "<p>Retrouvez tous les menus de la cantine, de septembre 2023 à juin 2026.</p>"
    s.section("/actualites", "Actualités", s.articles("/actualites/{slug}", 25))

    @s.route(r"/cantine/semaine/(\d{4}-\d\d-\d\d)")
    def week(_, text):
        try:
            monday = date.fromisoformat(text)
            steps = {"Semaine précédente": -7, "Semaine suivante": 7}
            bar = items(link(f"/cantine/semaine/{monday + timedelta(by)}", words) for words, by in steps.items())
        except (ValueError, OverflowError):
            return None
        meals = table((day, *(s.title((text, day, course), 2) for course in range(3))) for day in days)
        body = meals if monday in served else "<p>Aucun menu pour cette semaine.</p>"
        return Page(f"Menus de la semaine du {monday:%d/%m/%Y}", body + bar)


@site("endless", "de", semantic=False)
def journey_planner_earlier_and_later(s):
    """A transport network whose stops link into a planner that offers earlier, later and return trips without end."""
    stops = s.articles("/haltestelle/{n}", 100, 1)
    for n, stop in enumerate(stops):
        stop.body += table([("Linien", f"{n % 12 + 1}, {n % 7 + 20}"), ("Tarifzone", 100 + n % 5)])
        stop.body += link(f"/auskunft?von={n}&nach={(n + 37) % 100}&zeit=1780000000", "Verbindung suchen")
    s.section("/haltestellen", "Haltestellen", stops, 25)

    @s.route("/auskunft")
    def planner(request):
        start, end, moment = request.number("von") % 100, request.number("nach") % 100, request.number("zeit")
        rows = []
        for n in range(4):
            leaves = moment // 60 + n * 17
            times = (f"{minute // 60 % 24:02}:{minute % 60:02}" for minute in (leaves, leaves + 20 + start % 30))
            rows.append((*times, f"Bus {start % 12 + 1}", f"{s.random(leaves).randint(0, 2)} Umstiege", "3,40 €"))
        steps = {"Früher": (start, end, -4080), "Später": (start, end, 4080), "Rückfahrt": (end, start, 7200)}
        bar = items(link(f"/auskunft?von={a}&nach={b}&zeit={moment + by}", text) for text, (a, b, by) in steps.items())
        asked = f"<p>Ihre Suche: von {stops[start]} nach {stops[end]}</p>"
        return Page("Fahrplanauskunft: Suchergebnis", form("Von", "Nach", "Suchen") + asked + table(rows) + bar)


@site("endless")
def weekly_classes_recur_for_ever(s):
    """A community centre where each weekly class has the same page again under every date to come."""
    classes = s.articles("/event/{slug}/", 60, 2)
    for n, page in enumerate(classes):
        day = date(2027, 1, 4) + timedelta(n % 7)
        page.body += f"<p>Every {day:%A} at {9 + n % 11}:00.</p>" + link(f"{page.target}{day + timedelta(7)}/", "Next")
    s.section("/events/", "What's on", classes)
    talks = [s.add(f"/event/talk/{date(2025, 1, 8) + timedelta(weeks=n)}/", s.title(n), s.prose(n)) for n in range(70)]
    s.chain(talks)
    s.menu.append(link(talks[-1].target, "Past talks"))
    s.tolerated.append(r"^/event/[^/]+/2027-01-\d\d/$")

    @s.route(r"(/event/[^/]+/)(\d{4}-\d\d-\d\d)/")
    def occurrence(_, own, text):
        try:
            day = date.fromisoformat(text)
            bar = [link(f"{own}{day + timedelta(7)}/", "Next"), link(own, "See all")]
        except (ValueError, OverflowError):
            return None
        page = s.page(own)
        return page and Page(page.title, f"<p>{day:%A, %B %d, %Y}</p>{s.prose(own, 2)}{items(bar)}")


@site("endless", "ru", semantic=False)
def captcha_reloads_under_poems(s):
    """A poetry site where the link for another captcha picture reloads the poem under a fresh random number."""
    poems = []

    def verses(n):
        def body(_):
            token = s.random(s.requests).getrandbits(40)
            lines = "<br>".join(s.sentence((n, line), 5) for line in range(4 + n % 3 * 4))
            reload = link(f"/stih/{n}/{token}/", "Показать другую картинку")
            check = f'<img src="/kcaptcha/{token}.png" alt=""> {reload}<p>Сколько будет {token % 9} + {token % 7}?</p>'
            return f"<p>{lines}</p><h3>Оставить отзыв</h3>{check}" + form("Имя", "Отзыв", "Код", "Отправить")

        return body

    for n in range(160):
        poem = s.add(f"/stih/{n}/", s.title(n) if n % 3 else "* * *", verses(n))
        poems.append(f"{poem} {s.sentence((n, 0), 5)}")
    s.section("/stihi/", "Стихи", poems)
    s.route(r"(/stih/\d+/)\d+/")(lambda _, own: s.page(own))
