"""Real FTP, FTPS, SFTP and S3 servers on loopback, each a context manager.

    with ftp_server(tmp_path / "www") as server:
        build("--publish", server.url)
        assert server.files().keys() == {"sitemap.xml"}

`server.options` holds the other settings that a client needs to trust the server, by their Python names.
"""

import asyncio
import contextlib
import logging
import os
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from unittest import mock
from urllib.parse import quote

import asyncssh
import trustme
from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler
from pyftpdlib.ioloop import IOLoop
from pyftpdlib.servers import FTPServer

USER, PASSWORD = "deploy", "p@ss/w0rd#é"
LOGIN = f"{USER}:{quote(PASSWORD, safe='')}"


@dataclass
class Server:
    url: str  # for --publish
    files: Callable[[], dict]  # what it holds: bytes by path
    options: dict = field(default_factory=dict)
    client: object = None  # S3 only
    bucket: str = ""


def _reader(root):
    root.mkdir(exist_ok=True)
    return lambda: {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}


@contextlib.contextmanager
def ftp_server(root, *, certified_for=None, **overrides):
    """FTPS if `certified_for` gives the certificate's host name. `overrides` go into pyftpdlib's handler."""
    files, options = _reader(root), {}
    logging.getLogger("pyftpdlib").setLevel(logging.CRITICAL)
    authorizer = DummyAuthorizer()
    authorizer.add_user(USER, PASSWORD, str(root), perm="elradfmwM")
    settings = {"authorizer": authorizer, "auth_failed_timeout": 0}
    if certified_for:
        authority, certificate = trustme.CA(), root.with_name(f"{root.name}-server.pem")
        options["cacert"] = root.with_name(f"{root.name}-ca.pem")
        authority.cert_pem.write_to_path(options["cacert"])
        authority.issue_cert(certified_for).private_key_and_cert_chain_pem.write_to_path(certificate)
        settings |= {"certfile": str(certificate), "tls_control_required": True, "tls_data_required": True}
    handler = type("Handler", (TLS_FTPHandler if certified_for else FTPHandler,), settings | overrides)
    server, stopping = FTPServer(("127.0.0.1", 0), handler, ioloop=IOLoop()), threading.Event()

    def run():
        while not stopping.is_set():
            server.ioloop.loop(timeout=0.01, blocking=False)
        server.close_all()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield Server(f"{'ftps' if certified_for else 'ftp'}://{LOGIN}@127.0.0.1:{server.address[1]}/", files, options)
    finally:
        stopping.set()
        thread.join()


class _PasswordLogin(asyncssh.SSHServer):
    def password_auth_supported(self):
        return True

    def validate_password(self, username, password):
        return (username, password) == (USER, PASSWORD)


@contextlib.contextmanager
def sftp_server(root, *, client_key=None, **overrides):
    """Takes the password, or `client_key`. `overrides` go into AsyncSSH's SFTPServer."""
    files, host_key = _reader(root), asyncssh.generate_private_key("ssh-ed25519")
    handler = type("Handler", (asyncssh.SFTPServer,), overrides)
    authorized = client_key and asyncssh.import_authorized_keys(client_key.export_public_key().decode())

    async def listen():
        return await asyncssh.listen(
            "127.0.0.1",
            port=0,
            server_factory=_PasswordLogin,
            server_host_keys=[host_key],
            authorized_client_keys=authorized,
            sftp_factory=lambda channel: handler(channel, chroot=bytes(root)),
        )

    # The client must meet neither the user's agent nor their ~/.ssh/config.
    own_home = mock.patch.dict(os.environ, HOME=str(root.parent), SSH_AUTH_SOCK="")
    with own_home, _loop_in_thread() as loop:
        listener = asyncio.run_coroutine_threadsafe(listen(), loop).result()
        port, known_hosts = listener.get_port(), root.with_name(f"{root.name}-known-hosts")
        known_hosts.write_text(f"[127.0.0.1]:{port} {host_key.export_public_key().decode()}")
        try:
            yield Server(f"sftp://{LOGIN}@127.0.0.1:{port}/", files, {"known_hosts": known_hosts})
        finally:
            loop.call_soon_threadsafe(listener.close)


@contextlib.contextmanager
def _loop_in_thread():
    loop, stopping = asyncio.new_event_loop(), asyncio.Event()

    def run():
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(stopping.wait())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(stopping.set)
        thread.join()


def aws_environment(endpoint):
    """Point boto, in child processes too, at `endpoint` alone: no profile, no metadata service."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    ours = {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "test-key-id",
        "AWS_SECRET_ACCESS_KEY": "test-secret-key",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "BOTO_CONFIG": os.devnull,
    }
    return mock.patch.dict(os.environ, others | ours, clear=True)


@contextlib.contextmanager
def s3_server():
    """moto, with one empty bucket. The AWS_* variables point to it meanwhile."""
    import boto3
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server, bucket = make_server("127.0.0.1", 0, create_backend_app("s3"), threaded=True), uuid.uuid4().hex
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def files():
        keys = [item["Key"] for item in client.list_objects_v2(Bucket=bucket).get("Contents", [])]
        return {key: client.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}

    try:
        with aws_environment(f"http://127.0.0.1:{server.port}"):
            client = boto3.Session().client("s3")
            client.create_bucket(Bucket=bucket)
            yield Server(f"s3://{bucket}/", files, client=client, bucket=bucket)
    finally:
        server.shutdown()
