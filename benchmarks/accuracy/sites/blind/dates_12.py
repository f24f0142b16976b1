"""News, reference and business sites whose caches, plugins and clocks change pages that nobody has edited."""

import json
from dataclasses import replace
from datetime import timedelta

from benchmarks.accuracy.case import Night
from benchmarks.accuracy.kit import items, link, site, table
from benchmarks.accuracy.server import Reply
from benchmarks.accuracy.sites.blind.editing import dress_up, folder_of_articles, rewrite, swap


@site("dates", "en")
def mirror_node_left_behind_by_a_deploy(s):
    """A university behind a load balancer, one of whose nodes serves the old copies of edited pages for a night."""
    pages = folder_of_articles(s, "study", 50)
    old = {p.target: replace(p) for p in pages[:6]}
    s.footer = lambda _: f"<p>© {s.brand}. Served by web0{s.requests % 3 + 1} in 0.{s.requests % 89 + 10}s</p>"
    for n, page in enumerate(pages):
        s.dates[page.target] = day = s.now().date() - timedelta(30 + n * 4)
        page.head = old.get(page.target, page).head = f'<meta property="article:modified_time" content="{day}">'
    yield
    yield Night("six pages are edited", 2, {rewrite(s, p, ("new", p.target)) for p in pages[:6]})
    s.route("/study/.+")(lambda request: old.get(request.path))
    yield Night("the old node answers", 3, may_move=set(old), dates={target: s.dates[target] for target in old})
    s.routes.clear()
    yield Night("the node is taken out", 4, may_move=set(old))


@site("dates", "tr", semantic=False)
def currency_ticker_and_ages_in_the_byline(s):
    """A Turkish news site with microdata dates, whose bylines hold an age, a read count and a share count."""
    stories = folder_of_articles(s, "haber", 64)
    times = [(s.now() - timedelta(2 + n)).replace(hour=11) for n in range(64)]

    def dress(n, body):
        age = (s.now().date() - times[n].date()).days
        ago = f"{age} gün önce" if age < 7 else f"{age // 7} hafta önce" if age < 30 else f"{age // 30} ay önce"
        counts = f"{ago} eklendi ve {n * 31 + int(s.days * 57)} kez okundu."
        meta = f'<meta itemprop="datePublished" content="{times[n].isoformat(timespec="seconds")}">'
        rates = table([("DOLAR", f"{41 + s.days / 9:.2f}", "▲▼"[int(s.days) % 2]), ("EURO", f"{48 + s.days / 7:.2f}")])
        return f'{rates}<div itemscope itemtype="https://schema.org/NewsArticle">{meta}<p>{counts}</p>{body}</div>'

    dress_up(s, stories, dress)
    s.dates = {p.target: at.date() for p, at in zip(stories, times, strict=True)}
    yield
    yield Night("a day passes", 1)
    yield Night("days turn into weeks, and one story is corrected", 12, {rewrite(s, stories[3], "new")})
    yield Night("weeks turn into months", 40)


@site("dates", "fr")
def theme_assets_versioned_and_a_new_photo(s):
    """An estate agent whose picture addresses get a new version at each deploy, and who replaces one photograph."""
    houses, state = folder_of_articles(s, "biens", 42, 1), {"build": 1767001200}
    photos = [[f"{s.slug((n, k))}.jpg" for k in range(4)] for n in range(42)]

    def dress(n, body):
        tags = (f'<img src="/media/{name}?v={state["build"]}" alt="">' for name in photos[n])
        return f'<div class="swiper">{"".join(tags)}</div>{body}' + link(f"/fiches/{n}.pdf?v={state['build']}", "PDF")

    dress_up(s, houses, dress)
    s.tolerated.append(r"\.pdf")
    yield
    state["build"] += 86400
    yield Night("a deploy", 1)
    state["build"] += 200000
    photos[10][2] = "cuisine-renovee.jpg"
    yield Night("a deploy with one new photograph", 4, {houses[10].target})


@site("dates", "hi", semantic=False)
def thought_for_the_day_under_each_heading(s):
    """A devotional site that opens each page with one of a dozen sayings, chosen by the page and the day."""
    pages = folder_of_articles(s, "katha", 56, 2)

    def dress(n, body):
        k = s.random((n, s.days)).randrange(12)
        return f"<p><b>आज का विचार:</b> <i>{s.sentence(('saying', k))}</i> — {s.title(('sage', k), 2)}</p>{body}"

    dress_up(s, pages, dress)
    yield
    yield Night("other sayings", 1)
    pages[17].body += f"<p>{s.sentence('added')}</p>"
    yield Night("a sentence is added to one story", 2, {pages[17].target})
    yield Night("other sayings again", 5)


@site("dates", "ko", semantic=False)
def hospital_doctors_and_a_rebranding(s):
    """A hospital that changes its name in every title and its layout, and moves one doctor's clinic day."""
    doctors = folder_of_articles(s, "doctor", 46, 1)
    for doctor in doctors:
        rows = [("", "월", "화", "수"), ("오전", "진료", "", "진료"), ("오후", "", "진료", "")]
        doctor.body += table(rows)
    yield
    s.brand, s.semantic = s.title("new brand", 2), True
    s.footer = f"<address>{s.brand} 대표전화 1588-0420</address>"
    yield Night("a new name and layout", 3)
    before, after = "<td>오후</td><td></td><td>진료</td>", "<td>오후</td><td>진료</td><td></td>"
    yield Night("a clinic moves from Tuesday to Monday", 6, swap(doctors[9], before, after))


@site("dates", "de")
def json_ld_recipes_with_rising_ratings(s):
    """A recipe site with JSON-LD dates, whose votes rise daily and whose quantities are corrected twice."""
    recipes = folder_of_articles(s, "rezepte", 60, 2)
    for n, recipe in enumerate(recipes):
        s.dates[recipe.target] = day = s.now().date() - timedelta(15 + n * 9)
        review = {"@type": "Review", "datePublished": str(day + timedelta(8))}
        data = {"@context": "https://schema.org", "@type": "Recipe", "name": recipe.title, "review": [review]}
        recipe.head = f'<script type="application/ld+json">{json.dumps({**data, "datePublished": str(day)})}</script>'
        recipe.body += items([f"{200 + n * 5} g Mehl", "½ TL Salz", f"{n % 4 + 2} Eier"])

    def dress(n, body):
        votes = 10 + n + int(s.days * (n % 3))
        return f'<div class="wprm-recipe-rating">4,{votes % 10} von {votes} Bewertungen</div>{body}'

    dress_up(s, recipes, dress)
    yield
    yield Night("votes come in", 2, dates=dict(s.dates))
    yield Night("two quantities", 4, swap(recipes[1], "205 g", "250 g") | swap(recipes[30], "½ TL", "¼ TL"))


@site("dates", "zh", semantic=False)
def firewall_slider_for_one_night(s):
    """A county government whose firewall answers everything with a slider check for a night, under status 200."""
    pages = folder_of_articles(s, "zwgk", 80, 2)
    dress_up(s, pages, lambda n, body: f"<div>来源：县政府办 浏览次数：{n * 7 + s.requests} 【大 中 小】</div>{body}")
    yield

    @s.route(".*")
    def check(request):
        trace = f"<p>请求ID：{s.random(s.requests).getrandbits(96):x}</p><p>时间：{s.now():%Y-%m-%d %H:%M:%S}</p>"
        return Reply(f"<html><title>访问验证</title><body><h2>请按住滑块，拖动到最右边</h2>{trace}</body></html>")

    yield Night("the firewall is on", 1, held_back=True)
    s.routes.clear()
    yield Night("it is off again", 2)
    yield Night("one notice is amended", 4, {rewrite(s, pages[40], "new")})


@site("dates", "es")
def paywall_offers_tested_on_readers(s):
    """A magazine whose articles end in one of three subscription offers, and which repairs one source's link."""
    pages, state = folder_of_articles(s, "reportajes", 58), {"test": 0}
    for n, page in enumerate(pages):
        page.body += f"<p>Fuente: {link(f'https://datos.example/informe?id={n + 700}', 'informe completo')}</p>"

    def dress(n, body):
        arm = (state["test"], s.random(s.requests).randrange(3))
        text = f"{s.paragraph(arm, 2)} {link(f'https://pago.example/?oferta={arm[1]}', 'Suscríbete')}"
        offer = [f"<p><em>{text}</em></p>", f"<section><h2>{s.title(arm)}</h2>{text}</section>", ""][arm[1]]
        return f"<article>{body}{offer}</article>"

    dress_up(s, pages, dress)
    yield
    yield Night("readers fall into other arms", 1)
    state["test"] = 1
    yield Night("a new test begins", 3)
    yield Night("a link's target is repaired", 5, swap(pages[4], "id=704", "id=1704"))


@site("dates", "th", semantic=False)
def static_temples_copied_to_a_new_server(s):
    """A static guide to temples with true file times, which a move to another server resets all at once."""
    pages = folder_of_articles(s, "wat", 45, 2)
    for n, page in enumerate(pages):
        at = (s.now() - timedelta(40 + n * 17)).replace(hour=9)
        page.headers["Last-Modified"], s.dates[page.target] = f"{at:%a, %d %b %Y %H:%M:%S} GMT", at.date()
        page.body += "<p>เปิดทุกวัน 08.00-17.00 น.</p>"
    yield
    for page in pages:
        page.headers["Last-Modified"] = f"{s.now() + timedelta(1):%a, %d %b %Y %H:%M:%S} GMT"
        page.body = page.body.replace("</p>", "</p>\r\n")
    yield Night("the files are copied", 2, dates=dict(s.dates))
    pages[8].headers["Last-Modified"] = f"{s.now() + timedelta(2):%a, %d %b %Y %H:%M:%S} GMT"
    yield Night("one temple closes earlier", 5, swap(pages[8], "17.00", "16.30"))


@site("dates", "en", semantic=False)
def course_lessons_renumbered_by_an_insertion(s):
    """A tutorial with its syllabus and a lesson count inside every lesson, which gains a lesson and renames one."""
    lessons = folder_of_articles(s, "learn", 36, 2)

    def frame(request, page):
        if page in lessons:
            n = lessons.index(page)
            outline = items(f"<b>{p.title}</b>" if p is page else p for p in lessons)
            steps = " ".join(str(p) for p in lessons[max(0, n - 1) : n + 2] if p is not page)
            body = f"<div>Lesson {n + 1} of {len(lessons)}</div>{page.body}<div>{steps}</div><div>{outline}</div>"
            page = replace(page, body=body)
        return s.usual_frame(request, page)

    s.frame = frame
    yield
    lessons.insert(5, s.add("/learn/getting-unstuck", s.title("unstuck"), s.prose("unstuck", 2)))
    s.page("/learn").body = items(lessons)
    yield Night("a lesson is put in", 2, may_move={"/learn", lessons[5].target})
    lessons[20].title = s.title("renamed")
    s.page("/learn").body = items(lessons)
    yield Night("a lesson is renamed", 4, {lessons[20].target}, may_move={"/learn"})
