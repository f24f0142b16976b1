"""The TLS settings of every connection: to the site, to the search engines and to an upload's server."""

import ssl
from pathlib import Path


def tls_context(cacert: str | Path | None, insecure: bool) -> ssl.SSLContext:
    """Raises OSError if `cacert` cannot be used."""
    context = ssl.create_default_context()
    # As curl does. From 3.13 on, Python would refuse an authority that plain `openssl req -x509` has made.
    context.verify_flags = context.verify_flags & ~ssl.VERIFY_X509_STRICT | ssl.VERIFY_X509_PARTIAL_CHAIN
    if cacert:
        context.load_verify_locations(cacert)
    if insecure:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
