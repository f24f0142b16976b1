"""What to tell a user whose site would not answer."""

from crawler.fetch.response import Failure, Outcome

_LET_US_IN = "Have the firewall allow this crawler, or give it a pass with -H or -A."
_BY_FAILURE = {
    Failure.TIMEOUT: "Check that the site is up, or raise --timeout.",
    Failure.CONNECTION: "Check the address, and that the site is up.",
    Failure.DNS: "Check its spelling.",
    Failure.CERTIFICATE: "Mend the certificate, trust its issuer with --cacert, or skip the check with -k.",
    Failure.HANDSHAKE: "If the site has no https, start its address with http://.",
    Failure.PROXY: "Check --proxy and the proxy variables.",
    Failure.MALFORMED: "Check the address and its port.",
    Failure.CHALLENGE: _LET_US_IN,
    Failure.BUG: "Run again with -v, and report what it prints.",
}
_BY_STATUS = {
    401: "The site wants a login: check --user NAME:PASSWORD, or send a token with -H.",
    403: f"The site forbids access. {_LET_US_IN}",
    404: "Check the address.",
    407: "The proxy wants a login: put it in the proxy's URL.",
    410: "Check the address.",
    429: "The site refuses so many requests: try again later, or with --rate.",
}


def advice_for(outcome: Outcome) -> str:
    """The cause, then the way out."""
    if outcome.failure:
        return f"{outcome}. {_BY_FAILURE.get(outcome.failure, '')}".rstrip()
    otherwise = "Try again when the site has recovered." if outcome.transient else "Check the address."
    return f"{outcome}. {_BY_STATUS.get(outcome.status, otherwise)}"
