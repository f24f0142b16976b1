"""A private authority is trusted as curl trusts it."""

import ssl
import subprocess

import pytest

from tests.support.needs import program
from tests.support.running import cli, crawl
from tests.support.site import page


@pytest.fixture
def site(serve, monkeypatch):
    """Its authority has no key usage, which Python requires by default from 3.13 on. Older ones are made to."""
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    for command in (
        f"req -x509 {key} -subj /CN=authority -keyout ca.key -out ca.pem",
        f"req -x509 {key} -subj /CN=site -keyout site.key -out site.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run([program("openssl"), *command.split()], check=True, capture_output=True)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain("site.pem", "site.key")
    usual = ssl.create_default_context

    def strict():
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict)
    return serve({"/": page("/a"), "/a": page()}, tls=server)


@pytest.mark.parametrize("trusted", ["ca.pem", "site.pem"])
def test_a_plain_authority_or_the_certificate_itself_is_trusted(site, trusted):
    assert crawl(site, cacert=trusted) == {"/", "/a"}


def test_so_is_one_that_the_system_trusts(site, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
    assert crawl(site) == {"/", "/a"}


def test_a_command_trusts_what_the_system_does_and_no_more(site, monkeypatch):
    assert "certificate was refused" in cli(site.url).stderr
    monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
    assert cli(site.url).returncode == 0
