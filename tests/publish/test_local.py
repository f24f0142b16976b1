"""The robots file, the check of the public copy, and the checks that come before any request."""

import gzip
import subprocess
import sys
import traceback
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawler.errors import UsageError
from crawler.publish.destinations import Destinations
from crawler.publish.preflight import check_destinations
from crawler.publish.robots_file import with_sitemap
from tests.support.delivery import SITE, Output
from tests.support.needs import ROOT

URL = f"{SITE}sitemap.xml"
LINE = f"Sitemap: {URL}".encode()


@pytest.fixture
def output(tmp_path):
    return Output(tmp_path / "out")


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (b"", LINE + b"\n"),
        (b"Disallow: /a", b"\n" + LINE + b"\n"),
        (b"\xef\xbb\xbfUser-agent: *\r\nDisallow:", b"\r\n" + LINE + b"\r\n"),
        (b"# caf\xe9\rDisallow:\r", LINE + b"\r"),
        (b"# " + LINE + b"\n", LINE + b"\n"),
        (LINE + b".gz\nSitemap: https://shop.site.example/sitemap.xml\n", LINE + b"\n"),
        (b"\xef\xbb\xbf" + LINE, b""),
        (b"Disallow:\n\t SITEMAP :" + URL.encode() + b" # ours\n", b""),
    ],
)
def test_the_line_is_added_if_it_is_missing(before, added):
    assert with_sitemap(before, URL) == before + added


@pytest.mark.parametrize(
    "old", ["http://www.site.example/sitemap.xml", "https://Site.example/sitemap.xml", "/sitemap.xml"]
)
def test_an_outdated_line_is_updated_in_place(old):
    robots = "Sitemap: https://www.site.example/news.xml\r\nsitemap:  {} # main\r\nDisallow:"
    assert with_sitemap(robots.format(old).encode(), URL) == robots.format(URL).encode()


@given(st.lists(st.binary(max_size=5) | st.sampled_from([b"\r", b"\n", b"Sitemap:", b"#", LINE])).map(b"".join))
def test_any_file_keeps_its_bytes_and_settles_at_once(robots):
    once = with_sitemap(robots, URL)
    assert once.startswith(robots) and URL.encode() in once
    assert with_sitemap(once, URL) == once


def test_the_robots_file_is_created_then_follows_the_sitemap(output, tmp_path):
    robots, link = tmp_path / "robots.txt", tmp_path / "link.txt"
    assert "Declared" in output.deliver(robots_file=robots)
    assert output.deliver(robots_file=robots) == ""

    link.symlink_to(robots)
    output.sitemap_url = f"{SITE}s.xml"
    output.deliver(robots_file=link)
    assert robots.read_text() == f"Sitemap: {SITE}s.xml\n"


@pytest.mark.parametrize(
    ("served", "warning"),
    [
        ({}, "could not be fetched (HTTP 404)"),
        ({URL: b"<urlset>old</urlset>"}, "A cache or CDN"),
        ({URL: b"\n<!DOCTYPE html><p>Shop"}, "catch-all route"),
    ],
)
def test_a_wrong_public_copy_is_a_warning_with_its_likely_cause(served, warning, output, serve):
    engine, output.served = serve({"*": ""}), served
    first_line = output.deliver(ping=(engine.url,)).splitlines()[0]
    assert first_line.startswith("Warning: ") and warning in first_line
    assert len(engine.requests) == 1


def test_a_gzip_file_may_be_served_unpacked(output, serve):
    output.write({"sitemap.xml.gz": gzip.compress(b"<urlset/>")})
    output.served = {URL: b"<urlset/>"}
    assert "Warning" not in output.deliver(ping=(serve({"*": ""}).url,))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"publish": "https://me:secret@host.example/"}, "sftp://"),
        ({"publish": "me:secret@host.example:/var/www"}, "sftp://"),
        ({"publish": "ftp://me:secret/x@host.example/"}, "%2F"),
        ({"publish": "ftp://me:12/secret@host.example/"}, "%2F"),
        ({"publish": "ftp://me:12#secret@host.example/"}, "%23"),
        ({"publish": "ftp://me:secret@host.example/a%0D%0Ab"}, "line break"),
        ({"publish": "s3://id:secret@bucket/"}, "AWS_ACCESS_KEY_ID"),
        ({"publish": "sftp://host.example/", "ssh_key": Path("plain.txt")}, "--ssh-key"),
        ({"publish": "sftp://host.example/", "known_hosts": Path("missing")}, "--known-hosts"),
        ({"indexnow_key": "../secret/key"}, "8 to 128"),
        ({"indexnow_key": "secret"}, "8 to 128"),
        ({"yandex_token": "secret\n"}, "--yandex-token"),
        ({"ping": ("engine.example/ping?token=secret",)}, "--ping needs a full URL"),
        ({"bing_endpoint": "ftp://host.example"}, "--bing-endpoint"),
        ({"google_credentials": Path('{"private_key": "secret"}')}, "cannot be read"),
        ({"google_credentials": Path("plain.txt")}, "not a service account's key"),
        ({"google_credentials": Path("broken.json")}, "not a service account's key"),
        ({"robots_file": Path("missing/robots.txt")}, "cannot be created"),
        ({"robots_file": Path()}, "not a file"),
        ({"robots_file": Path("wide.txt")}, "Save it as UTF-8"),
    ],
)
def test_wrong_settings_are_refused_without_showing_secrets(options, message):
    Path("plain.txt").write_text("secret")
    Path("broken.json").write_text('{"client_email": "a", "token_uri": "b", "private_key": "secret"}')
    Path("wide.txt").write_text("Disallow:", "utf-16")
    with pytest.raises(UsageError, match=message) as caught:
        check_destinations(Destinations(**options))
    assert "secret" not in "".join(traceback.format_exception(caught.value, limit=0))


@pytest.mark.parametrize(
    ("module", "extra", "options"),
    [
        ("asyncssh", "sftp", {"publish": "sftp://host.example/"}),
        ("boto3", "s3", {"publish": "s3://bucket/"}),
        ("google.auth", "google", {"google_credentials": Path("key.json")}),
    ],
)
def test_a_missing_extra_names_the_install_command(module, extra, options, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UsageError, match=rf'your clone .* pip install "\.\[{extra}]"'):
        check_destinations(Destinations(**options))


def test_importing_loads_no_heavy_library():
    script = "import sys, crawler.publish.deliver; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"asyncssh", "boto3", "google.auth"} & set(loaded)
