"""django-cas-server on loopback. Arguments: folder, port, service pattern, password, user names."""
import sys
import types

import django
from django.conf import settings

folder, port, pattern, password, *names = sys.argv[1:]
urls = sys.modules["cas_urls"] = types.ModuleType("cas_urls")

settings.configure(
    SECRET_KEY="for tests only",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF="cas_urls",
    STATIC_URL="/static/",
    USE_TZ=True,
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/cas.db"}},
    INSTALLED_APPS=[
        *(f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")),
        "cas_server",
    ],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    # Its pages would otherwise load styles from the internet, and it would look there for updates.
    CAS_COMPONENT_URLS=dict.fromkeys(
        "bootstrap3_css bootstrap3_js html5shiv respond bootstrap4_css bootstrap4_js jquery".split(),
        "data:,",
    ),
    CAS_NEW_VERSION_HTML_WARNING=False,
)
django.setup()

from cas_server.models import ReplaceAttributName, ServicePattern
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import include, path

urls.urlpatterns = [path("cas/", include("cas_server.urls", namespace="cas_server"))]
call_command("migrate", verbosity=0)
service = ServicePattern.objects.create(name="portal", pattern=pattern, single_log_out=True)
ReplaceAttributName.objects.create(service_pattern=service, name="email")
for name in names:
    User.objects.create_user(name, f"{name}@corp.test", password)
call_command("runserver", f"127.0.0.1:{port}", use_reloader=False)
