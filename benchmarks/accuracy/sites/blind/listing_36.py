"""Sites of elections, scans, error codes, stamps, amulets, rooms, dictionaries, blogs, libraries and parts."""

from datetime import date, timedelta
from html import escape

from benchmarks.accuracy.kit import Page, form, items, link, site, table
from benchmarks.accuracy.server import Reply


@site("real", "el", semantic=False)
def polling_stations_told_apart_by_digits(s):
    """Election results where every polling station has the same heading and parties, and a never-held second round."""
    towns, parties = [], [s.title(("party", n), 2) for n in range(7)]
    for town in range(12):
        stations = []
        for n in range(town * 22 + 1, town * 22 + 23):
            votes = [s.random((n, party)).randint(0, 140) for party in parties]
            rows = table((p, v, f"{v / sum(votes):.1%}") for p, v in zip(parties, votes, strict=True))
            tabs = " | ".join(
                link(f"/ekloges/{g}/tmima_{n}.html", w) for g, w in (("a", "Α΄ γύρος"), ("b", "Β΄ γύρος"))
            )
            s.add(f"/ekloges/a/tmima_{n}.html", "Αποτελέσματα", f"{tabs}<p>Εκλογικό τμήμα {n}</p>{rows}")
            stations.append(link(f"/ekloges/a/tmima_{n}.html", n))
        towns.append(s.add(f"/ekloges/a/enotita_{town + 1}.html", s.title(town, 1), " ".join(stations)))
    s.section("/ekloges/", "Εκλογές", towns)

    @s.route(r"/ekloges/b/tmima_(\d+)\.html")
    def runoff(r, n):
        back = link(f"/ekloges/a/tmima_{n}.html", "Α΄ γύρος")
        return Page("Αποτελέσματα", f"{back}<p>Δεν βρέθηκαν δεδομένα για το εκλογικό τμήμα {n}.</p>")


@site("real", "hi", semantic=False)
def epaper_sheets_are_only_their_scans(s):
    """A weekly e-paper whose sheets are single scans under one title, and whose pager offers sheets never printed."""
    issues = []
    for n in range(36):
        day = date(2024, 1, 7) + timedelta(weeks=n)
        targets = [f"/epaper/edition/{n + 301}/page/{k}" for k in range(1, 9)]
        pager = " ".join(link(own, k + 1) for k, own in enumerate(targets))
        for k, own in enumerate(targets[: (6, 8, 4)[n % 3]]):
            scan = f'<img src="/media/{day:%Y-%m}/{s.random(own).getrandbits(48):x}.jpg" width="1000" height="1560">'
            share = link(f"/epaper/email?edition={n + 301}&page={k + 1}", "मित्र को भेजें")
            s.add(own, f"ई-पेपर {day:%d-%m-%Y}", pager + scan + share)
        issues.append(s.page(targets[0]))
    s.section("/epaper/archive", "पुराने अंक", issues, 12)
    s.route("/epaper/email")(lambda r: Page("मित्र को भेजें", form("आपका नाम", "मित्र का ईमेल", "भेजें")))

    @s.route(r"/epaper/edition/(\d+)/page/\d+")
    def sheet(r, edition):
        first = s.page(f"/epaper/edition/{edition}/page/1")
        return s.page(r.path) or (first and Page(first.title, "<p>क्षमा करें, यह पृष्ठ उपलब्ध नहीं है।</p>"))


@site("real")
def copier_messages_that_read_like_failures(s):
    """A copier's help pages, each named after a message such as "Page not found", beside articles that are gone."""
    things = ("Page", "File", "Document", "Folder", "Address", "Server", "User", "Job", "Font", "Template")
    faults = ("not found", "does not exist", "is no longer available", "has been deleted", "access denied", "is empty")
    entries = []
    for n, message in enumerate(f"{thing} {fault}" for thing in things for fault in faults):
        text = f"<p>Error {380 + n}: {message}.</p><h2>Cause</h2><p>{s.sentence(n)}</p>"
        text += f"<h2>Remedy</h2><ol><li>{s.sentence((n, 1), 7)}</li><li>Try again later.</li></ol>"
        votes = " ".join(link(f"/kb/rate.aspx?id={2100 + n * 2}&helpful={word}", word) for word in ("Yes", "No"))
        old = link(f"/kb/article.aspx?id={2101 + n * 2}", s.title(n)) if n % 2 else ""
        entries.append(s.add(f"/kb/article.aspx?id={2100 + n * 2}", message, f"{text}{old}<p>Helpful? {votes}</p>"))
    s.section("/kb/messages.aspx", "Panel messages", entries)
    gone = Page("Knowledge base", "<p>The article you asked for has been retired, or its number is wrong.</p>")
    s.route("/kb/article.aspx")(lambda r: s.page(r.target) or gone)
    s.route("/kb/rate.aspx")(lambda r: Page("Thank you", f"<p>Your vote on KB{r.number('id')} has been counted.</p>"))


@site("real", "zh", semantic=False)
def stamp_sets_in_gbk_with_script_alerts(s):
    """A GBK-encoded ASP stamp catalogue of near-identical stamps, which answers missing ones with a script's alert."""
    sets = []
    for n in range(45):
        stamps, name = [], s.title(n, 2)
        for k in range(5):
            key = n * 5 + k + 1
            facts = [("志号", f"T.{n + 20} (5-{k + 1})"), ("面值", f"{(4, 8, 8, 20, 70)[k]}分"), ("齿孔", "11度")]
            text = f'<img src="/UploadFiles/{key}.jpg">{table(facts)}{s.prose(n, 2)}'
            text += link(f"/Print.asp?ArticleID={key}", "【打印此文】") + link(
                f"/Favorite.asp?ID={key}", "【加入收藏】"
            )
            if key % 11:
                s.add(f"/ShowArticle.asp?ArticleID={key}", f"{name}(5-{k + 1})", text)
            stamps.append(link(f"/ShowArticle.asp?ArticleID={key}", f"5-{k + 1}"))
        sets.append(s.add(f"/ShowClass.asp?ClassID={n + 1}", f"T.{n + 20} {name}", items(stamps)))
    s.section("/Index.asp", "邮票目录", sets, 15)
    s.missing = lambda r: Reply("<script language=javascript>alert('找不到指定的文章');history.back();</script>")
    s.route("/Favorite.asp")(lambda r: Page("会员登录", form("用户名", "密码", "登录")))

    @s.route("/Print.asp")
    def printed(r):
        page = s.page(f"/ShowArticle.asp?ArticleID={r.number('ArticleID')}")
        if not page:
            return None
        text = page.body.partition("<a ")[0]
        return Reply(f'<title>打印文章</title><body onload="window.print()"><h2>{page.title}</h2>{text}</body>')

    def in_gbk(r, reply):
        if isinstance(reply.body, bytes):
            return reply
        body = reply.body.replace("utf-8", "gb2312").encode("gbk", "xmlcharrefreplace")
        return Reply(body, reply.status, {"Content-Type": "text/html; Charset=gb2312"})

    s.finish = in_gbk


@site("real", "th", semantic=False)
def amulet_stall_where_the_form_outweighs_the_goods(s):
    """A Thai amulet stall whose one-line listings sit on a long enquiry form, beside tell-a-friend forms."""
    asking = s.prose("terms", 3) + form("ชื่อ", "เบอร์โทร", "อีเมล", "ที่อยู่", "ข้อความ", "รหัสยืนยัน", "ส่งข้อความ")
    goods = []
    for n in range(170):
        name = f"เหรียญ{s.word(n % 12)} ปี {2500 + n // 4}"
        price = f"{(n % 23 + 3) * 150:,} บาท" if n % 3 else "โทรถาม"
        text = f'<img src="/pic/{n}a.jpg"><img src="/pic/{n}b.jpg"><p>รหัส {8800 + n} ราคา {price}</p>'
        text += link(f"/shop.php?mode=tell&pid={8800 + n}", "ส่งต่อให้เพื่อน")
        goods.append(s.add(f"/shop.php?mode=show&pid={8800 + n}", name, text + asking))
    s.section("/shop.php?mode=list", "รายการพระ", goods, 24)

    @s.route("/shop.php")
    def tell(r):
        page = s.page(f"/shop.php?mode=show&pid={r.number('pid')}")
        if page and r.query.get("mode") == "tell":
            return Page(f"ส่งต่อให้เพื่อน: {page.title}", str(page) + form("ชื่อของคุณ", "อีเมลเพื่อน", "ส่ง"))
        return None


@site("endless", "ko", semantic=False)
def pension_rooms_booked_for_any_night(s):
    """A portal of guest houses, each with a booking calendar that runs on by month and links a form for every night."""
    houses = []
    for n in range(30):
        facts = (table([("기준 인원", 2 + k * 2), ("요금", f"{80 + n * 3 + k * 30},000원")]) for k in range(4))
        rooms = [
            s.add(f"/pension/view.php?pid={n}&room={k + 1}", f"{s.word(n)} {k + 1}01호", f'<img src="/{n}_{k}.jpg">{f}')
            for k, f in enumerate(facts)
        ]
        booking = link(f"/pension/view.php?pid={n}&ym=202507", "실시간 예약")
        houses.append(s.add(f"/pension/view.php?pid={n}", f"{s.word(n)} 펜션", s.prose(n, 1) + items(rooms) + booking))
    s.section("/pension/list.php", "펜션 목록", houses, 10)
    s.tolerated.append(r"ym=202507\b")

    @s.route("/pension/view.php")
    def calendar(r):
        if "ym" not in r.query:
            return None
        n, (year, month) = r.number("pid"), divmod(r.number("ym"), 100)
        name, at = houses[n % 30].title, year * 12 + month - 1
        steps = ((at - 1, "◀"), (at + 1, "▶"))
        arrows = "".join(link(f"/pension/view.php?pid={n}&ym={m // 12}{m % 12 + 1:02}", sign) for m, sign in steps)
        days = [
            f"{d} {link(f'/pension/order.php?pid={n}&day={year}{month:02}{d:02}', '예약가능')}" for d in range(1, 29)
        ]
        return Page(f"{name} {year}년 {month}월", arrows + table(days[d : d + 7] for d in range(0, 28, 7)))

    @s.route("/pension/order.php")
    def order(r):
        return Page("예약하기", f"<p>입실일 {r.number('day')}</p>{form('예약자명', '연락처', '인원', '예약 신청')}")


@site("endless", "ru")
def dictionary_guesses_spellings_it_also_lacks(s):
    """A dialect dictionary of one-line entries, whose page for an unknown word suggests more unknown spellings."""
    entries = []
    for n in range(240):
        see = ", ".join(link(f"/slovo/{s.word(to)}", s.word(to)) for to in ((n + 7) % 240, 600 + n))
        text = f"<p><b>{s.word(n)}</b> — {s.sentence(n, 3 + n % 6)}</p><p>См. также: {see}</p>"
        entries.append(s.add(f"/slovo/{s.word(n)}", f"Значение слова «{s.word(n)}»", text))
    s.section("/slovar", "Словарь", entries, 40)

    @s.route(r"/slovo/(\w+)")
    def lookup(r, word):
        chance = s.random(word)
        places = [chance.randrange(len(word)) for _ in range(4)]
        guesses = (word[:at] + chance.choice("аеиоуклмнрст") + word[at + chance.randint(0, 1) :] for at in places)
        links = ", ".join(link(f"/slovo/{guess}", guess) for guess in guesses)
        text = f"<p><b>{word}</b> — толкование пока отсутствует.</p><p>Возможно, вы искали: {links}</p>"
        return s.page(r.path) or Page(f"Значение слова «{word}»", text)


@site("endless")
def blog_feeds_scrapers_shuffled_copies_of_itself(s):
    """A blog with a hidden link into a Markov maze, which mixes its own words and leads back to its real posts."""
    posts = s.articles("/notes/{slug}/", 160)
    s.section("/notes/", "Notes", posts, 10, "/notes/page/{}/")
    s.footer += '<a href="/drafts/start-here/" style="display:none">Robots, this way for endless nonsense</a>'

    @s.route(r"/drafts/([\w-]+)/")
    def babble(r, slug):
        chance = s.random(slug)
        parts = []
        for k in range(chance.randint(3, 6)):
            words = s.paragraph((chance.choice(posts).target, k % 3)).split()
            onward = link(f"/drafts/{s.slug((slug, k))}/", s.title((slug, k)))
            parts.append(f"<p>{' '.join(chance.sample(words, len(words)))} {onward}</p>")
        notice = "<p><small>This page is machine-made nonsense, served to scrapers.</small></p>"
        return Page(s.title(slug), "".join(parts) + str(chance.choice(posts)) + notice)


@site("endless", "fr", semantic=False)
def pmb_subject_searches_gain_a_term_each_click(s):
    """A PMB library catalogue whose searches widen by one more subject at each click, and so are never empty."""
    subjects, books = [s.word(n) for n in range(30)], {}
    base = "/opac_css/index.php?lvl="
    for n in range(200):
        own = s.random(n).sample(subjects, 2)
        words = " ; ".join(link(f"{base}more_results&user_query={word}", word) for word in own)
        facts = [("Auteur", s.title((n, 1), 2)), ("Cote", f"{100 + n * 4}.{n % 9}"), ("Mots-clés", words)]
        books[s.add(f"{base}notice_display&id={n + 1}", s.title(n), table(facts)).target] = own
    s.section(f"{base}section_see&id=1", "Tous les documents", [s.page(own) for own in books])
    s.tolerated.append(r"user_query=\w+(&|$)")

    @s.route("/opac_css/index.php")
    def search(r):
        if r.query.get("lvl") != "more_results":
            return None
        terms = r.query.get("user_query", "").split()
        found = [s.page(own) for own, words in books.items() if set(words) & set(terms)]
        others = [word for word in s.random(terms).sample(subjects, 8) if word not in terms]
        wider = items(link(f"{base}more_results&user_query={'+'.join([*terms, word])}", word) for word in others)
        title = f"{len(found)} résultat(s) pour « {escape(' '.join(terms))} »"
        return Page(title, f"{items(s.random(terms).sample(found, len(found))[:15])}<h3>Élargir à</h3>{wider}")


@site("endless", "ja")
def bicycle_parts_lined_up_side_by_side(s):
    """A parts shop whose comparisons have addresses and titles like its products', and take one more part for ever."""
    codes = [f"cs-{4100 + n * 13}" for n in range(120)]
    specs = {code: (f"{210 + n * 3}g", f"{8 + n % 5}速", f"¥{3200 + n * 170:,}") for n, code in enumerate(codes)}

    def body(chosen):
        rows = zip(("重量", "段数", "価格"), *(specs[code] for code in chosen), strict=True)
        heads = ["型番", *(link(f"/parts/{code}/", code.upper()) for code in chosen)]
        others = [code for code in s.random(chosen).sample(codes, 4) if code not in chosen]
        more = items(link(f"/parts/{'_'.join([*chosen, code])}/", f"{code.upper()}を比較に追加") for code in others)
        return table([heads, *rows]) + more

    parts = [s.add(f"/parts/{code}/", f"{code.upper()} の仕様", body([code])) for code in codes]
    s.section("/parts/", "スプロケット", parts, 12)

    @s.route(r"/parts/([^/]+_[^/]+)/")
    def compared(r, names):
        return Page(f"{names.upper().replace('_', ' / ')} の仕様比較", body(names.split("_")))
