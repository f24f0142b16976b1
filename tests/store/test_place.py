"""The state's folder and its owner."""

import errno
import os
import sys
from pathlib import Path

import pytest

import crawler
from tests.support.site import page


def stat_unless_inside(folder, stat=Path.stat):
    def guarded(path, **options):
        if folder in path.parents:
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(path, **options)

    return guarded


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such owners")
@pytest.mark.parametrize("pattern", ["*.sqlite", "*.lock", "runs", ""])
def test_a_state_that_another_user_owns_is_named_with_the_way_out(serve, monkeypatch, pattern):
    site = serve({"/": page()})
    crawler.build(site.url)
    state = Path("state").absolute()
    (theirs,) = state.glob(pattern) if pattern else [state]
    access, us = os.access, os.geteuid() + 1  # a test cannot change owners, and root may write anywhere
    monkeypatch.setattr(os, "access", lambda path, mode: path != theirs and access(path, mode))
    monkeypatch.setattr(os, "geteuid", lambda: us)
    site.requests.clear()
    monkeypatch.setattr(Path, "stat", stat_unless_inside(theirs))
    with pytest.raises(crawler.UsageError, match=f"{theirs.name} belongs to .* sudo chown -R {us} "):
        crawler.build(site.url)
    assert site.requests == []
