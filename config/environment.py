"""Reading settings from the environment, with errors that name the variable."""

import math
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel keeps the templates inside this package; a clone keeps them beside it.
IS_INSTALLED = (CONFIG_DIR / "templates").is_dir()
TEMPLATES_DIR = (CONFIG_DIR if IS_INSTALLED else CONFIG_DIR.parent) / "templates"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(f"{name} must be a number, zero or more, not {text(name)!r}")
    return value


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        parts.port  # noqa: B018 - raises on a port that is no number
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} is not a valid URL") from error
    if parts.scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {':// or '.join(schemes)}://")
    return parts


def data_folder() -> Path:
    usual = platformdirs.user_data_path("mini101") if IS_INSTALLED else CONFIG_DIR.parent / ".data"
    folder = Path(text("MINI101_DATA") or usual).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"cannot use {folder} as MINI101_DATA: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    """The key in the data folder, made on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Linked once complete, so that neither a crash nor a second process leaves half a key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"cannot write a secret key in {folder}: {error}") from error
    return path.read_text().strip()
