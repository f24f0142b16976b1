"""Sites where some tabs and lists have content, and the rest only a notice."""

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("endless", "de", semantic=False)
def gitlab_empty_project_tabs(s):
    """Every project has tabs that are empty but for a shared explanation, though a few have real issues."""
    projects, tabs = s.articles("/gruppe/{slug}", 70, 2), ("issues", "merge_requests", "pipelines", "snippets", "tags")
    s.section("/explore", "Projekte", projects)
    for n, project in enumerate(projects):
        project.body += items(link(f"{project.target}/-/{tab}", tab) for tab in tabs)
        if n % 12 == 11:
            issues = s.articles(f"{project.target}/-/issues/{{n}}", 8, 1)
            s.paged(f"{project.target}/-/issues", f"issues · {project.title}", issues)

    @s.route(f"(/gruppe/[^/]+)/-/({'|'.join(tabs)})")
    def empty(request, target, tab):
        if s.page(request.path) or not (project := s.page(target)):
            return None
        return Page(f"{tab} · {project.title}", f"<h4>Hier gibt es noch nichts</h4><p>{s.paragraph(tab)}</p>{project}")


@site("real", "en", semantic=False)
def idox_licence_tabs(s):
    """A council's Idox licensing register, where tabs of one title hold different facts and some hold none."""
    cases, base = [], "/online-applications/licencingDetails.do"
    for n in range(70):
        key, chance, title = f"R{n * 7919 + 100000:X}KJ0", s.random(n), f"26/{n + 310:05}/LAPRE | {s.title(n, 2)}"
        tabs = {
            "summary": table([("Licence holder", s.title((n, 1), 2)), ("Address", f"{n + 2} {s.word(n)} Road")]),
            "activities": table(
                (day, f"{chance.randint(8, 12)}:00", f"{chance.randint(20, 23)}:30") for day in "MTWTF"
            ),
            "conditions": items(s.sentence((n, k)) for k in range(3)) if n % 3 else "",
            "dates": table((w, f"{chance.randint(1, 28)}/{k + 3}/2026") for k, w in enumerate(("Received", "Issued"))),
        }
        bar = items(link(f"{base}?activeTab={tab}&keyVal={key}", tab.title()) for tab in (*tabs, "makeComment"))
        for tab, body in tabs.items():
            own = f"{base}?activeTab={tab}&keyVal={key}"
            s.add(own, title, bar + (body or "<p>There are no conditions associated with this licence.</p>"))
            if not body:
                s.real.remove(own)
        own = f"{base}?activeTab=makeComment&keyVal={key}"
        s.add(own, title, bar + "<p>You must log in to comment.</p>" + form("Email", "Password", "Log in"))
        s.real.remove(own)
        cases.append(link(f"{base}?activeTab=summary&keyVal={key}", title))
    s.section("/online-applications/register.do", "Licensing register", cases, 10)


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


@site("real", "es", semantic=False)
def magento_review_lists_some_written(s):
    """A Magento 1 shop in which every product has a reviews page, though only some have any reviews."""
    goods = []
    for n in range(1, 101):
        name, own = s.title(n), f"/review/product/list/id/{n}/"
        summary = f'<img src="/media/catalog/product/{n}.jpg"><p>Disponibilidad: En existencia</p><b>{n + 9},95 €</b>'
        write = f"<h2>Escriba su propia opinión</h2><p>Está valorando: {name}</p>" + form("Apodo", "Opinión", "Enviar")
        reviews = (
            [f"{s.paragraph((n, k), 2)} Opinión de {s.word(n + k)}" for k in range(1 + n % 3)] if n % 4 == 0 else []
        )
        s.add(own, f"Opiniones sobre {name}", summary + (items(reviews) if reviews else "") + write)
        if not reviews:
            s.real.remove(own)
        acts = link(own, f"{len(reviews)} opiniones" if reviews else "Sea el primero en opinar")
        acts += link(f"/sendfriend/product/send/id/{n}/", "Enviar a un amigo")
        acts += link(f"/catalog/product_compare/add/product/{n}/uenc/aHR0cDovL3Q,/form_key/Zk3pQ{n}/", "Comparar")
        goods.append(s.add(f"/{s.slug(n)}-{n}.html", name, summary + s.prose(n, 1) + acts))
    s.section("/tienda.html", "Tienda", goods, 12, "/tienda.html?p={}")
    s.route(r"/sendfriend/.*")(lambda _: Page("Enviar a un amigo", form("Nombre", "Correo", "Mensaje", "Enviar")))
    s.route(r"/catalog/product_compare/.*")(lambda _: redirect("/"))


@site("endless", "pl")
def moodle_enrolment_walls(s):
    """Open courses have real lessons; each lesson of a closed course gives the same refusal under its own name."""
    courses = s.articles("/course/view.php?id={n}", 40, 2)
    s.section("/course/index.php", "Kursy", courses)
    for c, course in enumerate(courses):
        lessons = {n: f"/mod/page/view.php?id={n}" for n in range(c * 10, c * 10 + 10)}
        course.body += items(link(target, s.title(n)) for n, target in lessons.items())
        for n, target in lessons.items() if c % 5 == 4 else ():
            s.add(target, s.title(n), s.prose(n, 1) + str(course))

    @s.route(r"/mod/page/view\.php")
    def lesson(request):
        n = request.number("id")
        if not 0 <= n < 400:
            return Page("Błąd", status=404)
        refusal = f"{courses[n // 10]}<p>Goście nie mają dostępu do tego kursu. Zaloguj się.</p>"
        return s.page(request.target) or Page(s.title(n), refusal + form("Login", "Hasło", "Zaloguj"))


@site("real")
def tags_and_archives(s):
    """Lists that repeat the posts' own words, some with one post and some with the same post as another."""
    posts, lists = s.articles("/blog/{slug}/", 160), {}
    teasers = [f"<h2>{post}</h2><p>{s.paragraph((post.target, 0))}</p>" for post in posts]
    for n, post in enumerate(posts):
        tags = {s.word(int(s.random((n, k)).paretovariate(0.4)) % 150) for k in range(3)}
        places = {f"/tag/{tag}/": f"Tag: {tag}" for tag in sorted(tags)}
        places[f"/{2020 + n // 36}/{n // 3 % 12 + 1:02}/"] = f"Archive for {n // 3 % 12 + 1}/{2020 + n // 36}"
        post.body += items(link(*place) for place in places.items())
        for place in places.items():
            lists.setdefault(place, []).append(teasers[n])
    for (target, title), entries in lists.items():
        s.paged(target, title, entries, 5, target + "page/{}/")
    s.section("/blog/", "Blog", teasers, 5, "/blog/page/{}/")
