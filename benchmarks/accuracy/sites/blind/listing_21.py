"""Sites of declarations, sequences, signs, galleries, translations, news, fashion, pictures, code and jobs."""

from datetime import date, timedelta
from urllib.parse import quote, urlencode

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table
from benchmarks.accuracy.server import Reply


@site("real", "pl", semantic=False)
def councillors_declarations_as_attachments(s):
    """A public bulletin where each yearly asset declaration is one scan and a metadata box, with a print view."""
    people = []
    for n in range(40):
        years, name = [], s.title(n, 2)
        for year in range(2020, 2024):
            key = n * 4 + year
            facts = [("Wytworzył:", name), ("Data publikacji:", f"{n % 27 + 1}.05.{year + 1}"), ("Opublikował:", "UG")]
            body = link(f"/attachments/{key}.jpg", f"skan ({200 + key % 311} kB)") + table(facts)
            body += link(f"/artykul/drukuj/{key}", "Drukuj")
            years.append(s.add(f"/artykul/{key}/oswiadczenie-{year}", f"Oświadczenie majątkowe za {year} rok", body))
        people.append(s.add(f"/artykuly/{n + 10}/{s.slug(n)}", name, items(years)))
    s.section("/artykuly/9/radni", "Oświadczenia radnych", people)
    s.tolerated.append("^/attachments/")

    @s.route(r"/artykul/drukuj/(\d+)")
    def printed(r, key):
        page = s.page(f"/artykul/{key}/oswiadczenie-{2020 + int(key) % 4}")
        return page and Reply(f'<title>Wydruk</title><body onload="window.print()"><h1>{page.title}</h1>{page.body}')


@site("real", semantic=False)
def integer_sequences_and_their_searches(s):
    """An encyclopedia of integer sequences whose entries are nearly all digits, with searches that repeat them."""
    entries, texts = [], {}
    for n in range(180):
        name, a, b = f"A{17000 + n:06}", n // 12 + 2, n % 12 + 1
        texts[name] = f"<p>a(n) = {a}*n^2 + {b}.</p><tt>{', '.join(str(a * k * k + b) for k in range(40))}</tt>"
        tools = items(link(f"/search?q=id:{name}&fmt={fmt}", fmt) for fmt in ("short", "data"))
        tools += link(f"/edit?seq={name}", "edit")
        entries.append(s.add(f"/{name}", name, texts[name] + tools + table([("OFFSET", "0,1"), ("KEYWORD", "nonn")])))
    s.chain(entries)
    s.section("/index/quadratic", "Index", entries[::12])
    s.route("/edit")(lambda r: Page("Log in", form("User name", "Password", "Log in")))

    @s.route("/search")
    def search(r):
        name = r.query.get("q", "")[3:]
        found = f"<p>Displaying 1-1 of 1 result found.</p>{link(f'/{name}', name)}{texts.get(name, '')}"
        return Page(f"Search: id:{name}", form("Search", "Go") + found)


@site("real", "zh", semantic=False)
def sign_language_words_as_clips(s):
    """A sign language dictionary of one clip a word, where some words have a second regional sign in a tab."""
    words = []
    for n in range(170):
        targets = [f"/shouyu/{n + 1}.html", *([f"/shouyu/{n + 1}_2.html"] if n % 3 == 0 else [])]
        tabs = items(link(own, ("北方打法", "南方打法")[k]) for k, own in enumerate(targets))
        for k, own in enumerate(targets):
            clip = f'<video controls src="/uploads/v/{n * 37 + k}.mp4">您的浏览器不支持视频播放</video>'
            s.add(own, f"{s.word(n)}的手语", tabs + clip + link(f"/plus/erraddsave.php?aid={n}", "纠错"))
        words.append(link(targets[0], s.word(n)))
    s.section("/shouyu/", "手语词典", words, 40, "/shouyu/list_{}.html")
    s.route("/plus/erraddsave.php")(lambda r: Page("错误提交", form("错误内容", "修正建议", "提交")))


@site("real", "tr")
def nextgen_images_under_the_album_text(s):
    """A WordPress site with NextGEN galleries, whose image pages repeat the album's title and text round one photo."""
    albums = []
    for a in range(9):
        base, name, text = f"/galeri/{s.slug(a)}/", s.title(a), s.prose(a, 2)
        photos, thumbs = [], []
        for n in range(18):
            own = f"{base}nggallery/image/dsc_{a * 100 + n:04}"
            picture = f'<img src="/wp-content/gallery/{a}/dsc_{a * 100 + n:04}.jpg" alt="{s.title((a, n), 2)}">'
            photos.append(s.add(own, name, f"{text}<h3>{s.title((a, n), 2)}</h3>{picture}<p>Resim {n + 1} / 18</p>"))
            thumbs.append(link(own, f'<img src="/wp-content/gallery/{a}/thumbs/thumbs_{n}.jpg" alt="">'))
        s.chain(photos)
        albums.append(s.add(base, name, text + "".join(thumbs)))
    s.section("/galeri/", "Galeri", albums)


@site("real")
def weblate_languages_with_progress_figures(s):
    """A Weblate server whose translation pages differ in a language and its counts, with actions behind a login."""
    names = ("Czech", "Danish", "Dutch", "Finnish", "French", "German", "Greek", "Hindi", "Polish", "Tamil")
    codes, parts = ("cs", "da", "nl", "fi", "fr", "de", "el", "hi", "pl", "ta"), []
    for c in range(16):
        base, total, rows = f"/projects/app/{s.slug(c)}/", 90 + c * 41, []
        for code, name in zip(codes, names, strict=True):
            done = s.random((c, code)).randint(1, total)
            counts = table([("All strings", total), ("Translated strings", done), ("Unfinished", total - done)])
            tools = link(f"/accounts/login/?next={base}{code}/", "Sign in") + link(f"/upload{base}{code}/", "Upload")
            page = s.add(f"{base}{code}/", f"{s.word(c)} — {name}", counts + tools + s.prose("licence", 1))
            rows.append((page, f"{done * 100 // total}%"))
        parts.append(s.add(base, s.word(c), table(rows)))
    s.section("/projects/app/", "Components", parts)
    s.route("/upload/.+")(lambda r: redirect(f"/accounts/login/?next={r.path}"))
    s.route("/accounts/login/")(lambda r: Page("Sign in", form("Username or e-mail", "Password", "Sign in")))


@site("endless", "ar")
def newspaper_tags_page_on_with_suggestions(s):
    """An Arabic news site whose tag lists run past their end with an apology and changing suggested stories."""
    stories, tags = s.articles("/news/{n}/{slug}", 150, 2), []
    for t in range(10):
        pages = s.paged(f"/tags/{t + 30}", s.word(t), stories[t::10], 5, f"/tags/{t + 30}/page/{{}}")
        pages[-1].body += link(f"/tags/{t + 30}/page/4", s.labels["next"])
        tags.append(pages[0])
    s.section("/tags", "الوسوم", tags)

    @s.route(r"/tags/(3\d)/page/(\d+)")
    def beyond(r, tag, number):
        if int(number) < 4:
            return None
        offers = f"<h3>قد يعجبك أيضاً</h3>{items(s.random(r.path).sample(stories, 4))}"
        onward = link(f"/tags/{tag}/page/{int(number) + 1}", s.labels["next"])
        return Page(s.word(int(tag) - 30), f"<p>عذراً، لا توجد نتائج</p>{onward}{offers}")


@site("endless", "de")
def demandware_refinements_numbered_in_order(s):
    """A Salesforce Commerce fashion shop whose numbered refinements combine in any order over five real shelves."""
    shelves = {}
    for name in ("kleider", "hosen", "jacken", "blusen", "schuhe"):
        shelves[name] = s.articles(f"/de/{name}/{{slug}}/10{{n}}.html", 36, 1)
        s.menu.append(s.add(f"/de/{name}/", name.capitalize()))
        s.real.update(f"/de/{name}/?start={n}&sz=12" for n in (12, 24))

    @s.route(r"/de/(kleider|hosen|jacken|blusen|schuhe)/")
    def shelf(r, name):
        kept = {key: value for key, value in r.query.items() if key.startswith("pref")}
        at, slot, found, offers = r.number("start", 0), len(kept) // 2 + 1, shelves[name], []
        for k, facet in enumerate(("color", "size", "fit", "material", "brand")):
            for value in (s.word(k * 4 + v) for v in range(4)):
                if value in kept.values():
                    found = [good for good in found if s.random((good.target, value)).random() < 0.6]
                elif facet not in kept.values():
                    offers.append(link(f"?{urlencode({**kept, f'prefn{slot}': facet, f'prefv{slot}': value})}", value))
        more = link(f"?{urlencode({**kept, 'start': at + 12, 'sz': 12})}", "Mehr") if at + 12 < len(found) else ""
        return Page(name.capitalize(), f"{items(offers)}<p>{len(found)} Artikel</p>{items(found[at : at + 12])}{more}")


@site("endless", semantic=False)
def booru_tags_added_and_subtracted(s):
    """A Gelbooru picture board whose plus and minus links build endless searches over posts of one picture each."""
    base, words = "/index.php?page=post&s=list&tags=", [s.word(n) for n in range(20)]
    tags = [s.random(n).sample(words, 4) for n in range(160)]
    for n, own in enumerate(tags):
        body = items(link(base + word, word) for word in own) + f'<img src="/images/{n * 7919:x}.jpg" id="image">'
        s.add(f"/index.php?page=post&s=view&id={n + 1}", ", ".join(own), f"{body}<p>Id: {n + 1}</p>")
    s.real.update(base + word for word in words)
    s.tolerated.append(r"tags=\w+[+ ]\w+$")  # a pair of tags has a title of its own
    s.section("/index.php?page=tags&s=list", "Tags", [link(base + word, word) for word in words])

    @s.route("/index.php")
    def search(r):
        if not (asked := r.query.get("tags", "").split()):
            return None
        found = [n for n, own in enumerate(tags) if all((t.lstrip("-") in own) != (t[0] == "-") for t in asked)]
        here, rest = base + "+".join(asked), [w for w in words if w not in asked and f"-{w}" not in asked]
        side = items(f"{link(f'{here}+{w}', '+')} {link(f'{here}+-{w}', '-')} {link(base + w, w)}" for w in rest)
        thumbs = (link(f"/index.php?page=post&s=view&id={n + 1}", f'<img src="/thumbnails/{n}.jpg">') for n in found)
        return Page(" ".join(asked), side + ("".join(thumbs) or "<h2>Nobody here but us chickens!</h2>"))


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


@site("endless", "ru")
def job_searches_refined_by_one_more_word(s):
    """A job board whose search pages suggest ever longer searches, beside real vacancies and employers."""
    jobs = s.articles("/vacancy/900{n}", 120, 1)
    firms = [s.add(f"/employer/{n + 1}", s.title(n, 2), items(jobs[n * 2 : n * 2 + 2])) for n in range(60)]
    s.section("/employers_list", "Работодатели", firms)
    for n, job in enumerate(jobs):
        job.body += f"<p>от {40 + n} 000 ₽, {firms[n // 2]}</p>"
        job.body += link(f"/search/vacancy?text={quote(job.title)}", "Найти похожие вакансии")

    @s.route("/search/vacancy")
    def search(r):
        text = r.query.get("text", "")
        chance = s.random(text)
        longer = (f"{text} {s.word(chance.randrange(900))}" for _ in range(4))
        hints = items(link(f"/search/vacancy?text={quote(own)}", own) for own in longer)
        found = items(chance.sample(jobs, 8))
        return Page(f"Результаты поиска «{text}»", f"{form('Поиск', 'Найти')}{found}<h3>Уточните запрос</h3>{hints}")
