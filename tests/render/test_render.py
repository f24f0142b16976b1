"""Crawling with a real Chromium. Starting it takes a while, so each test has several pages."""

import mimetypes
import os
import select
import socket
import sys
from collections import defaultdict
from itertools import filterfalse, pairwise

import pytest

import crawler
from crawler.errors import UntrustedResultError
from crawler.fetch.throttle import Pace
from crawler.fetch.visit import Visitor
from crawler.render.renderer import Renderer
from tests.render.pages import from_data, script, shell
from tests.support import needs
from tests.support.running import cli, crawl, listed, reasons
from tests.support.site import SILENCE, Reply, is_made_up, page, plain, redirect

pytestmark = pytest.mark.usefixtures("chromium")


def app():
    files = {
        f"/{file.name}": Reply(file.read_bytes(), headers={"Content-Type": mimetypes.guess_type(file)[0]})
        for file in (needs.ROOT / "fixtures" / "app").iterdir()
    }
    return files | {"/robots.txt": None, "*": files["/index.html"]}


def test_a_history_routed_app_one_request_at_a_time(serve):
    site = serve(app())
    report = crawler.build(site.url, concurrency=1)
    assert set(listed()) == {"/", "/seeds", "/seeds/kale", "/seeds/leek"}
    assert reasons(report) == {"/shop": "redirect", "/basket": "noindex", "/print": "canonical"}
    assert site.most_in_flight == 1
    assert [site.paths.count(path) for path in ("/app.js", "/app.css", "/seeds/kale")] == [1, 1, 1]
    assert not any("empty" in note for note in report.summary.notes)


def test_what_scripts_do_to_a_page(serve):
    component = "root.attachShadow({mode: 'open'}).innerHTML = '<p>Inside</p><a href=/in-shadow>link</a>'"
    routes = {
        "/late": shell("root.textContent = 'Menu'; setTimeout(show, 700, '/after-timer')"),
        "/works": shell("root.textContent = 'Menu'; new Worker('/work.js').onmessage = event => show(event.data)"),
        "/shadow": shell(component),
        "/moves": shell("location.replace('/moved')"),
        "/state": shell("history.replaceState(null, '', '?tab=1'); show()"),
        "/reloads": lambda request: shell(
            "show('/after-reload')" if request.headers["Cookie"] else "document.cookie = 'seen=1'; location.reload()"
        ),
        "/volatile": shell("show(); setInterval(() => root.append('.'), 20)"),
        "/asks": shell("alert(1); confirm(2); onbeforeunload = () => 'Stay'; show('/answered')"),
        "/header": shell("show()", **{"X-Robots-Tag": "noindex"}),
        "/posts": shell("fetch('/query', {method: 'POST', body: '/posted'}).then(r => r.text()).then(show)"),
    }
    site = serve({"/": page(*routes), **routes, "/query": lambda request: plain(request.body), "*": lambda _: page()})
    site.routes["/work.js"] = script("setTimeout(() => postMessage('/from-worker'), 700)")
    report = crawler.build(site.url)
    assert reasons(report) == {"/moves": "redirect", "/header": "noindex"}
    found = {"/after-timer", "/from-worker", "/in-shadow", "/moved", "/after-reload", "/answered", "/posted"}
    assert set(listed()) - set(routes) == {"/", *found}


def test_a_script_that_has_moved_imports_from_its_new_address(serve):
    anyone = {"Content-Type": "text/javascript", "Access-Control-Allow-Origin": "*"}
    modules = {"/v2/lib.js": "export {default} from './link.js'", "/v2/link.js": "export default '/from-cdn'"}
    cdn = serve({"/lib": redirect("/v2/lib.js")} | {path: Reply(code, 200, anyone) for path, code in modules.items()})
    app = f"import near from './link.js'; import far from '{cdn.url}/lib'; show(near, far, await late())"
    site = serve(
        {
            "/": shell("", "<script src=/classic.js></script><script type=module src=/app.js></script>"),
            "/app.js": redirect("/v1/app.js"),
            "/v1/app.js": script(app),
            "/v1/link.js": script("export default '/from-module'"),
            "/classic.js": redirect("/v3/classic.js"),
            "/v3/classic.js": script("window.late = async () => (await import('./link.js')).default"),
            "/v3/link.js": script("export default '/from-classic'"),
            **{f"/from-{place}": page() for place in ("cdn", "module", "classic")},
        }
    )
    assert crawl(site) == {"/", "/from-cdn", "/from-module", "/from-classic"}
    assert len(site.paths) == len(set(site.paths))


def test_always_finds_added_links_and_heeds_a_noindex_that_a_script_removes(serve):
    adds = "<script>onload = () => document.body.innerHTML += '<a href=/added>link</a>'</script>"
    unsays = "<meta name=robots content=noindex><script>document.querySelector('meta').remove()</script>"
    site = serve(
        {
            "/": page("/unsaid", "/app", head=adds),
            "/added": page(),
            "/unsaid": page(head=unsays),
            "/app": shell("show()", unsays),
        }
    )
    report = crawler.build(site.url, render="always")
    assert set(listed()) == {"/", "/added"}
    assert reasons(report) == {"/unsaid": "noindex", "/app": "noindex"}


def test_a_shell_that_a_worker_process_read_is_fetched_again(serve, monkeypatch):
    monkeypatch.setattr(Renderer, "read", Visitor.read)  # which is what a worker runs
    site = serve({"/": shell("show('/a')"), "/a": page()})
    assert crawl(site) == {"/", "/a"}
    assert site.paths.count("/") == 2


def test_from_night_to_night(serve):
    def home(request):
        return Reply(status=304) if request.headers["If-None-Match"] else shell(from_data("/data"), ETag='"1"')

    site = serve({"/": page("/app"), "/app": home, "/data": plain('["/a"]'), "/a": page(), "/b": page()})
    report = crawler.build(site.url, browser=sys.executable)  # a program, but no browser
    assert set(listed()) == {"/", "/app"}
    assert any("there is no browser" in note for note in report.summary.notes)
    assert crawl(site) == {"/", "/app", "/a"}
    site.routes["/data"] = plain('["/a", "/b"]')
    everything = {"/", "/app", "/a", "/b"}
    assert crawl(site) == everything
    site.routes["/data"] = plain("Down", 500)
    assert crawl(site, retries=0, force=True) == everything
    assert crawl(site, browser=sys.executable, force=True) == everything


def test_a_bad_page_costs_only_itself(serve, monkeypatch):
    monkeypatch.setattr("crawler.render.chromium.MAX_TABS", 1)  # a page that hangs takes a core from the other
    routes = {"/hangs": shell("while (true);"), "/waits": shell("show('/b'); fetch('/slow')")}
    site = serve({"/": page(*routes), **routes, "/slow": SILENCE, "/b": page()})
    report = crawler.build(site.url, timeout=3)
    assert set(listed()) == {"/", "/waits", "/b"}
    assert reasons(report) == {"/hangs": "unreachable"}


def test_the_sites_rules_hold_for_the_browser(serve, monkeypatch):
    turns, sent = defaultdict(list), Pace.sent  # when each host's requests left: they arrive when the machine lets them
    monkeypatch.setattr(Pace, "sent", lambda pace, now: turns[pace].append(now) or sent(pace, now))
    other = serve({"/lib.js": script("window.lib = '/a'"), "/private": plain("/leaked")})
    head = """<script src="/lib.js"></script><script src="/hidden/x.js"></script><script src="/detour.js"></script>
        <style>@font-face { font-family: f; src: url(/font.woff2) } p { font-family: f }</style>"""
    code = f"""show(lib); root.innerHTML += '<img src=/photo.jpg><video src=/film.mp4 autoplay></video>';
        fetch('/item', {{method: 'DELETE'}}); fetch('/data');
        fetch('{other.url}/private').then(reply => reply.text()).then(show)"""
    site = serve(
        {
            "/robots.txt": plain("User-agent: *\nDisallow: /hidden"),
            "/": shell(code, head, **{"Set-Cookie": "visit=1"}),
            "/lib.js": redirect(f"{other.url}/lib.js"),
            "/detour.js": redirect("/hidden/y.js"),
            "/a": page(),
        }
    )
    assert crawl(site, user="ann:secret", rate=5) == {"/", "/a"}
    assert set(filterfalse(is_made_up, site.paths)) == {"/", "/a", "/data", "/detour.js", "/lib.js", "/robots.txt"}
    assert all(request.headers["Authorization"] for request in site.requests)
    cookies = {request.path: request.headers["Cookie"] for request in site.requests}
    assert (cookies["/data"], cookies["/a"]) == ("visit=1", None)
    own_turns = max(turns.values(), key=len)
    assert len(own_turns) >= len(site.requests)
    assert all(later - earlier > 0.199 for earlier, later in pairwise(own_turns))
    assert sorted(other.paths) == ["/lib.js", "/private"]
    assert not any(request.headers["Authorization"] or request.headers["Cookie"] for request in other.requests)


def test_the_browser_connects_to_nothing(serve):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*tcp.getsockname())
        head = "".join(f'<link rel="{rel}" href="http://{address}/">' for rel in ("preconnect", "prefetch"))
        code = f"""new WebSocket('ws://{address}'); open('http://{address}'); navigator.sendBeacon('http://{address}');
            navigator.serviceWorker.register('/worker.js');
            const peer = new RTCPeerConnection({{iceServers: [{{urls: 'stun:127.0.0.1:{udp.getsockname()[1]}'}}]}});
            peer.createDataChannel('d'); peer.setLocalDescription();
            setTimeout(() => {{ show('/a'); root.innerHTML += '<iframe src="http://{address}"></iframe>' }}, 500)"""
        site = serve({"/": shell(code, head), "/a": page()})
        assert crawl(site) == {"/", "/a"}
        assert select.select([tcp, udp], [], [], 0)[0] == []
        assert "/worker.js" not in site.paths


def test_a_start_page_whose_script_is_forbidden_says_so(serve):
    site = serve(app() | {"/robots.txt": plain("User-agent: *\nDisallow: /app.js")})
    with pytest.raises(UntrustedResultError, match=r"app\.js failed: robots\.txt forbids it"):
        crawler.build(site.url)


@pytest.mark.parametrize(("routes", "when"), [(app(), "auto"), ({"/": page()}, "always")])
def test_without_playwright_the_error_says_how_to_get_it(serve, monkeypatch, routes, when):
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    with pytest.raises(UntrustedResultError, match=r'your clone .* pip install "\.\[render]"'):
        crawler.build(serve(routes).url, render=when, force=True)


def test_without_chromium_a_shell_is_exit_4(serve, tmp_path):
    result = cli(serve(app()).url, env=os.environ | {"PATH": "", "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)})
    assert result.returncode == 4
    assert "playwright install chromium" in result.stderr
    assert not (tmp_path / "sitemap.xml").exists()


def test_never_refuses_a_start_page_that_is_a_shell(serve):
    site = serve(app())
    with pytest.raises(UntrustedResultError, match="empty until JavaScript runs"):
        crawler.build(site.url, render="never")
    assert "/app.js" not in site.paths
