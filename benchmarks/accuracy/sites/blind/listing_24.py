"""Sites of hardware, takeaways, cruises, auctions, branches, houses, car parts, inns, small ads and blinds."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "el", semantic=False)
def virtuemart_screws_with_comma_suffixes(s):
    """A VirtueMart shop of screws by size, whose later pages, orders and question forms are all path suffixes."""
    shelves = {}
    for shelf in range(5):
        base, name, goods = f"/eshop/{s.slug(shelf)}", f"Βίδες {s.word(shelf)}", []
        for n in range(40):
            size, key = f"{3 + n // 8}x{10 + n % 8 * 5}", shelf * 40 + n + 1
            ask = f"/index.php?option=com_virtuemart&view=productdetails&task=askquestion&virtuemart_product_id={key}"
            body = f"<p>Τιμή: {1 + key // 50},{key * 7 % 100:02} €</p>{s.prose(shelf, 1)}"
            body += link(f"{base}/m{size}-detail?tmpl=component&print=1", "Εκτύπωση") + link(ask, "Κάντε μια ερώτηση")
            goods.append(s.add(f"{base}/m{size}-detail", f"{name} M{size}", body))
        shelves[base] = name, goods
        s.menu.append(s.add(base, name))
        s.real.update(f"{base}/results,{n + 1}-{n + 10}" for n in (10, 20, 30))

    @s.route(r"(/eshop/[^/]+)(/by,\w+|/dirDesc)?(?:/results,(\d+)-\d+)?")
    def shelf_page(r, base, order, start):
        (name, goods), order, at = shelves[base], order or "", int(start or 1) - 1
        goods = s.random(order).sample(goods, 40) if order else goods
        orders = {"/by,product_price": "Τιμή", "/by,product_sku": "Κωδικός", "/dirDesc": "-/+"}
        pager = (link(base + order + (f"/results,{n + 1}-{n + 10}" if n else ""), n // 10 + 1) for n in (0, 10, 20, 30))
        sorts = "Ταξινόμηση ανά " + " ".join(link(base + suffix, label) for suffix, label in orders.items())
        return Page(name, f"<p>{sorts}</p>{items(goods[at : at + 10])}{items(pager)}")

    s.route("/index.php")(lambda r: Page("Κάντε μια ερώτηση", form("Όνομα", "Email", "Ερώτηση", "Αποστολή")))


@site("real", "de", semantic=False)
def takeaway_dishes_above_the_same_extras(s):
    """A takeaway whose dishes are one line above the same long order form, with a basket that echoes each dish."""
    extras = "".join(f'<label><input type="checkbox"> {s.word(n)} +1,00 €</label><br>' for n in range(45))
    dishes = {}
    for group, name in enumerate(("Pizza", "Pasta", "Salat", "Auflauf", "Schnitzel", "Burger")):
        rows = []
        for n in range(group * 22 + 1, group * 22 + 23):
            toppings = ", ".join(s.word(k) for k in s.random(n).sample(range(12), 1 + n % 3))
            line = f"<p>mit {toppings} <b>{7 + n % 6},50 €</b></p>"
            body = f'{line}<form method="post">{extras}<button>In den Warenkorb</button></form>'
            dishes[n] = s.add(f"/shop.php?action=add_view&nr={n}", f"{n}. {name} {s.word(100 + n)}", body)
            rows.append(f"{dishes[n]} {line} {link(f'/shop.php?action=wk&nr={n}', 'bestellen')}")
        s.section(f"/shop.php?action=karte&gruppe={group + 1}", name, rows, 30)
    s.home.body += items(link(f"/shop.php?action=karte&gruppe={n}", s.title(n, 1)) for n in range(7, 13))

    @s.route("/shop.php")
    def shop(r):
        if r.query.get("action") == "wk":
            dish = dishes[r.number("nr")]
            text = f"<p>1 x {dish.title} liegt jetzt im Warenkorb.</p><p>Mindestbestellwert: 15,00 €</p>"
            return Page("Ihre Bestellung", text + link("/", "Weiter einkaufen"))
        if r.number("gruppe") > 6:
            return Page(s.title(r.number("gruppe"), 1), "<p>In dieser Gruppe sind zurzeit keine Artikel.</p>")
        return None


@site("real", "ru")
def river_cruises_repeat_one_itinerary(s):
    """A river line that sells each sailing on its own page under one itinerary, with a request form for each cabin."""
    ships = []
    for ship in range(6):
        sailings = []
        for n in range(24):
            day, key = date(2025, 5, 2) + timedelta(n * 6 + ship), 7100 + ship * 24 + n
            cabins = [
                (f"Каюта {k}", f"{28000 + n * 350 + k * 20} ₽", link(f"/cruise/{key}/{k}/", "Выбрать"))
                for k in (101, 204, 312)
            ]
            dates = f"<p>Отправление {day:%d.%m.%Y}, прибытие {day + timedelta(5):%d.%m.%Y}</p>"
            plan = "".join(f"<h3>День {k + 1}</h3><p>{s.paragraph((ship, k))}</p>" for k in range(6))
            cruise = s.add(
                f"/cruise/{key}/", f"Круиз Москва — {s.title(ship, 1)} — Москва", dates + plan + table(cabins)
            )
            sailings.append(f"{day:%d.%m} {cruise}")
        old = items(link(f"/cruise/{5200 + ship * 24 + n}/", f"Отзыв о рейсе {n + 1}") for n in range(5))
        ships.append(s.add(f"/ship/{s.slug(ship)}/", f"Теплоход «{s.title((ship, 1), 1)}»", items(sailings) + old))
    s.section("/ship/", "Теплоходы", ships)

    @s.route(r"/cruise/(\d+)/(?:(\d+)/)?")
    def cruise_page(r, key, cabin):
        cruise = s.page(f"/cruise/{key}/")
        if not cruise:
            return Page("Речные круизы", f"<p>Круиз не найден или снят с продажи.</p>{items(ships)}")
        return cabin and Page(f"Заявка: каюта {cabin}", f"<p>{cruise}</p>{form('ФИО', 'Телефон', 'Отправить')}")


@site("real", "fr")
def auction_lots_numbered_with_their_results(s):
    """An auction house whose lots are titled by number alone, among unused numbers and sales yet to be catalogued."""
    sales, terms = [], f"<h2>Conditions de vente</h2>{s.prose('terms', 4)}"
    for sale in range(131, 135):
        lots = []
        for n in range(1, 61):
            target = f"/lot/{sale}/{n}"
            lots.append(link(target, f"Lot {n}"))
            if n % 10 != 7:
                result = "Invendu" if n % 4 == 0 else f"Résultat : {40 + n * sale % 37 * 10} EUR"
                body = f'<img src="/photos/{sale}/{n}.jpg" alt=""><p>{s.sentence((sale, n), 4 + n % 5)}</p>'
                s.add(target, f"Lot {n}", f"{body}<p>{result}</p>{link(f'/ordre/{sale}/{n}', 'Enchérir')}{terms}")
        base = f"/catalogue/{sale}"
        sales.append(s.paged(base, f"Vente {s.title(sale, 2)}", lots, 25)[0])
    sales += [link(f"/catalogue/{n}", f"Vente {n}") for n in range(135, 143)]
    s.section("/ventes", "Ventes", sales)
    s.tolerated.append(r"^/catalogue/(13[5-9]|14[0-2])$")

    @s.route(r"/lot/\d+/(\d+)")
    def unused(r, n):
        return None if r.path in s.real else Page(f"Lot {n}", f"<p>Ce lot n'existe pas dans cette vente.</p>{terms}")

    s.route(r"/catalogue/(13[5-9]|14[0-2])")(lambda r, n: Page(f"Vente {n}", "<p>Catalogue en préparation.</p>"))
    s.route(r"/ordre/\d+/(\d+)")(
        lambda r, n: Page(f"Lot {n}", form("Identifiant", "Mot de passe", "Connexion") + terms)
    )


@site("real", "hi")
def outlet_locator_with_towns_of_one_shop(s):
    """A chain's locator, whose towns mostly hold one shop, each under the brand's own text, with send-by-SMS forms."""
    pitch, states = s.prose("pitch", 4), []
    for state in range(6):
        towns = []
        for town in range(state * 14, state * 14 + 14):
            base, name, cards = f"/location/{s.slug(('s', state))}/{s.slug(town)}", s.word(town), []
            towns.append(link(base, name))
            for k in range(0 if town % 7 == 6 else 1 + (town % 5 == 0)):
                key = 81000 + town * 3 + k
                address = (
                    f"<address>दुकान {key % 90 + 1}, {s.word(200 + town + k)} मार्ग, {name}, 0{key}41{town:02}</address>"
                )
                body = f"{address}<p>सुबह 10 से रात 9 बजे तक</p>{link(f'/outlet-{key}/Share', 'पता भेजें')}{pitch}"
                cards.append(f"{s.add(f'/outlet-{key}/Home', f'{s.brand}, {name}', body)}{address}")
            if cards:
                s.add(base, f"{name} में स्टोर", items(cards) + pitch)
        states.append(s.add(f"/location/{s.slug(('s', state))}", f"{s.word(500 + state)} में स्टोर", items(towns)))
    s.section("/location", "स्टोर खोजें", states)
    s.route(r"/outlet-\d+/Share")(lambda r: Page(s.brand, form("नाम", "मोबाइल नंबर", "SMS भेजें") + pitch))
    s.missing = lambda r: Page("स्टोर खोजें", f"<p>क्षमा करें, कोई स्टोर नहीं मिला।</p>{pitch}")


@site("endless", "es")
def house_search_adds_neighbouring_towns(s):
    """An estate agent whose town lists are real, and offer to add one more neighbour to the search, in any order."""
    slugs, homes = [s.slug(n) for n in range(30)], {}
    for town, slug in enumerate(slugs):
        homes[slug] = []
        for n in range(town * 6, town * 6 + 1 + town % 6):
            facts = f"<p>{60 + n % 70} m², {1 + n % 4} hab., {90 + n}.000 €</p>"
            home = s.add(f"/inmueble/{930400 + n * 17}/", f"Piso en {s.word(town)}", facts + s.prose(n, 1))
            homes[slug].append(f"{home}{facts}")
    s.section("/zonas/", "Zonas", [s.add(f"/venta/{slug}/", s.word(n)) for n, slug in enumerate(slugs)], 30)

    @s.route("/venta/([^/]+)/")
    def search(r, text):
        chosen = text.split(",")
        found, last = [home for slug in chosen for home in homes[slug]], slugs.index(chosen[-1])
        near = (n % 30 for n in (last - 1, last + 1, last + 5, last - 5) if slugs[n % 30] not in chosen)
        more = items(link(f"/venta/{text},{slugs[n]}/", f"+ {s.word(n)}") for n in near)
        title = f"Pisos en venta en {s.word(last)}" if len(chosen) == 1 else "Resultados de tu búsqueda"
        return Page(title, f"<p>{len(found)} viviendas</p>{items(found[-15:])}<h3>Amplía tu búsqueda</h3>{more}")


@site("endless", "ru", semantic=False)
def car_parts_cross_numbers_ask_the_suppliers(s):
    """A parts shop whose thin cards link to a search by number, which finds further numbers for any number at all."""
    brands, parts = ("BOSCH", "MANN", "FEBI", "SAKURA", "MAHLE", "LYNX"), []

    def crosses(key):
        chance = s.random(key)
        pairs = [(chance.choice(brands), chance.randrange(10**6, 10**7)) for _ in range(chance.randint(2, 5))]
        return table((brand, link(f"/parts/{brand}/{number}", number), "Уточнить цену") for brand, number in pairs)

    for n in range(180):
        brand, number = brands[n % 6], 1000000 + n * 48611
        body = f"<p>В наличии: {1 + n % 9} шт. Цена {310 + n * 13} ₽</p><p>Применимость: {s.title(n, 2)}</p>"
        name = f"Фильтр {('масляный', 'воздушный', 'салонный')[n // 60]} {brand} {number}"
        parts.append(s.add(f"/parts/{brand}/{number}", name, f"{body}<h3>Аналоги</h3>{crosses(n)}"))
    s.section("/catalog/filtry", "Фильтры", parts, 30)

    @s.route(r"/parts/(\w+)/(\w+)")
    def lookup(r, brand, number):
        text = f"<p>По запросу {brand} {number} ничего не найдено. Попробуйте другие номера:</p>"
        return s.page(r.path) or Page(f"Поиск {brand} {number}", text + crosses(r.path))


@site("endless", "ja", semantic=False)
def inn_plans_with_a_pager_that_appends(s):
    """An inn association whose arrows append their page to the address, and go below the first and past the last."""
    plans = []
    for n in range(168):
        meals = ("素泊まり", "朝食付", "一泊二食", "一人旅")[n % 4]
        body = f"<p>{meals} お一人様 {6600 + n % 4 * 2200 + n * 10:,}円〜</p>{s.prose(n // 4, 2)}"
        plans.append(s.add(f"/plan/detail.php?pid={n + 1}", f"【{meals}】{s.word(n // 4)}旅館", body))
    s.menu.append(s.add("/plan/list.php", "宿泊プラン"))
    s.real.update(f"/plan/list.php?p={n}" for n in range(2, 15))
    s.tolerated.append(r"^/plan/list\.php\?p=1$")

    @s.route("/plan/list.php")
    def listing(r):
        at, joint = r.number("p"), "&" if "?" in r.target else "?"
        near = (n for n in range(at - 2, at + 3) if 1 <= n <= 14)
        numbers = " ".join(link("/plan/list.php" + (f"?p={n}" if n > 1 else ""), n) for n in near)
        before, after = (link(f"{r.target}{joint}p={at + step}", text) for step, text in ((-1, "前へ"), (1, "次へ")))
        count = f"<p>168件中 {at * 12 - 11}〜{at * 12}件を表示</p>"
        return Page("宿泊プラン", f"{count}{items(plans[(at - 1) * 12 :][:12])}<p>{before} {numbers} {after}</p>")


@site("endless", "zh", semantic=False)
def town_ads_padded_from_other_towns(s):
    """A classifieds site whose lists never run out, as pages past a town's own ads are padded from other towns."""
    towns = ("jinhua", "yiwu", "lanxi", "dongyang", "yongkang", "wuyi")
    ads = {}
    for t, town in enumerate(towns):
        ads[town] = []
        for n in range(t * 100, t * 100 + (90, 60, 40, 30, 20, 10)[t]):
            body = f"<p>{s.sentence(n, 9)}</p><p>价格 {50 + n * 7 % 900}元 联系人 {s.word(n)}先生</p>"
            ads[town].append(s.add(f"/{town}/ershou/{5510000 + n * 29}x.shtml", f"转让{s.title(n, 2)}", body))
        s.menu.append(s.add(f"/{town}/ershou/", f"{s.word(900 + t)}二手市场"))
        s.real.update(f"/{town}/ershou/pn{n}/" for n in range(2, len(ads[town]) // 10 + 1))

    @s.route(r"/(\w+)/ershou/(?:pn(\d+)/)?")
    def listing(r, town, number):
        at = max(int(number or 1), 1)
        own = ads[town][(at - 1) * 10 : at * 10]
        others = s.random((town, at)).sample([ad for other in towns if other != town for ad in ads[other]], 10)
        shown = items(own) if own else f"<p>本地没有更多信息了，为您推荐周边城市的信息</p>{items(others)}"
        title = s.page(f"/{town}/ershou/").title + (f" 第{at}页" if at > 1 else "")
        return Page(title, shown + link(f"/{town}/ershou/pn{at + 1}/", "下一页"))


@site("endless")
def hacked_florist_with_doorway_products(s):
    """A florist whose hacked theme hides links to generated replica-shop pages, beside its own one-line bouquets."""
    bouquets = []
    for n in range(120):
        body = f'<img src="/wp-content/uploads/{n}.jpg" alt=""><p>£{25 + n % 9 * 5}.00</p><p>{s.sentence(n, 7)}</p>'
        bouquets.append(
            s.add(f"/product/{s.slug(n)}/", f"{s.title(n, 2)} Bouquet", body + form("Qty", "Add to basket"))
        )
    s.section("/shop/", "Shop", bouquets, 12, "/shop/page/{}/")
    spam = ("cheap", "replica", "outlet", "discount", "watches", "handbags", "trainers", "jerseys", "sale", "online")

    def doors(key):
        chance = s.random(("doors", key))
        phrases = [[*chance.sample(spam, 3), str(chance.randrange(10**6))] for _ in range(8)]
        return items(link(f"/product/{'-'.join(words)}/", " ".join(words[:3])) for words in phrases)

    s.home.body += f'<div style="position:absolute;left:-9999px">{doors("home")}</div>'

    @s.route(r"/product/([a-z-]+)-(\d+)/")
    def doorway(r, words, number):
        phrase = words.replace("-", " ")
        text = " ".join(f"{phrase} {s.sentence((number, k), 6)}" for k in range(12))
        return Page(f"{phrase.title()} {number}, 80% OFF", f"<p>{text}</p>{doors(r.path)}")
