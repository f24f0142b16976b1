"""Sites whose real pages differ by only a picture, a few words or some figures."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real")
def podcast(s):
    """Nothing but "Episode N" and a player."""
    player = '<audio controls src="/media/{:03}.mp3">Your browser cannot play this.</audio><p>Thanks for listening!</p>'
    s.section(
        "/episodes", "Episodes", [s.add(f"/episodes/{n}", f"Episode {n}", player.format(n)) for n in range(1, 301)]
    )


@site("real", "ja", semantic=False)
def timetables(s):
    """Departure minutes for each line, stop and kind of day."""
    lines = []
    for line in range(1, 9):
        stops = []
        for stop in range(15):
            for kind, name in (("weekday", "平日"), ("holiday", "休日")):
                chance = s.random((line, stop, kind))
                rows = [[hour, *sorted(chance.sample(range(60), 3))] for hour in range(6, 22)]
                title = f"{line}系統 {s.word(line * 7 + stop)} {name}"
                stops.append(s.add(f"/bus/table.php?line={line}&stop={stop}&day={kind}", title, table(rows)))
        lines.append(s.add(f"/bus/line.php?line={line}", f"{line}系統", items(stops)))
    s.section("/bus/", "時刻表", lines)


@site("real", "es", semantic=False)
def lottery(s):
    """Draws that differ only in numbers. The older ones are reached only from the draw after."""
    draws = []
    for n in range(500):
        day, chance = date(2024, 12, 28) - timedelta(7 * n), s.random(n)
        balls = items(sorted(chance.sample(range(1, 50), 6)))
        prizes = table([f"{hits} aciertos", chance.randrange(9 ** (7 - hits))] for hits in (6, 5, 4, 3))
        draws.append(s.add(f"/sorteo/{day}", f"Sorteo del {day:%d/%m/%Y}", f"<p>Combinación:</p>{balls}{prizes}"))
    s.chain(draws)
    s.home.body += items(draws[:10])


@site("real", "ru", semantic=False)
def dictionary(s):
    """One short line for each word. An unknown word answers 200."""
    entries = [
        s.add(f"/слово/{s.word(n)}", s.word(n), f"<p><b>{s.word(n)}</b> — {s.sentence(n, 3)}</p>") for n in range(600)
    ]
    for letter in sorted({entry.title[0] for entry in entries}):
        s.section(f"/буква/{letter}", letter.upper(), [entry for entry in entries if entry.title[0] == letter], 50)

    @s.route("/слово/(.*)")
    def unknown(request, word):
        return s.page(request.path) or Page(word, f"<p>Слова <b>{word}</b> пока нет в словаре.</p>")


@site("real", "de", semantic=False)
def photos(s):
    """A picture and a counter, under the album's title. The picture links to the next."""
    albums = []
    for album in range(6):
        name, thumbnails = s.title(album), []
        for n in range(1, 61):
            file = f"IMG_{album * 200 + n * 3:04}.jpg"
            picture = link(f"/galerie/{album}/{n % 60 + 1}", f'<img src="/fotos/{file}" alt="">')
            page = s.add(f"/galerie/{album}/{n}", name, f"{picture}<p>Bild {n} von 60</p>")
            thumbnails.append(link(page.target, f'<img src="/klein/{file}" alt="">'))
        albums.append(s.add(f"/galerie/{album}", name, "".join(thumbnails)))
    s.section("/galerie", "Galerie", albums)


@site("real", "en", semantic=False)
def distribution_package_file_lists(s):
    """A Linux distribution's package pages for two releases, with file lists and dependencies that are missing."""
    for suite, major in (("stable", 1), ("testing", 2)):
        packages = []
        for n in range(70):
            name = f"lib{s.slug(n)}"
            paths = [
                f"/usr/lib/{name}.so.{major}",
                f"/usr/lib/{name}.so.{major}.{n % 9}",
                f"/usr/share/doc/{name}/NEWS",
            ]
            title = f"File list of package {name} in {suite} of architecture amd64"
            files = s.add(f"/{suite}/amd64/{name}/filelist", title, "<pre>" + "\n".join(paths) + "</pre>")
            needs = items(link(f"/{suite}/lib{s.slug(k)}", f"lib{s.slug(k)}") for k in (n // 2, n + 35))
            sizes = table([("amd64", f"{40 + n * major}.2 kB", link(files.target, "list of files"))])
            body = f"<p>{s.paragraph(n, 2)}</p><h2>Other packages related to {name}</h2>{needs}{sizes}"
            packages.append(s.add(f"/{suite}/{name}", f"Package: {name} ({major}.{n % 9}-1)", body))
        s.section(f"/{suite}/libs/", f"Software packages in {suite}, subsection libs", packages, 100)
    s.missing = lambda _: Page("Error", "<p>Package not available in this suite.</p>")


@site("real", "el", semantic=False)
def polling_stations_told_apart_by_digits(s):
    """Election results where every polling station has the same heading and parties, and a never-held second round."""
    towns, parties = [], [s.title(("party", n), 2) for n in range(7)]
    for town in range(12):
        stations = []
        for n in range(town * 22 + 1, town * 22 + 23):
            votes = [s.random((n, party)).randint(0, 140) for party in parties]
            rows = table((p, v, f"{v / sum(votes):.1%}") for p, v in zip(parties, votes, strict=True))
            tabs = " | ".join(
                link(f"/ekloges/{g}/tmima_{n}.html", w) for g, w in (("a", "Α΄ γύρος"), ("b", "Β΄ γύρος"))
            )
            s.add(f"/ekloges/a/tmima_{n}.html", "Αποτελέσματα", f"{tabs}<p>Εκλογικό τμήμα {n}</p>{rows}")
            stations.append(link(f"/ekloges/a/tmima_{n}.html", n))
        towns.append(s.add(f"/ekloges/a/enotita_{town + 1}.html", s.title(town, 1), " ".join(stations)))
    s.section("/ekloges/", "Εκλογές", towns)

    @s.route(r"/ekloges/b/tmima_(\d+)\.html")
    def runoff(r, n):
        back = link(f"/ekloges/a/tmima_{n}.html", "Α΄ γύρος")
        return Page("Αποτελέσματα", f"{back}<p>Δεν βρέθηκαν δεδομένα για το εκλογικό τμήμα {n}.</p>")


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


@site("real", "fr", semantic=False)
def heavy_frame(s):
    """A line of the page's own in a frame a hundred times its size. Unknown URLs redirect to the home page."""
    shops = [
        s.add(f"/magasins/{s.slug(n)}", s.title(n, 2), f"<p>{n % 90 + 1} rue {s.word(n + 500)}</p>{s.prose('hours')}")
        for n in range(300)
    ]
    s.section("/magasins", "Magasins", shops, 50)
    s.menu += s.articles("/rayon/{slug}", 60, 1)
    s.footer = s.prose("terms", 12)
    s.missing = lambda _: redirect("/")


@site("real", "zh", semantic=False)
def long_book(s):
    """600 chapters, linked only by "next"."""
    chapters = [s.add(f"/read?book=7&chapter={n}", f"第{n}章", s.prose(n)) for n in range(1, 601)]
    s.chain(chapters)
    s.menu.append(chapters[0])
