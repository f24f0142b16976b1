"""The manual is true: its examples run, its options are those of --help, and its links lead somewhere."""

import mimetypes
import re
import shlex
import shutil
import tomllib
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import pytest
from click.testing import CliRunner

import crawler
from crawler.cli import commands
from crawler.cli.main import program
from crawler.jobs.many.sites_file import load_sites
from crawler.settings.load import load_settings
from crawler.settings.options import OPTIONS, flag_of
from crawler.store.crawl_result import Reason
from tests.support.needs import ROOT
from tests.support.running import cli
from tests.support.site import Reply

PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
DEMO = ROOT / "fixtures" / "site"

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SITE = re.compile(r"(?:https?://|(?<![\w@./]))((?:\w+\.)*example\.com|127\.0\.0\.1:8765)")
CLOCKS = re.compile(r"[\d.]+ s\)|[\d-]+ [\d:]+ UTC")
# Where the commands are, in each kind of block.
COMMANDS = {
    "sh": r"^(.+)",
    "crontab": r"^(?:[\d*]\S* ){5}(.+)",
    "ini": r"^ExecStart=(.+)",
    "yaml": r"- run: (.+)",
    "mermaid": r"(?!)",
}
NOT_RUN = {".", "dask", "docker", "playwright", "pytest", "python3"}  # they install, serve, or run these tests
BENCHMARKS = ("accuracy", "performance")  # the pages whose examples are far too slow for a test
REMOTE = ["cluster", *(name for name, option in OPTIONS.items() if option.group == "Publish")]


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def demo_file(request):
    file = DEMO / re.sub("/$", "/index.html", request.path)[1:]
    headers = {"Content-Type": mimetypes.guess_type(file)[0], "Last-Modified": "Mon, 02 Mar 2026 10:00:00 GMT"}
    return Reply(file.read_bytes(), headers=headers) if file.is_file() else None


def on_loopback(text):
    assert set(re.findall(r"://([\w.-]+)", text)) <= {"127.0.0.1"}
    return text


def settings_of(arguments):
    """What the real parser and loader make of a command, without running it."""
    with patch.object(commands, arguments[0] if arguments[0] in program.commands else "build") as command:
        program.main(arguments, standalone_mode=False)
    subject, options = command.call_args.args
    if arguments[0] == "run" or "sites.toml" in arguments:
        subject = subject if arguments[0] == "run" else "sites.toml"
        sites, overall = load_sites(Path(subject), options)
        return [overall, *sites]
    return [load_settings(None if arguments[0] in ("audit", "check") else subject, options)]


class Reader:
    """Follows a page from top to bottom, in a folder that has what the examples take for granted."""

    def __init__(self, serve, monkeypatch):
        self._serve, self._setenv = serve, monkeypatch.setenv
        self._sites = defaultdict(self._start_site)
        self._printed = ""
        # Any request to another address would come here.
        self.elsewhere = serve({})
        for name, value in {"http": self.elsewhere.url, "https": self.elsewhere.url, "no": "127.0.0.1"}.items():
            self._setenv(f"{name}_proxy", value)
        shutil.copytree(DEMO, "public")
        for folder in ("var/www/html", "var/www/shop"):
            Path(folder).mkdir(parents=True)
        Path("clients.csv").write_text(self._local("Client,Site\nA,a.example.com\nB,b.example.com\n"))
        Path("sites.toml").write_text(self._local('[[site]]\nsource = "a.example.com"\noutput = "a.xml"\n'))
        crawler.write_sitemap([self._local("https://example.com/")], "public/sitemap.xml")

    def follow(self, language, example):
        example = self._local(example)
        if language == "python":
            exec(on_loopback(example), {})
        elif language == "toml":  # its first line names it, and a command that follows uses it
            Path(example.split()[1]).write_text(on_loopback(example))
        elif language == "text":
            assert CLOCKS.sub("", self._printed) == CLOCKS.sub("", example)
        else:
            for line in re.findall(COMMANDS[language], example, re.MULTILINE):
                for command in line.split(" && "):
                    self._type(*shlex.split(command, comments=True))

    def _type(self, path, *arguments):
        match Path(path).name or path, arguments:
            case "sitemap-crawler", _:
                self._run(list(arguments))
            case "export", [assignment]:
                self._setenv(*assignment.split("=", 1))
            case "pip", ["install", *_, target]:
                extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
                folder, _, wanted = target.partition("[")
                assert folder.startswith("."), "a name would be looked up in a package index"
                assert set(re.findall(r"\w+", wanted)) <= set(extras)
            case "docker", ["run", *_]:
                settings_of(list(arguments[arguments.index("sitemap-crawler") + 1 :]))
            case name, _:
                assert name in NOT_RUN

    def _run(self, arguments):
        if any(getattr(settings, name) for settings in settings_of(arguments) for name in REMOTE):
            return
        result = cli(*map(on_loopback, arguments))
        self._printed = result.stdout + result.stderr
        assert result.returncode == 0, f"{arguments}\n{self._printed}"

    def _local(self, text):
        text = SITE.sub(lambda address: self._sites[address[1]].url, text)
        return re.sub(r'(?<=[ "])/var/', f"{Path.cwd()}/var/", text)

    def _start_site(self):
        site = self._serve({"*": demo_file})
        namespace = "http://www.sitemaps.org/schemas/sitemap/0.9"
        site.routes["/sitemap.xml"] = f'<urlset xmlns="{namespace}"><url><loc>{site.url}/</loc></url></urlset>'
        return site


@pytest.mark.parametrize("page", [page for page in PAGES if page not in BENCHMARKS and FENCE.search(text_of(page))])
def test_the_examples_run(page, serve, monkeypatch):
    reader = Reader(serve, monkeypatch)
    for language, example in FENCE.findall(text_of(page)):
        reader.follow(language, example)
    assert reader.elsewhere.paths == []


@pytest.mark.parametrize("command", program.commands)
def test_the_options_are_those_of_help(command):
    shown = CliRunner().invoke(program, [command, "--help"]).output
    rows = re.findall(r"^\| `(-.+?)`(?: \+)? \| ([a-z, ]+) \|", text_of("options"), re.MULTILINE)
    documented = [option.replace("\\|", "|") for option, takers in rows if command in takers.split(", ")]
    assert documented == re.findall(r"^  (-.+?)(?:  |$)", shown, re.MULTILINE)


def test_repeatable_options_are_marked():
    marked = re.findall(r"^\| `(--[\w-]+|-\w, --[\w-]+).*?` \+ \|", text_of("options"), re.MULTILINE)
    repeatable = [flag_of(name) for name, option in OPTIONS.items() if option.repeatable]
    assert [flags.split()[-1] for flags in marked] == repeatable


def test_every_reason_is_explained():
    assert [
        reason for reason in Reason if reason > Reason.LISTED and f"| `{reason.label}` |" not in text_of("rules")
    ] == []


def test_the_readme_gives_the_test_command_of_ci():
    command = (ROOT / ".ci" / "run").read_text().splitlines()[-1]
    assert "pytest" in command
    assert f" && {command}\n" in text_of("README")


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if page != "README" and f"](docs/{page}.md) |" not in text_of("README")] == []


def test_links_lead_somewhere():
    def is_dead(page, link):
        name, _, anchor = link.partition("#")
        file = page.parent / name if name else page
        if not (file.exists() and anchor):
            return not file.exists()
        headings = re.findall(r"^#+ (.+)", FENCE.sub("", file.read_text(encoding="utf-8")), re.MULTILINE)
        return anchor not in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)

    links = [(page, link) for page in PAGES for link in re.findall(r"]\((?!https?:)([^)]+)\)", text_of(page))]
    assert [(page, link) for page, link in links if is_dead(PAGES[page], link)] == []
