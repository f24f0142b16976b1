"""Answers that are too large, too slow or too tangled."""

import gzip
import threading
from itertools import count
from time import process_time

import pytest

import crawler
from tests.support.running import crawl, findings, listed, reasons
from tests.support.site import SILENCE, Reply, page


def test_answers_that_never_come_or_drip(serve):
    def drip():
        while not is_over.wait(0.05):
            yield b" "

    is_over = threading.Event()
    slow = {"/never": SILENCE, "/drip": lambda _: Reply(drip())}
    report = crawler.build(serve({"/": page(*slow, "/a"), "/a": page(), **slow}).url, timeout=3, retries=0)
    is_over.set()
    assert reasons(report) == dict.fromkeys(slow, "unreachable")
    assert listed() == ["/", "/a"]


def test_an_answer_that_never_ends(serve):
    endless = Reply(b'<a href="/b">b</a>' + b"x" * 500_000 for _ in count())
    report = crawler.build(serve({"/": page("/endless"), "/endless": endless, "/b": page()}).url)
    assert listed() == ["/", "/b", "/endless"]
    assert findings(report, "page-cut") == ["/endless"]


def test_only_15_mib_is_unpacked(serve):
    bomb = gzip.compress(b'<a href="/early">x</a>' + b" " * (40 << 20) + b'<a href="/late">x</a>', 1)
    site = serve({"/": Reply(bomb, headers={"Content-Encoding": "gzip"}), "*": lambda request: page()})
    report = crawler.build(site.url)
    assert listed() == ["/", "/early"]
    assert report.summary.bytes_read < 20 << 20


@pytest.mark.parametrize("tag", ["<div>", "<ul><li>", "<div></x>"])
def test_deep_nesting_is_refused(serve, tag):
    site = serve({"/": page("/a") + tag * 500_000 + "</div>" * 500_000, "/a": page()})
    assert findings(crawler.build(site.url), "page-cut") == ["/"]
    assert listed() == ["/", "/a"]


@pytest.mark.parametrize(
    "markup",
    [
        lambda: "<p " + " ".join(f"a{n}=1" for n in range(500_000)) + ">",
        lambda: "".join(f"<t{n}></t{n}>" for n in range(500_000)),
        lambda: "<div>" + "".join(f"<b id={n}>" for n in range(400)) + "</div>" + "<div>x</div>" * 50_000,
        lambda: "<picture><source srcset=a><img src=a>" * 50_000,
        lambda: "<svg>" + "<noscript>" * 500 + "word " * 800_000 + "</svg>",
    ],
    ids=["attributes", "tag names", "formatting to reopen", "pictures", "noscript"],
)
def test_markup_that_could_take_minutes(serve, markup):
    started = process_time()  # which other programs on the machine do not add to
    report = crawler.build(serve({"/": page("/a") + markup(), "/a": page()}).url, images=True)
    assert process_time() - started < 30
    assert listed() == ["/", "/a"]
    assert findings(report, "page-cut") == ([] if markup().startswith("<svg>") else ["/"])


def test_links_below_a_thousand_unclosed_elements(serve):
    assert crawl(serve({"/": "<div><font>" * 500 + page("/a"), "/a": page()})) == {"/", "/a"}


def test_a_long_page_of_unclosed_paragraphs_is_read_whole(serve):
    assert crawl(serve({"/": "<p>x<br><li>y" * 250_000 + page("/a"), "/a": page()})) == {"/", "/a"}


@pytest.mark.parametrize(
    "row",
    [
        "<tr><td><font color=red>{n}<td><b>x",
        '<div class="r{n}" data-id="{n}"><a href="#{n}"><code class="k">x</code></a><i class="icon-{n}"></i></div>',
        '<svg><path d="' + "1 2 " * 50 + '"/></svg><script>if (a<b) s += "<div><b id={n}>"</script>',
    ],
    ids=["an old table", "a reference", "drawings and scripts"],
)
def test_an_ordinary_large_page_is_read_whole(serve, row):
    html = "<table>" * row.startswith("<tr") + "".join(row.format(n=n) for n in range(30_000)) + page("/a")
    assert findings(crawler.build(serve({"/": html, "/a": page()}).url, render="never"), "page-cut") == []
    assert listed() == ["/", "/a"]


def test_a_long_run_of_digits(serve):
    assert len(crawl(serve({"/": page("/pi?page=2"), "/pi?page=2": page(text="é of " + "314159" * 50_000)}))) == 2


def test_big_headers(serve):
    headers = {"Content-Security-Policy": "x" * 35_000, **{f"X-{n}": "y" for n in range(200)}}
    assert crawl(serve({"/": Reply(page(), headers=headers)})) == {"/"}


def test_a_bug_costs_one_page(serve, monkeypatch):
    from crawler.parse.document import Document

    title = Document.title
    monkeypatch.setattr(Document, "title", lambda self: 1 / 0 if title(self) == "Bad" else title(self))
    site = serve({"/": page("/bad", "/a"), "/bad": page(title="Bad"), "/a": page()})
    (row,) = (row for row in crawler.build(site.url).urls() if not row.listed)
    assert "ZeroDivisionError" in row.detail
    assert listed() == ["/", "/a"]
