"""Blogs, wikis, shops and newspapers whose software changes much around the few words that their editors change."""

import json
from datetime import date, timedelta

from benchmarks.accuracy.case import Night
from benchmarks.accuracy.kit import Page, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import correct, dress_up, folder_of_articles, swap


@site("dates")
def yoast_graph_with_dated_comments(s):
    """A WordPress blog whose JSON-LD graph dates each post, its comments and the site, beside a feed of comments."""
    posts = folder_of_articles(s, "journal", 45)
    for n, post in enumerate(posts):
        day = s.dates[post.target] = date(2024, 2, 3) + timedelta(n * 11)
        url, said = s.origin + post.target, f"{day + timedelta(40)}T12:00:00+00:00"
        stamps = {"datePublished": f"{day - timedelta(90)}T12:00:00+00:00", "dateModified": f"{day}T12:00:00+00:00"}
        graph = [
            {"@type": "WebSite", "@id": f"{s.origin}/#website", "dateModified": "2026-03-01T12:00:00+00:00"},
            {"@type": "Comment", "@id": f"{url}#comment-{n}", "datePublished": said},
            {"@type": "Article", "@id": f"{url}#article", "headline": post.title, "mainEntityOfPage": url, **stamps},
        ]
        data = json.dumps({"@context": "https://schema.org", "@graph": graph})
        post.head = f'<script type="application/ld+json" class="yoast-schema-graph">{data}</script>'
        post.body = (
            f'<article>{post.body}</article><ol class="comment-list"><li id="comment-{n}" class="comment">'
            f'<time datetime="{said}">{said[:10]}</time><p>{s.sentence(said)}</p></li></ol>'
        )

    def recent():
        chosen = s.random(s.days).sample(posts, 5)
        return "<h2>Recent comments</h2>" + items(f"{s.title((s.days, p.target), 1)} on {p}" for p in chosen)

    dress_up(s, posts, lambda _, body: f'{body}<div class="after-entry">{recent()}</div>')
    yield
    yield Night("other comments in the widget", 3, dates=dict(s.dates))
    yield Night("a search and replace that leaves dateModified alone", 6, correct(s, posts[7]))


@site("dates", "ru", semantic=False)
def wiki_links_turn_blue(s):
    """A MediaWiki whose parser reports and fundraising notice change, and where a wanted page comes to exist."""
    pages = folder_of_articles(s, "wiki", 50)
    for n, page in enumerate(pages):
        page.body = table([("Население", f"{1200 + n * 37} чел."), ("Основан", 1700 + n)]) + page.body
    s.tolerated.append("redlink=1")
    wanted = ['<a class="new" href="/wiki/uezd?action=edit&amp;redlink=1" title="Уезд (нет страницы)">уезда</a>']

    def dress(n, body):
        notice = f"Собрано {int(s.days) * 1830} ₽. {s.sentence(('appeal', s.days))}" if s.days else ""
        seat = f"<p>{pages[n].title} входил в состав {wanted[0]}.</p>" if n % 12 == 0 else ""
        return (
            f'<div id="siteNotice">{notice}</div><div class="mw-parser-output">{body}{seat}'
            f"<!-- NewPP limit report Cached time: {s.now():%Y%m%d%H%M%S} --></div>"
            f'<div class="printfooter">Источник — {s.origin}/index.php?oldid={4000 + n}</div>'
        )

    dress_up(s, pages, dress)
    yield
    yield Night("the appeal starts", 2)
    yield Night("a new census figure", 5, swap(pages[9], "1533 чел.", "1535 чел."))
    new = s.add("/wiki/uezd", "Уезд", s.prose("uezd"))
    wanted[0] = link(new.target, "уезда")
    yield Night("the wanted page is written", 9, correct(s, pages[5]), {p.target for p in [new, *pages[::12]]})


@site("dates", "fr", semantic=False)
def prestashop_category_companions(s):
    """A PrestaShop whose short product pages end in eight random products of the category, with their prices."""
    goods = folder_of_articles(s, "boutique", 60, 1)
    prices = [19 + n * 3 for n in range(60)]

    def card(n):
        return (
            f'<div class="product-miniature"><img src="/{n}-home_default/p.jpg" alt=""><h3>{goods[n]}</h3>'
            f'<p>{s.sentence(("short", n))}</p><span class="price">{prices[n]},90 €</span></div>'
        )

    def dress(n, body):
        others = s.random(s.requests).sample([m for m in range(60) if m != n], 8)
        return (
            f'<img src="/{n}-large_default/p.jpg" alt=""><span class="price">{prices[n]},90 €</span>{body}'
            f'<form method="post"><input type="hidden" name="token" value="{s.requests * 7919:x}">'
            "<button>Ajouter au panier</button></form><div><h2>8 autres produits dans la même catégorie :</h2>"
            f"{''.join(map(card, others))}</div>"
        )

    dress_up(s, goods, dress)
    yield
    yield Night("other companions", 1)
    prices[14] -= 4
    yield Night("one price falls", 4, {goods[14].target})
    yield Night("a description is corrected", 7, correct(s, goods[31], 0))


@site("dates", "ja", semantic=False)
def mall_shop_in_layout_tables(s):
    """A shop in an online mall, laid out in tables, with a daily ranking and a points campaign around each item."""
    goods = folder_of_articles(s, "item", 48, 2)
    for n, page in enumerate(goods):
        page.body += table([("サイズ", "着丈", "身幅"), ("M", f"{60 + n}cm", "51cm"), ("L", f"{63 + n}cm", "54.5cm")])

    def frame(_, page):
        best = s.random(s.days).sample(goods, 5)
        ranking = table((f"第{n + 1}位", item) for n, item in enumerate(best))
        campaign = f"<b>本日限定 ポイント{2 + int(s.days)}倍</b><br>{s.sentence(('sale', s.days))}"
        own = f'<font size="4"><b>{page.title}</b></font><br>{page.body}'
        middle = f"{campaign}<hr>{own}<hr>{s.now():%m月%d日}の売れ筋{ranking}"
        layout = table([("<br>".join(map(str, s.menu)), middle)])
        return f'<html><head><meta charset="utf-8"><title>{page.title}</title></head><body>{layout}</body></html>'

    s.frame = frame
    yield
    yield Night("another ranking and campaign", 1)
    yield Night("a measurement is corrected", 3, swap(goods[20], "54.5cm", "55.5cm"))
    yield Night("a week passes", 10)


@site("dates", "ko")
def tistory_other_posts_of_the_category(s):
    """A Tistory blog with a dated table of the category's newest posts inside each post's own container."""
    posts = folder_of_articles(s, "entry", 48)
    days = [date(2025, 1, 6) + timedelta(n * 6) for n in range(48)]
    shelves = [[(posts[n], days[n]) for n in range(k, 48, 4)] for k in range(4)]
    for post, day in zip(posts, days, strict=True):
        post.head = f'<meta property="article:published_time" content="{day}T20:10:00+09:00">'
        s.dates[post.target] = day

    def dress(n, body):
        rows = table((f"{post} ({int(s.days) % 3})", f"{day:%Y.%m.%d}") for post, day in shelves[n % 4][:-6:-1])
        return (
            f'<article><div class="contents_style">{body}<div class="container_postbtn">공감 {n + int(s.days)}</div>'
            f"<div class=\"another_category\"><h4>'{s.word(n % 4)}' 카테고리의 다른 글</h4>{rows}</div></div></article>"
        )

    dress_up(s, posts, dress)
    yield
    new = s.add("/entry/new", s.title("new"), s.prose("new"))
    shelves[1].append((new, s.now().date()))
    s.page("/entry").body += items([new])
    yield Night("a post joins one category", 3, may_move={new.target, "/entry"})
    yield Night("an old post of that category is corrected", 7, correct(s, posts[5]))


@site("dates")
def sphinx_upgrade_and_an_indent(s):
    """A Sphinx manual that is rebuilt with a newer highlighter and anchor sign, then has two examples corrected."""
    pages = folder_of_articles(s, "manual", 40, 2)
    code = [f"for row in load({n}):\n    if row.size > {n + 2}:\n        keep(row)\n    flush()" for n in range(40)]

    def dress(n, body):
        shown = code[n].replace("<", "&lt;").replace(">", "&gt;")
        if s.days:
            shown = shown.replace("load(", '<span class="n">load</span><span class="p">(</span>')
            shown = shown.replace(" in ", '<span class="w"> </span><span class="ow">in</span><span class="w"> </span>')
        sign, hint = ("#", "Link to this heading") if s.days else ("¶", "Permalink to this headline")
        anchor = f'<a class="headerlink" href="#example" title="{hint}">{sign}</a>'
        tag = "section" if s.days else "div"
        return f'{body}<{tag} id="example"><h2>Example{anchor}</h2><pre>{shown}</pre></{tag}>'

    dress_up(s, pages, dress)
    s.footer = lambda _: f"Last updated on {s.now():%b %d, %Y}. Created using Sphinx {'8.1.3' if s.days else '3.5.4'}."
    yield
    yield Night("Sphinx and Pygments are upgraded", 2)
    code[6] = code[6].replace(">", "<")
    yield Night("a comparison is turned round", 4, {pages[6].target})
    code[19] = code[19].replace("    flush()", "flush()")
    yield Night("a call leaves the loop", 6, {pages[19].target})


@site("dates", "es", semantic=False)
def town_hall_outage_keeps_the_titles(s):
    """A town's portal whose procedures keep their titles and frame while their text is a notice of an outage."""
    pages = folder_of_articles(s, "tramites", 55)

    def dress(_, body):
        notice = (
            "<p>Estamos realizando tareas de mantenimiento. El contenido no está disponible temporalmente.</p>"
            f"<p>Inténtelo de nuevo más tarde. Referencia: {s.requests * 104729:08X}</p>"
        )
        return notice if s.days == 2 else body

    dress_up(s, pages, dress)
    yield
    yield Night("the content store is down", 2, held_back=True)
    yield Night("it is back, with one procedure changed meanwhile", 3, correct(s, pages[12]))
    yield Night("a quiet night", 4)


@site("dates", "pl")
def suspense_parts_in_any_order(s):
    """A Next.js guide that streams its text and its suggestions in the order they finish, or sends both in place."""
    pages = folder_of_articles(s, "poradnik", 44)

    def frame(request, page):
        if page not in pages:
            return s.usual_frame(request, page)
        chance = s.random((s.days, page.target))
        parts = [page.body, "<h2>Zobacz także</h2>" + items(chance.sample(pages, 3))]
        if chance.random() < 0.3:
            return s.usual_frame(request, Page(page.title, "".join(f"<!--$-->{part}<!--/$-->" for part in parts)))
        holes = "".join(f'<!--$?--><template id="B:{n}"></template><p>Ładowanie…</p><!--/$-->' for n in range(2))
        script = (
            "<script>$RC=function(b,s){b=document.getElementById(b);s=document.getElementById(s);"
            "b.nextSibling.remove();b.replaceWith(...s.childNodes);s.remove()}</script>"
        )
        late = "".join(
            f'<div hidden id="S:{n}">{parts[n]}</div><script>$RC("B:{n}","S:{n}")</script>'
            for n in chance.sample(range(2), 2)
        )
        return s.usual_frame(request, Page(page.title, holes)).replace("</body>", f"{script}{late}</body>")

    s.frame = frame
    yield
    yield Night("other pages are in the cache", 1)
    yield Night("three guides are corrected", 3, {target for page in pages[4:7] for target in correct(s, page)})


@site("dates", "zh", semantic=False)
def county_notices_with_read_counts(s):
    """A county government's notices, dated by a PubDate meta tag, with a read count in the line of date and source."""
    pages = folder_of_articles(s, "zwgk", 60, 2)
    for n, page in enumerate(pages):
        day = s.dates[page.target] = date(2024, 5, 6) + timedelta(n * 7)
        page.head = f'<meta name="ArticleTitle" content="{page.title}"><meta name="PubDate" content="{day} 16:30">'
        page.body += f"<p>报名人数上限为{100 + n}人。咨询电话：0571-8820{1000 + n}</p>"

    def dress(n, body):
        reads = 300 + n * 13 + int(s.days) * (n % 4)
        line = f"发布时间：{s.dates[pages[n].target]} 16:30 来源：{s.word(n % 5)}局 浏览次数：{reads}次"
        return f'<div class="xx">{line}</div><div id="zoom">{body}</div><div>【打印本页】【关闭窗口】</div>'

    dress_up(s, pages, dress)
    s.banner = lambda _: f"<div>今天是{s.now():%Y年%m月%d日} 星期{'一二三四五六日'[s.now().weekday()]}</div>"
    yield
    yield Night("most notices are read", 2, dates=dict(s.dates))
    yield Night("a limit is raised", 5, swap(pages[10], "110人", "130人"))
    yield Night("a telephone number changes", 8, swap(pages[33], "88201033", "88201303"))


@site("dates", "tr", semantic=False)
def market_strip_and_prayer_times(s):
    """A local newspaper with rates and prayer times under each headline, and stories that quote rates of their own."""
    pages = folder_of_articles(s, "haber", 50)
    for n, page in enumerate(pages):
        page.body += f"<p>{s.sentence(n)} Dolar o gün {30 + n % 9},{10 + n} liradan kapandı.</p>"

    def dress(_, body):
        chance = s.random((s.days, s.requests // 15))
        rates = "".join(
            f"<span>{name} <b>{base},{chance.randint(10, 99)}</b> {chance.choice('▲▼')}</span> "
            for name, base in (("Dolar", 41), ("Euro", 48), ("Altın", 4310))
        )
        times = table([("İmsak", "Öğle", "Akşam"), (f"{hour}:{20 + int(s.days)}" for hour in ("06", "13", "18"))])
        return f'<div class="row">{rates}</div><div class="row">{body}</div><div class="row">{times}</div>'

    dress_up(s, pages, dress)
    yield
    yield Night("the markets and the sun move", 1)
    yield Night("a quoted rate is corrected", 4, swap(pages[12], "33,22", "33,72"))
    yield Night("a paragraph is withdrawn", 8, swap(pages[40], f"<p>{s.paragraph((pages[40].target, 2))}</p>", ""))
