"""Installs the peers, then runs the benchmarks in a network namespace that has only loopback."""

import compileall
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import crawler
from benchmarks import peers, write

NAMES = ("startup", "real_sites", "python_peers", "pace", "scale", "write", "check", "render", "sites", "wide")
_INSIDE = "SITEMAP_BENCHMARKS_ISOLATED"

names = sys.argv[1:] or NAMES
if unknown := set(names) - set(NAMES):
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(NAMES)}.")
if _INSIDE not in os.environ:  # Scrapy, for one, would try to download the public suffix list
    peers.install()
    write.install_peer()
    compileall.compile_dir(Path(crawler.__file__).parent, quiet=1)  # as pip does on installing
    unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
    inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, "-m", "benchmarks", *names]
    sys.exit(subprocess.run([*unshare, *inside], env={**os.environ, _INSIDE: "1"}).returncode)
for name in names:
    module = import_module(f"benchmarks.{name}")
    print(f"## {name}\n\n{module.__doc__.splitlines()[0]}\n", flush=True)
    module.main()
