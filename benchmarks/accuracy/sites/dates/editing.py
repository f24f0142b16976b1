"""Ways to make a site's articles and to change them between nights."""

from dataclasses import replace


def folder_of_articles(s, folder, count=60, paragraphs=3):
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


def rewrite(s, page):
    """Rewrites the last of an article's three paragraphs, or else adds one."""
    old, new = s.paragraph((page.target, 2)), s.paragraph((page.body, "edit"))
    page.body = page.body.replace(old, new) if old in page.body else f"{page.body}<p>{new}</p>"
    return {page.target}
