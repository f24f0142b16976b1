"""Sites of small ads, shop fittings, coaches, phone numbers, cars, firms, deals, house prices, flights and clothes."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "pl", semantic=False)
def osclass_ads_under_the_page_parameter(s):
    """An Osclass board of one-line ads, often of one title, with expired ads, empty categories and report links."""
    wares = ("Sprzedam drewno opałowe", "Sprzedam siano", "Oddam kocięta", "Kupię ciągnik", "Szukam pracy")
    advice = f"<h3>Przydatne informacje</h3>{s.prose('advice', 3)}"
    for shelf, name in enumerate(wares):
        ads = []
        for n in range(shelf * 44 + 1, shelf * 44 + 45):
            target = f"/index.php?page=item&id={n}"
            ads.append(f"{link(target, name)} {s.word(n % 30)}")
            if n % 9:
                tools = [link(f"/index.php?page=item&action=mark&as={why}&id={n}", why) for why in ("spam", "badcat")]
                tools.append(link(f"/index.php?page=item&action=send_friend&id={n}", "Poleć znajomemu"))
                text = f"<p>{s.word(n % 30)}. {s.sentence(n, 5)} Tel. 60{n * 7919 + 1000000}</p>"
                s.add(target, name, text + items(tools) + advice + form("Imię", "E-mail", "Wiadomość", "Wyślij"))
        base = f"/index.php?page=search&sCategory={shelf + 1}"
        first = s.section(base, name.split(" ", 1)[1].capitalize(), ads, 12, base + "&iPage={}")[0]
        first.body += link(f"{base}&sShowAs=gallery", "Galeria")
    s.home.body += items(link(f"/index.php?page=search&sCategory={n}", s.title(n, 1)) for n in range(6, 26))

    @s.route("/index.php")
    def index(r):
        action, n = r.query.get("action"), r.number("id")
        ad = s.page(f"/index.php?page=item&id={n}")
        if action == "mark":
            return redirect(ad.target if ad else "/")
        if action == "send_friend" and ad:
            return Page(ad.title, f"<p>Ogłoszenie: {ad}</p>{form('Twoje imię', 'E-mail znajomego', 'Wyślij')}")
        if r.query.get("page") == "item" and not ad:
            return Page("Ogłoszenia", f"<p>To ogłoszenie wygasło lub nie istnieje.</p>{advice}")
        if r.number("sCategory") > 5:
            return Page(s.title(r.number("sCategory"), 1), "<p>Brak ogłoszeń spełniających podane kryteria.</p>")
        return None


@site("real")
def shopfitter_sells_carts_baskets_and_registers(s):
    """A shopfitter whose departments are named like a shop's machinery, which itself hides under other names."""
    names = ("cart", "basket", "checkout", "register", "print", "filter", "calendar", "tag", "sign", "order-pad")
    for shelf, name in enumerate(names):
        goods, noun = [], name.replace("-", " ").title()
        for n in range(16):
            key, size = shelf * 16 + n + 400, ("Small", "Medium", "Large", "Express")[n % 4]
            title = f"{s.word(shelf * 4 + n // 4).title()} {noun}, {size}"
            body = f'<img src="/img/{key}.jpg" alt=""><p>Item {key}. ${key * 3 % 290 + 9}.00</p>'
            body += f"<p>{s.sentence((shelf, n // 4))}</p>{form('Qty', 'Ship to ZIP', 'Add to cart')}"
            body += link(f"/products/{key}/hold", "Save for later") + link(f"/products/{key}/bulk", "Bulk price")
            goods.append(s.add(f"/{name}/{key}", title, body))
        s.section(f"/{name}/", f"{noun}s", goods, 12)

    @s.route(r"/products/(\d+)/(hold|bulk)")
    def ask(r, key, what):
        if what == "hold":
            return Page("Trade account", "<p>Sign in to save this item.</p>" + form("Email", "Password", "Sign in"))
        return Page(f"Bulk price for item {key}", form("Company", "Email", "Quantity", "Send"))


@site("real", "tr", semantic=False)
def coach_pairs_of_towns_some_without_service(s):
    """A coach agent with a page for each pair of towns, in one wording, whether or not any coach runs between them."""
    towns = [s.word(n).capitalize() for n in range(18)]

    def pair(a, b):
        return f"/otobus-bileti/{s.slug(a)}_{s.slug(b)}", f"{towns[a]} - {towns[b]} Otobüs Bileti"

    served, unserved, stations = s.random("served"), {}, []
    for a in range(18):
        others = [b for b in range(18) if b != a]
        for b in others:
            target, title = pair(a, b)
            help_text = f"<h2>Bilet nasıl alınır?</h2>{s.prose('help', 3)}{link(*pair(b, a))}"
            if served.random() < 0.6:
                trips = [
                    (s.word(50 + (a + b + k) % 7), f"{6 + (a * b) % 9 + k * 4:02}:30", f"{300 + 15 * a + 20 * b} TL")
                    for k in range(1 + (a + b) % 3)
                ]
                s.add(target, title, table(trips) + help_text)
            else:
                unserved[target] = Page(title, f"<p>Bu güzergâhta sefer bulunamadı.</p>{help_text}")
        onward = items(link(*pair(a, b)) for b in others)
        stations.append(s.add(f"/otogar/{s.slug(a)}", f"{towns[a]} Otogarı", s.prose(a, 1) + onward))
    s.section("/otogarlar", "Otogarlar", stations)
    s.route("/otobus-bileti/.*")(lambda r: unserved.get(r.path))


@site("real", "th", semantic=False)
def lucky_phone_numbers_priced_by_their_sum(s):
    """A dealer in lucky phone numbers whose pages differ only in digits, and whose withdrawn ones are soft 404s."""
    numbers = [f"09{n}" for n in s.random("numbers").sample(range(10**7, 10**8), 260)]
    by_sum = {}
    for n, number in enumerate(numbers[:230]):
        total = sum(map(int, number))
        facts = table([("ผลรวม", total), ("ราคา", f"{990 + n % 23 * 500:,} บาท"), ("เครือข่าย", "AIS")])
        body = facts + s.prose("luck", 2) + link(f"/order.php?ber={number}", "สั่งซื้อเบอร์นี้")
        by_sum.setdefault(total, []).append(s.add(f"/ber.php?no={number}", f"เบอร์มงคล {number}", body))
    s.section("/all.php", "เบอร์ทั้งหมด", [link(f"/ber.php?no={n}", n) for n in sorted(numbers)], 40)
    for total, pages in by_sum.items():
        s.add(f"/sum.php?t={total}", f"เบอร์ผลรวม {total}", items(pages))
    s.sidebar = "<h3>ผลรวม</h3>" + " ".join(link(f"/sum.php?t={total}", total) for total in range(20, 81))

    @s.route("/ber.php")
    def withdrawn(r):
        number = f"0{r.number('no')}"
        return None if number in numbers[:230] else Page(f"เบอร์มงคล {number}", "<p>ไม่พบเบอร์นี้ในระบบ</p>")

    @s.route("/sum.php")
    def empty(r):
        return None if r.number("t") in by_sum else Page(f"เบอร์ผลรวม {r.number('t')}", "<p>พบ 0 เบอร์</p>")

    s.route("/order.php")(lambda r: Page(f"สั่งซื้อ 0{r.number('ber')}", form("ชื่อ", "ที่อยู่", "โทร", "ยืนยัน")))


@site("real", "es")
def dealer_stock_of_twin_cars(s):
    """A dealer's ex-fleet cars, told apart by mileage and plate, each with forms that repeat the car's summary."""
    cars, summaries = [], {}
    for n in range(150):
        model, ref = n // 25, 48200 + n * 7
        name = f"{s.title(model, 2)} 1.{model} TSI 110 CV"
        facts = [("Kilómetros", f"{31 + n * 13 % 60}.{n * 37 % 1000:03}"), ("Matrícula", f"{1000 + n * 53} LKM")]
        summaries[ref] = name, table([*facts, ("Precio", f"{14 + model}.{n % 5 * 2}90 €")])
        steps = {"prueba": "Solicitar prueba", "te-llamamos": "Te llamamos", "avisame": "Avísame si baja"}
        tools = items(link(f"/ocasion/{ref}/{step}/", label) for step, label in steps.items())
        kit = "<h2>Equipamiento</h2>" + items(s.sentence((model, k), 4) for k in range(30))
        cars.append(s.add(f"/ocasion/{ref}/", name, summaries[ref][1] + tools + kit))
    s.section("/ocasion/", "Coches de ocasión", cars, 18, "/ocasion/pagina-{}/")
    posts = s.articles("/blog/{slug}/", 24, 2)
    for n, post in enumerate(posts):
        post.body += link(f"/ocasion/{47100 + n * 11}/", "Ver el coche de la semana")
    s.section("/blog/", "Blog", posts)

    @s.route(r"/ocasion/(\d+)/(?:(prueba|te-llamamos|avisame)/)?")
    def stock(r, ref, step):
        if int(ref) not in summaries:
            others = items(s.random(ref).sample(cars, 6))
            return Page("¡Vaya, llegas tarde!", f"<p>Este vehículo ya no está disponible.</p>{others}")
        name, summary = summaries[int(ref)]
        return step and Page(f"{steps[step]}: {name}", summary + form("Nombre", "Teléfono", "Correo", "Enviar"))


@site("endless", "de", semantic=False)
def trade_directory_websites_without_a_scheme(s):
    """A directory whose firms typed their websites without a scheme, under a rewrite rule that ignores the rest."""
    firms = []
    for n in range(160):
        host = f"www.{s.slug(n)}.example/"
        facts = [("Anschrift", f"{s.word(n + 300).capitalize()}straße {n % 40 + 1}"), ("Telefon", 40210 + n * 37)]
        if n % 3 == 0:
            facts += [("Internet", link(host, host)), ("Shop", link(f"{host}shop/", "Zum Shop"))]
        firms.append(s.add(f"/firma/{n + 1}-{s.slug(n)}/", f"{s.title(n, 2)} GmbH", table(facts)))
    trades = [s.add(f"/branche/{s.slug(('b', n))}/", s.title(("b", n), 1), items(firms[n::40])) for n in range(40)]
    s.section("/branchen/", "Branchen von A bis Z", trades, 40)

    @s.route(r"/firma/(\d+)-.*")
    def firm(r, number):
        page = firms[int(number) - 1]
        seen = f"<p>Eintrag {1200 + s.requests} mal aufgerufen</p>"
        return Page(
            page.title, page.body + seen + "<h3>Auch interessant</h3>" + items(s.random(r.path).sample(firms, 4))
        )


@site("endless", "fr")
def deal_of_the_day_before_the_first(s):
    """A wine shop with one deal a weekday, reached only day by day, whose days without a deal show a few others."""
    last, deals = date(2024, 11, 29), []
    for n in range(200):
        day = last - timedelta(n)
        if day.weekday() < 5 and not 100 <= n < 119:
            body = f"<p>Offre du {day:%d/%m/%Y} : {9 + n % 31},90 € la bouteille.</p><p>{s.paragraph(n, 2)}</p>"
            deals.append(s.add(f"/vente-du-jour/{day}", f"Château {s.title(n, 2)} {2015 + n % 8}", body))
    s.menu.append(link(deals[0].target, "La vente du jour"))

    @s.route("/vente-du-jour/(.*)")
    def deal(r, text):
        day = date.fromisoformat(text)
        before, after = (f"/vente-du-jour/{date.fromordinal(day.toordinal() + step)}" for step in (-1, 1))
        others = items(s.random(text).sample(deals[:12], 3))
        none = Page(f"La vente du {day:%d/%m/%Y}", f"<p>Pas de vente ce jour-là. Nos coups de cœur :</p>{others}")
        page = s.page(r.path) or none
        return Page(page.title, f"{page.body}<p>{link(before, 'La veille')} {link(after, 'Le lendemain')}</p>")


@site("endless", "ko", semantic=False)
def apartment_sale_prices_month_by_month(s):
    """An estate agent's recorded sales by estate and month, whose arrows run on through tables of zeros."""

    def target(estate, month):
        return f"/price/view.asp?apt={estate}&ym={month // 12}{month % 12 + 1:02}"

    def sheet(estate, month):
        chance = s.random((estate, month))
        held = 2022 * 12 <= month < 2025 * 12 and (month % 12 == 11 or chance.random() < 0.8)
        sales = [
            (f"{chance.randint(1, 28)}일", "84㎡", f"{chance.randint(1, 25)}층", chance.randrange(52000, 79000, 100))
            for _ in range(chance.randint(1, 3) if held else 0)
        ]
        prices = [sale[3] for sale in sales] or [0]
        totals = table([("거래", f"{len(sales)}건"), ("최고", f"{max(prices)}만원"), ("최저", f"{min(prices)}만원")])
        arrows = link(target(estate, month - 1), "◀ 이전달") + link(target(estate, month + 1), "다음달 ▶")
        rows = table([("계약일", "면적", "층", "금액"), *(sales or [("거래 내역이 없습니다.",)])])
        return held, f"{s.word(estate)}아파트 {month // 12}년 {month % 12 + 1}월 실거래가", arrows + totals + rows

    estates = []
    for estate in range(1, 8):
        for month in range(2022 * 12, 2025 * 12):
            held, title, body = sheet(estate, month)
            if held:
                s.add(target(estate, month), title, body)
        body = s.prose(estate, 1) + link(target(estate, 2024 * 12 + 11), "실거래가")
        estates.append(s.add(f"/apt/info.asp?apt={estate}", f"{s.word(estate)}아파트", body))
    s.section("/apt/list.asp", "단지 정보", estates)

    @s.route("/price/view.asp")
    def prices(r):
        year, month = divmod(r.number("ym", 202412), 100)
        if not (1 <= r.number("apt") <= 7 and 1 <= month <= 12):
            return None
        return Page(*sheet(r.number("apt"), year * 12 + month - 1)[1:])


@site("endless", "ar")
def flight_results_with_a_strip_of_nearby_days(s):
    """A travel agent whose route pages lead to fare searches, full on any day, with strips of neighbouring days."""
    codes = ("RUH", "JED", "DMM", "CAI", "AMM", "DXB", "KWI", "DOH", "MCT")
    routes = []
    for a, origin in enumerate(codes):
        for b, goal in enumerate(codes):
            if a != b:
                body = table([("مدة الرحلة", f"{1 + (a + b) % 3}:{a * b % 6}5"), ("المسافة", 400 + a * 131 + b * 97)])
                body += f"<p>{s.sentence((a, b))}</p>" + link(f"/flights/{origin}-{goal}/2025-03-10", "ابحث عن رحلات")
                routes.append(s.add(f"/flights/{origin}-{goal}", f"طيران من {s.word(a)} إلى {s.word(b)}", body))
    s.section("/flights", "الوجهات", routes, 24)

    @s.route(r"/flights/([A-Z]{3}-[A-Z]{3})/(.+)")
    def results(r, route, text):
        day, chance = date.fromisoformat(text), s.random(r.path)
        near = (date.fromordinal(day.toordinal() + step) for step in (-3, -2, -1, 1, 2, 3))
        strip = items(
            link(f"/flights/{route}/{d}", f"{d:%d/%m} {s.random((route, d)).randint(300, 900)}") for d in near
        )
        fares = [
            (s.word(40 + chance.randrange(9)), f"{hour:02}:{chance.randrange(12) * 5:02}", chance.randint(300, 1900))
            for hour in sorted(chance.sample(range(24), chance.randint(3, 8)))
        ]
        return Page("نتائج البحث", f"<p>{route} {day}، مسافر واحد</p>{form('من', 'إلى', 'بحث')}{strip}{table(fares)}")


@site("endless", "ko", semantic=False)
def godomall_blocks_of_pages_above_best_sellers(s):
    """A Godomall shop whose pager always offers ten more pages, each with rotating best sellers above the goods."""
    goods, shelves = [], {}
    for n in range(300):
        body = f'<img src="/data/goods/{n}_detail.jpg" alt="">' + table([("판매가", f"{19 + n % 40},800원")])
        goods.append(s.add(f"/goods/goods_view.php?goodsNo={1000000100 + n}", s.title(n), body))
    for code, shelf in (("001", goods[:210]), ("002", goods[210:284]), ("003", goods[284:])):
        shelves[code] = shelf
        s.menu.append(s.add(f"/goods/goods_list.php?cateCd={code}", s.title(code, 1)))
        s.real.update(f"/goods/goods_list.php?page={n}&cateCd={code}" for n in range(2, (len(shelf) + 7) // 8 + 1))

    @s.route("/goods/goods_list.php")
    def listing(r):
        code, at = r.query.get("cateCd", "001"), max(r.number("page"), 1)
        shelf, first = shelves[code], (at - 1) // 10 * 10 + 1

        def to(n, text):
            return link(f"/goods/goods_list.php?{f'page={n}&' if n > 1 else ''}cateCd={code}", text)

        pager = [*(to(n, n) for n in range(first, first + 10)), to(first + 10, "다음")]
        best = items(f"{page} 29,800원" for page in s.random((code, at)).sample(shelf[:16], 8))
        shown = items(shelf[(at - 1) * 8 : at * 8]) if (at - 1) * 8 < len(shelf) else "<p>상품이 존재하지 않습니다.</p>"
        return Page(s.title(code, 1), f"<h3>추천상품</h3>{best}<p>상품 {len(shelf)}개</p>{shown}{items(pager)}")
