"""Sites whose nights mix true edits with changes that are no edit."""

from dataclasses import replace
from datetime import timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table


def _pages(s, folder, count=50, paragraphs=3):
    pages = s.articles(f"/{folder}/{{slug}}", count, paragraphs)
    s.section(f"/{folder}", s.title(folder), pages, 100)
    return pages


def _dress(s, pages, dress):
    """Serves each of the pages with the body that a function of its number and its own body gives."""
    numbers = {page.target: n for n, page in enumerate(pages)}

    def frame(request, page):
        n = numbers.get(page.target)
        return s.usual_frame(request, page if n is None else replace(page, body=dress(n, page.body)))

    s.frame = frame


def _swap(page, old, new):
    assert old in page.body
    page.body = page.body.replace(old, new, 1)
    return {page.target}


@site("dates")
def discourse_suggested_topics(s):
    """Topics end in a table of other topics with their counts, while one gets an answer and one a corrected command."""
    topics = _pages(s, "t")
    topics[8].body += "<pre>restart --force</pre>"

    def dress(n, body):
        chance = s.random((n, s.days))
        rows = [(t, s.word(chance.randrange(9)), f"{chance.randrange(1, 23)}h") for t in chance.sample(topics, 5)]
        return f"{body}<h3>Suggested topics</h3>{table(rows)}<p>Want to read more? Browse {s.word(n % 4)}.</p>"

    _dress(s, topics, dress)
    yield
    topics[3].body += f"<div><b>{s.word(70)}</b><p>{s.paragraph('answer')}</p></div>"
    yield Night("other suggestions, and an answer", 1, edited={topics[3].target})
    yield Night("a command", 2, edited=_swap(topics[8], "--force", "--graceful"))


@site("dates", "de", semantic=False)
def joomla_cloaked_addresses(s):
    """Each address is hidden by a script with new names each day, beside a count of hits; a room and a day change."""
    offices = _pages(s, "amt")
    for n, office in enumerate(offices):
        office.body += f"<p>Zimmer {100 + n}</p><p>Sprechtag: Dienstag</p>"

    def dress(n, body):
        key = f"{s.random((n, s.days)).getrandbits(128):032x}"
        cloak = f'<span id="cloak{key}">Diese E-Mail-Adresse ist vor Spambots geschützt!</span>'
        return f"<dl><dd>Zugriffe: {n * 91 + int(s.days * (n + 1))}</dd></dl>{body}{cloak}<script>var a{key}</script>"

    _dress(s, offices, dress)
    yield
    yield Night("hits, and a room", 1, edited=_swap(offices[4], "Zimmer 104", "Zimmer 212"))
    yield Night("hits, and a day", 2, edited=_swap(offices[9], "Dienstag", "Donnerstag"))


@site("dates", "fr")
def git_footers_after_a_squash(s):
    """Every page of a manual comes to name one new commit and its writer, and then a page loses a negation."""
    pages, commit = _pages(s, "manuel"), {}
    pages[6].body += "<p>Cette option n'est pas activée par défaut.</p>"

    def dress(n, body):
        key = commit.get("all", n)
        name = f"{s.random(key).getrandbits(28):07x}"
        return f"{body}<div>Version du site : {s.sentence(key, 5)} ({name}) par {s.title(key, 2)}</div>"

    _dress(s, pages, dress)
    yield
    commit["all"] = "squash"
    yield Night("one commit for all", 1)
    commit["all"] = "later"
    yield Night("another, and an edit", 2, edited=_swap(pages[6], "n'est pas", "est"))


@site("dates", "es", semantic=False)
def instalment_offers(s):
    """A shop changes the number of instalments that it works out from each price, and two prices change."""
    goods, terms = _pages(s, "producto", 60, 2), {"count": 6, "bank": "Banco Sur"}
    prices = [12000 + n * 730 for n in range(60)]

    def dress(n, body):
        offer = f"{terms['count']} cuotas sin interés de $ {prices[n] / terms['count']:.2f} con {terms['bank']}"
        return f"<div>$ {prices[n]}</div><div>{offer}</div>{body}"

    _dress(s, goods, dress)
    yield
    terms["bank"] = "Tarjeta Andina"
    prices[5] += 900
    yield Night("another bank, and a price", 1, edited={goods[5].target})
    terms["count"] = 12
    prices[31] -= 2000
    yield Night("more instalments, and a price", 2, edited={goods[31].target})


@site("dates", "ru")
def soft_hyphens_arrive(s):
    """A plug-in puts soft hyphens in long words and ties short ones to the next, and two articles are edited."""
    pages, state = _pages(s, "stati"), {"on": False}
    pages[2].body += "<p>Приём заявок открыт.</p>"

    def dress(_, body):
        if not state["on"]:
            return body
        words = (f"{w[:4]}&shy;{w[4:]}" if len(w) > 7 and w.isalpha() else w for w in body.split(" "))
        return " ".join(words).replace(" в ", " в&nbsp;").replace(" и ", " и&nbsp;")

    _dress(s, pages, dress)
    yield
    state["on"] = True
    yield Night("hyphens, and a word", 1, edited=_swap(pages[2], "открыт", "закрыт"))
    state["on"] = False
    pages[11].body += s.prose("more", 1)
    yield Night("no hyphens, and a paragraph", 2, edited={pages[11].target})


@site("dates", "ar", semantic=False)
def hijri_day_over_stories(s):
    """The day stands over each story in Arabic figures and words, while a figure and a caption are corrected."""
    stories = _pages(s, "akhbar")
    days, figures = "السبت الأحد الاثنين الثلاثاء الأربعاء".split(), str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
    for n, story in enumerate(stories):
        story.body += f"<p>{s.sentence(n)} ١٢٠ مليون</p><img src='/m/{n}.jpg'><div>{s.title(('caption', n))}</div>"

    def dress(n, body):
        day = int(s.days)
        today = f"<div>اليوم {days[day]} {12 + day} رجب 1448</div><div>{n * 37 + day * (n + 2)} قراءة</div>"
        return today.translate(figures) + body

    _dress(s, stories, dress)
    yield
    yield Night("a figure", 1, edited=_swap(stories[7], "١٢٠", "٢١٠"))
    yield Night("a caption", 3, edited=_swap(stories[9], s.title(("caption", 9)), s.title("right")))


@site("dates", "zh", semantic=False)
def notices_with_visitor_lines(s):
    """Notices end in the serving machine and its time taken, while one has a deadline moved and three are repealed."""
    notices = _pages(s, "gonggao", 60)
    for n, notice in enumerate(notices):
        notice.body = table([("索引号", f"0142/{n:04}"), ("有效性", "现行有效"), ("截止日期", "3月15日")]) + notice.body

    def dress(n, body):
        chance = s.random((n, s.days))
        return f"{body}<div>节点 {chance.choice(['华东', '华北', '华南'])} 耗时 {chance.random():.4f} 秒</div>"

    _dress(s, notices, dress)
    yield
    yield Night("a deadline", 1, edited=_swap(notices[3], "3月15日", "4月30日"))
    yield Night("repeals", 2, edited={t for n in (10, 20, 30) for t in _swap(notices[n], "现行有效", "已废止")})


@site("dates")
def ghost_members_pitch(s):
    """The appeal under each post names it and is reworded, while one post gains a correction and one a new ending."""
    posts, pitch = _pages(s, "posts"), ["Enjoyed {}? Join 4,100 readers."]
    _dress(s, posts, lambda n, body: f"{body}<section><h2>{pitch[0].format(posts[n].title)}</h2></section>")
    yield
    pitch[0] = "Stories like {} depend on members like you."
    posts[12].body += f"<p><em>Correction: {s.sentence('correction')}</em></p>"
    yield Night("another appeal, and a correction", 1, edited={posts[12].target})
    pitch[0] = "You have just read {}. Get the next one by e-mail."
    ending = s.sentence(((posts[4].target, 2), 2))
    yield Night("a third, and an ending", 4, edited=_swap(posts[4], ending, s.sentence("ending")))


@site("dates", "el")
def ferry_next_sailings(s):
    """Each route offers the next three days above its fixed timetable, and one loses a sailing and one gains a stop."""
    routes = _pages(s, "dromologia", 40, 1)
    for n, route in enumerate(routes):
        route.body += table((f"{6 + k * 4:02}:{n + 10}", s.word(n + k)) for k in range(4))

    def dress(_, body):
        days = (f"Κράτηση θέσης {s.now() + timedelta(k):%d/%m}" for k in range(3))
        return items(days) + body

    _dress(s, routes, dress)
    yield
    yield Night("other days", 1)
    yield Night("a sailing less", 2, edited=_swap(routes[0], f"<tr><td>18:10</td><td>{s.word(3)}</td></tr>", ""))
    yield Night(
        "a stop more", 3, edited=_swap(routes[5], "</table>", f"<tr><td>23:15</td><td>{s.word(2)}</td></tr></table>")
    )


@site("dates", "pl", semantic=False)
def navigation_template_grows(s):
    """A box of links that twelve wiki pages share gains a row, and one page's own list of sources gains a link."""
    pages, rows = _pages(s, "wiki", 60), [1] * 5
    for n, page in enumerate(pages):
        page.body += "<h2>Źródła</h2>" + items([link(f"https://example.org/{n}", s.title(("source", n)))])

    def dress(n, body):
        group = n % 5
        return body + table(
            (s.title((group, k), 2), " • ".join(map(str, pages[group::5][k * 4 : k * 4 + 4])))
            for k in range(rows[group])
        )

    _dress(s, pages, dress)
    yield
    rows[2] = 2
    yield Night("a row in a box", 1)
    rows[3] = 3
    source = link("https://example.org/new", s.title("new source"))
    yield Night("rows, and a source", 2, edited=_swap(pages[6], "</ul>", f"<li>{source}</li></ul>"))
