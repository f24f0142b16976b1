"""Ways to make a site's articles and to change them between nights."""

from dataclasses import replace


def indexed_articles(s, target, count, paragraphs=3):
    pages = s.articles(target, count, paragraphs)
    s.section("/index", s.title("index"), pages, 100)
    return pages


def append_to(page, extra):
    """Puts after the page's body what `extra` gives at each request."""
    body = page.body
    page.body = lambda _: body + extra()


def reword(s, page, key):
    """Rewrites the first sentence of one of `articles`."""
    body, old = page.body, s.sentence(((page.target, 0), 0))
    page.body = lambda request: (body(request) if callable(body) else body).replace(old, s.sentence(key))
    return page.target


def folder_of_articles(s, folder, count=50, paragraphs=3):
    pages = s.articles(f"/{folder}/{{slug}}", count, paragraphs)
    s.section(f"/{folder}", s.title(folder), pages, 100)
    return pages


def dress_up(s, pages, dress):
    """Serves each of the pages with the body that a function of its number and its own body gives."""
    numbers = {page.target: n for n, page in enumerate(pages)}

    def frame(request, page):
        n = numbers.get(page.target)
        return s.usual_frame(request, page if n is None else replace(page, body=dress(n, page.body)))

    s.frame = frame


def swap(page, old, new):
    assert old in page.body
    page.body = page.body.replace(old, new, 1)
    return {page.target}


def correct(s, page, paragraph=1):
    """Replaces the second sentence of an article's paragraph."""
    return swap(page, s.sentence(((page.target, paragraph), 1)), s.sentence(("corrected", page.target)))


def rewrite(s, page, key):
    """As `reword`, but leaves the body a string."""
    swap(page, s.sentence(((page.target, 0), 0)), s.sentence(key))
    return page.target
