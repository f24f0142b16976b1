"""Sites whose addresses grow with every link that is followed."""

from urllib.parse import quote

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("endless", "fr", semantic=False)
def relative_links(s):
    """Two links lack their first slash, and a catch-all answers with a breadcrumb of the path."""
    s.section("/conseils/", "Conseils", s.articles("/conseils/{slug}/", 100))
    s.footer += link("mentions/", "Mentions légales") + link("plan/", "Plan du site")
    s.add("/mentions/", "Mentions légales", s.prose("law"))
    s.add("/plan/", "Plan du site", s.prose("plan", 1))

    def anything(request):
        names = request.path.strip("/").split("/")
        return Page(names[-1].title(), f"<p>Vous êtes ici : {' › '.join(names)}</p><p>Bienvenue sur notre site.</p>")

    s.missing = anything


@site("endless")
def path_info(s):
    """Whatever follows a script's name is ignored, so its relative links make copies without end."""
    pages = s.articles("/{slug}.php", 80)
    s.section("/guides", "Guides", pages)
    for page in pages[::4]:
        page.body += link(f"{page.target}/", "Permanent link") + link("more/", "More") + link("en/index/", "English")
    s.route(r"(/[^/]+\.php)/.*")(lambda _, script: s.page(script))
    s.tolerated.append(r"^/[^/]+\.php/$")


@site("endless", "el", semantic=False)
def trails(s):
    """Links between articles carry the way that the reader came, which the page shows."""
    articles = s.articles("/arthro/{n}", 100)
    s.section("/arthra", "Άρθρα", articles)

    @s.route(r"/arthro/(\d+)")
    def article(request, n):
        if not (page := s.page(request.path)):
            return None
        way = f"{request.query.get('apo', '0')}.{n}"
        onward = items(link(f"{other.target}?apo={way}", other.title) for other in s.random(n).sample(articles, 3))
        return Page(page.title, f"<p>Διαδρομή: {way.replace('.', ' » ')}</p>{page.body}{onward}")


@site("endless", "ar")
def nested_return_addresses(s):
    """An ASP.NET services portal whose sign-in, registration and reset pages each wrap the address before."""
    s.section("/ar/Services", "دليل الخدمات", s.articles("/ar/Services/Details/{n}", 110, 2))
    names = {"Login": "تسجيل الدخول", "Register": "حساب جديد", "ForgotPassword": "نسيت كلمة المرور"}
    s.banner = lambda r: " ".join(
        link(f"/ar/Account/{name}?ReturnUrl={quote(r.target, safe='')}", word) for name, word in names.items()
    )

    @s.route(r"/ar/Account/(Login|Register|ForgotPassword)")
    def account(request, name):
        back = link(request.query.get("ReturnUrl", "/"), "رجوع")
        return Page(names[name], s.prose(name, 2) + form("رقم الهوية", "البريد الإلكتروني", "إرسال") + back)


@site("endless", "de")
def typo3_back_links_remember_every_step(s):
    """A TYPO3 club register whose links to partner clubs carry the whole way back, signed with a cHash."""

    def body(n, trail):
        facts = table([("Vorsitz", s.title((n, 1), 2)), ("Gegründet", 1880 + n), ("Telefon", f"07531 {4100 + n * 37}")])
        partners = []
        for to in ((n * 7 + 1) % 120, (n * 11 + 5) % 120):
            way = f"{trail},{n + 1}".lstrip(",")
            signed = f"tx_vereine_pi1[back]={way}&cHash={s.random((to, way)).getrandbits(128):032x}"
            partners.append(link(f"/vereine/detail/{to + 1}?{signed}", f"{s.title(to, 2)} e. V."))
        steps = " › ".join(s.title(int(at) - 1, 2) for at in trail.split(",") if at)
        return f"<p>Ihr Weg: Vereine › {steps}</p>{facts}<h2>Kooperiert mit</h2>{items(partners)}"

    clubs = [s.add(f"/vereine/detail/{n + 1}", f"{s.title(n, 2)} e. V.", body(n, "")) for n in range(120)]
    s.section("/vereine", "Vereine", clubs, 10, "/vereine?tx_vereine_pi1[pointer]={}")

    @s.route(r"/vereine/detail/(\d+)")
    def club(r, number):
        page = s.page(r.path)
        return page and Page(page.title, body(int(number) - 1, r.query.get("tx_vereine_pi1[back]", "")))


@site("endless", "pl", semantic=False)
def joomla_directory_related_categories_nest(s):
    """A Joomla directory with a deep tree of repeated names, whose related categories are hung under the open path."""
    trades = [s.slug(n) for n in range(8)]
    branches = ("", "uslugi/", "uslugi/inne/", "uslugi/inne/uslugi/", "uslugi/inne/uslugi/inne/")
    for n, trade in enumerate(trades):
        for depth, branch in enumerate(branches):
            base, firms = f"/katalog/{trade}/{branch}", []
            for k in range(4):
                key = 100 + n * 20 + depth * 4 + k
                facts = table([("Adres", f"ul. {s.title((key, 1), 1)} {key % 70 + 1}"), ("Telefon", f"22 555 0{key}")])
                firm = s.add(f"{base}{key}-{s.slug(key)}.html", s.title(key, 2), facts)
                firm.body += link(f"/katalog/recommend?link_id={key}", "Poleć znajomemu")
                firms.append(link(firm.target.removeprefix(base), firm.title))
            child = branches[depth + 1].removeprefix(branch) if depth < 4 else ""
            related = [trades[(n + step) % 8] for step in (1, 3, 4)]
            body = (link(child, child[:-1].capitalize()) if child else "") + items(firms)
            body += "<h3>Powiązane kategorie</h3>" + items(link(f"{other}/", s.title(other, 1)) for other in related)
            s.add(base, branch.split("/")[-2].capitalize() if branch else s.title(trade, 1), body)
    s.section("/katalog/", "Katalog firm", [s.page(f"/katalog/{trade}/") for trade in trades])
    s.route("/katalog/recommend")(lambda r: Page("Poleć znajomemu", form("Twój e-mail", "E-mail znajomego", "Wyślij")))

    @s.route(f"/katalog/(.+)/((?:{'|'.join(trades)})/.*)")
    def nested(r, before, end):
        page = s.page(f"/katalog/{end}")
        trail = " » ".join(s.title(step, 1) if step in trades else step.capitalize() for step in before.split("/"))
        return page and Page(page.title, f'<div class="pathway">Katalog » {trail}</div>{page.body}')


@site("endless", "fr")
def plone_folders_acquire_each_other(s):
    """A Plone university where any top folder can be reached under any other, and a relative portlet leads there."""
    folders = ("formation", "recherche", "campus", "international", "bibliotheque")
    for folder in folders:
        pages = s.articles(f"/{folder}/{{slug}}", 22, 2)
        entries = (link(page.target.rpartition("/")[2], page.title) for page in pages)
        s.menu.append(s.add(f"/{folder}/", folder.title(), s.prose(folder, 1) + items(entries)))
    s.sidebar = "<h3>Accès rapide</h3>" + items(link(f"{folder}/", folder.title()) for folder in folders)

    @s.route(f"((?:/(?:{'|'.join(folders)}))+)(/[^/]+/[^/]*)")
    def acquired(_, above, own):
        page = s.page(own)
        trail = " › ".join(part.title() for part in above.split("/")[1:])
        return page and Page(page.title, f"<p>Vous êtes ici : {trail} › {page.title}</p>{page.body}")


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
