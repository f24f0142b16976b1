"""Pages whose scripts make their links."""

from tests.support.site import Reply

SHOW = """const show = (...links) => root.innerHTML =
    `<p>At ${location.pathname}</p>` + links.map(link => `<a href="${link}">link</a>`).join("");"""


def shell(script, head="", **headers):
    html = f'<!doctype html><title>App</title>{head}<div id="root"></div><script>{SHOW}{script}</script>'
    return Reply(html, headers=headers)


def script(code):
    return Reply(code, headers={"Content-Type": "text/javascript"})


def from_data(path):
    return f"fetch('{path}').then(reply => reply.json()).then(links => show(...links))"
