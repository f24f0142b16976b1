"""Changes the shop through its own models. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime

import django
from django.apps import apps
from django.core.management import call_command

django.setup()
Category, Product = (apps.get_model("shop", name) for name in ("Category", "Product"))
PRODUCTS_ON_A_PAGE = 12


def setup():
    call_command("migrate", verbosity=0)
    apps.get_model("sites.Site").objects.update_or_create(pk=1, defaults={"domain": "127.0.0.1"})
    Category.objects.create(title="Shop", content="<p>All that we make at the old mill.</p>")


def save(article):
    top = Category.objects.get(title="Shop")
    category, _ = Category.objects.get_or_create(title=article["section"].title(), parent=top)
    text = "".join(f"<p>{paragraph}</p>" for paragraph in article["paragraphs"])
    product, new = Product.objects.update_or_create(
        title=article["title"], defaults={"content": text, "available": True}
    )
    if new:
        product.categories.add(category)
        product.variations.create(default=True, unit_price=article["price"], num_in_stock=article["number"] % 9)
        product.copy_default_variation()
        time = datetime.fromtimestamp(article["time"], UTC)
        Product.objects.filter(pk=product.pk).update(created=time, updated=time, publish_date=time, date_added=time)
    return [product.get_absolute_url(), *lists(category)]


def lists(category):
    first, later = category.get_absolute_url(), range(2, (category.products.count() - 1) // PRODUCTS_ON_A_PAGE + 2)
    return [first, *(f"{first}?page={number}" for number in later)]


def pages():
    listed = (url for category in Category.objects.all() for url in lists(category))
    return ["/", *listed, *(product.get_absolute_url() for product in Product.objects.all())]


verbs = {"setup": setup, "save": lambda: [save(article) for article in json.load(sys.stdin)], "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
