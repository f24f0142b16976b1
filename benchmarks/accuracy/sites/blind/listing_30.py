"""Sites on Discourse, Ghost, Shopify, WordPress, PrestaShop, Joomla, Django and Rails."""

from datetime import date, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "zh", semantic=False)
def discourse_topics_that_quote_the_error(s):
    """A Discourse help forum whose short topics are titled with the errors they report, some with a second page."""
    errors = (
        "404 Not Found",
        "页面不存在",
        "403 Forbidden",
        "请先登录",
        "没有找到结果",
        "502 Bad Gateway",
        "访问被拒绝",
    )
    topics = []
    for n in range(140):
        base, error, count = f"/t/topic/{300 + n * 3}", errors[n % 7], 21 if n % 10 == 3 else 1 + n % 2
        posts = []
        for k in range(count):
            quoted = f"<pre><code>{error}</code></pre>" if k == 0 else ""
            byline = f"{s.word(n + k)} {date(2024, 1, 1) + timedelta(n + k)} {link(f'{base}/{k + 1}', f'#{k + 1}')}"
            posts.append(
                f'<div class="crawler-post">{byline}<div class="post">{quoted}{s.sentence((n, k))}</div></div>'
            )
        title = error if n < 21 else f"{s.word(n)} {error}"
        onward = link(f"{base}?page=2", "下一页 →") if count > 20 else ""
        topics.append(s.add(base, title, "".join(posts[:20]) + onward))
        if onward:
            s.add(f"{base}?page=2", title, posts[20] + link(base, "← 上一页"))
    for page in s.pages.values():
        page.head = f'<link rel="canonical" href="{s.origin}{page.target}">'
    s.section("/c/support/6", "问题求助", topics, 30)
    s.route(r"(/t/topic/\d+)/(\d+)")(lambda r, base, k: s.page(f"{base}?page=2" if int(k) > 20 else base))


@site("real", "ko")
def ghost_digests_made_of_bookmark_cards(s):
    """A Ghost newsletter whose weekly issues are only bookmark cards for its own posts, linked with a ref."""
    posts, issues = s.articles("/{slug}/", 45), []
    for post in posts:
        post.head = f'<link rel="canonical" href="{s.origin}{post.target}">'
    for n in range(130):
        body = f"<time>{date(2022, 1, 3) + timedelta(n * 7)}</time>"
        for post in s.random(n).sample(posts, 3):
            card = f'<div class="kg-bookmark-title">{post.title}</div><div>{s.sentence(((post.target, 0), 0))}</div>'
            body += f'<figure class="kg-card kg-bookmark-card">{link(f"{post.target}?ref=weekly", card)}</figure>'
        issues.append(s.add(f"/weekly-{n + 1}/", f"이번 주의 읽을거리 #{n + 1}", body + form("이메일", "구독하기")))
    s.chain(issues)
    s.section("/tag/weekly/", "뉴스레터", issues[::-1], 10, "/tag/weekly/page/{}/")
    s.section("/tag/essay/", "에세이", posts, 10, "/tag/essay/page/{}/")
    s.menu += [link("/signin/", "로그인"), link("/signup/", "회원가입")]
    s.route("/sign(?:in|up)/")(lambda r: Page("로그인", form("이메일", "로그인 링크 보내기")))


@site("real", "ja")
def shopify_one_off_bowls_nearly_all_sold(s):
    """A Shopify gallery of one-off pots under one title and text per potter, beside collections that are empty."""
    s.banner = '<div class="drawer"><h2>カートの中身が空です</h2>' + link("/account/login", "ログイン") + "</div>"
    potters, unused = [], {}
    for n in range(30):
        base, name, pots = f"/collections/{s.slug(n)}", s.title(n, 2), []
        for k in range(0 if n % 5 > 2 else 10):
            own = f"/products/{name}-飯碗{f'-{k}' if k else ''}"
            body = f'<img src="/cdn/shop/files/IMG_{2000 + n * 40 + k * 3}.jpg" alt=""><p>¥{3300 + n * 110:,}</p>'
            body += f"<p>径 {11 + k * 0.2:.1f}cm 高さ {6 + k % 4 * 0.3:.1f}cm {170 + k * 7}g 一点もの</p>"
            body += (
                "<p>売り切れ</p>" + form("メールアドレス", "入荷通知を受け取る") if k else form("数量", "カートに追加")
            )
            head = f'<link rel="canonical" href="{s.origin}{own}">'
            pots.append(s.add(own, f"{name} 飯碗", body + s.prose(n, 3), head=head))
        if pots:
            orders = items(link(f"{base}?sort_by={by}", "並び替え") for by in ("price-ascending", "created-descending"))
            s.add(base, name, f"{orders}<p>10個の商品</p>{items(pots)}")
        else:
            unused[base] = Page(
                name, "<p>0個の商品</p><h2>商品が見つかりません</h2><p>絞り込みの数を減らしてください</p>"
            )
        potters.append(link(base, name))
    s.section("/collections", "作家", potters, 30)
    s.route("/collections/.+")(lambda r: unused.get(r.path))
    s.route("/account/login")(lambda r: Page("ログイン", form("メール", "パスワード", "ログイン")))


@site("real", "tr", semantic=False)
def download_manager_packages_of_figures(s):
    """A faculty's WordPress Download Manager, where a package is a name and a few figures, and some are refused."""
    packages = []
    for n in range(210):
        own = f"/download/fr-{n + 1:04}/"
        facts = [("Sürüm", f"1.{n % 3}"), ("İndir", n * 37 % 900), ("Dosya Boyutu", f"{20 + n * 13 % 400} KB")]
        facts += [("Dosya Sayısı", 1), ("Oluşturma Tarihi", f"{date(2023, 3, 1) + timedelta(n // 30):%d.%m.%Y}")]
        button = link(f"{own}?wpdmdl={900 + n}&refresh={s.random(n).getrandbits(52):x}", "İndir")
        packages.append(s.add(own, f"FR-{n + 1:04} {s.title(n, 2)} Formu", button + table(facts)))
    first = s.section("/formlar/", "Formlar", packages, 20, "/formlar/?cp_7={}")[0]
    first.body += items(
        link(f"/formlar/?orderby={by}&order={way}", by) for by in ("title", "date") for way in ("asc", "desc")
    )

    @s.route(r"/download/fr-\d+/")
    def download(r):
        if "wpdmdl" not in r.query:
            return None
        if r.number("wpdmdl") % 4:
            return Reply(b"%PDF-1.4", headers={"Content-Type": "application/pdf", "Content-Disposition": "attachment"})
        return Reply("<html><head><title>Hata</title></head><body><p>Bu dosyaya erişim izniniz yok.</p></body></html>")

    s.tolerated.append("wpdmdl=(?:" + "|".join(str(900 + n) for n in range(210) if n % 4) + r")\b")


@site("real", "es")
def alaveteli_batch_of_one_letter(s):
    """An Alaveteli site where one letter went to every council, each request having its own forms to follow it."""
    requests, bodies = [], []
    for n in range(130):
        name, own = (
            f"Ayuntamiento de {s.word(n).capitalize()}",
            f"/request/gasto_en_publicidad{f'_{n + 1}' if n else ''}",
        )
        body = f"/body/{s.slug(n).replace('-', '_')}"
        status = ("Esperando respuesta.", "La respuesta está retrasada.", "El organismo no tiene la información.")[
            n % 3
        ]
        tools = [link(f"/track{own}", "Seguir"), link(f"/annotate{own}", "Añadir un comentario")]
        tools.append(link(f"{own}/report/new", "Denunciar"))
        text = f"<p>Solicitud a {link(body, name)}</p><p>{status}</p><p>Estimado {name}:</p>{s.prose('carta', 5)}"
        requests.append(s.add(own, "Gasto en publicidad", text + items(tools)))
        asked = f"<h2>1 solicitud</h2>{requests[-1]}<p>{s.sentence((('carta', 0), 0))}</p>"
        bodies.append(s.add(body, name, link(f"/new/{body[6:]}", "Hacer una solicitud") + asked))
    s.section("/list/all", "Solicitudes", requests, 25)
    s.section("/body/list/all", "Organismos", bodies, 100)
    login = form("Correo", "Contraseña", "Entrar")
    s.route("/(?:track|annotate)/.+|/request/.+/report/new")(lambda r: Page("Abrir sesión", login))
    s.route("/new/.+")(lambda r: Page("Hacer una solicitud", form("Resumen", "Su solicitud", "Revisar")))


@site("endless", "fr")
def prestashop_titled_facets_then_any_mixture(s):
    """A PrestaShop where an SEO module gives single facets a title and text, and mixtures keep the category's."""
    goods = s.articles("/bougies/{n}-{slug}.html", 144, 1)
    facets = {f"Parfum-{s.word(n)}": range(n, 144, 16) for n in range(16)}
    facets |= {f"Couleur-{s.word(50 + n)}": range(n * 12, n * 12 + 12) for n in range(12)}
    s.menu.append(link("/3-bougies", "Bougies"))
    s.real.update(["/3-bougies", *(f"/3-bougies?page={n}" for n in range(2, 13))])
    s.real.update(f"/3-bougies?{urlencode({'q': facet})}" for facet in facets)

    @s.route("/3-bougies")
    def category(r):
        chosen, at = [facet for facet in r.query.get("q", "").split("/") if facet in facets], max(r.number("page"), 1)
        found = list(range(144))
        for group in ("Parfum", "Couleur"):
            if wanted := {n for facet in chosen if facet.startswith(group) for n in facets[facet]}:
                found = [n for n in found if n in wanted]
        order = r.query.get("order", "")
        if order:
            s.random(order).shuffle(found)

        def to(picked, **more):
            query = urlencode(
                {key: value for key, value in {"q": "/".join(picked), "order": order, **more}.items() if value}
            )
            return "/3-bougies" + (f"?{query}" if query else "")

        boxes = items(link(to([f for f in facets if (f in chosen) != (f == facet)]), facet) for facet in facets)
        sorts = items(link(to(chosen, order=f"product.price.{way}"), "Trier par prix") for way in ("asc", "desc"))
        cards = items(f"{goods[n]} {9 + n % 20},90 €" for n in found[at * 12 - 12 : at * 12])
        body = f"<p>Il y a {len(found)} produits.</p>{cards}" if found else "<p>Aucun produit disponible</p>"
        body += link(to(chosen, page=at + 1), "Suivant") if at * 12 < len(found) else ""
        title = f"Bougies {chosen[0].replace('-', ' ').lower()}" if len(chosen) == 1 else "Bougies"
        return Page(title, f'<div id="search_filters">{boxes}</div>{s.prose(title, 1)}{sorts}{body}')


@site("endless", "ar", semantic=False)
def django_week_archives_allow_empty(s):
    """A Django site whose statements are reached only through week archives, past a long pause and on for ever."""
    start, weeks = date(2024, 6, 3), {}

    def target(day):
        year, week, _ = day.isocalendar()
        return f"/bayanat/{year}/week/{week}/"

    for n, post in enumerate(s.articles("/bayanat/{n}/", 120, 2)):
        weeks.setdefault(target(start - timedelta(weeks=n // 2 + (14 if n >= 50 else 0))), []).append(post)
    s.real.update(weeks)
    s.menu.append(link(target(start), "أرشيف البيانات"))
    latest = items(weeks[target(start)])

    @s.route(r"/bayanat/(\d{1,4})/week/(\d{1,2})/")
    def archive(r, year, week):
        if not 1 < int(year) < 9999:
            return None
        day = date.fromisocalendar(int(year), int(week), 1)
        rows = [f"{post}<p>{s.sentence(((post.target, 0), 0))}</p>" for post in weeks.get(r.path, ())]
        body = items(rows) if rows else f"<p>لم تصدر أي بيانات بين {day} و {day + timedelta(6)}.</p>"
        body += link(target(day - timedelta(7)), "الأسبوع السابق") + link(target(day + timedelta(7)), "الأسبوع التالي")
        return Page(f"بيانات الأسبوع {week} من {year}", f"{body}<h3>أحدث البيانات</h3>{latest}")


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


@site("endless", "de", semantic=False)
def divi_older_entries_leave_only_the_sticky(s):
    """A Divi blog whose older-entries link never stops, where each page has an introduction and three sticky posts."""
    posts = s.articles("/{slug}/", 228, 2)
    sticky, lists = posts[:3], {"/aktuelles/": posts[3:184], "/presse/": posts[184:225], "/verein/": posts[225:]}
    for base, held in lists.items():
        s.menu.append(link(base, base.strip("/").capitalize()))
        s.real.update([base, *(f"{base}page/{n}/?et_blog" for n in range(2, (len(held) - 1) // 5 + 2))])

    @s.route(r"(/(?:aktuelles|presse|verein)/)(?:page/(\d+)/)?")
    def blog(r, base, number):
        at = max(int(number or 1), 1)
        shown = [*sticky, *lists[base][at * 5 - 5 : at * 5]]
        cards = "".join(
            f'<div class="et_pb_post"><h2>{p}</h2><p>{s.paragraph((p.target, 0), 2)}</p></div>' for p in shown
        )
        pager = link(f"{base}page/{at + 1}/?et_blog", "« Ältere Einträge")
        pager += link(f"{base}page/{at - 1}/?et_blog" if at > 2 else base, "Nächste Einträge »") if at > 1 else ""
        title = base.strip("/").capitalize() + (f" - Seite {at}" if at > 1 else "")
        return Page(title, f'{s.prose(base, 2)}{cards}<div class="pagination">{pager}</div>')


@site("endless", "pl", semantic=False)
def joomla_directory_related_categories_nest(s):
    """A Joomla directory with a deep tree of repeated names, whose related categories are hung under the open path."""
    trades = [s.slug(n) for n in range(8)]
    branches = ("", "uslugi/", "uslugi/inne/", "uslugi/inne/uslugi/", "uslugi/inne/uslugi/inne/")
    for n, trade in enumerate(trades):
        for depth, branch in enumerate(branches):
            base, firms = f"/katalog/{trade}/{branch}", []
            for k in range(4):
                key = 100 + n * 20 + depth * 4 + k
                facts = table([("Adres", f"ul. {s.title((key, 1), 1)} {key % 70 + 1}"), ("Telefon", f"22 555 0{key}")])
                firm = s.add(f"{base}{key}-{s.slug(key)}.html", s.title(key, 2), facts)
                firm.body += link(f"/katalog/recommend?link_id={key}", "Poleć znajomemu")
                firms.append(link(firm.target.removeprefix(base), firm.title))
            child = branches[depth + 1].removeprefix(branch) if depth < 4 else ""
            related = [trades[(n + step) % 8] for step in (1, 3, 4)]
            body = (link(child, child[:-1].capitalize()) if child else "") + items(firms)
            body += "<h3>Powiązane kategorie</h3>" + items(link(f"{other}/", s.title(other, 1)) for other in related)
            s.add(base, branch.split("/")[-2].capitalize() if branch else s.title(trade, 1), body)
    s.section("/katalog/", "Katalog firm", [s.page(f"/katalog/{trade}/") for trade in trades])
    s.route("/katalog/recommend")(lambda r: Page("Poleć znajomemu", form("Twój e-mail", "E-mail znajomego", "Wyślij")))

    @s.route(f"/katalog/(.+)/((?:{'|'.join(trades)})/.*)")
    def nested(r, before, end):
        page = s.page(f"/katalog/{end}")
        trail = " » ".join(s.title(step, 1) if step in trades else step.capitalize() for step in before.split("/"))
        return page and Page(page.title, f'<div class="pathway">Katalog » {trail}</div>{page.body}')
