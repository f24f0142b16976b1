"""Sites whose lists can be sorted and filtered by links."""

from itertools import product
from urllib.parse import parse_qsl, urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


def _facets(s, spell):
    """A shop whose filters combine freely and keep the list's title. Gives the function that shows a choice."""
    goods = s.articles("/p/{slug}", 160, 1)
    options = [f"{kind}{n}" for kind in "cmst" for n in range(6)]
    has = {good.target: set(s.random(good.target).sample(options, 12)) for good in goods}
    first = s.section("/shop", s.title("shop"), goods, 40)[0]

    def filters(chosen):
        return items(link(spell(sorted(chosen ^ {option})), s.word(n)) for n, option in enumerate(options))

    def show(chosen):
        found = [good for good in goods if chosen <= has[good.target]]
        shown = items(found[:40]) if found else f"<p>{s.labels['nothing']}</p>"
        return Page(first.title, f"<p>{len(found)} / 160</p>{shown}{filters(chosen)}") if chosen else None

    first.body += filters(set())
    return show


@site("endless", "ru", semantic=False)
def sort_orders(s):
    """Each list can be sorted six ways and shown in three sizes, on every one of its pages."""
    lists = {name: s.articles(f"/tovar/{name}-{{n}}", 60, 1) for name in ("chai", "kofe", "kakao")}
    s.menu += [link(f"/katalog/{name}", s.title(name)) for name in lists]
    s.real |= {f"/katalog/{name}{later}" for name in lists for later in ("", "?p=2", "?p=3", "?p=4", "?p=5")}

    @s.route(f"/katalog/({'|'.join(lists)})")
    def listing(request, name):
        def changed(**change):
            query = {key: value for key, value in {**request.query, **change}.items() if (key, value) != ("p", 1)}
            return link(request.path + (f"?{urlencode(query)}" if query else ""), *change.values())

        order = request.query.get("po", "") + request.query.get("kak", "")
        goods = s.random(order).sample(lists[name], 60) if order else lists[name]
        size, n = max(request.number("na", 12), 1), request.number("p")
        tools = [changed(po=key) for key in ("cena", "imya", "data")] + [changed(kak=way) for way in ("vverh", "vniz")]
        tools += [changed(na=count) for count in (24, 48)] + [changed(p=k + 1) for k in range(-(-60 // size))]
        shown = (f"{good} <b>{s.random(good.target).randrange(900)} ₽</b>" for good in goods[(n - 1) * size : n * size])
        return Page(s.title(name), items(shown) + items(tools))


@site("endless", "fr")
def facets(s):
    """Filters as parameters."""
    show = _facets(s, lambda chosen: "/shop" + "?" * bool(chosen) + "&".join(f"{option}=1" for option in chosen))
    s.route("/shop")(lambda request: show(set(request.query) - {"page"}))


@site("endless", "tr", semantic=False)
def facets_in_paths(s):
    """Filters as folders."""
    show = _facets(s, lambda chosen: "/".join(["/shop", *chosen]))
    s.route("/shop/(.+)")(lambda _, chosen: show(set(chosen.split("/"))))


@site("real", "pl", semantic=False)
def titled_filters(s):
    """Each maker and each town has a list with its own title and heading, under a parameter."""
    cars = s.articles("/oferta/{n}", 240, 1)
    lists = s.section("/samochody", "Samochody używane", cars)
    filters = []
    for name, count, title in (("marka", 30, "Używane {}"), ("miasto", 40, "Samochody w mieście {}")):
        for n in range(count):
            value = s.word(count * 10 + n)
            s.paged(f"/samochody?{name}={value}", title.format(value.capitalize()), cars[n::count])
            filters.append(link(f"/samochody?{name}={value}", value.capitalize()))
    lists[0].body += items(filters)


@site("endless", "ja")
def tags_joined_by_plus(s):
    """Each tag has a real list, which offers to add any other tag, in any order, though few pairs match a post."""
    posts, tags = s.articles("/entry/{n}", 120), {s.slug(n): s.title(("tag", n), 2) for n in range(24)}
    held = {post.target: set(s.random(post.target).sample(list(tags), 1)) for post in posts}
    used = [tag for tag in tags if any(tag in own for own in held.values())]
    s.section("/tags", "タグ", [s.add(f"/tag/{tag}", tags[tag]) for tag in used], size=30)

    @s.route(r"/tag/([^/]+)")
    def tagged(request, text):
        chosen = text.split("+")
        if not set(chosen) <= set(used):
            return None
        found = [post for post in posts if set(chosen) <= held[post.target]]
        more = items(link(f"{request.path}+{tag}", f"+ {tags[tag]}") for tag in used if tag not in chosen)
        results = items(found) if found else f"<p>{s.labels['nothing']}</p>"
        return Page("・".join(tags[tag] for tag in chosen), f"{results}<h2>絞り込む</h2>{more}")


@site("endless", "es")
def vufind_repeated_filters(s):
    """A VuFind library catalogue whose subject links start searches that any number of filters can narrow."""
    books = s.articles("/Record/{n}", 140, 1)
    topics = {page.target: s.random(n).sample([s.word(k) for k in range(30)], 7) for n, page in enumerate(books)}
    for page in books:
        searches = (link("/Search/Results?" + urlencode({"lookfor": t}), t) for t in topics[page.target])
        page.body += f"<h2>Materias</h2>{items(searches)}" + link(f"{page.target}/Email", "Enviar por correo")
    s.section("/Browse/Title", "Catálogo", books)
    s.tolerated.append(r"/Search/Results\?lookfor=[^&]*$")
    s.route(r"/Record/\d+/Email")(lambda _: Page("Enviar registro", form("Para", "De", "Mensaje", "Enviar")))

    @s.route("/Search/Results")
    def results(request):
        pairs = parse_qsl(request.target.partition("?")[2])
        asked = {value.split(":")[-1].strip('"') for name, value in pairs if name != "sort"}
        found = [page for page in books if asked <= set(topics[page.target])]
        left = sorted({topic for page in found for topic in topics[page.target]} - asked)
        facets = items(link("?" + urlencode([*pairs, ("filter[]", f'topic_facet:"{t}"')]), t) for t in left)
        total = f"<p>Mostrando 1 - {min(20, len(found))} de {len(found)} resultados</p>"
        return Page("Resultados de búsqueda", f"{total}{items(found[:20])}<h2>Limitar resultados</h2>{facets}")


@site("real", "pl")
def shoper_views_and_orders_in_the_path(s):
    """A Shoper store whose category paths end in a page number, a view's name and the number of a sort order."""
    shelves = {}
    for c in range(6):
        goods = s.articles(f"/pl/p/{{slug}}/{c + 1}{{n}}", 30, 1)
        base = f"/pl/c/{s.slug(c)}/{c + 10}"
        s.section(base, s.title(c, 2), goods, 12, base + "/{}")
        shelves[base] = goods
    orders = ["Nazwa produktu A-Z", "Nazwa produktu Z-A", "Cena rosnąco", "Cena malejąco"]

    @s.route(r"(/pl/c/[^/]+/\d+)(?:/(\d)(?:/(default|full|phot)/([1-4]))?)?")
    def shelf(_, base, number, view, order):
        n, tail = int(number or 1), f"/{view}/{order}" if view else ""
        goods = s.random(order).sample(shelves[base], 30) if view else shelves[base]
        tools = [link(f"{base}/1/{view or 'default'}/{k + 1}", text) for k, text in enumerate(orders)]
        tools += [link(f"{base}/1/{a}/{order or 1}", b) for a, b in (("full", "Pełny"), ("phot", "Zdjęcia"))]
        cards = (f"{p} <em>{len(p.title) * 3},00 zł</em>" for p in goods[n * 12 - 12 : n * 12])
        pager = (link(f"{base}/{k}{tail}" if tail or k > 1 else base, k) for k in (1, 2, 3))
        return Page(s.page(base).title, f"<div>Sortuj wg: {items(tools)}</div>{items(cards)}{items(pager)}")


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


@site("real", "tr", semantic=False)
def opencart_routes_and_makers(s):
    """An OpenCart shop without friendly URLs, where makers have one or two products and lists can be resorted."""

    def shelf(own, title, goods):
        views = [f"sort={by}&order={way}" for by in ("pd.name", "p.price") for way in ("ASC", "DESC")]
        bar = " ".join(link(f"{own}&{view}", view.split("=")[-1]) for view in (*views, "limit=50", "limit=100"))
        return s.add(own, title, lambda r: bar + items(goods[:: -1 if r.query.get("order") == "DESC" else 1]))

    goods = []
    for n in range(96):
        facts = items([f"Ürün Kodu: VD-{n + 400}", "Stok Durumu: Stokta var", f"{19 + n * 3},90 TL"])
        acts = link(f"/index.php?route=account/wishlist&product_id={n + 40}", "Alışveriş listeme ekle")
        acts += link(f"/index.php?route=product/review&product_id={n + 40}", "0 yorum")
        body = f'<img src="/image/cache/catalog/{n}-500x500.jpg">{facts}{form("Adet", "Sepete Ekle")}{acts}'
        goods.append(s.add(f"/index.php?route=product/product&product_id={n + 40}", s.title(n), body))
    for n in range(60):
        maker = shelf(f"/index.php?route=product/manufacturer/info&manufacturer_id={n}", s.word(n), goods[n::60])
        for page in goods[n::60]:
            page.body += f"<p>Marka: {maker}</p>"
    s.menu += [shelf(f"/index.php?route=product/category&path={n + 20}", s.word(99 + n), goods[n::6]) for n in range(6)]
    junk = {
        "account/wishlist": redirect("/index.php?route=account/login"),
        "account/login": Page("Oturum Aç", form("E-Posta", "Parola", "Oturum Aç")),
        "product/review": Reply("<p>Bu ürün için daha önce yorum yapılmadı.</p>"),
    }
    s.route(r"/index\.php")(lambda r: junk.get(r.query.get("route")))
    s.tolerated.append("route=account/login$")
