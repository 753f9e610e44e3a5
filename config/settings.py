"""Settings. All that a host may change comes from the environment: see docs/configuration.md."""

from typing import Any

import django_stubs_ext

from config import addresses, environment, identity
from config.account_settings import *  # noqa: F403
from config.api_settings import *  # noqa: F403

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
# Any quotes around a key are part of it, since without them it would log everyone out.
_key = environment.text("MINI101_SECRET_KEY") and environment.verbatim("MINI101_SECRET_KEY")
SECRET_KEY = _key or environment.secret_key(DATA_DIR)
DEBUG = False

SITE_NAME = identity.name()
SITE_CONTACT = identity.contact()

INSTALLED_APPS = [
    "config",
    "lobby",
    "game",
    "ratings",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "lobby.monitoring.metrics.MetricsMiddleware",
    "config.middleware.LeanHeadersMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.middleware.LanguageMiddleware",
    "config.middleware.AdminTimeZoneMiddleware",
    "config.errors.FaultMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "ratings.accounts.guests.activity.ActivityMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "ratings.accounts.suspended.own_suspension",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.lib.static_files.HashedStorage"},
}
# Two released names. The second is how long a file may be cached at an address with no hash.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

LANGUAGE_CODE = "tr"
LANGUAGES = [("tr", "Türkçe"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = identity.time_zone()
USE_TZ = True

# Storage: one process on SQLite, or any number on PostgreSQL and Redis.

_postgresql = addresses.database()
IS_EMBEDDED = _postgresql is None
_sqlite: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "mini101.sqlite3",
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
DATABASES = {"default": _postgresql or _sqlite}

_redis = addresses.redis()
REDIS_URL = _redis.url if _redis else ""
CACHES: dict[str, dict[str, Any]]
if _redis:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": _redis.channel_prefix},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "config.cache.RedisOrLocalCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "config.cache.LocalCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }

CELERY_BROKER_URL = _redis.broker_url if _redis else "memory://"
# Sweeps redo what is lost. Celery's own restoring kills a worker whose Redis dies during a task.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
# Each task states its name, since queued messages and the schedule below outlive a module's path.
CELERY_IMPORTS = [
    "game.fair_play.tasks",
    "game.packing.tasks",
    "game.statistics.tasks",
    "game.study.tasks",
    "lobby.chat.tasks",
    "lobby.daily.tasks",
    "lobby.invitations.tasks",
    "lobby.friends.tasks",
    "lobby.links.tasks",
    "lobby.monitoring.tasks",
    "lobby.push.tasks",
    "lobby.retention.tasks",
    "lobby.tables.tasks",
    "lobby.tournaments.tasks",
    "lobby.warm_ups.tasks",
    "ratings.accounts.tasks",
    "ratings.fair_play.tasks",
    "ratings.ledger.tasks",
    "ratings.statistics.tasks",
]
CELERY_TASK_ACKS_LATE = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_REJECT_ON_WORKER_LOST = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "config.beat:Scheduler"
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
# Without a broker, the serving process runs this schedule itself.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep-ratings": {"task": "ratings.tasks.sweep", "schedule": 15},
    # It ends breaks. Those that pile up while no worker runs are dropped.
    "sweep-tournaments": {
        "task": "lobby.tasks.sweep_tournaments",
        "schedule": 1,
        "options": {"expires": 30},
    },
    "sweep-examinations": {"task": "game.tasks.sweep_examinations", "schedule": 15},
    "prune-fair-play": {"task": "ratings.tasks.prune_fair_play", "schedule": 24 * 3600},
    "keep-periods": {"task": "ratings.tasks.keep_periods", "schedule": 15},
    "count-backlog": {"task": "game.tasks.count_backlog", "schedule": 15},
    "recount-matches": {"task": "game.tasks.recount_matches", "schedule": 15},
    "retry-uncounted": {"task": "game.tasks.retry_uncounted", "schedule": 24 * 3600},
    "pack-backlog": {"task": "game.tasks.pack_backlog", "schedule": 15},
    "retry-unpacked": {"task": "game.tasks.retry_unpacked", "schedule": 24 * 3600},
    "free-idle-seats": {"task": "lobby.tasks.free_idle_seats", "schedule": 20},
    "close-spent-tables": {"task": "lobby.tasks.close_spent_tables", "schedule": 20},
    "close-daily-deals": {"task": "lobby.tasks.close_daily_deals", "schedule": 20},
    "score-daily-deals": {"task": "lobby.tasks.score_daily_deals", "schedule": 20},
    "sweep-reviews": {"task": "game.tasks.sweep_reviews", "schedule": 30},
    "drop-warm-ups": {"task": "lobby.tasks.drop_stray_warm_ups", "schedule": 60},
    "end-suspensions": {"task": "ratings.tasks.end_suspensions", "schedule": 60},
    "prune-chat": {"task": "lobby.tasks.prune_chat", "schedule": 3600},
    "prune-figures": {"task": "lobby.tasks.prune_figures", "schedule": 3600},
    "prune-practice": {"task": "lobby.tasks.prune_practice", "schedule": 24 * 3600},
    "prune-ties": {"task": "lobby.tasks.prune_ties", "schedule": 24 * 3600},
    "free-guest-names": {"task": "ratings.tasks.free_guest_names", "schedule": 3600},
    "prune-invitations": {"task": "lobby.tasks.prune_invitations", "schedule": 3600},
    "clear-sessions": {"task": "ratings.tasks.clear_expired_sessions", "schedule": 24 * 3600},
}

# The site's address, and TLS at a proxy.

_site = addresses.site()
SITE_URL = _site.origin if _site else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _site:
    ALLOWED_HOSTS.append(_site.host)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
TRUSTED_PROXIES = environment.count("MINI101_PROXIES", 0)
ALLAUTH_TRUSTED_PROXY_COUNT = TRUSTED_PROXIES
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

METRICS_TOKEN = environment.text("MINI101_METRICS_TOKEN")

# What is kept.

_CENTURY_DAYS = 36_500  # as good as for ever, and a date cannot reach much further back
# How long an ended match's log stays in rows, for the tasks that follow its end.
PACK_SECONDS = min(environment.number("MINI101_PACK_SECONDS", 20), _CENTURY_DAYS * 24 * 3600)
PRACTICE_DAYS = min(environment.count("MINI101_PRACTICE_DAYS", 0), _CENTURY_DAYS)  # 0 is for good

# Web Push.

SENDS_PUSH = environment.switch("MINI101_PUSH", default=True)
PUSH_ORIGINS = addresses.push_origins()
# Whom a push service may turn to. Apple's takes no local name.
PUSH_CONTACT = SITE_URL if SITE_URL.startswith("https:") else "mailto:mini101@localhost"

# The pace of play, in seconds.

BOT_SECONDS = environment.number("MINI101_BOT_SECONDS", 0.9)
PAUSE_SECONDS = environment.number("MINI101_PAUSE_SECONDS", 20)
STAND_IN_SECONDS = environment.number("MINI101_STAND_IN_SECONDS", 20)
ABSENCE_SECONDS = environment.number("MINI101_ABSENCE_SECONDS", 300)
OWNER_ABSENCE_SECONDS = environment.number("MINI101_OWNER_ABSENCE_SECONDS", 60)
AUTO_START_SECONDS = environment.number("MINI101_AUTO_START_SECONDS", 10)
BOTS_OFFER_SECONDS = environment.number("MINI101_BOTS_OFFER_SECONDS", 60)
HEARTBEAT_SECONDS = max(0.1, environment.number("MINI101_HEARTBEAT_SECONDS", 2))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "line",
            "filters": ["routine"],
        }
    },
    "filters": {"routine": {"()": "config.logs.Routine"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        # Its warnings quote each refused path, and a private table's path is its key.
        "django.request": {"level": "ERROR"},
        "django.security.RequestDataTooBig": {"level": "CRITICAL"},
        "daphne": {"level": "WARNING"},
    },
}

environment.refuse_misspelt_names()
