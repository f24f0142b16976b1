"""Sites with nights, in which true edits are mixed with changes that are no edit."""

import re
from datetime import date, timedelta

from benchmarks.accuracy.kit import Night, items, link, site, table


def _pages(s, target, count, body):
    """Listed pages whose body is a function of their number, called for each request."""
    pages = [s.add(target.format(n), s.title(n), lambda _, n=n: body(n)) for n in range(count)]
    s.section("/list", s.title("list"), pages, size=100)
    return pages


@site("dates", "de")
def renamed_department_trail(s):
    """A department is renamed in the trail of its thirty services, and one service's fee changes."""
    names, fee = ["Bürgeramt", "Ordnungsamt"], {n: 10 + n % 6 * 5 for n in range(60)}
    offices = [s.add(f"/amt/{n}", name, s.prose(name)) for n, name in enumerate(names)]

    def body(n):
        trail = f'<ol class="breadcrumb"><li>{s.home}</li><li>{offices[n % 2]}</li><li>{s.title(n)}</li></ol>'
        return f"{trail}{s.prose(n)}<h2>Gebühren</h2><p>{fee[n]},00 Euro</p>"

    _pages(s, "/leistung/{}", 60, body)
    yield
    offices[0].title = "Bürgerservice"
    yield Night("a name", days=1, edited={"/amt/0"})
    fee[14] += 5
    yield Night("a fee that others have", days=2, edited={"/leistung/14"})


@site("dates", "en")
def bundles_with_a_total(s):
    """Each product is offered with two others, drawn daily, and their total; one product's own price is cut."""
    price = {n: 12 + n * 3 for n in range(50)}

    def body(n):
        others = s.random((n, s.days)).sample([m for m in range(50) if m != n], 2)
        cards = items(f'<img src="/p/{m}.jpg">{pages[m]} <span>£{price[m]}.00</span>' for m in others)
        total = f"<p>Total price: £{price[n] + sum(price[m] for m in others)}.00</p>"
        own = f'<img src="/p/{n}.jpg"><p><span>£{price[n]}.00</span></p>{s.prose(n, 2)}'
        return f"{own}<section><h2>Often bought together</h2>{cards}{total}</section>"

    pages = _pages(s, "/dp/{}", 50, body)
    yield
    yield Night("other bundles", days=1)
    price[22] -= 4
    yield Night("a price", days=2, edited={"/dp/22"})


@site("dates", "pl", semantic=False)
def deprecation_notices(s):
    """A new PHP prints notices within every page for a night, and a page that was edited that night stays edited."""
    texts = {n: s.prose(n) for n in range(45)}

    def body(n):
        notice = "<br><b>Deprecated</b>: strlen(): Passing null is deprecated in <b>/var/www/{}.php</b> on line {}<br>"
        notices = "".join(notice.format(name, 40 + n % 4) for name in ("tekst", "galeria", "menu")[: 1 + n % 3])
        return (notices if s.days == 1 else "") + texts[n]

    _pages(s, "/strona.php?id={}", 45, body)
    yield
    texts[6] += f"<p>{s.sentence('new')}</p>"
    yield Night("notices and an edit", days=1, edited={"/strona.php?id=6"})
    yield Night("no notices", days=2)


@site("dates", "el")
def name_day_in_the_lead(s):
    """The day's saint opens each article's first paragraph, and one article has an accent put right."""
    word = dict.fromkeys(range(40), "ποτέ")

    def body(n):
        saint = f'<span class="eortologio">Σήμερα γιορτάζουν: {s.title(("saint", s.days), 2)}</span>'
        return f"<div>{saint}<br>{s.paragraph(n)}<br><br>{s.sentence(n, 9)[:-1]} {word[n]}.</div>{s.prose(n, 1)}"

    _pages(s, "/arthro/{}", 40, body)
    yield
    yield Night("another saint", days=1)
    word[11] = "πότε"
    yield Night("an accent", days=2, edited={"/arthro/11"})


@site("dates", "fr", semantic=False)
def entities_and_line_breaks(s):
    """A migration turns line breaks into paragraphs and accents into entities, and one page swaps two steps."""
    steps = {n: [s.paragraph((n, k), 2) for k in range(4)] for n in range(50)}

    def body(n):
        if not s.days:
            return f"<font size=2>{'<br><br>'.join(steps[n])}</font>"
        return "".join(f"<p>{step.replace('é', '&eacute;')}</p>\n" for step in steps[n])

    _pages(s, "/fiche{}.htm", 50, body)
    yield
    yield Night("a migration", days=1)
    steps[30][1:3] = steps[30][2], steps[30][1]
    yield Night("two steps swapped", days=2, edited={"/fiche30.htm"})


@site("dates", "es")
def one_surgery_moves(s):
    """Four doctors share a surgery that moves, and each page shows a next free appointment that changes daily."""
    street = {k: f"Calle {s.word(k)} {k + 3}" for k in range(15)}

    def body(n):
        pick = s.random((n, s.days))
        day = s.now() + timedelta(pick.randint(1, 9))
        free = f"<p>Próxima cita libre: {day:%d/%m} a las {pick.randint(9, 18)}:{pick.choice(['00', '30'])}</p>"
        return f"{s.prose(n, 2)}<address>{street[n % 15]}</address>{free}"

    _pages(s, "/medico/{}", 60, body)
    yield
    yield Night("other appointments", days=1)
    street[2] = "Avenida del Puerto 81"
    yield Night("a move", days=2, edited={f"/medico/{n}" for n in range(2, 60, 15)})


@site("dates", "en")
def highlighted_listings(s):
    """Code is cut into coloured spans and given a copy button, and later one flag changes its case."""
    flag = dict.fromkeys(range(42), "-r")

    def body(n):
        code = f"{s.word(n)} sync {flag[n]} ./{s.slug(n)} --jobs={n % 7 + 1}"
        if s.days:
            code = re.sub(r"[\w-]+", r'<span class="token">\g<0></span>', code)
        button = '<button class="copy">Copy</button>' if s.days else ""
        return f'{s.prose(n, 2)}<div class="highlight">{button}<pre><code>{code}</code></pre></div>'

    _pages(s, "/howto/{}/", 42, body)
    yield
    yield Night("highlighting", days=1)
    flag[19] = "-R"
    yield Night("a flag", days=2, edited={"/howto/19/"})


@site("dates", "ko")
def counted_tags_under_posts(s):
    """A post's tags show how many posts have them, so new posts touch the old; one old post is retitled."""
    total = [48]

    def body(n):
        counts = (f"#{s.word(k)} ({sum(m % size == n % size for m in range(total[0]))})" for k, size in own(n))
        return f'{s.prose(n)}<div class="tags">{items(counts)}</div>'

    def own(n):
        return [(n % 4, 4), (10 + n % 3, 3)]

    pages = _pages(s, "/post/{}", 48, body)
    yield
    total[0] += 3
    s.page("/list").body += items(s.add(f"/post/{n}", s.title(n), body(n)) for n in range(48, 51))
    yield Night("three posts", days=1, may_move={"/list"})
    pages[13].title = s.title("better")
    yield Night("a title", days=2, edited={"/post/13"}, may_move={"/list"})


@site("dates", "hi", semantic=False)
def quiet_corrections(s):
    """Stories keep their stated date when a figure is corrected, under a ticker of market prices."""
    toll = {n: 20 + n for n in range(44)}

    def body(n):
        pick = s.random(s.days)
        ticker = table([[f"{name} {pick.choice('▲▼')} {pick.randrange(9000, 80000)}" for name in ("सोना", "सेंसेक्स")]])
        return f"{ticker}<p>{s.sentence(n)} {toll[n]} {s.sentence((n, 'rest'))}</p>{s.prose(n)}"

    for n, page in enumerate(_pages(s, "/desh/{}.cms", 44, body)):
        s.dates[page.target] = day = date(2025, 2, 1) + timedelta(n * 2)
        data = f'{{"@context":"https://schema.org","@type":"NewsArticle","datePublished":"{day}T12:00:00Z"}}'
        page.head = f'<script type="application/ld+json">{data}</script>'
    yield
    yield Night("the markets", days=1)
    toll[5], toll[29] = 52, 94
    yield Night("two figures", days=2, edited={"/desh/5.cms", "/desh/29.cms"})


@site("dates", "th")
def affiliate_redirects(s):
    """Links to hotels get a new click number each day, and one review comes to point at another hotel."""
    hotel = {n: s.slug(n) for n in range(40)}

    def body(n):
        click = f"{s.random((n, s.days)).getrandbits(48):012x}"
        return f"{s.prose(n)}<p>{link(f'/go?hotel={hotel[n]}&click={click}', 'จองเลย')}</p>"

    _pages(s, "/review/{}", 40, body)
    yield
    yield Night("other numbers", days=1)
    hotel[25] = "riverside-inn"
    yield Night("another hotel", days=2, edited={"/review/25"})
