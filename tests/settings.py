"""The real settings, on a scratch data folder and never on the developer's own services."""

import atexit
import gc
import logging
import os
import shutil
import tempfile

for name in [n for n in os.environ if n.startswith("MINI101_")] + ["DATABASE_URL", "REDIS_URL"]:
    os.environ.pop(name, None)
os.environ["MINI101_DATA"] = tempfile.mkdtemp(prefix="mini101-tests-")
atexit.register(shutil.rmtree, os.environ["MINI101_DATA"], ignore_errors=True)
gc.set_threshold(10_000)  # as in a command
# Playwright keeps an event loop running in the tests' own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PACK_SECONDS = 24 * 3600  # Or a thread would pack one test's match during another.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}  # noqa: F405
logging.getLogger("httpx").setLevel(logging.WARNING)
