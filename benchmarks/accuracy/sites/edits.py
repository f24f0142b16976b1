"""Sites that change from night to night. An edit must move its page's date, and nothing else may move any."""

import re
from dataclasses import replace
from datetime import timedelta
from zlib import crc32

from babel.dates import format_date, format_timedelta

from benchmarks.accuracy.kit import Night, Page, Reply, items, link, site, table


def _blog(s, count=60):
    posts = s.articles("/blog/{slug}", count)
    s.section("/blog", s.title("blog"), posts, 100)
    return posts


def _edit(s, page):
    """Rewrites the last of an article's three paragraphs, or else adds one."""
    old, new = s.paragraph((page.target, 2)), s.paragraph((page.body, "edit"))
    page.body = page.body.replace(old, new) if old in page.body else f"{page.body}<p>{new}</p>"
    return {page.target}


def _append(s, more):
    """Puts something after the body of every article, without marking it as any different."""

    def frame(request, page):
        extra = more(page) if page.target.startswith("/blog/") else ""
        return s.usual_frame(request, replace(page, body=page.body + extra))

    s.frame = frame


@site("dates", semantic=False)
def latest_posts(s):
    """Teasers of the newest posts stand in every article, which states its own date."""
    posts = _blog(s)
    for n, post in enumerate(posts):
        s.dates[post.target] = day = (s.now() - timedelta(10 + n * 5)).date()
        post.head = f'<meta property="article:modified_time" content="{day}T12:00:00Z">'
    _append(s, lambda _: "<h3>Latest</h3>" + items(f"{p}<p>{s.sentence(((p.target, 0), 0))}</p>" for p in posts[:4]))
    yield
    posts.insert(0, s.add("/blog/new", s.title("new"), s.prose("/blog/new")))
    s.page("/blog").body = items(posts)
    yield Night("a new post", 1, may_move={"/blog"})
    yield Night("an edit that leaves the stated date", 3, edited=_edit(s, posts[20]))
    posts[1].title = s.title("better")
    s.page("/blog").body = items(posts)
    yield Night("a new title", 5, edited={posts[1].target}, may_move={"/blog"})


@site("dates", "pl")
def related_posts(s):
    """Each article has teasers of three others, chosen anew every day, and a box that only its category shares."""
    posts, boxes = _blog(s, 80), [s.paragraph(("box", n)) for n in range(5)]

    def related(page):
        others = s.random((page.target, s.days)).sample(posts, 3)
        teasers = items(f"{other}<p>{s.paragraph((other.target, 0))[:90]}…</p>" for other in others)
        return f"{teasers}<div>{boxes[posts.index(page) % 5]}</div>"

    _append(s, related)
    yield
    yield Night("other teasers", 1)
    boxes[2] = s.paragraph("new box")
    yield Night("one category's box, and an edit", 2, edited=_edit(s, posts[5]))


@site("dates", "de", semantic=False)
def new_theme(s):
    """A banner comes and goes, and then all but the content is replaced."""
    posts = _blog(s)
    yield
    s.banner = f"<div><b>Sommerpause!</b> {s.sentence('banner')}</div>"
    yield Night("a banner", 1)
    s.banner, s.semantic, s.sidebar, s.footer = "", True, s.prose("new sidebar"), s.prose("new footer", 1)
    s.menu.reverse()
    s.finish = lambda _, reply: Reply(
        reply.body.replace(" | ", " – ").replace("<p>", '\n  <p class="text">\n    ').replace("</h1>", "</h1>Teilen"),
        reply.status,
    )
    yield Night("a new theme, and an edit", 2, edited=_edit(s, posts[7]))
    yield Night("nothing", 9)


@site("dates", "es")
def adverts(s):
    """An advert in every article, drawn for each request from a stock that changes daily."""
    posts = _blog(s)

    def advert(_):
        key = f"{s.days:g}-{s.random(s.requests).randrange(40)}"
        return f'<div><img src="/media/{s.slug(key)}.jpg"><p>{s.sentence(key)}</p></div>'

    _append(s, advert)
    yield
    yield Night("other adverts", 1)
    yield Night("an edit", 2, edited=_edit(s, posts[3]))


@site("dates", "fr", semantic=False)
def split_test(s):
    """Each page is cached for a day in one of two arms, which word and place an appeal differently."""
    posts = _blog(s)
    arms = ["<p>Abonnez-vous dès 1 € par mois.</p>", f"<h2>Soutenez-nous</h2><p>{s.sentence('appeal')}</p>"]
    _append(s, lambda page: s.random((page.target, s.days)).choice(arms))
    yield
    yield Night("other arms", 1)
    yield Night("an edit", 2, edited=_edit(s, posts[9]))


@site("dates", "ja")
def counters(s):
    """Counts of views that are cached for a day, beside prices that are the pages' own."""
    posts = _blog(s)
    for n, post in enumerate(posts):
        post.body += f"<p>価格: {1000 + n * 70}円</p>"

    def counts(page):
        chance = s.random(page.target)
        views = chance.randrange(5000) + int(s.days * chance.choice([0, 3, 11, 40, 250]))
        return f"<div>閲覧数 {views:,}回</div><div><span>{views // 30}</span> いいね</div>"

    _append(s, counts)
    yield
    yield Night("more views", 1)
    posts[4].body = posts[4].body.replace("1280円", "1480円")
    yield Night("a price", 8, edited={posts[4].target})


@site("dates", semantic=False)
def relative_times(s):
    """Comments dated "3 days ago", in many languages and lengths, some with a link or a no-break space."""
    posts = _blog(s, 72)
    locales = "en de fr es pl tr ru el ar hi th ko ja zh fi vi he uk".split()

    def comments(page):
        n = posts.index(page)
        age = -timedelta(s.days, minutes=7 * 4 ** s.random(n).randrange(9))
        ago = format_timedelta(
            age, add_direction=True, format="narrow" if n % 5 == 0 else "long", locale=locales[n % 18]
        )
        if n % 18 == 0 and -age.days == 2:
            ago = "yesterday"
        ago = [ago, ago.replace(" ", "&nbsp;"), re.sub(r"\d+ \w+", link("/blog", r"\g<0>"), ago)][n // 18 % 3]
        return f"<p>{s.word(n)}, {ago}</p><p>{s.sentence(('comment', n))}</p>"

    _append(s, comments)
    yield
    yield Night("a day", 1)
    yield Night("a week, and an edit", 8, edited=_edit(s, posts[30]))
    yield Night("two months", 60)


@site("dates", "tr")
def rebuilt_files(s):
    """Files made anew each night, with the day's date, hashed names for their assets, and fresh validators."""
    posts = _blog(s)
    _append(s, lambda page: f"<p>{page.title}, {format_date(s.now(), 'full', 'tr')} tarihinde oluşturuldu.</p>")
    s.banner = lambda _: f'<script src="/app.{s.slug(s.days)}.js"></script><img src="/logo.png?v={s.days}">'
    for n, post in enumerate(posts):
        post.body += f'<img src="/foto/{n}.jpg?v=BUILD">'
    s.finish = lambda _, reply: _as_file(Reply(reply.body.replace("BUILD", f"{s.days:g}"), reply.status))
    yield
    yield Night("a build", 1)
    yield Night("next month's build, and an edit", 33, edited=_edit(s, posts[2]))


def _as_file(reply):
    return replace(reply, headers={"ETag": f'"{crc32(reply.body.encode())}"'})


def _small_edits(s):
    """Every page has each kind of detail, and each kind is edited on one page."""
    posts, details = _blog(s), []
    for n, post in enumerate(posts):
        pick = s.random(n).randrange
        own = [s.word(n), f"{pick(100, 900)}.50", f"555 01{n:02}", f"2:{n:02}:45", f"{pick(16**15, 16**16):x}"]
        post.body += (
            f"<p>{s.sentence(n)} {own[0]}.</p><p>€ {own[1]}</p><p>Tel. {own[2]}</p>{table([['21 km', own[3]]])}"
            f'<code>{own[4]}</code><img src="/img/a{n}.jpg"><p>{s.sentence((n, 1))} {link(f"/doc/b{n}.pdf", "PDF")}</p>'
        )
        details.append([f" {own[0]}.</p><p>€", *own[1:], f"a{n}.jpg", f"b{n}.pdf", s.paragraph((post.target, 1))])
    yield
    new = [f" {s.word(999)}.</p><p>€", "99.90", "555 7788", "1:58:07", "9f86d081884c7d65", "c.jpg", "d.pdf", ""]
    for n, text in enumerate(new):
        posts[n].body = posts[n].body.replace(details[n][n], text)
    yield Night("eight small edits", 1, edited={post.target for post in posts[:8]})
    yield Night("nothing", 2)


@site("dates", "el", semantic=False)
def small_edits(s):
    """A word, a price, a phone number, a time, a checksum, a picture, a link's target, and a paragraph taken out."""
    return _small_edits(s)


@site("dates")
def small_edits_to_files(s):
    """The same edits, on a server that gives validators."""
    s.finish = lambda _, reply: _as_file(reply)
    return _small_edits(s)


@site("dates", "ko")
def streamed(s):
    """As React streams a page: a placeholder in <main>, and the text later, hidden, with a script that moves it."""
    posts = _blog(s)

    def frame(request, page):
        waiting = '<!--$?--><template id="B:0"></template><p>불러오는 중…</p><!--/$-->'
        late = f'<div hidden id="S:0">{page.body}</div><script nonce="{s.requests}">$RC("B:0","S:0")</script>'
        return s.usual_frame(request, replace(page, body=waiting)).replace("</body>", f"{late}</body>")

    s.frame = frame
    yield
    yield Night("an edit", 1, edited=_edit(s, posts[0]) | _edit(s, posts[40]))


@site("dates", "ru")
def all_rewritten(s):
    """Every article is edited in one night, and then written anew."""
    posts = _blog(s)
    yield
    yield Night("a paragraph of each", 1, edited={target for post in posts for target in _edit(s, post)})
    for post in posts:
        post.body = s.prose((post.target, "anew"))
    yield Night("the whole of each", 4, edited={post.target for post in posts})


@site("dates", "ar", semantic=False)
def maintenance(s):
    """A notice with status 200 stands in for every page, and on another night for most articles."""
    posts = _blog(s)
    yield
    yield Night("an edit", 1, edited=_edit(s, posts[1]))
    s.route(".*")(lambda _: Reply(f"<title>صيانة</title><h1>الموقع تحت الصيانة</h1><p>{s.now():%H:%M:%S}</p>"))
    yield Night("all is down", 2, held_back=True)
    s.routes.clear()
    yield Night("it is back", 3)
    s.route("/blog/[b-r].*")(lambda _: Page("خطأ", "<p>تعذر الاتصال بقاعدة البيانات. حاول لاحقا.</p>"))
    yield Night("most articles are down", 4, held_back=True)
    s.routes.clear()
    yield Night("they are back", 5)


@site("dates", "zh")
def stale_cache(s):
    """For one night, a cache serves the version before the last."""
    page, versions = _blog(s)[5], []
    yield
    for days in (2, 5):
        yield Night("an edit", days, _edit(s, page))
        versions.append((page.body, s.now().date()))
    for name, days, (body, day) in zip(("the older copy", "the newer again"), (8, 11), versions, strict=True):
        page.body = body
        yield Night(name, days, dates={page.target: day})


@site("dates", "hi", semantic=False)
def wrong_clock(s):
    """The crawler's clock is ten years fast on one night, and fifty slow on another."""
    posts = _blog(s)
    yield
    yield Night("a fast clock", 1, may_move=_edit(s, posts[0]), clock_error=3650)
    yield Night("a right clock", 3, edited=_edit(s, posts[0]))
    yield Night("a slow clock", 5, may_move=_edit(s, posts[1]), clock_error=-18250)
    yield Night("a right clock", 7, edited=_edit(s, posts[1]))


@site("dates")
def theme_with_other_labels(s):
    """A new theme drops the labels, words the comment count anew and cuts the excerpts elsewhere, as WordPress's do."""
    texts = {n: s.paragraph(n, 4) for n in range(60)}

    def post(n):
        labels = "<footer><p>Published</p><p>Filed under</p><p>Tagged</p><p>Leave a comment</p></footer>"
        count = f"{n % 3 + 2} responses to {s.title(n)}" if s.days else f"{n % 3 + 2} comments"
        return f"<article><p>{texts[n]}</p>{'' if s.days else labels}</article>" + f"<h2>{count}</h2>" * (n % 5 == 0)

    def tag(first):
        cut = (f"{texts[n][:150]} [...]" if s.days else f"{texts[n][:170]}..." for n in range(first, first + 6))
        return "".join(f"<div>{page}<p>{text}</p></div>" for page, text in zip(posts[first:], cut, strict=False))

    posts = [s.add(f"/post/{n}", s.title(n), lambda _, n=n: post(n)) for n in texts]
    tags = [s.add(f"/tag/{s.slug(n)}", s.word(n), lambda _, n=n: tag(n)) for n in range(0, 55, 3)]
    s.section("/tags", "Tags", tags)
    yield
    texts[59] += f" {s.sentence('added')}"
    yield Night("a theme, and an edit", 1, edited={"/post/59"})
