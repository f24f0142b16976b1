"""Sites that say when their pages changed, truly or not. A first crawl must find the true dates."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime

from benchmarks.accuracy.kit import Night, Reply, link, site
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles, swap

# Ways to state that a page was published at {old} and modified at {new}: in its head, and round its {text}.
_MARKUP = [
    ('<meta property="article:published_time" content="{old}">'
     '<meta property="article:modified_time" content="{new}">', ""),
    ('<meta property="og:updated_time" content="{new}">', ""),
    ('<meta name="dcterms.modified" content="{new}">', ""),
    ('<script type="application/ld+json">{{"@context": "https://schema.org", "@graph": [{{"@type": "Article", '
     '"datePublished": "{old}", "dateModified": "{new}"}}]}}</script>', ""),
    ("", '<div itemscope itemtype="https://schema.org/BlogPosting"><meta itemprop="datePublished" content="{old}">'
         '<time itemprop="dateModified" datetime="{new}"></time><div itemprop="articleBody">{text}</div></div>'),
    ("", '<div vocab="https://schema.org/" typeof="Article"><span property="dateModified" content="{new}"></span>'
         '<div property="articleBody">{text}</div></div>'),
    ("", '<div class="h-entry"><time class="dt-published" datetime="{old}"></time>'
         '<time class="dt-updated" datetime="{new}"></time><div class="e-content">{text}</div></div>'),
    ("", '<div class="hentry"><time class="entry-date published" datetime="{old}"></time>'
         '<time class="updated" datetime="{new}"></time><div class="entry-content">{text}</div></div>'),
]  # fmt: skip


def _dated(s):
    """Articles, each with the time that a crawl must find for it."""
    posts = folder_of_articles(s, "blog", 64)
    times = [datetime(2024, 11, 1, 12, tzinfo=UTC) - timedelta(n * 9, minutes=n) for n in range(64)]
    s.dates = {post.target: time.date() for post, time in zip(posts, times, strict=True)}
    return list(zip(posts, times, strict=True))


def _sitemap(s, lastmods):
    def urls(_):
        entries = (f"<url><loc>{s.origin}{target}</loc><lastmod>{day}</lastmod></url>" for target, day in lastmods())
        xml = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{"".join(entries)}</urlset>'
        return Reply(xml, headers={"Content-Type": "application/xml"})

    s.route("/map.xml")(urls)
    s.route("/robots.txt")(lambda _: Reply(f"Sitemap: {s.origin}/map.xml\n", headers={"Content-Type": "text/plain"}))


@site("dates", "de")
def stated_dates(s):
    """Eight kinds of markup, beside a comment and a teaser that state later dates of their own."""
    posts = _dated(s)
    newest, later = posts[0][0], posts[0][1].isoformat()
    comment = (
        '<div itemscope itemtype="https://schema.org/Comment" class="h-cite p-comment"><p>{}</p>'
        f'<time itemprop="datePublished" class="dt-published" datetime="{later}"></time></div>'
    )
    s.sidebar = (
        f'<div itemscope itemtype="https://schema.org/BlogPosting" class="h-entry"><h3>{newest}</h3>'
        f'<time itemprop="dateModified" class="dt-updated" datetime="{later}"></time></div>'
    )
    for n, (post, time) in enumerate(posts):
        head, body = _MARKUP[n % len(_MARKUP)]
        values = {"old": (time - timedelta(40)).isoformat(), "new": time.isoformat(), "text": post.body}
        post.head, post.body = (
            head.format(**values),
            (body or "{text}").format(**values) + comment.format(s.sentence(n)),
        )
    s.dates["/about"] = None
    yield
    yield Night("nothing", 7)


@site("dates", "th", semantic=False)
def own_sitemap(s):
    """Only the site's own sitemap has the dates."""
    _dated(s)
    _sitemap(s, s.dates.items)
    yield
    yield Night("nothing", 7)


@site("dates", "fr")
def false_dates(s):
    """Its sitemap and its Last-Modified both give the time of asking."""
    _dated(s)
    s.dates = dict.fromkeys(s.dates)
    _sitemap(s, lambda: ((target, s.now().isoformat(timespec="seconds")) for target in s.dates))
    s.finish = lambda _, reply: replace(reply, headers=reply.headers | _modified(s.now()))
    yield
    yield Night("nothing", 7)


def _modified(time):
    return {"Last-Modified": format_datetime(time, usegmt=True)}


@site("dates", "es", semantic=False)
def file_times(s):
    """Each file has a time of its own, and keeps its date when it is copied to a new server."""
    posts = _dated(s)
    for post, time in posts:
        post.headers = _modified(time)
    yield
    for post, _ in posts:
        post.headers = _modified(s.now())
    yield Night("a copy", 2)


@site("dates", "ja")
def deployed_at_once(s):
    """Every file has the time of the last deployment, and each article says when it was published."""
    for post, time in _dated(s):
        post.head = f'<meta property="article:published_time" content="{time.isoformat()}">'
    headers = _modified(s.now() - timedelta(3))
    for page in s.pages.values():
        page.headers = headers
    yield
    headers |= _modified(s.now() + timedelta(4))
    yield Night("a deployment", 7)


@site("dates")
def indieweb_replies_cite_older_posts(s):
    """A personal site in microformats whose entries begin with a dated citation and end in likes and a song."""
    notes = folder_of_articles(s, "notes", 40, 2)
    for n, note in enumerate(notes):
        day = date(2024, 6, 2) + timedelta(n * 9)
        last = s.dates[note.target] = day + timedelta(30 if n % 3 == 0 else 0)
        updated = f', updated <time class="dt-updated" datetime="{last}T12:00Z">{last:%d %b}</time>' * (last != day)
        note.body = (
            f'<article class="h-entry"><div class="u-in-reply-to h-cite">In reply to {s.title(n, 2)}, '
            f'<time class="dt-published" datetime="{day - timedelta(200)}T12:00Z">earlier</time></div>'
            f'<div class="e-content">{note.body}<p>See {link(notes[n - 1].target, "my other note")}.</p></div>'
            f'<a class="u-url" href="{note.target}"><time class="dt-published" datetime="{day}T12:00Z">'
            f"{day:%d %b %Y}</time></a>{updated}</article>"
        )

    def dress(n, body):
        likes = f"{n % 5 + int(s.days) * (n % 3)} likes, {n % 2 + int(s.days) // 4} reposts"
        return f"{body}<p>{likes}</p><p>Listening to <i>{s.title(s.days)}</i> by {s.title(('band', s.days), 2)}</p>"

    dress_up(s, notes, dress)
    s.footer = lambda _: f"Next in the webring: {s.title(('ring', s.days), 2)}"
    yield
    yield Night("likes come in", 4, dates=dict(s.dates))
    yield Night("a link goes to another note", 8, swap(notes[11], notes[10].target, notes[30].target))
