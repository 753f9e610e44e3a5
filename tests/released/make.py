"""Keeps what this version offers and stores, to hold later versions to it.

    python -m tests.released.make [--databases | FILE ...]

Run it on the code of a release. It writes the files named, or else all, that the version's folder
lacks, and never replaces one. A check runs for each folder that has its file.
"""

import os
import sys
from importlib.metadata import version

import django

from tests.released import (
    closings,
    commands,
    conversation,
    list_names,
    operations,
    plain,
    refusals,
    registered,
    routes,
    shown,
    variables,
    varied,
)
from tests.released.kept import HERE, write


def makers(release):
    """In order. Each returns its file's facts, or writes its files itself."""
    return {
        "mini101.sqlite3.gz": lambda: plain.make(release),
        "mini101_shown.json": lambda: shown.record(release, "mini101", shown.of_plain),
        "mini101_frames.json.gz": lambda: shown.record(release, "mini101", shown.frames_in),
        "varied.sqlite3.gz": lambda: varied.make(release),
        "varied_shown.json": lambda: shown.record(release, "varied", shown.of_varied),
        "varied_frames.json.gz": lambda: shown.record(release, "varied", shown.frames_in),
        "names.json": list_names.record,
        "without_django.json": list_names.record_without_django,
        "routes.json": routes.record,
        "operations.json": operations.record,
        "refusals.json": refusals.record,
        "messages.json": conversation.record,
        "closings.json": closings.record,
        "flags.json": commands.record_flags,
        "answers.json": lambda: commands.record_answers(release),
        "registered.json": registered.record,
        "variables.json": variables.record,
    }


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    release = HERE / version("mini101")
    release.mkdir(exist_ok=True)
    known = makers(release)
    databases = [name for name in known if name.startswith(("mini101", "varied"))]
    wanted = databases if sys.argv[1:] == ["--databases"] else sys.argv[1:] or known
    if unknown := set(wanted) - set(known):
        sys.exit(f"cannot make {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    for name, make in known.items():
        if name in wanted and not (release / name).exists():
            if facts := make():
                write(release / name, facts)
            print(release.name, name)


if __name__ == "__main__":
    main()
