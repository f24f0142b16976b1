"""Printing a page with Debian's Firefox, over its Marionette protocol. It runs in a namespace with only loopback."""

import base64
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.needs import ROOT, missing, program

MARIONETTE = ("127.0.0.1", 2828)  # in the namespace, no other program has the port
PREFERENCES = {
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def print_page(url, pdf):
    program("firefox-esr")
    isolated = [
        program("unshare"),
        "--map-root-user",
        "--net",
        "sh",
        "-c",
        f'{program("ip")} link set lo up && exec "$@"',
        "sh",
    ]
    if subprocess.run([*isolated, "true"]).returncode:
        missing("The right to make a network namespace")
    subprocess.run([*isolated, sys.executable, "-m", __name__, url, Path(pdf).resolve()], cwd=ROOT, check=True)


def _connect(firefox):
    while firefox.poll() is None:
        try:
            return socket.create_connection(MARIONETTE).makefile("rwb")
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise RuntimeError("Firefox ended before it answered.")


def _receive(stream):
    length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
    return json.loads(stream.read(int(length)))


def _call(stream, command, **parameters):
    message = json.dumps([0, 1, command, parameters]).encode()
    stream.write(b"%d:%s" % (len(message), message))
    stream.flush()
    _, _, error, result = _receive(stream)
    assert not error, error
    return result


def _print(url, pdf, profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()]
    Path(profile, "user.js").write_text("".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"HOME": profile}) as firefox:
        try:
            stream = _connect(firefox)
            _receive(stream)  # its greeting
            _call(stream, "WebDriver:NewSession")
            _call(stream, "WebDriver:Navigate", url=url)
            Path(pdf).write_bytes(base64.b64decode(_call(stream, "WebDriver:Print")["value"]))
        finally:
            firefox.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _print(*sys.argv[1:], folder)
