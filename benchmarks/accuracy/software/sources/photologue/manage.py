"""Changes the gallery through its own models. See Managed in base.py."""

import io
import json
import sys
from datetime import UTC, datetime

import django
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.management import call_command
from PIL import Image

django.setup()
Gallery, Photo = (apps.get_model("photologue", name) for name in ("Gallery", "Photo"))
PHOTOS_ON_A_PAGE = 20


def setup():
    call_command("migrate", verbosity=0)


def save(article):
    """Every second photo has no caption."""
    time, name = datetime.fromtimestamp(article["time"], UTC), f"{article['section']} {article['number'] // 30 + 1}"
    about = {
        "slug": name.replace(" ", "-"),
        "description": f"Pictures of the {article['section']}.",
        "date_added": time,
    }
    gallery, _ = Gallery.objects.get_or_create(title=name.title(), defaults=about)
    caption = article["paragraphs"][0].partition(".")[0] if article["number"] % 2 else ""
    before = gallery.photos.last()
    if not Photo.objects.filter(slug=article["slug"]).update(caption=caption):
        picture = io.BytesIO()
        Image.new("RGB", (640, 480), (article["price"], article["number"], 90)).save(picture, "JPEG")
        image = ContentFile(picture.getvalue(), f"{article['slug']}.jpg")
        facts = {"title": article["title"], "slug": article["slug"], "caption": caption, "date_added": time}
        gallery.photos.add(Photo.objects.create(image=image, **facts))
    shown = [Photo.objects.get(slug=article["slug"]), gallery, *filter(None, [before])]
    return [*(page.get_absolute_url() for page in shown), *lists()]


def lists():
    later = range(2, (Photo.objects.count() - 1) // PHOTOS_ON_A_PAGE + 2)
    return ["/gallery/", "/photolist/", *(f"/photolist/?page={number}" for number in later)]


def pages():
    return [*lists(), *(page.get_absolute_url() for kind in (Gallery, Photo) for page in kind.objects.all())]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
