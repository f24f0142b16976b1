"""Sites with nights, in which true edits are mixed with changes that are no edit."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Night, Page, form, items, link, site, table


def _pages(s, target, count, body):
    """Listed pages whose body is a function of their number, called for each request."""
    pages = [s.add(target.format(n), s.title(n), lambda _, n=n: body(n)) for n in range(count)]
    s.section("/list", s.title("list"), pages, size=100)
    return pages


@site("dates", "en")
def recent_buyer_notices(s):
    """Each product says who last bought it and where, while a warranty is shortened and a colour withdrawn."""
    years, colours = dict.fromkeys(range(50), "two years"), {n: ["Black", "Sand", "Olive"] for n in range(50)}

    def body(n):
        pick = s.random((n, s.days))
        buyer = f"{s.word(pick.randrange(300)).title()} from {s.word(pick.randrange(300, 600)).title()}"
        notice = f'<div class="sales-pop">{buyer} just bought {s.title(n)}</div>'
        return f"{notice}{s.prose(n)}{items(colours[n])}<p>Guaranteed for {years[n]}.</p>"

    _pages(s, "/products/{}", 50, body)
    yield
    yield Night("other buyers", days=1)
    years[7] = "one year"
    colours[31].remove("Sand")
    yield Night("a warranty and a colour", days=2, edited={"/products/7", "/products/31"})


@site("dates", "de", semantic=False)
def fresh_job_badges(s):
    """Jobs lose their "Neu" badge and count their applicants as days pass; one salary and one contract change."""
    pay, term = {n: 38000 + n * 450 for n in range(60)}, dict.fromkeys(range(60), "unbefristet")

    def body(n):
        age = 2 + n % 9 + int(s.days)
        badge = '<span class="badge">Neu</span>' if age < 7 else ""
        line = f"<div>{badge}<span>Online seit {age} Tagen</span> <span>{age * 3 + n} Bewerbungen</span></div>"
        return line + table([("Gehalt", f"{pay[n]} €"), ("Vertrag", term[n])]) + s.prose(n)

    _pages(s, "/stelle/{}", 60, body)
    yield
    pay[12] += 2000
    yield Night("older, and a salary", days=2, edited={"/stelle/12"})
    term[40] = "befristet"
    yield Night("older, and a contract", days=6, edited={"/stelle/40"})


@site("dates", "fr")
def dates_spelled_out(s):
    """A theme starts to spell out the month in each article's byline, and then one meeting is moved by a day."""
    months = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()
    meeting = {n: 1 + n % 27 for n in range(48)}

    def body(n):
        day = date(2025, 1, 3) + timedelta(n * 7)
        shown = f"{day.day} {months[day.month - 1]} {day.year}" if s.days else f"{day:%d/%m/%Y}"
        byline = f'<p class="meta">Publié le <time datetime="{day}">{shown}</time></p>'
        return f"<article>{byline}{s.prose(n)}<p>{s.sentence(n)} Réunion le {meeting[n]} mars.</p></article>"

    _pages(s, "/actualites/{}", 48, body)
    yield
    yield Night("another format", days=1)
    meeting[9] += 1
    yield Night("a meeting", days=2, edited={"/actualites/9"})


@site("dates", "es")
def pictures_through_an_optimiser(s):
    """All pictures come to be served through a resizing address, and afterwards one house gets another picture."""
    photo = {n: s.slug(n) for n in range(45)}

    def body(n):
        source = f"/_next/image?url=%2Ffotos%2F{photo[n]}.jpg&amp;w=1080&amp;q=75"
        picture = f'<img src="{source if s.days else f"/fotos/{photo[n]}.jpg"}" alt="{s.title(n)}">'
        return f"<figure>{picture}</figure>{s.prose(n)}"

    _pages(s, "/vivienda/{}", 45, body)
    yield
    yield Night("an optimiser", days=1)
    photo[20] = "fachada-nueva"
    yield Night("a picture", days=3, edited={"/vivienda/20"})


@site("dates", "pl", semantic=False)
def columnist_boxes(s):
    """The box about a writer changes under all of her columns, while one of them loses its last sentence."""
    bios, ends = [s.paragraph(("bio", n)) for n in range(3)], {n: s.sentence(("end", n)) for n in range(75)}

    def body(n):
        box = f'<div class="autor"><img src="/a/{n % 3}.jpg"><b>{s.word(n % 3)}</b><p>{bios[n % 3]}</p></div>'
        return f"{s.prose(n)}<p>{s.sentence(n)} {ends[n]}</p>{box}"

    _pages(s, "/felieton/{}", 75, body)
    yield
    bios[1], ends[4] = s.paragraph("new bio"), ""
    yield Night("a box and a sentence", days=1, edited={"/felieton/4"})
    bios[2] += " " + s.sentence("prize")
    yield Night("another box", days=2)


@site("dates", "ru")
def riddles_in_comment_forms(s):
    """The comment form asks a sum in words that changes daily for each page, and one article changes a number."""
    words, dose = "один два три четыре пять шесть семь восемь девять".split(), dict.fromkeys(range(40), "два")

    def body(n):
        a, b = s.random((n, s.days)).sample(words, 2)
        token = f'<input type="hidden" name="sessid" value="{s.requests}">'
        riddle = form("Имя", f"Сколько будет {a} плюс {b}?", "Отправить")
        return f"{s.prose(n)}<p>Поливать {dose[n]} раза в неделю.</p>{riddle}{token}"

    _pages(s, "/sad/{}.html", 40, body)
    yield
    yield Night("other sums", days=1)
    dose[3] = "три"
    yield Night("a number in words", days=2, edited={"/sad/3.html"})


@site("dates", "ja")
def allergen_marks(s):
    """A mark moves to another cell of one dish's table, and later a second is added, under a daily ranking."""
    foods, marks = ["卵", "乳", "小麦", "えび", "そば"], {n: {n % 5} for n in range(50)}

    def body(n):
        grid = table([foods, ["●" if k in marks[n] else "－" for k in range(5)]])
        best = s.random(s.days).sample(pages, 3)
        return f"{s.prose(n, 1)}{grid}<h2>本日の人気メニュー</h2>{items(best)}"

    pages = _pages(s, "/menu/{}", 50, body)
    yield
    marks[10] = {2}
    yield Night("a mark moves", days=1, edited={"/menu/10"})
    marks[23].add(0)
    yield Night("a mark more", days=2, edited={"/menu/23"})


@site("dates", "en", semantic=False)
def browser_check_for_a_night(s):
    """A firewall answers every address with a check of the browser, and a page is edited behind it."""
    pages = s.articles("/guide/{n}", 50)
    s.section("/guides", "Guides", pages)
    yield
    usual = s.frame

    def check(request, _):
        text = f"<p>Checking your browser before accessing {request.path}</p><p>Incident {s.requests * 7919:x}</p>"
        return f"<!doctype html><title>One moment, please</title>{text}"

    s.frame = check
    pages[5].body += f"<p>{s.sentence('added')}</p>"
    yield Night("a check", days=1, held_back=True)
    s.frame = usual
    yield Night("the site again", days=2, edited={pages[5].target})


@site("dates", "tr")
def vandalised_and_restored(s):
    """A wiki page that states its date is defaced and then restored, while a poll in every page comes and goes."""
    texts = {n: s.prose(n) for n in range(40)}
    pages = _pages(
        s, "/madde/{}", 40, lambda n: f"{texts[n]}<div><b>{s.sentence(s.days)}</b>{form('Evet', 'Oy')}</div>"
    )
    for n, page in enumerate(pages):
        s.dates[page.target] = day = date(2024, 5, 1) + timedelta(n * 3)
        page.head = f'<meta property="article:modified_time" content="{day}T12:00:00Z">'
    yield
    texts[8] = f"<p>{s.sentence('rude')}</p>{s.prose(8, 1)}"
    yield Night("defaced", days=1, edited={"/madde/8"})
    texts[8] = s.prose(8)
    yield Night("restored", days=2, dates={"/madde/8": s.dates["/madde/8"]})


@site("dates", "zh", semantic=False)
def replaced_attachments(s):
    """Attachments count their downloads in the link's text, and one is replaced under the same name."""
    files = {n: f"P0202405{n:04}" for n in range(55)}

    def body(n):
        text = f"附件：{s.title(('file', n))}.pdf（已下载{n * 7 + int(s.days) * (3 + n % 5)}次）"
        return f"{s.prose(n, 2)}<p>{link(f'/upload/{files[n]}.pdf', text)}</p>"

    _pages(s, "/tzgg/t{}.shtml", 55, body)
    s.tolerated.append(r"^/upload/")
    s.route(r"/upload/.*")(lambda _: Page("PDF", headers={"Content-Type": "application/pdf"}))
    yield
    yield Night("downloads", days=1)
    files[17] = "P0202701xiuding"
    yield Night("another file", days=2, edited={"/tzgg/t17.shtml"})
