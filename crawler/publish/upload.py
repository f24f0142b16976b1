"""Bring a remote folder up to date, in an order that leaves the served files valid at every moment."""

import asyncio
import contextlib
import hashlib
import socket
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from yarl import URL

from crawler.errors import DeliveryError
from crawler.publish.destinations import Destinations
from crawler.publish.outbox import Copy, Outbox
from crawler.publish.redacting_log import RedactingLog
from crawler.publish.remote import Remote, in_thread

# The libraries time each wait. These bound a whole step, against a server that drips or stalls.
_TIMEOUTS_A_STEP = 3
_SLOWEST_BYTES_A_SECOND = 20_000

T = TypeVar("T")


async def upload(
    files: Sequence[Path],
    key_file: Path | None,
    destinations: Destinations,
    outbox: Outbox,
    log: RedactingLog,
    save: Callable[[], None],
) -> bool:
    """Send what the server lacks, then remove our old parts. Say whether a sitemap file was sent."""
    url = URL(destinations.publish or "")
    if url.name == files[-1].name:  # people name the file as often as its folder
        url = url.parent
    place = str(url.with_password(None)).rstrip("/")
    with contextlib.closing(_remote(url, destinations)) as remote:
        mirror = _Mirror(remote, outbox.uploaded.setdefault(place, {}), save)
        await mirror.step(place, remote.log_in())
        await mirror.step(place, remote.enter_folder())
        if key_file:
            await mirror.provide(key_file)
        sent = [file for file in await mirror.in_safe_order(files, outbox.unindexed) if await mirror.update(file)]
        outbox.unindexed.clear()
        save()
        if sent:
            log.note(f"Uploaded {len(sent)} of {len(files)} sitemap files to {place}")
        if remote.chmod_refusal:
            log.warn(
                f"The server refused chmod ({remote.chmod_refusal}), and gives new files a mode that the web server "
                "may be unable to read. Allow chmod there, or set its umask to 022."
            )
        await mirror.remove_all_but({file.name for file in files}, log)
    return bool(sent)


async def try_login(destinations: Destinations) -> None:
    """Raise DeliveryError unless the server takes the login. Nothing there is changed."""
    url, log = URL(destinations.publish or ""), RedactingLog(destinations)
    with log.attempt("Logging in"), contextlib.closing(_remote(url, destinations)) as remote:
        for action in (remote.log_in, remote.prove_login):
            await _Mirror(remote, {}, lambda: None).step(str(url.with_password(None)), action())
    if log.failures:
        raise DeliveryError(*log.failures)


def _remote(url: URL, destinations: Destinations) -> Remote:
    if url.scheme == "s3":
        from crawler.publish.s3 import S3Remote

        return S3Remote(url, destinations)
    if url.scheme == "sftp":
        from crawler.publish.sftp import SftpRemote

        return SftpRemote(url, destinations)
    from crawler.publish.ftp import FtpRemote

    return FtpRemote(url, destinations)


@dataclass
class _Mirror:
    """A remote folder, with our record of the files that we have put in it."""

    remote: Remote
    ours: dict[str, Copy]
    save: Callable[[], None]

    async def provide(self, file: Path) -> None:
        """Send a file that never changes. It is not recorded as ours, since other jobs may rely on it."""
        size = file.stat().st_size
        if await self._size(file.name) != size:
            await self.step(file.name, self.remote.put(file), size)

    async def in_safe_order(self, files: Sequence[Path], unindexed: set[str]) -> list[Path]:
        """The index goes last, unless there are new parts. Then the parts that gave up URLs to them go after it."""
        *parts, index = files
        for part in parts:
            if part.name not in self.ours and await self._size(part.name) is None:
                unindexed.add(part.name)
        new = [part for part in parts if part.name in unindexed]
        return [*new, index, *(part for part in parts if part.name not in unindexed)] if new else list(files)

    async def update(self, file: Path) -> bool:
        copy, known = await in_thread(_describe, file), self.ours.get(file.name)
        if copy == known and await self._size(file.name) == copy.size:
            return False
        if known:  # if we are killed now, the server may hold either version
            self.ours[file.name] = Copy(known.size, digest="")
            self.save()
        await self.step(file.name, self.remote.put(file), copy.size)
        self.ours[file.name] = copy
        self.save()
        return True

    async def remove_all_but(self, names: set[str], log: RedactingLog) -> None:
        for name in sorted(self.ours.keys() - names):
            try:
                if await self._size(name) == self.ours[name].size:  # otherwise it is no longer ours
                    await self.step(name, self.remote.delete(name))
            except DeliveryError as error:
                log.warn(f"An old sitemap file is still on the server: {error}")
                return
            del self.ours[name]
            self.save()

    async def _size(self, name: str) -> int | None:
        return await self.step(name, self.remote.size(name))

    async def step(self, subject: str, action: Awaitable[T], size: int = 0) -> T:
        """Await one remote action, within a time limit, with any failure as a DeliveryError."""
        seconds = _TIMEOUTS_A_STEP * self.remote.destinations.timeout + size / _SLOWEST_BYTES_A_SECOND
        try:
            return await asyncio.wait_for(action, seconds)
        except TimeoutError:
            cause = "the server did not answer in time. A slow one needs a longer --timeout."
        except ConnectionRefusedError:
            cause = "the connection was refused. Check the host and port in --publish, and that the server is up."
        except socket.gaierror:
            cause = "the host name was not found. Check it in --publish."
        except self.remote.errors as error:
            cause = str(error) or "the server closed the connection."
        raise DeliveryError(f"{subject}: {cause}")


def _describe(file: Path) -> Copy:
    with file.open("rb") as content:
        return Copy(file.stat().st_size, hashlib.file_digest(content, "sha256").hexdigest())
