import contextlib
import os
import socket
import stat
import subprocess
import sys
import threading
from pathlib import Path

import asyncssh
import pytest
from OpenSSL import SSL
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler

from tests.support import needs
from tests.support.delivery import Output
from tests.support.engines import INDEXNOW_KEY
from tests.support.needs import ROOT
from tests.support.ports import free_port
from tests.support.remotes import (
    LOGIN,
    PASSWORD,
    USER,
    aws_environment,
    ftp_server,
    s3_server,
    sftp_server,
)
from tests.support.site import Reply

SPLIT = {"sitemap-1.xml": b"one", "sitemap-2.xml": b"two", "sitemap.xml": b"index"}
STARTERS = {
    "ftp": ftp_server,
    "ftps": lambda root: ftp_server(root, certified_for="127.0.0.1"),
    "sftp": sftp_server,
    "s3": lambda root: s3_server(),
}


@pytest.fixture
def output(tmp_path):
    output = Output(tmp_path / "out")
    output.write(SPLIT)
    return output


@pytest.fixture
def www(tmp_path):
    return tmp_path / "www"


def to(server, path=""):
    return {"publish": server.url + path, **server.options}


@pytest.mark.parametrize("protocol", STARTERS)
def test_the_server_follows_the_output_from_run_to_run(protocol, output, www):
    def served():
        return {name.removeprefix("a b/é/"): content for name, content in server.files().items()}

    with STARTERS[protocol](www) as server:
        options = to(server, "a b/é")
        assert "Uploaded 3 of 3" in output.deliver(**options)
        assert served() == SPLIT

        output.fetched.clear()
        assert output.deliver(**options) == ""
        assert output.fetched == []

        output.write(changed := SPLIT | {"sitemap-2.xml": b"TWO", "sitemap.xml": b"INDEX"})
        assert "Uploaded 2 of 3" in output.deliver(**options)
        assert served() == changed

        output.write(single := {"sitemap.xml": os.urandom(300_000)})
        output.deliver(**options)
        assert served() == single
    assert b"w0rd" not in output.stored


@pytest.mark.parametrize("protocol", ["ftp", "sftp"])
def test_the_web_server_can_read_what_is_uploaded(protocol, output, www):
    umask = os.umask(0o077)
    try:
        with STARTERS[protocol](www) as server:
            output.deliver(**to(server, "maps/"))
    finally:
        os.umask(umask)
    assert stat.S_IMODE((www / "maps").stat().st_mode) == 0o755
    assert stat.S_IMODE((www / "maps/sitemap.xml").stat().st_mode) == 0o644


def test_s3_objects_have_their_content_types(output):
    types = {"a.xml.gz": "application/gzip", "a.txt": "text/plain; charset=utf-8", "a.xml": "application/xml"}
    output.write(dict.fromkeys(types, b"x"))
    with s3_server() as server:
        output.deliver(**to(server))
        heads = {name: server.client.head_object(Bucket=server.bucket, Key=name) for name in types}
        assert "NoSuchBucket" in output.fail(publish="s3://no-such-bucket/")
    assert {name: head["ContentType"] for name, head in heads.items()} == types
    assert "ContentEncoding" not in heads["a.xml.gz"]


def test_s3_without_credentials_names_the_variables(output, serve):
    with aws_environment(serve({}).url):
        del os.environ["AWS_ACCESS_KEY_ID"], os.environ["AWS_SECRET_ACCESS_KEY"]
        assert "AWS_ACCESS_KEY_ID" in output.fail(publish="s3://bucket/")


def test_s3_needs_no_right_but_to_put(output, serve, monkeypatch):
    s3 = serve({"*": lambda request: Reply(status=200 if request.method == "PUT" else 403)})
    monkeypatch.setattr(s3.RequestHandlerClass, "do_HEAD", s3.RequestHandlerClass.answer, raising=False)
    monkeypatch.setattr(s3.RequestHandlerClass, "wbufsize", 0)  # or "100 Continue" waits in the buffer
    with aws_environment(s3.url):
        output.deliver(publish="s3://bucket/")
        assert "Uploaded 3 of 3" in output.deliver(publish="s3://bucket/")


def test_files_arrive_by_rename_with_the_index_last(output, www, serve):
    stored, renamed = [], []

    def rename(self, path):
        renamed.append(os.path.relpath(path, www))
        FTPHandler.ftp_RNTO(self, path)

    with ftp_server(www, ftp_RNTO=rename, on_file_received=lambda _, path: stored.append(path)) as server:
        output.deliver(**to(server, "sitemap.xml"), indexnow_key=INDEXNOW_KEY, indexnow_endpoint=serve({}).url)
        output.deliver(**to(server))
    assert renamed == [f"{INDEXNOW_KEY}.txt", *SPLIT]
    assert stored == [str(www / f"{name}.uploading") for name in renamed]
    assert (www / f"{INDEXNOW_KEY}.txt").read_text() == INDEXNOW_KEY


def test_a_part_that_splits_keeps_its_urls_until_the_index_names_the_new_one(output, www):
    renamed, refused = [], ["sitemap.xml"]

    def rename(self, path):
        renamed.append(Path(path).name)
        FTPHandler.ftp_RNTO(self, path)

    def store(self, path, mode="w"):
        is_refused = "sitemap-3.xml" in server.files() and refused and refused.pop() in path
        self.respond("552 Disk full") if is_refused else FTPHandler.ftp_STOR(self, path)

    with ftp_server(www, ftp_RNTO=rename, ftp_STOR=store) as server:
        output.deliver(**to(server))
        renamed.clear()
        output.write({"sitemap-1.xml": b"o", "sitemap-3.xml": b"ne", "sitemap-2.xml": b"two", "sitemap.xml": b"INDEX"})
        output.fail(**to(server))
        output.deliver(**to(server))
    assert renamed == ["sitemap-3.xml", "sitemap.xml", "sitemap-1.xml"]


def test_an_ftps_server_that_never_answers_the_tls_close(output, www):
    class Channel(TLS_FTPHandler.dtp_handler):
        def _do_ssl_shutdown(self):
            """As IIS: the transfer is confirmed, and the connection left open in silence."""
            held.append(os.dup(self.socket.fileno()))
            self._ssl_established = False
            self.close()

    held = []
    output.write(files := {"sitemap.xml": os.urandom(500_000)})
    with ftp_server(www, certified_for="127.0.0.1", dtp_handler=Channel) as server:
        assert "Uploaded 1 of 1" in output.deliver(**to(server), timeout=5)
        assert server.files() == files
    for descriptor in held:
        os.close(descriptor)
    assert held


@pytest.mark.parametrize("certified_for", [None, "127.0.0.1"])
def test_a_server_that_speaks_gbk(certified_for, output, www):
    def push(self, text):
        super(FTPHandler, self).push(text.replace("\r\n", " 欢迎光临\r\n").encode("gbk"))

    with ftp_server(www, certified_for=certified_for, push=push) as server:
        output.deliver(**to(server))
        assert server.files() == SPLIT


def _refuse_sftp_chmod(self, path, attributes):
    raise asyncssh.SFTPPermissionDenied("Not allowed")


@pytest.mark.parametrize("umask", [0o077, 0o022])
@pytest.mark.parametrize(
    ("start", "quirk"),
    [
        (ftp_server, {"ftp_SITE_CHMOD": lambda self, *_, **__: self.respond("550 Not allowed")}),
        (sftp_server, {"setstat": _refuse_sftp_chmod}),
    ],
)
def test_a_refused_chmod_is_named_if_it_matters(start, quirk, umask, output, www):
    before = os.umask(umask)
    try:
        with start(www, **quirk) as server:
            said = output.deliver(**to(server))
    finally:
        os.umask(before)
    assert ("refused chmod" in said, "Uploaded 3 of 3" in said) == (umask == 0o077, True)


def test_ftps_to_a_server_without_tls_says_so_and_sends_no_password(output, www):
    logins = []
    with ftp_server(www, on_login=lambda _, user: logins.append(user)) as server:
        assert "does not offer TLS" in output.fail(publish=server.url.replace("ftp:", "ftps:"))
    assert logins == []


def test_a_file_that_vanished_or_changed_size_is_sent_again(output, www):
    with ftp_server(www) as server:
        output.deliver(**to(server))
        (www / "sitemap-1.xml").unlink()
        (www / "sitemap-2.xml").write_text("t")
        assert "Uploaded 2 of 3" in output.deliver(**to(server))
        assert server.files() == SPLIT


def test_only_our_own_parts_are_removed(output, www):
    with ftp_server(www) as server:
        output.deliver(**to(server))
        (www / "sitemap-2.xml").write_text("now somebody else's")
        (www / "sitemap-3.xml").write_text("never ours")
        output.write({"sitemap.xml": b"single"})
        output.deliver(**to(server))
        assert server.files().keys() == {"sitemap.xml", "sitemap-2.xml", "sitemap-3.xml"}


def test_an_old_part_that_cannot_be_removed_is_a_warning_and_goes_later(output, www):
    refusals = ["550 Busy"]

    def delete(self, path):
        self.respond(refusals.pop()) if refusals else FTPHandler.ftp_DELE(self, path)

    with ftp_server(www, ftp_DELE=delete) as server:
        output.deliver(**to(server))
        output.write({"sitemap.xml": b"single"})
        assert "Warning: An old sitemap file is still on the server" in output.deliver(**to(server))
        output.deliver(**to(server))
        assert server.files().keys() == {"sitemap.xml"}


def test_a_failed_upload_keeps_the_old_set_and_is_made_up_before_anyone_is_told(output, www, serve):
    engine, full = serve({"*": ""}), []

    def store(self, path, mode="w"):
        self.respond("552 Disk full") if full and "sitemap-4" in path else FTPHandler.ftp_STOR(self, path)

    with ftp_server(www, ftp_STOR=store) as server:
        output.deliver(**to(server))
        output.write(new := {"sitemap-3.xml": b"three", "sitemap-4.xml": b"four", "sitemap.xml": b"INDEX"})
        full.append(True)
        assert "sitemap-4.xml: 552 Disk full" in output.fail(**to(server), ping=(engine.url,))
        assert server.files() == SPLIT | {"sitemap-3.xml": b"three"}
        assert engine.requests == []

        full.clear()
        assert "Uploaded 2 of 3" in output.deliver(changed=False, **to(server), ping=(engine.url,))
        assert server.files() == new
        assert len(engine.requests) == 1


def _rename_as_on_windows(self, path):
    self.respond("550 File exists") if os.path.lexists(path) else FTPHandler.ftp_RNTO(self, path)


def _no_posix_rename(self, old, new):
    raise asyncssh.SFTPOpUnsupported("unknown extension")


@pytest.mark.parametrize(
    ("start", "quirk"),
    [(ftp_server, {"ftp_RNTO": _rename_as_on_windows}), (sftp_server, {"posix_rename": _no_posix_rename})],
)
def test_servers_that_will_not_rename_over_a_file(start, quirk, output, www):
    with start(www, **quirk) as server:
        output.deliver(**to(server))
        output.write(changed := SPLIT | {"sitemap.xml": b"INDEX"})
        output.deliver(**to(server))
        assert server.files() == changed


def test_the_old_file_comes_back_when_the_new_one_cannot_take_its_place(output, www):
    def rename(self, path):
        self.respond("550 No") if self._rnfr.endswith(".uploading") else FTPHandler.ftp_RNTO(self, path)

    with ftp_server(www, ftp_RNTO=rename) as server:
        (www / "sitemap-1.xml").write_text("old")
        output.fail(**to(server))
        assert server.files() == {"sitemap-1.xml": b"old"}


def test_the_ftps_certificate_needs_a_trusted_issuer_and_the_right_name(output, www):
    with ftp_server(www, certified_for="127.0.0.1") as server:
        assert "--cacert" in output.fail(publish=server.url)
    with ftp_server(www, certified_for="other.example") as server:
        assert "mismatch" in output.fail(**to(server))
        assert server.files() == {}
        output.deliver(publish=server.url, insecure=True)
        assert server.files() == SPLIT


def test_the_ftps_data_channel_resumes_the_tls_session(output, www):
    resumed = []

    class Channel(TLS_FTPHandler.dtp_handler):
        def handle_ssl_established(self):
            resumed.append(SSL._lib.SSL_session_reused(self.socket._ssl))

    with ftp_server(www, certified_for="127.0.0.1", dtp_handler=Channel) as server:
        output.deliver(**to(server))
    assert resumed == [1, 1, 1]


def test_the_ftps_data_channel_is_verified_too(output, www, tmp_path):
    def protect(self, level):
        self.ssl_context = SSL.Context(SSL.TLS_SERVER_METHOD)
        self.ssl_context.use_certificate_chain_file(str(tmp_path / "other-server.pem"))
        self.ssl_context.use_privatekey_file(str(tmp_path / "other-server.pem"))
        TLS_FTPHandler.ftp_PROT(self, level)

    with (
        ftp_server(tmp_path / "other", certified_for="127.0.0.1"),
        ftp_server(www, certified_for="127.0.0.1", ftp_PROT=protect) as server,
    ):
        assert "certificate verify failed" in output.fail(**to(server))
        assert not any(server.files().values())


def test_the_sftp_host_key_must_be_known(output, www, tmp_path):
    with sftp_server(www) as server:
        known = server.options["known_hosts"].read_text()
        assert "ssh-keyscan" in output.fail(publish=server.url, insecure=True)

        other_key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode()
        for content in "", f"{known.split()[0]} {other_key}":
            server.options["known_hosts"].write_text(content)
            assert "host key is unknown or has changed" in output.fail(**to(server))
        assert server.files() == {}

        (tmp_path / ".ssh").mkdir()
        (tmp_path / ".ssh/known_hosts").write_text(known)
        output.deliver(publish=server.url)
        assert server.files() == SPLIT


@pytest.mark.parametrize("file", [None, "my hosts"])
def test_the_command_for_an_unknown_host_key_works(output, www, tmp_path, file):
    needs.program("ssh-keyscan")
    with sftp_server(www) as server:
        options = {"publish": server.url, "known_hosts": file and tmp_path / file}
        if file:
            options["known_hosts"].touch()
        subprocess.run(output.fail(**options).partition("add it with: ")[2], shell=True, check=True)
        output.deliver(**options)
        assert server.files() == SPLIT


def test_sftp_logs_in_with_a_key(output, www, tmp_path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(tmp_path / "key")
    with sftp_server(www, client_key=key) as server:
        options = to(server) | {"publish": server.url.replace(LOGIN, USER) + "~/maps"}
        assert "--ssh-key" in output.fail(**options)
        output.deliver(**options, ssh_key=tmp_path / "key")
        assert "maps/sitemap.xml" in server.files()


def test_a_password_that_the_server_echoes_is_not_shown(output, www):
    with ftp_server(www, ftp_PASS=lambda self, word: self.respond(f"530 \x1b[2J{word} is wrong")) as server:
        message = output.fail(**to(server))
    assert "530 [2J*** is wrong" in message
    assert PASSWORD not in message and LOGIN not in message


@contextlib.contextmanager
def dripping_server():
    """Never finishes its first line, and is never silent for long enough to trip a socket's timeout."""
    stopping = threading.Event()

    def drip():
        with contextlib.suppress(OSError), listener.accept()[0] as connection:
            while not stopping.wait(0.02):
                connection.send(b"2")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        stopping.set()


@pytest.mark.parametrize("scheme", ["ftp", "sftp"])
def test_a_server_that_drips_times_out(scheme, output, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSH_AUTH_SOCK", "")
    with dripping_server() as address:
        assert "--timeout" in output.fail(publish=f"{scheme}://{LOGIN}@{address}/", timeout=0.1)


def test_a_stuck_call_does_not_keep_the_process_alive():
    script = (
        "import asyncio, contextlib, threading; from crawler.publish.remote import in_thread\n"
        "with contextlib.suppress(TimeoutError):\n"
        "    asyncio.run(asyncio.wait_for(in_thread(threading.Event().wait), 0.01))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, timeout=60).returncode == 0


@pytest.mark.parametrize("scheme", ["ftp", "sftp"])
def test_a_server_that_is_not_there_is_said_in_words(scheme, output, monkeypatch, tmp_path):
    def unknown_name(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSH_AUTH_SOCK", "")
    assert "Check the host and port" in output.fail(publish=f"{scheme}://me@127.0.0.1:{free_port()}/")
    monkeypatch.setattr(socket, "getaddrinfo", unknown_name)
    assert "host name was not found" in output.fail(publish=f"{scheme}://me@localhost:{free_port()}/")
