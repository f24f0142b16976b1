"""The TLS settings of every connection: to the site, to the search engines and to an upload's server."""

import ssl
from pathlib import Path


def tls_context(cacert: str | Path | None, insecure: bool) -> ssl.SSLContext:
    """Raises OSError if `cacert` cannot be used."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if insecure else ssl.create_default_context()
    if cacert:
        context.load_verify_locations(cacert)
    if insecure:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
