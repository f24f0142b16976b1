"""Sites with a calendar, whose arrows lead on past the last event."""

from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlencode

from babel.dates import format_date

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("endless", "pl")
def empty_months(s):
    """A calendar with events in two years, and empty months before and after. One gap is five months long."""
    busy = [n for n in range(2023 * 12, 2025 * 12) if not 2023 * 12 + 5 <= n < 2023 * 12 + 10]
    events = {n: s.articles(f"/wydarzenie/{n}-{{slug}}", 4, 1) for n in busy}

    def target(n):
        return f"/kalendarz?rok={n // 12}&miesiac={n % 12 + 1}"

    s.real |= set(map(target, busy))
    s.menu.append(link(target(busy[-1]), "Kalendarz"))

    @s.route("/kalendarz")
    def month(request):
        n = request.number("rok") * 12 + request.number("miesiac") - 1
        name = format_date(date(2000, n % 12 + 1, 1), "LLLL", "pl")
        grid = table([range(week, min(week + 7, 31 + n % 2)) for week in range(1, 31, 7)])
        steps = link(target(n - 1), "«") + link(target(n + 1), "»")
        return Page(f"{name} {n // 12}", grid + (items(events[n]) if n in events else "<p>Brak wydarzeń.</p>") + steps)


@site("endless", "tr", semantic=False)
def empty_days(s):
    """A booking calendar for each room, by day and by week, that names the weekday and is always free."""
    rooms = s.articles("/salon/{n}", 6)
    s.section("/salon", "Salonlar", rooms)
    s.section("/haber", "Haberler", s.articles("/haber/{slug}", 100))
    for room in rooms:
        room.body += link(f"{room.target}/gun/2025-06-02", "Takvim")
    s.tolerated.append("/gun/2025-06-02$")

    @s.route(r"/salon/([1-6])/(gun|hafta)/(\d{4}-\d\d-\d\d)")
    def day(_, room, view, text):
        try:
            shown = date.fromisoformat(text)
            near = [shown + timedelta(step) for step in (-7, -1, 1, 7)]
        except (ValueError, OverflowError):
            return None
        steps = items(link(f"/salon/{room}/{kind}/{other}", other.day) for other in near for kind in ("gun", "hafta"))
        hours = table([f"{hour}:00", *["Boş"] * (1 if view == "gun" else 7)] for hour in range(9, 18))
        return Page(f"{rooms[int(room) - 1].title}: {format_date(shown, 'full', 'tr')}", hours + steps)


@site("real", "el")
def busy_calendar(s):
    """A calendar that ends, with an event on every day, in the day's page and nowhere else."""
    days = [date(2024, 1, 1) + timedelta(n) for n in range(366)]
    pages = [s.add(f"/agenda/{day:%Y/%m/%d}", f"{day:%d/%m/%Y}", f"<p>19:30 {s.sentence(day, 6)}</p>") for day in days]
    months = []
    for month in range(1, 13):
        cells = [link(page.target, day.day) for day, page in zip(days, pages, strict=True) if day.month == month]
        months.append(s.add(f"/agenda/2024/{month:02}", f"{month}/2024", table([cells])))
    s.chain(months)
    s.menu.append(months[0])
    s.missing = lambda request: Page(request.path, "<p>Δεν υπάρχουν εκδηλώσεις.</p>")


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


@site("endless", "ar")
def weekly_paper_viewer_stepped_by_day(s):
    """A weekly's scanned issues, behind a viewer that steps by the day and shows a notice on days without an issue."""
    first = date(2023, 1, 5)
    for n in range(90):
        day = first + timedelta(n * 7)
        scans = "".join(f'<img src="/scans/{day}/{k}.jpg" alt="صفحة {k}">' for k in range(1, 9))
        s.add(f"/epaper/{day:%Y/%m/%d}", f"عدد {day:%d/%m/%Y}", f"<p>العدد {1400 + n}: {s.title(n, 5)}</p>{scans}")
    s.menu.append(link(f"/epaper/{first + timedelta(89 * 7):%Y/%m/%d}", "النسخة الورقية"))
    s.section("/news", "أخبار", s.articles("/news/{n}", 45, 2), 15)

    @s.route(r"/epaper/(\d{4})/(\d\d)/(\d\d)")
    def viewer(r, *parts):
        day = date(*map(int, parts))
        if not 1000 < day.year < 9999:
            return None
        page = s.page(r.path) or Page(f"عدد {day:%d/%m/%Y}", "<p>لم يصدر عدد في هذا التاريخ</p>")
        steps = ((-1, "اليوم السابق"), (1, "اليوم التالي"))
        return Page(page.title, page.body + items(link(f"/epaper/{day + timedelta(d):%Y/%m/%d}", w) for d, w in steps))


@site("endless", "fr")
def spip_town_hall_with_weekly_menus_and_an_agenda(s):
    """A SPIP town whose canteen menus, reached only week by week, stop for holidays and go on blank for ever."""
    start, dishes = date(2023, 9, 4), [s.title(("dish", n), 2) for n in range(70)]
    served = {n for n in range(44) if n not in (7, 8, 16, 17, 24, 25, 32, 33)}
    events = {}

    def week(n):
        return f"/spip.php?page=cantine&semaine={start + timedelta(weeks=n)}"

    def canteen(n):
        title = f"Menus de la semaine du {start + timedelta(weeks=n):%d/%m/%Y}"
        days = ("Lundi", "Mardi", "Jeudi", "Vendredi")
        rows = [(day, *(s.random((n, day)).sample(dishes, 3) if n in served else ("", "", ""))) for day in days]
        steps = link(week(n - 1), "Semaine précédente") + link(week(n + 1), "Semaine suivante")
        return title, table([("", "Entrée", "Plat", "Dessert"), *rows]) + s.prose("allergens", 1) + steps

    def month(n):
        return f"/spip.php?page=agenda&annee={n // 12}&mois={n % 12 + 1:02}"

    def agenda(n):
        steps = link(month(n - 1), "Mois précédent") + link(month(n + 1), "Mois suivant")
        body = items(events[n]) if n in events else "<p>Aucun événement ce mois-ci.</p>"
        return f"Agenda {n % 12 + 1:02}/{n // 12}", body + steps

    for n in served:
        s.add(week(n), *canteen(n))
    for n in range(66):
        day = date(2023, 1, 7) + timedelta(n * 8)
        body = f"<p>Le {day:%d/%m/%Y} à {14 + n % 7}h, salle {s.word(n % 5)}.</p><p>{s.sentence(n)}</p>"
        title = "Conseil municipal" if n % 5 == 0 else s.title(("event", n))
        events.setdefault(day.year * 12 + day.month - 1, []).append(s.add(f"/spip.php?evenement{n + 1}", title, body))
    s.tolerated += [rf"(?=.*page=agenda)(?=.*annee={n // 12}\b)(?=.*mois={n % 12 + 1:02}\b)" for n in events]
    news = s.articles("/spip.php?article{n}", 70, 2)
    for n, page in enumerate(news, 1):
        page.body += link(f"/spip.php?page=forum&id_article={n}", "Répondre à cet article")
    for n, page in enumerate(news[::10]):
        page.body += link(f"/spip.php?article{300 + n}", s.title(("withdrawn", n)))
    offsets = ["/spip.php?rubrique1", *(f"/spip.php?rubrique1&debut_articles={n}0" for n in range(1, 7))]
    for n, own in enumerate(offsets):
        pager = " | ".join(link(to, k * 10) for k, to in enumerate(offsets) if k != n)
        s.add(own, "Actualités", items(news[n * 10 : n * 10 + 10]) + pager)
    s.menu += [link(offsets[0], "Actualités"), link(week(30), "Cantine"), link(month(2024 * 12 + 3), "Agenda")]
    s.missing = lambda r: Page("Erreur", "<p>Aucun article ne correspond à cette adresse.</p>")

    @s.route(r"/spip\.php")
    def template(r):
        if r.query.get("page") == "cantine":
            day = date.fromisoformat(r.query["semaine"])
            return Page(*canteen((day - start).days // 7)) if 1000 < day.year < 9000 else None
        if r.query.get("page") == "agenda":
            year, number = r.number("annee"), r.number("mois")
            return Page(*agenda(year * 12 + number - 1)) if 0 < year < 10**6 and 0 < number < 13 else None
        if r.query.get("page") == "forum":
            title = news[r.number("id_article") - 1].title
            return Page(f"Répondre à : {title}", form("Titre", "Texte de votre message", "Prévisualiser"))
        return None


@site("endless", "es")
def moodle_month_and_day_timestamps(s):
    """A Moodle campus with open course pages and a guest calendar addressed by Unix times, with nothing in it."""
    pages = s.articles("/mod/page/view.php?id={n}", 120, 2)
    courses = [s.add(f"/course/view.php?id={n + 2}", s.title(n), items(pages[n::15])) for n in range(15)]
    s.section("/course/index.php", "Cursos", courses)
    url = "/calendar/view.php?view={}&time={}".format
    s.menu.append(link("/calendar/view.php?view=month", "Calendario"))
    s.tolerated.append(r"view=month$")

    @s.route("/calendar/view.php")
    def calendar(request):
        at, view = request.number("time", 1793491200), request.query.get("view", "month")
        day, step = datetime.fromtimestamp(at, UTC), 86400 * (30 if view == "month" else 1)
        body = link(url(view, at - step), "◄") + link(url(view, at + step), "►")
        if view == "day":
            return Page(f"Calendario: Vista del día: {day:%d/%m/%Y}", body + "<span>No hay eventos</span>")
        cells = [f"Sin eventos, {d + 1}/{day.month} {link(url('day', at + d * 86400), d + 1)}" for d in range(30)]
        grid = table(cells[w : w + 7] for w in range(0, 30, 7))
        return Page(f"Calendario: Vista de mes detallada: {day:%m/%Y}", body + grid)


@site("endless", "hi")
def simple_calendar_starts_on_any_date(s):
    """A Rails site whose two simple_calendar widgets page by week and by month, each keeping the other's date."""
    start, days = date(2024, 9, 2), {}
    for n, camp in enumerate(s.articles("/camps/{n}", 110, 1)):
        days[start - timedelta(n * 4 + (60 if n > 70 else 0))] = camp
    s.menu.append(s.add("/camps", "शिविर"))
    mondays = {day - timedelta(day.weekday()) for day in days}
    s.tolerated += [rf"^/camps\?start_date={day}$" for day in mondays]
    s.tolerated += [rf"^/camps\?month={day}$" for day in {day.replace(day=1) for day in days}]

    @s.route("/camps")
    def calendars(r):
        monday, month = (date.fromisoformat(r.query.get(key, str(start))) for key in ("start_date", "month"))
        if not (1 < monday.year < 9999 and 1 < month.year < 9999):
            return Page("We're sorry, but something went wrong", status=500)
        month, body = month.replace(day=1), ""
        after, before = (month + timedelta(31)).replace(day=1), (month - timedelta(1)).replace(day=1)
        views = (("start_date", monday - timedelta(7), monday, monday + timedelta(7)), ("month", before, month, after))
        for key, back, first, onward in views:
            steps = ((back, "पिछला"), (onward, "अगला"))
            arrows = " ".join(link(f"/camps?{urlencode({**r.query, key: day})}", word) for day, word in steps)
            shown = [first + timedelta(n) for n in range((onward - first).days)]
            cells = [f"{day.day} {days.get(day, '')}" for day in shown]
            grid = table(cells[n : n + 7] for n in range(0, len(cells), 7))
            body += f'<div class="simple-calendar"><span>{first:%m/%Y}</span>{arrows}{grid}</div>'
        return Page("शिविर", body)


@site("endless")
def taproom_whose_months_are_the_only_index(s):
    """A taproom's gigs are reached only through a month grid that runs on for ever, with a gap for the rebuilding."""
    gigs = {}
    for n in range(140):
        day = date(2022, 1, 7) + timedelta(n * 6 + (130 if n > 60 else 0))
        body = f"<p>{day:%A %d %B %Y}, 8 pm. £{5 + n % 9} on the door.</p>{s.prose(n, 1)}"
        own = f"/event/{s.slug(n)}/"
        gigs[day] = s.add(own, s.title(n, 2), body + link(f"{own}?ical=1", "Add to calendar"))
    months = {f"{day:%Y-%m}" for day in gigs}
    s.tolerated += [rf"^/events/month/({'|'.join(sorted(months))})/$"]
    s.tolerated += [rf"^/events/({'|'.join(map(str, gigs))})/$"]

    def grid(first):
        days = [day for n in range(31) if (day := first + timedelta(n)).month == first.month]
        cells = [f"{link(f'/events/{day}/', day.day)} {gigs.get(day, '')}" for day in days]
        notice = "" if f"{first:%Y-%m}" in months else "<p>There were no results found for this view.</p>"
        steps = (first - timedelta(1), days[-1] + timedelta(1))
        pager = items(link(f"/events/month/{day.isoformat()[:7]}/", f"{day:%B}") for day in steps)
        return notice + table(cells[n : n + 7] for n in range(0, 31, 7)) + pager

    s.menu.append(s.add("/events/", "What's on", grid(max(gigs).replace(day=1))))
    s.section("/beers/", "Beers", s.articles("/beers/{slug}/", 18, 1))

    @s.route(r"/events/month/(\d{4})-(\d\d)/")
    def month(r, year, number):
        first = date(int(year), int(number), 1)
        return Page(f"Events for {first:%B %Y}", grid(first)) if 1 < first.year < 9999 else None

    @s.route(r"/events/(\d{4}-\d\d-\d\d)/")
    def single(r, text):
        day = date.fromisoformat(text)
        if not 1 < day.year < 9999:
            return None
        pager = link(f"/events/{day - timedelta(1)}/", "Previous Day")
        pager += link(f"/events/{day + timedelta(1)}/", "Next Day")
        shown = gigs.get(day, f"No events scheduled for {day:%B %d, %Y}.")
        return Page(f"Events for {day:%B %d, %Y}", f"<p>{shown}</p>{pager}")

    @s.route("/event/[^/]+/")
    def export(r):
        if "ical" in r.query:
            return Reply("BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n", headers={"Content-Type": "text/calendar"})
        return None
