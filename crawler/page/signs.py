"""Signs that a response is not the page that it claims to be."""

import re

from multidict import MultiMapping

from crawler.page.content import Content
from crawler.page.document import Document

_CHALLENGE_TITLE = re.compile(
    rb"<title>\s*(?:just a moment|attention required! \| cloudflare|ddos-guard|checking your browser"
    rb"|one moment, please|making sure you(?:'|&#39;)re not a bot|pardon our interruption"
    rb"|vercel security checkpoint|human verification|bot verification)[^<]{0,30}<",
    re.IGNORECASE,
)
_CHALLENGE_SCRIPT = re.compile(rb"challenge|captcha|cf[-_]chl|ddos-guard|location\.reload|enable javascript", re.I)
_NOT_FOUND = re.compile(
    r"(?:^|[|:\u2013\u2014-] )(?:(?:error )?404|(?:error )?(?:404\W+)?(?:page |file )?not found|page does ?n.t exist)"
    r"[.!]?(?: [|:\u2013\u2014-]|$)",
    re.IGNORECASE,
)
_MOUNT_POINTS = "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#q-app,app-root,[data-reactroot]"
_MAX_SHELL_TEXT = 40  # room for "Loading…"
_MAX_BARE_TEXT = 400


def is_challenge(headers: MultiMapping[str], body: bytes) -> bool:
    """A bot check served in place of the page, under any status."""
    if headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in headers:
        return True
    return bool(_CHALLENGE_TITLE.search(body, 0, 2048) and _CHALLENGE_SCRIPT.search(body))


def says_not_found(title: str, content: Content) -> bool:
    if ("404" in title or "ound" in title or "xist" in title) and _NOT_FOUND.search(title):
        return True
    short = content.body_length < _MAX_BARE_TEXT and b"ound" in content.text
    return short and any(_NOT_FOUND.match(line.strip()) for line in content.text.decode().splitlines())


def runs_scripts(document: Document) -> bool:
    kinds = (node.attrs.sget("type").lower() for node in document.elements["script"])
    return any(not kind or kind == "module" or "javascript" in kind for kind in kinds)


def is_shell(document: Document, content: Content, has_links: bool) -> bool:
    """Of a page that runs scripts: there is nothing to read until they have run."""
    if content.body_length >= _MAX_BARE_TEXT:
        return False
    if mount := document.tree.css_first(_MOUNT_POINTS):
        inside = mount.text(strip=True).lower()
        return not mount.css_first("a,img") and (not inside or "loading" in inside[:_MAX_SHELL_TEXT])
    text = content.text.partition(b"\n")[2].strip().lower()
    waiting = not text or b"javascript" in text or b"loading" in text[:_MAX_SHELL_TEXT]
    return waiting and not has_links and not content.pictures


def asks_for_login(document: Document, content: Content) -> bool:
    return content.body_length < _MAX_BARE_TEXT and bool(document.tree.css_first("input[type=password i]"))
