"""Sites whose pages are really edited, a little or all at once. Each edit must move its page's date."""

from benchmarks.accuracy.kit import Night, link, site, table
from benchmarks.accuracy.sites.dates.editing import folder_of_articles, rewrite


@site("dates", "el", semantic=False)
def small_edits(s):
    """A word, a price, a phone number, a time, a checksum, a picture, a link's target, and a paragraph taken out."""
    posts, details = folder_of_articles(s, "blog"), []
    for n, post in enumerate(posts):
        pick = s.random(n).randrange
        own = [s.word(n), f"{pick(100, 900)}.50", f"555 01{n:02}", f"2:{n:02}:45", f"{pick(16**15, 16**16):x}"]
        post.body += (
            f"<p>{s.sentence(n)} {own[0]}.</p><p>€ {own[1]}</p><p>Tel. {own[2]}</p>{table([['21 km', own[3]]])}"
            f'<code>{own[4]}</code><img src="/img/a{n}.jpg"><p>{s.sentence((n, 1))} {link(f"/doc/b{n}.pdf", "PDF")}</p>'
        )
        details.append([f" {own[0]}.</p><p>€", *own[1:], f"a{n}.jpg", f"b{n}.pdf", s.paragraph((post.target, 1))])
    yield
    new = [f" {s.word(999)}.</p><p>€", "99.90", "555 7788", "1:58:07", "9f86d081884c7d65", "c.jpg", "d.pdf", ""]
    for n, text in enumerate(new):
        posts[n].body = posts[n].body.replace(details[n][n], text)
    yield Night("eight small edits", 1, edited={post.target for post in posts[:8]})
    yield Night("nothing", 2)


@site("dates", "ru")
def all_rewritten(s):
    """Every article is edited in one night, and then written anew."""
    posts = folder_of_articles(s, "blog")
    yield
    yield Night("a paragraph of each", 1, edited={target for post in posts for target in rewrite(s, post)})
    for post in posts:
        post.body = s.prose((post.target, "anew"))
    yield Night("the whole of each", 4, edited={post.target for post in posts})
