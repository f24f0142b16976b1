"""Keeps a benchmark off the network: Scrapy, for one, would try to download the public suffix list."""

import os
import sys
from collections.abc import Callable

_INSIDE = "SITEMAP_BENCHMARKS_ISOLATED"


def isolate(install: Callable[[], None]) -> None:
    """Calls `install`, then starts this command again in a network namespace that has only loopback."""
    if _INSIDE in os.environ:
        return
    install()
    unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
    inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", sys.executable, *sys.orig_argv[1:]]
    os.execvpe("unshare", [*unshare, *inside], {**os.environ, _INSIDE: "1"})
