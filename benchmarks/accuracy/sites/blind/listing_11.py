"""Reference works, galleries, forums, councils and booking systems with thin real pages or endless empty ones."""

import calendar
import unicodedata
from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, form, items, link, redirect, site, table


@site("real", "en", semantic=False)
def unicode_character_sheets(s):
    """A Unicode reference whose pages differ only in a letter, its name and its codes."""
    for block, first in (("Greek", 0x3B1), ("Cyrillic", 0x430), ("Armenian", 0x561), ("Georgian", 0x10D0)):
        sheets = []
        for code in range(first, first + 24):
            char, own = chr(code), f"/info/unicode/char/{code:04x}/index.htm"
            rows = [("Block", block), ("Category", "Letter, Lowercase [Ll]"), ("HTML entity", f"&amp;#{code};")]
            rows += [("UTF-8 (hex)", char.encode().hex(" ")), ("UTF-16 (decimal)", code), ("Mirrored", "N")]
            tools = link(f"/about/feedback.htm?url={own}", "Report a mistake")
            title = f"Unicode Character '{unicodedata.name(char)}' (U+{code:04X})"
            sheets.append(s.add(own, title, f'<p style="font-size:90px">{char}</p>{table(rows)}{tools}'))
        s.chain(sheets)
        s.section(f"/info/unicode/block/{block.lower()}/list.htm", f"Characters in the {block} block", sheets, 50)
    s.route(r"/about/feedback\.htm")(lambda _: Page("Feedback", form("Your email", "Message", "Send")))


@site("real", "ja")
def rubbish_sorting_dictionary(s):
    """A city's A to Z of rubbish, where each item has a page with one of five standard instructions."""
    kinds = ["燃やすごみ", "燃やさないごみ", "粗大ごみ", "資源プラスチック", "市では収集できません"]
    pages, base = [], "/kurashi/gomi/bunbetsu"
    for n in range(240):
        kind = s.random(n).choice(kinds)
        rows = [("品目", s.word(n)), ("分別区分", kind), ("出し方", s.sentence(kind))]
        survey = "<h2>このページは役に立ちましたか</h2>" + form("役に立った", "役に立たなかった", "ご意見", "送信")
        ask = link(f"/cgi-bin/contacts/G0410?page_id={1004000 + n}", "お問い合わせ専用フォーム")
        office = f"<h2>このページに関するお問い合わせ</h2><p>環境部 ごみ減量課 電話 042-000-1234</p>{ask}"
        pages.append(s.add(f"{base}/{1004000 + n}.html", s.word(n), table(rows) + survey + office))
    rows = [s.add(f"{base}/list{n}.html", f"{kana}行", items(pages[n::8])) for n, kana in enumerate("あかさたなはまや")]
    s.section(f"{base}/index.html", "ごみ分別辞典", rows)
    s.route("/cgi-bin/contacts/G0410")(lambda _: Page("お問い合わせ入力", form("氏名", "メール", "内容", "確認画面へ")))


@site("real", "ru", semantic=False)
def coppermine_albums_and_ecards(s):
    """A Coppermine gallery of uncaptioned photographs, with e-cards, ratings and sorted thumbnails."""
    albums = []
    for album in range(1, 7):
        shots, thumbs, name = [], [], s.title(album, 2)
        for pid in range(album * 30, album * 30 + 24):
            own, folder = f"/displayimage.php?album={album}&pid={pid}", f"/albums/userpics/1000{album}"
            stars = "".join(link(f"/ratepic.php?pic={pid}&rate={n}", "★") for n in range(1, 4))
            card = link(f"/ecard.php?album={album}&pid={pid}", "Отправить как открытку")
            body = table([[f"ФАЙЛ {pid % 30 + 1}/24", card], [f'<img src="{folder}/normal_DSC{pid}.jpg" alt="">']])
            shots.append(s.add(own, name, body + stars))
            thumbs.append(link(own, f'<img src="{folder}/thumb_DSC{pid}.jpg" alt="">'))
        s.chain(shots)
        own = f"/thumbnails.php?album={album}"
        sorts = " ".join(link(f"{own}&sort={o}", "+-"[o[1] == "d"]) for o in ("ta", "td", "na", "nd", "da", "dd"))
        albums.append(s.add(own, name, lambda r, t=thumbs, o=sorts: o + items(order(r, t))))

    def order(request, thumbs):
        by = request.query.get("sort")
        return s.random(by).sample(thumbs, len(thumbs)) if by else thumbs

    s.section("/index.php?cat=1", "Список альбомов", albums)
    s.route(r"/ecard\.php")(lambda _: Page("Отправить открытку", form("Ваше имя", "Кому", "Приветствие", "Отправить")))
    s.route(r"/ratepic\.php")(lambda _: Page("Информация", "<p>Ваш голос принят.</p>"))


@site("real", "de")
def woltlab_threads_in_the_query(s):
    """A WoltLab forum whose paths lie in the query string, with jumps to posts and members-only profiles."""
    threads = []
    for n in range(1, 121):
        own = f"/index.php?thread/{n}-{s.slug(n)}/"
        posts = "".join(
            f"<article>{link(f'/index.php?user/{(n + k * 7) % 60}-mitglied/', s.word((n + k * 7) % 60))} "
            f"{link(f'{own}&postID={n * 10 + k}', f'#{k + 1}')}<p>{s.paragraph((n, k), 1 + n % 2)}</p></article>"
            for k in range(1 + n % 4)
        )
        page = s.add(own, s.title(n), posts, head=f'<link rel="canonical" href="{s.origin}{own}">')
        threads.append(f"{page} {link(f'{own}&action=lastPost', 'Zum letzten Beitrag springen')}")
    for n in range(4):
        own = f"/index.php?board/{n + 1}-{s.slug(-n - 1)}/"
        s.section(own, s.title(("board", n), 2), threads[n::4], later=own + "&pageNo={}")

    @s.route(r"/index\.php")
    def controller(request):
        name = next(iter(request.query), "")
        if name.startswith("user/"):
            words = "<p>Der Zutritt zu dieser Seite ist Ihnen leider verwehrt. Bitte melden Sie sich an.</p>"
            return Page("Zugriff verweigert", words + form("Benutzername", "Kennwort", "Anmelden"))
        return redirect(f"/index.php?{name}") if "action" in request.query else None


@site("real", "fr", semantic=False)
def spip_briefs_and_keywords(s):
    """A SPIP site of articles, one-line news items and keywords that mostly have one article."""
    articles = []
    for n in range(1, 71):
        page = s.add(f"/spip.php?article{n}", s.title(n), s.prose(n))
        word = s.add(f"/spip.php?mot{n}", s.word(n), f"<h2>Articles</h2>{items([page])}")
        page.body += f"<p>Mots-clés : {word}</p>" + link(f"/spip.php?page=forum&id_article={n}", "Répondre")
        page.body += link(f"/spip.php?page=imprimer&id_article={n}", "Version imprimable")
        page.body += link(f"/spip.php?page=login&url=spip.php%3Farticle{n}", "Se connecter")
        articles.append(page)
    briefs = [s.add(f"/spip.php?breve{n}", s.title(("b", n)), f"<p>{s.sentence(n, 9)}</p>") for n in range(1, 41)]
    s.section("/spip.php?rubrique1", "Vie locale", articles, 100)
    s.section("/spip.php?rubrique2", "En bref", briefs, 100)

    @s.route(r"/spip\.php")
    def skeleton(request):
        kind, n = request.query.get("page"), request.number("id_article")
        if kind == "forum":
            about = f"<p>En réponse à : {s.title(n)}</p><p>Ce forum est modéré a priori.</p>"
            return Page("Un message, un commentaire ?", about + form("Titre", "Votre message", "Prévisualiser"))
        if kind == "imprimer":
            return Page(s.title(n), s.prose(n) + "<script>window.print()</script>")
        return Page("Identification", form("Login", "Mot de passe", "Valider")) if kind == "login" else None


@site("endless", "en")
def tribe_day_views_between_events(s):
    """A WordPress events calendar whose day view steps through empty days for ever in each category."""
    first = date(2026, 3, 2)
    events = {first + timedelta(n * 3): page for n, page in enumerate(s.articles("/event/{slug}/", 70, 2))}
    s.section("/events/", "Events", list(events.values()), 10, "/events/list/page/{}/")
    for n, kind in enumerate(("music", "family")):
        own = f"/events/category/{kind}/"
        s.menu.append(s.add(own, kind.title(), items(list(events.values())[n::2]) + link(f"{own}day/{first}/", "Day")))
    for n, day in enumerate(events):
        s.tolerated.append(f"/{('music', 'family')[n % 2]}/day/{day}/$")

    @s.route(r"/events/category/(music|family)/day/([12]\d{3}-\d\d-\d\d)/")
    def day_view(_, kind, text):
        day, base = date.fromisoformat(text), f"/events/category/{kind}/day"
        steps = link(f"{base}/{day - timedelta(1)}/", "Previous Day") + link(
            f"{base}/{day + timedelta(1)}/", "Next Day"
        )
        if day in events and (day - first).days // 3 % 2 == (kind == "family"):
            body = items([events[day]])
        else:
            body = f"<p>No events scheduled for {day:%B %d, %Y}. Jump to the {link('/events/', 'upcoming events')}.</p>"
        return Page(f"{kind.title()} events for {day:%B %d, %Y}", form("Search for events", "Find") + body + steps)


@site("endless", "de", semantic=False)
def sessionnet_meetings_behind_months(s):
    """A council information system whose meetings are found only by leafing through an unbounded calendar."""
    months = {}
    for n in range(90):
        when = divmod(2025 * 12 + n // 5 + (n >= 35), 12)
        title = f"{('Rat', 'Bauausschuss', 'Schulausschuss')[n % 3]} - {3 + n % 5 * 5:02}.{when[1] + 1:02}.{when[0]}"
        agenda = table((f"Ö {k + 1}", s.title((n, k), 5)) for k in range(4))
        months.setdefault(when, {})[3 + n % 5 * 5] = s.add(f"/bi/si0057.php?__ksinr={4100 + n}", title, agenda)

    def address(count):
        return f"/bi/si0040.php?__cjahr={count // 12}&__cmonat={count % 12 + 1}&__canz=1"

    s.real.update(address(year * 12 + month) for year, month in months)
    s.tolerated.append(r"__cjahr=2025&__cmonat=8&")
    s.menu.append(link(address(2026 * 12 + 6), "Sitzungskalender"))

    @s.route(r"/bi/si0040\.php")
    def month_view(request):
        year, month = request.number("__cjahr", 2026), (request.number("__cmonat") - 1) % 12
        start, days = calendar.monthrange(2000 + year % 400, month + 1)
        names, held = ("Mo", "Di", "Mi", "Do", "Fr", "Sa", "So"), months.get((year, month), {})
        rows = ((names[(start + d) % 7], d + 1, held.get(d + 1, "")) for d in range(days))
        steps = link(address(year * 12 + month - 1), "Voriger Monat") + link(address(year * 12 + month + 1), "»")
        return Page(f"Sitzungskalender {month + 1:02}/{year}", steps + table(rows))


@site("endless", "fr", semantic=False)
def grr_rooms_free_every_day(s):
    """A town's halls with a GRR booking planner, in which every free hour of every day links to a login."""
    halls = s.articles("/salles/{slug}", 18, 2)
    s.section("/salles", "Salles municipales", halls)
    s.section("/actualites", "Actualités", s.articles("/actualites/{slug}", 60))
    for n, hall in enumerate(halls):
        hall.body += link(f"/grr/day.php?year=2027&month=1&day=4&room={n}", "Voir les disponibilités")
    s.tolerated.append(r"day\.php\?year=2027&month=1&day=4&room=\d+$")

    def query(day, room):
        return f"year={day.year}&month={day.month}&day={day.day}&room={room}"

    @s.route(r"/grr/day\.php")
    def planner(request):
        day, room = date(*(request.number(k) for k in ("year", "month", "day"))), request.number("room") % 18
        slots = ((f"{h}h00", link(f"/grr/edit_entry.php?{query(day, room)}&hour={h}", "+")) for h in range(8, 20, 2))
        steps = link(f"day.php?{query(day - timedelta(1), room)}", "Aller au jour précédent")
        steps += link(f"day.php?{query(day + timedelta(1), room)}", "Aller au jour suivant")
        return Page(f"{halls[room].title} - Réservations du {day:%d/%m/%Y}", steps + table(slots))

    s.route(r"/grr/edit_entry\.php")(lambda r: redirect(f"/grr/login.php?url={r.target.replace('&', '%26')}"))
    s.route(r"/grr/login\.php")(lambda _: Page("Identification", form("Identifiant", "Mot de passe", "OK")))


@site("endless", "zh", semantic=False)
def maccms_dashed_filter_slots(s):
    """A MacCMS film site whose filters and orders fill dashed slots of one file name under one title."""
    slots = [
        ["大陆", "香港", "美国", "韩国", "日本"],
        ["time", "hits", "score"],
        ["喜剧", "爱情", "动作", "科幻", "剧情"],
    ]
    slots += [list("ABCDEFGHJKLM"), [str(year) for year in range(2014, 2027)]]
    films = []
    for n, page in enumerate(s.articles("/voddetail/{n}.html", 150, 1)):
        facts = [s.random((n, k)).choice(values) for k, values in enumerate(slots)]
        page.body = f'<img src="/upload/vod/{n}.jpg"><p>{facts[4]} / {facts[0]} / {facts[2]}</p>{page.body}'
        films.append((page, facts))
    for page in s.section("/vodtype/1.html", "电影", [page for page, _ in films], 30, "/vodtype/1-{}.html"):
        page.body += link("/vodshow/1-----.html", "筛选")
    s.tolerated.append(r"/vodshow/1-----\.html$")

    @s.route(r"/vodshow/1-([^-]*)-([^-]*)-([^-]*)-([^-]*)-([^-]*)\.html")
    def show(_, *chosen):
        bar = items(
            " ".join(
                link(f"/vodshow/1-{'-'.join((*chosen[:k], v, *chosen[k + 1 :]))}.html", v or "全部")
                for v in ("", *values)
            )
            for k, values in enumerate(slots)
        )
        found = [page for page, facts in films if all(chosen[k] in ("", facts[k]) for k in (0, 2, 3, 4))]
        s.random(chosen[1]).shuffle(found)
        return Page("电影", bar + (items(found[:30]) if found else "<p>没有找到您想要的结果</p>"))


@site("endless", "en", semantic=False)
def munin_graphs_zoom_and_pan(s):
    """Munin's pages of graphs for each host and service, with a zoom tool that pans through all time."""
    hosts = []
    for n in range(12):
        host, services = f"{s.word(n)}.example.net", []
        for name in ("cpu", "load", "memory", "df", "swap", "uptime"):
            zoom = f"/static/dynazoom.html?plugin_name={host}/{name}&start_epoch=1790000000&stop_epoch=1790086400"
            graphs = (link(zoom, f'<img src="{name}-{span}.png" alt="{span} graph">') for span in ("day", "week"))
            legend = table([("Field", "Type", "Warn", "Crit"), (name, "gauge", 92, 98)])
            services.append(s.add(f"/munin/{host}/{name}.html", f"{host} :: {name}", table([graphs]) + legend))
        hosts.append(s.add(f"/munin/{host}/index.html", host, items(services)))
    s.section("/munin/", "Overview", hosts)

    @s.route(r"/static/dynazoom\.html")
    def dynazoom(request):
        name, start, stop = request.query.get("plugin_name"), *map(request.number, ("start_epoch", "stop_epoch"))
        span, query = stop - start, f"?plugin_name={name}&start_epoch={{}}&stop_epoch={{}}"
        moves = {"Earlier": (start - span, start), "Later": (stop, stop + span), "Zoom out": (start - span, stop)}
        graph = f'<img src="/munin-cgi/munin-cgi-graph/{name}-pinpoint={start},{stop}.png">'
        steps = " ".join(link(query.format(*ends), word) for word, ends in moves.items())
        return Page("Dynamic graph zoom", graph + steps + form("Start", "Stop", "Limit low", "Limit high", "Submit"))
