"""FTP, and FTP with explicit TLS."""

import contextlib
import ftplib
import io
import re
import socket
import ssl
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from yarl import URL

from crawler.errors import DeliveryError
from crawler.fetch.tls import tls_context
from crawler.publish.destinations import Destinations
from crawler.publish.remote import FILE_MODE, FOLDER_MODE, RenamingRemote, in_thread

_CLOSE_SECONDS = 1
_MODE_IN_LISTING = re.compile(r"^[^\w\n]*-[-r][-w].[-r][-w].([-r])[-w].", re.MULTILINE)


class _Ftp(ftplib.FTP_TLS):
    """ftplib's client, made as tolerant of real servers as curl is. It is plain FTP until `auth` is called."""

    def getline(self) -> str:
        """A greeting may be in any encoding. Only its number matters."""
        assert isinstance(self.file, io.TextIOWrapper)
        if self.file.errors != "replace":
            self.file.reconfigure(errors="replace")
        return super().getline()

    def store(self, name: str, content: BinaryIO) -> None:
        channel, _ = ftplib.FTP.ntransfercmd(self, f"STOR {name}")
        if isinstance(self.sock, ssl.SSLSocket):
            # vsftpd, ProFTPD and FileZilla want the data channel to resume the control channel's TLS session.
            channel = self.context.wrap_socket(channel, server_hostname=self.host, session=self.sock.session)
        with channel:
            while block := content.read(1 << 16):
                channel.sendall(block)
            channel.settimeout(_CLOSE_SECONDS)
            with contextlib.suppress(OSError):  # IIS never answers the TLS close. The reply says whether all arrived.
                if isinstance(channel, ssl.SSLSocket):
                    channel.unwrap()
            with contextlib.suppress(OSError):
                channel.shutdown(socket.SHUT_WR)
            self.voidresp()


class FtpRemote(RenamingRemote):
    """A folder on an FTP or FTPS server."""

    errors = (OSError, EOFError, ValueError, ftplib.Error)  # ValueError: a reply that makes no sense

    def __init__(self, url: URL, destinations: Destinations) -> None:
        super().__init__(url, destinations)
        self._ftp = _Ftp(context=tls_context(destinations.cacert, destinations.insecure))

    async def log_in(self) -> None:
        try:
            await in_thread(self._log_in)
        except ssl.SSLCertVerificationError as error:
            raise DeliveryError(
                f"the server's certificate is not trusted ({error.verify_message}). "
                "Use the host name that it was issued for, or name its issuer with --cacert."
            ) from None

    async def enter_folder(self) -> None:
        # As in curl, the path starts at the login folder, and a second slash starts it at the root.
        for folder in PurePosixPath(self.url.path[1:]).parts:
            await in_thread(self._enter, folder)

    def _log_in(self) -> None:
        self._ftp.connect(self.url.raw_host or "", self.url.explicit_port or 21, self.destinations.timeout)
        if secure := self.url.scheme == "ftps":
            try:
                self._ftp.auth()
            except (ftplib.error_perm, ftplib.error_temp) as error:
                raise DeliveryError(
                    f"the server does not offer TLS, which ftps:// needs ({error}). Turn it on there, or use sftp://. "
                    "ftp:// would send the password in the clear."
                ) from None
        self._ftp.login(self.url.user or "", self.url.password or "", secure=False)
        if secure:
            self._ftp.prot_p()
        self._ftp.voidcmd("TYPE I")  # SIZE is refused in text mode

    def _enter(self, folder: str) -> None:
        try:
            self._ftp.cwd(folder)
        except ftplib.error_perm:
            self._ftp.mkd(folder)
            self._chmod(folder, FOLDER_MODE)
            self._ftp.cwd(folder)

    def _chmod(self, name: str, mode: int) -> None:
        try:
            self._ftp.sendcmd(f"SITE CHMOD {mode:o} {name}")
        except (ftplib.error_perm, ftplib.error_temp) as error:  # not every server has modes
            with contextlib.suppress(ftplib.error_perm, ftplib.error_temp):
                if _MODE_IN_LISTING.findall(self._ftp.sendcmd(f"STAT {name}")) == ["-"]:
                    self.chmod_refusal = str(error)

    async def size(self, name: str) -> int | None:
        try:
            return await in_thread(self._ftp.size, name)
        except ftplib.error_perm:
            return None

    async def write(self, file: Path, name: str) -> None:
        with file.open("rb") as content:
            await in_thread(self._ftp.store, name, content)
        await in_thread(self._chmod, name, FILE_MODE)

    async def rename(self, old: str, new: str) -> None:
        await in_thread(self._ftp.rename, old, new)

    async def delete(self, name: str) -> None:
        await in_thread(self._ftp.delete, name)

    def close(self) -> None:
        if self._ftp.sock:
            with contextlib.suppress(OSError):
                self._ftp.sock.shutdown(socket.SHUT_RDWR)  # or closing would wait for a thread that is reading
        self._ftp.close()
