"""The yardstick of `bench_load`: a Django view that inserts one row, with Vexil's server settings."""

import sys

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import path
from granian import Granian

from vexil.web import server
from vexil.web.settings import DATABASES

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["*"], DATABASES=DATABASES, SECRET_KEY="bench")


application = get_wsgi_application()


class Row(models.Model):
    body = models.BinaryField()

    class Meta:
        app_label = "bare"


def insert(request: HttpRequest) -> HttpResponse:
    Row.objects.create(body=request.body)
    return HttpResponse("ok")


urlpatterns = [path("", insert), path("healthz", lambda request: HttpResponse("ok"))]

if __name__ == "__main__":
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    connection.close()
    Granian(
        "__main__:application",
        port=int(sys.argv[1]),
        interface="wsgi",
        blocking_threads=server.MOST_HANDLED,
        log_enabled=False,
    ).serve()
