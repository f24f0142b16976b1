"""Oscar's URLs, with Django's sitemap of the products and categories."""

import django
from django.apps import apps
from django.contrib.sitemaps import GenericSitemap, views
from django.urls import include, path

django.setup()
Product, Category = (apps.get_model("catalogue", name) for name in ("Product", "Category"))
sitemaps = {
    "products": GenericSitemap({"queryset": Product.objects.all(), "date_field": "date_updated"}),
    "categories": GenericSitemap({"queryset": Category.objects.all()}),
}
urlpatterns = [
    path("sitemap.xml", views.sitemap, {"sitemaps": sitemaps}),
    path("", include(apps.get_app_config("oscar").urls[0])),
]
