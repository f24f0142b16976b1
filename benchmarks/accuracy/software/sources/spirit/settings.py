"""The project that Spirit makes, with what it leaves to the owner."""

from mill.settings.base import *  # noqa: F403

SECRET_KEY = "only on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ST_SITE_URL = "http://127.0.0.1/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/srv/forum.sqlite3"}}
