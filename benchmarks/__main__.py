"""Installs the peers, then runs the benchmarks in a network namespace that has only loopback."""

import compileall
import sys
from importlib import import_module
from pathlib import Path

import crawler
from benchmarks import applications, peers, write
from benchmarks.accuracy import command as accuracy
from benchmarks.isolation import isolate
from benchmarks.options import options

NAMES = (
    "startup",
    "real_sites",
    "python_peers",
    "pace",
    "scale",
    "memory",
    "applications",
    "audit",
    "write",
    "check",
    "report",
    "render",
    "sites",
    "wide",
)


def install() -> None:
    peers.install_spider_rs()
    for name, more in (
        ("python_peers", peers.install),
        ("write", write.install_peer),
        ("applications", applications.install),
    ):
        if name in names:
            more()
    compileall.compile_dir(Path(crawler.__file__).parent, quiet=1)  # as pip does on installing


if sys.argv[1:2] == ["accuracy"]:  # it has arguments of its own
    sys.exit(accuracy.main(sys.argv[2:]))
names = options().names or NAMES
if unknown := set(names) - set(NAMES):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(NAMES)}; or accuracy, by itself.")
isolate(install)
for name in names:
    module = import_module(f"benchmarks.{name}")
    print(f"## {name}\n\n{module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
