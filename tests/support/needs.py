"""What a test needs from outside the project: skipped for a user, a failure in CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(what):
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or missing(name)


def folder(path):
    return Path(path) if Path(path).is_dir() else missing(path)


def shared(name):
    return folder(ROOT.parent / "shared" / "testdata" / name)
