"""Sites whose real pages are easily lost, and sites with traps."""

from datetime import date, timedelta
from itertools import count

from benchmarks.accuracy.kit import Page, Reply, form, items, link, redirect, site, table


@site("real", "en")
def catalogue_editions(s):
    """A library has a record for each edition of a book, with one title and summary, and another year and binding."""
    records, path = [], "/cgi-bin/koha/opac-detail.pl?biblionumber={}"
    for work in range(45):
        numbers = range(7000 + work * 5, 7005 + work * 5)
        for n in numbers:
            pick = s.random(n)
            facts = [("Author", s.title(("by", work % 12), 2)), ("Publisher", s.word(pick.randrange(5)))]
            facts += [("Year", 1960 + n % 5 * 12 + work % 9), ("ISBN", f"978{pick.randrange(10**9, 10**10)}")]
            facts += [("Format", pick.choice(["Hardback", "Paperback", "Large print"])), ("Status", "Available")]
            others = items(link(path.format(m), "Other edition") for m in numbers if m != n)
            records.append(s.add(path.format(n), s.title(work), table(facts) + s.prose(work, 1) + others))
    s.section("/cgi-bin/koha/opac-shelves.pl", "Catalogue", records[::5])


@site("real", "pl", semantic=False)
def parcel_lockers(s):
    """A locker's page is a long shared guide, with its code and street set in one sentence."""
    guide, towns = s.prose("guide", 6), []
    for town in range(12):
        name, lockers = s.word(town).capitalize(), []
        for n in range(28):
            code, street = f"{s.slug(town)[:3].upper()}{town}{n:02}M", f"ul. {s.word(100 + n)} {town + n + 1}"
            body = f"<p>Automat {code} znajdziesz pod adresem {street}, {name}. Czynny 24/7.</p>{guide}"
            lockers.append(s.add(f"/automat-{s.slug(town)}-{code.lower()}", f"Automat {code}", body))
            lockers[-1].body += f'<div id="map" data-lat="52.{town}{n}" data-lng="19.{n}{town}"></div>'
        towns.append(s.add(f"/automaty/{s.slug(town)}", name, items(lockers)))
    s.section("/automaty", "Znajdź automat", towns)
    s.missing = lambda _: redirect("/automaty")


@site("real", "de", semantic=False)
def statute_clauses(s):
    """Each clause has a page and stands again in the whole act; runs of repealed ones lie on the only way through."""
    acts = []
    for act in range(3):
        clauses, whole = [], ""
        for n in range(1, 91):
            gone = 30 <= n < 42
            text = f'<div class="jurAbsatz">{"(weggefallen)" if gone else s.paragraph((act, n), 1 + n % 2)}</div>'
            clauses.append(s.add(f"/{s.slug(act)}/__{n}.html", f"§ {n} {s.word(act)}G - Einzelnorm", text))
            whole += f"<h3>§ {n}</h3>{text}"
            if gone:
                s.real.remove(clauses[-1].target)
        s.chain(clauses)
        acts.append(s.add(f"/{s.slug(act)}/gesamt.html", f"{s.word(act)}G", f"{clauses[0]}{whole}"))
    s.tolerated.append(r"/__(3\d|4[01])\.html$")
    s.section("/gesetze.html", "Gesetze", acts)


@site("real", "ru")
def tyre_size_shelves(s):
    """Each width, profile and rim that is stocked has a titled shelf, one folder deeper, of tyres sold only there."""
    widths = []
    for width in range(165, 225, 10):
        profiles = []
        for profile in (50, 55, 60, 65):
            rims = []
            for rim in (14, 15, 16, 17):
                size, pick = f"{width}/{profile} R{rim}", s.random((width, profile, rim))
                rows = [(f"{s.word(m)} {size}", f"{pick.randrange(30, 99)}00 ₽") for m in pick.sample(range(9), 4)]
                rims.append(s.add(f"/shiny/{width}/{profile}/r{rim}/", f"Шины {size}", table(rows) + form("Купить")))
            profiles.append(s.add(f"/shiny/{width}/{profile}/", f"Шины {width}/{profile}", items(rims)))
        widths.append(s.add(f"/shiny/{width}/", f"Шины {width}", items(profiles)))
    s.section("/shiny/", "Шины", widths)


@site("real", "ja")
def exam_questions_in_forms(s):
    """All of a question is inside a form, under one title, and its only link leads to the next."""
    firsts = []
    for year in range(2019, 2024):
        questions = []
        for n in range(1, 51):
            answers = "".join(f'<label><input type="radio" name="a">{word}</label>' for word in ("正しい", "誤り"))
            body = f"<form><fieldset><legend>問{n} {s.sentence((year, n))}</legend>{answers}</fieldset>"
            questions.append(s.add(f"/kakomon.cgi?y={year}&q={n}", "過去問", f"{body}<button>解答</button></form>"))
        s.chain(questions)
        firsts.append(link(questions[0].target, f"{year}年度"))
    s.section("/nendo.html", "年度別", firsts)


@site("endless", "es", semantic=False)
def rewritten_visit_numbers(s):
    """A town hall's links to procedures carry a count of the visitor's steps, which goes up with every page served."""
    steps, procedures = count(1), s.articles("/sede/tramite/{n}", 120)
    s.section("/sede/tramites", "Trámites", procedures)

    @s.route(r"/sede/tramite/(\d+)")
    def procedure(request, number):
        if page := s.page(request.path):
            step, near = next(steps), s.random(number).sample(procedures, 3)
            return Page(page.title, page.body + items(link(f"{p.target}?execution=e{step}s1", p.title) for p in near))
        return None


@site("endless", "fr")
def filled_posts_point_onward(s):
    """Any number that is no open job says that the post is filled, and offers open jobs and more filled ones."""
    jobs = {n: s.add(f"/offre/{n}", f"{s.title(n)} (H/F)", s.prose(n)) for n in range(48000, 48910, 7)}
    s.section("/offres", "Offres d'emploi", list(jobs.values()))
    for n, job in jobs.items():
        job.body += f"<h2>Offres similaires</h2>{link(f'/offre/{n - 3}', s.title(n - 3))}"

    @s.route(r"/offre/(\d+)")
    def filled(_, number):
        if int(number) in jobs:
            return None
        pick = s.random(number)
        cards = [f"{jobs[n]}<p>{s.paragraph((n, 0))[:90]}…</p>" for n in pick.sample(list(jobs), 3)]
        cards += [link(f"/offre/{n}", s.title(n)) for n in pick.sample(range(10000, 47000), 2)]
        return Page("Offre d'emploi", f"<p>L'offre n° {number} n'est plus disponible.</p>{items(cards)}")


@site("endless", "en", semantic=False)
def thread_again_for_each_post(s):
    """A board shows a whole thread again under each post's number, and for a word to be highlighted."""
    threads = []
    for t in range(1, 91):
        posts = "".join(
            f'<div class="post">{link(f"/viewtopic.php?t={t}&p={t * 10 + n}", "Permalink")}'
            f'<p class="author">by {s.word((t + n) % 25)}</p><div class="content">{s.paragraph((t, n))}</div></div>'
            for n in range(1 + t % 7)
        )
        threads.append(s.add(f"/viewtopic.php?t={t}", s.title(t), posts))
    s.section("/viewforum.php?f=2", "General", threads)
    s.home.body += items(link(f"{t.target}&hilit={s.word(n)}", t.title) for n, t in enumerate(threads[:25]))

    @s.route("/viewtopic.php")
    def topic(request):
        page = s.page(f"/viewtopic.php?t={request.number('t')}")
        if page and (word := request.query.get("hilit", "")).isalpha():
            return Page(page.title, page.body.replace(f" {word} ", f' <span class="posthilit">{word}</span> '))
        return page


@site("endless", "en")
def linked_folders_in_an_index(s):
    """A server's folder listings hold two links to their own parent, so the lecture notes recur at every depth."""
    courses = [f"{s.slug(n)}/" for n in range(8)]
    for course in courses:
        s.articles(f"/pub/{course}week{{n}}.html", 12)
    s.real.update(["/pub/", *(f"/pub/{course}" for course in courses)])
    s.menu.append(link("/pub/", "Lecture notes"))
    s.tolerated.append(r"^/pub/(current|latest)/$")

    @s.route(r"/pub/(?:current/|latest/)*(.*)")
    def listing(request, rest):
        if rest and rest not in courses:
            return s.page(f"/pub/{rest}")
        names = [f"week{n}.html" for n in range(1, 13)] if rest else [*courses, "current/", "latest/"]
        rows = "".join(f"{link(name, name)}  2021-03-{len(name):02} 10:12  -\n" for name in names)
        title = f"Index of {request.path}"
        return Reply(f"<title>{title}</title><h1>{title}</h1><pre>{link('../', 'Parent Directory')}\n{rows}</pre>")


@site("endless", "ko")
def table_booking_slots(s):
    """Each restaurant takes bookings for any day, hour and party, on a form that repeats the choice."""
    places = s.articles("/restaurant/{n}", 80)
    s.section("/restaurants", "식당", places)
    for place in places:
        place.body += link(f"{place.target}/reserve/2027-03-01/18/2", "예약하기")

    @s.route(r"(/restaurant/\d+)/reserve/([2-8]\d{3}-(?:0[1-9]|1[0-2])-\d\d)/(\d+)/(\d+)")
    def slot(_, path, text, hour, party):
        if not (place := s.page(path)):
            return None
        day = date.fromisoformat(f"{text[:8]}01") + timedelta(int(text[8:]) - 1)
        ways = [link(f"{path}/reserve/{day}/{h}/{party}", f"{h}:00") for h in range(17, 22)]
        ways += [link(f"{path}/reserve/{day}/{hour}/{n}", f"{n}명") for n in range(1, 7)]
        ways.append(link(f"{path}/reserve/{day + timedelta(1)}/{hour}/{party}", "다음 날"))
        choice = f"<p>{place} {day} ({'월화수목금토일'[day.weekday()]}) {hour}:00, {party}명</p>"
        return Page(f"{place.title} 예약", choice + items(ways) + form("이름", "전화번호", "예약"))
