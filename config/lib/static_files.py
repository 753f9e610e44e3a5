"""Every app's static files as they were when this process started, under one hash.

Modules and styles name each other by relative paths, so a hash at the head of a page's addresses
carries over to all that they load. Nothing is built, and nothing is written: a file is only
compressed, and the table's are also sent without their comments, and their styles as one.
"""

import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

HASH_LENGTH = 12

_EDITORS_LEFTOVERS = [".*", "*~"]
# Python's own table: the system's can call a module plain text, which browsers refuse to run.
_types = mimetypes.MimeTypes()
_types.add_type("text/javascript", ".js")

# What a phone loads for a match. Their comments and types would be a fifth of that.
_SENT_LEAN = re.compile(r"(game|lobby)/.*\.(js|css)")
_INDENT_AND_COMMENT = re.compile(rb"^[ \t]*(?:/\*(?s:.*?)\*/|// .*)?", re.MULTILINE)
_CAST = re.compile(rb"/\*\* @type \{.*?\} \*/")
_IMPORT_FROM_BESIDE = re.compile(rb'^@import "([\w-]+\.css)";$', re.MULTILINE)


@dataclass(frozen=True)
class StaticFile:
    name: str
    content: bytes
    modified: int

    @cached_property
    def digest(self) -> str:
        return _hash(self.content)

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @cached_property
    def content_type(self) -> str:
        kind = _types.guess_type(self.name)[0] or "application/octet-stream"
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


@cache
def files() -> dict[str, StaticFile]:
    """Held in memory, so that an upgrade on the disk cannot change what a hash stands for."""
    found: dict[str, StaticFile] = {}
    for finder in finders.get_finders():
        for relative, storage in finder.list(_EDITORS_LEFTOVERS):
            name, path = Path(relative).as_posix(), Path(storage.path(relative))
            content = lean(joined(path)) if _SENT_LEAN.fullmatch(name) else path.read_bytes()
            found.setdefault(name, StaticFile(name, content, int(path.stat().st_mtime)))
    return found


def joined(path: Path) -> bytes:
    """With the sheets that it imports from its own folder in place, which compress better so."""
    return _IMPORT_FROM_BESIDE.sub(
        lambda found: path.with_name(found[1].decode()).read_bytes(), path.read_bytes()
    )


def lean(source: bytes) -> bytes:
    """Without indents, casts, or comments that begin a line. Lines keep their numbers."""
    stripped = _INDENT_AND_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), source)
    # Only within a string of several lines could either be anything else.
    lines = stripped.splitlines()
    has_long_string = any(line.count(b"`") % 2 or line.endswith(b"\\") for line in lines)
    return source if has_long_string else _CAST.sub(b"", stripped)


@cache
def tree_hash() -> str:
    """Of names and contents alone, so that all servers of one version agree."""
    return _hash(repr(sorted((name, file.digest) for name, file in files().items())).encode())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:HASH_LENGTH]


class HashedStorage(StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        return super().url(f"{tree_hash()}/{name}")
