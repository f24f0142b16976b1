"""Alerts through Apprise to a real mail server and a webhook, and the heartbeat."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

import crawler
from tests.support.inbox import smtp_server
from tests.support.many import write_sites
from tests.support.running import COMMAND, cli
from tests.support.site import Reply, page

TOKEN = "s3cr3t-t0ken"
DOWN = Reply(status=403)


@pytest.fixture
def inbox():
    with smtp_server() as inbox:
        yield inbox


@pytest.fixture
def hook(serve):
    hook = serve({"*": "OK"})
    hook.address = f"{hook.url.replace('http', 'json')}/{TOKEN}"
    return hook


def bodies(hook):
    return [json.loads(request.body)["message"] for request in hook.requests if request.status == 200]


def test_a_whole_run_is_one_message_and_a_site_may_have_its_own_address(serve, inbox, hook):
    good, bad, worse, own = serve({"/": page()}), *(serve({"/": DOWN}) for _ in range(3))
    write_sites(good, bad, {"source": worse.url, "name": "<b>é</b>"}, {"source": own.url, "alert": hook.address})
    Path("sites.toml").write_text(f'alert = "{inbox.address}"\n{Path("sites.toml").read_text()}')
    for _ in range(2):
        crawler.run("sites.toml")
    (mail,), (text,), (body,) = inbox.mails, inbox.texts, bodies(hook)
    assert mail["Subject"] == "Sitemaps of 2 sites: 2 alerts"
    assert [site.url in text for site in (good, bad, own)] == [False, True, False]
    assert (mail.get_content_type(), "<b>é</b>" in text) == ("text/plain", True)
    assert "403" in text
    assert own.url in body
    bad.routes["/"] = page()
    crawler.run("sites.toml")
    assert inbox.mails[1]["Subject"] == f"Sitemap of {bad.url}/: 1 resolved"


def test_one_that_could_not_be_sent_goes_next_time_and_only_there(serve, inbox, hook):
    site, beat = serve({"/": DOWN}), serve({"*": "OK"})
    command = site.url, "-q", "--alert", inbox.address, "--alert", hook.address, "--heartbeat", beat.url
    inbox.is_full = True
    assert "1 alert could not be sent" in cli(*command).stderr
    site.routes["/"] = page()
    result = cli(*command)
    assert (result.returncode, beat.paths) == (0, [])
    assert "2 alerts could not be sent" in result.stderr
    inbox.is_full = False
    assert cli(*command).stderr == ""
    assert [mail["Subject"] for mail in inbox.mails] == [f"Sitemap of {site.url}/: 1 alert, 1 resolved"]
    assert (len(bodies(hook)), beat.paths) == (2, ["/"])


def test_a_mended_address_gets_what_the_wrong_one_missed(serve, hook):
    site = serve({"/": DOWN})
    hook.routes["/wrong"] = Reply(status=404)
    for address in (hook.address.replace(TOKEN, "wrong"), hook.address):
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(site.url, alert=address)
    assert len(bodies(hook)) == 1


@pytest.mark.parametrize("mistake", [{"soruce": "x"}, {"source": "ftp://127.0.0.1"}, {"rate": "fast"}])
def test_a_mistake_in_the_file_is_told_too(serve, hook, mistake):
    site = serve({"/": page()})
    for table in (mistake, mistake, {}):
        write_sites(({} if "soruce" in table else {"source": site.url}) | table)
        crawler.run("sites.toml", alert=hook.address)
    assert [body.split(":")[0] for body in bodies(hook)] == ["Alert", "Resolved"]


def test_addresses_are_secrets(serve, hook):
    site, hook.routes["*"] = serve({"/": page()}), Reply(TOKEN, 500)
    options = "-v", "--report", "r.json", "--alert", hook.address, "--heartbeat", f"{hook.url}/{TOKEN}"
    said = cli(site.url, *options).stderr
    site.routes["/"] = DOWN
    said += cli(site.url, *options).stderr
    refused = cli(site.url, "--alert", f"nowhere://{TOKEN}")
    assert refused.returncode == 2
    assert "--heartbeat could not be fetched: it answers HTTP 500" in said
    assert "could not be sent" in said
    assert TOKEN not in said + refused.stderr
    assert not any(TOKEN.encode() in file.read_bytes() for file in Path().rglob("*") if file.is_file())


def test_no_password_from_netrc_is_sent(serve, hook, monkeypatch, tmp_path):
    Path(".netrc").write_text("default login me password hunter2")
    Path(".netrc").chmod(0o600)
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(crawler.UntrustedResultError):
        crawler.build(serve({"/": DOWN}).url, alert=hook.address)
    assert [request.headers["Authorization"] for request in hook.requests] == [None]


def test_alerts_go_through_the_proxy(serve, hook, monkeypatch):
    proxy = serve({"*": lambda request: "OK" if request.method == "POST" else DOWN})
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    before = dict(os.environ)
    with pytest.raises(crawler.UntrustedResultError):
        crawler.build(serve({}).url, alert=hook.address, proxy=proxy.url)
    assert (proxy.paths[-1], hook.paths, dict(os.environ)) == (f"{hook.url}/{TOKEN}", [], before)


@pytest.mark.parametrize("several", [False, True])
def test_killed_runs_are_told_once_even_if_none_ever_ends(serve, hook, several):
    def stall(request):
        asked.set()
        is_over.wait(300)

    site, is_over = serve({"/": stall}), Event()
    write_sites(site)
    command = [*(["run", "sites.toml"] if several else [site.url]), "-q", "--alert", hook.address]
    for night in range(3):
        asked = Event()
        with subprocess.Popen([*COMMAND, *command], stderr=subprocess.PIPE, start_new_session=True) as process:
            assert asked.wait(120)
            if not night and not several:  # a run that is alive is not taken for a killed one
                assert "killed" not in cli(*command).stderr
            os.killpg(process.pid, signal.SIGKILL)
            assert (b"was killed" in process.stderr.read()) == (night == 1)
    assert [body.split(":")[0] for body in bodies(hook)] == ["Alert"]
    is_over.set()
    site.routes["/"] = page()
    assert "Resolved" in cli(*command).stderr
    assert cli(*command).stderr == ""
    assert [body.split(":")[0] for body in bodies(hook)] == ["Alert", "Resolved"]


def test_without_the_extra_nothing_is_crawled(serve, hook, monkeypatch):
    site = serve({"/": page()})
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(crawler.UsageError, match=r"\[alerts\]"):
        crawler.build(site.url, alert=hook.address)
    assert site.paths == []


def test_a_heartbeat_is_for_all_the_sites_that_share_it(serve):
    beat, first, second, third = serve({"*": "OK"}), serve({"/": page()}), serve({"/": DOWN}), serve({"/": page()})
    write_sites(first, second, {"source": third.url, "heartbeat": f"{beat.url}/own"})
    Path("sites.toml").write_text(f'heartbeat = "{beat.url}/all"\n{Path("sites.toml").read_text()}')
    crawler.run("sites.toml")
    second.routes["/"] = page()
    crawler.run("sites.toml", dry_run=True)
    assert beat.paths == ["/own"]
    crawler.run("sites.toml")
    assert sorted(beat.paths) == ["/all", "/own", "/own"]
