"""Reading one response: its links, directives, descriptions and main content."""

from collections.abc import Callable
from itertools import islice

from multidict import MultiMapping
from selectolax.lexbor import LexborNode

from crawler.parse import json_ld, signs
from crawler.parse.article import article_of
from crawler.parse.blocks import MainContent, content_root
from crawler.parse.directives import Directives, header_links, refresh_of
from crawler.parse.document import Document, parent_tag
from crawler.parse.images import image_hrefs
from crawler.parse.kinds import media_type_of
from crawler.parse.page import Blocks, ChangedBlock, Links, Page, ParseOptions
from crawler.parse.scripts import own_scripts
from crawler.parse.stated_dates import PageDates
from crawler.parse.videos import VideoReader
from crawler.sitemap.entry import MAX_IMAGES_PER_PAGE, Alternate
from crawler.sitemap.reader.raw import Defect
from crawler.urls.loc import is_full_url
from crawler.urls.normal import MAX_URL_LENGTH, escape_unsafe, normal_escapes
from crawler.urls.resolve import Resolver, absolute

_MAX_TITLE_LENGTH = 300
_MAX_LANGUAGE_LENGTH = 35
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml")
_MAX_FEEDS = 10
_MAX_STUB_SECONDS = 10
_MAX_STUB_TEXT = 200  # a page with no more than this and a refresh is there only to send visitors on
_GOOGLEBOT_BYTES = 2 << 20  # of a page, uncompressed
_TOO_LARGE = Defect("page-cut", "It is larger than 2 MB, and Googlebot reads no further.")
_RELATIVE_HREFLANG = Defect("invalid-hreflang", "Its hreflang links must be full URLs, with the scheme and the host.")
_HREFLANG_IN_BODY = Defect("invalid-hreflang", "Its hreflang links are in <body>, and count only in <head>.")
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
        self._body_canonicals: list[str | None] = []
        self._slow_refresh: str | None = None
        self._alternates: list[Alternate] = []
        self._meta: dict[str, str] = {}
        self._defects: set[Defect] = set()
        for value in headers.getall("X-Robots-Tag", ()):
            self._directives.read_header(value)
        for link in header_links(headers.getall("Link", ())):
            self._read_link(link.get, in_head=True)
        if "Refresh" in headers:
            self._read_refresh(headers["Refresh"], may_redirect=True)

    def read_html(self, body: bytes, content_type: str, known: Blocks | None = None) -> list[ChangedBlock]:
        """Returns how the page differs from the blocks that it is known to have had."""
        page, document = self._page, Document(body, content_type)
        self._encoding = document.encoding
        if len(body) > _GOOGLEBOT_BYTES:
            self._defects.add(_TOO_LARGE)
        if bases := [node.attrs.sget("href") for node in document.elements["base"] if "href" in node.attrs]:
            self._base = absolute(self._url, bases[0]) or self._url
        self._read_navigation(document)
        if self._options.render == "auto":
            page.scripts = own_scripts(document, body, self._base, self._resolver)
        title, dates = document.title(), PageDates(document, body, self._leads_away)
        self._read_descriptions(document, title, dates)
        root = content_root(document, self._options)
        page.times = dates.shown(root, page.language)
        content = MainContent(document, root, title)
        page.title = title[:_MAX_TITLE_LENGTH]
        content.describe(page, self._name, self._options.reader)
        if self._slow_refresh and len(content.hrefs) <= 1 and content.is_shorter_than(_MAX_STUB_TEXT):
            page.refresh = page.refresh or self._slow_refresh
        page.shell = not page.refresh and signs.is_shell(document, content, bool(self._hrefs))
        page.login = signs.asks_for_login(document, content)
        page.consent = signs.asks_for_consent(document, content)
        page.cut = "its markup is nested too deeply, or is too tangled to parse" if document.is_cut else None
        if not known or known.reader != self._options.reader or known == page.blocks:
            return []
        from crawler.parse.changes import Comparison

        return Comparison(document.again(), known, self._options, self._name, page.language, self._name_of).changes()

    def finish(self) -> tuple[Page, Links]:
        page, directives = self._page, self._directives
        page.noindex, page.nofollow = directives.noindex, directives.nofollow
        page.unavailable_after, page.not_for_news = directives.unavailable_after, directives.not_for_news
        page.alternates = tuple(dict.fromkeys(self._alternates))
        self._settle_canonical()
        page.defects = tuple(sorted(self._defects, key=repr))
        return page, Links(self._targets(self._hrefs), self._targets(self._nofollow_hrefs))

    def _targets(self, hrefs: list[str]) -> list[str]:
        return self._resolver.targets(self._base, hrefs, self._encoding) if hrefs else []

    def _read_navigation(self, document: Document) -> None:
        elements = document.elements
        for node in elements["meta"]:
            self._read_meta(node.attributes.get, may_redirect=True)
        for node in elements["link"]:
            if node.attrs.get("rel") != "stylesheet":
                self._read_link(node.attributes.get, in_head=parent_tag(node) == "head")
        self._read_anchors(document.tree.tags("a") + elements["area"])
        self._hrefs += filter(None, (node.attrs.get("src") for node in elements["frame"] + elements["iframe"]))
        if tree := document.without_scripts():
            self._read_anchors(tree.css("a,area"))
            for node in tree.tags("meta"):
                self._read_meta(node.attributes.get, may_redirect=False)

    def _read_anchors(self, nodes: list[LexborNode]) -> None:
        hrefs = {}
        for attributes in [node.attributes for node in nodes]:  # `attrs` is slow to say that one is missing
            if href := attributes.get("href") or attributes.get("xlink:href"):  # SVG's older name
                if "rel" in attributes and "nofollow" in _rels(attributes.get):
                    self._nofollow_hrefs.append(href)
                else:
                    hrefs[href.partition("#")[0]] = True
        if self._base == self._url:  # an empty one is a jump within the page, unless <base> sends the jump elsewhere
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
            if may_redirect and name != self._name and not refresh[0]:
                self._page.refresh = self._page.refresh or name
                return
            self._hrefs.append(url)
            if may_redirect and name != self._name and refresh[0] <= _MAX_STUB_SECONDS:
                self._slow_refresh = name

    def _read_link(self, attribute: Attribute, *, in_head: bool) -> None:
        rels, href, hreflang = _rels(attribute), attribute("href"), _language(attribute("hreflang"))
        if not href:
            return
        if "canonical" in rels and all(attribute(name) is None for name in _ONLY_FOR_A_VERSION):
            (self._canonicals if in_head else self._body_canonicals).append(self._absolute(href))
        elif "alternate" in rels and media_type_of(attribute("type") or "") in _FEED_TYPES:
            if (url := self._absolute(href)) and (name := self._options.site.name_of(url)).startswith("/"):
                self._page.feeds = (*self._page.feeds, name)[:_MAX_FEEDS]
        elif (hreflang or not rels.isdisjoint(_LEADING_RELS)) and (url := self._absolute(href)):
            self._hrefs.append(url)
            if hreflang and "alternate" in rels and self._options.alternates and _can_be_written(url):
                self._alternates.append(Alternate(hreflang.strip(), self._options.site.name_of(url)))
                if not in_head:
                    self._defects.add(_HREFLANG_IN_BODY)
                if not href.lstrip().lower().startswith(("http://", "https://")):
                    self._defects.add(_RELATIVE_HREFLANG)

    def _read_descriptions(self, document: Document, title: str, dates: PageDates) -> None:
        page, meta, scripts = self._page, self._meta, document.elements["script"]
        items = json_ld.items_in(node.text() for node in scripts if "ld+json" in node.attrs.sget("type").lower())
        page.modified, page.first_published = dates.stated(items, meta)
        declared = document.tree.root.attrs.get("lang") if document.tree.root else None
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
        urls = self._canonicals or self._body_canonicals
        names = {site.name_of(url) if url else "" for url in urls}
        if len(names) > 1:
            rivals = " and ".join(sorted(map(site.public_url, names))[:2])
            self._defects.add(Defect("broken-canonical", f"Its canonicals disagree, so all are ignored: {rivals}"))
        if len(names) != 1:
            return
        page.canonical, page.canonical_in_body = names.pop(), not self._canonicals
        spelling = site.spelling_of(urls[0] or self._url)
        if spelling and spelling != self._name and normal_escapes(spelling) == self._name:
            page.spelling = spelling

    def _media_name(self, href: str) -> str:
        """Empty if there is none. Unlike a page's name it keeps its whole query, which may be signed."""
        url = self._absolute(href) if href.strip() else None
        if not (url and _can_be_written(url)) or self._options.site.name_of(url) == self._name:
            return ""
        target = self._options.site.written_target(url)
        return escape_unsafe(target) if target else url

    def _leads_away(self, href: str) -> bool:
        return self._name_of(href) not in ("", self._name)

    def _name_of(self, href: str) -> str:
        return self._options.site.name_of(url) if (url := self._absolute(href)) else ""

    def _absolute(self, href: str) -> str | None:
        return absolute(self._base, href, self._encoding)


def _can_be_written(url: str) -> bool:
    return len(url) <= MAX_URL_LENGTH and is_full_url(url)


def _language(tag: str | None) -> str | None:
    return tag[:_MAX_LANGUAGE_LENGTH] if tag and tag.isascii() else None


def _rels(attribute: Attribute) -> set[str]:
    return set((attribute("rel") or "").lower().replace(",", " ").split())
