"""Collections, shops, forums and calendars whose real pages lie among copies, forms and links without end."""

from datetime import UTC, date, datetime, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "en", semantic=False)
def symbiota_herbarium_sheets(s):
    """A Symbiota herbarium whose specimens share a title and differ in a few fields, some of them withdrawn."""
    rows = []
    for n in range(260):
        target, r = f"/portal/collections/individual/index.php?occid={40100 + n * 3}&clid=0", s.random(n)
        rows.append(link(target, f"HRB{7000 + n:07}"))
        if n % 13 == 5:
            continue
        fields = [("Catalog #:", f"HRB{7000 + n:07}"), ("Taxon:", f"<i>Carex {s.word(n % 9)}</i>")]
        fields += [("Collector:", s.title(n % 4, 2)), ("Elevation:", f"{r.randint(200, 2400)} meters")]
        body = "".join(f"<div><label>{a}</label> {b}</div>" for a, b in fields)
        body += f'<img src="/imglib/HRB{7000 + n:07}_tn.jpg"><h3>Comments</h3><p>No comments have been submitted</p>'
        s.add(target, "Occurrence Profile", body + f"<p>{s.paragraph('usage rights', 4)}</p>")
    s.section("/portal/collections/list.php?db=4", "Specimen Records", rows, 100)

    @s.route("/portal/collections/individual/index.php")
    def record(request):
        if not s.page(request.target):
            return Page("Occurrence Profile", "<h2>Unable to locate occurrence record</h2><p>It may be deleted.</p>")
        return None


@site("real", "fr")
def hugo_terms_and_first_page_aliases(s):
    """A Hugo blog with two or three tags of one post for each post, whose first pages have refreshing aliases."""
    posts, tags = s.articles("/posts/{slug}/", 55), []
    for n, post in enumerate(posts):
        for k in range(2 + n % 2):
            name = s.word(n * 3 + k)
            card = f'<article class="post-entry"><h2>{post}</h2><p>{s.paragraph((post.target, 0))}</p></article>'
            pager = f'<ul class="pagination"><li>{link(f"/tags/{name}/page/1/", 1)}</li></ul>'
            tags.append(s.add(f"/tags/{name}/", name, card + pager))
            post.body += f' <a rel="tag" href="/tags/{name}/">#{name}</a>'
    s.section("/posts/", "Articles", posts, 10, "/posts/page/{}/")
    s.section("/tags/", "Étiquettes", tags, 200)

    @s.route("(/tags/[^/]+/)page/1/")
    def alias(_, path):
        head = f'<title>{s.origin}{path}</title><meta http-equiv="refresh" content="0; url={s.origin}{path}">'
        return Reply(f'<!DOCTYPE html><html lang="fr"><head><meta charset="utf-8">{head}</head></html>')


@site("real", "es", semantic=False)
def swiss_tournament_rounds_under_one_title(s):
    """A chess results server where a tournament's ranking and each round's pairings differ only by parameters."""
    starts = []
    for n in range(22):
        base, players = f"/tnr{880100 + n * 7}.aspx?lan=2", [s.title((n, k), 2) for k in range(14)]
        tabs = [(f"{base}&art=1", "Clasificación")] + [(f"{base}&art=2&rd={k}", f"Rd.{k}") for k in range(1, 8)]
        for k, (target, label) in enumerate(tabs):
            r = s.random(target)
            order = r.sample(players, 14)
            rows = [(b + 1, order[b], r.choice(["1 - 0", "½ - ½", "0 - 1"]), order[b + 7]) for b in range(7)]
            rows = rows if k else [(b + 1, name, 6.5 - b / 2) for b, name in enumerate(order)]
            bar = " ".join(link(*tab) for tab in tabs) + link(target + "&prt=1", "Imprimir")
            page = s.add(target, f"Abierto {s.title(n, 2)}", f"<div>{bar}</div><h2>{label}</h2>{table(rows)}")
            starts += [] if k else [page]
    s.section("/fed.aspx?lan=2&fed=ESP", "Torneos", starts, 50)

    @s.route(r"/tnr\d+\.aspx")
    def printed(request):
        if "prt" in request.query and (page := s.page(request.target.replace("&prt=1", ""))):
            return Reply(f'<title>{page.title}</title><body onload="print()">{page.body.split("</div>")[1]}</body>')
        return None


@site("real", "en", semantic=False)
def zen_cart_main_pages(s):
    """A Zen Cart shop where products, questions, pop-up pictures and empty reviews are all values of main_page."""
    goods, url = {}, "/index.php?main_page={}&products_id={}".format
    extras = {"ask_a_question": "Ask a Question", "product_reviews": "Reviews", "product_reviews_write": "Write Review"}
    for n in range(1, 111):
        body = f"<h2>${n * 3}.95</h2><p>{s.paragraph(n, 2)}</p>" + items(link(url(a, n), b) for a, b in extras.items())
        body += link(url("popup_image", n), "larger image")
        goods[n] = s.add(url("product_info", n), s.title(n), body)
    s.section("/index.php?main_page=products_all", "All Products", list(goods.values()))
    s.tolerated.append("main_page=login")

    @s.route("/index.php")
    def shop(request):
        kind, good = request.query.get("main_page"), goods.get(request.number("products_id", 0))
        if kind == "login":
            return Page("Login", '<form method="post"><input name="email"><input type="password"></form>')
        if not good or kind == "product_info":
            return None
        if kind == "popup_image":
            picture = f'<img src="/images/p{request.number("products_id")}.jpg" alt="{good.title}">'
            return Reply(f'<title>{good.title}</title><a href="javascript:window.close()">{picture}</a>')
        if kind == "product_reviews":
            return Page(f"Reviews: {good.title}", f"{good}<div>There are currently no product reviews.</div>")
        if kind == "ask_a_question":
            return Page(f"Question About {good.title}", f"{good}{form('Full Name', 'Email', 'Message', 'Send')}")
        return redirect("/index.php?main_page=login")


@site("real", "pl", semantic=False)
def smf_topics_with_message_offsets(s):
    """A Simple Machines forum whose topics have an address for each message, a print page and a report form."""
    topics = {}
    for n in range(1, 71):
        pages = [f"/index.php?topic={n}.{start}" for start in ((0, 15) if n % 5 == 0 else (0,))]
        for p, target in enumerate(pages):
            body = "Strony: " + " ".join(link(to, k + 1) for k, to in enumerate(pages))
            for m in range(n * 100 + p * 15, n * 100 + p * 15 + (15 if len(pages) > 1 and not p else 3)):
                body += f'<div class="windowbg"><h5>{link(f"/index.php?topic={n}.msg{m}#msg{m}", "Odp")}</h5>'
                body += f'<div class="post">{s.paragraph(m, 2)}</div></div>'
            body += link(f"/index.php?action=printpage;topic={n}.0", "Drukuj")
            body += link(f"/index.php?action=reporttm;topic={n}.0", "Zgłoś do moderatora")
            topics.setdefault(n, s.add(target, s.title(n), body, head=f'<link rel="canonical" href="{target}">'))
    s.section("/index.php?board=1.0", "Dział ogólny", list(topics.values()), 100)

    @s.route("/index.php")
    def forum(request):
        topic, action = request.query.get("topic", ""), request.query.get("action", "")
        if ".msg" in topic:
            n, m = topic.split(".msg")
            return s.page(f"/index.php?topic={n}.{15 * (int(m) % 100 // 15)}")
        if action.startswith("printpage;topic="):
            page = topics[int(action[16:-2])]
            return Reply(f"<title>Drukuj stronę - {page.title}</title><h1>{page.title}</h1>{page.body}")
        if action:
            return Page("Zgłoś do moderatora", form("Adres e-mail", "Komentarz", "Wyślij"))
        return None


@site("endless", "en")
def timely_calendar_tilde_arguments(s):
    """A WordPress site whose All-in-One Event Calendar steps through views and dates in tilde path segments."""
    events = s.articles("/event/{slug}/", 70, 2)
    s.section("/whats-on/", "What's on", events)
    url, first = "/calendar/action~{}/exact_date~{}/".format, date(2026, 9, 7)
    s.menu.append(link(url("week", first), "Calendar"))
    s.tolerated.append(r"exact_date~2026-(09|10|11)-")

    @s.route(r"/calendar/action~(week|oneday|agenda)/exact_date~([1-8]\d{3}-\d\d-\d\d)/")
    def calendar(_, view, text):
        day, span = date.fromisoformat(text), {"week": 7, "oneday": 1, "agenda": 14}[view]
        days = [day + timedelta(k) for k in range(span)]
        cells = [(f"{d:%a %b %d}", events[(d - first).days] if 0 <= (d - first).days < 70 else "") for d in days]
        bar = [link(url(other, day), other.title()) for other in ("week", "oneday", "agenda")]
        bar += [link(url(view, day + timedelta(k * span)), sign) for k, sign in ((-1, "&lt;"), (1, "&gt;"))]
        return Page("Calendar", f'<div id="ai1ec-calendar">{items(bar)}<h2>{day:%B %Y}</h2>{table(cells)}</div>')

    s.tolerated.append(r"action~(week|agenda)/exact_date~2026-08-(2[5-9]|3)")


@site("endless", "de", semantic=False)
def mini_calendar_month_on_every_node(s):
    """A Drupal town site whose sidebar calendar adds its month to the address of whichever page shows it."""
    s.section("/aktuelles", "Aktuelles", s.articles("/aktuelles/{slug}", 130))
    names = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"

    def sidebar(request):
        year, month = map(int, request.query.get("mini", "2026-11").split("-"))
        at, keep = year * 12 + month - 1, f"page={request.query['page']}&" if "page" in request.query else ""
        steps = (link(f"{request.path}?{keep}mini={k // 12}-{k % 12 + 1:02}", "«»"[k > at]) for k in (at - 1, at + 1))
        shift = at * 3 % 7
        grid = table([d - shift if 0 < d - shift < 31 else "" for d in range(w * 7, w * 7 + 7)] for w in range(6))
        return f'<div class="date-nav"><h3>{names.split()[month - 1]} {year}</h3>{items(steps)}</div>{grid}'

    s.sidebar = sidebar


@site("endless", "ru", semantic=False)
def bitrix_pagen_falls_back_to_the_first(s):
    """A Bitrix news list whose pager slides on for ever and shows the first page's items past the end."""
    news = s.articles("/press/news/{n}/", 190, 2)
    s.section("/press/news/", "Новости", news, 10, "/press/news/?PAGEN_1={}")
    s.tolerated.append(r"PAGEN_1=1$")

    @s.route("/press/news/")
    def listing(request):
        n = max(1, request.number("PAGEN_1"))
        shown = news[(n - 1) * 10 : n * 10] or news[:10]
        cards = "".join(f'<p class="news-item">{p}<br>{s.sentence(p.target)}</p>' for p in shown)
        pager = " | ".join(link(f"/press/news/?PAGEN_1={k}", k) for k in range(max(1, n - 2), n + 3) if k != n)
        title = "Новости" if n == 1 else f"Новости — страница {n}"
        return Page(title, f'<div class="news-list">{cards}</div><font>Новости {n * 10 - 9} - {n * 10} {pager}</font>')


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


@site("endless", "ko", semantic=False)
def text_zoom_steps_on_a_city_portal(s):
    """A Korean city portal whose links for larger and smaller text add ten to a parameter without a limit."""
    posts = s.articles("/portal/bbs/view.do?mId=0301&bIdx={n}", 150, 2)
    s.section("/portal/bbs/list.do?mId=0301", "공지사항", posts, 15)

    def banner(request):
        zoom = request.number("zoom", 100)
        keep = "".join(f"{a}={b}&" for a, b in request.query.items() if a != "zoom")
        steps = (link(f"{request.path}?{keep}zoom={zoom + k}", text) for k, text in ((10, "확대"), (-10, "축소")))
        return f'<style>body{{zoom:{zoom}%}}</style><div class="util">화면크기 {zoom}% {" ".join(steps)}</div>'

    s.banner = banner
