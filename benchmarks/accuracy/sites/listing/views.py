"""Sites that show each page again: to print, to quote, or as it once was."""

import re
from hashlib import sha1

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply
from benchmarks.accuracy.text import Text


@site("endless", "de")
def wiki(s):
    """Links to pages that nobody has written, and each page's source, history and backlinks."""
    pages = [s.add(f"/wiki/{s.word(n).title()}", s.word(n).title(), s.prose(n)) for n in range(120)]
    s.section("/index", "Alle Seiten", pages, 60)
    for n, page in enumerate(pages):
        page.body += items(
            link(f"/wiki/{word.title()}", word) for word in map(s.word, s.random(n).sample(range(400), 4))
        )

    @s.route("/wiki/([^/]+)")
    def show(request, name):
        page = s.page(request.path)
        tools = items(link(f"/wiki/{name}?do={action}", action) for action in ("bearbeiten", "versionen", "verweise"))
        text = re.sub("<.*?>", "\n", page.body) if page else ""
        source = f"<form><textarea>{text}</textarea><button>Speichern</button></form>"
        views = {
            "bearbeiten": f"<p>Bitte nur speichern, wenn {name} dadurch besser wird.</p>{source}",
            "versionen": f"<p>Ältere Versionen von {name}:</p>" + ("<p>01.03.2024 admin</p>" if page else ""),
            "verweise": f"<p>Keine Seite verweist auf {name}.</p>",
        }
        body = page.body if page else f"<p>Die Seite „{name}“ gibt es noch nicht. Du kannst sie anlegen.</p>"
        return Page(name, views.get(request.query.get("do"), body) + tools)


@site("endless", "ja")
def print_views(s):
    """Each article is there again without the frame, and again in large type, with no canonical link."""
    articles = s.articles("/kiji/{n}", 150)
    s.section("/kiji", "記事", articles)
    texts = {page.target: f"<title>{page.title}</title><h1>{page.title}</h1>{page.body}" for page in articles}
    for page in articles:
        page.body += link(f"{page.target}/insatsu", "印刷用") + link(f"{page.target}?moji=dai", "文字を大きく")

    @s.route(r"(/kiji/\d+)/insatsu")
    def printed(_, target):
        return Reply(f"{texts[target]}<p>出典: {s.origin}{target}</p>") if target in texts else None


@site("real", "ru", semantic=False)
def forum(s):
    """One script serves it all. Threads have later pages, and many have one short post."""
    for board in range(5):
        threads = []
        for n in range(board * 50, board * 50 + 50):
            count = s.random(n).choice([1, 1, 1, 3, 8, 25])
            posts = [f"<b>{s.word(k * n % 30)}</b><p>{s.sentence((n, k))}</p><hr>Подпись" for k in range(count)]
            threads.append(s.paged(f"/index.php?act=topic&t={n}", s.title(n), posts, 10)[0])
        s.section(f"/index.php?act=board&f={board}", s.title(("board", board)), threads)
    s.missing = lambda _: Page("Ошибка", "<p>Запрошенной темы не существует.</p>")


@site("real", "zh", semantic=False)
def discuz_floors_and_notices(s):
    """A Discuz board whose threads can be reversed or cut to one author, and whose refusals all answer 200."""
    threads = []

    def floors(tid, numbers):
        base = f"/forum.php?mod=viewthread&tid={tid}"
        rows = (
            (
                s.word(n % 3 + tid),
                f"{n + 1}楼",
                s.paragraph((tid, n), 2),
                link(f"{base}&authorid={n % 3}", "只看该作者"),
            )
            for n in numbers
        )
        reply = link(f"/forum.php?mod=post&action=reply&tid={tid}", "回复")
        return link(f"{base}&ordertype=1", "倒序浏览") + table(rows) + reply

    for tid in range(1, 91):
        own = f"/forum.php?mod=viewthread&tid={tid}"
        threads.append(s.add(own, s.title(tid, 5), floors(tid, range(8))) if tid % 9 else link(own, s.title(tid, 5)))
        if tid % 9 == 4:
            s.chain([threads[-1], s.add(f"{own}&page=2", s.title(tid, 5), floors(tid, range(8, 14)))])
    s.section("/forum.php?mod=forumdisplay&fid=2", "综合讨论", threads)

    @s.route(r"/forum\.php")
    def forum(request):
        tid, query = request.number("tid"), request.query
        if query.get("mod") == "post":
            return Page("提示信息", "<p>您需要先登录才能继续本操作</p>" + form("用户名", "密码", "登录"))
        if tid % 9 == 0 or not 0 < tid < 91:
            return Page("提示信息", "<p>抱歉，指定的主题不存在或已被删除或正在被审核</p>")
        count = 14 if tid % 9 == 4 else 8
        if "authorid" in query:
            return Page(s.title(tid, 5), floors(tid, range(request.number("authorid") % 3, count, 3)))
        return Page(s.title(tid, 5), floors(tid, range(count)[::-1][:8])) if "ordertype" in query else None


@site("endless", "en", semantic=False)
def files_at_every_revision(s):
    """A code browser shows each unchanged file again at every revision, beside the commits, which are real."""
    names = [f"{s.slug(n)}.c" for n in range(70)]
    hashes = [sha1(str(n).encode()).hexdigest()[:12] for n in range(160)]
    files = {name: s.add(f"/repo/tree/{name}", name, f"<pre>{s.paragraph(name, 8)}</pre>") for name in names}
    s.section("/repo/tree/", "Tree", list(files.values()), 70)
    commits = []
    for own in hashes:
        change = f"<pre>--- a/NEWS\n+++ b/NEWS\n+{s.sentence((own, 1))}</pre>{link(f'/repo/tree/?id={own}', 'tree')}"
        commits.append(s.add(f"/repo/commit/?id={own}", s.title(own, 5), s.prose(own, 1) + change))
    s.section("/repo/log/", "Log", commits, 50)

    @s.route("/repo/tree/(.*)")
    def at_revision(request, name):
        if (own := request.query.get("id")) is None:
            return None
        if own not in hashes or (name and name not in files):
            return Page("Bad object id", status=404)
        body = files[name].body if name else items(link(f"/repo/tree/{file}?id={own}", file) for file in names)
        return Page(name or "Tree", f"<p>at {link(f'/repo/commit/?id={own}', own)}</p>{body}")


@site("endless", "de", semantic=False)
def dokuwiki_revisions_and_media(s):
    """A DokuWiki on one script, where each page opens a media manager, a login and comparisons of its revisions."""
    pages = s.articles("/doku.php?id=handbuch:{slug}", 110, 2)
    for page in pages:
        actions = {"media&ns=0": "Medien-Manager", "diff&rev=40&to=41": "Unterschiede", "login": "Anmelden"}
        page.body += items(link(f"{page.target}&do={action}", text) for action, text in actions.items())
    s.section("/doku.php?id=start", "Inhalt", pages, 200)

    @s.route(r"/doku\.php")
    def act(request):
        name, action = request.query.get("id", "start"), request.query.get("do")
        own = f"/doku.php?id={name}&do={action}"
        if action == "media":
            folder = request.number("ns")
            tree = items(link(f"{own}&ns={n}", s.word(n)) for n in range(25))
            tabs = {"files": "Mediendateien", "upload": "Hochladen", "search": "Suchen"}
            bar = items(link(f"{own}&ns={folder}&tab_files={tab}", text) for tab, text in tabs.items())
            return Page("Medien-Manager", f"{tree}{bar}<p>Dateien in {s.word(folder)}</p><p>Nichts gefunden.</p>")
        if action == "diff":
            old, new = request.number("rev"), request.number("to")
            steps = [(max(old - 1, 1), new, "Vorhergehende links"), (old, max(new - 1, 1), "Vorhergehende rechts")]
            bar = items(link(f"{own}&rev={a}&to={b}", text) for a, b, text in steps)
            lines = table([("-", s.sentence((name, old))), ("+", s.sentence((name, new)))])
            return Page(name, f"<h2>Unterschiede</h2><p>Unterschiede zwischen zwei Versionen.</p>{bar}{lines}")
        return Page("Anmelden", form("Benutzername", "Passwort", "Anmelden")) if action else None


@site("real", "de")
def xenforo_orders_quotes_and_members(s):
    """A XenForo forum whose threads can be ordered by reactions and whose quotes and profiles need a login."""
    threads = {}
    for n in range(1, 101):
        base = f"/threads/{s.slug(n)}.{n}/"
        posts = []
        for m in range(n * 10, n * 10 + 1 + n % 5):
            who = link(f"/members/{s.slug(m % 37)}.{m % 37}/", s.word(m % 37))
            tools = link(f"{base}post-{m}", f"#{m % 10 + 1}") + link(f"{base}reply?quote={m}", "Zitieren")
            posts.append(f'<article class="message"><h4>{who}</h4><div>{s.paragraph(m, 2)}</div>{tools}</article>')
        tabs = link(base, "Nach Datum sortieren") + link(base + "?order=vote_score", "Nach Stimmen sortieren")
        threads[base] = (s.add(base, s.title(n, 4), tabs + "".join(posts)), tabs + "".join(posts[:1] + posts[:0:-1]))
    s.section("/forums/technik.4/", "Technik", [p for p, _ in threads.values()], 20, "/forums/technik.4/page-{}")
    s.route(r"(/threads/[^/]+/)post-\d+")(lambda _, base: redirect(base, 301))
    wall = "<div>Du musst angemeldet sein, um das zu tun.</div>" + form("Name", "Passwort", "Anmelden")
    s.route(r"/members/.+|/threads/[^/]+/reply")(lambda _: Page("Anmelden", wall))

    @s.route("/threads/[^/]+/")
    def ordered(request):
        if "order" in request.query:
            return Page(threads[request.path][0].title, threads[request.path][1])
        return None


@site("real")
def shopify_candles_under_every_collection(s):
    """A Shopify store links products through collections and variants, with tag pages, sort orders and bare shelves."""
    scents = ("amber", "cedar", "citrus", "fig", "rose")
    goods = {}

    def canonical(target):
        return f'<link rel="canonical" href="{s.origin}{target}">'

    for n in range(110):
        own = f"/products/{s.slug(n)}"
        sizes = items(link(f"{own}?variant={4410000 + n * 3 + k}", f"{4 + k * 4} oz") for k in range(3))
        stock = "Sold out" if n % 9 == 0 else "Add to cart"
        body = f"<p>${14 + n % 30}.00</p>{sizes}<button>{stock}</button><p>{s.sentence(n)}</p>"
        body += f"<details><summary>Candle care</summary>{s.prose('care', 3)}</details>"
        goods[n] = s.add(own, s.title(n, 2), body, head=canonical(own))
    shelves = {s.slug(("shelf", k)): [n for n in goods if n % 8 == k or n % 13 == k] for k in range(8)}
    shelves |= {"all": list(goods), "black-friday": [], "mothers-day": [], "last-chance": []}
    for handle, numbers in shelves.items():
        own = f"/collections/{handle}"
        s.menu.append(link(own, handle.replace("-", " ").title()))
        for scent in ("", *scents) if numbers else ():
            count = sum(scent in ("", scents[n % 5]) for n in numbers)
            target = f"{own}/{scent}".rstrip("/")
            if count:
                s.real.update([target, *(f"{target}?page={n}" for n in range(2, (count + 15) // 16 + 1))])

    s.route("/collections/[^/]+(/products/[^/]+)")(lambda r, own: s.page(own))

    @s.route("/collections/([^/]+)(?:/([a-z]+))?")
    def collection(r, handle, scent):
        own, page = f"/collections/{handle}", max(r.number("page"), 1)
        numbers = [n for n in shelves[handle] if scent in (None, scents[n % 5])]
        title = handle.replace("-", " ").title() + (f": {scent} candles" if scent else "")
        if order := r.query.get("sort_by"):
            numbers.sort(key=lambda n: n % 30, reverse=order == "price-descending")
        if not (shown := numbers[(page - 1) * 16 : page * 16]):
            return Page(title, "<p>Sorry, there are no products in this collection.</p>", canonical(r.path))
        tags = items(link(f"{own}/{name}", name) for name in scents)
        sorts = items(link(f"{r.path}?sort_by=price-{way}", f"Price, {way}") for way in ("ascending", "descending"))
        cards = items(f"{link(own + goods[n].target, goods[n].title)} ${14 + n % 30}.00" for n in shown)
        kept = f"&sort_by={order}" if order else ""
        pager = link(f"{r.path}?page={page + 1}{kept}", "Next") if numbers[page * 16 :] else ""
        return Page(title, tags + sorts + cards + pager, canonical(r.path + (f"?page={page}" if page > 1 else "")))


@site("real", "hi", semantic=False)
def translations(s):
    """Each article is in three languages, chosen by a parameter."""
    articles = s.articles("/lekh/{n}", 100)
    for article in articles:
        others = []
        for writer in (Text("en"), Text("th")):
            key, target = article.target, f"{article.target}?lang={writer.language}"
            others.append(link(s.add(target, writer.title(key), writer.prose(key)).target, writer.language))
        article.body += items(others)
    s.section("/lekh", "लेख", articles)
