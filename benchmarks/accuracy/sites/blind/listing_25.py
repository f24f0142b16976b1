"""Sites of table tennis, news flashes, a parish, a word game, home pages, radio, a league, a wiki and a sermon."""

from datetime import date, datetime, timedelta

from benchmarks.accuracy.kit import Page, Reply, form, items, link, redirect, site, table


@site("real", "de", semantic=False)
def nuliga_match_reports_played_and_not(s):
    """A nuLiga table tennis league whose reports are set scores under one title, and empty for matches to come."""
    base, rows = "/cgi-bin/WebObjects/nuLigaTTDE.woa/wa", []
    teams = [f"TTC {s.title(n, 1)}" for n in range(14)]
    squads = [[s.title((n, k), 2) for k in range(4)] for n in range(14)]
    for n, team in enumerate(teams):
        s.add(f"{base}/teamPortrait?teamtable={2900 + n}", "Mannschaftsportrait", f"<h2>{team}</h2>{items(squads[n])}")
    pairs = s.random("plan").sample([(a, b) for a in range(14) for b in range(14) if a != b], 182)
    for n, (a, b) in enumerate(pairs):
        target, result = f"{base}/groupMeetingReport?meeting={7410000 + n * 3}&group=4471", "Bericht"
        if n < 110:
            sets = s.random(n).choices(("3:0", "3:1", "3:2", "2:3", "1:3", "0:3"), k=9)
            won = sum(score[0] == "3" for score in sets)
            result = f"{won}:{9 - won}"
            games = table((squads[a][k % 4], squads[b][k // 3], score) for k, score in enumerate(sets))
            s.add(target, "Spielbericht", f"<h2>{teams[a]} - {teams[b]} {result}</h2>{games}")
        sides = (link(f"{base}/teamPortrait?teamtable={2900 + k}", teams[k]) for k in (a, b))
        rows.append((f"{date(2024, 9, 6) + timedelta(n // 7 * 7):%d.%m.%Y}", *sides, link(target, result)))
    s.menu.append(s.add(f"{base}/groupPage?group=4471", "Spielplan Kreisliga", table(rows)))
    empty = Page("Spielbericht", "<p>Zu dieser Begegnung wurde noch nichts erfasst.</p>")
    s.route(f"{base}/groupMeetingReport")(lambda r: s.page(r.target) or empty)


@site("real", "ar")
def news_flashes_that_are_only_a_headline(s):
    """A news site whose flashes are a headline and a time, and whose deleted stories leave the bare template."""

    def story(n, when, text):
        tools = link(f"/News/SendToFriend?id={n}", "أرسل لصديق") + link(f"/News/Print?id={n}", "طباعة")
        return f'<article><p class="date">{when}</p><div id="articleBody">{text}</div>{tools}</article>'

    entries = []
    for n in range(50200, 50420):
        when = f"{datetime(2024, 5, 1) + timedelta(minutes=(n - 50200) * 97):%d/%m/%Y %H:%M}"
        title, text = (f"عاجل: {s.title(n, 8)}", "") if n % 4 else (s.title(n, 6), s.prose(n))
        entries.append(link(f"/News/{n}", title) if n % 9 == 0 else s.add(f"/News/{n}", title, story(n, when, text)))
    s.section("/Section/65/1", "آخر الأخبار", entries[::-1], 20, "/Section/65/{}")
    s.sidebar = "<h3>الأكثر قراءة</h3>" + items(f"{e} {s.sentence(k)}" for k, e in enumerate(entries[:32:4]))
    s.route(r"/News/(\d+)")(lambda r, n: s.page(r.path) or Page("", story(n, "01/01/0001 00:00", "")))
    s.route("/News/SendToFriend")(lambda r: Page("أرسل لصديق", form("اسمك", "بريد صديقك", "إرسال")))

    @s.route("/News/Print")
    def printed(r):
        page = s.page(f"/News/{r.number('id')}") or Page("")
        return Reply(f'<title>{page.title}</title><body onload="window.print()"><h1>{page.title}</h1>{page.body}')


@site("real", "pl", semantic=False)
def parish_notices_repeat_from_sunday_to_sunday(s):
    """A parish whose weekly notices share their title and most points, beside photo albums that were never made."""
    notices, masses, albums = [], [], []
    standing = [s.paragraph(k, 2) for k in range(7)]
    for n in range(100):
        day = date(2024, 12, 29) - timedelta(7 * n)
        points = [*standing[:3], s.sentence(("own", n)), *standing[3:]]
        body = f"<p>Niedziela, {day:%d.%m.%Y}</p>{items(points)}"
        page = s.add(f"/index.php?p=ogloszenia&nr={400 - n}", "Ogłoszenia duszpasterskie", body)
        notices.append(link(page.target, f"{day:%d.%m.%Y}"))
        if n < 50:
            rows = ((f"{day + timedelta(k):%d.%m}", "18:00", f"† {s.title((n, k), 2)}") for k in range(7))
            page = s.add(f"/index.php?p=intencje&nr={400 - n}", "Intencje mszalne", table(rows))
            masses.append(link(page.target, f"Od {day:%d.%m.%Y}"))
    for n in range(45):
        target = f"/index.php?p=galeria&nr={n + 1}"
        albums.append(link(target, s.title(n)))
        if n % 3:
            s.add(target, "Galeria", "".join(f'<img src="/foto/{n}/{k}.jpg">' for k in range(3 + n % 5)))
    for name, entries in (("ogloszenia", notices), ("intencje", masses), ("galeria", albums)):
        s.section(f"/index.php?p={name}", name.capitalize(), entries, 25, f"/index.php?p={name}&str={{}}")
    s.route("/index.php")(lambda r: s.page(r.target) or Page("Galeria", "<p>Wybrany album nie istnieje.</p>"))


@site("real", "ru", semantic=False)
def invision_word_game_of_one_word_posts(s):
    """An Invision board where three regulars with long signatures play word games, one word to a post."""
    topics = []
    for topic, count in enumerate((70, 35, 12, *[1] * 20), 301):
        base, title = f"/index.php?showtopic={topic}", s.title(topic)
        targets = [base, *(f"{base}&st={15 * n}" for n in range(1, count))]
        for n, own in enumerate(targets):
            posts = []
            for k in range(15 if count > 1 else 2):
                number = topic * 2000 + n * 15 + k
                text = s.word(number) if count > 1 else s.paragraph(number)
                who = f"<b>{s.word(k % 3)}</b><br>Старожил<br>Группа: Пользователи<br>Сообщений: {4100 + k % 3}"
                text = f'<div class="postcolor">{text}</div>-----<div class="signature">{s.paragraph(k % 3, 2)}</div>'
                quote = link(f"/index.php?act=Post&CODE=02&t={topic}&qpid={number}", "Цитировать") if k < 2 else ""
                posts.append((who, text, quote))
            near = sorted({0, count - 1, *range(max(n - 2, 0), min(n + 3, count))} - {n})
            pager = f"{count} страниц " + " ".join(link(targets[k], k + 1) for k in near)
            s.add(own, title, pager + table(posts) + link(f"/index.php?act=Track&t={topic}", "Подписка на тему"))
        topics.append(s.page(base))
    s.section("/index.php?showforum=14", "Игры", topics, 30)
    denied = "<p>Обнаружена ошибка: у вас нет прав для этого действия.</p>" + form("Имя", "Пароль", "Войти")
    s.route("/index.php")(lambda r: Page("Сообщение форума", denied) if "act" in r.query else None)


@site("real", "ja", semantic=False)
def hand_made_station_visits_on_a_free_host(s):
    """A hand-made site of station visits under one title, whose host answers for lost files with its own long page."""
    s.frame = lambda r, page: f'<HTML><TITLE>駅めぐり</TITLE><BODY BGCOLOR="#FFFFCC"><CENTER>{page.body}</CENTER>'
    for line in range(8):
        stops = []
        for n in range(line * 25, line * 25 + 25):
            stops.append(f"<A HREF=st{n:03}.htm>{s.word(n)}駅</A>")
            if n % 6 != 4:
                body = f'<FONT SIZE=5>{s.word(n)}駅</FONT><BR><IMG SRC="st{n:03}.jpg"><BR>{s.sentence(n, 4)}'
                s.add(f"/eki/line{line}/st{n:03}.htm", "", f"{body}<HR><A HREF=index.htm>戻る</A>")
        s.add(f"/eki/line{line}/index.htm", "", f"<B>{s.word(900 + line)}線</B><BR>{'｜'.join(stops)}")
        s.home.body += f"<A HREF=eki/line{line}/index.htm>{s.word(900 + line)}線</A><BR>"
    s.home.body += items(s.menu[1:])

    def lost(r):
        advert = f"<h2>おすすめ情報</h2>{s.prose(('advert', s.random(r.path).randrange(12)), 4)}"
        said = f"<p>{r.path} は削除されたか、URLが間違っている可能性があります。</p>"
        return Reply(f"<title>無料ホームページ ぽけっと</title><h1>ページが見つかりません</h1>{said}{advert}")

    s.missing = lost


@site("endless", "fr")
def radio_playlist_hours_back_to_silence(s):
    """A radio's playlist that steps by the hour for ever, is off the air at night, and alone links to its songs."""
    newest, hours = datetime(2024, 6, 14, 18), {}

    def target(at):
        return f"/titres-diffuses?date={at.date()}&heure={at.hour}"

    for back in range(85):
        at = newest - timedelta(hours=back)
        if at.hour >= 6:
            songs = []
            for n in range(back * 3, back * 3 + 3):
                facts = table([("Artiste", s.title((n, 1), 2)), ("Album", s.title((n, 2))), ("Année", 1970 + n % 50)])
                songs.append((f"{at.hour}h{n % 3 * 20:02}", s.add(f"/titre/{n + 8100}", s.title(n), facts)))
            hours[at] = table(songs)
            s.tolerated.append(rf"^(?=.*date={at.date()}\b).*heure={at.hour}\b")
    s.menu.append(s.add("/titres-diffuses", "C'était quoi ce titre ?"))

    @s.route("/titres-diffuses")
    def playlist(r):
        try:
            at = datetime.fromisoformat(r.query.get("date", "2024-06-14")).replace(hour=r.number("heure", 18))
            before, after = (target(at + timedelta(hours=step)) for step in (-1, 1))
        except (ValueError, OverflowError):
            return redirect("/titres-diffuses")
        played = hours.get(at, "<p>Aucun titre diffusé sur ce créneau.</p>")
        arrows = link(before, "Heure précédente") + link(after, "Heure suivante")
        return Page("C'était quoi ce titre ?", f"<h2>{at:%d/%m/%Y} à {at.hour}h</h2>{played}{arrows}")


@site("endless", "tr", semantic=False)
def amateur_league_seasons_with_tables_of_zeros(s):
    """An amateur league that prints a table of zeros for any season, with two cancelled ones between those played."""
    teams, seasons = [f"{s.title(n, 1)}spor" for n in range(10)], {}
    for year in (2024, 2023, 2022, 2021, *range(2018, 2008, -1)):
        seasons[year] = []
        for week in range(1, 10):
            chance = s.random((year, week))
            order = chance.sample(teams, 10)
            games = ((order[k], f"{chance.randrange(5)} - {chance.randrange(4)}", order[k + 5]) for k in range(5))
            name = f"{year}-{year + 1}"
            seasons[year].append(s.add(f"/sonuclar/{name}/{week}", f"{name} {week}. Hafta", table(games)))
        s.real.add(f"/puan-durumu/{year}-{year + 1}")
    s.menu.append(link("/puan-durumu/2024-2025", "Puan Durumu"))
    s.tolerated.append(r"^/puan-durumu/(2019|2020|2025)-")

    @s.route(r"/puan-durumu/(-?\d{1,9})-(-?\d{1,9})")
    def standings(r, first, _):
        year, rows = int(first), [("Takım", "O", "G", "B", "M", "P")]
        for n, team in enumerate(s.random(year).sample(teams, 10) if year in seasons else teams):
            rows.append((team, 9, 9 - n, 0, n, 27 - 3 * n) if year in seasons else (team, 0, 0, 0, 0, 0))
        steps = ((year - 1, "Önceki sezon"), (year + 1, "Sonraki sezon"))
        arrows = " ".join(link(f"/puan-durumu/{y}-{y + 1}", text) for y, text in steps)
        return Page(f"{year}-{year + 1} Sezonu Puan Durumu", arrows + table(rows) + items(seasons.get(year, ())))


@site("endless", semantic=False)
def oddmuse_recent_changes_from_any_second(s):
    """An Oddmuse club wiki whose recent changes are windows from any second, with an edit form for each wanted page."""
    names = [s.title(n, 2).title().replace(" ", "") for n in range(130)]
    for n, name in enumerate(names):
        wanted = f"{s.word(n)}{link(f'/wiki?action=edit;id={s.word(n).capitalize()}', '?')}"
        onward = " ".join(link(f"/wiki/{other}", other) for other in names[n * 2 + 1 : n * 2 + 3])
        tools = link(f"/wiki?action=edit;id={name}", "Edit this page")
        s.add(f"/wiki/{name}", name, f"<p>{s.paragraph(n, 1 + n % 4)} {wanted}</p><p>{onward}</p><hr>{tools}")
    s.menu += [s.page(f"/wiki/{names[0]}"), link("/wiki?action=rc", "RecentChanges")]
    s.tolerated.append(r"^/wiki\?action=rc$")
    latest = 1717200000

    @s.route("/wiki")
    def action(r):
        asked = dict(pair.partition("=")[::2] for pair in r.target.replace("%3B", ";").partition("?")[2].split(";"))
        if asked.get("action") != "rc":
            box = '<form method="post"><textarea name="text"></textarea><input type="submit" value="Save"></form>'
            return Page(f"Editing {asked.get('id', 'HomePage')}", box)
        start, end = int(asked.get("from", latest - 30 * 86400)), int(asked.get("upto", latest))
        changed = [name for n, name in enumerate(names) if start <= latest - n * 200000 <= end]
        shown = items(f"{link(f'/wiki/{name}', name)} . . . . {s.word(len(name))}" for name in changed)
        spans = (link(f"/wiki?action=rc;from={end - d * 86400};upto={end}", f"{d} days") for d in (1, 7, 30, 90))
        more = link(f"/wiki?action=rc;from={2 * start - end};upto={start}", "More...")
        since = date(1970, 1, 1) + timedelta(max(-700000, min(start // 86400, 2900000)))
        body = shown if changed else f"<p>No updates since {since}</p>"
        return Page(f"Updates since {since}", f"<p>{' | '.join(spans)}</p>{body}{more}")


@site("endless", "ko", semantic=False)
def sermon_player_skips_by_seconds(s):
    """A church's sermon videos whose skip and speed buttons are links that change the start second without limit."""
    sermons = []
    for n in range(120):
        day = date(2024, 12, 29) - timedelta(7 * n)
        facts = [("제목", s.title(n)), ("본문", f"시편 {n + 1}편"), ("설교자", "담임목사"), ("날짜", day)]
        page = s.add(f"/tv/view.asp?vodIdx={9400 - n}", "주일예배 설교", table(facts))
        sermons.append(link(page.target, f"{day} {s.title(n)}"))
    s.section("/tv/list.asp", "설교 말씀", sermons, 10)

    @s.route("/tv/view.asp")
    def player(r):
        number, at, speed = r.number("vodIdx"), r.number("sec", 0), r.number("rate", 100)
        page = s.page(f"/tv/view.asp?vodIdx={number}")
        if not page:
            return Reply("<script>alert('존재하지 않는 게시물입니다.');history.back();</script>")
        steps = [(max(at - 10, 0), speed, "10초 뒤로"), (at + 30, speed, "30초 앞으로"), (at, 150, "1.5배속")]
        buttons = " ".join(link(f"{page.target}&sec={to}&rate={rate}", text) for to, rate, text in steps)
        video = f'<video controls src="/vod/{number}.mp4#t={at}"></video><p>{at // 60:02}:{at % 60:02}부터 재생</p>'
        return Page(page.title, video + buttons + page.body)


@site("endless", "es")
def more_news_links_carry_the_ids_already_shown(s):
    """A newspaper whose related-news links carry every story already read, and show the same stories again."""
    stories = s.articles("/noticias/{slug}-nt{n}.html", 240, 2)
    numbers = {story.target: n for n, story in enumerate(stories)}
    s.section("/ultima-hora", "Última hora", stories, 12, "/ultima-hora/pagina-{}.html")

    @s.route(r"/noticias/.+")
    def story(r):
        if r.path not in numbers:
            return Page("Noticia no disponible", "<p>La noticia que buscas ha caducado o no existe.</p>")
        n = numbers[r.path]
        seen = [*filter(None, r.query.get("vistas", "").split(",")), str(n)]
        others = [k for k in s.random(n).sample(range(240), 240) if str(k) not in seen][:4]
        cards = (link(f"{stories[k].target}?vistas={','.join(seen)}", stories[k].title) for k in others)
        teasers = items(f"{card}<p>{s.sentence(k)}</p>" for card, k in zip(cards, others, strict=True))
        return Page(stories[n].title, f"<article>{stories[n].body}</article><h2>Te puede interesar</h2>{teasers}")
