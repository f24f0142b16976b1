"""What HyperKitty needs, with the ways to sign in that its example project offers. There is no Mailman behind it."""

SECRET_KEY = "only on loopback"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "urls"
SITE_ID = 1
USE_TZ, TIME_ZONE = True, "UTC"
STATIC_URL, STATIC_ROOT, COMPRESS_ENABLED = "/static/", "/srv/static", False
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.AppDirectoriesFinder", "compressor.finders.CompressorFinder"]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
LOGIN_URL, LOGOUT_URL = "account_login", "account_logout"
MAILMAN_REST_API_URL, MAILMAN_REST_API_USER, MAILMAN_REST_API_PASS = "http://127.0.0.1:8001", "none", "none"
FILTER_VHOST = False
_DJANGO = "admin auth contenttypes humanize messages sessions sites staticfiles"
INSTALLED_APPS = [
    *("hyperkitty", "django_mailman3"),
    *(f"django.contrib.{name}" for name in _DJANGO.split()),
    *("compressor", "django_extensions", "django_gravatar", "django_q", "haystack", "rest_framework"),
    *("allauth", "allauth.account", "allauth.socialaccount", "django_mailman3.lib.auth.fedora"),
    *(f"allauth.socialaccount.providers.{name}" for name in ("openid", "github", "gitlab", "google")),
]
SOCIALACCOUNT_PROVIDERS = {"openid": {"SERVERS": [{"id": "own", "name": "OpenID", "openid_url": "http://127.0.0.1:1"}]}}
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "/srv/archive.sqlite3"}}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "/srv/index"}}
Q_CLUSTER = {"orm": "default", "sync": True, "timeout": 300, "retry": 360}
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_mailman3.middleware.TimezoneMiddleware",
]
_PROCESSORS = [
    *(f"django.template.context_processors.{name}" for name in ("i18n", "request", "static", "tz")),
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django_mailman3.context_processors.common",
    "hyperkitty.context_processors.common",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": ["/srv/templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _PROCESSORS},
    }
]
