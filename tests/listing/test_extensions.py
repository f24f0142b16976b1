"""Images, videos and hreflang, from a site's markup to the sitemap."""

import json
from datetime import date
from itertools import filterfalse

import pytest

import crawler
from crawler import Alternate, Video
from crawler.parse.videos import seconds_of
from tests.support.conforming import conforming
from tests.support.running import cli, findings, target_of
from tests.support.site import Reply, is_made_up, page, plain

PUBLIC = "https://www.example.com"

PICTURES = {
    '<img src="a.jpg?w=2&amp;utm_source=x&sig=a%2Fb"><img src="a.jpg?w=2&utm_source=x&sig=a%2Fb">': [
        "/a.jpg?w=2&utm_source=x&sig=a%2Fb"
    ],
    '<img src="/my photo é[1].jpg">': ["/my%20photo%20%C3%A9%5B1%5D.jpg"],
    '<img src="//cdn.example/a.jpg">': ["http://cdn.example/a.jpg"],
    '<img src="/a.jpg" srcset="/s.jpg 1x, /l.jpg 2x">': ["/a.jpg"],
    '<img srcset="/w_400,h_300/a.jpg 400w,/w_1200,h_900/a.jpg 1200w, /w_800,h_600/a.jpg 800w">': [
        "/w_1200,h_900/a.jpg"
    ],
    '<img srcset="/a.jpg, /b.jpg 1.5x">': ["/b.jpg"],
    '<picture><source srcset="/a.avif"><source srcset="/a.webp"><img src="/a.jpg"></picture>': ["/a.jpg"],
    '<picture><source data-srcset="/a.webp 9w"><img src="/dot.gif"></picture>': ["/a.webp"],
    '<img src="/dot.gif" data-src="/a.jpg"><img src="/dot.gif" data-lazy-src="/b.jpg">': ["/a.jpg", "/b.jpg"],
    '<img src="data:image/gif;base64,R0lG" srcset="data:image/gif;base64,R0lG 9w, /a.jpg 1w">': ["/a.jpg"],
    '<img data-src="/s.jpg" data-srcset="/l.jpg 2x"><noscript><img src="/l.jpg"></noscript>': ["/s.jpg"],
    '<img src="/img/placeholder.png" data-unknown="x"><noscript><img src="/a.jpg"></noscript>': ["/a.jpg"],
    '<img src="/t.gif" width="1" height="1"><noscript><img src="//f.example/tr?id=1"></noscript>': [],
    '<img src="/icons/cart.svg"><img src="/ok.png" width="16"><img class="avatar" src="/u.png">': [],
    '<img src="/silicon.jpg"><img src="/icon-of-kazan.jpg" width="900"><img src="/pixel-8.jpg">': [
        "/silicon.jpg",
        "/icon-of-kazan.jpg",
        "/pixel-8.jpg",
    ],
    '<img src=""><img src><img src="#"><img src="http://[bad"><img src="blob:x"><img src="{{ photo }}">': [],
    f'<img src="/{"x" * 3000}.jpg"><img src="http://a*b/c.jpg">': [],
    '<nav class="sidebar"><a href="/"><img src="/brand.png"></a></nav><main><img src="/a.jpg"></main>': ["/a.jpg"],
    '<header><img src="/Logo.png"><img src="/hero.jpg"></header><footer><img src="/seal.png"></footer>': ["/hero.jpg"],
    '<aside><img src="/ad.jpg"></aside><article><aside><img src="/map.jpg"></aside></article>': ["/map.jpg"],
    '<img src="/private/a.jpg"><img src="//cdn.example/private/a.jpg">': ["http://cdn.example/private/a.jpg"],
    '<meta name="robots" content="noimageindex"><img src="/a.jpg">': [],
}


def json_ld(content):
    return f'<script type="application/ld+json">{json.dumps(content)}</script>'


def meta(**properties):
    return "".join(f'<meta property="{name.replace("__", ":")}" content="{text}">' for name, text in properties.items())


def video_object(**changes):
    described = {"name": "Tea", "description": "How to", "thumbnailUrl": "/t.jpg", "contentUrl": "/v.mp4"}
    return {"@type": "VideoObject", **described, **changes}


def entries():
    return {target_of(entry.loc): entry for entry in conforming()}


def test_each_real_picture_is_listed_once(serve):
    pages = {f"/{number}": page(text=markup) for number, markup in enumerate(PICTURES)}
    site = serve({"/": page(*pages), "/robots.txt": plain("User-agent: *\nDisallow: /private/"), **pages})
    assert cli(site.url, "--images", "--base-url", PUBLIC).returncode == 0
    found = entries()
    images = [[image.removeprefix(PUBLIC) for image in found[path].images] for path in pages]
    assert dict(zip(PICTURES, images, strict=True)) == PICTURES
    assert set(filterfalse(is_made_up, site.paths)) == {"/", "/robots.txt", *pages}


def test_a_gallery_is_cut_at_a_thousand_images(serve):
    site = serve({"/": page(text="".join(f'<img src="/{number}.jpg">' for number in range(1200)))})
    crawler.build(site.url, images=True)
    assert entries()["/"].images == tuple(f"{site.url}/{number}.jpg" for number in range(1000))


def test_media_are_read_when_first_wanted_and_survive_a_304(serve):
    html = page(text='<img src="/a.jpg">', head=json_ld(video_object()))
    site = serve(
        {"/": lambda r: Reply(status=304) if r.headers["If-None-Match"] else Reply(html, 200, {"ETag": '"1"'})}
    )
    crawler.build(site.url)
    assert entries()["/"] == crawler.Entry(f"{site.url}/")
    assert crawler.build(site.url, images=True, videos=True).summary.written
    assert not crawler.build(site.url, images=True, videos=True).summary.written
    assert site.requests[-1].status == 304
    assert (len(entries()["/"].images), len(entries()["/"].videos)) == (1, 1)


def tea(**changes):
    fields = {"thumbnail_loc": f"{PUBLIC}/t.jpg", "title": "Tea", "description": "How to"}
    return Video(**fields | {"content_loc": f"{PUBLIC}/v.mp4"} | changes)


EMBED = "https://tube.example/embed/1"
VIDEOS = {
    "nested": (
        json_ld({"@graph": [{"@type": "Recipe", "video": [video_object(duration="PT1M5S", uploadDate="2020-02-03")]}]}),
        [tea(duration_seconds=65, publication_date=date(2020, 2, 3))],
    ),
    "other-shapes": (
        json_ld(
            video_object(thumbnailUrl=[{"url": "/t.jpg"}], name=" Tea\ud800\x00", description="<p>How&nbsp;to</p>")
        ),
        [tea()],
    ),
    "too-long": (
        json_ld(video_object(name="n" * 200, description="d" * 9000, duration="PT9H")),
        [tea(title="n" * 99 + "…", description="d" * 2047 + "…")],
    ),
    "no-real-date": (json_ld(video_object(uploadDate="0001-01-01T00:00:00+01:00")), [tea()]),
    "element": (
        '<meta name="description" content="How to"><video poster="t.jpg"><source src="v.mp4"><source src="v.webm">',
        [tea(title="A page")],
    ),
    "figure": (
        '<figure><video title="Tea" poster="t.jpg" src="v.mp4"></video><figcaption>How to</figcaption></figure>',
        [tea()],
    ),
    "open-graph": (
        meta(og__video=EMBED, og__image="/t.jpg", og__title="Tea", og__description="How to", video__duration=9),
        [tea(content_loc=None, player_loc=EMBED, duration_seconds=9)],
    ),
    "own-thumbnail": (
        meta(og__video="/v.mp4", og__image="/logo.jpg", og__video__image="/t.jpg", og__description="How to"),
        [tea(title="A page")],
    ),
    "player-as-file": (json_ld(video_object(contentUrl=EMBED)), [tea(content_loc=None, player_loc=EMBED)]),
    "all-three": (
        json_ld(video_object(thumbnailUrl=None))
        + meta(og__video=EMBED, og__title="Tea", og__image="/card.jpg")
        + '<video poster="/t.jpg"><source src="/v.webm"><source src="/v.mp4"></video>',
        [tea(player_loc=EMBED)],
    ),
    "two-with-one-poster": (
        json_ld([video_object(), video_object(contentUrl="/w.mp4")]),
        [tea(), tea(content_loc=f"{PUBLIC}/w.mp4")],
    ),
    "background": ('<video autoplay muted loop src="/v.mp4"></video><video></video>', []),
    "broken-json": ('<script type="application/ld+json">{"@type": "VideoObject",</script>', []),
    "lacks-thumbnail": (json_ld([video_object(contentUrl="/w.mp4", thumbnailUrl=""), video_object()]), [tea()]),
    "lacks-description": ('<video poster="/t.jpg" src="/v.mp4"></video>', []),
    "lacks-a-source": (json_ld(video_object(contentUrl="/lacks-a-source#play")), []),
}


def test_videos_are_merged_and_the_incomplete_are_reported(serve):
    pages = {f"/{name}": page(text=markup) for name, (markup, _) in VIDEOS.items()}
    report = crawler.build(serve({"/": page(*pages), **pages}).url, videos=True, base_url=PUBLIC)
    found = entries()
    assert {name: list(found[f"/{name}"].videos) for name in VIDEOS} == {name: v for name, (_, v) in VIDEOS.items()}
    assert findings(report, "invalid-video") == ["/lacks-thumbnail", "/lacks-description", "/lacks-a-source"]


def test_an_incomplete_video_is_named_and_fails_no_build(serve):
    done = cli(serve({"/": page(text='<video src="/v.mp4"></video>')}).url, "--videos")
    assert done.returncode == 0
    assert "/v.mp4 was left out: it has no thumbnail and no description" in done.stderr


@pytest.mark.parametrize(
    ("duration", "seconds"),
    {
        "PT1H2M3S": 3723,
        "P0Y0M0DT0H1M30.6S": 91,
        "PT90M": 5400,
        "1:02:03": 3723,
        "2:03": 123,
        "45": 45,
        "P": 0,
        "x": 0,
    }.items(),
)
def test_durations(duration, seconds):
    assert seconds_of(duration) == seconds


def test_alternates_come_from_markup_and_headers_in_public_form(serve):
    english = '<link rel="alternate" hreflang="en" href="/"><link rel="alternate" hreflang="fr" href="thé">'
    french = {"Link": '</>; rel="alternate"; hreflang="en", </th%C3%A9>; rel=alternate; hreflang=fr'}
    abroad = '<link rel="alternate" hreflang="de-AT" href="https://example.at/?a=1&amp;b=2">'
    site = serve({"/": page(head=english + abroad), "/th%C3%A9": Reply(page(), headers=french)})
    assert cli(site.url, "--hreflang", "--base-url", f"{PUBLIC}/shop/").returncode == 0
    both = Alternate("en", f"{PUBLIC}/shop/"), Alternate("fr", f"{PUBLIC}/shop/th%C3%A9")
    assert {path: entry.alternates for path, entry in entries().items()} == {
        "/shop/": (*both, Alternate("de-AT", "https://example.at/?a=1&b=2")),
        "/shop/th%C3%A9": both,
    }


def test_alternates_make_a_sitemap_split_by_bytes(serve, tmp_path):
    languages = "en fr de es it nl pl pt sv".split()

    def translated(request):
        story = request.path.rpartition("/")[2]
        links = (f'<link rel="alternate" hreflang="{code}" href="/{code}/{story}">' for code in languages)
        return page(head="".join(links)) if story.isdigit() else None

    site = serve({"/": page("/en/1", "/en/2", "/en/3"), "*": translated})
    assert cli(site.url, "--hreflang", "--base-url", PUBLIC, "--max-bytes-per-file", 5000).returncode == 0
    sizes = [part.stat().st_size for part in tmp_path.glob("sitemap-*.xml")]
    assert len(sizes) > 3
    assert max(sizes) <= 5000
    assert [len(entry.alternates) for entry in entries().values()] == [0] + [9] * 27


@pytest.mark.parametrize(
    ("agent", "images", "videos"), [("Googlebot", 1, 1), ("Googlebot-Image", 1, 2), ("Googlebot-Video", 2, 1)]
)
def test_media_that_google_may_not_fetch_are_left_out(serve, agent, images, videos):
    folders = ("open", "shut")
    clips = [video_object(name=name, contentUrl=f"/{name}/a.mp4", thumbnailUrl=f"/{name}.jpg") for name in folders]
    home = page(text="".join(f'<img src="/{name}/a.jpg">' for name in folders), head=json_ld(clips))
    site = serve({"/": home, "/robots.txt": plain(f"User-agent: {agent}\nDisallow: /shut/")})
    crawler.build(site.url, images=True, videos=True)
    assert (len(entries()["/"].images), len(entries()["/"].videos)) == (images, videos)


@pytest.mark.parametrize(("agent", "videos"), [("Googlebot-Image", 0), ("Googlebot-Video", 1)])
def test_a_thumbnail_is_held_to_the_rules_for_images(serve, agent, videos):
    home = page(head=json_ld(video_object(thumbnailUrl="/shut/t.jpg")))
    site = serve({"/": home, "/robots.txt": plain(f"User-agent: {agent}\nDisallow: /shut/")})
    crawler.build(site.url, videos=True)
    assert len(entries()["/"].videos) == videos


def test_a_videos_own_open_graph_image_comes_before_the_pages(serve):
    tags = {"image": "/page.jpg", "video": "/clip.mp4", "video:image": "/clip.jpg", "description": "A clip"}
    head = "".join(f'<meta property="og:{name}" content="{value}">' for name, value in tags.items())
    site = serve({"/": page(head=head)})
    crawler.build(site.url, videos=True)
    assert [video.thumbnail_loc for video in entries()["/"].videos] == [f"{site.url}/clip.jpg"]
