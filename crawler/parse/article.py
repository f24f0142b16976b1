"""Whether a page is an article and, if so, its headline and when it first appeared."""

from collections.abc import Mapping

from crawler.parse.dates import stated_date
from crawler.parse.document import Document
from crawler.parse.json_ld import Item, date_of, is_a, text_of

_MAX_HEADINGS = 3
_PUBLICATION_TIME = "time[itemprop~=datePublished],time[pubdate],time.published"


def article_of(document: Document, items: list[Item], meta: Mapping[str, str], title: str) -> tuple[str, str] | None:
    """The date and the headline."""
    articles = [item for item in items if is_a(item, "Article", "BlogPosting")]
    if len({text_of(item.get("headline")) for item in articles}) > 1:  # a front page, or one with teasers
        plain_title = text_of(title)  # short, since it is searched once for each
        articles = [item for item in articles if text_of(item.get("headline")) in plain_title]
    published = date_of(articles, "datePublished") or stated_date(
        meta.get("article:published_time") or meta.get("datepublished")
    )
    if not published and (articles or meta.get("og:type") == "article"):
        time = document.tree.css_first(_PUBLICATION_TIME)
        published = date_of(items, "datePublished") or stated_date(time and time.attrs.get("datetime"))
    if not published:
        return None
    stated = next(filter(None, (text_of(item.get("headline")) for item in articles)), None)
    return published, stated or _headline(document, text_of(meta.get("og:title") or title), meta)


def without_site_name(title: str, site_name: str) -> str:
    for separator in (" | ", " - ", " \u2013 ", " \u2014 ", " \u00b7 ", " :: ", " \u00bb "):
        title = title.removesuffix(separator + site_name).removeprefix(site_name + separator)
    return title


def _headline(document: Document, title: str, meta: Mapping[str, str]) -> str:
    """A title often adds the site's name to the page's heading, and some sites put their name in an <h1>."""
    title = without_site_name(title, text_of(meta.get("og:site_name")))
    headings = (text_of(node.text()) for node in document.elements["h1"][:_MAX_HEADINGS])
    rests = {heading: without_site_name(title, heading) for heading in headings}
    return next((heading for heading, rest in rests.items() if rest != title and len(heading) > len(rest)), title)
