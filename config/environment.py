"""Reading settings from the environment as people type them, with errors that name the variable."""

import difflib
import math
import os
import re
import secrets
import sys
import tempfile
import unicodedata
from importlib import import_module
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config.lib import disk

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel keeps the templates inside this package; a clone keeps them beside it.
IS_INSTALLED = (CONFIG_DIR / "templates").is_dir()
TEMPLATES_DIR = (CONFIG_DIR if IS_INSTALLED else CONFIG_DIR.parent) / "templates"

_QUOTES = ('""', "''", "“”", "‘’")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c"))
_THOUSANDS_OR_DECIMALS = re.compile(r"\+?(\d{1,3})[.,]\d{3}")
_LEFT_FOR_A_SHELL = re.compile(r"""^["'“‘]|["'”’]$|\$[\w{]|%\w+%|\s#""")
_SWITCH = {
    **dict.fromkeys(("1", "true", "on", "yes"), True),
    **dict.fromkeys(("0", "false", "off", "no"), False),
}
_OUR_NAME = re.compile(r"MINI_?101_?(.+)")

# Compose reads the first, and the API's example client the second.
_OF_OTHER_PROGRAMS = {"MINI101_DOMAIN", "MINI101_TOKEN"}
_known_names: set[str] = set()


def load_settings() -> None:
    """Ends the program with one line if a setting is refused."""
    try:
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings"))
    except ImproperlyConfigured as error:
        sys.exit(f"mini101: {error}")


def verbatim(name: str) -> str:
    _known_names.add(name)
    return os.environ.get(name, "").strip()


def text(name: str) -> str:
    """Without the quotes that Docker's --env-file and Windows' `set` leave on."""
    value = verbatim(name).translate(_INVISIBLE).strip()
    while len(value) > 1 and value[0] + value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value


def number(name: str, default: float) -> float:
    """With a decimal point or a decimal comma."""
    # Where the default is a second or two, nobody means a thousand.
    return _number(name, default, may_be_thousands=default >= 10)


def count(name: str, default: int) -> int:
    value = _number(name, default, may_be_thousands=True)
    if value % 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, not {text(name)!r}")
    return int(value)


def switch(name: str, default: bool) -> bool:
    typed = text(name)
    if typed and typed.lower() not in _SWITCH:
        raise ImproperlyConfigured(
            f"{name} is a switch: write 1, true, on or yes, or 0, false, off or no, not {typed!r}"
        )
    return _SWITCH.get(typed.lower(), default)


def choice(name: str, *words: str) -> str:
    """One of these words, in any case. The first is the default."""
    typed = text(name)
    word = typed.replace("İ", "i").lower() or words[0]
    if word not in words:
        raise ImproperlyConfigured(
            f"{name} must be {', '.join(words[:-1])} or {words[-1]}, not {typed!r}"
        )
    return word


def _number(name: str, default: float, may_be_thousands: bool) -> float:
    typed = text(name)
    if may_be_thousands and (found := _THOUSANDS_OR_DECIMALS.fullmatch(typed)) and int(found[1]):
        whole, fraction = re.sub("[.,]", "", typed), float(typed.replace(",", "."))
        raise ImproperlyConfigured(f"{name}={typed} reads two ways: write {whole} or {fraction:g}")
    try:
        value = float(typed.replace(",", ".") or default)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ImproperlyConfigured(
            f"{name} must be a number, zero or more, with no unit or thousands separator,"
            f" not {typed!r}"
        )
    return value


def url(name: str, *schemes: str) -> SplitResult | None:
    """No error quotes it, since it may hold a password."""
    typed = text(name)
    if not typed:
        return None
    if not typed.lower().startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must begin with {':// or '.join(schemes)}://")
    try:
        parts = urlsplit(typed)
        # An @ after the host means that a password was cut short at a / or a #.
        if parts.port != 0 and "@" not in parts.path + parts.fragment:
            return parts
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{name} is not a valid URL: a port is a number from 1 to 65535,"
        " and any of / ? # [ ] in a user or password must be percent-encoded"
    )


def data_folder() -> Path:
    usual = platformdirs.user_data_path("mini101") if IS_INSTALLED else CONFIG_DIR.parent / ".data"
    typed, literal = text("MINI101_DATA"), verbatim("MINI101_DATA")
    try:
        folder = Path(typed or usual).expanduser().resolve()
        if typed != literal and Path(literal, "mini101.sqlite3").exists():
            raise ImproperlyConfigured(
                f"MINI101_DATA now means {folder}, but an earlier version kept a site in"
                f" {Path(literal).resolve()}: move that site there, or remove it"
            )
        if _LEFT_FOR_A_SHELL.search(typed) and not folder.exists():
            raise ImproperlyConfigured(
                f"MINI101_DATA holds a stray quote, a variable or a comment: {typed}."
                " Write the path out, or make that folder if it is meant"
            )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:  # The second is for the home of an unknown user.
        raise ImproperlyConfigured(
            f"cannot use {typed or usual} as MINI101_DATA: {error}"
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    """The key in the data folder, made on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_new_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"cannot keep a secret key in MINI101_DATA: {error}") from None
    except UnicodeError:
        key = ""
    if not key:
        raise ImproperlyConfigured(
            f"{path} is empty or is not UTF-8 text: restore it, set MINI101_SECRET_KEY,"
            " or remove it, which logs everyone out"
        )
    return key


def _write_new_key(path: Path) -> None:
    """Linked once complete, so that neither a crash nor a second process leaves half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
    disk.flush(path)


def unknown_names() -> dict[str, str]:
    """Once all settings are read: the variables that look like ours, each with its own ending."""
    # A Turkish keyboard gives İ and ı for the two I's.
    plain = {
        name: unicodedata.normalize("NFKD", name.strip().upper()).replace("\u0307", "")
        for name in os.environ.keys() - _known_names - _OF_OTHER_PROGRAMS
    }
    found = {name: _OUR_NAME.fullmatch(plain[name].replace("-", "_")) for name in sorted(plain)}
    return {name: match[1] for name, match in found.items() if match}


def refuse_misspelt_names() -> None:
    """Only a slip of a letter or two: hosts have variables of their own, and so has Kubernetes."""
    known = {name.removeprefix("MINI101_"): name for name in _known_names}
    for name, ending in unknown_names().items():
        stem = re.sub("_(DIR|FOLDER|PATH)$", "", ending)
        close = difflib.get_close_matches(stem, known, n=1, cutoff=0.85)
        if close and os.environ[name].strip() and not text(known[close[0]]):
            raise ImproperlyConfigured(f"{name} is no setting: did you mean {known[close[0]]}?")
