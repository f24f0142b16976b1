"""SFTP, on AsyncSSH, which reads ~/.ssh/config, the known hosts, the default keys and the agent."""

import contextlib
import posixpath
import shlex
import stat
from pathlib import Path
from typing import Any

import asyncssh
from yarl import URL

from crawler.errors import DeliveryError, UsageError
from crawler.publish.destinations import Destinations
from crawler.publish.remote import FILE_MODE, FOLDER_MODE, RenamingRemote


def read_key_files(destinations: Destinations, url: URL) -> dict[str, Any]:
    """The connection options for --ssh-key and --known-hosts. The URL's password unlocks a locked key."""
    options: dict[str, Any] = {}
    try:
        if path := destinations.ssh_key:
            options["client_keys"] = [asyncssh.read_private_key(path, url.password)]
        if path := destinations.known_hosts:
            options["known_hosts"] = asyncssh.import_known_hosts(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        option = "--ssh-key" if path is destinations.ssh_key else "--known-hosts"
        raise UsageError(f"{option} {path} cannot be used: {error}") from None
    return options


class SftpRemote(RenamingRemote):
    """A folder on an SFTP server."""

    errors = (OSError, ValueError, asyncssh.Error)  # ValueError: a fault in a file under ~/.ssh

    _connection: asyncssh.SSHClientConnection | None = None

    async def log_in(self) -> None:
        self._connection = await self._connect()
        self._sftp = await self._connection.start_sftp_client()

    async def enter_folder(self) -> None:
        # As in curl, the path starts at the root, and /~/ starts it at the login folder.
        self._folder = f"{self.url.path.rstrip('/')}/".removeprefix("/~/")
        await self._create(self._folder.rstrip("/"))

    async def _connect(self) -> asyncssh.SSHClientConnection:
        try:
            return await asyncssh.connect(
                self.url.raw_host or "",
                self.url.explicit_port or (),
                username=self.url.user or (),
                password=self.url.password,
                connect_timeout=self.destinations.timeout,
                keepalive_interval=self.destinations.timeout,
                **read_key_files(self.destinations, self.url),
            )
        except asyncssh.HostKeyNotVerifiable:
            scan = shlex.join(["ssh-keyscan", "-p", str(self.url.explicit_port or 22), str(self.url.raw_host)])
            known_hosts = (self.destinations.known_hosts or Path.home() / ".ssh" / "known_hosts").absolute()
            raise DeliveryError(
                "the server's host key is unknown or has changed. Check its fingerprint, then add it with: "
                f"mkdir -p {shlex.quote(str(known_hosts.parent))} && {scan} >> {shlex.quote(str(known_hosts))}"
            ) from None
        except asyncssh.PermissionDenied:
            raise DeliveryError(
                "the server refused the login. Check the user and password in the URL, or give --ssh-key."
            ) from None

    async def _create(self, folder: str) -> None:
        if folder.strip("/") and not await self._sftp.isdir(folder):
            await self._create(posixpath.dirname(folder))
            await self._sftp.mkdir(folder)
            await self._chmod(folder, FOLDER_MODE)

    async def _chmod(self, path: str, mode: int) -> None:
        try:
            await self._sftp.chmod(path, mode)
        except asyncssh.SFTPError as error:  # not every server has modes
            with contextlib.suppress(asyncssh.SFTPError):
                if not ((await self._sftp.stat(path)).permissions or mode) & stat.S_IROTH:
                    self.chmod_refusal = str(error)

    async def size(self, name: str) -> int | None:
        try:
            return await self._sftp.getsize(self._folder + name)
        except (asyncssh.SFTPNoSuchFile, asyncssh.SFTPPermissionDenied):
            return None

    async def write(self, file: Path, name: str) -> None:
        await self._sftp.put(file, self._folder + name, follow_symlinks=True, sparse=False)
        await self._chmod(self._folder + name, FILE_MODE)

    async def rename(self, old: str, new: str) -> None:
        try:
            await self._sftp.posix_rename(self._folder + old, self._folder + new)
        except asyncssh.SFTPOpUnsupported:
            await self._sftp.rename(self._folder + old, self._folder + new)

    async def delete(self, name: str) -> None:
        await self._sftp.remove(self._folder + name)

    def close(self) -> None:
        if self._connection:
            self._connection.abort()
