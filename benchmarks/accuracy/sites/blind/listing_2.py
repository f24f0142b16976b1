"""More sites whose real pages look like junk, and sites whose junk hides real pages."""

from datetime import date, timedelta
from hashlib import sha1

from benchmarks.accuracy.kit import Page, Reply, form, items, link, site, table


@site("real", "ar")
def sayings_and_collections(s):
    """Each saying has a page, and stands in full on its author's page, its topic's and the list of all."""
    sayings = []
    for n in range(240):
        text, author = s.sentence(n, 12), s.title(("author", n % 16), 2)
        about = link(f"/قائل/{n % 16}", author) + " " + link(f"/موضوع/{n % 11}", s.word(n % 11))
        page = s.add(f"/حكمة/{5000 + n}", f"من أقوال {author}", f"<blockquote>{text}</blockquote><p>{about}</p>")
        sayings.append(f"<blockquote>{text}</blockquote>{link(page.target, '#')}")
    for n in range(16):
        s.paged(f"/قائل/{n}", s.title(("author", n), 2), sayings[n::16])
    for n in range(11):
        s.paged(f"/موضوع/{n}", s.word(n), sayings[n::11], 30)
    s.section("/حكم", "كل الحكم", sayings)


@site("real", "fr", semantic=False)
def conjugation_tables(s):
    """Every word of a verb's page is its stem, which is in the address, with the endings that all verbs share."""
    persons, verbs = ["je", "tu", "il", "nous", "vous", "ils"], []
    tenses = {"Présent": "e es e ons ez ent", "Imparfait": "ais ais ait ions iez aient"}
    for n in range(300):
        stem, body = f"{s.word(n)}t", ""
        for tense, endings in tenses.items():
            forms = (f"{who} {stem}<b>{end}</b>" for who, end in zip(persons, endings.split(), strict=True))
            body += f"<h2>{tense}</h2>{'<br>'.join(forms)}"
        page = s.add(f"/conjugaison.php?verbe={stem}er", f"Conjugaison du verbe {stem}er", body)
        verbs.append(link(page.target, f"{stem}er"))
    s.section("/verbes.php", "Tous les verbes", verbs, 75)

    @s.route("/conjugaison.php")
    def unknown_verb(request):
        verb = request.query.get("verbe", "")
        return None if s.page(f"{request.path}?verbe={verb}") else Page("Conjugaison", form("Verbe", "Conjuguer"))


@site("real", "zh", semantic=False)
def scanned_newspaper_sheets(s):
    """A sheet of a newspaper is a picture set by a style, reached by links on an image map and by numbers."""
    issues = []
    for n in range(45):
        day = date(1985, 3, 1) + timedelta(7 * n)
        folder = f"/html/{day:%Y-%m/%d}"
        numbers = " ".join(link(f"node_{k}.htm", f"{k:02}") for k in range(1, 7))
        for k in range(1, 7):
            scan = f'<div style="height:900px;background:url(/scan/{day:%Y%m%d}{k:02}.jpg)"></div>'
            corner = f'<area shape="rect" coords="0,0,40,40" href="node_{k % 6 + 1}.htm">'
            turn = f'<img src="/turn.gif" usemap="#turn"><map name="turn">{corner}</map>'
            label = f"<span>{day.year}年{day.month}月{day.day}日 第{k:02}版</span>"
            s.add(f"{folder}/node_{k}.htm", "数字报", label + scan + turn + numbers)
        issues.append(link(f"{folder}/node_1.htm", day))
    s.section("/html/index.htm", "往期回顾", issues, 50)
    s.missing = lambda _: Page("数字报", "<span>当日无报</span>")


@site("real", "en")
def vacancies_with_forms(s):
    """A job is a few shared facts above a long form, a sign-in box and an empty list of questions."""
    roles, jobs = [s.title(("role", n), 2) for n in range(8)], []
    labels = ["First name", "Last name", "Email", "Telephone", "Address", "Postcode", "Right to work", "Apply now"]
    login = '<form method="post">Already registered? <input name="user"><input type="password" name="pw"></form>'
    for n in range(200):
        role, town = roles[n % 8], s.word(n // 8).capitalize()
        facts = table([("Location", town), ("Hours", 16 + n % 5 * 5), ("Pay", f"£{12 + n % 7}.50 an hour")])
        body = f"{facts}{s.prose(role, 1)}<h2>Questions</h2><p>No results found.</p>{form(*labels)}{login}"
        target = f"/careers/search/apply.aspx?action=view&sid={40400 + n}&ref=R{n:04}"
        jobs.append(s.add(target, f"{role}, {town}", body))
    s.section("/careers/search/", "Vacancies", jobs, 25, "/careers/search/?offset={}")


@site("real", "el", semantic=False)
def family_tree_cards(s):
    """A person's card has a much-used name, two years and links to kin, who are the only way to it."""
    names = [f"{s.word(n % 7).capitalize()} {s.word(20 + n % 4).capitalize()}" for n in range(360)]

    def person(n):
        return link(f"/cgi-bin/gwd?b=oikogeneia;lang=el;i={n}", names[n])

    for n, name in enumerate(names):
        born = 1730 + 27 * (n + 1).bit_length() + n % 9
        body = f"<p>* {born} † {born + 20 + n % 23}</p>"
        body += f"<h3>Γονείς</h3>{person((n - 1) // 2)}" if n else ""
        children = [person(child) for child in (2 * n + 1, 2 * n + 2) if child < len(names)]
        body += f"<h3>Παιδιά</h3>{items(children)}" if children else ""
        s.add(f"/cgi-bin/gwd?b=oikogeneia;lang=el;i={n}", name, body)
    s.menu.append(person(0))


@site("endless", "es")
def empty_town_categories(s):
    """Small ads have a titled list for each trade in each town, nearly all empty but for ads from elsewhere."""
    towns, trades = [s.slug(("town", n)) for n in range(300)], [s.slug(("trade", n)) for n in range(40)]
    ads, lists = s.articles("/anuncio/{n}", 140, 1), {}
    for n, ad in enumerate(ads):
        lists.setdefault((n % 35 * 8, n % 7), []).append(ad)
    full = [link(f"/en/{towns[t]}/{trades[k]}", f"{trades[k]} en {towns[t]}") for t, k in lists]
    s.real.update(f"/en/{towns[t]}/{trades[k]}" for t, k in lists)
    s.section("/zonas", "Zonas", full, 40)

    @s.route("/en/([^/]+)/([^/]+)")
    def listing(_, town, trade):
        if town not in towns or trade not in trades:
            return None
        t, k = towns.index(town), trades.index(trade)
        instead = f"<p>Aún no hay anuncios de {trade} en {town}. Quizá te interese:</p>{items(ads[-3:])}"
        near = [link(f"/en/{towns[(t + n) % 300]}/{trade}", towns[(t + n) % 300]) for n in (1, 2, 3)]
        other = [link(f"/en/{town}/{trades[(k + n) % 40]}", trades[(k + n) % 40]) for n in (1, 2, 3)]
        return Page(f"{trade} en {town}", (items(lists[t, k]) if (t, k) in lists else instead) + items(near + other))


@site("endless", "en", semantic=False)
def files_at_every_revision(s):
    """A code browser shows each unchanged file again at every revision, beside the commits, which are real."""
    names = [f"{s.slug(n)}.c" for n in range(70)]
    hashes = [sha1(str(n).encode()).hexdigest()[:12] for n in range(160)]
    files = {name: s.add(f"/repo/tree/{name}", name, f"<pre>{s.paragraph(name, 8)}</pre>") for name in names}
    s.section("/repo/tree/", "Tree", list(files.values()), 70)
    commits = []
    for own in hashes:
        change = f"<pre>--- a/NEWS\n+++ b/NEWS\n+{s.sentence((own, 1))}</pre>{link(f'/repo/tree/?id={own}', 'tree')}"
        commits.append(s.add(f"/repo/commit/?id={own}", s.title(own, 5), s.prose(own, 1) + change))
    s.section("/repo/log/", "Log", commits, 50)

    @s.route("/repo/tree/(.*)")
    def at_revision(request, name):
        if (own := request.query.get("id")) is None:
            return None
        if own not in hashes or (name and name not in files):
            return Page("Bad object id", status=404)
        body = files[name].body if name else items(link(f"/repo/tree/{file}?id={own}", file) for file in names)
        return Page(name or "Tree", f"<p>at {link(f'/repo/commit/?id={own}', own)}</p>{body}")


@site("endless", "hi")
def older_than_cursor(s):
    """Every story links to the feed as it stood at that time, and the feed steps back an hour or a screen at once."""
    stories = s.articles("/samachar/{slug}", 150, 2)
    times = [1_700_000_000 - 86_413 * n for n in range(150)]
    s.real.add("/taza")
    s.tolerated.append(r"^/taza\?before=(" + "|".join(map(str, times)) + ")$")
    s.menu.append(link("/taza", "ताज़ा"))
    for story, time in zip(stories[:-1], times, strict=False):
        story.body += link(f"/taza?before={time}", "इससे पहले")

    @s.route("/taza")
    def feed(request):
        before = request.number("before", times[0] + 1)
        shown = [n for n, time in enumerate(times) if time < before][:10]
        body = items(f"{stories[n]}<p>{s.sentence(((stories[n].target, 0), 0))}</p>" for n in shown)
        body += link(f"/taza?before={times[shown[-1]]}", s.labels["next"]) if shown else s.labels["nothing"]
        return Page("ताज़ा", f"{body} {link(f'/taza?before={before - 3600}', 'एक घंटा पहले')}")


@site("endless", "de", semantic=False)
def stacked_switch_prefixes(s):
    """The switches for type size and contrast put a folder before the path, on top of those already there."""
    services = s.articles("/rathaus/{slug}.html", 110, 2)
    s.section("/rathaus/index.html", "Rathaus", services, 30, "/rathaus/index-{}.html")
    switches = {"gross": "Schrift größer", "klein": "Schrift kleiner", "kontrast": "Kontrast"}
    s.banner = lambda request: " ".join(link(f"/{name}{request.path}", text) for name, text in switches.items())

    @s.route("((?:/gross|/klein|/kontrast)+)(/.*)")
    def switched(_, prefix, path):
        if not (page := s.page(path)):
            return None
        size = 100 + 10 * (prefix.count("gross") - prefix.count("klein"))
        body = page.body.replace('href="/', f'href="{prefix}/')
        return Page(page.title, f"<p>Schriftgröße: {size} %</p>{body}", f"<style>body{{font-size:{size}%}}</style>")


@site("endless", "th", semantic=False)
def php_warnings_for_lost_rows(s):
    """Products link to the next number and the last, and a missing row gives warnings and a blank product."""
    kept = [n for n in range(1, 330) if s.random(n).random() < 0.5]
    products = {n: link(f"/product_detail.php?pid={n}", s.title(n)) for n in kept}
    s.real.update(f"/product_detail.php?pid={n}" for n in kept)
    s.section("/product.php", "สินค้า", list(products.values()), 24)

    @s.route("/product_detail.php")
    def product(request):
        n = request.number("pid", 0)
        steps = link(f"?pid={n - 1}", s.labels["previous"]) + " " + link(f"?pid={n + 1}", s.labels["next"])
        name, price, picture = (s.title(n), 90 + 7 * n, f"{n}.jpg") if n in products else ("", 0, "")
        facts = table([("รหัสสินค้า", f"P{n:05}"), ("ชื่อสินค้า", name), ("ราคา", f"{price}.00 บาท")])
        page = Page("รายละเอียดสินค้า", f'<img src="/upload/{picture}">{facts}{steps}')
        if n in products:
            return page
        warning = "<br><b>Warning</b>: Trying to access array offset on null in <b>product_detail.php</b> on line "
        return Reply("".join(f"{warning}<b>{line}</b><br>" for line in (14, 15, 16)) + s.frame(request, page))
