"""Sites that have an address for every choice that a visitor can make."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, site, table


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


@site("endless", "ja")
def bicycle_parts_lined_up_side_by_side(s):
    """A parts shop whose comparisons have addresses and titles like its products', and take one more part for ever."""
    codes = [f"cs-{4100 + n * 13}" for n in range(120)]
    specs = {code: (f"{210 + n * 3}g", f"{8 + n % 5}速", f"¥{3200 + n * 170:,}") for n, code in enumerate(codes)}

    def body(chosen):
        rows = zip(("重量", "段数", "価格"), *(specs[code] for code in chosen), strict=True)
        heads = ["型番", *(link(f"/parts/{code}/", code.upper()) for code in chosen)]
        others = [code for code in s.random(chosen).sample(codes, 4) if code not in chosen]
        more = items(link(f"/parts/{'_'.join([*chosen, code])}/", f"{code.upper()}を比較に追加") for code in others)
        return table([heads, *rows]) + more

    parts = [s.add(f"/parts/{code}/", f"{code.upper()} の仕様", body([code])) for code in codes]
    s.section("/parts/", "スプロケット", parts, 12)

    @s.route(r"/parts/([^/]+_[^/]+)/")
    def compared(r, names):
        return Page(f"{names.upper().replace('_', ' / ')} の仕様比較", body(names.split("_")))


@site("endless", semantic=False)
def port_notices_in_a_folding_domino_view(s):
    """A port's Domino view, whose notices show only once a year and a topic are unfolded, in any combination."""
    view, years = "/notices.nsf/ByYear?OpenView", range(2017, 2025)
    topics, notices = ("Buoyage", "Dredging", "Lock closures", "Pilotage"), {}
    for y, year in enumerate(years):
        for t, topic in enumerate(topics):
            for n in range(3 + (y + t) % 5):
                target = f"/notices.nsf/0/{s.random((y, t, n)).getrandbits(128):032X}?OpenDocument"
                body = f"<p>{topic}</p>{s.prose(target, 1)}<p>{s.paragraph('warning')}</p>"
                body += link(target.replace("Open", "Edit"), "Edit") + link(view, "Back to the notices")
                page = s.add(target, f"Notice to Mariners {t * 8 + n + 1} of {year}", body)
                notices.setdefault(f"{y + 1}.{t + 1}", []).append(page)
    s.menu.append(link(view, "Notices to Mariners"))
    s.real.add(view)
    s.tolerated.append(r"/ByYear\?OpenView=?&Expand=\d(,\d\.\d)?&Seq=[12]$")

    @s.route(r"/notices\.nsf/0/\w+")
    def edit(r):
        return Page("Server Login", form("User name", "Password", "Sign in")) if "EditDocument" in r.query else None

    @s.route(r"/notices\.nsf/ByYear")
    def folded(r):
        opened = [key for key in r.query.get("Expand", "").split(",") if key]

        def twistie(key, label):
            after = [other for other in opened if other != key] if key in opened else [*opened, key]
            return link(f"{view}&Expand={','.join(after)}&Seq={r.number('Seq', 0) + 1}", label)

        rows = []
        for y, year in enumerate(years, 1):
            rows.append([twistie(str(y), year)])
            for t, topic in enumerate(topics if str(y) in opened else (), 1):
                rows.append(["", twistie(f"{y}.{t}", topic)])
                rows += [["", "", page] for page in notices[f"{y}.{t}"] if f"{y}.{t}" in opened]
        return Page("Notices to Mariners by year", table(rows))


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


@site("endless", semantic=False)
def fossil_diffs_between_any_two_checkins(s):
    """A Fossil repository whose check-ins are real, and whose diff page lets either end be moved to any other."""
    hashes = [f"{s.random(n).getrandbits(40):010x}" for n in range(150)]
    rows = []
    for n, own in enumerate(hashes):
        facts = table([("Comment:", s.sentence(n)), ("User & Date:", f"drh {date(2024, 8, 1) - timedelta(n)}")])
        body = facts + link(f"/vdiff?from={hashes[(n + 1) % 150]}&to={own}", "compare")
        rows.append(f"{s.add(f'/info/{own}', f'Check-in [{own}]', body)} {s.sentence(n)}")
    s.section("/timeline", "Timeline", rows, 25)

    @s.route("/vdiff")
    def compare(r):
        if not {r.query.get("from"), r.query.get("to")} <= set(hashes):
            return None
        a, b = hashes.index(r.query["from"]), hashes.index(r.query["to"])
        moves = (("Invert", b, a), ("Older base", (a + 1) % 150, b), ("Newer target", a, b - 1))
        tools = items(link(f"/vdiff?from={hashes[x]}&to={hashes[y]}", word) for word, x, y in moves)
        lines = "\n".join(f"{'+' if a > b else '-'} {s.sentence(n)}" for n in range(min(a, b), max(a, b))[:12])
        return Page("Check-in Differences", f"{tools}<h2>From {hashes[a]} To {hashes[b]}</h2><pre>{lines}</pre>")


@site("endless")
def framer_stock_sizes_beside_a_calculator(s):
    """A framer's stock frames, each a product with its own code, and a made-to-measure price that grows by the inch."""
    sizes, ranges = ((6, 4), (7, 5), (8, 6), (10, 8), (12, 10), (14, 11), (16, 12), (20, 16), (24, 18), (30, 20)), []
    for n in range(14):
        slug, name = s.slug(n), s.title(n, 2).title()
        frames = []
        for k, (w, h) in enumerate(sizes):
            body = f"<p>Code FR{n * 10 + k + 100}. £{w + h + n}.50. In stock.</p>{s.prose(n, 2)}"
            body += form("Quantity", "Add to basket") + link(f"/quote/{slug}/{w}x{h}", "Need another size?")
            frames.append(s.add(f"/frames/{slug}/{w}x{h}", f"{name} frame, {w} x {h} in", body))
        ranges.append(s.add(f"/frames/{slug}", f"{name} frames", items(frames)))
    s.section("/frames", "Ready-made frames", ranges)

    @s.route(r"/quote/([\w-]+)/(\d{1,6})x(\d{1,6})")
    def quote(r, slug, width, height):
        w, h, moulding = int(width), int(height), s.page(f"/frames/{slug}")
        moves = {"Wider": (w + 1, h), "Narrower": (w - 1, h), "Taller": (w, h + 1), "Shorter": (w, h - 1)}
        steps = items(link(f"/quote/{slug}/{a}x{b}", word) for word, (a, b) in moves.items() if a and b)
        bill = table([("Range", moulding), ("Size", f"{w} x {h} in"), ("Estimate", f"£{(w + h) * 1.35 + 9:.2f}")])
        return moulding and Page(f"Your estimate: {w} x {h} in", bill + steps + form("Email", "Send me this estimate"))


@site("endless", "pl")
def panning_map(s):
    """A map without scripts moves and zooms by links, with a new picture each time, and marks the places in view."""
    places = s.articles("/zabytek/{slug}", 100, 2)
    s.section("/zabytki", "Zabytki", places)
    s.tolerated.append(r"^/mapa$")
    s.menu.append(link("/mapa", "Mapa"))
    for n, place in enumerate(places):
        place.body += link(f"/mapa?x={n % 10 * 3}&y={n // 10 * 3}&z=14", "Pokaż na mapie")

    @s.route("/mapa")
    def view(request):
        x, y, z = request.number("x", 0), request.number("y", 0), request.number("z", 12)
        moves = {"←": (x - 1, y, z), "→": (x + 1, y, z), "↑": (x, y + 1, z), "↓": (x, y - 1, z)}
        moves |= {"+": (x, y, min(z + 1, 18)), "-": (x, y, max(z - 1, 5))}
        arrows = " ".join(link("/mapa?x={}&y={}&z={}".format(*to), sign) for sign, to in moves.items())
        seen = [place for n, place in enumerate(places) if abs(n % 10 * 3 - x) < 3 and abs(n // 10 * 3 - y) < 3]
        return Page("Mapa", f'<img src="/kafelki/{z}/{x}/{y}.png" alt="Mapa"><p>{arrows}</p>{items(seen)}')
