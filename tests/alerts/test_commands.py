"""Every command that an alert, a run or `status` prints works as printed, in any folder."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from lxml import html

import crawler
from tests.support.many import write_sites
from tests.support.nights import NOINDEX, home, paths_of, routes_of, story
from tests.support.running import COMMAND, cli, listed
from tests.support.site import Reply, page

ODD = "it's $(a) `b` *"


def offered(text):
    """The lines to type, by the first three words of what each is for."""
    return dict(re.findall(r"^  (\w+ \w+ \w+).*?: (sitemap-crawler .*)", text, re.MULTILINE))


def on_the_page(*subject):
    crawler.status(*subject, report="s.html")
    return html.parse("s.html").xpath("//article//code/text()")


def typed(line):
    """In a shell of another folder, which lacks the job's variables."""
    Path("elsewhere").mkdir(exist_ok=True)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("SITEMAP_CRAWLER_")}
    script = f"shopt -s expand_aliases\nalias sitemap-crawler={shlex.quote(shlex.join(COMMAND))}\n{line}"
    variables["XDG_STATE_HOME"] = str(Path("elsewhere").absolute())
    return subprocess.run(["bash", "-c", script], cwd="elsewhere", env=variables, capture_output=True, text=True)


@pytest.mark.parametrize("keys", [{"name": ODD}, {"name": "news"}, {}], ids=["name", "name that is a tag", "no name"])
def test_a_hold_in_a_file_is_ended_for_that_site_alone(serve, keys):
    site = serve(routes_of(shop=20, blog=2))
    write_sites({"source": site.url} | keys, {"source": site.url, "tags": ["news"]})
    crawler.run("sites.toml")
    site.routes["/"] = home(paths_of(blog=2, shop=5))
    said = cli("run", "sites.toml", "-q").stderr
    assert "run again with --force" not in said + cli("status", "sites.toml").stdout
    (force,) = {line for line in on_the_page("sites.toml") if "--force" in line and "1.xml" not in line}
    assert said.count(force) == 2  # in the alert, and after the table
    assert typed(force).returncode == 0
    assert (len(listed("0.xml")), len(listed("1.xml"))) == (8, 23)


def test_a_build_alone_is_repeated_with_all_its_options(serve):
    site = serve(routes_of(shop=20, blog=4, cart=3))
    Path("seeds").write_text(f"{site.url}/cart/0\n")
    options = {"exclude": ["/cart", f"re:{re.escape(ODD)}"], "priority": ["/blog=0.3", "0.6"], "seed": "seeds"}
    options |= {"output": "my map.xml", "base_url": "https://shop.test", "images": True, "max_time": 500}
    bare = site.url.removeprefix("http://")
    crawler.build(bare, **options)
    site.routes["/"] = home(paths_of(blog=4, shop=5, cart=3))
    with pytest.raises(crawler.UntrustedResultError):
        crawler.build(bare, **options)
    commands = offered(cli("status").stdout)
    assert list(commands.values()) == on_the_page()
    assert typed(commands["To try again"]).returncode == 4
    assert typed(commands["If the new"]).returncode == 0
    assert len(listed("my map.xml")) == 10
    assert crawler.build(bare, **options).summary.outcome == "unchanged"


def test_a_secret_is_named_and_not_printed(serve):
    site = serve({"/": Reply(status=403)})
    with pytest.raises(crawler.UntrustedResultError):
        crawler.build(site.url, user="kim:s3cr3t", header="X-Key: s3cr3t", indexnow_key="s3cr3t-s3cr3t")
    said = cli("status").stdout
    assert "To try again, with its --header and --indexnow-key and --user: " in said
    assert "s3cr3t" not in said + "".join(path.read_text() for path in Path("state/runs").iterdir())


def test_lost_pages_are_explained_and_their_alert_is_closed(serve):
    site, paths = serve(routes_of(shop=30)), [f"/blog/it's-$(a)&b;{number}" for number in range(6)]
    site.routes |= {"/": home([*paths_of(shop=30), *paths]), **{path: page() for path in paths}}
    write_sites(site, serve({"/": page()}))
    crawler.run("sites.toml")
    site.routes |= {path: page(head=NOINDEX) for path in paths}
    commands = offered(cli("run", "sites.toml", "-q").stderr)
    assert "Not listed (noindex)" in typed(commands["To see why"]).stdout
    assert "Resolved" in typed(commands["If the loss"]).stderr


def test_a_sitemap_that_has_grown_is_shown_by_its_patterns(serve):
    site = serve(routes_of(shop=10))
    cli(site.url, "-o", "my map.xml")
    site.routes |= routes_of(shop=10, tags=60)
    commands = offered(cli(site.url, "-o", "my map.xml", "-q").stderr)
    assert re.search(r"to drop 60 .*--exclude '/tags/", typed(commands["To see the"]).stdout)


def test_one_line_tries_all_the_sites_that_share_a_trouble(serve):
    good, *sites = serve({"/": page()}), *(serve({"/": Reply(status=403)}) for _ in range(3))
    write_sites(good, *sites)
    (build_all,) = on_the_page("sites.toml")
    assert typed(build_all).returncode == 4
    (again,) = on_the_page("sites.toml")
    for site in sites:
        site.routes["/"] = story("/")
    good.requests.clear()
    assert (typed(again).returncode, good.requests, on_the_page("sites.toml")) == (0, [], [])


def test_a_table_without_a_source_is_checked():
    write_sites({"name": "shop"})
    (check,) = on_the_page("sites.toml")
    write_sites({"name": "shop", "source": "http://127.0.0.1"})
    assert "1 of 1 site ready" in typed(check).stderr
