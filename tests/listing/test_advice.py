"""The closing lines and the table of patterns: what they advise does what they say, and never removes the site."""

import random
import re
import shlex
import tomllib
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import crawler
from crawler.cli.main import program
from crawler.report.patterns import PatternTable
from crawler.store.crawl_result import CrawlResult, Reason
from crawler.store.view import View
from crawler.urls.normal import normal_escapes
from crawler.urls.patterns import any_of, matcher
from crawler.urls.site import Site
from tests.support.running import cli, crawl, listed, reasons, target_of
from tests.support.site import is_made_up
from tests.support.stopping import out_of_time_after
from tests.support.teashop import ARTICLES, EMPTY_TAGS, PRINT_VIEWS, SOFT_404S, Teashop, links, prose

# The address of a site's main page, of each real page, and of a view of that page.
KINDS = {
    "wiki": ("/wiki/Main", "/wiki/{name}", "/wiki/{name}/history"),
    "script": ("/index.php?title=Main", "/index.php?title={name}", "/index.php?title={name}&action=info"),
    "shop": ("/shop", "/shop?item={number}", "/shop?item={number}&tab=reviews"),
    "flat": ("/all", "/{name}", "/{name}?as=(text)"),
    "forge": ("/acme/tools", "/acme/tools/issues/{number}", "/acme/tools/issues/{number}/events.html"),
}


def words(dice, count):
    return ["".join(dice.choices("abcdefghiklmnoprstuvw", k=7)) for _ in range(count)]


def site_of(serve, linking):
    """Each page has text of its own, and the links that `linking` gives it."""
    frame = Teashop().framed
    return serve({path: frame(path, prose(path) + links(to)) for path, to in linking.items()})


def generated(serve, kind, count, seed=0):
    """A site and its real pages. Each has a view; some are found only by a tag, and some have an author."""
    dice, (main, real, view) = random.Random(f"{kind} {seed}"), KINDS[kind]
    fields = [{"name": name, "number": number} for number, name in enumerate(words(dice, count))]
    pages, views = ([form.format(**each) for each in fields] for form in (real, view))
    tags, authors = ([f"/{folder}/{name}" for name in words(dice, 5)] for folder in ("tag", "user"))
    linking = {"/": [main, *tags], main: pages[3:]} | {path: [] for path in (*views, *authors)}
    linking |= {tag: [*pages[:3], *dice.sample(pages, 2)] for tag in tags}
    linking |= {page: [its_view, dice.choice(authors)] for page, its_view in zip(pages, views, strict=True)}
    return site_of(serve, linking), set(pages)


def options_in(text):
    """The keywords for the flags that end a line, as a shell would read them."""
    given, flags = defaultdict(list), shlex.split(text[text.index("--") :])
    for flag, value in zip(flags[::2], flags[1::2], strict=True):
        given[flag.removeprefix("--").replace("-", "_")].append(value)
    return given


def notes_with(report, text):
    return [note for note in report.summary.notes if text in note]


def table(*arguments):
    result = CliRunner().invoke(program, ["patterns", *arguments], catch_exceptions=False)
    return result.stdout


def follow(site, before, pattern_by_path, line):
    """Build with a line's advice. It must drop as many URLs as it says, which are all those of one pattern."""
    after = crawl(site, output="advised.xml", **options_in(line))
    [pattern] = {pattern_by_path[path] for path in before - after}
    assert after == {path for path in before if pattern_by_path[path] != pattern}
    assert len(before - after) == int(re.search(r"drop (?:those )?(\d+)", line)[1])
    assert "/" in after
    return after


def built(site):
    report = crawler.build(site.url)
    return report, set(listed()), {target_of(row.url): row.pattern for row in report.urls()}


class TestDropping:
    @pytest.mark.parametrize("seed", range(2))
    @pytest.mark.parametrize("kind", KINDS)
    def test_each_option_of_the_table_drops_what_it_says(self, serve, kind, seed):
        site, _ = generated(serve, kind, 12 + 9 * seed, seed)
        _, before, pattern_by_path = built(site)
        lines = re.findall(r"to drop .*", table(site.url, "-v", "-o", "sitemap.xml"))
        assert len(lines) == len(set(map(pattern_by_path.get, before))) - 1 >= 4  # all but the start page's
        for line in lines:
            follow(site, before, pattern_by_path, line)

    @pytest.mark.parametrize("seed", range(20))
    def test_an_option_matches_its_own_listed_urls_and_no_others_however_odd_they_are(self, seed):
        dice = random.Random(seed)
        odd = ["", "a", "ab", "a.html", "7", "v12", "a$", "a*", "%2A", "it's", "(a)", "a+b", "%C3%A9", "a;b=c", "a,1"]
        parts = [*dice.sample(odd, 6) * 8, *words(dice, 20)]

        def name():
            path = "/" + "/".join(dice.choices(parts, k=dice.choice([1, 1, 2, 2, 3, 8])))
            pairs = ("=".join(dice.choices(parts, k=dice.choice([1, 2, 2, 3]))) for _ in range(dice.randint(1, 5)))
            return dice.choice([path, path, f"{path}?{'&'.join(pairs)}"])

        names = ["", *dict.fromkeys(["/", *(normal_escapes(name()) for _ in range(400))])]
        result = CrawlResult()
        result.grow(len(names))
        result.reasons[1 : len(names)] = [Reason.LISTED] * (len(names) - 1)
        rows = PatternTable(View(SimpleNamespace(names=names), Site("", ""), result))
        for pattern, ids in rows.ids.items():
            assert list(filter(matcher(rows.row(pattern).pattern), names[1:])) == [names[url_id] for url_id in ids]

    @pytest.mark.parametrize("kind", KINDS)
    def test_the_closing_lines_drop_the_views_and_never_the_real_pages(self, serve, kind):
        site, real = generated(serve, kind, 110)
        report, before, pattern_by_path = built(site)
        [line] = notes_with(report, "--exclude") + notes_with(report, "--unlist")
        assert follow(site, before, pattern_by_path, line) > real

    @pytest.mark.parametrize("form", ["/stories/{}", "/stories?id={}", "/?p={}", "/stories?page={}"])
    def test_a_site_that_is_one_pattern_is_not_advised_away(self, serve, form):
        stories = [form.format(number) for number in range(120)]
        site = site_of(serve, {"/": ["/stories"], "/stories": stories} | {path: [] for path in stories})
        assert not re.search("--exclude|--unlist", " ".join(crawler.build(site.url).summary.notes))
        assert "to drop 120 (98%): --exclude" in table(site.url)

    def test_a_sections_pages_are_dropped_without_its_front_page_by_an_option_that_can_be_read(self, serve):
        goods = [f"/shop/{name}" for name in words(random.Random(0), 9)]
        site = site_of(serve, {"/": ["/shop/"], "/shop/": goods} | {path: [] for path in goods})
        assert crawler.build(site.url).patterns()[0].pattern == "re:^/shop/[^/?]+$"

    def test_views_that_lead_to_other_pages_are_still_crawled(self, serve):
        pages = [f"/wiki/{name}" for name in words(random.Random(0), 110)]
        linking = {"/": pages, "/hidden": []} | {path: [f"{path}/talk"] for path in pages}
        site = site_of(serve, linking | {f"{path}/talk": ["/hidden"] for path in pages})
        [line] = notes_with(crawler.build(site.url), "To drop")
        assert crawl(site, **options_in(line)) == set(linking)

    def test_a_pattern_that_lists_nothing_is_spared_its_requests_and_costs_no_page(self, serve):
        stories, gone = ([f"/{folder}/{name}" for name in words(random.Random(0), 9)] for folder in ("story", "old"))
        site = site_of(serve, {"/": [*stories, *gone]} | {path: [] for path in stories})
        before, site.requests = crawl(site), []
        [line] = re.findall("to not fetch: .*", table(site.url))
        assert crawl(site, **options_in(line)) == before
        assert set(site.paths).isdisjoint(gone)

    def test_what_a_file_left_out_stays_out(self, serve):
        site, _ = generated(serve, "wiki", 110)
        Path("site.toml").write_text('exclude = ["/user/"]')
        [line] = notes_with(crawler.build(site.url, config="site.toml"), "To drop")
        wanted = {path for path in listed() if not path.endswith("/history")}
        assert "give the run's own with it: --exclude /user/\n" in table(site.url)
        assert crawl(site, config="site.toml", **options_in(line)) == wanted

    def test_a_site_of_a_sites_file_is_given_a_key(self, serve):
        site, _ = generated(serve, "flat", 110)
        text = f'[defaults]\nexclude = ["/user/"]\n[[site]]\nsource = "{site.url}"\noutput = "sitemap.xml"\n'
        Path("sites.toml").write_text(text)
        [line] = notes_with(crawler.run("sites.toml")[0], "To drop")
        wanted = {path for path in listed() if "?" not in path}
        assert sum(row.listed for row in crawler.patterns(site.url, config="sites.toml")) == len(listed())
        Path("sites.toml").write_text(text + line.partition("in its [[site]], ")[2])
        assert len(tomllib.loads(Path("sites.toml").read_text())["site"][0]["exclude"]) == 2
        crawler.run("sites.toml")
        assert set(listed()) == wanted


class TestLifting:
    @pytest.mark.parametrize(
        ("reason", "paths"), [("soft-404", SOFT_404S), ("empty", EMPTY_TAGS), ("variant", PRINT_VIEWS)]
    )
    def test_pages_left_out_for_their_content_come_back(self, serve, reason, paths):
        site = serve({"*": (shop := Teashop(reason))})
        [line] = notes_with(crawler.build(site.url), f"Left out {len(paths)} ")
        [row] = (row for row in crawler.build(site.url).urls() if target_of(row.url) == paths[0])
        answer = cli("why", row.url).stdout.splitlines()
        assert (f"The rule that left it out: {row.rule}." in answer) == bool(row.rule)
        assert f"Its pattern: {re.search(r' at (.*?). One is', line)[1]}" in answer
        assert crawl(site, **options_in(line)) == {*shop.bodies, *paths}

    def test_the_tables_option_lists_a_pattern_that_was_only_sampled(self, serve):
        shop, posts = Teashop(), [f"/post/{name}" for name in words(random.Random(0), 120)]
        routes = {path: shop.framed(path, prose(path) + links([f"{path}/print"])) for path in posts}
        printouts = {f"{path}/print": shop.framed(path, prose(path)) for path in posts}
        site = serve({"/": shop.framed("Home", links(posts))} | routes | printouts)
        assert crawler.build(site.url).summary.left_out["skipped"]
        [line] = re.findall("if real: .*", table(site.url))
        assert crawl(site, **options_in(line)) == {"/", *posts, *printouts}

    def test_a_calendar_comes_back_in_both_directions(self, serve):
        site = serve({"*": (shop := Teashop("trap"))})
        [line] = notes_with(crawler.build(site.url), "Cut a trap at /calendar/")
        assert len(crawl(site, max_depth=101, **options_in(line)) - set(shop.bodies)) == 201

    @pytest.mark.parametrize("gate", ["/maze", "/2031"], ids=["named", "numbered"])
    def test_a_trap_of_many_patterns_is_named_once_and_lifted_whole(self, serve, gate):
        def maze(request):
            if not request.path.startswith(gate):
                return shop(request)
            number = int(re.search(r"\d*$", request.path)[0] or 0)
            door = f"{gate}/{'day' if number % 2 else 'week/of'}/{number + 1}"
            return shop.framed(request.path.split("/")[2], f"<p>Nothing here.</p>{links([door])}")

        shop = Teashop("soft-404")
        shop.bodies["/"] += links([f"{gate}/day/0"])
        report = crawler.build(serve({"*": maze}).url)
        assert sum(row.reason == "trap" for row in report.patterns()) > 1
        [line] = notes_with(report, "Cut a trap")
        is_lifted = any_of(options_in(line)["no_trap"])
        cut = [path for path, reason in reasons(report).items() if reason == "trap"]
        assert all(map(is_lifted, [*cut, f"{gate}/month/of/year/1"]))
        assert not any(map(is_lifted, ["/", *ARTICLES, *SOFT_404S]))

    def test_many_traps_are_summed_up(self, serve):
        def pager(request):
            path, _, number = request.path.partition("?page=")
            next_page = f"{path}?page={int(number) + 1}" if number.isdecimal() else None
            return next_page and Teashop().framed("List", f'<p>Nothing</p><a href="{next_page}">Next</a>')

        site = site_of(serve, {"/": [f"/{name}?page=1" for name in "abcd"]})
        site.routes["*"] = pager
        summary = crawler.build(site.url).summary
        assert sum("Cut a trap" in note for note in summary.notes) == 3
        counts = (int(count) for note in summary.notes for count in re.findall(r"\((\d+) URL", note))
        assert sum(counts) == summary.left_out["trap"]


class TestNaming:
    def test_a_run_that_is_out_of_time_names_what_is_still_growing(self, serve):
        def maze(request):
            if not request.path.startswith("/maze/") or is_made_up(request.path):
                return shop(request)
            doors = (f"/maze/{word}" for word in words(random.Random(request.path), 10))
            return shop.framed(request.path, prose(request.path) + links(doors))

        shop = Teashop()
        shop.bodies["/"] += links(["/maze/gate"])
        site = serve({"*": maze})
        with out_of_time_after(site, 100), pytest.raises(crawler.UntrustedResultError, match="--max-time") as caught:
            crawler.build(site.url, concurrency=1)
        assert notes_with(caught.value.report, "/maze/* is still growing")
        [line] = re.findall(r"to drop .*/maze/.*", table(site.url))
        assert crawl(site, **options_in(line)) == set(shop.bodies)

    def test_the_command_for_the_table_runs_as_printed(self, serve, monkeypatch):
        site = serve({"*": Teashop("soft-404")})
        [line] = notes_with(crawler.build(site.url, state="it's here", output="a b.xml"), "sitemap-crawler")
        Path("elsewhere").mkdir()
        monkeypatch.chdir("elsewhere")
        answer = cli(*shlex.split(line.partition("sitemap-crawler")[2]))
        assert re.search(r"^/shop/\* +3 +12 +0 +soft-404$", answer.stdout, re.MULTILINE)

    def test_an_audit_points_to_its_report(self, serve):
        report = crawler.audit(serve({"*": Teashop("soft-404")}).url)
        assert notes_with(report, "--report report.html")
        assert not notes_with(report, "sitemap-crawler")

    def test_an_ordinary_site_gets_no_lines_and_pays_for_no_table(self, serve, monkeypatch):
        monkeypatch.delattr(PatternTable, "__init__")
        posts = [f"/blog/{name}" for name in words(random.Random(0), 150)]
        site = site_of(serve, {"/": ["/blog"], "/blog": posts} | {path: [] for path in posts})
        assert crawler.build(site.url).summary.notes == []


class TestTable:
    def test_it_is_the_reports_and_needs_no_request(self, serve):
        site, _ = generated(serve, "wiki", 12)
        rows = crawler.build(site.url).patterns()
        site.stop()
        assert crawler.patterns(site.url) == crawler.patterns(site.url.removeprefix("http://") + "/any") == rows

    def test_with_no_build_on_record_it_says_so(self):
        answer = cli("patterns", "example.com")
        assert (answer.returncode, answer.stdout) == (2, "")
        assert "No build" in answer.stderr

    def test_hundreds_of_patterns_fit_a_page_and_add_up(self, serve):
        dice = random.Random(0)
        routes = [f"/{folder}/{word}" for folder in words(dice, 20) for word in words(dice, 20)]
        paths = [f"{route}/{number}" for route in routes for number in range(4)]
        shown = paths[:160]
        site = site_of(serve, {"/": paths} | {path: [] for path in shown})
        site.routes["/robots.txt"] = "User-agent: *\n" + "".join(f"Disallow: {route}\n" for route in routes[40:])
        summary = crawler.build(site.url).summary
        short, whole = table(site.url), table(site.url, "-v")
        assert "in 41 of its 401 patterns" in short
        assert len(short.splitlines()) < 60
        assert max(map(len, short.splitlines()[:-1])) <= 100  # the last has the output's path
        assert all(f"\n{route}/* " in whole for route in routes)
        for text in (short, whole):
            figures = re.findall(r"^\S.* (\d+) +([\d,]+) +0\b", text, re.MULTILINE)
            sums = [sum(int(count.replace(",", "")) for count in column) for column in zip(*figures, strict=True)]
            assert sums == [summary.listed, sum(summary.left_out.values())]
