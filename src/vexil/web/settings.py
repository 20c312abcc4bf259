"""Django's settings. `vexil serve` passes its flags in as environment variables."""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from vexil.club.database import database_at
from vexil.formats.language import LANGUAGES as _LANGUAGES
from vexil.formats.writing.templates import folders

VEXIL_DATA = Path(os.environ.get("VEXIL_DATA", "vexil-data"))
VEXIL_DEMO = bool(os.environ.get("VEXIL_DEMO"))
# Every link that leaves the site starts with this, never with a request's Host header.
VEXIL_ADDRESS = os.environ.get("VEXIL_ADDRESS", "http://127.0.0.1:8000")

_key_file = VEXIL_DATA / "secret-key"
SECRET_KEY = os.environ.get("VEXIL_SECRET_KEY") or (
    _key_file.read_text().strip() if _key_file.exists() else secrets.token_hex(32)
)
DEBUG = False
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [VEXIL_ADDRESS]
CSRF_FAILURE_VIEW = "vexil.web.pages.errors.expired_form"
if VEXIL_ADDRESS.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = VEXIL_ADDRESS.removeprefix("https://")
    # Short, so that a club can change its mind; and for this host alone, since its forum may be plain http.
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_ENGINE = "vexil.club.people.sessions"
SESSION_COOKIE_NAME = "vexil_session"
CSRF_COOKIE_NAME = "vexil_csrf"
# A campaign lasts a year, and nobody can mail a forgotten password.
SESSION_COOKIE_AGE = 400 * 24 * 3600

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
    "vexil.club",
]
MIDDLEWARE = [
    "vexil.web.middleware.assume_https",
    "django.middleware.security.SecurityMiddleware",
    "vexil.web.middleware.Guard",
    "vexil.web.static_files.StaticFiles",
    "vexil.web.compression.compress",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "vexil.web.visitors.FairShare",
    "vexil.web.middleware.adopt_language",
    "vexil.web.repeats.ActOnce",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "vexil.web.urls"
AUTH_USER_MODEL = "club.Member"
# Only for the API's own page; ours are drawn by `formats.templates`.
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]

DATABASES = {"default": database_at(os.environ.get("VEXIL_DATABASE_URL", ""), VEXIL_DATA)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_TZ = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGE_COOKIE_NAME = "vexil_language"
LANGUAGES = list(_LANGUAGES.items())

STATIC_URL = "/static/"
STATICFILES_DIRS = folders("static")
WHITENOISE_USE_FINDERS = True

# A setup form for a large battle has many fields.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 8_000_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
