"""Other programs' sitemaps: those that our index names, and the one that ours replaces."""

import gzip
import re
import shutil
from pathlib import Path

import pytest

import crawler
from tests.support.nights import paths_of, routes_of
from tests.support.running import contents, crawl, listed
from tests.support.site import Reply, page

BASE = "https://example.com"


def urlset(*locs, inside=""):
    urls = "".join(f"  <url><loc>{loc}</loc>{inside}</url>\n" for loc in locs)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">{urls}</urlset>'


def index(*locs):
    return f"<sitemapindex>{''.join(f'<sitemap><loc>{loc}</loc></sitemap>' for loc in locs)}</sitemapindex>"


def named_in(path):
    return re.findall("<sitemap><loc>(.+?)</loc>", Path(path).read_text())


def warnings(report):
    return " ".join(note for note in report.summary.notes if note.startswith("Warning"))


class TestAdded:
    PAGES = frozenset({"/", *paths_of(shop=3)})

    @pytest.fixture
    def site(self, serve):
        site = serve(routes_of(shop=3))
        site.blog = f"{site.url}/blog/posts.xml"
        site.routes["/blog/posts.xml"] = urlset(*(site.url + path for path in paths_of(blog=40)))
        return site

    def test_it_follows_our_parts_in_a_valid_index_and_goes_with_the_option(self, site):
        report = crawler.build(site.url, add_sitemap=[site.blog, site.blog])
        assert named_in("sitemap.xml") == [f"{site.url}/sitemap-1.xml", site.blog]
        assert (set(listed()), warnings(report)) == (self.PAGES, "")
        assert crawler.check("sitemap.xml").findings == []
        assert not crawler.build(site.url, add_sitemap=site.blog).summary.written
        crawl(site)
        assert (list(contents()), named_in("sitemap.xml")) == (["sitemap.xml"], [])

    def test_a_text_sitemap_gets_an_index_beside_it(self, site):
        crawler.build(site.url, add_sitemap=site.blog, output="urls.txt")
        assert named_in("urls.xml") == [f"{site.url}/urls.txt", site.blog]

    def test_an_audit_reads_it(self, site):
        crawler.build(site.url, add_sitemap=site.blog)
        site.routes |= {f"/{name}": Reply(content) for name, content in contents().items()}
        assert crawler.audit(site.url).summary.sitemap_urls == 44

    def test_its_pages_are_not_ours_to_lose_when_the_state_is_lost(self, site):
        Path("blog").mkdir()
        Path("blog/posts.xml").write_text(site.routes["/blog/posts.xml"])
        crawler.build(site.url, add_sitemap=site.blog)
        shutil.rmtree("state")
        assert not crawler.build(site.url, add_sitemap=site.blog, seed="sitemap.xml").summary.written

    def test_a_rollback_puts_it_back(self, site):
        crawler.build(site.url, add_sitemap=site.blog)
        before = contents()
        crawl(site)
        crawler.rollback(site.url)
        assert contents() == before

    @pytest.mark.parametrize(("answer", "words"), [(None, "HTTP 404"), (index(f"{BASE}/1.xml"), "Add its parts")])
    def test_one_that_engines_cannot_use_is_a_warning(self, site, answer, words):
        site.routes["/blog/posts.xml"] = answer and answer.replace(BASE, site.url)
        assert words in warnings(crawler.build(site.url, add_sitemap=site.blog))

    @pytest.mark.parametrize("output", ["-", "map.html", "posts.xml"])
    def test_it_needs_an_index_of_another_name(self, site, output):
        with pytest.raises(crawler.UsageError, match="--add-sitemap"):
            crawler.build(site.url, add_sitemap=f"{site.url}/posts.xml", output=output)


class TestReplaced:
    LINK = f'rel="alternate" hreflang="en" href="{BASE}/"'

    def build(self, files, head="", **options):
        for name, content in {"index.html": page(head=head), **files}.items():
            Path("public", name).parent.mkdir(parents=True, exist_ok=True)
            Path("public", name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return warnings(crawler.build("public", base_url=BASE, output="public/sitemap.xml", **options))

    def test_hreflang_that_ours_would_drop(self):
        files = {"sitemap.xml": urlset(BASE, "no URL", inside=f"<xhtml:link {self.LINK}/>")}
        assert "hreflang for 1 page, which ours drops because --hreflang" in self.build(files, dry_run=True)
        assert Path("public/sitemap.xml").read_text() == files["sitemap.xml"]
        assert "their own markup has none" in self.build(files, hreflang=True)
        assert self.build(files, head=f"<link {self.LINK}>", hreflang=True) == ""

    def test_a_compressed_copy_and_parts_that_stay_behind(self):
        own = urlset(f"{BASE}/")
        files = {"sitemap.xml": index(f"{BASE}/en/sitemap.xml"), "en/sitemap.xml": own}
        said = self.build(files | {"sitemap.xml.gz": gzip.compress(own.encode())})
        assert "2 stale sitemap files beside it, such as public/en/sitemap.xml, public/sitemap.xml.gz." in said
        assert self.build({}) == ""

    def test_nothing_is_said_of_a_plain_one_or_of_our_own_parts(self):
        assert self.build({"sitemap.xml": urlset(f"{BASE}/"), "a.html": page()}, max_urls_per_file=1) == ""
        shutil.rmtree("state")
        assert self.build({}, max_urls_per_file=1) == ""
