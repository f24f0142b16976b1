"""Putting an earlier sitemap back."""

import shutil
from pathlib import Path

import pytest

import crawler
from crawler.jobs.builder import editions
from tests.support.many import write_sites
from tests.support.nights import home, paths_of, routes_of
from tests.support.remotes import ftp_server, s3_server, sftp_server
from tests.support.running import cli, contents, lastmods, listed
from tests.support.site import page

pytestmark = pytest.mark.usefixtures("short_waits")


@pytest.fixture
def site(serve):
    return serve(routes_of(shop=29))


def shrink(site, pages=0, **options):
    site.routes["/"] = home(paths_of(shop=pages))
    return crawler.build(site.url, force=True, **options)


@pytest.mark.parametrize("output", ["sitemap.xml", "sitemap.xml.gz", "sitemap.txt", "sitemap.html"])
@pytest.mark.parametrize(("before", "after"), [(50, 50), (8, 8), (50, 4), (8, 4)])
def test_the_files_come_back_byte_for_byte(site, output, before, after):
    crawler.build(site.url, output=output, max_urls_per_file=before)
    good = contents()
    shrink(site, 6, output=output, max_urls_per_file=after)
    summary = crawler.rollback(site.url, output=output).summary
    assert contents() == good
    assert (summary.listed, summary.changes.added, summary.outcome) == (30, 23, "rolled-back")
    assert not list(Path().glob(".*"))


def test_parts_by_section_come_back(serve):
    site = serve(routes_of(shop=60, blog=60))
    crawler.build(site.url, split_by="section")
    good = contents()
    shrink(site, 6, max_urls_per_file=4)
    crawler.rollback(site.url)
    assert (len(good) > 2, contents()) == (True, good)


def test_the_guard_compares_with_it_again_even_after_a_steady_loss(site, clock):
    crawler.build(site.url)
    site.routes["/"] = home(paths_of(shop=10))
    for _ in range(2):
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(site.url)
        clock.wait(4)
    assert crawler.build(site.url).summary.listed == 11
    site.requests.clear()
    crawler.rollback(site.url)
    assert (site.requests, crawler.status()[0].standing) == ([], "rolled-back")
    with pytest.raises(crawler.UntrustedResultError, match="19 of the last sitemap's 30"):
        crawler.build(site.url)


def test_the_dates_come_back_and_stay(site, clock):
    def edit(paths, text):
        site.routes |= {path: page(text=f"{text} {path}, {path[::-1] * 9}", title=path) for path in paths}

    crawler.build(site.url)
    clock.wait()
    edit(paths_of(shop=2), "A true edit of")
    crawler.build(site.url)
    good, routes = contents(), dict(site.routes)
    clock.wait()
    edit(paths_of(shop=4), "The wrong database has")
    shrink(site, 4)
    assert lastmods()["/shop/1"] == lastmods()["/shop/3"] == clock.now.isoformat()
    crawler.rollback(site.url)
    clock.wait()
    site.routes = routes
    assert crawler.build(site.url).summary.changes == crawler.Changes()
    assert contents() == good


def test_urls_that_the_state_has_forgotten(site, clock):
    crawler.build(site.url)
    for _ in range(3):
        shrink(site, 2)
        clock.wait(31)
    crawler.rollback(site.url)
    with pytest.raises(crawler.UntrustedResultError, match="27 of the last sitemap's 30"):
        crawler.build(site.url)


@pytest.mark.parametrize(("most_bytes", "steps"), [(editions.MOST_BYTES, [24, 25, 26]), (1, [24])])
def test_each_goes_a_step_further_back_as_far_as_is_kept(site, monkeypatch, most_bytes, steps):
    monkeypatch.setattr(editions, "MOST_BYTES", most_bytes)
    for pages in (28, 27, 26, 25, 24, 23, 22, 22):
        shrink(site, pages)
    assert len(list(Path("state/sitemaps").glob("*/*"))) == 2 * (len(steps) + 1)
    assert [crawler.rollback(site.url).summary.listed for _ in steps] == steps
    with pytest.raises(crawler.UsageError, match="No earlier sitemap"):
        crawler.rollback(site.url)
    assert len(listed()) == steps[-1]


def test_a_days_quick_runs_do_not_crowd_out_the_night_before_a_bad_one(site):
    crawler.build(site.url)
    shrink(site, 20)
    for new in range(6):
        site.routes |= routes_of(shop=20, news=new)
        assert crawler.build(site.url, quick=True).summary.quick
    assert len(listed()) == 26
    assert [crawler.rollback(site.url).summary.listed for _ in range(2)] == [21, 30]


@pytest.mark.parametrize("limit", [8, 50])
def test_the_first_write_on_record_can_be_undone(site, limit):
    crawler.build(site.url, max_urls_per_file=limit, state="lost")
    good = contents()
    shrink(site, max_urls_per_file=limit)
    crawler.rollback(site.url)
    assert contents() == good


def test_a_write_that_was_killed_before_it_was_kept(site, monkeypatch):
    crawler.build(site.url)
    shrink(site, 20)
    with monkeypatch.context() as patch:
        patch.setattr(editions.Editions, "keep", lambda *_, **options: None)
        shrink(site)
    assert crawler.rollback(site.url).summary.listed == 21


def test_a_damaged_copy_changes_nothing(site):
    crawler.build(site.url, max_urls_per_file=8)
    shrink(site, 20, max_urls_per_file=8)
    before = contents()
    for copy in Path("state/sitemaps").glob("*/*"):
        if not copy.suffix:
            copy.write_bytes(copy.read_bytes()[:-9])
    with pytest.raises(crawler.UsageError, match="damaged"):
        crawler.rollback(site.url)
    assert (contents(), list(Path().glob(".*"))) == (before, [])


def test_every_url_of_both_is_indexed_after_each_rename(site, monkeypatch):
    crawler.build(site.url, max_urls_per_file=8)
    shrink(site, 20, max_urls_per_file=3)
    shared, rename, missing = set(listed()), Path.replace, []

    def watched(draft, target):
        rename(draft, target)
        missing.append(shared - set(listed()))

    monkeypatch.setattr(Path, "replace", watched)
    crawler.rollback(site.url)
    assert len(missing) > 4
    assert not any(missing)


@pytest.mark.parametrize("start", [ftp_server, sftp_server, lambda _: s3_server()])
def test_on_the_server_too(site, tmp_path, start):
    with start(tmp_path / "www") as server:
        options = {"publish": server.url, **server.options}
        crawler.build(site.url, max_urls_per_file=8, news="Shop", **options)
        good = server.files()
        shrink(site, max_urls_per_file=8, news="Shop", **options)
        assert crawler.rollback(site.url, **options).summary.upload == "uploaded"
        assert server.files() == good


def test_one_that_did_not_reach_the_server_is_finished_and_not_repeated(site, tmp_path):
    with ftp_server(tmp_path / "www") as server:
        for pages in (29, 20, 0):
            shrink(site, pages, publish=server.url)
        assert "Repeat the command with --publish" in crawler.rollback(site.url).summary.notes[-1]
        with pytest.raises(crawler.DeliveryError):
            crawler.rollback(site.url, publish=server.url.replace("deploy:", "deploy:x"))
        crawler.rollback(site.url, publish=server.url)
        assert len(listed("www/sitemap.xml")) == 21


def test_one_site_of_a_file(site, serve):
    write_sites({"source": site.url, "name": "shop"}, serve({"/": page()}))
    crawler.run("sites.toml")
    shrink(site, output="0.xml")
    for wrong, words in ((["sites.toml"], "--only"), ([site.url], "0.xml"), ([site.url, "--state", "x"], "No build")):
        result = cli("rollback", *wrong)
        assert (result.returncode, words in result.stderr) == (2, True)
    result = cli("rollback", "sites.toml", "--only", "shop")
    assert (result.returncode, len(listed("0.xml"))) == (0, 30)
    assert result.stderr.startswith("Put back 30 URLs in 0.xml.")


def test_a_new_release_has_the_last_sitemap_while_its_run_is_held_back(site):
    def deploy(folder):
        Path(folder).mkdir()
        Path("current").unlink(missing_ok=True)
        Path("current").symlink_to(folder)

    deploy("one")
    crawler.build(site.url, output="current/sitemap.xml", max_urls_per_file=8)
    good, site.routes["/"] = contents("one"), page()
    deploy("two")
    shutil.rmtree("one")
    with pytest.raises(crawler.UntrustedResultError):
        crawler.build(site.url, output="current/sitemap.xml", max_urls_per_file=8)
    assert contents("two") == good
