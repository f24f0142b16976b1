"""FTP, and FTP with explicit TLS."""

import contextlib
import ftplib
import socket
import ssl
from pathlib import Path, PurePosixPath

from yarl import URL

from crawler.errors import DeliveryError
from crawler.publish.destinations import Destinations
from crawler.publish.remote import FILE_MODE, FOLDER_MODE, RenamingRemote, in_thread


class _SessionReusingFtps(ftplib.FTP_TLS):
    """vsftpd, ProFTPD and FileZilla want the data channel to resume the control channel's TLS session."""

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        channel, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        return self.context.wrap_socket(channel, server_hostname=self.host, session=self.sock.session), size


def _tls_context(destinations: Destinations) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if destinations.cacert:
        context.load_verify_locations(destinations.cacert)
    if destinations.insecure:
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    return context


class FtpRemote(RenamingRemote):
    errors = (OSError, EOFError, ValueError, ftplib.Error)  # ValueError: a reply that makes no sense

    def __init__(self, url: URL, destinations: Destinations) -> None:
        super().__init__(url, destinations)
        secure = url.scheme == "ftps"
        self._ftp = _SessionReusingFtps(context=_tls_context(destinations)) if secure else ftplib.FTP()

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
        self._ftp.login(self.url.user or "", self.url.password or "")
        if isinstance(self._ftp, ftplib.FTP_TLS):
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
        with contextlib.suppress(ftplib.error_perm):  # not every server has modes
            self._ftp.sendcmd(f"SITE CHMOD {mode:o} {name}")

    async def size(self, name: str) -> int | None:
        try:
            return await in_thread(self._ftp.size, name)
        except ftplib.error_perm:
            return None

    async def write(self, file: Path, name: str) -> None:
        with file.open("rb") as content:
            await in_thread(self._ftp.storbinary, f"STOR {name}", content)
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
