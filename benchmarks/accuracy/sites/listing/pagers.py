"""Sites whose pagers run past the end, repeat a page, or come several to a list."""

from datetime import date, timedelta

from benchmarks.accuracy.kit import Page, items, link, site, table


def _open_list(s, name, parameter, entries):
    s.menu.append(link(f"/{name}", name.title()))
    s.real |= {f"/{name}", *(f"/{name}?{parameter}={n}" for n in range(2, 6))}

    @s.route(f"/{name}")
    def page(request):
        n = request.number(parameter)
        onward = link(f"/{name}?{parameter}={n + 1}", "Weiter")
        return Page(
            f"{name.title()}, Seite {n}", f"{items(entries[n * 10 - 10 : n * 10])}<p>Seite {n} von 5</p>{onward}"
        )


@site("endless", "de", semantic=False)
def pager_past_end(s):
    """Each list goes on with "Seite 7 von 5", under a parameter of its own."""
    for name, parameter in (("presse", "seite"), ("blog", "tx_news[currentPage]"), ("jobs", "s")):
        _open_list(s, name, parameter, s.articles(f"/{name}/{{slug}}", 50))


@site("endless", "ja")
def pager_repeats_last(s):
    """Past its end, a list shows its last entries again, with a window of page numbers."""
    entries = s.articles("/entry/{n}.html", 120)
    s.menu.append(link("/list/1/", "記事一覧"))
    s.real |= {f"/list/{n}/" for n in range(1, 13)}

    @s.route(r"/list/(\d+)/")
    def page(_, number):
        n = int(number)
        shown = entries[(min(n, 12) - 1) * 10 :][:10]
        window = items(link(f"/list/{k}/", k) for k in range(max(1, n - 3), n + 4) if k != n)
        return Page(
            f"記事一覧 {n}ページ目", items(f"{entry}<p>{s.sentence(entry.target)}</p>" for entry in shown) + window
        )


@site("endless", "ar", semantic=False)
def offsets(s):
    """A list goes on in both directions, beside a block of articles that is drawn afresh for each request."""
    entries = s.articles("/item/{n}", 150)
    s.sidebar = lambda _: items(s.random(s.requests).sample(entries, 4))
    s.menu.append(link("/archive?from=0", "الأرشيف"))
    s.real |= {f"/archive?from={n}" for n in range(0, 150, 15)}

    @s.route("/archive")
    def page(request):
        n = request.number("from", 0)
        steps = link(f"/archive?from={n - 15}", "السابق") + link(f"/archive?from={n + 15}", "التالي")
        return Page("الأرشيف", f"<p>{n + 1} - {n + 15} من 150</p>{items(entries[n : n + 15] if n >= 0 else [])}{steps}")


@site("endless", "zh", semantic=False)
def empire_cms_pages_past_the_total(s):
    """An EmpireCMS portal whose lists go on past their totals, showing only the pinned notices and a hot list."""
    lists = {c: s.articles(f"/e/action/ShowInfo.php?classid={c}&id={{n}}", 25 + c * 14, 2) for c in (1, 2, 3)}
    url = "/e/action/ListInfo/index.php?page={}&classid={}".format
    for c, own in lists.items():
        s.menu.append(link(url(0, c), s.title(c, 2)))
        s.real.update(url(n, c) for n in range((len(own) - 3 + 9) // 10))

    @s.route("/e/action/ListInfo/index.php")
    def listing(request):
        c, n = request.number("classid"), request.number("page", 0)
        rows = [f"[置顶] {p}" for p in lists[c][:3]] + lists[c][3 + n * 10 : 13 + n * 10]
        hot = items(s.random((c, n)).sample(lists[1], 4))
        pager = (
            f"共{len(lists[c])}条 第{n + 1}页 " + link(url(max(0, n - 1), c), "上一页") + link(url(n + 1, c), "下一页")
        )
        return Page(s.title(c, 2), f'{items(rows)}<div class="epages">{pager}</div><div><b>随机推荐</b>{hot}</div>')


@site("endless", "en")
def three_pagers_on_one_page(s):
    """The front of a portal has three paged blocks, and one parameter holds the position of all three."""
    blocks = [s.articles(f"/{kind}/{{slug}}", 80, 2) for kind in ("news", "events", "reports")]
    s.menu.append(s.add("/hub", "What's new"))
    s.tolerated.append(r"^/hub\?page=(\d+,0,0|0,\d+,0|0,0,\d+)$")

    @s.route("/hub")
    def hub(request):
        given = [*request.query.get("page", "").split(","), "", ""][:3]
        at, body = [min(int(n), 19) if n.isdecimal() else 0 for n in given], ""
        for k, pages in enumerate(blocks):
            body += f"<h2>{s.word(k)}</h2>{items(pages[at[k] * 4 : at[k] * 4 + 4])}"
            for word, to in (("‹ previous", at[k] - 1), ("next ›", at[k] + 1)):
                if 0 <= to < 20:
                    body += link("/hub?page=" + "%2C".join(map(str, [*at[:k], to, *at[k + 1 :]])), word)
        return Page("What's new", body)


@site("endless", "hi")
def older_than_cursor(s):
    """Every story links to the feed as it stood at that time, and the feed steps back an hour or a screen at once."""
    stories = s.articles("/samachar/{slug}", 150, 2)
    times = [1_700_000_000 - 86_413 * n for n in range(150)]
    s.real.add("/taza")
    s.tolerated.append(r"^/taza\?before=(" + "|".join(map(str, times)) + ")$")
    s.menu.append(link("/taza", "ताज़ा"))
    for story, time in zip(stories[:-1], times, strict=False):
        story.body += link(f"/taza?before={time}", "इससे पहले")

    @s.route("/taza")
    def feed(request):
        before = request.number("before", times[0] + 1)
        shown = [n for n, time in enumerate(times) if time < before][:10]
        body = items(f"{stories[n]}<p>{s.sentence(((stories[n].target, 0), 0))}</p>" for n in shown)
        body += link(f"/taza?before={times[shown[-1]]}", s.labels["next"]) if shown else s.labels["nothing"]
        return Page("ताज़ा", f"{body} {link(f'/taza?before={before - 3600}', 'एक घंटा पहले')}")


@site("endless", "ko", semantic=False)
def daily_share_prices_page_into_blank_rows(s):
    """A share portal whose daily prices go back to each listing day, and then on in tables of blank rows."""
    shares, lengths = [], {}
    for n in range(24):
        code = f"{5930 + n * 1370:06}"
        prices = f"/item/sise_day.nhn?code={code}"
        lengths[code] = (s.word(n), (1, 3, 6, 14)[n % 4])
        shares.append(s.add(f"/item/main.nhn?code={code}", s.word(n), s.prose(n, 1) + link(prices, "일별 시세")))
        s.real.update([prices, *(f"{prices}&page={k}" for k in range(2, lengths[code][1] + 1))])
    s.section("/sise/sise_market_sum.nhn", "시가총액", shares, 50)
    s.tolerated.append(r"sise_day.*page=1(&|$)")

    @s.route("/item/sise_day.nhn")
    def history(r):
        code, at = r.query["code"], max(r.number("page"), 1)
        (name, last), rows = lengths[code], [("&nbsp;",) * 4] * 10
        if at <= last:
            days = (date(2025, 6, 27) - timedelta(k // 5 * 7 + k % 5) for k in range(at * 10 - 10, at * 10))
            rows = [
                (f"{d:%Y.%m.%d}", *(f"{v:,}" for v in s.random((code, d)).sample(range(9000, 9900), 3))) for d in days
            ]
        first = (at - 1) // 10 * 10 + 1
        pager = " ".join(
            link(f"{r.path}?code={code}&page={k}", k if k < first + 10 else "다음") for k in range(first, first + 11)
        )
        return Page(f"{name} 일별 시세", table([("날짜", "종가", "시가", "거래량"), *rows]) + pager)


@site("endless", "ja", semantic=False)
def inn_plans_with_a_pager_that_appends(s):
    """An inn association whose arrows append their page to the address, and go below the first and past the last."""
    plans = []
    for n in range(168):
        meals = ("素泊まり", "朝食付", "一泊二食", "一人旅")[n % 4]
        body = f"<p>{meals} お一人様 {6600 + n % 4 * 2200 + n * 10:,}円〜</p>{s.prose(n // 4, 2)}"
        plans.append(s.add(f"/plan/detail.php?pid={n + 1}", f"【{meals}】{s.word(n // 4)}旅館", body))
    s.menu.append(s.add("/plan/list.php", "宿泊プラン"))
    s.real.update(f"/plan/list.php?p={n}" for n in range(2, 15))
    s.tolerated.append(r"^/plan/list\.php\?p=1$")

    @s.route("/plan/list.php")
    def listing(r):
        at, joint = r.number("p"), "&" if "?" in r.target else "?"
        near = (n for n in range(at - 2, at + 3) if 1 <= n <= 14)
        numbers = " ".join(link("/plan/list.php" + (f"?p={n}" if n > 1 else ""), n) for n in near)
        before, after = (link(f"{r.target}{joint}p={at + step}", text) for step, text in ((-1, "前へ"), (1, "次へ")))
        count = f"<p>168件中 {at * 12 - 11}〜{at * 12}件を表示</p>"
        return Page("宿泊プラン", f"{count}{items(plans[(at - 1) * 12 :][:12])}<p>{before} {numbers} {after}</p>")


@site("real", "th")
def split_articles(s):
    """An article goes on under `?page=` with the same title, and a product has tabs with text of their own."""
    articles, products = s.articles("/story/{slug}", 60), s.articles("/item/{n}", 60)
    for page in articles:
        s.chain([page, *(s.add(f"{page.target}?page={n}", page.title, s.prose((page.target, n))) for n in (2, 3))])
    for page in products:
        page.body += link(s.add(f"{page.target}?tab=reviews", page.title, s.prose(page.title, 4)).target, "รีวิว")
    s.section("/story", "บทความ", articles)
    s.section("/item", "สินค้า", products)
