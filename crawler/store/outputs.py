"""How an output is known in the state, however its path is spelt and wherever its links point today."""

import os
from contextlib import suppress
from pathlib import Path

from crawler.settings.options import Settings
from crawler.sitemap.writer.output import DEFAULT_PATH
from crawler.store.database import Store
from crawler.store.metadata import Progress


def output_name(settings: Settings) -> str:
    """The output's full path. Its links are not resolved, because a deploy may point them elsewhere."""
    path = settings.output or DEFAULT_PATH
    if str(path) == "-":
        return "-"
    path = path if path.is_absolute() else _working_folder() / path
    return str(_resolved(path) if ".." in path.parts else path)


def output_key(store: Store, name: str) -> str:
    """The key of the state that belongs to the output of this name."""
    known = store.outputs(Progress)
    key = name if name in known else next((key for key in known if is_same_output(key, name)), name)
    if key != name and Path(key) == _resolved(Path(name)):  # the next deploy would leave that path behind
        store.rename_output(key, name)
        return name
    return key


def is_same_output(one: str, other: str) -> bool:
    return one == other or ("-" not in (one, other) and _resolved(Path(one)) == _resolved(Path(other)))


def _resolved(path: Path) -> Path:
    return Path(os.path.realpath(path.parent), path.name)


def _working_folder() -> Path:
    """As the shell calls it: after `cd current`, the system knows only where that led."""
    with suppress(KeyError, OSError):
        if (folder := Path(os.environ["PWD"])).is_absolute() and folder.samefile("."):
            return folder
    return Path.cwd()
