"""Sites whose pages count their views or downloads, beside figures that are their own."""

from benchmarks.accuracy.kit import Night, site
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles


@site("dates", "ja")
def counters(s):
    """Counts of views that are cached for a day, beside prices that are the pages' own."""
    posts = folder_of_articles(s, "blog")
    for n, post in enumerate(posts):
        post.body += f"<p>価格: {1000 + n * 70}円</p>"

    def dress(n, body):
        chance = s.random(posts[n].target)
        views = chance.randrange(5000) + int(s.days * chance.choice([0, 3, 11, 40, 250]))
        return f"{body}<div>閲覧数 {views:,}回</div><div><span>{views // 30}</span> いいね</div>"

    dress_up(s, posts, dress)
    yield
    yield Night("more views", 1)
    posts[4].body = posts[4].body.replace("1280円", "1480円")
    yield Night("a price", 8, edited={posts[4].target})


@site("dates")
def plugin_directory_install_figures(s):
    """A directory of plugins whose download figures and charts sit in one list with the version and the checksum."""
    pages = folder_of_articles(s, "plugins", 64, 2)
    versions = [f"{n % 4 + 1}.{n % 9}.0" for n in range(64)]
    sums = [f"{s.random(n).getrandbits(256):064x}" for n in range(64)]

    def dress(n, body):
        chance = s.random((n, s.days))
        total = 940 + n**3 + int(s.days) * (20 + n)
        facts = {
            "Version": versions[n],
            "Downloads": f"{total / 1000:.1f}k" if total > 999 else total,
            "Downloads this week": chance.randint(100, 900),
            "Popularity": f"#{chance.randint(1, 64)} this week",
            "SHA-256": f"<code>{sums[n]}</code>",
        }
        points = " ".join(f"{x * 10},{chance.randrange(40)}" for x in range(12))
        rows = "".join(f"<dt>{name}</dt><dd>{value}</dd>" for name, value in facts.items())
        return f'{body}<dl>{rows}</dl><svg viewBox="0 0 110 40"><polyline points="{points}"/></svg>'

    dress_up(s, pages, dress)
    yield
    yield Night("downloads go on", 2)
    versions[11] = versions[11][:-1] + "1"
    sums[11] = f"{s.random('release').getrandbits(256):064x}"
    yield Night("a patch release", 5, {pages[11].target})
    sums[42] = f"{s.random('repacked').getrandbits(256):064x}"
    yield Night("a wrong checksum is put right", 9, {pages[42].target})
