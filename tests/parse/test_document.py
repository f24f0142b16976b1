"""Markup that a browser moves into place is read where it ends up."""

import pytest

from crawler.parse.document import Document


def shown(html):
    main = Document(html.encode(), "text/html").tree.css_first("main")
    return main.text(separator=" ").split()


def boundary(name, fallback="Loading"):
    return f'<!--$?--><template id="{name}"></template>{fallback}<!--/$-->'


def part(name, html, call):
    return f'<div hidden id="{name}">{html}</div><script>{call}</script>'


STREAMS = {
    "numbered alike": (boundary("B:0"), part("S:0", "<p>one two</p>", '$RC("B:0","S:0")')),
    "numbered apart": (
        boundary("B:0") + boundary("B:1"),
        part("S:2", "<p>two</p>", '$RC("B:1","S:2")') + part("S:1", "<p>one</p>", '$RC("B:0","S:1")'),
    ),
    "with a prefix and styles": (boundary("appB:a"), part("appS:b", "one two", '$RR("appB:a","appS:b",[["/a.css"]])')),
    "a segment in a part": (
        boundary("B:0"),
        part("S:1", '<template id="P:3"></template><p>two</p>', '$RC("B:0","S:1")')
        + part("S:2", "<p>one</p>", '$RS("S:2","P:3")'),
    ),
    "boundaries in the fallback": (
        boundary("B:0", f"<!--$-->Wait<!--/$-->{boundary('B:1')}Loading"),
        part("S:2", "one two", '$RC("B:0","S:2")') + part("S:3", "late", '$RC("B:1","S:3")'),
    ),
    "with no inline scripts": (
        boundary("B:0"),
        part("S:1", "one two", "") + '<template data-rci="" data-bid="B:0" data-sid="S:1"></template>',
    ),
}


@pytest.mark.parametrize("stream", STREAMS)
def test_react_streams_are_put_together(stream):
    shell, parts = STREAMS[stream]
    assert shown(f"<main>before {shell} after</main>{parts}") == ["before", "one", "two", "after"]


def test_parts_that_wait_for_each_other_do_no_harm():
    parts = part("S:0", boundary("B:1"), '$RC("B:0","S:0")') + part("S:1", boundary("B:0"), '$RC("B:1","S:1")')
    assert shown(f"<main>text</main>{parts}") == ["text"]


@pytest.mark.parametrize("depth", [1, 2, 3, 400])
def test_shadow_roots_are_read_at_any_depth(depth):
    html = '<x-a><template shadowrootmode="open">level ' * depth + "<template>unused</template>"
    assert shown(f"<main>{html}{'</template></x-a>' * depth}end</main>") == ["level"] * depth + ["end"]
