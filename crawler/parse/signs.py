"""Signs that a response is not the page that it claims to be."""

import re

from multidict import MultiMapping
from selectolax.lexbor import LexborNode

from crawler.parse.blocks import MainContent
from crawler.parse.document import Document

_CHALLENGE_TITLE = re.compile(
    rb"<title>\s*(?:just a moment|attention required! \| cloudflare|ddos-guard|checking your browser"
    rb"|one moment, please|making sure you(?:'|&#39;)re not a bot|pardon our interruption"
    rb"|vercel security checkpoint|human verification|bot verification)[^<]{0,30}<",
    re.IGNORECASE,
)
_CHALLENGE_SCRIPT = re.compile(rb"challenge|captcha|cf[-_]chl|ddos-guard|location\.reload|enable javascript", re.I)
_MOUNT_POINTS = (
    "#root,#app,#__next,#__nuxt,#___gatsby,#svelte,#q-app,#react-root,#react-app,#app-root,#vue-app,"
    "app-root,router-view,[data-reactroot],[ng-view],[ui-view],[v-cloak]"
)
_ROOM = "main,[role=main],body>div[id]:empty"
_HIDDEN = "[hidden],[style*='display:none'],[style*='display: none']"
_SUBSTANCE = "a,input,iframe,video,img:not([src*=load i],[src*=spin i],[src*=logo i],[src*=splash i])"
# What an app shows in place of its content.
_WAITING = re.compile(
    r"^\W*(?:loading|please wait|chargement|cargando|carregando|caricamento|wird geladen|laden)"
    r"(?:\W*$|.{0,30}(?:\.\.\.|\u2026)\s*$)|^\W*(?:something went wrong|failed to (?:load|fetch))",
    re.IGNORECASE | re.MULTILINE,
)
_NOTICE = re.compile(r"(?:enable|turn on|requires?|without) javascript|javascript (?:is )?(?:required|disabled)", re.I)
_ANALYTICS = re.compile(r"analytics|gtag|googletagmanager|dataLayer|matomo|_paq|plausible|fbq\(|hotjar|umami", re.I)
_LEAVES = re.compile(r"\blocation(?:\.href)?\s*=[^=]|\blocation\.(?:replace|assign)\(")
_DRAWS = re.compile(r"innerHTML|document\.write|\bfetch\(|\bimport\b")
# An article may have such a title, and a captcha on its comment form.
_MAX_CHALLENGE_TEXT = 1200
_MAX_CHALLENGE_LINKS = 3
_STREAMED_404 = "NEXT_HTTP_ERROR_FALLBACK;404"  # Next.js has sent status 200 and "Loading", and then a noindex
_MAX_SNIPPET = 1000
_MAX_HEADING = 40
_MAX_SHELL_TEXT = 160  # room for a heading and a notice
_MAX_BARE_TEXT = 400
_MAX_CONSENT_TEXT = 2000  # room for a legal notice, but not for an article
_TYPED_IN = ("", "text", "search", "email")


def is_challenge(headers: MultiMapping[str], body: bytes) -> bool:
    """A bot check served in place of the page, under any status."""
    if headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in headers:
        return True
    if not (_CHALLENGE_TITLE.search(body, 0, 2048) and _CHALLENGE_SCRIPT.search(body)):
        return False
    tree = Document(body, headers.get("Content-Type", "")).tree
    tree.strip_tags(["script", "style", "noscript"])
    return len(tree.text(strip=True)) < _MAX_CHALLENGE_TEXT and len(tree.css("a[href^='/']")) < _MAX_CHALLENGE_LINKS


def is_shell(document: Document, content: MainContent, has_links: bool) -> bool:
    """There is nothing to read until its scripts have run."""
    if not any(map(_is_code, document.elements["script"])) or not content.is_shorter_than(_MAX_BARE_TEXT):
        return False
    if any(_STREAMED_404 in script.text() for script in document.elements["script"]):
        return False
    # Reading the content took the tree apart, so a mount point is looked at in a new one.
    has_mount = any(part.css_first(_MOUNT_POINTS) for part in (document.tree, content.root))
    mount = document.again().tree.css_first(_MOUNT_POINTS) if has_mount else None
    if mount and _is_vacant(mount):
        return True
    hidden = {node.text(strip=True) for node in document.tree.css(_HIDDEN)}  # such as a spinner, kept for later
    text = "\n".join(line for line in content.text().split("\n") if line not in hidden)
    if len(text) > _MAX_SHELL_TEXT or not any(map(_may_draw, document.elements["script"])):
        return False
    if _is_waiting(text):
        return True
    if not mount and any(_NOTICE.search(node.text()) for node in document.elements["noscript"]):
        return len(text) <= _MAX_HEADING
    # Links with no text beside them are a menu page, unless it has left room for something.
    return not text and not content.pictures and (not has_links or bool(document.again().tree.css_first(_ROOM)))


def _is_vacant(mount: LexborNode) -> bool:
    mount.strip_tags(["script", "style", "noscript", "nav", "aside", "footer"])
    text = mount.text(separator="\n", skip_empty=True).strip()
    if "v-cloak" in mount.attrs:  # Vue takes it off when it has filled the template
        return True
    return not mount.css_first(_SUBSTANCE) and (not text or _is_waiting(text))


def _is_waiting(text: str) -> bool:
    return len(text) <= _MAX_SHELL_TEXT and bool(_WAITING.search(text) or _NOTICE.search(text))


def _may_draw(script: LexborNode) -> bool:
    if not _is_code(script):
        return False
    code = script.attrs.get("src") or script.text()
    is_snippet = len(code) < _MAX_SNIPPET
    return not (is_snippet and not _DRAWS.search(code) and (_ANALYTICS.search(code) or _LEAVES.search(code)))


def _is_code(script: LexborNode) -> bool:
    kind = (script.attrs.get("type") or "").lower()
    return not kind or kind == "module" or "javascript" in kind


def asks_for_login(document: Document, content: MainContent) -> bool:
    return any(node.attrs.sget("type").lower() == "password" for node in document.elements["input"]) and (
        content.is_shorter_than(_MAX_BARE_TEXT)
    )


def asks_for_consent(document: Document, content: MainContent) -> bool:
    """A short page with a form to click through, as against those to search, subscribe or write with."""
    elements = document.elements
    fields = sum(node.attrs.sget("type").lower() in _TYPED_IN for node in elements["input"]) + len(elements["textarea"])
    return len(elements["form"]) > fields and content.is_shorter_than(_MAX_CONSENT_TEXT)
