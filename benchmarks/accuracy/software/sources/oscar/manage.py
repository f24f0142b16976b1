"""Changes the shop through its own models. See Managed in base.py."""

import json
import sys
from datetime import UTC, datetime

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from shop import Category, Product


def objects(model):
    return apps.get_model(model).objects


def setup():
    call_command("migrate", verbosity=0)
    objects("sites.Site").update(domain="127.0.0.1")
    objects("catalogue.ProductClass").create(name="Goods")
    objects("partner.Partner").create(name="The old mill")


def save(article):
    name, time = article["section"].title(), datetime.fromtimestamp(article["time"], UTC)
    category = Category.objects.filter(name=name).first() or Category.add_root(name=name)
    text = "".join(f"<p>{paragraph}</p>" for paragraph in article["paragraphs"])
    fields = {"description": text, "product_class": objects("catalogue.ProductClass").get()}
    product, new = Product.objects.update_or_create(title=article["title"], defaults=fields)
    if new:
        product.categories.add(category)
        stock = {"partner_sku": article["slug"], "price": article["price"], "num_in_stock": article["number"] % 9}
        product.stockrecords.create(partner=objects("partner.Partner").get(), **stock)
        for number, body in enumerate(article["comments"]):
            product.reviews.create(title=body[:20], body=body, score=5 - number, name=f"Buyer {number}")
        product.reviews.update(date_created=time)
        Product.objects.filter(pk=product.pk).update(date_created=time, date_updated=time)
    return [product.get_absolute_url(), *lists(category), *lists()]


def lists(category=None):
    url, products = (
        (category.get_absolute_url(), category.product_set) if category else ("/catalogue/", Product.objects)
    )
    starts = range(0, products.count(), settings.OSCAR_PRODUCTS_PER_PAGE)
    return [f"{url}?page={number}" if number > 1 else url for number, _ in enumerate(starts, 1)]


def pages():
    listed = (url for category in (None, *Category.objects.all()) for url in lists(category))
    return [*listed, *(product.get_absolute_url() for product in Product.objects.all())]


def save_all():
    shown = [save(article) for article in json.load(sys.stdin)]
    call_command("update_index", verbosity=0)  # the lists come from the search index
    return shown


verbs = {"setup": setup, "save": save_all, "pages": pages}
print(json.dumps(verbs[sys.argv[1]]()))
