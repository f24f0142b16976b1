"""Sites that state their dates in many ways, and keep them through caches, redesigns, experiments and passing time."""

from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

from benchmarks.accuracy.case import Night
from benchmarks.accuracy.kit import items, link, site, table
from benchmarks.accuracy.server import Reply
from benchmarks.accuracy.sites.blind.editing import correct, dress_up, folder_of_articles, swap


@site("dates", "el", semantic=False)
def drupal_seven_rdfa_under_a_promoted_node(s):
    """A Drupal 7 site that dates nodes in RDFa, shows a promoted node above each, and sends the time as modified."""
    pages = folder_of_articles(s, "content", 45)
    s.dates.update({page.target: date(2023, 3, 1) + timedelta(n * 17) for n, page in enumerate(pages)})

    def node(page, inner):
        day = s.dates[page.target]
        return (
            f'<div class="node" about="{page.target}" typeof="sioc:Item foaf:Document"><span datatype="xsd:dateTime" '
            f'property="dc:date dc:created" content="{day}T13:05:00+02:00">Υποβλήθηκε {day:%d/%m/%Y}</span>'
            f"{inner}</div>"
        )

    def dress(n, body):
        top = s.random(s.days).choice(pages)
        teaser = node(top, f"<h2>{top}</h2><p>{s.sentence(((top.target, 0), 0))}</p>")
        own = node(pages[n], f'<div property="content:encoded">{body}</div>')
        return f'<div class="region-highlighted">{teaser}</div>{own}'

    dress_up(s, pages, dress)
    s.finish = lambda _, reply: Reply(reply.body, reply.status, {"Last-Modified": format_datetime(s.now(), True)})
    yield
    yield Night("another node is promoted", 2, dates=dict(s.dates))
    yield Night("a node is corrected", 5, correct(s, pages[21]))


@site("dates")
def indieweb_replies_cite_older_posts(s):
    """A personal site in microformats whose entries begin with a dated citation and end in likes and a song."""
    notes = folder_of_articles(s, "notes", 40, 2)
    for n, note in enumerate(notes):
        day = date(2024, 6, 2) + timedelta(n * 9)
        last = s.dates[note.target] = day + timedelta(30 if n % 3 == 0 else 0)
        updated = f', updated <time class="dt-updated" datetime="{last}T12:00Z">{last:%d %b}</time>' * (last != day)
        note.body = (
            f'<article class="h-entry"><div class="u-in-reply-to h-cite">In reply to {s.title(n, 2)}, '
            f'<time class="dt-published" datetime="{day - timedelta(200)}T12:00Z">earlier</time></div>'
            f'<div class="e-content">{note.body}<p>See {link(notes[n - 1].target, "my other note")}.</p></div>'
            f'<a class="u-url" href="{note.target}"><time class="dt-published" datetime="{day}T12:00Z">'
            f"{day:%d %b %Y}</time></a>{updated}</article>"
        )

    def dress(n, body):
        likes = f"{n % 5 + int(s.days) * (n % 3)} likes, {n % 2 + int(s.days) // 4} reposts"
        return f"{body}<p>{likes}</p><p>Listening to <i>{s.title(s.days)}</i> by {s.title(('band', s.days), 2)}</p>"

    dress_up(s, notes, dress)
    s.footer = lambda _: f"Next in the webring: {s.title(('ring', s.days), 2)}"
    yield
    yield Night("likes come in", 4, dates=dict(s.dates))
    yield Night("a link goes to another note", 8, swap(notes[11], notes[10].target, notes[30].target))


@site("dates", "de", semantic=False)
def club_files_uploaded_again(s):
    """A club's static files, all uploaded again for a new line in each, and later for one change of the same length."""
    pages = folder_of_articles(s, "verein", 36, 2)
    for n, page in enumerate(pages):
        page.body += f"<p>Training: dienstags um 18:{10 + n} Uhr in Halle {n % 4 + 1}.</p>"
    first = datetime(2022, 4, 5, 12, tzinfo=UTC)
    times = {page.target: first + timedelta(n * 23) for n, page in enumerate(s.pages.values())}
    s.dates.update({target: time.date() for target, time in times.items()})

    def finish(request, reply):
        if time := times.get(request.path):
            reply.headers["Last-Modified"] = format_datetime(time, usegmt=True)
            reply.headers["ETag"] = f'"{len(reply.body):x}-{int(time.timestamp()):x}"'
        return reply

    def upload(days):
        times.update(dict.fromkeys(times, datetime.now(UTC) + timedelta(days - 0.2)))
        s.footer = f"<p>Stand: {times['/']:%d.%m.%Y}</p>"

    s.finish = finish
    upload_note = "<p><b>Einladung zur Jahreshauptversammlung im Vereinsheim!</b></p>"
    yield
    dress_up(s, list(s.pages.values()), lambda _, body: upload_note + body)
    upload(3)
    yield Night("an invitation is pasted into every file", 3, dates=dict(s.dates))
    upload(9)
    yield Night("everything is uploaded for one new time", 9, swap(pages[5], "18:15", "19:15"))


@site("dates", "th", semantic=False)
def clinics_with_thai_numerals(s):
    """A hospital's clinics, with a Buddhist-era date and visitor statistics in Thai numerals below their own hours."""
    pages = folder_of_articles(s, "clinic", 40, 2)
    thai = str.maketrans("0123456789", "๐๑๒๓๔๕๖๗๘๙")
    for n, page in enumerate(pages):
        page.body += table([("เวลาทำการ", "08.30 - 16.00 น."), ("โทร", f"02 419 {7000 + n}")])

    def dress(n, body):
        now = s.now()
        visits = [("วันนี้", s.requests), ("เมื่อวาน", 211 + int(s.days) * 7), ("ทั้งหมด", 90_000 + s.requests)]
        return (
            f"<div>วันที่ {now.day}/{now.month}/{now.year + 543} เวลา {now:%H.%M} น.</div><div>{body}</div>"
            f"<div>อ่าน {500 + n * 31 + int(s.days) * 9} ครั้ง</div><div>สถิติผู้เข้าชม{table(visits)}</div>"
        ).translate(thai)

    dress_up(s, pages, dress)
    yield
    yield Night("visitors come", 2)
    yield Night("a clinic closes earlier", 5, swap(pages[8], "16.00", "15.00"))
    yield Night("a clinic has a new extension", 35, swap(pages[27], "7027", "7127"))


@site("dates", "hi")
def also_read_lines_between_paragraphs(s):
    """A news site that puts a link to a fresh story, as a plain paragraph, at a changing place in each story."""
    pages = folder_of_articles(s, "desh", 60, 5)

    def dress(n, body):
        chance, parts = s.random((n, s.days)), body.split("</p>")[:-1]
        for label in ("यह भी पढ़ें", "ये भी पढ़ें")[: chance.randint(1, 2)]:
            other = chance.choice([page for page in pages if page is not pages[n]])
            parts.insert(chance.randint(1, len(parts) - 1), f"<p><strong>{label}: {other}</strong>")
        follow = "ताज़ा खबरों के लिए हमारा ऐप डाउनलोड करें।" if s.days < 4 else "हमारे व्हाट्सऐप चैनल से आज ही जुड़ें।"
        return f"<article>{'</p>'.join(parts)}</p><p><em>{follow}</em></p></article>"

    dress_up(s, pages, dress)
    yield
    yield Night("other stories are recommended", 1)
    yield Night("the closing plea changes, and so does one story", 4, correct(s, pages[17], 3))
    yield Night("a story gets an update", 6, swap(pages[44], "</p>", f"</p><p>अपडेट: {s.sentence('update')}</p>"))


@site("dates", "ar")
def classifieds_aged_in_the_dual(s):
    """Classified adverts whose age is written in words, with Arabic's singular, dual and plural forms."""
    pages = folder_of_articles(s, "ads", 56, 1)
    for n, page in enumerate(pages):
        page.body += f"<p>السعر: {4000 + n * 250} ريال</p><p>الضمان: سنة واحدة</p>"

    def ago(days):
        for size, forms in ((30, "شهر شهرين أشهر"), (7, "أسبوع أسبوعين أسابيع"), (1, "يوم يومين أيام")):
            if count := int(days // size):
                return f"قبل {count if count > 2 else ''} {forms.split()[min(count, 3) - 1]}"
        return "الآن"

    def dress(n, body):
        seen = "متصل الآن" if (n + s.days) % 3 == 0 else f"آخر ظهور {ago((n + s.days) % 6 + 1)}"
        return f"<div><span>{s.word(n % 6)}</span> · <span>{ago(n + s.days)}</span></div>{body}<div>{seen}</div>"

    dress_up(s, pages, dress)
    yield
    yield Night("a day passes", 1)
    yield Night("a price is cut", 8, swap(pages[4], "5000", "4700"))
    yield Night("a guarantee is doubled", 40, swap(pages[30], "سنة واحدة", "سنتان"))


@site("dates")
def edge_experiment_on_the_buy_box(s):
    """A shop whose edge picks one of three buy boxes for each request, before or after the product's description."""
    goods = folder_of_articles(s, "products", 54, 2)
    for n, page in enumerate(goods):
        page.body += items([f"Weight: {200 + n * 5} g", "Dishwasher safe", f"Made in {s.title(n % 7, 1)}"])
    prices = [24 + n for n in range(54)]
    arms = [
        "<button>Add to cart</button>",
        "<button>Buy it now</button><p>Free returns for 30 days, no questions asked.</p>",
        f"<button>Get yours</button>{items(['Secure checkout', 'Carbon neutral shipping', 'Loved by our customers'])}",
    ]

    def dress(n, body):
        arm = 2 if s.days > 6 else s.random((n, s.days, s.requests)).randrange(3)
        box = f'<div class="buy"><span class="money">${prices[n]}.00</span>{arms[arm]}</div>'
        return f"<div>{body}</div>{box}" if arm == 1 else f"{box}<div>{body}</div>"

    dress_up(s, goods, dress)
    yield
    yield Night("the arms are drawn again", 1)
    prices[13] += 3
    yield Night("a price rises during the test", 3, {goods[13].target})
    yield Night("the winner is shipped, and a claim is withdrawn", 7, swap(goods[40], "<li>Dishwasher safe</li>", ""))


@site("dates", "es")
def always_online_serves_last_weeks_copy(s):
    """A dated magazine whose CDN falls back for a night on an archived copy, under a notice that says so."""
    pages = folder_of_articles(s, "revista", 42)
    for n, page in enumerate(pages):
        day = s.dates[page.target] = date(2025, 2, 4) + timedelta(n * 8)
        page.head = f'<meta property="article:modified_time" content="{day}T11:00:00Z">'
    old = {page.target: (page.head, page.body) for page in pages[10:13]}
    yield
    today = (s.now() + timedelta(2)).date()
    for page in pages[10:13]:
        correct(s, page)
        page.head = f'<meta property="article:modified_time" content="{s.now() + timedelta(2):%Y-%m-%dT%H:%M:%SZ}">'
    new = {page.target: (page.head, page.body) for page in pages[10:13]}

    def serve(copies):
        for target, copy in copies.items():
            s.page(target).head, s.page(target).body = copy

    yield Night("three articles are revised", 2, set(old), dates=dict.fromkeys(old, today))
    serve(old)
    s.banner = "<div>Este sitio no está disponible ahora. Estás viendo una copia archivada.</div>"
    yield Night("the archived copy is served", 5, may_move=set(old))
    serve(new)
    s.banner = ""
    yield Night("the origin is back", 8, may_move=set(old), dates=dict.fromkeys(old, today))


@site("dates", "fr")
def moved_into_a_page_builder(s):
    """A firm's pages move from a classic theme into a builder's nested boxes, while one of them is also reworded."""
    pages = folder_of_articles(s, "prestations", 38, 4)

    def builder(_, page):
        boxes = "".join(
            f'<div class="elementor-element elementor-element-{s.random((page.target, n)).getrandbits(28):x}">'
            f'<div class="elementor-widget-container">{part}</div></div>'
            for n, part in enumerate(page.body.replace("</p>", "</p>\0").split("\0"))
        )
        menu = f'<div class="elementor-nav-menu">{items(s.menu)}</div>'
        return (
            f'<!doctype html><html lang="fr"><meta charset="utf-8"><title>{page.title} - {s.brand}</title><body>'
            f'{menu}{menu}<div class="elementor"><h2 class="elementor-heading-title">{page.title}</h2>{boxes}'
            f'<div class="elementor-element"><h2>Un projet ?</h2><p>{s.paragraph("pitch")}</p>'
            f"{link('/contact', 'Demander un devis')}</div></div></body></html>"
        )

    yield
    s.frame = builder
    yield Night("the new design, with one text reworded", 4, correct(s, pages[9]))
    yield Night("a quiet night", 5)
    yield Night("an edit in the builder", 8, correct(s, pages[25], 3))


@site("dates", "pl", semantic=False)
def sitemap_index_with_one_honest_part(s):
    """A shop with a sitemap index whose guides have true dates, and whose products have the time of asking."""
    guides, goods = folder_of_articles(s, "porady", 40), folder_of_articles(s, "sklep", 24, 2)
    true = {page.target: date(2023, 9, 4) + timedelta(n * 19) for n, page in enumerate(guides)}
    s.dates.update({**true, **dict.fromkeys(page.target for page in goods)})

    def xml(outer, inner, stamps):
        rows = "".join(f"<{inner}><loc>{s.origin}{t}</loc><lastmod>{d}</lastmod></{inner}>" for t, d in stamps.items())
        body = f'<?xml version="1.0"?><{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{rows}</{outer}>'
        return Reply(body, headers={"Content-Type": "application/xml"})

    @s.route(r"/(robots\.txt|sitemap_index\.xml|post-sitemap\.xml|product-sitemap\.xml)")
    def files(_, name):
        now = s.now().isoformat(timespec="seconds")
        if name == "robots.txt":
            rules = f"User-agent: *\nDisallow:\nSitemap: {s.origin}/sitemap_index.xml\n"
            return Reply(rules, headers={"Content-Type": "text/plain"})
        if name == "sitemap_index.xml":
            return xml("sitemapindex", "sitemap", {"/post-sitemap.xml": now, "/product-sitemap.xml": now})
        return xml("urlset", "url", true if name == "post-sitemap.xml" else {page.target: now for page in goods})

    yield
    yield Night("the crawler's clock is ten years ahead", 2, dates=true, clock_error=3650)
    yield Night("a guide and a product are corrected", 5, correct(s, guides[3]) | correct(s, goods[3]))
