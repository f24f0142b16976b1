"""Requests to the search engines take the same way as those to the site."""

from pathlib import Path

import pytest

import crawler
from tests.support.site import page, plain


@pytest.fixture
def site(serve):
    return serve({"/": page(), "/sitemap.xml": lambda _: plain(Path("sitemap.xml").read_bytes())})


def test_no_password_is_taken_from_netrc(site, serve, monkeypatch):
    Path("netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", "netrc")
    engine = serve({"*": plain("Thanks")})
    crawler.build(site.url, ping=f"{engine.url}/ping")
    assert engine.requests
    assert not any(request.headers["Authorization"] for request in engine.requests + site.requests)


@pytest.mark.parametrize("variable", ["ALL_PROXY", "http_proxy"])
def test_the_proxy_variables_hold_for_each_address(site, serve, monkeypatch, variable):
    engine, proxy = serve({}), serve({"*": plain("Thanks")})
    monkeypatch.setenv(variable, proxy.url.replace("//", "//me:secret@"))
    monkeypatch.setenv("no_proxy", site.url.removeprefix("http://"))
    crawler.build(site.url, ping=f"{engine.url}/ping")
    assert [path.partition("?")[0] for path in proxy.paths] == [f"{engine.url}/ping"]
    assert proxy.requests[0].headers["Proxy-Authorization"] == "Basic bWU6c2VjcmV0"
