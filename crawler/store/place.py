"""Where a site's state is kept, and the lock on it."""

import errno
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from time import time

from filelock import FileLock, Timeout
from xxhash import xxh3_64_hexdigest

from crawler.errors import LockedError, UsageError
from crawler.settings.options import Settings
from crawler.urls.normal import split_url
from crawler.urls.site import bare_host
from crawler.urls.typed import as_file_name

SUFFIX = ".sqlite"


def state_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen
    from platformdirs import user_state_path

    return user_state_path("sitemap-crawler", appauthor=False)


def state_path(folder: Path, url: str, *, from_files: bool = False) -> Path:
    """One file serves a host under either scheme, with or without `www.`."""
    host = bare_host(split_url(url)[0])
    name = as_file_name(host)[:100]
    mark = xxh3_64_hexdigest((f"files {url}" if from_files else host).encode())[:8]
    return folder / f"{name}-{mark}{SUFFIX}"


def state_of(settings: Settings) -> Path:
    return state_path(state_folder(settings.state), settings.start_url, from_files=settings.is_folder)


def check_state(path: Path) -> None:
    """Refuse a state that we could not write, as after a run with sudo."""
    folder = path.parent
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The database has a journal and a lock beside it.
        for each in (folder, *folder.glob(f"{path.stem}.*"), folder / "runs"):
            if not os.access(each, os.R_OK | os.W_OK) and each.exists():
                raise _foreign(each, folder) or PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise _unusable(folder, error) from None


def _foreign(path: Path, folder: Path) -> UsageError | None:
    if sys.platform == "win32" or (owner := path.stat().st_uid) == os.geteuid():
        return None
    return UsageError(
        f"{path} belongs to {f'the user {owner}' if owner else 'root'}, as after a run with sudo. If the folder holds "
        f"only this program's state, take it back with: sudo chown -R {os.geteuid()} {shlex.quote(str(folder))}  "
        "Or choose another with --state."
    )


def _unusable(folder: Path, error: OSError) -> UsageError:
    return UsageError(f"Cannot keep the state in {folder}: {error.strerror}. Choose a writable folder with --state.")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The system releases the lock when its process ends, so there are no stale ones."""
    lock, holder = FileLock(path.with_suffix(".lock"), timeout=0), path.with_suffix(".pid")
    try:
        check_state(path)
        lock.acquire()
        holder.write_text(str(os.getpid()))
    except Timeout:
        raise LockedError(f"Another run is working on this site{_describe(holder)}. Wait for it, or end it.") from None
    except OSError as error:
        lock.release()
        raise _unusable(path.parent, error) from None
    try:
        yield
    finally:
        holder.unlink(missing_ok=True)
        lock.release()


def _describe(holder: Path) -> str:
    with suppress(OSError, ValueError):
        age = max(0, round(time() - holder.stat().st_mtime))
        words = f"{age} seconds" if age < 120 else f"{timedelta(seconds=age)} (h:mm:ss)"
        return f": process {int(holder.read_text())}, started {words} ago"
    return ""
