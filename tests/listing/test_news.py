"""The news sitemap."""

import errno
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import crawler
from crawler.sitemap.entry import news_language
from tests.support.conforming import conforming, faults_in
from tests.support.running import cli, contents, crawl, findings, listed, target_of
from tests.support.site import Reply, page, plain

NEWS = "sitemap-news.xml"


def hours_ago(hours):
    return (datetime.now(UTC) - timedelta(hours=hours)).isoformat(timespec="seconds")


def json_ld(*things):
    return f'<script type="application/ld+json">{json.dumps(things)}</script>'


def thing(kind="NewsArticle", hours=1, **more):
    return {"@type": kind, "datePublished": hours_ago(hours), **more}


def article(hours=1, lang="en-GB", head=None, **options):
    head = f'<meta property="article:published_time" content="{hours_ago(hours)}">' if head is None else head
    return page(head=head, **options).replace("<html>", f'<html lang="{lang}">' if lang else "<html>")


def test_only_fresh_articles_are_news_with_clean_headlines(serve):
    timed = f'<time pubdate datetime="{hours_ago(2)}">'
    pages = {
        "/stated": article(head=json_ld(thing(headline="Tea &amp; cake")), lang="zh-Hant"),
        "/named": article(47, title="Rain | The Post"),
        "/headed": article(title="Rain all week - Post.com", text="<h1>Post.com</h1><h1>Rain all week</h1>"),
        "/dashed": article(title="Rain - and more of it", text="<h1>Rain - and more of it</h1>", lang=None),
        "/timed": article(head='<meta property="og:type" content="article">', text=timed, title="Sun"),
        "/teasers": article(head=json_ld(thing(headline="One"), thing(headline="Two"))),
        "/old": article(head=json_ld(thing(hours=49, dateModified=hours_ago(1)))),
        "/scheduled": article(-30),
        "/about": article(head=json_ld(thing("WebPage"))),
        "/hidden": article(head=json_ld(thing()) + '<meta name="robots" content="noindex">'),
    }
    site = serve({"/": page(*pages), **pages})
    done = cli(site.url, "--news", "The Post", "--report", "report.json")
    assert {target_of(entry.loc): (entry.news.title, entry.news.language) for entry in conforming(NEWS)} == {
        "/stated": ("Tea & cake", "zh-tw"),
        "/named": ("Rain", "en"),
        "/headed": ("Rain all week", "en"),
        "/dashed": ("Rain - and more of it", "en"),
        "/timed": ("Sun", "en"),
    }
    assert [entry.news for entry in conforming()] == [None] * 10
    assert json.loads(Path("report.json").read_text())["summary"]["files"] == ["sitemap.xml", NEWS]
    assert "Listed 10 URLs in sitemap.xml (" in done.stderr
    assert f"Listed 5 articles in {NEWS}" in done.stderr
    assert f"Sitemap: {site.url}/{NEWS}" in done.stderr


def test_the_newest_thousand_stay_in_one_file_beside_the_parts(tmp_path):
    (folder := tmp_path / "public").mkdir()
    for number in range(1005):
        (folder / f"{number}.html").write_text(article(1 + number / 100))
    crawler.build(folder, base_url="https://example.com", news="The Post", max_urls_per_file=600)
    assert contents().keys() == {"sitemap.xml", "sitemap-1.xml", "sitemap-2.xml", NEWS}
    assert {target_of(entry.loc) for entry in conforming(NEWS)} == {f"/{number}.html" for number in range(1000)}


def test_it_empties_as_articles_age_while_the_sitemap_stays(serve, monkeypatch):
    site = serve({"/": article(47)})
    assert crawler.build(site.url, news="The Post").summary.written
    assert not crawler.build(site.url, news="The Post").summary.written
    before = contents()
    monkeypatch.setattr("crawler.jobs.builder.release.time", lambda: datetime.now(UTC).timestamp() + 7200)
    assert crawler.build(site.url, news="The Post").summary.written
    assert contents()["sitemap.xml"] == before["sitemap.xml"]
    assert [check for check, _ in faults_in(NEWS)] == ["empty-news-sitemap"]


def test_both_files_are_replaced_or_neither(serve, monkeypatch, tmp_path):
    site = serve({"/": article(), "/new": article()})
    crawler.build(site.url, news="The Post")
    before, open_file = contents(), Path.open

    def full_for_news(path, *args, **options):
        if path.name.startswith(f".{NEWS}"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return open_file(path, *args, **options)

    site.routes["/"] = page("/new")
    monkeypatch.setattr(Path, "open", full_for_news)
    with pytest.raises(crawler.DeliveryError, match="No space"):
        crawler.build(site.url, news="The Post")
    assert contents() == before
    assert not list(tmp_path.glob(".sitemap*"))


def test_a_language_is_never_guessed(serve):
    site = serve({"/": article(lang=None)})
    assert findings(crawler.build(site.url, news="The Post"), "invalid-news") == ["/"]
    assert listed(NEWS) == []
    site.routes["/"] = Reply(article(lang=None), headers={"Content-Language": "de-CH, fr-CH"})
    crawler.build(site.url, news="The Post", output="urls.txt")
    assert [entry.news.language for entry in conforming("urls-news.xml")] == ["de"]


@pytest.mark.parametrize(
    ("tag", "language"),
    {"pt_BR": "pt", "FIL": "fil", "zh": "zh-cn", "zh-HK": "zh-tw", "zh-Hans-HK": "zh-cn", "english": None}.items(),
)
def test_languages_take_googles_form(tag, language):
    assert news_language(tag) == language


def test_what_is_closed_to_google_news_is_listed_but_is_no_news(serve):
    pages = {
        "/open": article(),
        "/meta": article().replace("</head>", '<meta name="Googlebot-News" content="noindex"></head>'),
        "/header": Reply(article(), headers={"X-Robots-Tag": "googlebot-news: noindex"}),
        "/adverts/1": article(),
    }
    site = serve({"/": page(*pages), "/robots.txt": plain("User-agent: Googlebot-News\nDisallow: /adverts/"), **pages})
    assert crawl(site, news="The Post") == {"/", *pages}
    assert listed(NEWS) == ["/open"]
