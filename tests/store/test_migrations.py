"""State that the first release wrote opens whole, and the first run after an upgrade is a quiet one."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import crawler
from tests.store.old_shop import FIXTURE, ORIGIN, POSTS, SOLD_OUT, Shop
from tests.support.running import contents, lastmods, listed, reasons

PENDING = [f"{ORIGIN}{path}" for path in ("/dynamic", "/post/c", "/post/cc")]
NEWER = {"/microdata": "2029-12-20"}  # the release did not read microdata, and took the header's date


@pytest.fixture
def shop():
    shop = Shop()
    shop.second_night()
    return shop


@pytest.fixture
def build(serve, shop, clock):
    """Puts the release's files in place, and gives a function that runs the next night."""
    for path in FIXTURE.glob("*.xml"):
        shutil.copy(path, ".")
    (packed,) = FIXTURE.glob("*.gz")
    Path("state").mkdir()
    (state := Path("state", packed.stem)).write_bytes(gzip.decompress(packed.read_bytes()))
    with closing(sqlite3.connect(state)) as db, db:
        db.execute("UPDATE memo SET output = ? WHERE output != ''", [str(Path("sitemap.xml").resolve())])
    server = serve({"*": shop})
    clock.wait(2)

    def build(**options):
        clock.wait()
        return crawler.build(ORIGIN, **shop.options(server), **options)

    return build


def real_dates():
    return {path: date for path, date in lastmods().items() if path not in SOLD_OUT}


@pytest.mark.parametrize("options", [{}, {"content": "article"}, {"max_time": 600}], ids=str)
def test_no_date_moves_unless_the_page_gives_a_newer_one(build, shop, clock, options):
    before = real_dates()
    assert before["/dynamic"] == before["/post/c"] == "2030-01-02T03:00:00+00:00"  # only the state and file know that
    for path in Path().glob("sitemap*"):
        path.unlink()
    assert build(no_trap="/ware/", **options).summary.changes == crawler.Changes(0, 0, 0)
    assert real_dates() == before | NEWER
    shop.pages["/post/a"] += "<p>A correction.</p>"
    assert build(no_trap="/ware/", **options).summary.changes == crawler.Changes(changed=1)
    assert real_dates() == before | NEWER | {"/post/a": clock.now.isoformat()}


def test_only_the_part_with_the_newer_date_is_rewritten(build):
    before = contents()
    (part,) = (name for name in before if name != "sitemap.xml" and "/microdata" in listed(name))
    build(no_trap="/ware/")
    after = contents()
    assert after.keys() == before.keys()
    assert {name for name in before if before[name] != after[name]} == {"sitemap.xml", part}
    assert len(set(after["sitemap.xml"].splitlines()) - set(before["sitemap.xml"].splitlines())) == 1


def test_pending_notifications_are_sent_once(build, shop):
    for _ in range(2):
        build(no_trap="/ware/")
        assert sorted(shop.notified) == PENDING


@pytest.mark.parametrize("dry_runs", [0, 1])
def test_what_a_new_rule_leaves_out_is_no_loss(build, shop, dry_runs):
    for _ in range(dry_runs):
        build(dry_run=True)
    assert set(listed()) == {*shop.pages, *SOLD_OUT}
    report = build()
    assert set(listed()) == set(shop.pages)
    assert reasons(report) == dict.fromkeys(SOLD_OUT, "soft-404")
    assert report.summary.alerts == build().summary.alerts == []


def test_the_guard_still_knows_the_last_sitemap(build, shop):
    for path in Path().glob("sitemap*"):
        path.unlink()
    pages = shop.pages
    shop.pages = {path: text for path, text in pages.items() if path not in POSTS}
    with pytest.raises(crawler.UntrustedResultError, match="13 of the last sitemap's 32 URLs"):
        build()
    shop.pages = pages
    assert build().summary.changes == crawler.Changes(removed=len(SOLD_OUT))


def test_why_answers_before_any_new_run(build):
    row = crawler.why(f"{ORIGIN}/").row
    assert (row.listed, row.lastmod) == (True, "2024-05-01T10:00:00+00:00")
