"""Reference works, repositories and shops with thin real pages, empty ones, and navigation that never ends."""

from urllib.parse import quote

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "ja", semantic=False)
def manhole_covers_told_apart_by_photo(s):
    """A collector's hand-made gallery of manhole covers, each page being one photograph under its town's name."""
    towns = []
    for n in range(14):
        name, covers = f"{s.word(n)}市のマンホール", []
        for k in range(8 + n * 2):
            picture = f'<center><img src="/img/{n:02}/DSCF{1200 + n * 71 + k * 2}.jpg" width="640"></center>'
            covers.append(s.add(f"/futa/{n:02}/{k + 1:03}.html", name, picture + link(f"/futa/{n:02}/", "戻る")))
        s.chain(covers)
        thumbs = (link(p.target, f'<img src="/thumb/{n}_{k}.jpg">') for k, p in enumerate(covers))
        towns.append(s.add(f"/futa/{n:02}/", name, "".join(thumbs)))
    s.section("/futa/", "市町村別", towns)


@site("real", "tr")
def glossary_of_interface_words(s):
    """An English-Turkish glossary whose headwords include login, print and cart, with links to words it lacks."""
    words = "login logout print search cart checkout register edit delete reply share sort filter calendar compare"
    words += " feed admin error empty missing page next download export subscribe tag archive report vote account"
    heads = words.split() + [s.slug(n).replace("-", "") for n in range(170)]
    entries = []
    for n, head in enumerate(heads):
        body = f"<p><i>isim</i> 1. {s.word(n)}, {s.word(n + 500)}</p><blockquote>{s.sentence(n, 6)}</blockquote>"
        related = [heads[(n + 7) % 200]] + ([f"un{head}"] if n % 3 == 0 else [])
        body += "Ayrıca bakınız: " + ", ".join(link(f"/sozluk/{word}", word) for word in related)
        entries.append(s.add(f"/sozluk/{head}", f"{head} ne demek?", body))
    s.section("/kelimeler", "Kelimeler", entries, 50)

    @s.route("/sozluk/(.+)")
    def entry(_, head):
        if head not in heads:
            return Page(f"{head} ne demek?", f"<p><b>{head}</b> kelimesi sözlüğümüzde bulunamadı.</p>")
        return None


@site("real", "en", semantic=False)
def eprints_creators_and_copy_requests(s):
    """An EPrints repository with a browse page for each author, mostly of one paper, and a request form a paper."""
    papers, people = s.articles("/{n}/", 90, 1), []
    for n, paper in enumerate(papers):
        cite = f"<p>{s.title(('a', n), 2)} and {s.title(('b', n), 2)} ({2010 + n % 15}) <em>{paper}</em></p>"
        for who in "ab":
            name = s.title((who, n), 2)
            top = link("/view/creators/", "Up a level") + "<div>Group by: <b>Item Type</b></div>"
            target = f"/view/creators/{name.replace(' ', '=3A')}=3A=3A.html"
            people.append(s.add(target, f'Items where Author is "{name}"', f"{top}<p>Number of items: 1.</p>{cite}"))
        paper.body += link(f"/cgi/request_doc?docid={n + 300}", "Request a copy")
        paper.body += link(f"/cgi/users/home?screen=EPrint::View&eprintid={n + 1}", "View Item")
    s.section("/view/creators/", "Browse by Author", people, 200)

    @s.route("/cgi/request_doc")
    def ask(request):
        paper = papers[(request.number("docid") - 300) % 90]
        note = "<p>The author will be sent your request, and may choose to send you the document.</p>"
        return Page("Request a copy", f"<p>{paper}</p>{note}{form('Email address', 'Reason', 'Request a copy')}")

    s.route("/cgi/users/home")(lambda _: Page("Login", form("Username", "Password", "Login"), status=401))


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


@site("real", "ko", semantic=False)
def cafe24_picture_details_and_popups(s):
    """A Cafe24 clothes shop whose products are described only in pictures and link to mail and stock pop-ups."""
    goods = {}
    for n in range(101, 261):
        body = table([("판매가", f"{19 + n % 9 * 5},000원"), ("배송방법", "택배"), ("배송비", "3,000원")])
        body += "".join(f'<img src="/web/upload/NNEditor/2026/{s.slug((n, k))}.jpg">' for k in range(3))
        body += link(f"/product/recommend_mail.html?product_no={n}", "추천메일 보내기")
        body += link(f"/board/product/write.html?board_no=6&product_no={n}", "상품문의하기")
        body += f"<h3>교환 및 반품정보</h3>{s.prose('returns', 4)}<h3>상품 사용후기</h3><p>게시물이 없습니다</p>"
        goods[n] = s.add(f"/product/detail.html?product_no={n}&cate_no=24", f"{s.word(n)} 니트", body)
    s.section("/product/list.html?cate_no=24", "니트", list(goods.values()), 40)

    @s.route("/product/recommend_mail.html")
    def mail(request):
        fields = form("받는 사람", "이메일", "내용", "보내기")
        return Reply(f"<title>{s.brand}</title><h1>추천메일</h1>{goods[request.number('product_no')].title}{fields}")

    @s.route("/board/product/write.html")
    def write(request):
        return Page("상품 Q&A", f"{goods[request.number('product_no')]}{form('제목', '작성자', '내용', '등록')}")


@site("endless", "fr", semantic=False)
def sympa_months_without_messages(s):
    """A Sympa list archive whose arrows lead to every month, before the list began and after its last message."""
    months = {}
    for k in range(2025 * 12, 2026 * 12 + 6):
        base = f"/sympa/arc/jardins/{k // 12}-{k % 12 + 1:02}/"
        months[k] = s.articles(base + "msg0000{n}.html", 1 + k % 8, 1)
        s.real.add(base)
    s.menu.append(link("/sympa/arc/jardins/2026-06/", "Archives"))

    @s.route(r"/sympa/arc/jardins/(\d+)-(\d\d)/")
    def month(_, year, number):
        at = int(year) * 12 + int(number) - 1
        steps = (link(f"/sympa/arc/jardins/{k // 12}-{k % 12 + 1:02}/", "◂▸"[k > at]) for k in (at - 1, at + 1))
        body = items(months[at]) if at in months else f"<p>Aucun message archivé pour {number}/{year}.</p>"
        return Page(f"jardins - Archives de {number}/{year}", f"<p>{s.sentence('list')}</p>{items(steps)}{body}")


@site("endless", "hi")
def amp_suffix_added_again(s):
    """A Hindi news site whose plugin appends amp/ or a comments view to the current path, however long it is."""
    stories = s.articles("/desh/{slug}-{n}/", 140)
    s.section("/desh/", "देश", stories, 20, "/desh/page/{}/")
    s.tolerated.append(r"-\d+/amp/$")

    @s.route(r"(/desh/[a-z-]+-\d+/)((?:amp/|lite/)*)")
    def story(request, base, tail):
        if page := s.page(base):
            others = items(s.random(request.path).sample(stories, 5))
            views = link(request.path + "amp/", "मोबाइल संस्करण") + link(request.path + "lite/", "लाइट संस्करण")
            return Page(page.title, f"<article>{page.body}</article>{views}<h3>ये भी पढ़ें</h3>{others}")
        return None

    s.tolerated.append(r"-\d+/lite/$")


@site("endless", "es")
def ckan_dataset_facet_lattice(s):
    """A CKAN open data portal whose tag, format and licence facets can be added to each other in any order."""
    sets = s.articles("/dataset/{slug}", 120, 1)
    facets = [("tags", s.word(k)) for k in range(14)] + [("res_format", f) for f in ("CSV", "JSON", "XLS", "SHP")]
    has = {p.target: {f"{a}={quote(b)}" for a, b in s.random(p.target).sample(facets, 10)} for p in sets}
    s.section("/dataset/", "Conjuntos de datos", sets)

    @s.route("/dataset/")
    def search(request):
        chosen = [part for part in request.target.partition("?")[2].split("&") if part and part[:5] != "page="]
        found, n = [p for p in sets if has[p.target] >= set(chosen)], request.number("page")
        side = []
        for name, value in facets:
            part = f"{name}={quote(value)}"
            if part not in chosen and (count := sum(part in has[p.target] for p in found)):
                side.append(link("/dataset/?" + "&".join([*chosen, part]), f"{value} ({count})"))
        more = link("/dataset/?" + "&".join([*chosen, f"page={n + 1}"]), "»") if len(found) > n * 20 else ""
        body = f"<h2>{len(found)} conjuntos de datos encontrados</h2>{items(found[n * 20 - 20 : n * 20])}{more}"
        return Page("Conjuntos de datos", f'{body}<section class="filters">{items(side)}</section>')


@site("endless", "de")
def mortgage_calculator_nudges(s):
    """A building society's guides, beside a calculator whose links raise or lower the sum, rate and term."""
    s.section("/ratgeber", "Ratgeber", s.articles("/ratgeber/{slug}", 85))
    s.menu.append(s.add("/tilgungsrechner", "Tilgungsrechner"))

    @s.route("/tilgungsrechner")
    def calculator(request):
        usual = {"betrag": 200000, "zins": 350, "jahre": 20}
        now = {name: request.number(name, value) for name, value in usual.items()}
        steps = []
        for name, step in (("betrag", 10000), ("zins", 10), ("jahre", 1)):
            for value in filter(None, (now[name] - step, now[name] + step)):
                query = "&".join(f"{a}={b}" for a, b in {**now, name: value}.items())
                steps.append(link(f"/tilgungsrechner?{query}", f"{name.title()} {'-+'[value > now[name]]}"))
        debts = [now["betrag"] * (now["jahre"] - k) // now["jahre"] for k in range(min(now["jahre"], 30))]
        plan = table((k + 1, f"{debt} €", f"{debt * now['zins'] // 10000} €") for k, debt in enumerate(debts))
        fields = "".join(f'<input name="{a}" value="{b}">' for a, b in now.items())
        return Page("Tilgungsrechner", f"{s.prose('intro', 1)}<form>{fields}</form>{items(steps)}{plan}")


@site("endless", "th", semantic=False)
def directory_reshuffled_by_seed(s):
    """A directory of village products with a fixed list and a shuffle button that draws a new seed every time."""
    goods = s.articles("/otop/detail.php?pid={n}", 160, 1)
    pages = s.section("/otop/list.php", "สินค้าโอทอป", goods)
    pages[0].body += link("/otop/shuffle.php", "สุ่มสินค้า")
    s.route("/otop/shuffle.php")(lambda _: redirect("/otop/list.php?seed=48213"))

    @s.route("/otop/list.php")
    def shuffled(request):
        if seed := request.query.get("seed"):
            r, n = s.random(seed), request.number("page")
            shown = r.sample(goods, 160)[n * 20 - 20 : n * 20]
            pager = " ".join(link(f"/otop/list.php?seed={seed}&page={k}", k) for k in range(1, 9))
            again = link(f"/otop/list.php?seed={r.randrange(10**8)}", "สุ่มสินค้า")
            return Page("สินค้าโอทอป", f'{items(shown)}<div class="pager">{pager}</div>{again}')
        return None
