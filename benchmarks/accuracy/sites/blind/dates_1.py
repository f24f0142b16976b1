"""Sites whose nights mix true edits with changes that are no edit."""

import re
from dataclasses import replace
from datetime import date, timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import append_to, indexed_articles, reword


@site("dates", "de", semantic=False)
def delivery_promises(s):
    """Products name the weekday on which they would arrive, while one gets a new material and one a new price."""
    days = ["Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag", "Montag"]
    products = indexed_articles(s, "/artikel/{slug}.html", 60, 1)
    facts = [{"Material": s.word(n % 5), "Preis": f"{19 + n},90 €"} for n in range(60)]

    def details(n):
        day = date(2026, 3, 23) + timedelta(s.days + 2 + n % 3)
        promise = f"Lieferung bis <b>{days[day.weekday()]}, {day.day}. {'März' if day.month == 3 else 'April'}</b>"
        return f"{table(facts[n].items())}<p>{promise}, wenn Sie heute bestellen.</p>"

    for n, product in enumerate(products):
        append_to(product, lambda n=n: details(n))
    yield
    yield Night("a day passes", 1)
    facts[7]["Material"] = s.word(3)
    yield Night("a material that others have too", 2, {products[7].target})
    facts[30]["Preis"] = "44,90 €"
    yield Night("a price, and a new month", 9, {products[30].target})


@site("dates", "en")
def scrambled_staff_addresses(s):
    """A proxy scrambles each e-mail address with a key that changes daily, and one person changes room."""
    staff, rooms = indexed_articles(s, "/people/{slug}/", 50, 1), [f"B{100 + n}" for n in range(50)]

    def contact(n):
        key = s.random((n, s.days)).randrange(1, 256)
        code = bytes([key, *(byte ^ key for byte in f"{s.word(n)}@example.org".encode())]).hex()
        hidden = f'<span class="__cf_email__" data-cfemail="{code}">[email&#160;protected]</span>'
        return f"<p>Email: {link(f'/cdn-cgi/l/email-protection#{code}', hidden)}</p><p>Room {rooms[n]}</p>"

    for n, person in enumerate(staff):
        append_to(person, lambda n=n: contact(n))
    yield
    yield Night("new keys", 1)
    rooms[12] = "B217"
    yield Night("a new room", 2, {staff[12].target})
    yield Night("a biography", 5, {reword(s, staff[3], "new")})


@site("dates", "ru", semantic=False)
def poster_profiles(s):
    """Beside each post stand its writer's rank, tally and presence, which change while the thread does not."""
    threads = [[((n + k * k) % 14, s.paragraph((n, k), 2)) for k in range(3)] for n in range(50)]
    ranks = ["Новичок", "Участник", "Бывалый", "Старожил", "Ветеран"]

    def profile(user):
        tally = 40 * user + int(s.days * (user % 4) * 9)
        presence = s.random((user, s.days)).choice(["Сейчас на форуме", "Не в сети"])
        return f"<b>{s.word(user)}</b><br>{ranks[min(tally // 120, 4)]}<br>Сообщений: {tally}<br>{presence}"

    def thread(n):
        return lambda _: table((profile(user), f'<div class="postbody">{text}</div>') for user, text in threads[n])

    pages = [s.add(f"/viewtopic.php?t={n + 1}", s.title(n), thread(n)) for n in range(50)]
    s.section("/viewforum.php?f=2", "Форум", pages, 50)
    yield
    yield Night("people come and go", 1)
    threads[4].append((3, s.paragraph("answer", 2)))
    threads[9][0] = (threads[9][0][0], s.paragraph("corrected", 2))
    yield Night("an answer and a correction", 4, {pages[4].target, pages[9].target}, {"/viewforum.php?f=2"})


@site("dates", "fr")
def typography_filter(s):
    """A new generator curls apostrophes, wraps lines and anchors headings, and one page gains a negation."""
    pages = indexed_articles(s, "/guide/{slug}/", 48, 2)
    for n, page in enumerate(pages):
        page.body += f"<h2>{s.title((n, 'h'))}</h2><p>L'{s.word(n)} est permis : {s.sentence(n)[:-1]}...</p>"

    def typeset(_, reply):
        body = reply.body.replace("'", "&rsquo;").replace(" : ", "&#8239;: ").replace("...", "&hellip;")
        return replace(reply, body=body.replace("</h2>", '<a class="headerlink" href="#titre">¶</a></h2>'))

    yield
    s.finish = lambda _, reply: replace(reply, body=reply.body.replace(". ", ".\n    ").replace("é", "&eacute;"))
    yield Night("wrapped lines and entities", 1)
    s.finish = typeset
    pages[5].body = pages[5].body.replace("est permis", "n'est pas permis")
    yield Night("typography, and a negation", 2, {pages[5].target})
    yield Night("a sentence", 3, {reword(s, pages[20], "new")})


@site("dates", "ja", semantic=False)
def signed_picture_addresses(s):
    """Pictures carry a signature that is renewed daily, then load lazily; one picture is really replaced."""
    rooms, files = indexed_articles(s, "/bukken/{n}", 50, 1), [f"{s.slug(n)}.jpg" for n in range(50)]

    def picture(n):
        signature = f"{s.random((n, s.days)).getrandbits(96):024x}"
        source = f"/media/{files[n]}?Expires={1_800_000_000 + int(s.days * 86400)}&amp;Signature={signature}"
        if s.days < 3:
            return f'<img src="{source}" alt="間取り図">'
        return f'<img src="/blank.gif" data-src="{source}" class="lazyload" alt="間取り図">'

    for n, room in enumerate(rooms):
        append_to(room, lambda n=n: picture(n))
    yield
    yield Night("new signatures", 1)
    files[8] = "renovated-plan.jpg"
    yield Night("another picture", 2, {rooms[8].target})
    yield Night("lazy loading, and a sentence", 3, {reword(s, rooms[15], "new")})


@site("dates", "es")
def shuffled_amenities(s):
    """Each flat's amenities come in a new order daily, but one flat loses one and another's directions are swapped."""
    flats = indexed_articles(s, "/alojamiento/{slug}", 45, 1)
    amenities = [s.random(n).sample([s.title(k, 2) for k in range(30)], 6) for n in range(45)]
    steps = [[s.sentence((n, k)) for k in range(3)] for n in range(45)]

    def details(n):
        shuffled = s.random((n, s.days)).sample(amenities[n], len(amenities[n]))
        directions = items(steps[n]).replace("ul>", "ol>")
        return f"<h2>Servicios</h2>{items(shuffled)}<h2>Cómo llegar</h2>{directions}"

    for n, flat in enumerate(flats):
        append_to(flat, lambda n=n: details(n))
    yield
    yield Night("another order", 1)
    amenities[6].pop()
    yield Night("an amenity goes", 2, {flats[6].target})
    steps[11][0], steps[11][2] = steps[11][2], s.sentence("new step")
    yield Night("new directions", 3, {flats[11].target})


@site("dates", "pl", semantic=False)
def planning_decisions(s):
    """Applications move to a status that many others have, under a line that says when the page was made."""
    cases = indexed_articles(s, "/bip/sprawa.php?id={n}", 70, 1)
    states = [["W toku", "Zatwierdzono", "Odmowa"][n % 3] for n in range(70)]

    def record(n):
        reads = 11 * n + int(s.days) * (1 + n % 4)
        made = f"Wygenerowano {s.now():%d.%m.%Y}, liczba odsłon: {reads}"
        return table([("Znak sprawy", f"AB.6740.{n}.2025"), ("Status", states[n])]) + f"<small>{made}</small>"

    for n, case in enumerate(cases):
        append_to(case, lambda n=n: record(n))
    yield
    states[0] = "Zatwierdzono"
    yield Night("one decision", 1, {cases[0].target})
    yield Night("no sitting", 3)
    for n in (3, 6, 9, 12, 15):
        states[n] = "Zatwierdzono"
    yield Night("a sitting decides five alike", 7, {cases[n].target for n in (3, 6, 9, 12, 15)})


@site("dates", "en", semantic=False)
def automatic_keyword_links(s):
    """A plug-in links words that were already there and tags outgoing links, and two posts are really changed."""
    posts = indexed_articles(s, "/{slug}.html", 55)
    for n, post in enumerate(posts):
        post.body += f"<p>{s.sentence(n)} {link(f'/files/{s.slug(n)}.pdf', 'Download the pattern')}</p>"
    yield
    for post in posts:
        post.body = post.body.replace('.pdf"', '.pdf?utm_source=blog&amp;utm_medium=post"')
    yield Night("campaign tags", 1, {reword(s, posts[2], "new")})
    posts[2].body = posts[2].body(None)
    for post in posts:
        post.body = re.sub(r"(?<= )(the|and|for)(?= [a-z]+[ .])", link("/about", r"\1"), post.body, count=2)
    yield Night("keywords become links", 2)
    posts[9].body = posts[9].body.replace(f"{s.slug(9)}.pdf", "corrected-pattern.pdf")
    yield Night("another file", 3, {posts[9].target})


@site("dates", "ar")
def restamped_news(s):
    """Every story claims to have been modified today, beside the day's prayer times, and few are."""
    stories = indexed_articles(s, "/اخبار/{n}", 50)
    digits = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")

    def stamp():
        prayers = [("الفجر", f"5:{10 + int(s.days)}"), ("الظهر", "12:04"), ("المغرب", f"17:{40 - int(s.days)}")]
        return (f"<p>آخر تحديث: {s.now():%Y/%m/%d}</p>" + table(prayers)).translate(digits)

    for story in stories:
        story.head = lambda _: f'<meta property="article:modified_time" content="{s.now():%Y-%m-%d}T00:00:00Z">'
        append_to(story, stamp)
    yield
    yield Night("stamps alone", 1)
    yield Night("two corrections", 2, {reword(s, stories[n], ("new", n)) for n in (4, 33)})
    yield Night("stamps alone again", 6)


@site("dates", "tr")
def recipe_block_outage(s):
    """For a night a database error replaces the ingredients of many recipes, which then come back, one changed."""
    recipes = indexed_articles(s, "/tarif/{slug}", 60, 2)
    lists = [items(f"{50 * k + 50} g {s.title((n, k), 2)}" for k in range(5)) for n in range(60)]
    error = '<div class="error">SQLSTATE[HY000] [1040] Too many connections</div>'
    for n, recipe in enumerate(recipes):
        append_to(recipe, lambda n=n: "<h2>Malzemeler</h2>" + (error if s.days == 2 and n % 8 == 0 else lists[n]))
    yield
    first = s.now().date()
    changed = {reword(s, recipe, recipe.target) for recipe in recipes[:24:8]}
    yield Night("three recipes are reworded", 1, changed)
    broken = {recipe.target for recipe in recipes[::8]}
    yield Night("the outage", 2, may_move=broken)
    lists[1] = lists[1].replace(">100 g", ">120 g")
    dates = dict.fromkeys(changed, first + timedelta(1))
    yield Night("all is back, and a measure is changed", 4, {recipes[1].target}, broken, dates)
