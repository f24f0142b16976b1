"""Sites of factories, beekeepers, paints, couplets, boats, wines, choirs, nurseries, dentists and bookshops."""

from datetime import date, timedelta
from html import escape
from urllib.parse import quote

from benchmarks.accuracy.kit import Page, Reply, form, items, link, site, table


@site("real", "zh", semantic=False)
def dedecms_workshop_pictures_split_over_pages(s):
    """A factory's DedeCMS picture stories, one captioned picture a page, with the usual /plus/ forms and messages."""
    stories = []
    for n in range(45):
        aid, count = 200 + n, 1 + n % 6
        targets = [f"/a/anli/{aid}{f'_{k}' if k > 1 else ''}.html" for k in range(1, count + 1)]
        pager = f"共{count}页: " + " ".join(link(own, k + 1) for k, own in enumerate(targets))
        scripts = (("stow", "收藏"), ("erraddsave", "挑错"), ("recommend", "推荐"))
        tools = items(link(f"/plus/{name}.php?aid={aid}", word) for name, word in scripts)
        for k, own in enumerate(targets):
            picture = f'<img src="/uploads/allimg/{aid}-{k}.jpg"><p>{s.sentence(own, 5)}</p>'
            s.add(own, s.title(n, 4) + (f"({k + 1})" if k else ""), picture + pager + tools)
        stories.append(s.page(targets[0]))
    s.section("/a/anli/", "工程案例", stories, 10, "/a/anli/list_3_{}.html")

    @s.route(r"/plus/(stow|erraddsave|recommend)\.php")
    def plus(r, name):
        story = s.page(f"/a/anli/{r.number('aid')}.html")
        if name == "stow" or not story:
            return Reply("<title>DedeCMS提示信息</title><p>只有会员才允许此操作！</p>" + link("/", "请点击这里"))
        fields = ("好友邮箱", "留言", "发送") if name == "recommend" else ("错误类型", "修正建议", "提交")
        return Page(f"{'推荐给好友' if name == 'recommend' else '挑错'}: {story.title}", str(story) + form(*fields))


@site("real", "el")
def beekeepers_circulars_in_embedded_viewers(s):
    """An association's circulars, each only a numbered heading and an embedded PDF, some kept for members."""
    years = []
    for year in range(2015, 2025):
        posts = []
        for n in range(1, 17):
            own, title = f"/egkyklios-{n}-{year}/", f"Εγκύκλιος {n}/{year}"
            if n % 8:
                viewer = f'<object data="/wp-content/uploads/{year}/eg{n}.pdf" type="application/pdf"></object>'
                s.add(own, title, f"<p>{date(year, 1, 4) + timedelta(n * 21):%d/%m/%Y}</p>{viewer}")
                posts.append(link(own, title))
            else:
                posts.append(link(f"/wp-login.php?redirect_to={quote(own, safe='')}", f"{title} (για μέλη)"))
        years.append(s.paged(f"/{year}/", f"Έτος: {year}", posts, 10, f"/{year}/page/{{}}/")[0])
    s.section("/egkyklioi/", "Εγκύκλιοι", [*years, *(link(f"/{y}/", f"Έτος: {y}") for y in range(2008, 2015))])
    s.route(r"/wp-login\.php")(lambda r: Page("Σύνδεση", form("Όνομα χρήστη", "Συνθηματικό", "Σύνδεση")))
    nothing = "<p>Φαίνεται ότι δεν μπορούμε να βρούμε αυτό που ψάχνετε.</p>"
    s.route(r"/(\d{4})/")(lambda r, year: s.page(r.path) or Page(f"Έτος: {year}", nothing))


@site("real", "ko")
def paint_chips_with_pairwise_comparisons(s):
    """A paint maker's colour chips of a code and three numbers, each with links to compare it with its neighbours."""

    def chip(n):
        red, green, blue = (s.random((n, part)).randrange(256) for part in "rgb")
        swatch = f'<div style="height:200px;background:rgb({red},{green},{blue})"></div>'
        return swatch + table([("색상 코드", f"NR{1000 + n}"), ("RGB", f"{red}, {green}, {blue}")])

    chips = []
    for n in range(300):
        others = ((n + step) % 300 for step in (1, 2, 30))
        pairs = items(link(f"/color/compare.do?a={n}&b={k}", f"NR{1000 + k} 비교") for k in others)
        body = chip(n) + "<p>모니터에 따라 실제 색상과 다를 수 있습니다.</p>" + pairs
        chips.append(s.add(f"/color/view.do?idx={n}", f"NR{1000 + n}", body))
    families = [s.add(f"/color/list.do?tone={k}", f"{s.word(k)} 계열", items(chips[k::10])) for k in range(10)]
    s.section("/color/list.do", "컬러북", families)
    s.route(r"/color/compare\.do")(lambda r: Page("색상 비교", chip(r.number("a")) + chip(r.number("b"))))


@site("real", "hi", semantic=False)
def couplets_under_the_poets_biography(s):
    """A publisher's couplets, two lines each above the poet's long life, with a text-size switch and a mail form."""
    poets = []
    for poet in range(5):
        name, couplets = s.title(poet, 2), []
        for n in range(1, 51):
            own = f"/dohe/{s.slug(poet)}/{n}"
            verse = f"<p>{s.sentence((own, 0), 6)[:-1]} ।<br>{s.sentence((own, 1), 6)[:-1]} ॥</p>"
            tools = items([link(f"{own}?font=large", "बड़े अक्षर"), link(f"{own}/bhejen", "मित्र को भेजें")])
            couplets.append(s.add(own, f"{name} के दोहे", f"{verse}{tools}<h3>कवि परिचय</h3>{s.prose(poet, 6)}"))
        s.chain(couplets)
        couplets[-1].body += link(f"/dohe/{s.slug(poet)}/51", s.labels["next"])
        poets.append(s.add(f"/dohe/{s.slug(poet)}", name, s.prose(poet, 6) + link(couplets[0].target, "दोहे पढ़ें")))
    s.section("/dohe", "दोहे", poets)
    s.route(r"/dohe/[\w-]+/\d+/bhejen")(lambda r: Page("मित्र को भेजें", form("आपका नाम", "मित्र का ईमेल", "भेजें")))
    s.missing = lambda r: Page("क्षमा करें", "<p>यह रचना उपलब्ध नहीं है।</p>")


@site("real", semantic=False)
def dinghy_register_full_of_unknowns(s):
    """A class association's boat register, whose true records are mostly blanks, among numbers with no record."""
    empty = "<h3>Photographs</h3><p>No photographs found.</p><h3>Race results</h3><p>No results found.</p>"
    rows = []
    for n in range(1, 261):
        own, chance = f"/register/boat.asp?sail={n}", s.random(n)
        if chance.random() < 0.75:
            name = s.word(n).capitalize() if n % 3 else "Not known"
            facts = [("Name", name), ("Built", 1951 + n // 8), ("Builder", s.title(chance.randrange(7), 2))]
            facts += [("Owner", "Not known"), ("Club", s.title(("club", n % 11), 1) + " SC")]
            s.add(own, f"Sail number {n}", table(facts) + empty + link(f"/register/edit.asp?sail={n}", "Edit record"))
        rows.append(link(own, n))
    s.section("/register/default.asp", "Boat register", rows, 100)

    @s.route(r"/register/boat\.asp")
    def boat(r):
        title = f"Sail number {r.number('sail')}"
        return s.page(r.target) or Page(title, f"<p>There is no boat with this number in the register.</p>{empty}")

    s.route(r"/register/edit\.asp")(lambda r: Page("Members' sign-in", form("Membership no.", "Password", "Sign in")))


@site("endless", "de")
def winery_carries_recently_seen_in_links(s):
    """A winery without cookies whose suggestions carry every bottle seen so far, and show them again on the page."""
    wines = []
    for n in range(96):
        facts = table([("Jahrgang", 2016 + n % 8), ("Alkohol", f"{11 + n % 4},5 %"), ("Preis", f"{7 + n % 13},90 €")])
        name = f"{2016 + n % 8}er {s.word(n // 8).capitalize()} trocken"
        wines.append(s.add(f"/wein/{n + 1}", name, facts + s.prose(n // 8, 1)))
    s.section("/weine", "Unsere Weine", wines, 24)

    @s.route(r"/wein/(\d{1,4})")
    def wine(r, number):
        if not (page := s.page(r.path)):
            return None
        seen = [key for key in r.query.get("gesehen", "").split("-") if s.page(f"/wein/{key}")]
        trail = "-".join([*seen, number])
        others = (other for other in s.random(number).sample(wines, 3) if other is not page)
        body = "<h2>Dazu passt</h2>" + items(link(f"{other.target}?gesehen={trail}", other.title) for other in others)
        if seen:
            body += "<h2>Zuletzt angesehen</h2>" + items(s.page(f"/wein/{key}") for key in seen)
        return Page(page.title, page.body + body)


@site("endless", "fr", semantic=False)
def spip_choir_agenda_block_on_every_page(s):
    """A choir's SPIP site whose side calendar keeps the page's address, and so multiplies articles and list pages."""
    articles = [s.add(f"/spip.php?article={n + 1}", s.title(n), s.prose(n, 1 + n % 2)) for n in range(140)]
    for k in range(4):
        base = f"/spip.php?rubrique={k + 1}"
        own = articles[k::4]
        targets = [base, *(f"{base}&debut_articles={at}" for at in range(10, 35, 10))]
        pager = " | ".join(link(target, at * 10) for at, target in enumerate(targets))
        for at, target in enumerate(targets):
            s.add(target, s.title(("rubrique", k), 2), items(own[at * 10 : at * 10 + 10]) + pager)
        s.menu.append(s.page(base))

    def agenda(r):
        at = r.number("annee", 2024) * 12 + r.number("mois", 10) - 1
        kept = "".join(f"{quote(k)}={quote(v)}&" for k, v in r.query.items() if k not in ("annee", "mois"))
        before, after = (f"{quote(r.path)}?{kept}annee={m // 12}&mois={m % 12 + 1}" for m in (at - 1, at + 1))
        weeks = (range(first, first + 7) for first in range(1, 29, 7))
        return table([(link(before, "«"), f"{at % 12 + 1}/{at // 12}", link(after, "»")), *weeks])

    s.sidebar = agenda

    @s.route(r"/spip\.php")
    def spip(r):
        return s.page("/spip.php?" + "&".join(f"{k}={v}" for k, v in r.query.items() if k not in ("annee", "mois")))


@site("endless", "th")
def orchid_nursery_shopping_list_in_the_path(s):
    """A nursery whose order list lives in the path and grows by any plant, beside real sets that list plants alike."""
    plants = s.articles("/plant/{n}", 120, 1)
    for n, plant in enumerate(plants):
        plant.body += f"<p>{150 + n * 5} บาท</p>" + link(f"/list/{n + 1}", "เพิ่มในรายการสั่งซื้อ")
    s.section("/plant", "กล้วยไม้", plants, 24)

    def priced(numbers):
        rows = [(plants[n - 1], f"{145 + n * 5} บาท") for n in numbers]
        return table([*rows, ("รวม", f"{sum(145 + n * 5 for n in numbers)} บาท")])

    sets = []
    for k in range(30):
        numbers = sorted(s.random(k).sample(range(1, 121), 3))
        sets.append(s.add(f"/set/{'-'.join(map(str, numbers))}", f"ชุด{s.title(k, 2)}", priced(numbers)))
    s.section("/set", "ชุดของขวัญ", sets, 30)

    @s.route(r"/list/(\d+(?:-\d+)*)")
    def order(r, keys):
        more = s.random(keys).sample(range(1, 121), 4)
        offers = items(link(f"/list/{keys}-{n}", f"+ {plants[n - 1].title}") for n in more)
        bill = priced([int(key) for key in keys.split("-")])
        return Page("รายการสั่งซื้อของคุณ", bill + offers + form("ชื่อ", "เบอร์โทร", "สั่งซื้อ"))


@site("endless", "ru")
def dentist_with_an_injected_casino_maze(s):
    """A hacked dental clinic whose hidden footer links open a maze of casino text at addresses like its own posts."""
    s.section("/stati/", "Статьи", s.articles("/{slug}/", 110, 3), 10, "/stati/page/{}/")
    s.section("/vrachi/", "Врачи", s.articles("/vrachi/{slug}/", 14, 1))
    words = ("казино онлайн", "игровые автоматы", "бонус за регистрацию", "рабочее зеркало", "фриспины")

    def doors(key, count):
        chance = s.random(key)
        return items(
            link(f"/{s.slug((key, n))}-{chance.randrange(10**6)}/", f"{chance.choice(words)} {s.title((key, n), 1)}")
            for n in range(count)
        )

    s.footer += f'<div style="position:absolute;left:-9999px">{doors("footer", 3)}</div>'

    @s.route(r"/[a-z]+-[a-z]+-\d+/")
    def doorway(r):
        chance = s.random(r.path)
        text = " ".join(f"{s.sentence((r.path, n), 6)} <b>{chance.choice(words)}</b>" for n in range(14))
        return Page(f"{chance.choice(words).capitalize()} {s.title(r.path, 2)}", f"<p>{text}</p>{doors(r.path, 6)}")


@site("endless", "tr", semantic=False)
def bookshop_searches_dressed_as_shelves(s):
    """A bookshop whose searches have tidy paths, always show some books and suggest longer searches, as shelves do."""
    books, shelves = s.articles("/kitap/{slug}", 240, 1), []

    def cards(chosen):
        return [f"{book} <b>{90 + len(book.title) * 7},00 TL</b>" for book in chosen]

    def searches(phrases):
        return items(link(f"/kitaplar/{quote(phrase.replace(' ', '-'))}", escape(phrase)) for phrase in phrases)

    for k in range(40):
        title = f"{s.word(k).capitalize()} Kitapları"
        shelf = s.add(f"/kitaplar/{s.slug(k)}-c{k + 1}", title, items(cards(books[k::40])))
        shelf.body += "<h3>Popüler aramalar</h3>" + searches(s.word(100 + k * 2 + n) for n in range(2))
        shelves.append(shelf)
    s.section("/kitaplar", "Kategoriler", shelves, 40)

    @s.route(r"/kitaplar/([^/]+)")
    def search(r, slug):
        phrase, chance = slug.replace("-", " "), s.random(slug)
        stem = " ".join(phrase.split()[-2:])
        related = searches(f"{stem} {s.word(chance.randrange(3000))}" for _ in range(5))
        body = f"<p>“{escape(phrase)}” araması için 6 sonuç</p>{items(cards(chance.sample(books, 6)))}"
        return s.page(r.path) or Page(f"{escape(phrase)} Kitapları", f"{body}<h3>İlgili aramalar</h3>{related}")
