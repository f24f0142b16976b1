"""Oscar's URLs, with Django's sitemap of the products and categories."""

from django.apps import apps
from django.contrib.sitemaps import GenericSitemap, views
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

application = get_wsgi_application()
Product, Category = (apps.get_model("catalogue", name) for name in ("Product", "Category"))
sitemaps = {
    "products": GenericSitemap({"queryset": Product.objects.all(), "date_field": "date_updated"}),
    "categories": GenericSitemap({"queryset": Category.objects.all()}),
}
urlpatterns = [
    path("sitemap.xml", views.sitemap, {"sitemaps": sitemaps}),
    path("", include(apps.get_app_config("oscar").urls[0])),
]
