"""Sites that are down or stale for a night, or are crawled by a wrong clock."""

from benchmarks.accuracy.kit import Night, Page, Reply, site
from benchmarks.accuracy.sites.dates.editing import folder_of_articles, rewrite


@site("dates", "ar", semantic=False)
def maintenance(s):
    """A notice with status 200 stands in for every page, and on another night for most articles."""
    posts = folder_of_articles(s, "blog")
    yield
    yield Night("an edit", 1, edited=rewrite(s, posts[1]))
    s.route(".*")(lambda _: Reply(f"<title>صيانة</title><h1>الموقع تحت الصيانة</h1><p>{s.now():%H:%M:%S}</p>"))
    yield Night("all is down", 2, held_back=True)
    s.routes.clear()
    yield Night("it is back", 3)
    s.route("/blog/[b-r].*")(lambda _: Page("خطأ", "<p>تعذر الاتصال بقاعدة البيانات. حاول لاحقا.</p>"))
    yield Night("most articles are down", 4, held_back=True)
    s.routes.clear()
    yield Night("they are back", 5)


@site("dates", "zh")
def stale_cache(s):
    """For one night, a cache serves the version before the last."""
    page, versions = folder_of_articles(s, "blog")[5], []
    yield
    for days in (2, 5):
        yield Night("an edit", days, rewrite(s, page))
        versions.append((page.body, s.now().date()))
    for name, days, (body, day) in zip(("the older copy", "the newer again"), (8, 11), versions, strict=True):
        page.body = body
        yield Night(name, days, dates={page.target: day})


@site("dates", "hi", semantic=False)
def wrong_clock(s):
    """The crawler's clock is ten years fast on one night, and fifty slow on another."""
    posts = folder_of_articles(s, "blog")
    yield
    yield Night("a fast clock", 1, may_move=rewrite(s, posts[0]), clock_error=3650)
    yield Night("a right clock", 3, edited=rewrite(s, posts[0]))
    yield Night("a slow clock", 5, may_move=rewrite(s, posts[1]), clock_error=-18250)
    yield Night("a right clock", 7, edited=rewrite(s, posts[1]))
