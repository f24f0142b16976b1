"""The guard across deploys, machines, addresses and weeks."""

import json
import os
import subprocess
import threading
from pathlib import Path

import pytest

import crawler
from tests.support.many import wait_until
from tests.support.nights import NOINDEX, home, maintenance, paths_of, routes_of, story
from tests.support.running import COMMAND, cli, listed
from tests.support.site import Reply, page, redirect

pytestmark = pytest.mark.usefixtures("short_waits")
BACK_SOON = page(text="Back soon")


def held(site, **options):
    with pytest.raises(crawler.UntrustedResultError, match="--force") as caught:
        crawler.build(site.url, retries=0, **options)
    return str(caught.value)


def deploy(number):
    Path(f"releases/{number}/public").mkdir(parents=True)
    Path("current").unlink(missing_ok=True)
    Path("current").symlink_to(f"releases/{number}")


class TestReleaseLink:
    OUTPUT = "current/public/sitemap.xml"

    @pytest.fixture
    def site(self, serve):
        deploy(1)
        return serve(routes_of(shop=39))

    def test_it_is_the_same_output(self, site):
        crawler.build(site.url, output=self.OUTPUT)
        deploy(2)
        site.routes["/"] = home(paths_of(shop=4))
        assert "35 of the last sitemap's 40" in held(site, output=self.OUTPUT)

    def test_also_from_inside_it(self, site, tmp_path):
        for number, links, code in ((2, 39, 0), (3, 4, 4)):
            deploy(number)
            site.routes["/"] = home(paths_of(shop=links))
            folder = tmp_path / "current/public"
            assert cli(site.url, cwd=folder, env=os.environ | {"PWD": str(folder)}).returncode == code

    def test_state_under_the_resolved_path_carries_over(self, site):
        crawler.build(site.url, output=Path(self.OUTPUT).resolve())
        Path(self.OUTPUT).unlink()
        for number in range(2, 4):
            assert crawler.build(site.url, output=self.OUTPUT).summary.changes == crawler.Changes()
            deploy(number)
        site.routes["/"] = home(paths_of(shop=4))
        assert "35 of the last sitemap's 40" in held(site, output=self.OUTPUT)

    def test_both_spellings_of_one_file_share_its_state(self, site):
        crawler.build(site.url, output=self.OUTPUT)
        Path(self.OUTPUT).unlink()
        assert crawler.build(site.url, output="releases/1/public/sitemap.xml").summary.changes

    def test_another_jobs_output_beside_it_keeps_its_own(self, site):
        Path("releases/other/public").mkdir(parents=True)
        crawler.build(site.url, output="releases/other/public/sitemap.xml")
        assert crawler.build(site.url, output=self.OUTPUT).summary.changes is None


class TestNewMachine:
    @pytest.fixture
    def site(self, serve, ftp):
        def uploaded(request):
            content = ftp.files().get(request.path[1:])
            return content and Reply(content, headers={"Content-Type": "application/xml"})

        site = serve(routes_of(shop=29) | {"*": uploaded})
        Path("old").mkdir()
        crawler.build(site.url, publish=ftp.url, state="old", output="old/sitemap.xml", max_urls_per_file=20)
        return site

    def test_the_public_copy_is_the_last_sitemap(self, site, ftp):
        before, site.routes["/"] = ftp.files(), BACK_SOON
        assert "29 of the last sitemap's 30" in held(site, publish=ftp.url)
        assert ftp.files() == before

    @pytest.mark.parametrize("answer", [BACK_SOON, Reply(status=503)])
    def test_a_notice_that_hides_the_public_copy_too(self, site, ftp, answer):
        before, site.routes = ftp.files(), {"/": BACK_SOON, "/robots.txt": None, "*": answer}
        assert "maintenance" in held(site, publish=ftp.url)
        assert ftp.files() == before

    def test_a_healthy_site_goes_through_with_its_changes(self, site, ftp):
        site.routes |= routes_of(shop=31)
        assert crawler.build(site.url, publish=ftp.url).summary.changes.added == 2


@pytest.mark.parametrize("options", [{"state": "lost"}, {"ignore_content": ".advert"}], ids=["no state", "read anew"])
def test_soft_404s_are_held_back_whatever_else_is_new(serve, options):
    site = serve(routes_of(shop=90, blog=12))
    crawler.build(site.url)
    site.routes = routes_of(blog=12) | {"/": site.routes["/"], "/robots.txt": None, "*": page(text="Not found")}
    message = held(site, **options)
    assert "90 of the last sitemap's 103" in message
    assert "made by other rules" in message
    assert len(listed()) == 103


class TestTurnover:
    def board(self, night, closed_answer=None, is_linked=lambda nights_closed: False):
        """Each night 4 of 100 adverts close, and 4 others open."""
        adverts = paths_of(jobs=100 + 4 * night)
        closed, live = adverts[:-100], adverts[-100:]
        links = [path for age, path in enumerate(reversed(closed)) if is_linked(age // 4)]
        routes = {"/": home([*live, *links]), **{path: story(path) for path in live}}
        return routes | dict.fromkeys(closed, closed_answer)

    @pytest.mark.parametrize("linked_for", [1, 99])
    def test_adverts_that_close_with_status_200_give_quiet_nights(self, serve, clock, linked_for):
        site = serve({})
        for night in range(12):
            site.routes = self.board(night, page(text="This job is filled."), lambda nights: nights < linked_for)
            assert crawler.build(site.url).summary.alerts == []
            assert set(listed()) >= set(paths_of(jobs=100 + 4 * night)[-100:])
            clock.wait()

    def test_new_pages_make_up_for_five_missed_nights(self, serve, clock):
        site = serve(self.board(0))
        crawler.build(site.url)
        clock.wait(6)
        site.routes = self.board(6)
        summary = crawler.build(site.url).summary
        assert (summary.changes.added, summary.changes.removed, summary.alerts) == (24, 24, [])

    def test_they_do_not_make_up_for_half_the_site_but_the_hold_ends_in_a_week(self, serve, clock):
        site = serve(self.board(0))
        crawler.build(site.url)
        for night in (15, 18, 21):
            site.routes = self.board(night)
            assert "2030-01-08" in held(site)
            clock.wait(3 if night < 21 else 1)
        site.routes = self.board(22)
        assert crawler.build(site.url).summary.changes.removed == 88

    @pytest.mark.parametrize(
        "night",
        [
            routes_of(shop=60, tags=40),
            routes_of(shop=60, blog=70) | {path: story(path, NOINDEX) for path in paths_of(blog=30)},
        ],
        ids=["of another folder", "that are still linked"],
    )
    def test_nor_for_pages(self, serve, night):
        site = serve(routes_of(shop=60, blog=30))
        crawler.build(site.url)
        site.routes = night
        assert "30 of the last sitemap's 91" in held(site)


class TestSteadyLoss:
    @pytest.mark.parametrize("loss", ["unlinked", "redirected", "failing"])
    def test_it_goes_through_on_the_day_that_the_message_names(self, serve, clock, loss):
        site, offers = serve(routes_of(shop=27, offers=12)), paths_of(offers=12)
        crawler.build(site.url)
        site.routes |= routes_of(shop=28, offers=12)
        site.routes |= {
            "unlinked": {"/": home(paths_of(shop=28))},
            "redirected": dict.fromkeys(offers, redirect("/")),
            "failing": dict.fromkeys(offers, Reply(status=500)),
        }[loss]
        clock.wait()
        for days, waiting in ((0, 1), (1, 2), (3, 3), (6, 1)):
            message = held(site)
            assert "12 of the last sitemap's 40" in message
            assert "in /offers/" in message
            assert "2030-01-09" in message
            assert message.startswith(f"Held back for {days} day" if days else "Held back:")
            clock.wait(waiting)
        crawler.build(site.url, retries=0)
        assert set(listed()) == {"/", *paths_of(shop=28)}

    def test_it_takes_three_runs_and_a_dry_one_is_none(self, serve, clock):
        site = serve(routes_of(shop=27, offers=12))
        crawler.build(site.url)
        site.routes["/"] = home(paths_of(shop=27))
        for dry_run in (False, True, True, False):
            held(site, dry_run=dry_run)
            clock.wait(8)
        assert crawler.build(site.url).summary.listed == 28

    def test_a_loss_that_comes_and_goes_or_moves_is_not_steady(self, serve, clock):
        site = serve(routes_of(shop=14, offers=14, blog=14))
        crawler.build(site.url)
        for night in range(6):
            site.routes["/"] = home(paths_of(shop=14, **{["offers", "blog"][night % 2]: 14}))
            held(site)
            clock.wait(3)

    def test_a_collapse_never_is_and_ages_no_later_loss(self, serve, clock):
        site = serve(routes_of(shop=27, offers=12))
        crawler.build(site.url)
        site.routes["/"] = BACK_SOON
        for _ in range(4):
            assert "goes through" not in held(site)
            clock.wait(5)
        site.routes["/"] = home(paths_of(shop=27))
        assert "Held back for 20 days: 12 of" in held(site)

    def test_nor_is_a_maintenance_page_with_a_menu(self, serve, clock):
        site = serve(routes_of(shop=100, legal=2))
        crawler.build(site.url)
        site.routes = maintenance(paths_of(legal=2))
        for _ in range(6):
            assert "until they are back" in held(site)
            clock.wait(3)
        site.routes = routes_of(shop=100, legal=2)
        assert crawler.build(site.url).summary.changes == crawler.Changes()

    def test_a_second_sudden_loss_gets_its_own_week(self, serve, clock):
        site = serve(routes_of(shop=14, offers=14, blog=14))
        crawler.build(site.url)
        site.routes["/"] = home(paths_of(shop=14, blog=14))
        for days in (3, 4):
            assert "2030-01-08" in held(site)
            clock.wait(days)
        site.routes["/"] = home(paths_of(shop=14))
        assert "2030-01-15" in held(site)

    def test_failing_pages_that_were_forced_through_hold_nothing_back(self, serve):
        site = serve(routes_of(shop=27, offers=12))
        crawler.build(site.url)
        site.routes |= dict.fromkeys(paths_of(offers=12), Reply(status=500))
        for force in (True, False):
            assert crawler.build(site.url, retries=0, force=force).summary.listed == 40

    def test_another_sites_sitemap_is_never_replaced_unasked(self, serve, clock):
        crawler.build(serve(routes_of(shop=5)).url)
        other = serve(routes_of(blog=5))
        for _ in range(4):
            assert "of another site" in held(other)
            clock.wait(5)


@pytest.mark.parametrize("state", [None, "lost"])
@pytest.mark.parametrize("new_origin", ["https://shop.test", "http://www.shop.test"])
def test_a_new_scheme_or_www_changes_every_url(serve, new_origin, state):
    site = serve({"/": home(["/a"]), "/a": story("/a")})
    crawler.build(site.url, base_url="http://shop.test")
    changes = crawler.build(site.url, base_url=new_origin, state=state).summary.changes
    assert (changes.added, changes.changed, changes.removed) == (2, 0, 2)


def test_indexnow_hears_of_every_url_after_a_move(serve):
    site, engine = serve({"/": home(["/a"]), "/a": story("/a")}), serve({"*": "OK"})
    crawler.build(site.url, base_url=site.url.replace("http:", "https:"))
    crawler.build(site.url, indexnow_key="0123456789", indexnow_endpoint=engine.url)
    assert json.loads(engine.requests[0].body)["urlList"] == [f"{site.url}/", f"{site.url}/a"]


@pytest.mark.parametrize(
    "in_the_deploy", [Reply(status=404), redirect("/"), story("/a", NOINDEX), page(text="Mugs", title="A page")]
)
def test_a_resumed_run_checks_a_removal_again(serve, in_the_deploy):
    routes = routes_of(shop=8, mugs=3) | {"/": home([*paths_of(shop=8), "/mugs", "/last"]), "/last": story("/last")}
    routes["/mugs"] = page(*paths_of(mugs=3), text="Mugs")
    site, go = serve(dict(routes)), threading.Event()
    crawler.build(site.url)
    before = listed()
    site.routes |= {"/mugs": in_the_deploy, "/last": lambda _: go.wait(60) and routes["/last"]}
    site.requests.clear()
    with subprocess.Popen([*COMMAND, site.url, "-c", "1"], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: "/last" in site.paths)
        process.terminate()
    go.set()
    site.routes, site.requests = routes, []
    crawler.build(site.url)
    assert listed() == before
    assert "/shop/0" not in site.paths
