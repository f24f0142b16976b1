"""What django-machina asks a new forum to set."""

import machina

SECRET_KEY = "only on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "machina.urls"
USE_TZ, TIME_ZONE = True, "UTC"
STATIC_URL, STATICFILES_DIRS = "/static/", [machina.MACHINA_MAIN_STATIC_DIR]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
_DJANGO = "admin auth contenttypes messages sessions staticfiles"
_PARTS = "conversation conversation.forum_attachments conversation.forum_polls feeds member moderation permission"
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in _DJANGO.split()),
    *("haystack", "mptt", "widget_tweaks", "machina", "machina.apps.forum"),
    *(f"machina.apps.forum_{name}" for name in (*_PARTS.split(), "search", "tracking")),
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/srv/forum.sqlite3"}}
_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES = {"default": _MEMORY, "machina_attachments": _MEMORY}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "machina.apps.forum_permission.middleware.ForumPermissionMiddleware",
]
_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "machina.core.context_processors.metadata",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": ["/srv/templates", machina.MACHINA_MAIN_TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _PROCESSORS},
    }
]
