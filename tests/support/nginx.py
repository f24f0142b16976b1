"""nginx and Apache on loopback, and the real sites that Debian's packages hold."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.ports import free_port, wait_for_server

REAL_SITES = {
    "python3.11-doc": "/usr/share/doc/python3.11/html",
    "postgresql-doc-15": "/usr/share/doc/postgresql-doc-15/html",
    "openjdk-17-doc": "/usr/share/doc/openjdk-17-jre-headless/api",
}
_CONFIG = """
daemon off; master_process off; pid {folder}/pid; error_log stderr crit;
events {{ worker_connections 4096; }}
http {{
    include /etc/nginx/mime.types; access_log off; sendfile on; keepalive_requests 10000000;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    {http}
    server {{ listen 127.0.0.1:{port} backlog=4096; {server} }}
}}
"""
_APACHE_CONFIG = (
    "".join(
        f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so\n"
        for name in ("mpm_event", "authz_core", "mime", "dir", "filter", "deflate")
    )
    + """
ServerName localhost
Listen 127.0.0.1:{port}
User nobody
Group nogroup
PidFile {folder}/pid
DefaultRuntimeDir {folder}
ErrorLog {folder}/errors
TypesConfig /dev/null
AddType text/html .html
DocumentRoot {root}
AddOutputFilterByType DEFLATE text/html
"""
)


@contextmanager
def nginx(server, program="/usr/sbin/nginx", http=""):
    """Serves with these directives, and gives the origin."""
    with tempfile.TemporaryDirectory() as folder:
        port, config = free_port(), Path(folder, "nginx.conf")
        config.write_text(_CONFIG.format(folder=folder, port=port, server=server, http=http))
        with _serving([program, "-e", "stderr", "-c", config], port) as origin:
            yield origin


@contextmanager
def apache(root, program="/usr/sbin/apache2"):
    """Serves a folder that anyone may read, with mod_deflate, and gives the origin."""
    with tempfile.TemporaryDirectory() as folder:
        port, config = free_port(), Path(folder, "apache.conf")
        config.write_text(_APACHE_CONFIG.format(folder=folder, port=port, root=root))
        with _serving([program, "-X", "-f", config], port) as origin:
            yield origin


@contextmanager
def _serving(command, port):
    with subprocess.Popen(command) as process:
        try:
            wait_for_server(process, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
