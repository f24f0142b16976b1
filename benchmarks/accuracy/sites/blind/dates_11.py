"""Shops, manuals, blogs and offices where a few pages are edited while much else changes around them."""

from datetime import timedelta

from benchmarks.accuracy.case import Night
from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.sites.blind.editing import dress_up, folder_of_articles, rewrite, swap


@site("dates", "en")
def woocommerce_upsells_show_a_changed_price(s):
    """A WooCommerce shop whose random related products show other products' prices, two of which change."""
    goods, prices = folder_of_articles(s, "product", 60, 1), [12 + n * 3 for n in range(60)]

    def dress(n, body):
        others = s.random((n, s.days)).sample([k for k in range(60) if k != n], 4)
        cards = (f'{goods[k]}<img src="/p{k}-300x300.jpg"><span class="price">£{prices[k]}.00</span>' for k in others)
        related = f'<section class="related products"><h2>Related products</h2>{items(cards)}</section>'
        return f'<div class="summary"><p class="price">£{prices[n]}.00</p>{body}</div>{related}'

    dress_up(s, goods, dress)
    yield
    yield Night("related products are drawn again", 1)
    prices[4], prices[31] = 19, 99
    yield Night("two prices change", 3, {goods[4].target, goods[31].target})
    s.banner = '<p class="woocommerce-store-notice">Free delivery until Sunday</p>'
    yield Night("a store notice, and one description", 6, {rewrite(s, goods[9], "new")})


@site("dates", "en")
def docusaurus_highlighter_and_a_flag(s):
    """A Docusaurus manual that gains line numbers and copy buttons in its code, and then corrects one flag."""
    pages, flags, state = folder_of_articles(s, "docs", 45, 2), ["-r"] * 45, {"new": False}

    def dress(n, body):
        lines = [f"tool init {s.word(n)}", f"tool sync {flags[n]} ./{s.word(n + 90)}"]
        if not state["new"]:
            return body + '<pre class="prism-code"><code>' + "\n".join(lines) + "</code></pre>"
        spans = (" ".join(f'<span class="token plain">{w}</span>' for w in line.split()) for line in lines)
        code = "".join(f'<span class="token-line"><span class="lineNumber_Tfdd"></span>{x}\n</span>' for x in spans)
        button = '<button class="clean-btn" aria-label="Copy code to clipboard">Copy</button>'
        return f'{body}<div class="codeBlockContent_biex"><pre><code>{code}</code></pre>{button}</div>'

    dress_up(s, pages, dress)
    yield
    state["new"] = True
    yield Night("the highlighter is upgraded", 2)
    flags[7] = "-R"
    yield Night("one flag changes its case", 4, {pages[7].target})


@site("dates", "de", semantic=False)
def contact_forms_with_sums_and_honeypots(s):
    """A trade directory whose entries end in a form with a new sum and a new decoy label at every request."""
    firms = folder_of_articles(s, "betriebe", 50, 1)
    for n, firm in enumerate(firms):
        firm.body += f"<p>Telefon: 0761 {40200 + n * 37}</p>"

    def dress(n, body):
        r = s.random(s.requests)
        decoy, question = r.choice(["Name", "URL", "Firma", "Kommentar"]), f"{r.randint(1, 9)} + {r.randint(1, 9)}"
        return body + "<h3>Anfrage</h3>" + form("E-Mail", decoy, f"Bitte rechnen Sie {question}", "Senden")

    dress_up(s, firms, dress)
    yield
    yield Night("only the sums differ", 1)
    yield Night("one digit of a telephone number", 2, swap(firms[0], "40200", "40290"))
    yield Night("a week passes", 9)


@site("dates", "fr")
def dublin_core_dates_under_a_daily_header(s):
    """A prefecture that states Dublin Core dates, sends the time of asking as Last-Modified and shows today's date."""
    pages = folder_of_articles(s, "demarches", 48)

    def stamp(page, day):
        page.head = f'<meta name="DC.date.created" content="2019-03-04"><meta name="DCTERMS.modified" content="{day}">'
        return day

    def finish(_, reply):
        reply.headers["Last-Modified"] = f"{s.now():%a, %d %b %Y %H:%M:%S} GMT"
        return reply

    s.dates = {p.target: stamp(p, s.now().date() - timedelta(20 + n * 13)) for n, p in enumerate(pages)}
    s.finish, s.banner = finish, lambda _: f'<time datetime="{s.now():%Y-%m-%d}">{s.now():%d/%m/%Y}</time>'
    yield
    yield Night("the day changes", 2, dates=dict(s.dates))
    yield Night("an edit that the metadata does not mention", 5, {rewrite(s, pages[3], "new")})


@site("dates", "es")
def embedded_lessons_between_advert_frames(s):
    """A guitar school whose lessons embed a video each, next to advert frames that are different at every request."""
    lessons = folder_of_articles(s, "lecciones", 44, 1)
    for n, lesson in enumerate(lessons):
        lesson.body += f'<figure><iframe src="https://video.example/embed/{s.slug(n)}"></iframe></figure>'

    def dress(n, body):
        frame = f'<iframe src="https://ads.example/afr.php?zoneid=3&cb={s.requests}" width="728" height="90"></iframe>'
        offer = link(f"https://ads.example/ck.php?bannerid={s.requests % 7}", s.title(s.requests % 7))
        return f'<div class="revive-zone"><small>Publicidad</small>{frame}{offer}</div>{body}'

    dress_up(s, lessons, dress)
    yield
    yield Night("other adverts", 1)
    yield Night("one video is replaced", 3, swap(lessons[12], s.slug(12), "new-recording"))


@site("dates", "ru", semantic=False)
def forum_signatures_ranks_and_last_seen(s):
    """A forum where members' post counts, ranks, presence and signatures change beside their old posts."""
    topics, state = folder_of_articles(s, "topic", 50, 1), {"signature": 0}
    posts = [[s.paragraph((n, k), 2) for k in range(2 + n % 3)] for n in range(50)]

    def dress(n, body):
        html = ""
        for k, text in enumerate([body, *posts[n]]):
            who = (n * 3 + k) % 11
            status = s.random((who, s.days)).choice(["В сети", "Не в сети"])
            card = f"<dt>{s.word(who)}</dt><dd>{status}</dd><dd>Сообщения: {who * 90 + int(s.days * who)}</dd>"
            signature = s.sentence((who, state["signature"] if who < 3 else 0))
            html += f'<div class="post"><dl class="postprofile">{card}</dl><div class="content">{text}</div>'
            html += f'<div class="signature">{signature}</div></div>'
        return html

    dress_up(s, topics, dress)
    yield
    yield Night("counts and presence change", 1)
    state["signature"] = 1
    yield Night("three members change their signatures", 3)
    posts[8].append(s.paragraph("reply", 2))
    yield Night("a reply and an edited post", 5, {topics[8].target, rewrite(s, topics[20], "new")})


@site("dates", "pl", semantic=False)
def database_error_inside_the_theme(s):
    """A library whose articles show a database error under status 200 for a night, and come back with one edit."""
    pages = folder_of_articles(s, "aktualnosci", 70)
    yield

    @s.route("/aktualnosci/.+")
    def broken(request):
        detail = f"<p>Identyfikator zdarzenia: {s.random(request.path).getrandbits(48):x}, adres: {request.path}</p>"
        return Page("Przerwa techniczna", "<p>Błąd połączenia z bazą danych. Spróbuj ponownie później.</p>" + detail)

    yield Night("the database is down", 1, held_back=True)
    s.routes.clear()
    yield Night("it is back, with one edit", 2, {rewrite(s, pages[5], "new")})
    yield Night("nothing happens", 4)


@site("dates", "ja")
def feature_ticks_in_product_tables(s):
    """A maker of rice cookers whose specifications are circles and crosses, under a ranking that changes daily."""
    goods = folder_of_articles(s, "products", 40, 1)
    for n, good in enumerate(goods):
        good.body += table((s.word(k), "○" if k == 0 or s.random((n, k)).random() < 0.6 else "×") for k in range(9))

    def dress(n, body):
        best = s.random(s.days).sample(goods, 5)
        return f"{body}<div><h2>人気ランキング</h2>{table((f'{k + 1}位', p) for k, p in enumerate(best))}</div>"

    dress_up(s, goods, dress)
    yield
    yield Night("the ranking changes", 1)
    yield Night("one circle becomes a cross", 2, swap(goods[6], "○", "×"))
    yield Night("a row is taken out", 4, swap(goods[22], f"<tr><td>{s.word(0)}</td><td>○</td></tr>", ""))


@site("dates", "el", semantic=False)
def blogger_hatom_with_an_archive_tree(s):
    """A Blogger site with hAtom dates in abbr titles, dated comments and an archive whose counts grow."""
    posts = folder_of_articles(s, "2025", 52, 2)
    days = [s.now().date() - timedelta(380 + n * 5) for n in range(52)]

    def dress(n, body):
        stamp = f'<abbr class="published" itemprop="datePublished" title="{days[n]}T12:10:00+02:00">12:10 μ.μ.</abbr>'
        post = f'<div class="post hentry" itemscope itemtype="http://schema.org/BlogPosting">{body}{stamp}</div>'
        later = f'<span class="datetime">{days[n] + timedelta(9):%d/%m/%y}</span>'
        return f'{post}<div id="comments"><div class="comment">{later}<p>{s.sentence(n)}</p></div></div>'

    dress_up(s, posts, dress)
    s.dates = {p.target: day for p, day in zip(posts, days, strict=True)}
    s.sidebar = lambda _: f"<h2>Αρχειοθήκη</h2>► 2026 ({30 + int(s.days)})<h2>Προβολές</h2>{9000 + s.requests}"
    yield
    yield Night("the counts grow", 3, dates=dict(s.dates))
    yield Night("a paragraph is taken out", 6, swap(posts[2], f"<p>{s.paragraph((posts[2].target, 1))}</p>", ""))


@site("dates", "ar")
def appeal_total_in_every_report(s):
    """A charity whose reports each carry the running total of its one appeal, which is later replaced by another."""
    reports, state = folder_of_articles(s, "reports", 55), {"appeal": "winter"}

    def dress(n, body):
        raised = f"تم جمع {52000 + int(s.days * 1730):,} ريال من {410 + int(s.days * 12)} متبرع"
        box = f"<div><h3>{s.title(state['appeal'])}</h3><p>{s.sentence(state['appeal'])}</p><p>{raised}</p></div>"
        return body.replace("</p>", f"</p>{box}", 1)

    dress_up(s, reports, dress)
    yield
    yield Night("the total rises", 1)
    state["appeal"] = "wells"
    yield Night("another appeal, and one report is corrected", 5, {rewrite(s, reports[14], "new")})
    yield Night("the total rises again", 8)
