"""Sites of a council, a gallery, a family, a maker, a vote, a town, an archive, a dictionary, a district and a club."""

from datetime import date, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply
from benchmarks.accuracy.text import Text


@site("real", "de", semantic=False)
def sessionnet_council_with_closed_papers(s):
    """A SessionNet council whose pages are titled by kind, with short decisions, closed papers and empty tabs."""
    members = [s.title(("member", n), 2) for n in range(28)]
    bodies, agendas, papers = [], {}, {}

    def meeting_tabs(n):
        tabs = {"si0057": "Tagesordnung", "si0056": "Anwesenheit"}
        return items(link(f"/bi/{script}.asp?__ksinr={n}", label) for script, label in tabs.items())

    for g, name in enumerate(("Stadtrat", "Bauausschuss", "Finanzausschuss", "Kulturausschuss")):
        meetings = []
        for m in range(9):
            n, day = 1400 + g * 30 + m, date(2023, 1, 10) + timedelta(m * 35 + g * 7)
            heading, rows = f"{name} - {day:%d.%m.%Y} - 18:00 Uhr", []
            own = f"/bi/si0057.asp?__ksinr={n}"
            for k in range(5):
                v, chance = n * 6 + k, s.random((n, k))
                paper, number = f"/bi/vo0050.asp?__kvonr={v}", f"BV/{v}/2023"
                if k > 2:
                    rows.append((f"N {k + 1}", "Grundstücksangelegenheit", link(paper, number)))
                    continue
                subject = papers[v] = s.title(v, 6)
                facts = table([("Betreff", subject), ("Vorlage", number), ("Art", "Beschlussvorlage")])
                facts += link(f"/bi/getfile.asp?id={v}&type=do", "Vorlage (PDF)") + link(own, heading)
                s.add(paper, "Vorlage", facts + (s.prose(v, 2) if k == 0 else ""))
                votes = f"<p>Ja: {chance.randint(9, 24)}, Nein: {chance.randint(0, 8)}, Enthaltungen: {k}</p>"
                body = f"<h2>Ö {k + 1}: {subject}</h2><p>Beschluss: {s.sentence(v)}</p>{votes}{link(own, heading)}"
                decision = s.add(f"/bi/to0050.asp?__ktonr={v + 20000}", "Tagesordnungspunkt", body)
                rows.append((f"Ö {k + 1}", link(decision.target, subject), link(paper, number)))
            agendas[n] = (heading, rows)
            printer = link(f"{own}&__cdruck=1", "Druckansicht")
            s.add(own, "Sitzung", f"<h2>{heading}</h2>{meeting_tabs(n)}{table(rows)}{printer}")
            if m < 4:
                present = table((who, "Mitglied") for who in s.random(n).sample(members, 11))
                s.add(f"/bi/si0056.asp?__ksinr={n}", "Anwesenheit", f"<h2>{heading}</h2>{meeting_tabs(n)}{present}")
            meetings.append(link(own, heading))
        own = f"/bi/si0041.asp?__kgrnr={g + 1}"
        orders = link(f"{own}&__csort=sidat&__cdir=d", "Datum absteigend")

        def listed(r, meetings=meetings, orders=orders):
            return orders + items(meetings[:: -1 if "__cdir" in r.query else 1])

        bodies.append(s.add(own, name, listed))
    s.section("/bi/gr0040.asp", "Gremien", bodies)
    s.route(r"/bi/getfile\.asp")(lambda r: Reply(b"%PDF-1.4", headers={"Content-Type": "application/pdf"}))
    s.tolerated.append(r"/getfile\.asp")

    @s.route(r"/bi/vo0050\.asp")
    def closed(r):
        if r.number("__kvonr") in papers:
            return None
        return Page("Vorlage", f"<p>Zum Öffnen des Vorgangs {r.number('__kvonr')} fehlt die Berechtigung.</p>")

    @s.route(r"/bi/si005([67])\.asp")
    def meeting(r, tab):
        n = r.number("__ksinr")
        heading, rows = agendas[n]
        if "__cdruck" in r.query:
            head = "<title>Sitzung</title>"
            return Reply(f'<html><head>{head}</head><body onload="print()"><h2>{heading}</h2>{table(rows)}</body>')
        if s.page(f"/bi/si005{tab}.asp?__ksinr={n}"):
            return None
        return Page("Anwesenheit", f"<h2>{heading}</h2>{meeting_tabs(n)}<p>Keine Daten gefunden.</p>")


@site("real", "pl", semantic=False)
def coppermine_gallery_of_camera_file_names(s):
    """A Coppermine gallery of uncaptioned pictures, each with a pop-up, an e-card, a slideshow and rating links."""
    albums, photos, covers = {}, {}, []
    orders = {"na": "Nazwa pliku +", "nd": "Nazwa pliku -", "da": "Data +", "dd": "Data -"}

    def thumb(pid):
        album, file = photos[pid]
        picture = f'<img src="/albums/{album}/thumb_{file}" alt="{file}">'
        return link(f"/displayimage.php?album={album}&pid={pid}", picture)

    def sorter(album, page):
        return " ".join(link(f"/thumbnails.php?album={album}&page={page}&sort={k}", v) for k, v in orders.items())

    for album, size in enumerate((41, 7, 0, 26, 58, 1, 0, 33, 14, 0, 22), 1):
        title, pids = s.title(("album", album), 2), list(range(album * 100, album * 100 + size))
        albums[album], own = (title, pids), f"/thumbnails.php?album={album}"
        photos.update({pid: (album, f"DSC_{pid * 3:04}.jpg") for pid in pids})
        covers.append(f"{link(own, title)} Plików: {size}")
        for k, pid in enumerate(pids):
            file = photos[pid][1]
            picture = f'<img src="/albums/{album}/normal_{file}" width="600" height="400" alt="">'
            body = f"{link(own, title)} Plik {k + 1}/{size}"
            body += link(f"/displayimage.php?pid={pid}&fullsize=1", picture)
            body += f"<p>{s.sentence(pid, 7)}</p>" if pid % 6 == 0 else ""
            body += link(f"/ecard.php?album={album}&pid={pid}", "Wyślij jako e-kartkę")
            body += link(f"/displayimage.php?album={album}&pid={pid}&slideshow=5000", "Pokaz slajdów")
            body += "".join(link(f"/ratepic.php?pic={pid}&rate={n}", "★") for n in (1, 3, 5))
            body += table([map(thumb, pids[max(k - 2, 0) : k + 3])])
            s.add(f"/displayimage.php?album={album}&pid={pid}", f"{title} - {file}", body)
        for n, page in enumerate(s.paged(own, title, [thumb(pid) for pid in pids], 12) if pids else (), 1):
            page.body = sorter(album, n) + page.body
    s.section("/index.php?cat=2", "Lista albumów", covers)
    s.tolerated.append(r"fullsize=1")

    @s.route(r"/thumbnails\.php")
    def thumbnails(r):
        album, page = r.number("album"), r.number("page")
        title, pids = albums[album]
        if not pids:
            return Page(title, "<p>Brak plików do wyświetlenia</p>")
        if "sort" not in r.query:
            return None
        shown = sorted(pids, reverse=r.query["sort"].endswith("d"))[(page - 1) * 12 : page * 12]
        return Page(title, sorter(album, page) + items(map(thumb, shown)))

    @s.route(r"/displayimage\.php")
    def viewer(r):
        album, file = photos[r.number("pid")]
        picture = f'<img src="/albums/{album}/{file}" alt="">'
        if "fullsize" in r.query:
            head = "<title>Kliknij zdjęcie, aby zamknąć okno</title>"
            return Reply(f"<html><head>{head}</head><body>{link('javascript:window.close()', picture)}</body></html>")
        if "slideshow" not in r.query:
            return None
        stop = link(f"/displayimage.php?album={album}&pid={r.number('pid')}", "Zatrzymaj pokaz")
        return Page("Pokaz slajdów", picture + stop)

    @s.route(r"/ecard\.php")
    def card(r):
        return Page("Wyślij e-kartkę", thumb(r.number("pid")) + form("Od", "Do", "E-mail", "Wiadomość", "Wyślij"))

    @s.route(r"/ratepic\.php")
    def rate(r):
        return Page("Informacja", f"<p>Twój głos został przyjęty.</p>{thumb(r.number('pic'))}")


@site("real", semantic=False)
def tng_family_tree_with_namesakes(s):
    """A TNG family tree of namesakes told apart by dates, with withheld living people and a form for everybody."""
    given = ("John", "Mary", "William", "Ann", "Thomas", "Elizabeth")
    surnames, people = [s.title(("surname", n), 1) for n in range(9)], {}
    for n in range(1, 256):
        line = n // (n & -n)
        first = given[s.random(n).randrange(3) * 2 + n % 2]
        people[n] = (first, surnames[line % 9], 2040 - n.bit_length() * 32 + n % 19)
    living = {n for n in people if people[n][2] > 1885}

    def target(script, n):
        return f"/{script}.php?personID=I{n}&tree=main"

    def name(n):
        return "Living" if n in living else " ".join(people[n][:2])

    def person(n):
        return link(target("getperson", n), name(n))

    def tabs(n):
        suggest = link(f"/suggest.php?enttype=I&ID=I{n}&tree=main", "Suggest")
        printer = link(f"{target('getperson', n)}&tngprint=1", "Print")
        return items([person(n), link(target("relateform", n), "Relationship"), suggest, printer])

    def facts(n):
        born = people[n][2]
        rows = [("Born", f"{1 + n % 28} Mar {born}", s.title(("parish", n % 14), 1)), ("Person ID", f"I{n}")]
        rows += [("Died", born + 40 + n % 43)] if n % 3 else []
        kin = {"Father": n * 2, "Mother": n * 2 + 1, "Spouse": n ^ 1, "Child": n // 2}
        rows += [(role, person(other)) for role, other in kin.items() if other in people]
        return table(rows) + (f"<h2>Notes</h2>{s.prose(n, 2)}" if n % 11 == 0 else "")

    dead = [n for n in people if n not in living]
    for n in dead:
        s.add(target("getperson", n), name(n), tabs(n) + facts(n))
    lists = []
    for surname in surnames:
        rows = [f"{person(n)} b. {people[n][2]}" for n in dead if people[n][1] == surname]
        own = f"/search.php?mylastname={surname}&lnqualify=equals"
        lists.append(s.paged(own, f"Surname: {surname}", rows, 15, own + "&tngpage={}")[0])
    s.section("/surnames.php", "Surnames", lists)
    s.menu.append(link("/browsemedia.php?mediatypeID=videos", "Videos"))
    s.menu.append(link("/browsemedia.php?mediatypeID=recordings", "Recordings"))

    @s.route(r"/browsemedia\.php")
    def media(r):
        return Page(r.query["mediatypeID"].capitalize(), "<p>Matches 0 to 0 of 0</p>" + table([("Thumb", "Linked to")]))

    @s.route(r"/getperson\.php")
    def record(r):
        n = int(r.query["personID"][1:])
        withheld = "<p>At least one living or private individual is linked to this item - Details withheld.</p>"
        if "tngprint" in r.query:
            head = f'<title>{name(n)}</title><link rel="stylesheet" href="/css/tngprint.css">'
            body = withheld if n in living else facts(n)
            return Reply(f"<html><head>{head}</head><body><h1>{name(n)}</h1>{body}</body></html>")
        return Page("Living", tabs(n) + withheld) if n in living else None

    @s.route(r"/relateform\.php")
    def relate(r):
        n = int(r.query["personID"][1:])
        return Page(f"Relationship to {name(n)}", tabs(n) + form("Person 2", "Maximum generations", "Calculate"))

    @s.route(r"/suggest\.php")
    def suggestion(r):
        n = int(r.query["ID"][1:])
        return Page(f"Suggest a change: {name(n)} (I{n})", tabs(n) + form("Your name", "Email", "Comments", "Submit"))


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


@site("real", "es")
def election_returns_down_to_the_polling_table(s):
    """Returns that differ only in figures, with a run-off held in a few towns and linked from all of them."""
    parties, views, towns = [s.title(("party", n), 2) for n in range(5)], {}, {1: [], 2: []}
    notice = f"<h2>Nota metodológica</h2>{s.prose('method', 3)}"

    def returns(votes, order=None):
        rows = [(party, n, f"{n / sum(votes):.1%}") for party, n in zip(parties, votes, strict=False)]
        return table([("Candidatura", "Votos", "%"), *sorted(rows, key=order)])

    def publish(turn, path, title, votes, below=()):
        own, other = f"/2023/vuelta-{turn}/{path}", link(f"/2023/vuelta-{3 - turn}/{path}", f"Vuelta {3 - turn}")
        tools = items([other, link(f"{own}?orden=votos", "Ordenar por votos"), link(f"{own}/imprimir", "Imprimir")])
        rest = f"<p>Escrutado: 100%. Votos válidos: {sum(votes)}.</p>{items(below)}{tools}{notice}"
        views[turn, path] = (title, votes, rest)
        return s.add(own, f"{title} - Vuelta {turn}", returns(votes) + rest)

    for t in range(22):
        town, code = s.title(("town", t), 2), f"{28001 + t * 3}"
        for turn in (1, 2) if t % 4 == 0 else (1,):
            tables, counts = [], []
            for m in range(3 + t % 8):
                chance, number = s.random((t, turn, m)), f"01-{m // 2 + 1:03}-{'AB'[m % 2]}"
                counts.append([chance.randint(4, 190) for _ in range(5 if turn == 1 else 2)])
                tables.append(publish(turn, f"{code}/{number}", f"{town}, mesa {number}", counts[-1]))
            towns[turn].append(publish(turn, code, town, [sum(each) for each in zip(*counts, strict=True)], tables))
    s.section("/2023/vuelta-1", "Primera vuelta", towns[1], 10, "/2023/vuelta-1?pagina={}")
    s.section("/2023/vuelta-2", "Segunda vuelta", towns[2])

    @s.route(r"/2023/vuelta-([12])/(.+?)(/imprimir)?")
    def view(r, turn, path, paper):
        if (int(turn), path) not in views:
            empty = table([("Candidatura", "Votos", "%")]) + "<p>No hay datos para el ámbito seleccionado.</p>"
            back = link(f"/2023/vuelta-1/{path}", "Vuelta 1")
            return Page(f"{views[1, path][0]} - Vuelta 2", empty + back + notice)
        title, votes, rest = views[int(turn), path]
        title = f"{title} - Vuelta {turn}"
        if paper:
            return Reply(f'<html><title>{title}</title><body onload="print()"><h1>{title}</h1>{returns(votes)}</body>')
        return Page(title, returns(votes, lambda row: -row[1]) + rest) if "orden" in r.query else None


@site("endless", "fr")
def spip_town_hall_with_weekly_menus_and_an_agenda(s):
    """A SPIP town whose canteen menus, reached only week by week, stop for holidays and go on blank for ever."""
    start, dishes = date(2023, 9, 4), [s.title(("dish", n), 2) for n in range(70)]
    served = {n for n in range(44) if n not in (7, 8, 16, 17, 24, 25, 32, 33)}
    events = {}

    def week(n):
        return f"/spip.php?page=cantine&semaine={start + timedelta(weeks=n)}"

    def canteen(n):
        title = f"Menus de la semaine du {start + timedelta(weeks=n):%d/%m/%Y}"
        days = ("Lundi", "Mardi", "Jeudi", "Vendredi")
        rows = [(day, *(s.random((n, day)).sample(dishes, 3) if n in served else ("", "", ""))) for day in days]
        steps = link(week(n - 1), "Semaine précédente") + link(week(n + 1), "Semaine suivante")
        return title, table([("", "Entrée", "Plat", "Dessert"), *rows]) + s.prose("allergens", 1) + steps

    def month(n):
        return f"/spip.php?page=agenda&annee={n // 12}&mois={n % 12 + 1:02}"

    def agenda(n):
        steps = link(month(n - 1), "Mois précédent") + link(month(n + 1), "Mois suivant")
        body = items(events[n]) if n in events else "<p>Aucun événement ce mois-ci.</p>"
        return f"Agenda {n % 12 + 1:02}/{n // 12}", body + steps

    for n in served:
        s.add(week(n), *canteen(n))
    for n in range(66):
        day = date(2023, 1, 7) + timedelta(n * 8)
        body = f"<p>Le {day:%d/%m/%Y} à {14 + n % 7}h, salle {s.word(n % 5)}.</p><p>{s.sentence(n)}</p>"
        title = "Conseil municipal" if n % 5 == 0 else s.title(("event", n))
        events.setdefault(day.year * 12 + day.month - 1, []).append(s.add(f"/spip.php?evenement{n + 1}", title, body))
    s.tolerated += [rf"(?=.*page=agenda)(?=.*annee={n // 12}\b)(?=.*mois={n % 12 + 1:02}\b)" for n in events]
    news = s.articles("/spip.php?article{n}", 70, 2)
    for n, page in enumerate(news, 1):
        page.body += link(f"/spip.php?page=forum&id_article={n}", "Répondre à cet article")
    for n, page in enumerate(news[::10]):
        page.body += link(f"/spip.php?article{300 + n}", s.title(("withdrawn", n)))
    offsets = ["/spip.php?rubrique1", *(f"/spip.php?rubrique1&debut_articles={n}0" for n in range(1, 7))]
    for n, own in enumerate(offsets):
        pager = " | ".join(link(to, k * 10) for k, to in enumerate(offsets) if k != n)
        s.add(own, "Actualités", items(news[n * 10 : n * 10 + 10]) + pager)
    s.menu += [link(offsets[0], "Actualités"), link(week(30), "Cantine"), link(month(2024 * 12 + 3), "Agenda")]
    s.missing = lambda r: Page("Erreur", "<p>Aucun article ne correspond à cette adresse.</p>")

    @s.route(r"/spip\.php")
    def template(r):
        if r.query.get("page") == "cantine":
            day = date.fromisoformat(r.query["semaine"])
            return Page(*canteen((day - start).days // 7)) if 1000 < day.year < 9000 else None
        if r.query.get("page") == "agenda":
            year, number = r.number("annee"), r.number("mois")
            return Page(*agenda(year * 12 + number - 1)) if 0 < year < 10**6 and 0 < number < 13 else None
        if r.query.get("page") == "forum":
            title = news[r.number("id_article") - 1].title
            return Page(f"Répondre à : {title}", form("Titre", "Texte de votre message", "Prévisualiser"))
        return None


@site("endless")
def atom_archive_with_stacking_facets(s):
    """An AtoM archive of bare file records, whose facets stack under one title and whose clipboard follows along."""
    facets = {
        "subjects": [s.title(("subject", n), 1) for n in range(12)],
        "places": [s.title(("place", n), 1) for n in range(9)],
        "names": [s.title(("name", n), 2) for n in range(14)],
    }
    terms = {(facet, n): f"/index.php/{s.slug((facet, n))}" for facet in facets for n in range(len(facets[facet]))}
    kinds, records, fonds = ("Correspondence", "Minutes", "Untitled", "Accounts", "Missing persons"), [], []
    access = f"<h2>Conditions of access and use</h2>{s.prose('access', 2)}"
    browse = "/index.php/informationobject/browse"
    for f in range(8):
        own, title, files = f"/index.php/{s.slug(('fonds', f))}-fonds", f"{s.title(('fonds', f), 2)} fonds", []
        for k in range(12 + f * 3):
            n, kind = len(records), kinds[len(records) % 5]
            slug, chance = f"{kind.lower().replace(' ', '-')}-{n // 5 + 2}", s.random((f, k))
            points = {facet: chance.sample(range(len(names)), 2) for facet, names in facets.items()}
            rows = [("Reference code", f"GB 914 D{f + 1}/{k + 1}"), ("Date(s)", chance.randint(1820, 1975))]
            rows += [("Extent", f"{1 + n % 6} folders"), ("Part of", link(own, title))]
            rows += [(x.capitalize(), link(terms[x, v], facets[x][v])) for x in facets for v in points[x]]
            tools = link(f"/index.php/{slug}/informationobject/reports", "Reports")
            tools += link(f"/index.php/clipboard/toggle?slug={slug}", "Add to clipboard")
            files.append(s.add(f"/index.php/{slug}", kind, table(rows) + access + tools))
            records.append((f"{files[-1]} D{f + 1}/{k + 1}", points))
        fonds.append(s.add(own, title, s.prose(own) + items(files) + access))
    for (facet, n), own in terms.items():
        s.paged(own, facets[facet][n], [entry for entry, points in records if n in points[facet]], 25)
    s.section("/index.php/collections", "Collections", fonds)
    s.menu.append(link(browse, "Archival descriptions"))
    s.real |= {browse, *(f"{browse}?page={n}" for n in range(2, (len(records) - 1) // 30 + 2))}
    s.route(r"/index\.php/clipboard/toggle")(lambda r: redirect(f"/index.php/{r.query['slug']}"))

    @s.route(r"/index\.php/([\w-]+)/informationobject/reports")
    def reports(r, slug):
        record = s.pages[(f"/index.php/{slug}",)]
        return Page(f"Reports - {record.title}", f"<p>There are no relevant reports for this item.</p>{record}")

    @s.route(browse)
    def results(r):
        chosen = {x: sorted({int(v) - 400 for v in r.query[x].split(",")}) for x in facets if x in r.query}
        found = [each for each in records if all(set(chosen[x]) <= set(each[1][x]) for x in chosen)]
        found = found[:: -1 if r.query.get("sortDir") == "desc" else 1]
        kept, page = {k: v for k, v in r.query.items() if k != "page"}, max(r.number("page"), 1)

        def to(label, **more):
            query = urlencode({**kept, **more})
            return link(f"{browse}?{query}" if query else browse, label)

        narrow = [
            to(name, **{x: ",".join(str(v + 400) for v in sorted([*chosen.get(x, ()), n]))})
            for x, names in facets.items()
            for n, name in enumerate(names)
            if n not in chosen.get(x, ())
        ]
        body = f"<p>Showing {len(found)} results</p>" + to("Descending", sortDir="desc") + to("Table", view="table")
        body += items(entry for entry, _ in found[(page - 1) * 30 : page * 30])
        body += to("Next", page=page + 1) if page * 30 < len(found) else ""
        return Page("Archival descriptions", f"{body}<h2>Narrow your results by</h2>{items(narrow)}")


@site("endless", "el", semantic=False)
def dialect_dictionary_that_suggests_spellings(s):
    """A dictionary of one-line entries where an unknown word, at the same kind of address, suggests more of them."""
    words = sorted(s.word(n) for n in range(270))
    known, letters = set(words), sorted({word[0] for word in words})

    def entry(word):
        return link(f"/lemma/{word}", word)

    for n, word in enumerate(words):
        see = [words[(n * 7 + 3) % len(words)], *([s.word(1000 + n)] if n % 3 == 0 else [])]
        body = f"<p><b>{word}</b> (ουσιαστικό): {s.sentence(word, 4 + n % 12)}</p>"
        body += f"<p>Βλέπε και: {', '.join(map(entry, see))}</p>"
        s.add(f"/lemma/{word}", word, body + link(f"/lemma/{word}/cite", "Παραπομπή"))
    indexes = []
    for letter in letters:
        under = [entry(word) for word in words if word[0] == letter]
        indexes.append(s.paged(f"/gramma/{letter}", f"Λήμματα από {letter}", under, 12, f"/gramma/{letter}/{{}}")[0])
    unused = [link(f"/gramma/{letter}", f"Λήμματα από {letter}") for letter in "ζξψω"]
    s.section("/gramma", "Ευρετήριο", [*indexes, *unused], 30)
    s.menu.append(link("/random", "Τυχαίο λήμμα"))
    s.route("/random")(lambda r: redirect(f"/lemma/{s.random(s.requests).choice(words)}"))
    s.route("/gramma/([ζξψω])")(lambda r, letter: Page(f"Λήμματα από {letter}", "<p>Σύνολο λημμάτων: 0</p>"))

    @s.route(r"/lemma/(\w+)/cite")
    def cite(r, word):
        body = f"<p>«{entry(word)}», {s.brand}, {s.origin}/lemma/{word} (πρόσβαση {s.now():%d/%m/%Y}).</p>"
        return Page(f"Παραπομπή: {word}", body) if word in known else None

    @s.route(r"/lemma/(\w+)")
    def unknown(r, word):
        if word in known:
            return None
        chance = s.random(word)
        near = [word[:k] + chance.choice("βδεηκλμπτω") + word[k + 1 :] for k in chance.choices(range(len(word)), k=4)]
        near += [word + chance.choice(("ης", "ες", "ων")), *chance.sample(words, 2)]
        body = f"<p>Δεν υπάρχει λήμμα «{word}» στο λεξικό. Μήπως εννοείτε:</p>"
        return Page(word, body + items(map(entry, near)))


@site("endless", "th", semantic=False)
def codeigniter_district_office_with_growing_paths(s):
    """A district office whose notices are one scan each, whose pager never stops and whose footer grows the path."""
    boards = {"news": ("ข่าวประชาสัมพันธ์", 64), "procurement": ("ประกาศจัดซื้อจัดจ้าง", 93), "jobs": ("รับสมัครงาน", 0)}
    entries = {board: [] for board in boards}

    def listing(board, offset):
        def at(to):
            return f"/index.php/{board}/index/{to}" if to else f"/index.php/{board}"

        shown = entries[board][offset : offset + 10]
        rows = [(offset + k + 1, entry) for k, entry in enumerate(shown)] or [("ไม่มีข้อมูล",)]
        back = link(at(max(offset - 10, 0)), s.labels["previous"]) if offset else ""
        body = table([("ลำดับ", "เรื่อง"), *rows]) + back + link(at(offset + 10), s.labels["next"])
        return at(offset), boards[board][0], body

    for board, (label, count) in boards.items():
        for n in range(count, 0, -1):
            day = date(2023, 1, 3) + timedelta(n * 4)
            title = f"ประกาศผู้ชนะการเสนอราคา {s.title(n, 2)}" if board == "procurement" else s.title((board, n), 5)
            body = f"<p>วันที่ {day.day}/{day.month}/{day.year + 543}</p>"
            body += f'<img src="/uploads/{board}/scan_{n:04}.jpg" width="800" height="1130" alt="">'
            body += s.prose(n, 1) if board == "news" and n % 2 else ""
            body += link(f"/index.php/contact/report/{board}/{n}", "แจ้งลิงก์เสีย")
            entries[board].append(s.add(f"/index.php/{board}/detail/{n}", title, body))
        for offset in range(0, count, 10):
            s.add(*listing(board, offset))
        s.menu.append(link(f"/index.php/{board}", label))
    staff = [
        s.add(f"/index.php/staff/detail/{n}", s.title(("staff", n), 2), f'<img src="/uploads/staff/{n}.jpg">{post}')
        for n, post in enumerate(
            (f"<p>ตำแหน่ง {s.title(('post', k), 2)} โทร 044-81{2100 + k}</p>" for k in range(18)), 1
        )
    ]
    s.section("/index.php/staff", "บุคลากร", staff)
    stray = link("main/policy/", "นโยบายเว็บไซต์") + link("main/sitemap/", "แผนผังเว็บไซต์")
    s.footer = lambda r: f"<p>{s.brand} ผู้เข้าชม {48200 + s.requests}</p>{stray}"
    s.route(r"/index\.php/contact/report/\w+/\d+")(lambda r: Page("แจ้งลิงก์เสีย", form("ชื่อ", "รายละเอียด", "ส่ง")))

    @s.route(r"/index\.php/(news|procurement|jobs)(?:/index/(\d+))?")
    def board_page(r, board, offset):
        return Page(*listing(board, int((offset or "0")[:18]))[1:])

    s.missing = lambda r: Page(s.home.title, s.home.body)  # the default controller takes whatever is left


@site("endless")
def running_club_with_seasons_and_a_pace_calculator(s):
    """A club's results and runners, with seasons that step for ever and a calculator linked from every time."""
    runners, seasons = [s.title(("runner", n), 2) for n in range(110)], {}
    courses = {"Spring 5K": 5, "Harbour 10K": 10, "Moor Half": 21, "Boxing Day Dash": 4}
    runs, races = {n: [] for n in range(len(runners))}, {}

    def clock(seconds):
        return f"{seconds // 60}:{seconds % 60:02}"

    def pace(km, seconds, label=""):
        return link(f"/tools/pace?km={km}&time={seconds}", label or clock(seconds))

    def runner(n):
        return link(f"/runners/{3100 + n}", runners[n])

    def sheet(own, rows):
        views = {"sex=F": "Women", "sex=M": "Men", "order=name": "Sort by name"}
        lines = [(place, runner(n), "FM"[n % 2], time) for place, n, time in rows]
        controls = " ".join(link(f"{own}?{query}", label) for query, label in views.items())
        return controls + table([("Pos", "Name", "Sex", "Time"), *lines])

    def season(year):
        body = items(seasons[year]) if year in seasons else "<p>No races have been recorded for this season.</p>"
        steps = " ".join(link(f"/results/{to}", to) for to in (year - 1, year + 1))
        return f"{year} results", body + steps

    for year in (*range(2011, 2020), *range(2022, 2025)):
        for course, km in courses.items():
            own, chance = f"/results/{year}/{course.lower().replace(' ', '-')}", s.random((year, course))
            field = sorted((km * chance.randint(200, 390) + n % 7, n) for n in chance.sample(range(110), 8 + year % 9))
            rows = [(place, n, pace(km, time)) for place, (time, n) in enumerate(field, 1)]
            races[own] = (f"{course} {year}", rows)
            page = s.add(own, f"{course} {year}", sheet(own, rows))
            seasons.setdefault(year, []).append(page)
            for place, n, time in rows:
                runs[n].append((page, place, time))
    for year in seasons:
        s.add(f"/results/{year}", *season(year))
    for n, rows in runs.items():
        if rows:
            s.add(f"/runners/{3100 + n}", runners[n], table([("Race", "Pos", "Time"), *rows]))
    s.menu.append(link("/results/2024", "Results"))
    s.section("/reports", "Race reports", s.articles("/reports/{slug}", 24), 8)
    s.route(r"/results/(-?\d{1,9})")(lambda r, year: Page(*season(int(year))))

    @s.route(r"/results/\d+/[\w-]+")
    def narrowed(r):
        title, rows = races[r.path]
        rows = [row for row in rows if r.query.get("sex", "FM"[row[1] % 2]) == "FM"[row[1] % 2]]
        return Page(title, sheet(r.path, sorted(rows, key=lambda row: runners[row[1]]) if "order" in r.query else rows))

    @s.route("/tools/pace")
    def calculator(r):
        km, time = min(max(r.number("km", 5), 1), 100), min(max(r.number("time", 1500), 1), 10**6)
        splits = table((f"{k} km", clock(time * k // km)) for k in range(1, km + 1))
        others = items(f"{to} km: {pace(to, int(time * (to / km) ** 1.06))}" for to in courses.values() if to != km)
        nudges = pace(km, time - 10, "10 seconds faster") + pace(km, time + 10, "10 seconds slower")
        return Page("Pace calculator", form("Distance", "Time", "Calculate") + splits + others + nudges)

    s.tolerated.append(r"^/tools/pace$")
