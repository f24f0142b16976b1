"""Sites of a salon, fishing tackle, care jobs, houses, noodles, a taproom, flats, stoves, villas and clothes."""

from datetime import date, timedelta
from itertools import product

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


def _canonical(s, target):
    return lambda _: f'<link rel="canonical" href="{s.origin}{target.replace("&", "&amp;")}">'


@site("real", "ja", semantic=False)
def salon_style_book_with_booking_forms(s):
    """A salon's styles are a photograph and a line above the stylist's long profile, and each has its booking form."""
    lengths = {"short": "ショート", "bob": "ボブ", "medium": "ミディアム", "long": "ロング"}
    styles, stylists = [], []
    for k in range(6):
        name, profile, own = s.title(("stylist", k), 2), s.prose(("profile", k), 4), []
        for n in range(k * 28, k * 28 + 28):
            body = f'<img src="/img/style/{n}.jpg" alt=""><p>{s.sentence(n, 5)}</p>'
            body += link(f"/reserve/style/L{4100 + n}/", "このスタイルで予約する")
            body += f"<h3>担当 {link(f'/stylist/T{k}/', name)}</h3>{profile}"
            own.append(s.add(f"/style/L{4100 + n}.html", f"{s.title(n, 2)}{[*lengths.values()][n % 4]}", body))
        stylists.append(s.add(f"/stylist/T{k}/", name, profile + items(own[:4])))
        styles += own
    first = s.section("/style/", "ヘアカタログ", styles, 12, "/style/PN{}.html")[0]
    for k, (slug, name) in enumerate(lengths.items()):
        pages = s.paged(f"/style/{slug}/", f"{name}の髪型", styles[k::4], 12, f"/style/{slug}/PN{{}}.html")
        first.body += f" {pages[0]}"
    s.section("/stylist/", "スタイリスト", stylists)

    @s.route(r"/reserve/style/(L\d+)/")
    def reserve(r, code):
        style = s.pages[(f"/style/{code}.html",)]
        fields = form("お名前", "フリガナ", "電話番号", "第一希望日", "第二希望日", "確認画面へ")
        return Page(f"{style.title}のご予約", f"<p>選択中のスタイル {style}</p>{fields}{s.prose('cancel', 2)}")


@site("real", "de", semantic=False)
def opencart_tackle_shop_on_one_script(s):
    """An OpenCart shop where a route parameter tells products, makers, sort orders, reviews and actions apart."""
    base = "/index.php?route="
    names = {n: s.title(n, 2) for n in range(40, 190)}

    def price(n):
        return 5 + n * 37 % 140

    def cards(numbers, context):
        return items(
            f"{link(f'{base}product/product&{context}&product_id={n}', names[n])} {price(n)},90 €" for n in numbers
        )

    for n, name in names.items():
        own = f"{base}product/product&product_id={n}"
        actions = {"account/wishlist/add": "Merken", "product/compare/add": "Vergleichen", "product/review": "Bewerten"}
        body = table([("Artikelnr.", f"AN-{n}"), ("Preis", f"{price(n)},90 €")]) + f"<p>{s.sentence(n)}</p>"
        body += items(link(f"{base}{route}&product_id={n}", text) for route, text in actions.items())
        s.add(own, name, body + items([link(f"{base}product/product&product_id={40 + (n - 39) % 150}", "Dazu passt")]))
        s.page(own).head = _canonical(s, own)
    shelves = {f"path={20 + k}": ("category", s.title(("shelf", k), 1), [*names][k::6]) for k in range(6)}
    for k in range(10):
        shelves[f"manufacturer_id={k + 1}"] = ("manufacturer/info", s.title(("maker", k), 1), [*names][k * 15 :][:15])
    firsts = []
    for context, (route, name, numbers) in shelves.items():
        firsts.append(link(f"{base}product/{route}&{context}", name))
        s.real.add(f"{base}product/{route}&{context}")
        if len(numbers) > 15:
            s.real.add(f"{base}product/{route}&{context}&page=2")
    s.menu += firsts[:6]
    s.menu.append(s.add(f"{base}product/manufacturer", "Hersteller", items(firsts[6:])))

    @s.route(r"/index\.php")
    def script(r):
        route = r.query.get("route", "common/home")
        if route == "common/home":
            return redirect("/", 301)
        if route == "product/manufacturer":
            return s.page(base + route)
        if route == "product/product":
            return s.pages[("/index.php", ("product_id", r.query["product_id"]), ("route", route))]
        if route == "product/review":
            fields = form("Ihr Name", "Ihre Bewertung", "Sicherheitscode", "Absenden")
            return Page(f"Bewertung schreiben: {names[r.number('product_id')]}", fields)
        if route.endswith("/add"):
            name = names[r.number("product_id")]
            return Page("Ihre Liste", f"<p>Erfolgreich: {name} wurde Ihrer Liste hinzugefügt.</p>")
        key = "path" if route == "product/category" else "manufacturer_id"
        context = f"{key}={r.query[key]}"
        kind, name, numbers = shelves[context]
        own, page, size = f"{base}product/{kind}&{context}", max(r.number("page"), 1), max(r.number("limit", 15), 1)
        order = {"p.price": price, "pd.name": names.get}.get(r.query.get("sort"), int)
        shown = sorted(numbers, key=order, reverse=r.query.get("order") == "DESC")[(page - 1) * size :][:size]
        kept = "".join(f"&{k}={r.query[k]}" for k in ("sort", "order", "limit") if k in r.query)
        sorts = product((("p.price", "Preis"), ("pd.name", "Name")), (("ASC", "aufsteigend"), ("DESC", "absteigend")))
        tools = [link(f"{own}&sort={by}&order={way}", f"{a} {b}") for (by, a), (way, b) in sorts]
        tools += [link(f"{own}&limit={n}", n) for n in (25, 50, 100)]
        pager = link(f"{own}{kept}&page=2", "2") if page == 1 and len(numbers) > size else ""
        return Page(name, items(tools) + cards(shown, context) + pager)


@site("real")
def care_home_vacancies_open_and_filled(s):
    """A care group advertises the same posts at every home, and its news still links to posts that are filled."""
    roles = ("Care Assistant", "Night Nurse", "Chef", "Housekeeper", "Activities Lead", "Deputy Manager")
    jobs, homes, filled = [], [], []
    benefits = f"<h2>Why work with us</h2>{s.prose('benefits', 3)}"
    for h in range(30):
        town, own = s.word(h).capitalize(), []
        for k, role in enumerate(roles):
            n = 7300 + h * 6 + k
            target = f"/jobs/{n}-{role.lower().replace(' ', '-')}-{town.lower()}"
            title = f"{role} in {town}"
            if (h + k * 2) % 5 == 0:
                gone = f"<p>This position has been filled and is no longer available.</p>{benefits}"
                s.pages[(target,)] = Page(title, gone + link("/jobs", "See current vacancies"))
                filled.append(link(target, title))
                continue
            facts = [("Home", f"{town} House"), ("Pay", f"£{12 + k * 2}.{h * 3:02} an hour"), ("Hours", 24 + n % 17)]
            actions = [link(f"{target}/applications/new", "Apply now"), link(f"{target}/refer", "Refer a friend")]
            own.append(s.add(target, title, table(facts) + s.prose(role, 3) + benefits + items(actions)))
        homes.append(s.add(f"/locations/{town.lower()}", f"Jobs at {town} House", s.prose(town, 1) + items(own)))
        jobs += own
    s.section("/jobs", "Vacancies", jobs)
    s.section("/locations", "Our homes", homes, 30)
    news = s.articles("/stories/{slug}", 12)
    for n, story in enumerate(news):
        story.body += f"<p>We are hiring:</p>{items(filled[n::12])}"
    s.section("/stories", "Staff stories", news)

    @s.route(r"(/jobs/[^/]+)/(applications/new|refer)")
    def action(r, target, kind):
        job = s.pages[(target,)]
        if kind == "refer":
            return Page(f"Refer a friend: {job.title}", form("Your name", "Their email", "Message", "Send"))
        fields = form("First name", "Last name", "Email", "Phone", "Upload CV", "Submit application")
        return Page(f"Apply: {job.title}", f"{job}{fields}<small>{s.paragraph('consent', 6)}</small>")


@site("real", "fr", semantic=False)
def estate_agent_with_window_cards_and_loans(s):
    """An agent's houses each have a card to print, a loan calculator and a visit form, and withdrawn ones say so."""
    houses, towns = {}, [s.word(n).capitalize() for n in range(9)]
    for n in range(150):
        town, price = towns[n % 9], 98 + n * 53 % 400
        title = f"{('Maison', 'Appartement')[n % 2]} {2 + n % 5} pièces {45 + n} m² à {town}"
        facts = table([("Référence", f"V{n}"), ("Prix", f"{price} 000 €"), ("DPE", "BCDEF"[n % 5])])
        text = facts + s.prose(n, 1 + n % 2)
        tools = {"affiche": "Imprimer la fiche", "financement": "Calculer mes mensualités", "visite": "Visiter"}
        body = text + items(link(f"/{tool}/{n}.htm", label) for tool, label in tools.items())
        body += link(f"/vente/{150 + n % 40}-{s.slug(150 + n % 40)}.htm", "Bien similaire")
        houses[n] = (s.add(f"/vente/{n}-{s.slug(n)}.htm", title, body), text, price)
    pages = [house[0] for house in houses.values()]
    s.section("/vente/1", "Nos biens à vendre", pages, 10, "/vente/{}")
    s.footer += items(s.add(f"/immobilier-{t}.htm", f"Immobilier {t}", items(pages[k::9])) for k, t in enumerate(towns))
    s.menu.append(s.add("/honoraires.htm", "Honoraires", table([("Jusqu'à 150 000 €", "6 %"), ("Au-delà", "4,5 %")])))

    @s.route(r"/vente/(\d+)-[a-z-]+\.htm")
    def withdrawn(r, n):
        if int(n) in houses:
            return None
        others = items(s.random(n).sample(pages, 4))
        return Page("Annonce introuvable", f"<p>Ce bien n'est plus disponible. Voyez plutôt :</p>{others}")

    @s.route(r"/(affiche|financement|visite)/(\d+)\.htm")
    def tool(r, kind, n):
        page, text, price = houses[int(n)]
        if kind == "affiche":
            return Reply(f'<html><title>{page.title}</title><body onload="window.print()"><h1>{page.title}</h1>{text}')
        if kind == "visite":
            return Page(f"Demande de visite - {page.title}", f"{page}{form('Nom', 'Téléphone', 'Date', 'Envoyer')}")
        fields = form(f"Montant ({price} 000 €)", "Apport", "Durée", "Taux", "Calculer")
        return Page(f"Simulateur de prêt - V{n}", f"{page}{fields}<p>{s.paragraph('loan', 4)}</p>")


@site("real", "th")
def noodle_house_with_dishes_and_basket_links(s):
    """A WooCommerce restaurant whose dishes are a name, a picture and a price, with tags, some of them empty."""
    dishes = []
    for n in range(130):
        own = f"/เมนู/{s.word(n)}/"
        body = f'<img src="/wp-content/uploads/dish-{n}.jpg" alt=""><p class="price">฿{45 + n * 5 % 160}</p>'
        body += link(f"{own}?add-to-cart={900 + n}", "หยิบใส่ตะกร้า")
        body += f"<p>ป้ายกำกับ: {link(f'/ป้าย/{s.word(500 + n % 24)}/', s.word(500 + n % 24))}</p>"
        dishes.append(s.add(own, s.word(n) + s.word(200 + n), body + f"<h2>การจัดส่ง</h2>{s.prose('delivery', 2)}"))
    for k in range(7):
        own = f"/หมวด/{s.word(400 + k)}/"
        s.section(own, s.word(400 + k), dishes[k::7], 9, own + "page/{}/")
    tags = []
    for k in range(36):
        own, title = f"/ป้าย/{s.word(500 + k)}/", s.word(500 + k)
        if k < 24:
            s.add(own, title, items(dishes[k::24]))
        else:
            s.pages[(own,)] = Page(title, '<p class="woocommerce-info">ไม่พบสินค้าตรงกับที่คุณเลือก</p>')
        tags.append(link(own, title))
    s.sidebar = f'<div class="tagcloud">{" ".join(tags)}</div>'

    @s.route("/เมนู/[^/]+/")
    def added(r):
        if "add-to-cart" not in r.query:
            return None
        dish = s.pages[(r.path,)]
        return Page(dish.title, f'<div role="alert">เพิ่ม “{dish.title}” ลงในตะกร้าแล้ว</div>{dish.body}')


@site("endless")
def taproom_whose_months_are_the_only_index(s):
    """A taproom's gigs are reached only through a month grid that runs on for ever, with a gap for the rebuilding."""
    gigs = {}
    for n in range(140):
        day = date(2022, 1, 7) + timedelta(n * 6 + (130 if n > 60 else 0))
        body = f"<p>{day:%A %d %B %Y}, 8 pm. £{5 + n % 9} on the door.</p>{s.prose(n, 1)}"
        own = f"/event/{s.slug(n)}/"
        gigs[day] = s.add(own, s.title(n, 2), body + link(f"{own}?ical=1", "Add to calendar"))
    months = {f"{day:%Y-%m}" for day in gigs}
    s.tolerated += [rf"^/events/month/({'|'.join(sorted(months))})/$"]
    s.tolerated += [rf"^/events/({'|'.join(map(str, gigs))})/$"]

    def grid(first):
        days = [day for n in range(31) if (day := first + timedelta(n)).month == first.month]
        cells = [f"{link(f'/events/{day}/', day.day)} {gigs.get(day, '')}" for day in days]
        notice = "" if f"{first:%Y-%m}" in months else "<p>There were no results found for this view.</p>"
        steps = (first - timedelta(1), days[-1] + timedelta(1))
        pager = items(link(f"/events/month/{day.isoformat()[:7]}/", f"{day:%B}") for day in steps)
        return notice + table(cells[n : n + 7] for n in range(0, 31, 7)) + pager

    s.menu.append(s.add("/events/", "What's on", grid(max(gigs).replace(day=1))))
    s.section("/beers/", "Beers", s.articles("/beers/{slug}/", 18, 1))

    @s.route(r"/events/month/(\d{4})-(\d\d)/")
    def month(r, year, number):
        first = date(int(year), int(number), 1)
        return Page(f"Events for {first:%B %Y}", grid(first)) if 1 < first.year < 9999 else None

    @s.route(r"/events/(\d{4}-\d\d-\d\d)/")
    def single(r, text):
        day = date.fromisoformat(text)
        if not 1 < day.year < 9999:
            return None
        pager = link(f"/events/{day - timedelta(1)}/", "Previous Day")
        pager += link(f"/events/{day + timedelta(1)}/", "Next Day")
        shown = gigs.get(day, f"No events scheduled for {day:%B %d, %Y}.")
        return Page(f"Events for {day:%B %d, %Y}", f"<p>{shown}</p>{pager}")

    @s.route("/event/[^/]+/")
    def export(r):
        if "ical" in r.query:
            return Reply("BEGIN:VCALENDAR\r\nEND:VCALENDAR\r\n", headers={"Content-Type": "text/calendar"})
        return None


@site("endless", "es", semantic=False)
def lettings_with_features_joined_by_commas(s):
    """A letting agent's features pile up in the path in the order of the clicks, and only two have their own title."""
    features = ("terraza", "piscina", "ascensor", "garaje", "trastero", "calefaccion", "exterior", "amueblado", "patio")
    districts, has = {}, {}
    for d in range(6):
        flats = districts[s.slug(d)] = []
        for n in range(d * 36, d * 36 + 36):
            own = f"/inmueble/{80400 + n}/"
            has[own] = s.random(n).sample(features, 5)
            body = f"<p>{550 + n * 35 % 900} €/mes, {40 + n % 70} m²</p>{items(has[own])}{s.prose(n, 1)}"
            flats.append(s.add(own, f"Piso en calle {s.title(n, 2)}", body))

    def found(district, chosen):
        return [flat for flat in districts[district] if set(chosen) <= set(has[flat.target])]

    for district in districts:
        s.menu.append(link(f"/alquiler/{district}/", s.title(district, 1)))
        for chosen in ([], ["terraza"], ["piscina"]):
            own = f"/alquiler/{district}/" + "".join(f"con-{name}/" for name in chosen)
            s.real.add(own)
            s.real.update(f"{own}pagina-{n}.htm" for n in range(2, (len(found(district, chosen)) + 14) // 15 + 1))

    @s.route(r"/alquiler/([a-z-]+)/(?:con-([a-z,]+)/)?(?:pagina-(\d+)\.htm)?")
    def results(r, district, text, number):
        chosen, page = text.split(",") if text else [], int(number or 1)
        flats, root = found(district, chosen), f"/alquiler/{district}/"
        own = f"{root}con-{text}/" if text else root
        if page < 1 or (page > 1 and not flats[(page - 1) * 15 :]):
            return redirect(own)
        title, intro = f"Pisos en alquiler en {s.title(district, 1)}", ""
        if text in ("terraza", "piscina"):
            title, intro = f"Pisos con {text} en {s.title(district, 1)}", s.prose((district, text), 1)
        boxes = items(link(f"{root}con-{','.join([*chosen, f])}/", f) for f in features if f not in chosen)
        shown = items(flats[(page - 1) * 15 : page * 15]) if flats else "<p>No hay anuncios con estos filtros.</p>"
        pager = link(f"{own}pagina-{page + 1}.htm", "Siguiente") if flats[page * 15 :] else ""
        return Page(title, f'<div class="filtros">{boxes}</div>{intro if page == 1 else ""}{shown}{pager}')


@site("endless", "ru", semantic=False)
def bitrix_stoves_with_two_pagers_to_a_page(s):
    """A Bitrix shop whose sidebar pager multiplies every address, and whose lists start again after their last page."""
    reviews = [f"<b>{s.word(900 + n)}</b> {s.sentence(('review', n))}" for n in range(90)]
    shelves = {}
    for k, slug in enumerate(("pechi", "kaminy", "kotly", "dymokhody")):
        goods = []
        for n in range(k * 60, k * 60 + 60):
            facts = [("Мощность", f"{6 + n % 20} кВт"), ("Масса", f"{40 + n} кг"), ("Цена", f"{9 + n % 70} 500 ₽")]
            own = f"/catalog/{slug}/{3100 + n}/"
            body = table(facts) + f"<p>{s.sentence(n)}</p>" + link(f"{own}?action=ADD2BASKET&id={3100 + n}", "Купить")
            goods.append(s.add(own, s.title(n, 2), body))
        shelves[slug] = (("Печи", "Камины", "Котлы", "Дымоходы")[k], goods)
        s.menu.append(link(f"/catalog/{slug}/", shelves[slug][0]))
        s.real.update([f"/catalog/{slug}/", *(f"/catalog/{slug}/?PAGEN_1={n}" for n in range(2, 7))])

    def sidebar(r):
        page = r.number("PAGEN_2")
        kept = f"PAGEN_1={r.number('PAGEN_1')}&" if "PAGEN_1" in r.query else ""
        more = link(f"{r.path}?{kept}PAGEN_2={page + 1}", "Ещё отзывы")
        return f"<h3>Отзывы покупателей</h3>{items(reviews[(page - 1) % 30 * 3 :][:3])}{more}"

    s.sidebar = sidebar

    @s.route(r"/catalog/(\w+)/")
    def shelf(r, slug):
        (name, goods), page = shelves[slug], r.number("PAGEN_1")
        shown = goods[(page - 1) * 10 : page * 10] if 1 <= page <= 6 else goods[:10]
        more = link(f"{r.path}?PAGEN_1={page + 1}", "Показать ещё")
        return Page(name if page == 1 else f"{name} — страница {page}", items(shown) + more)

    @s.route(r"/catalog/\w+/\d+/")
    def basket(r):
        return redirect(r.path) if "action" in r.query else None


@site("endless", "el")
def island_villas_with_a_quote_for_every_week(s):
    """Each villa has a strip of weeks that goes on for ever, and every week leads to a priced booking form."""
    villas = []
    start = date(2025, 5, 3)
    for n in range(84):
        own = f"/viles/{s.slug(n)}"
        facts = table([("Υπνοδωμάτια", 1 + n % 5), ("Απόσταση από τη θάλασσα", f"{50 + n * 15} μ.")])
        tabs = link(f"{own}/diathesimotita/{start}", "Διαθεσιμότητα")
        villa = s.add(own, f"Βίλα {s.title(n, 1)}", facts + s.prose(n, 2) + tabs)
        if n % 3 == 0:
            said = "".join(f"<blockquote>{s.paragraph((n, 'guest', k), 2)}</blockquote>" for k in range(3))
            villa.body += f" {s.add(f'{own}/kritikes', f'Κριτικές για {villa.title}', said + str(villa))}"
        villas.append(villa)
    for k in range(6):
        s.section(f"/nisia/{s.slug(('island', k))}", s.title(("island", k), 1), villas[k::6], 8)
    s.tolerated.append(f"/diathesimotita/{start}$")

    @s.route(r"(/viles/[a-z-]+)/(diathesimotita|kratisi)/(\d{4}-\d\d-\d\d)")
    def weeks(r, own, kind, text):
        villa, first = s.pages[(own,)], date.fromisoformat(text)
        if not 1 < first.year < 9999:
            return None

        def price(day):
            return f"{s.random((own, day)).randrange(60, 240) * 10} €"

        if kind == "kratisi":
            quote = table([("Άφιξη", first), ("Αναχώρηση", first + timedelta(7)), ("Σύνολο", price(first))])
            return Page(f"Κράτηση: {villa.title}", quote + form("Όνομα", "Email", "Τηλέφωνο", "Συνέχεια"))
        days = [first + timedelta(7 * k) for k in range(4)]
        rows = [(f"{day:%d/%m/%Y}", price(day), link(f"{own}/kratisi/{day}", "Κράτηση")) for day in days]
        steps = {"Νωρίτερα": first - timedelta(28), "Αργότερα": first + timedelta(28)}
        pager = items(link(f"{own}/diathesimotita/{day}", label) for label, day in steps.items())
        return Page(f"{villa.title}: διαθεσιμότητα από {first:%d/%m/%Y}", f"{villa}{table(rows)}{pager}")


@site("endless", "ko", semantic=False)
def clothes_mall_with_return_addresses_and_secret_posts(s):
    """A Cafe24 mall whose sign-in and sign-up links wrap the current address, with a board of mostly locked posts."""
    goods = []
    for n in range(160):
        sizes = table([("판매가", f"{19 + n * 7 % 60},000원"), ("총장", 58 + n % 40), ("가슴", 46 + n % 13)])
        pictures = "".join(f'<img src="/web/upload/{n}_{k}.jpg">' for k in range(4))
        body = sizes + pictures + f"<h3>교환 및 반품 안내</h3>{s.prose('returns', 4)}"
        body += link(f"/board/product/write.html?board_no=6&product_no={n + 1}", "상품문의하기")
        goods.append(s.add(f"/product/detail.html?product_no={n + 1}", s.title(n), body))
    for k, name in enumerate(("아우터", "상의", "바지", "원피스")):
        s.section(f"/product/list.html?cate_no={24 + k}", name, goods[k::4], 16)
    posts = []
    for n in range(120):
        own = f"/board/product/read.html?no={n + 1}"
        if n % 4:
            locked = "<p>이 글은 비밀글입니다. 비밀번호를 입력하여 주세요.</p>"
            locked += '<form method="post"><input type="password" name="password"><button>확인</button></form>'
            s.pages[("/board/product/read.html", ("no", str(n + 1)))] = Page("상품 Q&amp;A", locked)
            posts.append(link(own, f"{s.title(('ask', n))} (비밀글)"))
        else:
            body = f"{goods[n]}<p>{s.sentence(('ask', n))}</p><h3>답변</h3><p>{s.paragraph(('answer', n), 2)}</p>"
            posts.append(s.add(own, s.title(("ask", n)), body))
    s.section("/board/product/list.html", "상품 Q&amp;A", posts, 15)

    def banner(r):
        back = r.target.encode().hex()[:1500]
        return f"{link(f'/member/login/{back}', '로그인')} {link(f'/member/join/{back}', '회원가입')}"

    s.banner = banner
    s.route(r"/member/login/\w+")(lambda r: Page("로그인", form("아이디", "비밀번호", "로그인")))
    s.route(r"/member/join/\w+")(lambda r: Page("회원가입", s.prose("terms", 5) + form("아이디", "이메일", "가입")))
    s.route(r"/board/product/write\.html")(
        lambda r: Page("글쓰기", f"{goods[r.number('product_no') - 1]}{form('제목', '내용', '비밀번호', '등록')}")
    )
