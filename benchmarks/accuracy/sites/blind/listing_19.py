"""Sites of hymns, sumo, blogs, outages, books, conferences, shops, intranets and family history."""

from datetime import date, timedelta
from urllib.parse import quote, urlencode

from benchmarks.accuracy.kit import Page, form, items, link, site, table


@site("real")
def hymn_tunes_shown_as_scores(s):
    """A hymnal whose tune pages are a score's picture and a metre, each with a form to add it to a service."""
    tunes = []
    for n in range(140):
        facts = [("Meter:", ("8.6.8.6", "8.7.8.7 D", "7.7.7.7")[n % 3]), ("Key:", f"{'CDFG'[n % 4]} Major")]
        body = f'<img src="/media/score/{9100 + n}.png" alt="Score">{table(facts)}'
        body += link(f"/service/add/{n}", "Add to my service")
        tunes.append(s.add(f"/hymn/CH4/{n + 1}", f"{n + 1}. {s.word(n).upper()}", body))
    s.chain(tunes)
    s.section("/hymnal/CH4", "Church Hymnary", tunes, 50)
    s.route(r"/service/add/(\d+)")(
        lambda r, n: Page(f"Add {s.word(int(n)).upper()} to a service", form("Service name", "Date", "Add"))
    )


@site("real", "ja", semantic=False)
def sumo_records_in_circles(s):
    """A sumo database where each wrestler's tournament tab has his name as title and a row of win and loss marks."""
    wrestlers = []
    for n in range(35):
        base, name = f"/Rikishi.aspx?r={1200 + n}", s.title(n, 2)
        tabs = items([link(base, "力士情報"), *(link(f"{base}&b=2024{m:02}", f"{m}月場所") for m in range(1, 12, 2))])
        wrestlers.append(s.add(base, name, tabs + table([("部屋", s.word(n % 8)), ("体重", f"{120 + n * 2}kg")])))
        for month in range(1, 12, 2):
            chance = s.random((n, month))
            marks = chance.choices("○●", k=15)
            score = f"<p>2024年{month}月 前頭{chance.randint(1, 17)} {marks.count('○')}勝{marks.count('●')}敗</p>"
            s.add(f"{base}&b=2024{month:02}", name, tabs + score + table([range(1, 16), marks]))
    s.section("/Banzuke.aspx", "番付", wrestlers, 50)


@site("real", "fr", semantic=False)
def dotclear_keywords_of_one_post(s):
    """A Dotclear blog with its paths in the query, whose tags nearly all show a single post's opening."""
    posts, tags = [], {}
    for n in range(60):
        own = [s.word(n * 2), s.word(n * 2 + 1), s.word(500 + n % 3)]
        labels = items(link(f"/index.php?tag/{quote(word)}", word) for word in own)
        target = f"/index.php?post/2023/{n % 12 + 1:02}/{n % 27 + 1:02}/{s.slug(n)}"
        post = s.add(target, s.title(n), labels + s.prose(n) + form("Nom", "Commentaire", "Prévisualiser"))
        posts.append(f"<h2>{post}</h2><p>{s.paragraph((n, 0))}</p>")
        for word in own:
            tags.setdefault(word, []).append(posts[-1])
    for word, entries in tags.items():
        s.add(f"/index.php?tag/{quote(word)}", f"Mot-clé - {word}", "".join(entries))
    s.section("/index.php?archive", "Archives", posts, 10, "/index.php?page/{}")


@site("real")
def cachet_incidents_named_like_errors(s):
    """A Cachet status site whose short incident reports are titled with the very errors that customers saw."""
    errors = ("404 Not Found", "Service unavailable", "Login required", "502 Bad Gateway", "No search results")
    incidents = []
    for n in range(110):
        day = date(2024, 12, 20) - timedelta(n * 5)
        updates = [("Fixed", s.sentence((n, 1))), ("Investigating", s.sentence((n, 0)))]
        body = f"<p>Incident #{n + 1}, {day:%d %B %Y}. Component: {s.word(n % 7)}</p>{table(updates)}"
        body += link(f"/subscribe?incident={n + 1}", "Subscribe to updates")
        incidents.append(s.add(f"/incidents/{n + 1}", f"{errors[n % 5]} on {s.word(n % 7)}", body))
    s.section("/history", "Past incidents", incidents, 15)
    s.route("/subscribe")(lambda r: Page("Subscribe to get the updates", form("Email", "Subscribe")))
    s.tolerated.append(r"^/subscribe$")


@site("real", "ar", semantic=False)
def shamela_leaves_under_the_book_title(s):
    """A library of Arabic classics read a leaf at a time, with every leaf under its book's title and contents."""
    books = []
    for b in range(4):
        base, name = f"/book/{1670 + b}", s.title(b)
        contents = items(link(f"{base}/{n}", s.title((b, n), 5)) for n in range(1, 71, 5))
        books.append(s.add(base, name, f"<p>المؤلف: {s.title((b, 'author'))}</p>{s.prose(b, 1)}{contents}"))
        leaves = []
        for n in range(1, 71):
            text = s.sentence((b, n)) if n % 5 == 0 else s.paragraph((b, n))
            body = f'<div class="s-nav">{contents}</div><div class="nass"><p>{text}</p></div>'
            leaves.append(s.add(f"{base}/{n}", name, body + link(f"/report?book={b}&page={n}", "الإبلاغ عن خطأ")))
        s.chain(leaves)
    s.section("/category/6", "كتب الأدب", books)
    s.route("/report")(lambda r: Page("الإبلاغ عن خطأ", form("البريد الإلكتروني", "وصف الخطأ", "إرسال")))


@site("endless")
def indico_overview_weeks_between_seminars(s):
    """An Indico category whose weekly overview steps for ever and is the only way to its seminars and talks."""
    first, weeks = date(2024, 1, 1), {}
    for n in range(45):
        talks = s.articles(f"/event/{700 + n}/contributions/{{n}}/", 2, 1)
        event = s.add(f"/event/{700 + n}/", s.title(n), s.prose(n, 1) + items(talks))
        weeks[first + timedelta(weeks=n + n // 4 * 2)] = event
    s.menu.append(link(f"/category/3/overview?period=week&date={first}", "Seminars"))
    s.tolerated += [f"overview.*date={day}" for day in weeks]

    @s.route("/category/3/overview")
    def overview(r):
        day = date.fromisoformat(r.query.get("date", str(first)))
        steps = (("Previous week", -7), ("Next week", 7))
        arrows = items(link(f"?period=week&date={day + timedelta(step)}", word) for word, step in steps)
        return Page("Seminars", f"<h2>Week of {day:%d %b %Y}</h2>{arrows}<p>{weeks.get(day, 'No events')}</p>")


@site("endless", "es")
def odoo_attribute_values_pile_up(s):
    """An Odoo shop whose attribute links combine without limit and carry on into its pager."""
    goods = s.articles("/shop/{slug}-{n}", 120, 1)
    s.section("/shop", "Tienda", goods, 20, "/shop/page/{}")

    @s.route(r"/shop(?:/page/(\d+))?")
    def shop(r, number):
        page, chosen = int(number or 1), [int(v) for v in r.query.get("attrib", "").split(",") if v]
        found = [good for n, good in enumerate(goods) if not chosen or n % 15 in chosen]
        toggles = ((v, ",".join(map(str, sorted({*chosen} ^ {v})))) for v in range(15))
        facets = items(link(f"/shop?attrib={own}" if own else "/shop", s.word(v)) for v, own in toggles)
        tail = f"?{urlencode(r.query)}" if chosen else ""
        targets = ("/shop" if n == 0 else f"/shop/page/{n + 1}" for n in range((len(found) + 19) // 20))
        pager = items(link(own + tail, n + 1) for n, own in enumerate(targets))
        return Page("Tienda", facets + items(found[(page - 1) * 20 : page * 20]) + pager)


@site("endless", "pl", semantic=False)
def sharepoint_list_rows_counted_on(s):
    """A SharePoint list of orders whose next link always counts on, with a sort link over every column."""
    base, rows = "/Lists/Zarzadzenia", []
    for n in range(1, 181):
        facts = table([("Tytuł", s.sentence(n)), ("Numer", f"{n}/2024"), ("Wydział", s.word(n % 6))])
        rows.append((s.add(f"{base}/DispForm.aspx?ID={n}", f"Zarządzenia - {n}/2024", facts), s.sentence(n)))
    view = f"{base}/AllItems.aspx"
    s.menu.append(s.add(view, "Zarządzenia"))
    s.real.update(f"{view}?Paged=TRUE&p_ID={n}&PageFirstRow={n + 1}" for n in range(30, 180, 30))

    @s.route(view)
    def listing(r):
        at, order = r.number("p_ID", 0), r.query.get("SortField")
        shown = (sorted(rows, key=lambda row: row[1], reverse=order == "Modified") if order else rows)[at : at + 30]
        heads = [link(f"{view}?SortField={f}", w) for f, w in (("Title", "Tytuł"), ("Modified", "Zmodyfikowane"))]
        onward = f"{view}?Paged=TRUE&p_ID={at + 30}&PageFirstRow={at + 31}" + (f"&SortField={order}" if order else "")
        empty = "" if shown else "<p>Brak elementów do wyświetlenia w tym widoku.</p>"
        return Page("Zarządzenia", f"{table([heads, *shown])}{empty}{at + 1} - {at + 30} {link(onward, 'Następne')}")


@site("endless", "de")
def webtrees_anniversaries_of_any_year(s):
    """A webtrees genealogy whose calendar shows the same anniversaries for every year, and alone leads to people."""
    people = []
    for n in range(144):
        facts = [("Geburt", f"{n % 28 + 1}.{n % 12 + 1}.{1720 + n}", s.word(n % 9)), ("Tod", 1781 + n, s.word(n % 5))]
        people.append(s.add(f"/tree/familie/individual/I{n + 1}/{s.slug(n)}", s.title(n, 2), table(facts)))
    base = "/tree/familie/calendar/month"
    s.menu.append(s.add(base, "Kalender"))
    s.tolerated.append(r"calendar/month\?(month=\d+&year=2025|year=2025&month=\d+)$")

    @s.route(base)
    def calendar(r):
        month, year = r.number("month"), r.number("year", 2025)
        steps = [link(f"{base}?month={m}&year={year}", f"{m}.") for m in range(1, 13)]
        steps += [link(f"{base}?month={month}&year={year + step}", f"{step:+}") for step in (-1, 1)]
        born = [(n, p) for n, p in enumerate(people) if n % 12 + 1 == month and year > 1720 + n]
        rows = [(f"{n % 28 + 1}.", p, f"Geburt ({year - 1720 - n}. Jahrestag)") for n, p in born]
        return Page(f"Jahrestage im Monat {month}/{year}", items(steps) + table(rows))


@site("endless", "ko", semantic=False)
def egov_board_repeats_its_pinned_notices(s):
    """A Korean public board whose pages past the end still show the pinned notices and a link to the next page."""
    base, posts = "/cop/bbs/selectBoardList.do?bbsId=BBSMSTR_01", []
    for n in range(155):
        target = f"/cop/bbs/selectBoardArticle.do?bbsId=BBSMSTR_01&nttId={4000 + n}"
        body = table([("제목", s.title(n)), ("등록일", date(2024, 9, 1) - timedelta(n))]) + s.prose(n, 1)
        s.add(target, "공지사항", body + link(base, "목록"))
        posts.append(link(target, s.title(n)))
    s.menu.append(s.add(base, "공지사항"))
    s.real.update(f"{base}&pageIndex={n}" for n in range(2, 16))

    @s.route("/cop/bbs/selectBoardList.do")
    def board(r):
        at = r.number("pageIndex")
        rows = [(155 - n, posts[n], "관리자") for n in range(at * 10 - 5, min(at * 10 + 5, 155))]
        pinned = [("공지", post, "관리자") for post in posts[:5]]
        pager = link(base, "처음") + link(f"{base}&pageIndex={at + 1}", "다음")
        return Page(
            "공지사항", f"<p>총 150건 ({at}/15)</p>" + table(pinned + (rows or [("자료가 없습니다.",)])) + pager
        )
