"""Sites with slight pages that are real, and sites with many addresses that are no pages."""

from datetime import date, timedelta
from urllib.parse import quote

from benchmarks.accuracy.kit import Page, Reply, form, items, link, site, table


@site("real", "ja", semantic=False)
def postcodes_of_districts(s):
    """A district's page is its postcode and its name, both of which its link gave, above a long shared note."""
    towns = []
    for t in range(8):
        town, districts = f"{s.word(t)}市", []
        for n in range(35):
            code, name = f"{310 + t}-{n * 7 + 11:04}", s.word(50 + t * 35 + n)
            facts = table([("郵便番号", code), ("市区町村", link(f"/city/{t}", town)), ("町域", name)])
            districts.append(s.add(f"/zip/{code}", f"〒{code} {name}", facts + s.prose("note", 4)))
        towns.append(s.paged(f"/city/{t}", town, districts, 50)[0])
    s.section("/city", "市区町村", towns)


@site("real", "de")
def typo3_news_details(s):
    """News items are the list's address with four more parameters and its title, and the list has each in full."""
    entries = []
    for n in range(150):
        target = (
            f"/aktuelles?tx_news_pi1[action]=detail&tx_news_pi1[controller]=News&tx_news_pi1[news]={n * 3 + 40}"
            f"&cHash={s.random(n).getrandbits(128):032x}"
        )
        text = f"<h3>{s.title(n)}</h3><p>{s.paragraph(n, 2)}</p>"
        s.add(target, "Aktuelles", text + link("/aktuelles", "Zurück"))
        entries.append(text + link(target, "Weiterlesen"))
    s.section("/aktuelles", "Aktuelles", entries, 10, "/aktuelles?tx_news_pi1[currentPage]={}")


@site("real", semantic=False)
def pipermail_quoted_replies(s):
    """A mailing list's replies have their thread's subject and quote all that went before, adding one line."""
    firsts = []
    for t in range(30):
        quoted, messages = [], []
        for n in range(8):
            own = [s.sentence((t, n, k)) for k in range(1 if n else 12)]
            quoted = own + [f"&gt; {line}" for line in quoted]
            body = f"<b>{s.word(n % 3)}</b> <i>{t + 1} March 2019 1{n}:04</i><pre>" + "\n".join(quoted) + "</pre>"
            messages.append(s.add(f"/pipermail/users/2019-March/{t * 8 + n:06}.html", f"[users] {s.title(t)}", body))
        s.chain(messages)
        firsts.append(messages[0])
    s.section("/pipermail/users/2019-March/thread.html", "March 2019 by thread", firsts, 50)


@site("real", "pl")
def roll_call_votes(s):
    """Each vote lists the same sixty members with one of three words, and is reached from the vote before."""
    sittings = []
    for sitting in range(1, 6):
        votes = []
        for n in range(1, 61):
            chance = s.random((sitting, n))
            rows = [(s.title(m, 2), chance.choice(["Za", "Przeciw", "Wstrzymał się"])) for m in range(60)]
            target = f"/agent.xsp?symbol=glosowania&posiedzenie={sitting}&glosowanie={n}"
            votes.append(s.add(target, f"Głosowanie nr {n} na {sitting}. posiedzeniu", table(rows)))
        s.chain(votes)
        sittings.append(votes[0])
    s.section("/glosowania", "Głosowania", sittings)
    s.route(r"/agent\.xsp")(lambda r: s.page(r.target) or Page("Głosowanie", "<p>Brak danych.</p>"))


@site("real", "ko", semantic=False)
def gnuboard_posts_over_list(s):
    """A short post is its board's address plus a number, and the board's whole list stands again beneath it."""
    for board in ("notice", "free", "qna"):
        base = f"/bbs/board.php?bo_table={board}"
        posts = [s.add(f"{base}&wr_id={n}", s.title(board), "") for n in range(1, 76)]
        rows = [f"{link(p.target, s.title(p.target))} 관리자 03-{n % 28 + 1:02}" for n, p in enumerate(posts)]
        lists = s.section(base, s.title(board), rows, 25)
        for n, post in enumerate(posts):
            post.body = f"<h2>{s.title(post.target)}</h2><div>{s.sentence(post.target)}</div>{lists[n // 25].body}"


@site("endless", "en")
def koha_record_views(s):
    """Each library record is there again as MARC and ISBD, and has forms to reserve and to tag it."""
    base, books = "/cgi-bin/koha/opac-", []
    for n in range(1, 141):
        tools = items(
            link(f"{base}{v}.pl?biblionumber={n}", v) for v in ("MARCdetail", "ISBDdetail", "reserve", "tags")
        )
        body = table([("Author", s.title(("by", n), 2)), ("Year", 1870 + n), ("Summary", s.sentence(n))])
        books.append(s.add(f"{base}detail.pl?biblionumber={n}", s.title(n), body + tools))
    s.section("/catalogue", "Catalogue", books)
    s.tolerated.append("MARCdetail")

    @s.route(base + r"(MARCdetail|ISBDdetail|reserve|tags)\.pl")
    def view(request, kind):
        n = request.number("biblionumber")
        if not 1 <= n <= 140:
            return None
        title, author, back = s.title(n), s.title(("by", n), 2), link(books[n - 1].target, "Normal view")
        if kind == "MARCdetail":
            return Page(
                title, table([("100", author), ("245", title), ("260", 1870 + n), ("520", s.sentence(n))]) + back
            )
        if kind == "ISBDdetail":
            return Page(title, f"<p>{author}. {title}. - {1870 + n}.</p><p>{s.sentence(n)}</p>{back}")
        return Page("Log in to your account", form("Card number", "Password", "Log in"))


@site("endless", "es")
def embed_cards_and_comment_pages(s):
    """Each post has a card for embedding, and a comment pager that shows the same post under any number."""
    posts = s.articles("/{slug}/", 100)
    s.section("/blog/", "Blog", posts, 10, "/blog/page/{}/")
    texts = {post.target: post.body for post in posts}
    for post in posts:
        post.body += link(f"{post.target}embed/", "Insertar") + link(f"{post.target}comment-page-2/", "Más comentarios")

    @s.route(r"(/[^/]+/)(?:embed|comment-page-(\d+))/")
    def view(_, target, n):
        if target not in texts:
            return None
        post = s.page(target)
        if n:
            return Page(post.title, texts[target] + link(f"{target}comment-page-{int(n) + 1}/", "Más comentarios"))
        return Reply(f"<title>{post.title}</title><p>{post}</p><p>{s.paragraph((target, 0))[:110]}… </p>")


@site("endless", "ru", semantic=False)
def bitrix_exit_notices(s):
    """Every outgoing link passes through a warning that names where it leads."""
    firms = s.articles("/company/{n}/", 110, 2)
    s.section("/company/", "Компании", firms, 20, "/company/?PAGEN_1={}")
    for firm in firms:
        for k in range(4):
            goto = quote(f"https://{s.slug((firm.target, k))}.example/", safe="")
            firm.body += link(f"/bitrix/redirect.php?event1=out&goto={goto}", s.title((firm.target, k), 2))

    @s.route(r"/bitrix/redirect\.php")
    def leaving(request):
        goto = quote(request.query.get("goto", ""), safe=":/")
        host = goto.removeprefix("https://").strip("/")
        return Page(
            f"Переход на {host}", f"<p>Вы покидаете сайт и переходите на <b>{host}</b>.</p>{s.prose('exit', 1)}"
        )


@site("endless", "tr")
def newspaper_days_show_latest(s):
    """A paper's archive has a page for any day, and a day without stories shows the newest ones under its date."""
    first, days = date(2024, 3, 1), {}
    for n in range(40):
        day = first + timedelta(n)
        days[day] = s.articles(f"/haber/{n}-{{slug}}", 4, 2)
        s.real.add(f"/arsiv/{day}")
    last = max(days)
    s.menu.append(link(f"/arsiv/{last}", "Arşiv"))

    @s.route(r"/arsiv/([12]\d{3}-\d\d-\d\d)")
    def archive(_, text):
        try:
            day = date.fromisoformat(text)
        except ValueError:
            return None
        steps = link(f"/arsiv/{day - timedelta(1)}", "Önceki gün") + link(f"/arsiv/{day + timedelta(1)}", "Sonraki gün")
        note = "" if day in days else "<p>Bu tarihte haber yok. Son haberler:</p>"
        stories = items(f"{p}<p>{s.sentence(((p.target, 0), 0))}</p>" for p in days.get(day, days[last]))
        return Page(f"{day:%d.%m.%Y} haberleri", note + stories + steps)


@site("endless", "fr", semantic=False)
def quantity_steppers(s):
    """A product's plus and minus are links, which show it again with another quantity, total and weight."""
    goods = s.articles("/produit/{n}", 90, 2)
    s.section("/boutique", "Boutique", goods)

    @s.route(r"/produit/(\d+)")
    def product(request, n):
        if not (page := s.page(request.path)):
            return None
        count = max(request.number("qte"), 1)
        fewer = link(page.target + (f"?qte={count - 1}" if count > 2 else ""), "-")
        sums = table([("Quantité", count), ("Total", f"{count * (int(n) + 4)},00 €"), ("Poids", f"{count * 250} g")])
        free = "<p>Livraison offerte !</p>" if count * (int(n) + 4) > 120 else "<p>Livraison : 6,90 €</p>"
        return Page(page.title, page.body + sums + free + fewer + link(f"{page.target}?qte={count + 1}", "+"))
