"""Sites whose real pages look like junk, and sites whose junk hides real pages."""

from base64 import urlsafe_b64encode
from datetime import date, timedelta
from itertools import count

from benchmarks.accuracy.kit import Page, Reply, form, items, link, redirect, site, table


@site("real", "de", semantic=False)
def bin_days_by_street(s):
    """Each street has a page with its round's collection days, which forty other streets share."""
    days, bins = ["Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag"], ["Restmüll", "Biotonne", "Papier"]
    streets = []
    for n in range(240):
        name, tour = f"{s.word(n).capitalize()}straße", n % 6
        rows = [(kind, days[(tour + k) % 5], "alle 14 Tage") for k, kind in enumerate(bins)]
        body = f"<p>Abfuhrtermine für {name}, Bezirk {tour + 1}</p>{table(rows)}{s.prose('rules', 2)}"
        streets.append(s.add(f"/abfall/index.php?modus=termine&strasse={name}", name, body))
    s.section("/abfall/index.php", "Abfallkalender", streets, 60)

    @s.route("/abfall/index.php")
    def unknown_street(request):
        name = request.query.get("strasse")
        if name and not s.page(f"/abfall/index.php?modus=termine&strasse={name}"):
            return Page("Abfallkalender", f"<p>Diese Straße ist uns nicht bekannt.</p>{form('Straße', 'Suchen')}")
        return None


@site("real", "ko", semantic=False)
def notice_board_attachments(s):
    """A ministry's board has one title for all notices, and most say only "see the attachment"."""
    board, rows = "/cop/bbs/selectBoardArticle.do?bbsId=BBSMSTR_000000000012&menuNo=200031", []
    for n in range(180):
        subject, file = s.title(n, 5), link(f"/cmm/fms/FileDown.do?atchFileId=FILE_{n:012}", "첨부파일.hwp")
        facts = [("제목", subject), ("작성자", "총무과"), ("등록일", date(2024, 1, 2) + timedelta(n)), ("첨부", file)]
        text = s.prose(n, 1) if n % 9 == 0 else "<p>자세한 내용은 첨부파일을 참고하시기 바랍니다.</p>"
        page = s.add(f"{board}&nttId={88000 + 7 * n}", "공지사항", table(facts) + text)
        rows.append(f"{n + 1} {link(page.target, subject)} 총무과")
    listing = "/cop/bbs/selectBoardList.do?bbsId=BBSMSTR_000000000012"
    s.section(listing, "공지사항", rows[::-1], 10, listing + "&pageIndex={}")
    s.route("/cop/bbs/selectBoardArticle.do")(
        lambda request: None if request.key in s.pages else Reply("<script>history.back()</script>")
    )
    s.route("/cmm/fms/FileDown.do")(lambda _: Reply(b"HWP\0", headers={"Content-Type": "application/octet-stream"}))


@site("real", "ja")
def kanji_cards(s):
    """A character is the whole address and title, and its page is an inline drawing and four short cells."""
    cards = []
    for n in range(320):
        sign, chance = chr(0x4E00 + 23 * n), s.random(n)
        strokes = [[chance.randrange(99) for _ in range(4)] for _ in range(chance.randint(2, 14))]
        paths = "".join(f'<path d="M{a} {b}L{c} {d}"/>' for a, b, c, d in strokes)
        reading = chance.choice(["コウ", "ショウ", "シ", "カン", "トウ", "キ", "セイ", "ケン"])
        facts = [("音読み", reading), ("画数", len(strokes)), ("学年", n % 6 + 1), ("Unicode", f"U+{ord(sign):X}")]
        cards.append(s.add(f"/字/{sign}", sign, f'<svg viewBox="0 0 99 99">{paths}</svg>{table(facts)}'))
    for grade in range(6):
        s.section(f"/学年/{grade + 1}", f"小学{grade + 1}年生の漢字", cards[grade::6], 60)
    s.missing = lambda request: Page(request.path[-1], "<p>この漢字はまだ登録されていません。</p>")


@site("real", "en")
def portal_state_addresses(s):
    """A council's portal packs each page's identity in a long opaque path, and shows home for any other."""

    def address(n):
        state = urlsafe_b64encode(s.random(("state", n)).randbytes(72)).decode()
        return f"/wps/portal/council/!ut/p/z1/{state[:60]}/{state[60:]}/dz/d5/L2dBISEvZ0FBIS9nQSEh/"

    pages = [s.add(address(n), s.title(n), s.prose(n, 1 + n % 3)) for n in range(280)]
    for n, page in enumerate(pages):
        page.body += items(pages[3 * n + 1 : 3 * n + 4])
        if n:
            page.body += f"<p>Back to {pages[(n - 1) // 3]}</p>"
    s.menu.append(pages[0])
    s.missing = lambda _: s.home


@site("real", "es", semantic=False)
def ballot_boxes(s):
    """Results for every district, section and table: the same parties with other numbers, one parameter deeper."""
    parties = [s.title(("party", n), 2) for n in range(7)]

    def results(target, children):
        chance = s.random(target)
        votes = [(party, chance.randrange(40, 99) * (1 + len(children))) for party in parties]
        s.add(target, "Resultados electorales 2023", table(votes) + items(children))
        return target

    districts = []
    for d in range(1, 9):
        base, sections = f"/elecciones/res.jsp?d={d}", []
        for n in range(1, 9):
            boxes = [link(results(f"{base}&s={n}&m={box}", []), f"Mesa {box}") for box in "ABC"]
            for box in "ABC":
                page = s.page(f"{base}&s={n}&m={box}")
                page.body = f"<h2>Distrito {d}, sección {n}, mesa {box}</h2>{page.body}"
            sections.append(link(results(f"{base}&s={n}", boxes), f"Sección {n}"))
            s.page(f"{base}&s={n}").body += f"<p>Total del distrito {d}, sección {n}</p>"
        districts.append(link(results(base, sections), f"Distrito {d}"))
        s.page(base).body += f"<p>Total del distrito {d}</p>"
    s.menu.append(link(results("/elecciones/res.jsp", districts), "Elecciones"))


@site("endless", "fr", semantic=False)
def folding_tree_states(s):
    """The address names which branches of an index are unfolded, and documents show only in an open branch."""
    branches = [s.articles(f"/base.nsf/docs/{n}-{{n}}", 7, 2) for n in range(18)]
    s.real.add("/base.nsf/plan")
    s.menu.append(link("/base.nsf/plan", "Délibérations"))
    s.tolerated.append(r"/plan\?Expand=\d+$")

    @s.route("/base.nsf/plan")
    def plan(request):
        unfolded, rows = {int(n) for n in request.query.get("Expand", "").split(",") if n.isdecimal()}, []
        for n, documents in enumerate(branches):
            state = ",".join(map(str, sorted(unfolded ^ {n})))
            toggle = link("/base.nsf/plan" + (f"?Expand={state}" if state else ""), "▼" if n in unfolded else "►")
            rows.append(f"{toggle} {s.title(n)}{items(documents) if n in unfolded else ''}")
        return Page("Délibérations", items(rows))


@site("endless", "en")
def hotel_stay_dates(s):
    """Each hotel's page takes any arrival and length of stay, and adds a line with a price for them."""
    hotels = s.articles("/hotel/{slug}", 90)
    s.section("/hotels", "Hotels", hotels)

    @s.route("/hotel/.+")
    def stay(request):
        if not (hotel := s.page(request.path)):
            return None
        try:
            day = date.fromisoformat(request.query.get("checkin", "2030-06-01"))
            later, earlier = day + timedelta(1), day - timedelta(1)
        except (ValueError, OverflowError):
            return redirect(request.path)
        nights = request.number("nights", 2)
        price = s.random((request.path, day)).randint(60, 240) * nights
        choices = [("Day before", earlier, nights), ("Day after", later, nights), ("Stay longer", day, nights + 1)]
        links = [link(f"{request.path}?checkin={when}&nights={long}", text) for text, when, long in choices]
        offer = f"<p>{nights} nights from {day:%A %d %B %Y}: <b>£{price}</b></p>"
        return Page(hotel.title, hotel.body + offer + items(links))


@site("endless", "ru", semantic=False)
def who_called_numbers(s):
    """Any telephone number has a page that links to its neighbours, but few have a report from anyone."""
    reported = {4950001000 + 37 * n: n for n in range(130)}
    s.real.update(f"/nomer/{number}" for number in reported)
    s.section("/otzyvy", "Последние отзывы", [link(f"/nomer/{number}", f"+7 {number}") for number in reported])

    @s.route(r"/nomer/(\d{1,18})")
    def number_page(_, digits):
        number = int(digits)
        body = f"<p>Кто звонил с номера +7 {number}? Другие записи: 8{number}, +7 ({digits[:3]}) {digits[3:]}.</p>"
        if number in reported:
            body += f"<h2>Отзывы: 1</h2><blockquote>{s.paragraph(number, 2)}</blockquote>"
        else:
            body += "<h2>Отзывы: 0</h2><p>Об этом номере пока ничего не известно. Оставьте первый отзыв!</p>"
        near = [link(f"/nomer/{number + step}", f"+7 {number + step}") for step in (-10, -1, 1, 10) if number > 10]
        return Page(f"Номер +7 {number}", body + form("Ваш отзыв", "Отправить") + items(near))


@site("endless", "pl")
def panning_map(s):
    """A map without scripts moves and zooms by links, with a new picture each time, and marks the places in view."""
    places = s.articles("/zabytek/{slug}", 100, 2)
    s.section("/zabytki", "Zabytki", places)
    s.tolerated.append(r"^/mapa$")
    s.menu.append(link("/mapa", "Mapa"))
    for n, place in enumerate(places):
        place.body += link(f"/mapa?x={n % 10 * 3}&y={n // 10 * 3}&z=14", "Pokaż na mapie")

    @s.route("/mapa")
    def view(request):
        x, y, z = request.number("x", 0), request.number("y", 0), request.number("z", 12)
        moves = {"←": (x - 1, y, z), "→": (x + 1, y, z), "↑": (x, y + 1, z), "↓": (x, y - 1, z)}
        moves |= {"+": (x, y, min(z + 1, 18)), "-": (x, y, max(z - 1, 5))}
        arrows = " ".join(link("/mapa?x={}&y={}&z={}".format(*to), sign) for sign, to in moves.items())
        seen = [place for n, place in enumerate(places) if abs(n % 10 * 3 - x) < 3 and abs(n // 10 * 3 - y) < 3]
        return Page("Mapa", f'<img src="/kafelki/{z}/{x}/{y}.png" alt="Mapa"><p>{arrows}</p>{items(seen)}')


@site("endless", "tr", semantic=False)
def comment_actions(s):
    """Each comment has links to answer, quote and like it, the last with a fresh token; all show the post again."""
    posts, tokens = s.articles("/yazi/{slug}/", 80), count(1000)
    s.section("/blog/", "Blog", posts, 10, "/blog/sayfa/{}/")

    @s.route("/yazi/.+")
    def post(request):
        if not (page := s.page(request.path)):
            return None
        comments, first, notice = [], posts.index(page) * 5, ""
        for n in range(first, first + 5):
            like = f"?begen={n}&_wpnonce={s.random(next(tokens)).getrandbits(40):010x}"
            actions = [link(f"?replytocom={n}", "Yanıtla"), link(f"?alinti={n}", "Alıntıla"), link(like, "Beğen")]
            comments.append(f"<b>{s.word(n)}</b><p>{s.sentence(n)}</p>{' '.join(actions)}")
        if "replytocom" in request.query:
            notice = f"<h3>{s.word(request.number('replytocom'))} için bir yanıt yazın</h3>"
        elif "alinti" in request.query:
            notice = f"<textarea>[quote]{s.sentence(request.number('alinti'))}[/quote]</textarea>"
        elif "begen" in request.query:
            notice = "<p>Beğenmek için giriş yapmalısınız.</p>"
        return Page(page.title, page.body + items(comments) + notice + form("Yorum", "Gönder"))
