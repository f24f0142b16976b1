"""A build leaves out dead images and videos, and asks for none while no page changes."""

import pytest

import crawler
from tests.support.running import findings, target_of
from tests.support.site import Reply, page, plain

JPEG = Reply(b"\xff\xd8", headers={"Content-Type": "image/jpeg"})


def showing(*images, links=()):
    return page(*links, text=f"See {images}" + "".join(f'<img src="{image}">' for image in images))


def images():
    return {target_of(image) for entry in crawler.read_sitemap("sitemap.xml") for image in entry.images}


def files_asked_for(site, **options):
    site.requests.clear()
    crawler.build(site.url, images=True, retries=0, **options)
    return sorted(path for path in site.paths if path.endswith(".jpg"))


@pytest.fixture
def site(serve):
    return serve({"/": showing("/ok.jpg", "/gone.jpg", links=["/a"]), "/a": showing("/ok.jpg"), "/ok.jpg": JPEG})


def test_a_dead_image_stays_out_with_no_request_until_something_changes(site):
    assert files_asked_for(site) == ["/gone.jpg", "/ok.jpg"]
    assert (files_asked_for(site), images()) == ([], {"/ok.jpg"})
    assert findings(crawler.build(site.url, images=True), "broken-media") == ["/gone.jpg"]
    site.routes |= {"/a": showing("/new.jpg", "/typo.jpg"), "/new.jpg": JPEG, "/gone.jpg": JPEG}
    assert files_asked_for(site) == ["/gone.jpg", "/new.jpg", "/typo.jpg"]
    assert images() == {"/ok.jpg", "/gone.jpg", "/new.jpg"}
    site.routes["/typo.jpg"] = JPEG
    assert (len(files_asked_for(site, fresh=True)), len(images())) == (4, 4)


def test_what_is_not_known_to_be_dead_is_listed(serve, site):
    cdn = serve({})
    site.routes |= {"/a": showing("/busy.jpg", "/hot.jpg", f"{cdn.url}/far.jpg")}
    site.routes |= {"/busy.jpg": plain("", 503), "/hot.jpg": plain("", 403)}
    files_asked_for(site)
    assert (images(), cdn.paths) == ({"/ok.jpg", "/busy.jpg", "/hot.jpg", "/far.jpg"}, [])


def test_a_site_that_shows_us_none_of_its_images_keeps_them(site):
    del site.routes["/ok.jpg"]
    files_asked_for(site)
    assert images() == {"/ok.jpg", "/gone.jpg"}


def test_a_staging_copy_is_not_asked(site):
    assert (files_asked_for(site, base_url="https://example.com"), images()) == ([], {"/ok.jpg", "/gone.jpg"})


def test_an_audit_writes_the_same(site):
    crawler.audit(site.url, images=True, output="sitemap.xml")
    assert images() == {"/ok.jpg"}


def test_a_video_needs_its_thumbnail_and_its_file(site):
    clips = [("/ok.jpg", "/ok.mp4"), ("/gone.jpg", "/other.mp4"), ("/ok.jpg", "/gone.mp4")]
    markup = "".join(f'<video poster="{poster}" src="{file}" title="Tea"></video>' for poster, file in clips)
    site.routes |= {"/a": page(text=markup, head='<meta name="description" content="How to">')}
    site.routes |= dict.fromkeys(["/ok.mp4", "/other.mp4"], Reply(b"film", headers={"Content-Type": "video/mp4"}))
    crawler.build(site.url, videos=True)
    videos = [video for entry in crawler.read_sitemap("sitemap.xml") for video in entry.videos]
    assert [target_of(video.content_loc) for video in videos] == ["/ok.mp4"]
