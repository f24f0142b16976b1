"""Sites where a few pages are edited amid changes that touch many."""

from benchmarks.accuracy.kit import Night, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import dress_up, folder_of_articles, swap


@site("dates", "tr")
def drupal_field_order(s):
    """A display setting reorders every record's fields and adds colons, while a fee and a lecturer change."""
    courses, state = folder_of_articles(s, "ders", 50, 1), {"step": 1, "mark": ""}
    facts = [{"Eğitmen": s.title(n % 9, 2), "Ücret": f"{900 + n * 10} TL", "Salon": s.word(n % 5)} for n in range(50)]

    def dress(n, body):
        fields = list(facts[n].items())[:: state["step"]]
        return body + "".join(f"<div><div>{k}{state['mark']}</div><div>{v}</div></div>" for k, v in fields)

    dress_up(s, courses, dress)
    yield
    state["step"], facts[3]["Ücret"] = -1, "1500 TL"
    yield Night("another order, and a fee", 1, edited={courses[3].target})
    state["mark"], facts[8]["Eğitmen"] = ":", s.title(2, 2)
    yield Night("colons, and a lecturer", 2, edited={courses[8].target})


@site("dates", "ko", semantic=False)
def board_rows_under_posts(s):
    """The board's newest rows stand under every post with writers and hits, while two posts are edited."""
    posts = folder_of_articles(s, "board", 50, 1)

    def dress(_, body):
        day = int(s.days)
        return body + table((k + 1, posts[k], s.word(k), k * 3 + day * 17) for k in range(day * 2, day * 2 + 10))

    dress_up(s, posts, dress)
    posts[30].body += "<p>장소: 본관 2층</p>"
    yield
    yield Night("other rows, and a place", 1, edited=swap(posts[30], "본관", "별관"))
    posts[5].body += "<p>행사가 취소되었습니다.</p>"
    yield Night("other rows, and a line", 2, edited={posts[5].target})


@site("dates")
def journal_metrics_and_retraction(s):
    """Papers count their readers in a box with the day of asking, while one is retracted and one gains an author."""
    papers = folder_of_articles(s, "article", 60, 2)
    for n, paper in enumerate(papers):
        paper.body = f"<p>{s.title(n, 2)}, {s.title(-n - 1, 2)}</p>{paper.body}"

    def dress(n, body):
        count = n % 3 + int(s.days) * (n % 2)
        seen = {0: "No downloads yet", 1: "Downloaded once"}.get(count, f"Downloaded {count} times")
        return f"{body}<p>{seen}</p><p>Cite as: {papers[n].title}. {s.brand} 12({n}). Accessed {s.now():%d %B %Y}.</p>"

    dress_up(s, papers, dress)
    yield
    yield Night("an author", 1, edited=swap(papers[7], "</p>", f", {s.title('third', 2)}</p>"))
    papers[20].body = "<p><b>This article has been retracted.</b></p>" + papers[20].body
    yield Night("a retraction", 35, edited={papers[20].target})


@site("dates", "de")
def shop_seals_and_review_quotes(s):
    """Each product shows one review of the shop from a growing stock, while a part and a measure change."""
    goods = folder_of_articles(s, "artikel", 60, 2)
    for n, good in enumerate(goods):
        good.body += items([f"Breite: {40 + n} cm", "Netzteil liegt bei"])

    def dress(n, body):
        k = s.random((n, s.days)).randrange(12) + int(s.days) * 6
        return f"{body}<h3>Kunden über unseren Shop</h3><blockquote>{s.sentence(k)}</blockquote><p>{s.word(k)}</p>"

    dress_up(s, goods, dress)
    yield
    yield Night("other reviews, and a part", 1, edited=swap(goods[2], "<li>Netzteil liegt bei</li>", ""))
    yield Night("other reviews, and a measure", 2, edited=swap(goods[10], "50 cm", "55 cm"))


@site("dates", "ja", semantic=False)
def reading_aids_switched_on(s):
    """A town puts readings over the commonest words of all its pages, while a fee and a counter's number change."""
    pages, state = folder_of_articles(s, "kurashi"), {"on": False}
    for page in pages:
        page.body += "<p>手数料は300円です。</p><p>窓口は2番です。</p>"

    def dress(_, body):
        for word, reading in {"山": "やま", "川": "かわ", "町": "まち", "駅": "えき"}.items() if state["on"] else ():
            body = body.replace(word, f"<ruby>{word}<rp>(</rp><rt>{reading}</rt><rp>)</rp></ruby>")
        return body

    dress_up(s, pages, dress)
    yield
    state["on"] = True
    yield Night("readings, and a fee", 1, edited=swap(pages[4], "300円", "450円"))
    yield Night("a counter", 2, edited=swap(pages[14], "2番", "7番"))


@site("dates", "fr", semantic=False)
def pictures_move_to_a_new_host(s):
    """All pictures move to another host under their old names, while one plan and one file are replaced."""
    pages, host = folder_of_articles(s, "salle", 50, 1), ["/sites/default/files"]
    for n, page in enumerate(pages):
        page.body += f'<img src="@/plan-{s.slug(n)}.png">' + link(f"https://docs.example/tarifs-{n}-2024.pdf", "Tarifs")
    dress_up(s, pages, lambda _, body: body.replace("@", host[0]))
    yield
    host[0] = "https://cdn.example/mairie"
    yield Night("a host, and a plan", 1, edited=swap(pages[3], f"plan-{s.slug(3)}", "nouveau-plan"))
    yield Night("a file", 2, edited=swap(pages[9], "9-2024", "9-2025"))


@site("dates", "es")
def library_returns_shelf(s):
    """A record shows covers of the day's returns, while a summary and a shelf mark are corrected."""
    books = folder_of_articles(s, "registro", 60, 1)
    for n, book in enumerate(books):
        book.body += table([("Signatura", f"860-{n} CER"), ("Idioma", "Español")])

    def dress(n, body):
        covers = (link(b.target, f'<img src="/c{b.target}.jpg">') for b in s.random((n, s.days)).sample(books, 4))
        return f"{body}<h3>Devueltos hoy</h3>{items(covers)}<p>Consulta realizada el {s.now():%d/%m/%Y}</p>"

    dress_up(s, books, dress)
    yield
    yield Night("a shelf mark", 1, edited=swap(books[12], "860-12", "821-12"))
    old = s.sentence(((books[1].target, 0), 1))
    yield Night("a sentence less", 2, edited=swap(books[1], old, ""))


@site("dates", "hi")
def breaking_line_inside_stories(s):
    """A line of breaking news comes and goes within the stories of each desk, while a live story gains entries."""
    stories = folder_of_articles(s, "samachar", 60)

    def dress(n, body):
        flash = f"<p><b>ताज़ा खबर:</b> {s.sentence((n % 4, s.days))}</p>" if (n + s.days) % 4 else ""
        return body.replace("</p>", f"</p>{flash}", 1)

    dress_up(s, stories, dress)
    yield
    for day in (1, 2):
        stories[6].body = f"<p><b>1{day}:30</b> {s.sentence(('live', day))}</p>{stories[6].body}"
        yield Night(f"other lines, and entry {day}", day, edited={stories[6].target})
    yield Night("other lines", 3)


@site("dates", "ru", semantic=False)
def tariff_revision_on_some_plans(s):
    """A provider's telephone changes within every plan's text, and then five plans of forty get new prices."""
    plans, phone = folder_of_articles(s, "tarif", 40, 2), ["8 800 100-20-30"]
    for n, plan in enumerate(plans):
        plan.body += f"<p>Абонентская плата: {300 + n * 20} ₽</p>"
    dress_up(s, plans, lambda n, body: f"{body}<div>Вопросы по тарифу «{plans[n].title}»? Звоните {phone[0]}</div>")
    yield
    phone[0] = "8 800 555-44-11"
    yield Night("a telephone", 1)
    edited = {t for n in range(0, 40, 8) for t in swap(plans[n], f"{300 + n * 20} ₽", f"{350 + n * 20} ₽")}
    yield Night("five prices", 2, edited=edited)


@site("dates", semantic=False)
def council_steps_change_places(s):
    """A feedback box is reworded under every service, while two steps change places and one is withdrawn."""
    services, ask = folder_of_articles(s, "services", 45, 1), ["<h2>Was this page useful?</h2><button>Yes</button>"]
    steps = [[f"<li>{s.sentence((n, k))}</li>" for k in range(4)] for n in range(45)]
    dress_up(s, services, lambda n, body: f"{body}<ol>{''.join(steps[n])}</ol>{ask[0]}")
    yield
    ask[0] = "<h2>Help us improve</h2><p>Do not include personal details.</p><button>Send</button>"
    steps[4][2] = "<li>You no longer need to do this.</li>"
    yield Night("another box, and a step withdrawn", 1, edited={services[4].target})
    steps[9][0], steps[9][1] = steps[9][1], steps[9][0]
    yield Night("numbered steps in another order", 2, edited={services[9].target})
