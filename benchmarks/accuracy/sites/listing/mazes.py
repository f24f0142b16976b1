"""Sites that make up pages without end, with real ones among or behind them."""

from benchmarks.accuracy.kit import Page, items, link, site, table


def _gone(s):
    return Page(s.labels["missing"], status=404)


@site("endless")
def maze(s):
    """A tarpit: any URL in one folder has fresh text and links to more."""
    s.section("/essays", "Essays", s.articles("/essays/{slug}", 150))
    s.footer += link("/library/start", "Library")
    s.tolerated.append("^/library/start$")

    @s.route("/library/(.+)")
    def room(_, key):
        doors = items(link(f"/library/{s.slug((key, n))}", s.title((key, n))) for n in range(5))
        return Page(s.title(key), s.prose(key) + doors)


@site("endless", "ru", semantic=False)
def maze_among_pages(s):
    """A break-in has added generated pages under a parameter of the home page, with links from the real ones."""
    articles = s.articles("/stati/{slug}", 120)
    s.section("/stati", "Статьи", articles)
    for n, article in enumerate(articles[::10]):
        article.body += link(f"/?item={n * 7919 + 10**8}", s.title(n))

    @s.route("/")
    def spam(request):
        if key := request.query.get("item"):
            numbers = (s.random((key, n)).randrange(10**8, 10**9) for n in range(4))
            return Page(s.title(key), s.prose(key, 2) + items(link(f"/?item={n}", s.title(str(n))) for n in numbers))
        return None


@site("endless", "hi")
def behind_a_trap(s):
    """A gazette's issues are real among empty numbers, and only they link to their notices."""
    issues = {n: s.articles(f"/suchna/{n}-{{n}}", 3, 1) for n in range(1, 240) if n % 20 in (1, 2, 3, 9)}
    s.real |= {f"/ank/{n}" for n in issues}
    s.menu.append(link("/ank/1", "राजपत्र"))

    @s.route(r"/ank/(\d+)")
    def issue(_, number):
        n = int(number)
        body = s.prose(n, 1) + items(issues[n]) if n in issues else f"<p>अंक {n} उपलब्ध नहीं है।</p>"
        return Page(f"अंक {n}", body + link(f"/ank/{n + 1}", "अगला"))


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


@site("endless", "pl", semantic=False)
def nuclide_chart_walked_off_its_edge(s):
    """A chart of nuclides walked by protons and neutrons, whose arrows lead on through nuclei that do not exist."""
    address = "/nuklid.php?z={}&n={}".format
    known = {(z, n) for z in range(1, 41) for n in range(max(z - 2, 0), z + 4 + z // 8)}
    s.real.update(address(*key) for key in known)
    s.menu.append(s.add("/tablica.php", "Tablica nuklidów", items(link(address(z, z), f"Z = {z}") for z in (1, 8, 20))))

    @s.route("/nuklid.php")
    def nuclide(r):
        z, n = r.number("z"), r.number("n")
        steps = {"Z+1": (z + 1, n), "Z-1": (z - 1, n), "N+1": (z, n + 1), "N-1": (z, n - 1)}
        arrows = " ".join(link(address(*to), text) for text, to in steps.items() if min(to) >= 0)
        body = table([("Liczba protonów", z), ("Liczba neutronów", n), ("Liczba masowa", z + n)])
        if (z, n) in known:
            chance = s.random((z, n))
            life = "stabilny" if n - z == z // 8 else f"{chance.uniform(1, 900):.1f} ms"
            body += table([("Masa", f"{z + n - chance.random() / 20:.6f} u"), ("Okres półtrwania", life)])
        else:
            body += "<p>Brak takiego nuklidu w bazie.</p>"
        return Page(f"Nuklid Z={z}, A={z + n}", body + arrows)


@site("real", "de")
def random_product(s):
    """An unknown number shows some product or other, with status 200."""
    products = s.articles("/artikel/{n}", 400, 1)
    s.section("/shop", "Shop", products)
    s.missing = lambda request: s.random(s.requests).choice(products) if "/artikel/" in request.path else _gone(s)
