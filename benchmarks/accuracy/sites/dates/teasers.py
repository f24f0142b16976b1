"""Sites whose pages show a changing choice of other pages."""

from datetime import timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles, rewrite, swap


@site("dates", semantic=False)
def latest_posts(s):
    """Teasers of the newest posts stand in every article, which states its own date."""
    posts = folder_of_articles(s, "blog")
    for n, post in enumerate(posts):
        s.dates[post.target] = day = (s.now() - timedelta(10 + n * 5)).date()
        post.head = f'<meta property="article:modified_time" content="{day}T12:00:00Z">'

    def dress(_, body):
        teasers = (f"{post}<p>{s.sentence(((post.target, 0), 0))}</p>" for post in posts[:4])
        return f"{body}<h3>Latest</h3>{items(teasers)}"

    dress_up(s, posts, dress)
    yield
    posts.insert(0, s.add("/blog/new", s.title("new"), s.prose("/blog/new")))
    s.page("/blog").body = items(posts)
    yield Night("a new post", 1, may_move={"/blog"})
    yield Night("an edit that leaves the stated date", 3, edited=rewrite(s, posts[20]))
    posts[1].title = s.title("better")
    s.page("/blog").body = items(posts)
    yield Night("a new title", 5, edited={posts[1].target}, may_move={"/blog"})


@site("dates", "en")
def woocommerce_upsells_show_a_changed_price(s):
    """A WooCommerce shop whose random related products show other products' prices, two of which change."""
    goods, prices = folder_of_articles(s, "product", 60, 1), [12 + n * 3 for n in range(60)]

    def dress(n, body):
        others = s.random((n, s.days)).sample([k for k in range(60) if k != n], 4)
        cards = (f'{goods[k]}<img src="/p{k}-300x300.jpg"><span class="price">£{prices[k]}.00</span>' for k in others)
        related = f'<section class="related products"><h2>Related products</h2>{items(cards)}</section>'
        return f'<div class="summary"><p class="price">£{prices[n]}.00</p>{body}</div>{related}'

    dress_up(s, goods, dress)
    yield
    yield Night("related products are drawn again", 1)
    prices[4], prices[31] = 19, 99
    yield Night("two prices change", 3, {goods[4].target, goods[31].target})
    s.banner = '<p class="woocommerce-store-notice">Free delivery until Sunday</p>'
    old = s.sentence(((goods[9].target, 0), 0))
    yield Night("a store notice, and one description", 6, swap(goods[9], old, s.sentence("new")))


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
