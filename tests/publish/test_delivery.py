"""Whole builds that upload and notify, against real servers and stand-ins on loopback."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

import pytest

import crawler
from crawler.settings.options import flag_of
from tests.support.engines import BING_KEY, GOOGLE_TOKEN, INDEXNOW_KEY, YANDEX_TOKEN, Engines
from tests.support.remotes import PASSWORD, ftp_server, s3_server, sftp_server
from tests.support.running import cli, contents, target_of
from tests.support.site import Reply, page, plain

SUBMITTED_TO = ("google", "bing", "yandex", "ping")
SERVERS = {
    "ftps": lambda root: ftp_server(root, certified_for="127.0.0.1"),
    "sftp": sftp_server,
    "s3": lambda root: s3_server(),
}


@pytest.fixture
def site(serve, tmp_path):
    """It also serves what has been uploaded to www/."""

    def uploaded(request):
        file = tmp_path / "www" / request.path[1:]
        return plain(file.read_bytes()) if file.is_file() else None

    pages = {f"/{name}": page() for name in "abcd"}
    return serve({"/": page(*pages, "/new"), **pages, "*": uploaded})


@pytest.fixture
def engines(serve, site, tmp_path):
    return Engines(serve, tmp_path, f"{site.url}/")


def flags(options):
    return [f"{flag_of(name)}={value[0] if isinstance(value, tuple) else value}" for name, value in options.items()]


@pytest.mark.parametrize("protocol", SERVERS)
def test_the_server_mirrors_the_sitemap_as_it_shrinks(site, tmp_path, protocol):
    with SERVERS[protocol](tmp_path / "www") as server:
        done = cli(site.url, "--publish", server.url, "--max-urls-per-file", 2, *flags(server.options))
        assert done.returncode == 0, done.stderr
        assert (server.files(), len(contents())) == (contents(), 4)
        crawler.build(site.url, publish=server.url, **server.options)
        assert (server.files(), len(contents())) == (contents(), 1)


def test_a_failed_upload_is_made_up_although_the_site_is_unchanged(site, engines, tmp_path):
    full = []

    def store(handler, *args):
        return handler.respond("552 Disk full.") if full else type(handler).__base__.ftp_STOR(handler, *args)

    with ftp_server(tmp_path / "www", ftp_STOR=store) as server:
        options = {"publish": server.url, **engines.options("indexnow", "bing")}
        crawler.build(site.url, **options)
        served, site.routes["/new"] = server.files(), page()
        engines.accepted.clear()
        full.append(True)
        done = cli(site.url, *flags(options))
        assert (done.returncode, server.files(), engines.accepted) == (5, served, {})
        assert "Disk full" in done.stderr
        full.clear()
        assert not crawler.build(site.url, **options).summary.written
        assert server.files()["sitemap.xml"] == contents()["sitemap.xml"] != served["sitemap.xml"]
        assert engines.accepted == {"indexnow": [f"{site.url}/new"], "bing": [f"{site.url}/sitemap.xml"]}


def test_engines_hear_of_changes_only(site, engines, ftp):
    options = {"publish": ftp.url, **engines.options()}
    report = crawler.build(site.url, **options)
    assert engines.accepted == {engine: [f"{site.url}/sitemap.xml"] for engine in SUBMITTED_TO}
    assert ftp.files()[f"{INDEXNOW_KEY}.txt"] == INDEXNOW_KEY.encode()
    assert not [note for note in report.summary.notes if note.startswith("Warning")]

    engines.server.requests.clear()
    crawler.build(site.url, **options)
    assert engines.server.requests == []

    site.routes |= {"/new": page(), "/a": page(), "/b": Reply(status=410)}
    engines.faults["indexnow"] = Reply(status=429)
    with pytest.raises(crawler.DeliveryError, match="IndexNow"):
        crawler.build(site.url, **options)
    engines.faults.clear()
    crawler.build(site.url, **options)
    assert sorted(map(target_of, engines.accepted["indexnow"])) == ["/a", "/b", "/new"]
    assert len(engines.accepted["bing"]) == 2


def test_dry_and_held_back_runs_send_nothing_and_lose_nothing(site, engines, ftp):
    options = {"publish": ftp.url, "robots_file": "robots.txt", **engines.options()}
    crawler.build(site.url, dry_run=True, **options)
    assert (ftp.files(), engines.server.requests, list(Path().glob("*.txt"))) == ({}, [], [])
    crawler.build(site.url, **options)
    served, routes = ftp.files(), site.routes | {"/a": page()}
    engines.server.requests.clear()

    site.routes = routes
    crawler.build(site.url, dry_run=True, **options)
    site.routes = routes | {"/": page()}
    assert cli(site.url, *flags(options)).returncode == 4
    assert (ftp.files(), engines.server.requests) == (served, [])

    site.routes = routes
    crawler.build(site.url, **options)
    assert engines.accepted["indexnow"] == [f"{site.url}/a"]


def test_the_news_sitemap_is_declared_uploaded_and_submitted(site, engines, ftp):
    lately = datetime.now(UTC) - timedelta(hours=1)
    published = f'<meta property="article:published_time" content="{lately.isoformat()}">'
    site.routes["/a"] = Reply(page(head=published), headers={"Content-Language": "en"})
    Path("robots.txt").write_bytes(b"User-agent: *\r\nDisallow:")
    options = {"publish": ftp.url, "robots_file": "robots.txt", "news": "The Post", **engines.options(*SUBMITTED_TO)}
    crawler.build(site.url, **options)
    urls = [f"{site.url}/sitemap.xml", f"{site.url}/sitemap-news.xml"]
    assert (ftp.files(), engines.accepted) == (contents(), dict.fromkeys(SUBMITTED_TO, urls))
    assert Path(
        "robots.txt"
    ).read_bytes().decode() == "User-agent: *\r\nDisallow:\r\nSitemap: {}\r\nSitemap: {}\r\n".format(*urls)

    crawler.build(site.url, sitemap_url=f"{site.url}/maps/sitemap.xml", **options)
    moved = [target_of(line.split()[1]) for line in Path("robots.txt").read_text().splitlines()[2:]]
    assert moved == ["/maps/sitemap.xml", "/maps/sitemap-news.xml"]


def test_a_stale_public_copy_is_a_warning(site, ftp):
    site.routes["/sitemap.xml"] = plain("<urlset/>")
    done = cli(site.url, "--publish", ftp.url)
    assert done.returncode == 0
    assert "is stale" in done.stderr


def test_secrets_go_only_where_they_belong(site, engines, ftp, tmp_path):
    options = {"publish": ftp.url, "user": "me:site-secret", "header": "X-Key: header-secret", **engines.options()}
    site.routes["/"] = Reply(site.routes["/"], headers={"Set-Cookie": "session=cookie-secret"})
    crawler.build(site.url, **options)
    site.routes["/new"] = page()
    engines.faults["indexnow"] = Reply(status=202)  # so that the key file is fetched
    engines.faults["bing"] = lambda request: Reply(f"Bad request {request.path}", 400)
    done = cli(site.url, "-v", *flags(options), *(f"--report=report.{form}" for form in ("json", "csv", "html")))
    assert done.returncode == 5
    assert f"{site.url}/***.txt" in done.stderr

    of_the_site = ["site-secret", "bWU6c2l0ZS1zZWNyZXQ", "header-secret", "cookie-secret"]
    sent = "".join(f"{request.path}{request.headers}{request.body}" for request in engines.server.requests)
    assert [secret for secret in of_the_site if secret in sent] == []
    files = [*tmp_path.glob("report.*"), *filter(Path.is_file, (tmp_path / "state").rglob("*"))]
    assert len(files) > 3
    kept = b"".join([done.stderr.encode(), *map(Path.read_bytes, files)])
    secrets = [*of_the_site, PASSWORD, INDEXNOW_KEY, BING_KEY, YANDEX_TOKEN, GOOGLE_TOKEN]
    assert [text for text in secrets if text.encode() in kept or quote(text, safe="").encode() in kept] == []
