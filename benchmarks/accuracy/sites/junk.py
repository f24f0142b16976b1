"""Sites with many more URLs than pages: soft 404s, views, filters and forms. Those must be left out."""

import re
from urllib.parse import quote, urlencode

from benchmarks.accuracy.kit import Page, Reply, form, items, link, redirect, site, table


@site("endless", "th", semantic=False)
def soft_404s(s):
    """Withdrawn articles answer 200, name the URL, and suggest other articles at random."""
    articles = s.articles("/khao/{slug}", 200)
    s.section("/khao", "ข่าว", articles)
    for n, article in enumerate(articles[:150]):
        article.body += link(f"/khao/{s.slug(('gone', n))}", s.title(("gone", n)))

    def missing(request):
        return Page(
            s.labels["missing"], f"<p>{request.path} ถูกลบแล้ว</p>{items(s.random(s.requests).sample(articles, 5))}"
        )

    s.missing = missing


@site("endless", "es")
def soft_404s_by_section(s):
    """The site has a true 404, but each of three sections has a false one of its own."""
    messages = {"piso": "El anuncio {} ya no está disponible.", "agente": "Perfil no encontrado.", "zona": ""}
    for name in messages:
        pages = s.articles(f"/{name}/{{n}}", 60, 2)
        s.section(f"/{name}s", f"{name.title()}s", pages)
        for n, page in enumerate(pages[:40]):
            page.body += link(f"/{name}/{n * 3 + 100}", "Ver también")

    @s.route(f"/({'|'.join(messages)})/([^/]+)")
    def missing(request, name, key):
        return s.page(request.path) or Page(name.title(), f"<p>{messages[name].format(key)}</p>")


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


@site("endless", "ko")
def comparisons(s):
    """Any set of products can be put side by side, and each comparison offers to add one more."""
    products = s.articles("/phone/{n}", 120, 1)
    s.section("/phone", "휴대폰", products)
    facts = [[page, f"{s.random(n).randrange(120, 240)} g", s.sentence(n, 5)] for n, page in enumerate(products)]
    for n, page in enumerate(products):
        page.body += table([facts[n][1:]]) + link(f"/compare?ids={n}", "비교하기")

    @s.route("/compare")
    def compare(request):
        chosen = [int(n) for n in request.query.get("ids", "").split(",") if n.isdecimal() and int(n) < 120]
        more = (n for n in s.random(chosen).sample(range(120), 5) if n not in chosen)
        offers = items(link(f"/compare?ids={','.join(map(str, [*chosen, n]))}", f"+ {products[n].title}") for n in more)
        return Page("제품 비교", table(facts[n] for n in chosen) + offers)
