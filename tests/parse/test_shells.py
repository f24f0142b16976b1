"""Which pages look like an empty shell."""

import pytest
from multidict import CIMultiDict

from crawler.parse.page import ParseOptions
from crawler.parse.read import PageReader
from crawler.urls.resolve import Resolver
from crawler.urls.site import Site

BUNDLE = '<script type="module" src="/assets/index-4f2a.js"></script>'
ANALYTICS = '<script async src="/gtag/js?id=G-1"></script><script>window.dataLayer = []</script>'
NAV = '<nav><a href="/a">A</a><a href="/b">B</a></nav>'
NOTICE = "<noscript>You need to enable JavaScript to run this app.</noscript>"


def is_shell(body):
    site = Site("http://site.test", "http://site.test")
    reader = PageReader(ParseOptions(site, ()), Resolver(site), "http://site.test/", CIMultiDict())
    reader.read_html(f"<!doctype html><title>Shop</title>{body}".encode(), "text/html;charset=utf-8")
    return reader.finish()[0].shell


@pytest.mark.parametrize(
    "body",
    [
        f'{NOTICE}<div id="root"></div>{BUNDLE}',
        f'<div id="app"><img src="/spinner.svg"></div>{BUNDLE}',
        f'<div id="app" v-cloak><h1>{{{{ title }}}}</h1></div>{BUNDLE}',
        f"<app-root>Loading…</app-root>{BUNDLE}",
        f'{NAV}<div id="root"></div><footer>All rights reserved</footer>{BUNDLE}',
        f"{NAV}<main></main>{BUNDLE}",
        f'{NAV}<div id="shop"></div>{BUNDLE}',
        f"{NAV}<h1>Products</h1><p>Loading products...</p>{BUNDLE}",
        f'{NOTICE}<a href="/help">Help</a><x-shop></x-shop>{BUNDLE}',
        f"<p>This site requires JavaScript.</p>{BUNDLE}",
        '<div style="display: contents"><script>import("/start.js")</script></div>',
        "<script>document.write('<a href=/a>A</a>')</script>",
    ],
)
def test_shells(body):
    assert is_shell(body)


@pytest.mark.parametrize(
    "body",
    [
        f"<p>Closed on Mondays.</p>{ANALYTICS}",
        f"{NAV}<main></main>{ANALYTICS}",
        ANALYTICS,
        f'{BUNDLE}<frameset><frame src="/menu"></frameset>',
        f"<p>Loading docks for sale</p>{BUNDLE}",
        f'<h1>Files</h1><p>No data to display</p><div style="display:none;"><span>Loading...</span></div>{BUNDLE}',
        f"<p>A course in JavaScript</p>{BUNDLE}",
        f"{NAV}{BUNDLE}",
        f'<img src="/photo.jpg">{BUNDLE}',
        f'{NOTICE}<div id="root"><h1>Kale</h1></div>{BUNDLE}',
        f'<p>{"A long story. " * 40}</p><div id="app"></div>{BUNDLE}',
        '<script>window.location.href = "/new"</script>',
        '<script>location.replace("/new")</script>',
        f'{NAV}<p>Loading…</p>{BUNDLE}<script>$RX("B:1", "NEXT_HTTP_ERROR_FALLBACK;404")</script>',
        '<div id="root"></div><script type="application/ld+json">{}</script>',
    ],
)
def test_ordinary_pages(body):
    assert not is_shell(body)
