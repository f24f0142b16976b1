"""What Photologue asks a new site to set."""

SECRET_KEY = "only on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "urls"
SITE_ID = 1
TIME_ZONE = "UTC"
STATIC_URL, MEDIA_URL, MEDIA_ROOT = "/static/", "/media/", "/srv/media"
_DJANGO = "auth contenttypes sites staticfiles"
INSTALLED_APPS = [*(f"django.contrib.{name}" for name in _DJANGO.split()), "photologue", "sortedm2m"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/srv/photos.sqlite3"}}
MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
TEMPLATES = [
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["/srv/templates"], "APP_DIRS": True}
]
