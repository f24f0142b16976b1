"""Settings from flags, the environment and a file."""

from pathlib import Path

import pytest

import crawler
from crawler.settings.load import load_settings
from tests.support.running import cli, listed
from tests.support.site import page


class TestConfiguration:
    def test_the_flag_wins_then_the_environment_then_the_file(self, monkeypatch):
        Path("c.toml").write_text("[defaults]\nmax-pages = 1\nmax_depth = 1\nretries = 1\nforce = true")
        monkeypatch.setenv("SITEMAP_CRAWLER_MAX_PAGES", "2")
        monkeypatch.setenv("SITEMAP_CRAWLER_MAX_DEPTH", "2")
        monkeypatch.setenv("SITEMAP_CRAWLER_EXCLUDE", "/a\n/b")
        settings = load_settings("e.test", {"config": "c.toml", "max_depth": 0})
        assert (settings.max_depth, settings.max_pages, settings.retries) == (0, 2, 1)
        assert (settings.force, settings.exclude) == (True, ("/a", "/b"))

    def test_a_file_holds_a_whole_job(self, serve, monkeypatch):
        site = serve({"/": page("/a", "/b"), "*": lambda request: page()})
        Path("etc").mkdir()
        text = f'source = "{site.url}"\r\noutput = "map.xml"\r\nexclude = "/b"\r\nuser-env = "LOGIN"\r\nquiet = true'
        Path("etc/c.toml").write_text(text, "utf-8-sig")
        monkeypatch.setenv("LOGIN", "me:secret")
        assert cli("--config", "etc/c.toml").stderr == ""
        assert listed("etc/map.xml") == ["/", "/a"]
        assert site.requests[0].headers["Authorization"]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ("max-page = 3", "no option 'max-page'. Did you mean 'max-pages'"),
            ("max-pages = true", "max-pages: expected a whole number"),
            ("output = “a.xml”", "line 1.*straight quotes"),
            ('user-env = "UNSET"', "UNSET, which is not set"),
        ],
    )
    def test_a_wrong_file(self, text, message):
        Path("c.toml").write_text(text, "utf-8")
        with pytest.raises(crawler.UsageError, match=message):
            load_settings("e.test", {"config": "c.toml"})
