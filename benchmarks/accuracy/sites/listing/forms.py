"""Sites with a form or an action beside every page, and real pages that are mostly a form."""

from itertools import product
from urllib.parse import quote, urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.text import Text


def _canonical(s, target):
    return lambda _: f'<link rel="canonical" href="{s.origin}{target.replace("&", "&amp;")}">'


@site("endless")
def add_to_cart(s):
    """Every list and product has links that put something in the basket and show the same page with a notice."""
    products = s.articles("/product/{slug}/", 150, 2)

    def offers(target, numbers):
        buttons = "{0} <a href='{1}?add-to-cart={2}'>Add to basket</a> <a href='{1}?wish={2}'>Save</a>"
        return items(buttons.format(products[n], target, n) for n in numbers)

    for n, page in enumerate(s.section("/shop/", "Shop", products, 15, "/shop/page/{}/")):
        page.body += offers(page.target, range(n * 15, n * 15 + 15))
    for n, page in enumerate(products):
        page.body += f"<h2>Related products</h2>{offers(page.target, s.random(n).sample(range(150), 3))}"

    @s.route("/(?:shop|product)/.*")
    def added(request):
        page, n = s.page(request.path), request.number("add-to-cart", -1)
        if page and 0 <= n < 150:
            return Page(page.title, f"<div>“{products[n].title}” has been added to your basket.</div>{page.body}")
        return None


@site("endless", "pl", semantic=False)
def login_forms(s):
    """Every page links to forms that carry its URL, and so do the forms."""
    s.section("/porady", "Porady", s.articles("/porady/{slug}", 150))
    names = {"logowanie": "Zaloguj się", "rejestracja": "Załóż konto"}
    s.banner = lambda request: items(link(f"/{name}?wroc={quote(request.target)}", names[name]) for name in names)
    s.route(f"/({'|'.join(names)})")(lambda _, name: Page(names[name], form("E-mail", "Hasło", names[name])))
    s.tolerated.append(r"^/(logowanie|rejestracja)(\?wroc=/)?$")


@site("endless", "ar")
def tell_a_friend(s):
    """Each article has forms in folders of their own, which name it in their titles."""
    articles = s.articles("/maqal/{n}", 150)
    s.section("/maqalat", "مقالات", articles)
    names = {"arsil": "أرسل إلى صديق", "ballagh": "أبلغ عن خطأ"}
    for n, article in enumerate(articles, 1):
        article.body += items(link(f"/{name}/{n}", names[name]) for name in names) + link(f"/hifz/{n}", "احفظ")
    s.route(r"/hifz/(\d+)")(lambda _, n: redirect(f"/dukhul?next=/hifz/{n}"))
    s.route("/dukhul")(lambda _: Page("تسجيل الدخول", form("البريد", "كلمة المرور", "دخول")))
    s.tolerated.append("^/dukhul$")

    @s.route(rf"/({'|'.join(names)})/(\d+)")
    def ask(_, name, n):
        about = s.page(f"/maqal/{n}")
        return about and Page(f"{names[name]}: {about.title}", f"<p>{about}</p>{form('الاسم', 'البريد', 'إرسال')}")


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


@site("real", "ko")
def youngcart_valve_maker_in_four_languages(s):
    """A maker whose models keep their name and figures in four languages, with some translations only promised."""
    words = {
        "ko": ("제품", "압력", "구경", "중량", "견적 문의", "페이지 준비중입니다.", "등록된 상품이 없습니다."),
        "en": (
            "Products",
            "Pressure",
            "Bore",
            "Weight",
            "Request a quote",
            "This page is being prepared.",
            "No items.",
        ),
        "ja": ("製品", "圧力", "口径", "重量", "お見積り", "ただいま準備中です。", "登録された商品がありません。"),
        "zh": ("产品", "压力", "口径", "重量", "询价", "页面正在建设中。", "暂无商品。"),
    }
    roots = {"ko": "", "en": "/eng", "ja": "/jpn", "zh": "/chn"}
    models = {1650000000 + n * 4133: (n, f"{'BGCN'[n % 4]}V-{100 + n * 5}") for n in range(64)}
    offered = {"ko": 64, "en": 64, "ja": 42, "zh": 27}
    menus, shelves = {}, {}

    def language_of(r):
        return next((code for code, root in roots.items() if root and r.path.startswith(f"{root}/")), "ko")

    def switch(r):
        own = r.path.removeprefix(roots[language_of(r)])
        kept = {k: v for k, v in r.query.items() if k in ("it_id", "ca_id")}
        own = f"{own}?{urlencode(kept)}" if kept else "/"
        return items(link(root + own, code.upper()) for code, root in roots.items())

    for code, root in roots.items():
        text, (products, pressure, bore, weight, quote, _, _) = Text(code, "valves"), words[code]
        menus[code] = []
        for c in range(5):
            own, title, cards = f"{root}/shop/list.php?ca_id={c + 1}0", text.title(("kind", c), 2), []
            for item, (n, model) in models.items():
                if n % 4 == c and n < offered[code]:
                    figures = [(pressure, f"{10 + n % 7 * 6} bar"), (bore, f"DN{15 + n * 5}"), (weight, f"{n + 2} kg")]
                    body = f'<img src="/data/item/{item}/front.jpg" alt="{model}">{table(figures)}'
                    body += f"<p>{text.sentence(n)}</p>" + link(f"{root}/shop/itemqaform.php?it_id={item}", quote)
                    cards.append(s.add(f"{root}/shop/item.php?it_id={item}", model, body))
            sorts = link(f"{own}&sort=it_name&sortodr=asc", "A-Z") + link(f"{own}&sort=it_name&sortodr=desc", "Z-A")
            shelves[code, f"{c + 1}0"] = (title, cards, sorts)
            menus[code].append(s.add(own, title, sorts + items(cards)) if cards else link(own, title))
        if root:
            s.add(f"{root}/", products, text.prose("home", 2) + items(menus[code]))
    s.menu += menus["ko"]
    s.banner = switch

    def frame(r, page):
        code = language_of(r)
        if code == "ko":
            return s.usual_frame(r, page)
        return (
            f'<!doctype html><html lang="{code}"><head><meta charset="utf-8"><title>{page.title} | HANIL VALVE</title>'
            f"</head><body><header>{switch(r)}<nav>{items(menus[code])}</nav></header>"
            f"<main><h1>{page.title}</h1>{page.body}</main><footer>© HANIL VALVE Co., Ltd.</footer></body></html>"
        )

    s.frame = frame

    @s.route(r"(?:/\w+)?/shop/list\.php")
    def shelf(r):
        title, cards, sorts = shelves[language_of(r), r.query["ca_id"]]
        if not cards:
            return Page(title, f"<p>{words[language_of(r)][6]}</p>")
        return Page(title, sorts + items(cards[::-1])) if r.query.get("sortodr") == "desc" else None

    @s.route(r"(?:/\w+)?/shop/item(qaform)?\.php")
    def product(r, asking):
        code, (n, model) = language_of(r), models[r.number("it_id")]
        if asking:
            return Page(f"{model} {words[code][4]}", form("E-mail", "Tel", "Q'ty", "OK"))
        if n < offered[code]:
            return None
        return Page(model, f'<img src="/img/ready.png" alt=""><p>{words[code][5]}</p>')


@site("real", "ko", semantic=False)
def calculators_that_are_little_but_a_form(s):
    """A collection of calculators, each a form and a formula, beside login and feedback forms under the same paths."""
    groups = []
    for g, group in enumerate(("tax", "loan", "health", "unit", "build", "pay")):
        tools = []
        for n in range(g * 18, g * 18 + 18):
            base, (result, a, b) = f"/{group}/{s.slug(n)}", (s.title((n, k), 2) for k in range(3))
            body = form(a, b, "계산하기") + f"<p>{result} = {a} / {b} * {1 + n % 12}</p>"
            body += link(f"{base}/favorite", "즐겨찾기") + " " + link(f"{base}/feedback", "오류 신고")
            tools.append(s.add(base, f"{result} 계산기", body))
        groups.append(s.add(f"/{group}", f"{s.word(g)} 계산기 모음", items(tools)))
    s.section("/all", "전체 계산기", groups)

    @s.route("(/.+)/(favorite|feedback)")
    def action(r, base, kind):
        name = s.pages[base,].title
        if kind == "favorite":
            return Page(name, "<p>로그인이 필요한 서비스입니다.</p>" + form("아이디", "비밀번호", "로그인"))
        return Page(f"{name} 오류 신고", form("이메일", "내용", "보내기"))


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
