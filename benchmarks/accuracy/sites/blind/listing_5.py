"""Sites whose real pages are easily lost, and sites with traps."""

from datetime import UTC, datetime
from itertools import product

from benchmarks.accuracy.kit import Page, Reply, form, items, link, site, table


@site("real", "en", semantic=False)
def chess_problems_in_cells(s):
    """A problem is a board of the same few small pictures and "White to play", linked to the next."""
    problems = []
    for n in range(1, 241):
        cells = [""] * 64
        pieces = ("wk", "bk", "wq", "wr", "bp", "bn", "wb")
        for square, piece in zip(s.random(n).sample(range(64), 7), pieces, strict=True):
            cells[square] = f'<img src="/pieces/{piece}.gif" alt="{piece}">'
        board = table(cells[row : row + 8] for row in range(0, 64, 8))
        problems.append(s.add(f"/problem.php?no={n}", f"Problem {n}", f"{board}<p>White mates in {2 + n % 2}.</p>"))
    s.chain(problems)
    s.section("/problems.php", "Problems", problems[::80])


@site("real", "ko")
def driver_downloads(s):
    """Each printer and system has a page with one file, a size and a checksum, above the same long licence."""
    models, licence = [], s.prose("licence", 8)
    for n in range(55):
        model, downloads = f"SL-M{2020 + n * 15}", []
        for system in ("win10", "win11", "macos", "linux"):
            pick = s.random((n, system))
            facts = [("버전", f"3.{pick.randrange(20)}"), ("크기", f"{pick.randrange(9, 90)} MB")]
            facts.append(("MD5", f"{pick.getrandbits(128):032x}"))
            body = table(facts) + link(f"/files/{model}_{system}.zip", "다운로드") + licence
            downloads.append(link(s.add(f"/support/{model}?os={system}", f"{model} {system}", body).target, system))
        models.append(s.add(f"/support/{model}", model, f'<img src="/img/{model}.png">{items(downloads)}'))
    s.section("/support", "고객 지원", models)
    s.tolerated.append(r"^/files/")
    s.route(r"/files/.+\.zip")(lambda _: Reply(b"PK", headers={"Content-Type": "application/zip"}))


@site("real", "es", semantic=False)
def domino_council_papers(s):
    """Resolutions have hexadecimal addresses, no title of their own, and their text in a read-only field."""
    view, papers = "/web/acuerdos.nsf/c1256f3a004b2e71", []
    for n in range(210):
        text = f'<textarea readonly rows="12" cols="80">{s.paragraph(n, 5)}</textarea>'
        facts = table([("Órgano", ("Pleno", "Junta de Gobierno")[n % 2]), ("Expediente", f"{n + 1}/2024")])
        target = f"{view}/{s.random(('id', n)).getrandbits(128):032x}?OpenDocument"
        s.add(target, "Acuerdo", f'<form name="_Acuerdo"><font face="Arial">{facts}{text}</font></form>')
        papers.append(link(target, '<img src="/icons/vwicn001.gif" border="0">'))
    s.section(f"{view}?OpenView", "Acuerdos", papers, size=30, later=f"{view}?OpenView&Start={{}}")
    s.missing = lambda _: Page("Error", "<p>HTTP Web Server: Entry not found in index</p>")


@site("real", "fr")
def war_graves_register(s):
    """A soldier's record is a common name and a few shared facts, with "inconnu" and an appeal where more would be."""
    plots, appeal = [], "<p>Aucune photographie. Aucun témoignage n'a été trouvé.</p>" + form("Courriel", "Contribuer")
    for plot in "ABCDEFGH":
        graves = []
        for n in range(1, 41):
            pick = s.random((plot, n))
            name = f"{s.word(pick.randrange(30)).upper()} {pick.choice(['Jean', 'Louis', 'Pierre', 'Henri'])}"
            facts = {"Grade": pick.choice(["Soldat", "Caporal"]), "Unité": f"{pick.randint(1, 170)}e RI"}
            facts |= {"Naissance": "inconnue", "Décès": f"{pick.randint(1, 28)}/{pick.randint(2, 12)}/1916"}
            body = "".join(f"<dt>{key}</dt><dd>{value}</dd>" for key, value in facts.items())
            graves.append(s.add(f"/ark:/40699/{plot}.{n}", name, f"<dl>{body}</dl>{appeal}"))
        plots.append(s.paged(f"/carre/{plot}", f"Carré {plot}", graves)[0])
    s.section("/necropole", "Nécropole", plots)


@site("real", "ar")
def recitations_by_reader(s):
    """Every reader has recorded every chapter, and a page is the two names, as links, and a player fed by a script."""
    readers = [s.add(f"/reader/{n}", s.title(("reader", n), 2), s.prose(n, 1)) for n in range(8)]
    chapters = [s.add(f"/chapter/{n}", s.word(n), s.prose(("chapter", n), 1)) for n in range(36)]
    for (r, reader), (c, chapter) in product(enumerate(readers), enumerate(chapters)):
        player = f'<div class="player" data-src="/mp3/{r}/{c:03}.mp3"></div>'
        length = f"<span>{3 + c}:{s.random((r, c)).randrange(60):02}</span>"
        page = s.add(f"/listen?r={r}&c={c}", f"{chapter.title} - {reader.title}", f"{reader} {chapter}{player}{length}")
        reader.body += f" {link(page.target, chapter.title)}"
        chapter.body += f" {link(page.target, reader.title)}"
    s.section("/readers", "القراء", readers)


@site("endless", "de")
def kitchen_configurator(s):
    """Each cabinet can be had in any mix of five options, which only changes the summary and price on its page."""
    options = {"front": 8, "griff": 5, "platte": 6, "sockel": 3, "breite": 6}
    s.section("/schraenke", "Schränke", s.articles("/schrank/{slug}", 70))

    @s.route(r"/schrank/[^/]+")
    def cabinet(request):
        if not (page := s.page(request.path)):
            return None
        chosen, rows = {key: request.number(key, 0) for key in options if key in request.query}, []
        for k, (key, size) in enumerate(options.items()):
            queries = ("&".join(f"{a}={b}" for a, b in sorted((chosen | {key: n}).items())) for n in range(1, size))
            ways = " ".join(link(f"?{query}", s.word(k * 10 + n)) for n, query in enumerate(queries, 1))
            rows.append((f"{key.capitalize()}: {s.word(k * 10 + chosen.get(key, 0))}", ways))
        return Page(page.title, f"{page.body}{table(rows)}<p>Ihr Preis: {199 + 15 * sum(chosen.values())} €</p>")


@site("endless", "en")
def three_pagers_on_one_page(s):
    """The front of a portal has three paged blocks, and one parameter holds the position of all three."""
    blocks = [s.articles(f"/{kind}/{{slug}}", 80, 2) for kind in ("news", "events", "reports")]
    s.menu.append(s.add("/hub", "What's new"))
    s.tolerated.append(r"^/hub\?page=(\d+,0,0|0,\d+,0|0,0,\d+)$")

    @s.route("/hub")
    def hub(request):
        given = [*request.query.get("page", "").split(","), "", ""][:3]
        at, body = [min(int(n), 19) if n.isdecimal() else 0 for n in given], ""
        for k, pages in enumerate(blocks):
            body += f"<h2>{s.word(k)}</h2>{items(pages[at[k] * 4 : at[k] * 4 + 4])}"
            for word, to in (("‹ previous", at[k] - 1), ("next ›", at[k] + 1)):
                if 0 <= to < 20:
                    body += link("/hub?page=" + "%2C".join(map(str, [*at[:k], to, *at[k + 1 :]])), word)
        return Page("What's new", body)


@site("endless", "ru", semantic=False)
def weekly_grid_for_ever(s):
    """A radio station's schedule repeats one week's programmes under any week's dates, in both directions."""
    shows = s.articles("/peredachi/{slug}", 84)
    s.menu.append(s.add("/setka", "Сетка вещания"))
    start, week = 1_798_416_000, 604_800
    s.tolerated.append(rf"^/setka\?t=({'|'.join(str(start + n * week) for n in range(-4, 5))})$")

    @s.route("/setka")
    def grid(request):
        moment = request.number("t", start) % 10**11
        days = [datetime.fromtimestamp(moment + n * 86400, UTC) for n in range(7)]
        months = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split()
        names = [f"{day.day} {months[day.month - 1]} {day.year}" for day in days]
        rows = [[f"{hour * 2}:00", *shows[hour * 7 : hour * 7 + 7]] for hour in range(12)]
        ways = link(f"/setka?t={moment - week}", "←") + link(f"/setka?t={moment + week}", "→")
        return Page(f"Сетка вещания с {names[0]}", table([["", *names], *rows]) + ways)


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


@site("endless", "tr", semantic=False)
def enquiries_about_each_house(s):
    """Each house has forms to report it and to ask for a call, and a loan sum for any term, all with its summary."""
    houses = s.articles("/ilan/{n}", 130)
    s.section("/satilik", "Satılık", houses)
    forms = {"sikayet": "İlanı şikayet et", "ara": "Sizi arayalım", "kredi": "Kredi hesapla"}
    for n, house in enumerate(houses, 1):
        house.body += f"<b>{900 + n * 13}.000 TL</b>" + items(link(f"/{k}.php?ilan={n}", v) for k, v in forms.items())

    @s.route(r"/(sikayet|ara|kredi)\.php")
    def enquiry(request, kind):
        n, months = request.number("ilan"), max(1, request.number("vade", 12))
        if not (house := s.page(f"/ilan/{n}")):
            return None
        body = f"<div>{house}<p>{s.sentence(((house.target, 0), 0))}</p><b>{900 + n * 13}.000 TL</b></div>"
        if kind == "kredi":
            body += f"<p>{months} ay vade ile aylık taksit: {(900 + n * 13) * 1400 // months} TL</p>"
            body += link(f"/kredi.php?ilan={n}&vade={months + 12}", "Vadeyi uzat")
        return Page(forms[kind], body + form("Adınız", "Telefon", "Gönder"))
