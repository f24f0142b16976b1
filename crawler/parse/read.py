"""Reading one page."""

from collections.abc import Callable
from itertools import islice
from typing import cast

from multidict import MultiMapping
from turbohtml import Node

from crawler.parse import json_ld, signs
from crawler.parse.article import article_of
from crawler.parse.content import Content, main_content
from crawler.parse.dates import stated_date
from crawler.parse.directives import Directives, header_links, refresh_of
from crawler.parse.document import Document, parent_tag
from crawler.parse.images import image_hrefs
from crawler.parse.kinds import media_type_of
from crawler.parse.novelty import telling_lines
from crawler.parse.page import Links, Page, ParseOptions
from crawler.parse.trail import remove_trail
from crawler.parse.videos import VideoReader
from crawler.sitemap.entry import MAX_IMAGES_PER_PAGE, Alternate
from crawler.urls.loc import is_full_url
from crawler.urls.normal import MAX_URL_LENGTH, escape_unsafe, normal_escapes
from crawler.urls.resolve import Resolver, absolute

_MAX_TITLE_LENGTH = 300
_MAX_LANGUAGE_LENGTH = 35
_MODIFIED_METAS = ("article:modified_time", "og:updated_time", "datemodified")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml")
_MAX_FEEDS = 10
_LEADING_RELS = ("next", "prev", "previous", "canonical")
_ONLY_FOR_A_VERSION = ("hreflang", "lang", "media", "type")  # a canonical with one of these is none

# An attribute's value by its name, from an element or a `Link` header.
Attribute = Callable[[str], str | None]


class PageReader:
    """Collects what the headers and, for HTML, the markup of one response say."""

    def __init__(self, options: ParseOptions, resolver: Resolver, url: str, headers: MultiMapping[str]) -> None:
        self._options, self._resolver, self._url = options, resolver, url
        self._name = options.site.name_of(url)
        self._base, self._encoding = url, "utf-8"
        self._page = Page(language=_language(headers.get("Content-Language")))
        self._directives = Directives(options.agents)
        self._hrefs: list[str] = []
        self._nofollow_hrefs: list[str] = []
        self._canonicals: list[str | None] = []
        self._alternates: list[Alternate] = []
        self._meta: dict[str, str] = {}
        for value in headers.getall("X-Robots-Tag", ()):
            self._directives.read_header(value)
        for link in header_links(headers.getall("Link", ())):
            self._read_link(link.get, in_head=True)
        if "Refresh" in headers:
            self._read_refresh(headers["Refresh"], may_redirect=True)

    def read_html(self, body: bytes, content_type: str, *, judge: bool, is_file: bool = False) -> Content:
        """`judge`: the page may be part of a trap, so note its lines."""
        page, document = self._page, Document(body, content_type)
        self._encoding = document.encoding
        if bases := [node.attr("href") for node in document.elements["base"] if "href" in node.attrs]:
            self._base = absolute(self._url, bases[0]) or self._url
        self._read_navigation(document)
        if not is_file:
            remove_trail(document)
        title = document.title()
        self._read_descriptions(document, title)
        content = main_content(document, title, page.language)
        page.title = title[:_MAX_TITLE_LENGTH]
        page.content_hash, page.signature = content.hashes()
        page.lines = telling_lines(content, self._name) if judge else None
        page.shell = not page.refresh and signs.is_shell(document, content, bool(self._hrefs))
        page.login = signs.asks_for_login(document, content)
        page.says_not_found = signs.says_not_found(title, content)
        page.cut = "its elements are nested too deeply" if document.too_deep else None
        return content

    def finish(self) -> tuple[Page, Links]:
        page, directives = self._page, self._directives
        page.noindex, page.nofollow = directives.noindex, directives.nofollow
        page.unavailable_after, page.not_for_news = directives.unavailable_after, directives.not_for_news
        page.alternates = tuple(dict.fromkeys(self._alternates))
        self._settle_canonical()
        return page, Links(self._targets(self._hrefs), self._targets(self._nofollow_hrefs))

    def _targets(self, hrefs: list[str]) -> list[str]:
        return self._resolver.targets(self._base, hrefs, self._encoding) if hrefs else []

    def _read_navigation(self, document: Document) -> None:
        elements = document.elements
        for node in elements["meta"]:
            self._read_meta(node.attr, may_redirect=True)
        for node in elements["link"]:
            if node.attr("rel") != "stylesheet":
                self._read_link(node.attr, in_head=parent_tag(node) == "head")
        self._read_anchors(document.tree, ("a", "area") if elements["area"] else ("a",))
        self._hrefs += filter(None, (node.attr("src") for node in elements["frame"] + elements["iframe"]))
        if tree := document.without_scripts():
            self._read_anchors(tree, ("a", "area"))
            for node in tree.iter_elements("meta"):
                self._read_meta(node.attr, may_redirect=False)

    def _read_anchors(self, tree: Node, tags: tuple[str, ...]) -> None:
        """This is for every link of the site, so the parser does the walking."""
        written: list[str] = []
        for tag in tags:
            for node in tree.select(f"{tag}[rel*=nofollow i][href]"):
                if "nofollow" in _rels(node.attr):
                    self._nofollow_hrefs += filter(None, [node.attr("href")])
                    del node.attrs["href"]
            written += cast("list[str]", tree.xpath(f"//{tag}/@href"))
        hrefs = dict.fromkeys([href.partition("#")[0] for href in written])
        # An empty one is a jump within the page, unless <base> sends the jump elsewhere.
        if self._base == self._url or not any(href.startswith("#") for href in written):
            hrefs.pop("", None)
        self._hrefs += hrefs

    def _read_meta(self, attribute: Attribute, *, may_redirect: bool) -> None:
        content = attribute("content") or ""
        if name := attribute("name") or attribute("property") or attribute("itemprop"):
            name = name.strip().lower()
            self._directives.read_meta(name, content)
            self._meta.setdefault(name, content)
        elif (attribute("http-equiv") or "").strip().lower() == "refresh":
            self._read_refresh(content, may_redirect=may_redirect)

    def _read_refresh(self, content: str, *, may_redirect: bool) -> None:
        if (refresh := refresh_of(content)) and (url := self._absolute(refresh[1])):
            name = self._options.site.name_of(url)
            if refresh[0] and may_redirect and name != self._name:
                self._page.refresh = self._page.refresh or name
            else:
                self._hrefs.append(url)

    def _read_link(self, attribute: Attribute, *, in_head: bool) -> None:
        rels, href, hreflang = _rels(attribute), attribute("href"), _language(attribute("hreflang"))
        if not href:
            return
        if "canonical" in rels and in_head and all(attribute(name) is None for name in _ONLY_FOR_A_VERSION):
            self._canonicals.append(self._absolute(href))
        elif "alternate" in rels and media_type_of(attribute("type") or "") in _FEED_TYPES:
            if (url := self._absolute(href)) and (name := self._options.site.name_of(url)).startswith("/"):
                self._page.feeds = (*self._page.feeds, name)[:_MAX_FEEDS]
        elif (hreflang or not rels.isdisjoint(_LEADING_RELS)) and (url := self._absolute(href)):
            self._hrefs.append(url)
            if hreflang and "alternate" in rels and self._options.alternates and _can_be_written(url):
                self._alternates.append(Alternate(hreflang.strip(), self._options.site.name_of(url)))

    def _read_descriptions(self, document: Document, title: str) -> None:
        page, meta, scripts = self._page, self._meta, document.elements["script"]
        items = json_ld.items_in(node.text for node in scripts if "ld+json" in (node.attr("type") or "").lower())
        dates = json_ld.date_of(items, "dateModified"), *(stated_date(meta[n]) for n in _MODIFIED_METAS if n in meta)
        page.modified = tuple(dict.fromkeys(filter(None, dates)))
        declared = document.tree.root.attr("lang") if document.tree.root else None
        page.language = _language(declared or meta.get("og:locale")) or page.language
        if article := article_of(document, items, meta, title):
            page.published, page.headline = article[0], article[1][:_MAX_TITLE_LENGTH]
        if self._options.images and not self._directives.noimageindex:
            names = filter(None, map(self._media_name, image_hrefs(document)))
            page.images = tuple(dict.fromkeys(islice(names, MAX_IMAGES_PER_PAGE)))
        if self._options.videos:
            page.videos = VideoReader(meta, title, self._media_name).clips(document, items)

    def _settle_canonical(self) -> None:
        site, page = self._options.site, self._page
        names = {site.name_of(url) if url else "" for url in self._canonicals}
        if len(names) != 1:  # search engines ignore canonicals that disagree
            return
        page.canonical = names.pop()
        spelling = site.spelling_of(self._canonicals[0] or self._url)
        if spelling and spelling != self._name and normal_escapes(spelling) == self._name:
            page.spelling = spelling

    def _media_name(self, href: str) -> str:
        """Empty if there is none. Unlike a page's name it keeps its whole query, which may be signed."""
        url = self._absolute(href) if href.strip() else None
        if not (url and _can_be_written(url)) or self._options.site.name_of(url) == self._name:
            return ""
        target = self._options.site.written_target(url)
        return escape_unsafe(target) if target else url

    def _absolute(self, href: str) -> str | None:
        return absolute(self._base, href, self._encoding)


def _can_be_written(url: str) -> bool:
    return len(url) <= MAX_URL_LENGTH and is_full_url(url)


def _language(tag: str | None) -> str | None:
    return tag[:_MAX_LANGUAGE_LENGTH] if tag and tag.isascii() else None


def _rels(attribute: Attribute) -> set[str]:
    return set((attribute("rel") or "").lower().replace(",", " ").split())
