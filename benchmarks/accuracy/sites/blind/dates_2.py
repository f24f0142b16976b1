"""More sites whose nights mix true edits with changes that are no edit."""

from dataclasses import replace
from datetime import date, timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import append_to, indexed_articles, reword


@site("dates", "el", semantic=False)
def weather_at_each_beach(s):
    """Each beach's guide has a box with its own weather in words and a picture, which changes daily."""
    beaches = indexed_articles(s, "/paralies/{slug}", 50)
    skies = {"sun": "Ηλιοφάνεια", "cloud": "Συννεφιά", "rain": "Βροχή", "storm": "Καταιγίδα", "fog": "Ομίχλη"}

    def weather(n):
        chance = s.random((n, s.days))
        sky, wind = chance.choice(list(skies)), chance.choice(["βόρειος", "νότιος", "δυτικός", "ανατολικός"])
        now = f"{beaches[n].title} τώρα: {skies[sky]}, {chance.randint(14, 33)}°C, άνεμος {wind}"
        return f'<div class="box"><img src="/icons/{sky}.png"><p>{now}</p></div>'

    for n, beach in enumerate(beaches):
        append_to(beach, lambda n=n: weather(n))
    yield
    yield Night("other weather", 1)
    yield Night("two guides are reworded", 2, {reword(s, beaches[n], ("new", n)) for n in (1, 40)})
    yield Night("other weather again", 5)


@site("dates", "en")
def manual_release_number(s):
    """A release puts its number in every title and install line, while one default and one operator change."""
    pages = []

    def build(version):
        for n, page in enumerate(pages):
            code = f"<pre><span>if</span> {s.word(n)} <span>{signs[n]}</span> limit:\n    retry({limits[n]})</pre>"
            page.title = f"{s.title(n)} — version {version}"
            page.body = f"<p>Install with <code>pip install tool=={version}</code>.</p>{s.prose(n, 2)}{code}"

    pages += [s.add(f"/en/latest/{s.slug(n)}.html", s.title(n)) for n in range(50)]
    signs, limits = ["&lt;"] * 50, [3 + n % 4 for n in range(50)]
    s.section("/en/latest/", "Manual", pages, 50)
    build("2.9.1")
    yield
    build("2.10.0")
    yield Night("a release", 1)
    signs[7] = "&gt;"
    build("2.10.0")
    yield Night("an operator", 2, {pages[7].target})
    limits[21] = 30
    build("2.10.1")
    yield Night("a release with a new default", 3, {pages[21].target})


@site("dates", "zh", semantic=False)
def hidden_copy_marks(s):
    """A serial hides fresh marks against copying in its text each day, and one chapter has one character put right."""
    texts = [[s.paragraph((n, k)) for k in range(5)] for n in range(60)]

    def chapter(n):
        def mark(k):
            return f'<span style="display:none">{s.sentence((n, k, s.days), 4)}</span>'

        return lambda _: "".join(f"{text}{mark(k)}<br><br>" for k, text in enumerate(texts[n]))

    chapters = [s.add(f"/book/1024/{70001 + n}.html", f"第{n + 1}章 {s.title(n)}", chapter(n)) for n in range(60)]
    s.section("/book/1024/", "目录", chapters, 60)
    yield
    yield Night("new marks", 1)
    texts[17][2] = "她" + texts[17][2][1:]
    yield Night("one character", 2, {chapters[17].target})
    texts[59].append(s.paragraph("more"))
    yield Night("a paragraph more", 3, {chapters[59].target})


@site("dates", "fr", semantic=False)
def countdowns_to_concerts(s):
    """Concerts count down in words that change their form, and one is postponed and one called off."""
    concerts = indexed_articles(s, "/agenda/{slug}", 48, 2)
    start, away = s.now().date(), [8 + n for n in range(48)]

    def when(n):
        left = away[n] - int(s.days)
        words = {1: "demain", 2: "après-demain"}.get(left) or f"dans {left} jours"
        words = f"dans {left // 7} semaines" if left >= 14 else words
        return f"<p>Le {start + timedelta(away[n]):%d/%m/%Y} à 20 h 30 (<em>{words}</em>)</p>"

    for n, concert in enumerate(concerts):
        append_to(concert, lambda n=n: when(n))
    yield
    yield Night("a day nearer", 1)
    away[20] += 14
    yield Night("a postponement", 3, {concerts[20].target})
    body = concerts[30].body
    concerts[30].body = lambda request: f"<p><strong>Annulé</strong></p>{body(request)}"
    yield Night("a cancellation, and the first is tomorrow", 7, {concerts[30].target})


@site("dates", "ko")
def neighbours_and_positions(s):
    """Posts say where they stand in the series and name their neighbours, so a new or deleted post touches others."""
    posts = s.articles("/entry/{slug}", 50)
    index, order = s.section("/index", "글 목록", posts, 100)[0], list(posts)

    def place(post):
        n = order.index(post)
        rows = [f"{other}" if other is not post else f"<b>{post.title}</b>" for other in order[max(n - 2, 0) : n + 3]]
        return f"<div><h4>이 카테고리의 다른 글 ({n + 1}/{len(order)})</h4>{items(rows)}</div>"

    for post in posts:
        append_to(post, lambda post=post: place(post))
    index.body = lambda _: items(order)
    yield
    new = s.add("/entry/newest", s.title("newest"), s.prose("newest"))
    append_to(new, lambda: place(new))
    order.insert(0, new)
    yield Night("a new post", 1, may_move={"/index"})
    gone = order.pop(25)
    s.real.remove(gone.target)
    s.pages = {key: page for key, page in s.pages.items() if page is not gone}
    yield Night("a post is deleted, another edited", 2, {reword(s, posts[40], "new")}, {"/index"})
    posts[10].title = s.title("renamed")
    yield Night("a post is renamed", 3, {posts[10].target}, {"/index"})


@site("dates", "de")
def branch_opening_hours(s):
    """Branches say whether they are open and mark today's row, while one changes hours that all of them shared."""
    branches = indexed_articles(s, "/filialen/{slug}", 50, 1)
    days, closing = ["Mo", "Di", "Mi", "Do", "Fr", "Sa"], [[18] * 5 + [14] for _ in range(50)]

    def hours(n):
        today = (4 + int(s.days)) % 7
        state = f"Heute geöffnet bis {closing[n][today]}:00 Uhr" if today < 6 else "Heute geschlossen"
        rows = [(f"{day} (heute)" if k == today else day, f"9:00-{closing[n][k]}:00") for k, day in enumerate(days)]
        return f'<p class="status">{state}</p>{table(rows)}'

    for n, branch in enumerate(branches):
        append_to(branch, lambda n=n: hours(n))
    yield
    yield Night("Saturday", 1)
    yield Night("Sunday", 2)
    closing[13][2] = 14
    yield Night("one branch closes early on Wednesdays", 3, {branches[13].target})


@site("dates", "hi", semantic=False)
def converted_prices(s):
    """Beside each price is its worth in dollars at the day's rate, and a few of the prices themselves change."""
    goods, prices = indexed_articles(s, "/item.php?code={slug}", 60, 1), [900 + 135 * n for n in range(60)]

    def price(n):
        return f"<p>मूल्य: <b>₹{prices[n]:,}</b> <span>(लगभग ${prices[n] / (83 + s.days * 0.4):.2f})</span></p>"

    for n, good in enumerate(goods):
        append_to(good, lambda n=n: price(n))
    yield
    yield Night("a new rate", 1)
    prices[14] -= 200
    yield Night("a new rate and a new price", 2, {goods[14].target})
    yield Night("a new rate and a new description", 3, {reword(s, goods[2], "new")})


@site("dates", "en", semantic=False)
def anniversary_biographies(s):
    """A wiki's ages and "cite this page" lines follow the clock, while a birthplace and a footnote are corrected."""
    people = indexed_articles(s, "/wiki/{slug}", 60)
    places, notes = [s.word(n % 9) for n in range(60)], [f"p. {10 + n}" for n in range(60)]

    def details(n):
        born, today = date(1940 + n % 40, 1, 1) + timedelta(6 * n), date(2026, 1, 20) + timedelta(s.days)
        age = today.year - born.year - ((today.month, today.day) < (born.month, born.day))
        facts = table([("Born", f"{born:%d %B %Y} <span>(age {age})</span>"), ("Birthplace", places[n])])
        cite = f"<p>Cite as: “{people[n].title}”, {s.brand}, accessed {today:%B %d, %Y}.</p>"
        return f"{facts}<ol><li>{s.title((n, 'book'))}, {notes[n]}.</li></ol>{cite}"

    for n, person in enumerate(people):
        append_to(person, lambda n=n: details(n))
    yield
    places[50] = s.word(1)
    yield Night("a birthplace", 1, {people[50].target})
    yield Night("a new month, with some birthdays", 20, may_move={people[n].target for n in range(3, 8)})
    notes[44] = "p. 145"
    yield Night("a footnote", 21, {people[44].target}, {people[7].target})


@site("dates", "th")
def section_notices_and_tabs(s):
    """One faculty's courses get a notice, then all are cut into tabs; text in a closed tab is then edited."""
    courses = [s.add(f"/{'sci' if n < 12 else 'arts'}/course/{n + 101}", s.title(n)) for n in range(60)]
    parts, names = [[s.paragraph((n, k)) for k in range(3)] for n in range(60)], ["ภาพรวม", "เนื้อหา", "การวัดผล"]
    s.section("/courses", "รายวิชา", courses, 60)

    def course(n):
        notice = f'<div class="alert">{s.sentence("notice")}</div>' if n < 12 and s.days == 1 else ""
        pairs = list(zip(names, parts[n], strict=True))
        if s.days < 2:
            return notice + "".join(f"<h2>{name}</h2><p>{text}</p>" for name, text in pairs)
        tabs = "".join(f'<button role="tab">{name}</button>' for name in names)
        panels = (f'<div role="tabpanel"{" hidden" * bool(k)}>{text}</div>' for k, text in enumerate(parts[n]))
        return tabs + "".join(panels)

    for n, page in enumerate(courses):
        page.body = lambda _, n=n: course(n)
    yield
    parts[30][0] = s.paragraph("overview")
    yield Night("a faculty's notice, and an overview", 1, {courses[30].target})
    yield Night("tabs", 2)
    parts[41][2] += s.sentence("marks")
    yield Night("text in a closed tab", 3, {courses[41].target})


@site("dates", "es", semantic=False)
def links_within_the_story(s):
    """A paper slips a daily "read also" between paragraphs, then minifies itself; a video and a caption are changed."""
    stories = [s.add(f"/2025/11/{n % 28 + 1:02}/{s.slug(n)}.shtml", s.title(n)) for n in range(56)]
    videos, captions = [s.slug(("video", n)) for n in range(56)], [s.sentence((n, "c"), 6) for n in range(56)]
    s.section("/portada", "Noticias", stories, 60)

    def story(n):
        chance, paragraphs = s.random((n, s.days)), [f"<p>{s.paragraph((n, k))}</p>" for k in range(4)]
        other = (n + chance.randrange(1, 56)) % 56
        teaser = f"<p><b>Lee también:</b> {link(stories[other].target, s.title(other))}. {captions[other][:25]}…</p>"
        paragraphs.insert(chance.randint(1, 3), teaser)
        return f'<video src="/v/{videos[n]}.mp4" controls></video><div>{captions[n]}</div>' + "".join(paragraphs)

    for n, page in enumerate(stories):
        page.body = lambda _, n=n: story(n)
    yield
    yield Night("other teasers", 1)
    videos[5] = "full-interview"
    yield Night("another video", 2, {stories[5].target})
    s.finish = lambda _, reply: replace(reply, body=reply.body.replace("</p><p>", "<p>").replace("</li>", ""))
    captions[18] = s.sentence("caption", 6)
    yield Night("minified, and a caption", 3, {stories[18].target})
