"""An alert gets out when the job itself is what broke."""

import errno
import json
import os
import re
import resource
import ssl
import time
from pathlib import Path

import pytest
import trustme
from apprise.plugins.discord import NotifyDiscord

import crawler
from tests.support.inbox import smtp_server
from tests.support.many import write_sites
from tests.support.needs import ROOT
from tests.support.running import cli
from tests.support.site import Reply, page

DOWN = Reply(status=403)
DISCORD = f"discord://{'1' * 18}/{'t' * 64}"


@pytest.fixture
def hook(serve):
    hook = serve({"*": "OK"})
    hook.address = hook.url.replace("http", "json")
    return hook


def messages(hook, field="message"):
    return [json.loads(request.body)[field] for request in hook.requests if request.status == 200]


def labels(hook):
    return [message.split(":")[0] for message in messages(hook)]


def no_file_may_grow():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize("has_run", [False, True])
def test_a_state_that_cannot_be_written(serve, hook, several, has_run):
    site = serve({"/": page()})
    write_sites(site)
    command = [*(["run", "sites.toml"] if several else [site.url]), "--alert", hook.address]
    if has_run:
        assert cli(*command).returncode == 0
    assert cli(*command, preexec_fn=no_file_may_grow).returncode == 2
    (message,) = messages(hook)
    assert message.startswith(f"Alert: {site.url}/: Cannot keep the state")


def test_a_full_disk_is_told_once_and_shows_in_the_status(serve, hook, monkeypatch):
    def open_on_a_full_disk(path, mode="r", *arguments, **keywords):
        """Only the room that a file has already can be written."""
        if not mode.startswith("r"):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return open_file(path, mode, *arguments, **keywords)

    site, open_file = serve({"/": page()}), Path.open
    crawler.build(site.url, alert=hook.address)
    with monkeypatch.context() as disk:
        disk.setattr(Path, "open", open_on_a_full_disk)
        for _ in range(3):
            with pytest.raises(crawler.CrawlerError, match="No space left"):
                crawler.build(site.url, alert=hook.address)
        assert [status.standing for status in crawler.status()] == ["failed"]
    crawler.build(site.url, alert=hook.address)
    assert labels(hook) == ["Alert", "Resolved"]


@pytest.mark.parametrize("mistake", ["[[site]]\nsource = a.test", "", "rate = 'fast'\n[[site]]\nsource = '.'"])
@pytest.mark.parametrize("place", ["flag", "variable", "file"])
def test_a_sites_file_that_cannot_be_used(serve, hook, monkeypatch, mistake, place):
    head = f'[defaults]\nalert = "{hook.address}"\n' * (place == "file")
    options = {"alert": hook.address} if place == "flag" else {}
    if place == "variable":
        monkeypatch.setenv("SITEMAP_CRAWLER_ALERT", hook.address)
    Path("sites.toml").write_text(head + mistake)
    for _ in range(2):
        with pytest.raises(crawler.UsageError):
            crawler.run("sites.toml", **options)
    Path("sites.toml").write_text(f'{head}[[site]]\nsource = "{serve({"/": page()}).url}"')
    crawler.run("sites.toml", **options)
    assert labels(hook) == ["Alert", "Resolved"]


@pytest.mark.parametrize("words", [["run", "job.toml"], ["--config", "job.toml"], ["run", "missing.toml"]])
def test_the_command_line_tells_of_a_wrong_file_too(hook, words):
    Path("job.toml").write_text("source = a.test")
    result = cli(*words, "--alert", hook.address)
    assert (result.returncode, result.stderr.count("Error: ")) == (2, 1)
    (message,) = messages(hook)
    assert result.stderr.removeprefix("Error: ").strip() in message


def test_a_build_whose_settings_cannot_be_read(serve, hook):
    site = serve({"/": page()})
    for _ in range(2):
        with pytest.raises(crawler.UsageError):
            crawler.build(site.url, rate="fast", alert=hook.address)
    assert [status.standing for status in crawler.status()] == ["failed"]
    crawler.build(site.url, rate=100, alert=hook.address)
    assert labels(hook) == ["Alert", "Resolved"]
    assert [status.standing for status in crawler.status()] == ["ok"]


def test_a_trial_or_a_mistyped_choice_alerts_nobody(serve, hook):
    write_sites(serve({}))
    Path("wrong.toml").write_text("=")
    for file, options in (
        ("wrong.toml", {"check": True}),
        ("wrong.toml", {"dry_run": True}),
        ("sites.toml", {"only": "x"}),
    ):
        with pytest.raises(crawler.UsageError):
            crawler.run(file, alert=hook.address, **options)
    assert hook.requests == []


def test_a_bug_is_told_without_its_words(serve, hook, monkeypatch):
    monkeypatch.setattr("crawler.jobs.seeds.Seeds.from_files", lambda _: {}["s3cr3t"])
    with pytest.raises(KeyError):
        crawler.build(serve({}).url, alert=hook.address)
    (message,) = messages(hook)
    assert ("KeyError" in message, "s3cr3t" in message) == (True, False)


def nine_sites_with_troubles_of_their_own(serve):
    names = "ash beech cedar elm fir hazel larch maple oak".split()
    write_sites(*({"source": serve({}).url, "name": name, name * 30: 1} for name in names))
    return names


def test_a_long_message_is_split_for_discord(serve, monkeypatch):
    def answer(request):
        return Reply(status=400 if len(json.loads(request.body)["content"]) > 2000 else 200)

    discord, names = serve({"*": answer}), nine_sites_with_troubles_of_their_own(serve)
    monkeypatch.setattr(NotifyDiscord, "notify_url", discord.url)
    crawler.run("sites.toml", alert=DISCORD)
    assert {request.status for request in discord.requests} == {200}
    assert re.findall(r"Alert: (\w+)", " ".join(messages(discord, "content"))) == names


def test_a_message_that_a_webhook_refuses_blocks_no_other(serve, hook):
    hook.routes["*"] = lambda request: Reply(status=413 if len(request.body) > 2000 else 200)
    names, beat = nine_sites_with_troubles_of_their_own(serve), serve({"*": "OK"})
    crawler.run("sites.toml", alert=hook.address)
    assert re.findall(r"Alert: (\w+)", " ".join(messages(hook))) == names
    write_sites(serve({"/": page()}))
    crawler.run("sites.toml", alert=hook.address, heartbeat=beat.url)
    assert beat.paths == ["/"]


def test_sites_that_fail_for_one_reason_are_one_paragraph(serve, hook):
    sites = [serve({"/": DOWN}) for _ in range(4)]
    write_sites(*sites, serve({"/": Reply(status=401)}))
    crawler.run("sites.toml", alert=hook.address)
    (message,) = messages(hook)
    shared, own = message.split("\n\n")
    assert all(site.url in shared for site in sites)
    assert (shared.count("HTTP 403"), shared.endswith(" --failed"), "HTTP 401" in own) == (1, True, True)


def test_cacert_holds_for_alerts(serve):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path("ca.pem")
    site, hook = serve({"/": DOWN}), serve({"*": "OK"}, tls=context)
    for options, received in ({}, 0), ({"cacert": "ca.pem"}, 1):
        with pytest.raises(crawler.UntrustedResultError):
            crawler.build(site.url, alert=hook.url.replace("https", "jsons"), **options)
        assert len(messages(hook)) == received


def test_timeout_holds_for_alerts(serve, hook):
    """Apprise by itself waits four seconds."""
    hook.routes["*"] = lambda _: time.sleep(4.5) or "OK"
    result = cli(serve({"/": DOWN}).url, "--alert", hook.address, "--timeout", 100)
    assert (len(hook.requests), "could not be sent" in result.stderr) == (1, False)


def test_the_manuals_way_for_systemd_keeps_a_percent_sign(serve, monkeypatch):
    """systemd reads a % in a unit as its own, but leaves those of an EnvironmentFile alone."""
    manual = (ROOT / "docs" / "alerts.md").read_text()
    unit, variables = re.findall(r"```ini\n(.*?)```", manual, re.DOTALL)
    assert re.findall(r"^Environment\w*=.*", unit, re.MULTILINE) == [f"EnvironmentFile={variables.split()[1]}"]
    name, address = variables.split()[-1].split("=", 1)
    assert ("%" in unit, "%40" in address) == (False, True)
    with smtp_server() as inbox:
        monkeypatch.setenv(name, inbox.address.replace("@", "%40"))
        cli(serve({"/": DOWN}).url)
    assert len(inbox.mails) == 1


class TestHeartbeat:
    @pytest.mark.parametrize("trouble", [Reply(status=502), "OK (rate limited)"])
    def test_a_passing_failure_is_tried_again(self, serve, caplog, trouble):
        beat = serve({"/": lambda request: "OK" if request.repeat else trouble})
        crawler.build(serve({"/": page()}).url, heartbeat=beat.url)
        assert (len(beat.requests), "--heartbeat" in caplog.text) == (2, False)

    def test_an_address_that_healthchecks_does_not_know_is_a_warning(self, serve, caplog):
        beat = serve({"/": "OK (not found)"})
        crawler.build(serve({"/": page()}).url, heartbeat=beat.url)
        assert len(beat.requests) == 1
        assert "--heartbeat could not be fetched: the service says that it is not found" in caplog.text

    def test_a_failing_site_silences_it_although_another_is_run_alone(self, serve):
        beat, good, bad = serve({"*": "OK"}), serve({"/": page()}), serve({"/": DOWN})
        write_sites({"source": good.url, "name": "good"}, {"source": bad.url, "name": "bad"})
        for only in ([], "good"):
            crawler.run("sites.toml", only=only, heartbeat=beat.url)
        assert beat.paths == []
        bad.routes["/"] = page()
        crawler.run("sites.toml", only="bad", heartbeat=beat.url)
        assert beat.paths == ["/"]


@pytest.mark.parametrize("key", ["user-env", "user-file", "bing-key-env", "header-file"])
def test_a_secret_in_place_of_its_variable_or_file_is_repeated_nowhere(serve, hook, key):
    write_sites({"source": serve({}).url, key: "s3cr3tAbc" if key == "bing-key-env" else "kim:s3cr3t"})
    result = cli("run", "sites.toml", "--alert", hook.address, "--report", "r.json", "--report", "r.html")
    assert f"site 1: {key} names a" in result.stderr
    kept = [path.read_text() for path in (*Path().glob("r.*"), *Path("state/runs").iterdir())]
    assert not any("s3cr3t" in text for text in (result.stderr, *messages(hook), *kept))
