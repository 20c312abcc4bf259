"""The yardstick of `bench_load`: a Django view that inserts one row, with Vexil's server settings."""

import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path
from granian import Granian

from vexil.web import server
from vexil.web.settings import DATABASES

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], DATABASES=DATABASES, SECRET_KEY="bench")


def insert(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO bare (body) VALUES (%s)", [request.body])
    return HttpResponse("ok")


urlpatterns = [path("", insert), path("healthz", lambda request: HttpResponse("ok"))]
application = get_wsgi_application()

if __name__ == "__main__":
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE bare (id INTEGER PRIMARY KEY, body BLOB)")
    connection.close()
    Granian(
        "__main__:application",
        port=int(sys.argv[1]),
        interface="wsgi",
        blocking_threads=server.THREADS,
        log_enabled=False,
    ).serve()
