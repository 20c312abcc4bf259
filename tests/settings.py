"""The app's own settings, on a database file that threads can share, with passwords that hash fast."""

import atexit
import shutil
import tempfile
from pathlib import Path

from vexil.club.database import database_at
from vexil.web.settings import *  # noqa: F403

_folder = tempfile.mkdtemp(prefix="vexil-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Never the database that the environment names: it may be a real club's.
DATABASES = {"default": database_at("", Path(_folder))}
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
VEXIL_DEMO = True
