"""Small sites with sitemaps, to audit."""

import re
from html import escape

import crawler
from tests.support.running import target_of
from tests.support.site import Reply, page, plain

NAMESPACE = "http://www.sitemaps.org/schemas/sitemap/0.9"
NOINDEX = '<meta name="robots" content="noindex">'


def _xml(site, root, tag, locs, lastmods):
    entries = "".join(
        f"<{tag}><loc>{escape(site.url + loc if loc.startswith('/') else loc)}</loc>"
        + (f"<lastmod>{lastmods[loc]}</lastmod>" if loc in lastmods else "")
        + f"</{tag}>\n"
        for loc in locs
    )
    return Reply(f'<{root} xmlns="{NAMESPACE}">\n{entries}</{root}>', headers={"Content-Type": "application/xml"})


def urlset(site, *locs, lastmods=()):
    return _xml(site, "urlset", "url", locs, lastmods)


def index(site, *locs):
    return _xml(site, "sitemapindex", "sitemap", locs, ())


def declaring(site, *paths, rules=""):
    return plain(f"User-agent: *\n{rules}\n" + "".join(f"Sitemap: {site.url}{path}\n" for path in paths))


def mapped(serve, routes=(), *, linked=(), listed=(), rules="", lastmods=()):
    """A clean site with a declared sitemap, plus these routes, links from its home page, and entries."""
    site = serve({"/": page("/about", *linked), "/about": page("/"), **dict(routes)})
    for path, route in site.routes.items():
        if isinstance(route, str):  # hreflang takes full URLs, and only now is the site's known
            site.routes[path] = re.sub(r'(hreflang="[^"]*" href=")/', rf"\1{site.url}/", route)
    site.routes["/robots.txt"] = declaring(site, "/sitemap.xml", rules=rules)
    site.routes["/sitemap.xml"] = urlset(site, "/", "/about", *listed, lastmods=lastmods)
    return site


def canonical(target):
    return f'<link rel="canonical" href="{target}">'


def versions(**targets):
    return "".join(f'<link rel="alternate" hreflang="{code}" href="{href}">' for code, href in targets.items())


def audit(site, **options):
    return crawler.audit(site.url, **{"retries": 0} | options)


def faults(report):
    return sorted((finding.check, target_of(finding.url)) for finding in report.findings)
