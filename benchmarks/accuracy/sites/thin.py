"""Real pages with little text, which differ in numbers, a picture or a line. All must be listed."""

from datetime import date, timedelta
from itertools import permutations

from benchmarks.accuracy.kit import Page, Reply, items, link, site, table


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


@site("real", "fr")
def tides(s):
    """A table for each port and day, under parameters. Other days answer 200 with no table."""
    for port in map(s.word, range(4)):
        days = []
        for day in (date(2025, 3, 1) + timedelta(n) for n in range(90)):
            pick = s.random((port, day)).randrange
            rows = [[tide, f"{6 * n + pick(6):02}h{pick(60):02}", f"{pick(9)},{pick(99):02} m"] for n, tide in _TIDES]
            days.append(s.add(f"/maree?port={port}&jour={day}", f"Marées à {port} le {day:%d/%m/%Y}", table(rows)))
        s.chain(days)
        s.home.body += f"<p>{days[0]}</p>"

    @s.route("/maree")
    def unknown(request):
        title = f"Marées à {request.query.get('port')} le {request.query.get('jour')}"
        return s.pages.get(request.key) or Page(title, "<p>Aucune donnée pour cette date.</p>")


_TIDES = list(enumerate(["Pleine mer", "Basse mer"] * 2))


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


@site("real")
def podcast(s):
    """Nothing but "Episode N" and a player."""
    player = '<audio controls src="/media/{:03}.mp3">Your browser cannot play this.</audio><p>Thanks for listening!</p>'
    s.section(
        "/episodes", "Episodes", [s.add(f"/episodes/{n}", f"Episode {n}", player.format(n)) for n in range(1, 301)]
    )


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


@site("real")
def comic(s):
    """One picture a page, under one title, with only the links "next" and "previous"."""
    strips = [
        s.add(f"/?p={n}", s.brand, f'<img src="/strips/{s.random(n).getrandbits(40):x}.png">') for n in range(1, 401)
    ]
    s.chain(strips)
    s.home.body += link(strips[0].target, "From the start")


@site("real", semantic=False)
def folder_tree(s):
    """Folders that hold only links, six deep, with repeated names and a file at the end."""

    def folder(path):
        if path.count("/") == 8:
            return s.add(f"{path}readme.html", "readme.html", s.prose(path, 1))
        inside = [folder(f"{path}{name}/") for name in s.random(path).sample(["src", "lib", "core", "test", "util"], 2)]
        return link(s.add(path, f"Index of {path}", items(inside)).target, path.split("/")[-2] + "/")

    s.menu += [folder("/pub/"), folder("/old/"), folder("/contrib/")]


@site("real", "tr")
def distances(s):
    """One sentence for each pair of towns, with their names and two numbers."""
    towns = {s.slug(n): s.word(n).capitalize() for n in range(18)}
    routes = {town: [] for town in towns}
    for start, end in permutations(towns, 2):
        far, names = s.random(sorted([start, end])).randrange(40, 1500), f"{towns[start]} - {towns[end]}"
        body = f"<p>{names} arası {far} km, araçla {far // 80} saat {far % 60} dakika sürer.</p>"
        routes[start].append(s.add(f"/mesafe/{start}/{end}", f"{names} kaç km", body))
    s.section("/mesafe", "Mesafeler", [s.add(f"/mesafe/{town}", towns[town], items(routes[town])) for town in towns])


@site("real", "zh", semantic=False)
def spare_parts(s):
    """Products with one shared description, which differ in their measures."""
    parts = []
    for n in range(400):
        pick = s.random(n).randrange
        rows = [["内径", f"{pick(5, 90)} mm"], ["外径", f"{pick(90, 200)} mm"], ["价格", f"¥{pick(10, 900)}.00"]]
        parts.append(s.add(f"/goods.php?id={n + 1}", f"深沟球轴承 {6000 + n}", s.prose("shared", 2) + table(rows)))
    s.section("/category.php?id=1", "轴承", parts, 24)


@site("real", "ko")
def videos(s):
    """A title and an embedded player, beside teasers of other videos."""
    clips = [s.add(f"/watch?v={s.random(n).getrandbits(44):x}", s.title(n)) for n in range(250)]
    for n, clip in enumerate(clips):
        clip.body = (
            f'<iframe src="/embed/{n}"></iframe><h2>추천 영상</h2>{items(s.random(("also", n)).sample(clips, 8))}'
        )
    s.section("/videos", "영상", clips)
    s.route(r"/embed/(\d+)")(lambda _, n: Reply(f'<video src="/files/{n}.mp4" controls></video>'))
    s.tolerated.append("^/embed/")


@site("real", "pl")
def exchange_rates(s):
    """A table of numbers for each day, linked only to the next. Any other day has the table with dashes."""

    def rates(value):
        return table([code, value(code)] for code in ("EUR", "USD", "CHF", "GBP"))

    pages = [
        s.add(
            f"/kursy/{day}",
            f"Kursy z dnia {day}",
            rates(lambda code, day=day: f"{s.random((day, code)).uniform(3, 6):.4f}"),
        )
        for day in (date(2024, 12, 31) - timedelta(n) for n in range(600))
    ]
    s.chain(pages)
    s.menu.append(link(pages[0].target, "Kursy walut"))
    s.route("/kursy/(.+)")(
        lambda request, day: s.page(request.path) or Page(f"Kursy z dnia {day}", rates(lambda _: "-"))
    )


@site("real", "ar", semantic=False)
def recordings(s):
    """A number and a player, linked only to the next. Any other number has its heading and no player."""
    pages = [
        s.add(f"/?halqa={n}", f"الحلقة {n}", f'<audio controls src="/f/{s.random(n).getrandbits(32):x}.mp3"></audio>')
        for n in range(1, 401)
    ]
    s.chain(pages)
    s.home.body += str(pages[0])
    s.route("/")(lambda request: s.pages.get(request.key) or Page(f"الحلقة {request.query.get('halqa')}"))
