"""--resolve: a site is crawled at a chosen address, under its public name."""

import ssl
from pathlib import Path

import pytest
import trustme

import crawler
from tests.render.pages import from_data, shell
from tests.support import needs
from tests.support.running import cli, listed
from tests.support.site import Reply, page


@pytest.fixture
def site(serve):
    """Its certificate is for shop.test, a name that no look-up finds."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("shop.test").configure_cert(tls)
    authority.cert_pem.write_to_path("ca.pem")
    site = serve({"/": page("/a"), "/a": page()}, tls=tls)
    site.host = f"shop.test:{site.server_port}"
    site.url, site.options = f"https://{site.host}", {"resolve": f"{site.host}:127.0.0.1", "cacert": "ca.pem"}
    return site


def test_the_name_is_kept_for_the_server_the_certificate_and_the_sitemap(site):
    crawler.build(site.url, **site.options)
    assert [entry.loc for entry in crawler.read_sitemap("sitemap.xml")] == [f"{site.url}/", f"{site.url}/a"]
    assert {request.headers["Host"] for request in site.requests} == {site.host}


def test_it_is_a_flag_of_audit_and_check_a_key_and_a_variable(site, monkeypatch):
    pin = site.options["resolve"]
    Path("site.toml").write_text(f'resolve = ["{pin.upper()}"]\ncacert = "ca.pem"')
    crawler.build(site.url, config="site.toml")
    site.routes["/sitemap.xml"] = Reply(Path("sitemap.xml").read_bytes())
    assert cli("check", f"{site.url}/sitemap.xml", "--resolve", pin, "--cacert", "ca.pem").returncode == 0
    monkeypatch.setenv("SITEMAP_CRAWLER_RESOLVE", pin)
    assert crawler.audit(site.url, cacert="ca.pem").summary.sitemap_urls == 2


def test_it_holds_for_the_browser(site):
    needs.program("chromium")
    site.routes |= {"/": shell(from_data("/links.json")), "/links.json": Reply('["/a"]')}
    crawler.build(site.url, **site.options)
    assert listed() == ["/", "/a"]


def test_it_goes_past_a_proxy_and_on_to_the_next_address(site, serve, monkeypatch):
    monkeypatch.setenv("https_proxy", (proxy := serve({})).url)
    assert crawler.build(site.url, resolve=f"{site.host}:[::1],127.0.0.1", cacert="ca.pem").summary.listed == 2
    assert not proxy.requests


def test_a_wrong_port_is_a_warning(serve):
    port = serve({"/": page()}).server_port
    notes = crawler.build(f"http://localhost:{port}", resolve="localhost:443:127.0.0.1").summary.notes
    assert f"Warning: no --resolve names localhost:{port}, so that was looked up as usual." in notes


@pytest.mark.parametrize(
    "pin", ["shop.test", "shop.test:127.0.0.1", "shop.test:0:::1", "shop.test:80:origin.test", "a/b:80:::1", ":80:::1"]
)
def test_a_wrong_value_is_refused(serve, pin):
    with pytest.raises(crawler.UsageError, match="--resolve: expected a name, a port and an IP address"):
        crawler.build(serve({}).url, resolve=pin)
