"""Sites with nights, in which true edits are mixed with changes that are no edit."""

from datetime import timedelta

from benchmarks.accuracy.kit import Night, form, items, link, site, table


def _pages(s, target, count, body):
    """Listed pages whose body is a function of their number, called for each request."""
    pages = [s.add(target.format(n), s.title(n), lambda _, n=n: body(n)) for n in range(count)]
    s.section("/list", s.title("list"), pages, size=100)
    return pages


@site("dates", "en", semantic=False)
def odometer_of_pictures(s):
    """Each page counts its visitors in pictures of digits, and one page's photograph is changed."""
    photo = {n: f"loco{n}" for n in range(40)}

    def body(n):
        visits = 900 + n * 137 + int(s.days) * (11 + n)
        digits = "".join(f'<img src="/counter/{digit}.gif">' for digit in f"{visits:06}")
        return f'<img src="/pics/{photo[n]}.jpg">{s.prose(n, 2)}<center>You are visitor {digits}</center>'

    _pages(s, "/engine{}.html", 40, body)
    yield
    yield Night("more visitors", days=1)
    photo[16] = "loco16b"
    yield Night("a photograph", days=2, edited={"/engine16.html"})


@site("dates", "de")
def contents_and_reading_time(s):
    """A plug-in gives each guide a table of its own headings and a reading time, and then one heading is reworded."""
    heads = {n: [s.title((n, k)) for k in range(4)] for n in range(45)}

    def body(n):
        contents = items(link(f"#t{k}", f"{k + 1}. {head}") for k, head in enumerate(heads[n]))
        top = f'<p>Lesezeit: {3 + n % 5} Minuten</p><div class="toc"><p>Inhalt</p>{contents}</div>' if s.days else ""
        return top + "".join(f'<h2 id="t{k}">{head}</h2>{s.prose((n, k), 1)}' for k, head in enumerate(heads[n]))

    _pages(s, "/ratgeber/{}", 45, body)
    yield
    yield Night("a plug-in", days=1)
    heads[8][2] = s.title("reworded")
    yield Night("a heading", days=2, edited={"/ratgeber/8"})


@site("dates", "fr")
def untranslated_labels(s):
    """For a night the labels of each record show as their keys, and afterwards one wine's year is corrected."""
    year = {n: 2010 + n % 12 for n in range(54)}
    labels = {"region": "Région", "vintage": "Millésime", "grape": "Cépage"}

    def body(n):
        names = [f"product.label.{key}" if s.days == 1 else label for key, label in labels.items()]
        values = (s.word(n % 6), year[n], s.word(20 + n % 9))
        return s.prose(n, 2) + items(f"<b>{name} :</b> {value}" for name, value in zip(names, values, strict=True))

    _pages(s, "/vin/{}", 54, body)
    yield
    yield Night("keys", days=1)
    year[33] += 1
    yield Night("labels, and a year", days=2, edited={"/vin/33"})


@site("dates", "es", semantic=False)
def helpful_votes_under_answers(s):
    """Help pages count votes and list the day's most read questions, and one answer turns from yes to no."""
    answer = {n: ("Sí", "No")[n % 2] for n in range(60)}

    def body(n):
        votes = 5 + n + int(s.days) * (n % 4)
        tally = f"<div>A {votes} de {votes + 3} personas les resultó útil{form('Sí')}{form('No')}</div>"
        read = items(s.random((n % 5, s.days)).sample(pages, 4))
        return f"<p>{answer[n]}.</p>{s.prose(n, 1)}{tally}<h3>Lo más leído</h3>{read}"

    pages = _pages(s, "/hc/articles/{}", 60, body)
    yield
    yield Night("votes", days=1)
    answer[18] = "No"
    yield Night("an answer", days=2, edited={"/hc/articles/18"})


@site("dates", "ru")
def delivery_town_guessed(s):
    """A shop guesses another town for the visitor each night and names it in every title; one weight changes."""
    towns, weight = ["Москве", "Казани", "Нижнем Новгороде"], {n: 200 + n * 10 for n in range(50)}

    def body(n):
        offer = f"<p>Купить {s.title(n)} в {towns[int(s.days)]} с доставкой.</p>"
        return f"{s.prose(n, 2)}{table([('Вес', f'{weight[n]} г')])}{offer}"

    pages = _pages(s, "/catalog/{}/", 50, body)
    usual = s.frame
    s.frame = lambda request, page: usual(request, page).replace("</title>", f" в {towns[int(s.days)]}</title>")
    yield
    yield Night("another town", days=1)
    weight[41] -= 30
    yield Night("a third town, and a weight", days=2, edited={pages[41].target})


@site("dates", "ja", semantic=False)
def end_of_long_rules(s):
    """One figure changes at the foot of very long rules, which all give the day of printing in the imperial era."""
    days = dict.fromkeys(range(32), "十四")
    texts = {n: "".join(f"<p>第{k + 1}条 {s.sentence((n, k))}</p>" for k in range(160)) for n in range(32)}

    def body(n):
        now = s.now()
        printed = f"<div>令和{now.year - 2018}年{now.month}月{now.day}日（{'月火水木金土日'[now.weekday()]}）出力</div>"
        return f"{printed}{texts[n]}<p>附則 届出は{days[n]}日以内に行う。</p>"

    _pages(s, "/reiki/r{}.html", 32, body)
    yield
    yield Night("another day", days=1)
    days[21] = "三十"
    yield Night("a figure", days=33, edited={"/reiki/r21.html"})


@site("dates", "en")
def newsletter_box_splits_text(s):
    """A sign-up box is put in after a paragraph that changes daily, and one story gains a note of correction."""
    texts = {n: [f"<p>{s.paragraph((n, k))}</p>" for k in range(5)] for n in range(48)}

    def body(n):
        pick = s.random((n, s.days))
        pitch = f"<div><h3>{s.title(('pitch', n % 2, s.days))}</h3>{form('Email', 'Sign up')}</div>"
        at = pick.randint(1, 4)
        return f"<article>{''.join([*texts[n][:at], pitch, *texts[n][at:]])}</article>"

    _pages(s, "/2026/story-{}", 48, body)
    yield
    yield Night("the box moves", days=1)
    for n in (3, 27):
        texts[n].append("<p><em>An earlier version of this article misstated the councillor's age.</em></p>")
    yield Night("two corrections", days=2, edited={"/2026/story-3", "/2026/story-27"})


@site("dates", "tr")
def servers_with_other_number_formats(s):
    """Two servers take turns and write each price in their own way, and one car's price really drops."""
    price = {n: 450_000 + n * 12_500 for n in range(50)}

    def body(n):
        shown = f"{price[n]:,}"
        shown = f"{shown.replace(',', '.')} TL" if s.days % 2 == 0 else f"₺{shown}"
        return f'<p class="fiyat">{shown}</p>{s.prose(n, 2)}<small>web0{int(s.days) % 2 + 1}</small>'

    _pages(s, "/arac/{}", 50, body)
    yield
    yield Night("the other server", days=1)
    yield Night("the first again", days=2)
    price[9] -= 20_000
    yield Night("a price", days=4, edited={"/arac/9"})


@site("dates", "ar")
def ageing_article_warnings(s):
    """Stories get a warning as they pass a year in age, over their stated dates, and one has a name corrected."""
    today, name = s.now().date(), {n: s.word(n) for n in range(66)}
    published = {n: today - timedelta(335 + n) for n in range(66)}

    def body(n):
        old = 335 + n + s.days > 365
        warning = '<div class="age-warning">نُشر هذا المقال منذ أكثر من عام</div>' if old else ""
        return f"{warning}{s.prose(n)}<p>{s.sentence(n)} {name[n]}</p>"

    for n, page in enumerate(_pages(s, "/article/{}", 66, body)):
        day = published[n]
        s.dates[page.target] = day
        page.head = f'<meta property="article:published_time" content="{day}T12:00:00Z">'
    yield
    yield Night("eight more are old", days=8)
    name[50] = s.word(500)
    yield Night("more are old, and a name", days=20, edited={"/article/50"})


@site("dates", "zh")
def consent_wraps_the_maps(s):
    """A notice of consent is put beside every shop's map, and later one shop's closing day changes."""
    closed = {n: "一二三"[n % 3] for n in range(46)}

    def body(n):
        source = f"/map/embed?poi={7000 + n}"
        frame = f'<iframe src="{source}"></iframe>'
        if s.days:
            frame = f'<div class="consent"><p>请同意加载地图。</p><iframe data-src="{source}"></iframe></div>'
        return f"{s.prose(n, 2)}<p>每周{closed[n]}休息</p>{frame}"

    _pages(s, "/store/{}", 46, body)
    yield
    yield Night("consent", days=1)
    closed[12] = "二"
    yield Night("a closing day", days=2, edited={"/store/12"})
