"""Sites on Wix, Webflow, Drupal, Joomla, WordPress, WooCommerce, Shopify and Rails."""

from datetime import date, timedelta
from urllib.parse import urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "es", semantic=False)
def wix_copies_of_copies_keep_their_title(s):
    """A Wix walking club that makes each outing by duplicating the last, so titles repeat and addresses grow."""
    for area in range(14):
        name = s.slug(area)
        targets = [f"/{'copia-de-' * k}{name}" for k in range(7)]
        for k, own in enumerate(targets):
            facts = f"<p>{8 + (area * 7 + k * 3) % 17} km, {300 + area * 40 + k * 15} m de desnivel</p>"
            body = f"<h2>{s.title(own, 2)}</h2>{facts}<p>{s.paragraph(own, 2)}</p>{s.prose('normas', 3)}"
            for n in range(3):
                body += link(f"{own}?lightbox=dataItem-k{area}x{k}q{n}", f'<img src="/media/{area}_{k}_{n}~mv2.jpg">')
            body += link(targets[k + 1], "Siguiente ruta") if k < 6 else ""
            body += form("Nombre", "Email", "Enviar") + "<p>¡Gracias por tu mensaje!</p>"
            s.add(own, "Rutas", f'<div data-testid="richTextElement" class="wixui-rich-text">{body}</div>')
        s.home.body += f"<p>{link(targets[0], s.title(area, 2))}</p>"
    s.menu += [link(f"/account/my-{name}", "Mi cuenta") for name in ("account", "bookings", "wallet", "orders")]
    s.route("/account/.+")(lambda r: Page("Iniciar sesión", form("Email", "Contraseña", "Iniciar sesión")))


@site("real", semantic=False)
def webflow_speakers_above_no_items_found(s):
    """A Webflow conference whose short speaker pages show the same empty state as its unused topics."""
    empty = '<div class="w-dyn-list"><div class="w-dyn-empty"><div>No items found.</div></div></div>'
    signup = form("Email", "Subscribe") + (
        '<div class="w-form-done">Thank you! Your submission has been received!</div>'
        '<div class="w-form-fail">Oops! Something went wrong while submitting the form.</div>'
    )
    talks, speakers, topics = s.articles("/sessions/{slug}", 36, 2), [], []
    for n in range(140):
        body = f'<img src="/cdn/64f{n:03x}_portrait.jpg" alt=""><div>{s.title((n, "job"), 2)} at {s.word(n)}</div>'
        body += f"<div>{s.sentence(n, 9)}</div><h2>Sessions</h2>{items([talks[n // 4]]) if n % 4 == 0 else empty}"
        speakers.append(s.add(f"/speakers/{s.slug(n)}", s.title(n, 2), f"{body}<h2>Articles</h2>{empty}{signup}"))
    for n in range(40):
        own, held = f"/topics/{s.slug((n, 1))}", talks[n // 2 * 2 : n // 2 * 2 + 2] if n % 2 else []
        if held:
            s.add(own, s.title(own, 1), items(held) + signup)
        topics.append(link(own, s.title(own, 1)))
    s.section("/speakers", "Speakers", speakers, 24, "/speakers?7c1f09ab_page={}")
    s.section("/agenda", "Agenda", talks, 50)[0].body += items(topics)
    s.route("/topics/.+")(lambda r: s.page(r.path) or Page(s.title(r.path, 1), empty + signup))


@site("real", "fr")
def drupal_terms_defined_but_unused(s):
    """A Drupal glossary of taxonomy terms that all say nothing is filed under them, defined or not."""
    unused = "<p>Il n'y a actuellement aucun contenu classé avec ce terme.</p>"
    names = {n: s.word(n).capitalize() for n in range(20, 260)}
    for n, name in names.items():
        if n % 4:
            text = f'<div class="taxonomy-term-description"><p>{s.sentence(n)}</p></div>'
            s.add(f"/taxonomy/term/{n}", name, text + unused)
    s.section("/glossaire", "Glossaire", [link(f"/taxonomy/term/{n}", name) for n, name in names.items()], 40)
    s.section("/actualites", "Actualités", s.articles("/node/{n}", 25))
    s.route(r"/taxonomy/term/(\d+)")(lambda r, n: s.page(r.path) or Page(names[int(n)], unused))


@site("real", "de", semantic=False)
def joomla_parents_say_they_have_no_articles(s):
    """A Joomla fire brigade whose parent categories carry the no-articles notice above the links to their children."""
    notice = (
        '<div class="alert alert-info">Es gibt keine Beiträge in dieser Kategorie. '
        "Wenn Unterkategorien angezeigt werden, können diese aber Beiträge enthalten.</div>"
    )
    years, unused, number = [], {}, 0
    for year in range(2008, 2025):
        kinds = []
        for k, kind in enumerate(("Brand", "Hilfeleistung", "Fehlalarm", "Unwetter")):
            base, reports = f"/index.php/einsaetze/{year}/{kind.lower()}", []
            for _ in range((year + k) % 4 * 2):
                number += 1
                own = f"{base}/{number}-{kind.lower()}"
                day = date(year, 1, 1) + timedelta(number * 37 % 360)
                facts = [("Alarm", f"{day:%d.%m.%Y}"), ("Ort", s.title(number, 1)), ("Kräfte", 6 + number % 14)]
                tools = link(f"{own}?tmpl=component&print=1", "Drucken")
                tools += link(f"/index.php/component/mailto/?tmpl=component&link={number * 7919**4:x}", "E-Mail")
                reports.append(s.add(own, kind, tools + table(facts)))
            if reports:
                s.add(base, kind, items(reports))
            else:
                unused[base] = Page(kind, notice)
            kinds.append(f"{link(base, kind)} Beitragsanzahl: {len(reports)}")
        years.append(
            s.add(f"/index.php/einsaetze/{year}", str(year), f"{notice}<h3>Unterkategorien</h3>{items(kinds)}")
        )
    s.menu.append(s.add("/index.php/einsaetze", "Einsätze", f"{notice}<h3>Unterkategorien</h3>{items(years)}"))
    s.route("/index.php/einsaetze/.+")(lambda r: unused.get(r.path))
    mail = Page("Diesen Link an einen Freund senden", form("E-Mail an", "Absender", "Betreff", "Senden"))
    s.route("/index.php/component/mailto/")(lambda r: mail)


@site("real", "pl")
def wordpress_client_galleries_some_protected(s):
    """A photographer's WordPress where wordless galleries over a comment form alternate with password prompts."""
    entries, locked = [], {}
    prompt = (
        '<form action="/wp-login.php?action=postpass" class="post-password-form" method="post">'
        "<p>Treść jest chroniona hasłem. Aby ją zobaczyć, proszę wpisać hasło:</p>"
        '<label>Hasło: <input name="post_password" type="password"></label><input type="submit" value="Wejdź"></form>'
    )
    for n in range(180):
        own, name = f"/galeria/{s.slug(n)}/", f"{s.word(n).capitalize()} i {s.word(n + 500).capitalize()}"
        if n % 5 < 2:
            locked[own] = Page(f"Zabezpieczone: {name}", prompt, target=own)
            entries.append(locked[own])
            continue
        photos = "".join(f'<img data-src="/wp-content/uploads/DSC_{n * 30 + k}.jpg" alt="">' for k in range(12))
        reply = "<h3>Dodaj komentarz</h3><p>Twój adres e-mail nie zostanie opublikowany.</p>"
        reply += form("Komentarz", "Nazwa", "E-mail", "Opublikuj komentarz")
        entries.append(s.add(own, name, f'<div class="wp-block-gallery">{photos}</div>{reply}'))
    s.section("/galeria/", "Galerie", entries, 12, "/galeria/page/{}/")
    s.route("/galeria/.+")(lambda r: locked.get(r.path))


@site("endless", "ru", semantic=False)
def woodmart_toolbar_multiplies_the_shelves(s):
    """A WooCommerce shop whose toolbar and comma-joined filters carry one another onto every page of every shelf."""
    goods, colours = s.articles("/product/{slug}/", 216, 1), [s.slug(n).split("-")[0] for n in range(12)]
    tools = {"per_page": (9, 18, 24), "per_row": (2, 3, 4), "shop_view": ("grid", "list"), "orderby": ("price", "date")}
    shelves = {s.slug(("shelf", n)): goods[n * 36 : n * 36 + 36] for n in range(6)}
    for name in shelves:
        base = f"/product-category/{name}/"
        s.menu.append(link(base, s.title(name, 2)))
        s.real.update((base, f"{base}page/2/", f"{base}page/3/"))

    @s.route(r"/product-category/([^/]+)/(?:page/(\d+)/)?")
    def shelf(r, name, number):
        base, at, size = f"/product-category/{name}/", int(number or 1), max(r.number("per_page", 12), 1)
        chosen = [colour for colour in r.query.get("filter_cvet", "").split(",") if colour]
        found = [good for n, good in enumerate(shelves[name]) if not chosen or colours[n % 12] in chosen]
        if "orderby" in r.query:
            s.random(r.query["orderby"]).shuffle(found)
        if at > 1 and (at - 1) * size >= len(found):
            return None

        def to(path, **more):
            query = urlencode({key: value for key, value in {**r.query, **more}.items() if value})
            return path + (f"?{query}" if query else "")

        bar = [link(to(r.path, **{key: value}), value) for key, values in tools.items() for value in values]
        for colour in colours:
            toggled = [other for other in chosen if other != colour] if colour in chosen else [*chosen, colour]
            bar.append(link(to(base, filter_cvet=",".join(toggled)), s.title(colour, 1)))
        cards = [f"{good} {len(good.target) * 90} ₽" for good in found[(at - 1) * size : at * size]]
        body = items(cards) if cards else "<p>Товаров, соответствующих вашему запросу, не обнаружено.</p>"
        onward = link(to(f"{base}page/{at + 1}/"), "→") if at * size < len(found) else ""
        return Page(s.title(name, 2), items(bar) + body + onward)


@site("endless", "el")
def drupal_block_pager_shares_the_page_parameter(s):
    """A Drupal town site whose sidebar block pages on every address, under the parameter that real lists use too."""
    nodes = s.articles("/el/content/{slug}", 240, 2)
    lists = {"/el/nea": nodes[:150], "/el/apofaseis": nodes[150:]}
    for path, held in lists.items():
        s.menu.append(link(path, s.title(path, 1)))
        s.real.update([path, *(f"{path}?page={n}" for n in range(1, len(held) // 10))])

    def pager(r, more):
        at = max(r.number("page", 0), 0)
        back = link(f"{r.path}?page={at - 1}" if at > 1 else r.path, "‹‹") if at else ""
        onward = link(f"{r.path}?page={at + 1}", "››") if more else ""
        return f'<ul class="pager js-pager__items"><li>{back}</li><li>Σελίδα {at + 1}</li><li>{onward}</li></ul>'

    def block(r):
        if r.path in lists:
            return ""
        at = max(r.number("page", 0), 0)
        rows = items(s.sentence(("notice", n), 12) for n in range(at * 4, min(at * 4 + 4, 1200)))
        return f'<div class="block block-views"><h2>Ανακοινώσεις</h2>{rows}{pager(r, at < 299)}</div>'

    s.sidebar = block
    s.tolerated.append(r"^/\?page=[12]?\d?\d$")  # one copy of the notices

    @s.route("/el/(?:nea|apofaseis)")
    def view(r):
        at, held = max(r.number("page", 0), 0), lists[r.path]
        return Page(s.title(r.path, 1), items(held[at * 10 : at * 10 + 10]) + pager(r, at * 10 + 10 < len(held)))


@site("endless", "th", semantic=False)
def wordpress_nextpage_button_outlives_the_story(s):
    """A WordPress magazine of split stories, whose next button always counts on and gets the last part again."""
    stories = {}
    for n in range(45):
        base = f"/{4100 + n * 7}/"
        stories[base] = 2 + n * 5 % 9
        s.real.update([base, *(f"{base}{k}/" for k in range(2, stories[base] + 1))])
    s.section(
        "/category/lifestyle/", "ไลฟ์สไตล์", [link(b, s.title(b)) for b in stories], 10, "/category/lifestyle/page/{}/"
    )

    @s.route(r"(/\d+/)(?:(\d+)/)?")
    def story(r, base, number):
        at = int(number or 1)
        if number and at < 2:
            return redirect(base, 301)
        part = min(at, stories[base])
        body = f'<img src="/wp-content/uploads{base}{part}.jpg"><p>{part}. {s.paragraph((base, part), 2)}</p>'
        body += link(f"{base}{at - 1}/" if at > 2 else base, "ก่อนหน้า") if at > 1 else ""
        body += link(f"{base}{at + 1}/", "หน้าถัดไป")
        others = s.random(r.path).sample(list(stories), 4)
        body += "<h3>เรื่องที่น่าสนใจ</h3>" + items(f"{link(b, s.title(b))}<p>{s.sentence(b)}</p>" for b in others)
        title = s.title(base) + (f" - หน้า {at}" if at > 1 else "")
        return Page(title, body, f'<link rel="canonical" href="{s.origin}{r.path}">')


@site("endless")
def shopify_load_more_above_recommendations(s):
    """A Shopify theme that offers more past each collection's end, above recommendations with fresh tracking ids."""
    goods = s.articles("/products/{slug}", 260, 1)
    shelves = {"all": goods, **{s.slug(n): goods[n::7] for n in range(7)}}

    def recommended(r):
        chance = s.random(r.target)
        tail = f"?pr_prod_strat=e5_desc&pr_rec_id={chance.getrandbits(36):x}&pr_seq=uniform"
        cards = (f"{link(g.target + tail, g.title)} ${len(g.title) * 3}.00" for g in chance.sample(goods, 4))
        return f'<div class="shopify-section"><h2>You may also like</h2>{items(cards)}</div>'

    for good in goods:
        text = f"<p>${len(good.title) * 3}.00</p>{form('Quantity', 'Add to cart')}{good.body}"
        good.body = lambda r, text=text: text + recommended(r)
        good.head = f'<link rel="canonical" href="{s.origin}{good.target}">'
    for name, held in shelves.items():
        base = f"/collections/{name}"
        s.menu.append(link(base, s.title(name, 2)))
        s.real.update([base, *(f"{base}?page={n}" for n in range(2, (len(held) - 1) // 12 + 2))])

    @s.route("/collections/([^/]+)")
    def collection(r, name):
        at, held = max(r.number("page"), 1), shelves[name]
        cards = items(f"{good} ${len(good.title) * 3}.00" for good in held[at * 12 - 12 : at * 12])
        body = f"{s.prose(name, 1)}<p>{len(held)} products</p>{cards}{link(f'{r.path}?page={at + 1}', 'Load more')}"
        head = f'<link rel="canonical" href="{s.origin}{r.path}{f"?page={at}" if at > 1 else ""}">'
        return Page(s.title(name, 2) + (f" &ndash; Page {at}" if at > 1 else ""), body + recommended(r), head)


@site("endless", "ja")
def rails_colour_search_offers_nearby_shades(s):
    """A Rails gallery of patterns whose search by colour always has results, and links to six nearby shades."""
    shades, works = [s.random(n).getrandbits(24) for n in range(160)], []

    def swatch(shade):
        return link(f"/colors/{shade:06x}", f"#{shade:06X}")

    for n, shade in enumerate(shades):
        body = f'<img src="/uploads/work/image/{n + 1}/main.png" alt=""><p>{s.title((n, 1), 2)} 作</p>{swatch(shade)}'
        works.append(s.add(f"/works/{n + 1}", s.title(n), body))
        s.tolerated.append(f"^/colors/{shade:06x}$")
    s.section("/works", "作品一覧", works, 16)

    @s.route("/colors/([0-9a-f]{6})")
    def search(r, code):
        shade = int(code, 16)
        nearest = sorted(
            range(160), key=lambda n: sum(abs((shades[n] >> b & 255) - (shade >> b & 255)) for b in (0, 8, 16))
        )
        steps = [swatch((shade + (step << bits)) % 2**24) for bits in (0, 8, 16) for step in (-17, 17)]
        found = items(works[n] for n in nearest[:12])
        return Page("検索結果", f"<p>#{code.upper()} に近い色の作品</p>{found}<h2>色を調整</h2>{items(steps)}")
