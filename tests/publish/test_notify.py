import itertools
import json
import threading

import pytest

from crawler.publish.outbox import MAX_PENDING_URLS
from tests.support.delivery import SITE, Output
from tests.support.engines import BING_KEY, GOOGLE_ACCOUNT, INDEXNOW_KEY, Engines
from tests.support.site import DROP, Reply, redirect

SITEMAP = f"{SITE}sitemap.xml"
PAGES = [f"{SITE}new", f"{SITE}caf%C3%A9?a=1&b=2"]
EVERYONE_TOLD = {"indexnow": PAGES} | {name: [SITEMAP] for name in ("google", "bing", "yandex", "ping")}


@pytest.fixture
def output(tmp_path):
    return Output(tmp_path / "out")


@pytest.fixture
def engines(serve, tmp_path):
    return Engines(serve, tmp_path, SITE)


def test_every_engine_is_told_once_and_only_of_a_change(output, engines):
    assert "Warning" not in output.deliver(PAGES, **engines.options())
    assert engines.accepted == EVERYONE_TOLD

    engines.server.requests.clear()
    output.fetched.clear()
    assert output.deliver(changed=False, **engines.options()) == ""
    assert engines.server.requests == output.fetched == []


def test_nothing_is_queued_for_engines_that_were_not_asked_for(output, engines):
    assert output.deliver(PAGES) == ""
    output.deliver(changed=False, **engines.options())
    assert engines.server.requests == []


def test_a_first_run_writes_the_key_file_and_sends_no_urls(output, engines):
    output.deliver(**engines.options("indexnow"))
    assert (output.folder / f"{INDEXNOW_KEY}.txt").read_text() == INDEXNOW_KEY
    assert engines.server.requests == []


@pytest.mark.parametrize("engine", EVERYONE_TOLD)
@pytest.mark.parametrize("fault", [Reply(status=429), DROP], ids=["throttled", "dropped"])
def test_one_failure_stops_no_other_engine_and_is_made_up(engine, fault, output, engines):
    engines.faults[engine] = fault
    assert output.fail(PAGES, **engines.options()).count("failed") == 1
    assert engines.accepted.keys() == EVERYONE_TOLD.keys() - {engine}

    engines.faults.clear()
    output.deliver(changed=False, **engines.options())
    assert engines.accepted == EVERYONE_TOLD


def test_indexnow_goes_in_batches_and_resumes_after_the_last_accepted(output, engines):
    urls = [f"{SITE}{number}" for number in range(25_000)]
    statuses = iter([200, 429])
    engines.faults["indexnow"] = lambda request: Reply(status=next(statuses))
    output.fail(urls, **engines.options("indexnow"))

    engines.faults.clear()
    output.deliver(urls[-1:], **engines.options("indexnow"))
    assert engines.accepted["indexnow"] == urls[10_000:]


def test_the_indexnow_backlog_is_bounded(output, engines):
    urls = [f"{SITE}{number}" for number in range(MAX_PENDING_URLS + 1)]
    engines.faults["indexnow"] = Reply()
    assert "latest 100,000 changes only" in output.deliver(urls, **engines.options("indexnow"))
    assert json.loads(engines.server.requests[0].body)["urlList"][0] == urls[1]


def test_a_key_file_in_a_folder_vouches_for_that_folder_only(output, engines):
    output.sitemap_url = f"{SITE}blog/sitemap.xml"
    http_page = f"{SITE}about".replace("https", "http")
    output.deliver([http_page, f"{SITE}blog/post", "https://old.example/"], **engines.options("indexnow"))
    sent = [json.loads(request.body) for request in engines.server.requests]
    assert [(each["keyLocation"], each["urlList"]) for each in sent] == [
        (f"{SITE}blog/{INDEXNOW_KEY}.txt", [f"{SITE}blog/post"]),
        (f"{SITE}{INDEXNOW_KEY}.txt", [http_page]),
    ]


def test_202_is_acceptance_with_a_warning_if_the_key_is_not_served(output, engines):
    engines.faults["indexnow"] = Reply(status=202)
    assert "Warning" not in output.deliver(PAGES, **engines.options("indexnow"))
    output.served = {SITEMAP: b"<urlset/>"}
    assert f"must be served at {SITE}***.txt" in output.deliver(PAGES, **engines.options("indexnow"))
    assert output.deliver(**engines.options("indexnow")) == ""


def test_google_finds_a_domain_property(output, engines):
    engines.google_property = "sc-domain:site.example"
    output.deliver(**engines.options("google"))
    assert engines.accepted["google"] == [SITEMAP]


def test_a_site_that_the_accounts_do_not_own(output, engines):
    engines.site_url = engines.google_property = "https://other.example/"
    message = output.fail(**engines.options("google", "bing", "yandex"))
    assert f"add {GOOGLE_ACCOUNT}" in message
    assert "verified in Bing Webmaster Tools" in message
    assert "verify https://www.site.example in Yandex Webmaster" in message


def test_yandex_already_having_the_sitemap_is_success(output, engines):
    output.deliver(**engines.options("yandex"))
    output.deliver(**engines.options("yandex"))
    assert engines.server.requests[-1].status == 409


@pytest.mark.parametrize(
    ("query", "kept"), [("", ""), ("?sitemap=", ""), ("?sitemap=old#top", ""), ("?id=1&sitemap=", "id=1&")]
)
def test_ping_addresses_as_people_paste_them(query, kept, output, engines):
    output.deliver(ping=(f"{engines.server.url}/ping{query}",))
    assert engines.server.paths == [f"/ping?{kept}sitemap=https%3A%2F%2Fwww.site.example%2Fsitemap.xml"]


@pytest.mark.parametrize("status", [404, 410])
def test_an_ended_ping_names_its_replacement(status, output, engines):
    engines.faults["ping"] = Reply(status=status)
    message = output.fail(**engines.options("ping"))
    assert "--google-credentials" in message and "--indexnow-key" in message


@pytest.mark.parametrize("echoing", [("indexnow", "google", "bing", "yandex", "ping"), ("token",)])
def test_no_secret_is_shown_or_stored_even_if_echoed(echoing, output, engines, caplog):
    def echo(request):
        return Reply(f"{request.path} {request.headers['Authorization']} {request.body.decode()} {BING_KEY}", 400)

    caplog.set_level("DEBUG")
    engines.faults = dict.fromkeys(echoing, echo)
    options = engines.options() | {"ping": (f"{engines.server.url}/ping?token=ping-secret-token",)}
    everything = output.fail(PAGES, **options) + caplog.text + repr(output.stored)
    assert "***" in everything
    for secret in "secret", INDEXNOW_KEY, "eyJ":  # a signed assertion starts with eyJ
        assert secret not in everything


def test_redirects_are_not_followed(output, engines, serve):
    elsewhere = serve({"*": ""})
    engines.faults = dict.fromkeys(EVERYONE_TOLD, redirect(elsewhere.url, 307))
    assert output.fail(PAGES, **engines.options()).count("Redirects are not followed") == 5
    assert elsewhere.requests == []


def test_silent_endless_and_senseless_answers_are_failures(output, engines):
    done = threading.Event()
    engines.faults["ping"] = lambda request: done.wait() and DROP
    assert "no answer in 0.1 seconds" in output.fail(**engines.options("ping"), timeout=0.1)
    done.set()

    engines.faults = {"bing": Reply(itertools.repeat(b"word " * 999), 500), "yandex": Reply("<html>")}
    message = output.fail(**engines.options("bing", "yandex"))
    assert "HTTP 500" in message and "not what the API documents" in message
    assert len(message) < 1500


def test_indexnow_still_verifying_a_key_that_is_served_is_not_blamed_on_the_file(output, engines):
    engines.faults["indexnow"] = Reply(json.dumps({"errorCode": "SiteVerificationNotCompleted"}), 403)
    said = output.fail(PAGES, **engines.options("indexnow"))
    assert (said.count("has not finished verifying"), "must be served" in said) == (1, False)
    output.served = {}
    assert "must be served" in output.fail(changed=False, **engines.options("indexnow"))
    engines.faults.clear()
    output.deliver(changed=False, **engines.options("indexnow"))
    assert engines.accepted["indexnow"] == PAGES
