"""Buttons that lengthen a list are clicked, and no click changes anything on the site."""

import json

import pytest

import crawler
from crawler.render import tab
from tests.render.pages import shell
from tests.support.running import crawl, listed
from tests.support.site import page, plain

pytestmark = pytest.mark.usefixtures("chromium")

# Draws the whole list anew each time, as a framework may. `draw` makes the markup from the names and the end.
APP = """let names = [], at = 0;
async function more(options) {
    const answer = await (await fetch(`/api${location.pathname}?${at++}`, options)).json();
    names = keeps ? [...names, ...answer] : answer;
    root.innerHTML = "<h1>A list</h1>" + draw(names, !answer.length);
}
const each = (names, tag) => names.map(name => `<${tag}><a href="${name}">${name}</a> and words</${tag}>`).join("");
more();"""


def app(markup, *, keeps=True):
    return shell(f"const keeps = {json.dumps(keeps)}, draw = (names, end) => `{markup}`; {APP}")


def with_lists(serve, routes, length=3):
    """Each route's list has `length` parts of two items."""

    def answer(request):
        if not request.path.startswith("/api/"):
            return page() if "/item-" in request.path else None
        name, part = request.path.removeprefix("/api").split("?")
        return plain(json.dumps([f"{name}/item-{part}{letter}" for letter in "ab" if int(part) < length]))

    return serve({"/": page(*routes), "*": answer} | routes)


def items(names, parts):
    return {f"{name}/item-{part}{letter}" for name in names for part in range(parts) for letter in "ab"}


def warnings(report):
    return [note for note in report.summary.notes if "scripts add" in note]


def test_a_button_after_a_list_is_clicked_whatever_it_says(serve):
    counts = "navigator.sendBeacon('/count'); fetch('/count', {method: 'POST'}).catch(() => {})"
    routes = {
        "/plain": app("<ul>${each(names, 'li')}</ul><button onclick='more()' ${end ? 'hidden' : ''}>Další</button>"),
        "/wrapped": app(
            "<div><div>${each(names, 'article')}</div></div><p>Some of many</p>"
            f'<div><a href="#" onclick="{counts}; more()">もっと</a></div>'
            '<button onclick="history.back()">Back</button>'
        ),
        "/pager": app(
            "<table>${each(names, 'tr><td')}</table><nav><button>1</button><button onclick='more()'>→</button></nav>",
            keeps=False,
        ),
    }
    site = with_lists(serve, routes)
    report = crawler.build(site.url)
    assert set(listed()) == {"/", *routes, *items(routes, 3)}
    assert not warnings(report)
    assert "/count" not in site.paths


def test_other_buttons_are_left_alone(serve):
    button = "<button onclick=\"fetch('/clicked')\">{}</button>".format
    rows = "".join(f"<li><a href=/>one</a> <a href=/list>two</a>{button('Remove')}</li>" for _ in range(3))
    markup = (
        f"<nav><a href=/>Home</a><a href=/list>List</a></nav>{button('Sign out')}<main><ul>{rows}</ul>"
        f"<ul>${{each(names, 'li')}}</ul><form>{button('Order')}</form></main>"
    )
    site = with_lists(serve, {"/list": app(markup)})
    assert crawl(site) == {"/", "/list", *items(["/list"], 1)}
    assert "/clicked" not in site.paths


def test_a_button_that_needs_a_post_is_named_and_sends_none(serve):
    markup = "<ul>${each(names, 'li')}</ul><button onclick=\"more({method: 'POST'})\">More</button>"
    site = with_lists(serve, {"/list": app(markup)})
    report = crawler.build(site.url)
    assert set(listed()) == {"/", "/list", *items(["/list"], 1)}
    assert "/api/list?1" not in site.paths
    assert f"{site.url}/list: a button after a list needs a POST" in warnings(report)[0]


def test_an_endless_list_ends_with_a_warning(serve, monkeypatch):
    monkeypatch.setattr(tab, "MAX_CLICKS", 2)
    site = with_lists(serve, {"/list": app("${each(names, 'p')}<button onclick='more()'>More</button>")}, length=99)
    report = crawler.build(site.url)
    assert set(listed()) == {"/", "/list", *items(["/list"], 3)}
    assert "/list: it was still growing after 2 clicks" in warnings(report)[0]
