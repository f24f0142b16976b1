"""The benchmark must see each kind of fault, or its scores mean nothing."""

import sys
from datetime import date

from benchmarks.accuracy import score
from benchmarks.accuracy.kit import Night, link, site


@site("dates")
def untrue(s):
    """What it claims is at odds with what it serves."""
    pages = s.articles("/{n}", 6)
    s.section("/all", "All", pages)
    s.add("/orphan", "Orphan", s.prose("orphan"))
    s.real -= {"/1", "/2"}
    s.tolerated.append("^/2$")
    s.dates["/3"] = date(2020, 1, 1)
    s.home.body += link(s.add("/a%20b?y=1&x=é", "Spelt otherwise", s.prose("spelt")).target, "here")
    yield
    pages[3].body = s.prose("rewritten")
    yield Night("another page is said to be edited", 30, edited={"/5"})


def test_each_fault_is_counted(tmp_path):
    with untrue.running() as url:
        ours = score.Ours(untrue, url, tmp_path)
        first = ours.first()
        [(_, night)] = ours.nights(first)
        behind = untrue.site.now().date() - date.fromisoformat(night.crawl.listed["/4"][:10])
    assert (set(first.missed), set(first.junk), set(first.wrong_dates)) == ({"/orphan"}, {"/1"}, {"/3"})
    assert (set(night.false_moves), set(night.missed_edits)) == ({"/4"}, {"/5"})
    assert first.verdict == night.verdict == "wrong"
    assert behind.days in (0, 1)


def test_a_crawl_without_end_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(score, "allowance", lambda _: 20)
    forever = "import sys, urllib.request\nwhile True: urllib.request.urlopen(sys.argv[1]).read()"
    with untrue.running() as url:
        result = score.peer(untrue, [sys.executable, "-c", forever, url], tmp_path)
    assert result.verdict == "no end"
    assert result.crawl.requests > 20
