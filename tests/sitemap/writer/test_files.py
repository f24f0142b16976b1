"""Splitting a sitemap, and replacing the last one."""

import errno
import gzip
import os
import random
import subprocess
import sys
import tempfile
import tracemalloc
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from unittest import mock

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from crawler.errors import DeliveryError, UntrustedResultError, UsageError
from crawler.sitemap.entry import MAX_BYTES_PER_FILE, Alternate, Entry, News
from crawler.sitemap.reader.load import read_sitemap
from crawler.sitemap.writer.layout import Layout
from crawler.sitemap.writer.library import write_sitemap
from crawler.sitemap.writer.output import Output, check_output
from crawler.sitemap.writer.write import stage
from tests.support.schemas import assert_valid

SITE = "https://shop.example"
START = datetime(2024, 5, 1, tzinfo=UTC)
posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and symbolic links")


def locs(numbers):
    return [f"{SITE}/p?a&n={number:05}" for number in sorted(numbers)]


def snapshot(folder=Path()):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def index_dates(path="sitemap.xml"):
    return {child[0].text.rpartition("/")[2]: child[1].text[:10] for child in etree.parse(path).getroot()}


class Job:
    """One output, written once a day, with or without state."""

    def __init__(self, path="sitemap.xml", remembers=True, **limits):
        self.path, self.remembers, self.limits = Path(path), remembers, limits or {"max_urls": 4}
        self.layout, self.now = None, START

    def stage(self, numbers):
        self.now += timedelta(days=1)
        output = Output(self.path, f"{SITE}/{self.path.name}", **self.limits)
        return stage(map(Entry, locs(numbers)), output, self.layout, self.now)

    def run(self, numbers):
        """Returns the names of the files that changed, came or went."""
        before = snapshot(self.path.parent)
        with self.stage(numbers) as self.staged:
            self.staged.commit()
        if self.remembers:
            self.layout = msgspec.msgpack.decode(msgspec.msgpack.encode(self.staged.layout), type=Layout)
        changed = {name for name, _ in before.items() ^ snapshot(self.path.parent).items()}
        assert self.staged.changed == bool(changed)
        assert self.staged.count == len(numbers)
        return changed


with_and_without_state = pytest.mark.parametrize("remembers", [True, False])


def test_the_protocol_s_count_splits_a_sitemap():
    assert write_sitemap(locs(range(50_000)), "sitemap.xml") == [Path("sitemap.xml")]
    files = write_sitemap(locs(range(50_001)), "sitemap.xml")
    assert [file.name for file in files] == ["sitemap-1.xml", "sitemap-2.xml", "sitemap.xml"]
    assert [len(assert_valid(part)) for part in files[:2]] == [50_000, 1]


def test_nine_alternates_split_by_the_protocol_s_bytes():
    languages = ["en", "fr", "de", "es", "it", "pt", "nl", "pl", "sv"]

    def entry(loc):
        return Entry(loc, alternates=[Alternate(code, f"{loc}/{'x' * 1500}") for code in languages])

    first, _, index = write_sitemap(map(entry, locs(range(3_700))), "sitemap.xml.gz")
    assert MAX_BYTES_PER_FILE - 20_000 < len(gzip.decompress(first.read_bytes())) <= MAX_BYTES_PER_FILE
    assert assert_valid(index) == locs(range(3_700))


@pytest.mark.parametrize("name", ["sitemap.xml", "sitemap.txt", "sitemap.rss", "sitemap.atom"])
def test_bytes_are_counted_exactly(name):
    Job(name, max_urls=9).run(range(9))
    size = Path(name).stat().st_size
    assert Job(name, max_bytes=size).run(range(9)) == set()
    job = Job(name, max_bytes=size - 1)
    job.run(range(9))
    assert len(job.staged.files) == 3


def test_a_file_holds_a_thousand_articles():
    news = News("The Leaf", "en", START, "Tea")
    entries = [Entry(loc, news=news if number % 2 else None) for number, loc in enumerate(locs(range(2_004)))]
    files = write_sitemap(entries, "news.xml")
    assert [part.read_text().count("<news:news>") for part in files[:-1]] == [1_000, 2]


def test_an_entry_larger_than_a_file_is_refused():
    with pytest.raises(UsageError, match="does not fit in a file of 50 bytes"):
        Job(max_bytes=50).run([1])


@with_and_without_state
@pytest.mark.parametrize("name", ["sitemap.xml", "my map.xml.gz", "urls.txt", "urls.txt.gz", "a.rss", "a.atom"])
def test_an_unchanged_site_rewrites_nothing(name, remembers):
    job = Job(name, remembers)
    job.run(range(0, 100, 10))
    job.run([*range(0, 100, 10), 15])
    identities = [(file.stat().st_ino, file.stat().st_mtime_ns) for file in job.staged.files]
    assert job.run([*range(0, 100, 10), 15]) == set()
    assert [(file.stat().st_ino, file.stat().st_mtime_ns) for file in job.staged.files] == identities


@with_and_without_state
def test_parts_stay_put_and_keep_their_dates(remembers):
    job, pages = Job(remembers=remembers), set(range(0, 100, 10))
    job.run(pages)
    assert job.run(pages | {15}) == {"sitemap-1.xml", "sitemap-4.xml", "sitemap.xml"}
    assert job.run(pages | {15, 5}) == {"sitemap-1.xml", "sitemap.xml"}
    assert index_dates() == {
        "sitemap-1.xml": "2024-05-04",
        "sitemap-4.xml": "2024-05-03",
        "sitemap-2.xml": "2024-05-02",
        "sitemap-3.xml": "2024-05-02",
    }
    assert job.run({0, 5, 10, 15, 20, 30, 80, 90}) == {"sitemap-2.xml", "sitemap.xml"}
    job.run({0, 90})
    assert list(snapshot()) == ["sitemap.xml"]
    assert assert_valid("sitemap.xml") == locs({0, 90})


@settings(max_examples=25)
@given(
    st.sets(st.integers(0, 60), min_size=14, max_size=30),
    st.lists(st.integers(0, 60), max_size=8),
    st.sampled_from([{"max_urls": 1}, {"max_urls": 4}, {"max_bytes": 400}]),
    st.booleans(),
)
def test_one_page_more_or_less_changes_at_most_two_parts(pages, toggles, limits, remembers):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        job = Job(Path(folder, "sitemap.xml"), remembers, **limits)
        job.run(pages)
        for page in toggles:
            pages = pages ^ {page}
            before = set(job.staged.files)
            changed = job.run(pages) - {"sitemap.xml"}
            assert len(changed) <= (2 if set(job.staged.files) - before else 1)
            assert assert_valid(job.path) == locs(pages)
            assert set(Path(folder).iterdir()) == set(job.staged.files)


def test_new_limits_cut_the_parts_afresh():
    job = Job(max_urls=2)
    job.run(range(10))
    job.limits = {"max_urls": 5}
    job.run(range(10))
    assert sorted(snapshot()) == ["sitemap-1.xml", "sitemap-2.xml", "sitemap.xml"]


def test_state_keeps_the_dates_when_a_deploy_has_emptied_the_folder():
    job = Job()
    job.run(range(10))
    before = snapshot()
    for file in job.staged.files:
        file.unlink()
    job.run(range(10))
    assert snapshot() == before


def test_entries_in_any_order_fill_their_parts():
    pages = locs(range(20))
    write_sitemap(pages, "sitemap.xml", max_urls=5)
    random.Random(1).shuffle(pages)
    files = write_sitemap(pages, "sitemap.xml", max_urls=5)
    assert (len(files), assert_valid("sitemap.xml")) == (5, pages)
    before = snapshot()
    write_sitemap(pages, "sitemap.xml", max_urls=5)
    assert snapshot() == before


def test_parts_are_named_beside_the_sitemap_s_public_address():
    write_sitemap(locs(range(2)), "a b.xml", sitemap_url="https://cdn.example/maps/x.xml?v=1", max_urls=1)
    assert etree.parse("a b.xml").getroot()[0][0].text == "https://cdn.example/maps/a%20b-1.xml"


def test_memory_does_not_grow_with_the_sitemap():
    def peak(pages):
        tracemalloc.start()
        write_sitemap((f"{SITE}/{number}" for number in range(pages)), f"{pages}.xml", max_urls=500)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(15_000) < peak(1_500) * 1.5


@with_and_without_state
def test_other_people_s_files_are_left_alone(remembers):
    theirs = {"sitemap-1.xml": b"mine", "sitemap-9.xml": b"mine too"}
    for name, content in theirs.items():
        Path(name).write_bytes(content)
    Path("sitemap.xml").write_text(
        f"<sitemapindex><sitemap><loc>{SITE}/sitemap-9.xml</loc><lastmod>2024-01-01T00:00:00Z</lastmod>"
        "</sitemap></sitemapindex>"
    )
    job = Job(remembers=remembers)
    assert job.run(range(6)) == {"sitemap-2.xml", "sitemap-3.xml", "sitemap.xml"}
    job.run([1])
    assert snapshot() == theirs | {"sitemap.xml": Path("sitemap.xml").read_bytes()}


@with_and_without_state
def test_a_split_text_file_gets_an_index_beside_it(remembers):
    job = Job("urls.txt", remembers)
    job.run(range(6))
    assert (job.staged.entry_point, job.staged.entry_url) == (Path("urls.xml"), f"{SITE}/urls.xml")
    assert_valid("urls.xml")
    assert [loc for name in index_dates("urls.xml") for loc in Path(name).read_text().split()] == locs(range(6))
    job.run(range(2))
    assert (list(snapshot()), job.staged.entry_url) == (["urls.txt"], f"{SITE}/urls.txt")


def test_two_forms_with_one_stem_do_not_disturb_each_other():
    text, xml = Job("sitemap.txt"), Job("sitemap.xml")
    text.run(range(6))
    xml.run(range(6))
    assert text.run(range(6)) == {"sitemap.txt.xml"}
    assert text.run([1]) == {"sitemap.txt", "sitemap-2.txt", "sitemap.txt.xml"}
    assert assert_valid("sitemap.xml") == locs(range(6))


def test_nothing_shows_without_a_commit():
    job = Job()
    job.run(range(6))
    before = snapshot()
    with job.stage(range(20)) as staged:
        assert staged.changed
    assert snapshot() == before


def test_a_full_disk_leaves_the_old_set_whole(monkeypatch):
    job = Job()
    job.run(range(6))
    before, room = snapshot(), iter([True, True, False])

    def fsync(_):
        if not next(room):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(DeliveryError, match="No space left"):
        job.run(range(1, 30))
    assert snapshot() == before


@pytest.mark.parametrize("renames", range(5))
def test_a_commit_cut_short_leaves_a_valid_set_and_no_orphans(renames, monkeypatch):
    job, pages = Job(), [*range(4), *range(10, 26)]
    job.run(range(10))
    staged, allowed, rename = job.stage(pages), iter(range(renames)), Path.replace
    job.layout = staged.claim
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(Path, "replace", lambda *paths: (next(allowed), rename(*paths)))
        staged.commit()
    assert assert_valid("sitemap.xml")

    job.run(pages)
    assert set(Path().iterdir()) == set(job.staged.files)
    assert [date == "2024-05-02" for date in index_dates().values()] == [True] + [False] * 4


def commit_watched(job, numbers, kept):
    """After each rename, as a kill would leave it, the index must lead to every kept URL."""

    def rename_and_look(*paths, rename=Path.replace):
        rename(*paths)
        assert set(locs(kept)) <= {entry.loc for entry in read_sitemap(old)}

    old = job.staged.entry_point
    with mock.patch.object(Path, "replace", rename_and_look):
        job.run(numbers)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sets(st.integers(0, 30), min_size=7), st.sampled_from([3, 3, 3, 5])), min_size=2, max_size=4),
    st.sampled_from(["sitemap.xml", "sitemap.xml.gz", "urls.txt"]),
    st.booleans(),
)
def test_a_url_of_both_sitemaps_is_in_an_indexed_part_at_every_moment(nights, name, remembers):
    with tempfile.TemporaryDirectory(dir=".") as folder:
        job = Job(Path(folder, name), remembers, max_urls=nights[0][1])
        job.run(nights[0][0])
        for (before, _), (pages, limit) in pairwise(nights):
            job.limits = {"max_urls": limit}
            commit_watched(job, pages, before & pages)
            assert set(Path(folder).iterdir()) == set(job.staged.files)


def test_the_next_run_clears_up_after_a_killed_one():
    script = f"""
import os
from crawler.sitemap.writer.library import write_sitemap
write_sitemap((f"{SITE}/{{n}}" if n < 9 else os._exit(9) for n in range(10)), "sitemap.xml", max_urls=2)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert snapshot()
    Job().run([1])
    assert list(snapshot()) == ["sitemap.xml"]


@posix
def test_new_files_are_readable_and_old_ones_keep_their_mode():
    Path("sitemap.xml").touch()
    Path("sitemap.xml").chmod(0o664)
    umask = os.umask(0o077)
    try:
        files = write_sitemap(locs(range(2)), "sitemap.xml", max_urls=1)
    finally:
        os.umask(umask)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o644, 0o644, 0o664]


@posix
def test_a_symbolic_link_is_written_through():
    Path("kept").mkdir()
    Path("sitemap.xml").symlink_to("kept/map")
    write_sitemap(locs(range(2)), "sitemap.xml", max_urls=1)
    assert Path("sitemap.xml").is_symlink()
    assert list(snapshot(Path("kept"))) == ["map"]
    assert assert_valid("sitemap.xml") == locs(range(2))


def test_only_a_news_file_may_be_empty():
    with pytest.raises(UntrustedResultError, match="cannot be empty"):
        Job().run([])
    assert Job("news.xml", extensions=frozenset({"news"})).run([]) == {"news.xml"}
    assert len(etree.parse("news.xml").getroot()) == 0


def test_standard_output_is_printed_on_commit_and_cannot_be_split(capsysbinary):
    output = Output(None, f"{SITE}/sitemap.xml", max_urls=2)
    with pytest.raises(UsageError, match="standard output"):
        stage(map(Entry, locs(range(3))), output, None, START)
    with stage(map(Entry, locs(range(2))), output, None, START) as staged:
        assert (capsysbinary.readouterr().out, staged.files, staged.entry_point) == (b"", [], None)
        staged.commit()
    Path("printed.xml").write_bytes(capsysbinary.readouterr().out)
    assert assert_valid("printed.xml") == locs(range(2))


@pytest.mark.parametrize(
    ("path", "limits", "message"),
    [
        ("sitemap.json", {}, "end it in .xml"),
        (".", {}, "is a folder"),
        ("missing/sitemap.xml", {}, "no folder missing"),
        ("x" * 300 + ".xml", {}, "too long"),
        ("sitemap.xml", {"max_urls": 50_001}, "use 1 to 50,000"),
        ("sitemap.xml", {"max_bytes": 0}, "use 1 to 52,428,800"),
    ],
)
def test_a_wrong_output_is_refused_at_once(path, limits, message):
    with pytest.raises(UsageError, match=message):
        check_output(Output(Path(path), f"{SITE}/sitemap.xml", **limits))


def test_an_unwritable_folder_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    with pytest.raises(UsageError, match="not writable"):
        check_output(Output(Path("sitemap.xml"), f"{SITE}/sitemap.xml"))


def test_only_the_chosen_extensions_are_written():
    entry = Entry(f"{SITE}/", images=[f"{SITE}/a.png"], news=News("The Leaf", "en", START, "Tea"))
    output = Output(Path("sitemap.xml"), f"{SITE}/sitemap.xml", extensions=frozenset({"image", "video"}))
    with stage([entry], output, None, START) as staged:
        staged.commit()
    assert_valid("sitemap.xml")
    assert [child.prefix for child in etree.parse("sitemap.xml").getroot()[0]] == [None, "image"]
