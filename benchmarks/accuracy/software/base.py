"""What all the real software shares: a cache of its seeded state, a copy of that for each run, and the same nights."""

import fcntl
import hashlib
import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from benchmarks.accuracy.case import Case, Night
from benchmarks.accuracy.software.articles import Article, articles
from benchmarks.accuracy.software.sandbox import Sandbox, loopback_only

ORIGIN = "http://127.0.0.1"
SOURCES = Path(__file__).with_name("sources")
CACHE = Path(os.environ.get("SITEMAP_BENCHMARKS_CACHE") or Path(__file__).parents[2] / ".software")
APACHE = ("apache2 -f /srv/apache.conf -D FOREGROUND -D $CASE", 80)
NGINX = ("nginx -e stderr -c /srv/nginx.conf", 80)
DJANGO = ("python -m django runserver --noreload --insecure 3000", 3000)


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Checkouts may share the cache."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


class Software(Case):
    """A site that is seeded once, from its folder of sources/, and served from a fresh copy each time."""

    packages: Sequence[str]  # Debian's
    servers: Sequence[tuple[str, int]]  # commands, with their ports
    private: Sequence[str] = ()  # the packages' folders that seeding or serving changes
    tolerated = "(?!)"  # matches the whole of each target that owners would disagree on
    box: Sandbox

    @property
    def program(self) -> str:
        """The name of its folder of sources/, which its sizes share."""
        return self.name.removesuffix("-large")

    def fetch(self) -> None:
        """Installs what Debian does not have into `home`, with the network in reach."""

    @abstractmethod
    def seed(self) -> None:
        """Brings the site to its first state."""

    @abstractmethod
    def edit(self) -> list[str]:
        """Changes one word. Gives its page, and then the other pages that show it."""

    @abstractmethod
    def add(self) -> list[str]:
        """Adds a page. Gives the pages that show it, or that it shifts."""

    @abstractmethod
    def restylings(self) -> Mapping[str, Callable[[], object]]:
        """Changes to the look of every page, by name."""

    def environment(self) -> dict[str, str]:
        return {"CASE": self.program, "LANG": "C.UTF-8", "TZ": "UTC", "INSTALLED": str(self.home)}

    @cached_property
    def home(self) -> Path:
        """Its folder of the cache, named after all that goes into it."""
        recipe = [inspect.getsource(part) for part in (inspect.getmodule(articles), self.fetch, self.seed)]
        recipe += [file.read_text() for file in sorted((SOURCES / self.program).rglob("*")) if file.is_file()]
        return CACHE.resolve() / f"{self.name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]}"

    def install(self) -> None:
        packages = [*self.packages, "iproute2", "libfaketime"]
        if subprocess.run(["dpkg", "-s", *packages], capture_output=True).returncode:
            raise SystemExit(f"{self.name} needs: apt-get install --no-install-recommends {' '.join(packages)}")
        with locked(self.name):
            if not (self.home / "seeded").exists():
                self._build()

    def _build(self) -> None:
        shutil.rmtree(self.home, ignore_errors=True)
        self.box = Sandbox(self.home / "seeding", self.private, self.environment())
        self.box.folder.mkdir(parents=True)
        if (SOURCES / self.program).exists():
            shutil.copytree(SOURCES / self.program, self.box.folder, dirs_exist_ok=True)
        if self.private:
            subprocess.run(["cp", "-a", "--parents", *self.private, self.box.folder], cwd="/", check=True)
        self.fetch()
        with loopback_only():
            self.seed()
        self.box.folder.rename(self.home / "seeded")

    @contextmanager
    def running(self) -> Iterator[str]:
        self.install()
        with self.resumed(self.home / "seeded", day=0):
            yield f"{ORIGIN}/"

    @contextmanager
    def resumed(self, files: Path, day: float) -> Iterator[None]:
        """Serves a copy of the seeded files, or of those that `stop_and_copy` left."""
        with tempfile.TemporaryDirectory() as folder, loopback_only(), ExitStack() as self._started:
            subprocess.run(["cp", "-a", f"{files}/.", *SOURCES.glob("*.conf"), folder], check=True)
            self.box = Sandbox(Path(folder), self.private, self.environment())
            self._start(day)
            yield

    def stop_and_copy(self, files: Path) -> None:
        """Keeps the site as it is now. Its next night starts it again."""
        self._started.close()
        subprocess.run(["cp", "-aT", self.box.folder, files], check=True)

    def _start(self, day: float) -> None:
        self._started.close()
        self.box.days_ahead = day
        for command, port in self.servers:
            self._started.enter_context(self.box.serving(command, port))

    def requests(self) -> int:
        return self.box.path("access.log").read_bytes().count(b"\n")

    def tolerates(self, target: str) -> bool:
        return bool(re.fullmatch(self.tolerated, target))

    def nights(self) -> Iterator[Night]:
        self._start(day=1)
        page, *lists = self.edit()
        yield Night("one word is edited", 1, edited={page}, may_move=lists)
        self._start(day=2)
        yield Night("a page is added", 2, may_move=self.add())
        for day, (name, restyle) in enumerate(self.restylings().items(), 3):
            self._start(day)
            restyle()
            yield Night(name, day)
        self._start(self.box.days_ahead + 7)
        yield Night("a week passes", self.box.days_ahead)


class Stocked(Software):
    """Software that holds our articles."""

    count = 60

    def enlarged(self) -> Self:
        """The same software with ten times the content."""
        large = type(self)()
        large.name, large.group, large.count = f"{self.name}-large", "large", self.count * 10
        return large

    @abstractmethod
    def save(self, article: Article) -> list[str]:
        """Adds or rewrites an article. Gives its page, and then the other pages that show it."""

    def edit(self) -> list[str]:
        return self.save(articles(self.count, self.box.now())[15].edited(self.box.now()))

    def add(self) -> list[str]:
        return self.save(articles(self.count + 1, self.box.now())[-1])


class Managed(Stocked):
    """Software that a script of ours, in its own language, changes and questions.

    The script takes a verb and prints JSON. `setup` makes an empty site. `pages` gives the real pages' URLs. `save`
    reads a list of articles, and gives for each what `Stocked.save` does.
    """

    script = "python manage.py"

    def seed(self) -> None:
        self.manage("setup")
        self.fill()

    def manage(self, verb: str, given: Sequence[Article] = ()) -> Any:
        return json.loads(self.box.run(f"{self.script} {verb}", json.dumps([asdict(article) for article in given])))

    def fill(self) -> None:
        self.manage("save", articles(self.count, self.box.now()))
        self._list()

    def save(self, article: Article) -> list[str]:
        [urls] = self.manage("save", [article])
        self._list()
        return [url.removeprefix(ORIGIN) for url in urls]

    def pages(self) -> list[str]:
        return self.box.path("pages.txt").read_text().split()

    def _list(self) -> None:
        self.box.write("pages.txt", "\n".join(url.removeprefix(ORIGIN) for url in self.manage("pages")))


class FromCondaForge(Software):
    """A program that conda-forge has under the same name. Those in Go ignore libfaketime, so their clock stays."""

    packages = ("nginx",)

    def environment(self) -> dict[str, str]:
        paths = {"PATH": f"{CACHE.resolve()}/{self.program}/bin:/usr/bin:/usr/sbin", "HOME": "/srv"}
        return super().environment() | paths

    def fetch(self) -> None:
        folder = CACHE.resolve() / self.program
        with locked(f"conda-{self.program}"):
            if not folder.exists():
                subprocess.run(
                    ["micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", self.program], check=True
                )


class FromPyPI(Software):
    """Software that its requirements.txt names."""

    packages = ("nginx",)

    @cached_property
    def _venv(self) -> Path:
        """Apart from `home`, so that a change to the seeding installs nothing."""
        requirements = (SOURCES / self.program / "requirements.txt").read_bytes()
        return CACHE.resolve() / f"venv-{self.program}-{hashlib.sha256(requirements).hexdigest()[:8]}"

    def environment(self) -> dict[str, str]:
        paths = {"PATH": f"{self._venv}/bin:/usr/bin:/usr/sbin", "PYTHONPATH": "/srv"}
        return super().environment() | paths | {"DJANGO_SETTINGS_MODULE": "settings"}

    def fetch(self) -> None:
        with locked(self._venv.name):
            if not self._venv.exists():
                subprocess.run([sys.executable, "-m", "venv", self._venv], check=True)
            subprocess.run([self._venv / "bin/pip", "install", "-qr", self.box.path("requirements.txt")], check=True)
