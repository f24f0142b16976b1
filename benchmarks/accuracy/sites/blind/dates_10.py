"""Help centres, catalogues and media sites on which a small true edit comes among large changes that are none."""

from datetime import date, timedelta

from benchmarks.accuracy.case import Night
from benchmarks.accuracy.kit import items, link, site, table
from benchmarks.accuracy.server import Reply
from benchmarks.accuracy.sites.blind.editing import correct, dress_up, folder_of_articles, swap


@site("dates")
def help_centre_folded_answers(s):
    """A Zendesk help centre with answers folded in details, followers, suggestions and a passing incident notice."""
    pages = folder_of_articles(s, "hc", 50, 1)
    for n, page in enumerate(pages):
        page.body += "".join(
            f"<details><summary>{s.title((n, k), 5)}?</summary><p>{s.sentence((n, k))} {answer}</p></details>"
            for k, answer in enumerate([f"Links expire after {n + 2} days.", "This is available on the free plan."])
        )

    def dress(n, body):
        incident = "<div>We are investigating delays in sending email. Updates will follow.</div>" * (s.days == 2)
        followers = (n + int(s.days)) % 5
        follow = ["Not yet followed by anyone", "Followed by one person", f"Followed by {followers} people"]
        return (
            f"<article>{incident}<header><time>{n + 3 + int(s.days)} days ago</time> · Updated "
            f"<button>{follow[min(followers, 2)]}</button></header><div>{body}</div>"
            f"<section><h2>Recently viewed articles</h2>{items(s.random(s.requests).sample(pages, 4))}</section>"
            "</article>"
        )

    dress_up(s, pages, dress)
    yield
    yield Night("an incident", 2)
    yield Night("it is over, and links last longer", 3, swap(pages[5], "after 7 days", "after 14 days"))
    yield Night("a feature leaves the free plan", 7, swap(pages[22], "This is available", "This is not available"))


@site("dates", "de")
def museum_labels_in_plain_language(s):
    """A museum's collection gains a visiting tip on every object, and then has every object's own text rewritten."""
    pages = folder_of_articles(s, "sammlung", 46, 1)
    for n, page in enumerate(pages):
        facts = [("Inventarnummer", f"K {1900 + n}/{n * 7}"), ("Material", s.word(n % 8)), ("Höhe", f"{20 + n} cm")]
        page.body = f'<img src="/objekte/{n}.jpg" alt="{page.title}">{table(facts)}{page.body}'
    yield
    dress_up(s, pages, lambda _, body: f"{body}<p>Tipp für Ihren Besuch: {s.paragraph(('tip', s.days))}</p>")
    yield Night("a tip under every object", 3)
    for page in pages:
        swap(page, s.paragraph((page.target, 0)), s.paragraph(("plain", page.target), 4))
    yield Night("every label is rewritten", 10, {page.target for page in pages})
    yield Night("only the tip changes", 13)


@site("dates", "es", semantic=False)
def lazy_loading_plugin_comes_and_goes(s):
    """A travel blog that tries a plugin for lazy pictures and videos, and replaces one of each while it is on."""
    pages = folder_of_articles(s, "rutas", 44, 2)
    photos, films = [f"/uploads/ruta-{n}.jpg" for n in range(44)], [f"/player/{7100 + n}" for n in range(44)]
    s.tolerated.append("^/player/")
    s.route(r"/player/\d+")(lambda _: Reply('<meta name="robots" content="noindex"><video controls></video>'))

    def dress(n, body):
        media = f'<img src="{photos[n]}" alt="{s.title(n)}"><iframe src="{films[n]}"></iframe>'
        if 0 < s.days < 9:
            media = (
                "<img src=\"data:image/svg+xml,%3Csvg%20viewBox='0%200%208%206'%3E%3C/svg%3E\" "
                f'data-lazy-src="{photos[n]}" alt="{s.title(n)}">'
                f'<iframe src="about:blank" data-lazy-src="{films[n]}"></iframe><noscript>{media}</noscript>'
            )
        return f'<div class="entry">{body}{media}</div>'

    dress_up(s, pages, dress)
    yield
    yield Night("the plugin is switched on", 2)
    photos[6] = "/uploads/mirador-en-invierno.jpg"
    yield Night("a picture is replaced", 4, {pages[6].target})
    films[29] = "/player/9455"
    yield Night("a video is replaced", 6, {pages[29].target})
    yield Night("the plugin is switched off", 9)


@site("dates", "ru")
def labelled_advertorials_in_the_text(s):
    """A magazine whose server sets one of many labelled text adverts, each with a token, into most of its articles."""
    pages = folder_of_articles(s, "stati", 52, 4)

    def dress(n, body):
        chance = s.random((n, s.days))
        advert = (s.days, chance.randrange(12))
        box = (
            f'<div class="x{chance.getrandbits(20):x}"><small>Реклама</small><h3>{s.title(advert)}</h3>'
            f'<p>{s.paragraph(advert, 2)}</p><a rel="sponsored nofollow" href="/go/{chance.getrandbits(32):x}">'
            f"Подробнее</a><small>erid: 2Vtzq{s.random(advert).getrandbits(24):x}</small></div>"
        )
        return f"<article>{body.replace('</p>', '</p>' + box, 1) if chance.random() < 0.8 else body}</article>"

    s.route("/robots.txt")(lambda _: Reply("User-agent: *\nDisallow: /go/\n", headers={"Content-Type": "text/plain"}))
    dress_up(s, pages, dress)
    yield
    yield Night("new campaigns", 2)
    yield Night("the paragraph after an advert is corrected", 4, correct(s, pages[18]))
    quote = f"</p><blockquote>{s.sentence('expert')}</blockquote>"
    yield Night("an expert's words are added", 7, swap(pages[35], "</p>", quote))


@site("dates", "fr", semantic=False)
def radio_programmes_under_now_playing(s):
    """A radio station whose programme pages show what is on air and the last songs beside their own time and host."""
    pages = folder_of_articles(s, "emissions", 36, 1)
    for n, page in enumerate(pages):
        page.body += f"<p>Le mardi à {6 + n % 16}h30, avec <b>{s.title(('host', n), 2)}</b>.</p>"

    def dress(_, body):
        turn = int(s.days) * 400 + s.requests // 6
        songs = table((f"{(turn - k) // 15 % 24}h{(turn - k) % 15 * 4:02}", s.title(turn - k, 4)) for k in range(8))
        live = f"En direct : {s.title(turn, 4)} dans {pages[turn // 15 % 36]}"
        return f"<div>{live}</div><div>{body}</div><div><h2>C'était quoi ce titre ?</h2>{songs}</div>"

    dress_up(s, pages, dress)
    yield
    yield Night("other songs", 1)
    yield Night("a programme moves to Thursday", 3, swap(pages[7], "mardi", "jeudi"))
    yield Night("a new host", 6, swap(pages[20], s.title(("host", 20), 2), s.title("new host", 2)))


@site("dates")
def plugin_directory_install_figures(s):
    """A directory of plugins whose download figures and charts sit in one list with the version and the checksum."""
    pages = folder_of_articles(s, "plugins", 64, 2)
    versions = [f"{n % 4 + 1}.{n % 9}.0" for n in range(64)]
    sums = [f"{s.random(n).getrandbits(256):064x}" for n in range(64)]

    def dress(n, body):
        chance = s.random((n, s.days))
        total = 940 + n**3 + int(s.days) * (20 + n)
        facts = {
            "Version": versions[n],
            "Downloads": f"{total / 1000:.1f}k" if total > 999 else total,
            "Downloads this week": chance.randint(100, 900),
            "Popularity": f"#{chance.randint(1, 64)} this week",
            "SHA-256": f"<code>{sums[n]}</code>",
        }
        points = " ".join(f"{x * 10},{chance.randrange(40)}" for x in range(12))
        rows = "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts.items())
        return f'{body}<dl>{rows}</dl><svg viewBox="0 0 110 40"><polyline points="{points}"/></svg>'

    dress_up(s, pages, dress)
    yield
    yield Night("downloads go on", 2)
    versions[11] = versions[11][:-1] + "1"
    sums[11] = f"{s.random('release').getrandbits(256):064x}"
    yield Night("a patch release", 5, {pages[11].target})
    sums[42] = f"{s.random('repacked').getrandbits(256):064x}"
    yield Night("a wrong checksum is put right", 9, {pages[42].target})


@site("dates", "ja")
def book_pages_among_other_dates(s):
    """A publisher's pages in microdata, where the book, a review and a signing have dates beside the page's own."""
    pages = folder_of_articles(s, "books", 40, 2)

    def scope(kind, inner, role=""):
        return f'<div {role} itemscope itemtype="https://schema.org/{kind}">{inner}</div>'

    def stamp(name, label, day):
        return f'<p>{label} <time itemprop="{name}" datetime="{day}">{day:%Y年%m月%d日}</time></p>'

    for n, page in enumerate(pages):
        day = s.dates[page.target] = date(2024, 4, 8) + timedelta(n * 12)
        review = stamp("datePublished", "書評", day + timedelta(45)) + f"<p>{s.sentence(n)}</p>"
        facts = stamp("datePublished", "初版", date(1971 + n, 5, 20)) + f"<p>定価 {1200 + n * 20}円</p>"
        book = facts + page.body + scope("Review", review, 'itemprop="review"')
        own = scope("Book", book, 'itemprop="mainEntity"') + stamp("dateModified", "ページ更新日", day)
        page.body = scope("ItemPage", own)

    def dress(_, body):
        day = s.now().date() + timedelta(20)
        return body + scope("Event", f"<h2>サイン会 {s.title(s.days)}</h2>{stamp('startDate', '開催日', day)}")

    dress_up(s, pages, dress)
    yield
    yield Night("the next signing is announced", 7, dates=dict(s.dates))
    yield Night("a price rises, under the old date", 12, swap(pages[10], "1400円", "1540円"))


@site("dates", "ko", semantic=False)
def hosting_quota_runs_out_midway(s):
    """A small site whose host answers with its over-quota page, under status 200, after a night's first requests."""
    pages = folder_of_articles(s, "board", 70)
    allowed = {page.target for page in [*s.menu, *pages[:10]]}

    def finish(request, reply):
        if s.days not in (2, 3) or request.path in allowed or reply.status != 200:
            return reply
        return Reply(
            '<html><head><meta charset="utf-8"><title>트래픽 초과 안내</title></head><body>'
            f"<h1>일일 전송량을 초과하여 접속이 차단되었습니다</h1><p>요청 주소: {request.path}</p>"
            f"<p>접속 시각: {s.now():%Y-%m-%d %H:%M:%S}</p><p>매일 자정에 초기화됩니다.</p></body></html>"
        )

    s.finish = finish
    yield
    yield Night("the quota runs out", 2, held_back=True)
    yield Night("it runs out again", 3, held_back=True)
    yield Night("a larger plan, and one edit", 4, correct(s, pages[50]))


@site("dates", "tr")
def reading_lists_beside_most_read(s):
    """A university's courses, each mostly a chosen list of links to readings, above a like list of the most read."""
    readings = folder_of_articles(s, "okuma", 50, 2)
    chosen = [s.random(n).sample(readings[:45], 6) for n in range(24)]
    courses = [
        s.add(f"/ders/{101 + n}", s.title(("course", n)), f"<p>{s.sentence(n)}</p><h2>Okuma listesi</h2>{items(own)}")
        for n, own in enumerate(chosen)
    ]
    s.section("/ders", "Dersler", courses, 50)

    def dress(_, body):
        return f"{body}<h2>Bu hafta en çok okunanlar</h2>{items(s.random(('top', s.days)).sample(readings, 6))}"

    dress_up(s, [*courses, *readings], dress)
    yield
    yield Night("another week's most read", 7)
    yield Night("a course changes one reading", 14, swap(courses[4], str(chosen[4][2]), str(readings[47])))
    yield Night("a course drops one", 21, swap(courses[15], f"<li>{chosen[15][5]}</li>", ""))


@site("dates", "zh", semantic=False)
def serial_novel_with_moving_watermarks(s):
    """A serial novel whose chapters are lines between breaks, with the site's slogan set among them at each request."""
    chapters = s.articles("/book/{n}.html", 70, 8)
    s.section("/book", "目录", chapters, 100)
    slogans = [f"请记住本站：{s.brand}，更新最快，无弹窗。", f"{s.brand}提醒您：按 Ctrl+D 收藏本书，方便下次阅读。"]

    def dress(n, body):
        chance = s.random((n, s.days, s.requests))
        lines = body.replace("<p>", "&emsp;&emsp;").split("</p>")[:-1]
        lines.insert(chance.randrange(len(lines)), chance.choice(slogans))
        onward = link(chapters[n + 1].target, "下一章") if n + 1 < len(chapters) else "没有了"
        return f'<div id="content">{"<br><br>".join(lines)}</div><div>{onward}</div><div>最新章节：{chapters[-1]}</div>'

    dress_up(s, chapters, dress)
    yield
    yield Night("the slogans fall elsewhere", 1)
    chapters.append(s.add("/book/71.html", s.title("new"), s.prose("new", 8)))
    s.page("/book").body += items(chapters[-1:])
    dress_up(s, chapters, dress)
    yield Night("a new chapter", 2, may_move={"/book", "/book/70.html", "/book/71.html"})
    yield Night("a line is corrected", 5, correct(s, chapters[23], 5))
