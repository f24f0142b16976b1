"""Sites whose searches and indexes link to more of the same."""

from string import ascii_lowercase

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("endless", "es")
def related_searches(s):
    """Any search has results and suggests longer searches."""
    recipes = s.articles("/receta/{slug}", 150)
    s.section("/recetas", "Recetas", recipes)
    s.home.body += items(link(f"/buscar?q={s.word(n)}", s.word(n)) for n in range(5))
    s.tolerated.append(rf"^/buscar\?q=({'|'.join(map(s.word, range(5)))})$")

    @s.route("/buscar")
    def search(request):
        words = request.query.get("q", "")
        chance = s.random(words)
        found = items(f"{page}<p>{s.sentence(((page.target, 0), 0))}</p>" for page in chance.sample(recipes, 6))
        others = [f"{words.split(' ')[-1]} {s.word(chance.randrange(3000))}" for _ in range(5)]
        related = items(link(f"/buscar?q={other.replace(' ', '+')}", other) for other in others)
        return Page(f"Resultados para {words}", f"{found}<h2>Búsquedas relacionadas</h2>{related}")


@site("endless", "ko", semantic=False)
def searches_in_paths(s):
    """Searches that look like folders, find nothing, and suggest others."""
    s.section("/posts", "글 목록", s.articles("/posts/{n}", 120))
    s.footer += link("/k/seoul", "seoul")
    s.tolerated.append("^/k/seoul$")

    @s.route("/k/([^/]+)")
    def search(_, words):
        others = items(link(f"/k/{other}", other) for other in (s.slug((words, n)) for n in range(6)))
        return Page(f"{words} 최저가", f"<p>{words}에 대한 최고의 정보를 찾아보세요. {words} 추천 순위.</p>{others}")


@site("endless", "ja")
def widening_search_radius(s):
    """Each clinic links to a search around it that can be widened by a kilometre for ever, with distances shown."""
    clinics = s.articles("/clinic/{n}", 100, 2)
    s.section("/clinic", "医院一覧", clinics)
    for n, clinic in enumerate(clinics):
        clinic.body += link(f"/search?lat=35.{n:03}&km=1", "周辺を検索")
    s.tolerated.append(r"^/search\?(km=1&|.*km=1$)")

    @s.route("/search")
    def around(request):
        tail, km = request.query.get("lat", "")[3:], request.number("km")
        at = int(tail) if tail.isdecimal() else 0
        near = sorted((abs(n - at), n) for n in range(100) if abs(n - at) <= km * 2)[:10]
        found = items(f"{clinics[n]} {gap / 2}km" for gap, n in near)
        return Page(
            "検索結果", f"<p>半径{km}km</p>{found}" + link(f"/search?lat=35.{at:03}&km={km + 1}", "範囲を広げる")
        )


@site("endless")
def boat_classifieds_with_related_searches(s):
    """Boats for sale, with titled lists by make and year, and related searches that always find a few more boats."""
    makes, boats = [s.word(k).capitalize() for k in range(8)], []
    safety = f"<h2>Buying safely</h2>{s.prose('safety', 2)}"

    def related(key):
        chance = s.random(("related", key))
        phrases = [[s.word(chance.randrange(100, 700)) for _ in range(2)] for _ in range(5)]
        return "<h2>Related searches</h2>" + items(link(f"/boats/{'-'.join(p)}/k0", " ".join(p)) for p in phrases)

    for n in range(200):
        make, year, number = makes[n % 8], 2012 + n // 8 % 5, 1480300 + n * 17
        price = f"£{4500 + n * 733 % 40000:,}"
        body = f'<img src="/photos/{number}_1.jpg" alt=""><p>{price}</p>'
        body += table([("Length", f"{18 + n // 8} ft"), ("Engine hours", 90 + n * 13)]) + s.prose(n, n % 3)
        body += link(f"/finance?ad={number}&months=36", "Finance this boat")
        target = f"/boats/{make.lower()}-{18 + n // 8}/{number}"
        page = s.add(target, f"{year} {make} {18 + n // 8}", body + safety + related(n))
        boats.append((make, year, f"{page} {price}"))
    cards, lists = [boat[2] for boat in boats], []
    s.section("/boats/", "Boats for sale", cards, 20, "/boats/page-{}/")
    for make in makes:
        base, own = f"/boats/{make.lower()}/", [boat for boat in boats if boat[0] == make]
        first = s.paged(base, f"{make} boats for sale", [boat[2] for boat in own], 20, base + "page-{}/")[0]
        first.body += items(link(f"{base}?year={year}", year) for year in range(2009, 2020)) + related(make)
        lists.append(first)
        for year in range(2012, 2017):
            s.add(f"{base}?year={year}", f"{year} {make} boats for sale", items(b[2] for b in own if b[1] == year))
    s.section("/makes", "Makes", lists)

    @s.route(r"/boats/(\w+)/")
    def no_such_year(r, make):
        if "year" not in r.query or 2012 <= r.number("year") <= 2016 or make.capitalize() not in makes:
            return None
        body = "<p>0 ads. Be the first to know when one is listed.</p>" + form("Email", "Create alert")
        return Page(f"{r.number('year')} {make.capitalize()} boats for sale", body + related(r.target))

    @s.route(r"/boats/([\w-]+)/k0")
    def search(r, phrase):
        words, found = phrase.replace("-", " "), s.random(phrase).sample(cards, 4 + len(phrase) % 9)
        box = f'<form action="/search" role="search"><input type="search" name="q" value="{words}"></form>'
        body = f"{box}<p>{len(found)} results for “{words}” and similar words</p>{items(found)}"
        return Page(f"“{words}” in Boats", body + related(phrase))

    @s.route("/finance")
    def finance(r):
        n, months = (r.number("ad") - 1480300) // 17, min(max(r.number("months"), 12), 10**6)
        if not 0 <= n < len(cards):
            return None
        terms = [link(f"/finance?ad={r.number('ad')}&months={months + k}", f"{months + k} months") for k in (6, 12)]
        body = f"{cards[n]}<p>£{(4500 + n * 733 % 40000) * 1.2 / months:.2f} a month for {months} months</p>"
        return Page("Finance calculator", body + items(terms) + form("Deposit", "Term", "Get a quote"))


@site("endless", "ru")
def recipe_search_did_you_mean(s):
    """A recipe site whose search results suggest longer queries, each of which finds some recipes and suggests more."""
    recipes = s.articles("/recepty/{slug}/", 150, 2)
    s.section("/recepty/", "Рецепты", recipes, 25)
    s.sidebar = "<h3>Часто ищут</h3>" + items(link(f"/poisk/?text={s.word(k)}", s.word(k)) for k in range(6))

    @s.route("/poisk/")
    def search(request):
        text = request.query.get("text", "")
        r = s.random(text)
        hits = (f"{p}<p>{s.sentence(((p.target, 0), 0))}</p>" for p in r.sample(recipes, r.randint(4, 12)))
        longer = (f"{text} {s.word(r.randrange(400))}" for _ in range(4))
        hints = items(link("/poisk/?text=" + query.replace(" ", "+"), query) for query in longer)
        box = f'<form action="/poisk/"><input name="text" value="{text}"><button>Найти</button></form>'
        return Page(f"{text} — результаты поиска", f"{box}{items(hits)}<h3>Уточните запрос</h3>{hints}")


@site("endless", "es")
def medicine_index_takes_one_more_letter(s):
    """A medicines index that always offers one more letter, and names the medicines only after two are chosen."""
    drugs = {}
    for n in range(170):
        name = f"{s.word(n).translate(str.maketrans('ñíó', 'nio'))}ina"
        facts = table(
            [("Código nacional", 650000 + n * 131), ("Forma", "Comprimido"), ("Dosis", f"{5 + n % 8 * 5} mg")]
        )
        drugs[name] = s.add(f"/medicamento/{name}", name.upper(), facts + s.prose(n, 1))

    def letters(prefix):
        return " ".join(link(f"/indice/{prefix}{c}", f"{prefix}{c}".upper()) for c in ascii_lowercase)

    s.menu.append(s.add("/indice/", "Medicamentos A-Z", letters("")))
    s.tolerated += [f"^/indice/{name[:k]}$" for name in drugs for k in range(1, len(name) + 1)]

    @s.route(r"/indice/(\w+)")
    def index(r, prefix):
        found = [page for name, page in sorted(drugs.items()) if name.startswith(prefix)]
        shown = items(found) if len(prefix) > 1 else f"<p>{len(found)} medicamentos. Elija la segunda letra.</p>"
        shown = shown if found else f"<p>Ningún medicamento empieza por «{prefix.upper()}».</p>"
        return Page(f"Medicamentos por {prefix.upper()}", f"<div>{letters(prefix)}</div>{shown}")
