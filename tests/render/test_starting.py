"""Finding a browser that starts, and saying why none does."""

import os

import pytest

from tests.render.pages import shell
from tests.support.running import cli, listed
from tests.support.site import page

STUB = "Command 'chromium-browser' requires the chromium snap to be installed."
NO_LIBRARY = "chrome: error while loading shared libraries: libnss3.so: cannot open shared object file"


def broken_browser(folder, name, complaint):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f'#!/bin/sh\necho >&2\necho "{complaint}" >&2\nexit 1\n')
    (folder / name).chmod(0o755)
    return folder / name


def test_a_broken_browser_on_the_path_is_passed_over(serve, chromium, tmp_path):
    broken_browser(tmp_path / "bin", "chromium", STUB)
    path = os.pathsep.join([str(tmp_path / "bin"), os.environ["PATH"]])
    result = cli(serve({"/": shell("show('/a')"), "/a": page()}).url, env=os.environ | {"PATH": path})
    assert result.returncode == 0, result.stderr
    assert set(listed()) == {"/", "/a"}


@pytest.mark.parametrize(
    ("complaint", "is_named", "advice"),
    [
        (STUB, False, "playwright install chromium"),
        (STUB, True, "Name another with --browser"),
        (NO_LIBRARY, False, "playwright install-deps chromium"),
    ],
)
def test_a_browser_that_does_not_start_is_quoted_with_advice_that_helps(serve, tmp_path, complaint, is_named, advice):
    program = broken_browser(tmp_path / "bin", "chromium-browser", complaint)
    env = os.environ | {"PATH": str(program.parent), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}
    result = cli(serve({"/": shell("show()")}).url, *["--browser", str(program)] * is_named, env=env)
    assert result.returncode == 4
    message = " ".join(result.stderr.split())
    assert f"{program} could not be started ({complaint})" in message
    assert advice in message
