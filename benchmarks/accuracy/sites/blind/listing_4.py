"""Sites whose real pages are easily lost, and sites with traps."""

from itertools import permutations
from urllib.parse import quote

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real", "fr")
def paint_shades(s):
    """A shade is a name, a code and a coloured box above the range's shared text, and links to the shades nearest."""
    shades, advice = [], s.prose("advice", 4)
    for n in range(300):
        code = f"{s.random(n).randrange(16**6):06x}"
        body = f'<div class="swatch" style="background:#{code}"></div><p>Réf. {code.upper()}</p><p>42,90 €</p>'
        shades.append(s.add(f"/teinte/{code}", s.word(n).capitalize(), body + form("Quantité", "Ajouter") + advice))
    for n, shade in enumerate(shades):
        near = (shades[(n + step) % 300] for step in (-1, 1, 12))
        shade.body += "".join(f'<a class="chip" href="{p.target}" aria-label="{p.title}"></a>' for p in near)
    s.section("/nuancier", "Nuancier", shades[::50])


@site("real", "tr", semantic=False)
def league_fixtures(s):
    """Every pair of clubs has a match, which is two linked names, a score and the season's table."""
    clubs = [s.add(f"/takim.asp?id={n}", f"{s.word(n).capitalize()}spor", s.prose(n, 1)) for n in range(16)]
    standings, matches = table((n + 1, club, 30, 70 - 3 * n) for n, club in enumerate(clubs)), []
    for home, away in permutations(range(16), 2):
        pick = s.random((home, away))
        score = table([(clubs[home], f"{pick.randrange(5)} - {pick.randrange(4)}", clubs[away])])
        body = f"{score}<p>{pick.randint(1, 28)}.{pick.randint(1, 12)}.2025 Seyirci: {pick.randint(200, 4000)}</p>"
        match = s.add(f"/mac.asp?ev={home}&dep={away}", "Maç detayı", body + standings)
        matches.append(link(match.target, "Detay"))
    s.section("/fikstur.asp", "Fikstür", matches, size=24)


@site("real", "hi", semantic=False)
def bank_branch_codes(s):
    """A branch is a sentence made of its own address's words and a code; any other address has it with no code."""

    def body(bank, town, code):
        return f"<p>{bank} बैंक की {town} शाखा का IFSC कोड {code} है।</p>{s.prose('what it is', 3)}"

    banks = []
    for b in range(10):
        bank, branches = s.word(b), []
        for t in s.random(b).sample(range(50, 110), 26):
            town, code = s.word(t), f"{s.slug(b).replace('-', '')[:4].upper()}0{b * 1000 + t:06}"
            branches.append(s.add(f"/ifsc/{bank}/{town}", f"{bank} {town} IFSC", body(bank, town, code)))
        banks.append(s.add(f"/ifsc/{bank}", f"{bank} बैंक", items(branches)))
    s.section("/ifsc", "बैंक", banks)

    @s.route(r"/ifsc/(\w[^/<]*)/([^/<]+)")
    def unknown(request, bank, town):
        return s.page(request.path) or Page(f"{bank} {town} IFSC", body(bank, town, ""))


@site("real", "zh")
def flats_in_new_towers(s):
    """Flats for sale share four plans and descriptions, and differ in tower, floor and price."""
    towers = []
    for tower in range(1, 5):
        floors = []
        for floor in range(2, 20):
            row = [f"{floor}层"]
            for plan in range(1, 5):
                facts = [("楼层", floor), ("面积", f"{58 + plan * 17}㎡"), ("总价", f"{plan * 90 + floor + tower}万")]
                body = f'<img src="/huxing/{plan}.png">{table(facts)}{s.prose(plan, 2)}{form("手机号", "预约看房")}'
                flat = s.add(f"/fang/{tower}-{floor}-{plan}.html", f"{tower}号楼{floor}0{plan}室", body)
                row.append(link(flat.target, f"{floor}0{plan}"))
            floors.append(row)
        towers.append(s.add(f"/lou/{tower}.html", f"{tower}号楼", table(floors)))
    s.section("/loupan.html", "在售楼栋", towers)


@site("real", "el")
def verses_under_semicolons(s):
    """An epic is cited a few lines at a time, by parameters joined with semicolons, beside links to its whole book."""
    books = []
    for book in range(1, 7):
        address = f"/cgi-bin/ptext?doc=epos:1999.01;book={book};line={{}}"
        jumps = " ".join(link(address.format(line), line) for line in range(1, 200, 5))
        for line in range(1, 200, 5):
            verses = "<br>".join(s.sentence((book, n), 6) for n in range(line, line + 5))
            s.add(address.format(line), "Έπος", f'<div class="navbar">{jumps}</div><div class="text">{verses}</div>')
        books.append(link(address.format(1), f"Ραψωδία {book}"))
    s.section("/keimena", "Κείμενα", books)


@site("endless", "de", semantic=False)
def articles_under_every_menu_item(s):
    """An article takes the number of whichever menu item it was reached from, and shows that item's trail and box."""
    base = "/index.php?option=com_content&view=article&id={}"
    articles = [s.add(base.format(n), s.title(n), s.prose(n)) for n in range(110)]
    s.section("/aktuelles", "Aktuelles", articles)
    for item in range(101, 113):
        chosen = s.random(item).sample(articles, 4)
        entries = items(link(f"{page.target}&Itemid={item}", page.title) for page in chosen)
        s.menu.append(s.add(f"/thema-{item}", s.word(item), s.prose(("item", item), 1) + entries))

    @s.route("/index.php")
    def article(request):
        n, item = request.number("id", -1), request.number("Itemid", 0)
        if not (item and 0 <= n < 110):
            return None
        trail = f'<div class="breadcrumbs">Aktuelle Seite: Startseite » {s.word(item)}</div>'
        box = f'<div class="moduletable">{s.sentence(("box", item))}</div>'
        onward = link(f"{base.format((n + 1) % 110)}&Itemid={item}", "Weiter")
        return Page(articles[n].title, trail + articles[n].body + onward + box)


@site("endless", "ar")
def escaped_again_by_each_link(s):
    """The switches on a story copy its address into a parameter, which is thereby escaped once more at each step."""
    stories = s.articles("/news/{n}", 140)
    s.section("/news", "أخبار", stories)

    @s.route(r"/news/\d+")
    def story(request):
        if not (page := s.page(request.path)):
            return None
        here = quote(request.target, safe="")
        ways = (link(f"{request.path}?edition={code}&from={here}", s.word(n)) for n, code in enumerate(("eg", "sa")))
        chosen = {"eg": "طبعة مصر", "sa": "طبعة السعودية"}.get(request.query.get("edition"), "الطبعة الدولية")
        return Page(page.title, f'<div class="edition"><span>{chosen}</span>{items(ways)}</div>{page.body}')


@site("endless", "en")
def servings_up_and_down(s):
    """A recipe can be scaled to any number of servings, in two systems of units, with every amount worked out anew."""
    recipes = s.articles("/recipes/{slug}", 100)
    s.section("/recipes", "Recipes", recipes)

    @s.route(r"/recipes/[^/]+")
    def recipe(request):
        if not (page := s.page(request.path)):
            return None
        serves, imperial = max(1, request.number("serves", 4)), request.query.get("units") == "us"
        unit, scale, units = ("oz", 1, "us") if imperial else ("g", 28, "metric")
        foods = s.random(request.path).sample(range(150), 7)
        needs = items(f"{serves * scale * (1 + n % 5)} {unit} {s.word(n)}" for n in foods)
        ways = [link(f"?serves={n}&units={units}", sign) for n, sign in ((serves - 1, "-"), (serves + 1, "+")) if n]
        ways.append(link(f"?serves={serves}&units={'metric' if imperial else 'us'}", "Change units"))
        return Page(page.title, f"<p>Serves {serves}</p>{' '.join(ways)}{needs}{page.body}")


@site("endless", "pl")
def members_who_never_came(s):
    """Any member's number has a blank profile that links to the next, and a few among them belong to real writers."""
    posts = s.articles("/wpis/{n}", 90)
    s.section("/wpisy", "Wpisy", posts)

    def card(n, written):
        facts = table([("Wpisy", written), ("Punkty", written * 5), ("Ranga", "Autor" if written else "Nowy")])
        return f'<img src="/avatar/default.png">{facts}{link(f"/profil/{n + 1}", "Następny profil")}'

    for k in range(30):
        n, own = 1 + k * 9, posts[k * 3 : k * 3 + 3]
        writer = s.add(f"/profil/{n}", f"Profil: {s.word(k)}", card(n, 3) + s.prose(("bio", k), 1) + items(own))
        for post in own:
            post.body += f"<p>{writer}</p>"

    @s.route(r"/profil/(\d+)")
    def blank(request, n):
        empty = card(int(n), 0) + "<p>Ten użytkownik nic jeszcze nie napisał.</p>"
        return s.page(request.path) or Page(f"Profil: user{n}", empty)


@site("endless", "th", semantic=False)
def show_more_without_end(s):
    """A shelf grows by twelve with each "show more", which is still offered when all is shown."""
    shelves = {}
    for n in range(4):
        shelves[str(n)] = s.articles(f"/item/{n}-{{n}}", 60, 2)
        s.menu.append(s.add(f"/shelf/{n}", s.title(("shelf", n))))
    s.tolerated.append(r"^/shelf/\d\?show=(24|36|48|60)$")

    @s.route(r"/shelf/([0-3])")
    def shelf(request, n):
        shown = max(request.number("show", 12), 1)
        cards = items(f'<img src="{p.target}.jpg">{p}<b>฿{len(p.body)}</b>' for p in shelves[n][:shown])
        more = link(f"{request.path}?show={shown + 12}", "ดูเพิ่มเติม")
        return Page(s.title(("shelf", int(n))), f"<p>แสดง {shown} จาก 60 รายการ</p>{cards}{more}")
