"""Photologue's URLs, and its pictures."""

from django.urls import include, path
from django.views.static import serve

urlpatterns = [path("media/<path:path>", serve, {"document_root": "/srv/media"}), path("", include("photologue.urls"))]
