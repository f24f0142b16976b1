"""Sites of tyres, valves, candles, pharmacies, wedding halls, used cars, kitchen jobs, pizzas, a roofer and lots."""

from itertools import product

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "pl")
def tyre_dealer_with_titled_size_filters(s):
    """A tyre dealer's sizes are filters with their own titles, some with no stock, and its tyres differ by digits."""
    models = [s.title(("model", k), 2) for k in range(9)]
    sizes, rows = [], {}
    for n, (width, profile, rim) in enumerate(product((175, 185, 195, 205, 225), (45, 55, 65), (15, 16, 17))):
        size, own = f"{width}/{profile} R{rim}", f"/opony?szerokosc={width}&profil={profile}&srednica={rim}"
        key = (str(width), str(profile), str(rim))
        rows[key] = (size, own, [])
        sizes.append(link(own, size))
        if n % 5 == 3:
            continue
        s.real.add(own)
        for k in s.random(n).sample(range(9), 1 + n % 7):
            price = 180 + (n * 13 + k * 41) % 400
            facts = table([("Rozmiar", link(own, size)), ("Hałas", f"{68 + k % 5} dB"), ("Cena", f"{price} zł")])
            target = f"/opona/{s.slug(k)}-{width}-{profile}-r{rim}"
            rows[key][2].append((price, s.add(target, f"{models[k]} {size}", facts + s.prose(("model", k), 3))))
    s.menu.append(s.add("/rozmiary", "Rozmiary opon", items(sizes)))

    @s.route("/opony")
    def size_filter(r):
        size, own, tyres = rows[r.query["szerokosc"], r.query["profil"], r.query["srednica"]]
        if not tyres:
            return Page(f"Opony {size}", f"<p>Nie znaleziono produktów w tym rozmiarze.</p>{s.prose('advice', 2)}")
        if "kolejnosc" in r.query:
            tyres = sorted(tyres, key=lambda row: row[0], reverse=r.query["kolejnosc"] == "2")
        tools = (
            f"Sortuj: {link(f'{own}&kolejnosc=1', 'od najtańszych')} {link(f'{own}&kolejnosc=2', 'od najdroższych')}"
        )
        return Page(f"Opony {size}", tools + items(f"{t} {price} zł" for price, t in tyres) + s.prose("advice", 2))


@site("real", "zh", semantic=False)
def valve_works_with_one_title_on_every_page(s):
    """A factory's ASP site has one title throughout, enquiry forms, and a script alert for products that are gone."""
    keywords = "_".join([*(s.title(("keyword", n), 2) for n in range(4)), s.brand])

    def frame(r, page):
        side = f"{items(s.menu)}{s.sidebar}"
        return (
            f'<html><head><meta charset="utf-8"><title>{keywords}</title></head><body><table><tr><td>{side}</td>'
            f"<td><div>当前位置: {link('/', '首页')} &gt; <b>{page.title}</b></div>{page.body}</td></tr></table>"
            f"<center>{s.footer}</center></body></html>"
        )

    s.frame = frame
    entries = []
    for n in range(1, 201):
        own, name = f"/ProductShow.asp?ID={n}", f"Z{40 + n % 9}H-{16 + n}C {s.title(n, 2)}"
        entries.append(link(own, name))
        if n % 8:
            facts = table([("公称通径", f"DN{15 + n * 5}"), ("公称压力", f"{1 + n % 6}.6MPa"), ("材质", s.word(n % 7))])
            s.add(own, name, f'<img src="/UploadFiles/{n}.jpg">{facts}{link(f"/Order.asp?ID={n}", "在线询价")}')
    for k in range(5):
        s.section(f"/Product.asp?BigClassID={k + 1}", s.title(("class", k), 2), entries[k::5], 12)
    s.section("/News.asp", "新闻中心", s.articles("/NewsShow.asp?ID={n}", 40, 2), 15)
    honours = [
        s.add(f"/HonorShow.asp?ID={n}", f"{s.title(('honour', n))}证书", f'<img src="/UploadFiles/h{n}.jpg">')
        for n in range(1, 7)
    ]
    s.section("/Honor.asp", "资质荣誉", honours)
    s.real -= {page.target for page in honours}
    s.tolerated.append(r"^/HonorShow\.asp\?ID=[1-6]$")
    s.route(r"/ProductShow\.asp")(
        lambda r: (
            s.page(f"{r.path}?ID={r.number('ID')}")
            or Reply("<script>alert('该产品不存在或已被删除');history.back();</script>")
        )
    )

    @s.route(r"/Order\.asp")
    def enquiry(r):
        fields = form("公司名称", "联系人", "联系电话", "数量", "提交")
        return Page("在线询价", f"产品名称: {entries[r.number('ID') - 1]}{fields}")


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


@site("real", "ar")
def pharmacy_branches_with_a_form_on_each(s):
    """A chain's branches are an address, hours and a callback form, under towns that may have only one of them."""
    regions, n = [], 0
    for g in range(6):
        towns = []
        for t in range(9):
            town, root, branches = s.word(g * 9 + t), f"/branches/{s.slug(g)}/{s.slug((g, t))}", []
            for _ in range((1, 1, 2, 6)[(g + t) % 4]):
                n += 1
                own, street = f"{root}/{n}", s.word(300 + n)
                facts = [("العنوان", f"{n % 80 + 1} شارع {street}، {town}"), ("الهاتف", f"011 555 {1000 + n * 37}")]
                facts.append(("ساعات العمل", f"{7 + n % 3}:00 - {21 + n % 3}:00"))
                body = table(facts) + f"<h2>اطلب اتصالاً</h2>{form('الاسم', 'رقم الجوال', 'رسالتك', 'إرسال')}"
                body += items([link(f"{own}/sms", "أرسل العنوان إلى جوالي"), link(f"{own}/prefer", "اجعله فرعي")])
                branches.append(s.add(own, f"صيدلية {street} - {town}", body + s.prose("services", 2)))
            towns.append(s.add(root, f"صيدليات {town}", items(branches)))
        regions.append(s.add(f"/branches/{s.slug(g)}", f"منطقة {s.word(900 + g)}", items(towns)))
    s.section("/branches", "فروعنا", regions)

    @s.route(r"(/branches/[^/]+/[^/]+/\d+)/(sms|prefer)")
    def action(r, own, kind):
        branch = s.pages[(own,)]
        if kind == "sms":
            return Page(f"إرسال عنوان {branch.title}", f"{branch}{form('رقم الجوال', 'إرسال')}")
        return Page("تم حفظ اختيارك", f"<p>أصبح {branch} فرعك المفضل.</p>")


@site("real", "hi", semantic=False)
def wedding_halls_with_town_and_service_grid(s):
    """A wedding directory links every service in every town, in the same long words whether it has firms or none."""
    services = {"banquet": "बैंक्वेट हॉल", "caterers": "कैटरर्स", "tent": "टेंट हाउस", "band": "बैंड", "dj": "डीजे"}
    towns, n = [], 0
    for t in range(24):
        town, slug, links = s.word(t), s.slug(t), []
        for kind, service in services.items():
            own, title, firms = f"/{slug}/{kind}", f"{town} में {service}", []
            for _ in range(s.random(own).choice((0, 0, 1, 1, 2, 5))):
                n += 1
                body = f"<p>{link(own, title)}</p><p>₹{(5 + n % 60) * 1000} से शुरू</p><p>{s.sentence(n)}</p>"
                body += link(f"/get-quote/{n}", "कीमत पूछें") + " " + link(f"/claim/{n}", "क्या यह आपका व्यवसाय है?")
                firms.append(s.add(f"/vendor/{s.slug(('firm', n))}-{n}", f"{s.title(n, 2)} {service}", body))
            guide = f"<h2>{title} कैसे चुनें</h2>{s.prose(kind, 3)}"
            if firms:
                s.add(own, title, f"<p>{len(firms)} परिणाम</p>{items(firms)}{guide}")
            else:
                s.pages[(own,)] = Page(title, f"<p>0 परिणाम</p><p>कोई परिणाम नहीं मिला।</p>{guide}")
            links.append(link(own, title))
        towns.append(s.add(f"/{slug}", f"{town} में शादी की सेवाएँ", s.prose(town, 1) + items(links)))
    s.section("/cities", "शहर", towns, 30)

    @s.route(r"/(get-quote|claim)/(\d+)")
    def action(r, kind, number):
        heading = "कीमत पूछें" if kind == "get-quote" else "मालिक होने का दावा करें"
        return Page(f"{s.title(int(number), 2)}: {heading}", form("नाम", "मोबाइल नंबर", "संदेश", "भेजें"))


@site("endless", "tr")
def forecourt_with_a_comparison_that_grows(s):
    """A used car dealer's comparison table takes any cars in any order, and always offers others to add."""
    cars = {}
    for n in range(101, 281):
        facts = (2010 + n % 14, f"{20 + n * 7 % 190}.000 km", ("Dizel", "Benzin")[n % 2], f"{400 + n * 9}.000 TL")
        body = table(zip(("Yıl", "Kilometre", "Yakıt", "Fiyat"), facts, strict=True)) + f"<p>{s.sentence(n)}</p>"
        body += link(f"/araclar/{n}-ile-{101 + n * 7 % 180}", "Benzeriyle karşılaştır")
        name = f"{facts[0]} {s.word(n % 6).capitalize()} {s.title(n, 1)}"
        cars[n] = (s.add(f"/araclar/{n}-{s.slug(n)}", name, body), facts)
    pages = [car[0] for car in cars.values()]
    s.section("/araclar", "İkinci el araçlar", pages, 12, "/araclar?sayfa={}")
    for k in range(6):
        own = [car[0] for n, car in cars.items() if n % 6 == k]
        s.section(f"/marka/{s.slug(('make', k))}", f"İkinci el {s.word(k).capitalize()}", own, 30)

    @s.route(r"/araclar/(\d+(?:-ile-\d+)+)")
    def compare(r, text):
        chosen = [int(n) for n in text.split("-ile-")]
        rows = table((cars[n][0], *cars[n][1]) for n in chosen)
        others = [n for n in s.random(text).sample(list(cars), 4) if n not in chosen]
        more = items(link(f"{r.path}-ile-{n}", f"+ {cars[n][0].title}") for n in others)
        return Page("Araç karşılaştırma", f"{rows}<h2>Listeye araç ekle</h2>{more}")


@site("endless", semantic=False)
def kitchen_job_board_with_related_searches(s):
    """A job board answers any words with loose matches and more searches, at paths beside those of its real sectors."""
    jobs, sectors = [], ("chef", "barista", "waiter", "porter", "baker", "sommelier")
    firms = [s.title(("firm", k), 2) for k in range(30)]
    for n in range(210):
        body = f"<p>{link(f'/employer/{n % 30}', firms[n % 30])}, £{22 + n % 19},000 a year</p>{s.prose(n, 2)}"
        body += "People also searched: " + items(
            link(f"/jobs/{s.word(k)}-{sectors[n % 6]}", f"{s.word(k)} {sectors[n % 6]}") for k in (n, n + 400)
        )
        jobs.append(s.add(f"/job/{52000 + n}", f"{s.title(n, 1)} {sectors[n % 6]}", body))
    for k, sector in enumerate(sectors):
        first = s.section(f"/jobs/{sector}", f"{sector.title()} jobs", jobs[k::6], 10)[0]
        first.body = s.prose(sector, 1) + first.body
    for k, firm in enumerate(firms):
        s.add(f"/employer/{k}", f"Working at {firm}", s.prose(firm, 1) + items(jobs[k::30]))

    @s.route("/jobs/([a-z]+(?:-[a-z]+)+)")
    def search(r, text):
        chance, words = s.random(text), text.replace("-", " ")
        hits = items(chance.sample(jobs, 10))
        related = [f"{s.word(chance.randrange(3000))}-{text.split('-')[0]}" for _ in range(5)]
        box = f'<form action="/jobs"><input name="q" value="{words}"><button>Search</button></form>'
        more = items(link(f"/jobs/{other}", other.replace("-", " ")) for other in related)
        note = "<p>No exact matches. These jobs may interest you.</p>"
        return Page(f"Search results for “{words}”", f"{box}{note}{hits}<h3>Related searches</h3>{more}")


@site("endless", "de")
def pizzeria_whose_toppings_are_links(s):
    """A delivery service's extra toppings are links that add up in the address, and its postcodes each have a page."""
    toppings = ("Salami", "Pilze", "Oliven", "Mais", "Zwiebeln", "Rucola", "Ananas", "Sardellen", "Paprika", "Ei")
    pizzas = {}

    def body(n, extras):
        own = f"/speisekarte/{n}-{s.slug(n)}"
        chosen = f"<p>Ihre Extras: {', '.join(toppings[int(k)] for k in extras)}</p>" if extras else ""
        more = items(link(f"{own}/mit/{extras}{k}", f"+ {name} (1,00 €)") for k, name in enumerate(toppings))
        text = f"<p>Mit {', '.join(s.random(n).sample(toppings, 3))}. {s.sentence(n, 6)}</p>"
        return f"{text}{chosen}<p>{7 + n % 6 + len(extras)},50 €</p>{more}{form('Menge', 'In den Warenkorb')}"

    for n in range(1, 73):
        pizzas[n] = s.add(f"/speisekarte/{n}-{s.slug(n)}", f"Nr. {n} {s.title(n, 1)}", body(n, ""))
    for k, name in enumerate(("Pizza", "Calzone", "Flammkuchen", "Pizzabrot")):
        s.section(f"/speisekarte/{name.lower()}", name, [*pizzas.values()][k * 18 :][:18])
    areas = []
    for n in range(22):
        facts = [
            ("Mindestbestellwert", f"{10 + n} €"),
            ("Lieferzeit", f"{25 + n * 2} Minuten"),
            ("Fahrt", f"{n % 4} €"),
        ]
        title = f"Lieferservice in {44100 + n * 2} {s.word(n).capitalize()}"
        areas.append(s.add(f"/liefergebiet/{44100 + n * 2}", title, table(facts) + f"<p>{s.sentence(title)}</p>"))
    s.section("/liefergebiet", "Liefergebiet", areas, 30)
    s.route(r"/speisekarte/(\d+)-[a-z-]+/mit/(\d+)")(
        lambda r, n, extras: Page(pizzas[int(n)].title, body(int(n), extras))
    )


@site("endless", "fr", semantic=False)
def roofer_whose_footer_links_lack_a_slash(s):
    """A roofer's router reads only the last part of a path, and the footer's relative links make paths ever longer."""
    trades, everything = [], {}
    for k, trade in enumerate(("toiture", "zinguerie", "charpente", "isolation")):
        works = []
        for n in range(k * 24, k * 24 + 24):
            body = f'<img src="/photos/{n}-avant.jpg"><img src="/photos/{n}-apres.jpg"><p>{s.paragraph(n, 2)}</p>'
            own = f"/chantiers/{trade}/{2019 + n % 4}/{s.slug(n)}/"
            works.append(s.add(own, f"{trade.capitalize()} à {s.title(n, 1)}", body))
        years = [
            s.add(f"/chantiers/{trade}/{2019 + y}/", f"{trade.capitalize()} : chantiers {2019 + y}", items(works[y::4]))
            for y in range(4)
        ]
        trades.append(s.add(f"/chantiers/{trade}/", trade.capitalize(), s.prose(trade, 2) + items(years)))
    s.section("/chantiers/", "Nos chantiers", trades)
    for slug, title in {"garanties": "Garanties", "aides": "Aides et primes", "urgence": "Dépannage"}.items():
        everything[slug] = s.add(f"/{slug}/", title, s.prose(slug, 2))
    s.footer += items(link(f"{slug}/", page.title) for slug, page in everything.items())

    @s.route("/.+/(garanties|aides|urgence)/")
    def deeper(r, slug):
        parts = r.path.strip("/").split("/")
        crumbs = " &gt; ".join(part.replace("-", " ").capitalize() for part in parts)
        return Page(everything[slug].title, f'<div class="ariane">Accueil &gt; {crumbs}</div>{everything[slug].body}')


@site("endless", "ja")
def antique_auctions_numbered_past_the_last_sale(s):
    """An auction house's sales and lots always link to the next number, and those that do not exist are blank forms."""
    counts = {n: 0 if n in (44, 45) else 14 + n * 5 % 13 for n in range(38, 54)}

    def steps(root, n):
        before = link(f"{root}{n - 1}", "前へ") if n > 1 else ""
        return f'<div class="pager">{before} {link(f"{root}{n + 1}", "次へ")}</div>'

    def lot(sale, n, maker="", size="", price=""):
        facts = table([("ロット", n), ("作家", maker), ("寸法", size), ("落札価格", price)])
        back = link(f"/auction/{sale}", f"第{sale}回オークション")
        return f"{back}{facts}{steps(f'/auction/{sale}/lot/', n)}<h2>ご注意</h2>{s.prose('terms', 2)}"

    for sale, count in counts.items():
        lots = []
        for n in range(1, count + 1):
            key = (sale, n)
            facts = (s.title(("maker", key), 2), f"高さ{8 + n * sale % 50}cm", f"{10 + n * sale % 300},000円")
            body = f'<img src="/lots/{sale}-{n}.jpg" alt="">{lot(sale, n, *facts)}'
            lots.append(s.add(f"/auction/{sale}/lot/{n}", f"Lot {n} {s.title(key)}", body))
        if lots:
            body = f"<p>出品数 {count}点</p>{items(lots[:6])}{steps('/auction/', sale)}"
            s.add(f"/auction/{sale}", f"第{sale}回オークション", body)
    s.menu.append(link("/auction/53", "落札結果"))

    @s.route(r"/auction/(\d+)(?:/lot/(\d+))?")
    def blank(r, sale, n):
        if page := s.page(r.path):
            return page
        if n:
            return Page(f"Lot {n}", lot(int(sale), int(n)))
        return Page(f"第{sale}回オークション", f"<p>出品数 0点</p>{steps('/auction/', int(sale))}")
