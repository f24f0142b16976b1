import os

import pytest
from hypothesis import settings

from tests.support.nights import clock  # noqa: F401  # a fixture
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has its own working folder and state, and none of the user's settings."""
    for name in list(os.environ):
        if name.startswith("SITEMAP_CRAWLER_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SITEMAP_CRAWLER_STATE", str(tmp_path / "state"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def serve():
    sites = []

    def start(routes, **options):
        sites.append(Site(routes, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.stop()


@pytest.fixture
def ftp(tmp_path):
    """An FTP server for the folder www/."""
    from tests.support.remotes import ftp_server

    with ftp_server(tmp_path / "www") as server:
        yield server


@pytest.fixture
def short_waits(monkeypatch):
    """Retries come at once, so that failing pages cost a test little time."""
    from crawler.fetch import retry, throttle

    monkeypatch.setattr(retry, "_FIRST_BACKOFF_SECONDS", 0.01)
    monkeypatch.setattr(retry, "_MAX_BACKOFF_SECONDS", 0.1)
    monkeypatch.setattr(throttle.Throttle, "_LOWEST_RATE", 50)
    monkeypatch.setattr(retry, "_QUIET_SECONDS", 0.05)


@pytest.fixture
def walks(monkeypatch):
    """A list that gains an item for each walk of a site."""
    from crawler.crawl.walk import Walk

    count, run = [], Walk.run
    monkeypatch.setattr(Walk, "run", lambda *arguments: count.append(1) or run(*arguments))
    return count
