"""Sites of two forums, three shops, two classifieds, a newspaper and two blogs."""

from datetime import date, datetime, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "de", semantic=False)
def phpbb_with_namesake_topics_and_long_signatures(s):
    """A phpBB whose short topics share titles and signatures, with a members' forum and pagers that count too far."""
    topics, boards = {}, {2: [], 5: [], 7: [], 12: []}
    common = ("Hallo zusammen", "Seite nicht gefunden nach Update", "Suche Ersatzteil", "Anmelden geht nicht")
    rules = f'<div class="rules"><b>Forumsregeln</b>{s.prose("rules", 2)}</div>'
    login = "<p>Du musst registriert und angemeldet sein, um dies zu sehen.</p>"
    login += form("Benutzername", "Passwort", "Anmelden")

    def post(t, k):
        user = s.random((t, k)).randrange(9)
        author = link(f"/memberlist.php?mode=viewprofile&u={user + 50}", s.word(user))
        quote = link(f"/posting.php?mode=quote&p={t * 100 + k}", "Zitieren")
        signature = f'<div class="signature">{s.paragraph(("signature", user), 2)}</div>'
        return f'<div class="post">von {author} {quote}<div class="content">{topics[t][1][k]}</div>{signature}</div>'

    for n in range(150):
        t, f = 310 + n * 3, list(boards)[n % 4]
        title = common[n // 5 % 4] if n % 5 == 0 else s.title(t, 4)
        count = 24 if n % 13 == 1 else 20 if n % 13 == 2 else 1 + n % 3
        topics[t] = (title, [s.paragraph((t, k), 1 + (n + k) % 2) for k in range(count)])
        first = f"/viewtopic.php?t={t}"
        targets = [first + (f"&start={start}" if start else "") for start in range(0, count + 1, 10)]
        pager = " ".join(link(to, k + 1) for k, to in enumerate(targets)) if count > 10 else ""
        tools = link(f"{first}&view=print", "Druckansicht") + link(f"{first}&view=next", "Nächstes Thema")
        tools += link(f"/posting.php?mode=reply&t={t}", "Antworten")
        for k in range((count + 9) // 10):
            posts = "".join(post(t, j) for j in range(count)[k * 10 : k * 10 + 10])
            s.add(targets[k], title + (f" - Seite {k + 1}" if k else ""), rules + tools + posts + pager)
        boards[f].append((link(first, title), f"{count - 1} Antworten"))
    index = []
    for f, rows in boards.items():
        first = f"/viewforum.php?f={f}"
        targets = [first, f"{first}&start=15", f"{first}&start=30"]
        tools = " ".join(link(to, k + 1) for k, to in enumerate(targets))
        tools += link(f"{first}&sk=r&sd=d", "Antworten") + link(f"{first}&sk=t&sd=a", "Aufsteigend")
        for k, to in enumerate(targets):
            title = s.title(("forum", f), 2) + (f" - Seite {k + 1}" if k else "")
            s.add(to, title, rules + table(rows[k * 15 : k * 15 + 15]) + tools)
        index.append(s.page(first))
    s.home.body += items([*index, link("/viewforum.php?f=20", "Interner Bereich")])
    s.route(r"/(?:posting|memberlist)\.php")(lambda r: Page("Anmelden", login))

    @s.route(r"/viewforum\.php")
    def forum(r):
        f = r.number("f")
        if f == 20:
            return Page("Anmelden", login)
        if "sk" not in r.query:
            return None
        rows = sorted(boards[f], key=lambda row: -int(row[1].split()[0])) if r.query["sk"] == "r" else boards[f][::-1]
        return Page(s.title(("forum", f), 2), rules + table(rows[:15]))

    @s.route(r"/viewtopic\.php")
    def topic(r):
        t, start = r.number("t"), r.number("start", 0)
        title, posts = topics[t]
        if r.query.get("view") == "next":
            if t + 12 in topics:
                return redirect(f"/viewtopic.php?t={t + 12}")
            return Page("Information", "<p>Es gibt keine neueren Themen in diesem Forum.</p>")
        if r.query.get("view") == "print":
            body = f"<h1>{s.brand}</h1><h2>{title}</h2>{'<hr>'.join(posts[:10])}"
            return Reply(f'<html><head><title>{s.brand} • {title}</title></head><body id="phpbb">{body}</body></html>')
        if start >= len(posts):
            empty = f"{rules}<p>Im gewählten Zeitraum wurden keine Beiträge geschrieben.</p>"
            return Page(f"{title} - Seite {start // 10 + 1}", empty)
        return None


@site("real", "fr")
def prestashop_of_screws_that_differ_by_a_figure(s):
    """A PrestaShop of near-identical screws, where a filter by metal has its own title and one by diameter has not."""
    kinds = {3: "Vis à bois", 4: "Vis à métaux", 6: "Boulons", 9: "Tirefonds"}
    metals, diameters = ("Inox", "Laiton", "Acier"), (3, 4, 5, 6)
    stock, delivery = {c: [] for c in kinds}, f"<h2>Livraison et retours</h2>{s.prose('delivery', 3)}"
    for n in range(192):
        c, metal, diameter, length = list(kinds)[n % 4], metals[n // 4 % 3], diameters[n // 12 % 4], 20 + n // 48 * 10
        cents = s.random(n).randrange(190, 2400)
        price = f"{cents // 100},{cents % 100:02} €"
        body = f'<img src="/{n + 400}-large_default/vis.jpg" alt=""><p>{price} TTC</p>'
        body += table([("Référence", f"VS{n + 1000}"), ("Diamètre", diameter), ("Longueur", length)])
        body += "<p>Rupture de stock</p>" if n % 9 == 0 else link(f"/panier?add=1&id_product={n + 20}", "Ajouter")
        body += link(f"/module/sendtoafriend/form?id_product={n + 20}", "Envoyer à un ami")
        target = f"/visserie/{n + 20}-{metal.lower()}-{diameter}x{length}.html"
        page = s.add(target, f"{kinds[c]} {metal} {diameter} x {length} mm", body + delivery)
        stock[c].append({"metal": metal, "size": f"Diamètre-{diameter}", "cents": cents, "card": f"{page} {price}"})
    paths = {c: f"/{c}-{s.slug(c)}" for c in kinds}
    for c, path in paths.items():
        s.menu.append(link(path, kinds[c]))
        s.real.update([path, *(f"{path}?page={k}" for k in (2, 3))])
        s.real.update(f"{path}?q=Matière-{metal}" for metal in metals)
    brands = []
    for b in range(12):
        target, name = f"/brand/{b + 1}-{s.slug(('brand', b))}", s.title(("brand", b), 1)
        title = f"Liste des produits de la marque {name}"
        brands.append(link(target, name))
        if b % 2:
            s.add(target, title, items(p["card"] for c in kinds for p in stock[c][b // 2 :: 12]))
        else:
            empty = Page(title, "<h4>Aucun produit disponible pour le moment</h4><p>Restez à l'écoute !</p>")
            s.route(target)(lambda r, empty=empty: empty)
    s.section("/marques", "Marques", brands)
    s.route("/panier")(lambda r: Page("Panier", "<p>Il n'y a plus d'articles dans votre panier</p>"))
    s.route("/module/sendtoafriend/form")(lambda r: Page("Envoyer à un ami", form("Son nom", "Son e-mail", "Envoyer")))
    s.tolerated.append(r"^/panier$")

    @s.route(r"/(\d+)-[\w-]+")
    def category(r, c):
        c, chosen, order = int(c), r.query.get("q", ""), r.query.get("order", "")
        path, metal = paths[c], chosen.removeprefix("Matière-")
        found = [p for p in stock[c] if not chosen or p["metal"] == metal or p["size"] == chosen]
        if order:
            found.sort(key=lambda p: p["cents"], reverse=order.endswith("desc"))
        kept = {key: r.query[key] for key in ("q", "order") if key in r.query}
        facets = [f"Matière-{m}" for m in metals] + [f"Diamètre-{d}" for d in diameters]
        body = items(link(f"{path}?q={facet}", facet.replace("-", " : ")) for facet in facets)
        for way, label in (("asc", "Prix croissant"), ("desc", "Prix décroissant")):
            body += link(f"{path}?{urlencode({**kept, 'order': f'product.price.{way}'})}", label)
        start = max(r.number("page") - 1, 0) * 18
        body += f"<p>Il y a {len(found)} produits.</p>{items(p['card'] for p in found[start : start + 18])}"
        body += " ".join(link(f"{path}?{urlencode({**kept, 'page': k})}", k) for k in (2, 3) if len(found) > 18)
        return Page(f"{kinds[c]} en {metal.lower()}" if metal in metals else kinds[c], body)


@site("real", "es")
def wordpress_cartoon_blog_with_wordless_posts(s):
    """A cartoonist's WordPress whose posts are one picture, with tags of one post or none and a reply link each."""
    comment = "<h3>Deja una respuesta</h3><p>Tu dirección de correo electrónico no será publicada.</p>"
    comment += form("Comentario", "Nombre", "Correo electrónico", "Publicar el comentario")
    posts, cards, tags, months = [], [], {}, {}
    for n in range(160):
        day, tag = date(2022, 1, 3) + timedelta(n * 4), n % 5 if n % 6 else n + 10
        title = "Sin título" if n % 8 == 0 else "Aquí no hay nada" if n == 77 else s.title(n, 2)
        target = f"/{day:%Y/%m}/{f'sin-titulo-{n // 8 + 2}' if n % 8 == 0 else s.slug(n)}/"
        picture = f"/wp-content/uploads/{day:%Y/%m}/img_{4100 + n * 7}"
        body = f'<figure><img src="{picture}.png" width="900" height="640" alt=""></figure><p>{day:%d/%m/%Y}</p>'
        body += link(f"/tag/{s.slug(('tag', tag))}/", s.word(tag)) + link(f"{target}?share=email", "Correo electrónico")
        if n % 4 == 1:
            body += f"<h3>Un comentario</h3><p>{s.sentence(n)}</p>{link(f'{target}?replytocom={n + 60}', 'Responder')}"
        if n % 7 == 2:
            body += f"<p>Viene de {link(f'/2019/{n % 12 + 1:02}/{s.slug(n + 900)}/', s.title(n + 900, 2))}.</p>"
        posts.append(s.add(target, title, body + comment))
        cards.append(f'<img src="{picture}-150x150.png" alt="">{posts[-1]}')
        tags.setdefault(tag, []).append(cards[-1])
        months.setdefault(f"{day:%Y/%m}", []).append(cards[-1])
    s.chain(posts)
    last = s.section("/vinetas/", "Viñetas", cards[::-1], 10, "/vinetas/page/{}/")[-1]
    last.body += link("/vinetas/page/17/", "Siguiente")
    for tag, shown in tags.items():
        base = f"/tag/{s.slug(('tag', tag))}/"
        s.paged(base, f"Etiqueta: {s.word(tag)}", shown[::-1], 10, base + "page/{}/")
    s.sidebar = items(s.add(f"/{month}/", f"Mes: {month}", items(shown)) for month, shown in months.items())
    unused = {s.slug(("tag", tag)): s.word(tag) for tag in range(500, 520)}
    cloud = {**unused, **{s.slug(("tag", tag)): s.word(tag) for tag in tags}}
    s.section("/etiquetas/", "Etiquetas", [link(f"/tag/{slug}/", cloud[slug]) for slug in sorted(cloud)], 100)
    nothing = "<p>Parece que no hemos podido encontrar lo que buscas. Quizá pueda ayudarte una búsqueda.</p>"
    s.route(r"/tag/([\w-]+)/")(lambda r, slug: s.page(r.path) or Page(f"Etiqueta: {unused[slug]}", nothing))
    s.route(r"/vinetas/page/(\d+)/")(lambda r, n: s.page(r.path) or Page("Viñetas", nothing))
    s.missing = lambda r: Page("¡Vaya!", "<p>Esa página no existe. Mira estas otras:</p>" + items(cards[-5:]))

    @s.route(r"/\d{4}/\d\d/[\w-]+/")
    def share(r):
        if "share" not in r.query:
            return None
        return Page(f"Compartir: {s.pages[(r.path,)].title}", form("Enviar a", "Tu nombre", "Tu correo", "Enviar"))


@site("real", "pl", semantic=False)
def osclass_with_expired_ads_and_empty_towns(s):
    """Osclass ads of one line, expired ones that keep their title, and empty towns that are padded with other ads."""
    kinds = {"rowery": "Rowery", "meble": "Meble", "narzedzia": "Narzędzia", "oddam": "Oddam za darmo"}
    towns = ("Tarnów", "Bochnia", "Brzesko", "Dębica", "Gorlice", "Jasło", "Mielec", "Krosno", "Sanok", "Limanowa")
    advice = f"<h3>Przydatne informacje</h3>{s.prose('advice', 2)}"
    ads, titles = [], {}
    for n in range(170):
        kind, number = list(kinds)[n % 4], 5200 + n * 6
        town = s.random(n).randrange(3) if n % 7 else 3 + n % 5
        titles[number], price = s.title(n, 3), "Za darmo" if kind == "oddam" else f"{40 + n * 37 % 900} zł"
        body = f"<p>{price}, {towns[town]}</p><p>{s.sentence(n, 5 + n % 12)}</p>"
        body += f'<img src="/oc-content/uploads/52/{number}.jpg" alt="">' if n % 3 else ""
        body += link(f"/item/send-friend/{number}", "Poleć znajomemu") + link(f"/item/mark/spam/{number}", "Spam")
        if n % 3 == 0:
            old = link(f"/{kind}/{s.slug(number + 1)}_i{number + 1}", s.title(number + 1))
            body += f"<h3>Inne ogłoszenia tej osoby</h3>{old}"
        page = s.add(f"/{kind}/{s.slug(number)}_i{number}", titles[number], body + advice)
        ads.append((kind, town, f"{page} {price}, {towns[town]}"))

    def others(key):
        return "<h3>Zobacz też</h3>" + items(ad[2] for ad in s.random(key).sample(ads, 6))

    for kind, name in kinds.items():
        pages = s.section(f"/{kind}", name, [ad[2] for ad in ads if ad[0] == kind], 20, f"/{kind}/{{}}")
        pages[0].body += items(link(f"/{kind}_c{k + 4100}", town) for k, town in enumerate(towns))
        pages[0].body += link(f"/search/category,{kind}/sOrder,i_price/iOrderType,asc", "Od najtańszych")
        pages[0].body += link(f"/search/category,{kind}/sShowAs,gallery", "Galeria")
        for k, town in enumerate(towns):
            if found := [ad[2] for ad in ads if ad[:2] == (kind, k)]:
                s.add(f"/{kind}_c{k + 4100}", f"{name} {town}", f"<p>Ogłoszenia: {len(found)}</p>{items(found)}")

    @s.route(r"/([a-z]+)_c41(\d\d)")
    def town_list(r, kind, k):
        body = f"<p>Brak ogłoszeń w tej miejscowości.</p>{others(r.path)}"
        return s.page(r.path) or Page(f"{kinds[kind]} {towns[int(k)]}", body)

    @s.route(r"/[a-z]+/[\w-]+_i(\d+)")
    def expired(r, number):
        body = f"<p>To ogłoszenie wygasło i nie jest już dostępne.</p>{others(r.path)}{advice}"
        return s.page(r.path) or Page(s.title(int(number)), body)

    @s.route(r"/search/category,(\w+)/(.+)")
    def reordered(r, kind, how):
        found = [ad[2] for ad in ads if ad[0] == kind]
        if "sOrder" in how:
            found.sort(key=lambda card: card.partition("</a> ")[2].partition(" ")[0].zfill(4))
        return Page(kinds[kind], items(found[:20]))

    @s.route(r"/item/(send-friend|mark/spam)/(\d+)")
    def action(r, what, number):
        title = titles[int(number)]
        if what == "mark/spam":
            return Page("Dziękujemy", f"<p>Zgłoszenie dotyczące ogłoszenia {title} zostało przyjęte.</p>")
        return Page(f"Poleć znajomemu: {title}", form("Twoje imię", "E-mail znajomego", "Wiadomość", "Wyślij"))


@site("real", "ko", semantic=False)
def gnuboard_with_the_list_under_every_post(s):
    """A Gnuboard where each short post has its board's list beneath it, and secret posts ask for a password."""
    names, posts = {"free": "자유게시판", "gallery": "갤러리", "qa": "질문답변"}, {}

    def address(board, **more):
        return f"/bbs/board.php?{urlencode({'bo_table': board, **more})}"

    def subject(board, n):
        return "문의드립니다" if board == "qa" and n % 3 else s.title((board, n), 4)

    def listing(board, page, order=""):
        numbers = s.random(order).sample(range(1, 61), 60) if order else list(range(60, 0, -1))
        kept = {"sst": order, "sod": "desc"} if order else {}
        rows = [(n, link(address(board, wr_id=n), subject(board, n)), s.word(n % 17)) for n in numbers]
        sorts = [link(address(board, sst=k, sod="desc"), v) for k, v in (("wr_hit", "조회"), ("wr_good", "추천"))]
        pager = " ".join(link(address(board, **kept, **({"page": k} if k > 1 else {})), k) for k in range(1, 5))
        write = link(f"/bbs/write.php?bo_table={board}", "글쓰기")
        return table([("번호", "제목", *sorts), *rows[(page - 1) * 15 : page * 15]]) + pager + write

    for board, name in names.items():
        s.menu.append(link(address(board), name))
        s.real.update([address(board), *(address(board, page=k) for k in (2, 3, 4))])
        for n in range(1, 61):
            if board != "qa" or n % 5 > 1:
                picture = f'<img src="/data/file/gallery/{s.random(n).getrandbits(48):x}.jpg" alt="">'
                posts[board, n] = picture if board == "gallery" else s.paragraph((board, n), 1 + n % 2)
                s.real.add(address(board, wr_id=n))

    def alert(text):
        body = f'<script>alert("{text}"); history.back();</script><noscript><p>{text}</p></noscript>'
        return Reply(f"<html><head><title>오류안내 페이지 | {s.brand}</title></head><body>{body}</body></html>")

    s.route(r"/bbs/write\.php")(lambda r: alert("글을 쓸 권한이 없습니다."))
    s.route(r"/bbs/scrap_popin\.php")(lambda r: alert("회원만 접근 가능합니다."))

    @s.route(r"/bbs/board\.php")
    def board_or_post(r):
        board, page, n = r.query["bo_table"], max(r.number("page"), 1), r.number("wr_id", 0)
        name = names[board]
        if not n:
            return Page(f"{name} {page} 페이지", listing(board, page, r.query.get("sst", "")))
        if not 0 < n <= 60:
            return alert("글이 존재하지 않습니다.")
        if (board, n) not in posts:
            notice = "<p>비밀글 기능으로 보호된 글입니다. 작성자와 관리자만 열람하실 수 있습니다.</p>"
            return Page(f"{subject(board, n)} &gt; {name}", notice + form("비밀번호", "확인"))
        body = f"<p>{s.word(n % 17)} 조회 {n * 3 + s.requests // 9}회 {date(2024, 1, 1) + timedelta(n * 4)}</p>"
        body += f'<div id="bo_v_con">{posts[board, n]}</div><p>등록된 댓글이 없습니다.</p>'
        body += link(f"/bbs/scrap_popin.php?bo_table={board}&wr_id={n}", "스크랩")
        return Page(f"{subject(board, n)} &gt; {name}", body + listing(board, (60 - n) // 15 + 1))


@site("endless", "ru", semantic=False)
def bitrix_smart_filter_in_the_path(s):
    """A Bitrix shop whose filters pile up in the path, titled only for one brand, and whose pagers start over."""
    sections = {"dreli": "Дрели", "pily": "Пилы", "nasosy": "Насосы"}
    facets = {
        "brand": [s.slug(("maker", k)).partition("-")[0] for k in range(6)],
        "power": [str(watts) for watts in range(500, 1200, 100)],
        "length": [str(size) for size in range(200, 500, 50)],
    }
    goods = {section: [] for section in sections}
    for n in range(180):
        section = list(sections)[n % 3]
        own = {name: s.random((name, n)).choice(values) for name, values in facets.items()}
        own["brand"] = facets["brand"][n // 3 % 6]
        target, price = f"/catalog/{section}/{3100 + n}/", f"{1990 + n * 130} ₽"
        body = f'<img src="/upload/iblock/{n + 256:x}/{3100 + n}.jpg" alt=""><p>{price}</p>'
        body += table(zip(("Производитель", "Мощность", "Длина"), own.values(), strict=True))
        body += link(f"{target}?action=ADD2BASKET&id={3100 + n}", "Купить") + s.prose(n, n % 2)
        page = s.add(target, f"{own['brand'].upper()} {s.word(n).capitalize()}-{own['power']}", body)
        goods[section].append((own, f"{page} {price}"))
    for section, name in sections.items():
        base = f"/catalog/{section}/"
        s.menu.append(link(base, name))
        s.real.update([base, *(f"{base}?PAGEN_1={k}" for k in range(2, 6))])
        s.real.update(f"{base}filter/brand-is-{brand}/apply/" for brand in facets["brand"])

    def address(section, chosen):
        parts = "".join(f"{name}-is-{'-or-'.join(sorted(chosen[name]))}/" for name in facets if chosen.get(name))
        return f"/catalog/{section}/" + (f"filter/{parts}apply/" if parts else "")

    @s.route(r"/catalog/(\w+)/\d+/")
    def buy(r, section):
        return redirect(f"/catalog/{section}/") if "action" in r.query and section in sections else None

    @s.route(r"/catalog/(\w+)/(?:filter/(.+)/apply/)?")
    def catalogue(r, section, parts):
        pairs = (part.split("-is-") for part in parts.split("/")) if parts else ()
        chosen = {name: set(values.split("-or-")) for name, values in pairs}
        found = [card for own, card in goods[section] if all(own[name] in chosen[name] for name in chosen)]
        title, page = sections[section], r.number("PAGEN_1")
        if list(chosen) == ["brand"] and len(chosen["brand"]) == 1 and found:
            title += f" {min(chosen['brand']).upper()}: купить недорого"
        body = "".join(
            items(link(address(section, {**chosen, name: chosen.get(name, set()) ^ {v}}), v) for v in values)
            for name, values in facets.items()
        )
        shown = found[max(page - 1, 0) * 12 :][:12] or found[:12]
        body += items(shown) if found else "<p>Подходящих товаров нет.</p>"
        if len(found) > 12:
            body += link(f"{address(section, chosen)}?PAGEN_1={page + 1}", "Показать ещё")
        return Page(title, body)


@site("endless", "tr")
def newspaper_with_slide_galleries_and_prayer_times(s):
    """A paper with a page for each gallery slide, slides that count on for ever, and a day's archive for any date."""
    days, stories = {}, []
    for n in range(120):
        day = date(2024, 5, 31) - timedelta(n // 4 + n // 40 * 3)
        target = f"/haber/{s.slug(n)}-{88100 + n}.html"
        tools = link(f"/yorum-yaz/{88100 + n}", "Yorum yaz") + link(f"/arsiv/{day:%Y/%m/%d}", f"{day:%d.%m.%Y}")
        stories.append(s.add(target, s.title(n, 6), s.prose(n, 1 + n % 4) + tools))
        days.setdefault(day, []).append(stories[-1])
    s.section("/gundem", "Gündem", stories, 15, "/gundem?sayfa={}")
    s.real.update(f"/arsiv/{day:%Y/%m/%d}" for day in days)
    galleries = {f"{s.slug(('gallery', g))}-{g + 640}": 7 + g * 5 % 12 for g in range(9)}
    for name, count in galleries.items():
        s.real.update(f"/foto-galeri/{name}" + (f"/{k}" if k > 1 else "") for k in range(1, count + 1))
    s.section("/foto-galeri", "Foto Galeri", [link(f"/foto-galeri/{g}", s.title(g, 5)) for g in galleries])
    s.menu.append(link("/namaz-vakitleri", "Namaz Vakitleri"))
    s.tolerated.append(r"^/namaz-vakitleri$")

    def steps(day, shape):
        return " ".join(link(shape.format(day + timedelta(k)), w) for k, w in ((-1, "Önceki gün"), (1, "Sonraki gün")))

    def checked(day):
        if not 1000 < day.year < 9000:
            raise ValueError(day)
        return day

    @s.route(r"/foto-galeri/([\w-]+)(?:/([1-9]\d*))?")
    def slide(r, name, k):
        k, count = int(k or 1), galleries[name]
        own = f'<img src="/images/galeri/{name}-{k}.jpg" alt=""><p>{s.sentence((name, k))}</p>' if k <= count else ""
        body = f"<p>{s.paragraph(name, 2)}</p><p>{k} / {count}</p>{own}"
        return Page(s.title(name, 5), body + link(f"/foto-galeri/{name}/{k + 1}", "Sonraki"))

    @s.route(r"/arsiv/(\d{4})/(\d\d)/(\d\d)")
    def archive(r, *parts):
        day = checked(date(*map(int, parts)))
        body = items(days[day]) if day in days else "<p>Bu tarihe ait haber yok.</p>"
        body += f"{steps(day, '/arsiv/{:%Y/%m/%d}')}<h2>Çok okunanlar</h2>{items(stories[3:60:7])}"
        return Page(f"{day:%d.%m.%Y} Haberleri", body)

    @s.route("/namaz-vakitleri")
    def prayer_times(r):
        day = checked(date.fromisoformat(r.query.get("tarih", "2024-05-31")))
        drift = abs(day.timetuple().tm_yday - 172) // 4
        hours = {"İmsak": 4, "Güneş": 6, "Öğle": 12, "İkindi": 16, "Akşam": 19}
        body = table((name, f"{hour:02}:{(drift + hour * 7) % 60:02}") for name, hour in hours.items())
        return Page("Namaz Vakitleri", f"<p>{day:%d.%m.%Y}</p>{body}{steps(day, '/namaz-vakitleri?tarih={}')}")

    @s.route(r"/yorum-yaz/88(\d{3})")
    def comment(r, n):
        story = stories[int(n) - 100]
        return Page(f"{story.title} - Yorum yaz", f"{story}{s.prose('terms', 2)}{form('İsim', 'Yorum', 'Gönder')}")


@site("endless", "hi", semantic=False)
def blogger_couplets_behind_time_cursors(s):
    """A Blogger of two-line poems, whose labels live under /search and whose older-posts cursor never runs out."""
    poems, labels = [], [s.word(k) for k in range(7)]
    for n in range(154):
        when, label = datetime(2023, 12, 28, 21, 15) - timedelta(n * 3, minutes=n * 7), labels[n % 7]
        target, title = f"/{when:%Y/%m}/blog-post_{when.day}.html", "दोहा" if n % 4 == 0 else s.title(n, 2)
        body = f"<p>{s.sentence((n, 0), 7)}<br>{s.sentence((n, 1), 7)}</p><p>{when:%d/%m/%Y}</p>"
        body += f"लेबल: {link(f'/search/label/{label}', label)}"
        tools = link(f"/email-post.g?blogID=7731&postID={90400 + n}", "इसे ईमेल करें")
        if n % 5 == 0:
            tools += link(f"{target}?showComment={1700000000000 + n * 86413}#c{n}", "1 टिप्पणी")
        head = f'<link rel="canonical" href="{s.origin}{target}">'
        poems.append((when, label, s.add(target, title, body + tools, head=head)))
    s.chain([poem[2] for poem in poems])
    months = sorted({f"/{when:%Y/%m}/" for when, *_ in poems})
    for month in months:
        s.add(month, month.strip("/"), items(page for *_, page in poems if page.target.startswith(month)))
    s.sidebar = items(s.page(month) for month in months) + items(link(f"/search/label/{x}", x) for x in labels)
    s.route(r"/email-post\.g")(lambda r: Page("मित्र को पोस्ट ईमेल करें", form("आपका नाम", "मित्र का ईमेल", "भेजें")))

    def older(path, when):
        return f"{path}?updated-max={when:%Y-%m-%dT%H:%M:%S}-08:00&max-results=8"

    for label in (None, *labels):
        path, own = f"/search/label/{label}" if label else "/search", [p for p in poems if label in (None, p[1])]
        s.real.update(older(path, poem[0]) for poem in own[7:-1:8])
    s.real.update(f"/search/label/{label}" for label in labels)
    s.home.body += items(poem[2] for poem in poems[:8]) + link(older("/search", poems[7][0]), "पुराने पोस्ट")

    @s.route(r"/search(?:/label/(.+))?")
    def stream(r, label):
        before = datetime.fromisoformat(r.query.get("updated-max", "2024-01-01")[:19]).replace(tzinfo=None)
        if before.year < 1000:
            return None
        shown = [p for p in poems if label in (None, p[1]) and p[0] < before][:8]
        body = items(f"{page} {when:%d/%m/%Y}" for when, _, page in shown) if shown else "<p>कोई पोस्ट नहीं.</p>"
        cursor = shown[-1][0] if shown else before - timedelta(7)
        return Page(label or s.brand, body + link(older(r.path, cursor), "पुराने पोस्ट"))


@site("endless", "ja", semantic=False)
def pottery_shop_with_path_info_and_a_closing_days_calendar(s):
    """A hand-made shop where a stray slash makes paths grow, and every page has a calendar that turns for ever."""
    kinds, shelves = {"chawan": "茶碗", "sara": "皿", "kabin": "花瓶", "guinomi": "ぐい呑"}, {}
    for n in range(140):
        kind = list(kinds)[n % 4]
        body = f'<img src="/shop/photo/{kind}{n:03}.jpg" width="480" height="360" alt="">'
        body += table([("品番", f"K-{n + 101}"), ("寸法", f"{8 + n % 13}cm"), ("価格", f"{1800 + n * 110}円")])
        body += "<p>売り切れました</p>" if n % 6 == 0 else link(f"/cgi-bin/cart.cgi?mode=add&code={n + 101}", "かごへ")
        page = s.add(f"/shop/item.php?code={n + 101}", f"{s.title(n, 2)} {kinds[kind]}", body)
        shelves.setdefault(kind, []).append(page)
    for kind, name in kinds.items():
        s.section(f"/shop/list.php?cat={kind}", name, shelves[kind], 12, f"/shop/list.php?cat={kind}&p={{}}")
    notes = [
        s.add(f"/dayori/{2021 + n // 12}{n % 12 + 1:02}.html", s.title(("note", n)), s.prose(n)) for n in range(30)
    ]
    s.section("/dayori/", "窯だより", notes, 30)
    onward = items(
        link(f"{to}/", name) for to, name in (("souryou", "送料"), ("henpin", "返品"), ("teire", "お手入れ"))
    )
    guide = s.add("/shop/guide.php/", "お買い物ガイド", s.prose("guide", 4) + onward)
    s.menu.append(guide)
    s.route(r"/shop/guide\.php/.+")(lambda r: guide)

    @s.route(r"/cgi-bin/cart\.cgi")
    def cart(r):
        chosen = s.pages["/shop/item.php", ("code", r.query["code"])]
        return Page("買い物かご", f"<p>{chosen}をかごに入れました。</p>{form('数量', 'お名前', 'ご住所', '注文する')}")

    def calendar(r):
        year, month = divmod(r.number("ym", 202406) % 1000000, 100)
        kept = {key: value for key, value in r.query.items() if key != "ym"}
        turns = ""
        for step, word in ((-1, "前月"), (1, "翌月")):
            y, m = divmod(year * 12 + month - 1 + step, 12)
            turns += link(f"{r.path}?{urlencode({**kept, 'ym': y * 100 + m + 1})}", word)
        marked = [f"{day}休" if (day + month * 3 + year) % 7 == 0 else day for day in range(1, 31)]
        return f"<h3>営業日 {year}年{month}月</h3>{table(marked[k : k + 7] for k in range(0, 30, 7))}{turns}"

    s.sidebar = calendar


@site("endless")
def boat_classifieds_with_related_searches(s):
    """Boats for sale, with titled lists by make and year, and related searches that always find a few more boats."""
    makes, boats = [s.word(k).capitalize() for k in range(8)], []
    safety = f"<h2>Buying safely</h2>{s.prose('safety', 2)}"

    def related(key):
        chance = s.random(("related", key))
        phrases = [[s.word(chance.randrange(100, 700)) for _ in range(2)] for _ in range(5)]
        return "<h2>Related searches</h2>" + items(link(f"/boats/{'-'.join(p)}/k0", " ".join(p)) for p in phrases)

    for n in range(200):
        make, year, number = makes[n % 8], 2012 + n // 8 % 5, 1480300 + n * 17
        price = f"£{4500 + n * 733 % 40000:,}"
        body = f'<img src="/photos/{number}_1.jpg" alt=""><p>{price}</p>'
        body += table([("Length", f"{18 + n // 8} ft"), ("Engine hours", 90 + n * 13)]) + s.prose(n, n % 3)
        body += link(f"/finance?ad={number}&months=36", "Finance this boat")
        target = f"/boats/{make.lower()}-{18 + n // 8}/{number}"
        page = s.add(target, f"{year} {make} {18 + n // 8}", body + safety + related(n))
        boats.append((make, year, f"{page} {price}"))
    cards, lists = [boat[2] for boat in boats], []
    s.section("/boats/", "Boats for sale", cards, 20, "/boats/page-{}/")
    for make in makes:
        base, own = f"/boats/{make.lower()}/", [boat for boat in boats if boat[0] == make]
        first = s.paged(base, f"{make} boats for sale", [boat[2] for boat in own], 20, base + "page-{}/")[0]
        first.body += items(link(f"{base}?year={year}", year) for year in range(2009, 2020)) + related(make)
        lists.append(first)
        for year in range(2012, 2017):
            s.add(f"{base}?year={year}", f"{year} {make} boats for sale", items(b[2] for b in own if b[1] == year))
    s.section("/makes", "Makes", lists)

    @s.route(r"/boats/(\w+)/")
    def no_such_year(r, make):
        if "year" not in r.query or 2012 <= r.number("year") <= 2016 or make.capitalize() not in makes:
            return None
        body = "<p>0 ads. Be the first to know when one is listed.</p>" + form("Email", "Create alert")
        return Page(f"{r.number('year')} {make.capitalize()} boats for sale", body + related(r.target))

    @s.route(r"/boats/([\w-]+)/k0")
    def search(r, phrase):
        words, found = phrase.replace("-", " "), s.random(phrase).sample(cards, 4 + len(phrase) % 9)
        box = f'<form action="/search" role="search"><input type="search" name="q" value="{words}"></form>'
        body = f"{box}<p>{len(found)} results for “{words}” and similar words</p>{items(found)}"
        return Page(f"“{words}” in Boats", body + related(phrase))

    @s.route("/finance")
    def finance(r):
        n, months = (r.number("ad") - 1480300) // 17, min(max(r.number("months"), 12), 10**6)
        if not 0 <= n < len(cards):
            return None
        terms = [link(f"/finance?ad={r.number('ad')}&months={months + k}", f"{months + k} months") for k in (6, 12)]
        body = f"{cards[n]}<p>£{(4500 + n * 733 % 40000) * 1.2 / months:.2f} a month for {months} months</p>"
        return Page("Finance calculator", body + items(terms) + form("Deposit", "Term", "Get a quote"))
