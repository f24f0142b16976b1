"""State that an earlier release wrote opens whole, and the first run after an upgrade is a quiet one."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import msgpack
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

import crawler
from crawler.store.database import Store
from tests.store.old_shop import ORIGIN, OUTPUT, POSTS, SOLD_OUT, Shop, fixture_of
from tests.support.running import contents, lastmods, listed, reasons

PENDING = [f"{ORIGIN}{path}" for path in ("/dynamic", "/post/c", "/post/cc")]


def from_format(number):
    return pytest.mark.parametrize("state_format", [number], ids=[f"format {number}"])


@pytest.fixture(params=[1, 2], ids="format {}".format)
def state_format(request):
    return request.param


@pytest.fixture
def same_pages(state_format):
    """The options under which today's rules list what the release did: 0.1.0 knew no soft 404s."""
    return {"no_trap": "/ware/"} if state_format == 1 else {}


@pytest.fixture
def shop():
    shop = Shop()
    shop.second_night()
    return shop


def put_in_place(fixture):
    """The release's files, as if it had written them in the working folder."""
    output = str(Path("sitemap.xml").resolve())
    shutil.copytree(fixture, "state")
    for path in Path("state").glob("*.xml"):
        path.rename(path.name)
    (packed,) = Path("state").glob("*.gz")
    (database := packed.with_suffix("")).write_bytes(gzip.decompress(packed.read_bytes()))
    packed.unlink()
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE memo SET output = ? WHERE output != ''", [output])
    old, new = (xxh3_64_hexdigest(name.encode())[:8] for name in (OUTPUT, output))
    for path in list(Path("state").glob(f"*/*{old}*")):  # the run log and the earlier sitemaps
        if path.is_file():
            path.write_text(path.read_text().replace(OUTPUT, output))
        path.rename(path.with_name(path.name.replace(old, new)))


@pytest.fixture
def build(serve, shop, clock, state_format):
    """Puts the release's files in place, and gives a function that runs the next night."""
    put_in_place(fixture_of(state_format))
    server = serve({"*": shop})
    clock.wait(2)

    def build(**options):
        clock.wait()
        return crawler.build(ORIGIN, **shop.options(server), **options)

    return build


def real_dates():
    return {path: date for path, date in lastmods().items() if path not in SOLD_OUT}


@pytest.mark.parametrize("options", [{}, {"content": "article"}, {"max_time": 600}], ids=str)
def test_no_date_moves(build, shop, clock, same_pages, options):
    before = real_dates()
    assert before["/dynamic"] == before["/post/c"] == "2030-01-02T03:00:00+00:00"  # only the state and file know that
    for path in Path().glob("sitemap*"):
        path.unlink()
    assert build(**same_pages, **options).summary.changes == crawler.Changes(0, 0, 0)
    assert real_dates() == before
    shop.pages["/post/a"] += "<p>A correction.</p>"
    assert build(**same_pages, **options).summary.changes == crawler.Changes(changed=1)
    assert real_dates() == before | {"/post/a": clock.now.isoformat()}


@from_format(2)
def test_a_waiting_change_and_the_cause_of_a_kept_date_are_converted(build):
    before, row = real_dates(), "(SELECT id FROM url WHERE name = '/post/a')"
    (path,) = Path("state").glob("*.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        record = msgpack.decode(db.execute(f"SELECT data FROM record WHERE id = {row}").fetchone()[0])
        record[11][6] = "a teaser for another page"
        record[12] = [record[8], record[1], None, [[True, 1, 2, 3, 4, False, 5, True, 6, False, "/", 7, "Home", 8]]]
        db.execute(f"UPDATE record SET data = ? WHERE id = {row}", [msgpack.encode(record)])
    with Store(path) as store:
        assert store.record(store.find("/post/a")).version.kept == "teaser"
    assert build().summary.changes == crawler.Changes(0, 0, 0)
    assert real_dates() == before


def test_no_file_is_rewritten(build, same_pages):
    before = contents()
    assert not build(**same_pages).summary.written
    assert contents() == before


@from_format(2)
def test_a_page_that_appears_on_the_night_of_the_upgrade_is_listed(build, shop):
    shop.pages["/post/a"] += '<p>See <a href="/post/aa">the sequel</a>.</p>'
    shop.pages["/post/aa"] = "<p>A new story, about the first harvest of the year.</p>"
    assert build().summary.changes.added == 1
    assert set(listed()) == set(shop.pages)


@from_format(2)
def test_the_run_log_goes_on_and_its_alerts_end(build):
    alerts = build().summary.alerts
    assert {(alert.kind, alert.state) for alert in alerts} == {("held", "ended"), ("announce", "ended")}
    (status,) = crawler.status()
    assert [run.outcome for run in status.runs] == ["written", "written", "held", "unchanged"]


@from_format(2)
def test_a_sitemap_that_the_release_kept_can_be_put_back(build, shop):
    crawler.rollback(ORIGIN)
    assert set(listed()) == set(shop.pages) - {"/post/cc"}


def test_pending_notifications_are_sent_once(build, shop, same_pages):
    for _ in range(2):
        build(**same_pages)
        assert sorted(shop.notified) == PENDING


def test_pages_that_gain_a_date_are_not_announced(build, shop, same_pages):
    dates = {post: f"2029-03-{day:02}" for day, post in enumerate(POSTS[3:], 1)}
    with Store(next(Path("state").glob("*.sqlite"))) as store:
        for post, date in dates.items():
            record = store.record(url_id := store.find(post))
            store.put(url_id, replace(record, version=replace(record.version, lastmod=None, source=None)))
            shop.pages[post] += f'<time datetime="{date}">In March</time>'
        store.commit()
    for _ in range(2):
        assert build(**same_pages).summary.changes == crawler.Changes(0, 0, 0)
        assert dates.items() <= lastmods().items()
        assert sorted(shop.notified) == PENDING


@from_format(1)
def test_what_a_new_rule_leaves_out_is_held_back_for_a_week(build, shop):
    for _ in range(7):
        with pytest.raises(crawler.UntrustedResultError, match=r"soft-404.*as before an upgrade.*on 2030-01-11"):
            build()
    assert set(listed()) == {*shop.pages, *SOLD_OUT}
    report = build()
    assert set(listed()) == set(shop.pages)
    assert reasons(report) == dict.fromkeys(SOLD_OUT, "soft-404")
    assert [(alert.kind, alert.state) for alert in report.summary.alerts] == [("held", "ended")]
    assert build().summary.alerts == []


def test_the_guard_still_knows_the_last_sitemap(build, shop, same_pages):
    before = set(listed())
    for path in Path().glob("sitemap*"):
        path.unlink()
    pages = shop.pages
    shop.pages = {path: text for path, text in pages.items() if path not in POSTS}
    with pytest.raises(crawler.UntrustedResultError, match=f"13 of the last sitemap's {len(before)} URLs"):
        build(**same_pages)
    shop.pages = pages
    assert build(**same_pages).summary.changes == crawler.Changes()


def test_why_answers_before_any_new_run(build):
    row = crawler.why(f"{ORIGIN}/").row
    assert (row.listed, row.lastmod) == (True, "2024-05-01T10:00:00+00:00")


def test_a_move_on_the_night_of_the_upgrade_is_seen(build, same_pages):
    alerts = build(base_url="https://shop.test", **same_pages).summary.alerts
    assert "moved" in {alert.kind for alert in alerts}
