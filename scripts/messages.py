"""Brings each app's Turkish catalogues in line with the source, and compiles them.

Exits 1 if a message has no translation. With --check it writes nothing, and also fails on a
catalogue that holds a message which the source no longer has.
"""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import django
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
APPS = ("config", "game", "lobby", "ratings")
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_{suffix}": DEFAULT_KEYWORDS[name]
    for name in ("gettext", "ngettext", "pgettext")
    for suffix in ("lazy", "noop")
}
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}")
TILE_SUFFIX = re.compile(r"(?<=[({]tile)_(?:i|e|in)\b")  # see docs/glossary.md


def sources(app: str, domain: str) -> Iterator[tuple[str, str]]:
    """The language and text of every file whose messages the app owns."""
    if domain == "djangojs":
        for path in (ROOT / app / "static").rglob("*.js"):
            if "vendor" not in path.parts:
                yield "javascript", path.read_text()
        return
    for path in (ROOT / app).rglob("*.py"):
        yield "python", path.read_text()
    for path in (ROOT / "templates").rglob("*.*"):
        folder = path.relative_to(ROOT / "templates").parts[0]
        if app == (folder if folder in APPS else "config"):
            lines = templatize(path.read_text()).splitlines()
            yield "python", "\n".join(line.strip() for line in lines)


def extracted(app: str, domain: str) -> Catalog:
    catalog = Catalog()
    for language, text in sources(app, domain):
        found = extract(
            language, io.BytesIO(text.encode()), KEYWORDS, options={"parse_template_string": True}
        )
        for _line, message, _comments, context in found:
            catalog.add(message, context=context)
    return catalog


def is_translated(message: Message) -> bool:
    source = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    wanted = set(PLACEHOLDER.findall(source))
    plain = [TILE_SUFFIX.sub("", form) for form in forms]
    return all(form and set(PLACEHOLDER.findall(form)) == wanted for form in plain)


def refresh(app: str, domain: str, check: bool) -> list[str]:
    """Updates one catalogue, and returns what is wrong with it."""
    path = ROOT / app / "locale/tr/LC_MESSAGES" / f"{domain}.po"
    template = extracted(app, domain)
    if path.exists():
        catalog = read_po(io.BytesIO(path.read_bytes()))
    elif len(template):
        catalog = Catalog("tr", project="mini101", header_comment="", fuzzy=False)
    else:
        return []
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    problems = [f"untranslated: {m.id!r}" for m in catalog if m.id and not is_translated(m)]
    if check:
        problems += [f"unused: {key!r}" for key in catalog.obsolete]
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
            write_po(po, catalog, width=100, sort_output=True, ignore_obsolete=True)
            write_mo(mo, catalog)
    return [f"{path.relative_to(ROOT)}: {problem}" for problem in problems]


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "django.conf.global_settings")
    django.setup()
    check = "--check" in sys.argv
    problems = [
        problem
        for app in APPS
        for domain in ("django", "djangojs")
        for problem in refresh(app, domain, check)
    ]
    if problems:
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
