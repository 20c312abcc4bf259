"""What a server loads in its first seconds, loaded once so that `WarmServer` can fork from it.

Only the fork server imports this. It ends by unsetting Django's settings, which each server reads for itself.
"""

import atexit
import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path

gc.disable()
EMPTY_CLUB = Path(tempfile.mkdtemp(prefix="vexil-tests-"))
atexit.register(shutil.rmtree, EMPTY_CLUB, ignore_errors=True)


def _load():
    import django

    for name in [name for name in os.environ if name.startswith("VEXIL_")]:
        del os.environ[name]
    os.environ |= {"DJANGO_SETTINGS_MODULE": "vexil.web.settings", "VEXIL_DATA": str(EMPTY_CLUB)}
    django.setup()

    from django.contrib.auth.hashers import PBKDF2PasswordHasher

    import vexil.cli
    import vexil.web.server
    import vexil.web.urls  # noqa: F401
    from vexil import catalogue
    from vexil.club import database
    from vexil.club.operations import schema
    from vexil.formats.reading.gamefile import GameFile
    from vexil.web.responses import page_environment

    PBKDF2PasswordHasher.iterations = 1000
    with database.reshaping():
        schema.migrate(schema.known())
    for template in page_environment().list_templates():
        page_environment().get_template(template)
    # A model's schema is built on its first use.
    for ruleset in catalogue.rulesets():
        GameFile.read(catalogue.folder(ruleset) / "demo.yaml").play(secret=b"warm").game.snapshot()


def _forget_settings():
    from django.conf import settings
    from django.db import connections
    from django.utils.functional import empty

    connections.close_all()
    del connections["default"], connections.settings, sys.modules["vexil.web.settings"]
    connections._settings, settings._wrapped = None, empty


_load()
_forget_settings()
gc.freeze()
