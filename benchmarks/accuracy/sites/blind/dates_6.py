"""Sites whose nights mix true edits with changes that are no edit."""

from datetime import timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import dress_up, folder_of_articles, swap


@site("dates")
def discourse_suggested_topics(s):
    """Topics end in a table of other topics with their counts, while one gets an answer and one a corrected command."""
    topics = folder_of_articles(s, "t")
    topics[8].body += "<pre>restart --force</pre>"

    def dress(n, body):
        chance = s.random((n, s.days))
        rows = [(t, s.word(chance.randrange(9)), f"{chance.randrange(1, 23)}h") for t in chance.sample(topics, 5)]
        return f"{body}<h3>Suggested topics</h3>{table(rows)}<p>Want to read more? Browse {s.word(n % 4)}.</p>"

    dress_up(s, topics, dress)
    yield
    topics[3].body += f"<div><b>{s.word(70)}</b><p>{s.paragraph('answer')}</p></div>"
    yield Night("other suggestions, and an answer", 1, edited={topics[3].target})
    yield Night("a command", 2, edited=swap(topics[8], "--force", "--graceful"))


@site("dates", "de", semantic=False)
def joomla_cloaked_addresses(s):
    """Each address is hidden by a script with new names each day, beside a count of hits; a room and a day change."""
    offices = folder_of_articles(s, "amt")
    for n, office in enumerate(offices):
        office.body += f"<p>Zimmer {100 + n}</p><p>Sprechtag: Dienstag</p>"

    def dress(n, body):
        key = f"{s.random((n, s.days)).getrandbits(128):032x}"
        cloak = f'<span id="cloak{key}">Diese E-Mail-Adresse ist vor Spambots geschützt!</span>'
        return f"<dl><dd>Zugriffe: {n * 91 + int(s.days * (n + 1))}</dd></dl>{body}{cloak}<script>var a{key}</script>"

    dress_up(s, offices, dress)
    yield
    yield Night("hits, and a room", 1, edited=swap(offices[4], "Zimmer 104", "Zimmer 212"))
    yield Night("hits, and a day", 2, edited=swap(offices[9], "Dienstag", "Donnerstag"))


@site("dates", "fr")
def git_footers_after_a_squash(s):
    """Every page of a manual comes to name one new commit and its writer, and then a page loses a negation."""
    pages, commit = folder_of_articles(s, "manuel"), {}
    pages[6].body += "<p>Cette option n'est pas activée par défaut.</p>"

    def dress(n, body):
        key = commit.get("all", n)
        name = f"{s.random(key).getrandbits(28):07x}"
        return f"{body}<div>Version du site : {s.sentence(key, 5)} ({name}) par {s.title(key, 2)}</div>"

    dress_up(s, pages, dress)
    yield
    commit["all"] = "squash"
    yield Night("one commit for all", 1)
    commit["all"] = "later"
    yield Night("another, and an edit", 2, edited=swap(pages[6], "n'est pas", "est"))


@site("dates", "es", semantic=False)
def instalment_offers(s):
    """A shop changes the number of instalments that it works out from each price, and two prices change."""
    goods, terms = folder_of_articles(s, "producto", 60, 2), {"count": 6, "bank": "Banco Sur"}
    prices = [12000 + n * 730 for n in range(60)]

    def dress(n, body):
        offer = f"{terms['count']} cuotas sin interés de $ {prices[n] / terms['count']:.2f} con {terms['bank']}"
        return f"<div>$ {prices[n]}</div><div>{offer}</div>{body}"

    dress_up(s, goods, dress)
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
    pages, state = folder_of_articles(s, "stati"), {"on": False}
    pages[2].body += "<p>Приём заявок открыт.</p>"

    def dress(_, body):
        if not state["on"]:
            return body
        words = (f"{w[:4]}&shy;{w[4:]}" if len(w) > 7 and w.isalpha() else w for w in body.split(" "))
        return " ".join(words).replace(" в ", " в&nbsp;").replace(" и ", " и&nbsp;")

    dress_up(s, pages, dress)
    yield
    state["on"] = True
    yield Night("hyphens, and a word", 1, edited=swap(pages[2], "открыт", "закрыт"))
    state["on"] = False
    pages[11].body += s.prose("more", 1)
    yield Night("no hyphens, and a paragraph", 2, edited={pages[11].target})


@site("dates", "ar", semantic=False)
def hijri_day_over_stories(s):
    """The day stands over each story in Arabic figures and words, while a figure and a caption are corrected."""
    stories = folder_of_articles(s, "akhbar")
    days, figures = "السبت الأحد الاثنين الثلاثاء الأربعاء".split(), str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
    for n, story in enumerate(stories):
        story.body += f"<p>{s.sentence(n)} ١٢٠ مليون</p><img src='/m/{n}.jpg'><div>{s.title(('caption', n))}</div>"

    def dress(n, body):
        day = int(s.days)
        today = f"<div>اليوم {days[day]} {12 + day} رجب 1448</div><div>{n * 37 + day * (n + 2)} قراءة</div>"
        return today.translate(figures) + body

    dress_up(s, stories, dress)
    yield
    yield Night("a figure", 1, edited=swap(stories[7], "١٢٠", "٢١٠"))
    yield Night("a caption", 3, edited=swap(stories[9], s.title(("caption", 9)), s.title("right")))


@site("dates", "zh", semantic=False)
def notices_with_visitor_lines(s):
    """Notices end in the serving machine and its time taken, while one has a deadline moved and three are repealed."""
    notices = folder_of_articles(s, "gonggao", 60)
    for n, notice in enumerate(notices):
        notice.body = table([("索引号", f"0142/{n:04}"), ("有效性", "现行有效"), ("截止日期", "3月15日")]) + notice.body

    def dress(n, body):
        chance = s.random((n, s.days))
        return f"{body}<div>节点 {chance.choice(['华东', '华北', '华南'])} 耗时 {chance.random():.4f} 秒</div>"

    dress_up(s, notices, dress)
    yield
    yield Night("a deadline", 1, edited=swap(notices[3], "3月15日", "4月30日"))
    yield Night("repeals", 2, edited={t for n in (10, 20, 30) for t in swap(notices[n], "现行有效", "已废止")})


@site("dates")
def ghost_members_pitch(s):
    """The appeal under each post names it and is reworded, while one post gains a correction and one a new ending."""
    posts, pitch = folder_of_articles(s, "posts"), ["Enjoyed {}? Join 4,100 readers."]
    dress_up(s, posts, lambda n, body: f"{body}<section><h2>{pitch[0].format(posts[n].title)}</h2></section>")
    yield
    pitch[0] = "Stories like {} depend on members like you."
    posts[12].body += f"<p><em>Correction: {s.sentence('correction')}</em></p>"
    yield Night("another appeal, and a correction", 1, edited={posts[12].target})
    pitch[0] = "You have just read {}. Get the next one by e-mail."
    ending = s.sentence(((posts[4].target, 2), 2))
    yield Night("a third, and an ending", 4, edited=swap(posts[4], ending, s.sentence("ending")))


@site("dates", "el")
def ferry_next_sailings(s):
    """Each route offers the next three days above its fixed timetable, and one loses a sailing and one gains a stop."""
    routes = folder_of_articles(s, "dromologia", 40, 1)
    for n, route in enumerate(routes):
        route.body += table((f"{6 + k * 4:02}:{n + 10}", s.word(n + k)) for k in range(4))

    def dress(_, body):
        days = (f"Κράτηση θέσης {s.now() + timedelta(k):%d/%m}" for k in range(3))
        return items(days) + body

    dress_up(s, routes, dress)
    yield
    yield Night("other days", 1)
    yield Night("a sailing less", 2, edited=swap(routes[0], f"<tr><td>18:10</td><td>{s.word(3)}</td></tr>", ""))
    yield Night(
        "a stop more", 3, edited=swap(routes[5], "</table>", f"<tr><td>23:15</td><td>{s.word(2)}</td></tr></table>")
    )


@site("dates", "pl", semantic=False)
def navigation_template_grows(s):
    """A box of links that twelve wiki pages share gains a row, and one page's own list of sources gains a link."""
    pages, rows = folder_of_articles(s, "wiki", 60), [1] * 5
    for n, page in enumerate(pages):
        page.body += "<h2>Źródła</h2>" + items([link(f"https://example.org/{n}", s.title(("source", n)))])

    def dress(n, body):
        group = n % 5
        return body + table(
            (s.title((group, k), 2), " • ".join(map(str, pages[group::5][k * 4 : k * 4 + 4])))
            for k in range(rows[group])
        )

    dress_up(s, pages, dress)
    yield
    rows[2] = 2
    yield Night("a row in a box", 1)
    rows[3] = 3
    source = link("https://example.org/new", s.title("new source"))
    yield Night("rows, and a source", 2, edited=swap(pages[6], "</ul>", f"<li>{source}</li></ul>"))
