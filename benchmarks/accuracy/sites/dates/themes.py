"""Sites whose markup is made anew around the same content."""

import re
from dataclasses import replace
from zlib import crc32

from babel.dates import format_date

from benchmarks.accuracy.kit import Night, Reply, link, site
from benchmarks.accuracy.sites.dates.editing import dress_up, folder_of_articles, rewrite


@site("dates")
def theme_with_other_labels(s):
    """A new theme drops the labels, words the comment count anew and cuts the excerpts elsewhere, as WordPress's do."""
    texts = {n: s.paragraph(n, 4) for n in range(60)}

    def post(n):
        labels = "<footer><p>Published</p><p>Filed under</p><p>Tagged</p><p>Leave a comment</p></footer>"
        count = f"{n % 3 + 2} responses to {s.title(n)}" if s.days else f"{n % 3 + 2} comments"
        return f"<article><p>{texts[n]}</p>{'' if s.days else labels}</article>" + f"<h2>{count}</h2>" * (n % 5 == 0)

    def tag(first):
        cut = (f"{texts[n][:150]} [...]" if s.days else f"{texts[n][:170]}..." for n in range(first, first + 6))
        return "".join(f"<div>{page}<p>{text}</p></div>" for page, text in zip(posts[first:], cut, strict=False))

    posts = [s.add(f"/post/{n}", s.title(n), lambda _, n=n: post(n)) for n in texts]
    tags = [s.add(f"/tag/{s.slug(n)}", s.word(n), lambda _, n=n: tag(n)) for n in range(0, 55, 3)]
    s.section("/tags", "Tags", tags)
    yield
    texts[59] += f" {s.sentence('added')}"
    yield Night("a theme, and an edit", 1, edited={"/post/59"})


@site("dates", "tr")
def rebuilt_files(s):
    """Files made anew each night, with the day's date, hashed names for their assets, and fresh validators."""
    posts = folder_of_articles(s, "blog")

    def dress(n, body):
        return f"{body}<p>{posts[n].title}, {format_date(s.now(), 'full', 'tr')} tarihinde oluşturuldu.</p>"

    dress_up(s, posts, dress)
    s.banner = lambda _: f'<script src="/app.{s.slug(s.days)}.js"></script><img src="/logo.png?v={s.days}">'
    for n, post in enumerate(posts):
        post.body += f'<img src="/foto/{n}.jpg?v=BUILD">'
    s.finish = lambda _, reply: _as_file(Reply(reply.body.replace("BUILD", f"{s.days:g}"), reply.status))
    yield
    yield Night("a build", 1)
    yield Night("next month's build, and an edit", 33, edited=rewrite(s, posts[2]))


def _as_file(reply):
    return replace(reply, headers={"ETag": f'"{crc32(reply.body.encode())}"'})


@site("dates", "en", semantic=False)
def automatic_keyword_links(s):
    """A plug-in links words that were already there and tags outgoing links, and two posts are really changed."""
    posts = folder_of_articles(s, "patterns", 55)
    for n, post in enumerate(posts):
        post.body += f"<p>{s.sentence(n)} {link(f'/files/{s.slug(n)}.pdf', 'Download the pattern')}</p>"
    yield
    for post in posts:
        post.body = post.body.replace('.pdf"', '.pdf?utm_source=blog&amp;utm_medium=post"')
    yield Night("campaign tags", 1, rewrite(s, posts[2]))
    for post in posts:
        post.body = re.sub(r"(?<= )(the|and|for)(?= [a-z]+[ .])", link("/about", r"\1"), post.body, count=2)
    yield Night("keywords become links", 2)
    posts[9].body = posts[9].body.replace(f"{s.slug(9)}.pdf", "corrected-pattern.pdf")
    yield Night("another file", 3, {posts[9].target})
