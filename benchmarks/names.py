"""How many lines of each given file would be refused as unfit names, and which.

A line of several words is tried as AyşeKaya, Ayşe.Kaya and ayşekaya, and any also in capitals.
"""

import argparse
import os
import sys
from pathlib import Path

import django
from django.core.exceptions import ValidationError

from ratings.accounts.names import validate_name
from ratings.accounts.unfit_names.checking import refuse_unfit


def spellings(line: str) -> set[str]:
    """Those that have the shape of a name."""
    joined = "".join(line.split())
    lower, upper = joined.replace("I", "ı").replace("İ", "i"), joined.replace("i", "İ")
    found = set()
    for name in {joined, ".".join(line.split()), lower.lower(), upper.upper()}:
        try:
            validate_name(name)
        except ValidationError:
            continue
        found.add(name)
    return found


def is_refused(name: str) -> bool:
    try:
        refuse_unfit(name)
    except ValidationError:
        return True
    return False


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    for path in files:
        lines = [
            names for line in path.read_text("utf-8").splitlines() if (names := spellings(line))
        ]
        refused = [max(bad) for names in lines if (bad := set(filter(is_refused, names)))]
        print(f"{path.name}: {len(refused)} of {len(lines)}:", *refused)


if __name__ == "__main__":
    main()
