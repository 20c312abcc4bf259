"""The app's own settings, on a database file that threads can share, with passwords that hash fast."""

import atexit
import shutil
import tempfile

from vexil.web.settings import *  # noqa: F403
from vexil.web.settings import DATABASES

_folder = tempfile.mkdtemp(prefix="vexil-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
DATABASES["default"]["NAME"] = f"{_folder}/unused.sqlite3"
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
VEXIL_DEMO = True
